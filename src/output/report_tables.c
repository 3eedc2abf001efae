#include "output/report_tables.h"

#include "eval/extra_scores.h"
#include "figure/captions_diagnosis.h"
#include "output/terms_text.h"

static void add_amount(const Telling *telling, Sheet *sheet, double value)
{
    sheet_add(sheet, isnan(value) ? "" : format_amount(&telling->amounts, value));
}

static void add_bias(const Telling *telling, Sheet *sheet, double bias)
{
    sheet_add(sheet, isnan(bias) ? "" : format_signed_amount(&telling->amounts, bias));
}

static void add_r2(Sheet *sheet, double r2)
{
    sheet_add(sheet, isfinite(r2) ? format_r2(sheet->pool, r2, 3) : "");
}

static void add_share(Sheet *sheet, double share)
{
    sheet_add(sheet, isnan(share) ? "" : format_percent(sheet->pool, share));
}

static Sheet new_table(Words words, const char *first_heading)
{
    Sheet sheet = {.pool = words.pool};
    sheet_add_column(&sheet, first_heading, false);
    return sheet;
}

/* The winner is marked only where the first screen names one. */
static bool has_winner(const Evaluation *evaluation)
{
    return evaluation->predictions->model_count > 1 && is_ranked(evaluation->featured) &&
           evaluation->featured->against_mean == MEAN_BEATEN;
}

static const char *say_place(const Telling *telling, const Predicted *model)
{
    Words words = telling->words;
    const Predictions *predictions = telling->evaluation->predictions;
    const Predicted *best = telling->evaluation->featured;
    if (!is_ranked(model) || predictions->model_count == 1 ||
        predictions->origin.testing == TESTED_ON_TRAINING)
        return NULL;
    if (model == best)
        return has_winner(telling->evaluation) ? say(words, "✓ best") : say(words, "least error");
    return is_clearly_better(words.pool, predictions, best, model)
               ? say(words, "clearly behind")
               : say(words, "behind, perhaps by chance");
}

static const char *say_verdict_on(const Telling *telling, const Predicted *model)
{
    Words words = telling->words;
    const Predictions *predictions = telling->evaluation->predictions;
    const Predicted *first = telling->evaluation->featured;
    /* Where the mean comes first, a model's place says how it stands to the mean. The caveat would
     * say so again by a less strict test, and the two could disagree. */
    bool follows_mean = first->against_mean == MEAN_ITSELF && predictions->training_means &&
                        model != first && is_ranked(model);
    const char *clauses[] = {say_place(telling, model),
                             follows_mean ? NULL : say_caveat(words, predictions, model)};
    Strings said = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(clauses); i++)
        if (clauses[i])
            strings_add(words.pool, &said, clauses[i]);
    return strings_join(words.pool, said, translate(words, PHRASE("; ")));
}

static bool has_separate_folds(const Origin *origin)
{
    return origin->folds && origin->testing != TESTED_OUT_OF_FOLD;
}

static bool has_marked_training(const Origin *origin)
{
    return origin->test_mark && origin->train;
}

static void add_extra_columns(Sheet *sheet, const Predictions *predictions)
{
    for (Extra extra = 0; extra < EXTRA_COUNT; extra++)
        if (predictions->has_extra[extra])
            sheet_add_column(sheet, extra_name(extra), true);
}

static void add_extra(const Telling *telling, Sheet *sheet, Extra extra, double value)
{
    if (extra == EXTRA_MEDIAN_AE || extra == EXTRA_MAX_ERROR)
        add_amount(telling, sheet, value);
    else
        sheet_add(sheet, isnan(value) ? "" : format_number(sheet->pool, value, 3));
}

static void add_ranked(const Telling *telling, Sheet *sheet, const Predicted *model)
{
    Words words = telling->words;
    const Predictions *predictions = telling->evaluation->predictions;
    const Metrics *metrics = &model->metrics;
    int decimals = r2_interval_decimals(metrics->r2_low, metrics->r2_high);
    sheet_add(sheet, model->name);
    add_amount(telling, sheet, metrics->rmse);
    add_amount(telling, sheet, metrics->mae);
    add_bias(telling, sheet, metrics->bias);
    add_r2(sheet, metrics->r2);
    sheet_add(sheet, isnan(metrics->r2_low)
                         ? ""
                         : say(words, "%s to %s", format_r2(words.pool, metrics->r2_low, decimals),
                               format_r2(words.pool, metrics->r2_high, decimals)));
    for (Extra extra = 0; extra < EXTRA_COUNT; extra++)
        if (predictions->has_extra[extra])
            add_extra(telling, sheet, extra, model->extras[extra].value);
    if (has_separate_folds(&predictions->origin))
        add_r2(sheet, model->pooled_r2);
    if (has_marked_training(&predictions->origin))
        add_r2(sheet, model->train.rows ? model->train.metrics.r2 : NAN);
    if (predictions->baseline_is_named) {
        const char *versus = say_versus(words, predictions, model);
        sheet_add(sheet, versus ? versus : "");
    }
    sheet_add(sheet, say_verdict_on(telling, model));
}

