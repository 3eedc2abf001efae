#include "render/mark_text.h"

#include "render/frame.h"
#include "render/margin.h"
#include "render/shades.h"
#include "scene/naming.h"

static bool is_clear_of_labels(const Page *page, Box box)
{
    for (size_t i = 0; i < page->label_count; i++)
        if (boxes_overlap(box, page->labels[i].box))
            return false;
    return true;
}

/* A name is left out where no side of its point has room. */
static void name_point(Page *page, size_t index, const Mark *mark)
{
    const Panel *panel = &page->scene->panels[index];
    const Frame *frame = &page->frames[index];
    Label label = page_label(page, TEXT_LEGEND, mark->text, 0.6 * frame->plot.width, 1);
    Naming naming = {.panel = panel,
                     .x = frame_x_scale(frame, panel),
                     .y = frame_y_scale(frame, panel),
                     .width = label.box.width,
                     .height = label.box.height,
                     .gap = 9 * page->scale};
    Corner corners[MOST_NAME_CORNERS];
    size_t count = name_corners(&naming, mark, corners);
    for (const Corner *corner = corners; corner < corners + count; corner++) {
        if (is_clear_of_labels(page, (Box){corner->x, corner->y, naming.width, naming.height})) {
            page_place(page, label, corner->x, corner->y);
            return;
        }
    }
}

static Corner text_corner(const Page *page, TextSide side, Corner point, Box text)
{
    double gap = 6 * page->scale;
    Corner centred = {point.x - text.width / 2, point.y - text.height / 2};
    switch (side) {
    case TEXT_TO_RIGHT:
        return (Corner){point.x + gap, centred.y};
    case TEXT_TO_LEFT:
        return (Corner){point.x - gap - text.width, centred.y};
    case TEXT_ABOVE:
        return (Corner){centred.x, point.y - gap / 2 - text.height};
    case TEXT_BELOW:
        return (Corner){centred.x, point.y + gap / 2};
    default:
        return centred;
    }
}

static bool fits_in_plot(const Mark *mark, Box text, Box plot)
{
    if (text.x < plot.x || text.x + text.width > plot.x + plot.width)
        return false;
    /* Beside the first or last of many bars, a line of text may stand a little proud. */
    bool is_beside = mark->side == TEXT_TO_RIGHT || mark->side == TEXT_TO_LEFT;
    double slack = is_beside ? text.height / 2 : 0;
    return text.y + slack >= plot.y && text.y + text.height - slack <= plot.y + plot.height;
}

/* Returns whether there was room. */
static bool place_beside(Page *page, size_t index, const Mark *mark)
{
    const Panel *panel = &page->scene->panels[index];
    const Frame *frame = &page->frames[index];
    Scale x = frame_x_scale(frame, panel), y = frame_y_scale(frame, panel);
    Corner point = {scale_place(&x, values_at(&mark->points.x, 0)),
                    scale_place(&y, values_at(&mark->points.y, 0))};
    Label label = page_label(page, mark->is_one_of_set ? TEXT_FOOTNOTE : TEXT_LEGEND, mark->text,
                             INFINITY, 1);
    label.colour = COLOUR_TEXT;
    label.breaks_grid = mark->is_one_of_set;
    Corner corner = text_corner(page, mark->side, point, label.box);
    Box box = {.x = corner.x, .y = corner.y, .width = label.box.width, .height = label.box.height};
    if (mark->side == TEXT_IN_CELL) {
        if (shade_is_strong(mark->shading, mark->shades[0]))
            label.colour = COLOUR_BACKGROUND;
        if (box.width + 4 * page->scale > frame->plot.width / (double)panel->x.category_count ||
            box.height > frame->plot.height / (double)panel->y.category_count)
            return false;
    }
    if (!fits_in_plot(mark, box, frame->plot) || !is_clear_of_labels(page, box))
        return false;
    page_place(page, label, box.x, box.y);
    return true;
}

static void place_set(Page *page, size_t index)
{
    const Panel *panel = &page->scene->panels[index];
    size_t before = page->label_count;
    for (const Mark *mark = panel->marks; mark < panel->marks + panel->mark_count; mark++) {
        if (mark->is_one_of_set && !place_beside(page, index, mark)) {
            page->label_count = before;
            return;
        }
    }
}

/* Text beside a point only repeats what the axes show, so it is left out where it does not fit. */
void place_mark_texts(Page *page, size_t index)
{
    const Panel *panel = &page->scene->panels[index];
    margin_place_labels(page, index);
    for (const Mark *mark = panel->marks; mark < panel->marks + panel->mark_count; mark++) {
        if (mark->kind != MARK_TEXT || mark->is_one_of_set || mark->side == TEXT_IN_MARGIN)
            continue;
        if (mark->names_point)
            name_point(page, index, mark);
        else
            place_beside(page, index, mark);
    }
    place_set(page, index);
}
