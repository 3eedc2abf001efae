/* A radix sort from the top digit, which spreads its buckets over the keys that are really there.
 */
#include "base/sort.h"

#include "base/spill.h"

enum { MOST_BUCKET_BITS = 11, FEW_ITEMS = 24 };

typedef struct {
    uint64_t key;
    uint32_t index;
} Item;

/* An integer that orders as the double does. */
static uint64_t sort_key(double value)
{
    if (isnan(value))
        return UINT64_MAX;
    uint64_t bits = 0;
    value += 0.0; /* −0 becomes 0. */
    memcpy(&bits, &value, sizeof bits);
    return bits ^ (-(bits >> 63) | 1ULL << 63);
}

static void insertion_sort(const Item *from, Item *to, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Item item = from[i];
        size_t place = i;
        for (; place > 0 && to[place - 1].key > item.key; place--)
            to[place] = to[place - 1];
        to[place] = item;
    }
}

static int bit_length(uint64_t value)
{
    return 64 - __builtin_clzll(value | 1);
}

/* Sorts `items`, with `spare` as room to work. Each level settles at least five bits of the keys.
 */
static void sort_items(Item *items, Item *spare, size_t count)
{
    uint64_t least = UINT64_MAX, most = 0;
    for (size_t i = 0; i < count; i++) {
        least = MIN(least, items[i].key);
        most = MAX(most, items[i].key);
    }
    if (least >= most)
        return;
    int shift = MAX(0, bit_length(most - least) - MIN(bit_length(count), MOST_BUCKET_BITS));
    size_t buckets = ((most - least) >> shift) + 1;
    uint32_t next[(1 << MOST_BUCKET_BITS) + 1];
    memset(next, 0, (buckets + 1) * sizeof *next);
    for (size_t i = 0; i < count; i++)
        next[((items[i].key - least) >> shift) + 1]++;
    for (size_t bucket = 1; bucket < buckets; bucket++)
        next[bucket] += next[bucket - 1];
    for (size_t i = 0; i < count; i++)
        spare[next[(items[i].key - least) >> shift]++] = items[i];

    for (size_t bucket = 0, start = 0; bucket < buckets; start = next[bucket++])
        if (next[bucket] - start > FEW_ITEMS)
            sort_items(spare + start, items + start, next[bucket] - start);
    insertion_sort(spare, items, count); /* Only the small buckets are still out of order. */
}

uint32_t *sort_order(Pool *pool, const double *values, size_t count)
{
    spill_expect_jumps(count);
    uint32_t *order = NEW_ARRAY(pool, uint32_t, count);
    Pool *scratch = pool_new_in_memory(pool);
    Item *items = NEW_ARRAY(scratch, Item, 2 * count);
    for (size_t i = 0; i < count; i++)
        items[i] = (Item){sort_key(values[i]), (uint32_t)i};
    sort_items(items, items + count, count);
    for (size_t i = 0; i < count; i++)
        order[i] = items[i].index;
    pool_free(scratch);
    return order;
}

double *gather(Pool *pool, const double *values, const uint32_t *indices, size_t count)
{
    double *gathered = NEW_ARRAY(pool, double, count);
    memory_prefault(gathered, count * sizeof *gathered);
    for (size_t i = 0; i < count; i++)
        gathered[i] = values[indices[i]];
    return gathered;
}

double *sorted_copy(Pool *pool, const double *values, size_t count)
{
    uint32_t *order = sort_order(pool, values, count);
    double *sorted = gather(pool, values, order, count);
    pool_release(pool, order);
    return sorted;
}

double sorted_quantile(const double *sorted, size_t count, double fraction)
{
    double place = fraction * (double)(count - 1);
    size_t below = (size_t)place;
    double beyond = place - (double)below;
    return beyond == 0 ? sorted[below] : sorted[below] * (1 - beyond) + sorted[below + 1] * beyond;
}

/* Keys are never 0, which would be the bits of a NaN. `slots` is a power of two. */
static bool insert_key(uint64_t *table, size_t slots, uint64_t key)
{
    const uint64_t scatter = 0x9E3779B97F4A7C15U;
    size_t place = ((key ^ key >> 32) * scatter) >> (65 - bit_length(slots));
    while (table[place] && table[place] != key)
        place = (place + 1) & (slots - 1);
    bool is_new = !table[place];
    table[place] = key;
    return is_new;
}

/* A table that stays in the cache finds a few different values, however many rows there are.
 * Returns NULL if they are not few. */
static double *few_different(Pool *pool, const double *values, size_t count, size_t *found)
{
    enum { SLOTS = 1 << 12, MOST = SLOTS / 2 };
    uint64_t table[SLOTS] = {0};
    double different[MOST] = {0};
    size_t known = 0;
    for (size_t i = 0; i < count && known < MOST; i++)
        if (!isnan(values[i]) && insert_key(table, SLOTS, sort_key(values[i])))
            different[known++] = values[i];
    *found = known;
    return known < MOST ? sorted_copy(pool, different, known) : NULL;
}

double *sorted_distinct(Pool *pool, const double *values, size_t count, size_t *distinct)
{
    double *sorted = few_different(pool, values, count, distinct);
    if (sorted)
        return sorted;
    sorted = sorted_copy(pool, values, count);
    *distinct = 0;
    for (size_t i = 0; i < count && !isnan(sorted[i]); i++)
        if (!*distinct || sorted[i] != sorted[*distinct - 1])
            sorted[(*distinct)++] = sorted[i];
    return sorted;
}

size_t count_distinct(Pool *pool, const double *values, size_t count)
{
    size_t distinct = 0;
    pool_release(pool, sorted_distinct(pool, values, count, &distinct));
    return distinct;
}