Sheet ranking_table(const Telling *telling)
{
    Words words = telling->words;
    const Predictions *predictions = telling->evaluation->predictions;
    Sheet sheet = new_table(words, say(words, "model"));
    sheet_add_column(&sheet, say(words, "RMSE"), true);
    sheet_add_column(&sheet, say(words, "average miss"), true);
    sheet_add_column(&sheet, say(words, "shift"), true);
    sheet_add_column(&sheet, "R²", true);
    sheet_add_column(&sheet, say(words, "95%% interval of R²"), true);
    add_extra_columns(&sheet, predictions);
    if (has_separate_folds(&predictions->origin))
        sheet_add_column(&sheet, say(words, "R² in folds"), true);
    if (has_marked_training(&predictions->origin))
        sheet_add_column(&sheet, say(words, "training R²"), true);
    if (predictions->baseline_is_named)
        sheet_add_column(&sheet, say(words, "against %s", predictions->baseline), false);
    sheet_add_column(&sheet, "", false);
    const uint32_t *order = models_by_error(words.pool, predictions);
    for (size_t i = 0; i < predictions->model_count; i++) {
        const Predicted *model = &predictions->models[order[i]];
        add_ranked(telling, &sheet, model);
        if (model == telling->evaluation->featured && has_winner(telling->evaluation))
            sheet.marked_row = i + 1;
    }
    return sheet;
}

/* Without the wild rows, as in the sentences and the figure. */
Sheet spots_table(const Telling *telling)
{
    Words words = telling->words;
    const ModelDiagnosis *model = telling->evaluation->diagnosis->models;
    Sheet sheet = new_table(words, say(words, "weak spot"));
    sheet_add_column(&sheet, say(words, "rows"), true);
    sheet_add_column(&sheet, say(words, "share of error"), true);
    sheet_add_column(&sheet, say(words, "RMSE"), true);
    sheet_add_column(&sheet, say(words, "RMSE elsewhere"), true);
    sheet_add_column(&sheet, say(words, "shift"), true);
    for (size_t i = 0; i < model->spots.count; i++) {
        const WeakSpot *spot = &model->spots.items[i];
        sheet_add(&sheet, say_conditions(words, spot, false));
        sheet_add(&sheet, format_count(words.pool, spot->tame.rows));
        add_share(&sheet, spot->tame.share);
        add_amount(telling, &sheet, spot->tame.rmse);
        add_amount(telling, &sheet, spot->rmse_outside);
        add_bias(telling, &sheet, spot->tame.bias);
    }
    return sheet;
}

Sheet worst_rows_table(const Telling *telling)
{
    enum { MOST_ROWS = 5 };
    Words words = telling->words;
    const Evaluation *evaluation = telling->evaluation;
    const Predicted *model = evaluation->featured;
    Sheet sheet = new_table(words, say(words, "worst row"));
    sheet_add_column(&sheet, say(words, "truth"), true);
    sheet_add_column(&sheet, say(words, "prediction"), true);
    sheet_add_column(&sheet, say(words, "share of error"), true);
    for (size_t i = 0; i < MIN(model->worst_count, MOST_ROWS); i++) {
        const WorstRow *row = &model->worst_rows[i];
        sheet_add(&sheet, say_worst_row(words, evaluation->diagnosis, model, i));
        add_amount(telling, &sheet, evaluation->predictions->truth[row->place]);
        add_amount(telling, &sheet, model->values[row->place]);
        add_share(&sheet, row->share);
    }
    return sheet;
}

Sheet groups_table(const Telling *telling, size_t most)
{
    Words words = telling->words;
    const Predictions *predictions = telling->evaluation->predictions;
    const Grouping *grouping = &predictions->grouping;
    bool has_intervals = telling->evaluation->featured->interval.rows;
    const GroupScores *groups = &telling->evaluation->featured->groups;
    Sheet sheet = new_table(words, grouping->name);
    sheet_add_column(&sheet, say(words, "rows"), true);
    sheet_add_column(&sheet, say(words, "share of error"), true);
    sheet_add_column(&sheet, say(words, "RMSE"), true);
    sheet_add_column(&sheet, say(words, "average miss"), true);
    sheet_add_column(&sheet, say(words, "shift"), true);
    sheet_add_column(&sheet, "R²", true);
    add_extra_columns(&sheet, predictions);
    if (has_intervals)
        sheet_add_column(&sheet, say(words, "within the intervals"), true);
    for (size_t i = 0; i < MIN(groups->count, most); i++) {
        const GroupScore *group = &groups->items[i];
        sheet_add(&sheet, grouping->labels[group->group]);
        sheet_add(&sheet, format_count(words.pool, group->rows));
        add_share(&sheet, group->share);
        add_amount(telling, &sheet, group->rmse);
        add_amount(telling, &sheet, group->mae);
        add_bias(telling, &sheet, group->bias);
        add_r2(&sheet, group->r2);
        for (Extra extra = 0; extra < EXTRA_COUNT; extra++)
            if (predictions->has_extra[extra])
                add_extra(telling, &sheet, extra, group->extras[extra]);
        if (has_intervals)
            add_share(&sheet, group->coverage);
    }
    return sheet;
}

