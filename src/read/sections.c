/* A new table starts at a blank row that is followed by names and then by values. The same names
 * again start one only under a title: without one, they are what joining files leaves behind. */
#include "read/sections.h"

#include <xxhash.h>

#include "base/format.h"
#include "base/run.h"

enum { WINDOW_BYTES = 1 << 16, SURELY_A_TABLE = 3 };

/* A row that may be a header. Its width is 0 if there is none. */
typedef struct {
    size_t width;
    uint64_t digest;
    bool is_years;
} Names;

typedef struct {
    SectionSearch search;
    Section section;
    size_t number; /* Of the table that is being passed through. */
    Names header;
    size_t rows, long_rows; /* Under the header. The second leaves out those like "Height,31.5". */
    bool after_blank;
    /* What has been seen since the last row of values. */
    Place gap; /* The first row after a blank one; line 0 if there is none. */
    bool has_title;
    Names names;
} Finder;

static Names names_of(const Record *record, bool is_years)
{
    Names names = {.width = record->width, .is_years = is_years};
    for (size_t i = 0; i < record->width; i++)
        names.digest =
            XXH3_64bits_withSeed(record->cells[i].text, record->cells[i].length, names.digest);
    return names;
}

static void see_words(Finder *finder, const Record *record)
{
    bool could_be_header = !record->comment && record->width >= 2 &&
                           record_name_count(record) == record->width &&
                           !record_repeats_a_name(record);
    bool is_better = finder->after_blank || record->width > finder->names.width;
    if (could_be_header && is_better) {
        finder->has_title |= finder->names.width > 0;
        finder->names = names_of(record, false);
    } else if (!finder->names.width) {
        finder->has_title = true;
    }
}

/* Whether the rows so far are a table of their own, and not metadata for the one that follows,
 * whose first row is `next`. */
static bool is_table_so_far(const Finder *finder, const Record *next)
{
    if (!finder->header.width)
        return false;
    if (finder->number > 1 || finder->header.digest == finder->names.digest)
        return true;
    if (finder->long_rows >= SURELY_A_TABLE)
        return true;
    /* Whoever asks for a table by number has said that there are several. */
    if (finder->search.is_by_number)
        return (record_is_key_and_value(next) ? finder->rows : finder->long_rows) >= 2;
    return finder->long_rows == 2 && finder->header.width == finder->names.width;
}

static void start_table(Finder *finder)
{
    if (finder->number == finder->search.number)
        finder->section.end = finder->gap;
    finder->number++;
    if (finder->number == finder->search.number)
        finder->section.start = finder->gap;
}

static void see_values(Finder *finder, const Record *record)
{
    Names names = finder->names;
    bool is_under_names = names.width && record->count >= names.width &&
                          record->width <= names.width + 1 &&
                          !(names.is_years && record_holds_years(record, finder->search.marks));
    bool is_repeat = names.digest == finder->header.digest && !finder->has_title;
    if (is_under_names && !is_repeat && (finder->gap.line || !finder->header.width)) {
        if (is_table_so_far(finder, record))
            start_table(finder);
        finder->header = names;
        finder->rows = finder->long_rows = 0;
    }
    finder->rows++;
    finder->long_rows += !record_is_key_and_value(record);
    finder->gap = (Place){0};
    finder->has_title = false;
    finder->names = (Names){0};
}

static void see_record(Finder *finder, const Record *record)
{
    if (finder->after_blank && !finder->gap.line)
        finder->gap = (Place){record->offset, record->line};
    bool may_be_years = !finder->names.width && (finder->has_title || !finder->rows);
    if (record->comment || !record_has_value(record))
        see_words(finder, record);
    else if (may_be_years && record_holds_years(record, finder->search.marks))
        finder->names = names_of(record, true);
    else
        see_values(finder, record);
    finder->after_blank = false;
}

/* Steps over a record, and returns whether it is blank. */
static bool skim_record(Scanner *scanner)
{
    bool is_blank = true;
    for (ScanEnd end = SCAN_MORE; end == SCAN_MORE;) {
        Cell cell;
        end = scanner_cell_or_line(scanner, &cell);
        is_blank &= !cell.length;
    }
    return is_blank;
}

/* Steps over a whole line that is plainly not blank, if that is what comes next. */
static bool skip_filled_line(Scanner *scanner)
{
    if (!g_ascii_isalnum(*scanner->at) || *scanner->at == scanner->separator)
        return false;
    Scanner after = *scanner;
    scanner_skip_line(&after);
    if (after.at > scanner->end)
        return false;
    *scanner = after;
    return true;
}

/* Amid a table's rows, only a blank one is news. */
static bool is_amid_rows(const Finder *finder)
{
    return !finder->after_blank && !finder->gap.line && finder->rows >= SURELY_A_TABLE;
}

/* Sees the records that start in the window's first half, so that a quoted cell has room to close.
 * Returns the place of the first that it has not seen. */
static Place see_window(Pool *pool, Finder *finder, Window window, size_t line)
{
    const char *stop = window.is_last ? window.end : window.start + (window.end - window.start) / 2;
    Scanner scanner = {window.start, window.end, finder->search.separator, line};
    bool has_quotes = memchr(window.start, '"', (size_t)(window.end - window.start));
    while (scanner.at < stop && !finder->section.end.line) {
        if (!has_quotes && is_amid_rows(finder) && skip_filled_line(&scanner))
            continue;
        Scanner before = scanner;
        bool is_blank = skim_record(&scanner);
        if (scanner.at > window.end && !window.is_last) {
            scanner = before;
            break;
        }
        if (is_blank) {
            finder->after_blank = true;
        } else if (!is_amid_rows(finder)) {
            Record record = record_split(pool, &before, finder->search.marks);
            record.offset = window.offset + (size_t)(record.start - window.start);
            see_record(finder, &record);
        }
    }
    return (Place){window.offset + (size_t)(scanner.at - window.start), scanner.line};
}

Section section_find(Pool *pool, SectionSearch search)
{
    const Source *source = search.source;
    Finder finder = {.search = search, .number = 1};
    finder.section = (Section){search.start, {.offset = source->size}};
    size_t length = WINDOW_BYTES;
    for (Place at = search.start; at.offset < MIN(search.reach, source->size);) {
        run_checkpoint();
        Pool *scratch = pool_new(pool);
        Window window = source_window(scratch, source, at.offset, length);
        Place next = see_window(scratch, &finder, window, at.line);
        pool_free(scratch);
        if (finder.section.end.line)
            break;
        if (next.offset == at.offset && length > LIMIT_ROW_BYTES)
            source_fail_long_row(source, at.line);
        if (next.offset == at.offset)
            length *= 4;
        at = next;
    }
    if (finder.number < search.number)
        fail("%s: there is no table %zu for --table: the file has %s; --skip N starts at any other "
             "line",
             source->name, search.number, format_counted(pool, finder.number, "table"));
    return finder.section;
}
