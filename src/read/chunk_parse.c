#include "read/chunk_parse.h"

#include "base/stats.h"
#include "read/indexed_rows.h"
#include "read/plain_numbers.h"

enum { FIRST_OVERHANG = 1 << 12, MOST_GUESSES = 16 };

/* Reads a record's cells without keeping them. Returns how many there are, or 0 for an unclosed
 * quote; `width` is how many there are up to the last that is filled. */
static size_t measure_record(Scanner *scanner, size_t *width)
{
    *width = 0;
    for (size_t count = 1;; count++) {
        Cell cell;
        ScanEnd end = scanner_cell(scanner, &cell);
        *width = cell.length ? count : *width;
        if (end != SCAN_MORE)
            return end == SCAN_LAST ? count : 0;
    }
}

/* A line inside a quoted cell rarely has the right number of cells, so the first line that does is
 * very likely the start of a record. */
static const char *guess_first_record(Scanner scanner, size_t expected)
{
    scanner_skip_line(&scanner);
    const char *first = scanner.at;
    for (int guess = 0; guess < MOST_GUESSES && scanner.at < scanner.end; guess++) {
        Scanner trial = scanner;
        size_t width = 0, count = measure_record(&trial, &width);
        if (record_fits(count, width, expected) || (count && !width && guess == 0))
            return scanner.at;
        scanner_skip_line(&scanner);
    }
    return MIN(first, scanner.end);
}

/* Steps over a blank row or a comment. */
static bool skip_non_data(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    size_t expected = parser->rules->width;
    Scanner trial = *scanner, first_cell = trial;
    Cell cell;
    if (*scanner->at == '#' && scanner_cell(&first_cell, &cell) != SCAN_UNCLOSED &&
        cell_may_be_comment(cell, scanner->separator)) {
        size_t width = 0, count = measure_record(&trial, &width);
        bool is_comment =
            width == 1 || (scanner->at[1] == ' ' &&
                           (scanner->separator == ' ' || !record_fits(count, width, expected)));
        if (is_comment)
            scanner_skip_line(scanner);
        return is_comment;
    }
    for (;;) {
        ScanEnd end = scanner_cell(&trial, &cell);
        if (cell.length)
            return false;
        if (end == SCAN_LAST) {
            *scanner = trial;
            parser->chunk->has_blank_row = true;
            return true;
        }
    }
}

static bool skip_line_if_equal(Scanner *scanner, Cell line)
{
    if (!is_at_line(scanner, scanner->at, line))
        return false;
    scanner->line += count_line_ends(scanner->at, scanner->at + line.length);
    scanner->at += line.length;
    scanner_end_line(scanner);
    return true;
}

/* Steps over the header where files were joined, and over any units under it. */
static bool skip_repeated_header(Parser *parser)
{
    const ChunkRules *rules = parser->rules;
    Scanner trial = parser->scanner;
    size_t matched = 0;
    while (matched < rules->heading_count && skip_line_if_equal(&trial, rules->heading[matched]))
        matched++;
    if (!matched)
        return false;
    if (!parser->chunk->headers++)
        parser->chunk->first_header_line = parser->scanner.line;
    parser->scanner = trial;
    return true;
}

/* Whether a quoted cell is really whole rows, between two quotes that each stand alone in a cell
 * and mean "the same as above". `start` is where the cell's padding starts. */
static bool lies_between_ditto_marks(const ChunkRules *rules, const char *start, Cell cell)
{
    const char *open = strchr(start, '"'), *close = strchr(cell.text + cell.length, '"');
    const char bounds[] = {rules->separator, '\r', '\n', '\0'};
    const char *before_close = close - 1;
    while (*before_close == ' ' && rules->separator != ' ')
        before_close--;
    const char *after_open = open + 1 + (rules->separator == ' ' ? 0 : strspn(open + 1, " "));
    if (!strchr(bounds, *after_open) || !strchr(bounds, *before_close))
        return false;
    size_t separators = 0;
    for (const char *at = open; at < close; at++)
        separators += *at == rules->separator;
    return separators > 0 && separators + 1 >= rules->width;
}

/* In text, a cell too many may have pushed the others out of their columns. In a sheet it is only a
 * note beside the table. */
static void note_extra_cell(Parser *parser, Cell cell, size_t line)
{
    Chunk *chunk = parser->chunk;
    if (!cell.length)
        return;
    if (!parser->rules->source->is_sheet)
        chunk->flaw = FLAW_RAGGED;
    else if (!chunk->outside++)
        chunk->first_outside_line = line;
}

