/* The quick way through plain rows. */
#ifndef FITPLOT_READ_INDEXED_ROWS_H
#define FITPLOT_READ_INDEXED_ROWS_H

#include "read/parser.h"

/* Parses the records that the index has found from the scanner on, a column at a time, and visits
 * no column that is not wanted. Returns how many there were, which may be none. */
size_t parse_indexed_records(Parser *parser, const char *stop);

#endif
