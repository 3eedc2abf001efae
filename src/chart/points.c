#include "chart/points.h"

#include "base/sort.h"

static const double *at_rows(Pool *pool, const double *values, Rows rows)
{
    return values && rows.items ? gather(pool, values, rows.items, rows.count) : values;
}

static const double *column_in(Pool *pool, const Column *column, const Cell *cell)
{
    return column ? at_rows(pool, column->values, cell->rows) : NULL;
}

static const double *counting_up(Pool *pool, size_t count)
{
    double *numbers = NEW_ARRAY(pool, double, count);
    for (size_t i = 0; i < count; i++)
        numbers[i] = (double)i;
    return numbers;
}

static void bin_by_level(Pool *pool, const Chart *chart, Cell *cell)
{
    size_t levels = chart->across.count * chart->down.count;
    const double *codes = cell->x ? cell->x : NEW_ZEROS(pool, double, cell->rows.count);
    if (chart->down.column) {
        double *pairs = NEW_ARRAY(pool, double, cell->rows.count);
        for (size_t i = 0; i < cell->rows.count; i++)
            pairs[i] =
                codes[i] + chart->down.codes[row_at(cell->rows, i)] * (double)chart->across.count;
        codes = pairs;
    }
    cell->bins = bins_of_levels(pool, codes, cell->rows.count, levels);
    cell->bin_x = counting_up(pool, levels);
}

static void bin_by_period(Pool *pool, const ChartPlan *plan, Cell *cell)
{
    /* A file says nothing of the periods before and after its own. */
    Range extent = plan_keeps_files_apart(plan) ? range_of(cell->x, cell->rows.count) : RANGE_EMPTY;
    if (extent.low > extent.high)
        extent = range_of(plan->x.column->values, plan->table->rows);
    Edges edges = edges_of_dates(pool, extent, 1, plan->x.period);
    double *codes = NEW_ARRAY(pool, double, cell->rows.count);
    for (size_t i = 0; i < cell->rows.count; i++)
        codes[i] = isnan(cell->x[i]) ? NAN : (double)edges_find(&edges, cell->x[i]);
    cell->bins = bins_of_levels(pool, codes, cell->rows.count, edges.count);
    cell->bin_x = edges.at;
}

/* Gaps are sought among all the rows, so a blank cell makes none. */
static Gaps find_gaps(Pool *pool, const Chart *chart, const double *x, size_t count)
{
    if (!chart->plan.request->log_x)
        return gaps_in(pool, x, count, holds_dates(chart->plan.x.column));
    /* A gap must be one on the axis as it is drawn too. */
    Gaps gaps = gaps_in(pool, x, count, false), wide = {0};
    for (size_t i = 0; i < gaps.count; i++) {
        size_t before = sorted_rank(x, count, gaps.starts[i]);
        if (before > 0 && x[before + 1] / x[before] > pow(x[before] / x[before - 1], 4))
            APPEND(pool, wide.starts, wide.count) = gaps.starts[i];
    }
    return wide;
}

Cell cell_of(Pool *pool, const Chart *chart, Rows rows, const double *x)
{
    const ChartPlan *plan = &chart->plan;
    Cell cell = {.rows = rows, .x = at_rows(pool, x, rows)};
    bool each_row_is_a_point =
        plan->kind == CHART_SCATTER && !plan->request->has_stat && plan->x.period == PERIOD_NONE;
    if (each_row_is_a_point || plan->kind == CHART_HISTOGRAM)
        return cell;
    cell.is_binned = true;
    if (!cell.x || kind_has_levels(plan->kind) || chart->across.column) {
        bin_by_level(pool, chart, &cell);
        return cell;
    }
    if (plan_fills_periods(plan)) {
        bin_by_period(pool, plan, &cell);
        return cell;
    }
    cell.is_binned = plan->stat == STAT_COUNT || !rises_strictly(cell.x, rows.count);
    if (cell.is_binned) {
        cell.bins = bins_of_each_value(pool, cell.x, rows.count);
        cell.bin_x = bin_summaries(pool, &cell.bins, cell.x, STAT_MIN);
    }
    if (kind_is_joined(plan->kind))
        cell.gaps = cell.is_binned ? find_gaps(pool, chart, cell.bin_x, cell.bins.count)
                                   : find_gaps(pool, chart, cell.x, rows.count);
    return cell;
}

/* A value for each point of the cell, from those rows that have a `y`. */
static const double *per_point(Pool *pool, const Cell *cell, const double *values, const double *y,
                               Stat stat)
{
    if (!values || !cell->is_binned)
        return values;
    if (values == y || !y)
        return bin_summaries(pool, &cell->bins, values, stat);
    double *paired = NEW_ARRAY(pool, double, cell->rows.count);
    for (size_t i = 0; i < cell->rows.count; i++)
        paired[i] = isnan(y[i]) ? NAN : values[i];
    return bin_summaries(pool, &cell->bins, paired, stat);
}

static void add_bounds(Pool *pool, const ChartPlan *plan, const Cell *cell, const double *y,
                       ChartSeries *series)
{
    series->low = per_point(pool, cell, column_in(pool, plan->low, cell), y, plan->stat);
    series->high = per_point(pool, cell, column_in(pool, plan->high, cell), y, plan->stat);
    if (!plan->error || !series->y)
        return;
    const double *errors = per_point(pool, cell, column_in(pool, plan->error, cell), y, plan->stat);
    double *low = NEW_ARRAY(pool, double, series->count),
           *high = NEW_ARRAY(pool, double, series->count);
    for (size_t i = 0; i < series->count; i++) {
        low[i] = series->y[i] - errors[i];
        high[i] = series->y[i] + errors[i];
    }
    series->low = low;
    series->high = high;
}

