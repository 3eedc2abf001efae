/* The columns of a linear model: powers of each number and one-hot levels of each category. */
#ifndef FITPLOT_MODEL_BASIS_H
#define FITPLOT_MODEL_BASIS_H

#include "model/model.h"

typedef struct {
    const Input *input;
    const double *train, *query;
    double level; /* The term is whether the value equals this. NaN for a power. */
    int power;    /* Of (x − centre) / radius. */
    double centre, radius;
    double scale;     /* Brings the term's standard deviation to 1. */
    double mean;      /* Of a power, over all the training rows. */
    bool is_in_table; /* Then `train` is a column of the table, with all its rows. */
} Term;

typedef struct {
    Term *terms;
    size_t count;
} Basis;

/* Powers about the mean span the same curves as plain powers and are far better conditioned. They
 * change the answer only where a penalty or too few rows make it depend on the coefficients. */
Basis *basis_new(Pool *pool, const Problem *problem, Usage usage, int degree, bool about_mean);

/* How many terms belong to the input whose first term is `first`. */
size_t basis_input_terms(const Basis *basis, size_t first);

/* From the slopes of a feature's terms, of which `term` is one, to the coefficients of its plain
 * powers, from the 0th to the `degree`th. */
double *basis_expand_powers(Pool *pool, const Term *term, const double *slopes, size_t degree);

/* Turns the terms' slopes, and the prediction where all terms are 0, into the file's own units. The
 * coefficients are in the order of the terms. */
void basis_equation(const Basis *basis, const double *slopes, double intercept, double unit,
                    Equation *equation);

/* Puts the coefficients in the order of the table's columns. */
void equation_sort(Equation *equation);

#endif
