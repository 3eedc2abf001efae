/* How the fit figure draws rows: as dots, piled or coloured by group, with error bars and names. */
#include "figure/fit_view.h"

#include "stats/piles.h"

/* Where there are more groups than colours, only so many of the worst get one. */
enum { WORST_GROUPS_COLOURED = 4 };

static Points points_picked(Pool *pool, Points points, Rows places)
{
    double *x = NEW_ARRAY(pool, double, places.count), *y = NEW_ARRAY(pool, double, places.count);
    for (size_t i = 0; i < places.count; i++) {
        x[i] = values_at(&points.x, row_at(places, i));
        y[i] = values_at(&points.y, row_at(places, i));
    }
    return points_of(places.count, x, y);
}

/* Which of the scored rows a point stands for. */
static size_t row_of_point(Points points, size_t index)
{
    return points.y.order ? points.y.order[index] : index;
}

void view_choose_colours(FitView *view)
{
    const Grouping *grouping = &view->predictions->grouping;
    if (!grouping->count)
        return;
    view->group_colours = NEW_ZEROS(view->words.pool, size_t, grouping->count);
    if (grouping->count <= PALETTE_SIZE) {
        for (size_t group = 0; group < grouping->count; group++)
            view->group_colours[group] = group + 1;
        return;
    }
    GroupScores scores = view->models[0].predicted->groups;
    for (size_t rank = 0; rank < MIN(scores.count, WORST_GROUPS_COLOURED); rank++)
        view->group_colours[scores.items[rank].group] = rank + 1;
}

static const char *say_colour(const FitView *view, size_t colour)
{
    const Grouping *grouping = &view->predictions->grouping;
    for (size_t group = 0; colour && group < grouping->count; group++)
        if (view->group_colours[group] == colour)
            return grouping->labels[group];
    return say(view->words, "other groups");
}

static size_t colour_of_point(const FitView *view, Points points, size_t index)
{
    return view->group_colours[group_of(&view->predictions->grouping, row_of_point(points, index))];
}

void view_add_grouped_rows(const FitView *view, Panel *panel, Points points)
{
    if (!view->group_colours) {
        view_add_rows(view, panel, points);
        return;
    }
    Pool *pool = view->words.pool;
    Rows places[PALETTE_SIZE + 1] = {0};
    for (size_t i = 0; i < points.count; i++) {
        Rows *own = &places[colour_of_point(view, points, i)];
        APPEND(pool, own->items, own->count) = (uint32_t)i;
    }
    for (size_t colour = 0; colour <= PALETTE_SIZE; colour++)
        if (places[colour].count)
            panel_add(view->scene, panel,
                      (Mark){.kind = MARK_DOTS,
                             .role = colour ? ROLE_SERIES : ROLE_OTHERS,
                             .palette_index = colour,
                             .legend = say_colour(view, colour),
                             .points = points_picked(pool, points, places[colour]),
                             .crowd = places[0].count ? 0 : points.count});
}

/* "test, R² = 0.85". The legend is the whole figure's, so it has a score only for a lone model. */
static const char *say_kind_of_row(const FitView *view, const char *kind, double r2)
{
    if (view->model_count > 1 || isnan(r2))
        return kind;
    return say(view->words, "%s, R² = %s", kind, format_r2(view->words.pool, r2, 3));
}

static const char *say_scored_rows(const FitView *view, size_t count)
{
    Words words = view->words;
    if (view->shows_training)
        return say_kind_of_row(view, say(words, "test"), view->models[0].predicted->metrics.r2);
    if (count > MOST_SEPARATE_DOTS)
        return say(words, "%s (stronger where rows crowd)", view->prediction_word);
    return view->prediction_word;
}

void view_add_rows(const FitView *view, Panel *panel, Points points)
{
    panel_add(view->scene, panel,
              (Mark){.kind = MARK_DOTS,
                     .role = ROLE_PREDICTION,
                     .legend = say_scored_rows(view, points.count),
                     .points = points});
}

void view_add_scatter(const FitView *view, Panel *panel, Points points)
{
    enum { MOST_TOLD_BY_FADING = 3 };
    if (view->group_colours) {
        view_add_grouped_rows(view, panel, points);
        return;
    }
    Words words = view->words;
    const Piles *piles = piles_of(words.pool, points);
    double largest = piles ? range_of(piles->rows, piles->count).high : 0;
    if (!piles || largest <= MOST_TOLD_BY_FADING) {
        view_add_rows(view, panel, points);
        return;
    }
    panel->captions[CAPTION_NOTE] = (Caption){say(words, "larger dots hold more rows, up to %s",
                                                  format_count(words.pool, (size_t)largest)),
                                              ""};
    panel_add(view->scene, panel,
              (Mark){.kind = MARK_DOTS,
                     .role = ROLE_PREDICTION,
                     .legend = say_scored_rows(view, piles->count),
                     .points = points_of(piles->count, piles->x, piles->y),
                     .rows = points,
                     .weights = piles->rows});
}

