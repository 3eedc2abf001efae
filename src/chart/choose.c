#include "chart/choose.h"

#include "base/names.h"
#include "chart/casting.h"
#include "chart/names.h"
#include "chart/survey.h"

enum { MOST_CHOSEN_SERIES = 24 };

/* The first of the two that has a use for all the options, or else any that has. */
static ChartKind suitable_kind(const ChartRequest *request, ChartKind first, ChartKind second)
{
    const ChartKind kinds[] = {first,         second,          CHART_LINE,   CHART_BAR,
                               CHART_SCATTER, CHART_HISTOGRAM, CHART_HEATMAP};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (request_suits(request, kinds[i]))
            return kinds[i];
    return first;
}

static ChartKind kind_for_x(Pool *pool, const ChartPlan *plan)
{
    const ChartRequest *request = plan->request;
    const Column *x = plan->x.column, *y = plan->y.count ? plan->y.items[0] : NULL;
    if (y && !holds_numbers(y) && holds_names(x) && !request->has_stat)
        return CHART_HEATMAP;
    if (holds_names(x) || (holds_names(y) && plan->y.count == 1 && !request->has_stat &&
                           holds_numbers(x) && !survey_is_timeline(pool, plan, x)))
        return suitable_kind(request, CHART_BAR, CHART_BOX);
    if (!y && request->bins)
        return CHART_HISTOGRAM;
    if (!y && plan->x.period != PERIOD_NONE)
        return suitable_kind(request, CHART_BAR, CHART_LINE);
    if (survey_is_timeline(pool, plan, x) || request->has_stat)
        return suitable_kind(request, CHART_LINE, CHART_AREA);
    if (!y)
        return suitable_kind(request, CHART_HISTOGRAM, CHART_SCATTER);
    return suitable_kind(request, CHART_SCATTER, CHART_BOX);
}

/* The only column of numbers is what there is to draw, even if it could pass for a timeline. */
static bool is_only_measure(Pool *pool, const ChartPlan *plan, const Column *column)
{
    return !plan->y.count && plan->stat != STAT_COUNT && holds_numbers(column) &&
           survey_measures(pool, plan).count == 1 && survey_main_measure(pool, plan) == column;
}

static ChartKind kind_for_table(Pool *pool, const ChartPlan *plan)
{
    const ChartRequest *request = plan->request;
    if (request->bins)
        return CHART_HISTOGRAM;
    const Column *y = plan->y.count ? plan->y.items[0] : survey_main_measure(pool, plan);
    if (!y)
        return suitable_kind(
            request, survey_names(pool, plan, SIZE_MAX) ? CHART_BAR : CHART_HISTOGRAM, CHART_BAR);
    const Column *timeline = survey_series_timeline(pool, plan);
    if (timeline && !is_only_measure(pool, plan, timeline))
        return suitable_kind(request, CHART_LINE, CHART_AREA);
    const Column *names = survey_names(pool, plan, MOST_NAMED_BARS);
    if (names && survey_names_each_row(plan->table, names))
        return suitable_kind(request, CHART_BAR, CHART_SCATTER);
    const Column *partner =
        plan->y.count ? NULL : survey_partner(pool, plan, y, PARTNER_NUMBERS | PARTNER_NAMES);
    bool is_recording = !names && survey_is_sequence(pool, plan->table, y);
    if (is_recording && (!partner || name_is_id(pool, plan->table->columns)))
        return suitable_kind(request, CHART_LINE, CHART_AREA);
    if (partner)
        return suitable_kind(request, holds_names(partner) ? CHART_BOX : CHART_SCATTER, CHART_BAR);
    if (names && !plan->y.count)
        return suitable_kind(request, CHART_BAR, CHART_SCATTER);
    return suitable_kind(request, CHART_HISTOGRAM, CHART_SCATTER);
}

static _Noreturn void fail_for_lack(Pool *pool, const ChartPlan *plan, const char *what,
                                    const char *option)
{
    const Table *table = plan->table;
    for (const Column *column = table->columns; column < table->columns + table->width; column++)
        if (column->loaded && column->doubt != DOUBT_NONE)
            fail("%s: found no column of %s to draw; in '%s', %s", table->source, what,
                 column->name, column_doubt(pool, column));
    fail("%s: found no column of %s for --kind %s; name one with %s: %s%s", table->source, what,
         chart_kind_name(pool, plan->kind), option,
         names_quoted(pool, column_names(pool, table, (Columns){0})), header_hint(pool, table));
}

