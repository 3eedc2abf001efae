/* Chunks are parsed in parallel from guessed starts and joined in order. A chunk whose guess proves
 * wrong is parsed again from where the one before it really ended. */
#include "read/text_reader.h"

#include "base/format.h"
#include "base/parallel.h"
#include "base/stats.h"
#include "read/chunk_parse.h"
#include "read/implied_dates.h"
#include "table/missing.h"
#include "table/select.h"

enum {

    PROBE_BYTES = 1 << 12,
    MOST_LEVELS = 100000
};

typedef struct {
    Pool *pool; /* The table's. */
    Pool *scratch;
    const ReadOptions *options;
    Table *table;
    Layout layout;
    ChunkRules rules;
    Convention convention;
    Plan *plans;
    size_t chunk_bytes;
    CellCounts *cell_counts;
    Levels **levels;
    Rows labelled;       /* See Chunk. */
    size_t first_offset; /* Of the chunks that are being read. */
    size_t next_offset, next_line, capacity;
    size_t headers, first_header_line;  /* Repeats of the header. */
    size_t outside, first_outside_line; /* See Chunk. */
    bool has_blank_row, met_another_table;
    bool reads_all;       /* Every column, to its end. */
    bool is_ahead;        /* The source is still growing. */
    size_t expected_size; /* Of such a source. */
} Reader;

/* Chunks meet at multiples of their size, so that each holds whole blocks of the source. */
static size_t chunk_boundary(const Reader *reader, size_t index)
{
    size_t boundary = (reader->first_offset / reader->chunk_bytes + index) * reader->chunk_bytes;
    return CLAMP(boundary, reader->first_offset, reader->layout.end);
}

static size_t chunk_stop(const Reader *reader, size_t index)
{
    return chunk_boundary(reader, index + 1);
}

static void *parse_chunk(void *context, size_t index, Pool *scratch)
{
    const Reader *reader = context;
    return chunk_parse(scratch, &reader->rules, chunk_boundary(reader, index),
                       chunk_stop(reader, index), index == 0);
}

static bool is_being_read(const Reader *reader, size_t index)
{
    return reader->plans[index].wanted && !atomic_load(&reader->rules.abandoned[index]);
}

/* Sizes the columns for the whole file, judging by the rows so far. */
static void make_room(Reader *reader, size_t rows, size_t offset)
{
    if (rows > LIMIT_ROWS)
        fail("%s: more than %d rows, which is the limit", reader->table->source, LIMIT_ROWS);
    if (rows <= reader->capacity)
        return;
    size_t end = MAX(reader->layout.end, reader->expected_size);
    double left = (double)(end - MIN(offset, end));
    double expected = 1.05 * (double)rows * left / (double)(offset - reader->layout.start);
    /* The size of a source that is still growing is only a guess. */
    if (reader->is_ahead)
        expected = fmin(expected, 1000.0 * (double)rows);
    reader->capacity = rows + (size_t)fmin(expected, LIMIT_ROWS);
    for (size_t i = 0; i < reader->table->width; i++) {
        Column *column = &reader->table->columns[i];
        if (is_being_read(reader, i))
            column->values =
                pool_resize(reader->pool, column->values, reader->capacity, sizeof(double));
    }
}

static void join_levels(Reader *reader, size_t index, const Chunk *chunk, Pool *scratch)
{
    if (atomic_load(&reader->rules.overflowed[index]))
        return;
    const ChunkColumn *part = &chunk->columns[index];
    const uint32_t *became = levels_merge(scratch, reader->levels[index], part->levels);
    for (size_t row = 0; row < chunk->rows; row++)
        if (!isnan(part->values[row]))
            part->values[row] = became[(uint32_t)part->values[row]];
    const Plan *plan = &reader->plans[index];
    if (levels_count(reader->levels[index]) > MOST_LEVELS && !plan->categorical &&
        !plan->labels_rows && !plan->names_rows)
        atomic_store(&reader->rules.overflowed[index], true);
}

