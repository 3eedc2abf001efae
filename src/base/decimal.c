/* A decimal is its digits times a power of ten. One 64-bit product settles the nearest double for
 * all but a few numbers in a thousand, and strtod settles those. */
#include "base/decimal.h"

#include <stdio.h>

enum { LEAST_POWER = -325, MOST_POWER = 325, MOST_DIGITS = 19, LONGEST_NUMBER = 1100 };

/* 10ⁿ is a little over fraction × 2^exponent, and the fraction's top bit is set. */
typedef struct {
    uint64_t fraction;
    int exponent;
} Power;

static Power powers[MOST_POWER - LEAST_POWER + 1];

static void tabulate_side(int step, int last)
{
    __uint128_t fraction = (__uint128_t)1 << 127;
    int exponent = -63;
    for (int n = 0; n != last + step; n += step) {
        powers[n - LEAST_POWER] = (Power){(uint64_t)(fraction >> 64), exponent};
        fraction = step > 0 ? (fraction >> 4) * 10 : fraction / 10;
        exponent += step > 0 ? 4 : 0;
        for (; !(fraction >> 127); exponent--)
            fraction <<= 1;
    }
}

/* At load time, so that the parser need not ask on every number whether the table is there. */
__attribute__((constructor)) static void tabulate_powers(void)
{
    tabulate_side(1, MOST_POWER);
    tabulate_side(-1, LEAST_POWER);
}

ALWAYS_INLINE bool nearest_double(uint64_t digits, long power_of_ten, double *value)
{
    if (digits == 0) {
        *value = 0;
        return true;
    }
    if (power_of_ten < LEAST_POWER || power_of_ten > MOST_POWER)
        return false;
    Power power = powers[power_of_ten - LEAST_POWER];
    int zeros = __builtin_clzll(digits);
    uint64_t product = (uint64_t)(((__uint128_t)(digits << zeros) * power.fraction) >> 64);
    int short_by = !(product >> 63);
    product <<= short_by;

    /* The product is at most 5 too small, which matters only just below half way. */
    enum { SPARE_BITS = 11, HALF = 1 << (SPARE_BITS - 1), DOUBT = 6 };
    long exponent = power.exponent + 64 - zeros - short_by + SPARE_BITS + 52 + 1023;
    if ((product & (2 * HALF - 1)) - (HALF - DOUBT) <= DOUBT || exponent < 1 || exponent > 2045)
        return false;
    uint64_t rounded = (product >> SPARE_BITS) + ((product & HALF) != 0);
    uint64_t bits = ((uint64_t)(exponent - 1) << 52) + rounded;
    memcpy(value, &bits, sizeof bits);
    return true;
}

static bool parse_slowly(const char *text, const char *end, char mark, double *value)
{
    char copy[LONGEST_NUMBER];
    size_t length = (size_t)(end - text);
    if (length >= sizeof copy)
        return false;
    for (size_t i = 0; i < length; i++)
        copy[i] = (char)(text[i] == mark ? '.' : text[i]);
    copy[length] = '\0';
    *value = g_ascii_strtod(copy, NULL);
    return true;
}

ALWAYS_INLINE bool is_digit(char letter)
{
    return (unsigned char)(letter - '0') < 10;
}

/* The number that eight digits spell, given as byte values with the first digit lowest. */
ALWAYS_INLINE uint64_t eight_digits(uint64_t bytes)
{
    bytes = (bytes * 10 + (bytes >> 8)) & 0x00FF00FF00FF00FFU;
    bytes = (bytes * 100 + (bytes >> 16)) & 0x0000FFFF0000FFFFU;
    return (bytes * 10000 + (bytes >> 32)) & 0xFFFFFFFFU;
}

