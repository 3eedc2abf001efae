#include "scene/scene.h"

Panel *scene_add_panel(Scene *scene, const char *name, const char *model)
{
    Panel *panel = &APPEND(scene->pool, scene->panels, scene->panel_count);
    Axis axis = {.fence = NO_FENCE, .limits = {NAN, NAN}};
    *panel = (Panel){.name = name, .model = model, .span = 1, .x = axis, .y = axis};
    return panel;
}

void panel_add(Scene *scene, Panel *panel, Mark mark)
{
    APPEND(scene->pool, panel->marks, panel->mark_count) = mark;
}

void panel_export(Scene *scene, Panel *panel, const char *name, Points points)
{
    APPEND(scene->pool, panel->series, panel->series_count) = (Series){panel->model, name, points};
}

Points mark_data(const Mark *mark, size_t line)
{
    if (mark->is_guide || mark->kind == MARK_RULE || mark->kind == MARK_TEXT)
        return (Points){0};
    Points points = mark->rows.count ? mark->rows : mark->points;
    if (line)
        points.y.data += line * mark->line_stride;
    return points;
}
