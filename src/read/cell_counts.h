/* The evidence that a column's cells give, and what follows from it. A column is read under a plan
 * made from the start of the file, and again if the whole of it calls for another plan. */
#ifndef FITPLOT_READ_CELL_COUNTS_H
#define FITPLOT_READ_CELL_COUNTS_H

#include "read/cell.h"
#include "table/table.h"

typedef struct {
    bool wanted;
    bool as_levels;     /* Keep each cell's text, and not its value. */
    bool categorical;   /* The user said so. */
    bool labels_rows;   /* Keep the texts however many there are. */
    bool names_rows;    /* The same, but a few words leave it a column of numbers. */
    bool is_key;        /* It names rows, and texts that differ only in case stay apart. */
    bool keeps_na;      /* NA is a level, because blanks are what is missing. */
    bool weigh_marks;   /* Count the evidence for both decimal marks, which is slower. */
    bool mark_is_shown; /* By a cell of this column. */
    DecimalMark mark;
    DateOrder order;
} Plan;

bool plans_equal(const Plan *a, const Plan *b);

typedef enum {
    SEEN_MISSING,
    SEEN_INFINITE,
    SEEN_PLAIN, /* A number with no unit. */
    SEEN_UNIT,  /* A number with the column's first unit. */
    SEEN_OTHER_UNIT,
    SEEN_DATE,
    SEEN_WORD,
    /* These count some of the same cells again. */
    SEEN_BLANK,
    SEEN_NA,
    SEEN_ONLY_POINT,
    SEEN_ONLY_COMMA,
    SEEN_POINT_OR_THOUSANDS,
    SEEN_COMMA_OR_THOUSANDS,
    SEEN_NOT_DAY_FIRST, /* These three are in the order of DateOrder. */
    SEEN_NOT_MONTH_FIRST,
    SEEN_NOT_YEAR_FIRST,
    SEEN_SEVERAL_ORDERS,
    SEEN_KINDS
} Seen;

typedef struct {
    size_t count[SEEN_KINDS];
    Spot first[SEEN_KINDS];
    char unit[UNIT_SIZE], currency[UNIT_SIZE];
    double least; /* Of the values, or 0 if none is below that. */
    double first_with_unit;
    bool varies; /* The numbers with a unit are not all the same. */
    /* Codes such as 01002 are digits, and all of one width. */
    bool is_no_code, has_leading_zero;
    size_t code_width;
} CellCounts;

/* Counts a number's text as evidence for or against a column of codes. */
static inline void cell_counts_digits(CellCounts *counts, const char *text, size_t length)
{
    if (counts->is_no_code)
        return;
    bool fits = !counts->code_width || counts->code_width == length;
    for (size_t i = 0; i < length; i++)
        fits &= text[i] >= '0' && text[i] <= '9';
    counts->is_no_code = !fits;
    counts->code_width = length;
    counts->has_leading_zero |= *text == '0';
}

/* The width of the numbers if they are such codes, and some have leading zeros; otherwise 0. */
int cell_counts_padded_width(const CellCounts *counts);

bool cell_counts_are_mostly_words(const CellCounts *counts);

/* What the user or the rest of the file says about marks and orders. */
typedef struct {
    char separator;
    bool mark_given, order_given;
    bool has_mark; /* `mark` was given, or is what most columns show. */
    DecimalMark mark;
    DateOrder order;
} Convention;

/* Counts a cell, and returns its value under the plan. */
double count_cell(Pool *pool, CellCounts *counts, const Plan *plan, Cell cell,
                  const Reading *reading, size_t line);

/* Adds later counts, whose lines count from `first_line`. */
void cell_counts_merge(Pool *pool, CellCounts *total, const CellCounts *later, size_t first_line);

/* Takes the file's decimal mark from the columns that leave no doubt of theirs. */
void convention_learn(Convention *convention, const CellCounts *cell_counts, size_t width);

/* The plan that the evidence calls for. */
Plan cell_counts_plan(const CellCounts *counts, Plan plan, const Convention *convention);

/* Sets the column's type, or its doubt. A column read as levels must have them already. */
void cell_counts_judge(Pool *pool, const CellCounts *counts, const Plan *plan,
                       const Convention *convention, Column *column);

#endif
