#include "figure/captions_terms.h"

#include "base/sort.h"
#include "eval/chance.h"
#include "eval/sweep.h"
#include "figure/typeset.h"

static char *say_given_refits(Words words, const TestSet *test_set)
{
    const char *rounds = format_count(words.pool, test_set->rounds);
    if (test_set->fewest_rounds < test_set->rounds)
        rounds = say(words, "%s to %s", format_count(words.pool, test_set->fewest_rounds), rounds);
    if (test_set->in_pairs)
        return say(words, "%s fits made elsewhere, in pairs on disjoint halves", rounds);
    return say(words, "%s fits made elsewhere, on training rows that the file does not give",
               rounds);
}

char *say_refits(Words words, const TestSet *test_set, const char *rows_per_fit)
{
    const char *rounds = format_count(words.pool, test_set->rounds),
               *rows =
                   rows_per_fit ? rows_per_fit : format_count(words.pool, test_set->rows_per_fit);
    const char *const refits[] = {
        [FROM_HALVES] =
            say(words, "%s fits, in pairs on disjoint halves, each on %s rows", rounds, rows),
        [FROM_SUBSETS] = say(words, "%s fits on disjoint subsets of %s rows", rounds, rows),
        [FROM_BOOTSTRAP] = say(words, "%s fits on bootstrap samples of %s rows", rounds, rows),
        [FROM_KFOLD] =
            say(words, "%s fits on the training parts of folds, each of %s rows", rounds, rows),
        [FROM_SIMULATION] = say(words, "%s fits, each on %s new points", rounds, rows),
        [FROM_FILE] = say_given_refits(words, test_set),
    };
    Strings clauses = {0};
    add_origin(words, &test_set->origin, refits[test_set->refitting], &clauses);
    return say_all(words, clauses);
}

char *say_noise(Words words, const TestSet *test_set)
{
    if (test_set->function)
        return say(words, "y = %s + noise (sd %s)", typeset_summand(words.pool, test_set->function),
                   typeset_formula(words.pool, test_set->noise_formula));
    if (test_set->ceiling)
        return say(words, "The line between noise and bias² is only a bound: some of that noise "
                          "may be bias² that a better model would remove");
    if (!test_set->noise)
        return say(words,
                   "Noise cannot be told from bias in this file, so the two are shown together");
    const char *deviation =
        format_number(words.pool, sqrt(mean_of(test_set->noise, test_set->count)), 3);
    if (test_set->noise_from_replicates)
        return say(words, "Noise (sd %s) is estimated from rows with equal features", deviation);
    return test_set->exact
               ? say(words, "Bias is measured from the exact values; noise has sd %s", deviation)
               : say(words, "Noise is taken as given (sd %s), and subtracted to leave bias²",
                     deviation);
}

const char *say_no_ceiling(Words words, const TestSet *test_set)
{
    if (!test_set->wants_ceiling || test_set->ceiling)
        return NULL;
    if (test_set->count < FEWEST_CEILING_ROWS)
        return say(words, "Bias² and noise stay one term: a bound on the noise takes %d test rows",
                   FEWEST_CEILING_ROWS);
    if (is_too_small_for_ceiling(test_set))
        return say(words,
                   "Bias² and noise stay one term: a bound on the noise takes %d test groups",
                   FEWEST_CEILING_GROUPS);
    if (test_set->refitting == FROM_FILE)
        return say(words, "Bias² and noise stay one term: a bound on the noise takes the features, "
                          "or a second model");
    return NULL;
}

char *say_reach(Words words, const Ceiling *ceiling)
{
    const char *r2 = format_r2(words.pool, ceiling->r2, 2);
    if (ceiling->r2_margin >= 0.005)
        r2 = string_printf(words.pool, "%s (±\u00A0%s)", r2,
                           format_fixed(words.pool, ceiling->r2_margin, 2));
    return say(words, "R² of at least %s is within reach", r2);
}

/* A bound can show that a better model exists, and never that none does. */
static char *say_bound(Words words, const Ceiling *ceiling, const char *model, const Totals *totals)
{
    if (ceiling->r2 <= ceiling->r2_margin)
        return say(words,
                   "These rows do not show that an R² above 0 is within reach, nor rule it out");
    const char *reach = say_reach(words, ceiling);
    if (!totals->bias_is_shown)
        return say(words, "%s; these rows show no clear bias in %s, but do not rule it out", reach,
                   model);
    double loss = totals->bias2_at_least / ceiling->truth_variance;
    if (loss >= ceiling->r2)
        return say(words, "%s; %s loses all of it to bias", reach, model);
    return say(words, "%s; %s loses at least %s of it to bias", reach, model,
               format_term(words.pool, loss, 1, 3));
}

