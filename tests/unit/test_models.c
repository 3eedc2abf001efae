#include "support.h"

#include "base/sort.h"
#include "eval/sweep.h"
#include "eval/validate.h"

/* Two numbers, one with ties and gaps, a category, and the target. */
static Table *random_table(Pool *pool, size_t rows, size_t levels, Random random)
{
    double *a = NEW_ARRAY(pool, double, rows), *b = NEW_ARRAY(pool, double, rows),
           *y = NEW_ARRAY(pool, double, rows);
    const char **labels = NEW_ARRAY(pool, const char *, rows);
    for (size_t i = 0; i < rows; i++) {
        uint32_t level = random_below(&random, levels);
        a[i] = random_normal(&random);
        b[i] = i % 11 ? (double)random_below(&random, 6) : NAN;
        labels[i] = string_printf(pool, "level %u", level);
        y[i] =
            sin(2 * a[i]) + (isnan(b[i]) ? 0 : b[i] / 3) + level % 3 + random_normal(&random) / 3;
    }
    Table *table = NEW(pool, Table);
    table_add_numbers(pool, table, "a", a, rows);
    table_add_numbers(pool, table, "b", b, rows);
    table_add_labels(pool, table, "kind", labels, rows);
    table_add_numbers(pool, table, "y", y, rows);
    return table;
}

static Study study_of(Pool *pool, const Table *table)
{
    Study study = {
        table, "test", &table->columns[3], {NULL, table->rows}, .plan = {.test_size = 0.3}};
    for (size_t i = 0; i < 3; i++)
        columns_add(pool, &study.features, &table->columns[i]);
    return study;
}

/* Every model, alone and bagged. */
static Models all_models(Pool *pool)
{
    Strings specs = {0};
    for (size_t i = 0; model_types[i]; i++) {
        strings_add(pool, &specs, model_types[i]->name);
        strings_add(
            pool, &specs,
            string_printf(pool, "bagging:n_estimators=2,estimator=%s", model_types[i]->name));
    }
    return models_parse(pool, specs);
}

static void changing_test_rows_moves_no_other_prediction(void **state)
{
    Models models = all_models(*state);
    for (uint64_t seed = 0; seed < 4; seed++) {
        Random random = {seed};
        Table *table = random_table(*state, 200, seed % 2 ? 45 : 4, random);
        Study study = study_of(*state, table);
        study.plan.ordered = seed == 2;
        const Predictions *before = predictions_of_models(*state, &study, models);
        for (size_t i = 0; i < before->rows.count; i += 2) {
            size_t row = before->rows.items[i];
            table->columns[0].values[row] = 1e4 * random_normal(&random);
            table->columns[1].values[row] = i % 4 ? -50 : NAN;
            table->columns[2].values[row] = 0;
            table->columns[3].values[row] = 1e6;
        }
        const Predictions *after = predictions_of_models(*state, &study, models);
        for (size_t model = 0; model < models.count; model++)
            for (size_t i = 1; i < before->rows.count; i += 2)
                expect(before->models[model].values[i] == after->models[model].values[i],
                       "%s leaks\n", models.items[model]->label);
    }
}

static void every_model_follows_a_change_of_units(void **state)
{
    Models models = all_models(*state);
    Table *table = random_table(*state, 150, 4, (Random){8});
    Study study = study_of(*state, table);
    const Predictions *before = predictions_of_models(*state, &study, models);
    for (size_t row = 0; row < table->rows; row++) {
        table->columns[0].values[row] *= 0x1p-700;
        table->columns[3].values[row] *= 0x1p800;
    }
    const Predictions *after = predictions_of_models(*state, &study, models);
    for (size_t model = 0; model < models.count; model++)
        assert_near(after->models[model].metrics.r2, before->models[model].metrics.r2, 1e-12);
}

static double *fit_with(Pool *pool, const char *spec, const Problem *problem, Sample sample,
                        Usage usage)
{
    const Model *model = model_parse(pool, spec);
    double *predictions = NEW_ARRAY(pool, double, problem->queries);
    model_fit(&(Fit){model,
                     problem,
                     model_prepare(pool, model, problem, usage),
                     sample,
                     {1},
                     {.count = 1},
                     predictions,
                     NULL},
              pool);
    return predictions;
}

static Sample bootstrap(Pool *pool, Random *random, size_t rows, Rows *drawn)
{
    uint32_t *weights = NEW_ZEROS(pool, uint32_t, rows);
    *drawn = (Rows){NEW_ARRAY(pool, uint32_t, rows), rows};
    for (size_t i = 0; i < rows; i++)
        weights[drawn->items[i] = random_below(random, rows)]++;
    return (Sample){weights, rows, false};
}

