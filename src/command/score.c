#include "command/score.h"

#include "base/names.h"
#include "eval/extra_scores.h"
#include "eval/given.h"
#include "output/dataset_json.h"
#include "output/scores_json.h"
#include "output/scores_text.h"

static ScoreRequest read_score_request(const Options *options)
{
    Pool *pool = options->pool;
    ScoreRequest request = {.baseline = option_text(options, OPT_BASELINE)};
    Strings extras = {0}, typed = option_items(options, OPT_METRICS);
    for (Extra extra = 0; extra < EXTRA_COUNT; extra++)
        strings_add(pool, &extras, extra_name(extra));
    for (size_t i = 0; i < typed.count; i++) {
        /* These are always given, so asking for them is no mistake. */
        if (!string_among(typed.items[i], strlen(typed.items[i]), "r2|rmse|mae|mse|bias"))
            request.extras[names_choose(pool, "--metrics", typed.items[i], extras)] = true;
    }
    for (size_t i = 0; i < options->given[OPT_REQUIRE].count; i++)
        score_request_require(pool, &request, options->given[OPT_REQUIRE].items[i]);
    return request;
}

static void check_joining(const Options *options)
{
    if (option_given(options, OPT_TRUTH) && !option_given(options, OPT_ON))
        fail_usage(
            "--truth needs --on, the key that joins the files: rows are never joined by position");
    if (option_given(options, OPT_ON) && !option_given(options, OPT_TRUTH) &&
        !option_given(options, OPT_TOGETHER))
        fail_usage("--on needs --truth or --together");
}

ScoreSettings *score_configure(const Options *options, Purpose purpose)
{
    Pool *pool = options->pool;
    ScoreSettings *settings = NEW(pool, ScoreSettings);
    settings->columns = settings_columns(options, purpose);
    check_joining(options);
    settings->scores = read_score_request(options);
    settings->together = option_given(options, OPT_TOGETHER);
    settings->figure = settings_figure(options);
    /* A command with panels of its own checks them itself. */
    if (options->syntax->panel_kinds && options->syntax->panel_kinds != prediction_panel_kinds)
        return settings;
    FigureOptions *figure = &settings->figure;
    if (strings_contain(figure->panels, "folds") && !settings->columns.testing.folds)
        fail_usage("the folds panel needs 'fitplot fit' with --cv");
    if (strings_contain(figure->panels, "groups") && !option_given(options, OPT_BY))
        fail_usage("the groups panel needs --by");
    if (strings_contain(figure->panels, "curve") && purpose == PURPOSE_SCORING)
        fail_usage("the curve panel needs 'fitplot fit'; try --plot data with --along");
    /* The usual panels depend on the results, but with --along they always include this one. */
    FigureOptions checked = *figure;
    if (figure->has_along && !figure->panels.count)
        strings_add(pool, &checked.panels, "data");
    figure_check_panels(pool, &checked, prediction_panel_kinds(pool));
    return settings;
}

static const void *configure(const Options *options)
{
    return score_configure(options, PURPOSE_SCORING);
}

void score_choose_columns(Pool *pool, const void *settings, Table *table)
{
    const ScoreSettings *scoring = settings;
    column_uses_mark_needed(pool, &scoring->columns, table);
}

const Table *score_join(Pool *pool, const void *settings, Parts runs, const Table *truth)
{
    const ScoreSettings *scoring = settings;
    return join_runs(pool, runs, truth, &scoring->columns, scoring->together);
}

static void review(const Predictions *predictions, Notes *notes)
{
    Words words = {notes->pool, LANGUAGE_ENGLISH};
    for (size_t i = 0; i < predictions->model_count; i++) {
        const Predicted *model = &predictions->models[i];
        if (model->diverged)
            notes_warn(notes, "diverged", "%s: %s", model->name,
                       say_caveat(words, predictions, model));
        else if (model->lacking && !model->table_rows)
            notes_warn(notes, "lacks_predictions",
                       "%s: %s; if those are blank by chance, --where %s compares all on the rest",
                       model->name, say_caveat(words, predictions, model),
                       shell_word(notes->pool, string_printf(notes->pool, "%s!=", model->name)));
        else if (model->lacking)
            notes_warn(notes, "lacks_predictions", "%s: %s", model->name,
                       say_caveat(words, predictions, model));
        else if (isnan(model->metrics.r2))
            notes_warn(notes, "r2_undefined", "R² is undefined: %s",
                       say_why_undefined(words, model->scored));
    }
}

ScoreResult *score_finish(const ScoreSettings *settings, const Dataset *dataset,
                          Predictions *predictions, const CommandInput *input)
{
    predictions_complete(input->pool, dataset, &settings->scores, predictions);
    review(predictions, input->notes);
    ScoreResult *result = NEW(input->pool, ScoreResult);
    *result =
        (ScoreResult){.settings = settings,
                      .dataset = dataset,
                      .predictions = predictions,
                      .unmet = requirements_unmet(input->pool, &settings->scores, predictions)};
    return result;
}

const void *score_run(const void *settings, const CommandInput *input)
{
    const ScoreSettings *scoring = settings;
    const Dataset *dataset = dataset_prepare(input->pool, input->table, input->file,
                                             &scoring->columns, (Models){0}, input->notes);
    return score_finish(scoring, dataset,
                        predictions_of_columns(input->pool, dataset, input->notes), input);
}

const Predictions *score_predictions(const void *result)
{
    const ScoreResult *scored = result;
    return scored->predictions;
}

const char *score_unmet(const void *result)
{
    return ((const ScoreResult *)result)->unmet;
}

void score_add_json(Pool *pool, const void *result, json_t *object)
{
    const ScoreResult *scored = result;
    json_add_dataset(object, pool, scored->dataset, &scored->predictions->origin);
    json_add_scores(object, pool, scored->predictions);
    json_add_standing(object, pool, scored->predictions);
}

void score_print(const void *result, Text *out)
{
    const ScoreResult *scored = result;
    print_predictions(out, (Words){out->pool, LANGUAGE_ENGLISH}, scored->predictions);
}

Scene *score_scene(Pool *pool, const void *result, bool for_export)
{
    const ScoreResult *scored = result;
    FigureOptions figure = scored->settings->figure;
    figure.for_export = for_export;
    return figure_of_predictions(pool, scored->predictions, &figure);
}

const Command score_command = {
    .syntax = {.name = "score",
               .operands = "FILE...",
               .purpose = "Judge predictions made elsewhere",
               .examples =
                   "fitplot score predictions.csv -o fit.png\n"
                   "fitplot score results.csv --target measured --pred 'model_*' -o compare.svg\n"
                   "fitplot score runs/*.csv --plot sorted -o 'img/{name}.png'",
               .groups = FOR_SCORING_GIVEN | FOR_LABELS | FOR_TRAINING_ROWS | FOR_ALONG |
                         FOR_PANELS | FOR_A_FIGURE,
               .panel_kinds = prediction_panel_kinds},
    .only_makes_passes = true,
    .mostly_reads = true,
    .configure = configure,
    .choose_columns = score_choose_columns,
    .join = score_join,
    .run = score_run,
    .unmet = score_unmet,
    .predictions = score_predictions,
    .add_json = score_add_json,
    .print = score_print,
    .scene = score_scene,
};
