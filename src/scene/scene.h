/* A figure as plain data: panels of marks in data units, with roles in place of colours. */
#ifndef FITPLOT_SCENE_SCENE_H
#define FITPLOT_SCENE_SCENE_H

#include "scene/values.h"

/* In the order of the legend. */
typedef enum {
    ROLE_TRUTH,
    ROLE_TRUE_FUNCTION,
    ROLE_SAMPLE,
    ROLE_PREDICTION,
    ROLE_ONE_FIT,
    ROLE_ALL_FITS,
    ROLE_AVERAGE,
    ROLE_SPREAD_INNER,
    ROLE_SPREAD_OUTER,
    ROLE_REFERENCE,
    ROLE_FOLD_MEAN,
    ROLE_ERROR,
    ROLE_BIAS,
    ROLE_BIAS_AND_NOISE,
    ROLE_VARIANCE,
    ROLE_NOISE,
    ROLE_TRAIN_ERROR,
    ROLE_BEST,
    ROLE_SIMPLEST,
    ROLE_COUNT
} Role;

typedef enum {
    MARK_LINE,
    MARK_BUNDLE, /* Many faint lines over the same rising x. */
    MARK_DOTS,
    MARK_AREA, /* From `base`, or from zero, up to y. */
    MARK_BARS, /* The same, `thickness` wide at each x. */
    MARK_RULE, /* Across the whole panel. */
    MARK_TEXT, /* To the right of one point. */
} MarkKind;

typedef enum { RULE_AT_Y, RULE_AT_X, RULE_DIAGONAL } Rule;

typedef struct {
    size_t count;
    Values x, y;
} Points;

/* Above this many, dots are drawn as a density. */
enum { MOST_SEPARATE_DOTS = 20000 };

typedef struct {
    MarkKind kind;
    Role role;
    const char *legend; /* May be NULL. */
    Points points;
    Points rows;   /* What the points summarise, if they do: these set the axes and are counted. */
    bool is_guide; /* It neither sets the axes nor is counted where they cut it. */
    const double *weights; /* Of dots that each stand for several rows: how many. */
    const double *base;
    size_t lines, line_stride; /* Of a bundle: how many, and how far apart their y are. */
    bool is_fine;              /* A line at half its role's width. */
    double thickness;
    bool sideways; /* Bars that run along x: then `points.y` is each one's place. */
    Rule rule;
    double at;
    const char *text;
} Mark;

typedef enum { AXIS_LINEAR, AXIS_LOG, AXIS_DATE, AXIS_CATEGORY } AxisKind;

typedef struct {
    const char *label;
    AxisKind kind;
    const char *const *categories; /* At 0, 1, 2… On y, the first is at the top. */
    size_t category_count;
    int group;  /* Axes of one group, other than 0, share their range. */
    bool whole; /* Ticks fall on whole numbers. */
    bool from_zero;
    bool tight;      /* No room is left beyond the data. */
    double headroom; /* More room at the high end, as a share of the range. */
    Range fence;     /* Points outside are marked at the edge. */
    Range limits;    /* The user's; NaN where there is none. */
    Range range; /* Set by scene_fit_axes(), which takes one set earlier as the data's extent. */
} Axis;

static inline bool axis_has_limits(const Axis *axis)
{
    return !isnan(axis->limits.low) || !isnan(axis->limits.high);
}

/* `brief` stands in where room is short. NULL keeps the text, and "" drops it. */
typedef struct {
    const char *text, *brief;
} Caption;

/* From the top of a panel down. */
typedef enum {
    CAPTION_MODEL,
    CAPTION_SCORES,
    CAPTION_TITLE,
    CAPTION_NOTE,
    CAPTION_CUT,
    CAPTION_COUNT
} CaptionSlot;

/* The numbers behind a panel, as --series writes them. */
typedef struct {
    const char *model, *name;
    Points points;
} Series;

typedef struct {
    const char *name, *model;
    const char *about; /* What it shows, for the description. */
    size_t row, column, span;
    Caption captions[CAPTION_COUNT];
    Axis x, y;
    Mark *marks;
    size_t mark_count;
    Series *series;
    size_t series_count;
    size_t beyond; /* Points that the axes cut off. */
} Panel;

typedef struct {
    Pool *pool;
    const char *title, *description;
    Caption subtitle;
    Strings footnotes;
    Panel *panels;
    size_t panel_count, rows, columns;
    double last_row_height;               /* Relative to the others. */
    double natural_width, natural_height; /* The size that suits it, in px. */
    double width, height;                 /* The user's, or failing that the natural one. */
} Scene;

/* The pointer holds until the next panel is added. */
Panel *scene_add_panel(Scene *scene, const char *name, const char *model);

void panel_add(Scene *scene, Panel *panel, Mark mark);
void panel_export(Scene *scene, Panel *panel, const char *name, Points points);

/* Gives every axis its range, and counts what each panel leaves out. */
void scene_fit_axes(Scene *scene);

/* The points of a mark that stand for data. A bundle has these for each of its lines. */
Points mark_data(const Mark *mark, size_t line);

static inline size_t mark_lines(const Mark *mark)
{
    return mark->kind == MARK_BUNDLE ? mark->lines : 1;
}

static inline Points points_of(size_t count, const double *x, const double *y)
{
    return (Points){count, values_of(x), values_of(y)};
}

#endif
