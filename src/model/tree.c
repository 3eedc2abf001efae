/* An exact regression tree. Inputs are ranked once for all refits. */
#include "base/sort.h"
#include "model/grower.h"
#include "model/pace.h"
#include "model/spec.h"

enum { MAX_DEPTH, MIN_SAMPLES_LEAF, MIN_SAMPLES_SPLIT, MAX_FEATURES };

static const Param params[] = {
    [MAX_DEPTH] = {"max_depth", PARAM_WHOLE, "none", 1, 1e6, "none", .staged = true,
                   .help = "Most splits from the root to a leaf"},
    [MIN_SAMPLES_LEAF] = {"min_samples_leaf", PARAM_COUNT_OR_SHARE, "1", 1, 2e9,
                          .larger_is_simpler = true, .help = "Fewest rows in a leaf"},
    [MIN_SAMPLES_SPLIT] = {"min_samples_split", PARAM_COUNT_OR_SHARE, "2", 2, 2e9,
                           .larger_is_simpler = true,
                           .help = "Fewest rows in a node that is split"},
    [MAX_FEATURES] = {"max_features", PARAM_COUNT_OR_SHARE, "none", 1, 2e9, "none,sqrt,log2",
                      .help = "Columns tried at each split"},
};

static void rank_input(void *context, size_t index, Pool *scratch)
{
    const Ranked *ranked = context;
    size_t rows = ranked->problem->rows;
    const double *values = input_values(scratch, &ranked->problem->inputs[index], rows);
    const uint32_t *order = sort_order(scratch, values, rows);
    for (uint32_t i = 0, rank = 0; i < rows; i++) {
        rank += i > 0 && values[order[i]] != values[order[i - 1]];
        ranked->entries[index * rows + i] = (Entry){order[i], rank};
    }
}

static size_t columns_to_try(Setting setting, size_t columns)
{
    double count = setting_count(setting, columns, floor);
    if (setting.word && !string_equal(setting.word, "none"))
        count = string_equal(setting.word, "sqrt") ? sqrt((double)columns) : log2((double)columns);
    return (size_t)CLAMP(count, 1, (double)columns);
}

static size_t fewest_rows_peeled(const Problem *problem)
{
    enum { FEWEST_ROWS = 32, LEVELS_PER_CELL = 8, MOST_INPUTS_PER_CATEGORY = 4 };
    size_t categories = 0, levels = 0;
    for (size_t i = 0; i < problem->width; i++) {
        categories += problem->inputs[i].levels > 0;
        levels += problem->inputs[i].levels;
    }
    if (!categories || categories * MOST_INPUTS_PER_CATEGORY < problem->width)
        return SIZE_MAX;
    return MAX(FEWEST_ROWS, levels / categories / LEVELS_PER_CELL);
}

static const void *prepare_tree(Pool *pool, const Model *model, const Problem *problem, Usage usage)
{
    size_t columns = problem_one_hot_width(problem);
    Ranked *ranked = NEW(pool, Ranked);
    *ranked = (Ranked){problem, NEW_ARRAY(pool, Entry, problem->width * problem->rows),
                       NEW_ARRAY(pool, Candidate, columns),
                       .tried = columns_to_try(model->settings[MAX_FEATURES], columns),
                       .fewest_peeled = fewest_rows_peeled(problem)};
    for (uint32_t i = 0; i < problem->width; i++) {
        bool by_level = ranked->tried < columns && problem->inputs[i].levels;
        for (uint32_t level = 0; level < (by_level ? problem->inputs[i].levels : 1); level++)
            ranked->candidates[ranked->candidate_count++] =
                (Candidate){i, by_level ? level : ANY_LEVEL};
    }
    pace_preparation(usage.fits, problem->width, 8 * problem->rows, rank_input, ranked);
    return ranked;
}

static void load_sample(Grower *grower, Sample sample, Pool *scratch)
{
    const Problem *problem = grower->problem;
    uint32_t *renumbered =
        NEW_ZEROS(scratch, uint32_t, problem->rows); /* From 1; 0 if not drawn. */
    for (uint32_t i = 0; i < grower->rows; i++) {
        uint32_t row = grower->problem_rows[i];
        renumbered[row] = i + 1;
        grower->targets[i] = problem->target[row];
        grower->masses[i] =
            (Mass){sample.draw_counts[row],
                   sample.draw_counts[row] * (problem->target[row] - grower->origin)};
    }
    const Entry *ranked = grower->ranked->entries;
    Entry *next = grower->entries[0];
    for (size_t input = 0; input < problem->width; input++, ranked += problem->rows) {
        run_checkpoint();
        for (size_t i = 0, rows = problem->rows; i < rows; i++) {
            uint32_t number = renumbered[ranked[i].row];
            *next = (Entry){number - 1, ranked[i].rank};
            next += number > 0;
        }
    }
}

