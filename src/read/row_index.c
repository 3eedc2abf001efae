#include "read/row_index.h"

#include "base/vector_level.h"

#ifdef __x86_64__

#define WITH_VBMI2 __attribute__((target("avx2,bmi,fma,popcnt,avx512f,avx512bw,avx512vbmi2")))

/* Few enough bytes that their index stays in a near cache, and that no cell is too long. */
enum { BLOCK_BYTES = 64, FEWEST_BLOCKS = 1 << 8, MOST_BLOCKS = 1 << 13, SPARE_ENTRIES = 32 };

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
WITH_AVX2 ALWAYS_INLINE uint64_t bits_of_halves(const char *block, char letter)
{
    __m256i letters = _mm256_set1_epi8(letter);
    __m256i low = _mm256_loadu_si256((const void *)block);
    __m256i high = _mm256_loadu_si256((const void *)(block + BLOCK_BYTES / 2));
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(low, letters)) |
           (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(high, letters)) << 32;
}

WITH_VBMI2 ALWAYS_INLINE uint64_t bits_of_whole(const char *block, char letter)
{
    return _mm512_cmpeq_epi8_mask(_mm512_loadu_si512(block), _mm512_set1_epi8(letter));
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

/* Where a block has each of the letters that matter. */
typedef struct {
    uint64_t quotes, line_ends, returns, separators;
} Letters;

ALWAYS_INLINE BlockBits classify(Letters letters, BlockBits before)
{
    enum { LAST = BLOCK_BYTES - 1 };
    uint64_t quotes = letters.quotes;
    BlockBits bits = {.line_ends = letters.line_ends, .returns = letters.returns};
    bits.cell_ends = letters.separators | bits.line_ends;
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

/* The same, sixteen at a time. */
WITH_VBMI2 ALWAYS_INLINE void compress_cells(uint32_t *entries, uint64_t cell_ends, uint32_t offset)
{
    const __m512i places = _mm512_set_epi64(
        0x3F3E3D3C3B3A3938, 0x3736353433323130, 0x2F2E2D2C2B2A2928, 0x2726252423222120,
        0x1F1E1D1C1B1A1918, 0x1716151413121110, 0x0F0E0D0C0B0A0908, 0x0706050403020100);
    __m512i ends = _mm512_maskz_compress_epi8(cell_ends, places);
    const uint32_t *last = entries + _mm_popcnt_u64(cell_ends);
    do {
        __m512i starts = _mm512_add_epi32(_mm512_cvtepu8_epi32(_mm512_castsi512_si128(ends)),
                                          _mm512_set1_epi32((int)offset + 1));
        _mm512_storeu_si512(entries, starts);
        ends = _mm512_alignr_epi32(ends, ends, 4);
        entries += 16;
    } while (entries < last);
}

/* The same for lines, two at a time. `cells` have ended before this block. */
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

typedef struct {
    size_t cells, lines;
    BlockBits bits; /* Of the last block. */
} Filling;

static const Filling no_blocks = {.bits = {.cell_ends = UINT64_MAX}};

/* Takes in a block, and lists its lines. Returns where its cells are to be listed. */
WITH_AVX2 ALWAYS_INLINE uint32_t *add_block(const RowIndex *index, Filling *filling,
                                            Letters letters)
{
    BlockBits bits = classify(letters, filling->bits);
    if (bits.oddities)
        bits.line_ends &= _blsi_u64(bits.oddities) - 1;
    list_lines(index->first_cells + 1 + filling->lines, bits, filling->cells);
    uint32_t *entries = index->cell_starts + 1 + filling->cells;
    filling->cells += (size_t)_mm_popcnt_u64(bits.cell_ends);
    filling->lines += (size_t)_mm_popcnt_u64(bits.line_ends);
    filling->bits = bits;
    return entries;
}

/* These two return the number of lines. */
WITH_AVX2 static size_t fill_with_avx2(RowIndex index, size_t length, char separator)
{
    Filling filling = no_blocks;
    for (uint32_t offset = 0; offset < length && !filling.bits.oddities; offset += BLOCK_BYTES) {
        const char *block = index.text + offset;
        Letters letters = {bits_of_halves(block, '"'), bits_of_halves(block, '\n'),
                           bits_of_halves(block, '\r'), bits_of_halves(block, separator)};
        uint32_t *entries = add_block(&index, &filling, letters);
        list_cells(entries, filling.bits.cell_ends, offset);
    }
    return filling.lines;
}

WITH_VBMI2 static size_t fill_with_avx512(RowIndex index, size_t length, char separator)
{
    Filling filling = no_blocks;
    for (uint32_t offset = 0; offset < length && !filling.bits.oddities; offset += BLOCK_BYTES) {
        const char *block = index.text + offset;
        Letters letters = {bits_of_whole(block, '"'), bits_of_whole(block, '\n'),
                           bits_of_whole(block, '\r'), bits_of_whole(block, separator)};
        uint32_t *entries = add_block(&index, &filling, letters);
        compress_cells(entries, filling.bits.cell_ends, offset);
    }
    return filling.lines;
}

void row_index_fill(RowIndex *index, const Scanner *scanner)
{
    size_t length = MIN((size_t)(scanner->end - scanner->at), index->most_bytes);
    index->text = scanner->at;
    index->cell_starts[0] = index->first_cells[0] = 0;
    index->next_line = 0;
    if (vector_level() == VECTORS_AVX512 && __builtin_cpu_supports("avx512vbmi2"))
        index->line_count = fill_with_avx512(*index, length, scanner->separator);
    else
        index->line_count = fill_with_avx2(*index, length, scanner->separator);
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
