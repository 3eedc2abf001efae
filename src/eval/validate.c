#include "eval/validate.h"

#include "base/format.h"
#include "base/parallel.h"
#include "base/sort.h"
#include "base/stats.h"

static Predictions *new_predictions(Pool *pool, const Study *study, Origin origin, Rows rows,
                                    size_t models)
{
    Predictions *result = NEW(pool, Predictions);
    *result = (Predictions){origin,
                            rows,
                            column_at(pool, study->table, study->target, rows),
                            study_along(pool, study, study->along, rows),
                            NEW_ZEROS(pool, Predicted, models),
                            models};
    return result;
}

Predictions *predictions_of_columns(Pool *pool, const Study *study, Columns predictions)
{
    if (predictions.count > LIMIT_MODELS)
        fail("%s: more than %d prediction columns, which is the limit; choose some with --pred",
             study->table->source, LIMIT_MODELS);
    Predictions *result =
        new_predictions(pool, study, study_origin(study), study->rows, predictions.count);
    result->units = study_units(pool, study);
    for (size_t i = 0; i < predictions.count; i++) {
        Predicted *model = &result->models[i];
        model->name = predictions.items[i]->name;
        model->values = column_at(pool, study->table, predictions.items[i], study->rows);
        model->metrics =
            metrics_of(pool, result->truth, model->values, study->rows.count, &result->units);
    }
    return result;
}

/* Task 0 is the hold-out, and the rest are the folds. All models share each one's encoded rows. */
typedef struct {
    Pool *pool;
    const Study *study;
    Models models;
    Predictions *result;
    Partition holdout;
    Folds folds;
    const double *truth;
    double *out_of_fold; /* A row of all usable rows per model. */
} Validation;

static double *fit_once(Pool *pool, const Model *model, const Problem *problem, Random random,
                        Equation *equation)
{
    double *predictions = NEW_ARRAY(pool, double, problem->queries);
    Pool *scratch = pool_new(pool);
    Fit fit = {model,
               problem,
               model_prepare(scratch, model, problem, (Usage){1, 1}),
               sample_of_all(scratch, problem->rows),
               random,
               {.count = 1},
               predictions,
               equation};
    model_fit(&fit, scratch);
    pool_free(scratch);
    return predictions;
}

static void keep_holdout(const Validation *validation, size_t index, const Problem *problem,
                         Random random)
{
    const Model *model = validation->models.items[index];
    Predicted *predicted = &validation->result->models[index];
    if (model->type->has_equation) {
        predicted->equation = NEW(validation->pool, Equation);
        predicted->equation->pool = validation->pool;
    }
    predicted->values = fit_once(validation->pool, model, problem, random, predicted->equation);
}

static void keep_fold(const Validation *validation, size_t index, size_t fold, Rows test,
                      const double *predictions, Pool *scratch)
{
    const double *truth = gather(scratch, validation->truth, test.items, test.count);
    validation->result->models[index].fold_r2[fold] =
        metrics_of(scratch, truth, predictions, test.count, NULL).r2;
    for (size_t i = 0; i < test.count; i++)
        validation->out_of_fold[index * validation->study->rows.count + test.items[i]] =
            predictions[i];
}

static void *run_task(void *context, size_t task, Pool *scratch)
{
    const Validation *validation = context;
    Models models = validation->models;
    double share = progress_claim() / models_effort(models);
    Partition partition =
        task ? folds_get(scratch, &validation->folds, task - 1) : validation->holdout;
    const Problem *problem =
        study_problem(scratch, validation->study, partition.train, partition.test);
    Random random = random_branch((Random){validation->study->plan.seed}, task);
    for (size_t i = 0; i < models.count; i++) {
        progress_begin(share * model_effort(models.items[i]));
        if (task)
            keep_fold(validation, i, task - 1, partition.test,
                      fit_once(scratch, models.items[i], problem, random, NULL), scratch);
        else
            keep_holdout(validation, i, problem, random);
    }
    return NULL;
}

