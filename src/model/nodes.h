/* A grown tree, as a flat array whose first node is the root. */
#ifndef FITPLOT_MODEL_NODES_H
#define FITPLOT_MODEL_NODES_H

#include "model/model.h"

/* A row goes to `child` if low ≤ x ≤ high, and to the next node if not. That covers a threshold on
 * a number, and one level of a category against the rest. */
typedef struct {
    double low, high;
    double value; /* The prediction if the tree ends here. */
    uint32_t input;
    uint32_t child; /* 0 in a leaf. */
} Node;

/* For each of `stages` rising `depths`, adds the predictions of the tree cut at that depth to a row
 * of `predictions`. */
void nodes_add_predictions(const Node *nodes, const Problem *problem, const double *depths,
                           size_t stages, double *predictions);

/* The midpoint, unless that rounds up to `above`. */
static inline double threshold_between(double below, double above)
{
    double middle = below / 2 + above / 2;
    return middle < above ? middle : below;
}

#endif
