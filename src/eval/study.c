#include "eval/study.h"

#include "base/decimal.h"
#include "base/format.h"

Origin study_origin(const Study *study)
{
    const TestPlan *plan = &study->plan;
    return (Origin){.file = study->file,
                    .target = study->target->name,
                    .group = plan->group ? plan->group->name : NULL,
                    .read = study->table->rows,
                    .used = study->rows.count,
                    .test = study->rows.count,
                    .seed = plan->seed,
                    .folds = plan->folds,
                    .folds_shuffled = !plan->folds_in_order && !plan->ordered,
                    .folds_forward = plan->ordered};
}

Units study_units(Pool *pool, const Study *study)
{
    const Column *group = study->plan.group;
    size_t rows = study->rows.count;
    if (!group)
        return (Units){rows, rows, NULL};
    if (group->doubt && !group->levels)
        fail("%s: --split: column '%s': %s", study->table->source, group->name,
             column_doubt(pool, group));
    return units_of_values(pool, column_at(pool, study->table, group, study->rows), rows);
}

Partition study_holdout(Pool *pool, const Study *study, Units units, Origin *origin)
{
    const TestPlan *plan = &study->plan;
    Rows all = {NULL, units.rows};
    Partition partition = {all, all};
    origin->testing = TESTED_ON_TRAINING;
    if (plan->test_size > 0) {
        size_t held_out = holdout_count(units.count, plan->test_size);
        if (held_out >= units.count)
            fail("%s: testing on %zu of %s leaves none to train on; lower --test-size",
                 study->table->source, held_out,
                 format_counted(pool, units.count, plan->group ? "group" : "row"));
        partition = split_holdout(pool, units, held_out, !plan->ordered, plan->seed);
        origin->testing = plan->ordered ? TESTED_ON_LAST
                          : plan->group ? TESTED_ON_GROUPS
                                        : TESTED_AT_RANDOM;
    }
    origin->train = partition.train.count;
    origin->test = partition.test.count;
    return partition;
}

Units study_test_units(Pool *pool, const Study *study, Units units, Rows test)
{
    if (!study->plan.ordered)
        return units_at(pool, units, test);
    /* Neighbours in time err alike, so about √n stretches stand in for independent rows. */
    Units stretches = {MIN(test.count, MAX(4, (size_t)sqrt((double)test.count))), test.count,
                       NEW_ARRAY(pool, uint32_t, test.count)};
    for (size_t i = 0; i < test.count; i++)
        stretches.of_row[i] = (uint32_t)(i * stretches.count / test.count);
    return stretches;
}

Problem *study_problem(Pool *pool, const Study *study, Rows train, Rows query)
{
    return problem_encode(pool, study->target, study->features, rows_pick(pool, study->rows, train),
                          rows_pick(pool, study->rows, query));
}

/* Levels go in the order in which the file first has them, which keeps Jan before Feb. Numbers keep
 * their own order. */
static void order_levels_as_met(Pool *pool, const Table *table, const Column *column, size_t rows,
                                Along *along)
{
    double number = 0, *places = NEW_ZEROS(pool, double, column->level_count),
           *values = NEW_ARRAY(pool, double, rows);
    if (decimal_from_string(column->levels[0], &number))
        return;
    Strings names = {0};
    for (size_t row = 0; row < table->rows; row++) {
        double level = column->values[row];
        if (!isnan(level) && places[(size_t)level] == 0) {
            strings_add(pool, &names, column->levels[(size_t)level]);
            places[(size_t)level] = (double)names.count;
        }
    }
    for (size_t i = 0; i < rows; i++)
        values[i] = isnan(along->values[i]) ? NAN : places[(size_t)along->values[i]] - 1;
    along->values = values;
    along->levels = names.items;
    along->level_count = names.count;
}

Along study_along(Pool *pool, const Study *study, const Column *column, Rows rows)
{
    if (!column)
        return (Along){0};
    if (column->doubt || (column->type == COLUMN_TEXT && !column->levels))
        fail("%s: --along: column '%s': %s", study->table->source, column->name,
             column->doubt ? column_doubt(pool, column) : "free text");
    if (column->missing == study->table->rows)
        fail("%s: --along: column '%s' is empty", study->table->source, column->name);
    Along along = {column->name,
                   column_at(pool, study->table, column, rows),
                   column->levels ? COLUMN_CATEGORY : column->type,
                   column->levels,
                   column->level_count,
                   column == study->target};
    if (column->levels)
        order_levels_as_met(pool, study->table, column, rows.count, &along);
    return along;
}

Shape study_shape(const Study *study, size_t training_rows)
{
    Shape shape = {.rows = training_rows};
    for (size_t i = 0; i < study->features.count; i++) {
        const Column *feature = study->features.items[i];
        shape.numbers += !feature->levels;
        shape.levels += MIN(feature->level_count, MOST_CATEGORY_LEVELS);
    }
    return shape;
}

double models_effort(Models models)
{
    double effort = 0;
    for (size_t i = 0; i < models.count; i++)
        effort += model_effort(models.items[i]);
    return effort;
}
