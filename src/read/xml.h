/* Expat, for a workbook's parts: names lose their prefixes, handlers may fail, and a document type
 * is refused, so that no entity is ever declared or expanded. */
#ifndef FITPLOT_READ_XML_H
#define FITPLOT_READ_XML_H

#include "read/stream.h"

typedef struct Xml Xml;

typedef struct {
    Xml *xml;
    const char *name;
    const char **attributes; /* NULL when it closes. */
} XmlElement;

typedef struct {
    void (*open)(void *context, const XmlElement *element);
    void (*close)(void *context, const XmlElement *element); /* May be NULL. */
    void *context;
} XmlHandlers;

/* `name` is the workbook's, for messages. */
Xml *xml_new(Pool *pool, const char *name, XmlHandlers handlers);

/* Parses the document that the blocks make up. Returns the offset of the tag at which a handler
 * stopped it, or else its length. */
size_t xml_parse_joined(Xml *xml, const StreamBlock *blocks, size_t count);

void xml_read(Pool *pool, const char *name, Stream stream, XmlHandlers handlers);

/* For handlers: appends the text of the element that has just opened to `text`. */
void xml_keep_text(Xml *xml, Text *text);

/* For handlers: reads no further. */
void xml_stop(Xml *xml);

/* "" if there is none. */
const char *xml_attribute(const XmlElement *element, const char *name);

bool xml_flag(const XmlElement *element, const char *name);

/* The whole number that all of `text` spells; SIZE_MAX if it is not one, or is beyond any index. */
size_t xml_index(const char *text);

/* Names are a letter or two, for which a call of strcmp() costs more than the comparison. */
static inline bool xml_names_equal(const char *a, const char *b)
{
    while (*a && *a == *b) {
        a++;
        b++;
    }
    return *a == *b;
}

static inline bool xml_is(const XmlElement *element, const char *name)
{
    return xml_names_equal(element->name, name);
}

#endif
