#include "base/fail.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

typedef struct Handler {
    jmp_buf landing;
    Failure *failure;
    struct Handler *outer;
} Handler;

static _Thread_local Handler *innermost;

void fail_with(const Failure *failure)
{
    if (!innermost)
        abort(); /* A bug: every entry to the library is an attempt. */
    if (innermost->failure != failure)
        *innermost->failure = *failure;
    longjmp(innermost->landing, 1);
}

void fail(const char *format, ...)
{
    Failure failure = {.fault = FAULT_JOB};
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(failure.message, sizeof failure.message, format, arguments);
    va_end(arguments);
    fail_with(&failure);
}

void fail_usage(const char *format, ...)
{
    Failure failure = {.fault = FAULT_USAGE};
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(failure.message, sizeof failure.message, format, arguments);
    va_end(arguments);
    fail_with(&failure);
}

void fail_memory(void)
{
    static const Failure failure = {FAULT_JOB, "out of memory", .is_lack_of_memory = true};
    fail_with(&failure);
}

bool attempt(void (*work)(void *context), void *context, Failure *failure)
{
    Handler handler;
    handler.failure = failure;
    handler.outer = innermost;
    innermost = &handler;
    if (setjmp(handler.landing)) {
        innermost = handler.outer;
        return false;
    }
    work(context);
    innermost = handler.outer;
    return true;
}

bool attempt_on_input(void (*work)(void *context), void *context, Failure *failure)
{
    if (attempt(work, context, failure))
        return true;
    if (failure->is_lack_of_memory || failure->fault == FAULT_CANCELLED)
        fail_with(failure);
    return false;
}
