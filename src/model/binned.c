#include "model/binned.h"

#include "base/sort.h"
#include "model/pace.h"

enum { MOST_ROWS_FOR_EDGES = 200000 };

/* Midpoints between the values if they are few, and otherwise quantiles. Returns the number of
 * bins. */
static size_t find_edges(const double *sorted, size_t count, double edges[MOST_BINS])
{
    size_t found = 0;
    for (size_t i = 1; i < count && found < MOST_BINS; i++)
        if (sorted[i] != sorted[i - 1])
            edges[found++] = threshold_between(sorted[i - 1], sorted[i]);
    if (found == MOST_BINS) {
        found = 0;
        for (size_t i = 1; i < MOST_BINS; i++) {
            size_t place = i * count / MOST_BINS;
            double edge = i * count % MOST_BINS
                              ? sorted[place]
                              : threshold_between(sorted[place - 1], sorted[place]);
            if (!found || edge > edges[found - 1])
                edges[found++] = edge;
        }
    }
    edges[found] = INFINITY;
    return found + 1;
}

static size_t bin_numbers(Pool *pool, const Input *input, size_t rows, double edges[MOST_BINS])
{
    Pool *scratch = pool_new(pool);
    const double *values = input_values(scratch, input, rows);
    if (rows > MOST_ROWS_FOR_EDGES) {
        double *drawn = NEW_ARRAY(scratch, double, MOST_ROWS_FOR_EDGES);
        Random random = {0};
        for (size_t i = 0; i < MOST_ROWS_FOR_EDGES; i++)
            drawn[i] = values[random_below(&random, rows)];
        values = drawn;
        rows = MOST_ROWS_FOR_EDGES;
    }
    size_t bins = find_edges(sorted_copy(scratch, values, rows), rows, edges);
    pool_free(scratch);
    return bins;
}

static void find_pack_edges(void *context, size_t index, Pool *scratch)
{
    const Binned *binned = context;
    const Problem *problem = binned->problem;
    Pack *pack = &binned->packs[index];
    pack->lanes = MIN(PACK, problem->width - index * PACK);
    for (size_t lane = 0; lane < pack->lanes; lane++) {
        const Input *input = &problem->inputs[index * PACK + lane];
        double *edges = binned->edges[index * PACK + lane];
        size_t bins =
            input->levels ? input->levels : bin_numbers(scratch, input, problem->rows, edges);
        for (size_t level = 0; level < input->levels; level++)
            edges[level] = (double)level;
        for (size_t bin = bins; bin <= MOST_BINS; bin++)
            edges[bin] = INFINITY;
        pack->bins = MAX(pack->bins, bins);
        pack->carry[lane] = !input->levels;
    }
}

enum { CODED_ROWS = 512 };

/* Binary searches that go in step, so that none waits for the one before. */
static void find_bins(const double *edges, const double *values, size_t count,
                      uint8_t *restrict bins)
{
    memset(bins, 0, count);
    for (unsigned step = (MOST_BINS + 1) / 2; step > 0; step /= 2)
        for (size_t i = 0; i < count; i++)
            bins[i] = (uint8_t)(bins[i] + (edges[bins[i] + step - 1] < values[i]) * step);
}

static void code_rows(void *context, Slice slice)
{
    const Binned *binned = context;
    const Problem *problem = binned->problem;
    size_t stride = binned->packs->stride;
    for (size_t start = slice.start; start < slice.end; start += CODED_ROWS) {
        run_checkpoint();
        size_t count = MIN(slice.end - start, CODED_ROWS);
        for (size_t input = 0; input < problem->width; input++) {
            uint8_t *column = binned->columns + input * problem->rows + start;
            uint8_t *codes = binned->packs->codes + start * stride + input;
            double values[CODED_ROWS];
            for (size_t i = 0; i < count; i++)
                values[i] = input_value(&problem->inputs[input], start + i);
            find_bins(binned->edges[input], values, count, column);
            for (size_t i = 0; i < count; i++)
                codes[i * stride] = column[i];
        }
    }
}

static void code_queries(void *context, size_t index, Pool *scratch)
{
    const Binned *binned = context;
    const Input *input = &binned->problem->inputs[index];
    size_t queries = binned->problem->queries;
    uint8_t *column = binned->query_columns + index * queries;
    for (size_t start = 0; start < queries; start += CODED_ROWS)
        find_bins(binned->edges[index], input->query + start, MIN(queries - start, CODED_ROWS),
                  column + start);
    /* A level that no training row has goes past the last bin, where no split sends it left. */
    for (size_t i = 0; input->levels && i < queries; i++)
        if (input->query[i] == LEVEL_UNSEEN)
            column[i] = MOST_BINS;
}

