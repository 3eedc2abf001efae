/* A pool owns memory and handles, and releases them together, newest first. Allocation never
 * returns NULL: running out of memory is a failure. Several threads may share a pool. */
#ifndef FITPLOT_BASE_POOL_H
#define FITPLOT_BASE_POOL_H

#include <stddef.h>

typedef struct Pool Pool;

/* The new pool goes when `parent` goes, if not before. `parent` may be NULL. */
Pool *pool_new(Pool *parent);
void pool_free(Pool *pool);

void *pool_alloc(Pool *pool, size_t count, size_t size);
void *pool_zeroed(Pool *pool, size_t count, size_t size);
void *pool_copy(Pool *pool, const void *items, size_t count, size_t size);
void *pool_resize(Pool *pool, void *memory, size_t count, size_t size);
void pool_release(Pool *pool, void *memory);

/* From now on, blocks of at least `bytes` go to the disk if it has room (see spill.h), as do those
 * of new pools within this one. */
void pool_spill_from(Pool *pool, size_t bytes);

/* A new pool that spills nothing, for what is read in no order, such as a hash table. */
Pool *pool_new_in_memory(Pool *parent);

/* The usual size to spill from: a column of 12 million numbers. */
enum { USUAL_SPILL_BYTES = 96 << 20 };

/* Makes the pool call `dispose(handle)` when it goes. Returns the handle. */
void *pool_adopt(Pool *pool, void *handle, void (*dispose)(void *handle));

/* Makes room for item number `count` in an array that only this function has sized. */
void *pool_extend(Pool *pool, void *items, size_t count, size_t size);

/* Has the kernel supply fresh pages in one call, in half the time of a fault for each. */
void memory_prefault(void *start, size_t bytes);

#define NEW(pool, Type) ((Type *)pool_zeroed(pool, 1, sizeof(Type)))
#define NEW_ARRAY(pool, Type, count) ((Type *)pool_alloc(pool, count, sizeof(Type)))
#define NEW_ZEROS(pool, Type, count) ((Type *)pool_zeroed(pool, count, sizeof(Type)))

/* The place for one more item at the end of `items`, which may move. */
#define APPEND(pool, items, count) \
    (*((items) = pool_extend(pool, items, count, sizeof *(items)), &(items)[(count)++]))

#endif
