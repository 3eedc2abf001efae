#include "output/diagnosis_text.h"

enum { DIGITS = 4, MOST_ROWS_SHOWN = 5, MOST_COLUMNS_SHOWN = 8 };

Sheet summary_spots(Pool *pool, const ModelDiagnosis *model)
{
    Words words = {pool, LANGUAGE_ENGLISH};
    Sheet sheet =
        sheet_new(pool, string_printf(pool, "weak spot,>rows,>of %s,>of error,>RMSE,>bias,",
                                      model->question.weights ? "weight" : "rows"));
    for (size_t i = 0; i < model->spots.count; i++) {
        const WeakSpot *spot = &model->spots.items[i];
        sheet_add(&sheet, say_conditions(words, spot, false));
        sheet_add(&sheet, format_count(pool, spot->tame.rows));
        sheet_add(&sheet, format_percent(pool, spot->tame.row_share));
        sheet_add(&sheet, format_percent(pool, spot->tame.share));
        sheet_add(&sheet, format_number(pool, spot->tame.rmse, DIGITS));
        sheet_add(&sheet, format_bias(pool, spot->tame.bias, spot->tame.rmse, DIGITS));
        sheet_add(&sheet, say_spot_caveats(words, model, say_spot_fault(words, spot)));
    }
    return sheet;
}

static Sheet summary_worst_rows(Pool *pool, const Diagnosis *diagnosis, const Predicted *model)
{
    const Predictions *predictions = diagnosis->predictions;
    Sheet sheet = sheet_new(pool, "worst row,>truth,>prediction,>of error");
    for (size_t i = 0; i < MIN(model->worst_count, MOST_ROWS_SHOWN); i++) {
        const WorstRow *row = &model->worst_rows[i];
        sheet_add(&sheet, say_worst_row((Words){pool, LANGUAGE_ENGLISH}, diagnosis, model, i));
        sheet_add(&sheet,
                  format_part(pool, predictions->truth[row->place], model->metrics.rmse, 3));
        sheet_add(&sheet, format_part(pool, model->values[row->place], model->metrics.rmse, 3));
        sheet_add(&sheet, format_percent(pool, row->share));
    }
    return sheet;
}

static Sheet summary_importances(Pool *pool, const Importances *importances)
{
    Sheet sheet = sheet_new(pool, "shuffled column,>rise in RMSE,>95% interval");
    double largest = fabs(importances->items[0].value);
    for (size_t i = 0; i < MIN(importances->count, MOST_COLUMNS_SHOWN); i++) {
        const Importance *importance = &importances->items[i];
        sheet_add(&sheet, importance->name);
        sheet_add(&sheet, format_part(pool, importance->value, largest, DIGITS));
        sheet_add(&sheet,
                  string_printf(pool, "%s to %s",
                                format_part(pool, importance->interval.low, largest, DIGITS),
                                format_part(pool, importance->interval.high, largest, DIGITS)));
    }
    return sheet;
}

static void print_sheet(Text *out, Sheet sheet)
{
    text_add(out, "\n");
    sheet_print(&sheet, out);
}

static void print_model(Text *out, const Diagnosis *diagnosis, const ModelDiagnosis *model)
{
    Pool *pool = out->pool;
    text_add(out, "\n");
    if (diagnosis->predictions->model_count > 1)
        text_printf(out, "%s:\n", model->predicted->name);
    Strings sentences = say_diagnosis((Words){pool, LANGUAGE_ENGLISH}, diagnosis, model);
    for (size_t i = 0; i < sentences.count; i++)
        text_printf(out, "%s\n", sentences.items[i]);
    if (model->spots.count)
        print_sheet(out, summary_spots(pool, model));
    if (model->search != SEARCH_LACKS_MISSES)
        print_sheet(out, summary_worst_rows(pool, diagnosis, model->predicted));
    if (model->importances.count)
        print_sheet(out, summary_importances(pool, &model->importances));
    if (model->importances.count > MOST_COLUMNS_SHOWN)
        text_printf(out, "and %zu more, which --json gives\n",
                    model->importances.count - MOST_COLUMNS_SHOWN);
}

void print_diagnosis(Text *out, const Diagnosis *diagnosis)
{
    for (size_t i = 0; i < diagnosis->model_count; i++)
        print_model(out, diagnosis, &diagnosis->models[i]);
}
