/* Least squares and ridge regression, by QR on centred and scaled columns. */
#include "model/pace.h"
#include "model/solve.h"
#include "model/sparse.h"
#include "model/standard_errors.h"
#include "model/vector.h"

enum { DEGREE, FIT_INTERCEPT, ALPHA };

static const Param params[] = {
    [DEGREE] = {"degree", PARAM_WHOLE, "1", 1, 100,
                .help = "Highest power of each numeric feature; no interactions"},
    [FIT_INTERCEPT] = {"fit_intercept", PARAM_WORD, "true", .words = "true,false",
                       .help = "With false, the fit goes through the origin"},
    [ALPHA] = {"alpha", PARAM_REAL, "1", 0, 1e100, .larger_is_simpler = true,
               .help = "Strength of the penalty on standardised coefficients"},
};

bool linear_has_intercept(const Model *model)
{
    return string_equal(model->settings[FIT_INTERCEPT].word, "true");
}

/* Exact for a constant. */
VECTORISED static double weighted_mean(const System *system, TermColumn column)
{
    double origin = column.values[column.places[0]], sums[LANES] = {0};
    const uint32_t *rows = system->rows.items, *draw_counts = system->fit->sample.draw_counts;
    FOR_LANES(i, lane, system->rows.count, {
        sums[lane] += (int32_t)draw_counts[rows[i]] * (column.values[column.places[i]] - origin);
    });
    return origin + lanes_total(sums) / (double)system->fit->sample.total;
}

/* From the category's first term on. */
static void find_level_means(const System *system, const Term *first, double *means)
{
    Sample sample = system->fit->sample;
    for (size_t i = 0; i < system->rows.count; i++)
        means[(size_t)first->train[system->rows.items[i]]] +=
            sample.draw_counts[system->rows.items[i]];
    for (size_t level = 0; level < first->input->levels; level++)
        means[level] /= (double)sample.total;
}

static void find_mean(void *context, size_t index, Pool *scratch)
{
    const System *system = context;
    const Term *term = term_at(system, index);
    size_t rows = system->fit->problem->rows;
    bool has_each_row_once = system->rows.count == rows && system->fit->sample.total == rows;
    if (term->level == 0)
        find_level_means(system, term, system->means + index);
    else if (isnan(term->level) && term->input && has_each_row_once)
        system->means[index] = term->mean;
    else if (isnan(term->level))
        system->means[index] = weighted_mean(system, term_column(system, term));
}

VECTORISED void system_fill_column(const System *system, size_t index, size_t first, size_t count,
                                   double *restrict column)
{
    const Term *term = term_at(system, index);
    TermColumn source = term_column(system, term);
    const uint32_t *rows = source.places + first;
    const double *roots = system->roots + first, *values = source.values;
    double mean = system->means[index], scale = term->scale, level = term->level;
    if (isnan(level))
        for (size_t i = 0; i < count; i++)
            column[i] = (values[rows[i]] - mean) * scale * roots[i];
    else
        for (size_t i = 0; i < count; i++)
            column[i] = ((values[rows[i]] == level) - mean) * scale * roots[i];
}

static void *reduce_slice(void *context, size_t index, Pool *scratch)
{
    const System *system = context;
    size_t size = system->triangle.size, end = MIN((index + 1) * SLICE_ROWS, system->rows.count);
    Triangle *triangle = NEW(scratch, Triangle);
    *triangle = index == 0 ? system->triangle : triangle_new(scratch, size, 0);
    double *block = NEW_ARRAY(scratch, double, size *BLOCK_ROWS);
    Pace pace = pace_start(1, (double)((end - index * SLICE_ROWS) * size * size));
    for (size_t first = index * SLICE_ROWS; first < end; first += BLOCK_ROWS) {
        if (end - first < BLOCK_ROWS)
            memset(block, 0, size * BLOCK_ROWS * sizeof *block);
        for (size_t j = 0; j < size; j++)
            system_fill_column(system, j, first, MIN(end - first, BLOCK_ROWS),
                               block + j * BLOCK_ROWS);
        triangle_absorb(*triangle, block);
        pace_advance(&pace, (double)(BLOCK_ROWS * size * size));
    }
    return triangle;
}

