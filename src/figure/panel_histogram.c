#include "figure/fit_view.h"
#include "scene/scale.h"

/* The same for every model, so that their bars can be compared. */
static Range shown_residuals(const FitView *view)
{
    Range extent = {0, 0};
    bool cut = false;
    for (size_t i = 0; i < view->predictions->model_count; i++) {
        Values residuals = residuals_of(view, &view->predictions->models[i]);
        extent = range_union(extent, values_extent(view->words.pool, &residuals, view->rows,
                                                   view->residual_fence, &cut));
    }
    return extent;
}

void panel_histogram(FitView *view, Panel *panel, const Predicted *model)
{
    Words words = view->words;
    panel->about = say(words, "a histogram of residuals");
    panel->captions[CAPTION_TITLE] =
        (Caption){say(words, "Histogram of residuals"), say(words, "Histogram")};
    panel->x.label = say(words, "truth − prediction");
    panel->x.group = GROUP_RESIDUAL_BINS;
    panel->x.fence = view->residual_fence;
    panel->y.label = say(words, "rows");
    panel->y.group = GROUP_ROW_COUNT;
    panel->y.from_zero = panel->y.whole = true;

    /* Round widths with a bin centred on zero, so that rounded data cannot beat against the bins.
     */
    Range extent = shown_residuals(view);
    double wanted = CLAMP(4 * cbrt((double)view->rows), 6, 120),
           span = extent.high / wanted - extent.low / wanted;
    double width = span > 1e-300 ? round_step(span) : 1, first = floor(extent.low / width + 0.5);
    size_t bins = (size_t)(floor(extent.high / width + 0.5) - first) + 1;
    double *centres = NEW_ARRAY(words.pool, double, bins),
           *counts = NEW_ZEROS(words.pool, double, bins);
    for (size_t bin = 0; bin < bins; bin++)
        centres[bin] = (first + (double)bin) * width;
    for (size_t row = 0; row < view->rows; row++) {
        double residual = view->predictions->truth[row] - model->values[row];
        if (range_holds(extent, residual))
            counts[MIN((size_t)(residual / width + 0.5 - first), bins - 1)]++;
    }

    Points bars = points_of(bins, centres, counts);
    Points rows = {view->rows, residuals_of(view, model), {.offset = 0}};
    panel_add(
        view->scene, panel,
        (Mark){MARK_BARS, ROLE_PREDICTION, NULL, bars, .rows = rows, .thickness = 0.9 * width});
    panel_add(
        view->scene, panel,
        (Mark){MARK_RULE, ROLE_REFERENCE, say(words, "perfect fit"), .rule = RULE_AT_X, .at = 0});
    panel->y.range = range_with(range_of(counts, bins), 0);
    panel_export(view->scene, panel, "count", bars);
}
