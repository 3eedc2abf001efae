/* Small statistics that hold at any offset and scale. Those of arrays pass over NaN. */
#ifndef FITPLOT_BASE_STATS_H
#define FITPLOT_BASE_STATS_H

#include "base/base.h"

typedef struct {
    double low, high;
} Range;

#define RANGE_EMPTY ((Range){INFINITY, -INFINITY})

static inline Range range_with(Range range, double value)
{
    return (Range){value < range.low ? value : range.low, value > range.high ? value : range.high};
}

static inline Range range_union(Range a, Range b)
{
    return (Range){MIN(a.low, b.low), MAX(a.high, b.high)};
}

static inline bool range_holds(Range range, double value)
{
    return value >= range.low && value <= range.high;
}

static inline bool range_covers(Range outer, Range inner)
{
    return inner.low >= outer.low && inner.high <= outer.high;
}

Range range_of(const double *values, size_t count);

/* A power of two near the largest magnitude in `range`. Dividing by it is exact, and keeps squares
 * from overflowing or vanishing. */
double range_unit(Range range);

/* NaN is not a whole number. */
bool all_whole(const double *values, size_t count);

/* Exact for a constant; NaN if there is no value. */
double mean_of(const double *values, size_t count);

/* The standard deviation, with divisor n, about a finite `mean`. NaN if there is no value. */
double deviation_of(const double *values, size_t count, double mean);

/* Pearson's r over the rows where both are numbers; NaN if either is constant. */
double correlation(const double *a, const double *b, size_t count);

/* Spearman's ranks: equal values share their mean rank, and NaN stays. */
double *mean_ranks(Pool *pool, const double *values, size_t count);

/* How many of the values are each of the whole numbers below `levels`. NaN is not counted. */
double *level_counts(Pool *pool, const double *values, size_t count, size_t levels);

/* The levels from the commonest down, and in their own order where counts are equal. */
uint32_t *commonest_first(Pool *pool, const double *counts, size_t levels);

/* The 97.5% point of Student's t. */
double t_critical(double degrees_of_freedom);

/* Loops add into this many separate sums, which vector instructions can keep in order. */
enum { LANES = 8 };

static inline double lanes_total(const double sums[LANES])
{
    return ((sums[0] + sums[4]) + (sums[2] + sums[6])) +
           ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

/* Runs the statement for each `i` below `count`, with `lane` as i mod LANES. */
#define FOR_LANES(i, lane, count, ...)                                      \
    do {                                                                    \
        size_t whole_ = (count) / LANES * LANES;                            \
        for (size_t first_ = 0; first_ < whole_; first_ += LANES)           \
            _Pragma("omp simd") for (size_t lane = 0; lane < LANES; lane++) \
            {                                                               \
                size_t i = first_ + lane;                                   \
                __VA_ARGS__;                                                \
            }                                                               \
        for (size_t lane = 0, i = whole_; i < (count); lane++, i++) {       \
            __VA_ARGS__;                                                    \
        }                                                                   \
    } while (0)

/* Whether a paired `gap` between two errors of about `size` could be chance, or rounding. */
bool is_within_sampling_error(double gap, double gap_error, size_t units, double size);

#endif
