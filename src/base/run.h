/* What the threads of one run share: how many of them may work, progress and cancellation. */
#ifndef FITPLOT_BASE_RUN_H
#define FITPLOT_BASE_RUN_H

#include <pthread.h>
#include <stdatomic.h>

#include "base/base.h"
#include "base/crew.h"

typedef struct {
    int threads;
    atomic_int idle_threads;
    Crew *crew; /* Set by the outermost run_attempt(). */
    atomic_bool *cancelled;
    bool (*report)(void *context, double done); /* False cancels. One thread calls at a time. */
    void *context;
    pthread_mutex_t lock;
    double done;
} Run;

/* Runs `work` as part of `run`, in the C locale, leaving the calling thread as it was. */
bool run_attempt(Run *run, void (*work)(void *context), void *context, Failure *failure);

/* The run that this thread works for, or NULL. */
Run *run_current(void);

bool run_is_cancelled(void);

/* Fails if the run has been cancelled. Long loops call it. */
void run_checkpoint(void);

/* Progress is a budget of 1 that work divides among its parts. Each thread holds the share of the
 * part it is on; whatever that part has not handed on counts as done when the next one starts. */

/* Takes this thread's share, to hand on in pieces. */
double progress_claim(void);

/* Ends this thread's current part, and starts one that is worth `share`. */
void progress_begin(double share);

/* The same, at a checkpoint. */
static inline void run_step(double share)
{
    progress_begin(share);
    run_checkpoint();
}

#endif
