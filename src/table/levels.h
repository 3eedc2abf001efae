/* Numbers the different texts of a column, in order of first appearance. */
#ifndef FITPLOT_TABLE_LEVELS_H
#define FITPLOT_TABLE_LEVELS_H

#include "table/table.h"

typedef struct Levels Levels;

Levels *levels_new(Pool *owner);
size_t levels_count(const Levels *levels);
uint32_t levels_intern(Levels *levels, const char *text, size_t length);

/* Interns all of `other`, and returns what each of its numbers became. */
uint32_t *levels_merge(Pool *pool, Levels *levels, const Levels *other);

/* Makes `column`, whose values are numbers from `levels`, a category or text. Unless `exact`,
 * spellings that differ only in case become one level. Levels are sorted, so that the order of rows
 * plays no part. */
void levels_finish(Pool *pool, const Levels *levels, Column *column, size_t rows, bool exact);

/* A column of whole numbers as the codes that they are with leading zeros up to `width`. Past
 * `most` different ones, it is text with no levels. */
Column *levels_of_padded(Pool *pool, const Column *numbers, size_t rows, int width, size_t most);

#endif
