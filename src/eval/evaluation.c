#include "eval/evaluation.h"

#include "base/sort.h"

const Predicted *featured_model(const Predictions *predictions)
{
    const Predicted *best = best_model(predictions, NULL);
    if (best)
        return best;
    const Predicted *fullest = predictions->models;
    for (size_t i = 1; i < predictions->model_count; i++)
        if (predictions->models[i].scored > fullest->scored)
            fullest = &predictions->models[i];
    if (!fullest->scored)
        fail("there is nothing to report: every model diverged or has no predictions");
    return fullest;
}

static const double *own_means(Pool *pool, const Scored *scored)
{
    size_t rows = scored->clusters.rows;
    double mean = mean_of(scored->truth, rows), *means = NEW_ARRAY(pool, double, rows);
    if (scored->weights) {
        for (size_t i = 0; i < rows; i++)
            means[i] = scored->weights[i] * (scored->truth[i] - mean);
        mean += mean_of(means, rows) / mean_of(scored->weights, rows);
    }
    for (size_t i = 0; i < rows; i++)
        means[i] = mean;
    return means;
}

Yardstick yardstick_for(Pool *pool, const Predictions *predictions, const Predicted *model)
{
    Pool *scratch = pool_new(pool);
    Scored scored = scored_rows(scratch, predictions, model);
    size_t rows = scored.clusters.rows;
    const double *sorted = sorted_copy(scratch, scored.truth, rows);
    scored.values = scored.training_means ? scored.training_means : own_means(scratch, &scored);
    Yardstick yardstick = {
        .median = sorted_quantile(sorted, rows, 0.5),
        .middle_half = {sorted_quantile(sorted, rows, 0.25), sorted_quantile(sorted, rows, 0.75)},
        .of_mean = metrics_of_scored(scratch, &scored, false)};
    pool_free(scratch);
    return yardstick;
}

const Decomposed *featured_refits(const Evaluation *evaluation)
{
    return evaluation->decomposition ? evaluation->decomposition->featured : NULL;
}
