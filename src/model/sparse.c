#include "model/sparse.h"

#include "model/pace.h"
#include "model/vector.h"

/* All the levels of a category share one place in a row. */
static size_t terms_in_place(const Term *term)
{
    return isnan(term->level) ? 1 : term->input->levels;
}

size_t sparse_row_length(const Basis *basis)
{
    size_t length = 0;
    for (size_t j = 0; j < basis->count; j += terms_in_place(&basis->terms[j]))
        length++;
    return length;
}

/* The terms that are not zero in a row, in order, with their values. Levels are left uncentred. */
static size_t sparse_row(const System *system, size_t place, size_t *terms, double *values)
{
    size_t count = 0;
    for (size_t j = 0; j <= system->basis->count; count++) {
        const Term *term = term_at(system, j);
        bool is_level = !isnan(term->level);
        TermColumn column = term_column(system, term);
        double value = column.values[column.places[place]];
        terms[count] = is_level ? j + (size_t)value : j;
        values[count] = is_level ? 1 : value - system->means[j];
        j += terms_in_place(term);
    }
    return count;
}

static void standardise_products(const System *system, Triangle products)
{
    double total = (double)system->fit->sample.total;
    for (size_t a = 0; a < products.size; a++) {
        double *row = triangle_row(products, a);
        for (size_t b = a; b < products.size; b++) {
            const Term *first = term_at(system, a), *second = term_at(system, b);
            if (!isnan(first->level) && !isnan(second->level))
                row[b] -= total * system->means[a] * system->means[b];
            row[b] = row[b] * first->scale * second->scale;
        }
    }
}

Triangle sparse_cross_products(Pool *pool, const System *system)
{
    size_t length = sparse_row_length(system->basis) + 1;
    size_t *terms = NEW_ARRAY(pool, size_t, length);
    double *values = NEW_ARRAY(pool, double, length);
    Triangle products = triangle_new(pool, system->basis->count + 1, 0);
    const uint32_t *weights = system->fit->sample.draw_counts;
    Pace pace = pace_start(0.4, (double)(system->rows.count * length * length));
    for (size_t i = 0; i < system->rows.count; i++) {
        size_t row = system->rows.items[i], count = sparse_row(system, i, terms, values);
        for (size_t a = 0; a < count; a++)
            for (size_t b = a; b < count; b++)
                triangle_row(products, terms[a])[terms[b]] += weights[row] * values[a] * values[b];
        pace_advance(&pace, (double)(length * length));
    }
    standardise_products(system, products);
    return products;
}

/* What `slopes` predict for each row, less the mean. */
static void multiply(const System *system, const double *slopes, double *restrict fitted)
{
    const Term *terms = system->basis->terms;
    size_t count = system->rows.count;
    double centring = 0;
    for (size_t j = 0; j < system->basis->count; j++)
        if (!isnan(terms[j].level))
            centring -= slopes[j] * terms[j].scale * system->means[j];
    for (size_t i = 0; i < count; i++)
        fitted[i] = centring;
    for (size_t j = 0; j < system->basis->count; j += terms_in_place(&terms[j])) {
        TermColumn column = term_column(system, &terms[j]);
        if (isnan(terms[j].level)) {
            for (size_t i = 0; i < count; i++)
                fitted[i] += slopes[j] * terms[j].scale *
                             (column.values[column.places[i]] - system->means[j]);
        } else {
            for (size_t i = 0; i < count; i++) {
                size_t level = j + (uint32_t)column.values[column.places[i]];
                fitted[i] += slopes[level] * terms[level].scale;
            }
        }
    }
    for (size_t i = 0; i < count; i++)
        fitted[i] *= system->roots[i];
}

/* The product of each standardised term with `residuals`. */
static void multiply_transposed(const System *system, const double *residuals,
                                double *restrict products)
{
    const Term *terms = system->basis->terms;
    const double *roots = system->roots;
    size_t count = system->rows.count;
    memset(products, 0, system->basis->count * sizeof *products);
    for (size_t j = 0; j < system->basis->count; j += terms_in_place(&terms[j])) {
        TermColumn column = term_column(system, &terms[j]);
        if (isnan(terms[j].level))
            for (size_t i = 0; i < count; i++)
                products[j] +=
                    roots[i] * residuals[i] * (column.values[column.places[i]] - system->means[j]);
        else
            for (size_t i = 0; i < count; i++)
                products[j + (uint32_t)column.values[column.places[i]]] += roots[i] * residuals[i];
    }
    double total = vector_dot(roots, residuals, count);
    for (size_t j = 0; j < system->basis->count; j++) {
        if (!isnan(terms[j].level))
            products[j] -= system->means[j] * total;
        products[j] *= terms[j].scale;
    }
}

/* The search starts at zero and moves only along sums of rows, so it ends at the shortest solution
 * however the columns depend on each other. */
typedef struct {
    double *slopes, *gradient, *direction; /* By term. */
    double *residuals, *change;            /* By row. */
    double steepness;                      /* The gradient's square. */
} Descent;

static void turn(const System *system, Descent *descent)
{
    size_t terms = system->basis->count;
    multiply_transposed(system, descent->residuals, descent->gradient);
    vector_add(descent->gradient, -system->alpha, descent->slopes, terms);
    double steepness = vector_dot(descent->gradient, descent->gradient, terms);
    double kept = descent->steepness > 0 ? steepness / descent->steepness : 0;
    for (size_t j = 0; j < terms; j++)
        descent->direction[j] = descent->gradient[j] + kept * descent->direction[j];
    descent->steepness = steepness;
}

static void advance(const System *system, const Descent *descent)
{
    size_t terms = system->basis->count, rows = system->rows.count;
    multiply(system, descent->direction, descent->change);
    double curvature = vector_dot(descent->change, descent->change, rows) +
                       system->alpha * vector_dot(descent->direction, descent->direction, terms);
    double step = descent->steepness / curvature;
    vector_add(descent->slopes, step, descent->direction, terms);
    vector_add(descent->residuals, -step, descent->change, rows);
}

double *sparse_iterate(Pool *pool, const System *system, double direct_operations)
{
    /* A step reads each cell twice, and far more slowly than a direct method's loops would. */
    enum { OPERATIONS_PER_CELL = 16, FEWEST_STEPS_WORTH_TRYING = 100 };
    size_t terms = system->basis->count, rows = system->rows.count;
    double per_step = (double)(OPERATIONS_PER_CELL * rows * sparse_row_length(system->basis));
    size_t steps = (size_t)(direct_operations / per_step);
    if (steps < FEWEST_STEPS_WORTH_TRYING)
        return NULL;

    Descent descent = {.slopes = NEW_ZEROS(pool, double, terms),
                       .gradient = NEW_ARRAY(pool, double, terms),
                       .direction = NEW_ZEROS(pool, double, terms),
                       .residuals = NEW_ARRAY(pool, double, rows),
                       .change = NEW_ARRAY(pool, double, rows)};
    for (size_t i = 0; i < rows; i++)
        descent.residuals[i] =
            system->roots[i] * (system->target.train[system->rows.items[i]] - system->means[terms]);
    /* A gradient of 10⁻¹⁵ times the sizes of the matrix and the target is only rounding. */
    double flat = 1e-30 * (double)(terms * system->fit->sample.total) *
                  vector_dot(descent.residuals, descent.residuals, rows);
    Pace pace = pace_start(0.5, direct_operations);
    for (size_t step = 0; step < steps; step++) {
        turn(system, &descent);
        if (descent.steepness <= flat)
            return descent.slopes;
        advance(system, &descent);
        pace_advance(&pace, per_step);
    }
    return NULL;
}
