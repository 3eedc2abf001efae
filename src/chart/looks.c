#include "chart/looks.h"

#include "chart/names.h"
#include "chart/natural.h"
#include "chart/wording.h"

enum { BROUGHT_OUT = 3 };

static double last_value(const ChartSeries *series)
{
    return series_drawn(series)[series->count - 1];
}

/* Runs are judged by a held-out loss or score if there is one. */
static const Column *judging_column(const ChartView *view)
{
    const Column *best = NULL;
    int best_rank = -1;
    for (size_t i = 0; i < view->plan->y.count; i++) {
        const Column *column = view->plan->y.items[i];
        int rank = 2 * (name_direction(view->pool, column) != 0) +
                   name_parts(view->pool, column).is_held_out;
        if (rank > best_rank) {
            best = column;
            best_rank = rank;
        }
    }
    return best;
}

/* Whether the lowest is the one to bring out, and not the highest. */
static bool prefers_low(const ChartView *view, const Column *column)
{
    if (view->request->highlight == HIGHLIGHT_MIN || view->request->highlight == HIGHLIGHT_MAX)
        return view->request->highlight == HIGHLIGHT_MIN;
    return column && name_direction(view->pool, column) < 0;
}

static double merit_of(const ChartView *view, const ChartSeries *series, bool low_is_best)
{
    double value = view->request->highlight ? series->y[series->highlight] : last_value(series);
    return low_is_best ? -value : value;
}

static void remark_on_merit(ChartView *view, const char *name, size_t total, bool low_is_best)
{
    const char *count = format_count(view->pool, total);
    if (view->request->highlight == HIGHLIGHT_MIN)
        view_remark(view,
                    say(view->words, "In colour: the 3 of %s whose %s gets lowest", count, name));
    else if (view->request->highlight == HIGHLIGHT_MAX)
        view_remark(view,
                    say(view->words, "In colour: the 3 of %s whose %s gets highest", count, name));
    else if (low_is_best)
        view_remark(view,
                    say(view->words, "In colour: the 3 of %s whose %s ends lowest", count, name));
    else
        view_remark(view,
                    say(view->words, "In colour: the 3 of %s whose %s ends highest", count, name));
}

static Look faded_look(const ChartView *view)
{
    return (Look){.role = ROLE_OTHERS, .label = say(view->words, "the others"), .is_faded = true};
}

/* A group has one look in all the panels. */
static void bring_out_best_groups(ChartView *view)
{
    const Chart *chart = view->chart;
    const Column *judged = judging_column(view);
    bool low_is_best = prefers_low(view, judged);
    double *merits = NEW_ARRAY(view->pool, double, chart->groups.count);
    for (size_t group = 0; group < chart->groups.count; group++)
        merits[group] = NAN;
    for (const ChartSeries *series = chart->series; series < chart->series + chart->series_count;
         series++)
        if (series->column == judged)
            merits[series->group] =
                fmax(merits[series->group], merit_of(view, series, low_is_best));
    const uint32_t *order = order_by_score(view->pool, merits, chart->groups.count);
    for (size_t i = 0; i < chart->series_count; i++) {
        view->looks[i] = faded_look(view);
        for (size_t rank = 0; rank < BROUGHT_OUT; rank++)
            if (order[rank] == chart->series[i].group)
                view->looks[i] =
                    (Look){.role = ROLE_SERIES,
                           .palette_index = rank + 1,
                           .label = say_chart_level(chart, &chart->groups, order[rank])};
    }
    remark_on_merit(view, judged ? judged->name : say(view->words, "count"), chart->groups.count,
                    low_is_best);
}

/* For each column, minus its mean squared distance from the mean of all in the same row. */
static double *closeness_to_mean(const ChartView *view, Columns columns)
{
    size_t rows = view->plan->table->rows;
    double *closeness = NEW_ZEROS(view->pool, double, columns.count),
           *cells = NEW_ARRAY(view->pool, double, columns.count);
    for (size_t row = 0; row < rows; row++) {
        for (size_t i = 0; i < columns.count; i++)
            cells[i] = columns.items[i]->values[row];
        double mean = mean_of(cells, columns.count);
        for (size_t i = 0; i < columns.count; i++)
            if (!isnan(cells[i]))
                closeness[i] -= (cells[i] - mean) * (cells[i] - mean) /
                                (double)(rows - columns.items[i]->missing);
    }
    return closeness;
}

/* Where the names do not say which way is better, the most typical column stands for the rest. */
static void bring_out_columns(ChartView *view, size_t index)
{
    const Chart *chart = view->chart;
    const Measure *measure = &chart->measures[index];
    Columns columns = measure->columns;
    bool has_best = name_direction(view->pool, columns.items[0]) || view->request->highlight;
    bool low_is_best = prefers_low(view, columns.items[0]);
    double *merits = closeness_to_mean(view, columns);
    for (size_t i = 0; has_best && i < columns.count; i++)
        merits[i] = NAN;
    for (const ChartSeries *series = chart->series;
         has_best && series < chart->series + chart->series_count; series++)
        if (series->measure == index)
            merits[series->member] =
                fmax(merits[series->member], merit_of(view, series, low_is_best));
    const uint32_t *order = order_by_score(view->pool, merits, columns.count);
    for (size_t i = 0; i < chart->series_count; i++) {
        if (chart->series[i].measure != index)
            continue;
        view->looks[i] = faded_look(view);
        for (size_t rank = 0; rank < (has_best ? BROUGHT_OUT : 1); rank++)
            if (order[rank] == chart->series[i].member)
                view->looks[i] = (Look){.role = ROLE_SERIES,
                                        .palette_index = rank + 1,
                                        .label = measure->labels[order[rank]]};
    }
    if (has_best)
        remark_on_merit(view, say(view->words, "line"), columns.count, low_is_best);
    else
        view_remark(view, say(view->words,
                              "In colour: the one of %s columns that is nearest to their mean",
                              format_count(view->pool, columns.count)));
}

