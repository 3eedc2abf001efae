#include "eval/decompose.h"

#include "base/parallel.h"
#include "base/sort.h"
#include "eval/chance.h"

typedef struct {
    const Refits *refits;
    size_t queries;
} Running;

/* One draw's predictions, and how well each stage fits its own training rows. */
typedef struct {
    double *predictions[2];
    double *train_squares, train_weight;
} Draw;

static void add_train_error(const Resampler *resampler, const Fit *fit, Draw *draw)
{
    const Problem *problem = fit->problem;
    for (size_t stage = 0; stage < fit->stages.count; stage++) {
        const double *probed =
            fit->predictions + stage * problem->queries + resampler->test_set.count;
        double squares = 0, weight = 0;
        for (size_t i = 0; i < resampler->probes.count; i++) {
            size_t row = row_at(resampler->probes, i);
            double miss = probed[i] - problem->target[row] * problem->unit;
            squares += fit->sample.draw_counts[row] * miss * miss;
            weight += fit->sample.draw_counts[row];
        }
        draw->train_squares[stage] += squares;
        draw->train_weight += stage == 0 ? weight : 0;
    }
}

static void fit_round(const Running *running, size_t round, double *predictions, Draw *draw,
                      Pool *scratch)
{
    const Refits *refits = running->refits;
    const Resampler *resampler = refits->resampler;
    const Problem *problem = resampler_problem(scratch, resampler, round);
    Fit fit = {refits->model,
               problem,
               refits->prepared,
               resampler_sample(scratch, resampler, round, refits->train_share),
               random_branch((Random){resampler->test_set.origin.seed}, round),
               refits->stages,
               predictions,
               NULL};
    if (!resampler->part)
        fit.prepared = model_prepare(scratch, fit.model, problem, (Usage){1, refits->train_share});
    model_fit(&fit, scratch);
    add_train_error(resampler, &fit, draw);
    if (refits->fits)
        memcpy(refits->fits + round * resampler->test_set.count, predictions,
               resampler->test_set.count * sizeof(double));
}

static void *fit_draw(void *context, size_t index, Pool *scratch)
{
    const Running *running = context;
    size_t stages = running->refits->stages.count,
           fits = fits_per_draw(&running->refits->resampler->test_set);
    double share = progress_claim();
    Draw *draw = NEW(scratch, Draw);
    draw->train_squares = NEW_ZEROS(scratch, double, stages);
    for (size_t i = 0; i < fits; i++) {
        progress_begin(share / (double)fits);
        draw->predictions[i] = NEW_ARRAY(scratch, double, stages * running->queries);
        Pool *fitting = pool_new(scratch);
        fit_round(running, index * fits + i, draw->predictions[i], draw, fitting);
        pool_free(fitting);
    }
    return draw;
}

static void add_draw(void *context, size_t index, void *result, Pool *scratch)
{
    const Running *running = context;
    const Draw *draw = result;
    for (size_t stage = 0; stage < running->refits->stages.count; stage++) {
        Moments *moments = &running->refits->moments[stage];
        size_t offset = stage * running->queries;
        moments_add(moments, draw->predictions[0] + offset,
                    draw->predictions[1] ? draw->predictions[1] + offset : NULL);
        moments->train_squares += draw->train_squares[stage];
        moments->train_weight += draw->train_weight;
    }
}

void refits_check(Pool *pool, const Refits *refits)
{
    Shape shape = refits->resampler->shape;
    shape.rows = resampler_sample_sizes(pool, refits->resampler, refits->train_share).least;
    model_check(refits->model, shape);
}

void refits_prepare(Pool *pool, Refits *refits)
{
    const Resampler *resampler = refits->resampler;
    if (!resampler->part)
        return;
    double rows = refits->train_share * (double)resampler->test_set.rows_per_fit;
    Usage usage = {resampler->test_set.rounds, rows / (double)resampler->part->rows};
    double share = progress_claim(), for_this = refits->model->type->slow_to_prepare ? 0.8 : 0;
    progress_begin(share * for_this);
    refits->prepared = model_prepare(pool, refits->model, resampler->part, usage);
    progress_begin(share * (1 - for_this) + progress_claim());
}

