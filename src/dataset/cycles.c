#include "dataset/cycles.h"

#include "base/calendar.h"
#include "base/stats.h"

enum { MOST_PHASES = 24 };

static size_t hour_of(double days)
{
    /* The fraction of a day is rounded, and may lie just below a whole hour. */
    double seconds = rint((days - floor(days)) * SECONDS_PER_DAY);
    return (size_t)(seconds / 3600) % 24;
}

static size_t weekday_of(double days)
{
    return (size_t)calendar_weekday(days);
}

static size_t month_of(double days)
{
    return (size_t)calendar_date(days).month - 1;
}

typedef struct {
    const char *name;
    double days;
    size_t (*phase_of)(double days);
    const char *phase_names;
} Cycle;

static const Cycle daily = {"hour", 1, hour_of,
                            "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23"};
static const Cycle weekly = {"weekday", 7, weekday_of, "Mon,Tue,Wed,Thu,Fri,Sat,Sun"};
static const Cycle yearly = {"month", 365.2425, month_of,
                             "Jan,Feb,Mar,Apr,May,Jun,Jul,Aug,Sep,Oct,Nov,Dec"};

/* One date of the training rows, and their target less its straight trend along that date. */
typedef struct {
    Input date;
    size_t rows;
    double span;
    const double *detrended;
} Series;

/* What sets stores or products apart would drown a cycle that they all share. */
static void remove_level_means(Pool *pool, const Input *category, double *values, size_t rows)
{
    const double *counts = level_counts(pool, category->train, rows, category->levels);
    double *sums = NEW_ZEROS(pool, double, category->levels);
    for (size_t i = 0; i < rows; i++)
        sums[(size_t)category->train[i]] += values[i];
    for (size_t i = 0; i < rows; i++)
        values[i] -= sums[(size_t)category->train[i]] / counts[(size_t)category->train[i]];
}

static Series series_of(Pool *pool, const Problem *problem, Input date)
{
    enum { FEWEST_ROWS_PER_MEAN = 10 };
    size_t rows = problem->rows;
    double mean_date = mean_of(date.train, rows), mean_target = mean_of(problem->target, rows);
    double together = 0, squares = 0;
    for (size_t i = 0; i < rows; i++) {
        together += (date.train[i] - mean_date) * (problem->target[i] - mean_target);
        squares += (date.train[i] - mean_date) * (date.train[i] - mean_date);
    }
    double *detrended = NEW_ARRAY(pool, double, rows);
    for (size_t i = 0; i < rows; i++)
        detrended[i] =
            problem->target[i] - mean_target - together / squares * (date.train[i] - mean_date);
    for (const Input *input = problem->inputs; input < problem->inputs + problem->width; input++)
        if (input->column->levels && input->levels * FEWEST_ROWS_PER_MEAN <= rows)
            remove_level_means(pool, input, detrended, rows);
    Range range = range_of(date.train, rows);
    return (Series){date, rows, range.high - range.low, detrended};
}

/* An F test at about the 1% level. A cycle that is not there would only add noise, most of all to
 * the distances of knn. Counts the rows of each phase. */
static bool shows_cycle(const Series *series, const Cycle *cycle, double rows[MOST_PHASES])
{
    /* Two whole cycles of evenly spaced rows span one step less than twice its length. */
    if (series->span * (double)series->rows < 1.99 * cycle->days * (double)(series->rows - 1))
        return false;
    double sums[MOST_PHASES] = {0}, total = 0, between = 0, phases = 0;
    for (size_t i = 0; i < series->rows; i++) {
        size_t phase = cycle->phase_of(series->date.train[i]);
        rows[phase]++;
        sums[phase] += series->detrended[i];
        total += series->detrended[i] * series->detrended[i];
    }
    for (size_t phase = 0; phase < MOST_PHASES; phase++) {
        between += rows[phase] > 0 ? sums[phase] * sums[phase] / rows[phase] : 0;
        phases += rows[phase] > 0;
    }
    /* The target is scaled to about 1, so a smaller total is the rounding of an exact trend. */
    double spare_rows = (double)series->rows - phases - 1;
    if (phases < 2 || spare_rows < 1 || total < 1e-20 * (double)series->rows)
        return false;
    double critical = 1 + 3 * sqrt(2 / (phases - 1));
    return between / (phases - 1) > critical * (total - between) / spare_rows;
}

