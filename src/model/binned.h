/* Boosting's inputs, cut into bins. They go four to a pack, so that one vector instruction serves
 * four of them. */
#ifndef FITPLOT_MODEL_BINNED_H
#define FITPLOT_MODEL_BINNED_H

#include "model/nodes.h"

enum { PACK = 4, MOST_BINS = 255 };

typedef struct {
    size_t lanes;       /* Inputs in use: four, but for the last pack. */
    size_t bins;        /* Of the input that has most. */
    size_t offset;      /* In a histogram, which holds bin after bin, each for all four inputs. */
    double carry[PACK]; /* 1 where a split takes all bins up to one; 0 for a category, where it
                           takes one. */
    uint8_t *codes;     /* The first training row's four bins. */
    size_t
        stride; /* To the next row's. A row's packs lie together, so one fetch brings them all. */
} Pack;

typedef struct {
    const Problem *problem;
    Pack *packs;
    size_t pack_count, histogram_size;
    double (*edges)[MOST_BINS + 1]; /* Per input: the top of each bin, and then infinities. */
    /* The codes again, input after input, so that a split reads only the one that it needs. */
    uint8_t *columns;
    uint8_t *query_columns;
} Binned;

Binned *binned_new(Pool *pool, const Problem *problem, Usage usage);

typedef struct {
    double gain; /* 0 if no split helps. */
    uint32_t input, bin;
} BinSplit;

/* Copies the rows that a split sends left to `lefts`, which may be `rows`, and the others to
 * `rights`. Both keep their order. Returns how many go left. */
size_t binned_partition(const Binned *binned, BinSplit split, Rows rows, uint32_t *lefts,
                        uint32_t *rights);

/* Adds a tree's predictions for the queries. `bins` has the bin at which each inner node splits. */
void binned_add_predictions(const Binned *binned, const Node *nodes, const uint8_t *bins,
                            size_t count, double *predictions);

#endif