void refits_run(const Refits *refits)
{
    const TestSet *test_set = &refits->resampler->test_set;
    Running running = {refits, test_set->count + refits->resampler->probes.count};
    parallel_ordered((OrderedLoop){.count = test_set->rounds / fits_per_draw(test_set),
                                   .produce = fit_draw,
                                   .collect = add_draw,
                                   .context = &running,
                                   .backlog = refits->stages.count > 1 ? 1 : 2,
                                   .share = progress_claim()});
}

Refits refits_of_whole(Pool *pool, Refits refits)
{
    refits.resampler = resampler_of_shuffles(pool, refits.resampler, 1);
    refits.train_share = 1;
    refits.fits = NULL;
    return refits;
}

double whole_fit_share(const TestSet *test_set)
{
    double rows = (double)test_set->origin.train;
    return rows / (rows + (double)test_set->rounds * (double)test_set->rows_per_fit);
}

static Decomposed decompose_model(Pool *pool, Refits refits)
{
    const TestSet *test_set = &refits.resampler->test_set;
    Moments moments = moments_new(pool, test_set, test_set->rounds);
    refits.moments = &moments;
    refits_run(&refits);
    moments.clusters = clusters_of_errors(pool, test_set, moments.mean);
    Decomposed model = moments_finish(pool, &moments);
    model.name = refits.model->label;
    model.fits = refits.fits;
    return model;
}

static Decomposed assess_model(Pool *pool, Refits refits, bool fits_whole)
{
    const TestSet *test_set = &refits.resampler->test_set;
    Pool *scratch = pool_new(pool);
    refits_prepare(scratch, &refits);
    double share = progress_claim(), for_whole = fits_whole ? whole_fit_share(test_set) : 0;
    progress_begin(share * (1 - for_whole));
    Decomposed model = decompose_model(pool, refits);
    if (fits_whole) {
        progress_begin(share * for_whole);
        Decomposed whole = decompose_model(scratch, refits_of_whole(scratch, refits));
        model.whole_error = pool_copy(pool, whole.error, test_set->count, sizeof(double));
        model.totals.whole_error = whole.totals.error;
    }
    pool_free(scratch);
    return model;
}

static Decomposition *new_decomposition(Pool *pool, TestSet test_set, size_t models)
{
    Decomposition *result = NEW(pool, Decomposition);
    *result = (Decomposition){test_set, NEW_ZEROS(pool, Decomposed, models), .model_count = models};
    return result;
}

Decomposition *decompose_models(Pool *pool, const Resampler *resampler, Models models,
                                bool keep_fits)
{
    const TestSet *test_set = &resampler->test_set;
    Refits refits = {resampler, .stages = {.count = 1}, .train_share = 1};
    resampler_check_storage(keep_fits ? test_set->rounds * test_set->count * models.count : 0);
    for (size_t i = 0; i < models.count; i++) {
        refits.model = models.items[i];
        refits_check(pool, &refits);
    }
    Decomposition *result = new_decomposition(pool, *test_set, models.count);
    bool fits_whole = resampler->part && has_verdict(result);
    double share = progress_claim() / models_effort(models);
    for (size_t i = 0; i < models.count; i++) {
        refits.model = models.items[i];
        refits.fits =
            keep_fits ? NEW_ARRAY(pool, double, test_set->rounds * test_set->count) : NULL;
        progress_begin(share * model_effort(refits.model));
        result->models[i] = assess_model(pool, refits, fits_whole);
    }
    return result;
}

/* Fits from elsewhere may depend on features that the file lacks. Then they jump about from one row
 * to the next, and lines through them would be a scribble. */
static bool runs_smoothly(Pool *pool, const TestSet *test_set, const double *average)
{
    const double *ordered = gather(
        pool, average, sort_order(pool, test_set->along.values, test_set->count), test_set->count);
    double jumps = 0,
           deviation = deviation_of(ordered, test_set->count, mean_of(ordered, test_set->count));
    for (size_t i = 1; i < test_set->count; i++)
        jumps += (ordered[i] - ordered[i - 1]) * (ordered[i] - ordered[i - 1]);
    return jumps / (double)test_set->count <= 0.1 * deviation * deviation;
}

