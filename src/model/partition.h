/* Divides a boosted leaf's rows between its children, on several threads if they are many. */
#ifndef FITPLOT_MODEL_PARTITION_H
#define FITPLOT_MODEL_PARTITION_H

#include "model/binned.h"

enum { MOST_PARTS = 16 };

/* How many parts are worth making of a pass over so many rows; 0 if they are too few for even one.
 */
size_t parts_for(size_t rows);

/* Each has room for all the rows. */
typedef struct {
    uint32_t *lefts, *rights;
} SpareRows;

/* Moves the rows that a split sends left to the front, and returns how many they are. Both sides
 * keep their order. */
uint32_t partition_rows(const Binned *binned, BinSplit split, Rows rows, SpareRows spare);

#endif
