#include "figure/biasvar_view.h"

void panel_terms(const BiasView *view, Panel *panel, const Decomposed *model)
{
    Words words = view->words;
    const Bins *bins = &view->bins;
    const Trial *trial = view->trial;
    panel->about = say(words, "squared error and its terms along %s", trial->along.name);
    panel->captions[CAPTION_TITLE] =
        (Caption){say(words, "Squared error"), say(words, "squared error")};
    const char *totals = say_totals(words, &model->totals),
               *unbroken = string_replace(words.pool, totals, " ", "\u00A0");
    panel->captions[CAPTION_NOTE] =
        (Caption){totals, string_replace(words.pool, unbroken, "\u00A0+", " +")};
    view_along_axis(view, &panel->x);
    terms_set_axis(&panel->y, words, trial, view->options->log);
    panel->y.group = GROUP_ERROR;
    panel->y.fence = view->error_fence;

    Terms terms = {bins->count,
                   values_of(bins->x),
                   bin_means(words.pool, bins, model->bias2),
                   bin_means(words.pool, bins, model->variance),
                   trial->noise ? bin_means(words.pool, bins, trial->noise) : NULL,
                   bin_means(words.pool, bins, model->error),
                   model->totals.bias_state == BIAS_UNDETECTABLE};
    bool stacked = view->options->terms != TERMS_AS_LINES &&
                   !view->options->log; /* Logarithms do not stack. */
    MarkKind joined = stacked ? MARK_AREA : MARK_LINE, apart = stacked ? MARK_BARS : MARK_DOTS;
    terms_draw(view->scene, panel, words, &terms, bins->labels ? apart : joined, false);
}
