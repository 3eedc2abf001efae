#include "eval/sweep.h"

#include "base/parallel.h"
#include "eval/ceiling.h"
#include "eval/chance.h"
#include "stats/student.h"

/* Enough to find a standard error to within 3%, and few enough to keep for every value. */
enum { MOST_BLOCKS = 500 };

/* The share of the error that a doubling must remove for a curve to be still falling. */
#define LEAST_GAIN 0.1

/* What is kept of one value's errors, to compare it with another's on the same rows and draws. */
typedef struct {
    double *blocks, *draws;
    size_t block_count, draw_count;
} Scatter;

/* The value whose fits on halves err least so far. The ceiling needs its terms row by row. */
typedef struct {
    Pool *pool; /* NULL until there is one. */
    Decomposed model;
    Totals *point;
} Leader;

typedef struct {
    Pool *pool;
    const Resampler *resampler;
    const Model *model;
    Sweep *sweep;
    Scatter *of_refits, *of_whole; /* For each value. The second is NULL without such fits. */
    Leader *leader;
    Refits *plans; /* One per value, or one for all where they are stages of one fit. */
    size_t plan_count;
} Sweeping;

/* The test rows' clusters are dealt into blocks, whose values have the rows' mean and its error. */
static Scatter scatter_of(Pool *pool, const Decomposed *model, Clusters clusters)
{
    size_t count = MIN(clusters.count, MOST_BLOCKS);
    double *blocks = NEW_ZEROS(pool, double, count), mean = model->totals.error;
    for (size_t row = 0; row < clusters.rows; row++)
        blocks[cluster_of(clusters, row) % count] += model->error[row] - mean;
    for (size_t i = 0; i < count; i++)
        blocks[i] = mean + blocks[i] * ((double)count / (double)clusters.rows);
    return (Scatter){.blocks = blocks,
                     .draws = pool_copy(pool, model->draw_errors, model->draws, sizeof(double)),
                     .block_count = count,
                     .draw_count = model->draws};
}

/* Sizes of a learning curve that are resampled in different ways have no draws in common. */
static double error_between_draws(Pool *pool, Scatter a, Scatter b)
{
    if (a.draw_count != b.draw_count)
        return hypot(error_of_draws(pool, a.draws, a.draw_count),
                     error_of_draws(pool, b.draws, b.draw_count));
    return paired_error(pool, a.draws, b.draws, (Clusters){a.draw_count, a.draw_count, NULL});
}

static double gap_error(Pool *pool, Scatter a, Scatter b)
{
    return hypot(
        paired_error(pool, a.blocks, b.blocks, (Clusters){a.block_count, a.block_count, NULL}),
        error_between_draws(pool, a, b));
}

/* The share of the training rows that one round of the resampler draws. */
static double share_of_round(const TestSet *test_set)
{
    switch (test_set->refitting) {
    case FROM_HALVES:
        return 0.5;
    case FROM_SUBSETS:
        return 1 / (double)test_set->rounds;
    case FROM_KFOLD:
        return 1 - 1 / (double)test_set->rounds;
    default:
        return 1;
    }
}

/* A size that the resampling cannot reach gets its error from plain random subsets. These are
 * large and alike, so half as many will do. */
static Refits refits_of_size(Pool *pool, Refits refits, double share)
{
    const Resampler *resampler = refits.resampler;
    double reach = share_of_round(&resampler->test_set);
    if (share == 1 && resampler->part)
        return refits_of_whole(pool, refits);
    if (share <= reach) {
        refits.train_share = share / reach;
        return refits;
    }
    refits.resampler =
        resampler_of_shuffles(pool, resampler, divide_up(resampler->test_set.rounds, 2));
    refits.train_share = share;
    return refits;
}

/* The refits for one value, or for all the stages of one fit. `word` spells the last value. */
static Refits plan_refits(const Sweeping *sweeping, const double *values, size_t count,
                          const char *word)
{
    Pool *pool = sweeping->pool;
    const Variation *variation = &sweeping->sweep->variation;
    Model *varied = model_copy(pool, sweeping->model);
    Refits refits = {sweeping->resampler, varied, {.count = count}, .train_share = 1};
    if (!variation->param)
        return refits_of_size(pool, refits, values[0]);
    Knob knob = model_knob(pool, varied, variation->key, "");
    if (word)
        knob_parse(pool, knob, word);
    else
        knob_set(pool, knob, values[count - 1], variation->as_shares);
    if (variation->param->staged)
        refits.stages = (Stages){knob.owner, values, count};
    return refits;
}

