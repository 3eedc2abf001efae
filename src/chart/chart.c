#include "chart/chart.h"

#include "base/names.h"
#include "base/run.h"
#include "chart/choose.h"
#include "chart/combine.h"
#include "chart/counts.h"
#include "chart/levelling.h"
#include "chart/measures.h"
#include "chart/melt.h"
#include "chart/names.h"
#include "chart/partial.h"
#include "chart/trend.h"

/* A row is used if it has its place in the chart and at least one value. */
static size_t count_used_rows(Pool *pool, const ChartPlan *plan, Columns *blank_in)
{
    const Column *places[] = {plan->x.column, plan->down.column, plan->by.column,
                              plan->facet.column};
    Columns needed = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        if (places[i] && places[i]->missing && !columns_contain(needed, places[i]))
            columns_add(pool, &needed, places[i]);
    *blank_in = columns_joined(pool, needed, (Columns){0});
    for (size_t i = 0; i < plan->y.count; i++)
        if (plan->y.items[i]->missing && !columns_contain(needed, plan->y.items[i]))
            columns_add(pool, blank_in, plan->y.items[i]);
    size_t used_rows = plan->table->rows;
    for (size_t row = 0; blank_in->count && row < plan->table->rows; row++) {
        bool is_used = plan_has_value(plan, row);
        for (size_t i = 0; i < needed.count; i++)
            is_used &= !isnan(needed.items[i]->values[row]);
        used_rows -= !is_used;
    }
    return used_rows;
}

/* One for each facet and colour, the colours of a facet together. */
static Cell *split_into_cells(Pool *pool, const Chart *chart)
{
    size_t rows = chart->plan.table->rows, groups = chart->groups.count,
           count = chart->facets.count * groups;
    const double *x = chart->across.codes;
    if (!x && chart->plan.x.column)
        x = period_values(pool, chart->plan.x, rows);
    Cell *cells = NEW_ARRAY(pool, Cell, count);
    if (!chart->facets.column && !chart->groups.column) {
        *cells = cell_of(pool, chart, (Rows){.count = rows}, x);
        return cells;
    }
    double *codes = NEW_ZEROS(pool, double, rows);
    for (size_t row = 0; chart->facets.column && row < rows; row++)
        codes[row] = chart->facets.codes[row] * (double)groups;
    for (size_t row = 0; chart->groups.column && row < rows; row++)
        codes[row] += chart->groups.codes[row];
    Bins bins = bins_of_levels(pool, codes, rows, count);
    pool_release(pool, codes);
    for (size_t i = 0; i < count; i++) {
        run_checkpoint();
        cells[i] =
            cell_of(pool, chart,
                    (Rows){.items = bins.rows + bins.starts[i], .count = bin_size(&bins, i)}, x);
    }
    return cells;
}

static void find_highlight(const Chart *chart, ChartSeries *series)
{
    Highlight highlight = chart->plan.request->highlight;
    const double *values = highlight == HIGHLIGHT_LAST ? series->x : series->y;
    for (size_t i = 0; i < series->count; i++) {
        double best = values[series->highlight];
        bool is_better = highlight == HIGHLIGHT_MIN ? values[i] < best : values[i] > best;
        if ((is_better || !series->has_highlight) && !point_is_partial(chart, series, i)) {
            series->highlight = i;
            series->has_highlight = true;
        }
    }
}

static void add_series(Pool *pool, Chart *chart, const Cell *cell, ChartSeries series)
{
    const ChartRequest *request = chart->plan.request;
    run_checkpoint();
    if (chart->plan.kind == CHART_HISTOGRAM)
        series_of_counts(pool, chart, cell, &series);
    else if (chart->plan.kind == CHART_BOX)
        series_of_boxes(pool, chart, cell, &series);
    else if (chart->plan.kind == CHART_HEATMAP)
        series_of_cells(pool, chart, cell, &series);
    else
        series_of_points(pool, chart, cell, &series);
    if (!series.rows)
        return;
    chart->summarises |= series.rows > series.count || chart->plan.stat == STAT_COUNT;
    if (request->smooth)
        series.smooth = moving_mean(pool, series.stretches, series.y, request->smooth);
    if (request->trend)
        series.trend = trend_of(pool, chart, &series);
    if (request->highlight != HIGHLIGHT_NONE)
        find_highlight(chart, &series);
    APPEND(pool, chart->series, chart->series_count) = series;
}

static void add_facet(Pool *pool, Chart *chart, const Cell *cells, size_t facet)
{
    for (size_t measure = 0; measure < chart->measure_count; measure++) {
        Columns columns = chart->measures[measure].columns;
        for (size_t member = 0; member < MAX(columns.count, 1); member++) {
            for (size_t group = 0; group < chart->groups.count; group++) {
                ChartSeries series = {.column = columns.count ? columns.items[member] : NULL,
                                      .measure = measure,
                                      .member = member,
                                      .facet = facet,
                                      .group = group};
                add_series(pool, chart, &cells[facet * chart->groups.count + group], series);
            }
        }
    }
}

static void check_filled_periods(const Chart *chart)
{
    const ChartPlan *plan = &chart->plan;
    Range days = range_of(plan->x.column->values, plan->table->rows);
    double length = period_end(plan->x.period, days.low) - period_start(plan->x.period, days.low);
    double lines = (double)(chart->groups.count * chart->facets.count * MAX(plan->y.count, 1));
    Pool *pool = chart->words.pool;
    if ((days.high - days.low) / length * lines > MOST_FILLED_PERIODS)
        fail("%s: a point for each %s from %s to %s would pass the limit of %s points; take a "
             "longer period, or fewer rows with --where",
             plan->table->source, period_name(plan->x.period),
             period_label(pool, PERIOD_DAY, days.low), period_label(pool, PERIOD_DAY, days.high),
             format_count(pool, MOST_FILLED_PERIODS));
}

