#include "command/biasvar.h"

#include "command/named_predictions.h"
#include "eval/ceiling.h"
#include "eval/decompose.h"
#include "output/dataset_json.h"
#include "output/terms_json.h"
#include "output/terms_text.h"

#define FOR_ITS_FIGURE (FOR_PANELS | FOR_TERMS | FOR_A_FIGURE)

typedef struct {
    const RefitSettings *settings;
    const Decomposition *decomposition;
} Result;

Form biasvar_form(const Options *options, OptionGroups others)
{
    if (options_have_input(options))
        return (Form){.groups = FOR_REFITTING | others,
                      .refusal = "to a file; leave the file out to simulate"};
    return (Form){.groups = FOR_A_SIMULATION | others,
                  .needs_no_input = true,
                  .refusal = "to a simulation; name a FILE"};
}

static Form form(const Options *options)
{
    const OptionGroups for_given_refits = FOR_READING | FOR_TARGET | FOR_FEATURES | FOR_NOISE |
                                          FOR_EXACT | FOR_GIVEN_REFITS | FOR_RESAMPLING | FOR_ALONG;
    if (option_given(options, OPT_FITS))
        return (Form){.groups = for_given_refits | FOR_ITS_FIGURE, .refusal = "with --fits"};
    return biasvar_form(options, FOR_ITS_FIGURE | (options_have_input(options) ? FOR_ALONG : 0));
}

RefitSettings *biasvar_configure(const Options *options)
{
    RefitSettings *settings = NEW(options->pool, RefitSettings);
    bool are_given = option_given(options, OPT_FITS);
    settings->columns = settings_columns(options, are_given ? PURPOSE_REFITS : PURPOSE_TRAINING);
    settings->figure = settings_figure(options);
    if (options_have_input(options))
        settings->resampling = settings_resampling(options);
    else
        settings->simulation = settings_simulation(options);
    if (!are_given)
        settings->models = settings_models(options);
    return settings;
}

static const void *configure(const Options *options)
{
    const RefitSettings *settings = biasvar_configure(options);
    figure_check_panels(options->pool, &settings->figure, decomposition_panel_kinds(options->pool));
    return settings;
}

static void choose_columns(Pool *pool, const void *settings, Table *table)
{
    const RefitSettings *refitting = settings;
    column_uses_mark_needed(pool, &refitting->columns, table);
}

static const Dataset *prepare(const RefitSettings *settings, const CommandInput *input)
{
    const Dataset *dataset = dataset_prepare(input->pool, input->table, input->file,
                                             &settings->columns, settings->models, input->notes);
    if (settings->models.count)
        review_predictions_as_features(input->pool, dataset, input->notes);
    return dataset;
}

static ResamplingPlan plan_for(const RefitSettings *settings, const Dataset *dataset,
                               bool for_panels)
{
    ResamplingPlan plan = settings->resampling;
    plan.exact = dataset->uses.exact;
    plan.for_panels = for_panels;
    return plan;
}

const Resampler *biasvar_resampler(const RefitSettings *settings, const CommandInput *input,
                                   bool with_probes)
{
    if (!input->table)
        return resampler_of_simulation(input->pool, settings->simulation, with_probes);
    const Dataset *dataset = prepare(settings, input);
    return resampler_of_dataset(input->pool, dataset, plan_for(settings, dataset, false),
                                with_probes, input->notes);
}

static const Decomposition *reviewed(const Decomposition *decomposition, Notes *notes)
{
    for (size_t i = 0; i < decomposition->model_count; i++) {
        const Decomposed *model = &decomposition->models[i];
        if (model->totals.noise_is_too_large)
            notes_warn(notes, "noise_too_large",
                       "%s: bias² comes out well below zero, so the noise is probably less than "
                       "was assumed",
                       model->name);
    }
    return decomposition;
}

typedef struct {
    const RefitSettings *settings;
    const CommandInput *input;
    const Resampler *resampler;
    Decomposition *made;
} Refitter;

static void refit_models(void *context)
{
    Refitter *refitter = context;
    refitter->made = decompose_models(refitter->input->pool, refitter->resampler,
                                      refitter->settings->models, refitter->input->for_figure);
}

