#include "read/row_index.h"

#include "base/vector_level.h"

#ifdef __x86_64__

/* Few enough bytes that their index stays in a near cache, and that no cell is too long. */
enum { BLOCK_BYTES = 64, FEWEST_BLOCKS = 1 << 8, MOST_BLOCKS = 1 << 13, SPARE_ENTRIES = 16 };

RowIndex *row_index_new(Pool *pool, char separator, size_t width)
{
    if (separator == ' ' || vector_level() < VECTORS_AVX2)
        return NULL;
    RowIndex *index = NEW(pool, RowIndex);
    /* A column is read in one call, which a wide table must still give a dozen rows or more. */
    index->most_bytes = BLOCK_BYTES * CLAMP(4 * width, FEWEST_BLOCKS, MOST_BLOCKS);
    index->cell_starts = NEW_ARRAY(pool, uint32_t, index->most_bytes + SPARE_ENTRIES);
    index->first_cells = NEW_ARRAY(pool, uint32_t, index->most_bytes + SPARE_ENTRIES);
    return index;
}

/* A bit for each byte of the block that is `letter`, with the first byte lowest. */
WITH_AVX2 ALWAYS_INLINE uint64_t bits_of(const char *block, char letter)
{
    __m256i letters = _mm256_set1_epi8(letter);
    __m256i low = _mm256_loadu_si256((const void *)block);
    __m256i high = _mm256_loadu_si256((const void *)(block + BLOCK_BYTES / 2));
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(low, letters)) |
           (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(high, letters)) << 32;
}

/* Sets each bit that has an odd number of `quotes` at or below it. */
ALWAYS_INLINE uint64_t between_quotes(uint64_t quotes)
{
    for (int shift = 1; shift < BLOCK_BYTES; shift *= 2)
        quotes ^= quotes << shift;
    return quotes;
}

typedef struct {
    uint64_t cell_ends, line_ends;
    uint64_t quoted;
    uint64_t returns;
    /* A quote amid a cell, a line end inside quotes, or the byte after a lone carriage return. */
    uint64_t oddities;
} BlockBits;

WITH_AVX2 ALWAYS_INLINE BlockBits classify(const char *block, char separator, BlockBits before)
{
    enum { LAST = BLOCK_BYTES - 1 };
    uint64_t quotes = bits_of(block, '"');
    BlockBits bits = {.line_ends = bits_of(block, '\n'), .returns = bits_of(block, '\r')};
    bits.cell_ends = bits_of(block, separator) | bits.line_ends;
    bits.oddities = (bits.returns << 1 | before.returns >> LAST) & ~bits.line_ends;
    if (quotes || before.quoted >> LAST) {
        bits.quoted = between_quotes(quotes) ^ (0 - (before.quoted >> LAST));
        bits.cell_ends &= ~bits.quoted;
        uint64_t cell_starts = bits.cell_ends << 1 | before.cell_ends >> LAST;
        bits.oddities |= bits.quoted & (bits.line_ends | (quotes & ~cell_starts));
    }
    return bits;
}

/* Writes entries eight at a time, some of them junk, as a branch for each would be mispredicted. */
WITH_AVX2 ALWAYS_INLINE void list_cells(uint32_t *entries, uint64_t cell_ends, uint32_t offset)
{
    do {
        for (int i = 0; i < 8; i++) {
            uint32_t start = offset + 1 + (uint32_t)_tzcnt_u64(cell_ends);
            __asm__(""
                    : "+r"(start)); /* Packing these into a vector is slower than storing each. */
            *entries++ = start;
            cell_ends = _blsr_u64(cell_ends);
        }
    } while (cell_ends);
}

/* The same, two at a time. `cells` have ended before this block. */
WITH_AVX2 ALWAYS_INLINE void list_lines(uint32_t *entries, BlockBits bits, size_t cells)
{
    uint64_t line_ends = bits.line_ends;
    do {
        for (int i = 0; i < 2; i++) {
            uint64_t ends_so_far = bits.cell_ends & _blsmsk_u64(line_ends);
            *entries++ = (uint32_t)(cells + (size_t)_mm_popcnt_u64(ends_so_far));
            line_ends = _blsr_u64(line_ends);
        }
    } while (line_ends);
}

WITH_AVX2 void row_index_fill(RowIndex *index, const Scanner *scanner)
{
    const char *text = scanner->at, separator = scanner->separator;
    size_t length = MIN((size_t)(scanner->end - text), index->most_bytes), cells = 0, lines = 0;
    uint32_t *cell_starts = index->cell_starts, *first_cells = index->first_cells;
    BlockBits bits = {.cell_ends = UINT64_MAX};
    for (uint32_t offset = 0; offset < length && !bits.oddities; offset += BLOCK_BYTES) {
        bits = classify(text + offset, separator, bits);
        if (bits.oddities)
            bits.line_ends &= _blsi_u64(bits.oddities) - 1;
        list_cells(cell_starts + 1 + cells, bits.cell_ends, offset);
        list_lines(first_cells + 1 + lines, bits, cells);
        cells += (size_t)_mm_popcnt_u64(bits.cell_ends);
        lines += (size_t)_mm_popcnt_u64(bits.line_ends);
    }
    cell_starts[0] = first_cells[0] = 0;
    index->text = text;
    index->line_count = lines;
    index->next_line = 0;
}

#else

RowIndex *row_index_new(Pool *pool, char separator, size_t width)
{
    return NULL;
}

void row_index_fill(RowIndex *index, const Scanner *scanner)
{
    index->line_count = index->next_line = 0;
}

#endif