static void merge_slice(void *context, size_t index, void *triangle, Pool *scratch)
{
    if (index > 0)
        triangle_merge(scratch, ((System *)context)->triangle, *(Triangle *)triangle);
}

/* A category's centred columns sum to zero, which would make every such system singular. The
 * shortest solution has no part in that direction, nor in a level that was not drawn, so equations
 * that say so change nothing and make the system regular. */
static void anchor_levels(const System *system, size_t first, size_t end)
{
    double weight = sqrt((double)system->fit->sample.total);
    double *anchor = NULL;
    for (size_t j = first; j < end; j++) {
        double *row = triangle_row(system->triangle, j);
        if (system->means[j] == 0) {
            row[j] = weight;
            continue;
        }
        if (!anchor)
            anchor = row;
        anchor[j] = weight / system->basis->terms[j].scale;
    }
}

/* The equations that come before the rows': a penalty's, or else the categories' anchors. */
static void start_triangle(System *system, Pool *scratch)
{
    const Basis *basis = system->basis;
    system->triangle = triangle_new(scratch, basis->count + 1, sqrt(system->alpha));
    for (size_t j = 0; j < basis->count; j++)
        if (system->has_intercept && system->alpha == 0 && basis->terms[j].level == 0)
            anchor_levels(system, j, j + basis->terms[j].input->levels);
}

/* With the target as a last column, the triangle's last column is the right-hand side. */
static double *right_hand_side(Pool *pool, Triangle triangle)
{
    size_t terms = triangle.size - 1;
    double *side = NEW_ARRAY(pool, double, terms);
    for (size_t j = 0; j < terms; j++)
        side[j] = triangle_row(triangle, j)[terms];
    return side;
}

void system_reduce(System *system, Pool *scratch)
{
    start_triangle(system, scratch);
    Pace pace = pace_start(0.8, 1);
    parallel_ordered((OrderedLoop){slice_count(system->rows.count), reduce_slice, merge_slice,
                                   system, .backlog = 1, .share = pace_hand_over(&pace, 1)});
}

static double *solve_tall(System *system, Pool *scratch)
{
    system_reduce(system, scratch);
    double *solution = right_hand_side(scratch, system->triangle);
    system->is_regular =
        triangle_solve(scratch, system->triangle, system->basis->count, false, solution);
    return solution;
}

static double *solve_by_products(System *system, Pool *scratch)
{
    start_triangle(system, scratch);
    Triangle triangle = sparse_cross_products(scratch, system);
    triangle_from_products(triangle, system->triangle);
    double *solution = right_hand_side(scratch, triangle);
    triangle_solve_revealed(scratch, triangle, system->basis->count, solution);
    return solution;
}

/* The triangle of Xᵀ. Centred rows sum to zero, so a last, constant term stands in for the
 * intercept; it keeps the triangle regular, and a centred target has no use for it. */
static Triangle reduce_wide(const System *system, Pool *scratch)
{
    size_t terms = system->basis->count, rows = system->rows.count;
    size_t columns = system->has_intercept ? terms + 1 : terms;
    Triangle triangle = triangle_new(scratch, rows, sqrt(system->alpha));
    double *block = NEW_ARRAY(scratch, double, rows *BLOCK_ROWS),
           *column = NEW_ARRAY(scratch, double, rows);
    Pace pace = pace_start(0.6, (double)(terms * rows * rows));
    for (size_t first = 0; first < columns; first += BLOCK_ROWS) {
        memset(block, 0, rows * BLOCK_ROWS * sizeof *block);
        for (size_t j = first; j < MIN(first + BLOCK_ROWS, columns); j++) {
            if (j < terms)
                system_fill_column(system, j, 0, rows, column);
            else
                memcpy(column, system->roots, rows * sizeof *column);
            for (size_t i = 0; i < rows; i++)
                block[i * BLOCK_ROWS + j - first] = column[i];
        }
        triangle_absorb(triangle, block);
        pace_advance(&pace, (double)(BLOCK_ROWS * rows * rows));
    }
    return triangle;
}

