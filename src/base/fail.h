/* Failures unwind to the nearest attempt(), as errors do in libpng and Lua. Nothing leaks on the
 * way, because pools own all memory and handles. Never fail while holding a lock, or from inside a
 * callback that another library made. */
#ifndef FITPLOT_BASE_FAIL_H
#define FITPLOT_BASE_FAIL_H

#include <glib.h>
#include <stdbool.h>

typedef enum { FAULT_NONE, FAULT_JOB, FAULT_USAGE, FAULT_CANCELLED } Fault;

enum { FAILURE_MESSAGE_SIZE = 2048 };

typedef struct {
    Fault fault;
    char message[FAILURE_MESSAGE_SIZE];
    bool is_lack_of_memory; /* Then it says nothing about the input or the request. */
} Failure;

/* The input or the machine does not allow the job. */
_Noreturn void fail(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The request is wrong, whatever the input. */
_Noreturn void fail_usage(const char *format, ...) G_GNUC_PRINTF(1, 2);

_Noreturn void fail_memory(void);

_Noreturn void fail_with(const Failure *failure);

/* Runs `work`. If it fails, fills `failure` and returns false. */
bool attempt(void (*work)(void *context), void *context, Failure *failure);

/* The same for work that its input may defeat. Cancelling and lack of memory still unwind. */
bool attempt_on_input(void (*work)(void *context), void *context, Failure *failure);

#endif
