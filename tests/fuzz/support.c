#include "support.h"

#include <sys/mman.h>

#include "base/files.h"

typedef struct {
    Pool *pool;
    const uint8_t *data;
    size_t size;
} Trial;

const char *memory_file(Pool *pool, const void *bytes, size_t size)
{
    int descriptor = memfd_create("input", 0);
    if (descriptor < 0 || !file_write(descriptor, bytes, size))
        abort();
    file_adopt(pool, descriptor);
    return string_printf(pool, "/proc/self/fd/%d", descriptor);
}

static void run_target(void *context)
{
    const Trial *trial = context;
    fuzz(trial->pool, string_slice(trial->pool, (const char *)trial->data, trial->size),
         trial->size, memory_file(trial->pool, trial->data, trial->size));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Trial trial = {pool_new(NULL), size ? data : (const uint8_t *)"", size};
    Failure failure;
    attempt(run_target, &trial, &failure);
    pool_free(trial.pool);
    return 0;
}
