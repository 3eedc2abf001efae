/* A few records from one end of a file, split and classified, to work out its layout from. */
#ifndef FITPLOT_DATA_RECORDS_H
#define FITPLOT_DATA_RECORDS_H

#include "data/cell.h"
#include "data/source.h"

typedef struct {
    Cell *cells;
    CellKind *kinds;
    size_t count;
    size_t filled;     /* Cells that are not empty. */
    size_t width;      /* Up to the last of them. */
    const char *start; /* In the window. */
    size_t offset, line;
    bool comment, after_blank;
} Record;

typedef struct {
    Record *items; /* Blank records are left out. */
    size_t count;
    size_t usual_count; /* The number of cells that most of the data has. */
} Records;

/* Splits the start of the window, whose first line is number `line`. */
Records records_split(Pool *pool, Window window, size_t line, char separator,
                      const MissingMarks *marks, size_t most);

/* The separator that makes the window look most like a table. */
char records_find_separator(Pool *pool, Window window, const MissingMarks *marks);

/* The number in a cell, by whichever decimal mark fits; NaN if there is none. */
double record_number(const Record *record, size_t column, const MissingMarks *marks);

/* The record's first line, shortened to show in a message. */
char *record_excerpt(Pool *pool, const Record *record);

static inline bool is_value(CellKind kind)
{
    return kind == CELL_NUMBER || kind == CELL_DATE;
}

#endif
