#include "chart/picture.h"

#include "chart/annotations.h"
#include "chart/axes.h"
#include "chart/drawing.h"
#include "chart/export.h"
#include "chart/looks.h"
#include "chart/wording.h"

/* In px. */
enum { PAGE_MARGINS = 60, HEAD_AND_FOOT = 130, GUTTER = 70, PANEL_TITLE_AND_AXIS = 85 };

static bool share_a_panel(const ChartSeries *a, const ChartSeries *b)
{
    return a->facet == b->facet && a->measure == b->measure;
}

static size_t count_panels(const Chart *chart)
{
    size_t panels = 1;
    for (size_t i = 1; i < chart->series_count; i++)
        panels += !share_a_panel(&chart->series[i - 1], &chart->series[i]);
    return panels;
}

static size_t usual_columns(const Chart *chart)
{
    size_t panels = count_panels(chart);
    if (chart->facets.count > 1 && chart->measure_count > 1 && chart->measure_count <= 4)
        return chart->measure_count;
    /* A few measures along one x are best read one above the other. */
    if (kind_is_joined(chart->plan.kind) && chart->facets.count == 1 && panels <= 3)
        return 1;
    return panels <= 3 ? panels : (size_t)ceil(sqrt((double)panels));
}

static double column_width(size_t columns)
{
    static const double widths[] = {0, 800, 480, 390, 310, 270, 240};
    return widths[MIN(columns, G_N_ELEMENTS(widths) - 1)];
}

static double row_height(const ChartView *view)
{
    enum { NAME_HEIGHT = 22, LANE_HEIGHT = 13, TALLEST_NAME = 48 };
    const Scene *scene = view->scene;
    static const double heights[] = {0, 410, 290, 240, 210};
    double usual = heights[MIN(scene->rows, G_N_ELEMENTS(heights) - 1)];
    if (scene->rows == 1 && scene->columns > 1)
        usual = 370;
    size_t names = 0;
    for (size_t i = 0; i < scene->panel_count; i++)
        names = MAX(names, scene->panels[i].y.category_count);
    if (!names)
        return usual;
    size_t lanes =
        view->request->stack || !view->is_sideways
            ? 1
            : MAX(view->chart->groups.count, view->plan->x.column ? view->plan->y.count : 1);
    double least =
        (double)names * fmax(NAME_HEIGHT, (double)(MIN(lanes, PALETTE_SIZE) * LANE_HEIGHT + 8));
    return fmax(PANEL_TITLE_AND_AXIS + least,
                fmin(usual, (double)(PANEL_TITLE_AND_AXIS + names * TALLEST_NAME)));
}

/* Names that stand upright along x each need a line's height of the width. */
static double natural_width(const ChartView *view)
{
    enum { NAME_WIDTH = 19, NAMES_AND_COLOUR_BAR = 230 };
    const Scene *scene = view->scene;
    double width = column_width(scene->columns);
    size_t names = MIN(scene->panels[0].x.category_count, MOST_NAMED_BARS);
    if (view->plan->kind == CHART_HEATMAP || view->plan->kind == CHART_SCATTER)
        width = fmax(width, (double)(NAMES_AND_COLOUR_BAR + names * NAME_WIDTH));
    if (view->is_sideways || view->names_line_ends)
        width += scene->columns > 1 ? GUTTER : 0;
    return PAGE_MARGINS + (double)scene->columns * width;
}

static void arrange_panels(const ChartView *view, const FigureOptions *options)
{
    Scene *scene = view->scene;
    size_t columns = usual_columns(view->chart);
    if (options->width > 0) {
        bool keeps_one_column = columns == 1 && options->height > 0.6 * options->width;
        compose_grid(scene, options,
                     (GridPlan){.groups = 1,
                                .panels_per_group = scene->panel_count,
                                .stacked = keeps_one_column});
        columns = scene->columns;
    }
    scene->columns = columns;
    scene->rows = divide_up(scene->panel_count, columns);
    for (size_t i = 0; i < scene->panel_count; i++) {
        Panel *panel = &scene->panels[i];
        panel->row = i / columns;
        panel->column = i % columns;
        /* The panel below has the same label. */
        if (i + columns < scene->panel_count &&
            g_strcmp0(panel->x.label, panel[columns].x.label) == 0)
            panel->x.label = NULL;
    }
    scene->natural_width = natural_width(view);
    scene->natural_height = HEAD_AND_FOOT + (double)scene->rows * row_height(view);
}

static const char *panel_title(const ChartView *view, const ChartSeries *series)
{
    const Chart *chart = view->chart;
    const char *facet = say_chart_level(chart, &chart->facets, series->facet);
    if (chart->measure_count == 1)
        return facet;
    const char *measure = say_panel_measure(chart, &chart->measures[series->measure]);
    return facet ? string_printf(view->pool, "%s · %s", facet, measure) : measure;
}