/* With more terms than rows, the shortest solution is Xᵀ(XXᵀ + αI)⁺y, and XXᵀ + αI is RᵀR for the
 * triangle of Xᵀ. */
static double *solve_wide(const System *system, Pool *scratch)
{
    size_t terms = system->basis->count, rows = system->rows.count;
    Triangle triangle = reduce_wide(system, scratch);
    double *dual = NEW_ARRAY(scratch, double, rows), *column = NEW_ARRAY(scratch, double, rows);
    system_fill_column(system, terms, 0, rows, dual);
    triangle_solve(scratch, triangle, rows, true, dual);
    triangle_solve(scratch, triangle, rows, false, dual);
    double *solution = NEW_ARRAY(scratch, double, terms);
    Pace pace = pace_start(1, (double)(terms * rows));
    for (size_t j = 0; j < terms; j++) {
        system_fill_column(system, j, 0, rows, column);
        solution[j] = vector_dot(column, dual, rows);
        pace_advance(&pace, (double)rows);
    }
    return solution;
}

/* The sparse methods see only half as many digits as QR, which high powers cannot spare unless a
 * penalty steadies them. So they are kept for systems where they save much. */
static bool is_sparse(const System *system)
{
    enum { MANY_LEVELS = 64, TOO_MANY_FOR_QR = 500, HIGHEST_SAFE_DEGREE = 3 };
    size_t terms = system->basis->count, length = sparse_row_length(system->basis);
    if (terms <= 2 * length + MANY_LEVELS)
        return false;
    bool has_powers = length > system->fit->problem->width;
    if (terms <= TOO_MANY_FOR_QR)
        return !has_powers && system->rows.count > 4 * terms;
    return !has_powers || system->alpha >= 1 ||
           system->fit->model->settings[DEGREE].number <= HIGHEST_SAFE_DEGREE;
}

/* The slopes of the standardised terms. */
static double *solve(System *system, Pool *scratch)
{
    double terms = (double)system->basis->count, rows = (double)system->rows.count;
    bool wide = terms > rows;
    if (!is_sparse(system))
        return wide ? solve_wide(system, scratch) : solve_tall(system, scratch);

    double direct_operations = wide ? 2 * terms * rows * rows : terms * terms * terms / 3;
    double *slopes = sparse_iterate(scratch, system, direct_operations);
    if (slopes)
        return slopes;
    return wide ? solve_wide(system, scratch) : solve_by_products(system, scratch);
}

typedef struct {
    const System *system;
    const double *slopes;
} Predicting;

VECTORISED static void predict_slice(void *context, Slice slice)
{
    const System *system = ((const Predicting *)context)->system;
    const double *slopes = ((const Predicting *)context)->slopes;
    double *restrict predictions = system->fit->predictions;
    double base = system->means[system->basis->count];
    for (size_t j = 0; j < system->basis->count; j++)
        base -= isnan(system->basis->terms[j].level) ? 0 : slopes[j] * system->means[j];
    for (size_t i = slice.start; i < slice.end; i++)
        predictions[i] = base;
    for (size_t j = 0; j < system->basis->count; j++) {
        const Term *term = &system->basis->terms[j];
        run_checkpoint();
        if (isnan(term->level))
            for (size_t i = slice.start; i < slice.end; i++)
                predictions[i] += slopes[j] * (term->query[i] - system->means[j]);
        for (size_t i = slice.start; term->level == 0 && i < slice.end; i++)
            predictions[i] +=
                term->query[i] == LEVEL_UNSEEN ? 0 : slopes[j + (size_t)term->query[i]];
    }
}

