/* What the fuzz targets share. Any failure is fine; a crash, a leak or a hang is not. */
#ifndef FITPLOT_FUZZ_SUPPORT_H
#define FITPLOT_FUZZ_SUPPORT_H

#include "base/base.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The path of a file that holds these bytes for as long as the pool lasts. */
const char *memory_file(Pool *pool, const void *bytes, size_t size);

/* Each target defines this. `text` has `size` bytes and then a NUL, and `path` is a file that holds
 * them. */
void fuzz(Pool *pool, const char *text, size_t size, const char *path);

#endif
