/* `report` runs what `fit`, `diagnose` and `biasvar` run, or for predictions made elsewhere what
 * `score` and `diagnose` do. */
#include "base/run.h"
#include "command/diagnose.h"
#include "command/fit.h"
#include "command/named_predictions.h"
#include "command/report_figures.h"
#include "output/dataset_json.h"
#include "output/scores_json.h"
#include "output/terms_json.h"
#include "output/terms_text.h"

#define FOR_GIVEN (FOR_SCORING_GIVEN | FOR_FEATURES | FOR_ALONG | FOR_WRITING)
#define FOR_FITTED (FOR_REFITTING | FOR_SCORING | FOR_FOLDS | FOR_ALONG | FOR_WRITING)

/* Where the options leave it open, all are set, and the table's names decide. */
typedef struct {
    const Options *options;
    const ScoreSettings *given, *fitted;
    const RefitSettings *refitting;
} Settings;

static Form form(const Options *options)
{
    const char *option = diagnose_option_among(options, FOR_GIVEN & ~FOR_FITTED);
    if (option)
        return (Form){.groups = FOR_GIVEN,
                      .refusal = string_printf(options->pool, "with --%s", option)};
    return (Form){.groups = FOR_FITTED, .refusal = "without --pred"};
}

static const void *configure(const Options *options)
{
    Settings *settings = NEW(options->pool, Settings);
    settings->options = options;
    bool must_score = diagnose_option_among(options, FOR_GIVEN & ~FOR_FITTED);
    bool must_fit = option_given(options, OPT_TARGET) ||
                    diagnose_option_among(options, FOR_FITTED & ~FOR_GIVEN);
    if (must_score || !must_fit)
        settings->given = score_configure(options, PURPOSE_SCORING);
    if (must_score)
        return settings;
    settings->fitted = fit_configure(options);
    RefitSettings *refitting = biasvar_configure(options);
    /* The fits on all the training rows rank the models, and the report names one winner. */
    refitting->resampling.unranked = true;
    settings->refitting = refitting;
    return settings;
}

static const ScoreSettings *settings_for(Pool *pool, const Settings *settings, const Table *table)
{
    if (settings->given &&
        (!settings->fitted || has_named_predictions(pool, settings->given, table)))
        return settings->given;
    return settings->fitted;
}

static void choose_columns(Pool *pool, const void *settings, Table *table)
{
    diagnose_choose_columns(pool, settings_for(pool, settings, table), table);
}

static const Table *join(Pool *pool, const void *settings, Parts runs, const Table *truth)
{
    return score_join(pool, ((const Settings *)settings)->given, runs, truth);
}

static const Predictions *predictions_of(const void *result)
{
    return score_predictions(((const ReportResult *)result)->scored);
}

static const char *unmet(const void *result)
{
    return ((const ReportResult *)result)->scored->unmet;
}

/* The scores as they would be with only this model, on the same rows. */
static const ScoreResult *scored_alone(Pool *pool, const ScoreResult *scored,
                                       const Predicted *model)
{
    size_t index = (size_t)(model - scored->predictions->models);
    Predictions *predictions = pool_copy(pool, scored->predictions, 1, sizeof *predictions);
    predictions->models += index;
    predictions->model_count = 1;
    predictions->baseline = NULL;
    predictions->baseline_is_named = false;
    ScoreSettings *settings = pool_copy(pool, scored->settings, 1, sizeof *settings);
    if (settings->models.count)
        settings->models = (Models){settings->models.items + index, 1};
    ScoreResult *alone = pool_copy(pool, scored, 1, sizeof *alone);
    alone->predictions = predictions;
    alone->settings = settings;
    return alone;
}

/* The terms are means over the test rows, so with thousands of those a few refits settle them, and
 * refits take most of a report's time. Groups may be few however many rows there are. */
static const RefitSettings *refitting_for(Pool *pool, const Settings *settings,
                                          const Dataset *dataset)
{
    enum { LARGE_FILE_ROWS = 10000, ROUNDS_ON_A_LARGE_FILE = 6 };
    RefitSettings *refitting = pool_copy(pool, settings->refitting, 1, sizeof *refitting);
    if (dataset->rows.count >= LARGE_FILE_ROWS && !dataset->plan.group &&
        !option_given(settings->options, OPT_ROUNDS) &&
        !option_given(settings->options, OPT_RESAMPLE))
        refitting->resampling.rounds = ROUNDS_ON_A_LARGE_FILE;
    return refitting;
}

static const void *run(const void *settings, const CommandInput *input)
{
    const double for_refits = 0.7;
    const Settings *reporting = settings;
    Pool *pool = input->pool;
    const ScoreSettings *scoring = settings_for(pool, reporting, input->table);
    bool fits = scoring == reporting->fitted;
    double share = progress_claim(), step = (fits ? share * (1 - for_refits) : share) / 2;
    progress_begin(step);
    const ScoreResult *scored = fits ? fit_run(scoring, input) : score_run(scoring, input);
    ReportResult *result = NEW(pool, ReportResult);
    *result = (ReportResult){.options = reporting->options, .input = input, .scored = scored};
    const Predicted *featured = featured_model(scored->predictions);
    Evaluation *evaluation = &result->evaluation;
    progress_begin(step);
    *evaluation =
        (Evaluation){.dataset = scored->dataset,
                     .predictions = scored->predictions,
                     .featured = featured,
                     .yardstick = yardstick_for(pool, scored->predictions, featured),
                     .diagnosis = diagnose_scored(scored_alone(pool, scored, featured), input)};
    if (!fits)
        return result;
    progress_begin(share * for_refits);
    result->refitting = refitting_for(pool, reporting, scored->dataset);
    Decomposition *refits = pool_copy(
        pool, biasvar_decompose(result->refitting, scored->dataset, input), 1, sizeof *refits);
    refits->featured = &refits->models[featured - scored->predictions->models];
    evaluation->decomposition = refits;
    evaluation->advice = advise(pool, scored->dataset, scoring->models, scored->predictions,
                                evaluation->decomposition);
    return result;
}

