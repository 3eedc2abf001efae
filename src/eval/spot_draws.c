#include "eval/spot_draws.h"

#include "base/parallel.h"
#include "base/sort.h"
#include "stats/lag.h"

/* The levels of a column with fewer values are each a thing to report, and not draws. */
enum { FEWEST_GROUPS = 20, MOST_COLUMN_GROUPINGS = 6 };

/* In standard deviations: how far groups must differ to count, and the doubt about by how much. */
static const double noticeable = 1.65, doubt = 1.65;

/* Some rows by group, and the sum of their squared grades. */
typedef struct {
    Tally *groups;
    Tally total;
    double squares[GRADE_KINDS];
} Grouped;

static void add_places(Grouped *grouped, Clusters clusters, const Grades *grades, Rows places,
                       int32_t sign)
{
    for (size_t i = 0; i < places.count; i++) {
        Tally row = grades->of_row[places.items[i]];
        row.rows = sign;
        for (GradeKind kind = 0; kind < GRADE_KINDS; kind++) {
            grouped->squares[kind] += sign * row.sums[kind] * row.sums[kind];
            row.sums[kind] *= sign;
        }
        tally_add(&grouped->groups[clusters.of_row[places.items[i]]], row);
        tally_add(&grouped->total, row);
    }
}

static Grouped group_places(Pool *pool, Clusters clusters, const Grades *grades, Rows places)
{
    Grouped grouped = {.groups = NEW_ZEROS(pool, Tally, clusters.count)};
    add_places(&grouped, clusters, grades, places, 1);
    return grouped;
}

/* A one-way analysis of variance. */
typedef struct {
    double between, within; /* Mean squares. */
    double between_freedom, within_freedom;
    double group_size;
} Variances;

static bool starts_series(const RowGrouping *grouping, size_t group)
{
    return grouping->starts_series && grouping->starts_series[group];
}

/* Takes the variance between groups from the steps between neighbours, which a trend hardly adds
 * to. */
static void use_steps(const RowGrouping *grouping, const Grouped *grouped, GradeKind kind,
                      Variances *variances)
{
    const Tally *last = NULL;
    double squares = 0, sizes = 0, steps = variances->between_freedom;
    for (size_t i = 0; i < grouping->clusters.count; i++) {
        const Tally *group = &grouped->groups[i];
        if (starts_series(grouping, i))
            last = NULL;
        if (!group->rows)
            continue;
        if (last) {
            double step =
                (double)group->sums[kind] / group->rows - (double)last->sums[kind] / last->rows;
            double size = 2 / (1.0 / group->rows + 1.0 / last->rows);
            squares += step * step * size / 2;
            sizes += size;
        }
        last = group;
    }
    variances->between = squares / steps;
    variances->group_size = sizes / steps;
    variances->between_freedom = 2 * steps / 3;
}

/* What the groups of each series have beyond that series' own mean. */
typedef struct {
    double squares, freedom, rows;
} Between;

/* Adds the series whose first group is `first`, and returns the group after its last. */
static size_t add_series(const RowGrouping *grouping, const Grouped *grouped, GradeKind kind,
                         size_t first, Between *between)
{
    double groups = 0, rows = 0, sum = 0, explained = 0, squared_sizes = 0;
    size_t i = first;
    for (; i < grouping->clusters.count && (i == first || !starts_series(grouping, i)); i++) {
        double own_rows = grouped->groups[i].rows, own_sum = grouped->groups[i].sums[kind];
        if (own_rows > 0) {
            groups++;
            rows += own_rows;
            sum += own_sum;
            explained += own_sum * own_sum / own_rows;
            squared_sizes += own_rows * own_rows;
        }
    }
    if (groups > 0) {
        between->squares += explained - sum * sum / rows;
        between->freedom += groups - 1;
        between->rows += rows - squared_sizes / rows;
    }
    return i;
}

