/* The columns that could say when each row happened. */
#ifndef FITPLOT_DATASET_TIMES_H
#define FITPLOT_DATASET_TIMES_H

#include "dataset/probe.h"

typedef struct {
    const char *name;
    const Column *column; /* For a date made of parts, its year. */
    const double *values; /* For each row of the table. NaN where there is none. */
    bool is_date;
    bool is_certain; /* False for a year or a duration that may be a mere feature. */
} Timeline;

typedef struct {
    Timeline *items;
    size_t count;
} Timelines;

/* Dates first, then dates made of a year and a month, then numbers under a name such as step. */
Timelines find_timelines(Pool *pool, const Examined *data);

/* Fails unless the column holds dates or numbers. */
Timeline timeline_of(Pool *pool, const Table *table, const Column *column);

#endif
