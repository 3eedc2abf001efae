/* Columns whose names say that they hold predictions, in a command that could also fit models. */
#ifndef FITPLOT_COMMAND_NAMED_PREDICTIONS_H
#define FITPLOT_COMMAND_NAMED_PREDICTIONS_H

#include "command/score.h"

/* Whether the table's names show predictions that were made elsewhere. */
bool has_named_predictions(Pool *pool, const ScoreSettings *given, const Table *table);

/* Warns if models are about to learn from predictions of their target, unless --features asks for
 * that. */
void review_predictions_as_features(Pool *pool, const Dataset *dataset, Notes *notes);

#endif
