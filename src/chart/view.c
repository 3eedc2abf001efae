#include "chart/view.h"

#include "chart/partial.h"

void view_remark(ChartView *view, const char *remark)
{
    if (!strings_contain(view->remarks, remark))
        strings_add(view->pool, &view->remarks, remark);
}

Mark view_mark(const ChartView *view, const Look *look, MarkKind kind, bool is_named)
{
    return (Mark){.kind = kind,
                  .role = look->role,
                  .palette_index = look->palette_index,
                  .legend =
                      is_named && (!view->names_line_ends || look->is_faded) ? look->label : NULL,
                  .sideways = view->is_sideways};
}

static Values *bar_ends(Mark *bars)
{
    return bars->sideways ? &bars->points.x : &bars->points.y;
}

void view_add_bars(ChartView *view, Panel *panel, const ChartSeries *series, Mark bars)
{
    size_t count = bars.points.count, partial_bars = 0;
    double *whole = NEW_ARRAY(view->pool, double, count),
           *partial = NEW_ARRAY(view->pool, double, count);
    for (size_t i = 0; i < count; i++) {
        bool is_partial = point_is_partial(view->chart, series, i);
        double end = values_at(bar_ends(&bars), i);
        whole[i] = is_partial ? NAN : end;
        partial[i] = is_partial ? end : NAN;
        partial_bars += is_partial;
    }
    *bar_ends(&bars) = values_of(whole);
    panel_add(view->scene, panel, bars);
    if (!partial_bars)
        return;
    *bar_ends(&bars) = values_of(partial);
    bars.role = ROLE_FAINT;
    bars.legend = NULL;
    panel_add(view->scene, panel, bars);
    view_remark(view, say(view->words, "Pale bars are incomplete"));
}

void view_add_bounds(ChartView *view, Panel *panel, const ChartSeries *series, const double *x,
                     size_t palette_index)
{
    if (!series->low)
        return;
    const ChartPlan *plan = view->plan;
    panel_add(view->scene, panel,
              (Mark){.kind = MARK_SEGMENTS,
                     .role = ROLE_WHISKER,
                     .palette_index = palette_index,
                     .points = view_points(view, series->count, x, series->high),
                     .base = series->low,
                     .sideways = view->is_sideways,
                     .has_caps = true});
    if (plan->error)
        view_remark(view, say(view->words, "Error bars: ± %s", plan->error->name));
    else
        view_remark(view,
                    say(view->words, "Error bars: %s to %s", plan->low->name, plan->high->name));
}