static void draw_panel_marks(ChartView *view, const ChartPanel *part)
{
    static void (*const drawings[])(ChartView *, const ChartPanel *) = {
        [CHART_LINE] = draw_lines,          [CHART_AREA] = draw_lines,
        [CHART_SCATTER] = draw_scatter,     [CHART_BAR] = draw_bar_chart,
        [CHART_HISTOGRAM] = draw_histogram, [CHART_BOX] = draw_boxes,
        [CHART_HEATMAP] = draw_heat_map};
    if (view->plan->kind == CHART_AREA && view->request->stack)
        draw_stacked_areas(view, part);
    else
        drawings[view->plan->kind](view, part);
}

static void add_panel(ChartView *view, size_t first, size_t end)
{
    const Chart *chart = view->chart;
    const ChartSeries *series = &chart->series[first];
    ChartPanel part = {.panel = scene_add_panel(view->scene,
                                                chart_kind_name(view->pool, view->plan->kind),
                                                division_name(&chart->facets, series->facet)),
                       .measure = &chart->measures[series->measure],
                       .series = series,
                       .looks = &view->looks[first],
                       .count = end - first};
    part.panel->about = say_chart_kind(chart);
    part.panel->captions[CAPTION_TITLE].text = panel_title(view, series);
    view_set_up_axes(view, &part);
    draw_panel_marks(view, &part);
    annotate_trends(view, &part);
    annotate_rules(view, part.panel);
    annotate_points(view, &part);
    export_series(view, &part);
}

static bool has_limits(Range limits)
{
    return !isnan(limits.low) || !isnan(limits.high);
}

/* Labels follow their columns when a chart is turned, and limits go to the axis of numbers. */
static FigureOptions turned_options(const ChartView *view)
{
    FigureOptions typed = view->request->figure, options = typed;
    if (view->is_sideways && !view->plan->is_sideways) {
        options.x_label = typed.y_label;
        options.y_label = typed.x_label;
    }
    if (view->is_sideways && has_limits(typed.y_limits)) {
        options.x_limits = typed.y_limits;
        options.y_limits = typed.x_limits;
    }
    Range lengths = view->is_sideways ? options.x_limits : options.y_limits;
    if (view->plan->kind == CHART_BAR && (lengths.low > 0 || lengths.high < 0))
        fail_usage(
            "bars start at zero, so their limits must hold it; --kind scatter can leave it out");
    return options;
}

/* The range of the first few series, for those who cannot see the picture. */
static Strings describe_series(const ChartView *view)
{
    enum { MOST_DESCRIBED = 4 };
    const Chart *chart = view->chart;
    Strings sentences = {0};
    for (size_t i = 0; chart->series_count <= MOST_DESCRIBED && i < chart->series_count; i++) {
        const ChartSeries *series = &chart->series[i];
        if (view->plan->kind == CHART_HISTOGRAM || view->plan->kind == CHART_BOX ||
            chart->facets.column)
            break;
        Range range =
            range_of(view->plan->kind == CHART_HEATMAP ? series->shades : series->y, series->count);
        Axis axis = {.unit = view->plan->stat == STAT_COUNT ? NULL : column_unit(series->column),
                     .range = range};
        const char *name = view->looks[i].label
                               ? view->looks[i].label
                               : say_measure(chart, &chart->measures[series->measure]);
        strings_add(view->pool, &sentences,
                    say(view->words, "%s: from %s to %s", name ? name : series_name(series),
                        axis_value_text(view->pool, &axis, range.low),
                        axis_value_text(view->pool, &axis, range.high)));
    }
    return sentences;
}

static void add_words(const ChartView *view)
{
    Scene *scene = view->scene;
    const Chart *chart = view->chart;
    scene->title = say_chart_title(chart);
    scene->subtitle.text =
        say_chart_source(chart, scene->title != chart->file || view->request->figure.title);
    Strings remarks = say_chart_steps(chart);
    for (size_t i = 0; i < view->remarks.count; i++)
        strings_add(view->pool, &remarks, view->remarks.items[i]);
    if (remarks.count)
        strings_add(view->pool, &scene->footnotes, say_all(view->words, remarks));
}

Scene *chart_scene(Pool *pool, const Chart *result)
{
    /* The words of a scene belong to its own pool. */
    Chart *chart = pool_copy(pool, result, 1, sizeof *result);
    chart->words.pool = pool;
    const ChartRequest *request = chart->plan.request;
    ChartView view = {.chart = chart,
                      .plan = &chart->plan,
                      .request = request,
                      .pool = pool,
                      .words = chart->words,
                      .scene = compose_start(pool)};
    size_t columns = usual_columns(chart);
    double width = column_width(columns);
    /* Text shrinks more slowly than the page does. */
    if (request->figure.width > 0)
        width = fmin(width, request->figure.width / (double)columns * 1.25 - PAGE_MARGINS);
    view_choose_looks(&view);
    view_choose_axes(&view, width - GUTTER);
    for (size_t first = 0, end = 1; first < chart->series_count; end++) {
        if (end < chart->series_count && share_a_panel(&chart->series[first], &chart->series[end]))
            continue;
        add_panel(&view, first, end);
        first = end;
    }
    FigureOptions options = turned_options(&view);
    arrange_panels(&view, &options);
    add_words(&view);
    compose_finish(view.scene, &options, describe_series(&view));
    for (size_t i = 0; i < view.scene->panel_count; i++)
        annotate_rule_values(&view, &view.scene->panels[i]);
    return view.scene;
}