static void a_row_drawn_twice_counts_twice(void **state)
{
    static const char *const specs[] = {"mean", "linear:degree=3", "tree:min_samples_leaf=9",
                                        "tree:max_depth=3,min_samples_split=30"};
    Table *table = random_table(*state, 300, 4, (Random){9});
    Study study = study_of(*state, table);
    study.features.items[1] =
        study.features.items[--study.features.count]; /* A median depends on the rows. */
    Rows all = {NULL, table->rows}, drawn;
    Sample sample = bootstrap(*state, &(Random){10}, all.count, &drawn);
    for (size_t i = 0; i < G_N_ELEMENTS(specs); i++) {
        const double *weighted = fit_with(
            *state, specs[i], study_problem(*state, &study, all, drawn), sample, (Usage){1, 1});
        const double *repeated =
            fit_with(*state, specs[i], study_problem(*state, &study, drawn, drawn),
                     sample_of_all(*state, drawn.count), (Usage){1, 1});
        for (size_t row = 0; row < drawn.count; row++)
            assert_near(weighted[row], repeated[row], 1e-10);
    }
}

static Problem *random_problem(Pool *pool, Random *random, size_t rows, size_t queries,
                               size_t width)
{
    Problem *problem = NEW(pool, Problem);
    *problem = (Problem){
        rows, queries, NEW_ZEROS(pool, Input, width), width, NEW_ARRAY(pool, double, rows), 1};
    for (size_t j = 0; j < width; j++) {
        double *values = problem->inputs[j].train = NEW_ARRAY(pool, double, rows + queries);
        problem->inputs[j].query = values + rows;
        for (size_t i = 0; i < rows + queries; i++)
            values[i] = (double)(j + 1) * random_normal(random);
    }
    for (size_t i = 0; i < rows; i++)
        problem->target[i] = random_normal(random);
    return problem;
}

static double brute_force_neighbours(Pool *pool, const Problem *problem, Rows drawn, size_t query,
                                     size_t k)
{
    double *distances = NEW_ZEROS(pool, double, drawn.count), sum = 0;
    for (const Input *input = problem->inputs; input < problem->inputs + problem->width; input++) {
        double deviation =
            deviation_of(input->train, problem->rows, mean_of(input->train, problem->rows));
        for (size_t i = 0; i < drawn.count; i++)
            distances[i] +=
                pow((input->train[drawn.items[i]] - input->query[query]) / deviation, 2);
    }
    const uint32_t *nearest = sort_order(pool, distances, drawn.count);
    for (size_t i = 0; i < k; i++)
        sum += problem->target[drawn.items[nearest[i]]];
    return sum / (double)k;
}

/* By the tree, by a scan and from shared lists, one of which is told to expect far fuller samples.
 */
static void every_way_of_finding_neighbours_is_exact(void **state)
{
    static const Usage usages[] = {{1, 1}, {50, 1}, {50, 4}};
    Random random = {11};
    for (size_t width = 1; width <= 16; width *= 4) {
        const Problem *problem = random_problem(*state, &random, 1500 + width, 60, width);
        Rows drawn;
        Sample sample = bootstrap(*state, &random, problem->rows, &drawn);
        for (size_t i = 0; i < G_N_ELEMENTS(usages); i++) {
            const double *predictions =
                fit_with(*state, "knn:n_neighbors=7", problem, sample, usages[i]);
            for (size_t query = 0; query < problem->queries; query++)
                assert_near(predictions[query],
                            brute_force_neighbours(*state, problem, drawn, query, 7), 1e-12);
        }
    }
}

static double squared_error(const double *predictions, const double *target, size_t rows)
{
    double sum = 0;
    for (size_t i = 0; i < rows; i++)
        sum += (predictions[i] - target[i]) * (predictions[i] - target[i]);
    return sum;
}

static double best_stump_error(const Problem *problem)
{
    double best = INFINITY;
    for (const Input *input = problem->inputs; input < problem->inputs + problem->width; input++) {
        for (size_t cut = 0; cut < problem->rows; cut++) {
            double sums[2] = {0}, counts[2] = {0}, squares = 0;
            for (size_t i = 0; i < problem->rows; i++) {
                sums[input->train[i] > input->train[cut]] += problem->target[i];
                counts[input->train[i] > input->train[cut]]++;
                squares += problem->target[i] * problem->target[i];
            }
            best =
                fmin(best, squares - sums[0] * sums[0] / counts[0] - sums[1] * sums[1] / counts[1]);
        }
    }
    return best;
}

