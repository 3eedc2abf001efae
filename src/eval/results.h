/* What evaluation yields and figures draw. A figure never knows whether fitplot made the
 * predictions or read them from a file, beyond the words that it prints about their origin. */
#ifndef FITPLOT_EVAL_RESULTS_H
#define FITPLOT_EVAL_RESULTS_H

#include "base/stats.h"
#include "dataset/grouping.h"
#include "dataset/row_names.h"
#include "dataset/test_plan.h"
#include "eval/curve.h"
#include "eval/metrics.h"
#include "model/model.h"

typedef enum {
    TESTED_AS_GIVEN, /* The predictions came with the file. */
    TESTED_ON_TRAINING,
    TESTED_ON_HELD_OUT,

    TESTED_OUT_OF_FOLD,
    TESTED_IN_SIMULATION,
} Testing;

/* Which rows a result is about, and how they were chosen. */
typedef struct {
    Testing testing;
    const char *file; /* Its base name. */
    const char *target;
    const char *unit;   /* The target's, as its cells have it, or "". NULL in a simulation. */
    const char *filter; /* See Table. */
    size_t filtered;
    Joining joining;
    const char *weight; /* The column that weighs the rows, or NULL. */
    size_t read, used, train, test;
    uint32_t seed;
    SplitKind split;
    bool is_users_choice;
    Finding found;
    const char *split_column; /* What ordered, grouped or marked the rows, or NULL. */
    const char *test_mark;    /* What that column calls the test rows, in a file that marks them. */
    bool is_small;            /* That is why it is tested out of fold. */
    size_t folds;             /* 0 without cross-validation. */
    bool folds_shuffled;
} Origin;

/* What a panel runs along. */
typedef struct {
    const char *name; /* NULL for the order of the rows. */
    const double *values;
    ColumnType type;
    const char *const *levels;
    size_t level_count;
    bool is_target;
} Along;

typedef struct {
    size_t place; /* Among the scored rows. */
    RowName name;
    double share;      /* Of the model's squared error. */
    const char *label; /* Its cell in the column of --label, or NULL. */
} WorstRow;

/* How a model stands to one that always predicts the mean. */
typedef enum {
    MEAN_NOT_COMPARED,
    MEAN_ITSELF, /* It predicts one value too. */
    MEAN_BEATEN,
    MEAN_WITHIN_CHANCE,
    MEAN_BETTER,
} MeanStanding;

typedef enum {
    EXTRA_MEDIAN_AE,
    EXTRA_MAX_ERROR,
    EXTRA_MAPE,
    EXTRA_WAPE,
    EXTRA_RMSLE,
    EXTRA_COUNT
} Extra;

typedef struct {
    double value;
    const char *why_undefined; /* NULL unless the value is NaN. */
} ExtraScore;

typedef struct {
    size_t group; /* Its number in the Grouping. */
    size_t rows;
    double r2, rmse, mae, bias;
    Range rmse_interval;        /* 95%. NaN for too few rows. */
    double share;               /* Of the model's squared error. */
    double extras[EXTRA_COUNT]; /* Those that were asked for. */
    double coverage;            /* Of the model's intervals, if it has any. */
} GroupScore;

typedef struct {
    GroupScore *items; /* From the highest RMSE down. */
    size_t count;
    double r2_within;  /* Against each group's own mean. */
    double r2_between; /* What the groups' means alone would score. */
} GroupScores;

/* A model's prediction intervals. */
typedef struct {
    const double *low, *high; /* For each row; NaN where it has none. NULL if the model has none. */
    size_t rows;
    double coverage, width;
    Range coverage_interval; /* 95%. */
    double level, score;     /* Winkler's score. Both are NaN if the level is not known. */
} IntervalScore;

typedef enum { VERSUS_NOT_COMPARED, VERSUS_BETTER, VERSUS_TIE, VERSUS_WORSE } VersusVerdict;

/* A model beside the baseline, on the same rows. */
typedef struct {
    VersusVerdict verdict;
    double mse_difference; /* The model's less the baseline's. */
    Range interval;        /* 95% for all the comparisons together. */
    size_t lacks;          /* Rows that the baseline predicts and it does not. */
} Versus;

/* Scores on some other rows than those that the models are compared on. */
typedef struct {
    size_t rows; /* 0 if there are none. */
    Metrics metrics;
} SideScore;

typedef struct {
    const char *name;
    const double *values;       /* NaN where a model from elsewhere has no prediction. */
    const uint32_t *table_rows; /* In a long file, the model's own row for each of `values`. */
    size_t diverged;            /* How many were infinite. Above 0, the scores are NaN. */
    size_t lacking; /* If above 0, it lacks too many of the others' rows to be ranked. */
    size_t scored;  /* The rows behind `metrics`. */
    Metrics metrics;
    bool logs_target;  /* It is known to be fitted to the target's logarithm. */
    bool errs_in_runs; /* So the interval counts stretches of rows. */
    MeanStanding against_mean;
    double saving_on_mean; /* The share of the training mean's squared error that it saves, or 0. */
    WorstRow *worst_rows;  /* From the largest miss down. */
    size_t worst_count;
    size_t carrying_rows; /* How many of those decide the score. Usually none. */
    Metrics without_carrying_rows;
    ExtraScore extras[EXTRA_COUNT]; /* Those that were asked for. */
    GroupScores groups;
    IntervalScore interval;
    Versus versus;
    const double
        *all_values; /* Before the rows that others lack were left out. NULL if none were. */
    size_t all_count;
    const double *training_values; /* For each of the Predictions' training rows, or NULL. */
    SideScore train;               /* The rows that a file marks as training rows. */
    SideScore own_rows; /* All that it predicts, where the other models lack many of those. */
    double *fold_r2, mean_r2, pooled_r2; /* With cross-validation. */
    Equation *equation;                  /* For a linear model. */
    Curve curve;                         /* Where the Predictions have a sole feature. */
} Predicted;

static inline bool is_ranked(const Predicted *model)
{
    return !model->diverged && !model->lacking;
}

/* The rows that were trained on. They are kept for --show-train, for a split in time, and where a
 * file marks them. */
typedef struct {
    Rows rows; /* In the table. None if they are not kept. */
    const double *truth;
    Along along, time;
} TrainingRows;

typedef struct {
    Origin origin;
    Rows rows; /* In the table. */
    const double *truth;
    const double
        *training_means; /* What `mean` would predict for each row. NULL where that is unknown. */
    Along along;
    Predicted *models;
    size_t model_count;
    Clusters clusters;
    const double *weights; /* Of the rows, with mean 1. NULL without --weight. */
    Grouping grouping;
    Columns kept; /* Those of --keep. */
    TrainingRows training;
    bool has_extra[EXTRA_COUNT];
    const char *baseline; /* The name of the model that `versus` compares with, or NULL. */
    double baseline_mse;
    bool baseline_is_named;    /* By the user. Otherwise it is the best. */
    Strings calendar_features; /* Those that the training rows called for. */
    Along time; /* What put the rows in order, if they were tested in order of a column. */
    const SoleFeature *sole_feature; /* NULL unless models were fitted to one numeric feature. */
} Predictions;

#endif
