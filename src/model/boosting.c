/* Gradient boosting on binned inputs: trees grow best leaf first, each fitted to what the earlier
 * ones left. Only a split's smaller child is counted; the other's histogram is the difference. */
#include "base/stats.h"
#include "model/histogram.h"
#include "model/pace.h"
#include "model/partition.h"

enum { N_ESTIMATORS, LEARNING_RATE, MAX_LEAF_NODES, MAX_DEPTH, MIN_SAMPLES_LEAF };

static const Param params[] = {
    [N_ESTIMATORS] = {"n_estimators", PARAM_WHOLE, "100", 1, LIMIT_ENSEMBLE_FITS, .staged = true,
                      .help = "Trees; there is no early stop; also called max_iter",
                      .alias = "max_iter"},
    [LEARNING_RATE] = {"learning_rate", PARAM_REAL, "0.1", 1e-9, 2,
                       .help = "Share of each tree that is added"},
    [MAX_LEAF_NODES] = {"max_leaf_nodes", PARAM_WHOLE, "31", 2, 4096, "none",
                        .help = "Most leaves in a tree"},
    [MAX_DEPTH] = {"max_depth", PARAM_WHOLE, "none", 1, 1e6, "none",
                   .help = "Most splits from the root to a leaf"},
    [MIN_SAMPLES_LEAF] =
        {"min_samples_leaf", PARAM_WHOLE, "auto", 1, 2e9, "auto", .larger_is_simpler = true,
         .help = "Fewest rows in a leaf; auto is 20, or a fifth of the rows if they are under 40"},
};

enum { FEW_PACKS = 8 };

typedef struct {
    uint32_t node, start, count, depth;
    Bin total;
    Bin *histogram; /* NULL only if the leaf cannot be split, and no root is kept. */
    BinSplit split;
    double whole_value; /* Once it is closed: its value, in the unit of a Bin's residual. */
} Leaf;

typedef struct {
    const Fit *fit;
    const Binned *binned;
    Pool *pool;
    Rows drawn;
    double *residuals; /* By row of the problem, as is `of_row`. */
    Bin *of_row;
    double unit; /* Of a Bin's residual. */
    double learning_rate;
    /* On many rows it is quicker to take each leaf off the root's histogram than to count that
     * again. NULL otherwise. */
    Bin *root_histogram;
    Bin root_total;
    uint32_t *rows; /* Each leaf owns a stretch of these, which rises. */
    SpareRows spare;
    double least_leaf, max_leaves, max_depth;
    Node *nodes;
    uint8_t *node_bins;
    size_t node_count;
    Leaf *open, *closed;
    size_t open_count, closed_count;
    Bin **idle_histograms;
    size_t idle_count;
    Leaf *counted, *derived; /* The leaves being searched. */
    Bin *parts[MOST_PARTS]; /* A long leaf is counted in parts, the first into its own histogram. */
    size_t part_count;      /* Of those that are counted. With none, each pack counts its own. */
    BinSplit (*pack_splits)[2];
} Booster;

static size_t counted_rows(Sample sample, Rows drawn)
{
    return sample.limits_count_distinct ? drawn.count : sample.total;
}

static Bin *take_histogram(Booster *booster)
{
    return booster->idle_count ? booster->idle_histograms[--booster->idle_count]
                               : NEW_ARRAY(booster->pool, Bin, booster->binned->histogram_size);
}

static bool may_split(const Booster *booster, const Leaf *leaf)
{
    double rows = (leaf->total.size - size_weight(leaf->total.size)) / SIZE_UNIT;
    double leaves = (double)(booster->node_count + 1) / 2;
    return leaf->depth < booster->max_depth && rows >= 2 * booster->least_leaf &&
           leaves < booster->max_leaves;
}

static void count_part(void *context, size_t part, Pool *scratch)
{
    const Booster *booster = context;
    const Leaf *leaf = booster->counted;
    const Binned *binned = booster->binned;
    size_t start = part * leaf->count / booster->part_count;
    size_t stop = (part + 1) * leaf->count / booster->part_count;
    memset(booster->parts[part], 0, binned->histogram_size * sizeof(Bin));
    histogram_add_rows(binned->packs, binned->pack_count, booster->rows + leaf->start + start,
                       stop - start, booster->of_row, booster->parts[part]);
}

/* The sums are exact, so the number of parts, which follows the threads, changes nothing. */
static void count_in_parts(Booster *booster, Leaf *leaf)
{
    leaf->histogram = take_histogram(booster);
    booster->counted = leaf;
    booster->part_count = parts_for(leaf->count);
    /* A short leaf is left to the threads that search the packs, but only where those are many. */
    if (!booster->part_count && booster->binned->pack_count <= FEW_PACKS)
        booster->part_count = 1;
    booster->parts[0] = leaf->histogram;
    for (size_t i = 1; i < booster->part_count; i++)
        booster->parts[i] = booster->parts[i] ? booster->parts[i] : take_histogram(booster);
    if (booster->part_count == 1)
        count_part(booster, 0, NULL);
    else if (booster->part_count)
        parallel_for(booster->part_count, count_part, booster);
}

