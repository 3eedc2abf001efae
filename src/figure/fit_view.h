/* What the panels of the fit figure draw from. */
#ifndef FITPLOT_FIGURE_FIT_VIEW_H
#define FITPLOT_FIGURE_FIT_VIEW_H

#include "figure/compose.h"
#include "figure/ranking.h"

/* The mean truth among rows with about the same prediction. */
typedef struct {
    size_t count;
    double *prediction, *truth, *residual;
} LocalMean;

typedef struct {
    Scene *scene;
    Words words;
    const FigureOptions *options;
    const Predictions *predictions;
    size_t rows;
    Range fence, residual_fence;
    /* Worked out when a panel first asks. */
    const Ranking *truth_ranking;
    LocalMean **local_means;
} FitView;

typedef void FitPanel(FitView *view, Panel *panel, const Predicted *model);

FitPanel panel_data, panel_sorted, panel_distributions, panel_calibration, panel_residuals,
    panel_histogram, panel_folds;

const Ranking *view_truth_ranking(FitView *view);

/* An axis in the target's units. */
void view_target_axis(const FitView *view, Axis *axis, AxisGroup group, const char *label);

enum { MOST_DOTTED_ROWS = 12 };

/* Dots for the model's rows. */
void view_add_rows(const FitView *view, Panel *panel, Points points);

/* The same, but where the rows share few spots, each dot's area counts its rows. */
void view_add_piled_rows(const FitView *view, Panel *panel, Points points);

/* The line of mean truth, or of mean residual, against the prediction. */
void view_add_local_mean(FitView *view, Panel *panel, const Predicted *model, bool of_residuals);

/* The sorted values as a line. */
void view_add_curve(const FitView *view, Panel *panel, Role role, const Ranking *ranking,
                    const double *values);

static inline Values residuals_of(const FitView *view, const Predicted *model)
{
    return (Values){.data = view->predictions->truth, .minus = model->values};
}

#endif
