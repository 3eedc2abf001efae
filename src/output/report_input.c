#include "output/report_input.h"

#include "output/table_description.h"

static const char *say_left_out(Words words, LeftOut why)
{
    static const char *const reasons[NOT_LEFT_OUT] = {
        [LEFT_OUT_BY_USER] = PHRASE("as asked"),
        [LEFT_OUT_AS_GROUPS] = PHRASE("it groups the rows"),
        [LEFT_OUT_AS_NAMES] = PHRASE("it names the rows"),
        [LEFT_OUT_IN_DOUBT] = PHRASE("its cells can be read in more than one way"),
        [LEFT_OUT_AS_COUNTER] = PHRASE("row counter"),
        [LEFT_OUT_AS_TEXT] = PHRASE("free text"),
        [LEFT_OUT_AS_CONSTANT] = PHRASE("constant"),
        [LEFT_OUT_AS_EMPTY] = PHRASE("empty"),
        [LEFT_OUT_AS_WEIGHTS] = PHRASE("sample weights"),
        [LEFT_OUT_AS_MARKS] = PHRASE("it marks training and test rows")};
    return say(words, "left out: %s", translate(words, reasons[why]));
}

/* Sets `was_read` unless the column plays no part, or the user left it out. */
static const char *say_use(const Telling *telling, const Column *column, bool *was_read)
{
    Words words = telling->words;
    const Dataset *dataset = telling->evaluation->dataset;
    *was_read = true;
    if (column == dataset->target)
        return say(words, "target");
    for (size_t i = 0; i < dataset->ignored_count; i++) {
        if (dataset->ignored[i].column->position == column->position) {
            *was_read = dataset->ignored[i].why != LEFT_OUT_BY_USER;
            return say_left_out(words, dataset->ignored[i].why);
        }
    }
    if (columns_contain(dataset->uses.predictions, column))
        return say(words, "prediction");
    if (columns_contain(dataset->features, column))
        return say(words, "feature");
    Columns searched = telling->evaluation->diagnosis->suspects.columns;
    for (size_t i = 0; i < searched.count; i++)
        if (searched.items[i]->position == column->position)
            return say(words, "searched for weak spots");
    *was_read = false;
    return say(words, "not a feature");
}

/* The remarks of `inspect` exist only in English. */
static const char *say_contents(Words words, const Table *table, const Column *column)
{
    if (words.language == LANGUAGE_ENGLISH)
        return column_remark(words.pool, table, column);
    return column->levels ? say(words, "%s levels", format_count(words.pool, column->level_count))
                          : NULL;
}

Sheet columns_table(const Telling *telling)
{
    static const char *const types[] = {[COLUMN_NUMBER] = PHRASE("number"),
                                        [COLUMN_CATEGORY] = PHRASE("category"),
                                        [COLUMN_DATE] = PHRASE("date"),
                                        [COLUMN_TEXT] = PHRASE("text")};
    Words words = telling->words;
    const Table *table = telling->evaluation->dataset->table;
    Sheet sheet = {.pool = words.pool};
    sheet_add_column(&sheet, say(words, "column"), false);
    sheet_add_column(&sheet, say(words, "use"), false);
    sheet_add_column(&sheet, say(words, "type"), false);
    sheet_add_column(&sheet, say(words, "blank cells"), true);
    sheet_add_column(&sheet, "", false);
    for (const Column *column = table->columns; column < table->columns + table->width; column++) {
        bool was_read = false;
        const char *use = say_use(telling, column, &was_read);
        const char *remark = was_read && !column->doubt ? say_contents(words, table, column) : NULL;
        sheet_add(&sheet, column->name);
        sheet_add(&sheet, use);
        sheet_add(&sheet, was_read ? translate(words, types[column->type]) : "");
        sheet_add(&sheet, was_read ? format_count(words.pool, column->missing) : "");
        sheet_add(&sheet, remark ? remark : "");
    }
    return sheet;
}

static bool belongs_in_report(const Note *note, NoteLevel level)
{
    bool is_about_this_machine =
        string_equal(note->code, "missing_font") || string_equal(note->code, "missing_glyphs");
    return note->level == level && !is_about_this_machine;
}

Strings notes_as_logged(Pool *pool, const Notes *notes, NoteLevel level)
{
    Strings messages = {0};
    for (const Note *note = notes->items; note < notes->items + notes->count; note++)
        if (belongs_in_report(note, level))
            strings_add(pool, &messages, note->message);
    return messages;
}

static const struct {
    const char *code, *gist;
} gists[] = {
    {"ambiguous_date", PHRASE("A column's dates could be day first or month first.")},
    {"calendar_features", PHRASE("Features were made from the calendar.")},
    {"derived_column", PHRASE("Columns that seem made from the truth were not searched.")},
    {"diverged", PHRASE("A model has infinite predictions.")},
    {"dropped_rows", PHRASE("Rows that lack a value were dropped.")},
    {"few_replicates", PHRASE("The noise comes from few rows, so it and bias² are rough.")},
    {"ignored_column", PHRASE("Some columns were left out; the list of columns says why.")},
    {"imputed", PHRASE("Missing numbers were filled with the training median.")},
    {"lacks_predictions", PHRASE("A model lacks predictions that others have.")},
    {"marked_rows", PHRASE("Only the rows that the file marks for testing are scored.")},
    {"missing_code", PHRASE("A number that seems to mean 'missing' was taken as blank.")},
    {"mixed_column", PHRASE("A column that mixes numbers and words was left out.")},
    {"model_column", PHRASE("Each level of one column is scored as a model.")},
    {"no_split", PHRASE("A model found no split, and predicts one value for every row.")},
    {"noise_too_large", PHRASE("The noise is probably less than was assumed.")},
    {"pooled_levels", PHRASE("Rare levels were pooled into one.")},
    {"prediction_as_feature", PHRASE("The features seem to include predictions of the target, so "
                                     "the models are built on those.")},
    {"r2_undefined", PHRASE("R² is undefined on these rows.")},
    {"split", PHRASE("The rows are not independent, so they were not split at random.")},
    {"stray_cells", PHRASE("Cells unlike the rest of their column were taken as blank.")},
    {"stray_words", PHRASE("Words among numbers were taken as blank.")},
    {"totals_row", PHRASE("Rows of totals were left out.")},
    {"training_rows", PHRASE("Some results come from the training rows, and flatter the model.")},
    {"unknown_level", PHRASE("--where names a value that no row has.")},
    {"unsaved_formulas", PHRASE("The sheet has formulas with no saved value.")},
};

static const char *say_gist(Words words, const Note *note)
{
    for (size_t i = 0; i < G_N_ELEMENTS(gists); i++)
        if (string_equal(gists[i].code, note->code))
            return translate(words, gists[i].gist);
    if (note->level == NOTE_WARNING)
        return say(words, "There is a warning (%s), which the log at the end gives.", note->code);
    return NULL;
}

Strings say_notes(Words words, const Notes *notes, NoteLevel level)
{
    if (words.language == LANGUAGE_ENGLISH)
        return notes_as_logged(words.pool, notes, level);
    Strings sentences = {0};
    for (const Note *note = notes->items; note < notes->items + notes->count; note++) {
        const char *gist = belongs_in_report(note, level) ? say_gist(words, note) : NULL;
        if (gist && !strings_contain(sentences, gist))
            strings_add(words.pool, &sentences, gist);
    }
    return sentences;
}
