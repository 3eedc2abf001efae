/* The models' fast paths against plain ways to the same answer, at every level of vector code. */
#include "support.h"

#include "base/sort.h"
#include "base/vector_level.h"
#include "dataset/probe.h"
#include "model/kdtree.h"
#include "model/spec.h"

static Problem *empty_problem(Pool *pool, size_t rows, size_t queries)
{
    Problem *problem = NEW(pool, Problem);
    *problem = (Problem){
        .rows = rows, .queries = queries, .target = NEW_ZEROS(pool, double, rows), .unit = 1};
    return problem;
}

/* `values` has those of the training rows, and then those of the queries. */
static void add_input(Pool *pool, Problem *problem, double *values, size_t levels)
{
    APPEND(pool, problem->inputs, problem->width) =
        (Input){.train = values, .query = values + problem->rows, .levels = levels};
}

typedef enum { SMOOTH, HEAVY_TAILS, TIES, NEAR_TIES, WITH_CATEGORIES, CLOUD_COUNT } Cloud;

static double draw_coordinate(Cloud cloud, Random *random)
{
    double normal = random_normal(random);
    if (cloud == HEAVY_TAILS)
        return exp(3 * normal);
    if (cloud == TIES)
        return normal > 0;
    if (cloud == NEAR_TIES)
        return (normal > 0) + 1e-4 * random_normal(random);
    return normal;
}

static Problem *cloud_of(Pool *pool, Cloud cloud)
{
    enum { ROWS = 1500, QUERIES = 43, DIMENSIONS = 13, LEVELS = 5 };
    Random random = {cloud};
    Problem *problem = empty_problem(pool, ROWS, QUERIES);
    for (size_t d = 0; d < DIMENSIONS; d++) {
        size_t levels = cloud == WITH_CATEGORIES && d % 4 == 1 ? LEVELS : 0;
        double *values = NEW_ARRAY(pool, double, ROWS + QUERIES);
        for (size_t i = 0; i < ROWS + QUERIES; i++)
            values[i] = levels ? random_below(&random, levels) : draw_coordinate(cloud, &random);
        values[ROWS + 20 + d] = levels ? LEVEL_UNSEEN : 1e6;
        add_input(pool, problem, values, levels);
    }
    return problem;
}

static double *distances2_from(Pool *pool, const Space *space, size_t rows, size_t query)
{
    double *distances2 = NEW_ZEROS(pool, double, rows);
    for (size_t d = 0; d < space->dimensions; d++) {
        const double *costs = space->level_costs[d];
        double own = space->query[d][query];
        double own_cost = costs && own != LEVEL_UNSEEN ? costs[(size_t)own] : 0;
        for (size_t row = 0; row < rows; row++) {
            double other = space->train[d][row];
            if (!costs)
                distances2[row] += (other - own) * (other - own);
            else if (other != own)
                distances2[row] += own_cost + costs[(size_t)other];
        }
    }
    return distances2;
}

static void check_neighbours(Pool *pool, const Problem *problem)
{
    enum { WANTED = 7 };
    Space space = space_new(pool, problem);
    const KdTree *tree = kdtree_new(pool, &space, (Rows){NULL, problem->rows});
    Search *swept = searches_new(pool, tree, NULL, WANTED, problem->queries);
    Search *alone = searches_new(pool, tree, NULL, WANTED, 1);
    search_run_many(pool, swept, 0, problem->queries);
    for (size_t query = 0; query < problem->queries; query++) {
        const double *nearest =
            sorted_copy(pool, distances2_from(pool, &space, problem->rows, query), problem->rows);
        search_run(alone, query);
        for (size_t i = 0; i < WANTED; i++) {
            assert_true(swept[query].found[i].distance2 == nearest[i]);
            assert_int_equal(swept[query].found[i].row, alone->found[i].row);
        }
    }
}

static void screening_loses_no_neighbour(void **state)
{
    for (VectorLevel level = VECTORS_PORTABLE; level <= VECTORS_AVX512; level++) {
        vector_level_limit(level);
        for (Cloud cloud = SMOOTH; cloud < CLOUD_COUNT; cloud++)
            check_neighbours(*state, cloud_of(*state, cloud));
    }
}

