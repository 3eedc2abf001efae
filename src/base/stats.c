#include "base/stats.h"

#include "base/sort.h"

VECTORISED Range range_of(const double *values, size_t count)
{
    double low[LANES], high[LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
        low[lane] = INFINITY;
        high[lane] = -INFINITY;
    }
    FOR_LANES(i, lane, count, {
        low[lane] = values[i] < low[lane] ? values[i] : low[lane];
        high[lane] = values[i] > high[lane] ? values[i] : high[lane];
    });
    Range range = RANGE_EMPTY;
    for (size_t lane = 0; lane < LANES; lane++)
        range = range_union(range, (Range){low[lane], high[lane]});
    return range;
}

bool all_whole(const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (values[i] != floor(values[i]))
            return false;
    return true;
}

double range_unit(Range range)
{
    double largest = fmax(fabs(range.low), fabs(range.high));
    return isfinite(largest) && largest > 0 ? ldexp(1, MAX(ilogb(largest), -1000)) : 1;
}

/* Offsets from one value keep the digits that matter. */
ALWAYS_INLINE double mean_offset(const double *values, size_t count, double origin, double shrink,
                                 bool squares)
{
    double sums[LANES] = {0}, counts[LANES] = {0};
    FOR_LANES(i, lane, count, {
        double offset = values[i] * shrink - origin * shrink;
        /* gcc vectorises these two choices only if they test different things. */
        sums[lane] += isnan(offset) ? 0 : squares ? offset * offset : offset;
        counts[lane] += values[i] <= INFINITY ? 1 : 0;
    });
    return lanes_total(sums) / lanes_total(counts);
}

VECTORISED static double mean_about(const double *values, size_t count, double origin,
                                    double shrink)
{
    return (origin * shrink + mean_offset(values, count, origin, shrink, false)) / shrink;
}

double mean_of(const double *values, size_t count)
{
    size_t first = 0;
    while (first < count && isnan(values[first]))
        first++;
    if (first == count)
        return NAN;
    double mean = mean_about(values, count, values[first], 1);
    /* Shrinking the values keeps a sum finite that would overflow. */
    return isfinite(mean) ? mean : mean_about(values, count, values[first], 0x1p-64);
}

VECTORISED double deviation_of(const double *values, size_t count, double mean)
{
    double unit = range_unit(range_of(values, count));
    return sqrt(mean_offset(values, count, mean, 1 / unit, true)) * unit;
}

double correlation(const double *a, const double *b, size_t count)
{
    double shrink_a = 1 / range_unit(range_of(a, count)), origin_a = mean_of(a, count) * shrink_a;
    double shrink_b = 1 / range_unit(range_of(b, count)), origin_b = mean_of(b, count) * shrink_b;
    double pairs = 0, sum_a = 0, sum_b = 0, aa = 0, bb = 0, ab = 0;
    for (size_t i = 0; i < count; i++) {
        double u = a[i] * shrink_a - origin_a, v = b[i] * shrink_b - origin_b;
        if (isnan(u + v))
            continue;
        pairs++;
        sum_a += u;
        sum_b += v;
        aa += u * u;
        bb += v * v;
        ab += u * v;
    }
    double spread = (aa - sum_a * sum_a / pairs) * (bb - sum_b * sum_b / pairs);
    return spread > 0 ? (ab - sum_a * sum_b / pairs) / sqrt(spread) : NAN;
}

double *mean_ranks(Pool *pool, const double *values, size_t count)
{
    uint32_t *order = sort_order(pool, values, count);
    double *ranks = NEW_ARRAY(pool, double, count);
    for (size_t start = 0, end; start < count; start = end) {
        double value = values[order[start]];
        for (end = start + 1; end < count && values[order[end]] == value;)
            end++;
        for (size_t i = start; i < end; i++)
            ranks[order[i]] = isnan(value) ? NAN : (double)(start + end - 1) / 2;
    }
    pool_release(pool, order);
    return ranks;
}

double t_critical(double degrees_of_freedom)
{
    static const double exact[] = {12.70620474, 4.30265273, 3.18244631, 2.77644511,
                                   2.57058184,  2.44691185, 2.36462425, 2.30600414};
    size_t whole = (size_t)fmax(1, fmin(degrees_of_freedom, 100));
    if (whole < 3 || ((double)whole == degrees_of_freedom && whole <= G_N_ELEMENTS(exact)))
        return exact[whole - 1];
    /* Fisher's expansion about the normal quantile, within 0.2% from three degrees up. */
    double v = 1 / degrees_of_freedom;
    return 1.959964 + v * (2.372271 + v * (2.822499 + v * (2.555850 + v * 1.589534)));
}

bool is_within_sampling_error(double gap, double gap_error, size_t units, double size)
{
    return units < 2 || gap <= t_critical((double)units - 1) * gap_error + 1e-12 * size;
}

double *level_counts(Pool *pool, const double *values, size_t count, size_t levels)
{
    double *counts = NEW_ZEROS(pool, double, levels);
    for (size_t i = 0; i < count; i++)
        if (!isnan(values[i]))
            counts[(size_t)values[i]]++;
    return counts;
}

uint32_t *commonest_first(Pool *pool, const double *counts, size_t levels)
{
    double *negated = NEW_ARRAY(pool, double, levels);
    for (size_t level = 0; level < levels; level++)
        negated[level] = -counts[level];
    return sort_order(pool, negated, levels);
}
