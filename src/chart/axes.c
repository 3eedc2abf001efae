#include "chart/axes.h"

#include "chart/wording.h"

/* In px at the usual size of text, without asking a font. */
static double widest_name(const char *const *names, size_t count)
{
    const double letter_width = 7.2;
    double widest = 0;
    for (size_t i = 0; i < count; i++) {
        double width = 0;
        for (const char *at = names[i]; *at; at = g_utf8_next_char(at))
            width += g_unichar_iswide(g_utf8_get_char(at)) ? 1.8 * letter_width : letter_width;
        widest = fmax(widest, width);
    }
    return widest;
}

static bool names_fit_across(const char *const *names, size_t count, double width)
{
    enum { MOST_LEVEL_NAMES = 24 };
    return count <= MOST_LEVEL_NAMES &&
           (double)count * fmax(widest_name(names, count) + 8, 31) <= width;
}

/* Levels that are numbers or dates in their own order can stand on an axis of those, unless they
 * are so uneven that most would be slivers. */
static LevelPlaces places_on_scale(Pool *pool, const Division *levels)
{
    LevelPlaces as_names = {.step = 1};
    if (!levels->values || !levels->is_natural || levels->count < 2)
        return as_names;
    double span = levels->values[levels->count - 1] - levels->values[0], step = span;
    for (size_t i = 1; i < levels->count; i++)
        step = fmin(step, levels->values[i] - levels->values[i - 1]);
    if (span / step > 3 * (double)levels->count && levels->count <= MOST_NAMED_BARS)
        return as_names;
    double *places = pool_copy(pool, levels->values, levels->count, sizeof *places);
    /* Months differ in length by too little to see, but by enough to leave seams. */
    bool are_even =
        levels->period != PERIOD_NONE || span / step < 1.15 * (double)(levels->count - 1);
    if (are_even && holds_dates(levels->column) && step >= 28) {
        step = span / (double)(levels->count - 1);
        for (size_t i = 0; levels->period != PERIOD_NONE && i < levels->count; i++)
            places[i] = levels->values[0] + (double)i * step;
    }
    for (size_t i = 0; i < levels->count; i++)
        places[i] += levels->bin_width / 2;
    return (LevelPlaces){.places = places, .step = step};
}

static void choose_direction(ChartView *view, double width)
{
    const Chart *chart = view->chart;
    const Division *across = &chart->across;
    bool fits = !across->column || names_fit_across(across->names, across->count, width);
    for (size_t i = 0; plan_shows_whole_columns(view->plan) && i < chart->measure_count; i++)
        fits &=
            names_fit_across(chart->measures[i].labels, chart->measures[i].columns.count, width);
    view->is_sideways = view->request->horizontal || view->plan->is_sideways;
    if (!fits && (!view->is_sideways || across->count > MOST_NAMED_BARS))
        view->across = places_on_scale(view->pool, across);
    if (!fits && !view->across.places && view->plan->kind != CHART_HEATMAP)
        view->is_sideways = true;
}

static Range range_of_shades(const ChartView *view, Range fence)
{
    const Chart *chart = view->chart;
    if (view->plan->kind == CHART_LINE)
        return range_of(chart->groups.values, chart->groups.count);
    Range range = RANGE_EMPTY;
    bool cut = false;
    for (const ChartSeries *series = chart->series; series < chart->series + chart->series_count;
         series++)
        range = range_union(range, values_extent(view->pool, &(Values){.data = series->shades},
                                                 series->count, fence, &cut));
    return range;
}

static void set_up_scale(const ChartView *view, Axis *axis, const Column *column)
{
    axis_name(view->pool, axis, column->name, column_unit(column));
    axis->kind = holds_dates(column) ? AXIS_DATE : AXIS_LINEAR;
    axis->names_months = view->words.language == LANGUAGE_ENGLISH;
    axis->whole = are_whole_or_blank(column->values, view->plan->table->rows);
}

static int months_in(Period period)
{
    static const int months[] = {[PERIOD_MONTH] = 1, [PERIOD_QUARTER] = 3, [PERIOD_YEAR] = 12};
    return months[period];
}

static const char *unit_of(const ChartView *view, const Measure *measure)
{
    if (!measure->columns.count || view->plan->stat == STAT_COUNT)
        return "";
    for (size_t i = 1; i < measure->columns.count; i++)
        if (!string_equal(column_unit(measure->columns.items[i]),
                          column_unit(measure->columns.items[0])))
            return "";
    return column_unit(measure->columns.items[0]);
}

static void set_up_values(const ChartView *view, Axis *axis, const Measure *measure, bool is_titled)
{
    const char *name = say_measure(view->chart, measure), *unit = view->request->figure.unit;
    /* The panel's title has said it. */
    if (is_titled && name == measure->title)
        name = NULL;
    compose_name_axis(view->pool, axis, &view->request->figure, name, unit_of(view, measure));
    unit = unit ? unit : unit_of(view, measure);
    if (!name && *unit && !unit_is_on_ticks(unit))
        axis->label = unit;
    axis->kind = view->request->figure.log ? AXIS_LOG : AXIS_LINEAR;
    axis->whole = view->plan->stat == STAT_COUNT;
}

