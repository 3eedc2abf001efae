#include "chart/coverage.h"

#include "base/sort.h"
#include "stats/summaries.h"

/* A cadence may change over the years, so an end is compared only with the periods next to it. */
enum { MOST_NEARBY_PERIODS = 13 };

/* Months differ in length, so steps this close to each other count as equal. */
#define LEAST_SHARE_OF_STEP 0.88

/* The periods at one end, seen from that end inwards. */
typedef struct {
    /* For each period, the time before its first date, and its longest step between dates. */
    double waits[MOST_NEARBY_PERIODS], longest_steps[MOST_NEARBY_PERIODS];
    size_t periods;
    double *steps; /* From each date to the next, within periods and between them. */
    size_t step_count, inner_step_count;
    double inner_time;
} Cadence;

static Cadence cadence_at_end(Pool *pool, const double *dates, size_t count, Period period,
                              bool is_last)
{
    Cadence cadence = {0};
    double previous = NAN, previous_edge = NAN;
    for (size_t i = 0; i < count; i++) {
        double date = dates[is_last ? count - 1 - i : i], step = fabs(date - previous);
        double edge = is_last ? period_end(period, date) : period_start(period, date);
        if (edge == previous_edge) {
            double *longest = &cadence.longest_steps[cadence.periods - 1];
            *longest = fmax(*longest, step);
            cadence.inner_time += step;
            cadence.inner_step_count++;
        } else if (cadence.periods < MOST_NEARBY_PERIODS) {
            cadence.waits[cadence.periods++] = fabs(date - edge);
        } else {
            break;
        }
        if (i > 0)
            APPEND(pool, cadence.steps, cadence.step_count) = step;
        previous = date;
        previous_edge = edge;
    }
    return cadence;
}

/* Most steps are equal in a schedule, even in one that skips nights or weekends. */
static bool keeps_a_schedule(Pool *pool, const Cadence *cadence)
{
    double usual = median_of(pool, cadence->steps, cadence->step_count);
    Range equal = {usual * LEAST_SHARE_OF_STEP, usual / LEAST_SHARE_OF_STEP};
    size_t equal_steps = 0;
    for (size_t i = 0; i < cadence->step_count; i++)
        equal_steps += range_holds(equal, cadence->steps[i]);
    return cadence->step_count >= 3 && 3 * equal_steps >= 2 * cadence->step_count;
}

/* How long a time without dates shows that some are missing. Infinite if nothing could show it. */
static double telling_silence(Pool *pool, const Cadence *cadence)
{
    enum { FEWEST_PERIODS_TO_SPARE_ONE = 4, FEWEST_RANDOM_STEPS = 8, RARE_MULTIPLE = 5 };
    if (!cadence->inner_step_count)
        return INFINITY;
    /* Holidays come back and belong to the cadence, but a single outage does not. */
    size_t spared = cadence->periods >= FEWEST_PERIODS_TO_SPARE_ONE;
    double longest =
        sorted_copy(pool, cadence->longest_steps, cadence->periods)[cadence->periods - 1 - spared];
    double mean = cadence->inner_time / (double)cadence->inner_step_count;
    if (keeps_a_schedule(pool, cadence))
        return LEAST_SHARE_OF_STEP *
               fmax(longest, median_of(pool, cadence->steps, cadence->step_count));
    /* Events at random leave five mean steps empty less than once in a hundred times. */
    return cadence->inner_step_count < FEWEST_RANDOM_STEPS ? INFINITY
                                                           : fmax(longest, RARE_MULTIPLE * mean);
}

/* `dates` rise strictly. */
static bool is_cut_short(Pool *pool, const double *dates, size_t count, Period period, bool is_last)
{
    const double least_missing_share = 0.05;
    Cadence cadence = cadence_at_end(pool, dates, count, period, is_last);
    if (cadence.periods < 2)
        return false;
    double outermost = dates[is_last ? count - 1 : 0];
    double length = period_end(period, outermost) - period_start(period, outermost);
    double missing = cadence.waits[0] - median_of(pool, cadence.waits + 1, cadence.periods - 1);
    return missing > least_missing_share * length && missing >= telling_silence(pool, &cadence);
}

Coverage coverage_of(Pool *pool, const double *dates, size_t count, Period period)
{
    Pool *scratch = pool_new(pool);
    size_t distinct_count = 0;
    const double *distinct = sorted_distinct(scratch, dates, count, &distinct_count);
    Coverage coverage = {
        .dates = range_of(distinct, distinct_count),
        .starts_late = is_cut_short(scratch, distinct, distinct_count, period, false),
        .ends_early = is_cut_short(scratch, distinct, distinct_count, period, true)};
    pool_free(scratch);
    return coverage;
}
