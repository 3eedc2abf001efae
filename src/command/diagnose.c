#include "command/diagnose.h"

#include "base/names.h"
#include "base/run.h"
#include "base/sort.h"
#include "command/fit.h"
#include "command/named_predictions.h"

#define FOR_EITHER                                                                        \
    (FOR_READING | FOR_TARGET | FOR_FEATURES | FOR_SPLITTING | FOR_SCORING | FOR_LABELS | \
     FOR_ALONG | FOR_PANELS | FOR_A_FIGURE)
#define ONLY_FOR_GIVEN (FOR_SCORING_GIVEN & ~FOR_EITHER)
#define ONLY_FOR_FITTED (FOR_MODELS | FOR_OUTSIDE_MODELS | FOR_FOLDS | FOR_KEEPING_PREDICTIONS)

/* Where the options leave it open, both are set, and the table's names decide. */
typedef struct {
    const Options *options;
    const ScoreSettings *given, *fitted;
} Settings;

typedef struct {
    const ScoreResult *scored;
    const Diagnosis *diagnosis;
} Result;

const char *diagnose_option_among(const Options *options, OptionGroups groups)
{
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (option_given(options, id) && option_table[id].group & groups)
            return option_table[id].name;
    return NULL;
}

static Form form(const Options *options)
{
    const char *option = diagnose_option_among(options, ONLY_FOR_GIVEN);
    if (option)
        return (Form){.groups = FOR_EITHER | ONLY_FOR_GIVEN,
                      .refusal = string_printf(options->pool, "with --%s", option)};
    return (Form){.groups = FOR_EITHER | ONLY_FOR_FITTED};
}

static const void *configure(const Options *options)
{
    Settings *settings = NEW(options->pool, Settings);
    settings->options = options;
    if (!option_given(options, OPT_MODEL) && !option_given(options, OPT_RUN))
        settings->given = score_configure(options, PURPOSE_SCORING);
    if (!diagnose_option_among(options, ONLY_FOR_GIVEN))
        settings->fitted = fit_configure(options);
    FigureOptions figure = settings_figure(options);
    figure_check_panels(options->pool, &figure, diagnosis_panel_kinds(options->pool));
    return settings;
}

static const ScoreSettings *settings_for(Pool *pool, const Settings *settings, const Table *table)
{
    if (!settings->given || !settings->fitted)
        return settings->given ? settings->given : settings->fitted;
    return has_named_predictions(pool, settings->given, table) ? settings->given : settings->fitted;
}

void diagnose_choose_columns(Pool *pool, const ScoreSettings *settings, Table *table)
{
    score_choose_columns(pool, settings, table);
    if (settings->models.count)
        return;
    Columns ignored = columns_matching(pool, table, settings->columns.ignored, "--ignore");
    for (Column *column = table->columns; column < table->columns + table->width; column++)
        column->loaded |= !columns_contain(ignored, column);
}

static void choose_columns(Pool *pool, const void *settings, Table *table)
{
    diagnose_choose_columns(pool, settings_for(pool, settings, table), table);
}

static const Table *join(Pool *pool, const void *settings, Parts runs, const Table *truth)
{
    return score_join(pool, ((const Settings *)settings)->given, runs, truth);
}

const Diagnosis *diagnose_scored(const ScoreResult *scored, const CommandInput *input)
{
    DiagnosisRequest request = {.dataset = scored->dataset,
                                .predictions = scored->predictions,
                                .models = scored->settings->models,
                                .is_said_ordered =
                                    scored->settings->columns.testing.kind == SPLIT_ORDERED};
    return diagnosis_of(input->pool, &request, input->notes);
}