/* Monthly rows fall on the first, the middle or the last days of the month. */
static bool is_finer_than_monthly(const Series *series)
{
    enum { MOST_DAYS_OF_MONTHLY_ROWS = 7 };
    uint32_t days_met = 0;
    for (size_t i = 0; i < series->rows; i++) {
        days_met |= 1U << calendar_date(series->date.train[i]).day;
        if (__builtin_popcount(days_met) > MOST_DAYS_OF_MONTHLY_ROWS)
            return true;
    }
    return false;
}

static Input *add_input(Pool *pool, Problem *problem, const Input *date, const char *name)
{
    problem->inputs = pool_resize(pool, problem->inputs, problem->width + 1, sizeof(Input));
    Input *input = &problem->inputs[problem->width++];
    *input = (Input){.column = date->column,
                     .name = string_printf(pool, "%s:%s", date->name, name),
                     .train = NEW_ARRAY(pool, double, problem->rows),
                     .query = NEW_ARRAY(pool, double, problem->queries)};
    return input;
}

static void add_phases(Pool *pool, Problem *problem, const Input *date, const Cycle *cycle,
                       const double rows[MOST_PHASES])
{
    Input *input = add_input(pool, problem, date, cycle->name);
    Strings names = string_split(pool, cycle->phase_names, ',');
    double level_of[MOST_PHASES] = {0};
    for (size_t phase = 0; phase < names.count; phase++) {
        level_of[phase] = rows[phase] > 0 ? (double)input->levels : LEVEL_UNSEEN;
        if (rows[phase] > 0)
            APPEND(pool, input->level_names, input->levels) = names.items[phase];
    }
    for (size_t i = 0; i < problem->rows; i++)
        input->train[i] = level_of[cycle->phase_of(date->train[i])];
    for (size_t i = 0; i < problem->queries; i++)
        input->query[i] = level_of[cycle->phase_of(date->query[i])];
}

static void add_wave(Pool *pool, Problem *problem, const Input *date, const char *name,
                     double (*wave)(double))
{
    Input *input = add_input(pool, problem, date, name);
    for (size_t i = 0; i < problem->rows; i++)
        input->train[i] = wave(2 * G_PI * date->train[i] / yearly.days);
    for (size_t i = 0; i < problem->queries; i++)
        input->query[i] = wave(2 * G_PI * date->query[i] / yearly.days);
}

static void add_cycles_of(Pool *pool, Problem *problem, Input date)
{
    Pool *scratch = pool_new(pool);
    Series series = series_of(scratch, problem, date);
    bool is_fine = is_finer_than_monthly(&series);
    double hours[MOST_PHASES] = {0}, weekdays[MOST_PHASES] = {0}, months[MOST_PHASES] = {0};
    if (shows_cycle(&series, &daily, hours))
        add_phases(pool, problem, &date, &daily, hours);
    if (is_fine && shows_cycle(&series, &weekly, weekdays))
        add_phases(pool, problem, &date, &weekly, weekdays);
    bool has_seasons = shows_cycle(&series, &yearly, months);
    /* Between days a season changes smoothly, which twelve steps would not follow. */
    if (has_seasons && is_fine) {
        add_wave(pool, problem, &date, "sin(year)", sin);
        add_wave(pool, problem, &date, "cos(year)", cos);
    } else if (has_seasons) {
        add_phases(pool, problem, &date, &yearly, months);
    }
    pool_free(scratch);
}

/* A date beside a time of day is read as two columns, of which the second holds both. */
static bool is_day_of_another(const Problem *problem, const Input *date, size_t own_inputs)
{
    for (const Input *other = problem->inputs; other < problem->inputs + own_inputs; other++) {
        if (other->column->type != COLUMN_DATE || all_whole(other->train, problem->rows))
            continue;
        size_t row = 0;
        while (row < problem->rows && floor(other->train[row]) == date->train[row])
            row++;
        if (row == problem->rows)
            return true;
    }
    return false;
}

void problem_add_cycles(Pool *pool, Problem *problem)
{
    size_t own_inputs = problem->width;
    for (size_t i = 0; i < own_inputs; i++)
        if (problem->inputs[i].column->type == COLUMN_DATE &&
            !is_day_of_another(problem, &problem->inputs[i], own_inputs))
            add_cycles_of(pool, problem, problem->inputs[i]);
}
