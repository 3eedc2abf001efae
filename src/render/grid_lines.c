/* Draws what stands behind a panel's marks: its grid, and its axis lines with their ticks. */
#include "render/canvas.h"
#include "render/frame.h"

/* A straight line along x or y, on whole pixels so that it stays sharp. */
static void add_hairline(const Canvas *canvas, Box span)
{
    bool has_pixels = canvas->format == FORMAT_PNG;
    double resolution = canvas->resolution;
    double thickness = has_pixels
                           ? fmax(1, rint(canvas_width(canvas, 0.9) * resolution)) / resolution
                           : canvas_width(canvas, 1);
    span = span.width > 0 ? (Box){span.x, span.y - thickness / 2, span.width, thickness}
                          : (Box){span.x - thickness / 2, span.y, thickness, span.height};
    if (has_pixels)
        span = on_pixels(span, resolution);
    cairo_rectangle(canvas->cairo, span.x, span.y, span.width, span.height);
}

/* The first label along the line that it must not run through, with some room around it. */
static bool find_obstacle(const Page *page, Box span, Box *found)
{
    bool is_found = false;
    for (const Label *label = page->labels; label < page->labels + page->label_count; label++) {
        Box box = shrunk(label->box, -page->scale);
        bool is_nearer = !is_found || (span.width > 0 ? box.x < found->x : box.y < found->y);
        if (label->breaks_grid && is_nearer && boxes_overlap(box, span)) {
            *found = box;
            is_found = true;
        }
    }
    return is_found;
}

static void add_grid_line(const Canvas *canvas, Box span)
{
    bool is_level = span.width > 0;
    double *start = is_level ? &span.x : &span.y, *length = is_level ? &span.width : &span.height;
    double end = *start + *length;
    Box label = {0};
    while (*length > 0 && find_obstacle(canvas->page, span, &label)) {
        *length = (is_level ? label.x : label.y) - *start;
        if (*length > 0)
            add_hairline(canvas, span);
        *start = is_level ? label.x + label.width : label.y + label.height;
        *length = end - *start;
    }
    if (*length > 0)
        add_hairline(canvas, span);
}

static bool has_grid_lines(const Axis *axis)
{
    return axis->kind != AXIS_CATEGORY && !axis->gridless;
}

static void draw_grid_lines(const Canvas *canvas, const Plot *plot, const Panel *panel,
                            const Frame *frame)
{
    Box box = plot->box;
    for (size_t i = 0; has_grid_lines(&panel->x) && i < frame->x_ticks.count; i++)
        add_grid_line(canvas, (Box){scale_place(&plot->x, frame->x_ticks.items[i].value), box.y, 0,
                                    box.height});
    for (size_t i = 1; panel->x.divided && i < panel->x.category_count; i++)
        add_hairline(canvas, (Box){scale_place(&plot->x, (double)i - 0.5), box.y, 0, box.height});
    for (size_t i = 0; has_grid_lines(&panel->y) && i < frame->y_ticks.count; i++)
        add_grid_line(canvas, (Box){box.x, scale_place(&plot->y, frame->y_ticks.items[i].value),
                                    box.width, 0});
    canvas_fill(canvas, (Style){canvas->theme->colours[COLOUR_GRID], .opacity = 1});
}

static void draw_journal_axes(const Canvas *canvas, const Plot *plot, const Frame *frame)
{
    Box box = plot->box;
    double length = TICK_LENGTH * canvas->page->scale, bottom = box.y + box.height;
    double corner = canvas_width(canvas, 0.5);
    add_hairline(canvas, (Box){.x = box.x - corner, .y = bottom, .width = box.width + corner});
    add_hairline(canvas, (Box){.x = box.x, .y = box.y, .height = box.height});
    for (size_t i = 0; i < frame->x_ticks.count; i++)
        add_hairline(canvas, (Box){.x = scale_place(&plot->x, frame->x_ticks.items[i].value),
                                   .y = bottom,
                                   .height = length});
    for (size_t i = 0; i < frame->y_ticks.count; i++)
        add_hairline(canvas, (Box){.x = box.x - length,
                                   .y = scale_place(&plot->y, frame->y_ticks.items[i].value),
                                   .width = length});
    canvas_fill(canvas, (Style){canvas->theme->colours[COLOUR_TEXT], .opacity = 1});
}

void draw_rule(const Canvas *canvas, Box span)
{
    add_hairline(canvas, span);
    canvas_fill(canvas, (Style){canvas->theme->colours[COLOUR_AXIS], .opacity = 1});
}

void draw_grid(const Canvas *canvas, const Plot *plot, const Panel *panel, const Frame *frame)
{
    if (page_shows(canvas->page, PART_GRID))
        draw_grid_lines(canvas, plot, panel, frame);
    if (canvas->page->scene->is_journal)
        draw_journal_axes(canvas, plot, frame);
    else
        draw_rule(
            canvas,
            (Box){.x = plot->box.x, .y = plot->box.y + plot->box.height, .width = plot->box.width});
}
