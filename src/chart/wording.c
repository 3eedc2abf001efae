#include "chart/wording.h"

#include "base/calendar.h"
#include "base/decimal.h"
#include "chart/partial.h"

static const char *with_stat(const Chart *chart, const char *name)
{
    switch (chart->plan.stat) {
    case STAT_MEAN:
        return say(chart->words, "mean %s", name);
    case STAT_SUM:
        return say(chart->words, "total %s", name);
    case STAT_COUNT:
        return say(chart->words, "count of %s", name);
    case STAT_MEDIAN:
        return say(chart->words, "median %s", name);
    case STAT_MIN:
        return say(chart->words, "lowest %s", name);
    default:
        return say(chart->words, "highest %s", name);
    }
}

static bool is_summary(const Chart *chart)
{
    return chart->summarises && chart->plan.kind != CHART_BOX &&
           chart->plan.kind != CHART_HISTOGRAM;
}

/* A line with a few repeated x is still a line of the values, and a remark is enough. */
static bool is_mostly_summary(const Chart *chart)
{
    size_t rows = 0, points = 0;
    for (size_t i = 0; i < chart->series_count; i++) {
        rows += chart->series[i].rows;
        points += chart->series[i].count;
    }
    return is_summary(chart) && (!kind_is_joined(chart->plan.kind) ||
                                 chart->plan.request->has_stat || 2 * rows > 3 * points);
}

const char *say_measure(const Chart *chart, const Measure *measure)
{
    if (!measure->columns.count)
        return say(chart->words, "rows");
    if (!measure->title)
        return is_mostly_summary(chart) ? with_stat(chart, say(chart->words, "value")) : NULL;
    return is_mostly_summary(chart) ? with_stat(chart, measure->title) : measure->title;
}

static const char *say_columns(const Chart *chart, Columns columns)
{
    enum { MOST_LISTED = 4 };
    Pool *pool = chart->words.pool;
    Strings names = column_names(pool, chart->plan.table, columns);
    if (names.count > MOST_LISTED)
        return say(chart->words, "%s and %s more columns", names.items[0],
                   format_count(pool, names.count - 1));
    return strings_join(pool, names, translate(chart->words, PHRASE(", ")));
}

const char *say_panel_measure(const Chart *chart, const Measure *measure)
{
    if (measure->title || !measure->columns.count)
        return measure->title ? measure->title : say(chart->words, "rows");
    return say_columns(chart, measure->columns);
}

static const char *say_both(Words words, const char *first, const char *second)
{
    return string_printf(words.pool, "%s%s%s", first, translate(words, PHRASE(" and ")), second);
}

const char *say_period(Words words, Period period)
{
    static const char *const names[] = {[PERIOD_DAY] = PHRASE("day"),
                                        [PERIOD_WEEK] = PHRASE("week"),
                                        [PERIOD_MONTH] = PHRASE("month"),
                                        [PERIOD_QUARTER] = PHRASE("quarter"),
                                        [PERIOD_YEAR] = PHRASE("year")};
    return translate(words, names[period]);
}

const char *say_chart_level(const Chart *chart, const Division *levels, size_t level)
{
    const char *label = division_label(chart->words.pool, levels, level);
    return level_is_partial(chart, levels, level) ? say(chart->words, "%s (incomplete)", label)
                                                  : label;
}

static const char *say_place(Words words, PeriodColumn place)
{
    return place.period == PERIOD_NONE ? place.column->name : say_period(words, place.period);
}

/* The levels that the values are told apart by: "region and year". NULL if there are none. */
static const char *say_places(const Chart *chart, bool with_x)
{
    const ChartPlan *plan = &chart->plan;
    const PeriodColumn places[] = {plan->x, plan->down, plan->by, plan->facet};
    Strings names = {0};
    for (size_t i = with_x ? 0 : 1; i < G_N_ELEMENTS(places); i++)
        if (places[i].column && places[i].column != plan->file)
            strings_add(chart->words.pool, &names, say_place(chart->words, places[i]));
    if (names.count <= 1)
        return names.count ? names.items[0] : NULL;
    const char *last = names.items[--names.count];
    return say_both(chart->words,
                    strings_join(chart->words.pool, names, translate(chart->words, PHRASE(", "))),
                    last);
}

static const char *say_subject(const Chart *chart)
{
    const Measure *measure = chart->measures;
    Words words = chart->words;
    if (!measure->columns.count)
        return say(words, "Rows");
    if (chart->measure_count == 1 && measure->title) {
        const char *name = say_measure(chart, measure);
        return name == measure->title
                   ? name
                   : string_printf(words.pool, "%c%s", g_ascii_toupper(*name), name + 1);
    }
    if (chart->plan.y.count == 2 &&
        g_unichar_isalpha(g_utf8_get_char(chart->plan.y.items[0]->name)))
        return say_both(words, chart->plan.y.items[0]->name, chart->plan.y.items[1]->name);
    return NULL;
}

