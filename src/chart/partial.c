#include "chart/partial.h"

#include "chart/coverage.h"

/* A date whose values are still blank does not make its period any fuller. */
static const double *dates_with_values(Pool *pool, const ChartPlan *plan, const Column *column)
{
    if (plan->kind == CHART_HISTOGRAM)
        return column->values;
    double *dates = NEW_ARRAY(pool, double, plan->table->rows);
    for (size_t row = 0; row < plan->table->rows; row++)
        dates[row] = plan_has_value(plan, row) ? column->values[row] : NAN;
    return dates;
}

/* Where the same dates are cut more finely too, as by month within years, the finer cut counts. */
static bool is_cut_finer(const ChartPlan *plan, PeriodColumn place)
{
    const PeriodColumn places[] = {plan->x, plan->down, plan->by, plan->facet};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        if (places[i].column == place.column && places[i].period != PERIOD_NONE &&
            places[i].period < place.period)
            return true;
    return false;
}

static void add_partial(Pool *pool, Chart *chart, PartialPeriod partial, const double *dates)
{
    Period period = partial.place.period;
    partial.name = period_label(pool, period, partial.date);
    double start = period_start(period, partial.date), end = period_end(period, partial.date);
    for (size_t row = 0; row < chart->plan.table->rows; row++)
        partial.rows += dates[row] >= start && dates[row] < end;
    APPEND(pool, chart->partials, chart->partial_count) = partial;
}

/* From the start of the first whole period to the end of the last. */
static Range whole_periods(Coverage coverage, Period period)
{
    double first = coverage.dates.low, last = coverage.dates.high;
    return (Range){coverage.starts_late ? period_end(period, first) : period_start(period, first),
                   coverage.ends_early ? period_start(period, last) : period_end(period, last)};
}

static const Column *column_within(Pool *pool, const Column *column, size_t rows, Range kept)
{
    Column *cut = pool_copy(pool, column, 1, sizeof *column);
    cut->values = pool_copy(pool, column->values, rows, sizeof *column->values);
    for (size_t row = 0; row < rows; row++) {
        if (cut->values[row] < kept.low || cut->values[row] >= kept.high) {
            cut->values[row] = NAN;
            cut->missing++;
        }
    }
    return cut;
}

static void refuse_to_judge(const ChartPlan *plan, PeriodColumn place)
{
    if (plan->request->trend || plan->request->highlight)
        fail("%s: '%s' covers no whole %s, so %s would compare parts; take a shorter period",
             plan->table->source, place.column->name, period_name(place.period),
             plan->request->trend ? "--trend" : "--mark");
}

/* `drawn` is the period that was typed, or else the one that the dates were binned by. */
static bool judge_place(Pool *pool, Chart *chart, PeriodColumn *part, Period drawn)
{
    ChartPlan *plan = &chart->plan;
    PeriodColumn place = {part->column, part->period == PERIOD_NONE ? drawn : part->period};
    if (!place.column || place.period == PERIOD_NONE || is_cut_finer(plan, place))
        return false;
    bool is_axis = part == &plan->x || part == &plan->down;
    if (!is_axis && plan->x.column == place.column)
        return false;
    const double *dates = dates_with_values(pool, plan, place.column);
    Coverage coverage = coverage_of(pool, dates, plan->table->rows, place.period);
    /* Periods that lie wholly beyond the values must not be filled in with zeros either. */
    bool may_fill_blanks = plan_fills_periods(plan) && chart->blank_rows && chart->used_rows;
    if (!coverage.starts_late && !coverage.ends_early && !may_fill_blanks)
        return false;
    Range whole = whole_periods(coverage, place.period);
    if (is_axis && whole.low >= whole.high)
        refuse_to_judge(plan, place);
    PartialPeriod partial = {.place = place,
                             .is_left_out =
                                 is_axis && plan->kind != CHART_BAR && whole.low < whole.high};
    partial.date = coverage.dates.low;
    if (coverage.starts_late)
        add_partial(pool, chart, partial, dates);
    partial.date = coverage.dates.high;
    partial.is_last = true;
    if (coverage.ends_early)
        add_partial(pool, chart, partial, dates);
    if (partial.is_left_out)
        *part = (PeriodColumn){column_within(pool, place.column, plan->table->rows, whole),
                               place.period};
    return partial.is_left_out;
}

bool chart_find_partial_periods(Pool *pool, Chart *chart)
{
    ChartPlan *plan = &chart->plan;
    if (!plan_shows_totals(plan))
        return false;
    if (plan->kind == CHART_HISTOGRAM && plan->y.count == 1)
        judge_place(pool, chart, &(PeriodColumn){.column = plan->y.items[0]},
                    chart->measures->edges.period);
    judge_place(pool, chart, &plan->by, chart->groups.period);
    judge_place(pool, chart, &plan->facet, chart->facets.period);
    bool cuts_x = judge_place(pool, chart, &plan->x, chart->across.period);
    return judge_place(pool, chart, &plan->down, chart->down.period) || cuts_x;
}

/* Names outlast the sorting and pooling of levels, as their dates do not. */
static bool names_partial(const Chart *chart, PeriodColumn place, const char *name)
{
    for (size_t i = 0; i < chart->partial_count; i++) {
        const PartialPeriod *partial = &chart->partials[i];
        if (partial->place.column == place.column && partial->place.period == place.period &&
            string_equal(partial->name, name))
            return true;
    }
    return false;
}

bool level_is_partial(const Chart *chart, const Division *levels, size_t level)
{
    return levels->column && names_partial(chart, (PeriodColumn){levels->column, levels->period},
                                           levels->names[level]);
}

bool point_is_partial(const Chart *chart, const ChartSeries *series, size_t point)
{
    if (!chart->partial_count)
        return false;
    if (chart->plan.kind == CHART_BAR)
        return level_is_partial(chart, &chart->across, (size_t)series->x[point]);
    Period period = chart->measures[series->measure].edges.period;
    return period != PERIOD_NONE &&
           names_partial(chart, (PeriodColumn){series->column, period},
                         period_label(chart->words.pool, period, series->x[point]));
}