static const ScoreResult *score_given(const Settings *settings, const CommandInput *input)
{
    static const OptionId for_fitting[] = {OPT_TEST_SIZE, OPT_CV, OPT_PREDICTIONS};
    const ScoreResult *scored = score_run(settings->given, input);
    const char *names = names_quoted(
        input->pool, column_names(input->pool, input->table, scored->dataset->uses.predictions));
    for (size_t i = 0; i < G_N_ELEMENTS(for_fitting); i++)
        if (option_given(settings->options, for_fitting[i]))
            fail_usage("--%s does not apply to the predictions in %s; to fit a model, give --model",
                       option_table[for_fitting[i]].name, names);
    if (settings->fitted && settings->given->columns.target)
        notes_tell(input->notes, "given_predictions",
                   "diagnosing the predictions in %s; --model fits a model instead", names);
    return scored;
}

/* Five, or one for each of fewer groups. */
static size_t usual_folds(const CommandInput *input, const TestRequest *testing)
{
    enum { USUAL_FOLDS = 5, FEWEST_FOLDS = 2 };
    if (testing->kind != SPLIT_GROUPS)
        return USUAL_FOLDS;
    const Column *group = column_named(input->pool, input->table, testing->column, "--split");
    size_t groups = count_distinct(input->pool, group->values, input->table->rows);
    return CLAMP(groups, FEWEST_FOLDS, USUAL_FOLDS);
}

/* Every row that can be is predicted out of fold, unless --test-size holds some out. */
static const ScoreResult *fit_out_of_fold(const Settings *settings, const CommandInput *input)
{

    ScoreSettings *fitting = pool_copy(input->pool, settings->fitted, 1, sizeof *fitting);
    TestRequest *testing = &fitting->columns.testing;
    testing->scores_folds = true;
    /* --split auto chooses the folds of a small file itself. */
    bool folds_itself = testing->kind == SPLIT_AUTO && input->table->rows < SMALL_FILE_ROWS;
    if (!option_given(settings->options, OPT_TEST_SIZE) && (testing->folds || !folds_itself)) {
        testing->folds = testing->folds ? testing->folds : usual_folds(input, testing);
        testing->test_size = 0;
        testing->may_fold = false;
    }
    return fit_run(fitting, input);
}

static const void *run(const void *settings, const CommandInput *input)
{
    const Settings *diagnosing = settings;
    Result *result = NEW(input->pool, Result);
    double half = progress_claim() / 2;
    progress_begin(half);
    if (settings_for(input->pool, diagnosing, input->table) == diagnosing->given)
        result->scored = score_given(diagnosing, input);
    else
        result->scored = fit_out_of_fold(diagnosing, input);
    progress_begin(half);
    result->diagnosis = diagnose_scored(result->scored, input);
    return result;
}

static void add_json(Pool *pool, const void *result, json_t *object)
{
    const Result *diagnosed = result;
    score_add_json(pool, diagnosed->scored, object);
    json_add_diagnosis(object, pool, diagnosed->diagnosis);
}

static void print(const void *result, Text *out)
{
    const Result *diagnosed = result;
    score_print(diagnosed->scored, out);
    print_diagnosis(out, diagnosed->diagnosis);
}

static Scene *scene(Pool *pool, const void *result, bool for_export)
{
    const Result *diagnosed = result;
    return figure_of_diagnosis(pool, diagnosed->diagnosis, &diagnosed->scored->settings->figure);
}

static const char *unmet(const void *result)
{
    return score_unmet(((const Result *)result)->scored);
}

static const Predictions *predictions(const void *result)
{
    return ((const Result *)result)->scored->predictions;
}

const Command diagnose_command = {
    .syntax = {.name = "diagnose",
               .operands = "FILE...",
               .purpose = "Find where a model goes wrong",
               .examples =
                   "fitplot diagnose predictions.csv -o weak.png\n"
                   "fitplot diagnose houses.csv --target price -o weak.png\n"
                   "fitplot diagnose houses.csv --target price --model linear --along area_m2",
               .usual_models = "boosting",
               .groups = FOR_EITHER | ONLY_FOR_GIVEN | ONLY_FOR_FITTED,
               .form = form,
               .panel_kinds = diagnosis_panel_kinds},
    .configure = configure,
    .choose_columns = choose_columns,
    .join = join,
    .run = run,
    .unmet = unmet,
    .add_json = add_json,
    .print = print,
    .scene = scene,
    .predictions = predictions,
};