static void search_pack(void *context, size_t index, Pool *scratch)
{
    const Booster *booster = context;
    const Pack *pack = &booster->binned->packs[index];
    const Leaf *leaves[] = {booster->counted, booster->derived};
    if (!booster->part_count) {
        histogram_clear(pack, leaves[0]->histogram);
        histogram_add_rows(pack, 1, booster->rows + leaves[0]->start, leaves[0]->count,
                           booster->of_row, leaves[0]->histogram);
    }
    for (size_t part = 1; part < booster->part_count; part++)
        histogram_add(pack, leaves[0]->histogram, booster->parts[part], 1);
    if (leaves[1])
        histogram_add(pack, leaves[1]->histogram, leaves[0]->histogram, -1);
    for (size_t i = 0; i < 2; i++) {
        BinSplit *split = &booster->pack_splits[index][i];
        *split = (BinSplit){0};
        if (leaves[i] && may_split(booster, leaves[i]))
            *split = histogram_best_split(pack, leaves[i]->histogram, leaves[i]->total,
                                          booster->least_leaf);
        split->input += (uint32_t)index * PACK;
    }
}

/* Finds the best splits of a leaf that has been counted in parts, and of its larger sibling, which
 * holds the parent's histogram. */
static void search_leaves(Booster *booster, Leaf *counted, Leaf *derived)
{
    size_t packs = booster->binned->pack_count;
    booster->counted = counted;
    booster->derived = derived;
    parallel_for_cells(packs, (booster->part_count ? 0 : counted->count / 2) + MOST_BINS,
                       search_pack, booster);
    for (size_t i = 0; i < packs; i++) {
        if (booster->pack_splits[i][0].gain > counted->split.gain)
            counted->split = booster->pack_splits[i][0];
        if (derived && booster->pack_splits[i][1].gain > derived->split.gain)
            derived->split = booster->pack_splits[i][1];
    }
}

static void close_leaf(Booster *booster, const Leaf *leaf)
{
    double weight = size_weight(leaf->total.size);
    double value = booster->learning_rate * booster->unit * leaf->total.residual / weight;
    booster->nodes[leaf->node] = (Node){.value = value};
    Leaf *closed = &booster->closed[booster->closed_count++];
    *closed = *leaf;
    closed->whole_value = rint(value / booster->unit);
    if (booster->root_histogram) {
        histogram_lower(booster->root_histogram, leaf->histogram, booster->binned->histogram_size,
                        closed->whole_value);
        booster->root_total.residual -= closed->whole_value * weight;
    }
    if (leaf->histogram)
        booster->idle_histograms[booster->idle_count++] = leaf->histogram;
}

/* How many of the rising `rows` are below `row`. */
static size_t rows_below(const uint32_t *rows, size_t count, size_t row)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        if (rows[middle] < row)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

/* The leaves' rows are interleaved, so threads share them out by row and not by leaf. */
static void lower_residuals(void *context, Slice slice)
{
    const Booster *booster = context;
    for (const Leaf *leaf = booster->closed; leaf < booster->closed + booster->closed_count;
         leaf++) {
        const uint32_t *rows = booster->rows + leaf->start;
        size_t first = rows_below(rows, leaf->count, slice.start),
               end = rows_below(rows, leaf->count, slice.end);
        double value = booster->nodes[leaf->node].value, whole_value = leaf->whole_value;
        for (size_t i = first; i < end; i++)
            booster->residuals[rows[i]] -= value;
        for (size_t i = first; booster->root_histogram && i < end; i++) {
            Bin *row = &booster->of_row[rows[i]];
            row->residual -= whole_value * size_weight(row->size);
        }
    }
}

static void open_or_close(Booster *booster, const Leaf *leaf)
{
    if (leaf->split.gain > 0)
        booster->open[booster->open_count++] = *leaf;
    else
        close_leaf(booster, leaf);
}

