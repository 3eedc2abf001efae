#include "figure/captions_diagnosis.h"

#include "base/calendar.h"
#include "base/decimal.h"

const char *name_in_brief(Pool *pool, const char *name)
{
    enum { MOST_LETTERS = 22 };
    size_t width = 0;
    for (const char *letter = name; *letter; letter = g_utf8_next_char(letter)) {
        width += g_unichar_iswide(g_utf8_get_char(letter)) ? 2 : 1;
        if (width > MOST_LETTERS && *g_utf8_next_char(letter))
            return string_printf(pool, "%.*s…", (int)(letter - name), name);
    }
    return name;
}

/* Every digit is given, so that the words pick the very rows that were counted. */
static const char *value_text(Pool *pool, double value, bool is_date)
{
    if (is_date)
        return string_replace(pool, calendar_moment_text(pool, value), "T", " ");
    return string_replace(pool, decimal_string(pool, value), "-", MINUS_SIGN);
}

static char *say_range(Words words, const char *name, const SpotCondition *condition)
{
    Range range = condition->range;
    bool is_date = condition->column->type == COLUMN_DATE;
    const char *low = isinf(range.low) ? NULL : value_text(words.pool, range.low, is_date);
    const char *high = isinf(range.high) ? NULL : value_text(words.pool, range.high, is_date);
    if (!high)
        return string_printf(words.pool, "%s ≥ %s", name, low);
    if (!low)
        return string_printf(words.pool, "%s ≤ %s", name, high);
    if (range.low == range.high)
        return string_printf(words.pool, "%s = %s", name, low);
    return say(words, "%s is %s to %s", name, low, high);
}

const char *say_level(Words words, const Column *column, size_t level)
{
    if (!column->has_calendar_levels)
        return column->levels[level];
    const char *names = column->level_count == 7
                            ? say(words, "Monday,Tuesday,Wednesday,Thursday,Friday,Saturday,Sunday")
                            : say(words, "January,February,March,April,May,June,July,August,"
                                         "September,October,November,December");
    return string_split(words.pool, names, ',').items[level];
}

static const char *say_levels(Words words, const SpotCondition *condition, bool is_brief)
{
    enum { BRIEF_BYTES = 22 };
    Strings named = {0};
    size_t bytes = 0;
    for (size_t i = 0; i < condition->level_count; i++) {
        const char *level = say_level(words, condition->column, condition->levels[i]);
        bytes += strlen(level) + 1;
        if (is_brief && i > 0 && bytes > BRIEF_BYTES)
            break;
        strings_add(words.pool, &named, is_brief ? name_in_brief(words.pool, level) : level);
    }
    const char *comma = translate(words, PHRASE(", "));
    if (named.count < condition->level_count)
        return say(words, "%s or %zu more", strings_join(words.pool, named, comma),
                   condition->level_count - named.count);
    if (named.count <= 1)
        return strings_join(words.pool, named, comma);
    const char *last = named.items[--named.count];
    return say(words, "%s or %s", strings_join(words.pool, named, comma), last);
}

char *say_condition(Words words, const SpotCondition *condition, bool is_brief)
{
    const char *name = condition->column->name;
    if (is_brief)
        name = name_in_brief(words.pool, name);
    if (condition->kind == CONDITION_MISSING)
        return say(words, "%s is missing", name);
    if (condition->kind == CONDITION_RANGE)
        return say_range(words, name, condition);
    return string_printf(words.pool, "%s = %s", name, say_levels(words, condition, is_brief));
}

char *say_conditions(Words words, const WeakSpot *spot, bool is_brief)
{
    char *first = say_condition(words, &spot->conditions[0], is_brief);
    if (spot->condition_count == 1)
        return first;
    return say(words, "%s and %s", first, say_condition(words, &spot->conditions[1], is_brief));
}

static char *say_shift(Words words, double bias)
{
    const char *size = format_number(words.pool, fabs(bias), 2);
    return bias > 0 ? say(words, "%s too high", size) : say(words, "%s too low", size);
}

/* NULL where the ratio says nothing: beside exact predictions, or a long tail elsewhere.
 */
static const char *times_elsewhere(Pool *pool, const WeakSpot *spot)
{
    const Range telling = {1.05, 1e4};
    double times = spot->times_elsewhere;
    return range_holds(telling, times) ? format_number(pool, times, 2) : NULL;
}

char *say_spot_fault(Words words, const WeakSpot *spot)
{
    if (spot->is_shift)
        return say_shift(words, spot->tame.bias);
    const char *times = times_elsewhere(words.pool, spot);
    return times ? say(words, "%s× the RMSE", times) : say(words, "more scatter");
}