static Problem *queried_on_itself(Problem *problem)
{
    problem->queries = problem->rows;
    for (size_t j = 0; j < problem->width; j++)
        problem->inputs[j].query = problem->inputs[j].train;
    return problem;
}

static void a_stump_is_the_best_of_all_splits(void **state)
{
    static const char *const stumps[] = {
        "tree:max_depth=1",
        "boosting:n_estimators=1,learning_rate=1,max_leaf_nodes=2,min_samples_leaf=1"};
    Random random = {12};
    for (size_t trial = 0; trial < 40; trial++) {
        const Problem *problem =
            queried_on_itself(random_problem(*state, &random, 5 + 4 * trial, 0, 1 + trial % 6));
        const double *predictions = fit_with(*state, stumps[trial % 2], problem,
                                             sample_of_all(*state, problem->rows), (Usage){1, 1});
        assert_near(squared_error(predictions, problem->target, problem->rows),
                    best_stump_error(problem), 1e-9);
    }
}

/* At the least squares, the residuals are orthogonal to every column; a penalty leaves α·slope. */
static void least_squares_solves_the_normal_equations(void **state)
{
    static const size_t shapes[][2] = {{70000, 3}, {300, 40}, {30, 200}};
    Random random = {13};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        Problem *problem =
            queried_on_itself(random_problem(*state, &random, shapes[i][0], 0, shapes[i][1]));
        problem->inputs[1] = problem->inputs[0];
        const double *fitted = fit_with(*state, "linear", problem,
                                        sample_of_all(*state, problem->rows), (Usage){1, 1});
        for (size_t j = 0; j < problem->width; j++) {
            double product = 0;
            for (size_t row = 0; row < problem->rows; row++)
                product +=
                    (problem->target[row] - fitted[row]) * (1 + problem->inputs[j].train[row]);
            assert_near(product, 0, 1e-8);
        }
    }
}

static void many_levels_give_each_level_its_mean(void **state)
{
    Table *table = random_table(*state, 3000, 150, (Random){14});
    Study study = study_of(*state, table);
    study.features = (Columns){study.features.items + 2, 1};
    study.plan.test_size = 0;
    const Predictions *fit = predictions_of_models(
        *state, &study, models_parse(*state, string_split(*state, "linear", ' ')));
    double sums[150] = {0};
    for (size_t row = 0; row < table->rows; row++)
        sums[(size_t)table->columns[2].values[row]] += fit->truth[row] - fit->models[0].values[row];
    for (size_t level = 0; level < 150; level++)
        assert_near(sums[level], 0, 1e-8);
}

static void a_staged_sweep_equals_separate_fits(void **state)
{
    static const char *const sweeps[][2] = {
        {"tree:max_features=2", "max_depth"},
        {"knn:weights=distance", "n_neighbors"},
        {"boosting:min_samples_leaf=3", "n_estimators"},
        {"bagging:estimator=ridge", "n_estimators"},
        {"forest:n_estimators=3", "max_depth"},
        {"bagging:estimator=bagging", "estimator.n_estimators"},
    };
    Study study = study_of(*state, random_table(*state, 300, 5, (Random){15}));
    const Experiment *experiment = experiment_resample(
        *state, &study, (ResamplingPlan){FROM_HALVES, 6, .noise_deviation = NAN}, true, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(sweeps); i++) {
        const Model *model = model_parse(*state, sweeps[i][0]);
        const Sweep *sweep = sweep_run(
            *state, experiment, model,
            variation_parse(*state, model, string_printf(*state, "%s=1,2,5,9", sweeps[i][1])));
        for (size_t point = 0; point < sweep->count; point++) {
            const Model *alone =
                model_parse(*state, string_printf(*state, "%s,%s=%g", sweeps[i][0], sweeps[i][1],
                                                  sweep->values[point]));
            const Totals *totals =
                &decompose_models(*state, experiment, (Models){&alone, 1}, false)->models[0].totals;
            assert_near(sweep->points[point].error, totals->error, 0);
            assert_near(sweep->points[point].variance, totals->variance, 0);
            assert_near(sweep->points[point].train_error, totals->train_error, 0);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        POOLED(changing_test_rows_moves_no_other_prediction),
        POOLED(every_model_follows_a_change_of_units),
        POOLED(a_row_drawn_twice_counts_twice),
        POOLED(every_way_of_finding_neighbours_is_exact),
        POOLED(a_stump_is_the_best_of_all_splits),
        POOLED(least_squares_solves_the_normal_equations),
        POOLED(many_levels_give_each_level_its_mean),
        POOLED(a_staged_sweep_equals_separate_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
