#include "eval/worst_rows.h"

#include "base/parallel.h"

enum { MOST_WORST_ROWS = 10, MOST_CARRYING_ROWS = 3 };

/* From the largest miss down, and the earlier row first. The misses are halved, so that none
 * overflows. */
typedef struct {
    size_t count, places[MOST_WORST_ROWS];
    double misses[MOST_WORST_ROWS];
} Worst;

static void offer(Worst *worst, size_t place, double miss)
{
    if (!(miss > worst->misses[MOST_WORST_ROWS - 1]))
        return;
    worst->count = MIN(worst->count + 1, MOST_WORST_ROWS);
    size_t slot = worst->count - 1;
    for (; slot > 0 && worst->misses[slot - 1] < miss; slot--) {
        worst->misses[slot] = worst->misses[slot - 1];
        worst->places[slot] = worst->places[slot - 1];
    }
    worst->misses[slot] = miss;
    worst->places[slot] = place;
}

typedef struct {
    const double *truth, *values, *weights;
    Worst *parts;
} Search;

ALWAYS_INLINE double half_miss(const Search *search, size_t row)
{
    return fabs(search->truth[row] / 2 - search->values[row] / 2);
}

ALWAYS_INLINE bool has_miss_over(const Search *search, size_t start, size_t end, double bound)
{
    size_t over = 0;
    for (size_t i = start; i < end; i++)
        over += half_miss(search, i) > bound;
    return over > 0;
}

VECTORISED static void search_slice(void *context, Slice slice)
{
    enum { BLOCK_ROWS = 64 };
    const Search *search = context;
    Worst worst = {0};
    for (size_t start = slice.start; start < slice.end; start += BLOCK_ROWS) {
        size_t end = MIN(start + BLOCK_ROWS, slice.end);
        if (!search->weights &&
            !has_miss_over(search, start, end, worst.misses[MOST_WORST_ROWS - 1]))
            continue;
        for (size_t i = start; i < end; i++)
            offer(&worst, i,
                  half_miss(search, i) * (search->weights ? sqrt(search->weights[i]) : 1));
    }
    search->parts[slice.index] = worst;
}

/* Whether a row with `share` of the squared error is far beyond what the `others`, which share
 * `rest` of it, would give by chance. With Gaussian errors, under one sample in 100 has such a row.
 */
static bool is_far_out(double share, double rest, size_t others)
{
    double freedom = (double)others, normal_square = 2 * log((freedom + 1) / 0.01);
    double student_square = freedom * expm1(normal_square / freedom);
    return others >= 3 && share > student_square * fmax(rest, 0) / freedom;
}

static size_t count_carrying_rows(const Predicted *model)
{
    const double decisive_share = 0.25;
    size_t carrying = 0;
    double before = 0;
    for (size_t i = 0; i < MIN(model->worst_count, MOST_CARRYING_ROWS); i++) {
        double share = model->worst_rows[i].share, rest = 1 - before - share;
        /* One more row is named only if it would decide the score without those before it. */
        bool matters =
            carrying ? share >= decisive_share * (1 - before) : before + share >= decisive_share;
        if (matters && is_far_out(share, rest, model->scored - i - 1))
            carrying = i + 1;
        before += share;
    }
    return carrying;
}

bool misses_are_rounding(const Predictions *predictions, const Predicted *model)
{
    const double rounding = 1e-12;
    if (!(model->metrics.r2 > 1 - rounding))
        return model->metrics.rmse == 0;
    Range truth = range_of(predictions->truth, predictions->rows.count);
    return model->metrics.rmse <= rounding * fmax(fabs(truth.low), fabs(truth.high));
}

void find_worst_rows(Pool *pool, const Dataset *dataset, const Predictions *predictions,
                     Predicted *model)
{
    size_t rows = predictions->rows.count;
    Search search = {predictions->truth, model->values, predictions->weights,
                     NEW_ARRAY(pool, Worst, slice_count(rows))};
    parallel_slices(rows, search_slice, &search);
    Worst worst = {0};
    for (const Worst *part = search.parts; part < search.parts + slice_count(rows); part++)
        for (size_t i = 0; i < part->count; i++)
            offer(&worst, part->places[i], part->misses[i]);
    pool_release(pool, search.parts);

    double total_weight = predictions->weights ? 0 : (double)model->scored;
    for (size_t i = 0; predictions->weights && i < rows; i++)
        total_weight += isnan(model->values[i]) ? 0 : predictions->weights[i];
    model->worst_rows = NEW_ARRAY(pool, WorstRow, worst.count);
    model->worst_count = worst.count;
    for (size_t i = 0; i < worst.count; i++) {
        size_t place = worst.places[i];
        size_t row =
            model->table_rows ? model->table_rows[place] : row_at(predictions->rows, place);
        double in_rmse = worst.misses[i] / model->metrics.rmse * 2;
        model->worst_rows[i] = (WorstRow){
            .place = place,
            .name = row_name(pool, dataset->table, dataset->id, row),
            .label = dataset->uses.label ? column_text(pool, dataset->uses.label, row) : NULL,
            .share = fmin(1, in_rmse * in_rmse / total_weight)};
    }
    /* The errors of an exact fit are rounding, whichever rows they fall on. */
    model->carrying_rows = misses_are_rounding(predictions, model) ? 0 : count_carrying_rows(model);
}