static Variances analyse(const RowGrouping *grouping, const Grouped *grouped, GradeKind kind)
{
    double within = grouped->squares[kind], within_freedom = grouped->total.rows;
    for (const Tally *group = grouped->groups; group < grouped->groups + grouping->clusters.count;
         group++) {
        if (group->rows > 0) {
            within -= (double)group->sums[kind] * group->sums[kind] / group->rows;
            within_freedom--;
        }
    }
    Between between = {0};
    for (size_t first = 0; first < grouping->clusters.count;)
        first = add_series(grouping, grouped, kind, first, &between);
    Variances variances = {.between = between.squares / between.freedom,
                           .within = fmax(within, 0) / within_freedom,
                           .between_freedom = between.freedom,
                           .within_freedom = within_freedom,
                           .group_size = between.rows / between.freedom};
    if (grouping->may_trend)
        use_steps(grouping, grouped, kind, &variances);
    return variances;
}

/* The F ratio as a normal deviate, by Paulson's approximation. NaN where it is undefined. */
static double deviate_of(Variances variances)
{
    double a = 2 / (9 * variances.between_freedom), b = 2 / (9 * variances.within_freedom);
    double between = cbrt(variances.between), within = cbrt(variances.within);
    return ((1 - b) * between - (1 - a) * within) /
           sqrt(b * between * between + a * within * within);
}

/* The mean square between groups, at the upper end of what they allow. */
static double most_between(Variances variances)
{
    double spread = 2 / (9 * variances.between_freedom);
    double root = 1 - spread - doubt * sqrt(spread);
    return root > 0 ? variances.between / (root * root * root) : INFINITY;
}

/* The correlation between two rows of one group, likewise. */
static double correlation_within(Variances variances)
{
    if (!(deviate_of(variances) > noticeable))
        return 0;
    double shared = most_between(variances) - variances.within;
    return isinf(shared) ? 1 : shared / (shared + variances.group_size * variances.within);
}

static double strength_of(Pool *pool, const RowGrouping *grouping, const Grades *grades)
{
    Grouped grouped = group_places(pool, grouping->clusters, grades, grades->active);
    double strength = 0;
    for (GradeKind kind = 0; kind < GRADE_KINDS; kind++)
        strength = fmax(strength, deviate_of(analyse(grouping, &grouped, kind)));
    pool_release(pool, grouped.groups);
    return strength;
}

/* Rows that lack a value have nothing in common for that, so each is a group of its own. */
static RowGrouping grouping_by(Pool *pool, const Column *column, Rows rows)
{
    const double *values = column_copy(pool, column, rows);
    Clusters clusters = clusters_of_values(pool, values, rows.count);
    for (size_t i = 0; column->missing && i < rows.count; i++)
        if (isnan(values[i]))
            clusters.of_row[i] = (uint32_t)clusters.count++;
    return (RowGrouping){.clusters = clusters, .may_trend = !column->levels};
}

/* Whether the values are many, repeat, and include none that much of the file shares. */
static bool could_be_draws(Pool *pool, const Column *column, Rows rows, Clusters clusters)
{
    enum { FEWEST_TIMES_LARGEST = 4 };
    size_t *sizes = NEW_ZEROS(pool, size_t, clusters.count), largest = 0, values = 0, known = 0;
    for (size_t i = 0; i < rows.count; i++) {
        if (isnan(column->values[row_at(rows, i)]))
            continue;
        size_t size = ++sizes[clusters.of_row[i]];
        largest = MAX(largest, size);
        values += size == 1;
        known++;
    }
    return values >= FEWEST_GROUPS && 10 * values <= 9 * known &&
           FEWEST_TIMES_LARGEST * largest <= rows.count;
}

typedef struct {
    Columns columns;
    Rows rows;
    const Grades *grades;
    double *weaknesses; /* Negated strengths, to sort by. */
} Survey;