/* Whether the chunk has what the header of another table would leave in it. */
static bool may_hold_header(const Reader *reader, const Chunk *chunk)
{
    for (size_t i = 0; i < reader->table->width; i++)
        if (reader->layout.holds_values[i] && chunk->columns[i].counts.count[SEEN_WORD])
            return true;
    return chunk->flaw || chunk->headers;
}

/* Searching the whole file for another table takes a pass, so it waits for a sign of one. */
static bool meets_another_table(Reader *reader, const Chunk *chunk, Pool *scratch)
{
    SectionSearch *search = &reader->layout.search;
    reader->has_blank_row |= chunk->has_blank_row;
    if (search->reach >= search->source->size || !reader->has_blank_row ||
        !may_hold_header(reader, chunk))
        return false;
    if (reader->is_ahead)
        return true;
    search->reach = search->source->size;
    return section_find(scratch, *search).end.line > 0;
}

static void join_rows(Reader *reader, const Chunk *chunk)
{
    Table *table = reader->table;
    for (size_t i = 0; i < chunk->line_run_count; i++)
        APPEND(reader->pool, table->line_runs, table->line_run_count) = (LineRun){
            table->rows + chunk->line_runs[i].row, reader->next_line + chunk->line_runs[i].line};
    for (size_t i = 0; i < chunk->labelled.count; i++)
        APPEND(reader->scratch, reader->labelled.items, reader->labelled.count) =
            (uint32_t)table->rows + chunk->labelled.items[i];
    if (!reader->headers)
        reader->first_header_line = reader->next_line + chunk->first_header_line;
    reader->headers += chunk->headers;
    if (!reader->outside)
        reader->first_outside_line = reader->next_line + chunk->first_outside_line;
    reader->outside += chunk->outside;
    table->rows += chunk->rows;
    reader->next_offset = chunk->end;
    reader->next_line += chunk->lines;
}

/* Words too many to keep, such as a long file's ids, can be neither a feature nor names of rows. */
static bool is_free_text(const Reader *reader, size_t index)
{
    return atomic_load(&reader->rules.overflowed[index]) && !reader->layout.holds_values[index] &&
           cell_counts_are_mostly_words(&reader->cell_counts[index]);
}

static void join_chunk(void *context, size_t index, void *result, Pool *scratch)
{
    Reader *reader = context;
    Table *table = reader->table;
    const Chunk *chunk = result;
    if (reader->met_another_table || reader->next_offset >= chunk_stop(reader, index))
        return;
    if (chunk->start != reader->next_offset)
        chunk = chunk_parse(scratch, &reader->rules, reader->next_offset, chunk_stop(reader, index),
                            true);
    reader->met_another_table = meets_another_table(reader, chunk, scratch);
    if (reader->met_another_table)
        return;
    if (chunk->flaw)
        chunk_fail(chunk, &reader->rules, reader->next_line);

    make_room(reader, table->rows + chunk->rows, chunk->end);
    for (size_t i = 0; i < table->width && chunk->rows; i++) {
        if (!is_being_read(reader, i))
            continue;
        if (reader->plans[i].as_levels)
            join_levels(reader, i, chunk, scratch);
        memory_prefault(table->columns[i].values + table->rows, chunk->rows * sizeof(double));
        memcpy(table->columns[i].values + table->rows, chunk->columns[i].values,
               chunk->rows * sizeof(double));
        cell_counts_merge(reader->pool, &reader->cell_counts[i], &chunk->columns[i].counts,
                          reader->next_line);
        if (is_free_text(reader, i) && !reader->reads_all)
            atomic_store(&reader->rules.abandoned[i], true);
    }
    join_rows(reader, chunk);
}

/* Goes back to the first row, for the columns whose plans want them. */
static void start_pass(Reader *reader)
{
    for (size_t i = 0; i < reader->table->width; i++) {
        if (reader->plans[i].wanted) {
            reader->cell_counts[i] = (CellCounts){0};
            reader->levels[i] = reader->plans[i].as_levels ? levels_new(reader->scratch) : NULL;
        }
    }
    reader->table->rows = reader->table->line_run_count = reader->capacity = reader->headers = 0;
    reader->outside = 0;
    reader->table->line_runs = NULL;
    reader->labelled = (Rows){0};
    reader->next_offset = reader->layout.start;
    reader->next_line = reader->layout.first_line;
}

