#include "output/findings.h"

#include "eval/group_scores.h"
#include "figure/captions_diagnosis.h"
#include "figure/captions_terms.h"

Telling telling_of(Words words, const Evaluation *evaluation, const char *unit)
{
    /* The misses of an exact fit are rounding, which should not set the number of decimals. */
    const double least_share_shown = 1e-5;
    double least = fmax(evaluation->featured->metrics.mae,
                        least_share_shown * evaluation->yardstick.of_mean.mae);
    return (Telling){.words = words,
                     .evaluation = evaluation,
                     .amounts = amounts_down_to(
                         words.pool, least, unit ? unit : evaluation->predictions->origin.unit)};
}

const char *say_sentence(Words words, const char *caption)
{
    return caption ? say(words, "%s.", caption) : NULL;
}

static const char *amount(const Telling *telling, double value)
{
    return format_amount_with_unit(&telling->amounts, value);
}

/* The first sentence of an answer is the one that stands out. NULL adds nothing. */
static void add(const Telling *telling, Answer *answer, const char *sentence)
{
    if (!sentence)
        return;
    if (!answer->lead) {
        answer->lead = sentence;
        return;
    }
    const char *space = telling->words.language == LANGUAGE_CHINESE ? "" : " ";
    answer->rest = string_printf(telling->words.pool, "%s%s%s", answer->rest ? answer->rest : "",
                                 space, sentence);
}

static const ModelDiagnosis *diagnosed(const Telling *telling)
{
    return telling->evaluation->diagnosis->models;
}

static bool is_exact(const Telling *telling)
{
    return diagnosed(telling)->search == SEARCH_LACKS_MISSES;
}

static bool loses_to_mean(const Predicted *model)
{
    return model->against_mean == MEAN_ITSELF || model->against_mean == MEAN_BETTER;
}

static void add_rivals(const Telling *telling, Answer *answer)
{
    Words words = telling->words;
    const Predictions *predictions = telling->evaluation->predictions;
    Standing standing = predictions_standing(words.pool, predictions);
    if (!standing.next)
        return;
    const uint32_t *order = models_by_error(words.pool, predictions);
    Strings tied = {0};
    for (size_t i = 0; i < predictions->model_count; i++) {
        const Predicted *model = &predictions->models[order[i]];
        if (model != standing.best && is_ranked(model) &&
            !is_clearly_better(words.pool, predictions, standing.best, model))
            strings_add(words.pool, &tied, model->name);
    }
    if (tied.count)
        add(telling, answer,
            say(words, "Its lead over %s could be chance, so on new rows the order may differ.",
                say_model_names(words, tied)));
    else
        add(telling, answer,
            say(words, "Its lead over the next best, %s, is more than chance.",
                standing.next->name));
}

static void add_unranked(const Telling *telling, Answer *answer)
{
    Words words = telling->words;
    const Predictions *predictions = telling->evaluation->predictions;
    Strings diverged = {0}, lacking = {0};
    for (size_t i = 0; i < predictions->model_count; i++) {
        const Predicted *model = &predictions->models[i];
        if (!is_ranked(model))
            strings_add(words.pool, model->diverged ? &diverged : &lacking, model->name);
    }
    if (diverged.count)
        add(telling, answer,
            say(words, "Not ranked, for infinite predictions: %s.",
                say_model_names(words, diverged)));
    if (lacking.count)
        add(telling, answer,
            say(words, "Not ranked, for lack of predictions that others have: %s.",
                say_model_names(words, lacking)));
}

static void add_choice(const Telling *telling, Answer *answer)
{
    Words words = telling->words;
    const Predictions *predictions = telling->evaluation->predictions;
    const Predicted *best = telling->evaluation->featured, *next = NULL;
    best_model(predictions, &next);
    const char *r2 = format_r2(words.pool, best->metrics.r2, 3),
               *rows = say_rows(words, best->scored);
    if (best->against_mean == MEAN_BEATEN) {
        add(telling, answer,
            next ? say(words, "Take %s.", best->name)
                 : say(words, "%s does better than always predicting the mean.", best->name));
        add(telling, answer,
            next ? say(words, "It has the least squared error on %s, with R² %s.", rows, r2)
                 : say(words, "It has R² %s on %s, and no rival here.", r2, rows));
    } else {
        add(telling, answer, say(words, "No model is shown to be of use yet."));
        add(telling, answer,
            next ? say(words, "%s has the least squared error on %s, with R² %s.", best->name, rows,
                       r2)
                 : say(words, "%s has R² %s on %s.", best->name, r2, rows));
        add(telling, answer,
            say(words, "These rows cannot tell it from always predicting the mean."));
    }
    add_rivals(telling, answer);
}

