/* Histograms: bars, or where several overlap, outlines. */
#include "chart/drawing.h"
#include "chart/stacking.h"

/* Bins of one whole number each are centred on it. */
static const double *drawn_edges(const ChartView *view, const Measure *measure, size_t count)
{
    const Edges *edges = &measure->edges;
    double *at = pool_copy(view->pool, edges->at + measure->has_low_tail, count + 1, sizeof *at);
    for (size_t i = 0; edges->is_whole && edges->width == 1 && i <= count; i++)
        at[i] -= 0.5;
    return at;
}

static Points outline_of(Pool *pool, const double *edges, const double *counts, size_t count,
                         double least)
{
    double *x = NEW_ARRAY(pool, double, 2 * count + 2), *y = NEW_ARRAY(pool, double, 2 * count + 2);
    for (size_t edge = 0; edge <= count; edge++) {
        x[2 * edge] = x[2 * edge + 1] = edges[edge];
        y[2 * edge] = edge > 0 ? fmax(counts[edge - 1], least) : least;
        y[2 * edge + 1] = edge < count ? fmax(counts[edge], least) : least;
    }
    return points_of(2 * count + 2, x, y);
}

static void add_outline(const ChartView *view, Panel *panel, const Look *look, Points outline)
{
    Mark fill = view_mark(view, look, MARK_AREA, true),
         line = view_mark(view, look, MARK_LINE, false);
    fill.role = ROLE_FAINT;
    fill.points = line.points = outline;
    fill.is_guide = true;
    panel_add(view->scene, panel, fill);
    panel_add(view->scene, panel, line);
}

static void caption_tails(const ChartView *view, const ChartPanel *part)
{
    const Measure *measure = part->measure;
    const Edges *edges = &measure->edges;
    double below = 0, above = 0;
    for (size_t i = 0; i < part->count; i++) {
        below += measure->has_low_tail ? part->series[i].y[0] : 0;
        above += measure->has_high_tail ? part->series[i].y[edges->count - 1] : 0;
    }
    Strings clauses = {0};
    if (below > 0)
        strings_add(view->pool, &clauses,
                    say(view->words, "◀ %s more below %s", format_count(view->pool, (size_t)below),
                        axis_value_text(view->pool, &part->panel->x, edges->at[1])));
    if (above > 0)
        strings_add(view->pool, &clauses,
                    say(view->words, "▶ %s more from %s up",
                        format_count(view->pool, (size_t)above),
                        axis_value_text(view->pool, &part->panel->x, edges->at[edges->count - 1])));
    if (clauses.count)
        part->panel->captions[CAPTION_CUT].text = say_all(view->words, clauses);
}

void draw_histogram(ChartView *view, const ChartPanel *part)
{
    const Measure *measure = part->measure;
    size_t count = measure->edges.count - measure->has_low_tail - measure->has_high_tail;
    const double *edges = drawn_edges(view, measure, count);
    /* On a logarithmic axis, a bin with one row needs some height too. */
    double least = view->request->figure.log ? 0.7 : 0;
    bool overlaps = part->count > 1 && !view->request->stack;
    Stack stack = stack_new(view->pool, count);
    for (size_t i = 0; i < part->count; i++) {
        const double *counts = part->series[i].y + measure->has_low_tail;
        if (overlaps) {
            add_outline(view, part->panel, &part->looks[i],
                        outline_of(view->pool, edges, counts, count, least));
            continue;
        }
        double *bases = NEW_ARRAY(view->pool, double, count),
               *tops = NEW_ARRAY(view->pool, double, count);
        for (size_t bin = 0; bin < count; bin++) {
            bases[bin] = stack_add(stack, bin, counts[bin]);
            tops[bin] = counts[bin] > 0 ? bases[bin] + counts[bin] : NAN;
        }
        Mark bars = view_mark(view, &part->looks[i], MARK_BARS, true);
        bars.points = points_of(count, edges, tops);
        bars.base = least > 0 ? NULL : bases;
        bars.edges = edges;
        view_add_bars(view, part->panel, &part->series[i], bars);
        part->panel->y.footroom = least > 0 ? 0.04 : 0;
    }
    caption_tails(view, part);
}