/* Appends the digits among the next eight bytes, with no branch on how many there are. */
ALWAYS_INLINE unsigned take_word(const char *at, uint64_t *digits)
{
    static const uint32_t scale[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    uint64_t bytes = 0;
    memcpy(&bytes, at, sizeof bytes);
    bytes = GUINT64_FROM_LE(bytes) ^ 0x3030303030303030U;
    uint64_t others = ((bytes + 0x7676767676767676U) | bytes) & 0x8080808080808080U;
    unsigned count = ((unsigned)__builtin_ctzll(others >> 7 | 1ULL << 63) + 1) / 8;
    unsigned half_shift = 32 - 4 * count;
    *digits = *digits * scale[count] + eight_digits(bytes << half_shift << half_shift);
    return count;
}

ALWAYS_INLINE const char *take_digits(const char *at, uint64_t *digits)
{
    for (; is_digit(*at); at++)
        *digits = *digits * 10 + (uint64_t)(*at - '0');
    return at;
}

ALWAYS_INLINE const char *take_fraction(const char *at, uint64_t *digits)
{
    unsigned count = take_word(at, digits);
    if (count < 8)
        return at + count;
    return take_digits(at + 8 + take_word(at + 8, digits), digits);
}

static const char *take_exponent(const char *mark, long *power_of_ten)
{
    const char *at = mark + 1 + (mark[1] == '-' || mark[1] == '+');
    if (!is_digit(*at))
        return mark;
    long exponent = 0;
    for (; is_digit(*at); at++)
        exponent = MIN(exponent * 10 + (*at - '0'), 100000000);
    *power_of_ten += mark[1] == '-' ? -exponent : exponent;
    return at;
}

static long leading_zeros(const char *at, char mark)
{
    long zeros = 0;
    for (; *at == '0' || (mark && *at == mark); at++)
        zeros += *at == '0';
    return zeros;
}

const char *decimal_parse(const char *text, char mark, double *value)
{
    bool negative = *text == '-';
    const char *first = text + (negative || *text == '+');
    uint64_t digits = 0;
    const char *at = take_digits(first, &digits);
    long count = at - first, power_of_ten = 0;
    if (*at == mark && mark) {
        const char *fraction = at + 1;
        at = take_fraction(fraction, &digits);
        power_of_ten = fraction - at;
        count -= power_of_ten;
    }
    if (count == 0)
        return NULL;
    if ((*at | 0x20) == 'e')
        at = take_exponent(at, &power_of_ten);

    double magnitude = 0;
    bool fits = count <= MOST_DIGITS || count - leading_zeros(first, mark) <= MOST_DIGITS;
    if (!(fits && nearest_double(digits, power_of_ten, &magnitude)))
        return parse_slowly(text, at, mark, value) ? at : NULL;
    *value = copysign(magnitude, 0.5 - negative);
    return at;
}

bool decimal_from_string(const char *string, double *value)
{
    char padded[2 * DECIMAL_TEXT_SIZE + DECIMAL_PADDING] = {0};
    if (g_strlcpy(padded, string, 2 * DECIMAL_TEXT_SIZE) >= 2 * DECIMAL_TEXT_SIZE)
        return false;
    const char *end = decimal_parse(g_strstrip(padded), '.', value);
    return end && !*end && isfinite(*value);
}

/* Writes digits × 10^power_of_ten in plain notation. */
static size_t print_plain(char *text, uint64_t digits, int power_of_ten)
{
    for (; power_of_ten < 0 && digits % 10 == 0; power_of_ten++)
        digits /= 10;
    char backwards[DECIMAL_TEXT_SIZE];
    size_t length = 0;
    for (int place = power_of_ten; digits || place <= 0; place++, digits /= 10) {
        if (place == 0 && length)
            backwards[length++] = '.';
        backwards[length++] = (char)('0' + digits % 10);
    }
    for (size_t i = 0; i < length; i++)
        text[i] = backwards[length - 1 - i];
    text[length] = '\0';
    return length;
}

/* Tries 15 to 17 digits, and keeps the first that provably reads back. Returns 0 if none does. */
static size_t print_quickly(char *text, double magnitude)
{
    int binary_exponent = 0;
    uint64_t fraction = (uint64_t)(frexp(magnitude, &binary_exponent) * 0x1p64);
    int whole_digits = (int)floor(log10(magnitude)) + 1;
    for (int decimals = 15 - whole_digits; decimals <= 17 - whole_digits; decimals++) {
        Power power = powers[decimals - LEAST_POWER];
        int shift = 64 - binary_exponent - power.exponent;
        uint64_t digits =
            (uint64_t)((((__uint128_t)fraction * power.fraction >> (shift - 1)) + 1) / 2);
        double back = 0;
        if (!nearest_double(digits, -decimals, &back))
            return 0;
        if (back == magnitude)
            return print_plain(text, digits, -decimals);
    }
    return 0;
}

size_t decimal_print(char text[DECIMAL_TEXT_SIZE], double value)
{
    size_t length = 0, sign = value < 0;
    text[0] = '-';
    if (value == 0)
        return print_plain(text, 0, 0);
    if (fabs(value) >= 1e-5 && fabs(value) < 1e14 &&
        (length = print_quickly(text + sign, fabs(value))))
        return length + sign;
    for (int digits = 15; digits <= 17; digits++) {
        length = (size_t)snprintf(text, DECIMAL_TEXT_SIZE, "%.*g", digits, value);
        if (g_ascii_strtod(text, NULL) == value)
            break;
    }
    return length;
}

char *decimal_string(Pool *pool, double value)
{
    char text[DECIMAL_TEXT_SIZE];
    return string_slice(pool, text, decimal_print(text, value));
}
