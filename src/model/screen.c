#include "model/screen.h"

#include "base/vector_level.h"

enum { MOST_LEVELS = 32, PAIR_VALUES = 2 * LEAF_POINTS };

/* In standard deviations. */
#define CLAMPED_AT 8.0

static const int16_t *leaf_coordinates(const Screen *screen, size_t leaf)
{
    return screen->coordinates + leaf * screen->pairs * PAIR_VALUES;
}

VECTORISED static size_t screen_portably(const Screen *screen, size_t leaf, const Probes *probes,
                                         uint32_t *passed)
{
    size_t count = 0;
    for (uint32_t probe = 0; probe < probes->count; probe++) {
        const int16_t *own = probes->coordinates + probe * screen->pairs * 2;
        const int16_t *points = leaf_coordinates(screen, leaf);
        int32_t sums[LEAF_POINTS], least = INT32_MAX;
        memcpy(sums, screen->lengths2 + leaf * LEAF_POINTS, sizeof sums);
        for (size_t pair = 0; pair < screen->pairs; pair++, own += 2, points += PAIR_VALUES)
            for (size_t i = 0; i < LEAF_POINTS; i++)
                sums[i] += own[0] * points[2 * i] + own[1] * points[2 * i + 1];
        for (size_t i = 0; i < LEAF_POINTS; i++)
            least = MIN(least, sums[i]);
        passed[count] = probe;
        count += least < probes->limits[probe];
    }
    return count;
}

#ifdef __x86_64__

ALWAYS_INLINE int32_t pair_of(const Screen *screen, const Probes *probes, size_t probe, size_t pair)
{
    int32_t both = 0;
    memcpy(&both, probes->coordinates + (probe * screen->pairs + pair) * 2, sizeof both);
    return both;
}

WITH_AVX2 static size_t screen_with_avx2(const Screen *screen, size_t leaf, const Probes *probes,
                                         uint32_t *passed)
{
    enum { VECTORS = LEAF_POINTS / 8, TOGETHER = 2 };
    const __m256i_u *lengths2 = (const void *)(screen->lengths2 + leaf * LEAF_POINTS);
    const __m256i_u *points = (const void *)leaf_coordinates(screen, leaf);
    size_t count = 0;
    for (uint32_t first = 0; first < probes->count; first += TOGETHER) {
        __m256i sums[TOGETHER][VECTORS];
        for (size_t k = 0; k < TOGETHER; k++)
            for (size_t v = 0; v < VECTORS; v++)
                sums[k][v] = lengths2[v];
        for (size_t pair = 0; pair < screen->pairs; pair++) {
            for (size_t k = 0; k < TOGETHER; k++) {
                __m256i own = _mm256_set1_epi32(pair_of(screen, probes, first + k, pair));
                for (size_t v = 0; v < VECTORS; v++)
                    sums[k][v] = _mm256_add_epi32(
                        sums[k][v], _mm256_madd_epi16(own, points[pair * VECTORS + v]));
            }
        }
        for (uint32_t k = 0; k < TOGETHER; k++) {
            __m256i least = sums[k][0], limit = _mm256_set1_epi32(probes->limits[first + k]);
            for (size_t v = 1; v < VECTORS; v++)
                least = _mm256_min_epi32(least, sums[k][v]);
            passed[count] = first + k;
            count += _mm256_movemask_epi8(_mm256_cmpgt_epi32(limit, least)) != 0;
        }
    }
    return count;
}

WITH_AVX512 static size_t screen_with_avx512(const Screen *screen, size_t leaf,
                                             const Probes *probes, uint32_t *passed)
{
    enum { VECTORS = LEAF_POINTS / 16 };
    const __m512i_u *lengths2 = (const void *)(screen->lengths2 + leaf * LEAF_POINTS);
    const __m512i_u *points = (const void *)leaf_coordinates(screen, leaf);
    size_t count = 0;
    for (uint32_t first = 0; first < probes->count; first += PROBE_GROUP) {
        __m512i sums[PROBE_GROUP][VECTORS];
        for (size_t k = 0; k < PROBE_GROUP; k++)
            for (size_t v = 0; v < VECTORS; v++)
                sums[k][v] = lengths2[v];
        for (size_t pair = 0; pair < screen->pairs; pair++) {
            for (size_t k = 0; k < PROBE_GROUP; k++) {
                __m512i own = _mm512_set1_epi32(pair_of(screen, probes, first + k, pair));
                for (size_t v = 0; v < VECTORS; v++)
                    sums[k][v] = _mm512_dpwssd_epi32(sums[k][v], own, points[pair * VECTORS + v]);
            }
        }
        for (uint32_t k = 0; k < PROBE_GROUP; k++) {
            __m512i least = _mm512_min_epi32(sums[k][0], sums[k][1]);
            passed[count] = first + k;
            count +=
                _mm512_cmplt_epi32_mask(least, _mm512_set1_epi32(probes->limits[first + k])) != 0;
        }
    }
    return count;
}

