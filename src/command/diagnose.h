/* What `diagnose` shares with the commands that show a diagnosis of their own predictions. */
#ifndef FITPLOT_COMMAND_DIAGNOSE_H
#define FITPLOT_COMMAND_DIAGNOSE_H

#include "command/score.h"
#include "figure/diagnosis.h"      /* figure_of_diagnosis() */
#include "output/diagnosis_json.h" /* json_add_diagnosis() */
#include "output/diagnosis_text.h" /* say_diagnosis(), summary_spots(), print_diagnosis() */

extern const Command diagnose_command;

/* The name of the first option of these groups that was given, or NULL. */
const char *diagnose_option_among(const Options *options, OptionGroups groups);

/* As score_choose_columns(), but with every column that could explain a miss. */
void diagnose_choose_columns(Pool *pool, const ScoreSettings *settings, Table *table);

/* Takes what score_run() or fit_run() gave. Fitted models are fitted again, for their importances.
 */
const Diagnosis *diagnose_scored(const ScoreResult *scored, const CommandInput *input);

#endif
