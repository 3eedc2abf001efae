/* What the files that draw a chart share. */
#ifndef FITPLOT_CHART_VIEW_H
#define FITPLOT_CHART_VIEW_H

#include "chart/result.h"
#include "figure/compose.h"

/* A line of no more points than this shows each as a dot. */
enum { MOST_DOTTED_POINTS = 24 };

/* How one series looks. */
typedef struct {
    Role role;
    size_t palette_index;
    const char *label; /* NULL if it needs none. */
    bool is_faded;
} Look;

/* The levels of a Division along an axis: as names, or where they fall among numbers or dates. */
typedef struct {
    const double *places; /* NULL for names, which stand at 0, 1, 2… */
    double step;          /* The room that each has. */
} LevelPlaces;

typedef struct {
    const Chart *chart;
    const ChartPlan *plan;
    const ChartRequest *request;
    Pool *pool;
    Words words;
    Scene *scene;
    Look *looks; /* One for each series. */
    bool names_line_ends;
    bool is_sideways;
    LevelPlaces across, down;
    const Shading *shading;
    Strings remarks; /* What was done to the data that the picture cannot show. */
} ChartView;

/* One panel, and the series in it. */
typedef struct {
    Panel *panel;
    const Measure *measure;
    const ChartSeries *series;
    const Look *looks;
    size_t count;
} ChartPanel;

/* Adds to the remarks, unless it is there already. */
void view_remark(ChartView *view, const char *remark);

/* A mark in the series' colour. `is_named` gives it the series' entry in the legend. */
Mark view_mark(const ChartView *view, const Look *look, MarkKind kind, bool is_named);

/* The axes of --x and of the values, whichever way the chart is turned. */
static inline Axis *view_x_axis(const ChartView *view, Panel *panel)
{
    return view->is_sideways ? &panel->y : &panel->x;
}

static inline Axis *view_value_axis(const ChartView *view, Panel *panel)
{
    return view->is_sideways ? &panel->x : &panel->y;
}

static inline Points view_points(const ChartView *view, size_t count, const double *x,
                                 const double *values)
{
    return view->is_sideways ? points_of(count, values, x) : points_of(count, x, values);
}

/* The one point at `index`. */
static inline Points point_at(Points points, size_t index)
{
    return (Points){.count = 1,
                    .x = {.offset = values_at(&points.x, index)},
                    .y = {.offset = values_at(&points.y, index)}};
}

static inline double level_place(LevelPlaces levels, double level)
{
    return levels.places ? levels.places[(size_t)level] : level;
}

/* Adds the series' mark of bars. Those of incomplete periods are drawn pale. */
void view_add_bars(ChartView *view, Panel *panel, const ChartSeries *series, Mark bars);

/* Error bars from the series' `low` to its `high`, at `x`. */
void view_add_bounds(ChartView *view, Panel *panel, const ChartSeries *series, const double *x,
                     size_t palette_index);

#endif
