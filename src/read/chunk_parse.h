/* Parses one stretch of a file's rows, on any thread. */
#ifndef FITPLOT_READ_CHUNK_PARSE_H
#define FITPLOT_READ_CHUNK_PARSE_H

#include "read/chunk.h"

/* Parses the records that start from `start` up to `stop`. Unless `exact`, it guesses where the
 * first of them is, and the caller must check that against the end of the chunk before. */
Chunk *chunk_parse(Pool *pool, const ChunkRules *rules, size_t start, size_t stop, bool exact);

_Noreturn void chunk_fail(const Chunk *chunk, const ChunkRules *rules, size_t first_line);

#endif