/* A report's own model; otherwise the best that is shown to have bias, and failing that the best.
 */
static const Decomposed *subject_of_ceiling(const Decomposition *decomposition)
{
    if (decomposition->featured)
        return decomposition->featured;
    const Decomposed *chosen = decomposition->models;
    for (size_t i = 1; i < decomposition->model_count; i++) {
        const Totals *totals = &decomposition->models[i].totals;
        bool is_preferred = totals->error < chosen->totals.error;
        if (totals->bias_is_shown != chosen->totals.bias_is_shown)
            is_preferred = totals->bias_is_shown;
        if (is_preferred)
            chosen = &decomposition->models[i];
    }
    return chosen;
}

const char *say_ceiling(Words words, const Decomposition *decomposition)
{
    if (!decomposition->test_set.ceiling)
        return NULL;
    const Decomposed *chosen = subject_of_ceiling(decomposition);
    return say_bound(words, decomposition->test_set.ceiling, chosen->name, &chosen->totals);
}

const char *say_overlap(Words words, const TestSet *test_set)
{
    if (test_set->refitting != FROM_BOOTSTRAP && test_set->refitting != FROM_KFOLD)
        return NULL;
    return say(
        words,
        "Terms are given this sample: the training sets overlap, so some variance counts as bias");
}

char *format_term(Pool *pool, double term, double error, int digits)
{
    char *text = format_part(pool, term, error, digits);
    bool looks_zero = strcspn(text, "123456789") >= strcspn(text, "×");
    return looks_zero && term > 0 ? format_number(pool, term, 2) : text;
}

char *say_totals(Words words, const Totals *totals)
{
    Pool *pool = words.pool;
    const char *error = format_number(pool, totals->error, 3);
    const char *variance = format_part(pool, totals->variance_corrected, totals->error, 3);
    if (totals->bias_state == BIAS_WITH_NOISE && totals->bias2_plus_noise_corrected < 0)
        return say(words, "%s: bias² + noise not detectable, variance %s", error, variance);
    if (totals->is_bounded)
        return say(words, "%s = bias² (≥ %s%s) + variance %s + noise (≤ %s)", error,
                   format_part(pool, totals->bias2_at_least, totals->error, 3),
                   bound_may_be_chance(totals) ? "*" : "", variance,
                   format_term(pool, noise_at_most(totals), totals->error, 3));
    if (totals->bias_state == BIAS_WITH_NOISE)
        return say(words, "%s = (bias² + noise) %s + variance %s", error,
                   format_term(pool, totals->bias2_plus_noise_corrected, totals->error, 3),
                   variance);
    const char *noise = format_term(pool, totals->noise, totals->error, 3);
    if (totals->bias_state == BIAS_UNDETECTABLE)
        return say(words, "%s: bias² not detectable, variance %s, noise %s", error, variance,
                   noise);
    if (totals->bias_state == BIAS_RESOLVED)
        return say(words, "%s = bias² %s%s + variance %s + noise %s", error,
                   format_term(pool, totals->bias2_corrected, totals->error, 3), "", variance,
                   noise);
    const char *bias2 = format_part(pool, totals->bias2_corrected, totals->error, 3);
    /* Where bias² comes out below zero, the variance is too high by as much, and gives way. */
    if (g_str_has_prefix(bias2, MINUS_SIGN) || totals->variance_corrected > totals->error)
        return say(words, "%s ≈ bias² 0* + variance %s + noise %s", error,
                   format_part(pool, fmax(totals->error - totals->noise, 0), totals->error, 3),
                   noise);
    return say(words, "%s = bias² %s%s + variance %s + noise %s", error, bias2, "*", variance,
               noise);
}

/* More rounds help a simulation, but on a file the rows set the limit. */
char *say_unresolved(Words words, const TestSet *test_set, size_t rounds)
{
    if (!test_set->function)
        return say(words, "bias² is below what these rows and fits can resolve");
    return say(words, "bias² is below what %s rounds can resolve",
               format_count(words.pool, rounds));
}

