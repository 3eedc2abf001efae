/* Turns a line's points into a Cairo path, in three stages. Cairo loses lines whose ends are far
 * outside, so the first keeps them near the plot; the other two drop points that change nothing. */
#include "base/run.h"
#include "render/canvas.h"

enum { GUARD = 40 };

typedef struct {
    double x, y;
} Place;

typedef struct {
    Pool *pool;
    cairo_path_data_t *items; /* A header and a point, for each point. */
    size_t item_count;
    bool is_joined; /* The next point goes on from the one before. */
    Box guard;
    double column_width, tolerance;
    bool has_previous;
    Place previous;
    /* The points in the current sliver of x. Only its ends and extremes can show. */
    double column;
    size_t in_column;
    Place first, lowest, highest, last;
    bool lowest_came_first;
    /* The straight run that is not yet drawn, and the slopes from its anchor that keep it straight.
     */
    bool has_anchor, has_tip;
    Place anchor, tip;
    Range slopes;
} Tracer;

static void add_point(Tracer *tracer, Place place)
{
    cairo_path_data_type_t type = tracer->is_joined ? CAIRO_PATH_LINE_TO : CAIRO_PATH_MOVE_TO;
    APPEND(tracer->pool, tracer->items, tracer->item_count) =
        (cairo_path_data_t){.header = {type, 2}};
    APPEND(tracer->pool, tracer->items, tracer->item_count) =
        (cairo_path_data_t){.point = {place.x, place.y}};
    tracer->is_joined = true;
}

static void end_run(Tracer *tracer)
{
    if (tracer->has_tip) {
        add_point(tracer, tracer->tip);
        tracer->anchor = tracer->tip;
    }
    tracer->has_tip = false;
}

static void extend_run(Tracer *tracer, Place place)
{
    if (!tracer->has_anchor) {
        add_point(tracer, place);
        tracer->anchor = place;
        tracer->has_anchor = true;
        return;
    }
    Place from = tracer->has_tip ? tracer->tip : tracer->anchor;
    if (place.x == from.x && place.y == from.y)
        return;
    bool goes_on = (place.x - from.x) * (from.x - tracer->anchor.x) > 0;
    if (tracer->has_tip &&
        !(goes_on && range_holds(tracer->slopes,
                                 (place.y - tracer->anchor.y) / fabs(place.x - tracer->anchor.x))))
        end_run(tracer);
    double run = MAX(fabs(place.x - tracer->anchor.x), 1e-9), rise = place.y - tracer->anchor.y;
    Range slopes = {(rise - tracer->tolerance) / run, (rise + tracer->tolerance) / run};
    tracer->slopes = tracer->has_tip ? (Range){MAX(slopes.low, tracer->slopes.low),
                                               MIN(slopes.high, tracer->slopes.high)}
                                     : slopes;
    tracer->tip = place;
    tracer->has_tip = true;
}

static void end_column(Tracer *tracer)
{
    if (tracer->in_column)
        extend_run(tracer, tracer->first);
    if (tracer->in_column > 1) {
        extend_run(tracer, tracer->lowest_came_first ? tracer->lowest : tracer->highest);
        extend_run(tracer, tracer->lowest_came_first ? tracer->highest : tracer->lowest);
        extend_run(tracer, tracer->last);
    }
    tracer->in_column = 0;
}

static void add_to_column(Tracer *tracer, Place place)
{
    place.x = CLAMP(place.x, tracer->guard.x, tracer->guard.x + tracer->guard.width);
    place.y = CLAMP(place.y, tracer->guard.y, tracer->guard.y + tracer->guard.height);
    if (fabs(place.x - tracer->column) >= tracer->column_width)
        end_column(tracer);
    if (!tracer->in_column++) {
        tracer->column = place.x;
        tracer->first = tracer->lowest = tracer->highest = place;
    }
    if (place.y < tracer->lowest.y) {
        tracer->lowest = place;
        tracer->lowest_came_first = false;
    } else if (place.y > tracer->highest.y) {
        tracer->highest = place;
        tracer->lowest_came_first = true;
    }
    tracer->last = place;
}

/* With a point wherever the segment crosses a side of the guard, what is outside can be pressed
 * flat against the guard without bending what is inside. */
static void add_crossings(Tracer *tracer, Place from, Place to)
{
    Box guard = tracer->guard;
    double dx = to.x - from.x, dy = to.y - from.y;
    double crossings[] = {(guard.x - from.x) / dx, (guard.x + guard.width - from.x) / dx,
                          (guard.y - from.y) / dy, (guard.y + guard.height - from.y) / dy};
    for (double done = 0;;) {
        double next = 1;
        for (size_t i = 0; i < G_N_ELEMENTS(crossings); i++)
            next = crossings[i] > done && crossings[i] < next ? crossings[i] : next;
        if (next == 1)
            return;
        add_to_column(tracer, (Place){from.x + next * dx, from.y + next * dy});
        done = next;
    }
}

static void end_line(Tracer *tracer)
{
    end_column(tracer);
    end_run(tracer);
    tracer->has_previous = tracer->has_anchor = false;
}

static void add_place(Tracer *tracer, Place place)
{
    if (isnan(place.x + place.y)) {
        end_line(tracer);
        tracer->is_joined = false;
        return;
    }
    if (tracer->has_previous && !(box_holds(tracer->guard, place.x, place.y) &&
                                  box_holds(tracer->guard, tracer->previous.x, tracer->previous.y)))
        add_crossings(tracer, tracer->previous, place);
    add_to_column(tracer, place);
    tracer->previous = place;
    tracer->has_previous = true;
}

cairo_path_t traced_path(const Canvas *canvas, Pool *pool, const Plot *plot, Points points,
                         bool joined)
{
    double pixel = 1 / (canvas->format == FORMAT_PNG ? canvas->resolution : 2);
    Tracer tracer = {pool, .is_joined = joined,
                     .guard = shrunk(plot->box, -GUARD * canvas->page->scale),
                     .column_width = pixel / 2, .tolerance = pixel / 6};

    for (Places places = {&plot->x, &plot->y, .points = points}; places_next(&places);) {
        run_checkpoint();
        for (size_t i = 0; i < places.count; i++)
            add_place(&tracer, (Place){places.x[i], places.y[i]});
    }
    end_line(&tracer);
    return (cairo_path_t){CAIRO_STATUS_SUCCESS, tracer.items, (int)tracer.item_count};
}

void trace_line(const Canvas *canvas, const Plot *plot, Points points, bool joined)
{
    cairo_path_t path = traced_path(canvas, canvas->pool, plot, points, joined);
    cairo_append_path(canvas->cairo, &path);
    pool_release(canvas->pool, path.data);
}
