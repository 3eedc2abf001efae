#include "dataset/features.h"

#include "base/format.h"
#include "base/names.h"
#include "base/random.h"
#include "base/sort.h"
#include "base/stats.h"
#include "dataset/long_file.h"

/* It takes both the name and the numbers: x = 1…n is a regressor, and NO may be a gas. */
static bool counts_rows(Pool *pool, const Column *column, const double *values, size_t count)
{
    const char *words = name_words(pool, column->name);
    bool is_index = (column->unnamed && column->position == 1) ||
                    g_str_has_prefix(words, "unnamed") || string_equal(column->key, "...1");
    bool is_named_so =
        string_among(words, strlen(words),
                     "id|no|nr|#|index|idx|row|rowid|rownames|row names|row number|row no|line|"
                     "obs|serial|serial no|s no|sno|sr no|sl no|level 0|序号|编号|序號|番号") ||
        g_str_has_suffix(words, " id") || column->unnamed;
    return (is_index || is_named_so) && all_whole(values, count) &&
           (is_index || count_distinct(pool, values, count) == count);
}

static bool names_a_weight(Pool *pool, const Column *column)
{
    return column_is_called(pool, column,
                            "sample weight|sample weights|sampleweight|sampling weight|case "
                            "weight|case weights|obs weight|row weight|instance weight");
}

static LeftOut fault_of_values(Pool *pool, const Table *table, const Column *column, Rows rows,
                               bool named)
{
    const double *values = column_at(pool, table, column, rows);
    /* Only whether it varies matters, which the first rows usually show. */
    Range range = range_of(values, MIN(rows.count, 1000));
    if (range.low >= range.high)
        range = range_of(values, rows.count);
    if (range.low > range.high)
        return LEFT_OUT_AS_EMPTY;
    if (named)
        return NOT_LEFT_OUT;
    bool missing_is_level = false;
    for (size_t i = 0; column->levels && column->missing && i < rows.count; i++)
        missing_is_level |= isnan(values[i]) != 0;
    if (range.low == range.high && !missing_is_level)
        return LEFT_OUT_AS_CONSTANT;
    if (column->type == COLUMN_NUMBER && counts_rows(pool, column, values, rows.count))
        return LEFT_OUT_AS_COUNTER;
    return NOT_LEFT_OUT;
}

/* Why a column cannot or should not be a feature. One that is `named` by --features needs a
 * stronger reason. */
static LeftOut find_fault(Pool *pool, const Table *table, const Column *column, Rows rows,
                          bool named)
{
    if (column->doubt)
        return LEFT_OUT_IN_DOUBT;
    if (column->type == COLUMN_TEXT && (!named || !column->levels))
        return LEFT_OUT_AS_TEXT;
    if (!named && names_a_weight(pool, column))
        return LEFT_OUT_AS_WEIGHTS;
    if (!named && marks_training_rows(pool, table, column))
        return LEFT_OUT_AS_MARKS;
    Pool *scratch = pool_new(pool);
    LeftOut fault = fault_of_values(scratch, table, column, rows, named);
    pool_free(scratch);
    return fault;
}

const char *ignored_reason(Pool *pool, Ignored ignored)
{
    static const char *const reasons[] = {
        [LEFT_OUT_BY_USER] = "--ignore",
        [LEFT_OUT_AS_GROUPS] = "it groups the rows",
        [LEFT_OUT_AS_NAMES] = "it names the rows",
        [LEFT_OUT_AS_COUNTER] = "row counter",
        [LEFT_OUT_AS_TEXT] = "free text",
        [LEFT_OUT_AS_CONSTANT] = "constant",
        [LEFT_OUT_AS_EMPTY] = "empty",
        [LEFT_OUT_AS_MARKS] = "it marks training and test rows, and --where can pick those",
        [LEFT_OUT_AS_WEIGHTS] = "sample weights"};
    return ignored.why == LEFT_OUT_IN_DOUBT ? column_doubt(pool, ignored.column)
                                            : reasons[ignored.why];
}

static bool *membership(Pool *pool, const Table *table, Columns columns)
{
    bool *member = NEW_ZEROS(pool, bool, table->width + 1);
    for (size_t i = 0; i < columns.count; i++)
        member[columns.items[i]->position] = true;
    return member;
}

