/* The bytes of an input, readable at any offset by several threads at once. */
#ifndef FITPLOT_READ_SOURCE_H
#define FITPLOT_READ_SOURCE_H

#include <sys/stat.h>

#include "base/base.h"

enum { SOURCE_BLOCK_BYTES = 1 << 18 };

typedef struct {
    const char *name; /* For messages. */
    int descriptor;
    size_t size;
    const struct stat *as_opened; /* NULL for a copy, which nothing else can change. */
    /* If not NULL, a window that holds a whole block leaves its digest here, which spares
     * source_digest() from reading it again. 0 is none yet. */
    _Atomic uint64_t *block_digests;
    bool is_sheet; /* It was made from a workbook's sheet: see sheet_cell.h. */
} Source;

typedef enum { INPUT_TEXT, INPUT_GZIP, INPUT_ZSTD, INPUT_ZIP } InputFormat;

/* "-" is standard input. A stream is copied to a nameless temporary file, not into memory. */
Source source_open(Pool *pool, const char *path);

/* Fails if the file has been written to since it was opened. */
void source_require_unchanged(const Source *source);

/* An empty source in a nameless temporary file. */
Source spool_new(Pool *pool, const char *name);
void spool_extend(Source *spool, const char *bytes, size_t length);

/* The source as UTF-8. */
Source source_recode(Pool *pool, Source source, const char *encoding);

/* Copies bytes that lie within the source. */
void source_read(const Source *source, size_t offset, char *bytes, size_t length);

/* A stretch of a source. `*end` is a line feed, and padding follows it. */
typedef struct {
    const char *start, *end;
    size_t offset;
    bool is_last;
} Window;

Window source_window(Pool *pool, const Source *source, size_t offset, size_t length);

/* Says that source_digest() will be called after the source has been read. */
void source_expect_digest(Pool *pool, Source *source);

uint64_t source_digest(const Source *source);

/* The first byte that is not part of UTF-8 text, or NULL. */
const char *find_bad_byte(const char *start, const char *end);

_Noreturn void source_fail_long_row(const Source *source, size_t line);
_Noreturn void source_fail_encoding(const Source *source, size_t line, char byte);

#endif
