#include "eval/derived_columns.h"

#include "base/parallel.h"
#include "base/sort.h"
#include "dataset/leaks.h"

enum { MOST_COMPARED_ROWS = 1000, FEWEST_COMPARED_ROWS = 20 };

/* What people work out from a truth and a prediction, up to a change that keeps the order. */
typedef enum {
    OF_TRUTH,
    OF_MISS,
    OF_MISS_SIZE,
    OF_RELATIVE_MISS,
    OF_MISS_SIZE_TO_TRUTH,
    OF_MISS_SIZE_TO_PREDICTION,
    QUANTITY_COUNT
} QuantityKind;

static double quantity_of(QuantityKind kind, double truth, double prediction)
{
    double miss = prediction - truth;
    switch (kind) {
    case OF_TRUTH:
        return truth;
    case OF_MISS:
        return miss;
    case OF_MISS_SIZE:
        return fabs(miss);
    case OF_RELATIVE_MISS:
        return truth != 0 ? miss / truth : NAN;
    case OF_MISS_SIZE_TO_TRUTH:
        return truth != 0 ? fabs(miss / truth) : NAN;
    default:
        return prediction != 0 ? fabs(miss / prediction) : NAN;
    }
}

typedef struct {
    const double *values, *ranks;
    Rows order; /* Rising, without the rows where it is undefined. */
} Quantity;

typedef struct {
    Columns columns;
    Rows rows; /* Of the table. */
    Quantity quantities[QUANTITY_COUNT];
    const double *prediction_ranks;
    bool *is_derived;
    double *likeness_to_miss; /* The greatest of any model. */
} Comparison;

/* Some rows in a row, in a quantity's order, that have one value of the column. */
typedef struct {
    size_t start, end;
} ValueRun;

static double value_at(const Quantity *quantity, size_t rank)
{
    return quantity->values[quantity->order.items[rank]];
}

/* The usual distance between different values in the middle half of the run. */
static double spacing_in(const Quantity *quantity, ValueRun run)
{
    size_t quarter = (run.end - run.start) / 4, first = run.start + quarter;
    size_t last = run.end - 1 - quarter, steps = 0;
    for (size_t i = first; i < last; i++)
        steps += value_at(quantity, i + 1) > value_at(quantity, i);
    return (value_at(quantity, last) - value_at(quantity, first)) / (double)MAX(steps, 1);
}

/* A real cause of large misses can also part the rows cleanly, but then they thin out towards the
 * border. A threshold cuts where they are as dense as elsewhere. */
static bool is_cut_between(const Quantity *quantity, ValueRun below, ValueRun above)
{
    enum { REACH = 3, MOST_TIMES_SPARSER = 4 };
    size_t first = below.end - MIN(REACH, below.end - below.start);
    size_t last = above.start + MIN(REACH, above.end - above.start) - 1;
    double spacing =
        (value_at(quantity, last) - value_at(quantity, first)) / (double)(last - first);
    return spacing <=
           MOST_TIMES_SPARSER * fmax(spacing_in(quantity, below), spacing_in(quantity, above));
}

/* Whether the column is a few bands of the quantity, as a flag for outliers is. */
static bool is_banded(const Quantity *quantity, const double *column)
{
    enum { MOST_BANDS = 20, FEWEST_ROWS_PER_BAND = 10 };
    ValueRun runs[MOST_BANDS];
    size_t count = 0, cuts = 0, largest = 0, rows = quantity->order.count;
    for (size_t i = 0; i < rows; i++) {
        double value = column[quantity->order.items[i]];
        double before = i ? column[quantity->order.items[i - 1]] : 0;
        bool continues = i && (value == before || (isnan(value) && isnan(before)));
        if (!continues && count == MOST_BANDS)
            return false;
        if (!continues)
            runs[count++].start = i;
        runs[count - 1].end = i + 1;
        largest = MAX(largest, i + 1 - runs[count - 1].start);
    }
    if (count < 2 || rows < count * FEWEST_ROWS_PER_BAND || rows - largest < 3)
        return false;
    for (size_t i = 1; i < count; i++) {
        cuts += is_cut_between(quantity, runs[i - 1], runs[i]);
        /* A band that comes back is a feature whose levels overlap a little. */
        for (size_t j = 0; j < i; j++)
            if (column[quantity->order.items[runs[j].start]] ==
                column[quantity->order.items[runs[i].start]])
                return false;
    }
    return 2 * cuts > count - 1;
}

static bool is_named_as_error(Pool *pool, const Column *column)
{
    /* As part of a name, as in packet_loss, the word is more often a cause. */
    return g_ascii_strcasecmp(column->name, "loss") == 0 ||
           words_include(name_words(pool, column->name),
                         "error|errors|err|resid|residual|residuals|ae|ape|mape|smape|miss|"
                         "outlier|covered|inside|within|hit|correct|误差|残差");
}

