#include "base/sort.h"
#include "base/stats.h"
#include "dataset/dependence.h"

enum { FEWEST_COPIES = 3, ROWS_PER_COPY = 200, FEWEST_VALUES = 21 };

/* Different whole numbers, such as an order number, tell copies apart and nothing else. */
static Columns without_ids(Pool *pool, Columns features, Rows rows)
{
    Columns kept = {0};
    for (size_t i = 0; i < features.count; i++) {
        const Column *feature = features.items[i];
        double first = feature->values[row_at(rows, 0)];
        bool is_id = feature->type == COLUMN_NUMBER && first == floor(first);
        if (is_id) {
            double *values = column_copy(pool, feature, rows);
            is_id = all_whole(values, rows.count) &&
                    count_distinct(pool, values, rows.count) == rows.count;
            pool_release(pool, values);
        }
        if (!is_id)
            columns_add(pool, &kept, feature);
    }
    return kept;
}

/* Rows of a few coded features repeat by design or by chance, and a model should learn from that.
 */
static bool has_a_fine_feature(Pool *pool, Columns features, Rows rows)
{
    for (size_t i = 0; i < features.count; i++)
        if (count_distinct(pool, column_copy(pool, features.items[i], rows), rows.count) >=
            FEWEST_VALUES)
            return true;
    return false;
}

/* How many of the rows equal an earlier one in these columns. */
static size_t count_repeats(Pool *pool, Columns columns, Rows rows)
{
    return rows.count - count_distinct(pool, row_keys(pool, columns, rows), rows.count);
}

/* The keys of `rows`, if `fewest` or more of them repeat earlier ones, target and all. */
static double *keys_of_copies(Pool *pool, const Examined *data, Rows rows, size_t fewest)
{
    Columns features = without_ids(pool, columns_by_name(pool, data->features), rows);
    double *keys = row_keys(pool, features, rows);
    size_t alike = rows.count - count_distinct(pool, keys, rows.count);
    if (alike < fewest || !has_a_fine_feature(pool, features, rows))
        return NULL;
    columns_add(pool, &features, data->target);
    size_t copies = count_repeats(pool, features, rows);
    return copies >= fewest && 10 * copies >= 9 * alike ? keys : NULL;
}

/* Whether a sample holds rows with equal features, and most of those are copies. One of this size
 * would hold about eight pairs, if the file had just enough copies to matter. */
static bool passes_screening(Pool *pool, const Examined *data)
{
    enum { TRIAL_COLUMNS = 3 };
    Rows sample = rows_sample(pool, data->rows, (size_t)(40 * sqrt((double)data->rows.count)));
    Columns columns = without_ids(pool, data->features, sample);
    /* A few columns of measurements already tell all the rows apart. */
    if (columns.count > 2 * (size_t)TRIAL_COLUMNS &&
        !count_repeats(pool, (Columns){columns.items, TRIAL_COLUMNS}, sample))
        return false;
    size_t alike = count_repeats(pool, columns, sample);
    columns_add(pool, &columns, data->target);
    return alike && 2 * count_repeats(pool, columns, sample) >= alike;
}

const double *find_copies(Pool *pool, const Examined *data)
{
    Pool *scratch = pool_new(pool);
    size_t rows = data->rows.count;
    const double *keys = NULL;
    if (passes_screening(scratch, data))
        keys = keys_of_copies(scratch, data, data->rows, MAX(FEWEST_COPIES, rows / ROWS_PER_COPY));
    keys = keys ? pool_copy(pool, keys, rows, sizeof *keys) : NULL;
    pool_free(scratch);
    return keys;
}
