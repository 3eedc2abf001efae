/* What the fit figure shows, and what it calls things, where the user has not said. */
#include "figure/panels.h"

static bool has_intervals(const FitView *view)
{
    for (size_t i = 0; i < view->model_count; i++)
        if (view->models[i].predicted->interval.low)
            return true;
    return false;
}

/* NULL for those that the table of panels marks as usual. */
static const char *usual_panels(const FitView *view)
{
    const Predictions *predictions = view->predictions;
    const FigureOptions *options = view->options;
    bool has_groups = predictions->grouping.count > 0;
    bool is_forecast = predictions->time.name && has_intervals(view);
    bool is_contest = predictions->model_count > MOST_MODELS_IN_COLUMNS ||
                      (predictions->model_count > 1 && predictions->origin.joining.files > 1);
    /* These options ask for something that the ranking does not show. */
    bool asks_for_rows = options->has_along || options->has_label || options->shows_training ||
                         !isnan(options->y_limits.low) || !isnan(options->y_limits.high);
    if (is_contest && !asks_for_rows)
        return has_groups ? "groups,ranking" : "ranking";
    if (options->has_along || is_forecast)
        return has_groups ? "data,groups,calibration,residuals"
                          : "data,sorted,calibration,residuals";
    if (predictions->sole_feature)
        return has_groups ? "curve,groups" : "curve";
    return has_groups ? "sorted,groups,calibration,residuals" : NULL;
}

static void require_training_predictions(const FitView *view)
{
    for (size_t i = 0; i < view->model_count; i++)
        if (view->models[i].predicted->training_values)
            return;
    if (view->predictions->origin.testing == TESTED_AS_GIVEN)
        fail("--show-train has nothing to show: the file marks no training rows with predictions");
    fail("--show-train has nothing to show: every row is scored; hold some out with --test-size");
}

static void check_row_options(const FitView *view, PanelTypes types)
{
    bool names_rows = false, shows_training = false;
    for (size_t i = 0; i < types.count; i++) {
        names_rows |= types.items[i].names_rows;
        shows_training |= types.items[i].shows_training;
    }
    if (view->options->has_label && !names_rows)
        fail_usage("--label has no effect on these panels; add calibration to --plot");
    if (view->shows_training && !shows_training)
        fail_usage("--show-train has no effect on these panels; add calibration to --plot");
    if (view->shows_training)
        require_training_predictions(view);
}

PanelTypes view_choose_panels(const FitView *view)
{
    Pool *pool = view->words.pool;
    Strings names = view->options->panels;
    const char *usual = usual_panels(view);
    if (!names.count && usual)
        names = string_split(pool, usual, ',');
    PanelTypes types = panels_choose(pool, FIGURE_OF_PREDICTIONS, names);
    check_row_options(view, types);
    return types;
}

/* "predicted actual" would read as nonsense. */
static bool can_follow_predicted(Pool *pool, const char *target)
{
    return !words_include(name_words(pool, target),
                          "actual|actuals|true|truth|ytrue|observed|measured");
}

static const char *say_prediction_label(const FitView *view)
{
    const Predictions *predictions = view->predictions;
    const Predicted *model = view->models[0].predicted;
    bool is_one_column = predictions->origin.testing == TESTED_AS_GIVEN &&
                         predictions->model_count == 1 && !model->table_rows;
    if (is_one_column)
        return model->name;
    const char *target = predictions->origin.target;
    return can_follow_predicted(view->words.pool, target) ? say(view->words, "predicted %s", target)
                                                          : say(view->words, "prediction");
}

void view_choose_words(FitView *view)
{
    Words words = view->words;
    const char *truth = view->options->truth_name, *prediction = view->options->prediction_name;
    view->truth_word = truth ? truth : say(words, "truth");
    view->prediction_word = prediction ? prediction : say(words, "prediction");
    view->truth_label = truth ? truth : view->predictions->origin.target;
    view->prediction_label = prediction ? prediction : say_prediction_label(view);
    view->residual_label =
        string_printf(words.pool, "%s − %s", view->truth_word, view->prediction_word);
}