static void split_leaf(Booster *booster, Leaf parent)
{
    BinSplit split = parent.split;
    double edge = booster->binned->edges[split.input][split.bin];
    uint32_t child = (uint32_t)booster->node_count;
    uint32_t lefts = partition_rows(
        booster->binned, split, (Rows){booster->rows + parent.start, parent.count}, booster->spare);
    booster->node_count += 2;
    booster->node_bins[parent.node] = (uint8_t)split.bin;
    booster->nodes[parent.node] =
        (Node){booster->fit->problem->inputs[split.input].levels ? edge : -INFINITY, edge, 0,
               split.input, child};

    Bin left = histogram_left(&booster->binned->packs[split.input / PACK], parent.histogram, split);
    Bin right = {parent.total.residual - left.residual, parent.total.size - left.size};
    Leaf children[] = {
        {child, parent.start, lefts, parent.depth + 1, .total = left},
        {child + 1, parent.start + lefts, parent.count - lefts, parent.depth + 1, .total = right},
    };
    bool left_is_larger = lefts > parent.count - lefts;
    Leaf *smaller = &children[left_is_larger], *larger = &children[!left_is_larger];
    larger->histogram = parent.histogram;
    if (booster->root_histogram || may_split(booster, smaller) || may_split(booster, larger)) {
        count_in_parts(booster, smaller);
        search_leaves(booster, smaller, larger);
    }
    open_or_close(booster, larger);
    open_or_close(booster, smaller);
}

/* With no limit on leaves the order cannot matter, and the newest leaf first keeps few open. */
static Leaf take_best_leaf(Booster *booster)
{
    size_t best = --booster->open_count;
    for (size_t i = 0; isfinite(booster->max_leaves) && i < booster->open_count; i++)
        best = booster->open[i].split.gain > booster->open[best].split.gain ? i : best;
    Leaf leaf = booster->open[best];
    booster->open[best] = booster->open[booster->open_count];
    return leaf;
}

/* Rounds the residuals to whole numbers, as finely as lets their sum stay exact. Returns the sum.
 */
VECTORISED static Bin round_residuals(Booster *booster)
{
    size_t rows = booster->fit->problem->rows;
    Sample sample = booster->fit->sample;
    const double *residuals = booster->residuals;
    double unit = range_unit(range_of(residuals, rows)) *
                  range_unit((Range){0, (double)sample.total}) * 0x1p-49;
    double sums[LANES] = {0}, fineness = 1 / MAX(unit, 0x1p-500);
    Bin *restrict of_row = booster->of_row;
    FOR_LANES(row, lane, rows, {
        double whole = (residuals[row] * fineness + 0x1.8p52) - 0x1.8p52;
        of_row[row].residual = whole * (int32_t)sample.draw_counts[row];
        sums[lane] += of_row[row].residual;
    });
    booster->unit = 1 / fineness;
    double counted = (double)counted_rows(sample, booster->drawn);
    return (Bin){lanes_total(sums), (double)sample.total + counted * SIZE_UNIT};
}

static Leaf count_root(Booster *booster)
{
    Leaf root = {.count = (uint32_t)booster->drawn.count, .total = round_residuals(booster)};
    count_in_parts(booster, &root);
    search_leaves(booster, &root, NULL);
    booster->root_total = root.total;
    if (booster->root_histogram)
        memcpy(booster->root_histogram, root.histogram,
               booster->binned->histogram_size * sizeof(Bin));
    return root;
}

static Leaf inherit_root(Booster *booster)
{
    Leaf root = {.count = (uint32_t)booster->drawn.count,
                 .total = booster->root_total,
                 .histogram = take_histogram(booster)};
    memcpy(root.histogram, booster->root_histogram, booster->binned->histogram_size * sizeof(Bin));
    booster->part_count = 1;
    search_leaves(booster, &root, NULL);
    return root;
}

/* The residuals are rounded afresh to a finer unit before they can have shrunk by many bits. One
 * tree leaves at least |1 − the learning rate| of their length. */
static size_t trees_per_rounding(double learning_rate)
{
    const double spare_bits = 6, most_trees = 16;
    double bits_per_tree = fabs(log2(fabs(1 - learning_rate)));
    return (size_t)fmax(1, fmin(spare_bits / bits_per_tree, most_trees));
}

static void grow_tree(Booster *booster, size_t index)
{
    memcpy(booster->rows, booster->drawn.items, booster->drawn.count * sizeof *booster->rows);
    booster->node_count = 1;
    booster->closed_count = 0;
    bool inherits = booster->root_histogram && index % trees_per_rounding(booster->learning_rate);
    Leaf root = inherits ? inherit_root(booster) : count_root(booster);
    open_or_close(booster, &root);
    double leaves = fmin(booster->max_leaves, root.count / booster->least_leaf + 1);
    double per_search = (double)booster->binned->histogram_size;
    double per_row = (double)booster->fit->problem->width;
    Pace pace = pace_start(1, 1.5 * (leaves * per_search + log2(leaves) * root.count * per_row));
    while (booster->open_count) {
        Leaf leaf = take_best_leaf(booster);
        pace_advance(&pace, per_search + leaf.count * per_row);
        if (may_split(booster, &leaf))
            split_leaf(booster, leaf);
        else
            close_leaf(booster, &leaf);
    }
    parallel_slices(booster->fit->problem->rows, lower_residuals, booster);
}

