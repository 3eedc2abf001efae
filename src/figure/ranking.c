#include "figure/ranking.h"

#include "base/parallel.h"
#include "base/sort.h"

enum {
    MOST_SORTED = 100000,
    SPLITTERS = 4096,
    OVERSAMPLING = 8,
    BUCKETS = 2 * SPLITTERS,
    PARTS = 16
};

/* Bucket 2i is what lies just below splitter i, and 2i + 1 what equals it: however many ties there
 * are, they fill a bucket of their own and are in order already. */
typedef struct {
    const double *values;
    size_t count;
    double splitters[SPLITTERS]; /* The last is infinite. */
    uint32_t *ranks;             /* Each row's bucket at first. */
    uint32_t next[PARTS][BUCKETS];
} Bucketing;

/* Several searches go side by side, so that none waits for its own last step. */
static void find_buckets(const double *splitters, const double *values, size_t count,
                         uint32_t *buckets)
{
    enum { TOGETHER = 8 };
    for (size_t start = 0; start < count; start += TOGETHER) {
        size_t some = MIN(count - start, TOGETHER), below[TOGETHER] = {0};
        double sought[TOGETHER];
        for (size_t i = 0; i < TOGETHER; i++)
            sought[i] = values[start + (i < some ? i : 0)];
        for (size_t step = SPLITTERS / 2; step; step /= 2)
#pragma GCC unroll 8
            for (size_t i = 0; i < TOGETHER; i++)
                below[i] += step & -(size_t)(splitters[below[i] + step - 1] < sought[i]);
        for (size_t i = 0; i < some; i++)
            buckets[start + i] = (uint32_t)(2 * below[i] + (splitters[below[i]] == sought[i]));
    }
}

static void count_part(void *context, size_t part, Pool *scratch)
{
    Bucketing *bucketing = context;
    size_t end = (part + 1) * bucketing->count / PARTS;
    for (size_t start = part * bucketing->count / PARTS; start < end; start += VALUES_BLOCK) {
        size_t count = MIN(end - start, VALUES_BLOCK);
        find_buckets(bucketing->splitters, bucketing->values + start, count,
                     bucketing->ranks + start);
        for (size_t i = start; i < start + count; i++)
            bucketing->next[part][bucketing->ranks[i]]++;
    }
}

static void rank_part(void *context, size_t part, Pool *scratch)
{
    Bucketing *bucketing = context;
    uint32_t *ranks = bucketing->ranks, *next = bucketing->next[part];
    for (size_t i = part * bucketing->count / PARTS, end = (part + 1) * bucketing->count / PARTS;
         i < end; i++)
        ranks[i] = next[ranks[i]]++;
}

/* Turns the counts into first ranks. The ends of each splitter's ties are exact points of the
 * curve. */
static Points assign_ranks(Pool *pool, Bucketing *bucketing, Values places)
{
    bool cut = false;
    Range extent =
        values_extent(pool, &(Values){.data = bucketing->values}, bucketing->count, NO_FENCE, &cut);
    double *x = NEW_ARRAY(pool, double, BUCKETS + 2), *y = NEW_ARRAY(pool, double, BUCKETS + 2);
    size_t knots = 0;
    uint32_t rank = 0;
    x[knots] = places.offset;
    y[knots++] = extent.low;
    for (size_t bucket = 0; bucket < BUCKETS; bucket++) {
        uint32_t first = rank;
        for (size_t part = 0; part < PARTS; part++) {
            uint32_t count = bucketing->next[part][bucket];
            bucketing->next[part][bucket] = rank;
            rank += count;
        }
        for (int end = 0; bucket % 2 && rank > first && end < 2; end++) {
            x[knots] = places.offset + places.step * (end ? rank - 1 : first);
            y[knots++] = bucketing->splitters[bucket / 2];
        }
    }
    x[knots] = 100 - places.offset;
    y[knots++] = extent.high;
    return points_of(knots, x, y);
}

Ranking ranking_new(Pool *pool, const double *values, size_t count, bool exact)
{
    Values places = {.offset = 50.0 / (double)count, .step = 100.0 / (double)count};
    if (exact || count <= MOST_SORTED) {
        const uint32_t *order = sort_order(pool, values, count);
        return (Ranking){{count, places, {values, .order = order}}, places, order};
    }
    Bucketing *bucketing = NEW(pool, Bucketing);
    bucketing->values = values;
    bucketing->count = count;
    places.ranks = bucketing->ranks = NEW_ARRAY(pool, uint32_t, count);
    size_t sampled = count;
    const double *sample =
        values_sample(pool, &(Values){.data = values}, &sampled, (size_t)SPLITTERS * OVERSAMPLING);
    for (size_t i = 0; i < SPLITTERS; i++)
        bucketing->splitters[i] =
            i + 1 < SPLITTERS ? sample[(i + 1) * sampled / SPLITTERS] : INFINITY;
    parallel_for(PARTS, count_part, bucketing);
    Points curve = assign_ranks(pool, bucketing, places);
    parallel_for(PARTS, rank_part, bucketing);
    return (Ranking){curve, places, NULL};
}

Points ranking_points(const Ranking *ranking, const double *values, size_t count)
{
    return (Points){count, ranking->places, {values, .order = ranking->order}};
}
