/* The words around a chart: its title, and what was done to the data. */
#ifndef FITPLOT_CHART_WORDING_H
#define FITPLOT_CHART_WORDING_H

#include "chart/result.h"

/* What the values of a measure are, such as "mean wage" or "rows". NULL if it has no one name. */
const char *say_measure(const Chart *chart, const Measure *measure);

/* The measure's name, or its columns' names. */
const char *say_panel_measure(const Chart *chart, const Measure *measure);

/* "month" */
const char *say_period(Words words, Period period);

/* A colour's or a panel's level, with a word of warning if it is an incomplete period. */
const char *say_chart_level(const Chart *chart, const Division *levels, size_t level);

const char *say_chart_title(const Chart *chart);

/* The file, the rows, and any filter. */
const char *say_chart_source(const Chart *chart, bool names_file);

/* What kind of picture it is, for its description. */
const char *say_chart_kind(const Chart *chart);

/* All that was averaged, binned, pooled or dropped, a sentence each. */
Strings say_chart_steps(const Chart *chart);

#endif
