/* A dense layer: how much ink fell on each pixel of a plot. Adding up ink is many times quicker
 * than having Cairo fill each shape, and the total can be toned so that crowds and loners both
 * show. */
#ifndef FITPLOT_RENDER_LAYER_H
#define FITPLOT_RENDER_LAYER_H

#include "render/canvas.h"

typedef struct {
    int left, top; /* In the canvas's pixels. */
    size_t width, height;
    float *ink; /* 1 is one full covering. */
    Scale x, y; /* From data to the layer's pixels. */
} Layer;

/* Covers the plot and `border` more pixels all round. */
Layer layer_new(const Canvas *canvas, Pool *pool, const Plot *plot, int border);

/* One covering has `opacity`. More build up as glazes would, or if `as_density`, on a log scale
 * that reaches full colour at the densest pixel. */
void layer_paint(const Canvas *canvas, Pool *pool, const Layer *layer, Colour colour,
                 double opacity, bool as_density);

#endif
