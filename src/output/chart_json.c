#include "output/chart_json.h"

#include "base/calendar.h"
#include "chart/wording.h"
#include "output/dataset_json.h"
#include "output/scores_json.h"

static json_t *number_or_date(Pool *pool, const Column *column, Period period, double value)
{
    if (!holds_dates(column))
        return fabs(value) < 1e15 && value == rint(value) ? json_integer((json_int_t)value)
                                                          : json_figure(value);
    return json_text(period == PERIOD_NONE ? calendar_moment_text(pool, value)
                                           : period_label(pool, period, value));
}

/* A level that is one number stays a number. */
static json_t *level_json(Pool *pool, const Division *levels, double level)
{
    if (levels->values && levels->bin_width == 0)
        return number_or_date(pool, levels->column, levels->period, levels->values[(size_t)level]);
    return json_text(levels->names[(size_t)level]);
}

static json_t *x_json(Pool *pool, const Chart *chart, const ChartSeries *series, size_t point)
{
    if (plan_shows_whole_columns(&chart->plan))
        return json_text(series_name(series));
    if (chart->across.column)
        return level_json(pool, &chart->across, series->x[point]);
    return number_or_date(pool, chart->plan.x.column, chart->plan.x.period, series->x[point]);
}

static void add_value(json_t *value, Pool *pool, const Chart *chart, const ChartSeries *series,
                      size_t i)
{
    if (chart->plan.kind == CHART_HISTOGRAM) {
        json_put(value, "from", number_or_date(pool, series->column, PERIOD_NONE, series->x[i]));
        json_put(value, "to", number_or_date(pool, series->column, PERIOD_NONE, series->x[i + 1]));
        put_count(value, "count", (size_t)series->y[i]);
        return;
    }
    json_put(value, "x", x_json(pool, chart, series, i));
    if (chart->plan.kind == CHART_HEATMAP) {
        json_put(value, "y",
                 chart->down.column ? level_json(pool, &chart->down, series->y[i])
                                    : json_text(series_name(series)));
        put_number(value, "value", series->shades[i]);
        return;
    }
    if (series->low)
        put_number(value, "low", series->low[i]);
    if (series->boxes) {
        put_number(value, "q1", series->q1[i]);
        put_number(value, "median", series->y[i]);
        put_number(value, "q3", series->q3[i]);
        put_count(value, "rows", series->boxes[i].count);
        put_count(value, "outliers", series->boxes[i].outlier_count);
    } else {
        put_number(value, "y", series->y[i]);
    }
    if (series->high)
        put_number(value, "high", series->high[i]);
}

static void add_trend(json_t *object, const ChartSeries *series)
{
    const Trend *trend = series->trend;
    put_text(object, "name", trend->model->label);
    put_number(object, "r2", trend->metrics.r2);
    json_add_errors(object, &trend->metrics);
    put_count(object, "rows", series->count);
    if (trend->equation)
        json_add_equation(object, trend->equation);
}

static void add_series(json_t *list, Pool *pool, const Chart *chart, const ChartSeries *series)
{
    const ChartPlan *plan = &chart->plan;
    json_t *object = push_named(list, series_name(series));
    const char *facet = division_name(&chart->facets, series->facet);
    if (!facet && (chart->measure_count > 1 || plan->facets_by_y))
        facet = say_panel_measure(chart, &chart->measures[series->measure]);
    put_text(object, "group", division_name(&chart->groups, series->group));
    put_text(object, "facet", facet);
    put_count(object, "points", series->count);
    put_count(object, "rows", series->rows);
    if (kind_has_levels(plan->kind) || plan->kind == CHART_HISTOGRAM) {
        json_t *values = json_put(object, "values", json_array());
        for (size_t i = 0; i < series->count; i++)
            add_value(json_push(values, json_object()), pool, chart, series, i);
    }
    if (series->has_highlight) {
        json_t *mark = json_put(object, "mark", json_object());
        json_put(mark, "x", x_json(pool, chart, series, series->highlight));
        put_number(mark, "y", series->y[series->highlight]);
    }
    if (series->trend)
        add_trend(json_put(object, "trend", json_object()), series);
}

static void add_partial(json_t *object, Pool *pool, const PartialPeriod *partial)
{
    put_text(object, "period", partial->name);
    put_text(object, partial->is_last ? "to" : "from", calendar_moment_text(pool, partial->date));
    if (partial->file)
        put_text(object, "file", partial->file);
    put_count(object, "rows", partial->rows);
    json_put(object, "left_out", json_boolean(partial->is_left_out));
}

void json_add_chart(json_t *object, Pool *pool, const Chart *chart)
{
    const ChartPlan *plan = &chart->plan;
    json_t *rows =
        json_add_rows(object, plan->table->rows + plan->table->filtered_rows, chart->used_rows);
    if (plan->table->filter)
        put_count(rows, "filtered", plan->table->filtered_rows);
    put_text(object, "kind", chart_kind_name(pool, plan->kind));
    const Column *x = plan->kind == CHART_HISTOGRAM ? plan->y.items[0] : plan->x.column;
    put_text(object, "x", x && !plan->x_is_row_number ? x->name : NULL);
    put_text(object, "stat",
             chart->summarises && plan->kind != CHART_BOX ? chart_stat_name(pool, plan->stat)
                                                          : NULL);
    json_t *unshown = json_put(object, "columns_not_shown", json_array());
    for (size_t i = 0; i < plan->unshown.count; i++)
        json_push(unshown, json_text(plan->unshown.items[i]->name));
    json_t *partials = json_put(object, "incomplete_periods", json_array());
    for (size_t i = 0; i < chart->partial_count; i++)
        add_partial(json_push(partials, json_object()), pool, &chart->partials[i]);
    json_t *list = json_put(object, "series", json_array());
    for (size_t i = 0; i < chart->series_count; i++)
        add_series(list, pool, chart, &chart->series[i]);
}
