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
    Spill *older;
};

static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER; /* Guards these two. */
static Spill *newest;
static bool keeps_pages;

/* One thread sweeps for as long as there is a spill. Whoever changes the list holds this lock too,
 * which the sweeper never takes, and so can wait for it to end. */
static pthread_mutex_t sweeper_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_t sweeper;
static atomic_bool sweeper_is_wanted;

/* The file keeps what the pages held, so this is safe whatever other threads are doing with them.
 */
void spill_sweep_all(void)
{
    pthread_mutex_lock(&list_lock);
    for (const Spill *spill = newest; spill && !keeps_pages; spill = spill->older)
        madvise(spill->bytes, spill->length, MADV_DONTNEED);
    pthread_mutex_unlock(&list_lock);
}

static void *sweep_while_wanted(void *unused)
{
    enum { PAUSE_MICROSECONDS = 2000 };
    while (atomic_load(&sweeper_is_wanted)) {
        g_usleep(PAUSE_MICROSECONDS);
        spill_sweep_all();
    }
    return NULL;
}

static bool enlist(Spill *spill)
{
    pthread_mutex_lock(&sweeper_lock);
    atomic_store(&sweeper_is_wanted, true);
    bool has_sweeper = newest || pthread_create(&sweeper, NULL, sweep_while_wanted, NULL) == 0;
    if (has_sweeper) {
        pthread_mutex_lock(&list_lock);
        spill->older = newest;
        newest = spill;
        pthread_mutex_unlock(&list_lock);
    }
    pthread_mutex_unlock(&sweeper_lock);
    return has_sweeper;
}

static void delist(const Spill *spill)
{
    pthread_mutex_lock(&sweeper_lock);
    pthread_mutex_lock(&list_lock);
    Spill **link = &newest;
    while (*link != spill)
        link = &(*link)->older;
    *link = spill->older;
    keeps_pages = keeps_pages && newest;
    pthread_mutex_unlock(&list_lock);
    if (!newest) {
        atomic_store(&sweeper_is_wanted, false);
        pthread_join(sweeper, NULL);
    }
    pthread_mutex_unlock(&sweeper_lock);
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
    if (spill->bytes != MAP_FAILED && enlist(spill))
        return spill;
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
    munmap(spill->bytes, spill->length);
    free(spill);
}

void spill_expect_jumps(size_t rows)
{
    enum { MANY_ROWS = 1 << 20 };
    if (rows < MANY_ROWS)
        return;
    pthread_mutex_lock(&list_lock);
    keeps_pages = newest != NULL;
    pthread_mutex_unlock(&list_lock);
}
