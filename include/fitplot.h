/* fitplot: the figures that show whether a regression model is any good.
 *
 * A job is one command of the fitplot program, with the same options. The library never prints or
 * exits, and leaves the process's locale alone. Separate jobs may run on separate threads; one job
 * belongs to one thread at a time, except for fitplot_job_cancel().
 *
 * Strings are UTF-8. What you pass in is copied. What you get back belongs to the job, and lasts
 * until fitplot_job_free(). The first error sticks: later calls on the job do nothing and return
 * the same status, so it is enough to check fitplot_job_run(). A NULL job counts as out of memory.
 */
#ifndef FITPLOT_H
#define FITPLOT_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define FITPLOT_VERSION "0.2.0"

#if defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

typedef struct fitplot_job fitplot_job;
typedef struct fitplot_result fitplot_result;

/* The first four are the program's exit statuses. */
typedef enum {
    FITPLOT_OK = 0,
    FITPLOT_FAILED = 1, /* The input or the machine did not allow it. */
    FITPLOT_USAGE = 2,  /* The request is wrong. */
    FITPLOT_STALE = 3,  /* batch --check found files to redraw. */
    FITPLOT_UNMET = 3,  /* A test of --require is not met. The results are complete. */
    FITPLOT_CANCELLED = 4
} fitplot_status;

/* Runs a command line, such as "fit houses.csv --target price -o fit.png". No shell is involved.
 * Look at the job's status and results, then free it. */
fitplot_job *fitplot_run(const char *command_line);

/* Building a job. `command` is one of the program's, such as "fit". */
fitplot_job *fitplot_job_new(const char *command);
void fitplot_job_free(fitplot_job *job);

/* `option` is a long name without its dashes. `value` is NULL for a switch. */
fitplot_status fitplot_job_set(fitplot_job *job, const char *option, const char *value);

/* Several values for one option. It is repeated if it may be; otherwise they are joined as its
 * value is written, such as A,B or A..B or 800x600. */
fitplot_status fitplot_job_set_list(fitplot_job *job, const char *option, size_t count,
                                    const char *const *values);

fitplot_status fitplot_job_add_file(fitplot_job *job, const char *path);

/* Options and files, as they would follow the command on a command line. */
fitplot_status fitplot_job_add_arguments(fitplot_job *job, int count, const char *const *arguments);

/* Columns from memory, in place of a file. NaN is missing, and so is a NULL or empty label. */
fitplot_status fitplot_job_add_numbers(fitplot_job *job, const char *name, const double *values,
                                       size_t rows);
fitplot_status fitplot_job_add_labels(fitplot_job *job, const char *name, const char *const *labels,
                                      size_t rows);

/* Dates count days since 1970-01-01, and a time of day is the fraction: a time_t over 86400.0. */
fitplot_status fitplot_job_add_dates(fitplot_job *job, const char *name, const double *days,
                                     size_t rows);

/* Dates if every text is one, in a form that a file may have. Otherwise labels. */
fitplot_status fitplot_job_add_texts(fitplot_job *job, const char *name, const char *const *texts,
                                     size_t rows);

/* Your own model. A "line" is a row's line in the file, or for columns from memory its place among
 * them, counted from 1. */
typedef enum { FITPLOT_NUMBERS, FITPLOT_LABELS, FITPLOT_DATES } fitplot_kind;

/* A feature as it was read: not imputed, scaled or coded. NaN is missing. */
typedef struct {
    const char *name;
    size_t column; /* Its place in the table, counted from 1. */
    fitplot_kind kind;
    const char *const *labels; /* For FITPLOT_LABELS, whose values are indices into these. */
    size_t label_count;
    const double *train, *test;
    const size_t *test_lines; /* Of those cells: the fit's, except where diagnose shuffles them. */
} fitplot_feature;

typedef struct {
    const fitplot_feature *features; /* In the table's order. */
    size_t feature_count;
    size_t train_count, test_count; /* A training row that was drawn twice is there twice. */
    const size_t *train_lines, *test_lines;
    const char *target_name;
    size_t target_column;
    const double *target;    /* Of the training rows. */
    int seed;                /* Not negative. It follows from --seed, and differs by fit. */
    const char *key, *value; /* The parameter that --vary sets, or NULL. */
} fitplot_fit;

/* Fits, writes fit->test_count finite predictions, and returns NULL. Or it returns a message, which
 * is copied at once and fails the job. `fit` lasts only for the call, which is in the C locale. */
