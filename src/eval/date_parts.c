#include "eval/date_parts.h"

#include "base/calendar.h"
#include "base/stats.h"
#include "table/periods.h"

static double weekday_of(double days)
{
    return floor(days) - period_start(PERIOD_WEEK, days);
}

static double month_of(double days)
{
    return calendar_date(days).month - 1;
}

static double hour_of(double days)
{
    enum { SECONDS_PER_HOUR = 3600, HOURS = 24 };
    return fmod(floor(round((days - floor(days)) * SECONDS_PER_DAY) / SECONDS_PER_HOUR), HOURS);
}

static const struct {
    const char *name, *levels; /* With no levels, it is a number. */
    double cycle_days;
    double (*of)(double days);
} parts[] = {
    {"weekday", "Monday,Tuesday,Wednesday,Thursday,Friday,Saturday,Sunday", 7, weekday_of},
    {"month",
     "January,February,March,April,May,June,July,August,September,October,November,December", 364,
     month_of},
    {"hour", NULL, 1, hour_of},
};

Columns date_parts(Pool *pool, const Column *date, size_t rows)
{
    Columns columns = {0};
    Range span = range_of(date->values, rows);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (!(span.high - span.low >= 2 * parts[i].cycle_days))
            continue;
        double *values = NEW_ARRAY(pool, double, rows);
        for (size_t row = 0; row < rows; row++)
            values[row] = isnan(date->values[row]) ? NAN : parts[i].of(date->values[row]);
        Range range = range_of(values, rows);
        if (range.low == range.high) {
            pool_release(pool, values);
            continue;
        }
        Strings levels = parts[i].levels ? string_split(pool, parts[i].levels, ',') : (Strings){0};
        Column *column = NEW(pool, Column);
        *column = (Column){.name = string_printf(pool, "%s:%s", date->name, parts[i].name),
                           .key = string_printf(pool, "%s:%s", date->key, parts[i].name),
                           .position = date->position,
                           .type = levels.count ? COLUMN_CATEGORY : COLUMN_NUMBER,
                           .values = values,
                           .missing = date->missing,
                           .levels = levels.items,
                           .level_count = levels.count,
                           .has_calendar_levels = levels.count > 0,
                           .unit = ""};
        columns_add(pool, &columns, column);
    }
    return columns;
}
