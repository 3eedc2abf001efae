#include "job/csv.h"

#include "base/decimal.h"
#include "base/parallel.h"

enum { ROWS_PER_PIECE = 8 * VALUES_BLOCK };

/* A leading apostrophe keeps a spreadsheet from running a name such as =1+1. */
static const char *as_cell(Pool *pool, const char *text)
{
    char first = text[strspn(text, " ")];
    if (first && strchr("=+-@", first))
        text = string_printf(pool, "'%s", text);
    return strpbrk(text, ",\";\t")
               ? string_printf(pool, "\"%s\"", string_replace(pool, text, "\"", "\"\""))
               : text;
}

static void add_number(Text *out, double number, char after)
{
    char *text = text_reserve(out, DECIMAL_TEXT_SIZE + 1);
    size_t length = isfinite(number) ? decimal_print(text, number) : 0;
    text[length] = after;
    text_advance(out, length + 1);
}

/* Rows are formatted in pieces, in parallel, and written in order. */
typedef struct {
    Sink *sink;
    size_t rows;
    void (*add_row)(const void *context, size_t row, Text *out);
    const void *context;
} Writing;

static void *format_piece(void *context, size_t piece, Pool *scratch)
{
    const Writing *writing = context;
    Text *out = NEW(scratch, Text);
    *out = text_new(scratch);
    for (size_t row = piece * ROWS_PER_PIECE;
         row < MIN((piece + 1) * ROWS_PER_PIECE, writing->rows); row++)
        writing->add_row(writing->context, row, out);
    return out;
}

static void write_piece(void *context, size_t piece, void *result, Pool *scratch)
{
    const Text *text = result;
    sink_write(((const Writing *)context)->sink, text->bytes, text->length);
}

static void write_rows(Writing writing)
{
    parallel_ordered((OrderedLoop){divide_up(writing.rows, ROWS_PER_PIECE), format_piece,
                                   write_piece, .context = &writing});
}

typedef struct {
    const Panel *panel;
    const Series *series;
    const char *start; /* Of each row. */
} SeriesRows;

static void add_series_row(const void *context, size_t row, Text *out)
{
    const SeriesRows *rows = context;
    const Panel *panel = rows->panel;
    double x = values_at(&rows->series->points.x, row);
    if (isnan(x))
        return;
    if (rows->series->model)
        text_add(out, rows->start);
    else /* One panel for all models, which are its categories. */
        text_printf(out, "%s,%s,%s,", panel->name,
                    as_cell(out->pool, panel->y.categories[(size_t)x]), rows->series->name);
    if (panel->x.kind == AXIS_CATEGORY)
        text_printf(out, "%s,", as_cell(out->pool, panel->x.categories[(size_t)x]));
    else
        add_number(out, x, ',');
    add_number(out, values_at(&rows->series->points.y, row), '\n');
}

void csv_write_series(Pool *pool, Sink *sink, const Scene *scene)
{
    static const char header[] = "panel,model,series,x,y\n";
    sink_write(sink, header, strlen(header));
    for (const Panel *panel = scene->panels; panel < scene->panels + scene->panel_count; panel++) {
        for (const Series *series = panel->series; series < panel->series + panel->series_count;
             series++) {
            const char *start =
                string_printf(pool, "%s,%s,%s,", panel->name,
                              as_cell(pool, series->model ? series->model : ""), series->name);
            write_rows((Writing){sink, series->points.count, add_series_row,
                                 &(SeriesRows){panel, series, start}});
        }
    }
}

typedef struct {
    const Table *table;
    const Predictions *predictions;
} PredictionRows;

static void add_prediction_row(const void *context, size_t row, Text *out)
{
    const PredictionRows *rows = context;
    const Predictions *predictions = rows->predictions;
    add_number(out, (double)table_line(rows->table, row_at(predictions->rows, row)), ',');
    add_number(out, predictions->truth[row], ',');
    for (size_t i = 0; i < predictions->model_count; i++)
        add_number(out, predictions->models[i].values[row],
                   i + 1 < predictions->model_count ? ',' : '\n');
}

void csv_write_predictions(Pool *pool, Sink *sink, const Table *table,
                           const Predictions *predictions)
{
    Text header = text_new(pool);
    text_add(&header, "line,y_true");
    for (size_t i = 0; i < predictions->model_count; i++)
        text_printf(
            &header, ",%s",
            as_cell(pool, string_printf(pool, "%s_pred",
                                        predictions->model_count > 1 ? predictions->models[i].name
                                                                     : "y")));
    text_add(&header, "\n");
    sink_write(sink, header.bytes, header.length);
    write_rows((Writing){sink, predictions->rows.count, add_prediction_row,
                         &(PredictionRows){table, predictions}});
}
