#include "eval/spot_measure.h"

#include "base/parallel.h"
#include "base/sort.h"

/* Weighted sums over some rows, in the measurement's unit. */
typedef struct {
    double rows, weight, miss, square, prediction;
} Sums;

/* Rows are summed apart for each set of spots that they can be in, which has a bit for each spot.
 */
enum { SUM_COUNT = 1 << MOST_SPOTS };

typedef struct {
    const SpotQuestion *question;
    const WeakSpots *spots;
    double unit;
    Sums (*parts)[SUM_COUNT];
} Measurement;

static void add_sums(Sums *sums, Sums more)
{
    sums->rows += more.rows;
    sums->weight += more.weight;
    sums->miss += more.miss;
    sums->square += more.square;
    sums->prediction += more.prediction;
}

static void add_row(const Measurement *measurement, size_t place, Sums sums[SUM_COUNT])
{
    const SpotQuestion *question = measurement->question;
    double weight = question->weights ? question->weights[place] : 1;
    double prediction = question->values[place] / measurement->unit;
    double miss = prediction - question->truth[place] / measurement->unit;
    Sums row = {.rows = 1,
                .weight = weight,
                .miss = weight * miss,
                .square = weight * miss * miss,
                .prediction = weight * prediction};
    unsigned set = 0;
    for (size_t i = 0; i < measurement->spots->count; i++)
        if (spot_holds(&measurement->spots->items[i], row_at(question->rows, place)))
            set |= 1U << i;
    add_sums(&sums[set], row);
}

/* The rows that are in all the spots of `within`, and in none of `outside`. */
static Sums sums_where(const Sums sums[SUM_COUNT], unsigned within, unsigned outside)
{
    Sums total = {0};
    for (unsigned set = 0; set < SUM_COUNT; set++)
        if ((set & within) == within && !(set & outside))
            add_sums(&total, sums[set]);
    return total;
}

static void measure_tame_rows(void *context, Slice slice)
{
    const Measurement *measurement = context;
    for (size_t place = slice.start; place < slice.end; place++)
        if (!is_wild_row(measurement->question, place))
            add_row(measurement, place, measurement->parts[slice.index]);
}

static double mean_square(Sums sums)
{
    return sums.square / sums.weight;
}

/* Says what kind of spot it is, from sums that leave out the wild rows. */
static void classify(WeakSpot *spot, Sums own, Sums elsewhere)
{
    const double least_deviations = 3, most_times_in_proportion = 1.25;
    double bias = own.miss / own.weight, usual_bias = elsewhere.miss / elsewhere.weight;
    double extra_error = mean_square(own) - mean_square(elsewhere);
    double bias_error = sqrt(fmax(mean_square(own) - bias * bias, 0) / own.rows);
    /* A bias that the other rows have too is none of the spot's own. */
    double shared_square = bias * usual_bias > 0 ? usual_bias * usual_bias : 0;
    spot->is_shift = fmax(fabs(bias), fabs(bias - usual_bias)) > least_deviations * bias_error &&
                     2 * (bias * bias - shared_square) >= extra_error;
    double times_the_size = own.prediction / own.weight / (elsewhere.prediction / elsewhere.weight);
    double times_the_error = sqrt(mean_square(own) / mean_square(elsewhere));
    /* Predictions that lie round zero have no size for the misses to be in proportion to. */
    bool has_size = elsewhere.prediction / elsewhere.weight > sqrt(mean_square(elsewhere));
    spot->is_proportional =
        !spot->is_shift && has_size && times_the_size > most_times_in_proportion &&
        fabs(log(times_the_error / times_the_size)) <= log(most_times_in_proportion);
}

/* By each spot's share of the error less its share of the rows. */
static const uint32_t *most_excess_first(Pool *pool, const Sums sums[SUM_COUNT], size_t spots)
{
    Sums all = sums_where(sums, 0, 0);
    double shortfalls[MOST_SPOTS] = {0};
    for (size_t i = 0; i < spots; i++) {
        Sums own = sums_where(sums, 1U << i, 0);
        shortfalls[i] = own.weight / all.weight - own.square / all.square;
    }
    return sort_order(pool, shortfalls, spots);
}

static SpotNumbers numbers_of(const Sums sums[SUM_COUNT], Sums own, unsigned listed, double unit)
{
    Sums all = sums_where(sums, 0, 0);
    return (SpotNumbers){.rows = (size_t)own.rows,
                         .row_share = own.weight / all.weight,
                         .share = own.square / all.square,
                         .rmse = sqrt(mean_square(own)) * unit,
                         .bias = own.miss / own.weight * unit,
                         .rmse_elsewhere = sqrt(mean_square(sums_where(sums, 0, listed))) * unit};
}

static void sum_tame_rows(Pool *pool, Measurement measurement, Sums sums[SUM_COUNT])
{
    size_t rows = measurement.question->rows.count;
    measurement.parts = pool_zeroed(pool, slice_count(rows), sizeof *measurement.parts);
    parallel_slices(rows, measure_tame_rows, &measurement);
    for (size_t slice = 0; slice < slice_count(rows); slice++)
        for (size_t i = 0; i < SUM_COUNT; i++)
            add_sums(&sums[i], measurement.parts[slice][i]);
}

void measure_spots(Pool *pool, const SpotQuestion *question, double unit, WeakSpots *spots)
{
    SpotQuestion measured = *question;
    Measurement measurement = {.question = &measured, .spots = spots, .unit = unit};
    Sums tame[SUM_COUNT] = {0}, all[SUM_COUNT] = {0};
    sum_tame_rows(pool, measurement, tame);
    if (question->uncorrected) {
        measured.values = question->uncorrected;
        sum_tame_rows(pool, measurement, all);
    } else {
        memcpy(all, tame, sizeof all);
    }
    for (size_t i = 0; i < question->wild.count; i++)
        add_row(&measurement, question->wild.items[i], all);

    /* A wild row counts in a spot's numbers, but decides neither its place nor its kind. */
    const uint32_t *order = most_excess_first(pool, tame, spots->count);
    const WeakSpots found = *spots;
    unsigned listed = 0;
    for (size_t i = 0; i < spots->count; i++) {
        unsigned own = 1U << order[i];
        listed |= own;
        WeakSpot *spot = &spots->items[i];
        *spot = found.items[order[i]];
        classify(spot, sums_where(tame, own, 0), sums_where(tame, 0, listed));
        spot->rmse_outside = sqrt(mean_square(sums_where(tame, 0, own))) * unit;
        spot->times_elsewhere = sqrt(mean_square(sums_where(tame, own, listed & ~own)) /
                                     mean_square(sums_where(tame, 0, listed)));
        spot->numbers = numbers_of(all, sums_where(all, own, 0), listed, unit);
        spot->tame = numbers_of(tame, sums_where(tame, own, 0), listed, unit);
    }
    spots->rest = numbers_of(tame, tame[0], listed, unit);
}
