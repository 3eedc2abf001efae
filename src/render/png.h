/* Writes PNG. ISA-L compresses, many times faster than zlib, and libpng writes the chunks. */
#ifndef FITPLOT_RENDER_PNG_H
#define FITPLOT_RENDER_PNG_H

#include "render/theme.h"

typedef enum {
    PIXELS_OPAQUE,      /* Cairo's RGB24. */
    PIXELS_TRANSPARENT, /* Cairo's premultiplied ARGB32. */
    PIXELS_MASK,        /* One byte of opacity, in one colour. */
} PixelKind;

typedef struct {
    PixelKind kind;
    const uint8_t *pixels;
    size_t width, height, stride;
    Colour colour; /* Of a mask. */
} Raster;

/* What a figure's file says about itself. */
typedef struct {
    const char *title, *description, *software, *fingerprint;
    double dpi;
} Metadata;

/* `metadata` may be NULL. */
Text png_encode(Pool *pool, const Raster *raster, const Metadata *metadata);

#endif