/* scikit-learn's 20 rows allow no split at all on fewer than 40. */
static double least_leaf(Setting setting, size_t rows)
{
    enum { USUAL_LEAF = 20, FEWEST_LEAVES = 5 };
    if (!setting.word)
        return setting.number;
    if (rows / 2 >= USUAL_LEAF)
        return USUAL_LEAF;
    return fmax(1, floor((double)rows / FEWEST_LEAVES));
}

static Booster new_booster(const Fit *fit, Pool *pool)
{
    const Setting *settings = fit->model->settings;
    const Binned *binned = fit->prepared;
    size_t rows = fit->problem->rows;
    Rows drawn = sample_rows(pool, fit->sample, rows);
    size_t leaves = (size_t)fmin(settings[MAX_LEAF_NODES].number, (double)drawn.count);
    /* Taking a leaf off the root costs about as much as counting a row for each bin. */
    bool keeps_root = drawn.count > leaves * MOST_BINS;
    return (Booster){
        fit,
        binned,
        pool,
        drawn,
        .residuals = NEW_ZEROS(pool, double, rows),
        .of_row = NEW_ARRAY(pool, Bin, rows),
        .rows = NEW_ARRAY(pool, uint32_t, drawn.count),
        .spare = {NEW_ARRAY(pool, uint32_t, drawn.count), NEW_ARRAY(pool, uint32_t, drawn.count)},
        .learning_rate = settings[LEARNING_RATE].number,
        .root_histogram = keeps_root ? NEW_ARRAY(pool, Bin, binned->histogram_size) : NULL,
        .least_leaf = least_leaf(settings[MIN_SAMPLES_LEAF], counted_rows(fit->sample, drawn)),
        .max_leaves = settings[MAX_LEAF_NODES].number,
        .max_depth = settings[MAX_DEPTH].number,
        .nodes = NEW_ARRAY(pool, Node, 2 * leaves),
        .node_bins = NEW_ARRAY(pool, uint8_t, 2 * leaves),
        .open = NEW_ARRAY(pool, Leaf, leaves),
        .closed = NEW_ARRAY(pool, Leaf, leaves),
        .idle_histograms = NEW_ARRAY(pool, Bin *, leaves + 1),
        .pack_splits = pool_alloc(pool, binned->pack_count, sizeof(BinSplit[2])),
    };
}

static void fit_boosting(const Fit *fit, Pool *scratch)
{
    const Problem *problem = fit->problem;
    Booster booster = new_booster(fit, scratch);
    double mean = sample_mean(fit->sample, booster.drawn, problem->target);
    for (size_t i = 0; i < booster.drawn.count; i++) {
        uint32_t row = booster.drawn.items[i];
        double weight = fit->sample.draw_counts[row];
        booster.residuals[row] = problem->target[row] - mean;
        booster.of_row[row].size =
            weight + (fit->sample.limits_count_distinct ? 1 : weight) * SIZE_UNIT;
    }
    double *predictions = fit->predictions;
    for (size_t i = 0; i < problem->queries; i++)
        predictions[i] = mean;

    size_t trees = (size_t)fit->model->settings[N_ESTIMATORS].number;
    double share = progress_claim();
    for (size_t grown = 0, stage = 0; grown < trees; grown++) {
        if (fit->stages.owner && (double)grown == fit->stages.values[stage]) {
            predictions = memcpy(predictions + problem->queries, predictions,
                                 problem->queries * sizeof(double));
            stage++;
        }
        run_checkpoint();
        progress_begin(share / (double)trees);
        grow_tree(&booster, grown);
        binned_add_predictions(booster.binned, booster.nodes, booster.node_bins, booster.node_count,
                               predictions);
    }
}

static const void *prepare_boosting(Pool *pool, const Model *model, const Problem *problem,
                                    Usage usage)
{
    return binned_new(pool, problem, usage);
}

static void check_boosting(const Model *model, Shape shape)
{
    if (shape.rows >= MOST_BOOSTED_ROWS)
        fail("%s: %zu training rows is over boosting's limit of %d", model->label, shape.rows,
             MOST_BOOSTED_ROWS);
}

const ModelType boosting_model = {
    .name = "boosting",
    .help = "Gradient boosting on binned features",
    .twin = "HistGradientBoostingRegressor",
    .fixed = "loss=squared_error,quantile=None,l2_regularization=0,max_features=1.0,max_bins=255,"
             "categorical_features=from_dtype|None,monotonic_cst=None,interaction_cst=None,warm_"
             "start=False,early_stopping=False,scoring=loss,validation_fraction=0.1,n_iter_no_"
             "change=10,tol=1e-7,verbose=0,random_state=None",
    .params = params,
    .param_count = G_N_ELEMENTS(params),
    .usual_sweep = "n_estimators=1..200",
    .effort = 8,
    .check = check_boosting,
    .prepare = prepare_boosting,
    .fit = fit_boosting,
};
