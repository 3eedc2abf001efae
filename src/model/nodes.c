#include "model/nodes.h"

enum { WALKERS = 256 };

/* Rows go down a level at a time, side by side, so that no step waits for the one before. */
typedef struct {
    size_t first, walking;
    uint32_t at[WALKERS];
    uint8_t walkers[WALKERS]; /* Those not yet in a leaf. */
} Walk;

static void descend(Walk *walk, const Node *nodes, const Input *inputs)
{
    size_t still = 0, first = walk->first;
    for (size_t i = 0, walking = walk->walking; i < walking; i++) {
        uint8_t walker = walk->walkers[i];
        const Node *node = &nodes[walk->at[walker]];
        double x = inputs[node->input].query[first + walker];
        uint32_t next = node->child + ((x < node->low) | (x > node->high));
        walk->at[walker] = next;
        walk->walkers[still] = walker;
        still += nodes[next].child != 0;
    }
    walk->walking = still;
}

void nodes_add_predictions(const Node *nodes, const Problem *problem, const double *depths,
                           size_t stages, double *predictions)
{
    for (size_t first = 0; first < problem->queries; first += WALKERS) {
        size_t count = MIN(problem->queries - first, WALKERS), depth = 0;
        Walk walk = {.first = first, .walking = nodes[0].child ? count : 0};
        for (size_t i = 0; i < WALKERS; i++)
            walk.walkers[i] = (uint8_t)i;
        for (size_t stage = 0; stage < stages; stage++) {
            for (; walk.walking && (double)depth < depths[stage]; depth++)
                descend(&walk, nodes, problem->inputs);
            double *row = predictions + stage * problem->queries + first;
            for (size_t i = 0; i < count; i++)
                row[i] += nodes[walk.at[i]].value;
        }
    }
}
