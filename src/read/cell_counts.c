#include "read/cell_counts.h"

#include <float.h>

#include "base/stats.h"

enum { SHOWN_BYTES = 60, MOST_CODES = 12, CELLS_PER_STRAY = 20 };

bool plans_equal(const Plan *a, const Plan *b)
{
    return a->wanted == b->wanted && a->as_levels == b->as_levels &&
           a->categorical == b->categorical && a->labels_rows == b->labels_rows &&
           a->names_rows == b->names_rows && a->is_key == b->is_key && a->keeps_na == b->keeps_na &&
           a->weigh_marks == b->weigh_marks && a->mark_is_shown == b->mark_is_shown &&
           a->mark == b->mark && a->order == b->order;
}

static void sight(Pool *pool, CellCounts *counts, Seen seen, Cell cell, size_t line)
{
    if (!counts->count[seen]++) {
        cell.length = MIN(cell.length, SHOWN_BYTES);
        counts->first[seen] = (Spot){line, cell_string(pool, cell)};
    }
}

/* Adopts `next` if there is no affix yet. Returns whether the two agree. */
static bool agree(char known[UNIT_SIZE], const char next[UNIT_SIZE])
{
    if (!*known)
        memcpy(known, next, UNIT_SIZE);
    bool milli_and_mega = *known != *next && g_ascii_tolower(*next) == 'm';
    return !*next || (g_ascii_strcasecmp(known, next) == 0 && !milli_and_mega);
}

static Seen unit_evidence(CellCounts *counts, const Reading *reading)
{
    if (!agree(counts->currency, reading->currency) || !agree(counts->unit, reading->unit))
        return SEEN_OTHER_UNIT;
    return *reading->unit ? SEEN_UNIT : SEEN_PLAIN;
}

/* Call it before the cell is counted. */
static void see_amount(CellCounts *counts, double amount)
{
    if (!counts->count[SEEN_UNIT])
        counts->first_with_unit = amount;
    counts->varies |= amount != counts->first_with_unit;
}

static double cell_counts_number(Pool *pool, CellCounts *counts, DecimalMark mark, Cell cell,
                                 const Reading *reading, size_t line)
{
    double with_point = reading->value[MARK_POINT], with_comma = reading->value[MARK_COMMA];
    Seen seen = unit_evidence(counts, reading);
    if (seen == SEEN_UNIT)
        see_amount(counts, isnan(with_point) ? with_comma : with_point);
    sight(pool, counts, seen, cell, line);
    cell_counts_digits(counts, cell.text, cell.length);
    if (isnan(with_point + with_comma))
        sight(pool, counts, isnan(with_comma) ? SEEN_ONLY_POINT : SEEN_ONLY_COMMA, cell, line);
    else if (with_point != with_comma)
        sight(pool, counts,
              fabs(with_point) < fabs(with_comma) ? SEEN_POINT_OR_THOUSANDS
                                                  : SEEN_COMMA_OR_THOUSANDS,
              cell, line);
    return reading->value[mark];
}

static double cell_counts_date(Pool *pool, CellCounts *counts, DateOrder order, Cell cell,
                               const Reading *reading, size_t line)
{
    Range readings = RANGE_EMPTY;
    sight(pool, counts, SEEN_DATE, cell, line);
    for (DateOrder other = DAY_FIRST; other <= YEAR_FIRST; other++) {
        readings = range_with(readings, reading->value[other]);
        if (isnan(reading->value[other]))
            sight(pool, counts, SEEN_NOT_DAY_FIRST + other, cell, line);
    }
    if (readings.low < readings.high)
        sight(pool, counts, SEEN_SEVERAL_ORDERS, cell, line);
    return reading->value[order];
}

double count_cell(Pool *pool, CellCounts *counts, const Plan *plan, Cell cell,
                  const Reading *reading, size_t line)
{
    if (reading->kind == CELL_NUMBER)
        return cell_counts_number(pool, counts, plan->mark, cell, reading, line);
    if (reading->kind == CELL_DATE)
        return cell_counts_date(pool, counts, plan->order, cell, reading, line);
    if (reading->kind == CELL_INFINITE) {
        counts->count[SEEN_INFINITE]++;
        return INFINITY;
    }
    if (reading->kind == CELL_WORD)
        sight(pool, counts, SEEN_WORD, cell, line);
    counts->count[SEEN_BLANK] += cell.length == 0;
    counts->count[SEEN_NA] += reading->kind == CELL_NA;
    return NAN;
}

void cell_counts_merge(Pool *pool, CellCounts *total, const CellCounts *later, size_t first_line)
{
    bool other_unit = !agree(total->unit, later->unit);
    bool other_currency = !agree(total->currency, later->currency);
    if (later->count[SEEN_UNIT])
        see_amount(total, later->first_with_unit);
    total->varies |= later->varies;
    total->least = fmin(total->least, later->least);
    for (Seen from = 0; from < SEEN_KINDS; from++) {
        bool clashes = (from == SEEN_UNIT && other_unit) || (from == SEEN_PLAIN && other_currency);
        Seen to = clashes ? SEEN_OTHER_UNIT : from;
        Spot first = later->first[from];
        if (first.text && !total->first[to].text)
            total->first[to] = (Spot){first_line + first.line, string_printable(pool, first.text)};
        total->count[to] += later->count[from];
    }
    bool widths_differ =
        total->code_width && later->code_width && total->code_width != later->code_width;
    total->is_no_code |= later->is_no_code || widths_differ;
    total->has_leading_zero |= later->has_leading_zero;
    total->code_width = MAX(total->code_width, later->code_width);
}

