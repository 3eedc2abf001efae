#include "read/parser.h"

static double intern_cell(Parser *parser, ChunkColumn *column, Cell cell)
{
    if (!column->levels)
        return 0;
    if (!cell.quoted || !memchr(cell.text, '"', cell.length))
        return levels_intern(column->levels, cell.text, cell.length);
    char *text = cell_string(parser->pool, cell);
    double level = levels_intern(column->levels, text, strlen(text));
    pool_release(parser->pool, text);
    return level;
}

static bool is_level(const Plan *plan, CellKind kind)
{
    return kind == CELL_NA ? plan->keeps_na : kind != CELL_MISSING;
}

double read_new_cell(Parser *parser, size_t index, Cell cell, size_t line, CachedWord *slot)
{
    const Plan *plan = &parser->rules->plans[index];
    ChunkColumn *column = &parser->chunk->columns[index];
    const MissingMarks *marks = parser->rules->marks;
    /* The rows of one day usually follow each other. */
    if (!column->last_cell.text || !cells_equal(cell, column->last_cell)) {
        column->last_cell = cell;
        column->last_reading = cell_read(cell, marks);
    }
    Reading reading = column->last_reading;
    /* What a sheet stores as a number has one meaning, whatever mark its texts have. */
    if (reading.kind == CELL_NUMBER && !cell.quoted && parser->rules->source->is_sheet)
        reading.value[MARK_COMMA] = reading.value[MARK_POINT];
    if (reading.kind == CELL_NUMBER && is_missing_number(marks, reading.value[plan->mark]))
        reading.kind = CELL_MISSING;
    if (reading.kind == CELL_NUMBER && isinf(reading.value[plan->mark]))
        reading.kind = CELL_INFINITE;
    double value = count_cell(parser->pool, &column->counts, plan, cell, &reading, line);
    if (plan->as_levels)
        value = is_level(plan, reading.kind) ? intern_cell(parser, column, cell) : NAN;
    column->counts.count[SEEN_MISSING] += isnan(value) != 0;
    column->quick = !plan->as_levels && column->counts.count[SEEN_PLAIN] > 0;
    if (slot && reading.kind == CELL_WORD && !memchr(cell.text, '"', cell.length))
        *slot = cached_word_of(cell, (uint32_t)value);
    return value;
}

void note_label(Parser *parser, Cell first, size_t row)
{
    Chunk *chunk = parser->chunk;
    if (is_totals_label(first))
        APPEND(parser->pool, chunk->labelled.items, chunk->labelled.count) = (uint32_t)row;
}