static char *say_none_found(Words words, const ModelDiagnosis *model)
{
    switch (model->search) {
    case SEARCH_LACKS_MISSES:
        return say(words, "No weak spot: the predictions are exact");
    case SEARCH_LACKS_COLUMNS:
        return say(words, "No weak spot can be sought without a column that describes the rows");
    case SEARCH_LACKS_ROWS:
        return say(words, "No weak spot can be told from chance in %s",
                   say_rows(words, model->question.rows.count));
    default:
        break;
    }
    Columns columns = model->question.columns;
    if (columns.count == 1)
        return say(words, "No weak spot found: nothing in %s stands out from chance",
                   columns.items[0]->name);
    return say(words, "No weak spot found: nothing in %s columns stands out from chance",
               format_count(words.pool, columns.count));
}

static char *without_wild_rows(Words words, const ModelDiagnosis *model, char *claim)
{
    size_t wild = model->question.wild.count;
    if (wild > 1)
        return say(words, "%s, leaving aside the %zu worst rows", claim, wild);
    return wild ? say(words, "%s, leaving aside the worst row", claim) : claim;
}

char *say_spot_caveats(Words words, const ModelDiagnosis *model, char *claim)
{
    if (model->correction.removed > 0)
        claim = say(words, "%s, after that correction", claim);
    return without_wild_rows(words, model, claim);
}

static char *say_first_spot(Words words, const ModelDiagnosis *model)
{
    const WeakSpot *spot = &model->spots.items[0];
    const char *where = say_conditions(words, spot, false);
    const char *rows = format_percent(words.pool, spot->tame.row_share);
    const char *error = format_percent(words.pool, spot->tame.share);
    const char *shares =
        model->question.weights
            ? say(words, "%s of the weight, and %s of the squared error", rows, error)
            : say(words, "%s of the rows, and %s of the squared error", rows, error);
    if (spot->is_shift)
        return say(words, "It is %s where %s: %s", say_shift(words, spot->tame.bias), where,
                   shares);
    const char *times = times_elsewhere(words.pool, spot);
    if (times)
        return say(words, "It misses by %s times as much where %s: %s", times, where, shares);
    return say(words, "Its usual miss is larger where %s: %s", where, shares);
}

/* Whether the spot's rows stand out only because they lack the fault of all the others. */
static bool is_spared(const WeakSpot *spot)
{
    return spot->is_shift && spot->numbers.share < spot->numbers.row_share &&
           fabs(spot->numbers.bias) < fabs(spot->tame.bias);
}

char *say_main_finding(Words words, const ModelDiagnosis *model)
{
    if (!model->spots.count)
        return model->correction.removed > 0 && model->search == SEARCH_MADE
                   ? say(words, "%s, after that correction", say_none_found(words, model))
                   : say_none_found(words, model);
    const WeakSpot *first = &model->spots.items[0];
    if (model->correction.removed > 0 && is_spared(first))
        return say(words, "That correction does not suit the rows where %s",
                   say_conditions(words, first, false));
    return say_spot_caveats(words, model, say_first_spot(words, model));
}

const char *say_next_step(Words words, const ModelDiagnosis *model)
{
    if (model->search == SEARCH_LACKS_COLUMNS)
        return say(words, "Add the model's features to the file, to see where it goes wrong");
    if (model->search == SEARCH_LACKS_ROWS)
        return say(words, "A search needs %zu rows or more that the model was not trained on",
                   (size_t)FEWEST_SEARCHED_ROWS);
    /* A fault of all the rows is the thing to mend first, and its sentence says how. */
    if (!model->spots.count || model->correction.removed > 0)
        return NULL;
    const WeakSpot *spot = &model->spots.items[0];
    const char *removed =
        format_percent(words.pool, spot->tame.share * pow(spot->tame.bias / spot->tame.rmse, 2));
    if (spot->is_shift && model->question.wild.count)
        return say(
            words,
            "That is a shift: correcting it would remove %s of the other rows' squared error",
            removed);
    if (spot->is_shift)
        return say(words, "That is a shift: correcting it would remove %s of the squared error",
                   removed);
    if (spot->is_proportional && model->predicted->logs_target)
        return say(
            words,
            "Its predictions are larger there in about the same ratio: consider relative errors");
    if (spot->is_proportional)

        return say(words, "Its predictions are larger there in about the same ratio: consider "
                          "relative errors, or the target's logarithm");
    return say(words,
               "No one shift explains that RMSE of %s, against %s elsewhere: look for what else "
               "sets those rows apart",
               format_number(words.pool, spot->tame.rmse, 3),
               format_number(words.pool, spot->tame.rmse_elsewhere, 3));
}

