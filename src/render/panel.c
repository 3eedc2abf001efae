/* Draws one panel: its grid, its marks, and pointers to what lies beyond its edges. */
#include "base/run.h"
#include "render/canvas.h"
#include "render/fills.h"
#include "render/frame.h"
#include "render/long_line.h"
#include "render/margin.h"
#include "render/shades.h"

static void trace_rule(const Canvas *canvas, const Plot *plot, const Panel *panel, const Mark *mark)
{
    double x[] = {panel->x.range.low, panel->x.range.high},
           y[] = {panel->y.range.low, panel->y.range.high};
    if (mark->rule == RULE_AT_X)
        x[0] = x[1] = mark->at;
    else if (mark->rule == RULE_AT_Y)
        y[0] = y[1] = mark->at;
    else
        memcpy(y, x, sizeof y);
    trace_line(canvas, plot, points_of(2, x, y), false);
}

static void ring_point(const Canvas *canvas, const Plot *plot, const Mark *mark)
{
    double x = scale_place(&plot->x, values_at(&mark->points.x, 0)),
           y = scale_place(&plot->y, values_at(&mark->points.y, 0));
    if (!box_holds(plot->box, x, y))
        return;
    cairo_new_sub_path(canvas->cairo);
    cairo_arc(canvas->cairo, x, y, canvas_width(canvas, 5.5), 0, 2 * G_PI);
    canvas_stroke(canvas, (Style){canvas->theme->colours[COLOUR_TEXT], .width = 1, .opacity = 1});
}

static void draw_mark(const Canvas *canvas, const Plot *plot, const Panel *panel, const Mark *mark)
{
    Style style = theme_style(canvas->theme, mark->role, mark->palette_index, false);
    style.width *= mark->is_fine ? 0.5 : 1;
    switch (mark->kind) {
    case MARK_LINE:
        if (mark->shades)
            style.colour = shade_of_line(canvas->theme, mark);
        stroke_line(canvas, plot, mark->points, style);
        break;
    case MARK_RULE:
        trace_rule(canvas, plot, panel, mark);
        canvas_stroke(canvas, style);
        break;
    case MARK_BUNDLE:
        draw_bundle(canvas, plot, mark);
        break;
    case MARK_DOTS:
        if (mark->shades)
            draw_shaded_dots(canvas, plot, mark);
        else
            draw_dots(canvas, plot, mark);
        break;
    case MARK_AREA:
        draw_area(canvas, plot, mark);
        break;
    case MARK_BARS:
        draw_bars(canvas, plot, mark);
        break;
    case MARK_SEGMENTS:
        /* A dash could hide where a short segment ends. */
        style.dash = DASH_NONE;
        draw_segments(canvas, plot, mark, style);
        break;
    case MARK_SPAN:
        draw_span(canvas, plot, mark);
        break;
    case MARK_CELLS:
        draw_cells(canvas, plot, mark);
        break;
    case MARK_TEXT: /* The page has placed it among its labels. */
        if (mark->names_point && !mark->is_ringless)
            ring_point(canvas, plot, mark);
        break;
    }
}

void draw_panel(const Canvas *canvas, size_t index)
{
    const Panel *panel = &canvas->page->scene->panels[index];
    const Frame *frame = &canvas->page->frames[index];
    Plot plot = {frame->plot, frame_x_scale(frame, panel), frame_y_scale(frame, panel)};
    draw_grid(canvas, &plot, panel, frame);

    /* On whole pixels, which Cairo clips to far more quickly. */
    Box clip = on_pixels(shrunk(plot.box, -canvas->page->scale),
                         canvas->format == FORMAT_PNG ? canvas->resolution : 1);
    cairo_save(canvas->cairo);
    cairo_rectangle(canvas->cairo, clip.x, clip.y, clip.width, clip.height);
    cairo_clip(canvas->cairo);
    double share = progress_claim();
    for (size_t i = 0; i < panel->mark_count; i++) {
        run_step(share / (double)panel->mark_count);
        draw_mark(canvas, &plot, panel, &panel->marks[i]);
    }
    for (size_t i = 0; panel->beyond && i < panel->mark_count; i++)
        draw_pointers(canvas, &plot, &panel->marks[i]);
    cairo_restore(canvas->cairo);
    draw_margin(canvas, index);
}
