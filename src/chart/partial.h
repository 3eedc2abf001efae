/* A sum or a count over part of a period would look like a collapse beside those of whole ones. */
#ifndef FITPLOT_CHART_PARTIAL_H
#define FITPLOT_CHART_PARTIAL_H

#include "chart/result.h"

/* Lists such periods in a chart that has its levels and bins, and takes their rows out of its plan
 * where it has no way to show them as partial. Returns whether it took any out. */
bool chart_find_partial_periods(Pool *pool, Chart *chart);

bool level_is_partial(const Chart *chart, const Division *levels, size_t level);

/* Whether this point, bar or bin of the series is the total of an incomplete period of x. */
bool point_is_partial(const Chart *chart, const ChartSeries *series, size_t point);

#endif