static const char *say_surplus(Words words, double surplus, bool has_negatives)
{
    const char *percent =
        string_printf(words.pool, "%s%%", format_number(words.pool, 100 * fabs(surplus), 2));
    if (has_negatives)
        return surplus > 0 ? say(words, "%s too far from zero", percent)
                           : say(words, "%s too close to zero", percent);
    return surplus > 0 ? say(words, "%s too high", percent) : say(words, "%s too low", percent);
}

const char *say_overall_fault(Words words, const ModelDiagnosis *model)
{
    Correction correction = model->correction;
    if (correction.removed == 0)
        return NULL;
    const char *removed = format_percent(words.pool, fmin(correction.removed, 1));
    if (correction.factor == 1)
        return without_wild_rows(
            words, model,
            say(words,
                "It is about %s throughout: correcting that would remove %s of the squared error",
                say_shift(words, -correction.offset), removed));
    double surplus = 1 / correction.factor - 1;
    const char *fault = say_surplus(words, surplus, correction.has_negatives);

    int digits = 2 + (int)CLAMP(ceil(-log10(fabs(surplus))), 1, 12);
    return without_wild_rows(words, model,
                             say(words,
                                 "It is about %s throughout: multiplying the predictions by %s "
                                 "would remove %s of the squared error",
                                 fault, format_number(words.pool, correction.factor, digits),
                                 removed));
}

const char *say_previous_value(Words words, const Diagnosis *diagnosis, const ModelDiagnosis *model)
{
    if (!model->previous_value.rows)
        return NULL;
    Strings names = {0};
    Columns series = diagnosis->chronology.series;
    for (size_t i = 0; i < series.count; i++)
        strings_add(words.pool, &names, series.items[i]->name);
    const char *rule = names.count ? say(words, "Repeating the previous value of each %s",
                                         strings_join(words.pool, names, " × "))
                                   : say(words, "Repeating the previous value");
    double previous = model->previous_value.metrics.rmse, own = model->beside_previous.rmse;
    const char *theirs = format_number(words.pool, previous, 3);
    const char *ours = format_number(words.pool, own, 3);
    if (previous < own && !string_equal(theirs, ours))
        return say(words, "%s does better: RMSE %s against the model's %s", rule, theirs, ours);
    return say(words, "%s gives RMSE %s against the model's %s", rule, theirs, ours);
}

const char *say_use_of_previous(Words words, const ModelDiagnosis *model)
{
    const double clearly_less = 0.8;
    if (model->previous_value.rows < FEWEST_SPOT_ROWS ||
        !(model->previous_value.metrics.rmse < clearly_less * model->beside_previous.rmse))
        return NULL;
    return say(words,
               "If the previous value is known when predicting, give it to the model as a feature");
}

Strings say_diagnosis(Words words, const Diagnosis *diagnosis, const ModelDiagnosis *model)
{
    const char *all[] = {say_overall_fault(words, model), say_main_finding(words, model),
                         say_next_step(words, model), say_previous_value(words, diagnosis, model),
                         say_use_of_previous(words, model)};
    Strings sentences = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        if (all[i])
            strings_add(words.pool, &sentences, all[i]);
    return sentences;
}

const char *say_worst_row(Words words, const Diagnosis *diagnosis, const Predicted *model,
                          size_t rank)
{
    const WorstRow *worst = &model->worst_rows[rank];
    const Chronology *chronology = &diagnosis->chronology;
    if (worst->label)
        return name_in_brief(words.pool, worst->label);
    size_t row = row_at(diagnosis->predictions->rows, worst->place);
    const Timeline *time = &chronology->time;
    if (worst->name.id || !chronology->has_series || isnan(time->values[row]))
        return say_row(words, worst->name);
    Strings parts = {0};
    for (size_t i = 0; i < chronology->series.count; i++) {
        const char *level = column_text(words.pool, chronology->series.items[i], row);
        if (level)
            strings_add(words.pool, &parts, name_in_brief(words.pool, level));
    }
    if (!time->is_date)
        strings_add(words.pool, &parts, name_in_brief(words.pool, time->name));
    strings_add(words.pool, &parts, value_text(words.pool, time->values[row], time->is_date));
    return strings_join(words.pool, parts, " ");
}
