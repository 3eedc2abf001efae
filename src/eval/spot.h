/* Weak spots, and the question that they answer. */
#ifndef FITPLOT_EVAL_SPOT_H
#define FITPLOT_EVAL_SPOT_H

#include "base/stats.h"
#include "eval/results.h"

enum { MOST_SPOTS = 5, MOST_CONDITIONS = 2, MOST_CONDITION_LEVELS = 10, FEWEST_SPOT_ROWS = 10 };

/* With fewer rows than this, no spot could pass its test. */
enum { FEWEST_SEARCHED_ROWS = 3 * FEWEST_SPOT_ROWS };

typedef enum { CONDITION_LEVELS, CONDITION_RANGE, CONDITION_MISSING } ConditionKind;

typedef struct {
    const Column *column;
    ConditionKind kind;
    uint32_t levels[MOST_CONDITION_LEVELS]; /* The worst first. */
    size_t level_count;
    Range range; /* Inclusive, and infinite where it is open. */
} SpotCondition;

/* Of all a spot's rows, whether or not other spots share them. */
typedef struct {
    size_t rows;
    double row_share, share; /* Of the rows' weight, and of the squared error. */
    double rmse, bias;
    double rmse_elsewhere; /* Of the rows that are neither in it nor in a spot listed before it. */
} SpotNumbers;

typedef struct {
    SpotCondition conditions[MOST_CONDITIONS];
    size_t condition_count;
    SpotNumbers numbers;
    SpotNumbers tame;    /* Without the wild rows, and after any correction of all rows. */
    double rmse_outside; /* Of the tame rows that are not in it. */
    /* Its RMSE over that of the rest, both without the spots listed before it. */
    double times_elsewhere;
    bool is_shift;        /* Its bias accounts for most of its extra error. */
    bool is_proportional; /* Its predictions are larger by about as much as its misses are. */
} WeakSpot;

/* One model's predictions, and what may explain its misses. */
typedef struct {
    Rows rows;                              /* Of the table, in any order. */
    const double *truth, *values, *weights; /* For each of `rows`. `weights` may be NULL. */
    const double *uncorrected; /* The model's own predictions, if `values` are corrected ones. */
    Columns columns;           /* What a condition may be about. */
    Columns labels;            /* Other columns, whose equal values may mark rows that err alike. */
    const Column *group;       /* What the user says that the draws are, or NULL. */
    const double *times;       /* For each row of the table, or NULL. */
    Columns series;            /* What tells apart the rows of one time. */
    Rows wild;                 /* The places of the few rows that decide the score. */
} SpotQuestion;

typedef struct {
    WeakSpot items[MOST_SPOTS]; /* The most excess error first. */
    size_t count;

    SpotNumbers rest;   /* Of the tame rows that are in no spot. */
    Columns explaining; /* The columns along which the misses vary, the most telling first. */
} WeakSpots;

static inline bool is_wild_row(const SpotQuestion *question, size_t place)
{
    for (size_t i = 0; i < question->wild.count; i++)
        if (question->wild.items[i] == place)
            return true;
    return false;
}

/* `row` is a row of the table. */
static inline bool spot_condition_holds(const SpotCondition *condition, size_t row)
{
    double value = condition->column->values[row];
    if (condition->kind == CONDITION_MISSING)
        return isnan(value);
    if (condition->kind == CONDITION_RANGE)
        return range_holds(condition->range, value);
    bool is_listed = false;
    for (size_t i = 0; i < condition->level_count; i++)
        is_listed |= value == condition->levels[i];
    return is_listed;
}

static inline bool spot_holds(const WeakSpot *spot, size_t row)
{
    bool holds = true;
    for (size_t i = 0; i < spot->condition_count; i++)
        holds &= spot_condition_holds(&spot->conditions[i], row);
    return holds;
}

#endif
