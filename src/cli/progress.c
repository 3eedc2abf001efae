#include "cli/progress.h"

#include <stdio.h>
#include <time.h>

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void progress_bar_start(ProgressBar *bar)
{
    *bar = (ProgressBar){PTHREAD_MUTEX_INITIALIZER, .started = seconds_now()};
}

static void draw(double done, double elapsed)
{
    enum { WIDTH = 30 };
    int filled = (int)(done * WIDTH);
    long left = (long)(elapsed * (1 - done) / done) + 1;
    fprintf(stderr, "\r[%.*s%*s] %3.0f%%  %ld:%02ld left\033[K", filled,
            "==============================", WIDTH - filled, "", 100 * done, left / 60, left % 60);
}

int progress_bar_update(void *context, double done)
{
    ProgressBar *bar = context;
    double now = seconds_now();
    pthread_mutex_lock(&bar->lock);
    if (now - bar->started > 1 && now - bar->last_drawn > 0.1 && done > 0 && done < 1) {
        draw(done, now - bar->started);
        bar->last_drawn = now;
        bar->is_visible = true;
    }
    pthread_mutex_unlock(&bar->lock);
    return 0;
}

void progress_bar_erase(ProgressBar *bar)
{
    if (bar->is_visible)
        fputs("\r\033[K", stderr);
    bar->is_visible = false;
}