int cell_counts_padded_width(const CellCounts *counts)
{
    bool is_padded = !counts->is_no_code && counts->has_leading_zero && counts->code_width > 1;
    return is_padded && counts->code_width <= DBL_DIG ? (int)counts->code_width : 0;
}

void convention_learn(Convention *convention, const CellCounts *cell_counts, size_t width)
{
    if (convention->mark_given)
        return;
    long comma_lead = 0;
    for (const CellCounts *counts = cell_counts; counts < cell_counts + width; counts++)
        if (counts->count[SEEN_WORD] <= counts->count[SEEN_PLAIN])
            comma_lead +=
                (counts->count[SEEN_ONLY_COMMA] > 0) - (counts->count[SEEN_ONLY_POINT] > 0);
    convention->has_mark = comma_lead != 0;
    convention->mark = comma_lead > 0 ? MARK_COMMA : MARK_POINT;
}

static size_t count_numbers(const CellCounts *counts)
{
    return counts->count[SEEN_PLAIN] + counts->count[SEEN_UNIT] + counts->count[SEEN_OTHER_UNIT];
}

static size_t count_filled(const CellCounts *counts)
{
    return count_numbers(counts) + counts->count[SEEN_DATE] + counts->count[SEEN_WORD];
}

static bool is_mostly(const CellCounts *counts, size_t count)
{
    return 2 * count > count_filled(counts);
}

bool cell_counts_are_mostly_words(const CellCounts *counts)
{
    return is_mostly(counts, counts->count[SEEN_WORD]);
}

/* Whether the cells are values of one kind, apart from a few stray words. */
static bool is_uniform(const CellCounts *counts)
{
    size_t filled = count_filled(counts), values = filled - counts->count[SEEN_WORD];
    if (CELLS_PER_STRAY * counts->count[SEEN_WORD] > filled)
        return false;
    if (counts->count[SEEN_PLAIN] == values || counts->count[SEEN_DATE] == values)
        return true;
    /* 4WD beside a few AWD is a category, and not 4 of some unit. */
    return counts->count[SEEN_UNIT] == values && (counts->varies || values == filled);
}

/* Whether 1.234 can be taken to have a decimal point with no more evidence. Programs write that,
 * but the spreadsheets that separate with semicolons write thousands so. */
static bool point_is_assumed(const Convention *convention)
{
    return convention->has_mark ? convention->mark == MARK_POINT : convention->separator != ';';
}

static Plan plan_mark(const CellCounts *counts, Plan plan, const Convention *convention)
{
    size_t points = counts->count[SEEN_ONLY_POINT], commas = counts->count[SEEN_ONLY_COMMA];
    if (convention->mark_given) {
        plan.mark = convention->mark;
        plan.weigh_marks = false;
    } else if (!plan.weigh_marks) {
        /* The quick parser counted no evidence for its own mark, so a dissent needs a recount. */
        plan.weigh_marks = plan.mark == MARK_POINT ? commas > 0 : points > 0;
    } else if (points || commas) {
        plan.mark = commas > points ? MARK_COMMA : MARK_POINT;
        plan.weigh_marks = points && commas;
        plan.mark_is_shown = true;
    } else {
        plan.mark = convention->mark;
        plan.weigh_marks = !point_is_assumed(convention) ||
                           (!convention->has_mark && convention->separator != ',');
    }
    return plan;
}

Plan cell_counts_plan(const CellCounts *counts, Plan plan, const Convention *convention)
{
    const size_t *count = counts->count;
    plan = plan_mark(counts, plan, convention);
    plan.order = convention->order;
    for (DateOrder order = DAY_FIRST; !convention->order_given && order <= YEAR_FIRST; order++)
        if (count[SEEN_NOT_DAY_FIRST + order] < count[SEEN_NOT_DAY_FIRST + plan.order])
            plan.order = order;
    bool holds_values = is_uniform(counts) || is_mostly(counts, count[SEEN_PLAIN]) ||
                        is_mostly(counts, count[SEEN_DATE]);
    bool has_odd_labels = (plan.labels_rows && count[SEEN_WORD]) ||
                          ((plan.labels_rows || plan.names_rows) && !is_uniform(counts));
    plan.as_levels = plan.categorical || !holds_values || has_odd_labels;
    plan.keeps_na = count[SEEN_NA] && count[SEEN_BLANK];
    return plan;
}

static Spot earlier(Spot a, Spot b)
{
    return !a.text || (b.text && b.line < a.line) ? b : a;
}

