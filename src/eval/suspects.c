#include "eval/suspects.h"

#include "base/decimal.h"
#include "base/names.h"
#include "dataset/dependence.h"
#include "eval/date_parts.h"
#include "eval/derived_columns.h"

/* Store 17 is not between stores 16 and 18 in any way that matters. */
static const Column *with_ids_as_levels(Pool *pool, const Table *table, const Column *column)
{
    enum { FEWEST_ROWS_PER_ID = 2 };
    bool is_named_so = names_subjects(pool, column) ||
                       column_is_called(pool, column, "store|shop|station|site|item|sku");
    if (column->type != COLUMN_NUMBER || !is_named_so)
        return column;
    Clusters ids = clusters_of_values(pool, column->values, table->rows);
    if (ids.count * FEWEST_ROWS_PER_ID > table->rows)
        return column;
    Column *levelled = pool_copy(pool, column, 1, sizeof *column);
    levelled->type = COLUMN_CATEGORY;
    levelled->values = column_copy(pool, column, (Rows){NULL, table->rows});
    levelled->levels = NEW_ZEROS(pool, const char *, ids.count);
    for (size_t row = 0; row < table->rows; row++) {
        double id = column->values[row];
        if (isnan(id))
            continue;
        if (!levelled->levels[ids.of_row[row]]) {
            levelled->levels[ids.of_row[row]] = decimal_string(pool, id);
            levelled->level_count++;
        }
        levelled->values[row] = ids.of_row[row];
    }
    pool_release(pool, ids.of_row);
    return levelled;
}

/* The columns that belong to the predictions or to their scoring. */
static Columns reserved_columns(Pool *pool, const Dataset *dataset)
{
    const ColumnUses *uses = &dataset->uses;
    Columns reserved = columns_joined(pool, uses->required, uses->predictions);
    for (size_t i = 0; uses->bounds && i < uses->predictions.count; i++) {
        if (uses->bounds[i].low) {
            columns_add(pool, &reserved, uses->bounds[i].low);
            columns_add(pool, &reserved, uses->bounds[i].high);
        }
    }
    if (uses->weight)
        columns_add(pool, &reserved, uses->weight);
    return reserved;
}

/* In a long file, a column that never varies within a model says only which model it is. */
static Columns without_model_names(Pool *pool, Columns columns, const Predictions *predictions)
{
    Columns kept = {0};
    for (size_t i = 0; i < columns.count; i++) {
        bool varies = false;
        for (size_t j = 0; j < predictions->model_count && !varies; j++) {
            Rows rows = predicted_rows(predictions, &predictions->models[j]);
            Range range = RANGE_EMPTY;
            for (size_t place = 0; place < rows.count && !(range.low < range.high); place++)
                if (rows.items[place] != NO_ROW)
                    range = range_with(range, columns.items[i]->values[rows.items[place]]);
            varies = range.low < range.high;
        }
        if (varies || columns.items[i]->missing)
            columns_add(pool, &kept, columns.items[i]);
    }
    return kept;
}

static Features features_beside(Pool *pool, const Dataset *dataset, const Predictions *predictions,
                                Notes *notes)
{
    FeatureRequest request = dataset->uses.features;
    request.reserved = reserved_columns(pool, dataset);
    Features features = features_choose(pool, dataset->table, dataset->rows, &request, notes);
    if (request.named.count)
        return features;
    Examined data = {dataset->table, dataset->target, features.used, dataset->rows};
    Columns derived = find_derived_columns(pool, &data, predictions);
    if (derived.count)
        notes_tell(notes, "derived_column",
                   "not looking for weak spots in %s, which seem%s made from the truth; --features "
                   "chooses the columns",
                   names_quoted(pool, column_names(pool, dataset->table, derived)),
                   derived.count == 1 ? "s" : "");
    features.used = columns_without(pool, features.used, derived);
    if (predictions->models[0].table_rows)
        features.used = without_model_names(pool, features.used, predictions);
    return features;
}

Suspects suspects_find(Pool *pool, const Dataset *dataset, const Predictions *predictions,
                       Notes *notes)
{
    Features features = {.used = dataset->features,
                         .ignored = dataset->ignored,
                         .ignored_count = dataset->ignored_count};
    if (dataset->uses.predictions.count)
        features = features_beside(pool, dataset, predictions, notes);
    Suspects suspects = {.group = dataset->uses.features.group};
    for (size_t i = 0; i < features.used.count; i++)
        columns_add(pool, &suspects.columns,
                    with_ids_as_levels(pool, dataset->table, features.used.items[i]));
    for (size_t i = 0; i < features.used.count; i++)
        if (features.used.items[i]->type == COLUMN_DATE)
            suspects.columns =
                columns_joined(pool, suspects.columns,
                               date_parts(pool, features.used.items[i], dataset->table->rows));
    for (size_t i = 0; i < features.ignored_count; i++) {
        Ignored ignored = features.ignored[i];
        bool is_label = ignored.why == LEFT_OUT_AS_TEXT || ignored.why == LEFT_OUT_AS_GROUPS ||
                        ignored.why == LEFT_OUT_AS_NAMES;
        bool has_values = ignored.column->type != COLUMN_TEXT || ignored.column->levels;
        if (is_label && has_values && ignored.column->loaded)
            columns_add(pool, &suspects.labels,
                        with_ids_as_levels(pool, dataset->table, ignored.column));
    }
    return suspects;
}
