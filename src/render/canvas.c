#include "render/canvas.h"

void canvas_set_colour(const Canvas *canvas, Colour colour, double opacity)
{
    cairo_set_source_rgba(canvas->cairo, colour.red, colour.green, colour.blue, opacity);
}

double canvas_width(const Canvas *canvas, double width)
{
    double scale = canvas->page->scale;
    return width * (scale < 1 ? pow(scale, 0.85) : scale);
}

void canvas_set_pen(const Canvas *canvas, Style style)
{
    static const double patterns[][4] = {
        [DASH_LONG] = {4, 2.4, 4, 2.4},        [DASH_SHORT] = {2.4, 1.4, 2.4, 1.4},
        [DASH_DOTS] = {0.01, 1.7, 0.01, 1.7},  [DASH_DASH_DOT] = {4, 1.3, 1, 1.3},
        [DASH_VERY_LONG] = {9, 2, 9, 2},       [DASH_SPARSE_DOTS] = {0.01, 3.4, 0.01, 3.4},
        [DASH_LONG_SHORT] = {8, 1.5, 2.4, 1.5}};
    cairo_t *cairo = canvas->cairo;
    double dashes[4];
    for (size_t i = 0; i < G_N_ELEMENTS(dashes); i++)
        dashes[i] = patterns[style.dash][i] * canvas_width(canvas, fmax(style.width, 1.4));
    cairo_set_dash(cairo, dashes, style.dash ? G_N_ELEMENTS(dashes) : 0, 0);
    cairo_set_line_width(cairo, canvas_width(canvas, style.width));
    bool is_round =
        style.dash == DASH_NONE || style.dash == DASH_DOTS || style.dash == DASH_SPARSE_DOTS;
    cairo_set_line_cap(cairo, is_round ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    canvas_set_colour(canvas, style.colour, style.opacity);
}

void canvas_stroke(const Canvas *canvas, Style style)
{
    canvas_set_pen(canvas, style);
    long_lines_stroke(canvas->long_lines, canvas->cairo);
}

/* Lines that move `slope` to the right for each px down, and fill the given ranges. */
static void add_steep_lines(cairo_t *cairo, Range across, Range down, int slope, double spacing)
{
    Range shift = {fmin(slope * down.low, slope * down.high),
                   fmax(slope * down.low, slope * down.high)};
    long first = (long)((across.low - shift.high) / spacing) - 1;
    long last = (long)((across.high - shift.low) / spacing) + 1;
    for (long line = first; line <= last; line++) {
        cairo_move_to(cairo, (double)line * spacing + slope * down.low, down.low);
        cairo_line_to(cairo, (double)line * spacing + slope * down.high, down.high);
    }
}

static void add_level_lines(cairo_t *cairo, Range across, Range down, double spacing)
{
    for (long line = (long)(down.low / spacing); line <= (long)(down.high / spacing); line++) {
        cairo_move_to(cairo, across.low, (double)line * spacing);
        cairo_line_to(cairo, across.high, (double)line * spacing);
    }
}

/* Plain lines, since a pattern would be rasterised. They keep to one grid across the page. */
static void hatch_path(const Canvas *canvas, Hatch hatch)
{
    cairo_t *cairo = canvas->cairo;
    double spacing = canvas_width(canvas, 7);
    Range across = {0}, down = {0};
    cairo_save(cairo);
    cairo_clip(cairo);
    cairo_clip_extents(cairo, &across.low, &down.low, &across.high, &down.high);
    if (hatch & HATCH_RISING)
        add_steep_lines(cairo, across, down, -1, spacing);
    if (hatch & HATCH_FALLING)
        add_steep_lines(cairo, across, down, 1, spacing);
    if (hatch & HATCH_UPRIGHT)
        add_steep_lines(cairo, across, down, 0, spacing / G_SQRT2);
    if (hatch & HATCH_LEVEL)
        add_level_lines(cairo, across, down, spacing / G_SQRT2);
    canvas_stroke(canvas,
                  (Style){canvas->theme->colours[COLOUR_TEXT], .width = 0.6, .opacity = 0.7});
    cairo_restore(cairo);
}

void canvas_fill(const Canvas *canvas, Style style)
{
    canvas_set_colour(canvas, style.colour, style.opacity);
    cairo_fill_preserve(canvas->cairo);
    if (style.hatch)
        hatch_path(canvas, style.hatch);
    cairo_new_path(canvas->cairo);
}

static void fill_shape(const Canvas *canvas, DotShape shape, Colour colour, double x, double y,
                       double radius)
{
    trace_shape(canvas->cairo, shape, x, y, radius);
    canvas_fill(canvas, (Style){colour, .opacity = 1});
}

void canvas_dot(const Canvas *canvas, Style style, double x, double y, double radius)
{
    if (style.dot == DOT_RING) {
        trace_shape(canvas->cairo, style.shape, x, y, radius + canvas_width(canvas, 2));
        canvas_stroke(canvas, (Style){style.colour, .width = 1.6, .opacity = 1});
        return;
    }
    if (style.dot == DOT_SOLID) /* A rim of paper sets it off from the lines beneath. */
        fill_shape(canvas, style.shape, canvas->theme->colours[COLOUR_BACKGROUND], x, y,
                   radius + canvas_width(canvas, 0.7));
    fill_shape(canvas, style.shape, style.colour, x, y, radius);
}

void canvas_check(cairo_status_t status)
{
    if (status != CAIRO_STATUS_SUCCESS)
        fail("cannot draw the figure: %s", cairo_status_to_string(status));
}

cairo_surface_t *surface_adopt(Pool *pool, cairo_surface_t *surface)
{
    pool_adopt(pool, surface, (GDestroyNotify)cairo_surface_destroy);
    canvas_check(cairo_surface_status(surface));
    return surface;
}

cairo_t *context_new(Pool *pool, cairo_surface_t *surface)
{
    return pool_adopt(pool, cairo_create(surface), (GDestroyNotify)cairo_destroy);
}
