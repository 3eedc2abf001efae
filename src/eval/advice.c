#include "eval/advice.h"

#include "eval/comparison.h"
#include "eval/validate.h"

#define WORTHWHILE_SAVING 0.15

typedef struct {
    Pool *pool;
    const Dataset *dataset;
    Models models;
    const Predictions *predictions;
    const Decomposition *decomposition;
    size_t best;
} Evidence;

/* Whether the model can only be a weighted sum of the features. */
static bool is_straight(Pool *pool, const Model *model)
{
    if (model->base)
        return is_straight(pool, model->base);
    return model->type->has_equation &&
           model_knob(pool, model_copy(pool, model), "degree", "").setting->number == 1;
}

static double saving(double error, double rival_error)
{
    return 1 - error / rival_error;
}

/* The squared errors of a fit on all the training rows, at the test rows that the refits had. */
static const double *errors_on_all_rows(const Evidence *evidence, size_t index)
{
    const Predictions *predictions = evidence->predictions;
    const Predicted *model = &predictions->models[index];
    if (predictions->origin.testing != TESTED_ON_HELD_OUT) {
        Dataset held_out = *evidence->dataset;
        held_out.plan.is_small = false;
        held_out.plan.folds = 0;
        Models one = {&evidence->models.items[index], 1};
        predictions = predictions_of_models(evidence->pool, &held_out, one);
        model = predictions->models;
    }
    double *errors = NEW_ARRAY(evidence->pool, double, predictions->rows.count);
    for (size_t row = 0; row < predictions->rows.count; row++) {
        double miss = model->values[row] - predictions->truth[row];
        errors[row] = miss * miss;
    }
    return errors;
}

/* The share of the error that the second half of the rows removed, or 0 if chance could have. */
static double gain_from_rows(const Evidence *evidence, size_t index)
{
    const Decomposed *on_half = &evidence->decomposition->models[index];
    const double *on_all = errors_on_all_rows(evidence, index);
    if (!has_clear_lead(evidence->pool, on_all, on_half->error, on_half->clusters))
        return 0;
    return saving(mean_of(on_all, on_half->clusters.rows), on_half->totals.error);
}

static bool is_as_good_as_best(const Evidence *evidence, size_t index)
{
    const Predicted *models = evidence->predictions->models;
    return index == evidence->best || !is_clearly_better(evidence->pool, evidence->predictions,
                                                         &models[evidence->best], &models[index]);
}

/* A model that is level with the best, and still gains from rows, would lead with more of them. */
static bool shows_more_rows(const Evidence *evidence, Advice *advice)
{
    enum { FEWEST_TEST_ROWS = 10 }; /* Fewer say too little about their own scatter. */
    const TestSet *test_set = &evidence->decomposition->test_set;
    if (test_set->refitting != FROM_HALVES || test_set->origin.testing != TESTED_ON_HELD_OUT ||
        test_set->count < FEWEST_TEST_ROWS)
        return false;
    *advice = (Advice){.kind = ADVICE_MORE_ROWS};
    for (size_t i = 0; i < evidence->models.count; i++) {
        if (!is_as_good_as_best(evidence, i))
            continue;
        double gain = gain_from_rows(evidence, i);
        if (gain >= WORTHWHILE_SAVING && (!advice->model || i == evidence->best)) {
            advice->model = evidence->models.items[i]->label;
            advice->rival =
                i == evidence->best ? NULL : evidence->models.items[evidence->best]->label;
            advice->share = gain;
        }
    }
    return advice->model != NULL;
}

/* This takes the noise itself. A ceiling cannot show it, as the noise may be far below. */
static bool shows_near_limit(const Evidence *evidence, Advice *advice)
{
    const double little = 0.1;
    const Totals *totals = &evidence->decomposition->models[evidence->best].totals;
    const Predicted *best = &evidence->predictions->models[evidence->best];
    if (isnan(totals->noise) || totals->noise_is_too_large)
        return false;
    *advice = (Advice){.kind = ADVICE_NEAR_LIMIT,
                       .model = best->name,
                       .share = fmax(0, saving(totals->noise, best->metrics.mse))};
    return advice->share <= little;
}

static bool has_positive_target(const Dataset *dataset)
{
    for (size_t i = 0; i < dataset->rows.count; i++)
        if (!(dataset->target->values[row_at(dataset->rows, i)] > 0))
            return false;
    return true;
}

/* The straight model of least error that is no ensemble, or NULL. */
static const Model *best_plain_line(const Evidence *evidence)
{
    const uint32_t *order = models_by_error(evidence->pool, evidence->predictions);
    for (size_t i = 0; i < evidence->models.count; i++) {
        const Model *model = evidence->models.items[order[i]];
        if (!model->base && is_straight(evidence->pool, model))
            return model;
    }
    return NULL;
}

