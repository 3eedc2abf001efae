/* One number for each set of rows that share a level or a value. */
#ifndef FITPLOT_STATS_SUMMARIES_H
#define FITPLOT_STATS_SUMMARIES_H

#include "stats/bins.h"

typedef enum { STAT_MEAN, STAT_SUM, STAT_COUNT, STAT_MEDIAN, STAT_MIN, STAT_MAX } Stat;

double median_of(Pool *pool, const double *values, size_t count);

/* A bin for each of the whole numbers below `levels`, even if it is empty. NaN is in none. */
Bins bins_of_levels(Pool *pool, const double *codes, size_t count, size_t levels);

/* A bin for each different number, rising. */
Bins bins_of_each_value(Pool *pool, const double *values, size_t count);

/* The values of a bin that are not NaN. Returns how many it wrote to `known`. */
size_t bin_values(const Bins *bins, size_t bin, const double *values, double *known);

/* Passes over NaN. A bin with no number has a count of 0, and otherwise gives NaN. With no
 * `values`, it counts rows. */
double *bin_summaries(Pool *pool, const Bins *bins, const double *values, Stat stat);

#endif
