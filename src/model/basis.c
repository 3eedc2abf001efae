#include "model/basis.h"

#include "base/stats.h"
#include "model/pace.h"

static double *power_of(Pool *pool, const Term *term, const double *x, const double *lower,
                        size_t count)
{
    double *values = NEW_ARRAY(pool, double, count);
    for (size_t i = 0; i < count; i++)
        values[i] = (x[i] - term->centre) / term->radius * (lower ? lower[i] : 1);
    return values;
}

static void add_powers(Pool *pool, Term *terms, const Problem *problem, int degree, bool about_mean,
                       Pool *scratch)
{
    const Input *input = terms->input;
    const double *x = input_values(scratch, input, problem->rows);
    Range range = range_of(x, problem->rows);
    /* Near the largest number, a distance from the mean could overflow. */
    bool centred = about_mean && degree > 1 && range_unit(range) < 1e290;
    double centre = centred ? mean_of(x, problem->rows) : 0;
    double radius = range_unit((Range){range.low - centre, range.high - centre});
    bool as_it_is = degree == 1 && radius > 1e-100 && radius < 1e100;
    for (Term *term = terms; term < terms + degree; term++) {
        run_checkpoint();
        int power = (int)(term - terms) + 1;
        *term = (Term){
            input, input->train, input->query, NAN, power, centre, .radius = as_it_is ? 1 : radius};
        if (as_it_is && !input->train) {
            term->train = input->column->values;
            term->is_in_table = true;
        } else if (!as_it_is) {
            term->train = power_of(pool, term, x, power > 1 ? term[-1].train : NULL, problem->rows);
            term->query = power_of(pool, term, input->query, power > 1 ? term[-1].query : NULL,
                                   problem->queries);
        }
        const double *values = as_it_is ? x : term->train;
        term->mean = mean_of(values, problem->rows);
        double deviation = deviation_of(values, problem->rows, term->mean);
        term->scale = deviation > G_MINDOUBLE ? 1 / deviation : 0;
    }
}

static void add_levels(Pool *scratch, Term *terms, const Problem *problem)
{
    const Input *input = terms->input;
    const double *variances = level_variances(scratch, input, problem->rows);
    for (size_t level = 0; level < input->levels; level++)
        terms[level] = (Term){input,
                              input->train,
                              input->query,
                              (double)level,
                              1,
                              0,
                              1,
                              .scale = 1 / sqrt(variances[level])};
}

typedef struct {
    Pool *pool;
    const Problem *problem;
    Term **first_terms;
    int degree;
    bool about_mean;
} Building;

static void add_input(void *context, size_t index, Pool *scratch)
{
    const Building *building = context;
    Term *terms = building->first_terms[index];
    if (terms->input->levels)
        add_levels(scratch, terms, building->problem);
    else
        add_powers(building->pool, terms, building->problem, building->degree, building->about_mean,
                   scratch);
}

Basis *basis_new(Pool *pool, const Problem *problem, Usage usage, int degree, bool about_mean)
{
    Basis *basis = NEW(pool, Basis);
    basis->terms = NEW_ARRAY(
        pool, Term, problem_one_hot_width(problem) + problem->width * (size_t)(degree - 1));
    Building building = {pool, problem, NEW_ARRAY(pool, Term *, problem->width), degree,
                         about_mean};
    for (size_t i = 0; i < problem->width; i++) {
        building.first_terms[i] = &basis->terms[basis->count];
        building.first_terms[i]->input = &problem->inputs[i];
        basis->count += problem->inputs[i].levels ? problem->inputs[i].levels : (size_t)degree;
    }
    pace_preparation(usage.fits, problem->width, problem->rows * (size_t)degree, add_input,
                     &building);
    return basis;
}

size_t basis_input_terms(const Basis *basis, size_t first)
{
    size_t end = first;
    while (end < basis->count && basis->terms[end].input == basis->terms[first].input)
        end++;
    return end - first;
}

/* This is Horner's rule, on polynomials in (x − centre) / radius. */
double *basis_expand_powers(Pool *pool, const Term *term, const double *slopes, size_t degree)
{
    double *plain = NEW_ZEROS(pool, double, degree + 1);
    for (size_t power = degree; power > 0; power--) {
        plain[0] += slopes[power - 1];
        for (size_t k = degree; k > 0; k--)
            plain[k] = (plain[k - 1] - term->centre * plain[k]) / term->radius;
        plain[0] *= -term->centre / term->radius;
    }
    return plain;
}

static const char *term_name(Pool *pool, const Term *term)
{
    const char *name = term->input->name;
    if (term->input->levels)
        return string_printf(pool, "%s=%s", name, term->input->level_names[(size_t)term->level]);
    return term->power > 1 ? string_printf(pool, "%s^%d", name, term->power) : name;
}

static int compare_coefficients(const void *a, const void *b)
{
    size_t first = ((const Coefficient *)a)->position, second = ((const Coefficient *)b)->position;
    return (first > second) - (first < second);
}

void basis_equation(const Basis *basis, const double *slopes, double intercept, double unit,
                    Equation *equation)
{
    Pool *pool = equation->pool;
    equation->items = NEW_ARRAY(pool, Coefficient, basis->count);
    equation->count = basis->count;
    for (size_t first = 0, end; first < basis->count; first = end) {
        const Term *term = &basis->terms[first];
        end = first + basis_input_terms(basis, first);
        const double *values = slopes + first;
        if (!term->input->levels) {
            values = basis_expand_powers(pool, term, values, end - first) + 1;
            intercept += values[-1];
        }
        for (size_t i = first; i < end; i++)
            equation->items[i] =
                (Coefficient){.name = term_name(pool, &basis->terms[i]),
                              .value = values[i - first] * unit,
                              .position = term->input->column->position * basis->count + i,
                              .standard_error = NAN};
    }
    equation->intercept = intercept * unit;
}

void equation_sort(Equation *equation)
{
    qsort(equation->items, equation->count, sizeof(Coefficient), compare_coefficients);
}
