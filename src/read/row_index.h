/* Finds where the cells of many rows end, with vector compares, so that the parser can go straight
 * to those that it wants. It stops at anything that only the scanner can judge. */
#ifndef FITPLOT_READ_ROW_INDEX_H
#define FITPLOT_READ_ROW_INDEX_H

#include "read/scanner.h"

/* It reads up to this many bytes past the end of its text. */
enum { ROW_INDEX_PADDING = 64 };

typedef struct {
    const char *text; /* Offsets count from here. */
    /* The offset at which each cell starts, just past the separator or line feed before it. */
    uint32_t *cell_starts;
    /* Line i has the cells from first_cells[i] up to first_cells[i + 1]. */
    uint32_t *first_cells;
    size_t line_count, next_line;
    size_t most_bytes; /* Of the lines that it holds at once. */
} RowIndex;

/* NULL if this processor lacks the instructions, or if the separator is a run of spaces. */
RowIndex *row_index_new(Pool *pool, char separator, size_t width);

/* Indexes some whole lines from the scanner's place on; perhaps none. */
void row_index_fill(RowIndex *index, const Scanner *scanner);

/* Makes the line at the scanner the next one, and returns the starts of the cells from there on.
 * Returns NULL if the index cannot follow that line. */
static inline const uint32_t *row_index_seek(RowIndex *index, const Scanner *scanner)
{
    /* The scanner may have passed over some lines by itself. */
    while (index->next_line < index->line_count &&
           index->text + index->cell_starts[index->first_cells[index->next_line]] < scanner->at)
        index->next_line++;
    if (index->next_line == index->line_count)
        row_index_fill(index, scanner);
    if (index->next_line == index->line_count)
        return NULL;
    const uint32_t *starts = &index->cell_starts[index->first_cells[index->next_line]];
    return index->text + *starts == scanner->at ? starts : NULL;
}

#endif
