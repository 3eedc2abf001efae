/* Sorting doubles. NaN sorts last. */
#ifndef FITPLOT_BASE_SORT_H
#define FITPLOT_BASE_SORT_H

#include "base/base.h"

/* The indices of `values` in rising order of value. Equal values keep their order. */
uint32_t *sort_order(Pool *pool, const double *values, size_t count);

double *sorted_copy(Pool *pool, const double *values, size_t count);

/* values[indices[0]], values[indices[1]], … */
double *gather(Pool *pool, const double *values, const uint32_t *indices, size_t count);

/* The different numbers, rising, and how many they are. NaN is not one. */
double *sorted_distinct(Pool *pool, const double *values, size_t count, size_t *distinct);
size_t count_distinct(Pool *pool, const double *values, size_t count);

/* Interpolates between neighbours, as NumPy does. */
double sorted_quantile(const double *sorted, size_t count, double fraction);

/* How many of `sorted` are less than `value`. */
static inline size_t sorted_rank(const double *sorted, size_t count, double value)
{
    const double *first = sorted;
    for (; count > 1; count -= count / 2)
        first += (first[count / 2 - 1] < value) * (count / 2);
    return (size_t)(first - sorted) + (count && *first < value);
}

#endif