static void compare_column(void *context, size_t index, Pool *scratch)
{
    const double same_order = 0.99, order_of_truth = 0.999, related = 0.3;
    const Comparison *comparison = context;
    const Column *column = comparison->columns.items[index];
    size_t rows = comparison->rows.count;
    const double *values = column_copy(scratch, column, comparison->rows);
    const double *ranks = mean_ranks(scratch, values, rows);
    bool is_named_so = is_named_as_error(scratch, column), is_derived = false;
    for (QuantityKind kind = 0; kind < QUANTITY_COUNT; kind++) {
        const Quantity *quantity = &comparison->quantities[kind];
        double likeness = fabs(correlation(ranks, quantity->ranks, rows));
        is_derived |= is_banded(quantity, values);
        if (kind == OF_MISS || kind == OF_RELATIVE_MISS)
            comparison->likeness_to_miss[index] =
                fmax(comparison->likeness_to_miss[index], likeness);
        if (kind != OF_TRUTH) {
            is_derived |= likeness > (is_named_so ? related : same_order);
            continue;
        }
        /* A feature that nearly fixes the truth follows the prediction at least as closely. */
        double to_prediction = fabs(correlation(ranks, comparison->prediction_ranks, rows));
        is_derived |= likeness > order_of_truth && !(to_prediction >= likeness);
    }
    comparison->is_derived[index] |= is_derived;
}

Rows places_predicted(Pool *pool, const Predictions *predictions, const Predicted *model,
                      Rows places)
{
    if (!model->lacking && !predictions->weights)
        return places;
    Rows kept = {NEW_ARRAY(pool, uint32_t, places.count), 0};
    for (size_t i = 0; i < places.count; i++) {
        size_t place = row_at(places, i);
        if (!isnan(model->values[place]) &&
            (!predictions->weights || predictions->weights[place] > 0))
            kept.items[kept.count++] = (uint32_t)place;
    }
    return kept;
}

static void compare_with_model(Pool *pool, Comparison *comparison, const Predictions *predictions,
                               const Predicted *model)
{
    Rows places = places_predicted(
        pool, predictions, model,
        rows_sample(pool, (Rows){NULL, predictions->rows.count}, MOST_COMPARED_ROWS));
    size_t rows = places.count;
    if (rows < FEWEST_COMPARED_ROWS)
        return;
    double *predicted = NEW_ARRAY(pool, double, rows);
    for (size_t i = 0; i < rows; i++)
        predicted[i] = model->values[row_at(places, i)];
    for (QuantityKind kind = 0; kind < QUANTITY_COUNT; kind++) {
        double *values = NEW_ARRAY(pool, double, rows);
        size_t defined = 0;
        for (size_t i = 0; i < rows; i++) {
            values[i] = quantity_of(kind, predictions->truth[row_at(places, i)], predicted[i]);
            defined += !isnan(values[i]);
        }
        comparison->quantities[kind] =
            (Quantity){.values = values,
                       .ranks = mean_ranks(pool, values, rows),
                       .order = {sort_order(pool, values, rows), defined}};
    }
    comparison->prediction_ranks = mean_ranks(pool, predicted, rows);
    comparison->rows = rows_pick(pool, predicted_rows(predictions, model), places);
    parallel_for_cells(comparison->columns.count, rows * QUANTITY_COUNT, compare_column,
                       comparison);
}

/* Of two columns that together give the truth, as an area and a price per area do, one was worked
 * out from it. That one carries the noise of the truth, and so follows the misses. */
static void mark_mixed_column(Pool *pool, const Examined *data, const Comparison *comparison)
{
    const double related = 0.15;
    Examined rest = *data;
    rest.features = (Columns){0};
    double closest = 0;
    for (size_t i = 0; i < data->features.count; i++) {
        if (comparison->is_derived[i])
            continue;
        columns_add(pool, &rest.features, data->features.items[i]);
        closest = fmax(closest, comparison->likeness_to_miss[i]);
    }
    if (closest <= related)
        return;
    Columns pair = find_ingredients(pool, &rest);
    if (pair.count != 2 || rest.features.count == 2)
        return;
    size_t mixed = SIZE_MAX;
    closest = related;
    for (size_t i = 0; i < data->features.count; i++) {
        size_t position = data->features.items[i]->position;
        bool is_in_pair =
            position == pair.items[0]->position || position == pair.items[1]->position;
        if (is_in_pair && comparison->likeness_to_miss[i] > closest) {
            closest = comparison->likeness_to_miss[i];
            mixed = i;
        }
    }
    if (mixed != SIZE_MAX)
        comparison->is_derived[mixed] = true;
}

Columns find_derived_columns(Pool *pool, const Examined *data, const Predictions *predictions)
{
    Pool *scratch = pool_new(pool);
    Columns columns = data->features;
    Comparison comparison = {.columns = columns,
                             .is_derived = NEW_ZEROS(scratch, bool, columns.count),
                             .likeness_to_miss = NEW_ZEROS(scratch, double, columns.count)};
    for (size_t i = 0; i < predictions->model_count; i++)
        if (!predictions->models[i].diverged)
            compare_with_model(scratch, &comparison, predictions, &predictions->models[i]);
    mark_mixed_column(scratch, data, &comparison);
    Columns derived = {0};
    for (size_t i = 0; i < columns.count; i++)
        if (comparison.is_derived[i])
            columns_add(pool, &derived, columns.items[i]);
    pool_free(scratch);
    return derived;
}