static double training_r2(const FitView *view, const Predicted *model)
{
    if (model->train.rows)
        return model->train.metrics.r2;
    const TrainingRows *training = &view->predictions->training;
    return metrics_of(view->words.pool, training->truth, model->training_values,
                      training->rows.count, NULL)
        .r2;
}

void view_add_training_rows(const FitView *view, Panel *panel, const ModelView *model,
                            Points points)
{
    const char *legend = say(view->words, "train");
    if (view->shows_training && model->predicted->training_values)
        legend = say_kind_of_row(view, legend, training_r2(view, model->predicted));
    panel_add(view->scene, panel,
              (Mark){.kind = MARK_DOTS,
                     .role = ROLE_TRAIN_ERROR,
                     .marker = MARKER_OPEN,
                     .legend = legend,
                     .points = points});
    panel_export(view->scene, panel, "train", points);
}

const char *view_say_interval(const FitView *view, const ModelView *model)
{
    double level = model->predicted->interval.level;
    for (size_t i = 0; i < view->model_count; i++) {
        const IntervalScore *other = &view->models[i].predicted->interval;
        /* One entry of the legend stands for the intervals of all the models. */
        if (other->low && other->level != level)
            return say(view->words, "prediction interval");
    }
    return say(view->words, "%g%% prediction interval", 100 * level);
}

void view_add_error_bars(const FitView *view, Panel *panel, const ModelView *model, Points points,
                         bool sideways)
{
    enum { MOST_BARS = 200, BARS_IN_A_CROWD = 100 };
    const IntervalScore *interval = &model->predicted->interval;
    if (!interval->low)
        return;
    Pool *pool = view->words.pool;
    Rows having = {0};
    for (size_t i = 0; i < points.count; i++) {
        size_t row = row_of_point(points, i);
        if (!isnan(interval->low[row] + interval->high[row] + model->predicted->values[row]))
            APPEND(pool, having.items, having.count) = (uint32_t)i;
    }
    size_t count = having.count > MOST_BARS ? BARS_IN_A_CROWD : having.count;
    double *places = NEW_ARRAY(pool, double, count), *low = NEW_ARRAY(pool, double, count),
           *high = NEW_ARRAY(pool, double, count);
    for (size_t bar = 0; bar < count; bar++) {
        size_t index = having.items[(2 * bar + 1) * having.count / (2 * count)];
        places[bar] = values_at(sideways ? &points.y : &points.x, index);
        low[bar] = interval->low[row_of_point(points, index)];
        high[bar] = interval->high[row_of_point(points, index)];
    }
    panel_add(
        view->scene, panel,
        (Mark){.kind = MARK_SEGMENTS,
               .role = ROLE_SPREAD_INNER,
               .legend = view_say_interval(view, model),
               .points = sideways ? points_of(count, high, places) : points_of(count, places, high),
               .base = low,
               .sideways = sideways});
    if (count < having.count)
        view_add_note(view, panel,
                      (Caption){.text = say(view->words, "error bars on %zu of the rows", count)});
}

static void name_row(const FitView *view, Panel *panel, const WorstRow *row, Points points)
{
    size_t index = row->place;
    if (points.y.order) {
        index = 0;
        while (points.y.order[index] != row->place)
            index++;
    }
    double x = values_at(&points.x, index), y = values_at(&points.y, index);
    if (!isnan(x) && !isnan(y))
        panel_name_point(view->scene, panel, x, y,
                         row->label ? row->label : say_row(view->words, row->name));
}

/* The rows that carry the score are always named, and with --label a few of the worst. */
static size_t count_named_rows(const FitView *view, const Predicted *model)
{
    enum { WORST_LABELLED = 3 };
    size_t labelled = view->options->has_label ? MIN(model->worst_count, WORST_LABELLED) : 0;
    return MAX(model->carrying_rows, labelled);
}

void view_name_rows(const FitView *view, Panel *panel, const ModelView *model, Points points)
{
    for (size_t i = 0; i < count_named_rows(view, model->predicted); i++)
        name_row(view, panel, &model->predicted->worst_rows[i], points);
}

void view_name_strays(const FitView *view, Panel *panel, const ModelView *model, Points truth,
                      Points prediction)
{
    for (size_t i = 0; i < count_named_rows(view, model->predicted); i++) {
        const WorstRow *row = &model->predicted->worst_rows[i];
        bool truth_strays = fabs(view->predictions->truth[row->place] - view->usual_truth) >
                            fabs(model->predicted->values[row->place] - view->usual_truth);
        name_row(view, panel, row, truth_strays ? truth : prediction);
    }
}
