#include "eval/decompose.h"
#include "figure/biasvar_view.h"

static const char *bar_label(Words words, const Totals *totals)
{
    const char *error = format_number(words.pool, totals->error, 3);
    if (totals->bias_state == BIAS_UNDETECTABLE)
        return say(words, "%s (bias² not detectable)", error);
    return totals->bias_state == BIAS_UNRESOLVED ? string_printf(words.pool, "%s *", error) : error;
}

void panel_totals(const BiasView *view, Panel *panel, const Decomposed *unused)
{
    Words words = view->words;
    const Decomposition *decomposition = view->decomposition;
    size_t count = decomposition->model_count;
    const char **names = NEW_ARRAY(words.pool, const char *, count);
    Totals *totals = NEW_ARRAY(words.pool, Totals, count);
    panel->x.headroom = 0.1;
    for (size_t i = 0; i < count; i++) {
        names[i] = decomposition->models[i].name;
        totals[i] = decomposition->models[i].totals;
        panel->x.headroom = totals[i].bias_state == BIAS_UNDETECTABLE ? 0.45 : panel->x.headroom;
    }
    panel->about = say(words, "each model's total error, split into its terms");
    panel->captions[CAPTION_TITLE].text = say(words, "Total error");
    panel->captions[CAPTION_NOTE].text =
        count > 1
            ? say_verdict(words, view->trial, decomposition_verdict(words.pool, decomposition))
            : say_totals(words, totals);
    terms_set_axis(&panel->x, words, view->trial, false);
    panel->y.kind = AXIS_CATEGORY;
    panel->y.categories = names;
    panel->y.category_count = count;

    Terms terms = terms_of_totals(words.pool, totals, count);
    terms_draw(view->scene, panel, words, &terms, MARK_BARS, true);
    const double *ends =
        panel->marks[0].points.x.data; /* The tallest of the stack is drawn first. */
    for (size_t i = 0; i < count; i++)
        panel_add(view->scene, panel,
                  (Mark){MARK_TEXT, ROLE_ERROR,
                         .points = {1, values_of(ends + i), {.offset = (double)i}},
                         .text = bar_label(words, &totals[i])});
}