static const Shading *shading_of(const ChartView *view)
{
    bool is_heat_map = view->plan->kind == CHART_HEATMAP,
         is_log = is_heat_map && view->request->figure.log;
    Shading *shading = NEW(view->pool, Shading);
    if (is_heat_map)
        set_up_values(view, &shading->axis, view->chart->measures, false);
    else
        set_up_scale(view, &shading->axis, view->plan->by.column);
    if (!shading->axis.label)
        shading->axis.label = say(view->words, "value");
    Range range = range_of_shades(view, is_log ? ALL_POSITIVE : NO_FENCE);
    if (range.low > range.high)
        fail("--log has nothing to show: no value is above 0");
    /* Values well to both sides of zero get a hue for each side. */
    double reach = fmax(-range.low, range.high);
    shading->diverges =
        shading->axis.kind == AXIS_LINEAR && fmin(-range.low, range.high) > 0.15 * reach;
    if (shading->diverges)
        range = (Range){-reach, reach};
    if (range.high - range.low <= 1e-12 * reach)
        range = reach > 0 ? (Range){range.low - reach / 2, range.high + reach / 2} : (Range){0, 1};
    shading->axis.range = range;
    return shading;
}

void view_choose_axes(ChartView *view, double width)
{
    enum { MOST_ROWS_AS_NAMES = 24 };
    view->across = view->down = (LevelPlaces){.step = 1};
    if (kind_has_levels(view->plan->kind))
        choose_direction(view, width);
    if (view->chart->down.count > MOST_ROWS_AS_NAMES)
        view->down = places_on_scale(view->pool, &view->chart->down);
    if (view->chart->is_shaded || view->plan->kind == CHART_HEATMAP)
        view->shading = shading_of(view);
}

static void set_up_names(Axis *axis, const char *label, const char *const *names, size_t count)
{
    axis->label = label;
    axis->kind = AXIS_CATEGORY;
    axis->categories = names;
    axis->category_count = count;
}

static void set_up_levels(const ChartView *view, Axis *axis, const Division *levels,
                          LevelPlaces places)
{
    if (!places.places) {
        set_up_names(axis, levels->column->name, levels->names, levels->count);
        return;
    }
    set_up_scale(view, axis, levels->column);
    axis->period_months = months_in(levels->period);
    axis->gridless = axis->tight = view->plan->kind == CHART_HEATMAP;
    axis->range = (Range){places.places[0] - places.step / 2,
                          places.places[levels->count - 1] + places.step / 2};
}

/* A dot or a ring at the end of a line needs room, but the line itself does not. */
static bool runs_edge_to_edge(const ChartView *view)
{
    const Chart *chart = view->chart;
    if (!kind_is_joined(view->plan->kind) || view->request->highlight ||
        view->request->rule_count || view->plan->label || view->plan->error)
        return false;
    for (size_t i = 0; i < chart->series_count && !view->request->stack; i++)
        if (chart->series[i].count <= MOST_DOTTED_POINTS || chart->series[i].stretches.count > 1)
            return false;
    return true;
}

static void set_up_x(const ChartView *view, Axis *axis, const Measure *measure)
{
    const ChartPlan *plan = view->plan;
    if (view->chart->across.column) {
        set_up_levels(view, axis, &view->chart->across, view->across);
    } else if (plan_shows_whole_columns(plan)) {
        set_up_names(axis, NULL, measure->labels, measure->columns.count);
        return;
    } else {
        set_up_scale(view, axis, plan->x.column);
        axis->period_months = months_in(plan->x.period);
        axis->tight = runs_edge_to_edge(view);
    }
    if (plan->x.period != PERIOD_NONE)
        axis->label = say_period(view->words, plan->x.period);
    if (plan->melted_columns)
        axis->label = NULL;
    axis->group = GROUP_ALONG;
    if (view->request->log_x)
        axis->kind = AXIS_LOG;
}

static void set_up_histogram(const ChartView *view, Panel *panel, const Measure *measure)
{
    const Column *first = measure->columns.items[0];
    set_up_scale(view, &panel->x, first);
    compose_name_axis(view->pool, &panel->x, &view->request->figure,
                      view->chart->measure_count > 1 ? NULL : measure->title, column_unit(first));
    panel->x.whole = measure->edges.is_whole;

    panel->x.group = group_in_tier(GROUP_RESIDUAL_BINS, measure->scale);
    if (view->request->log_x)
        panel->x.kind = AXIS_LOG;
    panel->y.label = say(view->words, "rows");
    panel->y.kind = view->request->figure.log ? AXIS_LOG : AXIS_LINEAR;
    panel->y.from_zero = panel->y.whole = true;
    panel->y.group = group_in_tier(GROUP_ROW_COUNT, measure->scale);
}

void view_set_up_axes(const ChartView *view, const ChartPanel *part)
{
    const Chart *chart = view->chart;
    const Measure *measure = part->measure;
    ChartKind kind = view->plan->kind;
    Axis *across = view_x_axis(view, part->panel), *values = view_value_axis(view, part->panel);
    if (kind == CHART_HISTOGRAM) {
        set_up_histogram(view, part->panel, measure);
        return;
    }
    set_up_x(view, across, measure);
    if (view->is_sideways && across->kind == AXIS_CATEGORY)
        across->label = NULL;
    if (kind == CHART_HEATMAP && chart->down.column) {
        set_up_levels(view, values, &chart->down, view->down);
    } else if (kind == CHART_HEATMAP) {
        set_up_names(values, NULL, measure->labels, measure->columns.count);
    } else {
        set_up_values(view, values, measure, chart->measure_count > 1);
        values->from_zero =
            kind == CHART_BAR || kind == CHART_AREA || view->plan->stat == STAT_COUNT;
    }
    values->group = group_in_tier(GROUP_TARGET, measure->scale);
}