#endif

static ScreenKernel *screen_kernel(VectorLevel level)
{
#ifdef __x86_64__
    if (level == VECTORS_AVX512)
        return screen_with_avx512;
    if (level == VECTORS_AVX2)
        return screen_with_avx2;
#endif
    return screen_portably;
}

Screen *screen_new(Pool *pool, const Space *space, size_t leaves)
{
    size_t coordinates = 0;
    for (size_t d = 0; d < space->dimensions; d++) {
        if (space->inputs[d].levels > MOST_LEVELS)
            return NULL;
        coordinates += MAX(space->inputs[d].levels, 1);
    }
    /* A point has one value in each dimension, so no squared distance or partial sum passes 2³⁰. */
    double largest = floor(sqrt(0x1p30 / (4 * (double)space->dimensions))) - 1;
    size_t pairs = divide_up(coordinates, 2);
    Screen *screen = NEW(pool, Screen);
    *screen = (Screen){.space = space,
                       .pairs = pairs,
                       .scale = largest / CLAMPED_AT,
                       .coordinates = NEW_ZEROS(pool, int16_t, leaves * pairs * PAIR_VALUES),
                       .lengths2 = NEW_ZEROS(pool, int32_t, leaves * LEAF_POINTS),
                       .kernel = screen_kernel(vector_level())};
    return screen;
}

/* The one coordinate that a dimension's value sets, counted from the dimension's first. */
typedef struct {
    size_t offset;
    int16_t value;
} Rounded;

static Rounded round_value(const Screen *screen, size_t dimension, double value)
{
    const double *costs = screen->space->level_costs[dimension];
    size_t offset = 0;
    if (costs) {
        if (value == LEVEL_UNSEEN)
            return (Rounded){0, 0};
        offset = (size_t)value;
        value = sqrt(costs[offset]);
    }
    return (Rounded){offset, (int16_t)lrint(CLAMP(value, -CLAMPED_AT, CLAMPED_AT) * screen->scale)};
}

void screen_set_leaf(Screen *screen, size_t leaf, const double *values)
{
    const Space *space = screen->space;
    int16_t *coordinates = screen->coordinates + leaf * screen->pairs * PAIR_VALUES;
    for (size_t d = 0, first = 0; d < space->dimensions; d++) {
        for (size_t i = 0; i < LEAF_POINTS; i++) {
            Rounded rounded = round_value(screen, d, values[d * LEAF_POINTS + i]);
            size_t place = first + rounded.offset;
            coordinates[place / 2 * PAIR_VALUES + 2 * i + place % 2] = rounded.value;
            screen->lengths2[leaf * LEAF_POINTS + i] += rounded.value * rounded.value;
        }
        first += MAX(space->inputs[d].levels, 1);
    }
}

Probes probes_new(Pool *pool, const Screen *screen, size_t first_query, size_t count)
{
    const Space *space = screen->space;
    size_t padded = divide_up(count, PROBE_GROUP) * PROBE_GROUP;
    Probes probes = {.count = padded,
                     .coordinates = NEW_ZEROS(pool, int16_t, padded * screen->pairs * 2),
                     .lengths2 = NEW_ZEROS(pool, int32_t, padded),
                     .limits = NEW_ARRAY(pool, int32_t, padded)};
    for (size_t i = 0; i < padded; i++)
        probes.limits[i] = i < count ? INT32_MAX : INT32_MIN;
    for (size_t i = 0; i < count; i++) {
        int16_t *coordinates = probes.coordinates + i * screen->pairs * 2;
        for (size_t d = 0; d < space->dimensions; d++) {
            Rounded rounded = round_value(screen, d, space->query[d][first_query + i]);
            coordinates[rounded.offset] = (int16_t)(-2 * rounded.value);
            probes.lengths2[i] += rounded.value * rounded.value;
            coordinates += MAX(space->inputs[d].levels, 1);
        }
    }
    return probes;
}

void probe_set_limit(const Screen *screen, Probes *probes, size_t probe, double distance2)
{
    /* Rounding moves each of two points by half a step at most in each dimension. The last step
     * covers the rounding of doubles many times over. */
    double reach = sqrt(distance2) * screen->scale + sqrt((double)screen->space->dimensions) + 1;
    probes->limits[probe] = (int32_t)fmin(ceil(reach * reach), INT32_MAX) - probes->lengths2[probe];
}
