/* Cairo prints each point of an SVG or PDF with printf(), and in a PDF it does so, and compresses
 * them, under the lock that all text shares. So a long line is set aside, Cairo strokes a stand-in,
 * and the points go into the finished file. The stand-in carries the line's number as its miter
 * limit, which round joins ignore. */
#ifndef FITPLOT_RENDER_LONG_LINES_H
#define FITPLOT_RENDER_LONG_LINES_H

#include <cairo.h>

#include "base/base.h"

typedef struct {
    Pool *pool;
    cairo_path_t **paths; /* In the file's units. */
    size_t count;
} LongLines;

/* Strokes the current path, which must have round joins. `lines` is NULL for an image. */
void long_lines_stroke(LongLines *lines, cairo_t *cairo);

/* The same for a path that Cairo has not been given. */
void long_lines_stroke_path(LongLines *lines, cairo_t *cairo, const cairo_path_t *path);

/* The path that a miter limit stands for, or NULL if it is an ordinary one. It has only moves and
 * lines, each a header and a point. */
const cairo_path_t *long_lines_find(const LongLines *lines, double miter_limit);

/* Writes a number in its shortest form, such as "-.5", with no NUL, and returns its end. It may use
 * all of its room. */
enum { HUNDREDTHS_ROOM = 24 };
char *print_hundredths(char *at, long hundredths);

#endif
