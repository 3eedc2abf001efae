#include "read/xml.h"

#include <expat.h>

#include "read/archive.h"

/* Expat takes memory for each element that is open. Workbooks nest about ten. */
enum { MOST_DEPTH = 100 };

struct Xml {
    const char *name;
    XML_Parser parser;
    XmlHandlers handlers;
    XmlElement element;
    const char *letters; /* The text that has just come. */
    size_t letter_count;
    Text *kept;
    size_t depth;
    bool is_stopped;
    size_t stop_offset;
    Failure failure;
};

void xml_stop(Xml *xml)
{
    if (xml->is_stopped)
        return;
    xml->stop_offset = (size_t)XML_GetCurrentByteIndex(xml->parser);
    XML_StopParser(xml->parser, XML_FALSE);
    xml->is_stopped = true;
}

/* A failure must not jump out of Expat, so it waits until Expat has returned. */
static void guard(Xml *xml, void (*handle)(void *context))
{
    if (!xml->is_stopped && !attempt(handle, xml, &xml->failure))
        xml_stop(xml);
}

static const char *without_prefix(const char *name)
{
    for (const char *at = name; *at; at++)
        if (*at == ':')
            return at + 1;
    return name;
}

static void handle_open(void *context)
{
    Xml *xml = context;
    if (++xml->depth > MOST_DEPTH)
        fail_damaged_workbook(xml->name, "its XML is nested too deeply");
    xml->handlers.open(xml->handlers.context, &xml->element);
}

static void on_open(void *context, const char *name, const char **attributes)
{
    Xml *xml = context;
    xml->element = (XmlElement){xml, without_prefix(name), attributes};
    guard(xml, handle_open);
}

static void handle_close(void *context)
{
    Xml *xml = context;
    xml->handlers.close(xml->handlers.context, &xml->element);
}

static void on_close(void *context, const char *name)
{
    Xml *xml = context;
    xml->depth--;
    xml->kept = NULL;
    xml->element = (XmlElement){xml, without_prefix(name), NULL};
    if (xml->handlers.close)
        guard(xml, handle_close);
}

static void handle_text(void *context)
{
    Xml *xml = context;
    if (xml->kept->length + xml->letter_count > LIMIT_CELL_BYTES)
        fail("%s: a cell is over the limit of %d MiB", xml->name, LIMIT_CELL_BYTES >> 20);
    text_append(xml->kept, xml->letters, xml->letter_count);
}

static void on_text(void *context, const char *letters, int count)
{
    Xml *xml = context;
    xml->letters = letters;
    xml->letter_count = (size_t)count;
    if (xml->kept)
        guard(xml, handle_text);
}

static void handle_doctype(void *context)
{
    const Xml *xml = context;
    fail("%s: the workbook's XML has a DOCTYPE, which no spreadsheet writes; its entities are not "
         "expanded, and it is not read",
         xml->name);
}

static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_internal_subset)
{
    guard(context, handle_doctype);
}

static void free_parser(void *parser)
{
    XML_ParserFree(parser);
}

Xml *xml_new(Pool *pool, const char *name, XmlHandlers handlers)
{
    Xml *xml = NEW(pool, Xml);
    xml->name = name;
    xml->handlers = handlers;
    xml->parser = pool_adopt(pool, XML_ParserCreate(NULL), free_parser);
    XML_SetUserData(xml->parser, xml);
    XML_SetElementHandler(xml->parser, on_open, on_close);
    XML_SetCharacterDataHandler(xml->parser, on_text);
    XML_SetStartDoctypeDeclHandler(xml->parser, on_doctype);
    return xml;
}

/* Returns false once a handler has stopped it. */
static bool check_status(const Xml *xml, enum XML_Status status)
{
    if (xml->failure.fault)
        fail_with(&xml->failure);
    if (xml->is_stopped)
        return false;
    if (XML_GetErrorCode(xml->parser) == XML_ERROR_NO_MEMORY)
        fail_memory();
    if (status != XML_STATUS_OK)
        fail_damaged_workbook(xml->name, "its XML is not well formed");
    return true;
}

/* After any block but the last, Expat passes over the block again to count its lines. */
size_t xml_parse_joined(Xml *xml, const StreamBlock *blocks, size_t count)
{
    size_t length = 0;
    for (size_t i = 0; i < count; i++)
        length += blocks[i].length;
    char *buffer = XML_GetBuffer(xml->parser, (int)length + 1);
    if (!buffer)
        fail_memory();
    for (size_t i = 0; i < count; i++)
        buffer = mempcpy(buffer, blocks[i].bytes, blocks[i].length);
    bool has_ended = check_status(xml, XML_ParseBuffer(xml->parser, (int)length, true));
    return has_ended ? length : xml->stop_offset;
}

static void feed_block(void *context, StreamBlock block)
{
    const Xml *xml = context;
    if (!xml->is_stopped)
        check_status(xml, XML_Parse(xml->parser, block.bytes, (int)block.length, block.is_last));
}

void xml_read(Pool *pool, const char *name, Stream stream, XmlHandlers handlers)
{
    stream_drain(pool, stream, feed_block, xml_new(pool, name, handlers));
}

void xml_keep_text(Xml *xml, Text *text)
{
    xml->kept = text;
}

const char *xml_attribute(const XmlElement *element, const char *name)
{
    for (const char **pair = element->attributes; *pair; pair += 2)
        if (xml_names_equal(without_prefix(pair[0]), name))
            return pair[1];
    return "";
}

bool xml_flag(const XmlElement *element, const char *name)
{
    const char *value = xml_attribute(element, name);
    return string_among(value, strlen(value), "1|true");
}

size_t xml_index(const char *text)
{
    size_t index = 0;
    for (const char *at = text; *at; at++) {
        if (!g_ascii_isdigit(*at) || index > UINT32_MAX)
            return SIZE_MAX;
        index = 10 * index + (size_t)(*at - '0');
    }
    return *text ? index : SIZE_MAX;
}
