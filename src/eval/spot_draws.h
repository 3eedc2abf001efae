/* Rows that err alike are fewer independent draws than they seem, and less evidence for a spot. */
#ifndef FITPLOT_EVAL_SPOT_DRAWS_H
#define FITPLOT_EVAL_SPOT_DRAWS_H

#include "eval/spot_evidence.h"
#include "eval/spot_sample.h"

/* One way in which the sample's rows may belong together. */
typedef struct {
    Clusters clusters;
    bool are_stretches; /* Of neighbouring rows, which resemble those of the next stretch too. */
    bool may_trend;     /* They follow a number, along which a smooth change is a real finding. */
    /* For each stretch, whether it is the first of one of a few series; or NULL. What differs
     * between those is a finding too, and no likeness of neighbours. */
    const bool *starts_series;
} RowGrouping;

typedef struct {
    RowGrouping *items;
    size_t count;
} RowGroupings;

/* The groupings whose groups differ by more than chance: the values of a column that has many, and
 * stretches of several lengths in time and in the file. */
RowGroupings find_row_groupings(Pool *pool, const SpotQuestion *question, const SpotSample *sample,
                                const Grades *grades);

/* How many times the variance of the grades' sum over `places` exceeds that of independent rows. */
double variance_inflation(Pool *pool, RowGroupings groupings, const Grades *grades, Rows places,
                          GradeKind kind);

#endif