typedef struct {
    const Evidence *evidence;
    const Model *line;
    const Predicted *predicted;
} LogTrial;

static void fit_to_logarithm(void *context)
{
    LogTrial *trial = context;
    Pool *pool = trial->evidence->pool;
    Model *model = model_copy(pool, trial->line);
    model->logs_target = true;
    /* Verdicts know a model by its label's address, so this one needs a label of its own. */
    model->label = string_copy(pool, model->label);
    Models one = {&(const Model *){model}, 1};
    trial->predicted = predictions_of_models(pool, trial->evidence->dataset, one)->models;
}

/* Where effects multiply, a line through the target's logarithm can beat every flexible model, and
 * it takes only one cheap fit to find out. */
static bool shows_logarithm(const Evidence *evidence, Advice *advice)
{
    const Model *line = best_plain_line(evidence);
    if (!line || line->logs_target || !has_positive_target(evidence->dataset))
        return false;
    LogTrial trial = {.evidence = evidence, .line = line};
    Failure failure;
    /* A prediction may overflow, which must not cost the user the report. */
    if (!attempt_on_input(fit_to_logarithm, &trial, &failure))
        return false;
    const Predicted *tried = trial.predicted,
                    *best = &evidence->predictions->models[evidence->best];
    *advice = (Advice){.kind = ADVICE_LOGARITHM,
                       .model = line->label,
                       .rival = best->name,
                       .share = saving(tried->metrics.mse, best->metrics.mse)};
    return is_ranked(tried) && advice->share >= WORTHWHILE_SAVING &&
           is_clearly_better(evidence->pool, evidence->predictions, tried, best);
}

/* Compares the best model with the best of the other kind, straight or flexible. */
static bool shows_a_better_kind(const Evidence *evidence, Advice *advice)
{
    Pool *pool = evidence->pool;
    const Predicted *models = evidence->predictions->models, *best = &models[evidence->best],
                    *rival = NULL;
    /* Nothing is known of an outside model's kind. */
    if (evidence->models.items[evidence->best]->outside)
        return false;
    bool best_is_straight = is_straight(pool, evidence->models.items[evidence->best]);
    for (size_t i = 0; i < evidence->models.count; i++) {
        const Model *model = evidence->models.items[i];
        bool is_other_kind = model->type != &mean_model && !model->outside &&
                             is_straight(pool, model) != best_is_straight;
        if (is_other_kind && (!rival || models[i].metrics.mse < rival->metrics.mse))
            rival = &models[i];
    }
    /* A simpler model that leads need not lead clearly to be the one to take. */
    if (!rival ||
        (!best_is_straight && !is_clearly_better(pool, evidence->predictions, best, rival)))
        return false;
    *advice = (Advice){.kind = best_is_straight ? ADVICE_SIMPLER : ADVICE_MORE_FLEXIBLE,
                       .model = best->name,
                       .rival = rival->name,
                       .share = saving(best->metrics.mse, rival->metrics.mse)};
    return true;
}

AdviceList advise(Pool *pool, const Dataset *dataset, Models models, const Predictions *predictions,
                  const Decomposition *decomposition)
{
    const Predicted *best = predictions_standing(pool, predictions).best;
    Evidence evidence = {.pool = pool,
                         .dataset = dataset,
                         .models = models,
                         .predictions = predictions,
                         .decomposition = decomposition,
                         .best = (size_t)(best - predictions->models)};
    AdviceList list = {0};
    const double next_to_nothing = 0.02;
    /* Among models that have learned nothing, who leads and who gains is chance. */
    if (best->against_mean != MEAN_BEATEN || best->saving_on_mean < next_to_nothing)
        return list;
    /* On the training rows the most flexible model leads, whatever it is worth. */
    if (predictions->origin.testing == TESTED_ON_TRAINING)
        return list;
    /* Where only noise or rounding is left, no number of rows can remove it. */
    bool is_exact = best->metrics.r2 > 1 - 1e-9;
    /* The other advice is about models that this one has beaten. */
    if (!is_exact && shows_logarithm(&evidence, list.items)) {
        list.count++;
        return list;
    }
    if (shows_near_limit(&evidence, &list.items[list.count]) ||
        (!is_exact && shows_more_rows(&evidence, &list.items[list.count])))
        list.count++;
    if (shows_a_better_kind(&evidence, &list.items[list.count]))
        list.count++;
    return list;
}
