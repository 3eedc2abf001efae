/* Bars and boxes, which stand at the levels of x. */
#include "chart/annotations.h"
#include "chart/drawing.h"
#include "chart/stacking.h"

/* The part of each level's room that one series has. */
typedef struct {
    const double *x;
    double thickness;
} Lane;

/* As where each product is coloured by its category. */
static bool has_one_series_per_level(const ChartView *view, const ChartPanel *part)
{
    if (!view->chart->across.column)
        return false;
    bool *is_taken = NEW_ZEROS(view->pool, bool, view->chart->across.count);
    for (const ChartSeries *series = part->series; series < part->series + part->count; series++) {
        for (size_t i = 0; i < series->count; i++) {
            if (is_taken[(size_t)series->x[i]])
                return false;
            is_taken[(size_t)series->x[i]] = true;
        }
    }
    return true;
}

static Lane lane_of(const ChartView *view, const ChartPanel *part, const ChartSeries *series,
                    double filled_share)
{
    const Chart *chart = view->chart;
    bool is_whole_column = plan_shows_whole_columns(view->plan);
    size_t lanes = chart->groups.count, lane = series->group;
    if (!chart->groups.column && !is_whole_column) {
        lanes = MAX(part->measure->columns.count, 1);
        lane = series->member;
    }
    if (view->request->stack || has_one_series_per_level(view, part)) {
        lanes = 1;
        lane = 0;
    }
    double room = filled_share * view->across.step, width = room / (double)lanes;
    double *x = NEW_ARRAY(view->pool, double, series->count);
    for (size_t i = 0; i < series->count; i++)
        x[i] = level_place(view->across, is_whole_column ? (double)series->member : series->x[i]) +
               width * ((double)lane + 0.5) - room / 2;
    return (Lane){.x = x, .thickness = lanes > 1 ? 0.92 * width : width};
}

/* A few bars should not look like slabs. */
static double share_for_levels(const ChartView *view, const ChartPanel *part, double usual)
{
    size_t levels = view_x_axis(view, part->panel)->category_count;
    bool is_alone =
        part->count == 1 || view->request->stack || plan_shows_whole_columns(view->plan);
    return levels > 0 && levels <= 3 && is_alone && !view->is_sideways ? 0.7 * usual : usual;
}

static void add_value_text(const ChartView *view, Panel *panel, double x, double end, double value)
{
    Mark text = {.kind = MARK_TEXT, .role = ROLE_SERIES, .is_one_of_set = true};
    text.points = point_at(view_points(view, 1, &x, &end), 0);
    text.text = axis_value_text(view->pool, view_value_axis(view, panel), value);
    if (view->is_sideways)
        text.side = value < 0 ? TEXT_TO_LEFT : TEXT_TO_RIGHT;
    else
        text.side = value < 0 ? TEXT_BELOW : TEXT_ABOVE;
    panel_add(view->scene, panel, text);
}

static bool shows_values(const ChartView *view, const ChartPanel *part)
{
    enum { MOST_UPRIGHT = 24 };
    size_t bars = 0;
    for (size_t i = 0; i < part->count; i++)
        bars += part->series[i].count;
    if (view->request->stack)
        bars = view->chart->across.count;
    return !view->request->highlight && !view->across.places &&
           bars <= (view->is_sideways ? MOST_NAMED_BARS : MOST_UPRIGHT);
}

static void add_bar_values(const ChartView *view, Panel *panel, const ChartSeries *series,
                           Lane lane)
{
    for (size_t i = 0; i < series->count; i++) {
        double value = series->y[i], end = value;
        if (series->low)
            end = value < 0 ? fmin(value, series->low[i]) : fmax(value, series->high[i]);
        add_value_text(view, panel, lane.x[i], end, value);
    }
}

static void add_totals(const ChartView *view, Panel *panel, Stack stack, size_t places)
{
    for (size_t level = 0; level < places; level++)
        if (stack.below[level] < 0)
            return;
    for (size_t level = 0; level < places; level++)
        if (stack.above[level] > 0)
            add_value_text(view, panel, (double)level, stack.above[level], stack.above[level]);
}

static void add_zero_line(const ChartView *view, Panel *panel)
{
    panel_add(view->scene, panel,
              (Mark){.kind = MARK_RULE,
                     .role = ROLE_WHISKER,
                     .is_fine = true,
                     .rule = view->is_sideways ? RULE_AT_X : RULE_AT_Y});
}

