#include "scene/scale.h"

Scale scale_new(const Axis *axis, double start, double end)
{
    bool is_log = axis->kind == AXIS_LOG;
    Range range = is_log ? (Range){log10(axis->range.low), log10(axis->range.high)} : axis->range;
    double half_span = fmax(range.high / 2 - range.low / 2, 1e-303);
    return (Scale){is_log, range.low / 2, (end - start) / half_span, start};
}

VECTORISED static void scale_block(const Scale *scale, const Values *values, size_t start,
                                   size_t count, double *places)
{
    const double *block = values_read(values, start, count, places);
    Scale linear = *scale;
    linear.is_log = false;
    if (scale->is_log) {
        for (size_t i = 0; i < count; i++)
            places[i] = scale_place(scale, block[i]);
    } else {
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            places[i] = scale_place(&linear, block[i]);
    }
}

bool places_next(Places *places)
{
    if (places->next >= places->points.count)
        return false;
    places->count = MIN(places->points.count - places->next, VALUES_BLOCK);
    scale_block(places->across, &places->points.x, places->next, places->count, places->x);
    scale_block(places->down, &places->points.y, places->next, places->count, places->y);
    places->next += places->count;
    return true;
}