static Answer which_model(const Telling *telling)
{
    Words words = telling->words;
    const Origin *origin = &telling->evaluation->predictions->origin;
    const Predicted *best = telling->evaluation->featured;
    Answer answer = {.question = say(words, "Which model")};
    if (origin->testing == TESTED_ON_TRAINING) {
        add(telling, &answer, say(words, "This run cannot say."));
        add(telling, &answer,
            say(words, "These scores come from the training rows, so they flatter the models and "
                       "cannot rank them."));
    } else if (!is_ranked(best)) {
        add(telling, &answer, say(words, "This run cannot say."));
    } else if (isnan(best->metrics.r2)) {
        add(telling, &answer, say(words, "This run cannot say."));
        add(telling, &answer,
            say(words, "R² is undefined, as %s.", say_why_undefined(words, best->scored)));
    } else if (loses_to_mean(best)) {
        add(telling, &answer, say(words, "None."));
        add(telling, &answer,
            say(words,
                "No model here predicts %s better than its mean does: the best R² on %s is %s.",
                origin->target, say_rows(words, best->scored),
                format_r2(words.pool, best->metrics.r2, 3)));
    } else {
        add_choice(telling, &answer);
    }
    add_unranked(telling, &answer);
    return answer;
}

const char *say_coverage(const Telling *telling, const Predicted *model)
{
    Words words = telling->words;
    const IntervalScore *interval = &model->interval;
    if (!interval->rows)
        return NULL;
    const char *claim =
        say(words, "The intervals of %s hold the truth in %s of %s, and are %s wide on average",
            model->name, format_percent(words.pool, interval->coverage),
            say_rows(words, interval->rows), amount(telling, interval->width));
    if (interval->coverage_interval.high < interval->level)
        return say(words, "%s: too seldom for the %g%% that they claim.", claim,
                   100 * interval->level);
    if (interval->coverage_interval.low > interval->level)
        return say(words, "%s: wider than the %g%% that they claim needs.", claim,
                   100 * interval->level);
    return say_sentence(words, claim);
}

static void add_mean_as_baseline(const Telling *telling, Answer *answer)
{
    Words words = telling->words;
    const Evaluation *evaluation = telling->evaluation;
    const Metrics *own = &evaluation->featured->metrics, *mean = &evaluation->yardstick.of_mean;
    bool is_of_training = evaluation->predictions->training_means;
    if (string_equal(amount(telling, own->mae), amount(telling, mean->mae))) {
        add(telling, answer, say(words, "Always predicting the mean misses by as much."));
        return;
    }
    add(telling, answer,
        is_of_training ? say(words, "Always predicting the mean of the training rows misses by %s.",
                             amount(telling, mean->mae))
                       : say(words, "Always predicting the mean of these rows misses by %s.",
                             amount(telling, mean->mae)));
    /* Otherwise these two numbers would seem to contradict the ranking. */
    if ((own->mae < mean->mae) != (own->rmse < mean->rmse))
        add(telling, answer,
            say(words,
                "RMSE, which counts large misses more, has it the other way round: %s "
                "against the mean's %s.",
                amount(telling, own->rmse), amount(telling, mean->rmse)));
}

static void add_named_baseline(const Telling *telling, Answer *answer)
{
    const Predictions *predictions = telling->evaluation->predictions;
    for (size_t i = 0; predictions->baseline_is_named && i < predictions->model_count; i++) {
        const Predicted *model = &predictions->models[i];
        if (model->name == predictions->baseline && model != telling->evaluation->featured &&
            is_ranked(model))
            add(telling, answer,
                say(telling->words, "The baseline, %s, misses by %s.", model->name,
                    amount(telling, model->metrics.mae)));
    }
}

