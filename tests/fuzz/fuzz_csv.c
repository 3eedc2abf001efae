/* The reader, which must give the same table in chunks of any size and with or without vector
 * instructions, and numbers as strtod does. */
#include "tables.h"

#include "base/decimal.h"
#include "base/vector_level.h"

static void check_number(Pool *pool, const char *text, size_t size)
{
    char *padded = memcpy(NEW_ZEROS(pool, char, size + 1 + DECIMAL_PADDING), text, size);
    double value = 0;
    const char *end = decimal_parse(padded, '.', &value);
    if (end && value != strtod(string_slice(pool, padded, (size_t)(end - padded)), NULL))
        abort();
}

void fuzz(Pool *pool, const char *text, size_t size, const char *path)
{
    check_number(pool, text, size);
    vector_level_limit(VECTORS_PORTABLE);
    uint64_t portable = digest_of_file(pool, path, (ReadOptions){0});
    vector_level_limit(size % 2 ? VECTORS_AVX512 : VECTORS_AVX2);
    if (digest_of_file(pool, path, (ReadOptions){0}) != portable ||
        digest_of_file(pool, path, (ReadOptions){.chunk_bytes = 7 + size % 50}) != portable)
        abort();
}
