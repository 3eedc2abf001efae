/* Remembers the words that a column has had, so that a category's few texts need not be tried as
 * numbers and dates in every row. A word has two places, and takes the second from any other. */
#ifndef FITPLOT_READ_WORD_CACHE_H
#define FITPLOT_READ_WORD_CACHE_H

#include "read/scanner.h"

typedef struct {
    const char *text; /* In the window that is being parsed. */
    uint64_t head;    /* Its first bytes, which for most words is all of them. */
    uint32_t length;
    uint32_t level;
} CachedWord;

typedef struct {
    CachedWord *slots; /* NULL if there is no cache. */
    size_t last_slot;  /* One less than a power of two. */
} WordCache;

static inline WordCache word_cache_new(Pool *pool, size_t rows)
{
    enum { MOST_SLOTS = 1 << 12 };
    size_t count = 1;
    while (count < MOST_SLOTS && 2 * count < rows)
        count *= 2;
    return (WordCache){NEW_ZEROS(pool, CachedWord, count + 1), count - 1};
}

/* Up to eight of the text's bytes. All eight must be readable. */
ALWAYS_INLINE uint64_t leading_bytes(const char *text, size_t length)
{
    uint64_t bytes = 0;
    memcpy(&bytes, text, sizeof bytes);
    return GUINT64_FROM_LE(bytes) << (64 - 8 * MIN(length, 8));
}

ALWAYS_INLINE CachedWord cached_word_of(Cell cell, uint32_t level)
{
    return (CachedWord){cell.text, leading_bytes(cell.text, cell.length), (uint32_t)cell.length,
                        level};
}

/* The cell must not be empty, here or below. */
ALWAYS_INLINE bool cached_word_is(const CachedWord *word, Cell cell)
{
    if (word->length != cell.length || word->head != leading_bytes(cell.text, cell.length))
        return false;
    return cell.length <= 8 || memcmp(word->text, cell.text, cell.length) == 0;
}

/* Where the word is, or else where it would go. */
ALWAYS_INLINE CachedWord *word_cache_slot(const WordCache *cache, Cell cell)
{
    const uint64_t scatter = 0x9E3779B97F4A7C15U;
    uint64_t hash = leading_bytes(cell.text, cell.length) * scatter;
    if (cell.length > 8)
        hash = (hash ^ leading_bytes(cell.text + cell.length - 8, 8)) * scatter;
    CachedWord *slot = &cache->slots[(hash ^ hash >> 32) * scatter >> 40 & cache->last_slot];
    return cached_word_is(slot, cell) || !slot->length ? slot : slot + 1;
}

#endif
