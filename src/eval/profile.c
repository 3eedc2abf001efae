#include "eval/profile.h"

#include "base/calendar.h"
#include "base/format.h"
#include "base/parallel.h"
#include "base/sort.h"
#include "base/stats.h"
#include "eval/moments.h"

enum { FEWEST_BINS = 5, MOST_BINS = 40, MOST_CATEGORIES = 12, FEWEST_FOR_CURVE = 3 };

/* Equal counts, but rows with equal values stay together. */
static void cut_bins(Bins *bins, const double *values, size_t known, size_t wanted)
{
    for (size_t start = 0; start < known; bins->starts[++bins->count] = start) {
        size_t left = wanted > bins->count ? wanted - bins->count : 1;
        start += MAX(1, (known - start + left / 2) / left);
        while (!bins->pointwise && start < known &&
               values[bins->rows[start]] == values[bins->rows[start - 1]])
            start++;
    }
}

/* The commonest levels keep their order, and the rest make one last bin. */
static const double *fold_rare_levels(Pool *pool, const Along *along, size_t count)
{
    size_t other = along->level_count;
    double *folded = NEW_ARRAY(pool, double, count);
    const uint32_t *commonest =
        commonest_first(pool, level_counts(pool, along->values, count, other), other);
    bool *kept = NEW_ZEROS(pool, bool, other);
    for (size_t i = 0; i < (other <= MOST_CATEGORIES ? other : MOST_CATEGORIES - 1); i++)
        kept[commonest[i]] = true;
    for (size_t row = 0; row < count; row++)
        folded[row] = isnan(along->values[row]) || kept[(size_t)along->values[row]]
                          ? along->values[row]
                          : (double)other;
    return folded;
}

static const char *bin_label(Pool *pool, const Along *along, double value)
{
    if (along->type == COLUMN_CATEGORY)
        return value < (double)along->level_count ? along->levels[(size_t)value] : NULL;
    return along->type == COLUMN_DATE ? calendar_text(pool, value)
                                      : format_number(pool, value, value == floor(value) ? 1 : 3);
}

Bins bins_along(Pool *pool, const Trial *trial)
{
    const Along *along = &trial->along;
    bool by_level = along->type == COLUMN_CATEGORY;
    const double *values = by_level ? fold_rare_levels(pool, along, trial->count) : along->values;
    Bins bins = {.rows = sort_order(pool, values, trial->count),
                 .starts = NEW_ZEROS(pool, size_t, trial->count + 1),
                 .pointwise = trial->refitting == FROM_SIMULATION};
    size_t known = trial->count;
    while (known && isnan(values[bins.rows[known - 1]]))
        known--;
    if (!known)
        fail("no test row has a value of '%s'; choose another with --along", along->name);
    size_t wanted = (size_t)CLAMP(1.7 * sqrt(sqrt((double)known)), FEWEST_BINS, MOST_BINS);
    cut_bins(&bins, values, known, bins.pointwise || by_level ? known : wanted);

    bins.x = bin_means(pool, &bins, values);
    if (by_level || bins.count < FEWEST_FOR_CURVE) {
        bins.labels = NEW_ARRAY(pool, const char *, bins.count);
        for (size_t i = 0; i < bins.count; i++) {
            bins.labels[i] = bin_label(pool, along, bins.x[i]);
            bins.x[i] = (double)i;
        }
    }
    return bins;
}

double *bin_means(Pool *pool, const Bins *bins, const double *values)
{
    double *means = NEW_ARRAY(pool, double, bins->count);
    for (size_t bin = 0; bin < bins->count; bin++) {
        size_t start = bins->starts[bin], end = bins->starts[bin + 1];
        double origin = values[bins->rows[start]], sum = 0;
        for (size_t i = start; i < end; i++)
            sum += values[bins->rows[i]] - origin;
        means[bin] = origin + sum / (double)(end - start);
    }
    return means;
}

typedef struct {
    const Bins *bins;
    const Trial *trial;
    const Decomposed *model;
    const double *centres;
    double *spreads;
} Spreading;

static void spread_bin(void *context, size_t bin, Pool *scratch)
{
    static const double fractions[SPREAD_QUANTILES] = {0.05, 0.25, 0.75, 0.95};
    const Spreading *spreading = context;
    const Decomposed *model = spreading->model;
    const Bins *bins = spreading->bins;
    size_t rows = spreading->trial->count, step = fits_per_draw(spreading->trial), count = 0;
    double *strays =
        NEW_ARRAY(scratch, double, model->draws *(bins->starts[bin + 1] - bins->starts[bin]));
    for (const double *fit = model->fits; fit < model->fits + model->rounds * rows;
         fit += step * rows) {
        for (size_t i = bins->starts[bin]; i < bins->starts[bin + 1]; i++) {
            size_t row = bins->rows[i];
            strays[count++] =
                step == 2 ? (fit[row] - fit[rows + row]) / G_SQRT2 : fit[row] - model->average[row];
        }
    }
    const double *sorted = sorted_copy(scratch, strays, count);
    for (size_t i = 0; i < SPREAD_QUANTILES; i++)
        spreading->spreads[i * bins->count + bin] =
            spreading->centres[bin] + sorted_quantile(sorted, count, fractions[i]);
}

double *bin_spreads(Pool *pool, const Bins *bins, const Trial *trial, const Decomposed *model)
{
    Spreading spreading = {bins, trial, model, bin_means(pool, bins, model->average),
                           NEW_ARRAY(pool, double, SPREAD_QUANTILES * bins->count)};
    parallel_for(bins->count, spread_bin, &spreading);
    return spreading.spreads;
}