static void read_to_end(Reader *reader, double share)
{
    if (reader->next_offset >= reader->layout.end)
        return;
    reader->first_offset = reader->next_offset;
    size_t chunks = divide_up(reader->layout.end, reader->chunk_bytes) -
                    reader->first_offset / reader->chunk_bytes;
    parallel_ordered((OrderedLoop){chunks, parse_chunk, join_chunk, reader, .share = share});
}

/* Times of day take their days from a neighbour, which the command may not have asked for. */
static void load_days_beside_times(const Reader *reader)
{
    Column *columns = reader->table->columns;
    for (size_t i = 0; i < reader->table->width; i++) {
        const char *word = reader->cell_counts[i].first[SEEN_WORD].text;
        if (!columns[i].loaded || !word || isnan(time_of_day_read(word)))
            continue;
        columns[i > 0 ? i - 1 : i].loaded = true;
        columns[MIN(i + 1, reader->table->width - 1)].loaded = true;
    }
}

/* Plans each column from the first rows. These are read in full, whichever columns are needed, so
 * that a column means the same to every command. */
static void plan_from_first_rows(Reader *reader)
{
    size_t width = reader->table->width, start = reader->layout.start;
    Pool *scratch = pool_new(reader->scratch);
    for (size_t i = 0; i < width; i++)
        reader->plans[i].wanted = reader->plans[i].weigh_marks = true;
    size_t stop = MIN(start + PROBE_BYTES + 64 * width, reader->layout.end);
    const Chunk *chunk = chunk_parse(scratch, &reader->rules, start, stop, true);
    for (size_t i = 0; i < width; i++)
        reader->cell_counts[i] = chunk->columns[i].counts;
    convention_learn(&reader->convention, reader->cell_counts, width);
    load_days_beside_times(reader);
    for (size_t i = 0; i < width; i++) {
        reader->plans[i] =
            cell_counts_plan(&reader->cell_counts[i], reader->plans[i], &reader->convention);
        reader->plans[i].wanted = reader->table->columns[i].loaded;
    }
    pool_free(scratch);
}

/* A double cannot tell long serial numbers apart. */
static bool loses_digits(const Reader *reader, size_t index)
{
    const Plan *plan = &reader->plans[index];
    if (!plan->wanted || !(plan->labels_rows || plan->names_rows))
        return false;
    return range_unit(range_of(reader->table->columns[index].values, reader->table->rows)) >=
           0x1p53;
}

/* Wants again only the columns that were read under the wrong plan, and returns whether there are
 * any. This ends: weighing marks is never undone, nor is keeping texts after the first pass, and
 * the evidence from a pass that weighed marks does not depend on its plan, so the plan made from it
 * is final. */
static bool revise_plans(Reader *reader, bool after_first_pass)
{
    bool any = false;
    for (size_t i = 0; i < reader->table->width; i++) {
        Plan old = reader->plans[i],
             plan = cell_counts_plan(&reader->cell_counts[i], old, &reader->convention);
        plan.as_levels |= (old.as_levels && !after_first_pass) || loses_digits(reader, i);
        bool changes_values =
            plan.mark != old.mark || plan.order != old.order || plan.weigh_marks > old.weigh_marks;
        bool changes_cells = plan.as_levels ? plan.keeps_na != old.keeps_na : changes_values;
        plan.wanted =
            is_being_read(reader, i) && (plan.as_levels != old.as_levels || changes_cells);
        plan.weigh_marks |= old.weigh_marks;
        old.wanted = false;
        reader->plans[i] = plan.wanted ? plan : old;
        any |= plan.wanted;
    }
    return any;
}

