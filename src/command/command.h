/* What a command is. docs/architecture.md says how to add one. */
#ifndef FITPLOT_COMMAND_COMMAND_H
#define FITPLOT_COMMAND_COMMAND_H

#include "dataset/joining.h"
#include "options/settings.h"
#include "output/json.h"
#include "output/report.h"

/* What one run of a command works on. Everything in it outlasts the result. */
typedef struct {
    Pool *pool;
    const Table *table; /* NULL for a form that needs no input. */
    Parts
        parts; /* Each file's own table: several with --together, of which `table` is the first. */
    const char *path; /* As typed, or NULL. */
    const char *file; /* As figures name it, or NULL. */
    bool for_figure;  /* Whether the result may be asked for its scene. */
    Notes *notes;
} CommandInput;

/* The settings and the result are the command's own types. Only `run`, `add_json` and `print` are
 * always needed. */
typedef struct {
    Syntax syntax;
    bool only_makes_passes; /* Unless it draws. Its long arrays can then stay on the disk. */
    bool mostly_reads; /* Reading takes most of its time, which the progress bar should show. */

    /* Fails on anything wrong that can be known without the input. Uses the options' pool. */
    const void *(*configure)(const Options *options);

    /* Sets `loaded` on the columns to read, from their names alone. Without it, all are read. */
    void (*choose_columns)(Pool *pool, const void *settings, Table *table);

    /* With FOR_GIVEN_PREDICTIONS: makes the one table that `run` gets from several. `truth` may be
     * NULL. */
    const Table *(*join)(Pool *pool, const void *settings, Parts runs, const Table *truth);

    const void *(*run)(const void *settings, const CommandInput *input);
    void (*add_json)(Pool *pool, const void *result, json_t *object);
    void (*print)(const void *result, Text *out);

    /* With FOR_A_FIGURE. `for_export` asks for every number exactly, not just to within a pixel. */
    Scene *(*scene)(Pool *pool, const void *result, bool for_export);

    /* With FOR_SCORES: which test of --require failed and by how much, or NULL. */
    const char *(*unmet)(const void *result);

    /* For a command that scores predictions. */
    const Predictions *(*predictions)(const void *result);

    /* For a command that writes documents in place of images. */
    Strings (*document_figures)(Pool *pool, const void *settings);
    Text (*document_file)(Pool *pool, const void *result, const Output *output);
} Command;

Syntaxes command_syntaxes(Pool *pool);

/* No options yet, for the command of this name. Fails if there is none. */
Options *command_options(Pool *pool, const char *name);

/* A command with all that its options say, typed and checked. */
typedef struct {
    const Command *command;
    const Options *options;
    const void *settings;
    ReadOptions reading;
    Filter filter;
    bool joins; /* Several files make one table. */
    /* The task decides these two. */
    bool spills;        /* Long arrays go to the disk. */
    bool digests_later; /* The digests of the inputs will be wanted once they are read. */
    RenderOptions rendering;
    OutputRequest outputs;
} Configuration;

Configuration command_configure(const Options *options);

#endif
