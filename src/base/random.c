#include "base/random.h"

void twister_seed(Twister *twister, uint32_t seed)
{
    *twister = (Twister){.words = {seed}, .next = TWISTER_WORDS};
    for (uint32_t i = 1; i < TWISTER_WORDS; i++) {
        uint32_t previous = twister->words[i - 1];
        twister->words[i] = 1812433253U * (previous ^ (previous >> 30)) + i;
    }
}

ALWAYS_INLINE uint32_t twisted(uint32_t word, uint32_t next, uint32_t middle)
{
    uint32_t joined = (word & 0x80000000U) | (next & 0x7FFFFFFFU);
    return middle ^ (joined >> 1) ^ (joined & 1) * 0x9908B0DFU;
}

/* The words form a ring. Cutting it where an index wraps around lets the loops be vectorised. */
static void twist(Twister *twister)
{
    enum { MIDDLE = 397, WRAP = TWISTER_WORDS - MIDDLE, LAST = TWISTER_WORDS - 1 };
    uint32_t *words = twister->words;
    for (size_t i = 0; i < WRAP; i++)
        words[i] = twisted(words[i], words[i + 1], words[i + MIDDLE]);
    for (size_t i = WRAP; i < LAST; i++)
        words[i] = twisted(words[i], words[i + 1], words[i - WRAP]);
    words[LAST] = twisted(words[LAST], words[0], words[MIDDLE - 1]);
    twister->next = 0;
}

ALWAYS_INLINE uint32_t twister_next(Twister *twister)
{
    if (twister->next == TWISTER_WORDS)
        twist(twister);
    uint32_t bits = twister->words[twister->next++];
    bits ^= bits >> 11;
    bits ^= (bits << 7) & 0x9D2C5680U;
    bits ^= (bits << 15) & 0xEFC60000U;
    return bits ^ (bits >> 18);
}

double twister_uniform(Twister *twister)
{
    uint32_t high = twister_next(twister) >> 5;
    uint32_t low = twister_next(twister) >> 6;
    return (high * 0x1p26 + low) * 0x1p-53;
}

/* Marsaglia's polar method, which yields two values at a time. */
double twister_normal(Twister *twister)
{
    twister->has_spare_normal = !twister->has_spare_normal;
    if (!twister->has_spare_normal)
        return twister->spare_normal;
    for (;;) {
        double u = 2 * twister_uniform(twister) - 1;
        double v = 2 * twister_uniform(twister) - 1;
        double radius2 = u * u + v * v;
        if (radius2 < 1 && radius2 > 0) {
            double factor = sqrt(-2 * log(radius2) / radius2);
            twister->spare_normal = factor * u;
            return factor * v;
        }
    }
}

uint32_t *sequence(Pool *pool, size_t count)
{
    uint32_t *items = NEW_ARRAY(pool, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        items[i] = (uint32_t)i;
    return items;
}

static void swap_items(uint32_t *items, size_t i, size_t j)
{
    uint32_t held = items[i];
    items[i] = items[j];
    items[j] = held;
}

uint32_t *twister_permutation(Pool *pool, uint32_t seed, size_t count)
{
    Twister twister;
    twister_seed(&twister, seed);
    uint32_t *items = sequence(pool, count);
    /* Drawing a block of places before swapping avoids a branch on each rejected draw, and lets the
     * swaps' fetches overlap. */
    enum { BLOCK = 256 };
    for (size_t left = count; left > 1;) {
        uint32_t places[BLOCK];
        size_t wanted = MIN(left - 1, BLOCK);
        for (size_t drawn = 0; drawn < wanted;) {
            uint32_t last = (uint32_t)(left - 1 - drawn);
            places[drawn] = twister_next(&twister) & (UINT32_MAX >> __builtin_clz(last));
            drawn += places[drawn] <= last;
        }
        for (size_t i = 0; i < wanted; i++)
            __builtin_prefetch(&items[places[i]]);
        for (size_t i = 0; i < wanted; i++)
            swap_items(items, --left, places[i]);
    }
    return items;
}

uint32_t *random_permutation(Pool *pool, Random random, size_t count)
{
    uint32_t *items = sequence(pool, count);
    for (size_t i = count; i-- > 1;)
        swap_items(items, i, random_below(&random, i + 1));
    return items;
}
