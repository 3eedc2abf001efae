/* Which column plays which part in a chart, and which kind of chart it is. */
#ifndef FITPLOT_CHART_PLAN_H
#define FITPLOT_CHART_PLAN_H

#include "chart/request.h"
#include "table/periods.h"

typedef struct {
    const ChartRequest *request;
    const Table *table;
    ChartKind kind;
    Stat stat;
    PeriodColumn x;    /* Boxes and bars of whole columns have none. Nor has a histogram. */
    Columns y;         /* The numbers that are drawn. With none, rows are counted. */
    PeriodColumn down; /* A heat map's rows. Without it, those are the columns of `y`. */
    PeriodColumn by, facet;
    const Column *file; /* With --together. It is then `by` or `facet` too. */
    bool facets_by_y;
    const Column *low, *high, *error, *label;
    bool is_sideways; /* The user's --y holds the names, and --x the numbers. */
    bool x_is_row_number;
    size_t melted_columns; /* How many of a wide table's columns became values of x. */
    Columns unshown;       /* Columns of numbers that were passed over in choosing `y`. */
} ChartPlan;

/* Whether each bar or box stands for a whole column of `y`. */
static inline bool plan_shows_whole_columns(const ChartPlan *plan)
{
    return kind_has_levels(plan->kind) && !plan->x.column;
}

static inline bool plan_shows_totals(const ChartPlan *plan)
{
    return plan->stat == STAT_COUNT || plan->stat == STAT_SUM;
}

/* Each file then has dates of its own. In a stack, one file may complete another's period. */
static inline bool plan_keeps_files_apart(const ChartPlan *plan)
{
    return plan->file && !plan->request->stack;
}

/* Whether the row has something to draw or to count. */
static inline bool plan_has_value(const ChartPlan *plan, size_t row)
{
    for (size_t i = 0; i < plan->y.count; i++)
        if (!isnan(plan->y.items[i]->values[row]))
            return true;
    return !plan->y.count;
}

/* A month without rows has a count or a sum of 0, which a line must go down to. */
static inline bool plan_fills_periods(const ChartPlan *plan)
{
    return kind_is_joined(plan->kind) && plan_shows_totals(plan) && plan->x.period != PERIOD_NONE;
}

static inline bool holds_numbers(const Column *column)
{
    return column && column->loaded && column->type == COLUMN_NUMBER;
}

static inline bool holds_dates(const Column *column)
{
    return column && column->loaded && column->type == COLUMN_DATE;
}

static inline bool holds_names(const Column *column)
{
    return column && column->loaded && column->levels;
}

/* "" if it has none. */
static inline const char *column_unit(const Column *column)
{
    if (!column)
        return "";
    return *column->unit || !column->stated_unit ? column->unit : column->stated_unit;
}

#endif