static void finish_column(void *context, size_t index, Pool *scratch)
{
    const Reader *reader = context;
    Column *column = &reader->table->columns[index];
    if (!column->loaded)
        return;
    column->missing = reader->cell_counts[index].count[SEEN_MISSING];
    column->type = COLUMN_TEXT;
    if (atomic_load(&reader->rules.abandoned[index])) {
        pool_release(reader->pool, column->values);
        column->values = NEW_ZEROS(reader->pool, double, reader->table->rows);
        column->missing = 0;
    } else if (reader->cell_counts[index].count[SEEN_INFINITE]) {
        missing_take_infinities(reader->pool, column, reader->table->rows);
    }
    if (reader->plans[index].as_levels && !atomic_load(&reader->rules.overflowed[index]))
        levels_finish(reader->pool, reader->levels[index], column, reader->table->rows,
                      reader->plans[index].categorical || reader->plans[index].is_key);
    cell_counts_judge(reader->pool, &reader->cell_counts[index], &reader->plans[index],
                      &reader->convention, column);
}

/* What only a whole column shows, once any totals are out of it. */
static void interpret_column(void *context, size_t index, Pool *scratch)
{
    const Reader *reader = context;
    const Plan *plan = &reader->plans[index];
    Column *column = &reader->table->columns[index];
    size_t rows = reader->table->rows;
    if (!column->loaded || plan->categorical)
        return;
    bool may_hold_codes = reader->cell_counts[index].least <= HIGHEST_MISSING_CODE;
    if (column->type == COLUMN_NUMBER && may_hold_codes && !reader->options->keeps_missing_codes) {
        double code = missing_find_code(column->values, rows);
        if (!isnan(code))
            missing_take_codes(reader->pool, column, rows, code);
    }
    implied_dates_find(scratch, column, rows);
    if (column->type != COLUMN_NUMBER)
        return;
    int width = cell_counts_padded_width(&reader->cell_counts[index]);
    size_t most = plan->labels_rows || plan->names_rows ? SIZE_MAX : MOST_LEVELS;
    if (width)
        column->as_category = levels_of_padded(reader->pool, column, rows, width, most);
}

static void finish_columns(Reader *reader)
{
    Table *table = reader->table;
    if (!table->rows)
        fail("%s: the table has no data rows", table->source);
    if (reader->headers)
        notes_tell(
            &table->notes, "repeated_header", "passed over %s of the header, the first on line %zu",
            format_counted(reader->scratch, reader->headers, "repeat"), reader->first_header_line);
    if (reader->outside)
        notes_tell(&table->notes, "beside_table",
                   "passed over %s to the right of the table, the first on line %zu",
                   format_counted(reader->scratch, reader->outside, "cell"),
                   reader->first_outside_line);
    parallel_for_cells(table->width, table->rows, finish_column, reader);
}

/* A last row of sums shows only in all the columns of values together. But any one of them can
 * refute it, as those already read usually do. */
static bool lacks_columns_for_sums(const Reader *reader)
{
    const Table *table = reader->table;
    bool lacks_any = false;
    for (size_t i = 0; i < table->width; i++)
        lacks_any |= reader->layout.holds_values[i] && !table->columns[i].loaded;
    return lacks_any && reader->layout.may_end_in_sums &&
           (reader->labelled.count || totals_may_be_last(table, reader->layout.holds_values));
}

static void finish_table(Reader *reader)
{
    Table *table = reader->table;
    totals_remove_labelled(table, reader->labelled);
    if (reader->layout.may_end_in_sums)
        totals_remove_last(table, reader->layout.holds_values);
    parallel_for_cells(table->width, table->rows, interpret_column, reader);
    for (size_t i = 0; i < table->width; i++)
        if (!reader->plans[i].categorical && !reader->plans[i].labels_rows)
            implied_times_find(reader->scratch, table, i);
}

static Plan *plan_named(const Reader *reader, const char *name, const char *option)
{
    return &reader->plans[column_named(reader->scratch, reader->table, name, option)->position - 1];
}