static void choose_main_measure(Pool *pool, ChartPlan *plan)
{
    if (plan->y.count)
        return;
    const Column *measure = survey_main_measure(pool, plan);
    if (!measure)
        fail_for_lack(pool, plan, "numbers", "--y");
    plan->unshown = survey_measures(pool, plan);
    columns_add(pool, &plan->y, measure);
}

/* The measure that the table is about comes first. A flag would be a barcode, and is left out. */
static Columns worth_a_line(Pool *pool, const ChartPlan *plan, Columns measures)
{
    const Column *named = survey_named_measure(pool, measures);
    Columns worthy = {0};
    if (named)
        columns_add(pool, &worthy, named);
    for (size_t i = 0; i < measures.count; i++)
        if (measures.items[i] != named &&
            !survey_is_flickering_flag(plan->table, measures.items[i]))
            columns_add(pool, &worthy, measures.items[i]);
    return worthy.count ? worthy : measures;
}

static void choose_all_measures(Pool *pool, ChartPlan *plan)
{
    Columns measures = survey_measures(pool, plan);
    if (!measures.count)
        fail_for_lack(pool, plan, "numbers", "--y");
    plan->unshown = measures;
    if (kind_is_joined(plan->kind))
        measures = worth_a_line(pool, plan, measures);
    size_t most = plan->by.column ? 9 : MOST_CHOSEN_SERIES;
    if (plan->facet.column)
        most = 3;
    plan->y = (Columns){.items = measures.items, .count = MIN(measures.count, most)};
}

/* In a pivot table, no column matters more than the others, so each gets its bars if they fit. */
static void choose_measures_of_named_rows(Pool *pool, ChartPlan *plan)
{
    enum { MOST_GROUPED_BARS = 100 };
    Columns measures = survey_measures(pool, plan);
    bool are_peers = !survey_named_measure(pool, measures) && !plan->low && !plan->error;
    bool fit = measures.count <= PALETTE_SIZE && !plan->by.column && !plan->facet.column &&
               (plan->request->stack || measures.count * plan->table->rows <= MOST_GROUPED_BARS);
    if (!plan->y.count && are_peers && fit)
        plan->y = measures;
}

static bool counts_rows(const ChartPlan *plan)
{
    if (plan->request->has_stat)
        return !plan->y.count && plan->stat == STAT_COUNT;
    return !plan->y.count && plan->x.period != PERIOD_NONE && plan->kind != CHART_BOX;
}

static void number_the_rows(Pool *pool, ChartPlan *plan)
{
    Column *column = NEW(pool, Column);
    *column = (Column){
        .name = translate((Words){.pool = pool, .language = plan->request->figure.language},
                          PHRASE("row")),
        .loaded = true,
        .unit = ""};
    column->key = column->name;
    column->values = NEW_ARRAY(pool, double, plan->table->rows);
    for (size_t row = 0; row < plan->table->rows; row++) {
        bool starts_file =
            row == 0 || (plan->file && plan->file->values[row] != plan->file->values[row - 1]);
        column->values[row] = starts_file ? 1 : column->values[row - 1] + 1;
    }
    plan->x.column = column;
    plan->x_is_row_number = true;
}

/* Beside one series, columns called lower and upper are its band. */
static void find_band(Pool *pool, ChartPlan *plan)
{
    Columns measures = survey_measures(pool, plan);
    for (size_t i = 0; measures.count == 3 && i < measures.count; i++) {
        Columns middle = {.items = &measures.items[i], .count = 1};
        const Bounds *bounds = bounds_find(pool, plan->table, middle, plan->request->interval);
        if (holds_numbers(bounds->low) && holds_numbers(bounds->high) &&
            bounds->low != middle.items[0] && bounds->high != middle.items[0]) {
            plan->low = bounds->low;
            plan->high = bounds->high;
        }
    }
}

