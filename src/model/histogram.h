/* The histograms in which boosting looks for splits. */
#ifndef FITPLOT_MODEL_HISTOGRAM_H
#define FITPLOT_MODEL_HISTOGRAM_H

#include "model/binned.h"

/* Sums of whole numbers, so that they are exact in any order and one histogram can be subtracted
 * from another. `size` is the weight plus SIZE_UNIT for each row that counts towards a leaf's
 * least. */
typedef struct {
    double residual, size;
} Bin;

#define SIZE_UNIT 0x1p-27

enum { MOST_BOOSTED_ROWS = 1 << 26 };

static inline double size_weight(double size)
{
    return (size + 0x1p52) - 0x1p52;
}

void histogram_clear(const Pack *pack, Bin *histogram);
void histogram_add_rows(const Pack *packs, size_t pack_count, const uint32_t *rows, size_t count,
                        const Bin *of_row, Bin *histogram);

/* Adds `sign` times `part`. */
void histogram_add(const Pack *pack, Bin *histogram, const Bin *part, double sign);

/* Takes `amount` off the residual of each row that `part` has counted. */
void histogram_lower(Bin *histogram, const Bin *part, size_t size, double amount);

/* `input` of the result counts within the pack. */
BinSplit histogram_best_split(const Pack *pack, const Bin *histogram, Bin total, double least_leaf);

/* The sum of the bins that a split sends left. */
Bin histogram_left(const Pack *pack, const Bin *histogram, BinSplit split);

#endif
