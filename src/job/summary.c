#include "job/summary.h"

#include "base/decimal.h"
#include "base/files.h"
#include "job/inspect.h"

enum { DECIMALS = 4, DIGITS = 4, TERM_DIGITS = 5 };

Sheet summary_scores(Pool *pool, const Predictions *predictions)
{
    bool has_folds = predictions->origin.folds;
    Sheet sheet = sheet_new(pool, string_printf(pool, "model,>R²,>95%% interval,>RMSE,>MAE,>MSE,%s",
                                                has_folds ? ">folds' mean R²,>pooled R²," : ""));
    for (const Predicted *model = predictions->models;
         model < predictions->models + predictions->model_count; model++) {
        const Metrics *metrics = &model->metrics;
        const char *caveat =
            say_r2_caveat((Words){pool, LANGUAGE_ENGLISH}, metrics->r2, predictions->rows.count);
        int decimals = r2_interval_decimals(metrics->r2_low, metrics->r2_high);
        sheet_add(&sheet, model->name);
        sheet_add(&sheet, isnan(metrics->r2)
                              ? "undefined"
                              : format_r2(pool, metrics->r2, MAX(decimals, DECIMALS)));
        sheet_add(&sheet,
                  isnan(metrics->r2_low)
                      ? "n/a"
                      : string_printf(pool, "%s to %s", format_r2(pool, metrics->r2_low, decimals),
                                      format_r2(pool, metrics->r2_high, decimals)));
        sheet_add(&sheet, format_number(pool, metrics->rmse, DIGITS));
        sheet_add(&sheet, format_number(pool, metrics->mae, DIGITS));
        sheet_add(&sheet, format_number(pool, metrics->mse, DIGITS));
        if (has_folds) {
            sheet_add(&sheet, format_r2(pool, model->mean_r2, DECIMALS));
            sheet_add(&sheet, format_r2(pool, model->pooled_r2, DECIMALS));
        }
        sheet_add(&sheet, caveat ? caveat : "");
    }
    return sheet;
}

static Sheet new_terms_sheet(Pool *pool, const Trial *trial, const char *first, const char *extra)
{
    const char *terms =
        trial->noise ? ">bias²,>variance,>noise,>bias² corrected" : ">bias² + noise,>variance";
    return sheet_new(pool, string_printf(pool, "%s,>error,%s,%s", first, terms, extra));
}

/* Every term gets the decimals that suit `least_error`, so that the columns line up. */
static void add_terms(Sheet *sheet, const Totals *totals, double least_error)
{
    bool with_noise = totals->bias_state == BIAS_WITH_NOISE;
    double terms[] = {totals->error, with_noise ? totals->bias2_plus_noise : totals->bias2,
                      totals->variance, totals->noise, totals->bias2_corrected};
    double whole = totals->error < 1e4 * least_error ? least_error : totals->error;
    for (size_t i = 0; i < (with_noise ? 3 : G_N_ELEMENTS(terms)); i++)
        sheet_add(sheet, format_part(sheet->pool, terms[i], whole, TERM_DIGITS));
}

Sheet summary_terms(Pool *pool, const Decomposition *decomposition)
{
    Sheet sheet = new_terms_sheet(pool, &decomposition->trial, "model", "");
    double least = INFINITY;
    for (size_t i = 0; i < decomposition->model_count; i++)
        least = fmin(least, decomposition->models[i].totals.error);
    for (const Decomposed *model = decomposition->models;
         model < decomposition->models + decomposition->model_count; model++) {
        BiasState state = model->totals.bias_state;
        sheet_add(&sheet, model->name);
        add_terms(&sheet, &model->totals, least);
        sheet_add(&sheet, state == BIAS_UNRESOLVED
                              ? say_unresolved((Words){pool, LANGUAGE_ENGLISH}, model->rounds)
                          : state == BIAS_UNDETECTABLE ? "bias² is not detectable"
                          : model->totals.bias2_plus_noise < 0
                              ? "below zero: too few rounds for so much variance"
                              : "");
    }
    return sheet;
}

static void add_line(Text *out, const char *line)
{
    if (line)
        text_printf(out, "%s\n", line);
}

