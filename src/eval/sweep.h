/* Bias² and variance as one setting varies. */
#ifndef FITPLOT_EVAL_SWEEP_H
#define FITPLOT_EVAL_SWEEP_H

#include "eval/decompose.h"

typedef struct {
    const char *key;
    const double *values; /* Rising and distinct. */
    size_t count;
    bool as_shares;
    const Param *param; /* NULL for train_size. */
} Variation;

/* Reads key=A..B or key=A,B,C, and checks each value against the model. */
Variation variation_parse(Pool *pool, const Model *model, const char *text);

Sweep *sweep_run(Pool *pool, const Experiment *experiment, const Model *model, Variation variation);

#endif
