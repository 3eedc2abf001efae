/* Makes Cairo's SVG fit to publish: small, described, searchable, and safe to inline beside others.
 */
#ifndef FITPLOT_RENDER_SVG_H
#define FITPLOT_RENDER_SVG_H

#include "render/page.h"
#include "render/png.h"

/* `unit` is "mm" or "in" for a figure with a physical size, and otherwise "". */
Text svg_finish(Pool *pool, const char *from_cairo, const Page *page, const Metadata *metadata,
                const char *unit);

#endif