static void print_equation(Text *out, const Equation *equation)
{
    enum { MOST_SHOWN = 20 };
    Pool *pool = out->pool;
    Sheet sheet = sheet_new(pool, "term,>coefficient");
    sheet_add(&sheet, "(intercept)");
    sheet_add(&sheet, format_number(pool, equation->intercept, 6));
    for (size_t i = 0; i < MIN(equation->count, MOST_SHOWN); i++) {
        sheet_add(&sheet, equation->items[i].name);
        sheet_add(&sheet, format_number(pool, equation->items[i].value, 6));
    }
    text_add(out, "\n");
    sheet_print(&sheet, out);
    if (equation->count > MOST_SHOWN)
        text_printf(out, "and %zu more, which --json gives\n", equation->count - MOST_SHOWN);
}

static void print_predictions(Text *out, Words words, const Predictions *predictions)
{
    text_printf(out, "%s · %s\n", predictions->origin.target,
                say_origin(words, &predictions->origin));
    Sheet sheet = summary_scores(out->pool, predictions);
    sheet_print(&sheet, out);
    if (predictions->model_count == 1 && predictions->models[0].equation)
        print_equation(out, predictions->models[0].equation);
}

static void print_decomposition(Text *out, Words words, const Decomposition *decomposition)
{
    const Trial *trial = &decomposition->trial;
    text_printf(out, "%s · %s\n", trial->function ? say_noise(words, trial) : trial->origin.target,
                say_trial(words, trial, NULL));
    Sheet sheet = summary_terms(out->pool, decomposition);
    sheet_print(&sheet, out);
    if (decomposition->model_count > 1)
        add_line(out, say_verdict(words, trial, decomposition_verdict(out->pool, decomposition)));
    add_line(out, say_overlap(words, trial));
}

/* A long sweep shows about twenty of its values, and always those it picked. */
static void print_sweep(Text *out, Words words, const Sweep *sweep)
{
    enum { MOST_SHOWN = 25 };
    Pool *pool = out->pool;
    size_t stride = divide_up(sweep->count, MOST_SHOWN);
    text_printf(out, "%s · %s · %s\n", sweep->trial.origin.target, sweep->model,
                say_sweep_trial(words, sweep));
    Sheet sheet = new_terms_sheet(pool, &sweep->trial, string_printf(pool, ">%s", sweep->key),
                                  ">training error,");
    const Totals *best = &sweep->points[sweep->best];
    for (size_t i = 0; i < sweep->count; i++) {
        if (i % stride && i != sweep->best && i != sweep->simplest && i + 1 < sweep->count)
            continue;
        sheet_add(&sheet, decimal_string(pool, sweep->values[i]));
        add_terms(&sheet, &sweep->points[i], best->error);
        sheet_add(&sheet,
                  format_part(pool, sweep->points[i].train_error, best->error, TERM_DIGITS));
        sheet_add(&sheet, i == sweep->best                        ? "lowest"
                          : i == sweep->simplest                  ? "simplest"
                          : sweep->points[i].bias2_plus_noise < 0 ? "below zero: too few rounds"
                                                                  : "");
    }
    sheet_print(&sheet, out);
    if (stride > 1)
        text_printf(out, "Some of %zu values are shown; --json gives all\n", sweep->count);
    add_line(out, say_sweep_result(words, sweep));
    add_line(out, best->bias_state == BIAS_UNRESOLVED
                      ? string_printf(pool, "There, %s", say_unresolved(words, sweep->trial.rounds))
                      : NULL);
    add_line(out, say_overlap(words, &sweep->trial));
}

char *summary_text(const Analysis *analysis)
{
    Text out = text_new(analysis->pool);
    Words words = {analysis->pool, LANGUAGE_ENGLISH};
    const char *input = analysis->input; /* The heading has only its base name. */
    if (input && path_base(input) > input &&
        analysis->options->inputs.count + (analysis->options->folder != NULL) > 1)
        text_printf(&out, "%s\n", string_printable(out.pool, input));
    if (analysis->predictions)
        print_predictions(&out, words, analysis->predictions);
    if (analysis->predictions && analysis->decomposition)
        text_add(&out, "\n");
    if (analysis->decomposition)
        print_decomposition(&out, words, analysis->decomposition);
    if (analysis->sweep)
        print_sweep(&out, words, analysis->sweep);
    if (!analysis_origin(analysis)) {
        text_printf(&out, "%s: %s\n",
                    string_printable(out.pool, path_base(analysis->table->source)),
                    inspect_dialect(out.pool, analysis->table));
        Sheet sheet = inspect_columns(out.pool, analysis->table);
        sheet_print(&sheet, &out);
    }
    return out.bytes;
}