const char *say_chart_title(const Chart *chart)
{
    const ChartPlan *plan = &chart->plan;
    Words words = chart->words;
    const char *subject = say_subject(chart);
    /* TensorBoard calls every series Value, and leaves the rest to the name of the file. */
    bool is_nameless =
        !subject || plan->melted_columns ||
        (kind_is_joined(plan->kind) && string_among(subject, strlen(subject), "value|y"));
    if (is_nameless && chart->file && !plan->file)
        return chart->file;
    if (!subject)
        subject = say(words, "%s columns", format_count(words.pool, plan->y.count));
    if (plan->kind == CHART_HISTOGRAM)
        subject = say(words, "Distribution of %s", subject);
    bool is_against = plan->kind == CHART_SCATTER && !chart->across.column;
    if (is_against)
        subject = say(words, "%s against %s", subject, say_place(words, plan->x));
    const char *places = say_places(chart, !is_against && !plan->x_is_row_number);
    if (!places)
        return subject;
    return is_against ? say(words, "%s, by %s", subject, places)
                      : say(words, "%s by %s", subject, places);
}

const char *say_chart_source(const Chart *chart, bool names_file)
{
    const Table *table = chart->plan.table;
    Words words = chart->words;
    Strings clauses = {0};
    if (chart->plan.file && chart->plan.file->level_count > 1)
        strings_add(
            words.pool, &clauses,
            say(words, "%s files", format_count(words.pool, chart->plan.file->level_count)));
    else if (names_file && chart->file)
        strings_add(words.pool, &clauses, chart->file);
    size_t rows = table->rows / MAX(chart->plan.melted_columns, 1);
    if (table->filter)
        strings_add(words.pool, &clauses,
                    say(words, "where %s (%s of %s rows)", table->filter,
                        format_count(words.pool, rows),
                        format_count(words.pool, rows + table->filtered_rows)));
    else
        strings_add(words.pool, &clauses, say_rows(words, rows));
    return say_all(words, clauses);
}

const char *say_chart_kind(const Chart *chart)
{
    static const char *const kinds[] = {
        [CHART_LINE] = PHRASE("a line chart"),      [CHART_AREA] = PHRASE("an area chart"),
        [CHART_SCATTER] = PHRASE("a scatter plot"), [CHART_BAR] = PHRASE("a bar chart"),
        [CHART_HISTOGRAM] = PHRASE("a histogram"),  [CHART_BOX] = PHRASE("a box plot"),
        [CHART_HEATMAP] = PHRASE("a heat map")};
    return translate(chart->words, kinds[chart->plan.kind]);
}

static void add_summary_step(const Chart *chart, Strings *steps)
{
    static const char *const results[] = {[STAT_MEAN] = PHRASE("mean"),
                                          [STAT_SUM] = PHRASE("sum"),
                                          [STAT_MEDIAN] = PHRASE("median"),
                                          [STAT_MIN] = PHRASE("minimum"),
                                          [STAT_MAX] = PHRASE("maximum")};
    const ChartPlan *plan = &chart->plan;
    Words words = chart->words;
    if (!is_summary(chart) || plan->stat == STAT_COUNT)
        return;
    const char *places = say_places(chart, true), *result = translate(words, results[plan->stat]);
    if (places)
        strings_add(words.pool, steps,
                    say(words, "Rows with the same %s are shown as their %s", places, result));
    else
        strings_add(words.pool, steps, say(words, "Each column is shown as its %s", result));
    if (plan->low || plan->error)
        strings_add(words.pool, steps,
                    say(words, "The bounds are the %s of the rows' own", result));
}

static const char *say_bins(const Chart *chart, const Column *column, double width, Period period)
{
    Words words = chart->words;
    if (period != PERIOD_NONE)
        return say(words, "%s is in bins of one %s", column->name, say_period(words, period));
    if (width == 0)
        return say(words, "%s is in bins of equal ratio", column->name);
    if (holds_dates(column))
        return say(words, "%s is in bins of %s min", column->name,
                   format_number(words.pool, width * 24 * 60, 2));
    Axis axis = {.unit = column_unit(column)};
    const char *text = width < 1 && width > 1e-5 ? decimal_string(words.pool, width)
                                                 : axis_value_text(words.pool, &axis, width);
    return say(words, "%s is in bins of %s", column->name, text);
}

