/* How each role looks. */
#ifndef FITPLOT_RENDER_THEME_H
#define FITPLOT_RENDER_THEME_H

#include "scene/scene.h"

typedef struct {
    double red, green, blue;
} Colour;

typedef enum {
    COLOUR_BACKGROUND,
    COLOUR_TEXT,
    COLOUR_MUTED,
    COLOUR_GRID,
    COLOUR_AXIS,
    COLOUR_TRUTH,
    COLOUR_PREDICTION,
    COLOUR_AVERAGE,
    COLOUR_BIAS,
    COLOUR_BIAS_AND_NOISE,
    COLOUR_VARIANCE,
    COLOUR_NOISE,
    COLOUR_COUNT
} ColourName;

typedef struct {
    const char *name; /* For {theme}. */
    Colour colours[COLOUR_COUNT];
    bool patterns;      /* Dashes and hatching do the work of colour. */
    const char *font;   /* May be NULL. */
    double font_size;   /* In pt; 0 for one that suits the size. */
    const char *source; /* The text of its file, or NULL if built in. */
} Theme;

/* light, dark, print, or the path of a theme file. */
Theme *theme_load(Pool *pool, const char *name);

bool theme_is_built_in(const char *name);
bool theme_is_dark(const Theme *theme);

typedef enum { DASH_NONE, DASH_LONG, DASH_SHORT, DASH_DOTS, DASH_DASH_DOT } Dash;
typedef enum { HATCH_NONE, HATCH_RISING, HATCH_CROSSED } Hatch;
typedef enum { DOT_FADING, DOT_SOLID, DOT_RING } DotStyle;

typedef struct {
    Colour colour;
    double width, opacity;
    Dash dash;
    Hatch hatch;
    DotStyle dot;
} Style;

/* `as_fill` is for areas and bars, whose pale colours would be too faint for a line. */
Style theme_style(const Theme *theme, Role role, bool as_fill);

#endif
