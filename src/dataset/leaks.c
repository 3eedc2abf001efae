#include "dataset/leaks.h"

#include "base/names.h"
#include "base/run.h"
#include "base/sort.h"
#include "base/stats.h"
#include "dataset/times.h"

enum {
    SCREENING_ROWS = 600,
    CONFIRMING_ROWS = 50000,
    FEWEST_VALUES = 20,
    MOST_SUMMED_COLUMNS = 200,
    MOST_PARTS = 12
};

static Rows complete_rows(Pool *pool, Columns columns, Rows rows)
{
    Rows complete = {NEW_ARRAY(pool, uint32_t, rows.count), 0};
    for (size_t i = 0; i < rows.count; i++) {
        size_t row = row_at(rows, i), known = 0;
        while (known < columns.count && !isnan(columns.items[known]->values[row]))
            known++;
        if (known == columns.count)
            complete.items[complete.count++] = (uint32_t)row;
    }
    return complete;
}

/* Spearman's correlation in size, over the rows that have both; 0 where the target has few values.
 */
static double rank_agreement(Pool *pool, const Column *feature, const Column *target, Rows rows)
{
    Pool *scratch = pool_new(pool);
    Rows known = complete_rows(scratch, (Columns){&feature, 1}, rows);
    const double *truth = column_copy(scratch, target, known);
    double agreement = 0;
    if (count_distinct(scratch, truth, known.count) >= FEWEST_VALUES) {
        const double *ranks =
            mean_ranks(scratch, column_copy(scratch, feature, known), known.count);
        agreement = fabs(correlation(ranks, mean_ranks(scratch, truth, known.count), known.count));
    }
    pool_free(scratch);
    return isnan(agreement) ? 0 : agreement;
}

/* The features that rise and fall with the target. Sets each one's `agreement`. */
static Columns find_twins(Pool *pool, const Examined *data, Columns numbers, double *agreement)
{
    Rows screening = rows_sample(pool, data->rows, SCREENING_ROWS);
    Columns twins = {0};
    for (size_t i = 0; i < numbers.count; i++) {
        run_checkpoint();
        const Column *feature = numbers.items[i];
        agreement[i] = rank_agreement(pool, feature, data->target, screening);
        if (agreement[i] > 0.99 &&
            rank_agreement(pool, feature, data->target,
                           rows_sample(pool, data->rows, CONFIRMING_ROWS)) > 0.999)
            columns_add(pool, &twins, feature);
    }
    return twins;
}

static bool has_rows_to_spare(Rows rows, Columns columns)
{
    return rows.count > 2 * columns.count + 10;
}

/* 0 for a column that was constant. */
static double coefficient_of(const Equation *equation, const Column *column)
{
    for (size_t i = 0; i < equation->count; i++)
        if (string_equal(equation->items[i].name, column->name))
            return equation->items[i].value;
    return 0;
}

/* The features that have a say in an exact fit. */
static Columns weighty_features(Pool *pool, const Examined *data, Columns columns, Rows rows,
                                const Equation *equation)
{
    const double negligible = 1e-4;
    const double *truth = column_copy(pool, data->target, rows);
    double spread = deviation_of(truth, rows.count, mean_of(truth, rows.count));
    Columns weighty = {0};
    for (size_t i = 0; i < columns.count; i++) {
        const double *values = column_copy(pool, columns.items[i], rows);
        double deviation = deviation_of(values, rows.count, mean_of(values, rows.count));
        if (fabs(coefficient_of(equation, columns.items[i])) * deviation > negligible * spread)
            columns_add(pool, &weighty, columns.items[i]);
    }
    return weighty;
}

/* A filled-in cell would hide an exact sum, so the fit is on complete rows, or failing that on
 * complete columns. */
static Columns find_parts(Pool *pool, const Examined *data, Columns numbers)
{
    Rows sample = rows_sample(pool, data->rows, SCREENING_ROWS),
         rows = complete_rows(pool, numbers, sample);
    Columns columns = numbers;
    if (!has_rows_to_spare(rows, columns)) {
        rows = sample;
        columns = (Columns){0};
        for (size_t i = 0; i < numbers.count; i++)
            if (complete_rows(pool, (Columns){&numbers.items[i], 1}, sample).count == sample.count)
                columns_add(pool, &columns, numbers.items[i]);
    }
    if (!columns.count || !has_rows_to_spare(rows, columns))
        return (Columns){0};
    Probe probe = probe_linear(pool, data->target, columns, rows, false);
    if (!probe.is_exact)
        return (Columns){0};
    Columns parts = weighty_features(pool, data, columns, rows, &probe.equation);
    return parts.count <= MOST_PARTS ? parts : (Columns){0};
}

/* The logarithms of the column at `rows`, as a column of their own. NULL unless all are above zero.
 */