/* `sizes` is how many rows lie behind each point, or NULL for one each. */
static Rows drawable_points(Pool *pool, const ChartSeries *series, const double *sizes)
{
    Rows kept = {.items = NEW_ARRAY(pool, uint32_t, series->count)};
    for (size_t i = 0; i < series->count; i++) {
        kept.items[kept.count] = (uint32_t)i;
        kept.count += !isnan(series->x[i]) && !isnan(series->y[i]) && (!sizes || sizes[i] > 0) &&
                      (!series->shades || !isnan(series->shades[i]));
    }
    return kept;
}

static void keep_points(Pool *pool, ChartSeries *series, Rows kept)
{
    if (kept.count == series->count)
        return;
    const double **arrays[] = {&series->x, &series->y, &series->low, &series->high,
                               &series->shades};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        *arrays[i] = at_rows(pool, *arrays[i], kept);
    if (series->sources.count)
        series->sources = rows_pick(pool, series->sources, kept);
    series->count = kept.count;
}

/* A row that can name each bin, or NO_ROW where its rows have different names. */
static Rows naming_rows(Pool *pool, const Cell *cell, const Column *label)
{
    const Bins *bins = &cell->bins;
    Rows rows = {.items = NEW_ARRAY(pool, uint32_t, bins->count), .count = bins->count};
    for (size_t bin = 0; bin < bins->count; bin++) {
        size_t start = bins->starts[bin], end = bins->starts[bin + 1];
        uint32_t first = start < end ? (uint32_t)row_at(cell->rows, bins->rows[start]) : NO_ROW;
        rows.items[bin] = first;
        for (size_t i = start + 1; i < end; i++)
            if (label->values[row_at(cell->rows, bins->rows[i])] != label->values[first])
                rows.items[bin] = NO_ROW;
    }
    return rows;
}

static const double *with_zeros(Pool *pool, const double *totals, const double *sizes, size_t count)
{
    double *filled = NEW_ARRAY(pool, double, count);
    for (size_t i = 0; i < count; i++)
        filled[i] = sizes[i] > 0 ? totals[i] : 0;
    return filled;
}

void series_of_points(Pool *pool, const Chart *chart, const Cell *cell, ChartSeries *series)
{
    const ChartPlan *plan = &chart->plan;
    const double *y = column_in(pool, series->column, cell);
    const double *sizes = cell->is_binned ? bin_summaries(pool, &cell->bins, y, STAT_COUNT) : NULL;
    series->count = cell->is_binned ? cell->bins.count : cell->rows.count;
    series->x = cell->is_binned ? cell->bin_x : cell->x;
    series->y = plan->stat == STAT_COUNT ? sizes : per_point(pool, cell, y, y, plan->stat);
    if (plan_fills_periods(plan) && sizes && series->y)
        series->y = with_zeros(pool, series->y, sizes, series->count);
    if (plan->label)
        series->sources = cell->is_binned ? naming_rows(pool, cell, plan->label) : cell->rows;
    if (chart->is_shaded && plan->kind == CHART_SCATTER)
        series->shades =
            per_point(pool, cell, column_in(pool, plan->by.column, cell), y, STAT_MEAN);
    add_bounds(pool, plan, cell, y, series);
    for (size_t i = 0; sizes && i < series->count; i++)
        series->rows += (size_t)sizes[i];
    if ((sizes && !plan_fills_periods(plan)) || (!sizes && chart->blank_in.count))
        keep_points(pool, series, drawable_points(pool, series, sizes));
    if (!sizes)
        series->rows = series->count;
    series->stretches = stretches_between(pool, cell->gaps, series->x, series->count);
}

static void unpack_boxes(Pool *pool, ChartSeries *series)
{
    size_t count = series->count;
    double *low = NEW_ARRAY(pool, double, count), *high = NEW_ARRAY(pool, double, count);
    double *q1 = NEW_ARRAY(pool, double, count), *q3 = NEW_ARRAY(pool, double, count);
    double *medians = NEW_ARRAY(pool, double, count);
    for (size_t i = 0; i < count; i++) {
        low[i] = series->boxes[i].low;
        q1[i] = series->boxes[i].q1;
        medians[i] = series->boxes[i].median;
        q3[i] = series->boxes[i].q3;
        high[i] = series->boxes[i].high;
    }
    series->low = low;
    series->q1 = q1;
    series->y = medians;
    series->q3 = q3;
    series->high = high;
}

void series_of_boxes(Pool *pool, const Chart *chart, const Cell *cell, ChartSeries *series)
{
    const double *y = column_in(pool, series->column, cell);
    double *known = NEW_ARRAY(pool, double, cell->rows.count);
    double *x = NEW_ARRAY(pool, double, cell->bins.count);
    BoxSummary *boxes = NEW_ARRAY(pool, BoxSummary, cell->bins.count);
    for (size_t level = 0; level < cell->bins.count; level++) {
        size_t count = bin_values(&cell->bins, level, y, known);
        if (!count)
            continue;
        boxes[series->count] = box_summary(pool, known, count);

        x[series->count++] = (double)level;
        series->rows += count;
    }
    pool_release(pool, known);
    series->x = x;
    series->boxes = boxes;
    unpack_boxes(pool, series);
}

void series_of_cells(Pool *pool, const Chart *chart, const Cell *cell, ChartSeries *series)
{
    series_of_points(pool, chart, cell, series);
    double *x = NEW_ARRAY(pool, double, series->count), *y = NEW_ARRAY(pool, double, series->count);
    for (size_t i = 0; i < series->count; i++) {
        size_t pair = (size_t)series->x[i], row = pair / chart->across.count;
        x[i] = (double)(pair % chart->across.count);
        y[i] = (double)(chart->down.column ? row : series->member);
    }
    series->shades = series->y;
    series->x = x;
    series->y = y;
}
