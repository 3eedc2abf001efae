#include "eval/score_request.h"

#include "base/files.h"
#include "base/names.h"
#include "base/sort.h"
#include "eval/extra_scores.h"
#include "eval/group_scores.h"

static const Predicted *model_named(Pool *pool, const Dataset *dataset,
                                    const Predictions *predictions, const char *typed)
{
    Strings names = {0};
    const Predicted *found = NULL;
    /* A file may be named by its path, and a column without its ending. */
    const char *spellings[] = {path_stem(pool, typed), string_printf(pool, "%s_pred", typed),
                               typed};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        for (const Predicted *model = predictions->models;
             model < predictions->models + predictions->model_count; model++)
            if (string_equal(name_key(pool, model->name), name_key(pool, spellings[i])))
                found = model;
    for (size_t i = 0; i < predictions->model_count; i++)
        strings_add(pool, &names, predictions->models[i].name);
    if (!found)
        fail("%s: --baseline: no model is called '%s'; %s", dataset->table->source, typed,
             names_suggest(pool, typed, names));
    if (found->diverged || !found->scored)
        fail("%s: --baseline: '%s' has no scores to compare with", dataset->table->source,
             found->name);
    if (predictions->model_count < 2)
        fail("%s: --baseline: there is no other model to compare with '%s'; for several files, "
             "give --together",
             dataset->table->source, found->name);
    return found;
}

static size_t count_lacked(const Predicted *model, const Predicted *baseline)
{
    size_t lacked = 0;
    for (size_t i = 0; i < model->all_count; i++)
        lacked += isnan(model->all_values[i]) && !isnan(baseline->all_values[i]);
    return lacked;
}

static void compare_with_baseline(Pool *pool, const Dataset *dataset, const char *typed,
                                  Predictions *predictions)
{
    const Predicted *baseline =
        typed ? model_named(pool, dataset, predictions, typed) : best_model(predictions, NULL);
    if (!baseline || predictions->model_count < 2)
        return;
    size_t comparisons = typed ? predictions->model_count - 1 : count_pairs(predictions);
    for (Predicted *model = predictions->models;
         model < predictions->models + predictions->model_count; model++) {
        if (model == baseline)
            model->versus.verdict = VERSUS_TIE;
        else if (is_ranked(model))
            model->versus = model_versus(pool, predictions, model, baseline, comparisons);
        model->versus.lacks = count_lacked(model, baseline);
    }
    predictions->baseline = baseline->name;
    predictions->baseline_mse = baseline->metrics.mse;
    predictions->baseline_is_named = typed;
}

static void add_extras(Pool *pool, const Predictions *predictions, Predicted *model)
{
    for (Extra extra = 0; extra < EXTRA_COUNT; extra++) {
        if (!predictions->has_extra[extra])
            continue;
        if (isnan(model->metrics.rmse)) {
            model->extras[extra] = (ExtraScore){NAN, "the model has no scores"};
            continue;
        }
        Pool *scratch = pool_new(pool);
        Scored scored = scored_rows(scratch, predictions, model);
        model->extras[extra] = score_extra(scratch, &scored, extra);
        pool_free(scratch);
    }
}

/* The places of each group's rows that the model predicts. */
static Rows *places_by_group(Pool *pool, const Predictions *predictions, const Predicted *model)
{
    Rows *places = NEW_ZEROS(pool, Rows, predictions->grouping.count);
    for (size_t row = 0; row < predictions->rows.count; row++) {
        Rows *own = &places[group_of(&predictions->grouping, row)];
        if (!isnan(model->values[row]))
            APPEND(pool, own->items, own->count) = (uint32_t)row;
    }
    return places;
}

static double coverage_at(Pool *pool, const Predicted *model, const Scored *scored, Rows places)
{
    Predictions group = {.rows = places, .truth = scored->truth, .weights = scored->weights};
    Predicted part = {
        .interval = {.low = gather(pool, model->interval.low, places.items, places.count),
                     .high = gather(pool, model->interval.high, places.items, places.count)}};
    score_interval(pool, &group, &part);
    return part.interval.rows ? part.interval.coverage : NAN;
}

static void add_extras_of_groups(Pool *pool, const Predictions *predictions, const Predicted *model)
{
    if (!model->interval.rows &&
        !memchr(predictions->has_extra, true, sizeof predictions->has_extra))
        return;
    Pool *scratch = pool_new(pool);
    const Rows *places = places_by_group(scratch, predictions, model);
    for (GroupScore *group = model->groups.items; group < model->groups.items + model->groups.count;
         group++) {
        Pool *scoring = pool_new(scratch);
        Scored scored = scored_at(scoring, predictions, model, places[group->group]);
        for (Extra extra = 0; extra < EXTRA_COUNT; extra++)
            if (predictions->has_extra[extra])
                group->extras[extra] = score_extra(scoring, &scored, extra).value;
        if (model->interval.rows)
            group->coverage = coverage_at(scoring, model, &scored, places[group->group]);
        pool_free(scoring);
    }
    pool_free(scratch);
}

void predictions_complete(Pool *pool, const Dataset *dataset, const ScoreRequest *request,
                          Predictions *predictions)
{
    memcpy(predictions->has_extra, request->extras, sizeof request->extras);
    if (dataset->uses.by.column)
        predictions->grouping =
            grouping_of(pool, dataset->table, dataset->uses.by, predictions->rows);
    for (Predicted *model = predictions->models;
         model < predictions->models + predictions->model_count; model++) {
        add_extras(pool, predictions, model);
        if (model->interval.low)
            score_interval(pool, predictions, model);
        if (predictions->grouping.count && !isnan(model->metrics.rmse)) {
            model->groups = score_groups(pool, predictions, model);
            add_extras_of_groups(pool, predictions, model);
        }
    }
    compare_with_baseline(pool, dataset, request->baseline, predictions);
}
