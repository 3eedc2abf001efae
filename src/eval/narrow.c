#include "eval/narrow.h"

#include "base/parallel.h"
#include "base/random.h"
#include "base/sort.h"
#include "base/stats.h"

typedef struct {
    const Problem *problem;
    Rows rows;
    const double *ranks; /* Of the target, less their mean. */
    double *strengths;
} Screening;

static double *copy_at(Pool *pool, const double *values, Rows rows)
{
    if (rows.items)
        return gather(pool, values, rows.items, rows.count);
    return pool_copy(pool, values, rows.count, sizeof *values);
}

static double *copy_input_at(Pool *pool, const Input *input, Rows rows)
{
    double *values = NEW_ARRAY(pool, double, rows.count);
    for (size_t i = 0; i < rows.count; i++)
        values[i] = input_value(input, row_at(rows, i));
    return values;
}

/* How far the target's mean rank differs between an input's levels or quantiles, less what chance
 * gives so many bins. A constant gets minus infinity. */
static void screen_input(void *context, size_t index, Pool *scratch)
{
    enum { QUANTILES = 6 };
    const Screening *screening = context;
    const Input *input = &screening->problem->inputs[index];
    size_t rows = screening->rows.count, bins = input->levels ? input->levels : QUANTILES;
    const double *values = copy_input_at(scratch, input, screening->rows);
    const double *ranks = input->levels ? NULL : mean_ranks(scratch, values, rows);
    double *sums = NEW_ZEROS(scratch, double, bins), *sizes = NEW_ZEROS(scratch, double, bins);
    for (size_t i = 0; i < rows; i++) {
        size_t bin = (size_t)(ranks ? ranks[i] * QUANTILES / (double)(rows + 1) : values[i]);
        sums[bin] += screening->ranks[i];
        sizes[bin]++;
    }
    double strength = 0, by_chance = (double)rows * (double)rows / 12;
    for (size_t bin = 0; bin < bins; bin++)
        if (sizes[bin] > 0)
            strength += sums[bin] * sums[bin] / sizes[bin] - by_chance;
    Range range = range_of(values, rows);
    screening->strengths[index] = range.low < range.high ? strength : -INFINITY;
}

static const double *input_strengths(Pool *pool, const Problem *problem, Rows train)
{
    enum { MOST_CELLS = 2000000, FEWEST_ROWS = 200 };
    Rows rows = train;
    size_t most_rows = MAX(MOST_CELLS / MAX(problem->width, 1), FEWEST_ROWS);
    if (rows.count > most_rows) {
        Rows some = {random_permutation(pool, (Random){0}, train.count), most_rows};
        rows = rows_pick(pool, train, some);
    }
    double *ranks = mean_ranks(pool, copy_at(pool, problem->target, rows), rows.count);
    double middle = mean_of(ranks, rows.count);
    for (size_t i = 0; i < rows.count; i++)
        ranks[i] -= middle;
    Screening screening = {problem, rows, ranks, NEW_ARRAY(pool, double, problem->width)};
    parallel_for_cells(problem->width, 8 * rows.count, screen_input, &screening);
    return screening.strengths;
}

/* Levels that none of the rows has are dropped, as models expect. */
static void drop_absent_levels(Pool *pool, Input *input, const Problem *problem)
{
    double *numbers = level_counts(pool, input->train, problem->rows, input->levels);
    size_t present = 0;
    for (size_t level = 0; level < input->levels; level++)
        numbers[level] = numbers[level] > 0 ? (double)present++ : LEVEL_UNSEEN;
    for (size_t i = 0; i < problem->rows; i++)
        input->train[i] = numbers[(size_t)input->train[i]];
    for (size_t i = 0; i < problem->queries; i++)
        if (input->query[i] != LEVEL_UNSEEN)
            input->query[i] = numbers[(size_t)input->query[i]];
    input->levels = present;
    input->level_names = NULL;
}

Problem *problem_narrowed(Pool *pool, const Problem *problem, Rows train, Rows query, size_t most)
{
    const double *strengths = input_strengths(pool, problem, train);
    const uint32_t *strongest = commonest_first(pool, strengths, problem->width);
    Problem *narrowed = NEW(pool, Problem);
    *narrowed = (Problem){.rows = train.count,
                          .queries = query.count,
                          .inputs = NEW_ARRAY(pool, Input, most),
                          .target = copy_at(pool, problem->target, train),
                          .unit = problem->unit};
    for (size_t i = 0; i < MIN(problem->width, most) && isfinite(strengths[strongest[i]]); i++) {
        Input input = problem->inputs[strongest[i]];
        input.train = copy_input_at(pool, &input, train);
        input.table_rows = NULL;
        input.query = copy_at(pool, input.query, query);
        if (input.levels)
            drop_absent_levels(pool, &input, narrowed);
        narrowed->inputs[narrowed->width++] = input;
    }
    return narrowed;
}