static Grower new_grower(const Fit *fit, Pool *scratch)
{
    const Setting *settings = fit->model->settings;
    const Ranked *ranked = fit->prepared;
    Rows rows = sample_rows(scratch, fit->sample, fit->problem->rows);
    size_t cells = fit->problem->width * rows.count;
    Grower grower = {
        .problem = fit->problem,
        .ranked = ranked,
        .rows = rows.count,
        .problem_rows = rows.items,
        .entries = {NEW_ARRAY(scratch, Entry, 2 * cells)},
        .masses = NEW_ARRAY(scratch, Mass, rows.count),
        .targets = NEW_ARRAY(scratch, double, rows.count),
        .origin = sample_mean(fit->sample, rows, fit->problem->target),

        .max_depth = settings[MAX_DEPTH].number,
        .least_leaf = setting_count(settings[MIN_SAMPLES_LEAF], sample_whole(fit->sample), ceil),
        .counts_distinct = fit->sample.limits_count_distinct,
        .nodes = NEW_ARRAY(scratch, Node, 2 * rows.count),
        .vectors = vector_level(),
    };
    grower.entries[1] = grower.entries[0] + cells;
    grower.least_split =
        fmax(setting_count(settings[MIN_SAMPLES_SPLIT], sample_whole(fit->sample), ceil),
             2 * grower.least_leaf);
    load_sample(&grower, fit->sample, scratch);
    return grower;
}

static void grow(Grower *grower);

static void *grow_branch(void *context, size_t index, Pool *scratch)
{
    const Grower *trunk = context;
    Grower branch = *trunk;
    Open top = trunk->open[trunk->open_count + index];
    grower_take_workspace(&branch, top.count, scratch);
    branch.open[branch.open_count++] = top;
    grow(&branch);
    return NULL;
}

static double split_operations(const Grower *grower, size_t rows)
{
    enum { OPERATIONS_PER_CELL = 4 };
    return (double)(OPERATIONS_PER_CELL * rows * grower->problem->width);
}

/* Trees are seldom balanced, so a row is taken to go twice as deep as it would in one that is. */
static double branch_operations(const Grower *grower, size_t rows)
{
    return split_operations(grower, rows) * 2 * log2((double)rows);
}

static void grow(Grower *grower)
{
    enum { FEWEST_BRANCH_ROWS = 1 << 12, MOST_BRANCHES = 64 };
    size_t large = MAX(FEWEST_BRANCH_ROWS, grower->rows / MOST_BRANCHES);
    Pace pace = pace_start(1, branch_operations(grower, grower->open[0].count));
    while (grower->open_count) {
        size_t place = --grower->open_count, rows = grower->open[place].count;
        grower_split(grower, grower->open[place]);
        pace_advance(&pace, split_operations(grower, rows));
        if (grower->open_count == place + 2 &&
            MIN(grower->open[place].count, grower->open[place + 1].count) >= large &&
            parallel_threads_free() > 1) {
            grower->open_count = place;
            double share = pace_hand_over(&pace, branch_operations(grower, rows));
            parallel_ordered((OrderedLoop){2, grow_branch, NULL, grower, .share = share});
        }
    }
    grower_place_thresholds(grower);
}

static void fit_tree(const Fit *fit, Pool *scratch)
{
    Grower grower = new_grower(fit, scratch);
    grower_take_workspace(&grower, grower.rows, scratch);
    grower_add_root(&grower, fit->random);
    grow(&grower);

    const double *depths = fit->stages.owner ? fit->stages.values : &grower.max_depth;
    memset(fit->predictions, 0, fit->stages.count * fit->problem->queries * sizeof(double));
    nodes_add_predictions(grower.nodes, fit->problem, depths, fit->stages.count, fit->predictions);
}

const ModelType tree_model = {
    .name = "tree",
    .help = "A regression tree with exact splits at midpoints",
    .twin = "DecisionTreeRegressor",
    .fixed = "criterion=squared_error,splitter=best,min_weight_fraction_leaf=0,max_leaf_nodes=None,"
             "min_impurity_decrease=0,ccp_alpha=0,monotonic_cst=None,random_state=None",
    .params = params,
    .param_count = G_N_ELEMENTS(params),
    .usual_sweep = "max_depth=1..20",
    .effort = 1,
    .prepare = prepare_tree,
    .fit = fit_tree,
};
