/* Rows in groups, by the levels, periods or bins of a column. */
#ifndef FITPLOT_DATASET_GROUPING_H
#define FITPLOT_DATASET_GROUPING_H

#include "table/periods.h"
#include "table/rows.h"

/* The rows of each level, period or bin of --by. */
typedef struct {
    const char *name; /* Of the column, with any period. */
    size_t count;     /* 0 without --by. Some may have no rows. */
    const char **labels;
    /* One of these is NULL. A category's levels are its groups, with NaN for the last. */
    const uint32_t *of_row;
    const double *levels;
    bool is_ordered; /* They are periods or bins, and rise. */
} Grouping;

static inline size_t group_of(const Grouping *grouping, size_t row)
{
    if (grouping->of_row)
        return grouping->of_row[row];
    return isnan(grouping->levels[row]) ? grouping->count - 1
                                        : (size_t)(int64_t)grouping->levels[row];
}

/* Rows with no value make one more group. */
Grouping grouping_of(Pool *pool, const Table *table, PeriodColumn by, Rows rows);

#endif
