#include "chart/survey.h"

#include "base/sort.h"
#include "chart/division.h"
#include "chart/edges.h"
#include "chart/names.h"
#include "stats/gaps.h"
#include "stats/series_shape.h"

/* Choices look at no more rows than this, so that they take no time on large files. */
enum { ROWS_LOOKED_AT = 20000 };

static Rows first_rows(const Table *table)
{
    return (Rows){.count = MIN(table->rows, ROWS_LOOKED_AT)};
}

static bool is_free(const ChartPlan *plan, const Column *column)
{
    const Column *taken[] = {plan->x.column,     plan->down.column, plan->by.column,
                             plan->facet.column, plan->file,        plan->low,
                             plan->high,         plan->error,       plan->label};
    for (size_t i = 0; i < G_N_ELEMENTS(taken); i++)
        if (taken[i] == column)
            return false;
    return column->loaded && column->missing < plan->table->rows &&
           !columns_contain(plan->y, column);
}

static Columns free_columns(Pool *pool, const ChartPlan *plan)
{
    Columns columns = {0};
    for (size_t i = 0; i < plan->table->width; i++)
        if (is_free(plan, &plan->table->columns[i]))
            columns_add(pool, &columns, &plan->table->columns[i]);
    return columns;
}

/* The share of rows that differ from all others in `x`, the plan's groups and `also`. */
static double distinct_share(Pool *pool, const ChartPlan *plan, const Column *x, const Column *also)
{
    const Column *parts[] = {x, also, plan->by.column, plan->facet.column, plan->file};
    Columns key = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i] &&
            (i < 2 || holds_names(parts[i]) ||
             count_up_to(pool, parts[i]->values, first_rows(plan->table).count, 100) <= 100))
            columns_add(pool, &key, parts[i]);
    Rows rows = first_rows(plan->table);
    Pool *scratch = pool_new(pool);
    size_t distinct = count_distinct(scratch, row_keys(scratch, key, rows), rows.count);
    pool_free(scratch);
    return (double)distinct / (double)rows.count;
}

const Column *survey_series_key(Pool *pool, const ChartPlan *plan, const Column *x)
{
    enum { FEWEST_ROWS_PER_SERIES = 3 };
    const Table *table = plan->table;
    if (plan->by.column || rises_strictly(x->values, first_rows(table).count) ||
        distinct_share(pool, plan, x, NULL) > 0.7)
        return NULL;
    Columns columns = free_columns(pool, plan);
    for (size_t i = 0; i < columns.count; i++) {
        const Column *column = columns.items[i];
        if (!holds_names(column) && !(holds_numbers(column) && name_is_run(pool, column)))
            continue;
        size_t most = MIN(table->rows / FEWEST_ROWS_PER_SERIES, MOST_CHART_LINES / 4);
        if (column != x && count_up_to(pool, column->values, table->rows, most) <= most &&
            distinct_share(pool, plan, x, column) == 1)
            return column;
    }
    return NULL;
}

bool survey_is_sequence(Pool *pool, const Table *table, const Column *column)
{
    enum { FEWEST_ROWS = 8 };
    size_t count = 0;
    double *known = NEW_ARRAY(pool, double, first_rows(table).count);
    for (size_t row = 0; row < first_rows(table).count; row++)
        if (!isnan(column->values[row]))
            known[count++] = column->values[row];
    return count >= FEWEST_ROWS &&
           series_neighbours_are_alike((Points){.count = count, .y = values_of(known)});
}

static bool is_constant(const Table *table, const Column *column)
{
    for (size_t row = 1; row < table->rows; row++)
        if (column->values[row] != column->values[0])
            return false;
    return table->rows > 1;
}

/* Whether the values keep to one direction, but for the few steps back where a new run starts. */
static bool runs_in_order(const Table *table, const Column *column)
{
    enum { STEPS_PER_STEP_BACK = 5 };
    size_t rises = 0, falls = 0;
    double previous = NAN;
    for (size_t row = 0; row < first_rows(table).count; row++) {
        double value = column->values[row];
        rises += value > previous;
        falls += value < previous;
        previous = isnan(value) ? previous : value;
    }
    return STEPS_PER_STEP_BACK * MIN(rises, falls) <= rises + falls;
}

static bool is_evenly_spaced(Pool *pool, const Table *table, const Column *column)
{
    size_t count = 0;
    const double *distinct = sorted_distinct(pool, column->values, first_rows(table).count, &count);
    return series_longest_step(pool, points_of(count, distinct, distinct), holds_dates(column)) > 0;
}

