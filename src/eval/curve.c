#include "eval/curve.h"

#include "stats/values.h"

/* Enough for the steps of a tree to look upright. */
enum { GRID_POINTS = 401 };

/* Among few rows, no x is an outlier: standards are often spaced by factors of ten. */
static Range find_fence(Pool *pool, const double *x, size_t count)
{
    enum { FEW_ROWS = 30 };
    Values values = values_of(x);
    Range bulk = values_bulk(pool, &values, count);
    return count > FEW_ROWS && bulk.low < bulk.high ? fence_around(bulk) : NO_FENCE;
}

static Range extent_within(Pool *pool, const double *x, size_t count, Range fence)
{
    Values values = values_of(x);
    bool cut = false;
    return values_extent(pool, &values, count, fence, &cut);
}

static double *even_grid(Pool *pool, Range range)
{
    double *grid = NEW_ARRAY(pool, double, GRID_POINTS);
    for (size_t i = 0; i < GRID_POINTS; i++) {
        double share = (double)i / (GRID_POINTS - 1);
        grid[i] = range.low * (1 - share) + range.high * share;
    }
    return grid;
}

SoleFeature *sole_feature_of(Pool *pool, const Problem *problem)
{
    if (problem->original_count != 1 || problem->width != 1)
        return NULL;
    const Input *input = problem->inputs;
    if (input->levels || input->column->type != COLUMN_NUMBER)
        return NULL;
    const double *trained = input_values(pool, input, problem->rows);
    Range fence = find_fence(pool, trained, problem->rows);
    Range extent = range_union(extent_within(pool, trained, problem->rows, fence),
                               extent_within(pool, input->query, problem->queries, fence));
    SoleFeature *feature = NEW(pool, SoleFeature);
    *feature = (SoleFeature){.column = input->column,
                             .fitted_x = column_copy(pool, input->column, problem->train),
                             .fitted_y = column_copy(pool, problem->truth, problem->train),
                             .fitted_count = problem->rows,
                             .fence = fence,
                             .grid = even_grid(pool, extent),
                             .grid_count = GRID_POINTS};
    return feature;
}

bool curve_can_be_traced(const SoleFeature *feature, const Model *model)
{
    return feature && !model->outside;
}

const Problem *problem_with_grid(Pool *pool, const Problem *problem, const SoleFeature *feature,
                                 Equation *equation)
{
    Problem *extended = pool_copy(pool, problem, 1, sizeof *problem);
    extended->inputs = pool_copy(pool, problem->inputs, 1, sizeof *problem->inputs);
    extended->queries += feature->grid_count;
    double *query = NEW_ARRAY(pool, double, extended->queries);
    memcpy(query, problem->inputs->query, problem->queries * sizeof *query);
    memcpy(query + problem->queries, feature->grid, feature->grid_count * sizeof *query);
    extended->inputs->query = query;
    if (equation)
        equation->query_error_count = feature->grid_count;
    return extended;
}

Curve curve_of(Pool *pool, const SoleFeature *feature, const double *values,
               const Equation *equation)
{
    if (!equation || !equation->degrees_of_freedom)
        return (Curve){.values = values};
    double critical = t_critical((double)equation->degrees_of_freedom);
    double *low = NEW_ARRAY(pool, double, feature->grid_count);
    double *high = NEW_ARRAY(pool, double, feature->grid_count);
    for (size_t i = 0; i < feature->grid_count; i++) {
        double margin = critical * equation->query_errors[i];
        low[i] = equation->gives_logarithm ? values[i] * exp(-margin) : values[i] - margin;
        high[i] = equation->gives_logarithm ? values[i] * exp(margin) : values[i] + margin;
    }
    return (Curve){.values = values, .low = low, .high = high};
}
