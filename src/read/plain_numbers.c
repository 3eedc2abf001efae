/* Each cell has a 64-bit lane, and is taken in words of eight bytes. The digits before the mark
 * move up into its place, and the bytes past the end become zeros, so the number is a quotient of
 * two whole numbers of 8, 16 or 24 digits. */
#include "read/plain_numbers.h"

#include "base/vector_level.h"

#ifdef __x86_64__

enum { CELLS_AT_ONCE = 4, WORD_BYTES = 8, MOST_WORDS = PLAIN_NUMBER_BYTES / WORD_BYTES };

typedef uint64_t Words __attribute__((vector_size(32)));
typedef uint8_t Bytes __attribute__((vector_size(32)));

/* What is known of four cells, from their words so far. */
typedef struct {
    Words bits_left; /* Of each cell's length. */
    Words signs;     /* The sign bit of a double. */
    Words lacks_mark, has_digit, is_odd;
    Words carried; /* The digit that moved out of the last word. */
    __m256d digits[MOST_WORDS];
    __m256d units[MOST_WORDS]; /* What a 1 just before the mark would give in `digits`. */
} Spelling;

ALWAYS_INLINE uint64_t word_at(const void *bytes)
{
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* The number that eight digits spell, given as byte values with the first digit lowest. */
WITH_AVX2 ALWAYS_INLINE __m256d value_of_digits(Words digits)
{
    __m256i twos = _mm256_maddubs_epi16((__m256i)digits, _mm256_set1_epi16(1 << 8 | 10));
    __m256i fours = _mm256_madd_epi16(twos, _mm256_set1_epi32(1 << 16 | 100));
    Words eights = (Words)_mm256_mul_epu32(fours, _mm256_set1_epi64x(10000)) + ((Words)fours >> 32);
    /* AVX2 cannot convert 64 bits, but a whole number is the mantissa of itself plus 2⁵². */
    __m256d offset = _mm256_set1_pd(0x1p52);
    return (__m256d)(eights | (Words)offset) - offset;
}

/* The bytes of the word that are within the cell. A carriage return can only be its last. */
WITH_AVX2 ALWAYS_INLINE Words take_length(Spelling *spelling, Bytes bytes)
{
    __m256i bits_left = (__m256i)spelling->bits_left;
    Words beyond = (Words)_mm256_sllv_epi64(_mm256_set1_epi8(-1), bits_left);
    spelling->bits_left = (Words)_mm256_subs_epu16(bits_left, _mm256_set1_epi64x(64));
    return ~(beyond | (Words)(bytes == '\r'));
}

WITH_AVX2 ALWAYS_INLINE void take_word(Spelling *spelling, size_t index, Bytes bytes, uint8_t mark)
{
    Words within = take_length(spelling, bytes);
    Bytes values = bytes - '0';
    Words is_digit = (Words)(values <= 9) & within, others = ~is_digit;
    if (index == 0) {
        Words minus = (Words)(bytes == '-') & 0xFF;
        spelling->signs = minus << 63;
        others &= ~minus;
    }
    /* In a whole number, the first byte past the end stands for the mark. */
    Words place = others & -others & spelling->lacks_mark;
    Words good_mark = ((place << 8) - place) & (Words)(bytes == mark);
    spelling->is_odd |= others & within & ~good_mark;
    spelling->has_digit |= is_digit;

    Words digits = (Words)values & is_digit, moved = digits & (place - 1) & spelling->lacks_mark;
    spelling->digits[index] = value_of_digits((digits ^ moved) | moved << 8 | spelling->carried);
    spelling->units[index] = value_of_digits(place);
    spelling->carried = moved >> 56;
    spelling->lacks_mark &= (Words)(place == 0);
}

/* (high × 10⁸ + low) ÷ (unit × 10⁸), rounded correctly, or NaN if that is too near a tie to tell.
 * Fused multiply-adds give the exact errors of the product and of the quotient. */
WITH_AVX2 ALWAYS_INLINE __m256d long_quotient(__m256d high, __m256d low, __m256d unit)
{
    __m256d shift = _mm256_set1_pd(1e8), product = high * shift, divisor = unit * shift;
    __m256d rest = _mm256_fmsub_pd(high, shift, product) + low;
    __m256d dividend = product + rest, lost = rest - (dividend - product);
    __m256d quotient = dividend / divisor;
    __m256d correction = (_mm256_fnmadd_pd(quotient, divisor, dividend) + lost) / divisor;
    __m256d nearer = quotient + correction * (1 - 0x1p-30);
    __m256d further = quotient + correction * (1 + 0x1p-30);
    return (__m256d)((Words)nearer | (Words)(nearer != further));
}

/* With the mark among them, two words have at most 15 digits, which a double holds exactly. */
WITH_AVX2 ALWAYS_INLINE __m256d magnitude_of(Spelling *spelling, size_t words)
{
    if (words == 1)
        return spelling->digits[0] / spelling->units[0];
    __m256d digits = spelling->digits[0] * 1e8 + spelling->digits[1];
    __m256d unit = spelling->units[0] * 1e8 + spelling->units[1];
    if (words == 2)
        return digits / unit;
    /* Only up to 10²² is a power of ten exact. */
    spelling->is_odd |= (Words)(unit == 0) | (Words)(unit > 1e14);
    return long_quotient(digits, spelling->digits[2], unit);
}

typedef struct {
    __m256d values;
    bool needs_more_words;
} Four;

WITH_AVX2 ALWAYS_INLINE Four read_four(const char *text, const uint32_t *const cells[CELLS_AT_ONCE],
                                       uint8_t mark, size_t words)
{
    Words bounds = {word_at(cells[0]), word_at(cells[1]), word_at(cells[2]), word_at(cells[3])};
    Words lengths = (bounds >> 32) - (bounds & UINT32_MAX) - 1;
    Spelling spelling = {.bits_left = lengths * 8, .lacks_mark = ~(Words){0}};
#pragma GCC unroll 3
    for (size_t i = 0; i < words; i++) {
        const char *at = text + i * WORD_BYTES;
        Words word = {word_at(at + *cells[0]), word_at(at + *cells[1]), word_at(at + *cells[2]),
                      word_at(at + *cells[3])};
        take_word(&spelling, i, (Bytes)word, mark);
    }
    __m256d magnitude = magnitude_of(&spelling, words);
    __m256i is_cut = (__m256i)(spelling.bits_left | spelling.lacks_mark);
    /* A double with every bit set is a NaN. */
    Words is_refused =
        (Words)((spelling.is_odd | (Words)is_cut) != 0) | (Words)(spelling.has_digit == 0);
    return (Four){(__m256d)((Words)magnitude | spelling.signs | is_refused),
                  words < MOST_WORDS && !_mm256_testz_si256(is_cut, is_cut)};
}

/* Reads from cell `first` until one needs more words, and returns where it stopped. */
WITH_AVX2 ALWAYS_INLINE size_t read_while_fitting(IndexedCells cells, size_t first, uint8_t mark,
                                                  size_t words, double *values, bool *took_all)
{
    const uint32_t *last = cells.starts + (cells.count - 1) * cells.step;
    int refused = 0;
    for (; first < cells.count; first += CELLS_AT_ONCE) {
        const uint32_t *at = cells.starts + first * cells.step;
        const uint32_t *const four_cells[] = {at, MIN(at + cells.step, last),
                                              MIN(at + 2 * cells.step, last),
                                              MIN(at + 3 * cells.step, last)};
        Four four = read_four(cells.text, four_cells, mark, words);
        if (four.needs_more_words)
            break;
        refused |= _mm256_movemask_pd(_mm256_cmp_pd(four.values, four.values, _CMP_UNORD_Q));
        _mm256_storeu_pd(values + first, four.values);
    }
    *took_all &= !refused;
    return first;
}

WITH_AVX2 ALWAYS_INLINE bool read_all(IndexedCells cells, char mark, double *values)
{
    bool took_all = true;
    size_t done = read_while_fitting(cells, 0, (uint8_t)mark, 1, values, &took_all);
    done = read_while_fitting(cells, done, (uint8_t)mark, 2, values, &took_all);
    read_while_fitting(cells, done, (uint8_t)mark, 3, values, &took_all);
    return took_all;
}

WITH_AVX2 static bool read_with_avx2(IndexedCells cells, char mark, double *values)
{
    return read_all(cells, mark, values);
}

/* The same code, with twice the registers to hold it. */
WITH_AVX512 static bool read_with_avx512(IndexedCells cells, char mark, double *values)
{
    return read_all(cells, mark, values);
}

bool plain_numbers_read(IndexedCells cells, char mark, double *values)
{
    if (vector_level() == VECTORS_AVX512)
        return read_with_avx512(cells, mark, values);
    return read_with_avx2(cells, mark, values);
}

#else

bool plain_numbers_read(IndexedCells cells, char mark, double *values)
{
    for (size_t i = 0; i < cells.count; i++)
        values[i] = NAN;
    return false;
}

#endif
