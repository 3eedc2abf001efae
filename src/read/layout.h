/* Where the table is in a file: its separator, its header, and its first and last rows. */
#ifndef FITPLOT_READ_LAYOUT_H
#define FITPLOT_READ_LAYOUT_H

#include "read/sections.h"
#include "table/table.h"

typedef struct {
    const char *encoding;
    const char *sheet; /* A name, or a number from 1. NULL for the first that holds a table. */
    char separator;    /* 0 to find it. */
    char decimal_mark; /* 0 to find it. */
    size_t skip;
    size_t table;           /* Which of several, from 1. 0 if the user named none. */
    bool header, no_header; /* Neither: find out. */
    bool has_date_order;
    DateOrder date_order;
    Strings missing;
    bool keeps_missing_codes;
    Strings categorical;   /* Patterns. */
    const char *labelling; /* A column whose texts are needed however many there are. */
    const char *naming;    /* Another, which stays numbers or dates if they show it as it is. */
    Strings keys;          /* Lists of more such columns, in which case tells texts apart too. */
    size_t chunk_bytes;    /* 0 for the usual size. */
} ReadOptions;

/* How much the first rows look like a table of data, and not like a cover or a page of notes. */
typedef enum { LIKE_NOTHING, LIKE_TEXT, LIKE_SOME_VALUES, LIKE_TABLE } Likeness;

typedef struct {
    size_t start, end; /* The data is the records that start between these offsets. */
    size_t first_line;
    bool *holds_values;   /* Per column: mostly numbers or dates. */
    bool may_end_in_sums; /* The last row has no label, but is large enough to be a total. */
    Cell *heading;        /* The lines from the header to the data, which joined files repeat. */
    size_t heading_count;
    Likeness likeness;
    SectionSearch search; /* How far the file has been searched for another table. */
} Layout;

/* Also gives `table` its separator and its columns, still empty. Unless `searches_all`, another
 * table is seen only near the start of the file. */
Layout layout_find(Pool *pool, const Source *source, const ReadOptions *options,
                   const MissingMarks *marks, Table *table, bool searches_all);

/* How much of the end of a file is searched for totals and notes. */
static inline size_t layout_tail_bytes(size_t width)
{
    enum { TAIL_BYTES = 1 << 12, TAIL_BYTES_PER_COLUMN = 64 };
    return TAIL_BYTES + TAIL_BYTES_PER_COLUMN * width;
}

/* The parts of layout_find(). */
typedef struct {
    Pool *pool;
    const Source *source;
    const MissingMarks *marks;
    Table *table;
    Layout layout;
    Records head;
    size_t first_row; /* In `head`. */
} Survey;

void survey_header(Survey *survey, const ReadOptions *options);
void survey_footer(Survey *survey);

#endif
