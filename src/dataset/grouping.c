#include "dataset/grouping.h"

#include "base/decimal.h"
#include "base/format.h"
#include "base/parallel.h"
#include "base/sort.h"
#include "base/stats.h"
#include "dataset/dependence.h"

enum {
    MOST_VALUES_APART = 24,
    USUAL_BINS = 8,
    MOST_USUAL_PERIODS = 40,
    MOST_GROUPS = 100000,
    SAMPLED_ROWS = 20000
};

/* Each group but the first starts at an edge. A category has none, as its values are its groups. */
typedef struct {
    double *edges;
    size_t edge_count;
    Strings labels;
} Cuts;

static void add_group(Pool *pool, Cuts *cuts, double start, const char *label)
{
    if (cuts->labels.count)
        APPEND(pool, cuts->edges, cuts->edge_count) = start;
    strings_add(pool, &cuts->labels, label);
}

static Period usual_period(Range days)
{
    double span = days.high - days.low;
    if (span < MOST_USUAL_PERIODS)
        return PERIOD_DAY;
    if (span < 7 * MOST_USUAL_PERIODS / 2.0)
        return PERIOD_WEEK;
    return span < 31 * MOST_USUAL_PERIODS ? PERIOD_MONTH : PERIOD_YEAR;
}

static Cuts cut_periods(Pool *pool, Range days, Period period)
{
    Cuts cuts = {0};
    double start = period_start(period, days.low);
    while (start <= days.high && cuts.labels.count <= MOST_GROUPS) {
        add_group(pool, &cuts, start, period_label(pool, period, start));
        start = period_end(period, start);
    }
    return cuts;
}

static Cuts cut_at_each_value(Pool *pool, const double *values, size_t count)
{
    size_t distinct = 0;
    const double *sorted = sorted_distinct(pool, values, count, &distinct);
    Cuts cuts = {0};
    for (size_t i = 0; i < MIN(distinct, MOST_GROUPS + 1); i++)
        add_group(pool, &cuts, sorted[i], decimal_string(pool, sorted[i]));
    return cuts;
}

/* The roundest number from `low` to `high`. */
static double round_between(Pool *pool, double low, double high)
{
    double middle = low / 2 + high / 2;
    if (low <= 0 && high >= 0)
        return 0;
    for (int digits = 1; digits < 17; digits++) {
        double rounded = g_ascii_strtod(string_printf(pool, "%.*g", digits, middle), NULL);
        if (rounded >= low && rounded <= high)
            return rounded;
    }
    return middle;
}

/* Bins of about equal count, whose edges move a little to be round. */
static Cuts cut_bins(Pool *pool, const double *sorted, size_t count)
{
    const double leeway = 0.15 / USUAL_BINS;
    Cuts cuts = {0};
    double last = sorted[0];
    for (size_t bin = 1; bin < USUAL_BINS; bin++) {
        double share = (double)bin / USUAL_BINS;
        double edge = round_between(pool, sorted_quantile(sorted, count, share - leeway),
                                    sorted_quantile(sorted, count, share + leeway));
        if (edge > last)
            last = APPEND(pool, cuts.edges, cuts.edge_count) = edge;
    }
    /* Where nearly all the rows share the least value, the rest are the only other bin. */
    size_t above = sorted_rank(sorted, count, nextafter(sorted[0], INFINITY));
    if (!cuts.edge_count)
        APPEND(pool, cuts.edges, cuts.edge_count) = sorted[above];
    strings_add(pool, &cuts.labels,
                string_printf(pool, "< %s", decimal_string(pool, cuts.edges[0])));
    for (size_t i = 1; i < cuts.edge_count; i++)
        strings_add(pool, &cuts.labels,
                    string_printf(pool, "[%s, %s)", decimal_string(pool, cuts.edges[i - 1]),
                                  decimal_string(pool, cuts.edges[i])));
    strings_add(pool, &cuts.labels,
                string_printf(pool, "≥ %s", decimal_string(pool, cuts.edges[cuts.edge_count - 1])));
    return cuts;
}

static Cuts cut_numbers(Pool *pool, const Column *column, const double *values, Rows rows,
                        bool *is_ordered)
{
    Rows sample = rows_sample(pool, (Rows){NULL, rows.count}, SAMPLED_ROWS);
    const double *sampled =
        sample.items ? gather(pool, values, sample.items, sample.count) : values;
    size_t distinct = count_distinct(pool, sampled, sample.count), known = sample.count;
    const double *sorted = sorted_copy(pool, sampled, sample.count);
    while (known && isnan(sorted[known - 1]))
        known--;
    bool are_ids = names_series(pool, column) && all_whole(sorted, known);
    *is_ordered = !are_ids;
    return are_ids || distinct <= MOST_VALUES_APART ? cut_at_each_value(pool, values, rows.count)
                                                    : cut_bins(pool, sorted, known);
}

typedef struct {
    const double *values;
    Cuts cuts;
    uint32_t *of_row;
} Sorting;

static void sort_slice(void *context, Slice slice)
{
    const Sorting *sorting = context;
    for (size_t i = slice.start; i < slice.end; i++) {
        double value = sorting->values[i];
        size_t group = sorting->cuts.labels.count;
        if (!isnan(value)) {
            group = sorting->cuts.edge_count
                        ? sorted_rank(sorting->cuts.edges, sorting->cuts.edge_count, value)
                        : 0;
            group += group < sorting->cuts.edge_count && sorting->cuts.edges[group] == value;
        }
        sorting->of_row[i] = (uint32_t)group;
    }
}

Grouping grouping_of(Pool *pool, const Table *table, PeriodColumn by, Rows rows)
{
    const Column *column = column_as_feature(by.column);
    if (column->doubt)
        fail("%s: --by: column '%s': %s", table->source, column->name, column_doubt(pool, column));
    Grouping grouping = {.name = column->name};
    Sorting sorting = {.values = column_at(pool, table, column, rows)};
    if (column->levels) {
        for (size_t i = 0; i < column->level_count; i++)
            strings_add(pool, &sorting.cuts.labels, column->levels[i]);
    } else if (column->type == COLUMN_DATE) {
        Range days = range_of(sorting.values, rows.count);
        Period period = by.period ? by.period : usual_period(days);
        grouping.name = string_printf(pool, "%s:%s", column->name, period_name(period));
        grouping.is_ordered = true;
        sorting.cuts = days.low <= days.high ? cut_periods(pool, days, period) : (Cuts){0};
    } else if (column->type == COLUMN_NUMBER) {
        sorting.cuts = cut_numbers(pool, column, sorting.values, rows, &grouping.is_ordered);
    }
    if ((column->type == COLUMN_TEXT && !column->levels) || sorting.cuts.labels.count > MOST_GROUPS)
        fail("%s: --by: '%s' makes more than %s groups, which is the limit", table->source,
             grouping.name, format_count(pool, MOST_GROUPS));
    if (column->levels) {
        grouping.levels = sorting.values;
    } else {
        grouping.of_row = sorting.of_row = NEW_ARRAY(pool, uint32_t, rows.count);
        parallel_slices(rows.count, sort_slice, &sorting);
    }
    strings_add(pool, &sorting.cuts.labels, "(missing)");
    grouping.labels = sorting.cuts.labels.items;
    grouping.count = sorting.cuts.labels.count;
    return grouping;
}
