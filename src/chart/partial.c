#include "chart/partial.h"

#include "chart/coverage.h"

/* One column of dates, over the rows that were recorded together: a file's, or all. */
typedef struct {
    PeriodColumn place;
    bool is_axis;
    const Column *files; /* NULL for all the rows. */
    size_t file;
} Record;

static bool record_holds(Record record, size_t row)
{
    return !record.files || record.files->values[row] == (double)record.file;
}

/* A date whose values are still blank does not make its period any fuller. */
static double *dates_with_values(Pool *pool, const ChartPlan *plan, Record record, size_t *count)
{
    double *dates = NULL;
    for (size_t row = 0; row < plan->table->rows; row++)
        if (record_holds(record, row) && plan_has_value(plan, row) &&
            !isnan(record.place.column->values[row]))
            APPEND(pool, dates, *count) = record.place.column->values[row];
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

static void add_partial(Pool *pool, Chart *chart, PartialPeriod partial, const double *dates,
                        size_t count)
{
    Period period = partial.place.period;
    partial.name = period_label(pool, period, partial.date);
    double start = period_start(period, partial.date), end = period_end(period, partial.date);
    for (size_t i = 0; i < count; i++)
        partial.rows += dates[i] >= start && dates[i] < end;
    APPEND(pool, chart->partials, chart->partial_count) = partial;
}

/* From the start of the first whole period to the end of the last. */
static Range whole_periods(Coverage coverage, Period period)
{
    double first = coverage.dates.low, last = coverage.dates.high;
    return (Range){coverage.starts_late ? period_end(period, first) : period_start(period, first),
                   coverage.ends_early ? period_start(period, last) : period_end(period, last)};
}

static void blank_outside(Column *cut, size_t rows, Record record, Range kept)
{
    for (size_t row = 0; row < rows; row++) {
        if (record_holds(record, row) &&
            (cut->values[row] < kept.low || cut->values[row] >= kept.high)) {
            cut->values[row] = NAN;
            cut->missing++;
        }
    }
}

static void refuse_to_judge(const ChartPlan *plan, PeriodColumn place)
{
    if (plan->request->trend || plan->request->highlight)
        fail("%s: '%s' covers no whole %s, so %s would compare parts; take a shorter period",
             plan->table->source, place.column->name, period_name(place.period),
             plan->request->trend ? "--trend" : "--mark");
}

/* Lists its incomplete periods. Dates that are not to be drawn become blank in `cut`. */
static void judge_record(Pool *pool, Chart *chart, Record record, Column *cut)
{
    const ChartPlan *plan = &chart->plan;
    size_t count = 0;
    double *dates = dates_with_values(pool, plan, record, &count);
    if (!count)
        return;
    Coverage coverage = coverage_of(pool, dates, count, record.place.period);
    Range whole = whole_periods(coverage, record.place.period);
    if (record.is_axis && whole.low >= whole.high)
        refuse_to_judge(plan, record.place);
    PartialPeriod partial = {.place = record.place,
                             .file = record.files ? record.files->levels[record.file] : NULL,
                             .date = coverage.dates.low,
                             .is_left_out = record.is_axis && plan->kind != CHART_BAR &&
                                            whole.low < whole.high};
    if (coverage.starts_late)
        add_partial(pool, chart, partial, dates, count);
    partial.date = coverage.dates.high;
    partial.is_last = true;
    if (coverage.ends_early)
        add_partial(pool, chart, partial, dates, count);
    /* This takes the periods that lie wholly beyond the values too, which are not zeros. */
    if (partial.is_left_out)
        blank_outside(cut, plan->table->rows, record, whole);
    pool_release(pool, dates);
}

/* `drawn` is the period that the dates were binned by, in case none was typed. */
static bool judge_place(Pool *pool, Chart *chart, PeriodColumn *part, Period drawn)
{
    const ChartPlan *plan = &chart->plan;
    PeriodColumn place = {part->column, part->period == PERIOD_NONE ? drawn : part->period};
    bool is_axis = part == &plan->x || part == &plan->down;
    if (!place.column || place.period == PERIOD_NONE || is_cut_finer(plan, place) ||
        (!is_axis && plan->x.column == place.column))
        return false;
    Column *cut = pool_copy(pool, place.column, 1, sizeof *cut);
    cut->values = pool_copy(pool, cut->values, plan->table->rows, sizeof *cut->values);
    Record record = {.place = place,
                     .is_axis = is_axis,
                     .files = is_axis && plan_keeps_files_apart(plan) ? plan->file : NULL};
    for (; record.file < (record.files ? record.files->level_count : 1); record.file++)
        judge_record(pool, chart, record, cut);
    if (cut->missing == place.column->missing) {
        pool_release(pool, cut->values);
        return false;
    }
    *part = (PeriodColumn){cut, place.period};
    return true;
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
static bool names_partial(const Chart *chart, PeriodColumn place, const char *name,
                          const char *file)
{
    for (size_t i = 0; i < chart->partial_count; i++) {
        const PartialPeriod *partial = &chart->partials[i];
        if (partial->place.column == place.column && partial->place.period == place.period &&
            string_equal(partial->name, name) &&
            (!partial->file || g_strcmp0(partial->file, file) == 0))
            return true;
    }
    return false;
}

static bool is_partial_in(const Chart *chart, const Division *levels, size_t level,
                          const char *file)
{
    return levels->column && names_partial(chart, (PeriodColumn){levels->column, levels->period},
                                           levels->names[level], file);
}

bool level_is_partial(const Chart *chart, const Division *levels, size_t level)
{
    return is_partial_in(chart, levels, level, NULL);
}

static const char *file_of(const Chart *chart, const ChartSeries *series)
{
    return chart->plan.by.column == chart->plan.file ? division_name(&chart->groups, series->group)
                                                     : division_name(&chart->facets, series->facet);
}

bool point_is_partial(const Chart *chart, const ChartSeries *series, size_t point)
{
    if (!chart->partial_count)
        return false;
    if (chart->plan.kind == CHART_BAR)
        return is_partial_in(chart, &chart->across, (size_t)series->x[point],
                             file_of(chart, series));
    Period period = chart->measures[series->measure].edges.period;
    return period != PERIOD_NONE &&
           names_partial(chart, (PeriodColumn){series->column, period},
                         period_label(chart->words.pool, period, series->x[point]), NULL);
}