/* Disagreement is warm and agreement cool, with grey between them. Returns false for other levels.
 */
static bool colour_opinions(ChartView *view, Look *looks)
{
    static const size_t palette_indices[] = {4, 2, 0, 5, 1};
    const Division *groups = &view->chart->groups;
    bool is_taken[G_N_ELEMENTS(palette_indices)] = {false};
    for (size_t group = 0; group < groups->count; group++) {
        int step = opinion_step(view->pool, groups->names[group]);
        if (step < 0 || is_taken[step] || view->plan->kind != CHART_BAR)
            return false;
        is_taken[step] = true;
        looks[group] = (Look){.role = palette_indices[step] ? ROLE_SERIES : ROLE_OTHERS,
                              .palette_index = palette_indices[step],
                              .label = groups->names[group]};
    }
    for (const Look *look = looks; look < looks + groups->count; look++)
        scene_add_legend_entry(view->scene, (LegendEntry){.text = look->label,
                                                          .role = look->role,
                                                          .palette_index = look->palette_index,
                                                          .kinds = mark_kind_bit(MARK_BARS)});
    return true;
}

static Look group_look(const ChartView *view, size_t group)
{
    const Division *groups = &view->chart->groups;
    if (groups->pooled && group + 1 == groups->count)
        return (Look){.role = ROLE_OTHERS, .label = groups->names[group]};
    return (Look){.role = ROLE_SERIES,
                  .palette_index = group + 1,
                  .label = say_chart_level(view->chart, groups, group)};
}

static void colour_groups(ChartView *view)
{
    const Chart *chart = view->chart;
    Look opinions[PALETTE_SIZE];
    bool are_opinions = colour_opinions(view, opinions);
    for (size_t i = 0; i < chart->series_count; i++) {
        size_t group = chart->series[i].group;
        view->looks[i] = are_opinions ? opinions[group] : group_look(view, group);
    }
}

/* Returns whether each colour stands for one name throughout, so that a legend could list them. */
static bool colour_columns(ChartView *view)
{
    const Chart *chart = view->chart;
    Strings labels = {0};
    bool any_share = false;
    for (const Measure *measure = chart->measures; measure < chart->measures + chart->measure_count;
         measure++) {
        any_share |= measure->columns.count > 1;
        for (size_t i = 0; i < measure->columns.count && labels.count <= PALETTE_SIZE; i++)
            if (!strings_contain(labels, measure->labels[i]))
                strings_add(view->pool, &labels, measure->labels[i]);
    }
    bool are_few = labels.count <= PALETTE_SIZE;
    for (size_t i = 0; any_share && i < chart->series_count; i++) {
        const ChartSeries *series = &chart->series[i];
        const Measure *measure = &chart->measures[series->measure];
        size_t place = are_few ? 0 : series->member;
        while (are_few && !string_equal(labels.items[place], measure->labels[series->member]))
            place++;
        view->looks[i].palette_index = place + 1;
        view->looks[i].label = measure->columns.count > 1 ? measure->labels[series->member] : NULL;
    }
    for (size_t i = 0; i < chart->measure_count; i++)
        if (chart->measures[i].columns.count > PALETTE_SIZE)
            bring_out_columns(view, i);
    return are_few || chart->measure_count == 1;
}

/* Names go at the ends of lines if they are short, and the lines reach the right of the panel. */
static bool line_ends_suit_names(const ChartView *view)
{
    enum { LONGEST_NAME = 26, NARROWEST_PAGE = 420 };
    const Chart *chart = view->chart;
    const FigureOptions *figure = &view->request->figure;
    bool repeats_names =
        chart->facets.count > 1 || (chart->groups.column && chart->measure_count > 1);
    if (repeats_names || view->request->trend || !isnan(figure->x_limits.high) ||
        (figure->width > 0 && figure->width < NARROWEST_PAGE))
        return false;
    Range extent = RANGE_EMPTY;
    double earliest_end = INFINITY;
    for (size_t i = 0; i < chart->series_count; i++) {
        const ChartSeries *series = &chart->series[i];
        extent = range_with(range_with(extent, series->x[0]), series->x[series->count - 1]);
        if (!view->looks[i].label || view->looks[i].is_faded)
            continue;
        if (g_utf8_strlen(view->looks[i].label, -1) > LONGEST_NAME)
            return false;
        earliest_end = fmin(earliest_end, series->x[series->count - 1]);
    }
    return earliest_end >= 0.1 * extent.low + 0.9 * extent.high;
}

void view_choose_looks(ChartView *view)
{
    const Chart *chart = view->chart;
    view->looks = NEW_ARRAY(view->pool, Look, chart->series_count);
    for (size_t i = 0; i < chart->series_count; i++)
        view->looks[i] = (Look){.role = ROLE_SERIES};
    if (chart->is_shaded || view->plan->kind == CHART_HEATMAP)
        return;
    bool could_have_legend = true;
    if (chart->groups.count > PALETTE_SIZE)
        bring_out_best_groups(view);
    else if (chart->groups.column)
        colour_groups(view);
    else if (!plan_shows_whole_columns(view->plan))
        could_have_legend = colour_columns(view);
    bool has_lines = kind_is_joined(view->plan->kind) && !view->request->stack;
    view->names_line_ends = has_lines && (!could_have_legend || line_ends_suit_names(view));
}
