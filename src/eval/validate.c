#include "eval/validate.h"

#include "base/format.h"

#include "base/parallel.h"
#include "base/sort.h"
#include "base/stats.h"
#include "eval/fold_encoding.h"
#include "eval/fold_shortcuts.h"

/* The first task fits on the training rows of the hold-out, and the rest on those of the folds. All
 * models share each task's encoded rows. */
typedef struct {
    Pool *pool;
    const Dataset *dataset;
    Models models;
    Predicted *predicted;
    Origin origin;
    Partition holdout;
    double holdout_mean;
    Strings cycles; /* The features that the hold-out made of dates. */
    SoleFeature *sole_feature;
    Folds folds;
    Shortcuts shortcuts;
    const double *truth; /* These three have all the usable rows. */
    double *fold_means;  /* NaN where no fold tests the row. */
    double *out_of_fold; /* A row for each model. */
} Validation;

static double training_mean(const Problem *problem)
{
    return mean_of(problem->target, problem->rows) * problem->unit;
}

static void fit_holdout_model(const Validation *validation, const Model *model,
                              const Problem *problem, Predicted *predicted, Pool *scratch)
{
    Pool *pool = validation->pool;
    const SoleFeature *feature = validation->sole_feature;
    bool has_curve = curve_can_be_traced(feature, model);
    if (model->type->has_equation) {
        predicted->equation = NEW(pool, Equation);
        predicted->equation->pool = pool;
    }
    /* Where the folds give the scores, a fit on all the rows serves only for these two. */
    if (validation->origin.testing == TESTED_OUT_OF_FOLD && !predicted->equation && !has_curve)
        return;
    const Problem *asked =
        has_curve ? problem_with_grid(scratch, problem, feature, predicted->equation) : problem;
    Random random = random_branch((Random){validation->origin.seed}, 0);
    predicted->values = fit_on_all_rows(pool, model, asked, random, predicted->equation);
    if (has_curve)
        predicted->curve =
            curve_of(pool, feature, predicted->values + problem->queries, predicted->equation);
}

static void fit_holdout(Validation *validation, Pool *scratch)
{
    Pool *pool = validation->pool;
    Models models = validation->models;
    double share = progress_claim() / models_effort(models);
    Partition holdout = validation->holdout;
    bool queries_training =
        validation->dataset->shows_training && validation->origin.testing == TESTED_ON_HELD_OUT;
    Rows query =
        queries_training ? rows_joined(scratch, holdout.test, holdout.train) : holdout.test;
    const Problem *problem = dataset_problem(scratch, validation->dataset, holdout.train, query);
    validation->sole_feature = sole_feature_of(pool, problem);
    validation->holdout_mean = training_mean(problem);
    for (const Input *input = problem->inputs; input < problem->inputs + problem->width; input++)
        if (input->name != input->column->name)
            strings_add(pool, &validation->cycles, string_copy(pool, input->name));
    for (size_t i = 0; i < models.count; i++) {
        const Model *model = models.items[i];
        Predicted *predicted = &validation->predicted[i];
        progress_begin(share * model_effort(model));
        fit_holdout_model(validation, model, problem, predicted, scratch);
        if (queries_training)
            predicted->training_values = predicted->values + holdout.test.count;
        for (size_t j = 0; predicted->equation && j < predicted->equation->count; j++)
            predicted->equation->items[j].name =
                string_copy(pool, predicted->equation->items[j].name);
    }
}

static void fit_fold(const Validation *validation, size_t fold, Pool *scratch)
{
    Models models = validation->models;
    double share = progress_claim() / models_effort(models);
    Partition partition = folds_get(scratch, &validation->folds, fold);
    Rows test = partition.test;
    const Problem *problem = dataset_problem(scratch, validation->dataset, partition.train, test);
    Random random = random_branch((Random){validation->origin.seed}, fold + 1);
    const double *truth = gather(scratch, validation->truth, test.items, test.count);
    double mean = training_mean(problem);
    for (size_t row = 0; row < test.count; row++)
        validation->fold_means[test.items[row]] = mean;
    for (size_t i = 0; i < models.count; i++) {
        progress_begin(share * model_effort(models.items[i]));
        if (validation->shortcuts.is_done[i * validation->folds.count + fold])
            continue;
        const double *values = fit_on_all_rows(scratch, models.items[i], problem, random, NULL);
        validation->predicted[i].fold_r2[fold] =
            metrics_of(scratch, truth, values, test.count, NULL).r2;
        double *out_of_fold = validation->out_of_fold + i * validation->dataset->rows.count;
        for (size_t row = 0; row < test.count; row++)
            out_of_fold[test.items[row]] = values[row];
    }
}

