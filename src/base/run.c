#include "base/run.h"

#include <locale.h>

static _Thread_local Run *current;
static _Thread_local double held_share;

static locale_t c_locale;

static void make_c_locale(void)
{
    c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

bool run_attempt(Run *run, void (*work)(void *context), void *context, Failure *failure)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_c_locale);
    locale_t outer_locale = uselocale(c_locale);
    Run *outer_run = current;
    double outer_share = progress_claim();
    current = run;
    Crew crew = CREW_EMPTY;
    bool is_outermost = run && !run->crew;
    if (is_outermost)
        run->crew = &crew;

    bool succeeded = attempt(work, context, failure);

    if (is_outermost) {
        crew_dismiss(&crew);
        run->crew = NULL;
    }

    progress_begin(0);
    held_share = outer_share;
    current = outer_run;
    uselocale(outer_locale);
    return succeeded;
}

Run *run_current(void)
{
    return current;
}

bool run_is_cancelled(void)
{
    return current && current->cancelled && atomic_load(current->cancelled);
}

void run_checkpoint(void)
{
    static const Failure cancelled = {.fault = FAULT_CANCELLED, .message = "cancelled"};
    if (run_is_cancelled())
        fail_with(&cancelled);
}

double progress_claim(void)
{
    double share = held_share;
    held_share = 0;
    return share;
}

void progress_begin(double share)
{
    if (held_share > 0 && current && current->report) {
        pthread_mutex_lock(&current->lock);
        current->done += held_share;
        if (!current->report(current->context, fmin(current->done, 1)))
            atomic_store(current->cancelled, true);
        pthread_mutex_unlock(&current->lock);
    }
    held_share = share;
}
