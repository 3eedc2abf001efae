/* How often `diagnose` finds a spot that is there, and one that is not. WEAK_SPOT_RUNS sets the
 * runs of each case and prints the rates, which docs/diagnose.md lists. */
#include "support.h"

#include "eval/diagnosis.h"
#include "eval/given.h"
#include "table/arrays.h"

enum { ROWS = 3000 };

typedef struct {
    Pool *pool;
    Random random;
    Table table;
    size_t rows;
    double *misses; /* Truth − prediction. */
} Trial;

static double *add_uniform(Trial *trial, const char *name)
{
    double *values = NEW_ARRAY(trial->pool, double, trial->rows);
    for (size_t i = 0; i < trial->rows; i++)
        values[i] = random_uniform(&trial->random);
    table_add_numbers(trial->pool, &trial->table, name, values, trial->rows);
    return values;
}

static void add_levels(Trial *trial, const char *name, const uint32_t *levels, size_t count)
{
    const char **names = NEW_ARRAY(trial->pool, const char *, count);
    for (size_t i = 0; i < count; i++)
        names[i] = string_printf(trial->pool, "l%zu", i);
    const char **labels = NEW_ARRAY(trial->pool, const char *, trial->rows);
    for (size_t i = 0; i < trial->rows; i++)
        labels[i] = names[levels[i]];
    table_add_labels(trial->pool, &trial->table, name, labels, trial->rows);
}

static uint32_t *draw_levels(Trial *trial, size_t count)
{
    uint32_t *levels = NEW_ARRAY(trial->pool, uint32_t, trial->rows);
    for (size_t i = 0; i < trial->rows; i++)
        levels[i] = random_below(&trial->random, count);
    return levels;
}

static uint32_t *add_category(Trial *trial, const char *name, size_t count)
{
    uint32_t *levels = draw_levels(trial, count);
    add_levels(trial, name, levels, count);
    return levels;
}

/* Columns that have nothing to do with the misses: a third of them are categories. */
static void add_bystanders(Trial *trial, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *name = string_printf(trial->pool, "other%zu", i);
        if (i % 3 == 2)
            add_category(trial, name, 3 + i % 10);
        else
            add_uniform(trial, name);
    }
}

static void ten_columns(Trial *trial)
{
    add_bystanders(trial, 10);
}

static void hundred_columns(Trial *trial)
{
    add_bystanders(trial, 100);
}

static void cauchy_misses(Trial *trial)
{
    for (size_t i = 0; i < trial->rows; i++)
        trial->misses[i] /= random_normal(&trial->random);
    ten_columns(trial);
}

static void skewed_misses(Trial *trial)
{
    for (size_t i = 0; i < trial->rows; i++)
        trial->misses[i] = exp(1.5 * trial->misses[i]);
    ten_columns(trial);
}

static void mostly_exact(Trial *trial)
{
    for (size_t i = 0; i < trial->rows; i++)
        trial->misses[i] *= random_below(&trial->random, 30) == 0;
    ten_columns(trial);
}

/* Half of the variance is shared within a group, and so are three columns. */
static void add_groups(Trial *trial, const uint32_t *groups, size_t count)
{
    for (size_t column = 0; column < 4; column++) {
        double *of_group = NEW_ARRAY(trial->pool, double, count);
        for (size_t group = 0; group < count; group++)
            of_group[group] = random_normal(&trial->random);
        double *values = NEW_ARRAY(trial->pool, double, trial->rows);
        for (size_t i = 0; i < trial->rows; i++) {
            values[i] = of_group[groups[i]];
            trial->misses[i] += column == 0 ? values[i] : 0;
        }
        if (column > 0)
            table_add_numbers(trial->pool, &trial->table,
                              string_printf(trial->pool, "trait%zu", column), values, trial->rows);
    }
    add_bystanders(trial, 6);
}

static void few_named_groups(Trial *trial)
{
    add_groups(trial, add_category(trial, "clinic", 30), 30);
}

static void many_named_groups(Trial *trial)
{
    add_groups(trial, add_category(trial, "patient", 150), 150);
}

static void unnamed_groups(Trial *trial)
{
    add_groups(trial, draw_levels(trial, 100), 100);
}

static void make_autoregressive(Random *random, double *values, size_t count)
{
    values[0] = random_normal(random);
    for (size_t i = 1; i < count; i++)
        values[i] = 0.9 * values[i - 1] + sqrt(1 - 0.9 * 0.9) * random_normal(random);
}

