#include "render/long_line.h"

#include "base/run.h"

/* How much of each pixel the line covers. Where it crosses itself, the greater cover counts. */
typedef struct {
    uint8_t *cover;
    int left, top, width, height; /* In the canvas's pixels. */
    float reach;                  /* From the middle of the line to where its cover ends. */
    float most_cover;             /* Below 1 for a line that is thinner than a pixel. */
} Stencil;

typedef struct {
    float x, y;
} Pixel;

typedef struct {
    float dx, dy, per_squared_length;
} Direction;

enum { RUN = 8 };

/* Covers a run of pixels, or the first `count` of them. `from` is the first, as seen from the
 * segment's start. The segment has round ends, which also make the joins. */
ALWAYS_INLINE void cover_run(Stencil stencil, Direction way, Pixel from, int count, uint8_t *cover)
{
    int32_t levels[RUN];
#pragma omp simd
    for (int i = 0; i < RUN; i++) {
        float across = from.x + (float)i;
        float along = (across * way.dx + from.y * way.dy) * way.per_squared_length;
        along = MIN(MAX(along, 0), 1);
        float off_x = across - along * way.dx, off_y = from.y - along * way.dy;
        float inside = stencil.reach - sqrtf(off_x * off_x + off_y * off_y);
        int32_t level = (int32_t)(255 * MIN(inside, stencil.most_cover) + 0.5F);
        levels[i] = i < count ? MAX(level, 0) : 0;
    }
#pragma omp simd
    for (int i = 0; i < RUN; i++)
        cover[i] = MAX(cover[i], (uint8_t)levels[i]);
}

VECTORISED static void cover_segment(Stencil stencil, Pixel from, Pixel to)
{
    float dx = to.x - from.x, dy = to.y - from.y, reach = stencil.reach;
    Direction way = {dx, dy, 1 / MAX(dx * dx + dy * dy, 1e-9F)};
    float left = MIN(from.x, to.x) - reach, right = MAX(from.x, to.x) + reach;
    float slope = fabsf(dy) > 1 ? dx / dy : 0;
    float spread = fabsf(dy) > 1 ? reach * sqrtf(1 + slope * slope) : INFINITY;
    int last_row = MIN((int)(MAX(from.y, to.y) + reach), stencil.height - 1);
    for (int row = MAX((int)(MIN(from.y, to.y) - reach + 1) - 1, 0); row <= last_row; row++) {
        float down = (float)row - from.y, middle = from.x + slope * down;
        int first = MAX((int)(MAX(left, middle - spread) + 1), 0);
        int last = MIN((int)MIN(right, middle + spread), stencil.width - 1);
        uint8_t *cover = stencil.cover + (size_t)row * (size_t)stencil.width;
        for (int column = first; column <= last; column += RUN)
            cover_run(stencil, way, (Pixel){(float)column - from.x, down}, last + 1 - column,
                      cover + column);
    }
}

static void cover_path(const Stencil *stencil, const cairo_path_t *path, double resolution)
{
    enum { ITEMS_BETWEEN_CHECKS = 512 };
    Pixel last = {0};
    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        if (i % ITEMS_BETWEEN_CHECKS == 0)
            run_checkpoint();
        /* Whole numbers are the middles of pixels. */
        Pixel next = {.x = (float)(path->data[i + 1].point.x * resolution - stencil->left - 0.5),
                      .y = (float)(path->data[i + 1].point.y * resolution - stencil->top - 0.5)};
        if (path->data[i].header.type == CAIRO_PATH_LINE_TO)
            cover_segment(*stencil, last, next);
        last = next;
    }
}

static void paint_path(const Canvas *canvas, Pool *pool, const Plot *plot, const cairo_path_t *path,
                       Style style)
{
    double resolution = canvas->resolution, width = canvas_width(canvas, style.width) * resolution;
    Box box = shrunk(plot->box, -2 * canvas->page->scale);
    Stencil stencil = {.left = (int)(box.x * resolution),
                       .top = (int)(box.y * resolution),
                       .width = ((int)(box.width * resolution) + 5) / 4 * 4,
                       .height = (int)(box.height * resolution) + 2,
                       .reach = (float)(width / 2 + 0.5),
                       .most_cover = (float)fmin(width, 1)};
    stencil.cover = NEW_ZEROS(pool, uint8_t, (size_t)stencil.width * (size_t)stencil.height + RUN);
    cover_path(&stencil, path, resolution);
    cairo_surface_t *mask = surface_adopt(
        pool, cairo_image_surface_create_for_data(stencil.cover, CAIRO_FORMAT_A8, stencil.width,
                                                  stencil.height, stencil.width));
    cairo_save(canvas->cairo);
    cairo_identity_matrix(canvas->cairo);
    canvas_set_colour(canvas, style.colour, style.opacity);
    cairo_mask_surface(canvas->cairo, mask, stencil.left, stencil.top);
    cairo_restore(canvas->cairo);
}

/* A stencil costs a pass over the plot's pixels. A path has two items for each of its points. */
static bool is_worth_a_stencil(const Canvas *canvas, const Plot *plot, const cairo_path_t *path)
{
    enum { PIXELS_PER_POINT = 4000, FEWEST_POINTS = 100, ALWAYS_ENOUGH = 600 };
    double pixels = plot->box.width * plot->box.height * pow(canvas->resolution, 2);
    return path->num_data >= 2 * CLAMP(pixels / PIXELS_PER_POINT, FEWEST_POINTS, ALWAYS_ENOUGH);
}

void stroke_line(const Canvas *canvas, const Plot *plot, Points points, Style style)
{

    Pool *pool = pool_new(canvas->pool);
    cairo_path_t path = traced_path(canvas, pool, plot, points, false);
    if (canvas->format == FORMAT_PNG && style.dash == DASH_NONE &&
        is_worth_a_stencil(canvas, plot, &path)) {
        paint_path(canvas, pool, plot, &path, style);
    } else {
        canvas_set_pen(canvas, style);
        long_lines_stroke_path(canvas->long_lines, canvas->cairo, &path);
    }
    pool_free(pool);
}
