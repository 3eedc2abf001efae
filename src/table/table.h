/* A typed table, stored by column. It does not change once it is read, so jobs may share it. */
#ifndef FITPLOT_TABLE_TABLE_H
#define FITPLOT_TABLE_TABLE_H

#include "base/base.h"
#include "base/notes.h"

typedef enum { COLUMN_NUMBER, COLUMN_CATEGORY, COLUMN_DATE, COLUMN_TEXT } ColumnType;

/* Why a column that looks like numbers or dates cannot be read as them. Its type is then text. */
typedef enum { DOUBT_NONE, DOUBT_MIXED, DOUBT_DECIMAL_MARK, DOUBT_DATE_ORDER } Doubt;

/* A cell to show the user. */
typedef struct {
    size_t line;
    const char *text;
} Spot;

typedef struct Column {
    const char *name;
    const char *key; /* See name_key(). */
    size_t position; /* From 1. */
    bool unnamed;    /* The header has a blank here. */
    bool loaded;
    ColumnType type;
    double *values; /* Numbers, days, or indices of levels. NaN is missing. */
    size_t missing;
    /* These three kinds of cell are NaN too, and count as missing. */
    size_t strays;             /* A few words among numbers or dates. The first is `odd`. */
    size_t coded;              /* Cells that hold a missing-value code, such as −999. */
    double missing_code;       /* The lowest, if there are several. */
    const char *missing_codes; /* All of them, to show: "−999 or −99". */
    size_t infinite;
    uint32_t *infinite_rows; /* Rising. */
    const char **levels;     /* In order of key. NULL for text with too many different cells. */
    size_t level_count;
    bool has_calendar_levels; /* They are our own names of the weekdays or of the months. */
    const char *respelled;    /* A spelling that was merged into another level, or NULL. */
    const char *unit;         /* "" if none. */
    const char *stated_unit;  /* From a row of units under the header, or NULL. */
    const char *read_as;      /* How cells such as 202401 or 18:00 were understood, or NULL. */
    bool decimal_comma;
    Doubt doubt;
    Spot odd;                         /* The first cell that stops the column being numbers. */
    const struct Column *with_codes;  /* A column from memory as it was given, if it has codes. */
    const struct Column *as_category; /* See column_as_feature(). */
} Column;

/* Whole numbers of one width with leading zeros, such as postal codes, are a category wherever a
 * category will do, and numbers where only numbers will. Any other column is returned as it is. */
static inline const Column *column_as_feature(const Column *column)
{
    return column->as_category ? column->as_category : column;
}

/* From `row` on, each row is one line further down than the last. */
typedef struct {
    size_t row, line;
} LineRun;

/* How a table was made of several. Its first column is then the truth, and the next the
 * predictions. */
typedef struct {
    size_t predictions; /* 0 for a table that is one file. */
    size_t files;       /* Of predictions. */
    const char *truth_file;
    size_t keys_without_truth, keys_without_prediction;
} Joining;

typedef struct {
    const char *source; /* For messages. */
    size_t rows, width;
    Column *columns;
    LineRun *line_runs;
    size_t line_run_count;
    char separator;         /* 0 for a table from memory. */
    size_t header_line;     /* 0 if there is no header. */
    size_t next_table_line; /* Where another table starts below this one, or 0. */
    Strings sheets;         /* All those of a workbook, in order; none for other files. */
    const char *sheet;      /* The one that was read, or NULL. */
    const char *filter;     /* The tests that its rows passed, in words, or NULL. */
    size_t filtered_rows;   /* How many did not. */
    Joining joining;
    Notes notes; /* What was passed over in reading. */
} Table;

/* Adds an empty column, under a name that no other has. */
Column *table_add_column(Pool *pool, Table *table, const char *name);

/* Makes names that repeat distinct. Call it once all columns are there. */
void table_finish_names(Pool *pool, Table *table);

size_t table_line(const Table *table, size_t row);

/* The cell as text, or NULL if it is missing or its text was not kept. */
const char *column_text(Pool *pool, const Column *column, size_t row);

const char *column_type_name(ColumnType type);

/* Why the column is in doubt, and which option settles it. */
char *column_doubt(Pool *pool, const Column *column);

/* Fails, naming the first cell at fault, unless the column holds numbers and no strays. */
void column_require_numbers(Pool *pool, const Table *table, const Column *column);

#endif
