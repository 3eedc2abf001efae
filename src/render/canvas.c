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

void canvas_stroke(const Canvas *canvas, Style style)
{
    static const double patterns[][4] = {[DASH_LONG] = {4, 2.4, 4, 2.4},
                                         [DASH_SHORT] = {2.4, 1.4, 2.4, 1.4},
                                         [DASH_DOTS] = {0.01, 1.7, 0.01, 1.7},
                                         [DASH_DASH_DOT] = {4, 1.3, 1, 1.3}};
    cairo_t *cairo = canvas->cairo;
    double dashes[4];
    for (size_t i = 0; i < G_N_ELEMENTS(dashes); i++)
        dashes[i] = patterns[style.dash][i] * canvas_width(canvas, fmax(style.width, 1.4));
    cairo_set_dash(cairo, dashes, style.dash ? G_N_ELEMENTS(dashes) : 0, 0);
    cairo_set_line_width(cairo, canvas_width(canvas, style.width));
    cairo_set_line_cap(cairo, style.dash && style.dash != DASH_DOTS ? CAIRO_LINE_CAP_BUTT
                                                                    : CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    canvas_set_colour(canvas, style.colour, style.opacity);
    cairo_stroke(cairo);
}

/* Plain lines, since a pattern would be rasterised. They keep to one grid across the page. */
static void hatch_path(const Canvas *canvas, Hatch hatch)
{
    cairo_t *cairo = canvas->cairo;
    double left = 0, top = 0, right = 0, bottom = 0, spacing = canvas_width(canvas, 7);
    cairo_save(cairo);
    cairo_clip(cairo);
    cairo_clip_extents(cairo, &left, &top, &right, &bottom);
    for (int slope = -1; slope <= (hatch == HATCH_CROSSED ? 1 : -1); slope += 2) {
        long first = (long)((left - (slope > 0 ? bottom : -top)) / spacing) - 1,
             last = (long)((right - (slope > 0 ? top : -bottom)) / spacing) + 1;
        for (long line = first; line <= last; line++) {
            cairo_move_to(cairo, (double)line * spacing + slope * top, top);
            cairo_line_to(cairo, (double)line * spacing + slope * bottom, bottom);
        }
    }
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

static void fill_disc(const Canvas *canvas, Colour colour, double x, double y, double radius)
{
    cairo_arc(canvas->cairo, x, y, radius, 0, 2 * G_PI);
    canvas_fill(canvas, (Style){colour, .opacity = 1});
}

void canvas_dot(const Canvas *canvas, Style style, double x, double y, double radius)
{
    if (style.dot == DOT_RING) {
        cairo_new_sub_path(canvas->cairo);
        cairo_arc(canvas->cairo, x, y, radius + canvas_width(canvas, 2), 0, 2 * G_PI);
        canvas_stroke(canvas, (Style){style.colour, .width = 1.6, .opacity = 1});
        return;
    }
    if (style.dot == DOT_SOLID) /* A rim of paper sets it off from the lines beneath. */
        fill_disc(canvas, canvas->theme->colours[COLOUR_BACKGROUND], x, y,
                  radius + canvas_width(canvas, 0.7));
    fill_disc(canvas, style.colour, x, y, radius);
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
