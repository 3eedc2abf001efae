/* The few plain sentences that a report's numbers support. */
#ifndef FITPLOT_JOB_FINDINGS_H
#define FITPLOT_JOB_FINDINGS_H

#include "job/analysis.h"

Strings findings_of(const Analysis *analysis);

#endif
