#include "model/histogram.h"

void histogram_clear(const Pack *pack, Bin *histogram)
{
    memset(histogram + pack->offset, 0, pack->bins * PACK * sizeof(Bin));
}

enum { GATHERED_ROWS = 1024, CACHED_ROWS = 1 << 15 };

/* A few rows, fetched from memory once for all the packs. */
typedef struct {
    size_t count;
    size_t offsets[GATHERED_ROWS]; /* Of their codes. */
    Bin added[GATHERED_ROWS];
} RowBlock;

/* Two doubles, to be added by one instruction. */
typedef double BinVector __attribute__((vector_size(sizeof(Bin)), aligned(8), may_alias));

ALWAYS_INLINE void add_row(Bin *bins, uint32_t codes, BinVector added, size_t lanes)
{
    for (size_t lane = 0; lane < lanes; lane++, codes >>= 8)
        *(BinVector *)&bins[(size_t)(codes & UINT8_MAX) * PACK + lane] += added;
}

ALWAYS_INLINE uint32_t codes_at(const uint8_t *codes)
{
    uint32_t word = 0;
    memcpy(&word, codes, sizeof word);
    return GUINT32_FROM_LE(word);
}

/* Memory that the next block will need. Asking for it during this one's sums hides the wait. */
typedef struct {
    const uint32_t *rows;
    size_t count;
    const char *first;
    size_t stride;
} Ahead;

/* A few rows' bins are read before any is written, so that no read waits to learn where the write
 * before it goes. */
ALWAYS_INLINE void add_lanes(const Pack *pack, const RowBlock *block, Ahead ahead, Bin *bins,
                             size_t lanes)
{
    enum { TOGETHER = 8 };
    const uint8_t *first_codes = pack->codes;
    const BinVector *added = (const BinVector *)block->added;
    size_t i = 0, count = block->count;
    for (; i + TOGETHER <= count; i += TOGETHER) {
        uint32_t codes[TOGETHER];
        if (i + TOGETHER <= ahead.count)
            for (size_t k = 0; k < TOGETHER; k++)
                __builtin_prefetch(ahead.first + ahead.rows[i + k] * ahead.stride, 0, 2);
#pragma GCC unroll 8
        for (size_t k = 0; k < TOGETHER; k++)
            codes[k] = codes_at(first_codes + block->offsets[i + k]);
#pragma GCC unroll 8
        for (size_t k = 0; k < TOGETHER; k++)
            add_row(bins, codes[k], added[i + k], lanes);
    }
    for (; i < count; i++)
        add_row(bins, codes_at(first_codes + block->offsets[i]), added[i], lanes);
}

VECTORISED void histogram_add_rows(const Pack *packs, size_t pack_count, const uint32_t *rows,
                                   size_t count, const Bin *of_row, Bin *histogram)
{
    RowBlock block;
    size_t stride = packs->stride, last_code = pack_count * PACK - 1;
    for (size_t first = 0; first < count; first += GATHERED_ROWS) {
        block.count = MIN(count - first, GATHERED_ROWS);
        for (size_t i = 0; i < block.count; i++) {
            size_t row = rows[first + i];
            block.offsets[i] = row * stride;
            block.added[i] = of_row[row];
        }
        const uint32_t *next = rows + first + block.count;
        /* Rows that all lie this close together are in the cache already. */
        size_t left = rows[count - 1] > CACHED_ROWS ? count - first - block.count : 0;
        Ahead aheads[] = {{next, left, (const char *)packs->codes, stride},
                          {next, left, (const char *)of_row, sizeof(Bin)},
                          {next, left, (const char *)packs->codes + last_code, stride}};
        /* With constant counts the inner loop unrolls. An unused lane only fills a bin that never
         * splits. */
        for (const Pack *pack = packs; pack < packs + pack_count; pack++) {
            size_t turn = (size_t)(pack - packs);
            Ahead ahead = turn < G_N_ELEMENTS(aheads) ? aheads[turn] : (Ahead){0};
            if (pack->lanes > PACK / 2)
                add_lanes(pack, &block, ahead, histogram + pack->offset, PACK);
            else
                add_lanes(pack, &block, ahead, histogram + pack->offset, PACK / 2);
        }
    }
}

VECTORISED void histogram_add(const Pack *pack, Bin *histogram, const Bin *part, double sign)
{
    for (size_t i = pack->offset; i < pack->offset + pack->bins * PACK; i++) {
        histogram[i].residual += sign * part[i].residual;
        histogram[i].size += sign * part[i].size;
    }
}

VECTORISED void histogram_lower(Bin *restrict histogram, const Bin *part, size_t size,
                                double amount)
{
    for (size_t i = 0; i < size; i++)
        histogram[i].residual -= amount * size_weight(part[i].size);
}

ALWAYS_INLINE BinSplit best_split(const Pack *pack, const double carry[PACK], const Bin *histogram,
                                  Bin total, double least_leaf)
{
    double weight = size_weight(total.size), mean = total.residual / weight;
    double least = least_leaf * SIZE_UNIT, most = total.size - weight - least;
    double residual[PACK] = {0}, size[PACK] = {0}, best_gain[PACK] = {0}, best_bin[PACK] = {0},
           place = 0;
    const Bin *bins = histogram + pack->offset;
    for (const Bin *end = bins + pack->bins * PACK; bins < end; bins += PACK, place++) {
#pragma omp simd
        for (size_t lane = 0; lane < PACK; lane++) {
            residual[lane] = residual[lane] * carry[lane] + bins[lane].residual;
            size[lane] = size[lane] * carry[lane] + bins[lane].size;
            double left = size_weight(size[lane]), rows = size[lane] - left;
            double excess = residual[lane] - left * mean;
            double gain = excess * excess / (left * (weight - left));
            gain = ((rows >= least) & (rows <= most)) ? gain : 0;
            best_bin[lane] = gain > best_gain[lane] ? place : best_bin[lane];
            best_gain[lane] = gain > best_gain[lane] ? gain : best_gain[lane];
        }
    }
    BinSplit best = {0};
    for (uint32_t lane = 0; lane < PACK; lane++)
        if (best_gain[lane] * weight > best.gain)
            best = (BinSplit){best_gain[lane] * weight, lane, (uint32_t)best_bin[lane]};
    return best;
}

VECTORISED BinSplit histogram_best_split(const Pack *pack, const Bin *histogram, Bin total,
                                         double least_leaf)
{
    /* With these as constants, the running sums need not wait for a multiplication. */
    static const double all_numbers[PACK] = {1, 1, 1, 1};
    for (size_t lane = 0; lane < pack->lanes; lane++)
        if (pack->carry[lane] == 0)
            return best_split(pack, pack->carry, histogram, total, least_leaf);
    return best_split(pack, all_numbers, histogram, total, least_leaf);
}

Bin histogram_left(const Pack *pack, const Bin *histogram, BinSplit split)
{
    size_t lane = split.input % PACK;
    Bin left = {0, 0};
    for (size_t bin = pack->carry[lane] > 0 ? 0 : split.bin; bin <= split.bin; bin++) {
        left.residual += histogram[pack->offset + bin * PACK + lane].residual;
        left.size += histogram[pack->offset + bin * PACK + lane].size;
    }
    return left;
}
