#include "output/tiles.h"

#include "base/run.h"
#include "figure/legend.h"

enum { NARROW_WIDTH = 420, WIDE_WIDTH = 900, TILE_DPI = 168 };

static double tile_height(const Panel *panel, bool is_wide)
{
    enum { USUAL = 380, SQUARE = 440, WIDE = 300, AROUND_NAMES = 170, LINE = 22, TWO_LINES = 34 };
    size_t names = panel->y.category_count;
    if (panel->is_square)
        return SQUARE;
    if (!names)
        return is_wide ? WIDE : USUAL;
    /* A panel that shares its row with another is as high as that. */
    bool is_alone = panel->span > 1 || !panel->group;
    double needed = AROUND_NAMES + (double)names * (is_alone && names <= 10 ? TWO_LINES : LINE);
    return is_alone ? needed : fmax(needed, USUAL);
}

static Scene *scene_of_panel(Pool *pool, const Scene *whole, const Panel *panel, bool is_wide)
{
    Scene *scene = pool_copy(pool, whole, 1, sizeof *scene);
    scene->pool = pool;
    scene->panels = pool_copy(pool, panel, 1, sizeof *panel);
    scene->panels->row = scene->panels->column = 0;
    scene->panels->span = 1;
    scene->panel_count = scene->rows = scene->columns = 1;
    scene->last_row_height = 1;
    scene->hidden |= PART_TITLE | PART_FOOTER;
    scene->subtitle = (Caption){0};
    scene->description = panel->about ? panel->about : whole->title;
    scene->natural_width = scene->width = is_wide ? WIDE_WIDTH : NARROW_WIDTH;
    scene->natural_height = scene->height = tile_height(panel, is_wide);
    scene->size_is_chosen = true;
    scene->legend = NULL;
    scene->legend_count = 0;
    legend_add_marks(scene);
    return scene;
}

/* Whether the panel has a row of the page to itself. The last of an odd number does. */
static bool wants_whole_row(const Scene *scene, size_t index)
{
    return scene->panel_count % 2 && index + 1 == scene->panel_count &&
           !scene->panels[index].is_square;
}

typedef struct {
    Pool *pool;
    const Scene *scene;
    RenderOptions rendering;
    Notes *notes;
    const char *svg;
} Drawing;

static void draw(void *context)
{
    Drawing *drawing = context;
    drawing->svg = render_scene(drawing->pool, drawing->scene, theme_load(drawing->pool, "auto"),
                                FORMAT_SVG, &drawing->rendering, drawing->notes)
                       .bytes;
}

/* Left to itself, the layout shrinks text to give the plot room, and a phone would shrink it again.
 * So it may do that only for a panel that does not fit otherwise. */
static const char *draw_tile(Drawing drawing, const Scene *scene)
{
    const double readable_points = 9.5;
    Failure failure;
    drawing.scene = scene;
    drawing.rendering.font_size = readable_points;
    if (attempt_on_input(draw, &drawing, &failure))
        return drawing.svg;
    drawing.rendering.font_size = 0;
    draw(&drawing);
    return drawing.svg;
}

Picture picture_in_tiles(Pool *pool, const Scene *scene, RenderOptions rendering, Notes *notes)
{
    Picture picture = {.description = scene->description};
    rendering.editable = rendering.dpi_is_chosen = true;
    rendering.dpi = TILE_DPI;
    rendering.fingerprint = "";
    Drawing drawing = {.pool = pool, .rendering = rendering, .notes = notes};
    double share = progress_claim() / (double)scene->panel_count;
    for (size_t i = 0; i < scene->panel_count; i++) {
        const Panel *panel = &scene->panels[i];
        run_step(share);
        Tile tile = {.narrow = draw_tile(drawing, scene_of_panel(pool, scene, panel, false))};
        if (wants_whole_row(scene, i))
            tile.wide = draw_tile(drawing, scene_of_panel(pool, scene, panel, true));
        APPEND(pool, picture.tiles, picture.tile_count) = tile;
    }
    return picture;
}