static void mark_columns(Reader *reader, const ReadOptions *options, bool load_values)
{
    Table *table = reader->table;
    Columns categorical =
        columns_matching(reader->scratch, table, options->categorical, "--categorical");
    for (size_t i = 0; i < categorical.count; i++)
        reader->plans[categorical.items[i]->position - 1].categorical = true;
    if (options->labelling)
        plan_named(reader, options->labelling, "--split")->labels_rows = true;
    /* The column may be that of --id or of --label, so the message names neither. */
    if (options->naming)
        plan_named(reader, options->naming, "to name the rows")->names_rows = true;
    Columns keys = columns_matching(reader->scratch, table, options->keys, "--on");
    for (size_t i = 0; i < keys.count; i++) {
        size_t index = keys.items[i]->position - 1;
        reader->plans[index].names_rows = reader->plans[index].is_key = true;
        table->columns[index].loaded = true;
    }
    for (size_t i = 0; i < table->width; i++)
        table->columns[i].loaded |=
            reader->reads_all || (load_values && reader->layout.holds_values[i]);
}

/* Each chunk sets up its columns and learns their words afresh, but a short file needs several to
 * share among threads. */
static size_t usual_chunk_bytes(const Source *source, size_t width)
{
    enum { COLUMNS_PER_BLOCK = 256, MOST_BLOCKS = 32, LARGE_FILE_BYTES = 1 << 26 };
    size_t fewest = source->size < LARGE_FILE_BYTES ? 1 : 2;
    return SOURCE_BLOCK_BYTES * CLAMP(divide_up(width, COLUMNS_PER_BLOCK), fewest, MOST_BLOCKS);
}

static Reader new_reader(Pool *pool, const Source *source, const ReadOptions *options,
                         bool searches_all)
{
    Reader reader = {
        .pool = pool, .options = options, .scratch = pool_new(pool), .table = NEW(pool, Table)};
    Table *table = reader.table;
    Pool *scratch = reader.scratch;
    MissingMarks *marks = NEW(scratch, MissingMarks);
    *marks = missing_marks(scratch, options->missing);
    *table = (Table){.source = string_copy(pool, source->name), .notes = {.pool = pool}};
    reader.layout = layout_find(pool, source, options, marks, table, searches_all);
    table_finish_names(pool, table);

    size_t width = table->width;
    reader.plans = NEW_ZEROS(scratch, Plan, width);
    reader.cell_counts = NEW_ZEROS(scratch, CellCounts, width);
    reader.levels = NEW_ZEROS(scratch, Levels *, width);
    reader.rules = (ChunkRules){
        .source = source,
        .marks = marks,
        .separator = table->separator,
        .width = width,
        .plans = reader.plans,
        .heading = reader.layout.heading,
        .heading_count = reader.layout.heading_count,
        .abandoned = NEW_ZEROS(scratch, atomic_bool, width),
        .overflowed = NEW_ZEROS(scratch, atomic_bool, width),
    };
    reader.chunk_bytes =
        options->chunk_bytes ? options->chunk_bytes : usual_chunk_bytes(source, width);
    reader.convention = (Convention){
        .separator = table->separator,
        .mark_given = options->decimal_mark,
        .has_mark = options->decimal_mark,
        .mark = options->decimal_mark == ',' ? MARK_COMMA : MARK_POINT,
        .order_given = options->has_date_order,
        .order = options->date_order,
    };
    return reader;
}

struct TextReader {
    Pool *pool;
    const ReadOptions *options;
    ChooseColumns *choose;
    void *context;
    /* What few files need, and is done only once a reading has shown the need. */
    bool searches_all, loads_values;
    /* Reading ahead. */
    const Source *growing;
    size_t expected_size;
    Pool *ahead_pool; /* NULL if nothing has been read ahead. */
    Reader ahead;
    bool has_given_up;
};

TextReader *text_reader_new(Pool *pool, const ReadOptions *options, ChooseColumns *choose,
                            void *context)
{
    TextReader *text = NEW(pool, TextReader);
    *text = (TextReader){.pool = pool, .options = options, .choose = choose, .context = context};
    return text;
}

static Reader start_reader(Pool *pool, const TextReader *text, const Source *source)
{
    Reader reader = new_reader(pool, source, text->options, text->searches_all);
    reader.reads_all = !text->choose;
    if (text->choose)
        text->choose(text->context, reader.table);
    mark_columns(&reader, text->options, text->loads_values);
    plan_from_first_rows(&reader);
    start_pass(&reader);
    return reader;
}

