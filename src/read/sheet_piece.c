#include "read/sheet_piece.h"

/* The values of a cell's attribute t: ECMA-376 part 1, 18.18.11. */
typedef enum { STORED_NUMBER, STORED_SHARED, STORED_BOOLEAN, STORED_TEXT } Stored;

typedef struct {
    Pool *pool;
    const Workbook *book;
    bool doubts_zeros;
    SheetPiece *piece;
    SheetRow row;
    size_t row_start;   /* In the piece's CSV. */
    size_t next_column; /* From 0. */
    /* The cell that is open. */
    Stored stored;
    size_t style;
    bool has_formula;
    RichText value;
} Converter;

static _Noreturn void fail_in_row(const Converter *converter, const char *cause)
{
    const char *name = converter->book->source->name;
    if (converter->row.number)
        name = string_printf(converter->pool, "%s:%u", name, converter->row.number);
    fail_damaged_workbook(name, cause);
}

static void open_row(Converter *converter, const XmlElement *element)
{
    const char *given = xml_attribute(element, "r");
    size_t number = *given ? xml_index(given) : 0;
    /* One past the limit is enough for the number to be refused. */
    converter->row = (SheetRow){.number = (uint32_t)MIN(number, LIMIT_SHEET_ROWS + 1)};
    converter->row_start = converter->piece->csv.length;
    converter->next_column = 0;
}

static void close_row(Converter *converter)
{
    SheetPiece *piece = converter->piece;
    converter->row.length = (uint32_t)(piece->csv.length - converter->row_start);
    APPEND(converter->pool, piece->rows, piece->row_count) = converter->row;
    converter->row = (SheetRow){0};
    converter->row_start = piece->csv.length;
}

/* From 1 for a reference such as AB12; 0 if it has no letters. */
static size_t column_number(const char *reference)
{
    size_t number = 0;
    for (; g_ascii_isalpha(*reference) && number <= LIMIT_COLUMNS; reference++)
        number = 26 * number + (size_t)((*reference | 0x20) - 'a' + 1);
    return number;
}

static Stored stored_as(const char *type)
{
    if (!*type || xml_names_equal(type, "n"))
        return STORED_NUMBER;
    if (xml_names_equal(type, "s"))
        return STORED_SHARED;
    return xml_names_equal(type, "b") ? STORED_BOOLEAN : STORED_TEXT;
}

static void open_cell(Converter *converter, const XmlElement *element)
{
    size_t number = column_number(xml_attribute(element, "r"));
    converter->next_column = number ? number : converter->next_column + 1;
    if (converter->next_column > LIMIT_COLUMNS)
        fail_in_row(converter, "a cell lies beyond the last column");
    const char *style = xml_attribute(element, "s");
    converter->style = *style ? xml_index(style) : 0;
    converter->stored = stored_as(xml_attribute(element, "t"));
    converter->has_formula = false;
}

static void add_shared_string(Converter *converter)
{
    const Workbook *book = converter->book;
    size_t index = xml_index(converter->value.text.bytes);
    if (index >= book->string_count)
        fail_in_row(converter, "a cell refers to a text that is not there");
    size_t start = index ? book->string_ends[index - 1] : 0;
    text_append(&converter->piece->csv, book->strings.bytes + start,
                book->string_ends[index] - start);
}

static void add_value(Converter *converter)
{
    static const NumberFormat plain = {.shown = SHOWN_PLAIN};
    const Workbook *book = converter->book;
    Text *csv = &converter->piece->csv, *value = &converter->value.text;
    const NumberFormat *format =
        converter->style < book->style_count ? &book->styles[converter->style] : &plain;
    if (converter->stored == STORED_SHARED)
        add_shared_string(converter);
    else if (converter->stored == STORED_BOOLEAN)
        text_add(csv, string_among(value->bytes, value->length, "1|true") ? "TRUE" : "FALSE");
    else if (converter->stored == STORED_TEXT ||
             !sheet_cell_add_number(csv, value, format, book->counts_from_1904))
        sheet_cell_add_text(csv, value->bytes);
}