static const Column *logarithms_of(Pool *pool, const Column *column, Rows rows)
{
    Column *logarithms = pool_copy(pool, column, 1, sizeof *column);
    logarithms->values = column_copy(pool, column, rows);
    logarithms->missing = 0;
    for (size_t i = 0; i < rows.count; i++) {
        if (!(logarithms->values[i] > 0))
            return NULL;
        logarithms->values[i] = log(logarithms->values[i]);
    }
    return logarithms;
}

/* A price is its area times a price per area, and that is rounded. So the fit need not be exact,
 * but each feature's power must be 1 or −1 or nothing. */
static Columns find_factors(Pool *pool, const Examined *data, Columns numbers)
{
    const double near_enough = 1e-4, leeway = 0.02;
    Rows sample = rows_sample(pool, data->rows, SCREENING_ROWS), all = {NULL, sample.count};
    const Column *target = logarithms_of(pool, data->target, sample);
    Columns positive = {0}, factors = {0};
    for (size_t i = 0; target && i < numbers.count; i++) {
        const Column *logarithms = logarithms_of(pool, numbers.items[i], sample);
        if (logarithms)
            columns_add(pool, &positive, logarithms);
    }
    if (positive.count < 2 || !has_rows_to_spare(all, positive))
        return factors;
    Probe probe = probe_linear(pool, target, positive, all, false);
    for (size_t i = 0; probe.unexplained < near_enough && i < positive.count; i++)
        if (fabs(fabs(coefficient_of(&probe.equation, positive.items[i])) - 1) < leeway)
            columns_add(pool, &factors, positive.items[i]);
    if (factors.count < 2 ||
        probe_linear(pool, target, factors, all, false).unexplained >= near_enough)
        return (Columns){0};
    return factors;
}

/* In a wide table, the parts of a sum are among the features that go with the target most. */
static Columns likeliest_parts(Pool *pool, Columns numbers, const double *agreement)
{
    if (numbers.count <= MOST_SUMMED_COLUMNS)
        return numbers;
    const uint32_t *order = sort_order(pool, agreement, numbers.count);
    Columns likeliest = {0};
    for (size_t i = numbers.count - MOST_SUMMED_COLUMNS; i < numbers.count; i++)
        columns_add(pool, &likeliest, numbers.items[order[i]]);
    return likeliest;
}

static _Noreturn void fail_for_leak(Pool *pool, const Examined *data, Columns leaks,
                                    const char *how)
{
    Strings names = column_names(pool, data->table, leaks);
    bool is_one = leaks.count == 1;
    fail("%s: %s %s '%s', so a model would be given the answer; leave %s out with --ignore %s, or, "
         "if %s really known before the target is, name the features with --features",
         data->table->source, names_quoted(pool, names), how, data->target->name,
         is_one ? "it" : "them", shell_word(pool, strings_join(pool, names, ",")),
         is_one ? "it is" : "they are");
}

/* The number features, but for times: a target that only ever grows follows those, which is no
 * leak. */
static Columns suspects(Pool *pool, const Examined *data)
{
    Timelines timelines = find_timelines(pool, data);
    Columns named = columns_by_name(pool, data->features), numbers = {0}, times = {0};
    for (size_t i = 0; i < timelines.count; i++)
        columns_add(pool, &times, timelines.items[i].column);
    for (size_t i = 0; i < named.count; i++)
        if (named.items[i]->type == COLUMN_NUMBER)
            columns_add(pool, &numbers, named.items[i]);
    return columns_without(pool, numbers, times);
}

typedef struct {
    Columns columns;
    const char *how; /* They give the target, as a verb. */
} Leak;

static Leak find_combination(Pool *pool, const Examined *data, Columns numbers)
{
    Columns parts = find_parts(pool, data, numbers);
    if (parts.count)
        return (Leak){parts, parts.count == 1 ? "is a copy or rescaling of"
                                              : "add up exactly, with fixed weights, to"};
    return (Leak){find_factors(pool, data, numbers), "multiply or divide to give"};
}

void refuse_leaks(Pool *pool, const Examined *data)
{
    Pool *scratch = pool_new(pool);
    Columns numbers = suspects(scratch, data);
    double *agreement = NEW_ARRAY(scratch, double, numbers.count);
    Columns twins = find_twins(scratch, data, numbers, agreement);
    Leak leak = {twins,
                 twins.count == 1 ? "rises and falls exactly with" : "rise and fall exactly with"};
    if (!twins.count)
        leak = find_combination(scratch, data, likeliest_parts(scratch, numbers, agreement));
    if (leak.columns.count && leak.columns.count < data->features.count)
        fail_for_leak(scratch, data, leak.columns, leak.how);
    pool_free(scratch);
}

Columns find_ingredients(Pool *pool, const Examined *data)
{
    Columns numbers = suspects(pool, data);
    double *agreement = NEW_ARRAY(pool, double, numbers.count);
    find_twins(pool, data, numbers, agreement);
    return find_combination(pool, data, likeliest_parts(pool, numbers, agreement)).columns;
}