static ScanEnd parse_cell(Parser *parser, size_t index, size_t line)
{
    Chunk *chunk = parser->chunk;
    Cell cell;
    Scanner before = parser->scanner;
    ScanEnd end = scanner_cell(&parser->scanner, &cell);
    bool spans_lines = cell.quoted && parser->scanner.line > before.line + (end == SCAN_LAST);
    if (index == 0)
        note_label(parser, cell, chunk->rows);
    if (end == SCAN_UNCLOSED)
        chunk->flaw = FLAW_UNCLOSED;
    else if (spans_lines && lies_between_ditto_marks(parser->rules, before.at, cell))
        chunk->flaw = FLAW_DITTO;
    else if (cell.length > LIMIT_CELL_BYTES)
        chunk->flaw = FLAW_LONG_CELL;
    else if (index >= parser->rules->width)
        note_extra_cell(parser, cell, line);
    else if (chunk->columns[index].values)
        chunk->columns[index].values[chunk->rows] = read_cell(parser, index, cell, line);
    return chunk->flaw && chunk->flaw != FLAW_RAGGED ? SCAN_UNCLOSED : end;
}

/* Returns the number of cells read. */
ALWAYS_INLINE size_t parse_record(Parser *parser)
{
    const ChunkRules *rules = parser->rules;
    Chunk *chunk = parser->chunk;
    Scanner *scanner = &parser->scanner;
    size_t line = scanner->line;
    for (size_t index = 0;; index++) {
        const char *end =
            index < rules->width && chunk->columns[index].quick
                ? read_quickly(scanner->at, rules, &chunk->columns[index], chunk->rows)
                : NULL;
        if (!end) {
            if (parse_cell(parser, index, line) != SCAN_MORE)
                return index + 1;
        } else if (*end == rules->separator) {
            scanner->at = end + 1;
        } else {
            scanner->at = end;
            scanner_end_line(scanner);
            return index + 1;
        }
    }
}

/* Some programs put a backslash before a quote or a separator that belongs to a cell. */
static bool has_escape(const char *record, char separator)
{
    for (const char *at = record; !is_line_end(*at); at++)
        if (*at == '\\' && (at[1] == '"' || at[1] == separator))
            return true;
    return false;
}

/* Says what is wrong with the record that was just parsed from `start`. */
static void note_flaw(Parser *parser, const char *start, size_t line, size_t cells)
{
    Chunk *chunk = parser->chunk;
    if (!chunk->flaw)
        chunk->flaw = cells < parser->rules->width ? FLAW_RAGGED : FLAW_LONG_ROW;
    bool is_split_wrongly = chunk->flaw == FLAW_RAGGED || chunk->flaw == FLAW_UNCLOSED;
    chunk->has_escape = is_split_wrongly && has_escape(start, parser->rules->separator);
    chunk->flaw_line = line;
    chunk->flaw_cells = cells;
}

VECTORISED static void parse_records(Parser *parser, const char *stop)
{
    Chunk *chunk = parser->chunk;
    Scanner *scanner = &parser->scanner;
    size_t width = parser->rules->width, expected_line = SIZE_MAX;
    char header_start = (char)(parser->rules->heading_count ? *parser->rules->heading->text : '\0');
    while (scanner->at < stop) {
        const char *start = scanner->at;
        bool starts_plainly = (g_ascii_isalnum(*scanner->at) || *scanner->at == '-') &&
                              *scanner->at != scanner->separator;
        if (!starts_plainly) /* Each of several joined files may bring its own. */
            scanner_skip_byte_order_mark(scanner);
        if ((!starts_plainly || *start == header_start) && skip_repeated_header(parser))
            continue;
        if (!starts_plainly && skip_non_data(parser))
            continue;
        size_t line = scanner->line, rows = parse_indexed_records(parser, stop);
        if (!rows) {
            size_t cells = parse_record(parser);
            if (chunk->flaw || cells < width || scanner->at - start > LIMIT_ROW_BYTES + 2) {
                note_flaw(parser, start, line, cells);
                return;
            }
            rows = 1;
        }
        if (line != expected_line)
            APPEND(parser->pool, chunk->line_runs, chunk->line_run_count) =
                (LineRun){chunk->rows, line};
        expected_line = line + rows;
        chunk->rows += rows;
    }
}

static Chunk *new_chunk(Pool *pool, const ChunkRules *rules, size_t most_rows)
{
    Chunk *chunk = NEW(pool, Chunk);
    chunk->columns = NEW_ZEROS(pool, ChunkColumn, rules->width);
    for (size_t i = 0; i < rules->width; i++) {
        const Plan *plan = &rules->plans[i];
        if (!plan->wanted || atomic_load(&rules->abandoned[i]))
            continue;
        chunk->columns[i].values = NEW_ARRAY(pool, double, most_rows + SPARE_VALUES);
        chunk->columns[i].quick_mark = (char)(plan->weigh_marks          ? '\0'
                                              : plan->mark == MARK_COMMA ? ','
                                                                         : '.');
        if (plan->as_levels && !atomic_load(&rules->overflowed[i])) {
            chunk->columns[i].levels = levels_new(pool);
            chunk->columns[i].words = word_cache_new(pool, most_rows);
        }
    }
    return chunk;
}

