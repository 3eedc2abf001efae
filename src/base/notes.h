/* The warnings that a job gathers for its user. */
#ifndef FITPLOT_BASE_NOTES_H
#define FITPLOT_BASE_NOTES_H

#include "base/base.h"

typedef struct {
    const char *code, *message;
} Note;

typedef struct {
    Pool *pool;
    Note *items;
    size_t count;
} Notes;

/* Adds a warning, unless the same one was added lately. `code` must be a literal. */
void notes_add(Notes *notes, const char *code, const char *format, ...) G_GNUC_PRINTF(3, 4);

#endif
