/* R² with its interval, and the mean errors, accurate at any offset and scale. */
#ifndef FITPLOT_EVAL_METRICS_H
#define FITPLOT_EVAL_METRICS_H

#include "data/split.h"

typedef struct {
    double r2, r2_low, r2_high; /* NaN where undefined. */
    double mse, rmse, mae;
} Metrics;

/* The interval takes each of `units` as one independent draw. With no units there is none. */
Metrics metrics_of(Pool *pool, const double *truth, const double *prediction, size_t count,
                   const Units *units);

/* The standard error of the mean of `values`, with each of `units` as one independent draw. */
double standard_error(Pool *pool, const double *values, Units units);

#endif