const Decomposition *biasvar_decompose(const RefitSettings *settings, const Dataset *dataset,
                                       const CommandInput *input)
{
    Pool *pool = input->pool;
    ResamplingPlan plan = plan_for(settings, dataset, input->for_figure);
    if (settings->columns.purpose == PURPOSE_REFITS) {
        TestSet test_set = test_set_of_file(pool, dataset, plan, input->notes);
        Decomposition *given = decompose_columns(pool, dataset, test_set, dataset->uses.fit_sets,
                                                 dataset->uses.fit_names);
        ceiling_add(pool, &given->test_set, NULL, (CrossTerms){0}, given->models,
                    given->model_count);
        return reviewed(given, input->notes);
    }
    const Resampler *resampler = resampler_of_dataset(pool, dataset, plan, false, input->notes);
    Refitter refitter = {.settings = settings, .input = input, .resampler = resampler};
    CrossTerms learned = ceiling_learn_during(pool, resampler, refit_models, &refitter);
    Decomposition *made = refitter.made;
    ceiling_add(pool, &made->test_set, resampler, learned, made->models, made->model_count);
    return reviewed(made, input->notes);
}

static const void *run(const void *settings, const CommandInput *input)
{
    const RefitSettings *refitting = settings;
    Result *result = NEW(input->pool, Result);
    result->settings = refitting;
    if (input->table) {
        result->decomposition = biasvar_decompose(refitting, prepare(refitting, input), input);
    } else {
        const Resampler *resampler = biasvar_resampler(refitting, input, false);
        result->decomposition =
            reviewed(decompose_models(input->pool, resampler, refitting->models, input->for_figure),
                     input->notes);
    }
    return result;
}

static void add_json(Pool *pool, const void *result, json_t *object)
{
    const Decomposition *decomposition = ((const Result *)result)->decomposition;
    const TestSet *test_set = &decomposition->test_set;
    json_add_test_set(object, pool, test_set);
    json_t *models = json_put(object, "models", json_array());
    for (size_t i = 0; i < decomposition->model_count; i++)
        json_add_totals(push_named(models, decomposition->models[i].name),
                        &decomposition->models[i].totals);
    json_add_refits(object, test_set);
    if (has_verdict(decomposition))
        put_text(object, "verdict",
                 say_verdict((Words){pool, LANGUAGE_ENGLISH}, test_set,
                             decomposition_verdict(pool, decomposition)));
    if (test_set->ceiling)
        put_text(object, "ceiling_verdict",
                 say_ceiling((Words){pool, LANGUAGE_ENGLISH}, decomposition));
}

static void print(const void *result, Text *out)
{
    print_decomposition(out, (Words){out->pool, LANGUAGE_ENGLISH},
                        ((const Result *)result)->decomposition);
}

static Scene *scene(Pool *pool, const void *result, bool for_export)
{
    const Result *refitted = result;
    FigureOptions figure = refitted->settings->figure;
    figure.for_export = for_export;
    return figure_of_decomposition(pool, refitted->decomposition, &figure);
}

const Command biasvar_command = {
    .syntax =
        {.name = "biasvar",
         .operands = "[FILE...]",
         .purpose = "Split error into bias², variance and noise",
         .examples =
             "fitplot biasvar -o biasvar.png\n"
             "fitplot biasvar --function 'sin(x)' --noise 0.3 --model linear:degree=3 --model knn\n"
             "fitplot biasvar houses.csv --target price --plot beam,terms,totals -o why.svg\n"
             "fitplot biasvar refits.csv --target y --fits 'net_*' --fits 'gbm_*' --resample "
             "halves",
         .usual_models = "tree,bagging",
         .groups = FOR_REFITTING | FOR_SIMULATING | FOR_GIVEN_REFITS | FOR_ALONG | FOR_ITS_FIGURE,
         .form = form,
         .panel_kinds = decomposition_panel_kinds},
    .configure = configure,
    .choose_columns = choose_columns,
    .run = run,
    .add_json = add_json,
    .print = print,
    .scene = scene,
};
