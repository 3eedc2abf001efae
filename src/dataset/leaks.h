/* Features that give the target away. */
#ifndef FITPLOT_DATASET_LEAKS_H
#define FITPLOT_DATASET_LEAKS_H

#include "dataset/probe.h"

/* Fails if some features are the target in another form, and others would remain without them.
 * Where none would, the table is a calibration curve or a formula.  */
void refuse_leaks(Pool *pool, const Examined *data);

/* Features whose weighted sum, or else whose product or ratio, is the target. Usually there are
 * none. */
Columns find_ingredients(Pool *pool, const Examined *data);

#endif
