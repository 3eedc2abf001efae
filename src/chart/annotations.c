#include "chart/annotations.h"

#include "base/names.h"
#include "chart/trend.h"

void annotate_trends(ChartView *view, const ChartPanel *part)
{
    enum { MOST_NOTES = 3 };
    bool is_alone = view->chart->facets.count * view->chart->measure_count == 1;
    for (size_t i = 0; i < part->count; i++) {
        const Trend *trend = part->series[i].trend;
        const Look *look = &part->looks[i];
        if (!trend || look->is_faded)
            continue;
        Mark curve = {.kind = MARK_LINE,
                      .role = ROLE_AVERAGE,
                      .palette_index = look->palette_index,
                      .points = trend->curve,
                      .is_guide = true};
        if (look->palette_index && view->plan->kind == CHART_LINE)
            curve.role = ROLE_REFERENCE;
        const char *text = trend_text(view->words, view->chart, trend);
        if (look->label)
            text = say(view->words, "%s: %s", look->label, text);
        if (is_alone && !view->shading)
            curve.legend = text;
        else if (part->count <= MOST_NOTES)
            caption_add_line(view->pool, &part->panel->captions[CAPTION_NOTE],
                             (Caption){.text = text});
        /* The trend's entry names the group, which then needs no second one. */
        for (size_t mark = 0; curve.legend && look->palette_index && mark < part->panel->mark_count;
             mark++)
            if (part->panel->marks[mark].legend == look->label)
                part->panel->marks[mark].legend = text;
        panel_add(view->scene, part->panel, curve);
        view_remark(view, say(view->words, "Trend: %s, with R² on the points that it was fitted to",
                              trend->model->label));
    }
}

void view_name_highlight(const ChartView *view, Panel *panel, const ChartSeries *series,
                         Points point)
{
    const char *text =
        axis_value_text(view->pool, view_value_axis(view, panel), series->y[series->highlight]);
    if (!kind_has_levels(view->plan->kind)) {
        Axis across = panel->x;
        across.whole |= series->x[series->highlight] == rint(series->x[series->highlight]);
        const char *x =
            view->plan->x.period
                ? period_label(view->pool, view->plan->x.period, series->x[series->highlight])
                : axis_value_text(view->pool, &across, series->x[series->highlight]);
        text = say(view->words, "%s at %s", text, x);
    }
    if (view->request->highlight == HIGHLIGHT_MIN)
        text = say(view->words, "min %s", text);
    if (view->request->highlight == HIGHLIGHT_MAX)
        text = say(view->words, "max %s", text);
    panel_name_point(view->scene, panel, point.x.offset, point.y.offset, text);
    view_value_axis(view, panel)->headroom = view->request->highlight == HIGHLIGHT_MIN ? 0 : 0.07;
    view_value_axis(view, panel)->footroom = view->request->highlight == HIGHLIGHT_MIN ? 0.07 : 0;
}

/* Squared, in standard deviations. */
static void add_distances(const double *values, size_t count, double *distances)
{
    double mean = mean_of(values, count), deviation = deviation_of(values, count, mean);
    for (size_t i = 0; deviation > 0 && i < count; i++)
        distances[i] += (values[i] - mean) / deviation * ((values[i] - mean) / deviation);
}

static void name_points(ChartView *view, Panel *panel, const ChartSeries *series, size_t most)
{
    double *distances = NEW_ZEROS(view->pool, double, series->count);
    add_distances(series->x, series->count, distances);
    add_distances(series->y, series->count, distances);
    const uint32_t *order = order_by_score(view->pool, distances, series->count);
    for (size_t turn = 0; turn < MIN(most, series->count); turn++) {
        size_t i = order[turn];
        size_t row = row_at(series->sources, i);
        const char *name = row == NO_ROW ? NULL : column_text(view->pool, view->plan->label, row);
        if (!name)
            continue;
        panel_name_point(view->scene, panel, series->x[i], series->y[i], name);
        panel->marks[panel->mark_count - 1].is_ringless = most >= series->count;
    }
}

void annotate_points(ChartView *view, const ChartPanel *part)
{
    enum { MOST_ALL_NAMED = 40, NAMED_OF_MANY = 12 };
    size_t points = 0;
    for (size_t i = 0; i < part->count; i++)
        points += part->series[i].count;
    bool names_all = points <= MOST_ALL_NAMED;
    for (size_t i = 0; i < part->count; i++) {
        const ChartSeries *series = &part->series[i];
        if (part->looks[i].is_faded)
            continue;
        if (series->has_highlight && view->plan->kind != CHART_BAR)
            view_name_highlight(
                view, part->panel, series,
                point_at(points_of(series->count, series->x, series->y), series->highlight));
        if (view->plan->label)
            name_points(view, part->panel, series,
                        names_all ? points : divide_up(NAMED_OF_MANY, part->count));
    }
    if (view->plan->label && !names_all)
        view_remark(view, say(view->words,
                              "Named: the points furthest from the middle, where there is room"));
}

static double rule_place(const ChartView *view, const Axis *axis, const ChartRule *rule)
{
    if (axis->kind == AXIS_CATEGORY)
        return (double)names_choose(
            view->pool, "level in --rule", rule->typed,
            (Strings){.items = (const char **)axis->categories, .count = axis->category_count});
    double place = axis->kind == AXIS_DATE ? rule->days : rule->number;
    if (isnan(place))
        fail_usage("--rule: '%s' is not a %s, as that axis needs", rule->typed,
                   axis->kind == AXIS_DATE ? "date" : "number");
    if (axis->kind == AXIS_LOG && place <= 0)
        fail_usage("--rule: %s has no place on a logarithmic axis", rule->typed);
    return place;
}

static bool is_upright(const ChartView *view, const ChartRule *rule)
{
    return rule->is_at_x != (view->is_sideways && !view->plan->is_sideways);
}

void annotate_rules(ChartView *view, Panel *panel)
{
    for (size_t i = 0; i < view->request->rule_count; i++) {
        const ChartRule *rule = &view->request->rules[i];
        bool upright = is_upright(view, rule);
        panel_add(view->scene, panel,
                  (Mark){.kind = MARK_RULE,
                         .role = ROLE_REFERENCE,
                         .rule = upright ? RULE_AT_X : RULE_AT_Y,
                         .at = rule_place(view, upright ? &panel->x : &panel->y, rule)});
    }
}

static double near_the_end(const Axis *axis)
{
    const double share = 0.955;
    if (axis->kind == AXIS_LOG)
        return pow(axis->range.low, 1 - share) * pow(axis->range.high, share);
    return axis->range.low * (1 - share) + axis->range.high * share;
}

void annotate_rule_values(ChartView *view, Panel *panel)
{
    for (size_t i = 0; i < view->request->rule_count; i++) {
        const ChartRule *rule = &view->request->rules[i];
        bool upright = is_upright(view, rule);
        const Axis *axis = upright ? &panel->x : &panel->y;
        double at = rule_place(view, axis, rule);
        if (axis->kind == AXIS_CATEGORY || !range_holds(axis->range, at))
            continue;
        Points point = {.count = 1,
                        .x = {.offset = upright ? at : near_the_end(&panel->x)},
                        .y = {.offset = upright ? near_the_end(&panel->y) : at}};
        panel_add(view->scene, panel,
                  (Mark){.kind = MARK_TEXT,
                         .role = ROLE_REFERENCE,
                         .points = point,
                         .text = string_replace(view->pool, rule->typed, "-",
                                                axis->kind == AXIS_DATE ? "-" : MINUS_SIGN),
                         .side = upright ? TEXT_TO_RIGHT : TEXT_ABOVE});
    }
}
