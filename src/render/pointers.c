/* Points to what lies beyond a plot's edges. */
#include "base/parallel.h"
#include "render/canvas.h"

/* Triangles at the edges. One stands for all the points that leave at about the same place. */
typedef struct {
    const Canvas *canvas;
    Box box;
    double size;
    size_t slots;
    bool *taken; /* `slots` for each edge. */
} Pointers;

static void add_pointer(const Pointers *pointers, double x, double y)
{
    Box box = pointers->box, inner = shrunk(box, pointers->size);
    int across = (x > box.x + box.width + 0.01) - (x < box.x - 0.01);
    int down = across ? 0 : (y > box.y + box.height + 0.01) - (y < box.y - 0.01);
    if ((!across && !down) || isnan(x + y))
        return;
    x = CLAMP(x, inner.x, inner.x + inner.width);
    y = CLAMP(y, inner.y, inner.y + inner.height);
    size_t edge = across ? across > 0 : 2 + (down > 0);
    bool *taken =
        &pointers->taken[edge * pointers->slots +
                         (size_t)((across ? y - box.y : x - box.x) / (4 * pointers->size))];
    if (*taken)
        return;
    *taken = true;
    cairo_t *cairo = pointers->canvas->cairo;
    double size = pointers->size;
    cairo_move_to(cairo, x + across * size, y + down * size);
    cairo_line_to(cairo, x - across * 0.7 * size + down * size,
                  y - down * 0.7 * size - across * size);
    cairo_line_to(cairo, x - across * 0.7 * size - down * size,
                  y - down * 0.7 * size + across * size);
    cairo_close_path(cairo);
}

typedef struct {
    const Plot *plot;
    Points points;
    bool *leaves; /* For each block of the points: whether any lies outside the plot. */
} Search;

static void search_slice(void *context, Slice slice)
{
    const Search *search = context;
    const Plot *plot = search->plot;
    Range across = {plot->box.x, plot->box.x + plot->box.width},
          down = {plot->box.y, plot->box.y + plot->box.height};
    Places places = {&plot->x, &plot->y, .points = search->points, .next = slice.start};
    places.points.count = slice.end;
    for (size_t block = slice.start / VALUES_BLOCK; places_next(&places); block++)
        search->leaves[block] = !range_covers(across, range_of(places.x, places.count)) ||
                                !range_covers(down, range_of(places.y, places.count));
}

static void add_pointers(const Pointers *pointers, const Plot *plot, Points points)
{
    _Static_assert(SLICE_ROWS % VALUES_BLOCK == 0, "a block lies within one slice");
    Pool *pool = pointers->canvas->pool;
    size_t blocks = divide_up(points.count, VALUES_BLOCK);
    Search search = {plot, points, NEW_ARRAY(pool, bool, blocks)};
    parallel_slices(points.count, search_slice, &search);
    Places places = {&plot->x, &plot->y, .points = points};
    for (size_t block = 0; block < blocks; block++) {
        if (!search.leaves[block])
            continue;
        run_checkpoint();
        places.next = block * VALUES_BLOCK;
        places_next(&places);
        for (size_t i = 0; i < places.count; i++)
            add_pointer(pointers, places.x[i], places.y[i]);
    }
    pool_release(pool, search.leaves);
}

void draw_pointers(const Canvas *canvas, const Plot *plot, const Mark *mark)
{
    Pointers pointers = {canvas, plot->box, .size = canvas_width(canvas, 4)};
    pointers.slots = (size_t)(fmax(plot->box.width, plot->box.height) / pointers.size) + 1;
    pointers.taken = NEW_ZEROS(canvas->pool, bool, 4 * pointers.slots);
    for (size_t line = 0; line < mark_lines(mark); line++)
        add_pointers(&pointers, plot, mark_data(mark, line));
    canvas_fill(canvas,
                (Style){theme_style(canvas->theme, mark->role, mark->palette_index, false).colour,
                        .opacity = 1});
}
