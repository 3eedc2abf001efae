/* The residuals along the column that explains most of them. */
#include "base/random.h"
#include "base/sort.h"
#include "figure/diagnosis_view.h"
#include "stats/bins.h"
#include "stats/quantiles.h"

enum { MOST_LEVELS_SHOWN = 10, FEWEST_AVERAGED_ROWS = 30, MOST_BINS = 30 };

typedef struct {
    const DiagnosisView *view;
    Panel *panel;
    const ModelDiagnosis *model;
    const Column *column; /* NULL for the prediction. */
    const double *x;      /* Of each row; NaN for one that is not drawn. */
    const double *slots;  /* For a category, the place of each level, and last of "missing". */
    Values residuals;
} AlongPanel;

static const Column *choose_column(const DiagnosisView *view, const ModelDiagnosis *model,
                                   Caption *note)
{
    const Column *named = view->diagnosis->along;
    /* The searched column of that name is the one that the spots are about. */
    for (size_t i = 0; named && i < model->question.columns.count; i++)
        if (model->question.columns.items[i]->position == named->position)
            return model->question.columns.items[i];
    if (named)
        return named;
    *note = (Caption){.brief = ""};
    /* A wrong scale shows best along the prediction. */
    if (model->correction.removed > 0 && model->correction.factor != 1)
        return NULL;
    if (model->spots.explaining.count) {
        note->text = say(view->words, "The column along which they vary most");
        return model->spots.explaining.items[0];
    }
    if (model->spots.count)
        return model->spots.items[0].conditions[0].column;
    if (model->search == SEARCH_MADE)
        note->text = say(view->words, "No column shows a pattern in them");
    return NULL;
}

static size_t level_at(const AlongPanel *along, size_t place)
{
    double level = along->column->values[row_at(along->model->question.rows, place)];
    return isnan(level) ? along->column->level_count : (size_t)level;
}

/* The levels that have rows, from that with most error beyond its share of the rows down. */
static Rows levels_worst_first(const AlongPanel *along)
{
    Pool *pool = along->view->words.pool;
    const SpotQuestion *question = &along->model->question;
    size_t levels = along->column->level_count + 1;
    const Predicted *predicted = along->model->predicted;
    Metrics tame = question->wild.count ? predicted->without_carrying_rows : predicted->metrics;
    double unit = fmax(tame.rmse, G_MINDOUBLE);
    double *merits = NEW_ARRAY(pool, double, levels);
    for (size_t level = 0; level < levels; level++)
        merits[level] = NAN;
    for (size_t i = 0; i < question->rows.count; i++) {
        double *merit = &merits[level_at(along, i)];
        double miss =
            is_wild_row(question, i) ? 1 : (question->truth[i] - question->values[i]) / unit;
        *merit = (isnan(*merit) ? 0 : *merit) + 1 - miss * miss;
    }
    return (Rows){sort_order(pool, merits, levels), levels - count_missing(merits, levels)};
}

static void place_in_slots(AlongPanel *along)
{
    const double strip_width = 0.6;
    Words words = along->view->words;
    const Column *column = along->column;
    Rows levels = levels_worst_first(along);
    double *slots = NEW_ARRAY(words.pool, double, column->level_count + 1);
    for (size_t level = 0; level <= column->level_count; level++)
        slots[level] = NAN;
    Strings names = {0};
    for (size_t slot = 0; slot < MIN(levels.count, MOST_LEVELS_SHOWN); slot++) {
        size_t level = levels.items[slot];
        slots[level] = (double)slot;
        strings_add(words.pool, &names,
                    level < column->level_count
                        ? name_in_brief(words.pool, say_level(words, column, level))
                        : say(words, "(missing)"));
    }
    size_t rows = along->model->question.rows.count;
    double *x = NEW_ARRAY(words.pool, double, rows);
    Random random = {0};
    for (size_t i = 0; i < rows; i++)
        x[i] =
            slots[level_at(along, i)] + strip_width * (random_below(&random, 1001) / 1000.0 - 0.5);
    along->x = x;
    along->slots = slots;
    Axis *axis = &along->panel->x;
    axis->kind = AXIS_CATEGORY;
    axis->categories = names.items;
    axis->category_count = names.count;
    axis->label = levels.count > names.count
                      ? say(words, "%s, the worst %zu of %s", column->name, names.count,
                            format_count(words.pool, levels.count))
                      : column->name;
}