/* The first cell that is not of the column's commonest kind. */
static Spot first_dissent(const CellCounts *counts)
{
    Seen usual = SEEN_PLAIN;
    for (Seen seen = SEEN_PLAIN; seen <= SEEN_DATE; seen++)
        usual = counts->count[seen] > counts->count[usual] ? seen : usual;
    Spot odd = {0};
    for (Seen seen = SEEN_PLAIN; seen <= SEEN_WORD; seen++)
        odd = seen == usual ? odd : earlier(odd, counts->first[seen]);
    return odd;
}

static void cast_doubt(Column *column, Doubt doubt, Spot spot)
{
    if (spot.text && column->doubt == DOUBT_NONE) {
        column->type = COLUMN_TEXT;
        column->doubt = doubt;
        column->odd = spot;
    }
}

/* These two are for a column none of whose own cells shows its decimal mark. */

/* Whether it is clear what 1.234 means. */
static bool point_is_settled(const CellCounts *counts, const Convention *convention,
                             const Column *column)
{
    if (convention->has_mark) /* Elsewhere, another column's 1,2 may only be a list. */
        return convention->mark == MARK_POINT || convention->separator == ';';
    if (convention->separator == ',' || !point_is_assumed(convention))
        return convention->separator == ',';
    /* A program that writes 1.200 would not write 980 beside it. */
    bool has_bare_wholes = count_numbers(counts) > counts->count[SEEN_POINT_OR_THOUSANDS];
    return !has_bare_wholes ||
           range_of(column->values, count_numbers(counts) + column->missing).high < 100;
}

/* Whether it is clear what 1,234 means. */
static bool comma_is_settled(const CellCounts *counts, const Convention *convention)
{
    if (convention->has_mark)
        return convention->mark == MARK_POINT || convention->separator != ',';
    return convention->separator == ',' ||
           string_among(counts->currency, strlen(counts->currency), "$|£|¥");
}

static void judge_numbers(const CellCounts *counts, const Plan *plan, const Convention *convention,
                          Column *column)
{
    column->type = COLUMN_NUMBER;
    column->decimal_comma = plan->mark == MARK_COMMA;
    cast_doubt(column, DOUBT_MIXED,
               counts->first[column->decimal_comma ? SEEN_ONLY_POINT : SEEN_ONLY_COMMA]);
    if (convention->mark_given || plan->mark_is_shown || counts->count[SEEN_ONLY_POINT] ||
        counts->count[SEEN_ONLY_COMMA])
        return;
    if (!point_is_settled(counts, convention, column))
        cast_doubt(column, DOUBT_DECIMAL_MARK, counts->first[SEEN_POINT_OR_THOUSANDS]);
    if (!comma_is_settled(counts, convention))
        cast_doubt(column, DOUBT_DECIMAL_MARK, counts->first[SEEN_COMMA_OR_THOUSANDS]);
}

static void judge_dates(const CellCounts *counts, const Plan *plan, const Convention *convention,
                        Column *column)
{
    column->type = COLUMN_DATE;
    column->odd = counts->first[SEEN_DATE];
    cast_doubt(column, DOUBT_MIXED, counts->first[SEEN_NOT_DAY_FIRST + plan->order]);
    int possible_orders = 0;
    for (DateOrder order = DAY_FIRST; order <= YEAR_FIRST; order++)
        possible_orders += !counts->count[SEEN_NOT_DAY_FIRST + order];
    if (!convention->order_given && possible_orders > 1)
        cast_doubt(column, DOUBT_DATE_ORDER, counts->first[SEEN_SEVERAL_ORDERS]);
}

static void judge_levels(const CellCounts *counts, const Plan *plan, Column *column)
{
    column->odd = first_dissent(counts);
    if (plan->categorical) {
        column->type = COLUMN_CATEGORY;
        return;
    }
    /* A few values such as 1Story and 2Story are codes. Many such values are measurements. */
    bool measures = is_mostly(counts, count_numbers(counts)) &&
                    (!column->levels || column->level_count > MOST_CODES ||
                     is_mostly(counts, column->level_count));
    if (measures || is_mostly(counts, counts->count[SEEN_PLAIN]) ||
        is_mostly(counts, counts->count[SEEN_DATE]))
        cast_doubt(column, DOUBT_MIXED, column->odd);
}

void cell_counts_judge(Pool *pool, const CellCounts *counts, const Plan *plan,
                       const Convention *convention, Column *column)
{
    if (plan->as_levels) {
        judge_levels(counts, plan, column);
    } else if (!is_uniform(counts)) {
        cast_doubt(column, DOUBT_MIXED, first_dissent(counts));
    } else if (counts->count[SEEN_DATE]) {
        judge_dates(counts, plan, convention, column);
    } else {
        judge_numbers(counts, plan, convention, column);
        column->unit = string_printable(pool, *counts->unit ? counts->unit : counts->currency);
    }
    if (!plan->as_levels && !column->doubt && counts->count[SEEN_WORD]) {
        column->strays = counts->count[SEEN_WORD];
        column->odd = counts->first[SEEN_WORD];
    }
}
