#include "render/theme.h"

#include "base/decimal.h"
#include "base/files.h"
#include "base/names.h"

enum { THEME_FORMAT = 1 };

static const char *const colour_names[COLOUR_COUNT] = {
    "background", "text",    "muted", "grid",           "axis",     "truth",
    "prediction", "average", "bias",  "bias_and_noise", "variance", "noise",
};

/* Blue is what varies from fit to fit and orange is what is systematic: a pair that stays apart
 * under every kind of colour blindness. */
static const struct {
    const char *name;
    uint32_t colours[COLOUR_COUNT];
} built_in[] = {
    {"light",
     {0xFFFFFF, 0x1F2328, 0x59636E, 0xE9ECEF, 0xAEB6BF, 0x1F2328, 0x0F5FB0, 0xE8820C, 0xE8820C,
      0xEFBE85, 0x4C9BD9, 0xCFD4DA}},
    {"dark",
     {0x0D1117, 0xE6EDF3, 0x9FA9B4, 0x222933, 0x57606A, 0xF0F3F6, 0x58A6FF, 0xFFA53D, 0xFFA53D,
      0xB98346, 0x3F88CC, 0x4B535D}},
    {"print",
     {0xFFFFFF, 0x000000, 0x444444, 0xEAEAEA, 0x999999, 0x000000, 0x858585, 0x303030, 0x303030,
      0x9C9C9C, 0xBDBDBD, 0xE0E0E0}},
};

static const struct {
    ColourName colour;
    double width, opacity;
    Dash dash, pattern_dash;
    Hatch hatch;
    DotStyle dot;
} roles[ROLE_COUNT] = {
    [ROLE_TRUTH] = {COLOUR_TRUTH, 1.8, 1},
    [ROLE_TRUE_FUNCTION] = {COLOUR_TRUTH, 1.5, 1, DASH_LONG, DASH_LONG},
    [ROLE_SAMPLE] = {COLOUR_TRUTH, 1, 1, .dot = DOT_SOLID},
    [ROLE_PREDICTION] = {COLOUR_PREDICTION, 2.6, 1, .pattern_dash = DASH_SHORT},
    [ROLE_ONE_FIT] = {COLOUR_PREDICTION, 1.2, 1},
    [ROLE_ALL_FITS] = {COLOUR_VARIANCE, 1, 0.6},
    [ROLE_AVERAGE] = {COLOUR_AVERAGE, 2.6, 1, .dot = DOT_RING},
    [ROLE_SPREAD_INNER] = {COLOUR_VARIANCE, 1, 0.55},
    [ROLE_SPREAD_OUTER] = {COLOUR_VARIANCE, 1, 0.28},
    [ROLE_REFERENCE] = {COLOUR_TRUTH, 1.1, 1, DASH_LONG, DASH_LONG},
    [ROLE_FOLD_MEAN] = {COLOUR_AVERAGE, 1.5, 1, DASH_SHORT, DASH_SHORT},
    [ROLE_ERROR] = {COLOUR_TEXT, 1.8, 1, .dot = DOT_SOLID},
    [ROLE_BIAS] = {COLOUR_BIAS, 1.8, 1, .pattern_dash = DASH_LONG},
    [ROLE_BIAS_AND_NOISE] = {COLOUR_BIAS_AND_NOISE, 1.8, 1, .pattern_dash = DASH_LONG,
                             HATCH_CROSSED},
    [ROLE_VARIANCE] = {COLOUR_VARIANCE, 1.8, 1, .pattern_dash = DASH_DASH_DOT, HATCH_RISING},
    [ROLE_NOISE] = {COLOUR_NOISE, 1.8, 1, .pattern_dash = DASH_DOTS},
    [ROLE_TRAIN_ERROR] = {COLOUR_MUTED, 1.5, 1, DASH_SHORT, DASH_SHORT},
    [ROLE_BEST] = {COLOUR_TEXT, 1, 1, DASH_DOTS, DASH_DOTS, .dot = DOT_SOLID},
    [ROLE_SIMPLEST] = {COLOUR_TEXT, 1, 1, .dot = DOT_RING},
};

static Colour colour_of(uint32_t rgb)
{
    return (Colour){(rgb >> 16) / 255.0, (rgb >> 8 & 0xFF) / 255.0, (rgb & 0xFF) / 255.0};
}

static Colour mix(Colour a, Colour b, double share)
{
    return (Colour){a.red + (b.red - a.red) * share, a.green + (b.green - a.green) * share,
                    a.blue + (b.blue - a.blue) * share};
}

Style theme_style(const Theme *theme, Role role, bool as_fill)
{
    Colour colour = theme->colours[roles[role].colour];
    if (!as_fill && role == ROLE_BIAS_AND_NOISE)
        colour = mix(colour, theme->colours[COLOUR_BIAS], 0.6);
    if (!as_fill &&
        (role == ROLE_NOISE || (theme->patterns && roles[role].colour == COLOUR_VARIANCE)))
        colour = mix(colour, theme->colours[COLOUR_MUTED], 0.45);
    return (Style){colour,
                   roles[role].width,
                   roles[role].opacity,
                   theme->patterns ? roles[role].pattern_dash : roles[role].dash,
                   theme->patterns ? roles[role].hatch : HATCH_NONE,
                   roles[role].dot};
}

