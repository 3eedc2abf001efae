#include "render/svg.h"

#include <xxhash.h>

#include "base/decimal.h"

/* Holds the place of the prefix until the content, from which that comes, is known. */
#define PREFIX_GAP "\x01\x01\x01\x01\x01\x01\x01\x01"

typedef struct {
    Text out;
    GHashTable *ids;
} Rewriter;

/* Cairo numbers some ids by a process-wide counter, so they are renumbered in order of use. */
static const char *rewrite_id(Rewriter *rewriter, const char *id)
{
    size_t length = strcspn(id, "\")");
    char *name = g_strndup(id, length);
    unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(rewriter->ids, name));
    number = number ? number : g_hash_table_size(rewriter->ids) + 1;
    g_hash_table_replace(rewriter->ids, name, GUINT_TO_POINTER(number));
    text_printf(&rewriter->out, PREFIX_GAP "%x", number);
    return id + length;
}

static void add_hundredths(Text *out, double value)
{
    char *text = text_reserve(out, DECIMAL_TEXT_SIZE);
    text_advance(out, decimal_print(text, rint(value * 100) / 100));
}

/* Two decimals are a hundredth of a pixel. A command needs no spaces, and a repeated L no letter.
 */
static const char *rewrite_positions(Text *out, const char *at)
{
    char command = '\0';
    for (bool after_number = false; *at != '"';) {
        double value = 0;
        const char *end = decimal_parse(at, '.', &value);
        if (end) {
            text_add(out, after_number ? " " : "");
            add_hundredths(out, value);
            after_number = true;
        } else if (*at != ' ' && !(*at == 'L' && (command == 'L' || command == 'M'))) {
            command = *at;
            text_append(out, at, 1);
            after_number = false;
        }
        at = end ? end : at + 1;
    }
    return at;
}

static const char *rewrite_colour(Text *out, const char *at)
{
    text_add(out, "#");
    for (int channel = 0; channel < 3; channel++) {
        char *end = NULL;
        text_printf(out, "%02x", (unsigned)lrint(g_ascii_strtod(at, &end) * 2.55));
        at = end + strspn(end, "%, ");
    }
    return at + 1;
}

static bool copy_if_next(Text *out, const char **at, const char *expected)
{
    if (!g_str_has_prefix(*at, expected))
        return false;
    text_add(out, expected);
    *at += strlen(expected);
    return true;
}

static void rewrite_body(Rewriter *rewriter, const char *at, const char *end)
{
    Text *out = &rewriter->out;
    while (at < end) {
        size_t plain = 0;
        if (copy_if_next(out, &at, " id=\"") || copy_if_next(out, &at, " xlink:href=\"#") ||
            copy_if_next(out, &at, "url(#"))
            at = rewrite_id(rewriter, at);
        else if (copy_if_next(out, &at, " d=\"") || copy_if_next(out, &at, " x=\"") ||
                 copy_if_next(out, &at, " y=\""))
            at = rewrite_positions(out, at);
        else if (g_str_has_prefix(at, "rgb("))
            at = rewrite_colour(out, at + strlen("rgb("));
        else if (*at == '\n')
            at += strspn(at, "\n ");
        else
            plain = g_str_has_prefix(at, " xlink:href=\"data:") ? (size_t)(strchr(at, '>') - at)
                                                                : 1 + strcspn(at + 1, " ur\n");
        plain = MIN(plain, (size_t)(end - at));
        text_append(out, at, plain);
        at += plain;
    }
}

/* Glyphs are outlines, so that they look the same everywhere. Unseen text over them can be selected
 * and searched. */
static void add_searchable_text(Text *out, const Page *page)
{
    text_add(out, "\n<g fill-opacity=\"0\" font-family=\"sans-serif\" aria-hidden=\"true\">");
    for (const Label *label = page->labels; label < page->labels + page->label_count; label++) {
        Box box = label->box;
        double size = label->phrase.size;
        text_printf(
            out, "<text x=\"%.0f\" y=\"%.0f\" font-size=\"%.0f\" textLength=\"%.0f\"%s>%s</text>",
            label->upright ? -box.y - box.height : box.x, (label->upright ? box.x : box.y) + size,
            size, label->upright ? box.height : box.width,
            label->upright ? " transform=\"rotate(-90)\"" : "",
            string_markup(out->pool, label->phrase.text));
    }
    text_add(out, "</g>\n");
}

static void add_head(Text *out, const Page *page, const Metadata *metadata, const char *unit)
{
    Pool *pool = out->pool;
    double per_px = string_equal(unit, "mm") ? 25.4 / 96 : string_equal(unit, "in") ? 1.0 / 96 : 1;
    text_printf(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "width=\"%.6g%s\" height=\"%.6g%s\" viewBox=\"0 0 %.6g %.6g\" "
        "style=\"max-width:100%%;height:auto\" role=\"img\">\n",
        page->width * per_px, unit, page->height * per_px, unit, page->width, page->height);
    text_printf(out, "<title>%s</title>\n<desc>%s</desc>\n<metadata>%s %s</metadata>\n",
                string_markup(pool, metadata->title), string_markup(pool, metadata->description),
                metadata->software, metadata->fingerprint);
}

/* Cairo starts its glyph ids afresh in each file, so two inlined figures would swap letters. */
static void fill_prefixes(Text *svg)
{
    enum { PREFIX_LENGTH = sizeof PREFIX_GAP - 1 };
    char prefix[PREFIX_LENGTH];
    uint64_t hash = XXH3_64bits(svg->bytes, svg->length);
    for (size_t i = 0; i < PREFIX_LENGTH; i++, hash /= 26)
        prefix[i] = (char)('a' + hash % 26);
    for (char *gap = svg->bytes; (gap = strchr(gap, *PREFIX_GAP));)
        memcpy(gap, prefix, PREFIX_LENGTH);
}

Text svg_finish(Pool *pool, const char *from_cairo, const Page *page, const Metadata *metadata,
                const char *unit)
{
    const char *root = strstr(from_cairo, "<svg"), *end = g_strrstr(from_cairo, "</svg>");
    if (!root || !end)
        fail("cannot draw the figure: the SVG is incomplete");
    Rewriter rewriter = {text_new(pool),
                         pool_adopt(pool,
                                    g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                                    (GDestroyNotify)g_hash_table_unref)};
    add_head(&rewriter.out, page, metadata, unit);
    rewrite_body(&rewriter, strchr(root, '>') + 1, end);
    add_searchable_text(&rewriter.out, page);
    text_add(&rewriter.out, "</svg>\n");
    fill_prefixes(&rewriter.out);
    return rewriter.out;
}