static void plan_lines(Pool *pool, ChartPlan *plan)
{
    const Column *timeline = plan->x.column ? NULL : survey_timeline(pool, plan);
    if (timeline && !is_only_measure(pool, plan, timeline))
        plan->x.column = timeline;
    if (!plan->x.column)
        number_the_rows(pool, plan);
    if (counts_rows(plan))
        return;
    bool is_spelled_out = plan->request->x && plan->y.count;
    if (!is_spelled_out && !plan->by.column && !plan->request->has_stat)
        plan->by.column = survey_series_key(pool, plan, plan->x.column);
    if (plan->y.count)
        return;
    if (plan->kind == CHART_LINE && !plan->low && !plan->error)
        find_band(pool, plan);
    if (plan->low || plan->error)
        choose_main_measure(pool, plan);
    else
        choose_all_measures(pool, plan);
}

static void plan_scatter(Pool *pool, ChartPlan *plan)
{
    if (!counts_rows(plan))
        choose_main_measure(pool, plan);
    if (!plan->x.column)
        plan->x.column = survey_series_timeline(pool, plan);
    if (!plan->x.column && plan->y.count && holds_numbers(plan->y.items[0]))
        plan->x.column = survey_partner(pool, plan, plan->y.items[0], PARTNER_NUMBERS);
    if (!plan->x.column)
        plan->x.column = survey_timeline(pool, plan);
    if (!plan->x.column)
        number_the_rows(pool, plan);
}

static void plan_histogram(Pool *pool, ChartPlan *plan)
{
    if (plan->x.column && plan->y.count)
        fail_usage("a histogram counts the values of --x or of --y, not both; --by COL gives each "
                   "level a colour");
    if (plan->x.column)
        columns_add(pool, &plan->y, plan->x.column);
    else if (!plan->y.count && !survey_main_measure(pool, plan) && survey_timeline(pool, plan))
        columns_add(pool, &plan->y, survey_timeline(pool, plan));
    /* A period that was typed stays, and sets the bins. */
    plan->x.column = NULL;
    choose_main_measure(pool, plan);
    plan->stat = STAT_COUNT;
}

static void choose_levels_across(Pool *pool, ChartPlan *plan)
{
    const Column *y = plan->y.count ? plan->y.items[0] : survey_main_measure(pool, plan);
    const Column *names = survey_names(pool, plan, SIZE_MAX);
    if (plan->kind == CHART_BAR && survey_names_each_row(plan->table, names))
        plan->x.column = names;
    else if (plan->kind == CHART_BAR)
        plan->x.column = survey_series_timeline(pool, plan);
    if (!plan->x.column && holds_numbers(y))
        plan->x.column = survey_partner(pool, plan, y, PARTNER_NAMES);
    if (!plan->x.column && plan->kind == CHART_BAR)
        plan->x.column = names ? names : survey_timeline(pool, plan);
}

static void plan_bars_or_boxes(Pool *pool, ChartPlan *plan)
{
    const ChartRequest *request = plan->request;
    if (holds_numbers(plan->x.column) && plan->y.count == 1 && holds_names(plan->y.items[0]) &&
        plan->stat != STAT_COUNT) {
        const Column *numbers = plan->x.column;
        plan->x.column = plan->y.items[0];
        plan->y.items[0] = numbers;
        plan->is_sideways = true;
    }
    bool is_of_whole_columns = plan->y.count > 1 || (plan->kind == CHART_BOX && plan->y.count);
    if (!plan->x.column && plan->y.count == 1 && (plan->by.column && !plan->file)) {
        plan->x = plan->by;
        plan->by = (PeriodColumn){0};
    } else if (!plan->x.column &&
               (!is_of_whole_columns ||
                survey_names_each_row(plan->table, survey_names(pool, plan, MOST_NAMED_BARS)))) {
        choose_levels_across(pool, plan);
    }
    bool has_one_row_each = survey_names_each_row(plan->table, plan->x.column);
    bool counts = plan->kind == CHART_BAR && !request->has_stat && !plan->low && !plan->error &&
                  (((request->x || plan->is_sideways) && !has_one_row_each) ||
                   !survey_main_measure(pool, plan));
    if (!counts && !counts_rows(plan) && plan->kind == CHART_BAR && has_one_row_each)
        choose_measures_of_named_rows(pool, plan);
    if (!counts && !counts_rows(plan))
        choose_main_measure(pool, plan);
    if (!plan->x.column && !plan->y.count)
        fail_for_lack(pool, plan, "levels", "--x");
}

