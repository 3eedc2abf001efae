#include "read/records.h"

enum { ENOUGH_CELLS = 20000, ENOUGH_RECORDS = 20, SEPARATOR_RECORDS = 120 };

Record record_split(Pool *pool, Scanner *scanner, const MissingMarks *marks)
{
    scanner_skip_byte_order_mark(scanner);
    Record record = {.start = scanner->at, .line = scanner->line};
    for (ScanEnd end = SCAN_MORE; end == SCAN_MORE;) {
        Cell cell;
        end = scanner_cell_or_line(scanner, &cell);
        if (record.count <= LIMIT_COLUMNS)
            APPEND(pool, record.cells, record.count) = cell;
    }
    record.length = (size_t)(MIN(scanner->at, scanner->end) - record.start);
    while (record.length && is_line_end(record.start[record.length - 1]))
        record.length--;
    record.kinds = NEW_ARRAY(pool, CellKind, record.count);
    for (size_t i = 0; i < record.count; i++) {
        record.kinds[i] = cell_read(record.cells[i], marks).kind;
        record.filled += record.cells[i].length > 0;
        record.width = record.cells[i].length ? i + 1 : record.width;
    }
    record.comment = cell_may_be_comment(record.cells[0], scanner->separator);
    return record;
}

/* Weighed by cells, so that a block of short metadata rows does not outvote a small table. */
static size_t find_usual_count(Pool *pool, const Records *records)
{
    size_t most = 1, usual = 1;
    for (size_t i = 0; i < records->count; i++)
        most = MAX(most, records->items[i].count);
    size_t *cells = NEW_ZEROS(pool, size_t, most + 1);
    for (const Record *record = records->items; record < records->items + records->count; record++)
        cells[record->count] +=
            record->comment || record->count == 1 ? 0 : MIN(record->count, 2 * record->filled);
    for (size_t count = 2; count <= most; count++)
        usual = cells[count] && cells[count] >= cells[usual] ? count : usual;
    return usual;
}

Records records_split(Pool *pool, Window window, size_t line, char separator,
                      const MissingMarks *marks, size_t most)
{
    Records records = {.items = pool_extend(pool, NULL, 0, sizeof(Record))};
    Scanner scanner = {window.start, window.end, separator, line};
    bool after_blank = false;
    for (size_t cells = 0, counted = 0; scanner.at < window.end && counted < most &&
                                        (cells < ENOUGH_CELLS || counted < ENOUGH_RECORDS);) {
        Record record = record_split(pool, &scanner, marks);
        if (scanner.at > window.end && !window.is_last && records.count)
            break;
        record.offset = window.offset + (size_t)(record.start - window.start);
        record.after_blank = after_blank;
        after_blank = !record.filled;
        if (record.filled) {
            APPEND(pool, records.items, records.count) = record;
            cells += record.count;
            counted += !record.comment;
        } else {
            pool_release(pool, record.cells);
            pool_release(pool, record.kinds);
        }
    }
    records.usual_count = find_usual_count(pool, &records);
    return records;
}

/* A word that holds another separator is a sign of the wrong split. */
static double cell_credit(Cell cell, CellKind kind)
{
    if (kind != CELL_WORD)
        return cell.length ? 1 : 0.5;
    for (size_t i = 0; !cell.quoted && i < cell.length; i++)
        if (strchr(",;\t|", cell.text[i]))
            return 0;
    return 0.5;
}

static double table_likeness(const Records *records)
{
    double rows = 0, regular = 0, credit = 0;
    for (const Record *record = records->items; record < records->items + records->count;
         record++) {
        rows += !record->comment;
        if (record->comment || record->count != records->usual_count)
            continue;
        regular++;
        for (size_t i = 0; i < record->count; i++)
            credit += cell_credit(record->cells[i], record->kinds[i]) / (double)record->count;
    }
    return records->usual_count > 1 ? regular / rows + 2 * credit / regular : 0;
}

static bool has_any(Window window, const char *letters)
{
    for (; *letters; letters++)
        if (memchr(window.start, *letters, (size_t)(window.end - window.start)))
            return true;
    return false;
}

char records_find_separator(Pool *pool, Window window, const MissingMarks *marks)
{
    /* In order of preference: commas and spaces also occur inside cells. */
    static const char candidates[] = "\t;|, ";
    char best = ',';
    double best_likeness = 0;
    if (!has_any(window, "\t;| "))
        return best;
    for (const char *candidate = candidates; *candidate; candidate++) {
        if (!has_any(window, (char[]){*candidate, 0}))
            continue;
        Pool *scratch = pool_new(pool);
        Records records = records_split(scratch, window, 1, *candidate, marks, SEPARATOR_RECORDS);
        double likeness = table_likeness(&records) - (*candidate == ' ' ? 0.3 : 0);
        if (likeness > best_likeness) {
            best_likeness = likeness;
            best = *candidate;
        }
        pool_free(scratch);
    }
    return best;
}

double record_number(const Record *record, size_t column, const MissingMarks *marks)
{
    if (column >= record->count || record->kinds[column] != CELL_NUMBER)
        return NAN;
    Reading reading = cell_read(record->cells[column], marks);
    return isnan(reading.value[MARK_POINT]) ? reading.value[MARK_COMMA] : reading.value[MARK_POINT];
}

bool record_has_value(const Record *record)
{
    for (size_t i = 0; i < record->width; i++)
        if (is_value(record->kinds[i]))
            return true;
    return false;
}

size_t record_name_count(const Record *record)
{
    return record->filled + (!record->cells[0].length && record->filled + 1 == record->width);
}

bool record_repeats_a_name(const Record *record)
{
    enum { MOST_COMPARED = 50 };
    for (size_t i = 1; i < MIN(record->width, MOST_COMPARED); i++)
        for (size_t j = 0; j < i; j++)
            if (cells_equal(record->cells[i], record->cells[j]))
                return true;
    return false;
}

NumberRun record_number_run(const Record *record, const MissingMarks *marks)
{
    size_t first = 0;
    while (first < record->width && record->kinds[first] != CELL_NUMBER)
        first++;
    NumberRun run = {.first = first, .values = RANGE_EMPTY, .steps = RANGE_EMPTY};
    double previous = NAN;
    for (size_t i = first; i < record->width; i++) {
        double value = record_number(record, i, marks);
        if (value != floor(value) || memchr(record->cells[i].text, '.', record->cells[i].length))
            return (NumberRun){0};
        run.values = range_with(run.values, value);
        run.steps = range_with(run.steps, value - previous);
        previous = value;
    }
    run.count = range_holds(run.steps, 0) ? 0 : record->width - first;
    return run;
}

bool record_holds_years(const Record *record, const MissingMarks *marks)
{
    const Range years = {1700, 2300}, steps = {-50, 50};
    NumberRun run = record_number_run(record, marks);
    return run.count && range_covers(years, run.values) && range_covers(steps, run.steps);
}

char *record_excerpt(Pool *pool, const Record *record)
{
    enum { SHOWN_BYTES = 48 };
    const Cell *last = &record->cells[record->width - 1];
    size_t whole = (size_t)(last->text + last->length + last->quoted - record->start);
    size_t length = MIN(MIN(whole, strcspn(record->start, "\r\n")), SHOWN_BYTES);
    while (length < whole && length && (record->start[length] & 0xC0) == 0x80)
        length--;
    return string_printf(pool, "%.*s%s", (int)length, record->start, length < whole ? "…" : "");
}
