/* What the columns of a table look fit for, for the parts that the user left open. */
#ifndef FITPLOT_CHART_SURVEY_H
#define FITPLOT_CHART_SURVEY_H

#include "chart/plan.h"

/* Whether the rows run along this column, as along a date, a step or a rising first column. */
bool survey_is_timeline(Pool *pool, const ChartPlan *plan, const Column *column);

/* The best of those, or NULL. */
const Column *survey_timeline(Pool *pool, const ChartPlan *plan);

/* The same, unless the rows are separate events, such as sales or answers, that only have a date.
 */
const Column *survey_series_timeline(Pool *pool, const ChartPlan *plan);

/* The column that tells apart the rows that share an x, as in a long table of runs. Or NULL. */
const Column *survey_series_key(Pool *pool, const ChartPlan *plan, const Column *x);

/* The numbers that are worth drawing: no ids, clocks or constants, and none with a part yet. */
Columns survey_measures(Pool *pool, const ChartPlan *plan);

/* The first of `measures` that is called y, price, total or the like, or NULL. */
const Column *survey_named_measure(Pool *pool, Columns measures);

/* Whether it holds only 0 and 1, and flips between them too often for a line to show. */
bool survey_is_flickering_flag(const Table *table, const Column *column);

/* The measure that the table seems to be about, or NULL. */
const Column *survey_main_measure(Pool *pool, const ChartPlan *plan);

/* A column of names with from 2 to `most` levels, or NULL. */
const Column *survey_names(Pool *pool, const ChartPlan *plan, size_t most);

/* Whether each row has a name of its own in this column. */
bool survey_names_each_row(const Table *table, const Column *column);

typedef enum { PARTNER_NUMBERS = 1, PARTNER_NAMES = 2 } PartnerTypes;

/* The column that says most about `y` without being a copy of it, or NULL. */
const Column *survey_partner(Pool *pool, const ChartPlan *plan, const Column *y,
                             PartnerTypes types);

/* Whether each value is like the one in the row before, as in a recording. */
bool survey_is_sequence(Pool *pool, const Table *table, const Column *column);

#endif
