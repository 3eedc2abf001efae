#include "chart/trend.h"

#include "chart/wording.h"
#include "dataset/probe.h"
#include "figure/equation_text.h"

enum { CURVE_POINTS = 300 };

/* The series' own points, and after them those of the curve. */
static Column with_room_for_curve(Pool *pool, const char *name, const double *values, size_t count)
{
    Column column = {.name = name, .key = name, .loaded = true, .unit = ""};
    column.values = NEW_ZEROS(pool, double, count + CURVE_POINTS);
    memcpy(column.values, values, count * sizeof *values);
    return column;
}

static void space_evenly(double *x, Range extent, bool by_ratio)
{
    for (size_t i = 0; i < CURVE_POINTS; i++) {
        double share = (double)i / (CURVE_POINTS - 1);
        double value = by_ratio ? pow(extent.low, 1 - share) * pow(extent.high, share)
                                : extent.low * (1 - share) + extent.high * share;
        x[i] = CLAMP(value, extent.low, extent.high);
    }
}

const Trend *trend_of(Pool *pool, const Chart *chart, const ChartSeries *series)
{
    const ChartRequest *request = chart->plan.request;
    size_t count = series->count;
    Range extent = range_of(series->x, count);
    if (!(extent.low < extent.high))
        return NULL;
    model_check(request->trend, (Shape){.rows = count, .numbers = 1});
    Column *x = NEW(pool, Column), *y = NEW(pool, Column);
    *x = with_room_for_curve(pool, chart->plan.x.column->name, series->x, count);
    *y = with_room_for_curve(pool, series_name(series), series->y, count);
    x->position = 1;
    space_evenly(x->values + count, extent, request->log_x && extent.low > 0);
    Columns features = {0};
    columns_add(pool, &features, x);
    Problem *problem = problem_encode(pool, y, features, (Rows){.count = count},
                                      (Rows){.count = count + CURVE_POINTS});

    Trend *trend = NEW(pool, Trend);
    trend->model = request->trend;
    if (request->trend->type->has_equation) {
        trend->equation = NEW(pool, Equation);
        trend->equation->pool = pool;
    }
    const double *fitted =
        fit_on_all_rows(pool, request->trend, problem, (Random){0}, trend->equation);
    trend->curve = points_of(CURVE_POINTS, x->values + count, fitted + count);
    trend->metrics = metrics_of(pool, series->y, fitted, count, NULL);
    return trend;
}

static const char *formula_of(Words words, const Chart *chart, const Trend *trend)
{
    static const double mean_days[] = {[PERIOD_DAY] = 1,
                                       [PERIOD_WEEK] = 7,
                                       [PERIOD_MONTH] = 365.2425 / 12,
                                       [PERIOD_QUARTER] = 365.2425 / 4,
                                       [PERIOD_YEAR] = 365.2425};
    const Equation *equation = trend->equation;
    if (!equation)
        return NULL;
    Range span = range_of(trend->curve.x.data, trend->curve.count);
    if (!holds_dates(chart->plan.x.column))
        return equation_text(words.pool, equation, span, "y", "x");
    /* An equation in days since 1970 would mean nothing to a reader, but a rate does. */
    if (equation->count != 1 || equation->gives_logarithm)
        return NULL;
    Period period = chart->plan.x.period;
    if (period == PERIOD_NONE)
        period = span.high - span.low > 2 * mean_days[PERIOD_YEAR] ? PERIOD_YEAR : PERIOD_DAY;
    double rate = equation->items[0].value * mean_days[period];
    const char *text = format_bias(words.pool, rate, fabs(rate), 3);
    return say(words, "%s a %s", text, say_period(words, period));
}

const char *trend_text(Words words, const Chart *chart, const Trend *trend)
{
    const char *formula = formula_of(words, chart, trend);
    return say(words, "%s, R² %s", formula ? formula : trend->model->label,
               format_r2(words.pool, trend->metrics.r2, 2));
}
