#include "read/indexed_rows.h"

#include "read/plain_numbers.h"

/* Whether the cell has no quotes or padding, as far as its two ends show at a glance. */
ALWAYS_INLINE bool is_bare(Cell cell)
{
    return cell.length && (signed char)cell.text[0] > '"' &&
           (signed char)cell.text[cell.length - 1] > '"';
}

/* A cell as the index gives it: with any quotes and padding, but with no carriage return. */
ALWAYS_INLINE Cell indexed_cell(const char *text, const uint32_t *starts, size_t index)
{
    Cell cell = {.text = text + starts[index], .length = starts[index + 1] - 1 - starts[index]};
    cell.length -= cell.length && cell.text[cell.length - 1] == '\r';
    return cell;
}

ALWAYS_INLINE Cell without_quotes(Cell cell)
{
    if (cell.length >= 2 && cell.text[0] == '"' && cell.text[cell.length - 1] == '"')
        return (Cell){cell.text + 1, cell.length - 2, true};
    return cell;
}

/* `place` counts among the indexed rows, which follow the chunk's rows so far. */
static void parse_indexed_cell(Parser *parser, const uint32_t *starts, size_t place, size_t index)
{
    ChunkColumn *column = &parser->chunk->columns[index];
    size_t row = parser->chunk->rows + place;
    Cell cell = indexed_cell(parser->index->text, starts + place * parser->rules->width, index);
    if (column->quick && cell.length && read_quickly(cell.text, parser->rules, column, row))
        return;
    if (cell.length && !is_bare(cell)) {
        Scanner scanner = parser->scanner;
        scanner.at = cell.text;
        scanner_cell(&scanner, &cell);
    }
    column->values[row] = read_cell(parser, index, cell, parser->scanner.line + place);
}

/* The same cells without their quotes, or the spaces before them. */
ALWAYS_INLINE IndexedCells unwrapped_cells(Parser *parser, IndexedCells cells)
{
    /* A row has a byte or more for each column. */
    size_t most_rows = parser->index->most_bytes / parser->rules->width + 1;
    if (!parser->bounds)
        parser->bounds = NEW_ARRAY(parser->pool, uint32_t, 2 * most_rows);
    for (size_t i = 0; i < cells.count; i++) {
        Cell cell = indexed_cell(cells.text, cells.starts + i * cells.step, 0);
        cell = without_quotes(cell);
        for (; cell.length && *cell.text == ' '; cell.length--)
            cell.text++;
        parser->bounds[2 * i] = (uint32_t)(cell.text - cells.text);
        parser->bounds[2 * i + 1] = parser->bounds[2 * i] + (uint32_t)cell.length + 1;
    }
    return (IndexedCells){cells.text, parser->bounds, 2, cells.count};
}

/* Reads the rows from `first` up to `count` as numbers, and then singly the cells that are not. */
ALWAYS_INLINE void parse_indexed_numbers(Parser *parser, const uint32_t *starts, size_t first,
                                         size_t count, size_t index)
{
    ChunkColumn *column = &parser->chunk->columns[index];
    size_t width = parser->rules->width;
    const char *text = parser->index->text;
    double *values = column->values + parser->chunk->rows;
    IndexedCells cells = {text, starts + first * width + index, width, count - first};
    char first_letter = text[*cells.starts];
    if (first_letter == '"' || first_letter == ' ')
        cells = unwrapped_cells(parser, cells);
    bool took_all = plain_numbers_read(cells, column->quick_mark, values + first);
    for (size_t i = first; i < count && !column->counts.is_no_code; i++) {
        Cell cell = indexed_cell(text, cells.starts + (i - first) * cells.step, 0);
        if (!isnan(values[i]))
            cell_counts_digits(&column->counts, cell.text, cell.length);
    }
    size_t taken = cells.count;
    for (size_t i = first; i < count && !took_all; i++) {
        if (isnan(values[i])) {
            parse_indexed_cell(parser, starts, i, index);
            taken--;
        }
    }
    column->counts.count[SEEN_PLAIN] += taken;
}