static const double *predict(Pool *pool, const char *spec, const Problem *problem)
{
    Strings specs = {0};
    strings_add(pool, &specs, spec);
    return fit_on_all_rows(pool, models_parse(pool, specs).items[0], problem, (Random){0}, NULL);
}

static void every_level_of_vectors_grows_the_same_forest(void **state)
{
    Problem *problem = cloud_of(*state, WITH_CATEGORIES);
    for (size_t row = 0; row < problem->rows; row++)
        problem->target[row] = sin(problem->inputs[0].train[row] * problem->inputs[1].train[row]);
    vector_level_limit(VECTORS_PORTABLE);
    const double *portable = predict(*state, "forest:n_estimators=3", problem);
    vector_level_limit(VECTORS_AVX512);
    assert_memory_equal(portable, predict(*state, "forest:n_estimators=3", problem),
                        problem->queries * sizeof(double));
}

/* Three categories and a number, whose queries are the training rows again. */
static Problem *levels_problem(Pool *pool, bool one_hot, double outlier)
{
    enum { ROWS = 1200, LEVELS = 40, CATEGORIES = 3 };
    Random random = {5};
    Problem *problem = empty_problem(pool, ROWS, ROWS);
    for (size_t input = 0; input <= CATEGORIES; input++) {
        size_t levels = input < CATEGORIES ? LEVELS : 0;
        double *values = NEW_ARRAY(pool, double, 2 * (size_t)ROWS);
        for (size_t row = 0; row < ROWS; row++) {
            values[row] = levels ? random_below(&random, levels) : random_normal(&random);
            values[ROWS + row] = values[row];
            problem->target[row] +=
                levels ? sin(values[row] * (double)(input + 1)) : values[row] / 5;
        }
        if (!levels || !one_hot)
            add_input(pool, problem, values, levels);
        for (size_t level = 0; one_hot && level < levels; level++) {
            double *column = NEW_ARRAY(pool, double, 2 * (size_t)ROWS);
            for (size_t row = 0; row < 2 * (size_t)ROWS; row++)
                column[row] = values[row] == (double)level;
            add_input(pool, problem, column, 0);
        }
    }
    problem->target[0] += outlier;
    return problem;
}

/* One-hot columns are numbers, which are never peeled. */
static void peeling_levels_grows_the_tree_of_their_one_hot_columns(void **state)
{
    const char *specs[] = {"tree:max_depth=9", "tree:max_depth=30", "tree:min_samples_leaf=12",
                           "forest:n_estimators=1,min_samples_split=200"};
    for (size_t outlier = 0; outlier <= 1000; outlier += 1000) {
        const Problem *levels = levels_problem(*state, false, (double)outlier);
        const Problem *one_hot = levels_problem(*state, true, (double)outlier);
        for (size_t i = 0; i < G_N_ELEMENTS(specs); i++) {
            const double *peeled = predict(*state, specs[i], levels);
            const double *plain = predict(*state, specs[i], one_hot);
            for (size_t row = 0; row < levels->rows; row++)
                expect(fabs(peeled[row] - plain[row]) < 1e-9, "%s differs\n", specs[i]);
        }
    }
}
typedef struct {
    Pool *pool;
    const Problem *problem;
    const double *predictions;
} Boosting;

static void boost(void *context)
{
    Boosting *job = context;
    job->predictions = predict(job->pool, "boosting:n_estimators=2", job->problem);
}