bool theme_is_dark(const Theme *theme)
{
    Colour paper = theme->colours[COLOUR_BACKGROUND];
    return 0.2126 * paper.red + 0.7152 * paper.green + 0.0722 * paper.blue < 0.5;
}

static bool use_built_in(Theme *theme, const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++) {
        if (g_ascii_strcasecmp(name, built_in[i].name) != 0)
            continue;
        for (size_t j = 0; j < COLOUR_COUNT; j++)
            theme->colours[j] = colour_of(built_in[i].colours[j]);
        theme->patterns = string_equal(built_in[i].name, "print");
        return true;
    }
    return false;
}

bool theme_is_built_in(const char *name)
{
    return use_built_in(&(Theme){0}, name);
}

typedef struct {
    Pool *pool;
    const char *path;
    GKeyFile *keys;
} ThemeFile;

static char *value_of(const ThemeFile *file, const char *group, const char *key)
{
    char *value = g_key_file_get_value(file->keys, group, key, NULL);
    return value ? g_strstrip(string_take(file->pool, value)) : NULL;
}

static void check_names(const ThemeFile *file, const char *what, char **found, Strings valid)
{
    if (found)
        pool_adopt(file->pool, found, (GDestroyNotify)g_strfreev);
    for (; found && *found; found++)
        if (!strings_contain(valid, *found))
            fail_usage("%s: unknown %s '%s'; %s", file->path, what, *found,
                       names_suggest(file->pool, *found, valid));
}

static void read_colours(const ThemeFile *file, Theme *theme)
{
    check_names(file, "colour", g_key_file_get_keys(file->keys, "colours", NULL, NULL),
                (Strings){(const char **)colour_names, COLOUR_COUNT});
    for (size_t i = 0; i < COLOUR_COUNT; i++) {
        const char *value = value_of(file, "colours", colour_names[i]);
        if (value && (*value != '#' || strlen(value) != 7 ||
                      strspn(value + 1, "0123456789abcdefABCDEF") != 6))
            fail_usage("%s: %s must be a colour like #1f77b4, not '%s'", file->path,
                       colour_names[i], value);
        if (value)
            theme->colours[i] = colour_of((uint32_t)strtoul(value + 1, NULL, 16));
    }
}

static void read_settings(const ThemeFile *file, Theme *theme)
{
    check_names(file, "section", g_key_file_get_groups(file->keys, NULL),
                string_split(file->pool, "theme,colours", ','));
    double version = THEME_FORMAT;
    const char *value = value_of(file, "theme", "version");
    if (value && (!decimal_from_string(value, &version) || version != THEME_FORMAT))
        fail_usage("%s: this fitplot reads themes of version %d, not '%s'", file->path,
                   THEME_FORMAT, value);
    check_names(file, "key", g_key_file_get_keys(file->keys, "theme", NULL, NULL),
                string_split(file->pool, "version,base,font,font_size,patterns", ','));
    value = value_of(file, "theme", "base");
    if (!use_built_in(theme, value ? value : "light"))
        fail_usage("%s: base must be light, dark or print, not '%s'", file->path, value);
    if ((value = value_of(file, "theme", "patterns")))
        theme->patterns = names_choose(file->pool, "value of patterns", value,
                                       string_split(file->pool, "false,true", ','));
    value = value_of(file, "theme", "font_size");
    if (value && !(decimal_from_string(value, &theme->font_size) && theme->font_size >= 2 &&
                   theme->font_size <= 500))
        fail_usage("%s: font_size must be from 2 to 500 points, not '%s'", file->path, value);
    theme->font = value_of(file, "theme", "font");
}

Theme *theme_load(Pool *pool, const char *name)
{
    Theme *theme = NEW(pool, Theme);
    if (use_built_in(theme, name)) {
        theme->name = name_key(pool, name);
        return theme;
    }
    if (!*path_extension(name) && !g_file_test(name, G_FILE_TEST_EXISTS))
        names_choose(pool, "theme", path_base(name), string_split(pool, "light,dark,print", ','));
    theme->name = path_stem(pool, name);
    theme->source = file_read_text(pool, name);
    ThemeFile file = {pool, name,
                      pool_adopt(pool, g_key_file_new(), (GDestroyNotify)g_key_file_unref)};
    GError *error = NULL;
    if (!g_key_file_load_from_data(file.keys, theme->source, strlen(theme->source),
                                   G_KEY_FILE_KEEP_TRANSLATIONS, &error)) {
        pool_adopt(pool, error, (GDestroyNotify)g_error_free);
        fail_usage("%s: %s", name, error->message);
    }
    read_settings(&file, theme);
    read_colours(&file, theme);
    return theme;
}