/* A word that the cache has needs no more than looking up. None of those has a quote in it, or
 * padding. */
ALWAYS_INLINE void parse_indexed_words(Parser *parser, const uint32_t *starts, size_t count,
                                       size_t index)
{
    ChunkColumn *column = &parser->chunk->columns[index];
    const WordCache words = column->words;
    const char *text = parser->index->text;
    size_t width = parser->rules->width, known = 0;
    double *values = column->values + parser->chunk->rows;
    for (size_t i = 0; i < count; i++) {
        Cell cell = indexed_cell(text, starts + i * width, index);
        cell = without_quotes(cell);
        const CachedWord *slot = cell.length ? word_cache_slot(&words, cell) : NULL;
        if (slot && cached_word_is(slot, cell)) {
            values[i] = slot->level;
            known++;
        } else {
            parse_indexed_cell(parser, starts, i, index);
        }
    }
    column->counts.count[SEEN_WORD] += known;
}

ALWAYS_INLINE void parse_indexed_column(Parser *parser, const uint32_t *starts, size_t count,
                                        size_t index)
{
    const ChunkColumn *column = &parser->chunk->columns[index];
    if (column->words.slots) {
        parse_indexed_words(parser, starts, count, index);
        return;
    }
    bool takes_plain = column->quick_mark && !parser->rules->marks->number_count;
    size_t place = 0;
    for (; place < count && !(takes_plain && column->quick); place++)
        parse_indexed_cell(parser, starts, place, index);
    if (place < count)
        parse_indexed_numbers(parser, starts, place, count, index);
}

/* Whether a record that starts so can only be data: it is not blank, a comment or the header. */
ALWAYS_INLINE bool starts_as_data(const Parser *parser, const char *start)
{
    const ChunkRules *rules = parser->rules;
    const char *letter = start + (*start == '"');
    /* A letter from beyond ASCII will do, unless it may be a space or a byte-order mark. */
    bool is_filled = g_ascii_isalnum(*letter) || *letter == '-' ||
                     ((unsigned char)*letter > 0xC2 && *letter != '\xE3' && *letter != '\xEF');
    if (!is_filled || *letter == rules->separator)
        return false;
    return !rules->heading_count || !is_at_line(&parser->scanner, start, rules->heading[0]);
}

/* Counts the indexed records that are plain rows of data, from the next one, which is known to be
 * data. It notes those whose first cell says that they are totals. */
ALWAYS_INLINE size_t count_plain_rows(Parser *parser, const uint32_t *starts, size_t most,
                                      const char *stop)
{
    const char *text = parser->index->text;
    const uint32_t *first_cells = parser->index->first_cells + parser->index->next_line;
    size_t width = parser->rules->width, count = 0;
    for (; count < most && first_cells[count + 1] - first_cells[count] == width;
         count++, starts += width) {
        Cell first = indexed_cell(text, starts, 0);
        if (count && (first.text >= stop || !starts_as_data(parser, first.text)))
            break;
        if (!is_bare(first)) {
            Scanner scanner = parser->scanner;
            scanner.at = first.text;
            scanner_cell(&scanner, &first);
        }
        if (first.length && !is_digit(first.text[first.length - 1]))
            note_label(parser, first, parser->chunk->rows + count);
    }
    return count;
}

VECTORISED size_t parse_indexed_records(Parser *parser, const char *stop)
{
    RowIndex *index = parser->index;
    const uint32_t *starts = index ? row_index_seek(index, &parser->scanner) : NULL;
    if (!starts)
        return 0;
    size_t count = count_plain_rows(parser, starts, index->line_count - index->next_line, stop);
    for (size_t i = 0; count && i < parser->wanted_count; i++)
        parse_indexed_column(parser, starts, count, parser->wanted[i]);
    index->next_line += count;
    parser->scanner.at = index->text + starts[count * parser->rules->width];
    parser->scanner.line += count;
    return count;
}
