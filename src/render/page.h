/* A scene laid out on a page: where every panel and label goes, in px, from measured text. */
#ifndef FITPLOT_RENDER_PAGE_H
#define FITPLOT_RENDER_PAGE_H

#include "render/theme.h"
#include "render/type.h"
#include "scene/scale.h"

typedef struct {
    double x, y, width, height;
} Box;

typedef struct {
    Phrase phrase;
    Box box;
    bool upright;     /* Reads from bottom to top. */
    bool breaks_grid; /* Grid lines stop short of it. */
    ColourName colour;
    bool has_colour;   /* See Extent. */
    bool has_outlines; /* All its glyphs are plain shapes. */
} Label;

/* The sample that stands before the text of an entry in the legend. */
typedef struct {
    Box box;
    const LegendEntry *entry;
} Swatch;

typedef struct {
    Box plot;
    Ticks x_ticks, y_ticks;
} Frame;

typedef struct {
    Pool *pool;
    const Scene *scene;
    const char *font;
    double width, height;
    double scale;  /* Of text and lines; 1 is 13 px text. */
    bool brief;    /* Short of room: captions are brief, and shared ticks are labelled once. */
    Frame *frames; /* One per panel. */
    Label *labels;
    size_t label_count;
    Swatch *swatches;
    size_t swatch_count;
    Box *rules; /* Lines that tie each heading to its column. */
    size_t rule_count;
    double spare_height; /* What square panels could not use. */
    bool overflows;      /* Something that must be shown whole did not fit. */
    gunichar unknown;    /* See Extent. */
} Page;

/* The size of text, in px, on a page whose scale is 1. */
#define BASE_TEXT 13.0

#define PX_PER_INCH 96.0
#define PT_PER_INCH 72.0

typedef enum {
    TEXT_TITLE,
    TEXT_SUBTITLE,
    TEXT_LEGEND,
    TEXT_HEADING,
    TEXT_PANEL,
    TEXT_SUBPANEL,
    TEXT_NOTE,
    TEXT_TICK,
    TEXT_AXIS,
    TEXT_FOOTNOTE,
    TEXT_LETTER,
    TEXT_INSET

} TextRole;

/* A measured label at the origin. */
Label page_label(Page *page, TextRole role, const char *text, double max_width, int max_lines);

void page_place(Page *page, Label label, double x, double y);

static inline const char *page_caption(const Page *page, Caption caption)
{
    const char *text = page->brief && caption.brief ? caption.brief : caption.text;
    return text && *text ? text : NULL;
}

static inline bool page_shows(const Page *page, FigurePart part)
{
    return !(page->scene->hidden & part);
}

static inline Box shrunk(Box box, double margin)
{
    return (Box){box.x + margin, box.y + margin, box.width - 2 * margin, box.height - 2 * margin};
}

/* Without branches, which a cloud of points would mispredict. */
static inline bool box_holds(Box box, double x, double y)
{
    return (x >= box.x) & (x <= box.x + box.width) & (y >= box.y) & (y <= box.y + box.height);
}

static inline bool boxes_overlap(Box a, Box b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

#endif
