/* What refits yield: error split into its terms, for some models or over a sweep. */
#ifndef FITPLOT_EVAL_DECOMPOSITION_H
#define FITPLOT_EVAL_DECOMPOSITION_H

#include "base/stats.h"
#include "eval/testing.h"

typedef enum {
    FROM_HALVES,
    FROM_SUBSETS,
    FROM_BOOTSTRAP,
    FROM_KFOLD,
    FROM_SIMULATION,
    FROM_FILE,
    FROM_SHUFFLES /* Any share of the training rows. These overlap, and yield only the error. */
} Refitting;

typedef enum { BIAS_WITH_NOISE, BIAS_RESOLVED, BIAS_UNRESOLVED, BIAS_UNDETECTABLE } BiasState;

enum { MOST_WILD_ROWS = 3 };

/* The few test rows, if any, that carry far more of the error than chance would give them. */
typedef struct {
    size_t count;
    size_t rows[MOST_WILD_ROWS];  /* Places among the test rows, the worst first. */
    size_t lines[MOST_WILD_ROWS]; /* In the file. */
    double shares[MOST_WILD_ROWS];
    double error_of_rest;
} WildRows;

/* Means over the test rows. NaN where unknown. */
typedef struct {
    double error, noise;
    double variance, bias2_plus_noise, bias2; /* As textbooks have them, with divisor R. */
    double variance_corrected, bias2_plus_noise_corrected, bias2_corrected; /* Unbiased. */
    double sampled_error, sampled_noise;
    double train_error;
    double whole_error;    /* Of one fit on all the training rows, as `fit` makes it. */
    double standard_error; /* Of `error`. */
    double bias2_margin;   /* How large chance alone could make the corrected bias². */
    BiasState bias_state;
    bool noise_is_too_large; /* Bias² comes out clearly below zero. */
    bool is_bounded;         /* A noise ceiling splits bias² + noise. */
    double bias2_at_least;   /* Then, what lies above the ceiling. */
    bool bias_is_shown;      /* That is more than sampling error. */
    WildRows wild;
} Totals;

/* An upper bound on the noise, as far as the test rows can estimate it. */
typedef struct {
    double noise;
    double standard_error; /* Widened, so that twice it is a 95% margin upwards. */
    const double *at_row;  /* Rough one by one, and only meant to be averaged. */
    double truth_variance;
    double r2, r2_margin; /* What a model with no other error would reach, and its 95% margin. */
} Ceiling;

static inline double least_error(const Totals *totals, size_t count)
{
    double least = INFINITY;
    for (size_t i = 0; i < count; i++)
        least = fmin(least, totals[i].error);
    return least;
}

/* The corrected bias², with the noise in it where that is unknown. */
static inline double bias_term(const Totals *totals)
{
    return totals->bias_state == BIAS_WITH_NOISE ? totals->bias2_plus_noise_corrected
                                                 : totals->bias2_corrected;
}

/* What the ceiling leaves of a bounded model's bias² + noise: the ceiling, or less if that is less.
 */
static inline double noise_at_most(const Totals *totals)
{
    return fmax(totals->bias2_plus_noise - totals->bias2_at_least, 0);
}

static inline bool bound_may_be_chance(const Totals *totals)
{
    return totals->bias2_at_least > 0 && !totals->bias_is_shown;
}

/* Whether bias_term() is only the scatter of a large variance, and would mislead if it were shown
 * beside an error of `scale`. */
static inline bool bias_is_lost(const Totals *totals, double scale)
{
    double variance = totals->variance_corrected, term = bias_term(totals);
    return variance > 2 * fmax(scale, term) && totals->bias2_margin > fmax(scale / 2, term);
}

/* One model's corrected terms at each test row. */
typedef struct {
    const char *name;
    Totals totals;
    size_t rounds;
    const double *fits; /* A row of predictions per round. */
    double *average, *variance, *error;
    double *bias2;         /* Includes the noise where that is unknown. */
    double *whole_error;   /* NULL if no fit was made on all the training rows. */
    double *draw_errors;   /* The mean squared error of each independent draw: a fit, or a pair. */
    double *draw_products; /* As in Moments. */
    size_t draws;
    Clusters clusters; /* The test rows as independent draws of its errors. */
} Decomposed;

