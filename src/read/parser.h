/* What parses one chunk, and how it reads a cell into the chunk's columns. */
#ifndef FITPLOT_READ_PARSER_H
#define FITPLOT_READ_PARSER_H

#include "base/decimal_parse.h"
#include "read/chunk.h"
#include "read/row_index.h"

typedef struct {
    Pool *pool;
    const ChunkRules *rules;
    Chunk *chunk;
    Scanner scanner;
    RowIndex *index;  /* May be NULL. */
    uint32_t *bounds; /* Room for unwrapped_cells(), once it is needed. */
    size_t *wanted;   /* The columns that are. */
    size_t wanted_count;
} Parser;

/* `slot` is where the cell is to be remembered if it is a word, or NULL. */
double read_new_cell(Parser *parser, size_t index, Cell cell, size_t line, CachedWord *slot);

/* Notes a row whose `first` cell says that it holds totals. */
void note_label(Parser *parser, Cell first, size_t row);

ALWAYS_INLINE bool is_at_line(const Scanner *scanner, const char *at, Cell line)
{
    return *at == *line.text && scanner->end - at >= (ptrdiff_t)line.length &&
           at[line.length - 1] == line.text[line.length - 1] && is_line_end(at[line.length]) &&
           memcmp(at, line.text, line.length) == 0;
}

ALWAYS_INLINE double read_cell(Parser *parser, size_t index, Cell cell, size_t line)
{
    ChunkColumn *column = &parser->chunk->columns[index];
    if (!column->words.slots || !cell.length)
        return read_new_cell(parser, index, cell, line, NULL);
    CachedWord *slot = word_cache_slot(&column->words, cell);
    if (!cached_word_is(slot, cell))
        return read_new_cell(parser, index, cell, line, slot);
    column->counts.count[SEEN_WORD]++;
    return slot->level;
}

/* `at` is past any opening quote. */
ALWAYS_INLINE const char *read_plain_number(const char *at, bool quoted, const ChunkRules *rules,
                                            ChunkColumn *column, size_t row)
{
    double value = 0;
    char mark =
        (char)(column->quick_mark == rules->separator && !quoted ? '\0' : column->quick_mark);
    const char *number_end = decimal_parse_inline(at, mark, &value);
    if (!number_end || (quoted && *number_end != '"') || isinf(value) ||
        is_missing_number(rules->marks, value))
        return NULL;
    const char *end = number_end + quoted;
    /* Of a run of spaces that is a separator, the last one is returned. */
    while (*end == ' ' && (rules->separator != ' ' || end[1] == ' ' || is_line_end(end[1])))
        end++;
    bool separated = *end == rules->separator && (*end != ' ' || end[1] > ' ');
    if (!separated && !is_line_end(*end))
        return NULL;
    column->values[row] = value;
    column->counts.count[SEEN_PLAIN]++;
    cell_counts_digits(&column->counts, at, (size_t)(number_end - at));
    return end;
}

/* Reads a cell that is a plain number, perhaps quoted or padded, and returns the separator or line
 * end after it. Returns NULL for any other cell. */
ALWAYS_INLINE const char *read_quickly(const char *at, const ChunkRules *rules, ChunkColumn *column,
                                       size_t row)
{
    while (*at == ' ')
        at++;
    /* Two calls let the compiler leave all thought of quotes out of the usual one. */
    if (*at == '"')
        return read_plain_number(at + 1, true, rules, column, row);
    return read_plain_number(at, false, rules, column, row);
}

#endif
