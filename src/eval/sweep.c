#include "eval/sweep.h"

#include "base/parallel.h"

/* The refits for the values from `first` up to `end`: one, or all the stages of one fit. */
static Refits plan_refits(Pool *pool, const Experiment *experiment, const Model *model,
                          Variation variation, size_t first, size_t end)
{
    Model *varied = model_copy(pool, model);
    Refits refits = {experiment,
                     varied,
                     {.count = end - first},
                     .train_share = variation.param ? 1 : variation.values[first]};
    if (variation.param) {
        Knob knob = model_knob(pool, varied, variation.key, "");
        knob_set(pool, knob, variation.values[end - 1], variation.as_shares);
        if (variation.param->staged)
            refits.stages = (Stages){knob.owner, variation.values + first, end - first};
    }
    return refits;
}

static void run_values(Pool *pool, Sweep *sweep, Refits refits, size_t first)
{
    const Trial *trial = &refits.experiment->trial;
    Pool *scratch = pool_new(pool);
    refits.moments = NEW_ARRAY(scratch, Moments, refits.stages.count);
    for (size_t i = 0; i < refits.stages.count; i++)
        refits.moments[i] = moments_new(scratch, trial, trial->rounds);
    refits_run(scratch, &refits);
    size_t rows = experiment_sample_sizes(scratch, refits.experiment, refits.train_share).mean;
    for (size_t i = 0; i < refits.stages.count; i++) {
        Pool *finishing = pool_new(scratch);
        sweep->points[first + i] = moments_finish(finishing, &refits.moments[i]).totals;
        sweep->rows_per_fit[first + i] = rows;
        pool_free(finishing);
    }
    pool_free(scratch);
}

static void choose_values(Sweep *sweep, bool larger_is_simpler)
{
    /* From the simplest end, so that it wins ties. */
    size_t last = sweep->count - 1;
    sweep->best = larger_is_simpler ? last : 0;
    for (size_t step = 0; step <= last; step++) {
        size_t i = larger_is_simpler ? last - step : step;
        if (sweep->points[i].error < sweep->points[sweep->best].error * (1 - 1e-12))
            sweep->best = i;
    }
    const Totals *best = &sweep->points[sweep->best];
    sweep->simplest = larger_is_simpler ? last : 0;
    while (sweep->points[sweep->simplest].error > best->error + best->standard_error &&
           sweep->simplest != sweep->best)
        sweep->simplest += larger_is_simpler ? -1 : 1;
    size_t inward = MAX(last / 4, 1), nearby = sweep->best == 0 ? inward : last - inward;
    sweep->still_falling = (sweep->best == 0 || sweep->best == last) &&
                           sweep->points[nearby].error > best->error * (1 + 1e-4);
}

Sweep *sweep_run(Pool *pool, const Experiment *experiment, const Model *model, Variation variation)
{
    size_t count = variation.count,
           together = variation.param && variation.param->staged ? count : 1;
    size_t probes = experiment->probes.count;
    experiment_check_storage(2 * together * (experiment->trial.count + probes));
    size_t runs = count / together;
    Refits *plans = NEW_ARRAY(pool, Refits, runs);
    for (size_t run = 0; run < runs; run++) {
        plans[run] =
            plan_refits(pool, experiment, model, variation, run * together, (run + 1) * together);
        refits_check(pool, &plans[run]);
    }

    Sweep *sweep = NEW(pool, Sweep);
    *sweep = (Sweep){experiment->trial,
                     model->label,
                     variation.key,
                     count,
                     variation.values,
                     NEW_ARRAY(pool, Totals, count),
                     NEW_ARRAY(pool, size_t, count),
                     .probed_rows = probes < experiment->units.rows ? probes : 0,
                     .whole_values = variation.param && variation.param->kind != PARAM_REAL &&
                                     variation.values[0] >= 1};
    double share = progress_claim() / (double)runs;
    for (size_t run = 0; run < runs; run++) {
        progress_begin(share);
        run_values(pool, sweep, plans[run], run * together);
    }
    choose_values(sweep, variation.param && variation.param->larger_is_simpler);
    return sweep;
}