/* Only the model that was diagnosed gets the keys, since an empty list would say that it has no
 * weak spots. */
static void add_diagnosis(Pool *pool, const Evaluation *evaluation, json_t *object)
{
    json_t *all = json_incref(json_object_get(object, "models"));
    pool_adopt(pool, all, (GDestroyNotify)json_decref);
    size_t index = (size_t)(evaluation->featured - evaluation->predictions->models);
    json_t *diagnosed = json_put(object, "models", json_array());
    json_push(diagnosed, json_incref(json_array_get(all, index)));
    json_add_diagnosis(object, pool, evaluation->diagnosis);
    json_put(object, "models", json_incref(all));
    put_text(object, "diagnosed", evaluation->featured->name);
}

static void add_json(Pool *pool, const void *result, json_t *object)
{
    const Evaluation *evaluation = &((const ReportResult *)result)->evaluation;
    const Decomposition *decomposition = evaluation->decomposition;
    json_add_dataset(object, pool, evaluation->dataset, &evaluation->predictions->origin);
    const json_t *models = json_add_scores(object, pool, evaluation->predictions);
    if (decomposition) {
        for (size_t i = 0; i < decomposition->model_count; i++)
            json_add_totals(json_array_get(models, i), &decomposition->models[i].totals);
        json_add_refits(object, &decomposition->test_set);
    }
    json_add_standing(object, pool, evaluation->predictions);
    add_diagnosis(pool, evaluation, object);
    json_add_advice(object, pool, &evaluation->advice);
}

static void print(const void *result, Text *out)
{
    const ReportResult *reported = result;
    const Evaluation *evaluation = &reported->evaluation;
    Words words = {out->pool, LANGUAGE_ENGLISH};
    score_print(reported->scored, out);
    if (evaluation->decomposition) {
        text_add(out, "\n");
        print_decomposition(out, words, evaluation->decomposition);
    }
    text_add(out, "\n");
    Telling telling = telling_of(words, evaluation, reported->scored->settings->figure.unit);
    Answers answers = findings_of(&telling);
    for (const Answer *answer = answers.items; answer < answers.items + answers.count; answer++)
        text_printf(out, "%s: %s%s\n", answer->question, answer->lead,
                    answer->rest ? answer->rest : "");
}

static Scene *scene(Pool *pool, const void *result, bool for_export)
{
    return score_scene(pool, ((const ReportResult *)result)->scored, for_export);
}

static size_t count_figures(bool with_refits)
{
    return with_refits ? FIGURE_COUNT : FIGURE_TOTALS;
}

static Strings document_figures(Pool *pool, const void *settings)
{
    Strings names = {0};
    for (FigureId id = 0; id < count_figures(((const Settings *)settings)->refitting); id++)
        strings_add(pool, &names, report_figure_name(id));
    return names;
}

static Text document_file(Pool *pool, const void *result, const Output *output)
{
    const ReportResult *reported = result;
    const FigureOptions *figure = &reported->scored->settings->figure;
    Report report = {.title = figure->title,
                     .unit = figure->unit,
                     .language = figure->language,
                     .evaluation = &reported->evaluation,
                     .rendering = settings_rendering(reported->options),
                     .notes = reported->input->notes};
    size_t count = count_figures(reported->refitting);
    if (output->format->kind == FILE_DOCUMENT) {
        for (FigureId id = 0; id < count; id++)
            report.figures[id] = report_figure(pool, reported, id);
        return report_document(pool, &report, output);
    }
    /* The files that a job writes are settled before its input is read. */
    if (output->figure >= count)
        fail_usage("the file holds predictions; for a Markdown report, name them with --pred, or "
                   "give --target to fit models");
    report.figures[output->figure] = report_figure(pool, reported, (FigureId)output->figure);
    return report_linked_figure(pool, &report, output);
}

const Command report_command = {
    .syntax = {.name = "report",
               .operands = "FILE...",
               .purpose = "Which model, how good, and what limits it, as HTML or Markdown",
               .examples =
                   "fitplot report houses.csv --target price -o report.html\n"
                   "fitplot report results.csv --target measured --pred 'model_*' -o report.md",
               .usual_models = "mean,linear,tree,forest,boosting",
               .groups = FOR_FITTED | FOR_GIVEN_PREDICTIONS | FOR_INTERVALS | FOR_COMBINING,
               .form = form,
               .usual_rounds = 20},
    .configure = configure,
    .choose_columns = choose_columns,
    .join = join,
    .run = run,
    .unmet = unmet,
    .predictions = predictions_of,
    .add_json = add_json,
    .print = print,
    .scene = scene,
    .document_figures = document_figures,
    .document_file = document_file,
};
