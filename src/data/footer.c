/* Finds where the data starts and ends once totals and notes are left out. */
#include "data/layout.h"

enum { TAIL_BYTES = 1 << 12, TAIL_BYTES_PER_COLUMN = 64 };

static bool is_among(Pool *pool, Cell cell, const char *words)
{
    char *text = string_slice(pool, cell.text, cell.length);
    size_t length = strcspn(text, ":(");
    while (length && text[length - 1] == ' ')
        length--;
    return string_among(text, length, words);
}

/* A label that other rows have too is a category, such as a rating of "Average". */
static bool recurs(const Survey *survey, const Record *record, size_t column)
{
    Cell label = record->cells[column];
    for (size_t i = survey->first_row; i < survey->head.count; i++) {
        const Record *other = &survey->head.items[i];
        if (other->offset != record->offset && column < other->count &&
            other->cells[column].length == label.length &&
            memcmp(other->cells[column].text, label.text, label.length) == 0)
            return true;
    }
    return false;
}

static bool is_totals_row(const Survey *survey, const Record *record)
{
    static const char totals[] =
        "total|totals|grand total|sum|summe|gesamt|insgesamt|totale|totaal|somme|"
        "total général|suma|итого|Итого|合计|总计|合計|總計|총계|합계";
    static const char summaries[] =
        "mean|average|avg|median|std|min|max|count|all|overall|mittelwert|moyenne|平均|平均值";
    size_t words = 0, label = 0;
    for (size_t i = record->count; i-- > 0;) {
        words += record->kinds[i] == CELL_WORD;
        label = record->kinds[i] == CELL_WORD ? i : label;
    }
    if (!words || recurs(survey, record, label))
        return false;
    Cell cell = record->cells[label];
    bool leads = label == 0 || !record->cells[0].length;
    if (is_among(survey->pool, cell, totals))
        return leads || (words == 1 && label + 1 == record->width);
    return label == 0 && words == 1 && is_among(survey->pool, cell, summaries) &&
           (survey->layout.holds_values[0] || record->after_blank ||
            !is_among(survey->pool, cell, "min|max|count|all"));
}

static bool is_note(const Survey *survey, const Record *record)
{
    static const char openings[] =
        "source|sources|note|notes|generated|exported|printed|downloaded|quelle|fuente";
    Cell first = record->cells[0];
    bool fits = record->count >= survey->table->width && record->width <= survey->table->width;
    bool has_values = false;
    for (size_t i = 0; i < record->count; i++)
        has_values |= is_value(record->kinds[i]);
    if (record->comment ||
        (*record->start == '(' && !fits && first.text[first.length - (first.length > 0)] != ')'))
        return !fits || !has_values;
    if (record->filled == 1 && first.length && memchr(first.text, ' ', first.length) &&
        *first.text == '(')
        return true; /* "(200 rows)" would read as a negative number. */
    if (record->kinds[0] != CELL_WORD)
        return false;
    bool is_phrase = memchr(first.text, ' ', first.length) ||
                     memchr(first.text, ':', first.length) ||
                     memmem(first.text, first.length, "：", strlen("："));
    bool misplaced = survey->layout.holds_values[0] || !fits;
    if (is_among(survey->pool, first, openings) &&
        (misplaced || memchr(first.text, ':', first.length)))
        return true;
    if (has_values)
        return record->after_blank && misplaced && (is_phrase || !fits);
    return record->filled == 1 ? is_phrase || !fits || record->after_blank
                               : misplaced && (is_phrase || record->after_blank);
}

static bool leave_out(Survey *survey, const Record *record, bool notes_too)
{
    bool totals = is_totals_row(survey, record);
    if (!totals && !(notes_too && is_note(survey, record)))
        return false;
    notes_add(&survey->table->notes, totals ? "totals_row" : "footer", "%s is left out: '%s'",
              totals ? "a totals row" : "a note below the table",
              record_excerpt(survey->pool, record));
    return true;
}

/* Whether some number in the last row is at least the sum of those seen above it. */
static bool may_be_sums(const Survey *survey, const Record *last)
{
    for (size_t column = 0; column < last->count; column++) {
        double sum = 0, total = 0;
        for (size_t i = survey->first_row;
             last->kinds[column] == CELL_NUMBER && i <= survey->head.count; i++) {
            const Record *record = i < survey->head.count ? &survey->head.items[i] : last;
            if (column >= record->count || record->kinds[column] != CELL_NUMBER)
                continue;
            Reading reading = cell_read(record->cells[column], survey->marks);
            double value = reading.value[isnan(reading.value[MARK_POINT])];
            total = value;
            sum += record->offset < last->offset ? value : 0;
        }
        if (sum > 0 && total >= 0.99 * sum)
            return true;
    }
    return false;
}

static Records read_tail(const Survey *survey)
{
    size_t length = TAIL_BYTES + TAIL_BYTES_PER_COLUMN * survey->table->width;
    size_t start = survey->layout.start, size = survey->source->size;
    Window window = source_window(survey->pool, survey->source,
                                  size - start > length ? size - length : start, length);
    if (window.offset > start) {
        Scanner scanner = {window.start, window.end, ',', 0};
        scanner_skip_line(&scanner);
        window.offset += (size_t)(scanner.at - window.start);
        window.start = scanner.at;
    }
    return records_split(survey->pool, window, 0, survey->table->separator, survey->marks,
                         SIZE_MAX);
}

void survey_footer(Survey *survey)
{
    if (survey->first_row + 1 < survey->head.count &&
        leave_out(survey, &survey->head.items[survey->first_row], false))
        survey->first_row++;
    survey->layout.start = survey->head.items[survey->first_row].offset;
    survey->layout.first_line = survey->head.items[survey->first_row].line;

    Records tail = read_tail(survey);
    for (size_t i = tail.count; i-- > 0 && tail.items[i].offset > survey->layout.start;) {
        const Record *record = &tail.items[i];
        /* A line with an odd quote is the end of a quoted cell that began further up. */
        size_t quotes = 0;
        for (const char *at = record->start; !is_line_end(*at); at++)
            quotes += *at == '"';
        if (quotes % 2 || !leave_out(survey, record, true)) {
            survey->layout.may_end_in_sums = may_be_sums(survey, record);
            return;
        }
        survey->layout.end = record->offset;
    }
}
