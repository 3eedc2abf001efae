/* What the name of a column says about it. */
#ifndef FITPLOT_CHART_NAMES_H
#define FITPLOT_CHART_NAMES_H

#include "table/select.h"

/* Above 0 for a name such as step, epoch or year, and the higher the better it would do as x. */
int name_clock_rank(Pool *pool, const Column *column);

/* Of those, the names that no measurement has, such as year; those that are places in the calendar
 * if their values are whole, such as month; and those that count a run's progress, such as step. */
bool name_is_date(Pool *pool, const Column *column);
bool name_is_calendar_part(Pool *pool, const Column *column);
bool name_is_counter(Pool *pool, const Column *column);

/* A column that numbers the rows, or the runs. */
bool name_is_id(Pool *pool, const Column *column);
bool name_is_run(Pool *pool, const Column *column);

/* "val_loss" is the measure "loss" on the part "val". "loss" is the same measure on no part. */
typedef struct {
    const char *key;     /* Equal for the columns of one measure. */
    const char *measure; /* As the name spells it. */
    const char *part;    /* NULL if it names none. */
    bool is_held_out, is_test;
} NameParts;

NameParts name_parts(Pool *pool, const Column *column);

/* −1 where lower is better, as for a loss; 1 where higher is; 0 if the name does not say. */
int name_direction(Pool *pool, const Column *column);

#endif