const char *say_wild_names(Words words, const TestSet *test_set, const WildRows *wild)
{
    Strings names = {0};
    for (size_t i = 0; i < wild->count; i++) {
        RowName name = row_name(words.pool, test_set->dataset->table, test_set->dataset->id,
                                row_at(test_set->rows, wild->rows[i]));
        strings_add(words.pool, &names, say_row(words, name));
    }
    return strings_join(words.pool, names, translate(words, PHRASE(", ")));
}

const char *say_wild_rows(Words words, const TestSet *test_set, const char *model,
                          const Totals *totals)
{
    const WildRows *wild = &totals->wild;
    if (!wild->count)
        return NULL;
    double share = 0;
    for (size_t i = 0; i < wild->count; i++)
        share += wild->shares[i];
    return say(words, "%s owes %s of its error to %s; on the other rows it is %s", model,
               format_percent(words.pool, share), say_wild_names(words, test_set, wild),
               format_number(words.pool, wild->error_of_rest, 3));
}

const char *say_wild_fit(Words words, const TestSet *test_set, const Decomposed *model)
{
    enum { FEWEST_FITS = 10 };
    Pool *pool = words.pool;
    if (model->draws < FEWEST_FITS || model->draws != model->rounds)
        return NULL;
    /* A fit's miss of the exact values lacks the noise. */
    double noise = test_set->exact ? model->totals.noise : 0;
    const double *errors = sorted_copy(pool, model->draw_errors, model->draws);
    double share =
        (errors[model->draws - 1] + noise) / (model->totals.error * (double)model->draws);
    double median = sorted_quantile(errors, model->draws, 0.5) + noise;
    if (!(share >= 0.5) || is_rounding(test_set, model->totals.error))
        return NULL;
    return say(words, "%s owes %s of its error to one wild fit; its median fit has error %s",
               model->name, format_percent(pool, share), format_number(pool, median, 3));
}

static char *say_cause(Words words, double variance_share)
{
    const char *larger = variance_share >= 0.5 ? say(words, "variance") : say(words, "bias²");
    double share = fmax(variance_share, 1 - variance_share);
    if (share >= 1)
        return say(words, "the whole gap comes from lower %s", larger);
    if (share >= 0.9)
        return say(words, "nearly all of the gap comes from lower %s", larger);
    if (share >= 0.65)
        return say(words, "most of the gap comes from lower %s", larger);
    return say(words, "the gap comes from both lower variance and lower bias²");
}

static char *say_comparison(Words words, Comparison comparison)
{
    if (comparison.within_sampling_error)
        return say(words,
                   "%s and %s have the least error, and their difference is within sampling error",
                   comparison.best->name, comparison.next->name);
    return say(words, "%s has %s less error than %s", comparison.best->name,
               format_percent(words.pool, comparison.saving), comparison.next->name);
}

static bool agree(Comparison a, Comparison b)
{
    if (a.within_sampling_error != b.within_sampling_error)
        return false;
    return (a.best == b.best && a.next == b.next) ||
           (a.within_sampling_error && a.best == b.next && a.next == b.best);
}

/* A model that wins on half the rows may lose on all of them, so a file's verdict gives both. */
char *say_verdict(Words words, const TestSet *test_set, Verdict verdict)
{
    char *of_refits = say_comparison(words, verdict.refits);
    const char *cause = say_cause(words, verdict.variance_share);
    const char *few = say_rows(words, test_set->rows_per_fit);
    const char *all = format_count(words.pool, test_set->origin.train);
    bool is_tie = verdict.refits.within_sampling_error;
    if (verdict.whole.best && agree(verdict.refits, verdict.whole)) {
        if (is_tie)
            return say_comparison(words, verdict.whole);
        return say(words, "%s on all %s training rows, and %s less in refits on %s, where %s",
                   say_comparison(words, verdict.whole), all,
                   format_percent(words.pool, verdict.refits.saving), few, cause);
    }
    if (!is_tie)
        of_refits = say(words, "%s; %s", of_refits, cause);
    if (verdict.whole.best)
        return say(words, "On all %s training rows, %s. In refits on %s, %s", all,
                   say_comparison(words, verdict.whole), few, of_refits);
    if (test_set->function || test_set->refitting == FROM_FILE)
        return of_refits;
    return say(words, "In refits on %s, %s", few, of_refits);
}

