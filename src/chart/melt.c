#include "chart/melt.h"

#include "base/decimal.h"
#include "base/names.h"
#include "chart/natural.h"
#include "chart/survey.h"
#include "table/arrays.h"

/* "Jan", "Monday", "2024", "2024-01", "2024 Q1", "Q1" or "Q1 2024", and nothing more. */
static bool names_a_period(Pool *pool, const char *name)
{
    const char *pattern =
        "^([12]\\d{3}([-/]\\d\\d?){0,2}|([12]\\d{3}[- ]?)?Q[1-4]|Q[1-4][- /'](\\d\\d){1,2})$";
    return g_regex_match_simple(pattern, name, G_REGEX_CASELESS, 0) ||
           is_month_or_weekday(pool, name);
}

/* The parts are found by name again, so a new column must not take that of the file's own. */
static const char *unlike_name(Pool *pool, const char *name, const Column *taken)
{
    return string_equal(name_key(pool, name), taken->key) ? string_printf(pool, "%s 2", name)
                                                          : name;
}

static bool leaves_columns_open(const ChartRequest *request)
{
    bool suits = !request->has_kind || kind_is_joined(request->kind) ||
                 request->kind == CHART_BAR || request->kind == CHART_HEATMAP;
    return suits && !request->x && !request->y.count && !request->by && !request->facet &&
           !request->value && !request->error && !request->interval.low && !request->label &&
           !request->together;
}

/* Years stay numbers, and other periods are levels. */
static void add_periods(Pool *pool, Table *table, const char *name, Columns periods,
                        size_t rows_each)
{
    size_t rows = rows_each * periods.count;
    const char **labels = NEW_ARRAY(pool, const char *, rows);
    double *years = NEW_ZEROS(pool, double, rows);
    bool are_years = true;
    for (size_t row = 0; row < rows; row++) {
        labels[row] = periods.items[row % periods.count]->name;
        are_years &= decimal_from_string(labels[row], &years[row]);
    }
    if (are_years)
        table_add_numbers(pool, table, name, years, rows);
    else
        table_add_labels(pool, table, name, labels, rows);
}

static const Table *long_table(Words words, const Table *wide, const Column *names, Columns periods)
{
    Pool *pool = words.pool;
    size_t rows = wide->rows * periods.count;
    const char **labels = NEW_ARRAY(pool, const char *, rows);
    double *values = NEW_ARRAY(pool, double, rows);
    for (size_t row = 0; row < rows; row++) {
        labels[row] = column_text(pool, names, row / periods.count);
        values[row] = periods.items[row % periods.count]->values[row / periods.count];
    }
    Table *table = NEW(pool, Table);
    *table = (Table){
        .source = wide->source, .filter = wide->filter, .filtered_rows = wide->filtered_rows};
    add_periods(pool, table, unlike_name(pool, say(words, "period"), names), periods, wide->rows);
    table_add_numbers(pool, table, unlike_name(pool, say(words, "value"), names), values, rows);
    table->columns[1].unit = periods.items[0]->unit;
    table_add_labels(pool, table, names->name, labels, rows);
    return table_keeping_codes(pool, table);
}

Melted melt_if_wide(Pool *pool, const ChartRequest *request, const Table *table)
{
    enum { FEWEST_PERIODS = 3 };
    Melted as_it_is = {.table = table, .request = request};
    if (!leaves_columns_open(request))
        return as_it_is;
    Columns periods = {0}, others = {0};
    const Column *names = NULL;
    for (const Column *column = table->columns; column < table->columns + table->width; column++) {
        if (holds_numbers(column) && names_a_period(pool, column->name))
            columns_add(pool, &periods, column);
        else if (holds_numbers(column))
            columns_add(pool, &others, column);
        else if (!names && survey_names_each_row(table, column))
            names = column;
    }
    if (!names || periods.count < MAX(FEWEST_PERIODS, others.count) ||
        table->rows > MOST_CHART_LINES)
        return as_it_is;
    const Table *melted = long_table((Words){.pool = pool, .language = request->figure.language},
                                     table, names, periods);
    ChartRequest *cast = pool_copy(pool, request, 1, sizeof *request);
    if (!request->has_kind)
        cast->kind = request_suits(request, CHART_LINE) ? CHART_LINE : CHART_BAR;
    cast->has_kind = true;
    cast->x = melted->columns[0].name;
    bool is_heat_map = cast->kind == CHART_HEATMAP;
    strings_add(pool, &cast->y, melted->columns[is_heat_map ? 2 : 1].name);
    cast->value = is_heat_map ? melted->columns[1].name : NULL;
    cast->by = is_heat_map ? NULL : names->name;
    return (Melted){.table = melted, .request = cast, .columns = periods.count, .unshown = others};
}
