#include "support.h"

#include <sys/mman.h>

#include "base/files.h"

typedef struct {
    Pool *pool;
    const uint8_t *data;
    size_t size;
} Trial;

static void run_target(void *context)
{
    const Trial *trial = context;
    int descriptor = memfd_create("input", 0);
    if (descriptor < 0 || !file_write(descriptor, trial->data, trial->size))
        abort();
    file_adopt(trial->pool, descriptor);
    fuzz(trial->pool, string_slice(trial->pool, (const char *)trial->data, trial->size),
         trial->size, string_printf(trial->pool, "/proc/self/fd/%d", descriptor));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Trial trial = {pool_new(NULL), size ? data : (const uint8_t *)"", size};
    Failure failure;
    attempt(run_target, &trial, &failure);
    pool_free(trial.pool);
    return 0;
}