Decomposition *decompose_columns(Pool *pool, const Dataset *dataset, TestSet test_set,
                                 const Columns *sets, Strings names)
{
    test_set.rounds = test_set.fewest_rounds = sets[0].count;
    for (size_t i = 1; i < names.count; i++) {
        test_set.rounds = MAX(test_set.rounds, sets[i].count);
        test_set.fewest_rounds = MIN(test_set.fewest_rounds, sets[i].count);
    }
    Decomposition *result = new_decomposition(pool, test_set, names.count);
    size_t step = fits_per_draw(&test_set);
    for (size_t i = 0; i < names.count; i++) {
        if (sets[i].count % step)
            fail("%s: --resample halves takes the fits in pairs, but %s has %zu columns",
                 dataset->table->source, names.items[i], sets[i].count);
        Moments moments = moments_new(pool, &test_set, sets[i].count);
        double *fits = NEW_ARRAY(pool, double, sets[i].count *test_set.count);
        for (size_t round = 0; round < sets[i].count; round++) {
            double *fit = fits + round * test_set.count;
            for (size_t row = 0; row < test_set.count; row++)
                fit[row] = sets[i].items[round]->values[row_at(dataset->rows, row)];
        }
        for (size_t round = 0; round < sets[i].count; round += step) {
            const double *fit = fits + round * test_set.count;
            moments_add(&moments, fit, test_set.in_pairs ? fit + test_set.count : NULL);
        }
        Decomposed *model = &result->models[i];
        moments.clusters = clusters_of_errors(pool, &test_set, moments.mean);
        *model = moments_finish(pool, &moments);
        model->name = names.items[i];
        model->fits = fits;
        result->test_set.fits_are_curves =
            result->test_set.fits_are_curves && runs_smoothly(pool, &test_set, model->average);
    }
    return result;
}

static Clusters coarser_clusters(const Decomposed *a, const Decomposed *b)
{
    return a->clusters.count < b->clusters.count ? a->clusters : b->clusters;
}

/* Both models met the same test rows, and our own refits the same training sets, so only the
 * differences scatter. Few draws say little of their own scatter, which Welch's rule allows for. */
static bool refits_tie(Pool *pool, const TestSet *test_set, const Decomposed *best,
                       const Decomposed *next)
{
    size_t draws = MIN(best->draws, next->draws), clusters = coarser_clusters(best, next).count;
    double over_rows = paired_error(pool, best->error, next->error, coarser_clusters(best, next));
    double over_draws = test_set->refitting == FROM_FILE
                            ? hypot(error_of_draws(pool, best->draw_errors, best->draws),
                                    error_of_draws(pool, next->draw_errors, next->draws))
                            : paired_error(pool, best->draw_errors, next->draw_errors,
                                           (Clusters){draws, draws, NULL});
    double error = hypot(over_rows, over_draws);
    if (over_draws > 0 && clusters > 1) {
        double freedom = 1 / (pow(over_rows / error, 4) / (double)(clusters - 1) +
                              pow(over_draws / error, 4) / (double)(draws - 1));
        clusters = (size_t)rint(freedom) + 1;
    }
    return is_within_sampling_error(next->totals.error - best->totals.error, error, clusters,
                                    next->totals.error);
}

static Comparison compare_best_two(Pool *pool, const Decomposition *decomposition, bool by_whole)
{
    const TestSet *test_set = &decomposition->test_set;
    double *errors = NEW_ARRAY(pool, double, decomposition->model_count);
    for (size_t i = 0; i < decomposition->model_count; i++) {
        const Totals *totals = &decomposition->models[i].totals;
        errors[i] = by_whole ? totals->whole_error : totals->error;
    }
    Leaders leaders = find_leaders(errors, decomposition->model_count);
    const Decomposed *best = &decomposition->models[leaders.best],
                     *next = &decomposition->models[leaders.next];
    Comparison comparison = {.best = best,
                             .next = next,
                             .saving = (errors[leaders.next] - errors[leaders.best]) /
                                       errors[leaders.next]};
    if (by_whole)
        comparison.within_sampling_error = !has_clear_lead(
            pool, best->whole_error, next->whole_error, coarser_clusters(best, next));
    else
        comparison.within_sampling_error = refits_tie(pool, test_set, best, next);
    return comparison;
}

Verdict decomposition_verdict(Pool *pool, const Decomposition *decomposition)
{
    Verdict verdict = {.refits = compare_best_two(pool, decomposition, false)};
    const Totals *best = &verdict.refits.best->totals, *next = &verdict.refits.next->totals;
    verdict.variance_share =
        (next->variance_corrected - best->variance_corrected) / (next->error - best->error);
    if (decomposition->models[0].whole_error)
        verdict.whole = compare_best_two(pool, decomposition, true);
    return verdict;
}
