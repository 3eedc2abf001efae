/* Predictions and their scores: read from columns, or made by fitting on held-out rows and folds.
 */
#ifndef FITPLOT_EVAL_VALIDATE_H
#define FITPLOT_EVAL_VALIDATE_H

#include "eval/study.h"

Predictions *predictions_of_columns(Pool *pool, const Study *study, Columns predictions);
Predictions *predictions_of_models(Pool *pool, const Study *study, Models models);

/* The model with least error, beside the next if there is one. */
typedef struct {
    const Predicted *best, *next;
    bool within_sampling_error; /* Judged on paired rows. */
} Standing;

/* The models' indices, from the least error up. */
const uint32_t *predictions_order(Pool *pool, const Predictions *predictions);

Standing predictions_standing(Pool *pool, const Predictions *predictions);

#endif
