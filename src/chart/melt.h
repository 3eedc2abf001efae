/* Turns a table with a column for each month or year into one with a row for each. */
#ifndef FITPLOT_CHART_MELT_H
#define FITPLOT_CHART_MELT_H

#include "chart/request.h"

typedef struct {
    const Table *table;
    const ChartRequest *request; /* With the new table's columns in their parts. */
    size_t columns;              /* How many became values of x. */
    Columns unshown;             /* The others that hold numbers. */
} Melted;

/* Any other table comes back as it is, and so does one whose columns the user has named. */
Melted melt_if_wide(Pool *pool, const ChartRequest *request, const Table *table);

#endif
