#include "stats/summaries.h"

#include "base/sort.h"
#include "stats/quantiles.h"
#include "stats/values.h"

Bins bins_of_levels(Pool *pool, const double *codes, size_t count, size_t levels)
{
    Bins bins = {.count = levels,
                 .rows = NEW_ARRAY(pool, uint32_t, count),
                 .starts = NEW_ZEROS(pool, size_t, levels + 1)};
    for (size_t row = 0; row < count; row++)
        if (!isnan(codes[row]))
            bins.starts[(size_t)codes[row] + 1]++;
    for (size_t level = 0; level < levels; level++)
        bins.starts[level + 1] += bins.starts[level];
    size_t *next = pool_copy(pool, bins.starts, levels + 1, sizeof *next);
    for (size_t row = 0; row < count; row++)
        bins.rows[next[isnan(codes[row]) ? levels : (size_t)codes[row]]++] = (uint32_t)row;
    pool_release(pool, next);
    return bins;
}

Bins bins_of_each_value(Pool *pool, const double *values, size_t count)
{
    return bins_of_equal_count(pool, values, count, SIZE_MAX / 2, false);
}

size_t bin_values(const Bins *bins, size_t bin, const double *values, double *known)
{
    size_t count = 0;
    for (size_t i = bins->starts[bin]; i < bins->starts[bin + 1]; i++) {
        known[count] = values[bins->rows[i]];
        count += !isnan(known[count]);
    }
    return count;
}

/* The wider type keeps the rounding of many additions out of the result. */
static double sum_of(const double *values, size_t count)
{
    long double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return (double)sum;
}

double median_of(Pool *pool, const double *values, size_t count)
{
    const double half = 0.5;
    Pool *scratch = pool_new(pool);
    double median = *quantiles_of(scratch, values, count, &half, 1);
    pool_free(scratch);
    return median;
}

static double summary_of(Pool *pool, const double *values, size_t count, Stat stat)
{
    if (stat == STAT_COUNT)
        return (double)count;
    if (count <= 1)
        return count ? values[0] : NAN;
    switch (stat) {
    case STAT_SUM:
        return sum_of(values, count);
    case STAT_MEDIAN:
        return median_of(pool, values, count);
    case STAT_MIN:
        return range_of(values, count).low;
    case STAT_MAX:
        return range_of(values, count).high;
    default:
        return mean_of(values, count);
    }
}

double *bin_summaries(Pool *pool, const Bins *bins, const double *values, Stat stat)
{
    double *summaries = NEW_ARRAY(pool, double, bins->count);
    size_t largest = 0;
    for (size_t bin = 0; bin < bins->count; bin++) {
        summaries[bin] = (double)bin_size(bins, bin);
        largest = MAX(largest, bin_size(bins, bin));
    }
    if (!values)
        return summaries;
    double *known = NEW_ARRAY(pool, double, largest);
    for (size_t bin = 0; bin < bins->count; bin++)
        summaries[bin] = summary_of(pool, known, bin_values(bins, bin, values, known), stat);
    pool_release(pool, known);
    return summaries;
}
