#include "model/problem.h"

#include "base/parallel.h"
#include "base/sort.h"
#include "base/stats.h"

static void fill_missing(double *values, size_t count, double filler)
{
    for (size_t i = 0; i < count; i++)
        values[i] = isnan(values[i]) ? filler : values[i];
}

static void impute_median(Input *input, const Problem *problem, Pool *scratch)
{
    const double *sorted = sorted_copy(scratch, input->train, problem->rows);
    size_t known = problem->rows;
    while (known && isnan(sorted[known - 1]))
        known--;
    double median = known ? sorted_quantile(sorted, known, 0.5) : 0;
    fill_missing(input->train, problem->rows, median);
    fill_missing(input->query, problem->queries, median);
}

/* Which of the `count` levels get a column of their own, given how many training rows have each. */
static bool *choose_levels(Pool *pool, const double *rows, size_t count)
{
    const uint32_t *commonest = commonest_first(pool, rows, count);
    bool few = count <= LEVELS_NEVER_POOLED || rows[commonest[LEVELS_NEVER_POOLED]] == 0;
    bool *kept = NEW_ZEROS(pool, bool, count);
    for (size_t i = 0; i < MIN(count, MOST_CATEGORY_LEVELS - 1); i++)
        kept[commonest[i]] = rows[commonest[i]] >= (few ? 1 : FEWEST_ROWS_PER_LEVEL);
    return kept;
}

static void renumber(double *values, size_t count, const double *numbers)
{
    for (size_t i = 0; i < count; i++)
        values[i] = numbers[(size_t)values[i]];
}

static void encode_levels(Pool *pool, Input *input, const Problem *problem, Pool *scratch)
{
    const Column *column = input->column;
    size_t missing = column->level_count, count = missing + 1;
    fill_missing(input->train, problem->rows, (double)missing);
    fill_missing(input->query, problem->queries, (double)missing);
    const double *rows = level_counts(scratch, input->train, problem->rows, count);
    const bool *kept = choose_levels(scratch, rows, count);
    double *numbers = NEW_ARRAY(scratch, double, count);
    bool pooled = false;
    for (size_t level = 0; level < count; level++) {
        numbers[level] = (double)input->levels;
        pooled |= !kept[level] && rows[level] > 0;
        if (kept[level])
            APPEND(pool, input->level_names, input->levels) =
                level == missing ? "(missing)" : column->levels[level];
    }
    for (size_t level = 0; level < count; level++)
        if (!kept[level])
            numbers[level] = pooled ? (double)input->levels : LEVEL_UNSEEN;
    if (pooled)
        APPEND(pool, input->level_names, input->levels) = "(rare)";
    renumber(input->train, problem->rows, numbers);
    renumber(input->query, problem->queries, numbers);
}

typedef struct {
    Pool *pool;
    Problem *problem;
    Rows train, query;
} Encoding;

static void encode_input(void *context, size_t index, Pool *scratch)
{
    const Encoding *encoding = context;
    Input *input = &encoding->problem->inputs[index];
    const Column *column = input->column;
    if (column->type == COLUMN_NUMBER && !column->missing && encoding->train.items)
        input->table_rows = encoding->train.items;
    else
        input->train = column_copy(encoding->pool, column, encoding->train);
    input->query = column_copy(encoding->pool, column, encoding->query);
    if (column->levels)
        encode_levels(encoding->pool, input, encoding->problem, scratch);
    else if (column->missing)
        impute_median(input, encoding->problem, scratch);
}

const double *input_values(Pool *pool, const Input *input, size_t rows)
{
    return input->train ? input->train
                        : gather(pool, input->column->values, input->table_rows, rows);
}

static void drop_constant_inputs(Problem *problem)
{
    size_t kept = 0;
    for (size_t i = 0; i < problem->width; i++) {
        const Input *input = &problem->inputs[i];
        size_t same = 1;
        while (same < problem->rows && input_value(input, same) == input_value(input, 0))
            same++;
        if (same < problem->rows)
            problem->inputs[kept++] = problem->inputs[i];
    }
    problem->width = kept;
}

static void set_target(Problem *problem, double *target)
{
    problem->target = target;
    problem->unit = range_unit(range_of(target, problem->rows));
    double shrink = 1 / problem->unit;
    for (size_t row = 0; row < problem->rows; row++)
        target[row] *= shrink;
}