typedef const char *fitplot_model_callback(void *context, const fitplot_fit *fit,
                                           double *predictions);

/* Without this flag, several of the job's threads call at once. With it they take turns, also with
 * the job's other models that have it. */
enum { FITPLOT_NOT_THREAD_SAFE = 1 };

/* Adds the model after those of "model" so far. If `name` ends in ":target=log", it is given the
 * target's logarithm, and predicts that. */
fitplot_status fitplot_job_add_model(fitplot_job *job, const char *name,
                                     fitplot_model_callback *callback, void *context, int flags);

/* The value that an option was last set to ("" for a switch), or NULL. */
const char *fitplot_job_get(fitplot_job *job, const char *option);

/* Callbacks may come from any of the job's threads, but each kind comes one at a time. Returning
 * non-zero cancels the job. `done` rises from 0 to 1. */
typedef int fitplot_progress_callback(void *context, double done);
void fitplot_job_on_progress(fitplot_job *job, fitplot_progress_callback *callback, void *context);

/* Hands over each result, in order of input, and then frees it, so any number of inputs run in flat
 * memory. Such results, like those of a batch, have no series or images. */
typedef int fitplot_result_callback(void *context, const fitplot_result *result);
void fitplot_job_on_result(fitplot_job *job, fitplot_result_callback *callback, void *context);

/* Runs the job, once, and writes the outputs that its options name. */
fitplot_status fitplot_job_run(fitplot_job *job);

/* Makes fitplot_job_run() return soon. Safe from any thread, and from a signal handler. */
void fitplot_job_cancel(fitplot_job *job);

/* For a signal handler that is about to end the process without waiting for its jobs: removes the
 * temporary files of all of them, and kills the commands of --run. Jobs that go on may fail. */
void fitplot_abandon(void);

fitplot_status fitplot_job_status(const fitplot_job *job);

/* What went wrong, a line for each problem; "" if nothing did. */
const char *fitplot_job_error(const fitplot_job *job);

/* For several inputs or a batch: how many were done, and which failed. Otherwise "". */
const char *fitplot_job_summary(const fitplot_job *job);

/* One result for each input. NULL past the last. */
fitplot_result *fitplot_job_result(fitplot_job *job, size_t index);

fitplot_status fitplot_result_status(const fitplot_result *result);
const char *fitplot_result_error(const fitplot_result *result);

/* The object that --json prints, and its parts, by a path such as "models.0.r2" or
 * "warnings.0.message". They are NaN and NULL where the path leads to no such value. */
const char *fitplot_result_json(const fitplot_result *result);
double fitplot_result_number(const fitplot_result *result, const char *path);
const char *fitplot_result_string(const fitplot_result *result, const char *path);

/* What the program would print on standard output, and on standard error. */
const char *fitplot_result_printout(const fitplot_result *result);
const char *fitplot_result_messages(const fitplot_result *result);

/* Whether the printout is a table for people, which a blank line should part from the one before.
 */
int fitplot_result_prints_table(const fitplot_result *result);

/* The plotted numbers, as --series writes them. */
typedef struct {
    const char *panel, *model, *name;
    size_t count;
    const double *x, *y;
} fitplot_series;

/* NULL past the last. */
const fitplot_series *fitplot_result_series(fitplot_result *result, size_t index);

/* What one model predicts for the rows that were scored. */
typedef struct {
    const char *model;
    size_t count;
    const size_t *lines;
    const double *truth, *values;
} fitplot_predictions;

/* For the commands that take --predictions. NULL past the last model. */
const fitplot_predictions *fitplot_result_predictions(fitplot_result *result, size_t index);

/* Writes the figure, or the report, as --output would have. A failure sets the result's error. */
fitplot_status fitplot_result_save(fitplot_result *result, const char *path);

/* The figure as "png", "svg" or "pdf". On failure it returns NULL and sets the result's error. */
const void *fitplot_result_image(fitplot_result *result, const char *format, size_t *size);

/* Reference text made from the tables of options and models. `topic` is NULL for the overview, a
 * command's name, or one of models, man, markdown, bash, zsh and fish. Free it with free(). For
 * another topic the text is an error message, and `status` says so. */
char *fitplot_help(const char *topic, fitplot_status *status);

const char *fitplot_version(void);

#if defined(__GNUC__)
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
