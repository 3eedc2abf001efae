/* The figure of `biasvar`. A new panel is one file and one row of the table here. */
#include "eval/decompose.h"
#include "figure/biasvar_view.h"

static const struct {
    const char *name;
    BiasPanel *draw;
    bool per_model; /* These are also the usual ones. */
} panel_types[] = {
    {"beam", panel_beam, true},
    {"terms", panel_terms, true},
    {"totals", panel_totals, false},
};

Strings decomposition_panel_names(Pool *pool)
{
    Strings names = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(panel_types); i++)
        strings_add(pool, &names, panel_types[i].name);
    return names;
}

void view_along_axis(const BiasView *view, Axis *axis)
{
    axis_follow(axis, &view->trial->along);
    axis->tight = view->bins.pointwise;
    if (view->bins.labels) {
        axis->kind = AXIS_CATEGORY;
        axis->categories = view->bins.labels;
        axis->category_count = view->bins.count;
    }
}

Points view_binned(const BiasView *view, const double *values)
{
    return points_of(view->bins.count, view->bins.x,
                     bin_means(view->words.pool, &view->bins, values));
}

/* One fit that runs wild, as a high power does at the ends, must not flatten the rest. */
static void find_fences(BiasView *view)
{
    Pool *pool = view->words.pool;
    const Trial *trial = view->trial;
    Range bulk = values_bulk(pool, &(Values){.data = trial->exact ? trial->exact : trial->observed},
                             trial->count),
          errors = {0, 0};
    for (size_t i = 0; i < view->decomposition->model_count; i++) {
        const Decomposed *model = &view->decomposition->models[i];
        Points binned = view_binned(view, model->error);
        size_t count = binned.count;
        const double *sorted = values_sample(pool, &binned.y, &count, 1000);
        errors = range_with(errors, 4 * sorted[count * 3 / 4]);
        if (model->fits)
            bulk = range_union(bulk, values_bulk(pool, &(Values){.data = model->fits},
                                                 model->rounds * trial->count));
    }
    view->fence = fence_around(bulk);
    /* A bin that holds most of a file's error is the finding, and no stray. */
    view->error_fence = view->bins.pointwise ? fence_around(errors) : NO_FENCE;
}

/* Returns the number of panels added. */
static size_t add_panels(const BiasView *view, const Decomposed *model)
{
    Strings chosen = view->options->panels;
    size_t first = view->scene->panel_count;
    for (size_t wanted = 0; wanted < MAX(chosen.count, 1); wanted++)
        for (size_t i = 0; i < G_N_ELEMENTS(panel_types); i++)
            if (panel_types[i].per_model == (model != NULL) &&
                (chosen.count ? string_equal(chosen.items[wanted], panel_types[i].name)
                              : model != NULL))
                panel_types[i].draw(
                    view,
                    scene_add_panel(view->scene, panel_types[i].name, model ? model->name : NULL),
                    model);
    return view->scene->panel_count - first;
}

static void add_footnotes(const BiasView *view, bool has_bins)
{
    Words words = view->words;
    const Trial *trial = view->trial;
    Strings *notes = &view->scene->footnotes, clauses = {0};
    for (size_t i = 0; i < view->decomposition->model_count; i++) {
        const Decomposed *model = &view->decomposition->models[i];
        const char *note =
            model->totals.noise_is_too_large
                ? say(words,
                      "The noise assumed is more than the error leaves room for, so less is drawn")
            : model->totals.bias_state == BIAS_UNRESOLVED
                ? string_printf(words.pool, "* %s", say_unresolved(words, model->rounds))
                : NULL;
        if (note && !strings_contain(*notes, note))
            strings_add(words.pool, notes, note);
    }
    if (say_overlap(words, trial))
        strings_add(words.pool, notes, say_overlap(words, trial));
    if (has_bins && trial->along.is_target)
        strings_add(words.pool, notes,
                    say(words, "Along the truth, even the best model looks too high on the left "
                               "and too low on the right: regression to the mean"));

    size_t unplaced = has_bins ? trial->count - view->bins.starts[view->bins.count] : 0;
    strings_add(words.pool, &clauses, say_trial(words, trial, NULL));
    if (has_bins && !view->bins.pointwise && !view->bins.labels)
        strings_add(words.pool, &clauses,
                    say(words, "%zu bins of about equal count", view->bins.count));
    if (unplaced)
        strings_add(words.pool, &clauses,
                    say(words, "only in the totals: %s with no %s", say_rows(words, unplaced),
                        trial->along.name));
    strings_add(words.pool, notes, say_all(words, clauses));
}

Scene *figure_of_decomposition(Pool *pool, const Decomposition *decomposition,
                               const FigureOptions *options)
{
    const Trial *trial = &decomposition->trial;
    size_t models = decomposition->model_count, kinds = 0;
    Scene *scene = compose_start(pool);
    Words words = {pool, options->language};
    BiasView view = {scene, words, options, decomposition, trial, .bins = bins_along(pool, trial)};
    for (size_t i = 0; view.bins.labels && i < view.bins.count; i++)
        view.bins.labels[i] = view.bins.labels[i] ? view.bins.labels[i] : say(words, "(other)");
    find_fences(&view);

    Strings names = {0}, findings = {0};
    for (size_t i = 0; i < models; i++) {
        const Decomposed *model = &decomposition->models[i];
        kinds = add_panels(&view, model);
        for (size_t j = 0; j < kinds && models > 1; j++) {
            Caption *title = &scene->panels[i * kinds + j].captions[CAPTION_TITLE];
            *title = (Caption){say(words, "%s: %s", model->name, title->brief), model->name};
        }
        strings_add(pool, &names, model->name);
        strings_add(pool, &findings,
                    say(words, "%s: error %s", model->name, say_totals(words, &model->totals)));
    }
    if (kinds)
        compose_grid(scene, options, models, kinds, true);
    if (add_panels(&view, NULL))
        compose_footer_panel(scene, 24 + 40 * (double)models);
    if (models > 1)
        strings_add(pool, &findings,
                    say_verdict(words, trial, decomposition_verdict(pool, decomposition)));

    const char *named = say_model_names(words, names);
    scene->title = trial->function
                       ? say(words, "Bias and variance: %s", named)
                       : say(words, "%s: bias and variance of %s", trial->origin.target, named);
    scene->subtitle = (Caption){say_noise(words, trial), trial->noise ? NULL : ""};
    add_footnotes(&view, kinds > 0);
    compose_finish(scene, options, findings);
    return scene;
}
