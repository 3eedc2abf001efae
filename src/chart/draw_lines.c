/* Lines and areas. */
#include "base/sort.h"
#include "chart/drawing.h"
#include "chart/stacking.h"

enum { MOST_ERROR_BARS_ON_A_LINE = 60 };

static Points broken(const ChartView *view, Stretches stretches, const double *x, const double *y)
{
    return points_of(stretches_length(stretches), stretches_apart(view->pool, stretches, x),
                     stretches_apart(view->pool, stretches, y));
}

/* Only these set the y axis, so that --xlim zooms in. */
static Points within_limits(const ChartView *view, const ChartSeries *series, const double *y)
{
    Range limits = view->request->figure.x_limits;
    size_t first = isnan(limits.low) ? 0 : sorted_rank(series->x, series->count, limits.low);
    size_t end = isnan(limits.high)
                     ? series->count
                     : sorted_rank(series->x, series->count, nextafter(limits.high, INFINITY));
    return points_of(end - MIN(first, end), series->x + first, y + first);
}

/* How far the line goes up and down in all, which is how much ink it needs. */
static double travel_of(const ChartSeries *series)
{
    const double *y = series_drawn(series);
    double travel = 0;
    for (size_t i = 1; i < series->count; i++)
        travel += fabs(y[i] - y[i - 1]);
    return travel;
}

/* A line that swings to and fro would run together into a blot at full width. */
static bool is_jagged(const ChartSeries *series)
{
    enum { MOST_SWEEPS = 25 };
    Range range = range_of(series_drawn(series), series->count);
    return travel_of(series) > MOST_SWEEPS * (range.high - range.low);
}

static Mark line_mark(const ChartView *view, const ChartSeries *series, const Look *look,
                      const double *y)
{
    Mark line = view_mark(view, look, MARK_LINE, true);
    line.points = broken(view, series->stretches, series->x, y);
    line.rows = within_limits(view, series, y);
    line.is_fine = !look->is_faded && is_jagged(series);
    if (view->shading) {
        line.shading = view->shading;
        line.shades = &view->chart->groups.values[series->group];
    }
    return line;
}

/* A point between two gaps is no line, and among few points each one matters. */
static void add_dots(const ChartView *view, Panel *panel, const ChartSeries *series,
                     const Look *look)
{
    bool shows_all =
        series->count <= MOST_DOTTED_POINTS && !look->is_faded && !view->shading && !series->smooth;
    double *x = NULL, *y = NULL;
    size_t count = 0, same_count = 0;
    for (size_t stretch = 0; stretch < series->stretches.count; stretch++) {
        size_t start = series->stretches.starts[stretch],
               end = series->stretches.starts[stretch + 1];
        for (size_t i = start; i < end && (shows_all || end - start == 1); i++) {
            APPEND(view->pool, x, count) = series->x[i];
            APPEND(view->pool, y, same_count) = series->y[i];
        }
    }
    Mark dots = view_mark(view, look, MARK_DOTS, shows_all);
    dots.points = points_of(count, x, y);
    dots.marker = MARKER_SOLID;
    dots.is_guide = true;
    dots.crowd = shows_all ? 0 : series->count;
    if (count)
        panel_add(view->scene, panel, dots);
}

static void add_band(ChartView *view, Panel *panel, const ChartSeries *series, const Look *look)
{
    const ChartPlan *plan = view->plan;
    if (plan->error && series->count <= MOST_ERROR_BARS_ON_A_LINE) {
        view_add_bounds(view, panel, series, series->x, MAX(look->palette_index, 1));
        return;
    }
    Mark band = view_mark(view, look, MARK_AREA, false);
    band.role = ROLE_FAINT;
    band.points = broken(view, series->stretches, series->x, series->high);
    band.base = stretches_apart(view->pool, series->stretches, series->low);
    panel_add(view->scene, panel, band);
    if (plan->error)
        view_remark(view, say(view->words, "Band: ± %s", plan->error->name));
    else
        view_remark(view, say(view->words, "Band: %s to %s", plan->low->name, plan->high->name));
}