static Problem *new_problem(Pool *pool, double *target, size_t rows, size_t queries, size_t width)
{
    Problem *problem = NEW(pool, Problem);
    *problem = (Problem){
        .rows = rows, .queries = queries, .inputs = NEW_ZEROS(pool, Input, width), .width = width};
    set_target(problem, target);
    return problem;
}

Problem *problem_encode(Pool *pool, const Column *target, Columns features, Rows train, Rows query)
{
    Problem *problem = new_problem(pool, column_copy(pool, target, train), train.count, query.count,
                                   features.count);
    problem->truth = target;
    problem->train = train;
    problem->query = query;
    problem->originals = NEW_ARRAY(pool, Original, features.count);
    problem->original_count = features.count;
    for (size_t i = 0; i < features.count; i++)
        problem->originals[i] = (Original){features.items[i], query};

    features = columns_by_name(pool, features);
    for (size_t i = 0; i < features.count; i++)
        problem->inputs[i] = (Input){.column = features.items[i], .name = features.items[i]->name};
    parallel_for_cells(problem->width, train.count + query.count, encode_input,
                       &(Encoding){pool, problem, train, query});
    drop_constant_inputs(problem);
    return problem;
}

Problem *problem_of_curve(Pool *pool, double *x, double *target, size_t rows, double *query,
                          size_t queries)
{
    Problem *problem = new_problem(pool, target, rows, queries, 1);
    problem->inputs[0].train = x;
    problem->inputs[0].query = query;
    drop_constant_inputs(problem);
    return problem;
}

/* Which of the `queries` that there were gives `column` its value in each of the `total`. */
static Rows sources_after_swaps(Pool *pool, const Column *column, size_t queries, size_t total,
                                const Swap *swaps, size_t count)
{
    Rows sources = {NEW_ARRAY(pool, uint32_t, total), 0};
    for (size_t i = 0; i < queries; i++)
        sources.items[sources.count++] = (uint32_t)i;
    for (const Swap *swap = swaps; swap < swaps + count; swap++) {
        Rows giving = swap->column == column ? swap->donors : swap->rows;
        for (size_t i = 0; i < swap->rows.count; i++)
            sources.items[sources.count++] = (uint32_t)row_at(giving, i);
    }
    return sources;
}

Problem *problem_with_swaps(Pool *pool, const Problem *problem, const Swap *swaps, size_t count)
{
    Problem *longer = pool_copy(pool, problem, 1, sizeof *problem);
    size_t queries = problem->queries;
    for (size_t i = 0; i < count; i++)
        longer->queries += swaps[i].rows.count;
    size_t total = longer->queries;
    longer->query = rows_pick(pool, problem->query,
                              sources_after_swaps(pool, NULL, queries, total, swaps, count));

    longer->inputs = pool_copy(pool, problem->inputs, problem->width, sizeof(Input));
    for (Input *input = longer->inputs; input < longer->inputs + longer->width; input++) {
        Rows sources = sources_after_swaps(pool, input->column, queries, total, swaps, count);
        input->query = gather(pool, input->query, sources.items, total);
        pool_release(pool, sources.items);
    }
    longer->originals =
        pool_copy(pool, problem->originals, problem->original_count, sizeof(Original));
    for (size_t i = 0; i < longer->original_count; i++) {
        Original *original = &longer->originals[i];
        original->query =
            rows_pick(pool, original->query,
                      sources_after_swaps(pool, original->column, queries, total, swaps, count));
    }
    return longer;
}

Problem *problem_with_target(Pool *pool, const Problem *problem, double *target)
{
    Problem *changed = pool_copy(pool, problem, 1, sizeof *problem);
    set_target(changed, target);
    return changed;
}

size_t problem_line(const Problem *problem, size_t row)
{
    return problem->table ? table_line(problem->table, row) : row + 1;
}

double *level_variances(Pool *pool, const Input *input, size_t rows)
{
    double *variances = level_counts(pool, input->train, rows, input->levels);
    for (size_t level = 0; level < input->levels; level++) {
        double share = variances[level] / (double)rows;
        variances[level] = share * (1 - share);
    }
    return variances;
}

size_t problem_one_hot_width(const Problem *problem)
{
    size_t width = 0;
    for (size_t i = 0; i < problem->width; i++)
        width += MAX(problem->inputs[i].levels, 1);
    return width;
}
