#include "eval/stepwise.h"

#include "base/parallel.h"
#include "base/sort.h"
#include "model/vector.h"

enum {
    POWERS = 3,          /* Of a number itself. Waves over its rank follow them. */
    FEWEST_FACTORS = 12, /* Of one input. With few inputs, each can have more. */
    MOST_FACTORS = 32,
    FACTORS_OF_ALL = 128,
    MOST_FACTORS_IN_TERM = 4,
    MOST_TERMS = 100,
    MOST_PARENTS = 16,
    LEADING_INPUTS = 6, /* These are tried in products even if they do nothing alone. */
    TRIED_PER_ROUND = 24,
    MOST_ROUNDS = 12,
};

/* Columns that are orthonormal over their first `rows` values. The query rows come after those. */
typedef struct {
    double **columns;
    size_t count, rows, length;
} Frame;

/* The functions of each input, over the training rows and then the queries. */
typedef struct {
    const Problem *problem;
    Pool *pool;
    Frame *of_input; /* The first column of each is the constant. */
} Factors;

typedef struct {
    const double *values;
    size_t input, order;
} Factor;

typedef struct {
    const Factor *factors[MOST_FACTORS_IN_TERM];
    size_t count;
} Product;

/* Removes from `column` what the frame explains, and scales it to length 1. False if next to
 * nothing is left. */
VECTORISED static bool orthonormalise(const Frame *frame, double *column, size_t length)
{
    double before = vector_dot(column, column, frame->rows);
    for (size_t j = 0; j < frame->count; j++)
        vector_add(column, -vector_dot(column, frame->columns[j], frame->rows), frame->columns[j],
                   length);
    double after = vector_dot(column, column, frame->rows);
    if (after <= 1e-7 * before)
        return false;
    double scale = 1 / sqrt(after);
    for (size_t i = 0; i < length; i++)
        column[i] *= scale;
    return true;
}

static void frame_add(Pool *pool, Frame *frame, const double *values)
{
    double *column = pool_copy(pool, values, frame->length, sizeof *column);
    if (orthonormalise(frame, column, frame->length))
        APPEND(pool, frame->columns, frame->count) = column;
}

static Frame frame_of_constant(Pool *pool, size_t rows, size_t queries)
{
    Frame frame = {.rows = rows, .length = rows + queries};
    double *constant = NEW_ARRAY(pool, double, frame.length);
    for (size_t i = 0; i < frame.length; i++)
        constant[i] = 1 / sqrt((double)rows);
    APPEND(pool, frame.columns, frame.count) = constant;
    return frame;
}

static double input_at(const Input *input, size_t rows, size_t place)
{
    return place < rows ? input_value(input, place) : input->query[place - rows];
}

/* Adds Chebyshev's polynomials of `x`, which lies between −1 and 1, from the first on. */
static void add_polynomials(Pool *pool, Frame *frame, const double *x, size_t count, Pool *scratch)
{
    double *current = pool_copy(scratch, x, frame->length, sizeof *x);
    double *previous = NEW_ARRAY(scratch, double, frame->length);
    for (size_t i = 0; i < frame->length; i++)
        previous[i] = 1;
    for (size_t degree = 1; degree <= count; degree++) {
        frame_add(pool, frame, current);
        for (size_t i = 0; i < frame->length; i++) {
            double next = 2 * x[i] * current[i] - previous[i];
            previous[i] = current[i];
            current[i] = next;
        }
    }
}

/* Where `value` lies among the quantiles, from −1 to 1. Between them it runs straight, since exact
 * ranks would be jagged. */
static double place_among(const double *quantiles, size_t count, double value)
{
    size_t above = CLAMP(sorted_rank(quantiles, count, value), 1, count - 1);
    double width = quantiles[above] - quantiles[above - 1];
    double within = width > 0 ? (value - quantiles[above - 1]) / width : 0;
    return 2 * ((double)above - 1 + within) / (double)(count - 1) - 1;
}

/* Powers follow the usual formulas exactly. Waves over the rank follow any other curve, however
 * skewed the input is. Neither goes beyond the training rows' range. */
