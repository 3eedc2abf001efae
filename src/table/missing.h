/* Numbers that are no measurements: infinities, and codes such as −999 that stand for "missing". */
#ifndef FITPLOT_TABLE_MISSING_H
#define FITPLOT_TABLE_MISSING_H

#include "table/table.h"

/* Makes each infinite value missing, and lists its row. */
void missing_take_infinities(Pool *pool, Column *column, size_t rows);

enum { HIGHEST_MISSING_CODE = -99 };

/* The highest missing-value code that a column of numbers holds, or NaN if it holds none. Every
 * value below that one is a code too. */
double missing_find_code(const double *values, size_t rows);

/* Makes the values up to `highest_code` missing. */
void missing_take_codes(Pool *pool, Column *column, size_t rows, double highest_code);

#endif
