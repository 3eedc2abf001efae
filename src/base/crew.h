/* The helper threads of a run. They are kept between its loops, as many loops last little longer
 * than a thread takes to start. */
#ifndef FITPLOT_BASE_CREW_H
#define FITPLOT_BASE_CREW_H

#include <pthread.h>

typedef struct Helper Helper;

typedef struct {
    pthread_mutex_t lock;
    Helper *idle;
} Crew;

#define CREW_EMPTY ((Crew){.lock = PTHREAD_MUTEX_INITIALIZER})

/* Runs `work`, which cannot fail, on another thread. Returns NULL if none can be had. */
Helper *crew_start(Crew *crew, void (*work)(void *context), void *context);

/* Waits for the helper's work to end, and takes it back. */
void crew_finish(Crew *crew, Helper *helper);

/* Ends the threads, all of which must have been taken back. */
void crew_dismiss(Crew *crew);

#endif
