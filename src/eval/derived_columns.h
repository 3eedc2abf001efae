/* Finds the columns that were worked out from the truth, such as an error or a band of the truth.
 * Misses differ along these for any model, however good, so they can show no weak spot. */
#ifndef FITPLOT_EVAL_DERIVED_COLUMNS_H
#define FITPLOT_EVAL_DERIVED_COLUMNS_H

#include "dataset/probe.h"
#include "eval/results.h"

Columns find_derived_columns(Pool *pool, const Examined *data, const Predictions *predictions);

/* The rows of the table that hold the model's predictions. Where it has none, so may they. */
static inline Rows predicted_rows(const Predictions *predictions, const Predicted *model)
{
    if (model->table_rows)
        return (Rows){(uint32_t *)model->table_rows, predictions->rows.count};
    return predictions->rows;
}

/* Those of `places` at which the model has a prediction, and the row counts for something. */
Rows places_predicted(Pool *pool, const Predictions *predictions, const Predicted *model,
                      Rows places);

#endif