static void keep_if_leading(Pool *pool, Leader *leader, const Decomposed *model, Totals *point)
{
    if (leader->pool && leader->model.totals.error <= model->totals.error)
        return;
    if (leader->pool)
        pool_free(leader->pool);
    Pool *own = pool_new(pool);
    size_t rows = model->clusters.rows;
    Decomposed kept = {.totals = model->totals,
                       .error = pool_copy(own, model->error, rows, sizeof(double)),
                       .bias2 = pool_copy(own, model->bias2, rows, sizeof(double)),
                       .draw_products =
                           pool_copy(own, model->draw_products, model->draws, sizeof(double)),
                       .draws = model->draws,
                       .clusters = model->clusters};
    *leader = (Leader){own, kept, point};
}

/* Fills in `totals` and `scatters` for each stage. `leader` may be NULL. */
static void run_stages(Pool *pool, Refits refits, Totals *totals, Scatter *scatters, Leader *leader)
{
    const TestSet *test_set = &refits.resampler->test_set;
    Pool *scratch = pool_new(pool);
    refits.moments = NEW_ARRAY(scratch, Moments, refits.stages.count);
    for (size_t i = 0; i < refits.stages.count; i++)
        refits.moments[i] = moments_new(scratch, test_set, test_set->rounds);
    refits_run(&refits);
    for (size_t i = 0; i < refits.stages.count; i++) {
        Pool *finishing = pool_new(scratch);
        Decomposed model = moments_finish(finishing, &refits.moments[i]);
        totals[i] = model.totals;
        scatters[i] = scatter_of(pool, &model, test_set->clusters);
        if (leader && test_set->in_pairs && test_set->wants_ceiling)
            keep_if_leading(pool, leader, &model, &totals[i]);
        pool_free(finishing);
    }
    pool_free(scratch);
}

static size_t rows_of(Pool *pool, Refits refits)
{
    return resampler_sample_sizes(pool, refits.resampler, refits.train_share).mean;
}

static void run_whole(const Sweeping *sweeping, Refits refits, size_t first, Pool *scratch)
{
    Totals *whole = NEW_ARRAY(scratch, Totals, refits.stages.count);
    run_stages(sweeping->pool, refits_of_whole(scratch, refits), whole, sweeping->of_whole + first,
               NULL);
    for (size_t i = 0; i < refits.stages.count; i++)
        sweeping->sweep->points[first + i].whole_error = whole[i].error;
}

static void run_values(const Sweeping *sweeping, Refits refits, size_t first)
{
    Pool *scratch = pool_new(sweeping->pool);
    Sweep *sweep = sweeping->sweep;
    refits_prepare(scratch, &refits);
    double share = progress_claim();
    double for_whole = sweeping->of_whole ? whole_fit_share(&sweep->test_set) : 0;
    progress_begin(share * (1 - for_whole));
    run_stages(sweeping->pool, refits, sweep->points + first, sweeping->of_refits + first,
               sweeping->leader);
    size_t rows = rows_of(scratch, refits);
    for (size_t i = 0; i < refits.stages.count; i++)
        sweep->rows_per_fit[first + i] = rows;
    if (sweeping->of_whole) {
        progress_begin(share * for_whole);
        run_whole(sweeping, refits, first, scratch);
    }
    pool_free(scratch);
}

/* The points in order from the simplest. */
static size_t by_simplicity(const Sweep *sweep, size_t step)
{
    const Param *param = sweep->variation.param;
    return param && param->larger_is_simpler ? sweep->count - 1 - step : step;
}

/* The simpler value wins a tie. */
static size_t find_lowest(const Sweep *sweep, bool by_whole)
{
    size_t best = by_simplicity(sweep, 0);
    double lowest = INFINITY;
    for (size_t step = 0; step < sweep->count; step++) {
        size_t i = by_simplicity(sweep, step);
        double error = by_whole ? sweep->points[i].whole_error : sweep->points[i].error;
        if (error < lowest * (1 - 1e-12)) {
            best = i;
            lowest = error;
        }
    }
    return best;
}

/* Words such as "sqrt" have no place among the numbers, but "none" is more than any of them. */
static bool has_order(const Variation *variation)
{
    for (size_t i = 0; i < variation->count; i++)
        if (variation->words[i] && !string_equal(variation->words[i], "none"))
            return false;
    return true;
}