static void *run_task(void *context, size_t task, Pool *scratch)
{
    Validation *validation = context;
    if (task == 0)
        fit_holdout(validation, scratch);
    else
        fit_fold(validation, validation->shortcuts.left.items[task - 1], scratch);
    return NULL;
}

static void fit_models(Validation *validation)
{
    FoldResults results = {.truth = validation->truth,
                           .training_means = validation->fold_means,
                           .out_of_fold = validation->out_of_fold,
                           .predicted = validation->predicted};
    validation->shortcuts = folds_take_shortcuts(validation->pool, validation->dataset,
                                                 &validation->folds, validation->models, results);
    parallel_ordered((OrderedLoop){.count = 1 + validation->shortcuts.left.count,
                                   .produce = run_task,
                                   .context = validation,
                                   .share = progress_claim()});
}

static void plan_folds(Validation *validation, Clusters clusters)
{
    Pool *pool = validation->pool;
    const Dataset *dataset = validation->dataset;
    const TestPlan *plan = &dataset->plan;
    bool forward = plan->kind == SPLIT_ORDERED;
    if (plan->folds + forward > clusters.count)
        fail("%s: --cv %zu needs more than the %s there are", dataset->table->source, plan->folds,
             format_counted(pool, clusters.count, dataset_cluster_noun(dataset, clusters)));
    validation->folds =
        folds_plan(pool, clusters, plan->folds, forward, !plan->folds_in_order, plan->seed);
    validation->truth = column_at(pool, dataset->table, dataset->target, dataset->rows);
    validation->out_of_fold = NEW_ARRAY(pool, double, clusters.rows * validation->models.count);
    validation->fold_means = NEW_ARRAY(pool, double, clusters.rows);
    for (size_t row = 0; row < clusters.rows; row++)
        validation->fold_means[row] = NAN;
    for (size_t i = 0; i < validation->models.count; i++)
        validation->predicted[i].fold_r2 = NEW_ARRAY(pool, double, plan->folds);
}

/* The fewest and the most rows that a fold trains on. */
static Range fold_sizes(const Validation *validation)
{
    const Folds *folds = &validation->folds;
    Pool *scratch = pool_new(validation->pool);
    Range sizes = RANGE_EMPTY;
    if (folds->forward) {
        sizes.low = (double)folds_get(scratch, folds, 0).train.count;
        sizes.high = (double)folds_get(scratch, folds, folds->count - 1).train.count;
    } else {
        FoldTests tests = fold_tests(scratch, folds);
        for (size_t fold = 0; fold < folds->count; fold++) {
            size_t tested = fold_test_rows(&tests, fold).count;
            sizes = range_with(sizes, (double)(folds->clusters.rows - tested));
        }
    }
    pool_free(scratch);
    return sizes;
}

/* Returns the places that the folds tested: those that only look forward never test the first. */
static Rows score_folds(const Validation *validation)
{
    Pool *pool = validation->pool;
    size_t rows = validation->dataset->rows.count, folds = validation->folds.count;
    Rows tested = {NEW_ARRAY(pool, uint32_t, rows), 0};
    for (size_t row = 0; row < rows; row++)
        if (!isnan(validation->fold_means[row]))
            tested.items[tested.count++] = (uint32_t)row;
    const double *truth = gather(pool, validation->truth, tested.items, tested.count);
    for (size_t i = 0; i < validation->models.count; i++) {
        Predicted *model = &validation->predicted[i];
        const double *values =
            gather(pool, validation->out_of_fold + i * rows, tested.items, tested.count);
        model->pooled_r2 = metrics_of(pool, truth, values, tested.count, NULL).r2;
        for (size_t fold = 0; fold < folds; fold++)
            model->mean_r2 += model->fold_r2[fold] / (double)folds;
        if (validation->origin.testing == TESTED_OUT_OF_FOLD)
            model->values = values;
    }
    return tested;
}