static Parser new_parser(Pool *pool, const ChunkRules *rules, Scanner scanner, size_t most_rows)
{
    Parser parser = {.pool = pool,
                     .rules = rules,
                     .chunk = new_chunk(pool, rules, most_rows),
                     .scanner = scanner,
                     .wanted = NEW_ARRAY(pool, size_t, rules->width)};
    for (size_t i = 0; i < rules->width; i++)
        if (parser.chunk->columns[i].values)
            parser.wanted[parser.wanted_count++] = i;
    parser.index = row_index_new(pool, rules->separator, rules->width);
    return parser;
}

/* Room that no row fills is never touched, and costs less than counting the lines. But each column
 * then starts a page of its own, which adds up in a wide table. */
static size_t bound_on_rows(const char *first, const char *last, size_t width)
{
    enum { MANY_COLUMNS = 100 };
    size_t most = (size_t)(last - first) / width;
    return width < MANY_COLUMNS ? most : MIN(most, count_line_ends(first, last));
}

/* Returns NULL if the last record runs on past the window. */
static Chunk *parse_window(Pool *pool, const ChunkRules *rules, Window window, size_t stop,
                           bool exact)
{
    Scanner scanner = {window.start, window.end, rules->separator, 0};
    const char *first = exact ? window.start : guess_first_record(scanner, rules->width);
    const char *last = MAX(first, window.start + (stop - window.offset));
    size_t most_rows = bound_on_rows(first, last, rules->width) + 2;
    scanner.at = first;
    Parser parser = new_parser(pool, rules, scanner, most_rows);
    parse_records(&parser, last);

    Chunk *chunk = parser.chunk;
    const char *end = MIN(parser.scanner.at, window.end);
    if (end == window.end && !window.is_last) {
        size_t overhang = (size_t)(end - last);
        if (overhang <= (chunk->flaw == FLAW_UNCLOSED ? LIMIT_CELL_BYTES : LIMIT_ROW_BYTES))
            return NULL;
        chunk->flaw_line = chunk->flaw ? chunk->flaw_line : parser.scanner.line - 1;
        chunk->flaw = chunk->flaw == FLAW_UNCLOSED ? FLAW_UNCLOSED : FLAW_LONG_ROW;
    }
    const char *bad = find_bad_byte(first, end);
    if (bad && (!chunk->flaw || count_line_ends(first, bad) <= chunk->flaw_line)) {
        chunk->flaw = FLAW_ENCODING;
        chunk->bad_byte = *bad;
        chunk->flaw_line = count_line_ends(first, bad);
    }
    chunk->start = window.offset + (size_t)(first - window.start);
    chunk->end = window.offset + (size_t)(end - window.start);
    chunk->lines = parser.scanner.line;
    for (size_t i = 0; i < parser.wanted_count; i++) {
        ChunkColumn *column = &chunk->columns[parser.wanted[i]];
        column->counts.least = fmin(range_of(column->values, chunk->rows).low, 0);
    }
    return chunk;
}

Chunk *chunk_parse(Pool *pool, const ChunkRules *rules, size_t start, size_t stop, bool exact)
{
    start -= !exact; /* To see whether a line ends just before. */
    for (size_t overhang = FIRST_OVERHANG + 32 * rules->width;; overhang *= 4) {
        Pool *trial = pool_new(pool);
        Window window = source_window(trial, rules->source, start, stop - start + overhang);
        Chunk *chunk = parse_window(trial, rules, window, stop, exact);
        if (chunk) {
            pool_release(trial, (char *)window.start);
            return chunk;
        }
        pool_free(trial);
    }
}

void chunk_fail(const Chunk *chunk, const ChunkRules *rules, size_t first_line)
{
    const char *name = rules->source->name;
    size_t line = first_line + chunk->flaw_line, cells = chunk->flaw_cells;
    if (chunk->has_escape && (chunk->flaw == FLAW_RAGGED || chunk->flaw == FLAW_UNCLOSED))
        fail("%s:%zu: a backslash does not protect a quote or a separator in CSV; put the cell in "
             "quotes, and write each quote inside it as \"\"",
             name, line);
    switch (chunk->flaw) {
    case FLAW_DITTO:
        fail("%s:%zu: column %zu: a lone quote opens a cell that takes in the rows up to the next "
             "one; if it is a ditto mark, write out the value that it stands for",
             name, line, cells);
    case FLAW_ENCODING:
        source_fail_encoding(rules->source, line, chunk->bad_byte);
    case FLAW_UNCLOSED:
        fail("%s:%zu: column %zu: a quote opens here and is not closed", name, line, cells);
    case FLAW_LONG_CELL:
        fail("%s:%zu: column %zu: the cell is over the limit of %d MiB", name, line, cells,
             LIMIT_CELL_BYTES >> 20);
    case FLAW_LONG_ROW:
        source_fail_long_row(rules->source, line);
    default:
        fail("%s:%zu: column %zu: this row has %zu cell%s, but the table has %zu column%s%s", name,
             line, MIN(cells, rules->width) + 1, cells, cells == 1 ? "" : "s", rules->width,
             rules->width == 1 ? "" : "s",
             cells > rules->width ? "; a cell that holds the separator needs quotes" : "");
    }
}
