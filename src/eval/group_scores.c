#include "eval/group_scores.h"

#include "base/parallel.h"
#include "base/sort.h"

/* Weighted, and in units that keep them from overflowing. Offsets are from one of the group's own
 * truths. */
typedef struct {
    double rows, weight, offsets, offsets2, errors, misses;
    double squares, squares2;
    double last_square, lagged_squares; /* Of the product of each square and the one before. */
} Sums;

/* The rows are cut into a fixed number of parts, so that the sums are the same on any number of
 * threads. */
enum { PARTS = 8 };

typedef struct {
    const Predictions *predictions;
    const double *values, *origins;
    double per_unit;
    Sums *parts;
} Summing;

static void sum_part(void *context, size_t part, Pool *scratch)
{
    const Summing *summing = context;
    const Predictions *predictions = summing->predictions;
    Sums *groups = summing->parts + part * predictions->grouping.count;
    size_t rows = predictions->rows.count, end = part_start(rows, PARTS, part + 1);
    for (size_t row = part_start(rows, PARTS, part); row < end; row++) {
        if (isnan(summing->values[row]))
            continue;
        size_t group = group_of(&predictions->grouping, row);
        double weight = predictions->weights ? predictions->weights[row] : 1,
               truth = predictions->truth[row] * summing->per_unit;
        double offset = truth - summing->origins[group],
               error = summing->values[row] * summing->per_unit - truth;
        double square = weight * error * error;
        Sums *sums = &groups[group];
        sums->rows++;
        sums->weight += weight;
        sums->offsets += weight * offset;
        sums->offsets2 += weight * offset * offset;
        sums->errors += weight * error;
        sums->misses += weight * fabs(error);
        sums->squares += square;
        sums->squares2 += square * square;
        sums->lagged_squares += square * sums->last_square;
        sums->last_square = square;
    }
}

static Sums total_of(const Summing *summing, size_t group)
{
    Sums total = {0};
    for (size_t part = 0; part < PARTS; part++) {
        const Sums *sums = &summing->parts[part * summing->predictions->grouping.count + group];
        total.rows += sums->rows;
        total.weight += sums->weight;
        total.offsets += sums->offsets;
        total.offsets2 += sums->offsets2;
        total.errors += sums->errors;
        total.misses += sums->misses;
        total.squares += sums->squares;
        total.squares2 += sums->squares2;
        total.lagged_squares += sums->lagged_squares;
    }
    return total;
}

/* Half the width of the 95% interval of the logarithm of the mean squared error. */
static double log_margin(const Sums *sums)
{
    double n = sums->rows, mean = sums->squares / n, variance = sums->squares2 / n - mean * mean;
    /* A few squares understate their own scatter, so it is taken for at least that of Gaussian
     * errors. */
    double relative_variance = fmax(variance / (mean * mean), 2);
    double lag_one = variance > 0 ? (sums->lagged_squares / n - mean * mean) / variance : 0;
    if (lag_one > fmax(0.1, 3 / sqrt(n)))
        relative_variance *= (1 + fmin(lag_one, 0.95)) / (1 - fmin(lag_one, 0.95));
    return t_critical(n - 1) * sqrt(relative_variance / n);
}

static double deviations_of(const Sums *sums)
{
    return fmax(sums->offsets2 - sums->offsets * sums->offsets / sums->weight, 0);
}

static GroupScore score_of(size_t group, const Sums *sums, double unit)
{
    enum { FEWEST_ROWS_FOR_INTERVAL = 3 };
    double deviations = deviations_of(sums);
    GroupScore score = {.group = group,
                        .rows = (size_t)sums->rows,
                        .r2 = deviations > 0 ? 1 - sums->squares / deviations : NAN,
                        .rmse = sqrt(sums->squares / sums->weight) * unit,
                        .mae = sums->misses / sums->weight * unit,
                        .bias = sums->errors / sums->weight * unit,
                        .rmse_interval = {NAN, NAN},
                        .share = sums->squares};
    if (score.rows >= FEWEST_ROWS_FOR_INTERVAL) {
        double factor = sums->squares > 0 ? exp(log_margin(sums) / 2) : 1;
        score.rmse_interval = (Range){score.rmse / factor, score.rmse * factor};
    }
    return score;
}

/* Each group's first truth. A long file shows them all early. */
static double *find_origins(Pool *pool, const Predictions *predictions, double per_unit)
{
    const Grouping *grouping = &predictions->grouping;
    double *origins = NEW_ZEROS(pool, double, grouping->count);
    bool *is_met = NEW_ZEROS(pool, bool, grouping->count);
    /* The last group is that of missing values, which is usually empty and not worth waiting for.
     */
    size_t unmet = grouping->count - 1;
    origins[unmet] = predictions->truth[0] * per_unit;
    for (size_t row = 0; row < predictions->rows.count && unmet; row++) {
        size_t group = group_of(grouping, row);
        if (is_met[group])
            continue;
        is_met[group] = true;
        origins[group] = predictions->truth[row] * per_unit;
        unmet -= group + 1 < grouping->count;
    }
    return origins;
}

static GroupScore *worst_first(Pool *pool, const GroupScore *scores, size_t count)
{
    double *negated = NEW_ARRAY(pool, double, count);
    for (size_t i = 0; i < count; i++)
        negated[i] = -scores[i].rmse;
    const uint32_t *order = sort_order(pool, negated, count);
    GroupScore *sorted = NEW_ARRAY(pool, GroupScore, count);
    for (size_t i = 0; i < count; i++)
        sorted[i] = scores[order[i]];
    return sorted;
}

GroupScores score_groups(Pool *pool, const Predictions *predictions, const Predicted *model)
{
    Pool *scratch = pool_new(pool);
    size_t groups = predictions->grouping.count, count = 0;
    double unit = range_unit((Range){predictions->truth[0], model->metrics.rmse});
    Summing summing = {.predictions = predictions,
                       .values = model->values,
                       .origins = find_origins(scratch, predictions, 1 / unit),
                       .per_unit = 1 / unit,
                       .parts = NEW_ZEROS(scratch, Sums, groups * PARTS)};
    parallel_for_cells(PARTS, predictions->rows.count / PARTS, sum_part, &summing);
    GroupScore *scores = NEW_ARRAY(scratch, GroupScore, groups);
    double squares = 0, deviations = 0;
    for (size_t group = 0; group < groups; group++) {
        Sums total = total_of(&summing, group);
        if (total.weight == 0)
            continue;
        scores[count++] = score_of(group, &total, unit);
        squares += total.squares;
        deviations += deviations_of(&total);
    }
    for (size_t i = 0; i < count; i++)
        scores[i].share /= squares;
    GroupScores result = {.items = worst_first(pool, scores, count),
                          .count = count,
                          .r2_within = deviations > 0 ? 1 - squares / deviations : NAN};
    result.r2_between = 1 - (1 - model->metrics.r2) * deviations / squares;
    pool_free(scratch);
    return result;
}

bool owes_r2_to_groups(const Predicted *model)
{
    /* Small groups' means explain much by chance, and groups of one row explain everything. */
    enum { FEWEST_ROWS_PER_GROUP = 5 };
    const GroupScores *groups = &model->groups;
    double by_chance = (double)groups->count / (double)model->scored;
    double between = (groups->r2_between - by_chance) / (1 - by_chance);
    return groups->count > 1 && model->scored >= FEWEST_ROWS_PER_GROUP * groups->count &&
           model->metrics.r2 > 0 && between > model->metrics.r2 / 2 &&
           groups->r2_within < model->metrics.r2;
}