static Answer how_far_off(const Telling *telling)
{
    Words words = telling->words;
    const Evaluation *evaluation = telling->evaluation;
    const Predicted *model = evaluation->featured;
    const Yardstick *yardstick = &evaluation->yardstick;
    Answer answer = {.question = say(words, "How far off")};
    const char *target = evaluation->predictions->origin.target,
               *miss = amount(telling, model->metrics.mae);
    bool is_the_mean = model->against_mean == MEAN_ITSELF && evaluation->decomposition;
    add(telling, &answer,
        is_the_mean
            ? say(words, "The mean of the training rows misses %s by %s on average.", target, miss)
            : say(words, "%s misses %s by %s on average.", model->name, target, miss));
    if (yardstick->middle_half.low < yardstick->middle_half.high)
        add(telling, &answer,
            say(words, "A typical value is %s, and the middle half lie between %s and %s.",
                amount(telling, yardstick->median), amount(telling, yardstick->middle_half.low),
                amount(telling, yardstick->middle_half.high)));
    else
        add(telling, &answer,
            say(words, "A typical value is %s.", amount(telling, yardstick->median)));
    if (!is_the_mean && !isnan(model->metrics.r2))
        add_mean_as_baseline(telling, &answer);
    add_named_baseline(telling, &answer);
    add(telling, &answer, say_coverage(telling, model));
    return answer;
}

static const char *say_off_by(const Telling *telling, double bias)
{
    const char *size = amount(telling, fabs(bias));
    return bias > 0 ? say(telling->words, "%s too high", size)
                    : say(telling->words, "%s too low", size);
}

static bool has_correction(const Telling *telling)
{
    return diagnosed(telling)->correction.removed > 0;
}

const char *say_fault_throughout(const Telling *telling)
{
    Words words = telling->words;
    const ModelDiagnosis *model = diagnosed(telling);
    if (!has_correction(telling) || model->correction.factor != 1)
        return say_sentence(words, say_overall_fault(words, model));
    const char *shift = say_off_by(telling, -model->correction.offset);
    if (model->question.wild.count)
        return say(words, "It is about %s throughout, but for its worst rows.", shift);
    return say(words, "It is about %s throughout, which is %s of the squared error.", shift,
               format_percent(words.pool, fmin(model->correction.removed, 1)));
}

static void add_first_spot(const Telling *telling, Answer *answer)
{
    Words words = telling->words;
    const ModelDiagnosis *model = diagnosed(telling);
    const WeakSpot *spot = &model->spots.items[0];
    const char *rows = format_percent(words.pool, spot->tame.row_share),
               *error = format_percent(words.pool, spot->tame.share);
    const char *where = say_conditions(words, spot, false);
    add(telling, answer,
        answer->lead ? say(words, "It also fails where %s.", where)
                     : say(words, "Where %s.", where));
    char *claim =
        model->question.weights
            ? say(words, "That is %s of the weight and %s of the squared error", rows, error)
            : say(words, "That is %s of the rows and %s of the squared error", rows, error);
    if (spot->is_shift)
        claim = say(words, "%s; there it is %s on average", claim,
                    say_off_by(telling, spot->tame.bias));
    add(telling, answer, say_sentence(words, say_spot_caveats(words, model, claim)));
}

static const char *say_deciding_names(const Telling *telling, const Predicted *model)
{
    Words words = telling->words;
    Strings names = {0};
    for (size_t i = 0; i < model->carrying_rows; i++)
        strings_add(words.pool, &names,
                    say_worst_row(words, telling->evaluation->diagnosis, model, i));
    return strings_join(words.pool, names, translate(words, PHRASE(", ")));
}

const char *say_deciding_rows(const Telling *telling, const Predicted *model)
{
    Words words = telling->words;
    if (!model->carrying_rows)
        return NULL;
    double share = 0;
    for (size_t i = 0; i < model->carrying_rows; i++)
        share += model->worst_rows[i].share;
    return say(words, "%s owes %s of its squared error to %s (%s), and has R² %s on the rest.",
               model->name, format_percent(words.pool, share),
               say_rows(words, model->carrying_rows), say_deciding_names(telling, model),
               format_r2(words.pool, model->without_carrying_rows.r2, 3));
}

/* The worst of several groups is always worse than the rest, so this claims no more than that. */
static const char *say_worst_group(const Telling *telling)
{
    const Predicted *model = telling->evaluation->featured;
    const Grouping *grouping = &telling->evaluation->predictions->grouping;
    if (model->groups.count < 2 || is_exact(telling))
        return NULL;
    const GroupScore *worst = &model->groups.items[0];
    return say(telling->words, "By %s, its RMSE is highest for %s (%s): %s against %s overall.",
               grouping->name, grouping->labels[worst->group],
               say_rows(telling->words, worst->rows), amount(telling, worst->rmse),
               amount(telling, model->metrics.rmse));
}

