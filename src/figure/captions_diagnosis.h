/* What a diagnosis says, in words. */
#ifndef FITPLOT_FIGURE_CAPTIONS_DIAGNOSIS_H
#define FITPLOT_FIGURE_CAPTIONS_DIAGNOSIS_H

#include "eval/diagnosis.h"
#include "figure/captions.h"

const char *say_level(Words words, const Column *column, size_t level);

/* "region = north", "temperature ≥ 27", "price is missing". With `is_brief`, long names are cut
 * short, and only the first levels are named. */
char *say_condition(Words words, const SpotCondition *condition, bool is_brief);

/* All of the spot's conditions, joined by "and". */
char *say_conditions(Words words, const WeakSpot *spot, bool is_brief);

/* "18 too low", "2.1× the RMSE" */
char *say_spot_fault(Words words, const WeakSpot *spot);

/* `claim`, about a spot, with any remark that it is after a correction or without wild rows. */
char *say_spot_caveats(Words words, const ModelDiagnosis *model, char *claim);

/* The first weak spot in a sentence, or why there is none. */
char *say_main_finding(Words words, const ModelDiagnosis *model);

/* What that finding means for the next step. NULL if there is nothing to add. */
const char *say_next_step(Words words, const ModelDiagnosis *model);

/* The shift or the factor by which all the predictions are off, or NULL. It is said first. */
const char *say_overall_fault(Words words, const ModelDiagnosis *model);

/* How the model stands to repeating the previous value. NULL for rows that are not in time order.
 */
const char *say_previous_value(Words words, const Diagnosis *diagnosis,
                               const ModelDiagnosis *model);

/* What to do where that is clearly the better of the two. Otherwise NULL. */
const char *say_use_of_previous(Words words, const ModelDiagnosis *model);

/* Those of the five above that apply. */
Strings say_diagnosis(Words words, const Diagnosis *diagnosis, const ModelDiagnosis *model);

/* One of the model's worst rows: by its label or id, else by its time, else by its line. */
const char *say_worst_row(Words words, const Diagnosis *diagnosis, const Predicted *model,
                          size_t rank);

/* `name`, cut short if it would crowd a panel. */
const char *name_in_brief(Pool *pool, const char *name);

#endif