static void add_backdrop(ChartView *view, Panel *panel, const ChartSeries *series, const Look *look)
{
    if (series->low)
        add_band(view, panel, series, look);
    Mark faint = view_mark(view, look, series->smooth ? MARK_LINE : MARK_AREA, false);
    faint.role = ROLE_FAINT;
    if (series->smooth && !view->shading) {
        faint.points = broken(view, series->stretches, series->x, series->y);
        faint.rows = within_limits(view, series, series->y);
        panel_add(view->scene, panel, faint);
    } else if (view->plan->kind == CHART_AREA) {
        faint.points = broken(view, series->stretches, series->x, series->y);
        faint.base = NEW_ZEROS(view->pool, double, faint.points.count);
        panel_add(view->scene, panel, faint);
    }
}

static void add_line(ChartView *view, Panel *panel, const ChartSeries *series, const Look *look)
{
    Mark line = line_mark(view, series, look, series_drawn(series));
    line.is_guide = !line.rows.count;
    panel_add(view->scene, panel, line);
    add_dots(view, panel, series, look);
    if (series->stretches.count > 1)
        view_remark(view, say(view->words, "Lines break where there are no rows"));
    if (!view->names_line_ends || !look->label || look->is_faded)
        return;
    Mark name = view_mark(view, look, MARK_TEXT, false);
    name.points =
        point_at(points_of(series->count, series->x, series_drawn(series)), series->count - 1);
    name.text = look->label;
    name.side = TEXT_IN_MARGIN;
    panel_add(view->scene, panel, name);
}

void draw_lines(ChartView *view, const ChartPanel *part)
{
    /* The lines that could hide others go first: the faded ones, and then the noisiest. */
    double *cover = NEW_ZEROS(view->pool, double, part->count);
    for (size_t i = 0; i < part->count; i++) {
        if (!view->shading && part->count > 1)
            cover[i] = part->looks[i].is_faded ? INFINITY : travel_of(&part->series[i]);
        if (!part->looks[i].is_faded)
            add_backdrop(view, part->panel, &part->series[i], &part->looks[i]);
    }
    const uint32_t *order = order_by_score(view->pool, cover, part->count);
    for (size_t i = 0; i < part->count; i++)
        add_line(view, part->panel, &part->series[order[i]], &part->looks[order[i]]);
}

/* Each x that any of the series has, once, rising. */
static const double *all_x(Pool *pool, const ChartPanel *part, size_t *count)
{
    size_t total = 0;
    for (size_t i = 0; i < part->count; i++)
        total += part->series[i].count;
    double *x = NEW_ARRAY(pool, double, total), *end = x;
    for (size_t i = 0; i < part->count; i++)
        end = mempcpy(end, part->series[i].x, part->series[i].count * sizeof *x);
    return sorted_distinct(pool, x, total, count);
}

/* Where a series has no point, a total is 0. Any other value lies between its neighbours. */
static double value_between(const ChartView *view, const ChartSeries *series, double x)
{
    size_t next = sorted_rank(series->x, series->count, x);
    if (next < series->count && series->x[next] == x)
        return series->y[next];
    if (plan_shows_totals(view->plan) || next == 0 || next == series->count)
        return 0;
    double share = (x - series->x[next - 1]) / (series->x[next] - series->x[next - 1]);
    return series->y[next - 1] * (1 - share) + series->y[next] * share;
}

void draw_stacked_areas(ChartView *view, const ChartPanel *part)
{
    Pool *pool = view->pool;
    size_t count = 0;
    const double *x = all_x(pool, part, &count);
    Stretches stretches = stretches_between(
        pool, gaps_in(pool, x, count, holds_dates(view->plan->x.column)), x, count);
    Stack stack = stack_new(pool, count);
    for (size_t i = 0; i < part->count; i++) {
        double *bases = NEW_ARRAY(pool, double, count), *tops = NEW_ARRAY(pool, double, count);
        for (size_t place = 0; place < count; place++) {
            double value = value_between(view, &part->series[i], x[place]);
            bases[place] = stack_add(stack, place, value);
            tops[place] = bases[place] + value;
        }
        Mark area = view_mark(view, &part->looks[i], MARK_AREA, true);
        area.points = broken(view, stretches, x, tops);
        area.base = stretches_apart(pool, stretches, bases);
        panel_add(view->scene, part->panel, area);
        if (part->series[i].count < count && !plan_shows_totals(view->plan))
            view_remark(
                view, say(view->words,
                          "A layer's missing values are interpolated, and are 0 beyond its ends"));
    }
}