static Answer where_it_fails(const Telling *telling)
{
    Words words = telling->words;
    const ModelDiagnosis *model = diagnosed(telling);
    const Predicted *featured = telling->evaluation->featured;
    Answer answer = {.question = say(words, "Where it fails")};
    add(telling, &answer, say_fault_throughout(telling));
    if (model->spots.count)
        add_first_spot(telling, &answer);
    else if (!answer.lead)
        add(telling, &answer, say_sentence(words, say_main_finding(words, model)));
    add(telling, &answer, say_deciding_rows(telling, featured));
    add(telling, &answer, say_worst_group(telling));
    add(telling, &answer,
        say_sentence(words, say_within_groups(words, telling->evaluation->predictions, featured)));
    return answer;
}

const char *say_repeating(const Telling *telling)
{
    const ModelDiagnosis *model = diagnosed(telling);
    if (!model->previous_value.rows)
        return NULL;
    return say(telling->words, "Repeating the previous value gives RMSE %s, against %s for %s.",
               amount(telling, model->previous_value.metrics.rmse),
               amount(telling, model->beside_previous.rmse), model->predicted->name);
}

/* A small file is ranked out of fold, and a huge one refitted for only some of its test rows. */
static bool refits_share_scored_rows(const Evaluation *evaluation)
{
    return evaluation->predictions->origin.testing == TESTED_ON_HELD_OUT &&
           evaluation->decomposition->test_set.count == evaluation->predictions->rows.count;
}

/* Whether another answer speaks of a gain, which this one must then not deny. */
static bool shows_some_gain(const Telling *telling)
{
    const AdviceList *advice = &telling->evaluation->advice;
    const WeakSpots *spots = &diagnosed(telling)->spots;
    bool gains = false;
    for (size_t i = 0; i < advice->count; i++)
        gains |= advice->items[i].kind == ADVICE_MORE_ROWS;
    for (size_t i = 0; i < spots->count; i++)
        gains |= spots->items[i].is_shift;
    return gains;
}

static void add_no_reach(const Telling *telling, Answer *answer)
{
    Words words = telling->words;
    add(telling, answer,
        shows_some_gain(telling) ? say(words, "This run cannot say how much.")
                                 : say(words, "No gain from these features is in sight."));
    add(telling, answer,
        say(words, "No mix of the models tried here does clearly better, which does not show that "
                   "none could."));
}

/* A bound can show that a better model exists, and never that none does. */
static void add_ceiling(const Telling *telling, const Ceiling *ceiling, Answer *answer)
{
    const double visible = 0.01;
    Words words = telling->words;
    const Evaluation *evaluation = telling->evaluation;
    const Metrics *own = &evaluation->featured->metrics;
    if (ceiling->r2 <= ceiling->r2_margin || ceiling->r2 < own->r2 + visible) {
        if (!answer->lead)
            add_no_reach(telling, answer);
        return;
    }
    bool are_same_rows = refits_share_scored_rows(evaluation);
    if (are_same_rows && ceiling->r2 - ceiling->r2_margin > own->r2 &&
        featured_refits(evaluation)->totals.bias_is_shown)
        add(telling, answer, say(words, "There is room to improve."));
    else if (!answer->lead)
        add(telling, answer, say(words, "There may be room to improve."));
    if (are_same_rows)
        add(telling, answer,
            say(words, "%s with these features, against %s now: an RMSE of at most %s, against %s.",
                say_reach(words, ceiling), format_r2(words.pool, own->r2, 2),
                amount(telling, sqrt(ceiling->noise)), amount(telling, own->rmse)));
    else
        add(telling, answer,
            say(words, "%s with these features, judging by the %s that the refits were tested on.",
                say_reach(words, ceiling),
                say_rows(words, evaluation->decomposition->test_set.count)));
    add(telling, answer, say(words, "That may take more rows, or another model."));
}

static void add_known_noise(const Telling *telling, const Totals *totals, Answer *answer)
{
    Words words = telling->words;
    const Metrics *own = &telling->evaluation->featured->metrics;
    if (totals->noise_is_too_large) {
        add(telling, answer, say(words, "This run cannot say."));
        add(telling, answer,
            say(words, "The model errs less than the noise that was assumed, so that assumption is "
                       "wrong."));
        return;
    }
    add(telling, answer,
        totals->noise < own->mse ? say(words, "About %s of its squared error could be removed.",
                                       format_percent(words.pool, 1 - totals->noise / own->mse))
                                 : say(words, "Its error is down to the noise."));
    add(telling, answer,
        say(words, "Noise alone would leave an RMSE of %s, against %s now.",
            amount(telling, sqrt(totals->noise)), amount(telling, own->rmse)));
}

