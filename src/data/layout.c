#include "data/layout.h"

enum { HEAD_BYTES = 1 << 15, HEAD_LINES = 200, WIDE_HEAD_LINES = 12, HEAD_RECORDS = 200 };

/* Enough of the file to see past any preamble, or to hold a few very wide rows. */
static Window read_head(Pool *pool, const Source *source, size_t skip)
{
    for (size_t length = HEAD_BYTES;; length *= 4) {
        Window window = source_window(pool, source, 0, length);
        const char *bad = find_bad_byte(window.start, window.end);
        if (bad && (window.is_last || window.end - bad > 3))
            source_fail_encoding(source, 1 + count_line_ends(window.start, bad), *bad);
        size_t lines = count_line_ends(window.start, window.end);
        if (window.is_last || lines > skip + (length < 1 << 19 ? HEAD_LINES : WIDE_HEAD_LINES))
            return window;
        if (length > LIMIT_ROW_BYTES && !lines)
            fail("%s:1: the row is over the limit of %d MiB", source->name, LIMIT_ROW_BYTES >> 20);
        if (length > LIMIT_ROW_BYTES && lines > skip)
            return window;
        pool_release(pool, (char *)window.start);
    }
}

/* Excel's "sep=;" line. Returns the separator, or 0. */
static char take_separator_line(Scanner *scanner)
{
    const char *at = scanner->at + (*scanner->at == '"');
    if (scanner->at >= scanner->end || g_ascii_strncasecmp(at, "sep=", 4) != 0 ||
        !strchr(",;\t| :", at[4]))
        return '\0';
    scanner_skip_line(scanner);
    return at[4];
}

Layout layout_find(Pool *pool, const Source *source, const ReadOptions *options,
                   const MissingMarks *marks, Table *table)
{
    Survey survey = {pool, source, marks, table, .layout = {.end = source->size}};
    Window head = read_head(pool, source, options->skip);
    Scanner scanner = {head.start, head.end, ',', 1};
    if (memcmp(head.start, "\xEF\xBB\xBF", 3) == 0)
        scanner.at += 3;
    while (scanner.line <= options->skip && scanner.at < head.end)
        scanner_skip_line(&scanner);
    char declared = take_separator_line(&scanner);
    head.offset = (size_t)(MIN(scanner.at, head.end) - head.start);
    head.start += head.offset;

    table->separator = options->separator;
    if (!table->separator)
        table->separator = (char)(declared ? declared : records_find_separator(pool, head, marks));
    survey.head = records_split(pool, head, scanner.line, table->separator, marks, HEAD_RECORDS);
    if (!survey.head.count)
        fail("%s: the file is empty%s", source->name,
             options->skip ? " after the lines that --skip leaves out" : "");
    survey_header(&survey, options);
    survey_footer(&survey);
    return survey.layout;
}
