#include "model/grower.h"

#include "base/run.h"
#include "model/peeler.h"

/* On a periodic target the best cut peels off one period at a time, which would take time in the
 * square of the rows. So after this many thresholds on one path, cuts stay near the middle. */
enum { MOST_FREE_THRESHOLDS = 256 };

/* After this many splits in a row that each take off a small level, more are likely to follow. */
enum { PEELS_OF_A_RUN = 3, SMALL_PART = 8 };

enum { MOST_UNPLACED = 128 };

void grower_take_workspace(Grower *grower, size_t rows, Pool *scratch)
{
    grower->scratch = scratch;
    grower->goes_right = NEW_ARRAY(scratch, uint8_t, grower->rows);
    grower->shuffled = NEW_ARRAY(scratch, Candidate, grower->ranked->candidate_count);
    grower->open = NEW_ARRAY(scratch, Open, rows / 2 + 1);
    grower->open_count = 0;
    grower->unplaced = NEW_ARRAY(scratch, Unplaced, MOST_UNPLACED);
    grower->unplaced_count = 0;
}

static Entry *entries_of(const Grower *grower, const Open *node, size_t input)
{
    return grower->entries[node->buffer] + input * grower->rows + node->start;
}

/* Where the first input's entries go when the node is split. */
static Entry *entries_below(const Grower *grower, const Open *node)
{
    return grower->entries[!node->buffer] + node->start;
}

static Cut try_candidate(const Grower *grower, const Group *group, const Entry *entries,
                         Candidate candidate)
{
    size_t count = group->count;
    if (entries[0].rank == entries[count - 1].rank)
        return (Cut){.gain = -1};
    if (!grower->problem->inputs[candidate.input].levels)
        return cut_number(group, entries);
    if (candidate.level == ANY_LEVEL)
        return cut_category(group, entries, 0, count);
    return cut_category(group, entries, first_with_rank(entries, count, candidate.level),
                        first_with_rank(entries, count, candidate.level + 1));
}

static Cut try_while_peeling(const Grower *grower, const Group *group, const Peeler *peeler,
                             Candidate candidate)
{
    size_t levels = grower->problem->inputs[candidate.input].levels;
    if (!levels)
        return try_candidate(grower, group, peeler_entries(peeler, candidate.input), candidate);
    if (candidate.level == ANY_LEVEL)
        return peeler_cut(peeler, group, candidate.input, 0, levels);
    return peeler_cut(peeler, group, candidate.input, candidate.level, candidate.level + 1);
}

/* Candidates go in random order, which also breaks ties at random, as scikit-learn does. `peeler`
 * may be NULL. */
static Cut find_cut(const Grower *grower, Open *node, const Peeler *peeler, uint32_t *input)
{
    const Ranked *ranked = grower->ranked;
    Group group = {node->count,
                   node->total,
                   grower->masses,
                   grower->least_leaf,
                   grower->counts_distinct,
                   .cuts_near_middle = node->thresholds >= MOST_FREE_THRESHOLDS,
                   .gain_to_beat = -1};
    size_t total = ranked->candidate_count;
    size_t enough =
        node->count == 2 ? 1 : ranked->tried; /* All cuts of two rows are equally good. */
    Candidate *left = memcpy(grower->shuffled, ranked->candidates, total * sizeof *left);
    Cut best = {.gain = -1};
    for (size_t tried = 0; tried < total && (tried < enough || best.gain < 0); tried++) {
        size_t pick = tried + random_below(&node->random, total - tried);
        Candidate candidate = left[pick];
        left[pick] = left[tried];
        Cut cut = peeler ? try_while_peeling(grower, &group, peeler, candidate)
                         : try_candidate(grower, &group, entries_of(grower, node, candidate.input),
                                         candidate);
        if (cut.gain > best.gain) {
            best = cut;
            group.gain_to_beat = cut.gain;
            *input = candidate.input;
        }
    }
    return best;
}

typedef struct {
    Mass total;
    double lowest, highest;
} Side;