/* NULL unless a fit to the target's logarithm has beaten the featured model. */
static const Advice *advice_of_logarithm(const Telling *telling)
{
    const AdviceList *advice = &telling->evaluation->advice;
    return advice->count && advice->items[0].kind == ADVICE_LOGARITHM ? advice->items : NULL;
}

static Answer how_much_better(const Telling *telling)
{
    Words words = telling->words;
    const Decomposition *decomposition = telling->evaluation->decomposition;
    const Decomposed *refits = featured_refits(telling->evaluation);
    Answer answer = {.question = say(words, "How much better")};
    if (is_exact(telling)) {
        add(telling, &answer, say(words, "No model could do better on these rows."));
        return answer;
    }
    if (say_use_of_previous(words, diagnosed(telling))) {
        add(telling, &answer, say(words, "A rule of thumb does better."));
        add(telling, &answer, say_repeating(telling));
    }
    const Advice *logarithm = advice_of_logarithm(telling);
    if (logarithm) {
        add(telling, &answer,
            say(words, "A fit to the target's logarithm removes %s of its squared error.",
                format_percent(words.pool, logarithm->share)));
        return answer;
    }
    if (has_correction(telling))
        add(telling, &answer,
            say(words, "Correcting it throughout would do better on these rows."));
    if (refits && !isnan(refits->totals.noise)) {
        /* What a simple rule can remove was no noise. */
        if (!answer.lead)
            add_known_noise(telling, &refits->totals, &answer);
    } else if (refits && decomposition->test_set.ceiling) {
        add_ceiling(telling, decomposition->test_set.ceiling, &answer);
    } else if (!answer.lead) {
        add(telling, &answer, say(words, "This run cannot say."));
        add(telling, &answer,
            refits
                ? say_sentence(words, say_no_ceiling(words, &decomposition->test_set))
                : say(words, "One set of predictions cannot show how much of its error is noise. "
                             "That takes refits: see fitplot biasvar --fits."));
    }
    return answer;
}

const char *advice_code(const Advice *advice)
{
    static const char *const codes[] = {[ADVICE_LOGARITHM] = "logarithm",
                                        [ADVICE_NEAR_LIMIT] = "near_limit",
                                        [ADVICE_MORE_ROWS] = "more_rows",
                                        [ADVICE_MORE_FLEXIBLE] = "more_flexible",
                                        [ADVICE_SIMPLER] = "simpler"};
    return codes[advice->kind];
}

static char *say_advice(Words words, const Advice *advice)
{
    const char *share = format_percent(words.pool, advice->share);
    switch (advice->kind) {
    case ADVICE_LOGARITHM:
        return say(words,
                   "Try the target's logarithm: with target=log, %s has %s less squared error than "
                   "%s has now.",
                   advice->model, share, advice->rival);
    case ADVICE_NEAR_LIMIT:
        return say(words,
                   "Little is left to gain from these features: only %s of the squared error of %s "
                   "is more than noise.",
                   share, advice->model);
    case ADVICE_MORE_ROWS:
        if (advice->rival)
            return say(
                words,
                "More rows may favour %s over %s: it is behind by no more than chance, and going "
                "from half the training rows to all of them cut its squared error by %s.",
                advice->model, advice->rival, share);
        return say(words,
                   "More rows should help: going from half the training rows to all of them cut "
                   "the squared error of %s by %s.",
                   advice->model, share);
    case ADVICE_MORE_FLEXIBLE:
        return say(words,
                   "Keep to a flexible model, as it beat every straight line tried: %s has %s less "
                   "squared error than %s.",
                   advice->model, share, advice->rival);
    default:
        return say(words,
                   "Prefer the simpler model, as no flexible one beat it: %s has %s less squared "
                   "error than %s.",
                   advice->model, share, advice->rival);
    }
}

char *advice_sentence(Pool *pool, const Advice *advice)
{
    return say_advice((Words){pool, LANGUAGE_ENGLISH}, advice);
}

