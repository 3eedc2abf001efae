#include "base/decimal.h"

#include <stdio.h>

#include "base/decimal_parse.h"

enum { LONGEST_NUMBER = 1100 };

Power powers_of_ten[MOST_POWER - LEAST_POWER + 1];

static void tabulate_side(int step, int last)
{
    __uint128_t fraction = (__uint128_t)1 << 127;
    int exponent = -63;
    for (int n = 0; n != last + step; n += step) {
        powers_of_ten[n - LEAST_POWER] = (Power){(uint64_t)(fraction >> 64), exponent};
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

bool parse_with_strtod(const char *text, const char *end, char mark, double *value)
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

const char *decimal_parse(const char *text, char mark, double *value)
{
    return decimal_parse_inline(text, mark, value);
}

bool decimal_from_string(const char *string, double *value)
{
    char padded[2 * DECIMAL_TEXT_SIZE + DECIMAL_PADDING] = {0};
    if (g_strlcpy(padded, string, 2 * DECIMAL_TEXT_SIZE) >= 2 * DECIMAL_TEXT_SIZE)
        return false;
    const char *end = decimal_parse(g_strstrip(padded), '.', value);
    return end && !*end && isfinite(*value);
}

size_t decimal_print_scaled(char *text, uint64_t digits, int power_of_ten)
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
        Power power = powers_of_ten[decimals - LEAST_POWER];
        int shift = 64 - binary_exponent - power.exponent;
        uint64_t digits =
            (uint64_t)((((__uint128_t)fraction * power.fraction >> (shift - 1)) + 1) / 2);
        double back = 0;
        if (!nearest_double(digits, -decimals, &back))
            return 0;
        if (back == magnitude)
            return decimal_print_scaled(text, digits, -decimals);
    }
    return 0;
}

size_t decimal_print(char text[DECIMAL_TEXT_SIZE], double value)
{
    size_t length = 0, sign = value < 0;
    text[0] = '-';
    if (value == 0)
        return decimal_print_scaled(text, 0, 0);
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
