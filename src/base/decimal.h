/* Exact and quick conversion between decimal text and doubles, in any locale. */
#ifndef FITPLOT_BASE_DECIMAL_H
#define FITPLOT_BASE_DECIMAL_H

#include "base/base.h"

/* decimal_parse() may read this many bytes past the end of a number. */
enum { DECIMAL_PADDING = 16, DECIMAL_TEXT_SIZE = 32 };

/* Reads [sign] digits [mark digits] [exponent], correctly rounded. Returns the end of the number,
 * or NULL if there is none. */
const char *decimal_parse(const char *text, char mark, double *value);

/* Whether the whole string is a finite number. For options, which have no padding. */
bool decimal_from_string(const char *string, double *value);

/* Writes a short text that reads back as `value`, and returns its length. */
size_t decimal_print(char text[DECIMAL_TEXT_SIZE], double value);

/* Writes digits × 10^power_of_ten in plain notation, for a power from −22 to 0. */
size_t decimal_print_scaled(char *text, uint64_t digits, int power_of_ten);

char *decimal_string(Pool *pool, double value);

#endif
