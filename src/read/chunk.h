/* One stretch of a file's rows, once parsed, and the rules for parsing it. */
#ifndef FITPLOT_READ_CHUNK_H
#define FITPLOT_READ_CHUNK_H

#include <stdatomic.h>

#include "read/cell_counts.h"
#include "read/layout.h"
#include "read/totals.h"
#include "read/word_cache.h"
#include "table/levels.h"

/* What the chunks of one pass over a file share. */
typedef struct {
    const Source *source;
    const MissingMarks *marks;
    char separator;
    size_t width;
    const Plan *plans;
    const Cell *heading; /* See Layout. */
    size_t heading_count;
    atomic_bool *overflowed; /* Per column: it has too many different texts to keep. */
    atomic_bool *abandoned;  /* Per column: it is not worth reading any further. */
} ChunkRules;

typedef enum {
    FLAW_NONE,
    FLAW_RAGGED,
    FLAW_UNCLOSED,
    FLAW_DITTO,
    FLAW_LONG_CELL,
    FLAW_LONG_ROW,
    FLAW_ENCODING
} Flaw;

typedef struct {
    double *values;
    Levels *levels;
    WordCache words;
    char quick_mark; /* The decimal mark that the quick parser may take. */
    bool quick;
    Cell last_cell; /* The last that was read in full, and what that gave. */
    Reading last_reading;
    CellCounts counts;
} ChunkColumn;

/* Lines count from 0 at the start of the chunk. */
typedef struct {
    size_t start, end; /* Offsets of the first record, and of the one after the last. */
    size_t rows, lines;
    ChunkColumn *columns;
    LineRun *line_runs;
    size_t line_run_count;
    Rows labelled; /* Those whose first cell says that they are totals. */
    bool has_blank_row;
    size_t headers, first_header_line;  /* Repeats of the header. */
    size_t outside, first_outside_line; /* A sheet's cells to the right of its table. */
    Flaw flaw;                          /* Parsing stopped here. */
    size_t flaw_line, flaw_cells;
    bool has_escape; /* The flawed row has a backslash before a quote or a separator. */
    char bad_byte;
} Chunk;

#endif