static size_t find_simplest(const Sweeping *sweeping)
{
    const double most_given_up = 0.02;
    const Sweep *sweep = sweeping->sweep;
    double lowest = sweep->points[sweep->best].error;
    for (size_t step = 0; by_simplicity(sweep, step) != sweep->best; step++) {
        size_t i = by_simplicity(sweep, step);
        double gap = sweep->points[i].error - lowest;
        if (gap <= most_given_up * lowest &&
            gap <=
                gap_error(sweeping->pool, sweeping->of_refits[i], sweeping->of_refits[sweep->best]))
            return i;
    }
    return sweep->best;
}

/* Whether the parameter takes any value beyond the end of the range at `index`. */
static bool can_go_further(const Variation *variation, size_t index)
{
    double value = variation->values[index];
    bool is_share =
        variation->as_shares && variation->param->kind == PARAM_COUNT_OR_SHARE && value <= 1;
    if (index == 0)
        return is_share || value > variation->param->least;
    return index == variation->count - 1 && value < (is_share ? 1 : variation->param->most);
}

/* `earlier` is the scatter before the last doubling, and `error` the error there. */
static MoreRows judge_more_rows(const Sweeping *sweeping, Scatter earlier, double error)
{
    const Sweep *sweep = sweeping->sweep;
    size_t last = sweep->count - 1;
    bool has_doubled = 2 * sweep->values[0] <= sweep->values[last];
    if (error == 0 || is_rounding(&sweep->test_set, error))
        return MORE_ROWS_HELP_LITTLE;
    if (earlier.block_count < 2)
        return MORE_ROWS_UNCLEAR;
    double margin = student_critical(0.05, earlier.block_count - 1) *
                    gap_error(sweeping->pool, earlier, sweeping->of_refits[last]) / error;
    bool is_clear = sweep->last_gain > margin;
    if (is_clear && sweep->last_gain >= LEAST_GAIN)
        return MORE_ROWS_SHOULD_HELP;
    if (!has_doubled)
        return MORE_ROWS_UNTRIED;
    if (sweep->last_gain + margin < LEAST_GAIN)
        return MORE_ROWS_HELP_LITTLE;
    return is_clear ? MORE_ROWS_MAY_HELP : MORE_ROWS_UNCLEAR;
}

/* Compares the end of the range at `end` with the value one doubling before it, or with the other
 * end if that is nearer. A value that the sweep skipped is fitted for the purpose. */
static void measure_last_doubling(const Sweeping *sweeping, size_t end)
{
    Sweep *sweep = sweeping->sweep;
    const double *values = sweep->values;
    double earlier = end == 0 ? 2 * values[0] : values[end] / 2;
    if (variation_is_whole(&sweep->variation))
        earlier = ceil(earlier);
    earlier = CLAMP(earlier, values[0], values[sweep->count - 1]);
    size_t index = 0;
    while (values[index] < earlier)
        index++;
    Totals totals = sweep->points[index];
    Scatter scatter = sweeping->of_refits[index];
    sweep->earlier_rows = sweep->rows_per_fit[index];
    if (values[index] != earlier) {
        Refits refits = plan_refits(sweeping, &earlier, 1, NULL);
        progress_begin(0);
        refits_prepare(sweeping->pool, &refits);
        run_stages(sweeping->pool, refits, &totals, &scatter, NULL);
        sweep->earlier_rows = rows_of(sweeping->pool, refits);
    }
    sweep->last_gain = totals.error > 0 ? 1 - sweep->points[end].error / totals.error : 0;
    if (is_learning_curve(sweep))
        sweep->more_rows = judge_more_rows(sweeping, scatter, totals.error);
}

/* Refits see fewer rows than the model that a user would keep, and so may favour too simple a one.
 */
static void check_on_whole(const Sweeping *sweeping)
{
    Sweep *sweep = sweeping->sweep;
    sweep->whole_best = find_lowest(sweep, true);
    Scatter best = sweeping->of_whole[sweep->whole_best];
    double error = sweep->points[sweep->simplest].whole_error;
    double saved = error - sweep->points[sweep->whole_best].whole_error;
    double saved_error = gap_error(sweeping->pool, sweeping->of_whole[sweep->simplest], best);
    if (!is_within_sampling_error(saved, saved_error, best.block_count, error))
        sweep->whole_saving = saved / error;
}

