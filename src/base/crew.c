#include "base/crew.h"

#include <sched.h>
#include <semaphore.h>

#include "base/base.h"

struct Helper {
    pthread_t thread;
    sem_t has_work, is_done;
    void (*work)(void *context); /* NULL tells it to end. */
    void *context;
    Helper *next_idle;
};

/* A core that has gone to sleep is slow to wake, and what is awaited usually comes at once. */
static void await(sem_t *signal)
{
    enum { WAKEFUL_MICROSECONDS = 200 };
    gint64 bedtime = g_get_monotonic_time() + WAKEFUL_MICROSECONDS;
    while (g_get_monotonic_time() < bedtime) {
        if (sem_trywait(signal) == 0)
            return;
        sched_yield();
    }
    while (sem_wait(signal) != 0)
        continue; /* A signal handler interrupted it. */
}

static void *serve(void *context)
{
    Helper *helper = context;
    for (await(&helper->has_work); helper->work; await(&helper->has_work)) {
        helper->work(helper->context);
        sem_post(&helper->is_done);
    }
    return NULL;
}

static void free_helper(Helper *helper)
{
    sem_destroy(&helper->has_work);
    sem_destroy(&helper->is_done);
    free(helper);
}

static Helper *new_helper(void)
{
    Helper *helper = calloc(1, sizeof *helper);
    if (!helper)
        return NULL;
    sem_init(&helper->has_work, 0, 0);
    sem_init(&helper->is_done, 0, 0);
    if (pthread_create(&helper->thread, NULL, serve, helper) == 0)
        return helper;
    free_helper(helper);
    return NULL;
}

static Helper *take_idle(Crew *crew)
{
    pthread_mutex_lock(&crew->lock);
    Helper *helper = crew->idle;
    if (helper)
        crew->idle = helper->next_idle;
    pthread_mutex_unlock(&crew->lock);
    return helper;
}

Helper *crew_start(Crew *crew, void (*work)(void *context), void *context)
{
    Helper *helper = take_idle(crew);
    if (!helper)
        helper = new_helper();
    if (!helper)
        return NULL;
    helper->work = work;
    helper->context = context;
    sem_post(&helper->has_work);
    return helper;
}

void crew_finish(Crew *crew, Helper *helper)
{
    await(&helper->is_done);
    pthread_mutex_lock(&crew->lock);
    helper->next_idle = crew->idle;
    crew->idle = helper;
    pthread_mutex_unlock(&crew->lock);
}

void crew_dismiss(Crew *crew)
{
    for (Helper *helper; (helper = take_idle(crew));) {
        helper->work = NULL;
        sem_post(&helper->has_work);
        pthread_join(helper->thread, NULL);
        free_helper(helper);
    }
    pthread_mutex_destroy(&crew->lock);
}
