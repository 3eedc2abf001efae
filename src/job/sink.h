/* Where an output's bytes go. A file is written under another name and renamed when it is whole, so
 * no failure, interrupt or kill leaves a partial one or harms the one before. */
#ifndef FITPLOT_JOB_SINK_H
#define FITPLOT_JOB_SINK_H

#include "base/base.h"

typedef enum {
    SINK_REPLACE,
    SINK_UPDATE,  /* As replace, but a file that would not change is left untouched. */
    SINK_COMPARE, /* Writes nothing. */
} SinkMode;

typedef struct Sink Sink;

/* Makes missing folders. If the pool goes before sink_commit(), nothing is left behind. */
Sink *sink_open(Pool *pool, const char *path, SinkMode mode);

void sink_write(Sink *sink, const void *bytes, size_t length);

/* Ends the writing, which is when a full disk may show. Returns whether the file differs from the
 * one that is there. */
bool sink_close(Sink *sink);

void sink_commit(Sink *sink);

/* Fails now if the path plainly cannot be written, before any long work. */
void sink_check_path(Pool *pool, const char *path);

/* The absolute path of the file that `path` means, through any links, whether or not it exists. */
const char *path_resolve(Pool *pool, const char *path);

/* Whether writing to `path` is writing to this process's standard output. */
bool path_is_standard_output(const char *path);

/* Whether it is standard output, a pipe or a device. */
bool path_is_stream(const char *path);

#endif