static void survey_column(void *context, size_t index, Pool *scratch)
{
    const Survey *survey = context;
    const Column *column = survey->columns.items[index];
    if (column->levels && column->level_count < FEWEST_GROUPS)
        return;
    RowGrouping grouping = grouping_by(scratch, column, survey->rows);
    if (could_be_draws(scratch, column, survey->rows, grouping.clusters))
        survey->weaknesses[index] = -strength_of(scratch, &grouping, survey->grades);
}

static void add_columns(Pool *pool, Columns columns, Rows rows, const Grades *grades,
                        RowGroupings *groupings)
{
    Survey survey = {columns, rows, grades, NEW_ZEROS(pool, double, columns.count)};
    parallel_for_cells(columns.count, rows.count, survey_column, &survey);
    const uint32_t *order = sort_order(pool, survey.weaknesses, columns.count);
    for (size_t i = 0; i < MIN(columns.count, MOST_COLUMN_GROUPINGS); i++)
        if (-survey.weaknesses[order[i]] > noticeable)
            APPEND(pool, groupings->items, groupings->count) =
                grouping_by(pool, columns.items[order[i]], rows);
}

/* The sample's rows in an order in which neighbours may err alike. */
typedef struct {
    Rows places;
    const double *series; /* For each of `places`, if they run through a few series in turn. */
    bool may_trend;
} Sequence;

/* About `count` of equal length, and cut again wherever a series ends. */
static RowGrouping stretches_of(Pool *pool, Sequence order, size_t count)
{
    size_t rows = order.places.count, stretch = 0;
    uint32_t *of_row = NEW_ARRAY(pool, uint32_t, rows);
    bool *starts = NEW_ZEROS(pool, bool, count + FEWEST_GROUPS);
    for (size_t i = 0; i < rows; i++) {
        bool is_new_series = i && order.series && order.series[i] != order.series[i - 1];
        stretch += is_new_series || (i && i * count / rows != (i - 1) * count / rows);
        starts[stretch] |= is_new_series;
        of_row[row_at(order.places, i)] = (uint32_t)stretch;
    }
    return (RowGrouping){
        .clusters = {stretch + 1, rows, of_row}, .are_stretches = true, .starts_series = starts};
}

/* Nothing says how far the likeness of neighbours reaches, so stretches of every length are tried.
 */
static void add_stretches(Pool *pool, Sequence order, const Grades *grades, RowGroupings *groupings)
{
    enum { SHORTEST_STRETCH = 2, FINER = 4, FEWEST_STRETCHES = 10 };
    /* What changes smoothly from one stretch of this length to the next is drift, and no chance. */
    enum { LONG_STRETCH = 100 };
    size_t rows = order.places.count;
    for (size_t count = CLAMP(rows / FEWEST_SPOT_ROWS, FEWEST_STRETCHES, FEWEST_GROUPS);
         count * SHORTEST_STRETCH <= rows; count *= FINER) {
        RowGrouping grouping = stretches_of(pool, order, count);
        grouping.may_trend = order.may_trend || rows / count >= LONG_STRETCH;
        if (strength_of(pool, &grouping, grades) > noticeable)
            APPEND(pool, groupings->items, groupings->count) = grouping;
        else
            pool_release(pool, grouping.clusters.of_row);
    }
}

/* How many runs of equal values there are, counted no further than FEWEST_GROUPS. */
static size_t count_runs(const double *values, Rows rows)
{
    size_t runs = 1;
    for (size_t i = 1; i < rows.count && runs < FEWEST_GROUPS; i++)
        runs += values[row_at(rows, i)] != values[row_at(rows, i - 1)];
    return runs;
}

/* Whether so many series are each a thing to report, and long enough to show a likeness within. */
static bool are_few_series(size_t series, size_t rows)
{
    enum { SHORTEST_SERIES = 50 };
    return series > 1 && series < FEWEST_GROUPS && rows >= series * SHORTEST_SERIES;
}

