#include "figure/compose.h"

enum { PAGE_MARGINS = 60, HEAD_AND_FOOT = 160, MODEL_HEADING = 50, MOST_USUAL_COLUMNS = 5 };

Scene *compose_start(Pool *pool)
{
    Scene *scene = NEW(pool, Scene);
    *scene = (Scene){pool, .last_row_height = 1, .columns = 1, .natural_width = 800,
                     .natural_height = HEAD_AND_FOOT};
    return scene;
}

static size_t usual_columns(size_t items, size_t rows_per_item)
{
    if (rows_per_item == 1)
        return items == 4 ? 2 : MIN(items, 3);
    return items <= MOST_USUAL_COLUMNS ? items : divide_up(items, divide_up(items, 4));
}

/* The number of columns that gives the largest panels of a good shape on the user's page. */
static size_t columns_for_size(const FigureOptions *options, size_t items, size_t rows_per_item)
{
    const double good_shape = 1.25;
    size_t best = 1;
    double best_size = 0;
    for (size_t columns = 1; columns <= items; columns++) {
        double rows = (double)(divide_up(items, columns) * rows_per_item);
        double size =
            fmin(options->width / (double)columns / good_shape, 0.8 * options->height / rows);
        best = size > best_size ? columns : best;
        best_size = fmax(best_size, size);
    }
    return best;
}

static void choose_size(Scene *scene, size_t headed_bands)
{
    static const double widths[] = {0, 800, 470, 380, 330, 300};
    double rows = (double)scene->rows, height = scene->rows == 1 ? (scene->columns == 1 ? 400 : 340)
                                                : scene->rows == 2 ? 320
                                                                   : 275;
    scene->natural_width = PAGE_MARGINS + (double)scene->columns *
                                              widths[MIN(scene->columns, G_N_ELEMENTS(widths) - 1)];
    scene->natural_height = HEAD_AND_FOOT + rows * height +
                            (scene->panel_count == 4 ? 0 : (double)headed_bands * MODEL_HEADING);
}

void compose_grid(Scene *scene, const FigureOptions *options, size_t models, size_t kinds,
                  bool stacked)
{
    bool by_model = models > 1 || stacked;
    size_t items = by_model ? models : kinds, rows_per_item = by_model ? kinds : 1;
    scene->columns = options->width > 0 ? columns_for_size(options, items, rows_per_item)
                                        : usual_columns(items, rows_per_item);
    size_t bands = divide_up(items, scene->columns);
    scene->rows = bands * rows_per_item;
    for (size_t i = 0; i < models * kinds; i++) {
        size_t item = i / rows_per_item;
        scene->panels[i].row = item / scene->columns * rows_per_item + i % rows_per_item;
        scene->panels[i].column = item % scene->columns;
    }
    choose_size(scene, models > 1 ? bands : 0);
}

void compose_footer_panel(Scene *scene, double height_in_px)
{
    enum { USUAL_PLOT_HEIGHT = 200, CAPTIONS_AND_AXIS = 110 };
    Panel *panel = &scene->panels[scene->panel_count - 1];
    panel->row = scene->rows++;
    panel->span = scene->columns;
    scene->last_row_height = height_in_px / USUAL_PLOT_HEIGHT;
    scene->natural_height += height_in_px + CAPTIONS_AND_AXIS;
}

void axis_follow(Axis *axis, const Along *along)
{
    axis->label = along->name;
    axis->group = GROUP_ALONG;
    axis->kind = along->type == COLUMN_DATE ? AXIS_DATE : AXIS_LINEAR;
}

const char *say_model_names(Words words, Strings names)
{
    enum { LONGEST = 48 };
    const char *joined = strings_join(words.pool, names, translate(words, PHRASE(", ")));
    return names.count == 1 || g_utf8_strlen(joined, -1) <= LONGEST
               ? joined
               : say(words, "%zu models", names.count);
}

static Axis *axis_of(Panel *panel, bool vertical)
{
    return vertical ? &panel->y : &panel->x;
}

/* With several kinds of panel, the user means the axes in the target's units; failing those, all.
 */
static void apply_to_axes(Scene *scene, bool vertical, const char *label, Range limits)
{
    unsigned preferred =
        1U << GROUP_CALIBRATION |
        (vertical ? 1U << GROUP_TARGET : 1U << GROUP_PREDICTION | 1U << GROUP_ALONG);
    unsigned present = 0;
    for (size_t i = 0; i < scene->panel_count; i++)
        present |= 1U << axis_of(&scene->panels[i], vertical)->group;
    for (size_t i = 0; i < scene->panel_count; i++) {
        Axis *axis = axis_of(&scene->panels[i], vertical);
        if (present & preferred && !(1U << axis->group & preferred))
            continue;
        axis->label = label ? label : axis->label;
        axis->limits = limits;
    }
}

static char *describe(const Scene *scene, Words words, Strings findings)
{
    Strings panels = {0}, sentences = {0};
    for (size_t i = 0; i < scene->panel_count; i++)
        if (scene->panels[i].about && !strings_contain(panels, scene->panels[i].about))
            strings_add(words.pool, &panels, scene->panels[i].about);
    if (*scene->title)
        strings_add(words.pool, &sentences, scene->title);
    strings_add(
        words.pool, &sentences,
        say(words, "Shows %s", strings_join(words.pool, panels, translate(words, PHRASE("; ")))));
    for (size_t i = 0; i < findings.count; i++)
        strings_add(words.pool, &sentences, findings.items[i]);
    for (size_t i = 0; i < scene->footnotes.count; i++)
        strings_add(words.pool, &sentences, scene->footnotes.items[i]);
    strings_add(words.pool, &sentences, "");
    return g_strchomp(strings_join(words.pool, sentences, translate(words, PHRASE(". "))));
}

static Caption say_cut(Words words, const Panel *panel)
{
    const char *count = format_count(words.pool, panel->beyond),
               *brief = say(words, "▲ %s beyond", count);
    if (panel->y.kind == AXIS_LOG && !axis_has_limits(&panel->x) && !axis_has_limits(&panel->y))
        return (Caption){say(words, "▲ not above 0, so off the log scale: %s", count), brief};
    return (Caption){panel->beyond == 1 ? say(words, "▲ 1 point lies beyond the axes")
                                        : say(words, "▲ %s points lie beyond the axes", count),
                     brief};
}

void compose_finish(Scene *scene, const FigureOptions *options, Strings findings)
{
    Words words = {scene->pool, options->language};
    scene->title = options->title ? options->title : scene->title;
    scene->width = options->width > 0 ? options->width : scene->natural_width;
    scene->height = options->width > 0 ? options->height : scene->natural_height;
    apply_to_axes(scene, false, options->x_label, options->x_limits);
    apply_to_axes(scene, true, options->y_label, options->y_limits);
    scene_fit_axes(scene);
    for (Panel *panel = scene->panels; panel < scene->panels + scene->panel_count; panel++)
        if (panel->beyond)
            panel->captions[CAPTION_CUT] = say_cut(words, panel);
    scene->description = describe(scene, words, findings);
}