static void check_size(const Chart *chart)
{
    const ChartPlan *plan = &chart->plan;
    if (chart->measure_count * chart->facets.count > MOST_CHART_PANELS)
        fail(
            "%s: the chart would have %zu panels, and the limit is %d; name fewer columns with --y",
            plan->table->source, chart->measure_count * chart->facets.count, MOST_CHART_PANELS);
    bool is_row_of_names = plan_shows_whole_columns(plan) || plan->kind == CHART_HEATMAP;
    size_t most = is_row_of_names ? MOST_NAMED_BARS : MOST_CHART_LINES;
    if (plan->request->stack && !plan->by.column)
        most = PALETTE_SIZE;
    if (plan->y.count > most)
        fail("%s: %zu columns are too many for this chart, whose limit is %zu; name fewer with --y",
             plan->table->source, plan->y.count, most);
}

/* A log whose step goes back was restarted, and sorting by step shuffles its runs together. */
static void tell_of_restarts(Pool *pool, const Chart *chart, Notes *notes)
{
    const ChartPlan *plan = &chart->plan;
    if (plan->kind != CHART_LINE || chart->groups.column || chart->facets.column ||
        !holds_numbers(plan->x.column) || !name_is_counter(pool, plan->x.column) ||
        plan->request->has_stat)
        return;
    const double *x = plan->x.column->values;
    size_t restarts = 0, first = 0;
    for (size_t row = plan->table->rows; row-- > 1;) {
        restarts += x[row] < x[row - 1];
        first = x[row] < x[row - 1] ? row : first;
    }
    if (restarts && restarts < plan->table->rows / 5)
        notes_warn(notes, "restarts",
                   "'%s' goes back %s, first on line %zu, so the line mixes restarted runs; part "
                   "them with --by or --where, or take a time as --x",
                   plan->x.column->name, format_counted(pool, restarts, "time"),
                   table_line(plan->table, first));
}

static void review(Pool *pool, Chart *chart, Notes *notes)
{
    const ChartPlan *plan = &chart->plan;
    const Table *table = plan->table;
    const char *blank = names_quoted(pool, column_names(pool, table, chart->blank_in));
    if (!chart->series_count)
        fail("%s: no row has all that the chart needs, as cells are blank in %s", table->source,
             blank);
    if (plan->request->stack && chart->summarises && plan->stat == STAT_MEAN &&
        !plan->request->has_stat)
        notes_warn(notes, "stacked_means", "the stacks add up means; for totals, give --stat sum");
    if (chart->blank_rows)
        notes_tell(notes, "dropped_rows", "dropped %s of %s with a blank in %s",
                   format_count(pool, chart->blank_rows),
                   format_counted(pool, table->rows, plan->melted_columns ? "cell" : "row"), blank);
    for (size_t i = 0; plan->kind == CHART_HISTOGRAM && plan->request->log_x && i < plan->y.count;
         i++)
        for (size_t row = 0; row < table->rows; row++)
            chart->not_positive += plan->y.items[i]->values[row] <= 0;
    bool *is_drawn = NEW_ZEROS(pool, bool, chart->groups.count);
    for (size_t i = 0; i < chart->series_count; i++) {
        is_drawn[chart->series[i].group] = true;
        if (plan->request->trend && !chart->series[i].trend)
            notes_warn(notes, "no_trend", "a series of '%s' has only one x, and so no trend",
                       series_name(&chart->series[i]));
    }
    for (size_t group = 0;
         plan->file && plan->by.column == plan->file && group < chart->groups.count; group++)
        if (!is_drawn[group])
            notes_warn(notes, "empty_file",
                       "%s has none of the chart's columns filled, so it is not drawn",
                       chart->groups.names[group]);
}

const Chart *chart_of(Pool *pool, const ChartRequest *request, Parts parts, const char *file,
                      Notes *notes)
{
    const Table *table =
        request->together ? combine_parts(pool, parts, notes) : parts.items[0].table;
    const Column *files = request->together ? &table->columns[table->width - 1] : NULL;
    Chart *chart = NEW(pool, Chart);
    Melted melted = melt_if_wide(pool, request, table);
    chart->plan = chart_plan(pool, melted.request, melted.table, files, notes);
    chart->plan.melted_columns = melted.columns;
    chart->plan.unshown = columns_joined(pool, chart->plan.unshown, melted.unshown);
    chart->words = (Words){.pool = pool, .language = request->figure.language};
    chart->file = file;
    chart_find_levels(pool, chart);
    chart_find_measures(pool, chart);
    check_size(chart);
    if (plan_fills_periods(&chart->plan))
        check_filled_periods(chart);
    chart->used_rows = count_used_rows(pool, &chart->plan, &chart->blank_in);
    chart->blank_rows = chart->plan.table->rows - chart->used_rows;
    if (chart->plan.kind == CHART_HISTOGRAM)
        chart_choose_bins(pool, chart);
    if (chart_find_partial_periods(pool, chart)) {
        chart_find_levels(pool, chart);
        chart->used_rows = count_used_rows(pool, &chart->plan, &(Columns){0});
    }
    const Cell *cells = split_into_cells(pool, chart);
    for (size_t facet = 0; facet < chart->facets.count; facet++)
        add_facet(pool, chart, cells, facet);
    review(pool, chart, notes);
    tell_of_restarts(pool, chart, notes);
    return chart;
}