static void place_rows(AlongPanel *along)
{
    const DiagnosisView *view = along->view;
    const SpotQuestion *question = &along->model->question;
    const Column *column = along->column;
    along->panel->x.group =
        group_in_tier(GROUP_ALONG, (size_t)(along->model - view->diagnosis->models));
    if (column && column->levels) {
        place_in_slots(along);
        return;
    }
    if (column) {
        along->x = column_copy(view->words.pool, column, question->rows);
        diagnosis_run_along(view, along->panel, column->name, column, column->type == COLUMN_DATE);
    } else {
        along->x = question->values;
        diagnosis_name_axis(view, &along->panel->x, view->prediction);
    }
    Values x = values_of(along->x);
    along->panel->x.fence = fence_around(values_bulk(view->words.pool, &x, question->rows.count));
    along->panel->x.whole = all_whole(along->x, question->rows.count);
}

static void shade(const AlongPanel *along, Range span)
{
    if (isnan(span.low))
        return;
    panel_add(along->view->scene, along->panel,
              (Mark){.kind = MARK_SPAN,
                     .role = ROLE_SHADE,

                     .span = span});
}

static void shade_condition(const AlongPanel *along, const SpotCondition *condition)
{
    const double half_slot = 0.5;
    Words words = along->view->words;
    bool is_missing = condition->kind == CONDITION_MISSING;
    if (is_missing && !along->slots)
        return;
    caption_add_line(
        words.pool, &along->panel->captions[CAPTION_NOTE],
        (Caption){say(words, "Shaded: %s", say_condition(words, condition, true)), ""});
    if (!along->slots) {

        double margin = along->panel->x.whole && along->panel->x.kind != AXIS_DATE ? half_slot : 0;
        shade(along, (Range){fmax(condition->range.low - margin, -G_MAXDOUBLE),
                             fmin(condition->range.high + margin, G_MAXDOUBLE)});
        return;
    }
    for (size_t i = 0; i < (is_missing ? 1 : condition->level_count); i++) {
        double slot = along->slots[is_missing ? along->column->level_count : condition->levels[i]];
        shade(along, (Range){slot - half_slot, slot + half_slot});
    }
}

/* The first spot that is about the column, or NULL. */
static const WeakSpot *find_spot(const AlongPanel *along)
{
    const WeakSpots *spots = &along->model->spots;
    for (const WeakSpot *spot = spots->items; spot < spots->items + spots->count; spot++) {
        for (size_t i = 0; i < spot->condition_count; i++) {
            if (spot->conditions[i].column == along->column)
                return spot;
        }
    }
    return NULL;
}

/* A shade could show only one condition of two, so only the rows that meet both keep their colour.
 */
static void add_rows(const AlongPanel *along, const WeakSpot *spot)
{

    enum { SPOT_COLOUR = 3 };
    const DiagnosisView *view = along->view;
    Rows rows = along->model->question.rows, parts[2] = {{0}, {0}};
    bool sets_apart = spot && spot->condition_count > 1;
    for (size_t i = 0; i < rows.count; i++) {
        if (isnan(along->x[i]))
            continue;
        Rows *part = &parts[sets_apart && spot_holds(spot, row_at(rows, i))];
        APPEND(view->words.pool, part->items, part->count) = (uint32_t)i;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (!parts[i].count)
            continue;
        Mark dots = {.kind = MARK_DOTS,
                     .role = sets_apart ? ROLE_OTHERS : ROLE_PREDICTION,
                     .points = {parts[i].count, values_of(along->x), along->residuals},
                     .crowd = parts[0].count + parts[1].count};
        dots.points.x.order = dots.points.y.order = parts[i].items;
        if (i > 0) {
            dots.role = ROLE_PREDICTION;
            dots.palette_index = SPOT_COLOUR;
            dots.legend = say_conditions(view->words, spot, true);
        }
        panel_add(view->scene, along->panel, dots);
        panel_export(view->scene, along->panel, i > 0 ? "residual_in_spot" : "residual",
                     dots.points);
    }
}

/* The rows behind the lines, without the wild ones, which would drag a mean off the panel. */
typedef struct {
    size_t count;
    double *x, *residuals;
} Averaged;

static Averaged averaged_rows(const AlongPanel *along)
{
    Pool *pool = along->view->words.pool;
    const SpotQuestion *question = &along->model->question;
    Rows places = rows_sample(pool, (Rows){NULL, question->rows.count}, MOST_AVERAGED_ROWS);
    Averaged rows = {.x = NEW_ARRAY(pool, double, places.count),
                     .residuals = NEW_ARRAY(pool, double, places.count)};
    for (size_t i = 0; i < places.count; i++) {
        size_t place = row_at(places, i);
        if (!range_holds(along->panel->x.fence, along->x[place]) || is_wild_row(question, place))
            continue;
        rows.x[rows.count] = along->slots ? round(along->x[place]) : along->x[place];
        rows.residuals[rows.count++] = values_at(&along->residuals, place);
    }
    return rows;
}