/* Decides what is held out, and refuses a model that the fewest training rows would not allow. */
static void plan_validation(Validation *validation, Clusters clusters)
{
    const Dataset *dataset = validation->dataset;
    Origin *origin = &validation->origin;
    bool by_folds = dataset->plan.is_small || (dataset->plan.folds && dataset->plan.test_size == 0);
    if (by_folds) {
        validation->holdout = (Partition){{NULL, clusters.rows}, {NULL, 1}};
        origin->testing = TESTED_OUT_OF_FOLD;
        origin->is_small = dataset->plan.is_small;
    } else {
        validation->holdout = dataset_holdout(validation->pool, dataset, clusters, origin);
    }
    size_t fewest = validation->holdout.train.count;
    if (origin->folds) {
        plan_folds(validation, clusters);
        Range sizes = fold_sizes(validation);
        fewest = MIN(fewest, (size_t)sizes.low);
        origin->train = by_folds ? (size_t)sizes.high : origin->train;
    }
    for (size_t i = 0; i < validation->models.count; i++)
        model_check(validation->models.items[i], dataset_shape(dataset, fewest));
}

static const double *training_means_at(const Validation *validation, Rows test)
{
    if (validation->origin.testing == TESTED_OUT_OF_FOLD)
        return gather(validation->pool, validation->fold_means, test.items, test.count);
    double *means = NEW_ARRAY(validation->pool, double, test.count);
    for (size_t i = 0; i < test.count; i++)
        means[i] = validation->holdout_mean;
    return means;
}

/* The rows that were only trained on: with forward folds, those before the first. */
static Rows rows_before_test(const Validation *validation, Rows test)
{
    if (validation->origin.testing == TESTED_ON_HELD_OUT)
        return validation->holdout.train;
    Rows untested = {0};
    size_t rows = validation->dataset->rows.count;
    for (size_t row = 0; row < rows && test.count < rows; row++)
        if (isnan(validation->fold_means[row]))
            APPEND(validation->pool, untested.items, untested.count) = (uint32_t)row;
    return untested;
}

Predictions *predictions_of_models(Pool *pool, const Dataset *dataset, Models models)
{
    Clusters clusters = dataset_clusters(pool, dataset);
    Validation validation = {.pool = pool,
                             .dataset = dataset,
                             .models = models,
                             .predicted = NEW_ZEROS(pool, Predicted, models.count),
                             .origin = dataset_origin(dataset)};
    plan_validation(&validation, clusters);
    fit_models(&validation);
    Rows test = validation.holdout.test;
    Rows in_folds = validation.origin.folds ? score_folds(&validation) : (Rows){0};
    if (validation.origin.testing == TESTED_OUT_OF_FOLD)
        test = in_folds;
    validation.origin.test = test.count;
    Predictions *result = dataset_predictions(pool, dataset, validation.origin,
                                              rows_pick(pool, dataset->rows, test), models.count);
    result->clusters = dataset_test_clusters(pool, dataset, clusters, test);
    Rows untested = rows_before_test(&validation, test);
    if (untested.count && (dataset->shows_training || dataset->plan.kind == SPLIT_ORDERED))
        result->training =
            dataset_training_rows(pool, dataset, rows_pick(pool, dataset->rows, untested));
    if (validation.sole_feature)
        validation.sole_feature->scored_x =
            column_copy(pool, validation.sole_feature->column, result->rows);
    result->sole_feature = validation.sole_feature;
    result->calendar_features = validation.cycles;
    result->training_means = training_means_at(&validation, test);
    for (size_t i = 0; i < models.count; i++) {
        result->models[i] = validation.predicted[i];
        result->models[i].name = models.items[i]->label;
        result->models[i].logs_target = models.items[i]->logs_target;
    }
    predictions_judge(pool, dataset, result);
    return result;
}
