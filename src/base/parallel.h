/* Loops whose steps run on the idle threads of the current run. Loops may nest: an inner one takes
 * up threads as the outer one lets them go. If steps fail, the loop fails as the first of them did,
 * so neither results nor errors depend on the number of threads. */
#ifndef FITPLOT_BASE_PARALLEL_H
#define FITPLOT_BASE_PARALLEL_H

#include "base/run.h"

/* `scratch` lasts for one step. */
typedef void Step(void *context, size_t index, Pool *scratch);

void parallel_for(size_t count, Step *step, void *context);

/* As parallel_for() for steps that each touch `cells` values, but on this thread alone when that is
 * too little work to be worth starting another. */
void parallel_for_cells(size_t count, size_t cells, Step *step, void *context);

/* A loop whose results are collected one at a time, in order of index. */
typedef struct {
    size_t count;
    void *(*produce)(void *context, size_t index, Pool *scratch);
    void (*collect)(void *context, size_t index, void *result, Pool *scratch); /* May be NULL. */
    void *context;
    size_t backlog;   /* Results that may wait for their turn, per thread. 0 means 2. */
    double share;     /* Of the run's progress. */
    size_t stand_ins; /* More threads, to take the places of steps that stand aside. */
} OrderedLoop;

void parallel_ordered(OrderedLoop loop);

/* Long arrays are cut into slices of a fixed size, so sums are the same on any number of threads.
 */
enum { SLICE_ROWS = 1 << 16 };

typedef struct {
    size_t index, start, end;
} Slice;

static inline size_t slice_count(size_t rows)
{
    return divide_up(rows, SLICE_ROWS);
}

void parallel_slices(size_t rows, void (*step)(void *context, Slice slice), void *context);

/* This thread and those now idle: how many parts are worth making, where their number cannot change
 * the result. */
size_t parallel_threads_free(void);

/* Waits for `signal`, and lets another loop have this thread's place meanwhile. */
void parallel_wait(pthread_cond_t *signal, pthread_mutex_t *lock);

/* Runs `wait`, which uses no processor and cannot fail. Within a step of a loop, another step
 * may start meanwhile. */
void parallel_stand_aside(void (*wait)(void *context), void *context);

#endif
