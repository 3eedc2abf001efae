/* Finding columns by what the user typed, or by their usual names. */
#ifndef FITPLOT_DATA_SELECT_H
#define FITPLOT_DATA_SELECT_H

#include "data/table.h"

typedef struct {
    const Column **items;
    size_t count;
} Columns;

void columns_add(Pool *pool, Columns *columns, const Column *column);
bool columns_contain(Columns columns, const Column *column);

/* Fails with the nearest names if there is none. `option` is where the name was typed. */
const Column *column_named(Pool *pool, const Table *table, const char *name, const char *option);

/* The columns that comma-separated lists of names and globs select, each once, in the order typed.
 */
Columns columns_matching(Pool *pool, const Table *table, Strings lists, const char *option);

/* The column called y or target. */
const Column *find_target(Pool *pool, const Table *table);

/* The one column outside `taken` whose name says that it is the truth. */
const Column *find_truth(Pool *pool, const Table *table, Columns taken);

/* The columns outside `taken` whose names say that they are predictions. */
Columns find_predictions(Pool *pool, const Table *table, const Column *truth, Columns taken);

/* A name's key, split into its words: "yHat_lower" gives "y hat lower". */
char *name_words(Pool *pool, const char *name);

/* Whether any of the space-separated `words` is among `choices`: see string_among(). */
bool words_include(const char *words, const char *choices);

#endif
