/* Strokes lines of many short segments, on which Cairo spends most of its time finding crossings.
 */
#ifndef FITPLOT_RENDER_LONG_LINE_H
#define FITPLOT_RENDER_LONG_LINE_H

#include "render/canvas.h"

/* As trace_line() and then canvas_stroke(). */
void stroke_line(const Canvas *canvas, const Plot *plot, Points points, Style style);

#endif
