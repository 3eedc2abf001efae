#include "render/layer.h"

#include "base/run.h"
#include "render/png.h"

/* Ink is looked up by its top bits, which gives 32 tones to each doubling from 2⁻⁸ up. */
enum { TONE_SHIFT = 18, LEAST_INK_BITS = (127 - 8) << 23, TONES = 32 * 44 };

static Scale in_pixels(Scale scale, double resolution, int origin)
{
    scale.factor *= resolution;
    scale.start = scale.start * resolution - origin;
    return scale;
}

Layer layer_new(const Canvas *canvas, Pool *pool, const Plot *plot, int border)
{
    double resolution = canvas->resolution;
    Box box = plot->box;
    Layer layer = {(int)floor(box.x * resolution) - border, (int)floor(box.y * resolution) - border,
                   .width = (size_t)((int)ceil(box.width * resolution) + 2 * border + 5) / 4 * 4,
                   .height = (size_t)((int)ceil(box.height * resolution) + 2 * border + 2)};
    /* Adding to a page that is still the kernel's shared zeros would take two faults. */
    size_t bytes = layer.width * layer.height * sizeof *layer.ink;
    layer.ink = NEW_ARRAY(pool, float, layer.width *layer.height);
    memset(layer.ink, 0, bytes);
    layer.x = in_pixels(plot->x, resolution, layer.left);
    layer.y = in_pixels(plot->y, resolution, layer.top);
    return layer;
}

ALWAYS_INLINE int32_t tone_of(float ink)
{
    int32_t bits = 0;
    memcpy(&bits, &ink, sizeof bits);
    return MIN(MAX(bits - LEAST_INK_BITS, 0) >> TONE_SHIFT, TONES - 1);
}

VECTORISED static int32_t densest_tone(const Layer *layer)
{
    int32_t densest = 0;
    for (size_t i = 0; i < layer->width * layer->height; i++)
        densest = MAX(densest, tone_of(layer->ink[i]));
    return densest;
}

static void tabulate_tones(uint8_t opacities[TONES], double opacity, int32_t densest, int step)
{
    enum { ONE_COVERING = 8 * 32, FEWEST_DOUBLINGS = 4 };
    for (int tone = 0; tone < TONES; tone++) {
        double ink = ldexp(1 + tone % 32 / 32.0, tone / 32 - 8), level = opacity * ink;
        if (tone > ONE_COVERING && densest) {
            double along = fmin(1, (double)(tone - ONE_COVERING) /
                                       MAX(densest - ONE_COVERING, 32 * FEWEST_DOUBLINGS));
            level = opacity + (1 - opacity) * along * along;
        } else if (tone > ONE_COVERING) {
            level = tone > 2 * ONE_COVERING ? 1 : 1 - pow(1 - opacity, ink);
        }
        opacities[tone] = (uint8_t)(tone ? MIN(255, step * (int)(level * 255 / step + 0.5)) : 0);
    }
}

ALWAYS_INLINE bool has_ink(const float *ink, size_t count)
{
    int32_t inked = 0;
#pragma omp simd reduction(| : inked)
    for (size_t i = 0; i < count; i++)
        inked |= ink[i] > 0;
    return inked;
}

VECTORISED static void apply_tones(const Layer *layer, const uint8_t opacities[TONES],
                                   uint8_t *restrict mask)
{
    enum { RUN = 32 };
    const float *ink = layer->ink;
    for (size_t start = 0, total = layer->width * layer->height; start < total; start += RUN) {
        if (start + RUN <= total && !has_ink(ink + start, RUN))
            continue;
        for (size_t i = start; i < MIN(start + RUN, total); i++)
            mask[i] = opacities[tone_of(ink[i])];
    }
}

static void free_mime_data(void *bytes)
{
    pool_release(NULL, bytes);
}

/* Cairo would embed a slowly made RGBA image. Given a PNG, it embeds that and ignores the pixels.
 */
static cairo_surface_t *embedded_png(Pool *pool, const Layer *layer, const uint8_t *mask,
                                     Colour colour)
{
    Text png = png_encode(
        pool, &(Raster){PIXELS_MASK, mask, layer->width, layer->height, layer->width, colour},
        NULL);
    cairo_surface_t *image =
        surface_adopt(pool, cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)layer->width,
                                                       (int)layer->height));
    cairo_surface_mark_dirty(image);
    uint8_t *bytes = pool_copy(NULL, png.bytes, png.length, 1);
    canvas_check(cairo_surface_set_mime_data(image, CAIRO_MIME_TYPE_PNG, bytes, png.length,
                                             free_mime_data, bytes));
    return image;
}

void layer_paint(const Canvas *canvas, Pool *pool, const Layer *layer, Colour colour,
                 double opacity, bool as_density)
{
    enum { SVG_OPACITY_STEP = 12 }; /* Too fine to see, and it halves the file. */
    uint8_t opacities[TONES], *mask = NEW_ZEROS(pool, uint8_t, layer->width * layer->height);
    tabulate_tones(opacities, opacity, as_density ? densest_tone(layer) : 0,
                   canvas->format == FORMAT_SVG ? SVG_OPACITY_STEP : 1);
    run_checkpoint();
    apply_tones(layer, opacities, mask);
    run_checkpoint();

    cairo_t *cairo = canvas->cairo;
    cairo_save(cairo);
    if (canvas->format == FORMAT_PNG)
        cairo_identity_matrix(cairo);
    else
        cairo_scale(cairo, 1 / canvas->resolution, 1 / canvas->resolution);
    if (canvas->format == FORMAT_SVG) {
        cairo_set_source_surface(cairo, embedded_png(pool, layer, mask, colour), layer->left,
                                 layer->top);
        cairo_paint(cairo);
    } else {
        canvas_set_colour(canvas, colour, 1);
        cairo_mask_surface(cairo,
                           surface_adopt(pool, cairo_image_surface_create_for_data(
                                                   mask, CAIRO_FORMAT_A8, (int)layer->width,
                                                   (int)layer->height, (int)layer->width)),
                           layer->left, layer->top);
    }
    cairo_restore(cairo);
}