static void add_curves(Pool *pool, Frame *frame, const Input *input, size_t count, Pool *scratch)
{
    enum { QUANTILES = 9 };
    const double *sorted =
        sorted_copy(scratch, input_values(scratch, input, frame->rows), frame->rows);
    double unit = range_unit((Range){sorted[0], sorted[frame->rows - 1]}), quantiles[QUANTILES];
    for (size_t i = 0; i < QUANTILES; i++)
        quantiles[i] = sorted[i * (frame->rows - 1) / (QUANTILES - 1)] / unit;
    const double ends[] = {quantiles[0], quantiles[QUANTILES - 1]};
    double *scaled = NEW_ARRAY(scratch, double, frame->length);
    double *ranked = NEW_ARRAY(scratch, double, frame->length);
    for (size_t i = 0; i < frame->length; i++) {
        double value = fmin(fmax(input_at(input, frame->rows, i) / unit, ends[0]), ends[1]);
        scaled[i] = place_among(ends, 2, value);
        ranked[i] = place_among(quantiles, QUANTILES, value);
    }
    add_polynomials(pool, frame, scaled, POWERS, scratch);
    add_polynomials(pool, frame, ranked, count - POWERS, scratch);
}

static void add_commonest_levels(Pool *pool, Frame *frame, const Input *input, size_t count,
                                 Pool *scratch)
{
    const uint32_t *levels = commonest_first(
        scratch, level_counts(scratch, input->train, frame->rows, input->levels), input->levels);
    double *is_level = NEW_ARRAY(scratch, double, frame->length);
    for (size_t j = 0; j < MIN(input->levels, count); j++) {
        for (size_t i = 0; i < frame->length; i++)
            is_level[i] = input_at(input, frame->rows, i) == levels[j];
        frame_add(pool, frame, is_level);
    }
}

static void prepare_input(void *context, size_t index, Pool *scratch)
{
    const Factors *factors = context;
    const Problem *problem = factors->problem;
    Frame *frame = &factors->of_input[index];
    *frame = frame_of_constant(factors->pool, problem->rows, problem->queries);
    size_t count = CLAMP(FACTORS_OF_ALL / problem->width, FEWEST_FACTORS, MOST_FACTORS);
    if (problem->inputs[index].levels)
        add_commonest_levels(factors->pool, frame, &problem->inputs[index], count, scratch);
    else
        add_curves(factors->pool, frame, &problem->inputs[index], count, scratch);
}

static const void *prepare_stepwise(Pool *pool, const Model *model, const Problem *problem,
                                    Usage usage)
{
    Factors *factors = NEW(pool, Factors);
    *factors = (Factors){problem, pool, NEW_ARRAY(pool, Frame, problem->width)};
    parallel_for_cells(problem->width, FEWEST_FACTORS * (problem->rows + problem->queries),
                       prepare_input, factors);
    return factors;
}

/* One fit, on the rows that it drew. */
typedef struct {
    Pool *pool;
    Factor *factors; /* Each has a mean square of about 1. */
    size_t factor_count;
    Frame frame;
    Product *terms; /* For each column of the frame. */
    double *gains;
    double *residuals; /* At the queries, which have no target, they are minus the predictions. */
    double *column;    /* Room to work in. */
} Search;

typedef struct {
    Product *products;
    double *scores;
    size_t count;
} Candidates;

static void gather_factors(Search *search, const Factors *all, Rows drawn)
{
    size_t rows = all->problem->rows;
    double scale = sqrt((double)rows);
    for (size_t input = 0; input < all->problem->width; input++) {
        for (size_t j = 1; j < all->of_input[input].count; j++) {
            const double *source = all->of_input[input].columns[j];
            double *values = NEW_ARRAY(search->pool, double, search->frame.length);
            for (size_t i = 0; i < search->frame.length; i++)
                values[i] =
                    scale * source[i < drawn.count ? drawn.items[i] : rows + i - drawn.count];
            APPEND(search->pool, search->factors, search->factor_count) =
                (Factor){.values = values, .input = input, .order = j};
        }
    }
}

VECTORISED static void multiply_out(Product product, size_t length, double *restrict column)
{
    for (size_t i = 0; i < length; i++)
        column[i] = 1;
    for (size_t j = 0; j < product.count; j++) {
        const double *values = product.factors[j]->values;
        for (size_t i = 0; i < length; i++)
            column[i] *= values[i];
    }
}

/* Scores `parent` times each factor by how it runs with the residuals. That is quick, and near
 * enough to what the product would gain. Only the smoothest factors multiply others. */
VECTORISED static void add_candidates(const Search *search, Product parent, Candidates *candidates)
{
    size_t rows = search->frame.rows;
    double *weighted = search->column;
    multiply_out(parent, rows, weighted);
    double size = vector_dot(weighted, weighted, rows);
    for (size_t i = 0; i < rows; i++)
        weighted[i] *= search->residuals[i];
    for (size_t j = 0; j < search->factor_count && size > 0; j++) {
        const Factor *factor = &search->factors[j];
        if (parent.count && factor->order > POWERS)
            continue;
        Product product = parent;
        product.factors[product.count++] = factor;
        double overlap = vector_dot(weighted, factor->values, rows);
        candidates->scores[candidates->count] = overlap * overlap / size;
        candidates->products[candidates->count++] = product;
    }
}

