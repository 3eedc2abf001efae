/* A progress bar on standard error, for work that takes over a second. */
#ifndef FITPLOT_CLI_PROGRESS_H
#define FITPLOT_CLI_PROGRESS_H

#include <pthread.h>
#include <stdbool.h>

typedef struct {
    pthread_mutex_t lock; /* Hold it to print anything else. */
    double started, last_drawn;
    bool is_visible;
} ProgressBar;

void progress_bar_start(ProgressBar *bar);

/* A fitplot_progress_callback, whose context is the bar. */
int progress_bar_update(void *context, double done);

/* The caller holds the lock, or the job has ended. */
void progress_bar_erase(ProgressBar *bar);

#endif
