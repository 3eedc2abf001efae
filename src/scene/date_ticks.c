#include "scene/date_ticks.h"

#include "base/calendar.h"

/* Lengths of time, in milliseconds. */
enum { SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE, DAY = 24 * HOUR, WEEK = 7 * DAY };

static const char *month_name(Date date)
{
    static const char *const names[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                        "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    return names[date.month - 1];
}

static const char *day_label(Pool *pool, const Axis *axis, double day, bool with_year)
{
    if (!axis->names_months)
        return calendar_text(pool, day);
    Date date = calendar_date(day);
    if (with_year)
        return string_printf(pool, "%d %s %d", date.day, month_name(date), date.year);
    return string_printf(pool, "%d %s", date.day, month_name(date));
}

static const char *month_label(Pool *pool, const Axis *axis, Date date, bool with_year)
{
    if (!axis->names_months)
        return string_printf(pool, "%04d-%02d", date.year, date.month);
    return with_year ? string_printf(pool, "%s %d", month_name(date), date.year) : month_name(date);
}

static const char *quarter_label(Pool *pool, const Axis *axis, Date date, bool with_year)
{
    int quarter = (date.month + 2) / 3;
    if (!axis->names_months)
        return string_printf(pool, "%04d-Q%d", date.year, quarter);
    return with_year ? string_printf(pool, "Q%d %d", quarter, date.year)
                     : string_printf(pool, "Q%d", quarter);
}

/* As precise as `step` calls for. */
static const char *time_label(Pool *pool, long long time, long long step)
{
    Text label = text_new(pool);
    text_printf(&label, "%02lld:%02lld", time / HOUR, time / MINUTE % 60);
    if (step < MINUTE)
        text_printf(&label, ":%02lld", time / SECOND % 60);
    if (step < SECOND / 10)
        text_printf(&label, ".%03lld", time % SECOND);
    else if (step < SECOND)
        text_printf(&label, ".%lld", time % SECOND / 100);
    return label.bytes;
}

const char *date_text(Pool *pool, const Axis *axis, double days)
{
    double seconds = round(CLAMP(days, FIRST_DAY, LAST_DAY) * SECONDS_PER_DAY);
    double day = floor(seconds / SECONDS_PER_DAY);
    long long time = (long long)(seconds - day * SECONDS_PER_DAY) * SECOND;
    const char *date = day_label(pool, axis, day, true);
    if (time == 0)
        return date;
    return string_printf(pool, "%s %s", date,
                         time_label(pool, time, time % MINUTE ? SECOND : MINUTE));
}

static Ticks month_ticks(Pool *pool, const Axis *axis, Range range, int months)
{
    Ticks ticks = {0};
    for (int month = calendar_date(range.low).year * 12 / months * months;; month += months) {
        Date date = {.year = month / 12, .month = month % 12 + 1, .day = 1};
        double day = calendar_days(date);
        if (day > range.high || date.year > 9999)
            return ticks;
        if (!range_holds(range, day))
            continue;
        bool with_year = !ticks.count || date.month == 1;
        if (months % 12 == 0)
            ticks_add(pool, &ticks, day, string_printf(pool, "%04d", date.year));
        else if (axis->period_months == 3)
            ticks_add(pool, &ticks, day, quarter_label(pool, axis, date, with_year));
        else
            ticks_add(pool, &ticks, day, month_label(pool, axis, date, with_year));
    }
}

/* A label repeats neither the year nor the day of the one before it. */
static const char *clock_label(Pool *pool, const Axis *axis, Ticks before, long long at,
                               long long step)
{
    double day = floor((double)at / DAY);
    long long time = at - (long long)day * DAY;
    double last_day = before.count ? floor(before.items[before.count - 1].value) : NAN;
    if (day == last_day)
        return time_label(pool, time, step);
    bool is_new_year = !before.count || calendar_date(last_day).year != calendar_date(day).year;
    const char *date = day_label(pool, axis, day, is_new_year);
    if (step >= DAY || (time == 0 && axis->names_months))
        return date;
    return string_printf(pool, "%s %s", date, time_label(pool, time, step));
}

static Ticks clock_ticks(Pool *pool, const Axis *axis, Range range, long long step)
{
    /* Weeks start on Mondays, of which 5 January 1970 was one. */
    long long origin = step % WEEK == 0 ? 4LL * DAY : 0;
    long long first = (long long)ceil((range.low * DAY - (double)origin) / (double)step);
    Ticks ticks = {0};
    for (long long at = origin + first * step; (double)at <= range.high * DAY; at += step)
        ticks_add(pool, &ticks, (double)at / DAY, clock_label(pool, axis, ticks, at, step));
    return ticks;
}

/* Either of the two. An awkward step is taken only where the next would leave too few ticks. */
typedef struct {
    long long milliseconds;
    int months;
    bool is_awkward;
} DateStep;

static const DateStep steps[] = {
    {.milliseconds = 1},
    {.milliseconds = 2},
    {.milliseconds = 4, .is_awkward = true},
    {.milliseconds = 5},
    {.milliseconds = 10},
    {.milliseconds = 20},
    {.milliseconds = 40, .is_awkward = true},
    {.milliseconds = 50},
    {.milliseconds = 100},
    {.milliseconds = 200},
    {.milliseconds = 400, .is_awkward = true},
    {.milliseconds = 500},
    {.milliseconds = SECOND},
    {.milliseconds = 2LL * SECOND},
    {.milliseconds = 4LL * SECOND, .is_awkward = true},
    {.milliseconds = 5LL * SECOND},
    {.milliseconds = 10LL * SECOND},
    {.milliseconds = 15LL * SECOND},
    {.milliseconds = 30LL * SECOND},
    {.milliseconds = MINUTE},
    {.milliseconds = 2LL * MINUTE},
    {.milliseconds = 4LL * MINUTE, .is_awkward = true},
    {.milliseconds = 5LL * MINUTE},
    {.milliseconds = 10LL * MINUTE},
    {.milliseconds = 15LL * MINUTE},
    {.milliseconds = 30LL * MINUTE},
    {.milliseconds = HOUR},
    {.milliseconds = 2LL * HOUR},
    {.milliseconds = 3LL * HOUR},
    {.milliseconds = 6LL * HOUR},
    {.milliseconds = 12LL * HOUR},
    {.milliseconds = DAY},
    {.milliseconds = 2LL * DAY},
    {.milliseconds = 4LL * DAY, .is_awkward = true},
    {.milliseconds = WEEK},
    {.milliseconds = 2LL * WEEK},
    {.months = 1},
    {.months = 2},
    {.months = 3},
    {.months = 6},
    {.months = 12},
    {.months = 2 * 12},
    {.months = 3 * 12, .is_awkward = true},
    {.months = 5 * 12},
    {.months = 10 * 12},
    {.months = 20 * 12},
    {.months = 25 * 12, .is_awkward = true},
    {.months = 50 * 12},
    {.months = 100 * 12},
    {.months = 200 * 12},
    {.months = 250 * 12, .is_awkward = true},
    {.months = 500 * 12},
    {.months = 1000 * 12},
    {.months = 2000 * 12},
    {.months = 5000 * 12},
    {.months = 10000 * 12},
};

static Ticks ticks_at_step(Pool *pool, const Axis *axis, Range range, const DateStep *step)
{
    if (step->months)
        return month_ticks(pool, axis, range, step->months);
    return clock_ticks(pool, axis, range, step->milliseconds);
}

Ticks date_ticks(Pool *pool, const Axis *axis, size_t most)
{
    Range range = {CLAMP(axis->range.low, FIRST_DAY, LAST_DAY),
                   CLAMP(axis->range.high, FIRST_DAY, LAST_DAY)};
    for (const DateStep *step = steps; step < steps + G_N_ELEMENTS(steps); step++) {
        double days = step->months * 31 + (double)step->milliseconds / DAY;
        /* Whole days have no hours between them. */
        if ((range.high - range.low) / days > (double)most + 1 || (axis->whole && days < 1))
            continue;
        if (step->months < axis->period_months)
            continue;
        if (step->is_awkward && ticks_at_step(pool, axis, range, step + 1).count >= FEWEST_TICKS)
            continue;
        Ticks ticks = ticks_at_step(pool, axis, range, step);
        if (ticks.count <= most)
            return ticks;
    }
    return (Ticks){0};
}