/* Whole percentages that add up to 100. Where the noise is unknown, `bias` holds it too. */
typedef struct {
    const char *bias, *variance, *noise;
} Shares;

static Shares shares_of(Pool *pool, const Totals *totals)
{
    double variance = rint(CLAMP(100 * totals->variance_corrected / totals->error, 0, 100));
    double bias = 100 - variance;
    /* A lower bound is rounded down, so that it stays one. */
    if (totals->is_bounded)
        bias = fmin(bias, floor(100 * totals->bias2_at_least / totals->error));
    else if (totals->bias_state != BIAS_WITH_NOISE)
        bias = fmin(bias, rint(100 * fmax(totals->bias2_corrected, 0) / totals->error));
    return (Shares){.bias = string_printf(pool, "%.0f%%", bias),
                    .variance = string_printf(pool, "%.0f%%", variance),
                    .noise = string_printf(pool, "%.0f%%", 100 - variance - bias)};
}

static bool has_error_to_split(const Predicted *model, const Totals *totals)
{
    const double rounding = 1e-9;
    return totals->error > 0 && isfinite(totals->error) && !(model->metrics.r2 > 1 - rounding);
}

static Sheet new_terms_table(Words words, const TestSet *test_set)
{
    Sheet sheet = new_table(words, say(words, "model"));
    sheet_add_column(&sheet, say(words, "RMSE of refits"), true);
    if (test_set->ceiling)
        sheet_add_column(&sheet, say(words, "bias², at least"), true);
    else
        sheet_add_column(&sheet,
                         test_set->noise ? say(words, "bias²") : say(words, "bias² + noise"), true);
    sheet_add_column(&sheet, say(words, "variance"), true);
    if (test_set->ceiling)
        sheet_add_column(&sheet, say(words, "noise, at most"), true);
    else if (test_set->noise)
        sheet_add_column(&sheet, say(words, "noise"), true);
    sheet_add_column(&sheet, "", false);
    return sheet;
}

Sheet terms_table(const Telling *telling)
{
    Words words = telling->words;
    const Evaluation *evaluation = telling->evaluation;
    const TestSet *test_set = &evaluation->decomposition->test_set;
    Sheet sheet = new_terms_table(words, test_set);
    const uint32_t *order = models_by_error(words.pool, evaluation->predictions);
    double least = least_refit_error(evaluation->decomposition);
    for (size_t i = 0; i < evaluation->decomposition->model_count; i++) {
        const Decomposed *model = &evaluation->decomposition->models[order[i]];
        Shares shares = {"", "", ""};
        if (has_error_to_split(&evaluation->predictions->models[order[i]], &model->totals))
            shares = shares_of(words.pool, &model->totals);
        if (bias_is_lost(&model->totals, least) || (test_set->ceiling && !model->totals.is_bounded))
            shares.bias = shares.noise = "";
        sheet_add(&sheet, model->name);
        add_amount(telling, &sheet, sqrt(model->totals.error));
        sheet_add(&sheet, shares.bias);
        sheet_add(&sheet, shares.variance);
        if (test_set->ceiling || test_set->noise)
            sheet_add(&sheet, shares.noise);
        sheet_add(&sheet, say_terms_remark(words, test_set, model, least));
    }
    return sheet;
}

const char *say_shares(const Telling *telling)
{
    Words words = telling->words;
    const Decomposed *model = featured_refits(telling->evaluation);
    const Totals *totals = &model->totals;
    if (!has_error_to_split(telling->evaluation->featured, totals))
        return NULL;
    Shares shares = shares_of(words.pool, totals);
    const char *variance =
        say(words, "Refitted on %s at a time, %s owes %s of its error to variance",
            say_rows(words, telling->evaluation->decomposition->test_set.rows_per_fit), model->name,
            shares.variance);
    if (totals->noise_is_too_large ||
        bias_is_lost(totals, least_refit_error(telling->evaluation->decomposition)))
        return say_sentence(words, variance);
    if (totals->is_bounded && !totals->bias_is_shown)
        return say(words,
                   "%s, and the rest to bias² and noise, which these rows cannot clearly "
                   "tell apart.",
                   variance);
    if (totals->is_bounded)
        return say(words, "%s, at least %s to bias² and at most %s to noise.", variance,
                   shares.bias, shares.noise);
    if (totals->bias_state == BIAS_WITH_NOISE)
        return say(words, "%s and %s to bias² + noise, which this file cannot tell apart.",
                   variance, shares.bias);
    return say(words, "%s, %s to bias² and the rest to noise.", variance, shares.bias);
}