/* Whether the model was fitted here, with every column that the spot is drawn from. */
static bool model_sees_spot(const Evaluation *evaluation, const WeakSpot *spot)
{
    Columns features = evaluation->dataset->features;
    size_t seen = 0;
    for (size_t i = 0; i < spot->condition_count; i++)
        for (size_t j = 0; j < features.count; j++)
            seen += features.items[j]->position == spot->conditions[i].column->position;
    return evaluation->decomposition && seen == spot->condition_count;
}

static const char *say_step_for_spot(const Telling *telling)
{
    Words words = telling->words;
    const ModelDiagnosis *model = diagnosed(telling);
    if (!model->spots.count)
        return model->search == SEARCH_LACKS_COLUMNS
                   ? say_sentence(words, say_next_step(words, model))
                   : NULL;
    const WeakSpot *spot = &model->spots.items[0];
    const char *where = say_conditions(words, spot, false);
    if (spot->is_shift && model_sees_spot(telling->evaluation, spot))
        return say(words,
                   "Try another model, or more training rows, where %s: its features mark those "
                   "rows already, yet it is off there.",
                   where);
    if (spot->is_shift)
        return say(words, "Look for a feature that explains the shift where %s.", where);
    if (spot->is_proportional)
        return say(words, "Its misses in that spot are larger in step with its predictions, so "
                          "consider relative errors, or the target's logarithm.");
    return say(words, "Look for a new feature that explains the scatter among the rows where %s.",
               where);
}

static const char *say_step_for_doubt(const Telling *telling)
{
    const Predicted *model = telling->evaluation->featured;
    if (loses_to_mean(model) && telling->evaluation->decomposition)
        return say(telling->words, "Look for other features: no model tried could use these.");
    if (!loses_to_mean(model) && model->against_mean != MEAN_BEATEN)
        return say(telling->words, "Test on more rows: these %s leave the question open.",
                   format_count(telling->words.pool, model->scored));
    return NULL;
}

/* Advice with a rival is about a runner-up, or about the kind of model to go on with. */
static void add_advice(const Telling *telling, Answer *answer, bool with_rival)
{
    const AdviceList *advice = &telling->evaluation->advice;
    for (size_t i = 0; i < advice->count; i++)
        if ((advice->items[i].rival != NULL) == with_rival)
            add(telling, answer, say_advice(telling->words, &advice->items[i]));
}

static Answer what_to_try(const Telling *telling)
{
    Words words = telling->words;
    const Evaluation *evaluation = telling->evaluation;
    const Predicted *model = evaluation->featured;
    const ModelDiagnosis *diagnosis = diagnosed(telling);
    Answer answer = {.question = say(words, "What to try next")};
    if (is_exact(telling))
        add(telling, &answer,
            say(words, "Check that the predictions were not worked out from the truth."));
    add(telling, &answer, say_sentence(words, say_use_of_previous(words, diagnosis)));
    if (model->carrying_rows)
        add(telling, &answer,
            say(words, "Check the data of %s for mistakes.", say_deciding_names(telling, model)));
    add(telling, &answer, say_step_for_doubt(telling));
    /* The remaining steps would mend a model that is already beaten. */
    if (advice_of_logarithm(telling)) {
        add(telling, &answer, say_advice(words, advice_of_logarithm(telling)));
        return answer;
    }
    if (has_correction(telling))
        add(telling, &answer, say(words, "Find out why its predictions need correcting."));
    if (model->interval.rows && model->interval.coverage_interval.high < model->interval.level)
        add(telling, &answer, say(words, "Widen the intervals."));
    add_advice(telling, &answer, false);
    add(telling, &answer, say_step_for_spot(telling));
    add_advice(telling, &answer, true);
    if (!answer.lead)
        add(telling, &answer, say(words, "These rows point to no one step."));
    return answer;
}

Answers findings_of(const Telling *telling)
{
    Words words = telling->words;
    Answers answers = {0};
    APPEND(words.pool, answers.items, answers.count) = which_model(telling);
    if (telling->evaluation->predictions->origin.testing == TESTED_ON_TRAINING) {
        APPEND(words.pool, answers.items, answers.count) =
            (Answer){.question = say(words, "What to try next"),
                     .lead = say(words, "Hold some rows out, with --test-size or --cv.")};
        return answers;
    }
    APPEND(words.pool, answers.items, answers.count) = how_far_off(telling);
    APPEND(words.pool, answers.items, answers.count) = where_it_fails(telling);
    APPEND(words.pool, answers.items, answers.count) = how_much_better(telling);
    APPEND(words.pool, answers.items, answers.count) = what_to_try(telling);
    return answers;
}