/* Counts a formula, and returns whether its result is absent. An empty text is a result. */
static bool lacks_result(Converter *converter)
{
    FormulaCounts *formulas = &converter->piece->formulas;
    const char *value = converter->value.text.bytes;
    bool is_number = converter->stored == STORED_NUMBER;
    bool is_zero = is_number && string_equal(value, "0");
    bool is_unsaved = (is_number && !*value) || (is_zero && converter->doubts_zeros);
    formulas->all++;
    formulas->zeros += is_zero;
    formulas->unsaved += is_unsaved;
    return is_unsaved;
}

static void close_cell(Converter *converter)
{
    SheetPiece *piece = converter->piece;
    Text *csv = &piece->csv;
    size_t width = converter->next_column, before = csv->length;
    bool is_unsaved = converter->has_formula && lacks_result(converter);
    if (!is_unsaved && !converter->value.text.length)
        return;
    if (width <= converter->row.width)
        fail_in_row(converter, "its cells are out of order");
    text_add_repeated(csv, ',', width - MAX(converter->row.width, 1));
    size_t start = csv->length;
    /* A blank would pass for a missing value, where a word gets an error that names the cause. */
    if (is_unsaved)
        text_add(csv, "formula with no saved value");
    else
        add_value(converter);
    text_clear(&converter->value.text);
    if (csv->length == start) {
        csv->length = before;
        return;
    }
    converter->row.width = (uint32_t)width;
    piece->first_column = MIN(piece->first_column, width - 1);
    /* A few bytes of XML can call for a long shared string, or for many commas. */
    if (csv->length > 2 * (size_t)LIMIT_ROW_BYTES)
        fail("%s: a row, or a few together, are over the limit of %d MiB",
             converter->book->source->name, LIMIT_ROW_BYTES >> 20);
}

static void open_element(void *context, const XmlElement *element)
{
    Converter *converter = context;
    if (xml_is(element, "c"))
        open_cell(converter, element);
    else if (xml_is(element, "v"))
        xml_keep_text(element->xml, &converter->value.text);
    else if (xml_is(element, "row"))
        open_row(converter, element);
    else if (xml_is(element, "f"))
        converter->has_formula = true;
    else
        rich_text_see(&converter->value, element);
}

static void close_element(void *context, const XmlElement *element)
{
    Converter *converter = context;
    if (xml_is(element, "c"))
        close_cell(converter);
    else if (xml_is(element, "row"))
        close_row(converter);
    else if (xml_is(element, "sheetData"))
        xml_stop(element->xml);
    else
        rich_text_see(&converter->value, element);
}

static StreamBlock enclosing_tag(Pool *pool, const char *opening, Stretch stretch, bool is_there)
{
    const char *tag =
        is_there ? "" : string_printf(pool, "%s%ssheetData>", opening, stretch.prefix);
    return (StreamBlock){.bytes = tag, .length = strlen(tag)};
}

/* A stretch becomes a document of its own between the tags that enclose all the rows. */
SheetPiece *sheet_piece_parse(Pool *pool, const Workbook *book, Stretch stretch, bool doubts_zeros)
{
    SheetPiece *piece = NEW(pool, SheetPiece);
    *piece = (SheetPiece){.csv = text_new(pool), .first_column = SIZE_MAX};
    Converter converter = {.pool = pool,
                           .book = book,
                           .doubts_zeros = doubts_zeros,
                           .piece = piece,
                           .value = {.text = text_new(pool)}};
    Pool *scratch = pool_new(pool);
    Xml *xml = xml_new(scratch, book->source->name,
                       (XmlHandlers){open_element, close_element, &converter});
    StreamBlock blocks[] = {
        enclosing_tag(scratch, "<", stretch, stretch.is_first),
        {.bytes = stretch.start, .length = (size_t)(stretch.end - stretch.start)},
        enclosing_tag(scratch, "</", stretch, stretch.is_last)};
    piece->ends_rows =
        xml_parse_joined(xml, blocks, G_N_ELEMENTS(blocks)) < blocks[0].length + blocks[1].length;
    pool_free(scratch);
    return piece;
}
