/* A chart's numbers, ready to be drawn or printed. */
#ifndef FITPLOT_CHART_RESULT_H
#define FITPLOT_CHART_RESULT_H

#include "chart/division.h"
#include "chart/edges.h"
#include "chart/plan.h"
#include "eval/metrics.h"
#include "stats/box.h"
#include "stats/gaps.h"

/* Columns that share a panel, being alike in size or parts of one measure. */
typedef struct {
    Columns columns;     /* None where rows are counted. */
    const char **labels; /* What each is called beside the others. */
    const char *title;   /* NULL if they have nothing in common to be called by. */
    size_t scale;        /* Measures with the same one share an axis. */
    Edges edges;         /* Of a histogram. */
    bool has_low_tail,
        has_high_tail; /* The bin at that end holds a few far values, and is not drawn. */
} Measure;

typedef struct {
    const Model *model;
    Points curve;
    Equation *equation; /* NULL if the model has none. */
    Metrics metrics;    /* On the points that it was fitted to. */
} Trend;

typedef struct {
    const Column *column;   /* NULL where rows are counted. */
    size_t measure, member; /* The column's place among the measures. */
    size_t facet, group;
    size_t rows; /* Behind its points. */

    size_t count;
    const double *x; /* Numbers, days, or levels of the chart's `across`. */
    const double *y; /* For boxes, the medians. For a heat map, levels of `down`. */
    const double *low, *high, *shades;
    Rows sources;          /* The row of each point, where each is one row. */
    const double *q1, *q3; /* Of boxes, whose whiskers end at `low` and `high`. */
    const BoxSummary *boxes;

    Stretches stretches;
    const double *smooth;
    const Trend *trend;

    bool has_highlight;
    size_t highlight; /* The point that --mark asks for. */
} ChartSeries;

/* A first or last period that the rows cover only in part. */
typedef struct {
    PeriodColumn place;
    const char *name; /* "2024-03" */
    const char *file; /* With --together, the one whose period it is. Otherwise NULL. */
    double date;      /* On which the rows start or end. */
    size_t rows;
    bool is_last, is_left_out;
} PartialPeriod;

typedef struct {
    ChartPlan plan;
    Words words;
    const char *file; /* As figures name it, or NULL. */
    Division across, down, groups, facets;
    bool is_shaded; /* The column of --by is a scale of colour. */
    Measure *measures;
    size_t measure_count;
    ChartSeries *series; /* By facet, then measure, column and group. */
    size_t series_count;
    PartialPeriod *partials;
    size_t partial_count;
    size_t used_rows, blank_rows; /* The rest lie in periods that are left out. */
    Columns blank_in;             /* The columns that cost it rows. */
    bool summarises;              /* Some point stands for several rows. */
    size_t not_positive;          /* Values that the bins of a logarithmic histogram cannot hold. */
} Chart;

static inline const char *series_name(const ChartSeries *series)
{
    return series->column ? series->column->name : "count";
}

/* The smoothed values if there are any. */
static inline const double *series_drawn(const ChartSeries *series)
{
    return series->smooth ? series->smooth : series->y;
}

#endif
