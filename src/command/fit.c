#include "command/fit.h"

#include "base/names.h"
#include "command/named_predictions.h"
#include "eval/validate.h"

ScoreSettings *fit_configure(const Options *options)
{
    ScoreSettings *settings = score_configure(options, PURPOSE_TRAINING);
    settings->models = settings_models(options);
    return settings;
}

static const void *configure(const Options *options)
{
    ScoreSettings *settings = fit_configure(options);
    settings->columns.testing.scores_folds = true;
    return settings;
}

static void review_fits(const ScoreSettings *settings, const Predictions *predictions, Notes *notes)
{
    for (size_t i = 0; i < predictions->model_count; i++) {
        const Predicted *model = &predictions->models[i];
        if (settings->models.items[i]->type == &boosting_model &&
            model->against_mean == MEAN_ITSELF)
            notes_warn(notes, "no_split",
                       "%s predicts one value for every row, as it found no split that "
                       "min_samples_leaf allows",
                       model->name);
    }
    if (predictions->calendar_features.count && !models_are_all_outside(settings->models))
        notes_tell(notes, "calendar_features", "added %s, as the training rows follow the calendar",
                   names_quoted(notes->pool, predictions->calendar_features));
    if (settings->columns.testing.folds && isnan(predictions->models[0].mean_r2))
        notes_tell(notes, "fold_r2_undefined",
                   "some folds have one row or a constant truth, and so no R²; use the pooled R²");
}

const void *fit_run(const void *settings, const CommandInput *input)
{
    const ScoreSettings *fitting = settings;
    const Dataset *dataset = dataset_prepare(input->pool, input->table, input->file,
                                             &fitting->columns, fitting->models, input->notes);
    review_predictions_as_features(input->pool, dataset, input->notes);
    ScoreResult *result = score_finish(
        fitting, dataset, predictions_of_models(input->pool, dataset, fitting->models), input);
    review_fits(fitting, result->predictions, input->notes);
    return result;
}

const Command fit_command = {
    .syntax = {.name = "fit",
               .operands = "FILE...",
               .purpose = "Fit models and test them on held-out rows",
               .examples =
                   "fitplot fit houses.csv --target price -o fit.png\n"
                   "fitplot fit houses.csv --target price --model linear --model forest --cv 5\n"
                   "fitplot fit houses.csv --target price --model tree:max_depth=6 --split "
                   "group:district",
               .usual_models = "linear",
               .groups = FOR_TRAINING | FOR_SCORING | FOR_LABELS | FOR_TRAINING_ROWS | FOR_FOLDS |
                         FOR_ALONG | FOR_PANELS | FOR_A_FIGURE | FOR_KEEPING_PREDICTIONS,
               .panel_kinds = prediction_panel_kinds},
    .configure = configure,
    .choose_columns = score_choose_columns,
    .run = fit_run,
    .unmet = score_unmet,
    .add_json = score_add_json,
    .print = score_print,
    .scene = score_scene,
    .predictions = score_predictions,
};
