/* What drawing needs, for any format. Positions are in px. */
#ifndef FITPLOT_RENDER_CANVAS_H
#define FITPLOT_RENDER_CANVAS_H

#include "render/long_lines.h"
#include "render/page.h"

typedef enum { FORMAT_PNG, FORMAT_SVG, FORMAT_PDF } Format;

typedef struct {
    cairo_t *cairo;
    Pool *pool;
    const Page *page;
    const Theme *theme;
    Format format;
    double resolution;     /* Pixels per px: of the image, or of a vector figure's dense layers. */
    LongLines *long_lines; /* Of an SVG or PDF, and otherwise NULL. */
    bool is_editable;      /* An SVG whose text is not outlines. */
    size_t most_vector_points; /* A mark with more is a dense layer. */
} Canvas;

/* One panel's plot. */
typedef struct {
    Box box;
    Scale x, y;
} Plot;

void canvas_set_colour(const Canvas *canvas, Colour colour, double opacity);

/* Strokes the current path. */
void canvas_stroke(const Canvas *canvas, Style style);
void canvas_set_pen(const Canvas *canvas, Style style);

/* Fills the current path, with the style's hatching. */
void canvas_fill(const Canvas *canvas, Style style);

void canvas_dot(const Canvas *canvas, Style style, double x, double y, double radius);

/* A line's width for this page: lines shrink more slowly than text. */
double canvas_width(const Canvas *canvas, double width);

/* Fails if Cairo has. */
void canvas_check(cairo_status_t status);

/* A surface or context that the pool will destroy. */
cairo_surface_t *surface_adopt(Pool *pool, cairo_surface_t *surface);
cairo_t *context_new(Pool *pool, cairo_surface_t *surface);

static inline Box on_pixels(Box box, double resolution)
{
    return (Box){rint(box.x * resolution) / resolution, rint(box.y * resolution) / resolution,
                 rint(box.width * resolution) / resolution,
                 rint(box.height * resolution) / resolution};
}

void draw_panel(const Canvas *canvas, size_t index);
void draw_grid(const Canvas *canvas, const Plot *plot, const Panel *panel, const Frame *frame);
void draw_rule(const Canvas *canvas, Box span);
void draw_pointers(const Canvas *canvas, const Plot *plot, const Mark *mark);
void draw_dots(const Canvas *canvas, const Plot *plot, const Mark *mark);
double dot_radius(const Canvas *canvas, const Plot *plot, const Mark *mark);
void draw_bundle(const Canvas *canvas, const Plot *plot, const Mark *mark);

/* An SVG leaves to Cairo only such glyphs as emoji; svg_text.h writes the rest. */
static inline bool is_drawn_by_cairo(const Canvas *canvas, const Label *label)
{
    return canvas->format != FORMAT_SVG || (!canvas->is_editable && !label->has_outlines);
}

/* The legend and the text that Cairo draws. */
void draw_labels(const Canvas *canvas);

/* Adds the points to the path, thinned with no visible change and kept near the plot. A line breaks
 * at NaN. With `joined`, it goes on from the path's current point. */
void trace_line(const Canvas *canvas, const Plot *plot, Points points, bool joined);

/* The same points as a path of their own, in `pool`. */
cairo_path_t traced_path(const Canvas *canvas, Pool *pool, const Plot *plot, Points points,
                         bool joined);

#endif
