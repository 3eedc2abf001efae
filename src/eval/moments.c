#include "eval/moments.h"

#include "base/stats.h"

static const double *reference_of(const Trial *trial)
{
    return trial->exact ? trial->exact : trial->observed;
}

Moments moments_new(Pool *pool, const Trial *trial, size_t rounds)
{
    size_t count = trial->count;
    return (Moments){trial,
                     .mean = NEW_ZEROS(pool, double, count),
                     .squares = NEW_ZEROS(pool, double, count),
                     .gaps = NEW_ZEROS(pool, double, count),
                     .draw_errors = NEW_ZEROS(pool, double, rounds),
                     .draw_variances = NEW_ZEROS(pool, double, rounds)};
}

/* Welford's update. Returns the fit's mean squared error. */
VECTORISED static double add_fit(Moments *moments, const double *fit)
{
    const double *reference = reference_of(moments->trial);
    double *mean = moments->mean, *squares = moments->squares;
    double share = 1 / (double)++moments->fits, errors[LANES] = {0};
    FOR_LANES(i, lane, moments->trial->count, {
        double offset = fit[i] - mean[i];
        mean[i] += offset * share;
        squares[i] += offset * (fit[i] - mean[i]);
        errors[lane] += (fit[i] - reference[i]) * (fit[i] - reference[i]);
    });
    return lanes_total(errors) / (double)moments->trial->count;
}

VECTORISED static double add_gaps(Moments *moments, const double *first, const double *second)
{
    double *gaps = moments->gaps, sums[LANES] = {0};
    FOR_LANES(i, lane, moments->trial->count, {
        double gap = (first[i] - second[i]) * (first[i] - second[i]) / 2;
        gaps[i] += gap;
        sums[lane] += gap;
    });
    return lanes_total(sums) / (double)moments->trial->count;
}

void moments_add(Moments *moments, const double *first, const double *second)
{
    double error = add_fit(moments, first);
    if (second) {
        error = (error + add_fit(moments, second)) / 2;
        moments->draw_variances[moments->draws] = add_gaps(moments, first, second);
    }
    moments->draw_errors[moments->draws++] = error;
}

static BiasState judge_bias(Pool *pool, const Moments *moments, const Totals *totals)
{
    if (!moments->trial->noise)
        return BIAS_WITH_NOISE;
    if (totals->bias2 < 0)
        return BIAS_UNDETECTABLE;
    if (moments->trial->refitting != FROM_HALVES)
        return totals->bias2_corrected < totals->bias2 / 2 ? BIAS_UNRESOLVED : BIAS_RESOLVED;
    /* Halves need no correction, but each pair gives its own estimate, and they scatter. */
    size_t pairs = moments->draws;
    double *estimates = NEW_ARRAY(pool, double, pairs);
    for (size_t i = 0; i < pairs; i++)
        estimates[i] = moments->draw_errors[i] - moments->draw_variances[i];
    double margin = t_critical((double)pairs - 1) *
                    standard_error(pool, estimates, (Units){pairs, pairs, NULL});
    return pairs < 2 || totals->bias2 < margin ? BIAS_UNRESOLVED : BIAS_RESOLVED;
}

/* The error against observations, as a check on the sum of the terms. */
static void add_sampled(const Moments *moments, Totals *totals)
{
    const Trial *trial = moments->trial;
    double error = 0, noise = 0;
    for (size_t i = 0; i < trial->count; i++) {
        double miss = moments->mean[i] - trial->observed[i],
               stray = trial->observed[i] - trial->exact[i];
        double spread = trial->observed_spread ? trial->observed_spread[i] : 0;
        error += miss * miss + moments->squares[i] / (double)moments->fits + spread;
        noise += trial->observed_spread ? spread : stray * stray;
    }
    totals->sampled_error = error / (double)trial->count;
    totals->sampled_noise = noise / (double)trial->count;
}

static void add_totals(Pool *pool, const Moments *moments, Decomposed *model)
{
    const Trial *trial = moments->trial;
    Totals *totals = &model->totals;
    double bias2 = mean_of(model->bias2, trial->count);
    totals->variance = mean_of(model->variance, trial->count);
    totals->noise = trial->noise ? mean_of(trial->noise, trial->count) : NAN;
    totals->bias2 = trial->noise ? bias2 : NAN;
    totals->bias2_plus_noise = trial->noise ? bias2 + totals->noise : bias2;
    totals->error = totals->bias2_plus_noise + totals->variance;
    totals->bias2_corrected =
        totals->bias2 -
        (trial->refitting == FROM_HALVES ? 0 : totals->variance / (double)(moments->fits - 1));
    totals->train_error = moments->train_squares / moments->train_weight;
    totals->standard_error =
        hypot(standard_error(pool, model->error, trial->units),
              standard_error(pool, model->draw_errors, (Units){model->draws, model->draws, NULL}));
    totals->bias_state = judge_bias(pool, moments, totals);
    totals->noise_is_too_large =
        totals->bias2 < -fmin(2 * totals->standard_error, totals->noise / 4);
    if (!isfinite(totals->error))
        fail("the squared errors are too large to represent");
}

Decomposed moments_finish(Pool *pool, Moments *moments)
{
    const Trial *trial = moments->trial;
    Decomposed model = {.totals = {.sampled_error = NAN, .sampled_noise = NAN},
                        .rounds = moments->fits,
                        .average = moments->mean,
                        .variance = moments->gaps,
                        .error = moments->squares,
                        .bias2 = NEW_ARRAY(pool, double, trial->count),
                        .draw_errors = moments->draw_errors,
                        .draws = moments->draws};
    if (trial->exact)
        add_sampled(moments, &model.totals);
    for (size_t i = 0; i < trial->count; i++) {
        double spread = moments->squares[i] / (double)moments->fits,
               miss = moments->mean[i] - reference_of(trial)[i];
        double variance =
            trial->refitting == FROM_HALVES ? moments->gaps[i] / (double)moments->draws : spread;
        double noise = trial->noise ? trial->noise[i] : 0;
        /* For halves this is the mean of (a − y)(b − y). An observation's miss holds the noise too.
         */
        model.bias2[i] = miss * miss + (spread - variance) - (trial->exact ? 0 : noise);
        model.variance[i] = variance;
        model.error[i] = model.bias2[i] + variance + noise;
    }
    add_totals(pool, moments, &model);
    return model;
}
