/* An axis, as plain data. */
#ifndef FITPLOT_SCENE_AXIS_H
#define FITPLOT_SCENE_AXIS_H

#include "stats/values.h"

typedef enum { AXIS_LINEAR, AXIS_LOG, AXIS_DATE, AXIS_CATEGORY } AxisKind;

typedef struct {
    const char *label;
    AxisKind kind;
    const char *unit;  /* As a Column has it, or NULL. See axis_name(). */
    bool names_months; /* Dates read "8 Jan" in English, and not "2024-01-08". */
    int period_months; /* 1, 3 or 12 where dates stand for months, quarters or years; else 0. */
    const char *const *categories; /* At 0, 1, 2… On y, the first is at the top. */
    size_t category_count;
    /* The categories in the order in which they keep their labels where not all fit. May be NULL.
     */
    const uint32_t *category_priority;
    int group;     /* Axes of one group, other than 0, share their range. */
    bool whole;    /* Ticks fall on whole numbers. */
    bool divided;  /* Grid lines run between the categories. */
    bool gridless; /* Ticks get no grid lines. */
    bool tickless; /* The marks carry their own numbers. */
    bool from_zero;
    bool tight;                /* No room is left beyond the data. */
    double headroom, footroom; /* More room at the high and low end, as a share of the range. */
    Range fence;               /* Points outside are marked at the edge. */
    Range log_fence;           /* The same, if the axis is logarithmic. */
    Range limits;              /* The user's; NaN where there is none. */
    Range range; /* Set by scene_fit_axes(), which takes one set earlier as the data's extent. */
} Axis;

static inline bool axis_has_limits(const Axis *axis)
{
    return !isnan(axis->limits.low) || !isnan(axis->limits.high);
}

/* The room that an axis leaves beyond its data at each end, as a share of the data's extent. */
#define AXIS_PADDING 0.04

/* Whether ticks carry this unit, as they do a currency sign or a per cent sign. */
bool unit_is_on_ticks(const char *unit);

/* Gives the axis a column's unit, which may be "" or NULL, and its name as the label. A unit that
 * ticks do not carry goes into the label: "weight (kg)". */
void axis_name(Pool *pool, Axis *axis, const char *name, const char *unit);

/* A value of the axis with its unit, to about three digits: "$1.25M", "12%", "2024-01-31". */
const char *axis_value_text(Pool *pool, const Axis *axis, double value);

#endif
