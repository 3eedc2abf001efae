/* Whether dates fill the first and the last of their periods, judged by their own cadence. */
#ifndef FITPLOT_CHART_COVERAGE_H
#define FITPLOT_CHART_COVERAGE_H

#include "stats/values.h"
#include "table/periods.h"

typedef struct {
    Range dates; /* The first and the last. */
    bool starts_late, ends_early;
} Coverage;

/* `dates` are in any order, and may repeat or be NaN. */
Coverage coverage_of(Pool *pool, const double *dates, size_t count, Period period);

#endif