Binned *binned_new(Pool *pool, const Problem *problem, Usage usage)
{
    Binned *binned = NEW(pool, Binned);
    binned->problem = problem;
    binned->pack_count = divide_up(problem->width, PACK);
    binned->packs = NEW_ZEROS(pool, Pack, binned->pack_count);
    binned->edges = pool_alloc(pool, problem->width, sizeof *binned->edges);
    pace_preparation(usage.fits, binned->pack_count, problem->rows * 8 * PACK, find_pack_edges,
                     binned);
    uint8_t *codes = pool_zeroed(pool, problem->rows, binned->pack_count * PACK);
    for (size_t i = 0; i < binned->pack_count; i++) {
        Pack *pack = &binned->packs[i];
        pack->codes = codes + i * PACK;
        pack->stride = binned->pack_count * PACK;
        pack->offset = binned->histogram_size;
        binned->histogram_size += pack->bins * PACK;
    }

    binned->columns = pool_alloc(pool, problem->rows, problem->width);
    parallel_slices(problem->rows, code_rows, binned);
    binned->query_columns = pool_alloc(pool, problem->queries, problem->width);
    parallel_for_cells(problem->width, problem->queries, code_queries, binned);
    return binned;
}

/* The bins that a split sends left, as a test that wraps around below the first. */
typedef struct {
    uint8_t first, more;
} LeftBins;

static LeftBins left_bins(const Binned *binned, uint32_t input, uint32_t bin)
{
    if (binned->problem->inputs[input].levels)
        return (LeftBins){(uint8_t)bin, 0};
    return (LeftBins){0, (uint8_t)bin};
}

ALWAYS_INLINE bool goes_left(LeftBins bins, uint8_t code)
{
    return (uint8_t)(code - bins.first) <= bins.more;
}

size_t binned_partition(const Binned *binned, BinSplit split, Rows rows, uint32_t *lefts,
                        uint32_t *rights)
{
    LeftBins bins = left_bins(binned, split.input, split.bin);
    const uint8_t *column = binned->columns + split.input * binned->problem->rows;
    /* A few rows are read before any is written, so that no read waits to learn where the write
     * before it goes. */
    enum { TOGETHER = 8 };
    size_t i = 0, left_count = 0;
    for (; i + TOGETHER <= rows.count; i += TOGETHER) {
        size_t is_left[TOGETHER];
        for (size_t k = 0; k < TOGETHER; k++)
            is_left[k] = goes_left(bins, column[rows.items[i + k]]);
        for (size_t k = 0; k < TOGETHER; k++) {
            lefts[left_count] = rights[i + k - left_count] = rows.items[i + k];
            left_count += is_left[k];
        }
    }
    for (; i < rows.count; i++) {
        uint32_t row = rows.items[i];
        lefts[left_count] = rights[i - left_count] = row;
        left_count += goes_left(bins, column[row]);
    }
    return left_count;
}

typedef struct {
    const Binned *binned;
    const Node *nodes;
    const uint8_t *bins;
    size_t count;
    double *predictions;
} Sifting;

/* A node comes after its parent, so one pass over the nodes takes every row to its leaf. Each node
 * looks at all the rows, but at 32 in one instruction. */
VECTORISED static void sift_slice(void *context, Slice slice)
{
    enum { SIFTED_ROWS = 4096 };
    const Sifting *sifting = context;
    const Binned *binned = sifting->binned;
    for (size_t first = slice.start; first < slice.end; first += SIFTED_ROWS) {
        size_t count = MIN(slice.end - first, SIFTED_ROWS);
        uint8_t at[SIFTED_ROWS];
        memset(at, 0, count);
        for (size_t index = 0; index < sifting->count; index++) {
            const Node *node = &sifting->nodes[index];
            if (!node->child)
                continue;
            const uint8_t *codes =
                binned->query_columns + node->input * binned->problem->queries + first;
            LeftBins bins = left_bins(binned, node->input, sifting->bins[index]);
            uint8_t here = (uint8_t)index, left = (uint8_t)node->child, right = (uint8_t)(left + 1);
            for (size_t i = 0; i < count; i++) {
                uint8_t next = goes_left(bins, codes[i]) ? left : right;
                at[i] = at[i] == here ? next : at[i];
            }
        }
        for (size_t i = 0; i < count; i++)
            sifting->predictions[first + i] += sifting->nodes[at[i]].value;
    }
}

void binned_add_predictions(const Binned *binned, const Node *nodes, const uint8_t *bins,
                            size_t count, double *predictions)
{
    if (count > UINT8_MAX)
        nodes_add_predictions(nodes, binned->problem, &(double){INFINITY}, 1, predictions);
    else
        parallel_slices(binned->problem->queries, sift_slice,
                        &(Sifting){binned, nodes, bins, count, predictions});
}
