#include "base/spill.h"

#include <fcntl.h>
#include <glib.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/temporary_file.h"

struct Spill {
    void *bytes;
    size_t length;
    pthread_t sweeper;
    atomic_bool is_ending;
    Spill *older;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* Guards the list. */
static Spill *newest;
static atomic_bool keeps_pages;

/* The file keeps what the pages held, so this is safe whatever other threads are doing with them.
 */
static void sweep(const Spill *spill)
{
    if (!atomic_load(&keeps_pages))
        madvise(spill->bytes, spill->length, MADV_DONTNEED);
}

static void *sweep_until_end(void *context)
{
    enum { PAUSE_MICROSECONDS = 1000 };
    const Spill *spill = context;
    while (!atomic_load(&spill->is_ending)) {
        g_usleep(PAUSE_MICROSECONDS);
        sweep(spill);
    }
    return NULL;
}

void spill_sweep_all(void)
{
    pthread_mutex_lock(&lock);
    for (const Spill *spill = newest; spill; spill = spill->older)
        sweep(spill);
    pthread_mutex_unlock(&lock);
}

static void enlist(Spill *spill)
{
    pthread_mutex_lock(&lock);
    if (!newest)
        atomic_store(&keeps_pages, false);
    spill->older = newest;
    newest = spill;
    pthread_mutex_unlock(&lock);
}

static void delist(const Spill *spill)
{
    pthread_mutex_lock(&lock);
    Spill **link = &newest;
    while (*link != spill)
        link = &(*link)->older;
    *link = spill->older;
    pthread_mutex_unlock(&lock);
}

/* The room is reserved, as a write to a mapping of a full disk would end the process. */
static void *map_temporary_file(size_t length)
{
    int descriptor = temporary_file_open();
    if (descriptor < 0)
        return MAP_FAILED;
    void *bytes = MAP_FAILED;
    if (fallocate(descriptor, 0, 0, (off_t)length) == 0)
        bytes = mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    close(descriptor);
    return bytes;
}

Spill *spill_new(size_t bytes)
{
    Spill *spill = calloc(1, sizeof *spill);
    if (!spill)
        return NULL;
    spill->length = bytes;
    spill->bytes = map_temporary_file(bytes);
    if (spill->bytes != MAP_FAILED &&
        pthread_create(&spill->sweeper, NULL, sweep_until_end, spill) == 0) {
        enlist(spill);
        return spill;
    }
    if (spill->bytes != MAP_FAILED)
        munmap(spill->bytes, bytes);
    free(spill);
    return NULL;
}

void *spill_bytes(const Spill *spill)
{
    return spill->bytes;
}

void spill_free(Spill *spill)
{
    delist(spill);
    atomic_store(&spill->is_ending, true);
    pthread_join(spill->sweeper, NULL);
    munmap(spill->bytes, spill->length);
    free(spill);
}

void spill_expect_jumps(size_t rows)
{
    enum { MANY_ROWS = 1 << 20 };
    if (rows >= MANY_ROWS)
        atomic_store(&keeps_pages, true);
}