static void choose_values(const Sweeping *sweeping)
{
    Sweep *sweep = sweeping->sweep;
    const Variation *variation = &sweep->variation;
    sweep->best = sweep->simplest = find_lowest(sweep, false);
    sweep->last_gain = NAN;
    if (is_learning_curve(sweep))
        measure_last_doubling(sweeping, sweep->count - 1);
    else if (has_order(variation) && can_go_further(variation, sweep->best))
        measure_last_doubling(sweeping, sweep->best);
    sweep->still_falling = is_learning_curve(sweep) ? sweep->more_rows == MORE_ROWS_SHOULD_HELP
                                                    : sweep->last_gain >= LEAST_GAIN;
    /* The last size is one fit, and chance may lift it a little above the average before it. */
    if (is_learning_curve(sweep) && sweep->still_falling)
        sweep->best = sweep->simplest = sweep->count - 1;

    /* To go further and to stop short cannot both be the advice. */
    if (!is_learning_curve(sweep) && has_order(variation) && !sweep->still_falling &&
        !variation->param->simpler_is_unknown)
        sweep->simplest = find_simplest(sweeping);
    if (sweeping->of_whole)
        check_on_whole(sweeping);
}

static void run_plans(void *context)
{
    const Sweeping *sweeping = context;
    size_t together = sweeping->sweep->count / sweeping->plan_count;
    double share = progress_claim() / (double)sweeping->plan_count;
    for (size_t i = 0; i < sweeping->plan_count; i++) {
        progress_begin(share);
        run_values(sweeping, sweeping->plans[i], i * together);
    }
    choose_values(sweeping);
}

static void add_ceiling(Pool *pool, const Sweeping *sweeping, CrossTerms learned)
{
    Sweep *sweep = sweeping->sweep;
    Leader *leader = sweeping->leader;
    if (!leader->pool)
        return;
    ceiling_add(pool, &sweep->test_set, sweeping->resampler, learned, &leader->model, 1);
    if (!sweep->test_set.ceiling)
        return;
    for (size_t i = 0; i < sweep->count; i++)
        ceiling_split(sweep->test_set.ceiling, &sweep->points[i]);
    leader->point->bias_is_shown = leader->model.totals.bias_is_shown;
    sweep->judged = (size_t)(leader->point - sweep->points);
}

/* A file's learning curve ends at the fit that `fit` would make. */
static Variation with_all_rows(Pool *pool, Variation variation)
{
    if (variation.values[variation.count - 1] == 1)
        return variation;
    double *values = NEW_ARRAY(pool, double, variation.count + 1);
    memcpy(values, variation.values, variation.count * sizeof *values);
    values[variation.count++] = 1;
    variation.values = values;
    variation.words = NEW_ZEROS(pool, const char *, variation.count);
    return variation;
}

Sweep *sweep_run(Pool *pool, const Resampler *resampler, const Model *model, Variation variation)
{
    if (resampler->part && !variation.param)
        variation = with_all_rows(pool, variation);
    size_t count = variation.count, probes = resampler->probes.count;
    size_t together = variation.param && variation.param->staged ? count : 1;
    resampler_check_storage(2 * together * (resampler->test_set.count + probes));
    Sweep *sweep = NEW(pool, Sweep);
    *sweep = (Sweep){.test_set = resampler->test_set,
                     .model = model->label,
                     .variation = variation,
                     .count = count,
                     .values = variation.values,
                     .points = NEW_ARRAY(pool, Totals, count),
                     .rows_per_fit = NEW_ARRAY(pool, size_t, count),
                     .probed_rows = probes < resampler->clusters.rows ? probes : 0};
    Sweeping sweeping = {pool_new(pool), resampler, model, .sweep = sweep, .leader = &(Leader){0}};
    sweeping.of_refits = NEW_ARRAY(sweeping.pool, Scatter, count);
    if (resampler->part && variation.param)
        sweeping.of_whole = NEW_ARRAY(sweeping.pool, Scatter, count);

    size_t runs = count / together;
    Refits *plans = NEW_ARRAY(sweeping.pool, Refits, runs);
    for (size_t run = 0; run < runs; run++) {
        size_t first = run * together;
        plans[run] = plan_refits(&sweeping, variation.values + first, together,
                                 variation.words[first + together - 1]);
        refits_check(pool, &plans[run]);
    }
    sweeping.plans = plans;
    sweeping.plan_count = runs;
    CrossTerms learned = ceiling_learn_during(sweeping.pool, resampler, run_plans, &sweeping);
    add_ceiling(pool, &sweeping, learned);
    pool_free(sweeping.pool);
    return sweep;
}
