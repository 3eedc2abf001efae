#include "dataset/times.h"

#include "base/calendar.h"
#include "base/sort.h"
#include "base/stats.h"
#include "stats/lag.h"

static const Column *find_part(Pool *pool, Columns columns, const char *names)
{
    for (size_t i = 0; i < columns.count; i++)
        if (!columns.items[i]->doubt && column_is_called(pool, columns.items[i], names))
            return columns.items[i];
    return NULL;
}

/* From 1, for a number or an English name. NaN for anything else. */
static double month_at(const Column *month, size_t row)
{
    static const char *const names[] = {"jan", "feb", "mar", "apr", "may", "jun",
                                        "jul", "aug", "sep", "oct", "nov", "dec"};
    double value = month->values[row];
    if (month->type == COLUMN_NUMBER || isnan(value))
        return value;
    if (!month->levels)
        return NAN;
    const char *level = month->levels[(size_t)value];
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_ascii_strncasecmp(level, names[i], strlen(names[i])) == 0)
            return (double)i + 1;
    return g_ascii_strtod(level, NULL);
}

static double number_or(const Column *column, size_t row, double otherwise)
{
    return column && column->type == COLUMN_NUMBER ? column->values[row] : otherwise;
}

static double days_of_parts(double year, double month, double day)
{
    if (!(year >= 1 && year <= 9999 && month >= 1 && month <= 12 && day >= 1 && day <= 31))
        return NAN;
    return calendar_days((Date){(int)year, (int)month, (int)day});
}

static void add_date_of_parts(Pool *pool, const Table *table, Columns columns, Timelines *found)
{
    const Column *year = find_part(pool, columns, "year|yr|yyyy|年|年份");
    const Column *month = find_part(pool, columns, "month|mo|mon|mm|mnth|月|月份");
    const Column *day = find_part(pool, columns, "day|dy|dd|day of month|日");
    const Column *hour = find_part(pool, columns, "hour|hr|hh|时");
    if (!year || !month)
        return;
    double *days = NEW_ARRAY(pool, double, table->rows);
    size_t known = 0;
    for (size_t row = 0; row < table->rows; row++) {
        days[row] =
            days_of_parts(number_or(year, row, NAN), month_at(month, row), number_or(day, row, 1));
        days[row] += day ? number_or(hour, row, 0) / 24 : 0;
        known += !isnan(days[row]);
    }
    if (2 * known <= table->rows)
        return;
    const char *name = string_printf(pool, "%s-%s", year->name, month->name);
    if (day && day->type == COLUMN_NUMBER)
        name = string_printf(pool, "%s-%s", name, day->name);
    APPEND(pool, found->items, found->count) = (Timeline){
        .name = name, .column = year, .values = days, .is_date = true, .is_certain = true};
}

static bool is_named_as_time(Pool *pool, const Column *column)
{
    /* A capital T is a temperature. */
    if (string_equal(column->name, "t") || string_equal(column->key, "time"))
        return true;
    const char *words = name_words(pool, column->name);
    const char *first = string_slice(pool, words, strcspn(words, " "));
    const char *rest = words + strlen(first) + (words[strlen(first)] == ' ');
    bool has_unit =
        string_among(rest, strlen(rest),
                     "s|sec|secs|seconds|ms|min|minutes|h|hours|d|days|idx|index|step|stamp");
    if (has_unit && string_among(first, strlen(first), "time|t"))
        return true;
    return column_is_called(
        pool, column,
        "timestamp|timestep|step|global step|wall "
        "time|epoch|iteration|year|yr|month|week|day|period|quarter|date|时间|年|年份");
}

static bool is_mostly_distinct(Pool *pool, const Column *column, Rows rows)
{
    enum { MOST_COMPARED = 20000 };
    Rows first = {rows.items, MIN(rows.count, MOST_COMPARED)};
    return 2 * count_distinct(pool, column_copy(pool, column, first), first.count) > first.count;
}

/* Whether the numbers, in whatever order, rise in equal steps. */
static bool is_evenly_spaced(Pool *pool, const double *values, size_t rows)
{
    const double *sorted = sorted_copy(pool, values, rows);
    size_t even = 0;
    for (size_t i = 2; i < rows; i++) {
        double step = sorted[i] - sorted[i - 1], before = sorted[i - 1] - sorted[i - 2];
        even += step > 0 && fabs(step - before) < step / 10;
    }
    return 4 * (even + 2) >= 3 * rows;
}

/* A "time" is as often how long something took, and rows of like durations are alike merely because
 * the target depends on that. A clock shows in the order of the rows, or in its even steps. */
static bool is_clock(Pool *pool, const Table *table, const Column *column)
{
    return column_is_called(pool, column,
                            "timestamp|time stamp|timestep|step|global "
                            "step|epoch|iteration|year|yr|date|年|年份") ||
           is_sorted_by(column->values, table->rows) ||
           is_evenly_spaced(pool, column->values, table->rows);
}

Timeline timeline_of(Pool *pool, const Table *table, const Column *column)
{
    if (column->doubt)
        fail("%s: --split: column '%s': %s", table->source, column->name,
             column_doubt(pool, column));
    if (column->type != COLUMN_DATE && column->type != COLUMN_NUMBER)
        fail("%s: --split: '%s' holds neither dates nor numbers, so it gives the rows no order",
             table->source, column->name);
    return (Timeline){.name = column->name,
                      .column = column,
                      .values = column->values,
                      .is_date = column->type == COLUMN_DATE,
                      .is_certain = true};
}

Timelines find_timelines(Pool *pool, const Examined *data)
{
    const Table *table = data->table;
    Columns columns = {0}, loaded = columns_loaded(pool, table);
    for (size_t i = 0; i < loaded.count; i++)
        if (loaded.items[i] != data->target && 2 * loaded.items[i]->missing < table->rows)
            columns_add(pool, &columns, loaded.items[i]);

    Timelines found = {0};
    for (size_t i = 0; i < columns.count; i++)
        if (columns.items[i]->type == COLUMN_DATE)
            APPEND(pool, found.items, found.count) = timeline_of(pool, table, columns.items[i]);
    add_date_of_parts(pool, table, columns, &found);
    for (size_t i = 0; i < columns.count; i++) {
        const Column *column = columns.items[i];
        if (column->type != COLUMN_NUMBER || !is_named_as_time(pool, column))
            continue;
        Timeline timeline = timeline_of(pool, table, column);
        timeline.is_certain =
            is_mostly_distinct(pool, column, data->rows) && is_clock(pool, table, column);
        APPEND(pool, found.items, found.count) = timeline;
    }
    return found;
}