static void leaves_split_in_parts_boost_as_whole_ones_do(void **state)
{
    enum { ROWS = 140000, QUERIES = 500, WIDTH = 5 };
    Random random = {9};
    Problem *problem = empty_problem(*state, ROWS, QUERIES);
    for (size_t input = 0; input < WIDTH; input++) {
        double *values = NEW_ARRAY(*state, double, ROWS + QUERIES);
        for (size_t row = 0; row < ROWS + QUERIES; row++)
            values[row] = random_uniform(&random);
        for (size_t row = 0; row < ROWS; row++)
            problem->target[row] += values[row] * values[row] / WIDTH;
        add_input(*state, problem, values, 0);
    }
    Boosting whole = {*state, problem, NULL}, parts = whole;
    Failure failure;
    assert_true(with_threads(1, boost, &whole, &failure));
    assert_true(with_threads(4, boost, &parts, &failure));
    assert_memory_equal(whole.predictions, parts.predictions, QUERIES * sizeof(double));
}

/* Few enough values that each has a bin. Some queries have a level that no training row has. */
static Problem *coarse_problem(Pool *pool)
{
    enum { ROWS = 6000, QUERIES = 5000, LEVELS = 6 };
    Random random = {6};
    Problem *problem = empty_problem(pool, ROWS, QUERIES);
    for (size_t input = 0; input < 5; input++) {
        double *values = NEW_ARRAY(pool, double, ROWS + QUERIES);
        for (size_t i = 0; i < ROWS + QUERIES; i++)
            values[i] = random_below(&random, input ? 20 : LEVELS);
        for (size_t row = 0; row < ROWS; row++)
            problem->target[row] +=
                sin(values[row] / (double)(input + 1)) + 0.1 * random_normal(&random);
        for (size_t i = ROWS; !input && i < ROWS + QUERIES; i += 7)
            values[i] = LEVEL_UNSEEN;
        add_input(pool, problem, values, input ? 0 : LEVELS);
    }
    return problem;
}

static void expect_same_predictions(Pool *pool, const char *spec, const char *other)
{
    const Problem *problem = coarse_problem(pool);
    const double *predictions = predict(pool, spec, problem),
                 *others = predict(pool, other, problem);
    for (size_t i = 0; i < problem->queries; i++)
        assert_near(predictions[i], others[i], 1e-8);
}

static void a_boosted_tree_predicts_from_bins_as_a_tree_does_from_values(void **state)
{
    expect_same_predictions(
        *state, "boosting:n_estimators=1,learning_rate=1,max_depth=4,min_samples_leaf=1",
        "tree:max_depth=4");
}

/* With no limit on leaves, the root is counted for each tree. */
static void an_inherited_root_boosts_as_a_counted_one(void **state)
{
    expect_same_predictions(*state, "boosting:n_estimators=40,max_depth=3,max_leaf_nodes=8",
                            "boosting:n_estimators=40,max_depth=3,max_leaf_nodes=none");
    expect_same_predictions(*state,
                            "bagging:n_estimators=2,estimator=boosting,estimator.max_depth=2,"
                            "estimator.max_leaf_nodes=4",
                            "bagging:n_estimators=2,estimator=boosting,estimator.max_depth=2,"
                            "estimator.max_leaf_nodes=none");
}

static void boosting_sees_a_faint_signal_once_a_strong_one_is_fitted(void **state)
{
    Problem *problem = coarse_problem(*state);
    for (size_t row = 0; row < problem->rows; row++)
        problem->target[row] =
            (problem->inputs[1].train[row] > 9) + 1e-12 * (problem->inputs[2].train[row] > 9);
    const double *predictions =
        predict(*state, "boosting:n_estimators=4,learning_rate=1,max_leaf_nodes=2", problem);
    for (size_t i = 0; i < problem->queries; i++)
        assert_near(predictions[i],
                    (problem->inputs[1].query[i] > 9) + 1e-12 * (problem->inputs[2].query[i] > 9),
                    1e-14);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        POOLED(screening_loses_no_neighbour),
        POOLED(boosting_sees_a_faint_signal_once_a_strong_one_is_fitted),
        POOLED(a_boosted_tree_predicts_from_bins_as_a_tree_does_from_values),
        POOLED(an_inherited_root_boosts_as_a_counted_one),
        POOLED(every_level_of_vectors_grows_the_same_forest),
        POOLED(peeling_levels_grows_the_tree_of_their_one_hot_columns),
        POOLED(leaves_split_in_parts_boost_as_whole_ones_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