/* "max_depth = 8" */
static char *say_setting(Words words, const Sweep *sweep, size_t index)
{
    return string_printf(words.pool, "%s = %s", sweep->variation.key,
                         variation_text(words.pool, &sweep->variation, index));
}

const char *say_sweep_ceiling(Words words, const Sweep *sweep)
{
    if (!sweep->test_set.ceiling)
        return NULL;
    const char *setting =
        say(words, "%s at %s", sweep->model, say_setting(words, sweep, sweep->judged));
    if (is_learning_curve(sweep))
        setting = say(words, "%s on %s", sweep->model,
                      say_rows(words, sweep->rows_per_fit[sweep->judged]));
    return say_bound(words, sweep->test_set.ceiling, setting, &sweep->points[sweep->judged]);
}

static char *say_more_rows(Words words, MoreRows more_rows)
{
    switch (more_rows) {
    case MORE_ROWS_SHOULD_HELP:
        return say(words, "more rows should help");
    case MORE_ROWS_MAY_HELP:
        return say(words, "more rows may help a little");
    case MORE_ROWS_HELP_LITTLE:
        return say(words, "more rows would do little for this model");
    case MORE_ROWS_UNCLEAR:
        return say(words, "the test rows cannot tell whether more rows would help");
    default:
        return say(words, "start at half the rows to see whether more would help");
    }
}

static char *say_learning(Words words, const Sweep *sweep)
{
    size_t last = sweep->count - 1;
    const char *error = format_number(words.pool, sweep->points[last].error, 3);
    const char *rows = format_count(words.pool, sweep->rows_per_fit[last]);
    const char *earlier = format_count(words.pool, sweep->earlier_rows);
    const char *end = sweep->test_set.function
                          ? say(words, "Error %s with %s training rows", error, rows)
                          : say(words, "Error %s with all %s training rows", error, rows);
    const char *gain = sweep->last_gain > 0
                           ? say(words, "%s, %s less than with %s", end,
                                 format_percent(words.pool, sweep->last_gain), earlier)
                           : say(words, "%s, no less than with %s", end, earlier);
    return say(words, "%s: %s", gain, say_more_rows(words, sweep->more_rows));
}

char *say_sweep_result(Words words, const Sweep *sweep)
{
    if (is_learning_curve(sweep))
        return say_learning(words, sweep);
    const char *error = format_number(words.pool, sweep->points[sweep->best].error, 3),
               *best = say_setting(words, sweep, sweep->best);
    if (!sweep->test_set.function)
        best = say(words, "%s, in refits on %s", best, say_rows(words, sweep->rows_per_fit[0]));
    if (sweep->still_falling)
        return say(words, "Lowest error %s at %s, the end of the range: still falling", error,
                   best);
    char *lowest = say(words, "Lowest error %s at %s", error, best);
    if (sweep->simplest == sweep->best)
        return lowest;
    return say(words, "%s; the simplest within one standard error is %s", lowest,
               say_setting(words, sweep, sweep->simplest));
}

const char *say_sweep_on_whole(Words words, const Sweep *sweep)
{
    if (!(sweep->whole_saving > 0))
        return NULL;
    return say(words, "On all %s training rows, take %s: it has %s less error there than %s",
               format_count(words.pool, sweep->test_set.origin.train),
               say_setting(words, sweep, sweep->whole_best),
               format_percent(words.pool, sweep->whole_saving),
               say_setting(words, sweep, sweep->simplest));
}

char *say_sweep_refits(Words words, const Sweep *sweep)
{
    size_t split = sweep->count;
    while (split > 0 && isnan(sweep->points[split - 1].variance))
        split--;
    if (!split) {
        Strings clauses = {0};
        add_origin(words, &sweep->test_set.origin, NULL, &clauses);
        return say_all(words, clauses);
    }
    size_t fewest = sweep->rows_per_fit[0], most = sweep->rows_per_fit[split - 1];
    return say_refits(words, &sweep->test_set,
                      fewest == most ? format_count(words.pool, most)
                                     : say(words, "%s to %s", format_count(words.pool, fewest),
                                           format_count(words.pool, most)));
}

const char *say_unsplit_sizes(Words words, const Sweep *sweep)
{
    if (!isnan(sweep->points[sweep->count - 1].variance))
        return NULL;
    return say(words, "Larger training sets overlap too much to split their error into terms; the "
                      "last is one fit on all the rows");
}