static void add_steps(Trial *trial)
{
    double *steps = NEW_ARRAY(trial->pool, double, trial->rows);
    for (size_t i = 0; i < trial->rows; i++)
        steps[i] = (double)i;
    table_add_numbers(trial->pool, &trial->table, "step", steps, trial->rows);
}

static void misses_in_runs(Trial *trial)
{
    make_autoregressive(&trial->random, trial->misses, trial->rows);
    add_steps(trial);
    for (size_t i = 0; i < 3; i++) {
        double *values = NEW_ARRAY(trial->pool, double, trial->rows);
        make_autoregressive(&trial->random, values, trial->rows);
        table_add_numbers(trial->pool, &trial->table, string_printf(trial->pool, "slow%zu", i),
                          values, trial->rows);
    }
    add_bystanders(trial, 6);
}

/* Four series, one after another, whose misses are alike from row to row. */
static const uint32_t *add_series(Trial *trial, const char *name)
{
    enum { SERIES = 4 };
    uint32_t *levels = NEW_ARRAY(trial->pool, uint32_t, trial->rows);
    for (size_t i = 0; i < trial->rows; i++)
        levels[i] = (uint32_t)(i * SERIES / trial->rows);
    add_levels(trial, name, levels, SERIES);
    make_autoregressive(&trial->random, trial->misses, trial->rows);
    add_bystanders(trial, 9);
    return levels;
}

static void equal_series(Trial *trial)
{
    add_series(trial, "shop");
}

/* Each of these plants a spot in the columns "a" and, if it has one, "b". */
static void plant_shift(Trial *trial)
{
    const uint32_t *a = add_category(trial, "a", 5);
    const double *b = add_uniform(trial, "b");
    for (size_t i = 0; i < trial->rows; i++)
        trial->misses[i] += a[i] == 0 && b[i] > 0.7 ? 2 : 0;
}

static void shifted_pair(Trial *trial)
{
    plant_shift(trial);
    add_bystanders(trial, 8);
}

static void shifted_ranges(Trial *trial)
{
    const double *a = add_uniform(trial, "a"), *b = add_uniform(trial, "b");
    for (size_t i = 0; i < trial->rows; i++)
        trial->misses[i] -= fabs(a[i] - 0.43) < 0.1 && b[i] < 0.3 ? 2 : 0;
    add_bystanders(trial, 8);
}

static void shifted_among_hundred(Trial *trial)
{
    plant_shift(trial);
    add_bystanders(trial, 98);
}

static void shifted_among_groups(Trial *trial)
{
    many_named_groups(trial);
    for (size_t i = 0; i < trial->rows; i++)
        trial->misses[i] /= G_SQRT2;
    plant_shift(trial);
}

static void shifted_beside_wild_rows(Trial *trial)
{
    for (size_t i = 0; i < trial->rows; i += 100)
        trial->misses[i] *= 50;
    shifted_pair(trial);
}

static void scattered_level(Trial *trial)
{
    const uint32_t *a = add_category(trial, "a", 25);
    for (size_t i = 0; i < trial->rows; i++)
        trial->misses[i] *= a[i] == 0 ? 2 : 1;
    add_bystanders(trial, 9);
}

static void series_of_all_sizes(Trial *trial)
{
    static const double sizes[] = {1, 2, 3, 12};
    const uint32_t *a = add_series(trial, "a");
    for (size_t i = 0; i < trial->rows; i++)
        trial->misses[i] *= sizes[a[i]];
}

typedef struct {
    const char *name;
    void (*make)(Trial *trial);
    size_t rows, runs;
    size_t planted_conditions;
} Case;

static WeakSpots spots_of(Trial *trial)
{
    Pool *pool = trial->pool;
    double *predictions = NEW_ARRAY(pool, double, trial->rows);
    double *truth = NEW_ARRAY(pool, double, trial->rows);
    for (size_t i = 0; i < trial->rows; i++) {
        predictions[i] = 5 * random_normal(&trial->random);
        truth[i] = predictions[i] + trial->misses[i];
    }
    table_add_numbers(pool, &trial->table, "y_true", truth, trial->rows);
    table_add_numbers(pool, &trial->table, "y_pred", predictions, trial->rows);
    table_finish_names(pool, &trial->table);
    Notes notes = {.pool = pool};
    ColumnRequest request = {.purpose = PURPOSE_SCORING, .interval = {.level = NAN}};
    const Dataset *dataset =
        dataset_prepare(pool, &trial->table, NULL, &request, (Models){0}, &notes);
    DiagnosisRequest wanted = {.dataset = dataset,
                               .predictions = predictions_of_columns(pool, dataset, &notes)};
    const ModelDiagnosis *model = diagnosis_of(pool, &wanted, &notes)->models;
    assert_int_equal(model->search, SEARCH_MADE);
    assert_int_equal(model->question.columns.count, trial->table.width - 2);
    return model->spots;
}