/* Whether it follows a column that names each row, as the minutes of each city do. */
static bool describes_named_rows(Pool *pool, const ChartPlan *plan, const Column *column)
{
    const Column *names = survey_names(pool, plan, SIZE_MAX);
    return survey_names_each_row(plan->table, names) && names->position < column->position;
}

/* A column called time or minutes may say when a row happened or how long it took, and one called
 * steps may have been walked. Only a clock runs in order, or gives each row a place on a grid. */
static bool is_clock(Pool *pool, const ChartPlan *plan, const Column *column)
{
    const Table *table = plan->table;
    if (!name_clock_rank(pool, column))
        return false;
    if (name_is_date(pool, column) || (name_is_calendar_part(pool, column) &&
                                       are_whole_or_blank(column->values, first_rows(table).count)))
        return true;
    if (describes_named_rows(pool, plan, column))
        return false;
    if (runs_in_order(table, column) || survey_series_key(pool, plan, column))
        return true;
    return is_evenly_spaced(pool, table, column) &&
           (name_is_counter(pool, column) || distinct_share(pool, plan, column, NULL) == 1);
}

bool survey_is_timeline(Pool *pool, const ChartPlan *plan, const Column *column)
{
    const Table *table = plan->table;
    if ((!holds_dates(column) && !holds_numbers(column)) || is_constant(table, column))
        return false;
    if (holds_dates(column))
        return true;
    if (name_clock_rank(pool, column) && !is_clock(pool, plan, column))
        return false;
    size_t first_file_rows = 0;
    while (first_file_rows < first_rows(table).count &&
           (!plan->file || plan->file->values[first_file_rows] == 0))
        first_file_rows++;
    if (rises_strictly(column->values, first_file_rows))
        return !name_is_id(pool, column);
    if (!name_clock_rank(pool, column))
        return false;
    /* A logger may write a few rows for each step. A survey has hundreds for each year. */
    return distinct_share(pool, plan, column, NULL) > 0.12 || survey_series_key(pool, plan, column);
}

const Column *survey_timeline(Pool *pool, const ChartPlan *plan)
{
    enum { RANK_OF_FIRST_COLUMN = 1, RANK_OF_DATES = 4 };
    Columns columns = free_columns(pool, plan);
    const Column *best = NULL;
    int best_rank = 0;
    for (size_t i = 0; i < columns.count; i++) {
        const Column *column = columns.items[i];
        int rank = holds_dates(column) ? RANK_OF_DATES : name_clock_rank(pool, column);
        bool is_first =
            column->position == 1 || (column->position == 2 && plan->table->columns[0].unnamed);
        if (rank == 0 && is_first && columns.count + plan->y.count > 1 &&
            !survey_names_each_row(plan->table, survey_names(pool, plan, SIZE_MAX)))
            rank = RANK_OF_FIRST_COLUMN;
        if (rank > best_rank && survey_is_timeline(pool, plan, column)) {
            best = column;
            best_rank = rank;
        }
    }
    return best;
}

const Column *survey_series_timeline(Pool *pool, const ChartPlan *plan)
{
    enum { FEW_ROWS = 40 };
    const Table *table = plan->table;
    const Column *time = survey_timeline(pool, plan);
    if (!holds_dates(time) || table->rows <= FEW_ROWS)
        return time;
    Columns measures = plan->y.count ? plan->y : survey_measures(pool, plan);
    for (size_t i = 0; i < measures.count; i++)
        if (holds_numbers(measures.items[i]) && survey_is_sequence(pool, table, measures.items[i]))
            return time;
    if (survey_series_key(pool, plan, time))
        return time;
    bool is_even = is_evenly_spaced(pool, table, time);
    return is_even && distinct_share(pool, plan, time, NULL) > 0.9 ? time : NULL;
}

Columns survey_measures(Pool *pool, const ChartPlan *plan)
{
    Columns columns = free_columns(pool, plan), numbers = {0}, measures = {0};
    for (size_t i = 0; i < columns.count; i++) {
        const Column *column = columns.items[i];
        if (!holds_numbers(column) || column->as_category)
            continue;
        columns_add(pool, &numbers, column);
        if (!name_is_id(pool, column) && !is_clock(pool, plan, column) &&
            !column_is_called(pool, column, "run|seed|trial|fold") &&
            !is_constant(plan->table, column))
            columns_add(pool, &measures, column);
    }
    if (measures.count || !numbers.count)
        return measures;
    /* With nothing else to draw, the last column will do whatever it is called. */
    if (!name_is_id(pool, numbers.items[numbers.count - 1]))
        columns_add(pool, &measures, numbers.items[numbers.count - 1]);
    return measures;
}