System system_of(const Fit *fit, Pool *scratch)
{
    const Basis *basis = fit->prepared;
    System system = {fit,
                     basis,
                     sample_rows(scratch, fit->sample, fit->problem->rows),
                     .target = {.train = fit->problem->target, .level = NAN, .scale = 1},
                     .has_intercept = linear_has_intercept(fit->model),
                     .means = NEW_ZEROS(scratch, double, basis->count + 1),
                     .alpha = fit->model->settings[ALPHA].number};
    Rows train = fit->problem->train;
    system.table_rows = system.rows.count == train.count
                            ? train.items
                            : rows_pick(scratch, train, system.rows).items;
    system.roots = NEW_ARRAY(scratch, double, system.rows.count);
    memory_prefault(system.roots, system.rows.count * sizeof *system.roots);
    for (size_t i = 0; i < system.rows.count; i++)
        system.roots[i] = sqrt(fit->sample.draw_counts[system.rows.items[i]]);
    if (system.has_intercept)
        parallel_for_cells(basis->count + 1, system.rows.count, find_mean, &system);
    return system;
}

static void fit_linear(const Fit *fit, Pool *scratch)
{
    const Basis *basis = fit->prepared;
    System system = system_of(fit, scratch);
    double *slopes = solve(&system, scratch);
    double intercept = system.means[basis->count];
    for (size_t j = 0; j < basis->count; j++) {
        slopes[j] *= basis->terms[j].scale;
        intercept -= slopes[j] * system.means[j];
    }
    parallel_slices(fit->problem->queries, predict_slice, &(Predicting){&system, slopes});
    if (!fit->equation)
        return;
    fit->equation->lacks_intercept = !system.has_intercept;
    basis_equation(basis, slopes, intercept, fit->problem->unit, fit->equation);
    equation_add_standard_errors(&system, scratch);
    equation_sort(fit->equation);
}

static const void *prepare_linear(Pool *pool, const Model *model, const Problem *problem,
                                  Usage usage)
{
    int degree = (int)model->settings[DEGREE].number;
    bool determined = problem->rows > problem->width * (size_t)degree;
    return basis_new(pool, problem, usage, degree,
                     determined && linear_has_intercept(model) &&
                         model->settings[ALPHA].number == 0);
}

static void check_linear(const Model *model, Shape shape)
{
    size_t terms = shape.numbers * (size_t)model->settings[DEGREE].number + shape.levels;
    if (terms > LIMIT_LINEAR_TERMS || MIN(terms, shape.rows) > LIMIT_LINEAR_SYSTEM)
        fail("%s: %zu terms on %zu rows is over the limit of %d terms, or %d with more rows than "
             "that; "
             "lower the degree, or choose --features",
             model->label, terms, shape.rows, LIMIT_LINEAR_TERMS, LIMIT_LINEAR_SYSTEM);
}

const ModelType linear_model = {
    .name = "linear",
    .help = "Least squares",
    .twin = "LinearRegression",
    .fixed = "copy_X=True,tol=1e-6,n_jobs=None|-1,positive=False",
    .params = params,
    .param_count = FIT_INTERCEPT + 1,
    .has_equation = true,
    .usual_sweep = "degree=1..10",
    .effort = 0.1,
    .check = check_linear,
    .prepare = prepare_linear,
    .fit = fit_linear,
};

const ModelType ridge_model = {
    .name = "ridge",
    .help = "Least squares with a penalty, on standardised features",
    .twin = "Ridge",
    .fixed = "copy_X=True,max_iter=None,tol=1e-4,solver=auto|svd|cholesky,"
             "positive=False,random_state=None",
    .params = params,
    .param_count = ALPHA + 1,
    .has_equation = true,
    .usual_sweep = "alpha=0.001..1000",
    .effort = 0.1,
    .check = check_linear,
    .prepare = prepare_linear,
    .fit = fit_linear,
};