void draw_bar_chart(ChartView *view, const ChartPanel *part)
{
    Panel *panel = part->panel;
    bool is_whole_column = plan_shows_whole_columns(view->plan),
         has_values = shows_values(view, part), goes_down = false;
    size_t places = is_whole_column ? part->measure->columns.count : view->chart->across.count;
    Stack stack = stack_new(view->pool, places);
    for (size_t i = 0; i < part->count; i++) {
        const ChartSeries *series = &part->series[i];
        Lane lane = lane_of(view, part, series, share_for_levels(view, part, 0.8));
        double *bases = NEW_ZEROS(view->pool, double, series->count),
               *ends = NEW_ARRAY(view->pool, double, series->count);
        for (size_t bar = 0; bar < series->count; bar++) {
            if (view->request->stack)
                bases[bar] =
                    stack_add(stack, is_whole_column ? series->member : (size_t)series->x[bar],
                              series->y[bar]);
            ends[bar] = bases[bar] + series->y[bar];
            goes_down |= series->y[bar] < 0;
        }
        Mark bars = view_mark(view, &part->looks[i], MARK_BARS, true);
        bars.points = view_points(view, series->count, lane.x, ends);
        /* An error bar would not show inside a dark bar. */
        if (series->low && bars.role == ROLE_SERIES)
            bars.role = ROLE_SPREAD_INNER;
        bars.base = bases;
        bars.thickness = lane.thickness;
        view_add_bars(view, panel, series, bars);
        view_add_bounds(view, panel, series, lane.x, 0);
        if (has_values && !view->request->stack)
            add_bar_values(view, panel, series, lane);
        if (series->has_highlight)
            view_name_highlight(view, panel, series, point_at(bars.points, series->highlight));
    }
    if (has_values && view->request->stack)
        add_totals(view, panel, stack, places);
    if (goes_down)
        add_zero_line(view, panel);
    Axis *values = view_value_axis(view, panel);
    values->headroom = has_values ? 0.06 : 0;
    values->footroom = goes_down ? values->headroom : 0;
}

static void add_whiskers(const ChartView *view, Panel *panel, const ChartSeries *series,
                         const Look *look, Lane lane)
{
    Mark lower = view_mark(view, look, MARK_SEGMENTS, false);
    lower.role = ROLE_WHISKER;
    Mark upper = lower;
    lower.base = series->q1;
    lower.points = view_points(view, series->count, lane.x, series->low);
    upper.base = series->q3;
    upper.points = view_points(view, series->count, lane.x, series->high);
    panel_add(view->scene, panel, lower);
    panel_add(view->scene, panel, upper);
}

static void add_medians(const ChartView *view, Panel *panel, const ChartSeries *series, Lane lane)
{
    double *starts = NEW_ARRAY(view->pool, double, series->count),
           *ends = NEW_ARRAY(view->pool, double, series->count);
    for (size_t i = 0; i < series->count; i++) {
        starts[i] = lane.x[i] - lane.thickness / 2;
        ends[i] = lane.x[i] + lane.thickness / 2;
    }
    panel_add(view->scene, panel,
              (Mark){.kind = MARK_SEGMENTS,
                     .role = ROLE_ERROR,
                     .points = view_points(view, series->count, ends, series->y),
                     .base = starts,
                     .sideways = !view->is_sideways});
}

static void add_outliers(const ChartView *view, Panel *panel, const ChartSeries *series,
                         const Look *look, Lane lane)
{
    enum { SMALL_DOTS = 1500 };
    size_t count = 0;
    for (size_t i = 0; i < series->count; i++)
        count += series->boxes[i].outlier_count;
    double *x = NEW_ARRAY(view->pool, double, count), *y = NEW_ARRAY(view->pool, double, count);
    count = 0;
    for (size_t i = 0; i < series->count; i++) {
        for (size_t j = 0; j < series->boxes[i].outlier_count; j++) {
            x[count] = lane.x[i];
            y[count++] = series->boxes[i].outliers[j];
        }
    }
    Mark dots = view_mark(view, look, MARK_DOTS, false);
    dots.points = view_points(view, count, x, y);
    dots.crowd = SMALL_DOTS / view->chart->facets.count;
    if (count)
        panel_add(view->scene, panel, dots);
}

void draw_boxes(ChartView *view, const ChartPanel *part)
{
    for (size_t i = 0; i < part->count; i++) {
        const ChartSeries *series = &part->series[i];
        const Look *look = &part->looks[i];
        Lane lane = lane_of(view, part, series,
                            share_for_levels(view, part, view->chart->groups.column ? 0.78 : 0.6));
        Mark boxes = view_mark(view, look, MARK_BARS, true);
        boxes.role = look->role == ROLE_SERIES ? ROLE_SPREAD_INNER : look->role;
        boxes.points = view_points(view, series->count, lane.x, series->q3);
        boxes.base = series->q1;
        boxes.thickness = lane.thickness;
        panel_add(view->scene, part->panel, boxes);
        add_whiskers(view, part->panel, series, look, lane);
        add_medians(view, part->panel, series, lane);
        add_outliers(view, part->panel, series, look, lane);
    }
    view_remark(view, say(view->words, "Boxes: median and quartiles. Whiskers: the furthest values "
                                       "within 1.5 box lengths. Dots: the rest"));
}
