#include "figure/captions.h"

#include "base/decimal.h"
#include "base/stats.h"

static char *say_testing(Words words, const Origin *origin)
{
    const char *test = format_count(words.pool, origin->test),
               *used = format_count(words.pool, origin->used);
    switch (origin->testing) {
    case TESTED_ON_TRAINING:
        return say(words, "scored on the %s that it was trained on, not on new ones",
                   say_rows(words, origin->test));
    case TESTED_AT_RANDOM:
        return say(words, "%s test rows of %s, split at random, seed %u", test, used, origin->seed);
    case TESTED_ON_LAST:
        return say(words, "tested on the last %s rows of %s", test, used);
    case TESTED_ON_GROUPS:
        return say(words, "%s test rows of %s, split by %s, seed %u", test, used, origin->group,
                   origin->seed);
    case TESTED_IN_SIMULATION:
        return say(words, "%s test points, seed %u", test, origin->seed);
    default:
        return origin->used < origin->read ? NULL : say_rows(words, origin->used);
    }
}

static void add_origin(Words words, const Origin *origin, const char *refits, Strings *clauses)
{
    const char *testing = say_testing(words, origin);
    if (origin->file)
        strings_add(words.pool, clauses, origin->file);
    if (origin->used < origin->read)
        strings_add(words.pool, clauses,
                    say(words, "%s of %s rows used; the rest lack a value",
                        format_count(words.pool, origin->used),
                        format_count(words.pool, origin->read)));
    if (refits)
        strings_add(words.pool, clauses, refits);
    if (testing)
        strings_add(words.pool, clauses, testing);
}

char *say_folds(Words words, const Origin *origin)
{
    const char *count = format_count(words.pool, origin->folds);
    if (origin->folds_forward)
        return say(words, "%s folds, each trained on earlier rows", count);
    if (origin->group)
        return say(words, "%s folds of whole groups", count);
    return origin->folds_shuffled ? say(words, "%s shuffled folds", count)
                                  : say(words, "%s folds in file order", count);
}

char *say_origin(Words words, const Origin *origin)
{
    Strings clauses = {0};
    add_origin(words, origin, NULL, &clauses);
    if (origin->testing != TESTED_AS_GIVEN && origin->testing != TESTED_ON_TRAINING)
        strings_add(words.pool, &clauses,
                    say(words, "trained on %s", say_rows(words, origin->train)));
    if (origin->folds)
        strings_add(words.pool, &clauses, say_folds(words, origin));
    return say_all(words, clauses);
}

const char *say_r2_caveat(Words words, double r2, size_t rows)
{
    if (isnan(r2))
        return rows < 2 ? say(words, "only one row is scored")
                        : say(words, "the truth is constant");
    return r2 < -1e-12 ? say(words, "worse than predicting the mean") : NULL;
}

char *say_r2(Words words, const Metrics *metrics, size_t rows, bool with_interval)
{
    const char *caveat = say_r2_caveat(words, metrics->r2, rows),
               *r2 = format_r2(words.pool, metrics->r2, 3);
    if (isnan(metrics->r2))
        return say(words, "R² undefined: %s", caveat);
    if (isinf(metrics->r2))
        return say(words, "R² too far below zero to show");
    if (caveat)
        return say(words, "R² %s, %s", r2, caveat);
    if (!with_interval || !(metrics->r2_low < metrics->r2_high))
        return say(words, "R² %s", r2);
    int decimals = r2_interval_decimals(metrics->r2_low, metrics->r2_high);
    return say(words, "R² %s (95%% interval %s to %s)",
               format_r2(words.pool, metrics->r2, decimals),
               format_r2(words.pool, metrics->r2_low, decimals),
               format_r2(words.pool, metrics->r2_high, decimals));
}

char *say_scores(Words words, const Predictions *predictions, const Predicted *model,
                 const char *joint)
{
    Pool *pool = words.pool;
    Strings clauses = {0};
    strings_add(pool, &clauses, say(words, "RMSE %s", format_number(pool, model->metrics.rmse, 3)));
    strings_add(pool, &clauses, say(words, "MAE %s", format_number(pool, model->metrics.mae, 3)));
    if (model->fold_r2 && !isnan(model->mean_r2))
        strings_add(pool, &clauses,
                    say(words, "mean R² of the folds %s", format_r2(pool, model->mean_r2, 3)));
    else if (model->fold_r2 && !isnan(model->pooled_r2))
        strings_add(pool, &clauses,
                    say(words, "pooled R² of the folds %s", format_r2(pool, model->pooled_r2, 3)));
    return string_printf(pool, "%s%s%s",
                         say_r2(words, &model->metrics, predictions->rows.count, true), joint,
                         say_all(words, clauses));
}

char *say_trial(Words words, const Trial *trial, const char *rows_per_fit)
{
    const char *rounds = format_count(words.pool, trial->rounds),
               *rows = rows_per_fit ? rows_per_fit : format_count(words.pool, trial->rows_per_fit);
    const char *const refits[] = {
        [FROM_HALVES] =
            say(words, "%s fits, in pairs on disjoint halves, each on %s rows", rounds, rows),
        [FROM_SUBSETS] = say(words, "%s fits on disjoint subsets of %s rows", rounds, rows),
        [FROM_BOOTSTRAP] = say(words, "%s fits on bootstrap samples of %s rows", rounds, rows),
        [FROM_KFOLD] =
            say(words, "%s fits on the training parts of folds, each of %s rows", rounds, rows),
        [FROM_SIMULATION] = say(words, "%s fits, each on %s new points", rounds, rows),
        [FROM_FILE] =
            say(words, "%s fits made elsewhere, on training rows that the file does not give",
                trial->fewest_rounds < trial->rounds
                    ? say(words, "%s to %s", format_count(words.pool, trial->fewest_rounds), rounds)
                    : rounds),
    };
    Strings clauses = {0};
    add_origin(words, &trial->origin, refits[trial->refitting], &clauses);
    return say_all(words, clauses);
}

