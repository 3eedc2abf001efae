/* A user's formula in x. */
#ifndef FITPLOT_EVAL_FORMULA_H
#define FITPLOT_EVAL_FORMULA_H

#include "base/base.h"

/* The formula at each of `x`. Fails unless every value is finite. `option` is where it was typed.
 */
double *formula_values(Pool *pool, const char *option, const char *formula, const double *x,
                       size_t count);

/* Fails if the formula cannot be read. */
void formula_check(Pool *pool, const char *option, const char *formula);

#endif
