/* Local means condition on the prediction. Conditioning on the truth would make even the best
 * possible model look biased, through regression to the mean. */
#include "base/parallel.h"
#include "base/sort.h"
#include "figure/fit_view.h"

enum { FEWEST_ROWS = 30, MOST_BINS = 32, EDGE_SAMPLE = 8192 };

typedef struct {
    double rows, prediction, residual;
} Sums;

typedef struct {
    const FitView *view;
    const double *prediction;
    double edges[MOST_BINS]; /* By value, so that equal predictions share a bin. The rest are
                                infinite. */
    double shrink;           /* Keeps the sums finite. */
    Sums (*parts)[MOST_BINS];
} Binning;

static void sum_slice(void *context, Slice slice)
{
    const Binning *binning = context;
    const double *truth = binning->view->predictions->truth;
    Range fence = binning->view->fence;
    for (size_t row = slice.start; row < slice.end; row++) {
        double prediction = binning->prediction[row];
        if (!range_holds(fence, prediction) ||
            !range_holds(fence, truth[row])) /* Neither is in the picture. */
            continue;
        Sums *sums =
            &binning->parts[slice.index][sorted_rank(binning->edges, MOST_BINS, prediction)];
        sums->rows++;
        sums->prediction += prediction * binning->shrink;
        sums->residual += truth[row] * binning->shrink - prediction * binning->shrink;
    }
}

static LocalMean *find_local_mean(const FitView *view, const double *prediction)
{
    Pool *pool = view->words.pool;
    size_t sampled = view->rows, bins = (size_t)fmin(cbrt((double)view->rows) + 0.5, MOST_BINS),
           slices = slice_count(view->rows);
    const double *sample =
        values_sample(pool, &(Values){.data = prediction}, &sampled, EDGE_SAMPLE);
    Binning binning = {view, prediction, .parts = pool_zeroed(pool, slices, sizeof *binning.parts),
                       .shrink = fabs(sample[sampled / 2]) > 1e200 ? 0x1p-64 : 1};
    for (size_t i = 0; i < MOST_BINS; i++)
        binning.edges[i] = i + 1 < bins ? sample[(i + 1) * sampled / bins - 1] : INFINITY;
    parallel_slices(view->rows, sum_slice, &binning);

    LocalMean *mean = NEW(pool, LocalMean);
    *mean = (LocalMean){0, NEW_ARRAY(pool, double, bins), NEW_ARRAY(pool, double, bins),
                        NEW_ARRAY(pool, double, bins)};
    for (size_t bin = 0; bin < bins; bin++) {
        Sums total = {0};
        for (size_t i = 0; i < slices; i++)
            total = (Sums){total.rows + binning.parts[i][bin].rows,
                           total.prediction + binning.parts[i][bin].prediction,
                           total.residual + binning.parts[i][bin].residual};
        mean->prediction[mean->count] = total.prediction / total.rows / binning.shrink;
        mean->residual[mean->count] = total.residual / total.rows / binning.shrink;
        mean->truth[mean->count] = mean->prediction[mean->count] + mean->residual[mean->count];
        mean->count += total.rows > 0;
    }
    return mean;
}

void view_add_local_mean(FitView *view, Panel *panel, const Predicted *model, bool of_residuals)
{
    if (view->rows < FEWEST_ROWS)
        return;
    LocalMean **known = &view->local_means[model - view->predictions->models];
    *known = *known ? *known : find_local_mean(view, model->values);
    Points points = points_of((*known)->count, (*known)->prediction,
                              of_residuals ? (*known)->residual : (*known)->truth);
    panel_add(view->scene, panel,
              (Mark){points.count > 1 ? MARK_LINE : MARK_DOTS, ROLE_AVERAGE,
                     say(view->words, "local mean"), points, .is_guide = true});
    panel_export(view->scene, panel, "local_mean", points);
}
