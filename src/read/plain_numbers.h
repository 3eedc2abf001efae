/* Reads a column of indexed cells, four at a time, where they are plainly written numbers. */
#ifndef FITPLOT_READ_PLAIN_NUMBERS_H
#define FITPLOT_READ_PLAIN_NUMBERS_H

#include "base/base.h"

/* It reads this many bytes from the start of each cell, and may write this many values too many. */
enum { PLAIN_NUMBER_BYTES = 24, SPARE_VALUES = 3 };

/* Cell i starts at `text + starts[i * step]`, and ends just before the next entry's start. */
typedef struct {
    const char *text;
    const uint32_t *starts;
    size_t step, count;
} IndexedCells;

/* Takes cells of the form [-] digits [mark digits], and gives each the nearest double. It gives NaN
 * for any other cell, and for the few that it cannot be sure of. Returns whether it took them all.
 * Call it only where there is a RowIndex, which needs the same instructions. */
bool plain_numbers_read(IndexedCells cells, char mark, double *values);

#endif