ALWAYS_INLINE void send_rows(const Grower *grower, const Entry *entries, size_t count, bool right,
                             Side *side)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t row = entries[i].row;
        grower->goes_right[row] = right;
        side->total = mass_plus(side->total, grower->masses[row]);
        side->lowest = MIN(side->lowest, grower->targets[row]);
        side->highest = MAX(side->highest, grower->targets[row]);
    }
}

static const Side no_rows = {.lowest = INFINITY, .highest = -INFINITY};

static double value_of(const Grower *grower, Side side)
{
    if (side.lowest == side.highest)
        return side.lowest;
    return grower->origin + side.total.sum / side.total.weight;
}

static bool may_split(const Grower *grower, const Open *node)
{
    double size = grower->counts_distinct ? node->count : node->total.weight;
    return node->depth < grower->max_depth && size >= grower->least_split;
}

/* Adds a node, and returns whether it is to be split further. */
static bool add_node(Grower *grower, Open node, Side side)
{
    node.total = side.total;
    grower->nodes[node.node] = (Node){.value = value_of(grower, side)};
    bool open = side.lowest != side.highest && may_split(grower, &node);
    grower->open[grower->open_count] = node;
    grower->open_count += open;
    return open;
}

/* No two splits fall between the same rows, so threads need no counter to place their nodes. */
static uint32_t left_child_of(const Open *node, uint32_t left_count)
{
    return 2 * (node->start + left_count) - 1;
}

/* Their totals are left for add_node(). */
static void make_children(Open *node, uint32_t left_count, Open children[2])
{
    children[0] = (Open){.node = left_child_of(node, left_count),
                         .start = node->start,
                         .count = left_count,
                         .depth = node->depth + 1,
                         .thresholds = node->thresholds,
                         .buffer = node->buffer,
                         .random = {random_next(&node->random)}};
    children[1] = children[0];
    children[1].node++;
    children[1].start += left_count;
    children[1].count = node->count - left_count;
    children[1].random.state = random_next(&node->random);
}

void grower_place_thresholds(Grower *grower)
{
    for (const Unplaced *split = grower->unplaced;
         split < grower->unplaced + grower->unplaced_count; split++) {
        const Input *input = &grower->problem->inputs[split->node->input];
        split->node->high =
            threshold_between(input_value(input, grower->problem_rows[split->below]),
                              input_value(input, grower->problem_rows[split->above]));
    }
    grower->unplaced_count = 0;
}

static void record_split(Grower *grower, const Open *node, uint32_t input, Cut cut)
{
    const Entry *entries = entries_of(grower, node, input);
    Node *split = &grower->nodes[node->node];
    split->input = input;
    split->child = left_child_of(node, cut.end - cut.first);
    if (grower->problem->inputs[input].levels) {
        split->low = split->high = entries[cut.first].rank;
        return;
    }
    split->low = -INFINITY;
    grower->unplaced[grower->unplaced_count++] =
        (Unplaced){split, entries[cut.end - 1].row, entries[cut.end].row};
    if (grower->unplaced_count == MOST_UNPLACED)
        grower_place_thresholds(grower);
}

/* Splitting off a level, or one value of two, leaves nothing to peel. Ordinary trees do that
 * hundreds of times on one path where there are many one-hot columns. */
static bool is_threshold(const Input *input, const Entry *entries, size_t count, Cut cut)
{
    return !input->levels && (entries[0].rank != entries[cut.end - 1].rank ||
                              entries[cut.end].rank != entries[count - 1].rank);
}