static Candidates find_candidates(Pool *pool, const Search *search)
{
    size_t most = (1 + LEADING_INPUTS + MOST_PARENTS) * search->factor_count, parents = 0;
    Candidates candidates = {NEW_ARRAY(pool, Product, most), NEW_ARRAY(pool, double, most), 0};
    add_candidates(search, (Product){0}, &candidates);
    for (const Factor *factor = search->factors; factor < search->factors + search->factor_count;
         factor++)
        if (factor->order == 1 && factor->input < LEADING_INPUTS)
            add_candidates(search, (Product){{factor}, 1}, &candidates);
    const uint32_t *strongest = commonest_first(pool, search->gains, search->frame.count);
    for (size_t i = 0; i < search->frame.count && parents < MOST_PARENTS; i++) {
        Product term = search->terms[strongest[i]];
        if (term.count > 0 && term.count < MOST_FACTORS_IN_TERM) {
            add_candidates(search, term, &candidates);
            parents++;
        }
    }
    return candidates;
}

/* Takes the frame's last column out of the residuals. */
VECTORISED static void absorb_last(Search *search, Product term)
{
    size_t last = search->frame.count - 1;
    const double *column = search->frame.columns[last];
    double slope = vector_dot(column, search->residuals, search->frame.rows);
    vector_add(search->residuals, -slope, column, search->frame.length);
    search->terms[last] = term;
    search->gains[last] = slope * slope;
}

/* The bar is low, as a needless term adds variance but no bias. It is higher for products, of which
 * there are many more to be lucky. */
VECTORISED static bool is_worth_adding(const Search *search, Product term)
{
    const double bar_for_factor = 3, bar_for_product = 10;
    size_t rows = search->frame.rows;
    multiply_out(term, rows, search->column);
    if (!orthonormalise(&search->frame, search->column, rows))
        return false;
    double slope = vector_dot(search->column, search->residuals, rows);
    double unexplained = vector_dot(search->residuals, search->residuals, rows) /
                         (double)(rows - search->frame.count);
    return slope * slope > (term.count > 1 ? bar_for_product : bar_for_factor) * unexplained;
}

/* Returns whether any term was added. */
static bool add_best_terms(Search *search)
{
    Pool *scratch = pool_new(search->pool);
    Candidates candidates = find_candidates(scratch, search);
    const uint32_t *order = commonest_first(scratch, candidates.scores, candidates.count);
    size_t before = search->frame.count, most = MIN(MOST_TERMS, search->frame.rows / 3);
    for (size_t i = 0; i < MIN(candidates.count, TRIED_PER_ROUND); i++) {
        Product term = candidates.products[order[i]];
        if (search->frame.count >= most || !is_worth_adding(search, term))
            continue;
        multiply_out(term, search->frame.length, search->column);
        frame_add(search->pool, &search->frame, search->column);
        absorb_last(search, term);
    }
    pool_free(scratch);
    return search->frame.count > before;
}

static void fit_stepwise(const Fit *fit, Pool *scratch)
{
    const Problem *problem = fit->problem;
    Rows drawn = sample_rows(scratch, fit->sample, problem->rows);
    Search search = {.pool = scratch,
                     .frame = frame_of_constant(scratch, drawn.count, problem->queries),
                     .terms = NEW_ARRAY(scratch, Product, MOST_TERMS),
                     .gains = NEW_ARRAY(scratch, double, MOST_TERMS),
                     .residuals = NEW_ZEROS(scratch, double, drawn.count + problem->queries),
                     .column = NEW_ARRAY(scratch, double, drawn.count + problem->queries)};
    gather_factors(&search, fit->prepared, drawn);
    for (size_t i = 0; i < drawn.count; i++)
        search.residuals[i] = problem->target[drawn.items[i]];
    absorb_last(&search, (Product){0});
    for (size_t round = 0; round < MOST_ROUNDS; round++) {
        run_checkpoint();
        if (!add_best_terms(&search))
            break;
    }
    for (size_t i = 0; i < problem->queries; i++)
        fit->predictions[i] = -search.residuals[drawn.count + i];
}

const ModelType stepwise_model = {
    .name = "stepwise",
    .prepare = prepare_stepwise,
    .fit = fit_stepwise,
};