const Column *survey_named_measure(Pool *pool, Columns measures)
{
    for (size_t i = 0; i < measures.count; i++)
        if (column_is_called(pool, measures.items[i],
                             "y|target|value|price|sales|revenue|amount|total|mean"))
            return measures.items[i];
    return NULL;
}

bool survey_is_flickering_flag(const Table *table, const Column *column)
{
    enum { MOST_READABLE_FLIPS = 40 };
    size_t flips = 0;
    for (size_t row = 0; row < first_rows(table).count; row++) {
        double value = column->values[row];
        if (value != 0 && value != 1 && !isnan(value))
            return false;
        flips += row > 0 && value + column->values[row - 1] == 1;
    }
    return flips > MOST_READABLE_FLIPS;
}

const Column *survey_main_measure(Pool *pool, const ChartPlan *plan)
{
    Columns measures = survey_measures(pool, plan);
    const Column *named = survey_named_measure(pool, measures);
    if (named)
        return named;
    for (size_t i = measures.count; i-- > 0;)
        if (measures.items[i]->missing <= plan->table->rows / 2)
            return measures.items[i];
    return measures.count ? measures.items[measures.count - 1] : NULL;
}

const Column *survey_names(Pool *pool, const ChartPlan *plan, size_t most)
{
    Columns columns = free_columns(pool, plan);
    for (size_t i = 0; i < columns.count; i++)
        if (holds_names(columns.items[i]) &&
            columns.items[i]->level_count >= MIN(2, plan->table->rows) &&
            columns.items[i]->level_count <= most)
            return columns.items[i];
    return NULL;
}

bool survey_names_each_row(const Table *table, const Column *column)
{
    return holds_names(column) && column->level_count == table->rows - column->missing;
}

/* The share of y's variance between the levels, less what chance gives: the root of ε². */
static double strength_of_levels(Pool *pool, const double *codes, size_t levels, const double *y,
                                 size_t count)
{
    Bins bins = bins_of_levels(pool, codes, count, levels);
    const double *means = bin_summaries(pool, &bins, y, STAT_MEAN);
    double *fitted = NEW_ARRAY(pool, double, count);
    for (size_t i = 0; i < count; i++)
        fitted[i] = isnan(codes[i]) ? NAN : means[(size_t)codes[i]];
    double r = correlation(fitted, y, count);
    return sqrt(fmax(0, 1 - (1 - r * r) * (double)(count - 1) / (double)(count - levels)));
}

/* From 0 to 1, or NaN for a column that would not make a good x. */
static double strength_of(Pool *pool, const Table *table, const Column *column, const double *y,
                          Rows rows)
{
    enum { MOST_BOXES = 12, FEWEST_ROWS_PER_BOX = 5, FEW_VALUES = 15 };
    const double *x = column_copy(pool, column, rows);
    double filled = 1 - (double)column->missing / (double)table->rows;
    if (holds_names(column)) {
        size_t levels = column->level_count;
        if (levels < 2 || levels > MOST_BOXES || rows.count < FEWEST_ROWS_PER_BOX * levels)
            return NAN;
        return filled * strength_of_levels(pool, x, levels, y, rows.count);
    }
    /* A logarithm of y, or y in another unit, says nothing new; nor do stripes of dots show much.
     */
    bool is_copy = fabs(correlation(mean_ranks(pool, x, rows.count),
                                    mean_ranks(pool, y, rows.count), rows.count)) > 0.9999;
    bool is_striped =
        count_up_to(pool, x, rows.count, FEW_VALUES) <= MIN(FEW_VALUES, rows.count / 3);
    return filled * fabs(correlation(x, y, rows.count)) * (is_striped ? 0.5 : 1) *
           (is_copy ? 0.01 : 1);
}

const Column *survey_partner(Pool *pool, const ChartPlan *plan, const Column *y, PartnerTypes types)
{
    enum { SAMPLE = 3000 };
    Rows rows = rows_sample(pool, (Rows){.count = plan->table->rows}, SAMPLE);
    const double *values = column_copy(pool, y, rows);
    Columns columns = free_columns(pool, plan);
    const Column *best = NULL;
    double best_strength = -1;
    for (size_t i = 0; i < columns.count; i++) {
        const Column *column = columns.items[i];
        bool suits = (types & PARTNER_NUMBERS && holds_numbers(column)) ||
                     (types & PARTNER_NAMES && holds_names(column));
        if (!suits || column == y || name_is_id(pool, column))
            continue;
        Pool *scratch = pool_new(pool);
        double strength = strength_of(scratch, plan->table, column, values, rows);
        pool_free(scratch);
        if (strength > best_strength) {
            best = column;
            best_strength = strength;
        }
    }
    return best;
}