static void add_guide(const AlongPanel *along, Mark mark, const char *name)
{
    const double half_strip = 0.38;
    Pool *pool = along->view->words.pool;
    panel_export(along->view->scene, along->panel, name, mark.points);
    mark.kind = MARK_LINE;
    mark.is_guide = true;
    if (along->slots) {
        /* Levels have no order, so each gets a stroke of its own. */
        size_t count = mark.points.count;
        double *starts = NEW_ARRAY(pool, double, count), *ends = NEW_ARRAY(pool, double, count);
        for (size_t i = 0; i < count; i++) {
            starts[i] = mark.points.x.data[i] - half_strip;
            ends[i] = mark.points.x.data[i] + half_strip;
        }
        mark.kind = MARK_SEGMENTS;
        mark.sideways = true;
        mark.base = starts;
        mark.points.x = values_of(ends);
    }
    panel_add(along->view->scene, along->panel, mark);
}

static void add_local_lines(const AlongPanel *along)
{
    enum { FEWEST_ROWS_FOR_SPREAD = 200 };
    static const double tenths[] = {0.1, 0.9};
    Words words = along->view->words;
    Pool *pool = words.pool;
    Averaged rows = averaged_rows(along);
    if (rows.count < FEWEST_AVERAGED_ROWS || along->view->options->hidden & PART_LOCAL_MEAN)
        return;
    size_t wanted =
        along->slots ? rows.count : MIN((size_t)cbrt((double)rows.count) + 1, MOST_BINS);
    Bins bins = bins_of_equal_count(pool, rows.x, rows.count, wanted, false);
    const double *x = bin_means(pool, &bins, rows.x);
    if (!along->slots && rows.count >= FEWEST_ROWS_FOR_SPREAD) {
        double *lows = NEW_ARRAY(pool, double, bins.count);
        double *highs = NEW_ARRAY(pool, double, bins.count);
        for (size_t bin = 0; bin < bins.count; bin++) {
            size_t size = bin_size(&bins, bin);
            const double *own = gather(pool, rows.residuals, bins.rows + bins.starts[bin], size);
            const double *ends = quantiles_of(pool, own, size, tenths, G_N_ELEMENTS(tenths));
            lows[bin] = ends[0];
            highs[bin] = ends[1];
        }
        Mark edge = {.role = ROLE_FOLD_MEAN, .legend = say(words, "middle 80%% of rows")};
        edge.points = points_of(bins.count, x, lows);
        add_guide(along, edge, "low");
        edge.points = points_of(bins.count, x, highs);
        add_guide(along, edge, "high");
    }
    add_guide(along,
              (Mark){.role = ROLE_AVERAGE,
                     .legend = say(words, "local mean"),
                     .points = points_of(bins.count, x, bin_means(pool, &bins, rows.residuals))},
              "local_mean");
}

static void name_wild_rows(const AlongPanel *along)
{
    Rows wild = along->model->question.wild;
    for (size_t i = 0; i < wild.count; i++) {
        size_t place = wild.items[i];
        if (!isnan(along->x[place]))
            panel_name_point(along->view->scene, along->panel, along->x[place],
                             values_at(&along->residuals, place),
                             say_worst_row(along->view->words, along->view->diagnosis,
                                           along->model->predicted, i));
    }
}

void panel_along(const DiagnosisView *view, Panel *panel, const ModelDiagnosis *model)
{
    Words words = view->words;
    const SpotQuestion *question = &model->question;
    AlongPanel along = {.view = view,
                        .panel = panel,
                        .model = model,
                        .column = choose_column(view, model, &panel->captions[CAPTION_NOTE]),
                        .residuals = {.data = question->truth, .minus = question->values}};
    const char *name =
        along.column ? name_in_brief(words.pool, along.column->name) : view->prediction;
    panel->about = say(words, "residuals along %s", name);
    panel->captions[CAPTION_TITLE].text = say(words, "Residuals along %s", name);
    diagnosis_name_axis(view, &panel->y,
                        string_printf(words.pool, "%s − %s", view->truth, view->prediction));
    panel->y.fence = fence_around(values_bulk(words.pool, &along.residuals, question->rows.count));
    panel->y.group = diagnosis_group(view, model, GROUP_TARGET);
    place_rows(&along);
    const WeakSpot *spot = find_spot(&along);
    if (spot && spot->condition_count == 1)
        shade_condition(&along, &spot->conditions[0]);
    add_rows(&along, spot);
    panel_add(view->scene, panel,
              (Mark){.kind = MARK_RULE, .role = ROLE_REFERENCE, .rule = RULE_AT_Y, .at = 0});
    name_wild_rows(&along);
    add_local_lines(&along);
}