static void split_node(Grower *grower, Open node)
{
    uint32_t input = 0;
    Cut cut = find_cut(grower, &node, NULL, &input);
    if (cut.gain < 0)
        return;
    record_split(grower, &node, input, cut);

    const Entry *entries = entries_of(grower, &node, input);
    uint32_t left_count = cut.end - cut.first;
    Side left = no_rows, right = no_rows;
    send_rows(grower, entries, cut.first, true, &right);
    send_rows(grower, entries + cut.first, left_count, false, &left);
    send_rows(grower, entries + cut.end, node.count - cut.end, true, &right);

    const Input *column = &grower->problem->inputs[input];
    Open children[2];
    node.thresholds += is_threshold(column, entries, node.count, cut);
    make_children(&node, left_count, children);
    children[0].buffer = children[1].buffer = !node.buffer;
    if (column->levels && left_count <= node.count / SMALL_PART)
        children[1].peels = node.peels + 1;
    bool any_open = add_node(grower, children[0], left);
    any_open |= add_node(grower, children[1], right);
    if (!any_open)
        return;
    Partitioning job = {.goes_right = grower->goes_right,
                        .count = node.count,
                        .left_count = left_count,
                        .inputs = grower->problem->width,
                        .stride = grower->rows,
                        .vectors = grower->vectors};
    partition_entries(&job, entries_of(grower, &node, 0), entries_below(grower, &node));
}

/* A split made by a peeler. */
typedef struct {
    uint32_t node;
    Open left;
} Peel;

/* Splits `rest` while its best cut is a level, and leaves in it what remains. Subtraction wears
 * away the digits of the peeler's sums, so it stops once the rows or the gains have shrunk a lot.
 */
static size_t peel_levels(Grower *grower, Peeler *peeler, Open *rest, Peel *peels)
{
    size_t count = 0, fewest = MAX(grower->ranked->fewest_peeled, rest->count / 16);
    double highest_gain = 0;
    while (rest->count >= fewest && may_split(grower, rest)) {
        run_checkpoint();
        Open node = *rest, children[2];
        uint32_t input = 0;
        Cut cut = find_cut(grower, &node, peeler, &input);
        if (cut.gain <= 1e-6 * highest_gain || !grower->problem->inputs[input].levels) {
            rest->peels = 0;
            break;
        }
        highest_gain = MAX(highest_gain, cut.gain);
        make_children(&node, peeler_remove(peeler, input, cut.first, &node.total), children);
        grower->nodes[node.node] =
            (Node){.low = cut.first, .high = cut.first, .input = input, .child = children[0].node};
        peels[count++] = (Peel){node.node, children[0]};
        *rest = children[1];
        rest->total = node.total;
        rest->peels = node.peels;
    }
    return count;
}

/* Adds a node whose entries the peeler has moved, and takes its rows into `all`. */
static void add_peeled(Grower *grower, Open node, Side *all)
{
    Side side = no_rows;
    node.buffer = !node.buffer;
    send_rows(grower, entries_of(grower, &node, 0), node.count, false, &side);
    add_node(grower, node, side);
    all->total = mass_plus(all->total, side.total);
    all->lowest = MIN(all->lowest, side.lowest);
    all->highest = MAX(all->highest, side.highest);
}

static void split_by_peeling(Grower *grower, Open node)
{
    Pool *pool = pool_new(grower->scratch);
    Peeler *peeler = peeler_new(pool, (Unpeeled){.problem = grower->problem,
                                                 .problem_rows = grower->problem_rows,
                                                 .sample_rows = grower->rows,
                                                 .entries = entries_of(grower, &node, 0),
                                                 .masses = grower->masses,
                                                 .count = node.count});
    Peel *peels = NEW_ARRAY(pool, Peel, node.count);
    Open rest = node;
    size_t count = peel_levels(grower, peeler, &rest, peels);
    if (count) {
        peeler_distribute(peeler, entries_below(grower, &node));
        Side below = no_rows;
        add_peeled(grower, rest, &below);
        for (size_t i = count; i > 0; i--) {
            add_peeled(grower, peels[i - 1].left, &below);
            grower->nodes[peels[i - 1].node].value = value_of(grower, below);
        }
    } else {
        split_node(grower, rest);
    }
    pool_free(pool);
}

void grower_split(Grower *grower, Open node)
{
    if (node.peels >= PEELS_OF_A_RUN && node.count >= grower->ranked->fewest_peeled)
        split_by_peeling(grower, node);
    else
        split_node(grower, node);
}

void grower_add_root(Grower *grower, Random random)
{
    Side all = no_rows;
    send_rows(grower, grower->entries[0], grower->rows, false, &all);
    add_node(grower, (Open){.count = (uint32_t)grower->rows, .random = random}, all);
}
