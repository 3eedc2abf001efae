/* Every phrase is shaped once, at one size and with no hinting, and scaled from there. All of it
 * happens under one lock, because Cairo 1.16 can deadlock when threads evict from its glyph cache.
 */
#include "render/type.h"

#include <pango/pangocairo.h>
#include <pthread.h>
#include <stdatomic.h>

enum { SHAPED_SIZE = 64, MOST_CACHED = 2000, LONGEST_PHRASE = 4000 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static PangoContext *context;
static GHashTable *cache;
static atomic_bool warm;

static void start_pango(void)
{
    PangoFontMap *fonts = pango_cairo_font_map_new();
    context = pango_font_map_create_context(fonts);
    g_object_unref(fonts);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    pango_context_set_language(context, pango_language_from_string("en"));
    cache = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
}

static void enter(void)
{
    pthread_mutex_lock(&lock);
    if (!context)
        start_pango();
}

/* Han characters have regional forms. The text decides which, so that the locale cannot. */
static const char *language_of(const char *text)
{
    const char *language = "en";
    for (; *text; text = g_utf8_next_char(text)) {
        GUnicodeScript script = (signed char)*text < 0 ? g_unichar_get_script(g_utf8_get_char(text))
                                                       : G_UNICODE_SCRIPT_LATIN;
        if (script == G_UNICODE_SCRIPT_HIRAGANA || script == G_UNICODE_SCRIPT_KATAKANA)
            return "ja";
        if (script == G_UNICODE_SCRIPT_HANGUL)
            return "ko";
        language = script == G_UNICODE_SCRIPT_HAN ? "zh-cn" : language;
    }
    return language;
}

static void set_font(PangoLayout *layout, const Phrase *phrase)
{
    g_autofree char *families =
        g_strconcat(phrase->family ? phrase->family : "Inter", ",Inter,sans-serif", NULL);
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family(font, families);
    pango_font_description_set_weight(font,
                                      phrase->bold ? PANGO_WEIGHT_SEMIBOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(font, SHAPED_SIZE * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);

    /* Names are drawn as typed: no arrow for ->, and no hyphen where a long one breaks. */
    PangoAttrList *attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_font_features_new("calt=0,liga=0"));
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
    pango_attr_list_insert(attributes, pango_attr_language_new(pango_language_from_string(
                                           language_of(pango_layout_get_text(layout)))));
    pango_layout_set_attributes(layout, attributes);
    pango_attr_list_unref(attributes);
}

/* `width` is in px at the shaped size, or 0 for one whole line. */
static PangoLayout *shape(const Phrase *phrase, int width)
{
    char *key = g_strdup_printf("%d %d %d %d %s\n%s", phrase->bold, width && phrase->centred, width,
                                width ? phrase->max_lines : 0, phrase->family ? phrase->family : "",
                                phrase->text);
    PangoLayout *layout = g_hash_table_lookup(cache, key);
    if (layout) {
        g_free(key);
        return layout;
    }
    if (g_hash_table_size(cache) >= MOST_CACHED)
        g_hash_table_remove_all(cache);
    layout = pango_layout_new(context);
    g_hash_table_insert(cache, key, layout);
    const char *end = NULL;
    g_utf8_validate_len(phrase->text, strnlen(phrase->text, LONGEST_PHRASE), &end);
    pango_layout_set_text(layout, phrase->text, (int)(end - phrase->text));
    pango_layout_set_auto_dir(layout, FALSE);
    set_font(layout, phrase);
    if (width) {
        pango_layout_set_width(layout, width * PANGO_SCALE);
        pango_layout_set_alignment(layout, phrase->centred ? PANGO_ALIGN_CENTER : PANGO_ALIGN_LEFT);
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
        pango_layout_set_height(layout, -phrase->max_lines);
        /* Names that differ often differ at the end. */
        pango_layout_set_ellipsize(layout, phrase->max_lines == 1 ? PANGO_ELLIPSIZE_MIDDLE
                                                                  : PANGO_ELLIPSIZE_END);
    }
    return layout;
}

static PangoLayout *lay_out(const Phrase *phrase, PangoRectangle *box)
{
    double width = floor(phrase->max_width * SHAPED_SIZE / phrase->size);
    PangoLayout *layout = shape(phrase, 0);
    pango_layout_get_extents(layout, NULL, box);
    if (box->width > width * PANGO_SCALE) {
        layout = shape(phrase, (int)fmax(width, 1));
        pango_layout_get_extents(layout, NULL, box);
    }
    return layout;
}

static gunichar first_unknown(PangoLayout *layout)
{
    for (GSList *line = pango_layout_get_lines_readonly(layout); line; line = line->next) {
        for (GSList *run = ((PangoLayoutLine *)line->data)->runs; run; run = run->next) {
            const PangoGlyphString *glyphs = ((PangoGlyphItem *)run->data)->glyphs;
            for (int i = 0; i < glyphs->num_glyphs; i++)
                if (glyphs->glyphs[i].glyph & PANGO_GLYPH_UNKNOWN_FLAG)
                    return glyphs->glyphs[i].glyph & ~PANGO_GLYPH_UNKNOWN_FLAG;
        }
    }
    return 0;
}

Extent type_measure(const Phrase *phrase)
{
    double unit = phrase->size / SHAPED_SIZE / PANGO_SCALE;
    PangoRectangle box;
    enter();
    PangoLayout *layout = lay_out(phrase, &box);
    Extent extent = {box.width * unit, box.height * unit, pango_layout_is_ellipsized(layout),
                     first_unknown(layout)};
    pthread_mutex_unlock(&lock);
    return extent;
}

void type_draw(cairo_t *cairo, const Phrase *phrase)
{
    PangoRectangle box;
    enter();
    PangoLayout *layout = lay_out(phrase, &box);
    cairo_save(cairo);
    cairo_scale(cairo, phrase->size / SHAPED_SIZE, phrase->size / SHAPED_SIZE);
    cairo_move_to(cairo, -(double)box.x / PANGO_SCALE, 0);
    pango_cairo_show_layout(cairo, layout);
    cairo_new_path(cairo);
    cairo_restore(cairo);
    pthread_mutex_unlock(&lock);
}

bool type_has_family(const char *family)
{
    if (string_among(family, strlen(family), "sans|sans-serif|serif|monospace"))
        return true;
    PangoFontFamily **families = NULL;
    int count = 0;
    bool found = false;
    enter();
    pango_context_list_families(context, &families, &count);
    for (int i = 0; i < count; i++)
        found |= g_ascii_strcasecmp(pango_font_family_get_name(families[i]), family) == 0;
    pthread_mutex_unlock(&lock);
    g_free(families);
    return found;
}

bool type_is_warm(void)
{
    return atomic_load(&warm);
}

void type_warm_up(void)
{
    atomic_store(&warm, true);
    for (int bold = 0; bold < 2; bold++)
        type_measure(&(Phrase){"0", NULL, SHAPED_SIZE, bold, INFINITY, 1});
}

void type_finish_surface(cairo_surface_t *surface)
{
    pthread_mutex_lock(&lock);
    cairo_surface_finish(surface);
    pthread_mutex_unlock(&lock);
}
