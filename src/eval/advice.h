/* What to try next, as far as the fits of one run have shown it. */
#ifndef FITPLOT_EVAL_ADVICE_H
#define FITPLOT_EVAL_ADVICE_H

#include "eval/decomposition.h"
#include "eval/judge.h"

typedef enum {
    ADVICE_LOGARITHM,
    ADVICE_NEAR_LIMIT,
    ADVICE_MORE_ROWS,
    ADVICE_MORE_FLEXIBLE,
    ADVICE_SIMPLER
} AdviceKind;

typedef struct {
    AdviceKind kind;
    const char *model; /* The one that shows it. */
    const char *rival; /* The one that it beat, or for more rows the best, if that is another. */
    double share;      /* Of the error: what was saved, or for the limit what is not noise. */
} Advice;

typedef struct {
    Advice items[ADVICE_SIMPLER + 1];
    size_t count;
} AdviceList;

/* `predictions` and `decomposition` are of the same `models`. */
AdviceList advise(Pool *pool, const Dataset *dataset, Models models, const Predictions *predictions,
                  const Decomposition *decomposition);

#endif