/* Stops well short of the end, where totals and notes may turn out to be. */
static void read_ahead(void *context)
{
    TextReader *text = context;
    Reader *reader = &text->ahead;
    size_t size = text->growing->size;
    if (!text->ahead_pool) {
        text->ahead_pool = pool_new(text->pool);
        *reader = start_reader(text->ahead_pool, text, text->growing);
        reader->is_ahead = true;
        reader->met_another_table = reader->table->next_table_line || text->options->table > 1;
    }
    if (reader->met_another_table)
        return;
    reader->layout.end = size - MIN(size, 2 * layout_tail_bytes(reader->table->width));
    reader->expected_size = text->expected_size;
    read_to_end(reader, 0);
    /* A row that reaches the end of what has come may be only the start of one. */
    text->has_given_up = reader->next_offset >= size;
}

static void forget_ahead(TextReader *text)
{
    pool_free(text->ahead_pool);
    text->ahead_pool = NULL;
}

void text_reader_get_ahead(TextReader *text, const Source *growing, size_t expected_size)
{
    if (text->has_given_up)
        return;
    text->growing = growing;
    text->expected_size = expected_size;
    Failure failure;
    if (!attempt_on_input(read_ahead, text, &failure))
        text->has_given_up = true;
    if (text->has_given_up)
        forget_ahead(text);
}

/* Whether the whole source calls for the same reading as its start did. */
static bool reads_alike(const Reader *ahead, const Reader *whole)
{
    const Table *table = whole->table;
    if (ahead->rules.source != whole->rules.source || ahead->layout.start != whole->layout.start ||
        ahead->next_offset > whole->layout.end || ahead->table->width != table->width ||
        ahead->table->separator != table->separator ||
        ahead->table->header_line != table->header_line ||
        ahead->layout.heading_count != whole->layout.heading_count)
        return false;
    for (size_t i = 0; i < table->width; i++)
        if (!plans_equal(&ahead->plans[i], &whole->plans[i]))
            return false;
    return true;
}

/* Takes over the rows that were read ahead. */
static void take_rows(Reader *reader, const Reader *ahead)
{
    Reader fresh = *reader;
    Table *table = fresh.table;
    for (size_t i = 0; i < table->width; i++)
        table->columns[i].values = ahead->table->columns[i].values;
    table->rows = ahead->table->rows;
    table->line_runs = ahead->table->line_runs;
    table->line_run_count = ahead->table->line_run_count;
    *reader = *ahead;
    reader->table = table;
    reader->layout = fresh.layout;
    reader->convention = fresh.convention;
    reader->expected_size = 0;
    reader->is_ahead = reader->met_another_table = false;
}

/* Starts from the first row, or from where reading ahead has got to. */
static Reader resume_reader(TextReader *text, const Source *source)
{
    if (text->ahead_pool) {
        Reader reader = start_reader(text->ahead_pool, text, source);
        if (reads_alike(&text->ahead, &reader)) {
            take_rows(&reader, &text->ahead);
            text->ahead_pool = NULL;
            return reader;
        }
        forget_ahead(text);
    }
    return start_reader(pool_new(text->pool), text, source);
}

/* Returns false if it finds a need for more, which it notes in `text`. Each is noted only once. */
static bool read_table(TextReader *text, Reader *reader)
{
    for (size_t pass = 1;; pass++) {
        read_to_end(reader, progress_claim());
        if (reader->met_another_table) {
            text->searches_all = true;
            return false;
        }
        if (!revise_plans(reader, pass == 1))
            break;
        start_pass(reader);
    }
    finish_columns(reader);
    if (lacks_columns_for_sums(reader)) {
        text->loads_values = true;
        return false;
    }
    finish_table(reader);
    return true;
}

Table *text_reader_finish(TextReader *text, const Source *whole)
{
    for (;;) {
        Reader reader = resume_reader(text, whole);
        if (read_table(text, &reader)) {
            pool_free(reader.scratch);
            return reader.table;
        }
        pool_free(reader.pool);
    }
}