static bool is_planted(const WeakSpot *spot, size_t conditions)
{
    return spot->condition_count == conditions &&
           string_equal(spot->conditions[0].column->name, "a") &&
           (conditions == 1 || string_equal(spot->conditions[1].column->name, "b"));
}

typedef struct {
    double found_first, false_found; /* Shares of the runs. */
} Rates;

static Rates rates_of(Pool *pool, const Case *tried)
{
    const char *asked = getenv("WEAK_SPOT_RUNS");
    size_t runs = asked ? strtoul(asked, NULL, 10) : tried->runs, firsts = 0, falses = 0;
    for (size_t seed = 0; seed < runs; seed++) {
        Trial trial = {.pool = pool_new(pool),
                       .random = random_branch((Random){g_str_hash(tried->name)}, seed),
                       .table = {.source = "simulation"},
                       .rows = tried->rows};
        trial.misses = NEW_ARRAY(trial.pool, double, trial.rows);
        for (size_t i = 0; i < trial.rows; i++)
            trial.misses[i] = random_normal(&trial.random);
        tried->make(&trial);
        WeakSpots spots = spots_of(&trial);
        firsts += spots.count && is_planted(&spots.items[0], tried->planted_conditions);
        falses += spots.count > (tried->planted_conditions > 0);
        pool_free(trial.pool);
    }
    Rates rates = {(double)firsts / (double)runs, (double)falses / (double)runs};
    if (asked)
        print_message("%-28s planted first %5.1f%%, another %4.1f%%\n", tried->name,
                      100 * rates.found_first, 100 * rates.false_found);
    return rates;
}

static void with_nothing_to_find_a_spot_is_seldom_reported(void **state)
{
    static const Case cases[] = {
        {"Gaussian", ten_columns, ROWS, 40, 0},
        {"Gaussian, 100 rows", ten_columns, 100, 40, 0},
        {"100 columns", hundred_columns, ROWS, 20, 0},
        {"Cauchy", cauchy_misses, ROWS, 40, 0},
        {"lognormal", skewed_misses, ROWS, 20, 0},
        {"97% exact", mostly_exact, ROWS, 20, 0},
        {"30 groups", few_named_groups, ROWS, 40, 0},
        {"150 groups", many_named_groups, ROWS, 40, 0},
        {"100 groups with no id", unnamed_groups, ROWS, 40, 0},
        {"AR(0.9)", misses_in_runs, ROWS, 40, 0},
        {"AR(0.9), 300 rows", misses_in_runs, 300, 40, 0},
        {"4 series", equal_series, ROWS, 40, 0},
        {"4 series, 400 rows", equal_series, 400, 40, 0},
    };
    double highest = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        highest = fmax(highest, rates_of(*state, &cases[i]).false_found);
    expect(highest <= 0.05, "a case has a false spot in %.0f%% of its runs\n", 100 * highest);
}

static void a_planted_spot_comes_first_and_alone(void **state)
{
    static const Case cases[] = {
        {"level and range", shifted_pair, ROWS, 40, 2},
        {"two ranges", shifted_ranges, ROWS, 40, 2},
        {"among 100 columns", shifted_among_hundred, ROWS, 5, 2},
        {"among 150 groups", shifted_among_groups, ROWS, 20, 2},
        {"beside wild rows", shifted_beside_wild_rows, ROWS, 20, 2},
        {"twice the scatter", scattered_level, ROWS, 20, 1},
        {"series of all sizes", series_of_all_sizes, ROWS, 20, 1},
    };
    Rates worst = {.found_first = 1};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Rates rates = rates_of(*state, &cases[i]);
        worst.found_first = fmin(worst.found_first, rates.found_first);
        worst.false_found = fmax(worst.false_found, rates.false_found);
    }
    expect(worst.found_first >= 0.95 && worst.false_found <= 0.05,
           "a case's spot is first in %.0f%% of its runs, and one has another in %.0f%%\n",
           100 * worst.found_first, 100 * worst.false_found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        POOLED(with_nothing_to_find_a_spot_is_seldom_reported),
        POOLED(a_planted_spot_comes_first_and_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
