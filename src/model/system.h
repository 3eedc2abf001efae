/* The equations of one linear fit. Each row is weighted by the root of how often it was drawn. */
#ifndef FITPLOT_MODEL_SYSTEM_H
#define FITPLOT_MODEL_SYSTEM_H

#include "model/basis.h"
#include "model/triangle.h"

typedef struct {
    const Fit *fit;
    const Basis *basis;
    Rows rows;
    const uint32_t *table_rows; /* The same rows, for the terms that are still in the table. */
    double *roots;
    Term target;
    bool has_intercept;
    double *means; /* Of the terms, then of the target. Without an intercept, they are all 0. */
    double alpha;
    Triangle triangle;
    bool is_regular; /* The triangle is that of the terms' QR factorisation, and has full rank. */
} System;

/* The target follows the last term. */
static inline const Term *term_at(const System *system, size_t index)
{
    return index < system->basis->count ? &system->basis->terms[index] : &system->target;
}

/* A term's value in the system's row i is values[places[i]]. */
typedef struct {
    const double *values;
    const uint32_t *places;
} TermColumn;

static inline TermColumn term_column(const System *system, const Term *term)
{
    return (TermColumn){term->train, term->is_in_table ? system->table_rows : system->rows.items};
}

bool linear_has_intercept(const Model *model);

/* Finds the rows, their weights and the means, but not yet the triangle. */
System system_of(const Fit *fit, Pool *scratch);

/* One term's centred, scaled and weighted values at `count` of the rows, from place `first` on. */
void system_fill_column(const System *system, size_t index, size_t first, size_t count,
                        double *restrict column);

/* Makes the triangle of all the terms and the target. */
void system_reduce(System *system, Pool *scratch);

#endif
