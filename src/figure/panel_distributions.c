#include "figure/fit_view.h"

void panel_distributions(FitView *view, Panel *panel, const Predicted *model)
{
    Words words = view->words;
    panel->about = say(words, "the distributions of truth and predictions, sorted separately");
    panel->captions[CAPTION_TITLE] =
        (Caption){say(words, "Distributions"), say(words, "Distributions only")};
    panel->captions[CAPTION_NOTE] =
        (Caption){say(words, "sorted separately: overlap is not accuracy"), ""};
    panel->x.label = say(words, "percentile");
    view_target_axis(view, &panel->y, GROUP_TARGET, view->predictions->origin.target);

    Ranking own = ranking_new(words.pool, model->values, view->rows, view->options->for_export);
    view_add_curve(view, panel, ROLE_PREDICTION, &own, model->values);
    view_add_curve(view, panel, ROLE_TRUTH, view_truth_ranking(view), view->predictions->truth);
}
