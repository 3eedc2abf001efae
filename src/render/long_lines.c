#include "render/long_lines.h"

#include "base/stats.h"

enum { FEWEST_POINTS = 100, FIRST_NUMBER = 1000 };

static bool is_long_line(const cairo_path_t *path)
{
    for (int i = 0; i < path->num_data; i += 2)
        if (path->data[i].header.length != 2)
            return false;
    return path->num_data >= 2 * FEWEST_POINTS;
}

/* The stand-in spans the same box as the line, since by that Cairo decides whether a clip is
 * needed. */
static void stroke_stand_in(LongLines *lines, cairo_t *cairo, const cairo_path_t *path)
{
    cairo_matrix_t matrix;
    cairo_get_matrix(cairo, &matrix);
    cairo_path_t *kept = pool_copy(lines->pool, path, 1, sizeof *path);
    kept->data = pool_copy(lines->pool, path->data, (size_t)path->num_data, sizeof *path->data);
    Range across = RANGE_EMPTY, down = RANGE_EMPTY;
    for (int i = 1; i < path->num_data; i += 2) {
        double x = path->data[i].point.x, y = path->data[i].point.y;
        across = range_with(across, x);
        down = range_with(down, y);
        kept->data[i].point.x = matrix.xx * x + matrix.xy * y + matrix.x0;
        kept->data[i].point.y = matrix.yx * x + matrix.yy * y + matrix.y0;
    }
    APPEND(lines->pool, lines->paths, lines->count) = kept;

    double usual_limit = cairo_get_miter_limit(cairo);
    cairo_move_to(cairo, across.low, down.low);
    cairo_line_to(cairo, across.high, down.high);
    cairo_set_miter_limit(cairo, (double)(FIRST_NUMBER + lines->count - 1));
    cairo_stroke(cairo);
    cairo_set_miter_limit(cairo, usual_limit);
}

void long_lines_stroke_path(LongLines *lines, cairo_t *cairo, const cairo_path_t *path)
{
    if (lines && is_long_line(path)) {
        stroke_stand_in(lines, cairo, path);
        return;
    }
    cairo_append_path(cairo, path);
    cairo_stroke(cairo);
}

void long_lines_stroke(LongLines *lines, cairo_t *cairo)
{
    if (!lines) {
        cairo_stroke(cairo);
        return;
    }
    Pool *scratch = pool_new(lines->pool);
    const cairo_path_t *path =
        pool_adopt(scratch, cairo_copy_path(cairo), (GDestroyNotify)cairo_path_destroy);
    if (is_long_line(path)) {
        cairo_new_path(cairo);
        stroke_stand_in(lines, cairo, path);
    } else {
        cairo_stroke(cairo);
    }
    pool_free(scratch);
}

const cairo_path_t *long_lines_find(const LongLines *lines, double miter_limit)
{
    double index = miter_limit - FIRST_NUMBER;
    return index >= 0 && index < (double)lines->count ? lines->paths[(size_t)index] : NULL;
}

char *print_hundredths(char *at, long hundredths)
{
    /* Signs and last zeros cannot be foreseen, so each is written and then kept or not. */
    *at = '-';
    at += hundredths < 0;
    unsigned long whole = (unsigned long)labs(hundredths) / 100,
                  fraction = (unsigned long)labs(hundredths) % 100;
    size_t digits = whole || !fraction;
    for (unsigned long rest = whole; rest >= 10; rest /= 10)
        digits++;
    *at = (char)('0' + whole % 10);
    for (size_t i = digits; digits > 1 && i-- > 0; whole /= 10)
        at[i] = (char)('0' + whole % 10);
    at += digits;
    at[0] = '.';
    at[1] = (char)('0' + fraction / 10);
    at[2] = (char)('0' + fraction % 10);
    return at + 2 * (fraction != 0) + (fraction % 10 != 0);
}
