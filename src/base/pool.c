#include "base/pool.h"

#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/fail.h"
#include "base/spill.h"

enum { FIRST_CAPACITY = 4 };

/* Each allocation is its own malloc behind this header, so sanitizers see every overrun. */
typedef struct Block {
    struct Block *older, *newer;
    void (*dispose)(void *handle);
    void *handle;
    size_t bytes; /* With this header. */
    Spill *spill; /* What it lies in, if not a malloc. */
} Block;

struct Pool {
    Block ring;
    Pool *parent;
    size_t least_spilled; /* 0 if no block is. */
    pthread_mutex_t lock;
};

static size_t block_bytes(size_t count, size_t size)
{
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX - sizeof(Block))
        fail_memory();
    return bytes + sizeof(Block);
}

static void *link_block(Pool *pool, Block *block, size_t bytes, Spill *spill)
{
    if (!block)
        fail_memory();
    *block = (Block){.older = block, .newer = block, .bytes = bytes, .spill = spill};
    if (pool) {
        pthread_mutex_lock(&pool->lock);
        block->older = pool->ring.older;
        block->newer = &pool->ring;
        block->older->newer = block->newer->older = block;
        pthread_mutex_unlock(&pool->lock);
    }
    return block + 1;
}

static void free_block(Block *block)
{
    if (block->spill)
        spill_free(block->spill);
    else
        free(block);
}

static bool is_for_spilling(const Pool *pool, size_t bytes)
{
    return pool && pool->least_spilled && bytes >= pool->least_spilled;
}

static void *allocate(Pool *pool, size_t bytes, bool zeroed)
{
    Spill *spill = is_for_spilling(pool, bytes) ? spill_new(bytes) : NULL;
    if (spill)
        return link_block(pool, spill_bytes(spill), bytes, spill);
    return link_block(pool, zeroed ? calloc(1, bytes) : malloc(bytes), bytes, NULL);
}

void *pool_alloc(Pool *pool, size_t count, size_t size)
{
    return allocate(pool, block_bytes(count, size), false);
}

void *pool_zeroed(Pool *pool, size_t count, size_t size)
{
    return allocate(pool, block_bytes(count, size), true);
}

void pool_spill_from(Pool *pool, size_t bytes)
{
    pool->least_spilled = bytes;
}

void *pool_copy(Pool *pool, const void *items, size_t count, size_t size)
{
    void *copy = pool_alloc(pool, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

void *pool_resize(Pool *pool, void *memory, size_t count, size_t size)
{
    if (!memory)
        return pool_alloc(pool, count, size);
    size_t bytes = block_bytes(count, size);
    Block *old = (Block *)memory - 1;
    if (old->spill || is_for_spilling(pool, bytes)) {
        void *moved =
            memcpy(allocate(pool, bytes, false), memory, MIN(old->bytes, bytes) - sizeof *old);
        pool_release(pool, memory);
        return moved;
    }
    pthread_mutex_lock(&pool->lock);
    Block *block = realloc(old, bytes);
    if (block) {
        block->bytes = bytes;
        block->older->newer = block->newer->older = block;
    }
    pthread_mutex_unlock(&pool->lock);
    if (!block)
        fail_memory();
    return block + 1;
}

void *pool_extend(Pool *pool, void *items, size_t count, size_t size)
{
    bool full = count >= FIRST_CAPACITY && (count & (count - 1)) == 0;
    if (items && !full)
        return items;
    return pool_resize(pool, items, MAX(2 * count, FIRST_CAPACITY), size);
}

void memory_prefault(void *start, size_t bytes)
{
#ifdef MADV_POPULATE_WRITE
    enum { WORTH_A_CALL = 1 << 15 };
    size_t into_page = (uintptr_t)start % (size_t)sysconf(_SC_PAGESIZE);
    if (bytes >= WORTH_A_CALL)
        madvise((char *)start - into_page, bytes + into_page, MADV_POPULATE_WRITE);
#endif
}

void pool_release(Pool *pool, void *memory)
{
    if (!memory)
        return;
    Block *block = (Block *)memory - 1;
    if (pool) {
        pthread_mutex_lock(&pool->lock);
        block->older->newer = block->newer;
        block->newer->older = block->older;
        pthread_mutex_unlock(&pool->lock);
    }
    free_block(block);
}

void *pool_adopt(Pool *pool, void *handle, void (*dispose)(void *handle))
{
    if (!handle)
        fail_memory();
    Block *block = malloc(sizeof *block);
    if (!block)
        dispose(handle);
    link_block(pool, block, sizeof *block, NULL);
    block->dispose = dispose;
    block->handle = handle;
    return handle;
}

static void empty_pool(void *handle)
{
    Pool *pool = handle;
    for (Block *block = pool->ring.older, *older; block != &pool->ring; block = older) {
        if (block->dispose)
            block->dispose(block->handle);
        older = block->older;
        free_block(block);
    }
    pthread_mutex_destroy(&pool->lock);
}

Pool *pool_new(Pool *parent)
{
    Pool *pool = NEW_ARRAY(parent, Pool, 1);
    pool->ring = (Block){.older = &pool->ring, .newer = &pool->ring};
    pool->parent = parent;
    pool->least_spilled = parent ? parent->least_spilled : 0;
    pthread_mutex_init(&pool->lock, NULL);
    Block *block = (Block *)pool - 1;
    block->dispose = empty_pool;
    block->handle = pool;
    return pool;
}

Pool *pool_new_in_memory(Pool *parent)
{
    Pool *pool = pool_new(parent);
    pool->least_spilled = 0;
    return pool;
}

void pool_free(Pool *pool)
{
    if (!pool)
        return;
    empty_pool(pool);
    pool_release(pool->parent, pool);
}