static void plan_heat_map(Pool *pool, ChartPlan *plan)
{
    const ChartRequest *request = plan->request;
    if (request->value && plan->y.count > 1)
        fail_usage("a heat map with --value takes one column as --y");
    if (plan->y.count == 1) {
        plan->down.column = plan->y.items[0];
        plan->y = (Columns){0};
    }
    if (request->value)
        columns_add(pool, &plan->y, column_named(pool, plan->table, request->value, "--value"));
    if (!plan->x.column)
        plan->x.column = survey_timeline(pool, plan);
    if (!plan->x.column)
        plan->x.column = survey_names(pool, plan, MOST_NAMED_BARS);
    if (!plan->x.column)
        fail_for_lack(pool, plan, "levels", "--x");
    if (plan->down.column || plan->y.count > 1)
        return;
    plan->down.column = survey_names(pool, plan, MOST_NAMED_BARS);
    if (!plan->down.column && request->value)
        fail_for_lack(pool, plan, "levels", "--y");
    if (!plan->down.column)
        choose_all_measures(pool, plan);
    else if (survey_main_measure(pool, plan) && !counts_rows(plan))
        choose_main_measure(pool, plan);
}

/* Files get the colours, unless the user has given those to a column. */
static void give_files_a_part(ChartPlan *plan)
{
    const ChartRequest *request = plan->request;
    bool has_colours = !request->value && !(request->has_kind && request->kind == CHART_HEATMAP);
    if (!plan->file || plan->by.column == plan->file || plan->facet.column == plan->file ||
        plan->x.column == plan->file)
        return;
    if (!plan->by.column && has_colours)
        plan->by.column = plan->file;
    else if (!plan->facet.column)
        plan->facet.column = plan->file;
    else
        fail_usage(
            "--together needs the colours or the panels for its files; leave out --by or --facet");
}

static void plan_columns(Pool *pool, ChartPlan *plan)
{
    if (plan->down.column && plan->kind != CHART_HEATMAP)
        fail_usage("only a heat map takes a period in --y");
    if (kind_is_joined(plan->kind))
        plan_lines(pool, plan);
    else if (plan->kind == CHART_SCATTER)
        plan_scatter(pool, plan);
    else if (plan->kind == CHART_HISTOGRAM)
        plan_histogram(pool, plan);
    else if (plan->kind == CHART_HEATMAP)
        plan_heat_map(pool, plan);
    else
        plan_bars_or_boxes(pool, plan);
    Columns drawn = columns_joined(pool, plan->y, (Columns){0});
    if (plan->x.column)
        columns_add(pool, &drawn, plan->x.column);
    plan->unshown = columns_without(pool, plan->unshown, drawn);
}

ChartPlan chart_plan(Pool *pool, const ChartRequest *request, const Table *table,
                     const Column *file, Notes *notes)
{
    if (!table->rows)
        fail("%s: there are no rows to draw", table->source);
    ChartPlan plan = casting_start(pool, request, table);
    plan.file = file;
    give_files_a_part(&plan);
    /* Levels alone in --y are counted, in bars that run sideways. */
    if (!plan.x.column && plan.y.count == 1 && holds_names(plan.y.items[0]) && !request->value &&
        (!request->has_kind || request->kind == CHART_BAR)) {
        plan.x.column = plan.y.items[0];
        plan.y = (Columns){0};
        plan.is_sideways = true;
    }
    if (!request->has_kind && (request->value || plan.down.column))
        plan.kind = CHART_HEATMAP;
    else if (!request->has_kind)
        plan.kind = plan.x.column ? kind_for_x(pool, &plan) : kind_for_table(pool, &plan);
    request_check(pool, request, plan.kind);
    plan_columns(pool, &plan);
    if (!plan.y.count && request->has_stat && plan.stat != STAT_COUNT)
        fail_usage("--stat %s needs numbers to work on; name them with --value",
                   chart_stat_name(pool, plan.stat));
    if (!plan.y.count)
        plan.stat = STAT_COUNT;
    casting_check(pool, &plan, notes);
    return plan;
}