/* Returns the fewest rows that any fold trains on. */
static size_t plan_folds(Pool *pool, Validation *validation, Units units)
{
    const Study *study = validation->study;
    const TestPlan *plan = &study->plan;
    if (plan->folds + plan->ordered > units.count)
        fail("%s: --cv %zu needs more than the %s there are", study->table->source, plan->folds,
             format_counted(pool, units.count, plan->group ? "group" : "row"));
    validation->folds =
        folds_plan(pool, units, plan->folds, plan->ordered, !plan->folds_in_order, plan->seed);
    validation->truth = column_at(pool, study->table, study->target, study->rows);
    validation->out_of_fold = NEW_ARRAY(pool, double, validation->models.count *units.rows);
    for (size_t i = 0; i < validation->models.count; i++)
        validation->result->models[i].fold_r2 = NEW_ARRAY(pool, double, plan->folds);

    size_t fewest = SIZE_MAX; /* Without groups, that is the first fold. */
    for (size_t fold = 0; fold < (plan->group ? plan->folds : 1); fold++) {
        Pool *scratch = pool_new(pool);
        fewest = MIN(fewest, folds_get(scratch, &validation->folds, fold).train.count);
        pool_free(scratch);
    }
    return fewest;
}

/* Folds that only look forward never test the first rows. */
static Predictions *score_folds(Pool *pool, const Validation *validation)
{
    const Study *study = validation->study;
    size_t rows = study->rows.count, folds = validation->folds.count;
    size_t tested = validation->folds.forward ? rows / (folds + 1) * folds : rows;
    Rows last = {sequence(pool, rows) + rows - tested, tested};
    Predictions *pooled =
        new_predictions(pool, study, validation->result->origin, rows_pick(pool, study->rows, last),
                        validation->models.count);
    for (size_t i = 0; i < pooled->model_count; i++) {
        Predicted *model = &validation->result->models[i];
        pooled->models[i] =
            (Predicted){model->name, .values = validation->out_of_fold + (i + 1) * rows - tested};
        model->pooled_r2 =
            metrics_of(pool, pooled->truth, pooled->models[i].values, tested, NULL).r2;
        for (size_t fold = 0; fold < folds; fold++)
            model->mean_r2 += model->fold_r2[fold] / (double)folds;
    }
    return pooled;
}

Predictions *predictions_of_models(Pool *pool, const Study *study, Models models)
{
    Origin origin = study_origin(study);
    Units units = study_units(pool, study);
    Validation validation = {pool, study, models,
                             .holdout = study_holdout(pool, study, units, &origin)};
    Rows test = validation.holdout.test;
    Predictions *result = validation.result =
        new_predictions(pool, study, origin, rows_pick(pool, study->rows, test), models.count);
    size_t fewest =
        origin.folds ? MIN(plan_folds(pool, &validation, units), origin.train) : origin.train;
    for (size_t i = 0; i < models.count; i++)
        model_check(models.items[i], study_shape(study, fewest));

    parallel_ordered(
        (OrderedLoop){1 + origin.folds, run_task, NULL, &validation, .share = progress_claim()});

    /* A score on the training rows says nothing of new ones, so it gets no interval. */
    bool held_out = origin.testing != TESTED_ON_TRAINING;
    result->units = study_test_units(pool, study, units, test);
    for (size_t i = 0; i < models.count; i++) {
        Predicted *model = &result->models[i];
        model->name = models.items[i]->label;
        model->metrics = metrics_of(pool, result->truth, model->values, test.count,
                                    held_out ? &result->units : NULL);
    }
    Predictions *pooled = origin.folds ? score_folds(pool, &validation) : NULL;
    result->out_of_fold = held_out ? NULL : pooled;
    return result;
}

const uint32_t *predictions_order(Pool *pool, const Predictions *predictions)
{
    double *errors = NEW_ARRAY(pool, double, predictions->model_count);
    for (size_t i = 0; i < predictions->model_count; i++)
        errors[i] = predictions->models[i].metrics.rmse;
    return sort_order(pool, errors, predictions->model_count);
}

Standing predictions_standing(Pool *pool, const Predictions *predictions)
{
    const uint32_t *order = predictions_order(pool, predictions);
    Standing standing = {.best = &predictions->models[order[0]]};
    if (predictions->model_count < 2)
        return standing;

    standing.next = &predictions->models[order[1]];
    size_t rows = predictions->rows.count;
    double *gaps = NEW_ARRAY(pool, double, rows),
           unit = fmax(standing.next->metrics.rmse, G_MINDOUBLE);
    for (size_t i = 0; i < rows; i++) {
        double best = (predictions->truth[i] - standing.best->values[i]) / unit,
               next = (predictions->truth[i] - standing.next->values[i]) / unit;
        gaps[i] = next * next - best * best;
    }
    standing.within_sampling_error = is_within_sampling_error(
        mean_of(gaps, rows), standard_error(pool, gaps, predictions->units),
        predictions->units.count, 1);
    pool_release(pool, gaps);
    return standing;
}