static void add_level_steps(const Chart *chart, const Division *levels, PeriodColumn asked,
                            Strings *steps)
{
    Words words = chart->words;
    if (levels->bin_width > 0 || levels->period != asked.period)
        strings_add(words.pool, steps,
                    say_bins(chart, levels->column, levels->bin_width, levels->period));
    if (levels->pooled)
        strings_add(words.pool, steps,
                    say(words, "%s smaller levels of %s are pooled",
                        format_count(words.pool, levels->pooled), levels->column->name));
}

static void add_blank_steps(const Chart *chart, Strings *steps)
{
    enum { MOST_LISTED = 2 };
    const Table *table = chart->plan.table;
    Words words = chart->words;
    Strings names = column_names(words.pool, table, chart->blank_in);
    if (chart->blank_rows && chart->plan.melted_columns)
        strings_add(words.pool, steps,
                    say(words, "Cells left out, being blank or in a row with no name: %s",
                        format_count(words.pool, chart->blank_rows)));
    else if (chart->blank_rows && names.count <= MOST_LISTED)
        strings_add(words.pool, steps,
                    say(words, "Left out: %s with no %s", say_rows(words, chart->blank_rows),
                        strings_join(words.pool, names, translate(words, PHRASE(" or ")))));
    else if (chart->blank_rows)
        strings_add(
            words.pool, steps,
            say(words, "Left out: %s with blank cells", say_rows(words, chart->blank_rows)));
    else if (chart->blank_in.count)
        strings_add(words.pool, steps, say(words, "Blank cells are passed over"));
    if (chart->not_positive)
        strings_add(words.pool, steps,
                    say(words, "Left out: %s not above 0", say_rows(words, chart->not_positive)));
    if (chart->plan.unshown.count)
        strings_add(words.pool, steps,
                    say(words, "Columns not shown: %s", say_columns(chart, chart->plan.unshown)));
}

static const char *say_partial(Words words, const PartialPeriod *partial)
{
    const char *period = say_period(words, partial->place.period);
    double moment = partial->place.period == PERIOD_DAY ? partial->date : floor(partial->date);
    const char *date =
        string_replace(words.pool, calendar_moment_text(words.pool, moment), "T", " ");
    if (partial->is_left_out)
        return partial->is_last
                   ? say(words, "Left out: the incomplete last %s, whose rows end on %s", period,
                         date)
                   : say(words, "Left out: the incomplete first %s, whose rows start on %s", period,
                         date);
    return partial->is_last ? say(words, "The last %s has rows only up to %s", period, date)
                            : say(words, "The first %s has rows only from %s", period, date);
}

static void add_partial_steps(const Chart *chart, Strings *steps)
{
    enum { MOST_LISTED = 4 };
    Words words = chart->words;
    for (size_t i = 0; i < MIN(chart->partial_count, MOST_LISTED); i++) {
        const PartialPeriod *partial = &chart->partials[i];
        const char *step = say_partial(words, partial);
        strings_add(words.pool, steps,
                    partial->file ? say(words, "%s (%s)", step, partial->file) : step);
    }
    if (chart->partial_count > MOST_LISTED)
        strings_add(words.pool, steps,
                    say(words, "Further incomplete periods: %s",
                        format_count(words.pool, chart->partial_count - MOST_LISTED)));
}

Strings say_chart_steps(const Chart *chart)
{
    const ChartPlan *plan = &chart->plan;
    Words words = chart->words;
    Strings steps = {0};
    add_summary_step(chart, &steps);
    if (plan->request->smooth)
        strings_add(words.pool, &steps,
                    say(words, "Lines are centred moving means of %s points",
                        format_count(words.pool, plan->request->smooth)));
    if (plan->request->stack)
        strings_add(words.pool, &steps, say(words, "The series are stacked"));
    for (size_t i = 0; plan->kind == CHART_HISTOGRAM && i < chart->measure_count; i++) {
        const Measure *measure = &chart->measures[i];
        Column named = *measure->columns.items[0];
        named.name = say_panel_measure(chart, measure);
        strings_add(words.pool, &steps,
                    say_bins(chart, &named, measure->edges.width, measure->edges.period));
    }
    add_level_steps(chart, &chart->across,
                    kind_has_levels(plan->kind) ? plan->x : (PeriodColumn){0}, &steps);
    add_level_steps(chart, &chart->down, plan->down, &steps);
    add_level_steps(chart, &chart->groups, plan->by, &steps);
    add_level_steps(chart, &chart->facets, plan->facet, &steps);
    add_blank_steps(chart, &steps);
    add_partial_steps(chart, &steps);
    return steps;
}
