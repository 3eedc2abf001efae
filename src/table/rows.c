#include "table/rows.h"

#include "base/format.h"
#include "base/names.h"
#include "base/random.h"
#include "base/sort.h"

Columns columns_with_gaps(Pool *pool, const Table *table, Columns columns)
{
    Columns with_gaps = {0};
    for (size_t i = 0; i < columns.count; i++) {
        column_require_numbers(pool, table, columns.items[i]);
        if (columns.items[i]->missing)
            columns_add(pool, &with_gaps, columns.items[i]);
    }
    return with_gaps;
}

Rows rows_kept(Pool *pool, const Table *table, const bool *usable, Columns required, Notes *notes)
{
    if (!table->rows)
        fail("%s: no row has a number in it", table->source);
    Rows rows = {NEW_ARRAY(pool, uint32_t, table->rows), 0};
    size_t first_dropped = SIZE_MAX;
    for (size_t row = 0; row < table->rows; row++) {
        rows.items[rows.count] = (uint32_t)row;
        rows.count += usable[row];
        first_dropped = usable[row] ? first_dropped : MIN(first_dropped, row);
    }
    const char *names =
        names_quoted(pool, column_names(pool, table, columns_with_gaps(pool, table, required)));
    if (!rows.count)
        fail("%s: no row has a number in %s", table->source, names);
    if (rows.count < table->rows)
        notes_tell(
            notes, "dropped_rows", "dropped %s of %s with no number in %s, first on line %zu",
            format_count(pool, table->rows - rows.count), format_counted(pool, table->rows, "row"),
            names, table_line(table, first_dropped));
    return rows;
}

Rows rows_usable(Pool *pool, const Table *table, Columns required, Notes *notes)
{
    Columns with_gaps = columns_with_gaps(pool, table, required);
    if (!with_gaps.count && table->rows)
        return (Rows){NULL, table->rows};
    bool *usable = NEW_ARRAY(pool, bool, table->rows);
    for (size_t row = 0; row < table->rows; row++) {
        usable[row] = true;
        for (size_t i = 0; i < with_gaps.count; i++)
            usable[row] &= !isnan(with_gaps.items[i]->values[row]);
    }
    return rows_kept(pool, table, usable, required, notes);
}

const double *column_at(Pool *pool, const Table *table, const Column *column, Rows rows)
{
    return rows.count == table->rows ? column->values
                                     : gather(pool, column->values, rows.items, rows.count);
}

double *column_copy(Pool *pool, const Column *column, Rows rows)
{
    return rows.items ? gather(pool, column->values, rows.items, rows.count)
                      : pool_copy(pool, column->values, rows.count, sizeof(double));
}

Rows rows_pick(Pool *pool, Rows table_rows, Rows picked)
{
    if (!table_rows.items)
        return picked;
    Rows rows = {NEW_ARRAY(pool, uint32_t, picked.count), picked.count};
    for (size_t i = 0; i < rows.count; i++)
        rows.items[i] = table_rows.items[row_at(picked, i)];
    return rows;
}

Rows rows_joined(Pool *pool, Rows first, Rows second)
{
    Rows joined = {NEW_ARRAY(pool, uint32_t, first.count + second.count), 0};
    for (size_t i = 0; i < first.count; i++)
        joined.items[joined.count++] = (uint32_t)row_at(first, i);
    for (size_t i = 0; i < second.count; i++)
        joined.items[joined.count++] = (uint32_t)row_at(second, i);
    return joined;
}

Rows rows_sample(Pool *pool, Rows rows, size_t most)
{
    if (rows.count <= most)
        return rows;
    Rows sample = {0};
    Random random = {0};
    double log_of_passing = log1p(-(double)most / (double)rows.count);
    for (size_t next = 0;; next++) {
        /* Geometric gaps pick each row independently, so neighbours can both be picked. */
        double chance = (double)((random_next(&random) >> 11) + 1) * 0x1p-53;
        next += (size_t)(log(chance) / log_of_passing);
        if (next >= rows.count)
            return sample;
        APPEND(pool, sample.items, sample.count) = (uint32_t)row_at(rows, next);
    }
}

double *row_keys(Pool *pool, Columns columns, Rows rows)
{
    /* Within a column no row waits for another, so the fetches from memory overlap. */
    Random *hashes = NEW_ZEROS(pool, Random, rows.count);
    for (size_t j = 0; j < columns.count; j++) {
        const double *values = columns.items[j]->values;
        for (size_t i = 0; i < rows.count; i++) {
            double value = values[row_at(rows, i)] + 0.0;
            uint64_t bits = 1;
            if (!isnan(value))
                memcpy(&bits, &value, sizeof bits);
            hashes[i].state = random_next(&hashes[i]) ^ bits;
        }
    }
    double *keys = NEW_ARRAY(pool, double, rows.count);
    for (size_t i = 0; i < rows.count; i++)
        keys[i] = (double)(random_next(&hashes[i]) >> 11);
    pool_release(pool, hashes);
    return keys;
}
