#include "model/space.h"

#include "base/parallel.h"
#include "base/stats.h"

static double *divided(Pool *pool, const double *values, size_t count, double unit)
{
    double *quotients = NEW_ARRAY(pool, double, count), shrink = 1 / unit;
    for (size_t i = 0; i < count; i++)
        quotients[i] = values[i] * shrink;
    return quotients;
}

/* Leaves only numbers whose squares are finite, even for a NaN: building and searching a tree rely
 * on any two being in order. */
static void standardise(double *values, size_t count, double mean, double deviation)
{
    for (size_t i = 0; i < count; i++) {
        double score = (values[i] - mean) / deviation;
        values[i] = fabs(score) < 1e100 ? score : copysign(1e100, score);
    }
}

typedef struct {
    Pool *pool;
    const Problem *problem;
    Space space;
} Placing;

static void add_dimension(void *context, size_t d, Pool *scratch)
{
    const Placing *placing = context;
    const Problem *problem = placing->problem;
    const Input *input = &problem->inputs[d];
    Space space = placing->space;
    if (input->levels) {
        space.train[d] = input->train;
        space.query[d] = input->query;
        space.level_costs[d] = level_variances(placing->pool, input, problem->rows);
        for (size_t level = 0; level < input->levels; level++)
            space.level_costs[d][level] = 1 / space.level_costs[d][level];
        return;
    }
    /* Values are first brought near 1, which is exact, so that no sum or difference overflows. */
    const double *values = input_values(scratch, input, problem->rows);
    double unit = range_unit(range_of(values, problem->rows));
    space.train[d] = divided(placing->pool, values, problem->rows, unit);
    space.query[d] = divided(placing->pool, input->query, problem->queries, unit);
    double mean = mean_of(space.train[d], problem->rows);
    double deviation = fmax(deviation_of(space.train[d], problem->rows, mean), G_MINDOUBLE);
    standardise(space.train[d], problem->rows, mean, deviation);
    standardise(space.query[d], problem->queries, mean, deviation);
}

Space space_new(Pool *pool, const Problem *problem)
{
    size_t width = problem->width;
    Space space = {width, NEW_ARRAY(pool, double *, width), NEW_ARRAY(pool, double *, width),
                   NEW_ZEROS(pool, double *, width), problem->inputs};
    parallel_for_cells(width, problem->rows, add_dimension, &(Placing){pool, problem, space});
    return space;
}