/* What all the models of one decomposition share. */
typedef struct {
    Origin origin;
    const Dataset *dataset; /* NULL in a simulation. */
    Rows rows;              /* The test rows, in the dataset's table. */
    bool unranked; /* The models are ranked elsewhere, so no verdict is drawn or printed. */
    Refitting refitting;
    bool in_pairs; /* The fits come two by two, from disjoint halves. */
    size_t rounds, rows_per_fit;
    size_t
        fewest_rounds; /* Of refits made elsewhere, where `rounds` is the most that a model has. */
    size_t count;      /* Of test rows. */
    Clusters clusters;
    const double *observed;        /* In a simulation, the mean of the observations drawn. */
    const double *observed_spread; /* Their variance. NULL for a file. */
    const double *exact;           /* The noise-free truth, or NULL. */
    const double *noise;           /* The noise variance at each row, or NULL. */
    bool noise_from_replicates;
    double noise_error; /* Its standard error, where it is estimated. */
    bool wants_ceiling;
    const Ceiling *ceiling; /* NULL if there is none. */
    Along along;
    bool fits_are_curves;                 /* Functions of `along` alone. */
    const char *function, *noise_formula; /* Of a simulation. */
    Range range;                          /* Of its x. */
    const double *sample_x, *sample_y;    /* Its first training set. */
} TestSet;

/* With fewer, a mean of squares and its standard error are both too rough to call a bound. */
enum { FEWEST_CEILING_ROWS = 20, FEWEST_CEILING_GROUPS = 4 };

static inline bool is_too_small_for_ceiling(const TestSet *test_set)
{
    return test_set->count < FEWEST_CEILING_ROWS ||
           test_set->clusters.count < FEWEST_CEILING_GROUPS;
}

typedef struct {
    TestSet test_set;
    Decomposed *models;
    size_t model_count;
    const Decomposed *featured; /* The model that a report is about. NULL elsewhere. */
} Decomposition;

/* The model with least error, beside the next. */
typedef struct {
    const Decomposed *best, *next;
    double saving; /* As a share of the next one's error. */
    bool within_sampling_error;
} Comparison;

typedef struct {
    Comparison refits;
    double variance_share; /* Of the refits' saving. */
    Comparison whole;      /* Of fits on all the training rows. Empty if there were none. */
} Verdict;

/* The values that one setting takes. */
typedef struct {
    const char *key;
    const double *values;     /* Rising and distinct. A word counts as infinity. */
    const char *const *words; /* For each value, its word or NULL. */
    size_t count;
    bool as_shares;
    const Param *param; /* NULL for train_size. */
} Variation;

/* What the end of a learning curve says of more rows. */
typedef enum {
    MORE_ROWS_UNTRIED, /* The curve does not go back to half the rows. */
    MORE_ROWS_UNCLEAR,
    MORE_ROWS_HELP_LITTLE,
    MORE_ROWS_MAY_HELP,
    MORE_ROWS_SHOULD_HELP,
} MoreRows;

typedef struct {
    TestSet test_set;
    const char *model;
    Variation variation;
    size_t count;
    const double *values; /* The variation's. */
    Totals *points;
    size_t *rows_per_fit;
    size_t probed_rows;    /* If not 0, the training error comes from this many rows. */
    size_t best, simplest; /* The same point, where no simpler one is as good. */
    size_t judged; /* With a ceiling, the point of least error among those with terms. Only it has a
                    * `bias_is_shown`. */
    bool still_falling;
    double last_gain;    /* The share of the error that the last doubling removed; NaN if none. */
    size_t earlier_rows; /* In a learning curve, the rows before that doubling. */
    MoreRows more_rows;
    /* The best value for fits on all the training rows, and its saving there over the simplest. The
     * saving is 0 unless it is more than sampling error. */
    size_t whole_best;
    double whole_saving;
} Sweep;

static inline bool is_learning_curve(const Sweep *sweep)
{
    return !sweep->variation.param;
}

#endif
