#include "command/named_predictions.h"

#include "base/names.h"
#include "base/run.h"
#include "base/stats.h"
#include "dataset/usual_names.h"

typedef struct {
    Pool *pool;
    const Table *table;
    const ColumnRequest *request;
    const Column *target;
    Columns found;
} Lookup;

static void look_for_predictions(void *context)
{
    const Lookup *lookup = context;
    find_predictions(
        lookup->pool, lookup->table, &(Column){.name = ""},
        columns_matching(lookup->pool, lookup->table, lookup->request->ignored, "--ignore"));
}

static void look_for_pair(void *context)
{
    const Lookup *lookup = context;
    column_uses_find(lookup->pool, lookup->table, lookup->request);
}

static void look_for_predictions_of_target(void *context)
{
    Lookup *lookup = context;
    lookup->found = find_predictions(lookup->pool, lookup->table, lookup->target, (Columns){0});
}

static bool finds(void (*look)(void *context), Lookup *lookup)
{
    Failure failure;
    return attempt_on_input(look, lookup, &failure);
}

bool has_named_predictions(Pool *pool, const ScoreSettings *given, const Table *table)
{
    Lookup lookup = {pool, table, .request = &given->columns};
    /* Where a prediction has no truth, what `score` says of that is the more helpful message. */
    return finds(look_for_pair, &lookup) ||
           (!lookup.request->target && finds(look_for_predictions, &lookup));
}

/* A forecast of the weather is a fair feature for sales, and its values show that it is no forecast
 * of sales. Even a poor prediction misses by less than twice the target's standard deviation. */
static bool lies_near_target(Pool *pool, const Dataset *dataset, const Column *column)
{
    const double most_deviations = 2;
    size_t rows = dataset->rows.count, compared = 0;
    const double *truth = column_at(pool, dataset->table, dataset->target, dataset->rows);
    double deviation = deviation_of(truth, rows, mean_of(truth, rows)), squares = 0;
    for (size_t i = 0; i < rows; i++) {
        double miss = (column->values[row_at(dataset->rows, i)] - truth[i]) / deviation;
        if (isfinite(miss)) {
            squares += miss * miss;
            compared++;
        }
    }
    return compared && sqrt(squares / (double)compared) < most_deviations;
}

static void add_if_feature(Pool *pool, const Dataset *dataset, const Column *column, Strings *names)
{
    if (column && columns_contain(dataset->features, column) && column->type == COLUMN_NUMBER &&
        !strings_contain(*names, column->name))
        strings_add(pool, names, column->name);
}

void review_predictions_as_features(Pool *pool, const Dataset *dataset, Notes *notes)
{
    Lookup lookup = {pool, dataset->table, .target = dataset->target};
    if (dataset->uses.features.named.count || !finds(look_for_predictions_of_target, &lookup))
        return;
    const Bounds *bounds =
        bounds_find(pool, dataset->table, lookup.found, (IntervalRequest){.level = NAN});
    Strings names = {0};
    for (size_t i = 0; i < lookup.found.count; i++) {
        const Column *column = lookup.found.items[i];
        if (!column->loaded || column->type != COLUMN_NUMBER ||
            !lies_near_target(pool, dataset, column))
            continue;
        add_if_feature(pool, dataset, column, &names);
        add_if_feature(pool, dataset, bounds[i].low, &names);
        add_if_feature(pool, dataset, bounds[i].high, &names);
    }
    if (names.count)
        notes_warn(
            notes, "prediction_as_feature",
            "the features include what seem to be predictions of '%s' (%s), so these scores are of "
            "new models built on them; to judge the file's own predictions, use score, or report "
            "with --pred; --ignore leaves them out, and --features '*' keeps them",
            dataset->target->name, names_quoted(pool, names));
}