/* Raises a power that is one digit, and uses real signs. */
static const char *typeset(Pool *pool, const char *formula)
{
    Text text = text_new(pool);
    formula = string_replace(pool, string_printable(pool, formula), "**", "^");
    for (const char *at = formula; *at; at++) {
        bool in_exponent =
            at > formula + 1 && g_ascii_tolower(at[-1]) == 'e' && g_ascii_isdigit(at[-2]);
        if (*at == '^' && (at[1] == '2' || at[1] == '3') && !g_ascii_isalnum(at[2]) &&
            at[2] != '.' && at[2] != '^')
            text_add(&text, *++at == '2' ? "²" : "³");
        else if (*at == '*')
            text_add(&text,
                     at > formula && g_ascii_isdigit(at[-1]) && g_ascii_isalpha(at[1]) ? " " : "·");
        else if (*at == '-' && !in_exponent)
            text_add(&text, MINUS_SIGN);
        else
            text_append(&text, at, 1);
    }
    return text.bytes;
}

char *say_noise(Words words, const Trial *trial)
{
    if (trial->function)
        return say(words, "y = %s + noise (sd %s)", typeset(words.pool, trial->function),
                   typeset(words.pool, trial->noise_formula));
    if (!trial->noise)
        return say(words,
                   "Noise cannot be told from bias in this file, so the two are shown together");
    const char *deviation = format_number(words.pool, sqrt(mean_of(trial->noise, trial->count)), 3);
    if (trial->noise_from_replicates)
        return say(words, "Noise (sd %s) is estimated from rows with equal features", deviation);
    return trial->exact
               ? say(words, "Bias is measured from the exact values; noise has sd %s", deviation)
               : say(words, "Noise is taken as given (sd %s), and subtracted to leave bias²",
                     deviation);
}

const char *say_overlap(Words words, const Trial *trial)
{
    if (trial->refitting != FROM_BOOTSTRAP && trial->refitting != FROM_KFOLD)
        return NULL;
    return say(
        words,
        "Terms are given this sample: the training sets overlap, so some variance counts as bias");
}

char *say_totals(Words words, const Totals *totals)
{
    Pool *pool = words.pool;
    const char *error = format_number(pool, totals->error, 3),
               *variance = format_part(pool, totals->variance, totals->error, 3);
    const char *noise = format_part(pool, totals->noise, totals->error, 3);
    if (totals->bias_state == BIAS_WITH_NOISE)
        return say(words, "%s = (bias² + noise) %s + variance %s", error,
                   format_part(pool, totals->bias2_plus_noise, totals->error, 3), variance);
    if (totals->bias_state == BIAS_UNDETECTABLE)
        return say(words, "%s: bias² not detectable, variance %s, noise %s", error, variance,
                   noise);
    return say(words, "%s = bias² %s%s + variance %s + noise %s", error,
               format_part(pool, totals->bias2, totals->error, 3),
               totals->bias_state == BIAS_UNRESOLVED ? "*" : "", variance, noise);
}

char *say_unresolved(Words words, size_t rounds)
{
    return say(words, "bias² is below what %s rounds can resolve",
               format_count(words.pool, rounds));
}

static char *say_cause(Words words, const Trial *trial, double variance_share)
{
    const char *bias =
        trial->noise ? say(words, "bias²") : say(words, "bias² (the noise is the same for both)");
    const char *larger = variance_share >= 0.5 ? say(words, "variance") : bias;
    double share = fmax(variance_share, 1 - variance_share);
    if (share >= 1)
        return say(words, "all of it %s", larger);
    if (share >= 0.9)
        return say(words, "nearly all of it %s", larger);
    return share >= 0.65 ? say(words, "most of it %s", larger)
                         : say(words, "from both variance and %s", bias);
}

char *say_verdict(Words words, const Trial *trial, Verdict verdict)
{
    if (verdict.within_sampling_error)
        return say(words,
                   "%s and %s have the least error, and their difference is within sampling error",
                   verdict.best->name, verdict.next->name);
    double percent = 100 * verdict.saving;
    return say(words, "%s has %s%% less error than %s, %s", verdict.best->name,
               percent < 1 ? format_number(words.pool, percent, 1)
                           : format_fixed(words.pool, fmin(percent, 99.9), percent > 99 ? 1 : 0),
               verdict.next->name, say_cause(words, trial, verdict.variance_share));
}

char *say_setting(Words words, const Sweep *sweep, size_t index)
{
    return string_printf(words.pool, "%s = %s", sweep->key,
                         decimal_string(words.pool, sweep->values[index]));
}

char *say_sweep_result(Words words, const Sweep *sweep)
{
    const char *error = format_number(words.pool, sweep->points[sweep->best].error, 3),
               *best = say_setting(words, sweep, sweep->best);
    char *lowest =
        sweep->still_falling
            ? say(words, "Lowest error %s at %s, the end of the range: still falling", error, best)
            : say(words, "Lowest error %s at %s", error, best);
    if (sweep->simplest == sweep->best)
        return lowest;
    return say(words, "%s; the simplest within one standard error is %s", lowest,
               say_setting(words, sweep, sweep->simplest));
}

char *say_sweep_trial(Words words, const Sweep *sweep)
{
    size_t fewest = sweep->rows_per_fit[0], most = sweep->rows_per_fit[sweep->count - 1];
    return say_trial(words, &sweep->trial,
                     fewest == most ? format_count(words.pool, most)
                                    : say(words, "%s to %s", format_count(words.pool, fewest),
                                          format_count(words.pool, most)));
}
