/* Two random streams: NumPy's legacy one, so that a seed picks scikit-learn's rows, and a quick one
 * for everything that need not match. */
#ifndef FITPLOT_BASE_RANDOM_H
#define FITPLOT_BASE_RANDOM_H

#include "base/base.h"

enum { TWISTER_WORDS = 624 };

typedef struct {
    uint32_t words[TWISTER_WORDS];
    size_t next;
    bool has_spare_normal;
    double spare_normal;
} Twister;

void twister_seed(Twister *twister, uint32_t seed);
double twister_uniform(Twister *twister);
double twister_normal(Twister *twister);

/* What numpy.random.RandomState(seed).permutation(count) returns. */
uint32_t *twister_permutation(Pool *pool, uint32_t seed, size_t count);

/* SplitMix64. Any value is a seed. */
typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random)
{
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

/* An unrelated stream for part number `part` of the work that `parent` seeds. */
static inline Random random_branch(Random parent, uint64_t part)
{
    Random mixed = {random_next(&parent) ^ part};
    return (Random){random_next(&mixed)};
}

static inline uint32_t random_below(Random *random, size_t bound)
{
    return (uint32_t)(((__uint128_t)random_next(random) * bound) >> 64);
}

/* 0, 1, … count − 1 */
uint32_t *sequence(Pool *pool, size_t count);

uint32_t *random_permutation(Pool *pool, Random random, size_t count);

#endif