static void tell_of_ignored(Pool *pool, const Features *features, Notes *notes)
{
    for (LeftOut why = LEFT_OUT_AS_COUNTER; why < NOT_LEFT_OUT; why++) {
        Strings names = {0};
        for (size_t i = 0; i < features->ignored_count; i++)
            if (features->ignored[i].why == why)
                strings_add(pool, &names, features->ignored[i].column->name);
        if (names.count)
            notes_tell(notes, "ignored_column", "left out %s: %s", names_quoted(pool, names),
                       ignored_reason(pool, (Ignored){.why = why}));
    }
}

/* A column in doubt stops the job if it was asked for, or if a wrong guess would change its
 * numbers. */
static void report_doubt(Pool *pool, const Table *table, const Column *column, bool named,
                         Notes *notes)
{
    const char *doubt = column_doubt(pool, column);
    if (named || column->doubt == DOUBT_DECIMAL_MARK)
        fail("%s:%zu: column %zu ('%s'): %s", table->source, column->odd.line, column->position,
             column->name, doubt);
    notes_warn(notes, column->doubt == DOUBT_DATE_ORDER ? "ambiguous_date" : "mixed_column",
               "left out '%s': %s", column->name, doubt);
}

static LeftOut other_job(const FeatureRequest *request, const Column *column, bool named)
{
    if (!named && column == request->group)
        return LEFT_OUT_AS_GROUPS;
    return !named && column == request->id ? LEFT_OUT_AS_NAMES : NOT_LEFT_OUT;
}

Features features_choose(Pool *pool, const Table *table, Rows rows, const FeatureRequest *request,
                         Notes *notes)
{
    const bool *named = membership(pool, table, request->named);
    const bool *unwanted = membership(pool, table, request->unwanted);
    const bool *reserved = membership(pool, table, request->reserved);
    Features features = {0};
    for (const Column *column = table->columns; column < table->columns + table->width; column++) {
        size_t at = column->position;
        if (column == request->target || reserved[at] || (request->named.count && !named[at]))
            continue;
        LeftOut why = unwanted[at] ? LEFT_OUT_BY_USER : other_job(request, column, named[at]);
        if (why == NOT_LEFT_OUT)
            why = find_fault(pool, table, column_as_feature(column), rows, named[at]);
        if (why == LEFT_OUT_IN_DOUBT)
            report_doubt(pool, table, column, named[at], notes);
        if (why != NOT_LEFT_OUT)
            APPEND(pool, features.ignored, features.ignored_count) = (Ignored){column, why};
        else
            columns_add(pool, &features.used, column_as_feature(column));
    }
    tell_of_ignored(pool, &features, notes);
    return features;
}

void features_leave_out(Pool *pool, Features *features, const Column *column, LeftOut why)
{
    if (!columns_contain(features->used, column))
        return;
    features->used = columns_without(pool, features->used, (Columns){&column, 1});
    APPEND(pool, features->ignored, features->ignored_count) = (Ignored){column, why};
}

/* KG is kg, but a megawatt is no milliwatt. */
static bool is_same_unit(const char *a, const char *b)
{
    if (g_ascii_strcasecmp(a, b) != 0)
        return false;
    bool differ_in_prefix = g_ascii_tolower(*a) == 'm' && *a != *b && string_equal(a + 1, b + 1);
    return !(differ_in_prefix && g_ascii_isupper(a[1]));
}

void columns_require_same_unit(const Table *table, const Column *truth, Columns others)
{
    for (size_t i = 0; i < others.count; i++) {
        const Column *other = others.items[i];
        if (is_same_unit(truth->unit, other->unit))
            continue;
        /* A unit on one column alone is usually only formatting, except where 5% stands beside
         * 0.05. */
        double ratio = range_unit(range_of(truth->values, table->rows)) /
                       range_unit(range_of(other->values, table->rows));
        bool is_fraction =
            (*truth->unit == '%' && ratio > 16) || (*other->unit == '%' && ratio < 1.0 / 16);
        if ((*truth->unit && *other->unit) || is_fraction)
            fail("%s: '%s' is in %s but '%s' is in %s; convert one of them", table->source,
                 truth->name, *truth->unit ? truth->unit : "fractions", other->name,
                 *other->unit ? other->unit : "fractions");
    }
}