/* The levels of a category of which the file has one after another, or NULL. */
static const double *series_in_file(Pool *pool, Columns columns, Rows rows)
{
    const Column *finest = NULL;
    size_t most_runs = 0;
    for (size_t i = 0; i < columns.count; i++) {
        const Column *column = columns.items[i];
        size_t runs = column->levels ? count_runs(column->values, rows) : 0;
        if (runs > most_runs && runs <= column->level_count && are_few_series(runs, rows.count)) {
            finest = column;
            most_runs = runs;
        }
    }
    return finest ? column_copy(pool, finest, rows) : NULL;
}

static bool is_sorted_at(Pool *pool, const double *values, Rows places)
{
    double *some = gather(pool, values, places.items, places.count);
    bool is_sorted = is_sorted_by(some, places.count);
    pool_release(pool, some);
    return is_sorted;
}

static void add_file_order(Pool *pool, const SpotQuestion *question, const SpotSample *sample,
                           const Grades *grades, RowGroupings *groupings)
{
    size_t rows = sample->rows.count;
    double *sizes = NEW_ARRAY(pool, double, rows);
    for (size_t i = 0; i < rows; i++)
        sizes[i] = fabs(sample->misses[i]);
    /* Sorting independent rows by any of these makes neighbours alike, and means nothing. */
    if (is_sorted_by(sizes, rows) || is_sorted_by(sample->misses, rows) ||
        is_sorted_at(pool, question->truth, sample->places) ||
        is_sorted_at(pool, question->values, sample->places))
        return;
    bool follows_a_number = false;
    for (size_t i = 0; i < question->columns.count && !follows_a_number; i++) {
        const Column *column = question->columns.items[i];
        follows_a_number = !column->levels && is_sorted_at(pool, column->values, sample->rows);
    }
    Sequence in_file = {
        .places = {NULL, rows},
        .series = series_in_file(pool, columns_by_name(pool, question->columns), sample->rows),
        .may_trend = follows_a_number};
    add_stretches(pool, in_file, grades, groupings);
}

static void add_time_order(Pool *pool, const SpotQuestion *question, const SpotSample *sample,
                           const Grades *grades, RowGroupings *groupings)
{
    size_t rows = sample->rows.count;
    const double *times = gather(pool, question->times, sample->rows.items, rows);
    Rows in_time = {sort_order(pool, times, rows), rows};
    add_stretches(pool, (Sequence){.places = in_time}, grades, groupings);
    if (!question->series.count)
        return;
    const double *keys = row_keys(pool, question->series, rows_pick(pool, sample->rows, in_time));
    Rows order = {sort_order(pool, keys, rows), rows};
    Sequence by_series = {.places = rows_pick(pool, in_time, order)};
    if (are_few_series(count_runs(keys, order), rows))
        by_series.series = gather(pool, keys, order.items, rows);
    add_stretches(pool, by_series, grades, groupings);
}

RowGroupings find_row_groupings(Pool *pool, const SpotQuestion *question, const SpotSample *sample,
                                const Grades *grades)
{
    RowGroupings groupings = {0};
    if (question->group) {
        RowGrouping named = grouping_by(pool, question->group, sample->rows);
        named.may_trend = false;
        APPEND(pool, groupings.items, groupings.count) = named;
    }
    Columns columns = columns_joined(pool, question->columns, question->labels);
    add_columns(pool, columns_by_name(pool, columns), sample->rows, grades, &groupings);
    add_file_order(pool, question, sample, grades, &groupings);
    if (question->times)
        add_time_order(pool, question, sample, grades, &groupings);
    return groupings;
}

/* How many rows' worth of one group's shared error each row of the spot brings with it. */
static double rows_in_step(const Grouped *inside, const Grouped *outside, size_t groups)
{
    double share = (double)inside->total.rows / (inside->total.rows + outside->total.rows);
    double squares = 0;
    for (size_t i = 0; i < groups; i++) {
        double surplus = (1 - share) * inside->groups[i].rows - share * outside->groups[i].rows;
        squares += surplus * surplus;
    }
    return squares / (inside->total.rows * (1 - share));
}

/* What a group shares cancels when the spot's rows are compared with the rest of their own groups.
 * This is the inflation that leaves only the evidence of that comparison. */
