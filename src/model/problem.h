/* What a model is given: training rows to learn from and query rows to predict, as clean numbers.
 * Everything here that is learned from data is learned from the training rows alone. */
#ifndef FITPLOT_MODEL_PROBLEM_H
#define FITPLOT_MODEL_PROBLEM_H

#include "table/rows.h"

/* A category with many levels keeps only its commonest, and pools the rest. */
enum { LEVELS_NEVER_POOLED = 32, FEWEST_ROWS_PER_LEVEL = 5, MOST_CATEGORY_LEVELS = 255 };

/* A query row's level, when no training row has it or any rare one. */
enum { LEVEL_UNSEEN = -1 };

/* A feature that varies among the training rows. A category stays one column of level numbers,
 * which models treat exactly as they would its one-hot columns. */
typedef struct {
    const Column *column; /* NULL in a simulation. */
    const char *name;     /* The column's, or that of a feature made from it. */
    /* A column of numbers with no gaps needs no cleaning, and is not copied. Then `train` is NULL,
     * and `table_rows` says where the column has each training row. */
    double *train;
    const uint32_t *table_rows;
    double *query;
    size_t levels; /* 0 for a number. */
    const char **level_names;
} Input;

static inline double input_value(const Input *input, size_t row)
{
    return input->train ? input->train[row] : input->column->values[input->table_rows[row]];
}

/* The values of its `rows` training rows, side by side. They may be a copy in `pool`. */
const double *input_values(Pool *pool, const Input *input, size_t rows);

/* A feature as the table has it, for models from outside. */
typedef struct {
    const Column *column;
    Rows query; /* The row of the table that gives each query its cell. */
} Original;

typedef struct {
    size_t rows, queries;
    Input *inputs;
    size_t width;
    double *target; /* Divided by `unit`, so that its squares are safe. */
    double unit;

    /* Where it came from. A simulation has none of these. */
    const Table *table; /* For the lines of rows. May be NULL. */
    const Column *truth;
    Rows train, query;
    Original *originals; /* In the table's order. */
    size_t original_count;
} Problem;

/* `train` and `query` are rows of the table. */
Problem *problem_encode(Pool *pool, const Column *target, Columns features, Rows train, Rows query);

/* A problem with the single feature x. It keeps the arrays, and changes `target`. */
Problem *problem_of_curve(Pool *pool, double *x, double *target, size_t rows, double *query,
                          size_t queries);

/* More queries: each of `rows` again, but with `column` as the matching one of `donors` has it.
 * Both are places among a problem's queries. */
typedef struct {
    const Column *column;
    Rows rows, donors;
} Swap;

/* The same problem with more queries: its own first, then those of each swap in turn. All that was
 * made from a column moves with it. */
Problem *problem_with_swaps(Pool *pool, const Problem *problem, const Swap *swaps, size_t count);

/* The same problem with another target for its training rows. It keeps and changes `target`. */
Problem *problem_with_target(Pool *pool, const Problem *problem, double *target);

/* The line that a row of its table is on. */
size_t problem_line(const Problem *problem, size_t row);

/* The variance of each level's one-hot column. */
double *level_variances(Pool *pool, const Input *input, size_t rows);

/* The number of columns once categories are one-hot. */
size_t problem_one_hot_width(const Problem *problem);

#endif