static double inflation_within_groups(const Grouped *inside, const Grouped *outside, size_t groups,
                                      GradeKind kind)
{
    double gap = 0, weight = 0, explained = 0, freedom = 0;
    for (size_t i = 0; i < groups; i++) {
        Tally own = inside->groups[i], all = outside->groups[i];
        tally_add(&all, own);
        if (!all.rows)
            continue;
        double mean = (double)all.sums[kind] / all.rows;
        gap += own.sums[kind] - own.rows * mean;
        weight += own.rows * (1 - (double)own.rows / all.rows);
        explained += all.rows * mean * mean;
        freedom += all.rows - 1;
    }
    Tally own = inside->total, all = outside->total;
    tally_add(&all, own);
    double mean = (double)all.sums[kind] / all.rows;
    double squares = inside->squares[kind] + outside->squares[kind];
    double whole_gap = own.sums[kind] - own.rows * mean;
    if (weight < FEWEST_SPOT_ROWS || gap * whole_gap <= 0)
        return INFINITY;
    double whole_variance =
        own.rows * (1 - (double)own.rows / all.rows) * (squares / all.rows - mean * mean);
    double variance = weight * (squares - explained) / freedom;
    return whole_gap * whole_gap / whole_variance / (gap * gap / variance);
}

static bool holds_whole_series(const RowGrouping *grouping, const Grouped *inside,
                               const Grouped *outside)
{
    bool has_inside = false, has_outside = false;
    for (size_t i = 0; i < grouping->clusters.count; i++) {
        if (starts_series(grouping, i))
            has_inside = has_outside = false;
        has_inside |= inside->groups[i].rows > 0;
        has_outside |= outside->groups[i].rows > 0;
        if (has_inside && has_outside)
            return false;
    }
    return true;
}

/* A spot of whole series cannot explain itself away within them. So all their stretches can show
 * how far the mean of a stretch strays by chance. */
static double inflation_within_series(Pool *pool, const RowGrouping *grouping, const Grades *grades,
                                      GradeKind kind)
{
    Grouped all = group_places(pool, grouping->clusters, grades, grades->active);
    double mean = grades->means[kind], variance = all.squares[kind] / all.total.rows - mean * mean;
    return most_between(analyse(grouping, &all, kind)) / variance;
}

static double inflation_by(Pool *pool, const RowGrouping *grouping, const Grades *grades,
                           Rows places, GradeKind kind)
{
    /* Stretches miss the likeness of the rows on the two sides of each border. */
    const double across_borders = 1.5;
    Clusters clusters = grouping->clusters;
    Grouped inside = group_places(pool, clusters, grades, places);
    /* The likeness is measured outside the spot, or a real spot would explain itself away. */
    Grouped outside = group_places(pool, clusters, grades, grades->active);
    add_places(&outside, clusters, grades, places, -1);
    if (grouping->are_stretches && holds_whole_series(grouping, &inside, &outside))
        return across_borders * inflation_within_series(pool, grouping, grades, kind);
    /* A shared shift moves the sizes too, and further in the tail than their correlation shows. */
    double correlation = fmax(correlation_within(analyse(grouping, &outside, GRADE_SIZE)),
                              correlation_within(analyse(grouping, &outside, GRADE_SHIFT)));
    double extra = correlation * (rows_in_step(&inside, &outside, clusters.count) - 1);
    if (grouping->are_stretches)
        return 1 + across_borders * extra;
    return fmin(1 + extra, inflation_within_groups(&inside, &outside, clusters.count, kind));
}

double variance_inflation(Pool *pool, RowGroupings groupings, const Grades *grades, Rows places,
                          GradeKind kind)
{
    double inflation = 1;
    for (size_t i = 0; i < groupings.count; i++) {
        Pool *scratch = pool_new(pool);
        inflation =
            fmax(inflation, inflation_by(scratch, &groupings.items[i], grades, places, kind));
        pool_free(scratch);
    }
    return inflation;
}
