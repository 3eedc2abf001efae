#include "support.h"

#include <csv.h>
#include <fcntl.h>
#include <jansson.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

#include "base/decimal.h"
#include "base/files.h"
#include "base/stats.h"
#include "base/vector_level.h"
#include "read/formats.h"
#include "read/plain_numbers.h"
#include "read/reader.h"
#include "table/arrays.h"

static Reading read_text(Pool *pool, const char *text)
{
    char *padded = NEW_ZEROS(pool, char, strlen(text) + 1 + DECIMAL_PADDING);
    return cell_read((Cell){memcpy(padded, text, strlen(text) + 1), strlen(text), false},
                     &(MissingMarks){0});
}

static bool same(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

static void numbers_have_the_readings_that_their_marks_allow(void **state)
{
    static const struct {
        const char *text;
        double with_point, with_comma;
    } cases[] = {
        {"1.5", 1.5, NAN},
        {"1,5", NAN, 1.5},
        {"1.2345", 1.2345, NAN},
        {"12.2024", 12.2024, NAN},
        {"-17", -17, -17},
        {"1,234", 1234, 1.234},
        {"1.234", 1.234, 1234},
        {"0,234", NAN, 0.234},
        {"1,234.5", 1234.5, NAN},
        {"1.234.567", NAN, 1234567},
        {"1\u00A0234,5", NAN, 1234.5},
        {"1'234.5", 1234.5, NAN},
        {"12,34,567", 1234567, NAN},
        {"−5", -5, -5},
        {"(5.5)", -5.5, NAN},
        {"5-", -5, -5},
        {"-$1,200.50", -1200.5, NAN},
        {"R$ 3,20", NAN, 3.2},
        {"12 %", 12, 12},
        {"91.46平米", 91.46, NAN},
        {"3 m2", 3, 3},
        {"１２．５", 12.5, NAN},
        {"1,5E-3", NAN, 0.0015},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Reading reading = read_text(*state, cases[i].text);
        expect(reading.kind == CELL_NUMBER &&
                   same(reading.value[MARK_POINT], cases[i].with_point) &&
                   same(reading.value[MARK_COMMA], cases[i].with_comma),
               "%s gave %g and %g\n", cases[i].text, reading.value[0], reading.value[1]);
    }
    static const char *const words[] = {"1,23,4",  "--5",  "2室1厅", "18:00",      "3-5",
                                        "about 3", "0x1F", "1 2",    "2024-13-01", "$"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        expect(read_text(*state, words[i]).kind == CELL_WORD, "%s is not a word\n", words[i]);
}

static void dates_agree_with_glib_in_every_spelling(void **state)
{
    static const struct {
        const char *format;
        DateOrder order;
        bool has_time;
    } spellings[] = {
        {.format = "%Y-%m-%d"},
        {.format = "%Y/%-m/%-d"},
        {.format = "%d.%m.%Y"},
        {.format = "%-m/%-d/%y", .order = MONTH_FIRST},
        {.format = "%-d %b %Y"},
        {.format = "%A, %B %-d, %Y"},
        {.format = "%d-%b-%y"},
        {.format = "%Y年%-m月%-d日"},
        {.format = "%Y-%m-%dT%H:%M:%S%:z", .has_time = true},
        {.format = "%Y-%m-%d %H:%M:%S.000%z", .has_time = true},
        {.format = "%m/%d/%Y %-I:%M:%S %p %z", .order = MONTH_FIRST, .has_time = true},
    };
    Random random = {4};
    for (int trial = 0; trial < 3000; trial++) {
        size_t kind = random_below(&random, G_N_ELEMENTS(spellings));
        gint64 seconds = 86400 * (gint64)(1 + random_below(&random, 30000)) +
                         (spellings[kind].has_time ? random_below(&random, 86400) : 0);
        g_autoptr(GTimeZone) zone = g_time_zone_new_offset(
            spellings[kind].has_time ? 1800 * ((int)random_below(&random, 40) - 20) : 0);
        g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(seconds);
        g_autoptr(GDateTime) local = g_date_time_to_timezone(utc, zone);
        const char *text = string_take(*state, g_date_time_format(local, spellings[kind].format));
        Reading reading = read_text(*state, text);
        expect(reading.kind == CELL_DATE &&
                   fabs(reading.value[spellings[kind].order] * 86400 - (double)seconds) < 1e-3,
               "%s was misread\n", text);
    }
}

typedef struct {
    Pool *pool;
    Strings cells;
} Oracle;

static void keep_cell(void *text, size_t length, void *context)
{
    Oracle *oracle = context;
    strings_add(oracle->pool, &oracle->cells, string_slice(oracle->pool, text ? text : "", length));
}

static Strings libcsv_cells(Pool *pool, Text file, char separator)
{
    Oracle oracle = {.pool = pool};
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT);
    csv_set_delim(&parser, (unsigned char)separator);
    assert_int_equal(csv_parse(&parser, file.bytes, file.length, keep_cell, NULL, &oracle),
                     file.length);
    csv_fini(&parser, keep_cell, NULL, &oracle);
    csv_free(&parser);
    return oracle.cells;
}

/* Text that looks like more rows is what could fool a chunk's guess at where it starts. */
static void add_random_text(Text *file, Random *random, char separator)
{
    const char *const pieces[] = {"a",
                                  "b c",
                                  "\"\"",
                                  "\n",
                                  "\r\n",
                                  "é",
                                  string_printf(file->pool, "%c", separator),
                                  string_printf(file->pool, "\n1%cz%c2\n", separator, separator)};
    if (random_below(random, 3) == 0) {
        text_add(file, "plain");
        return;
    }
    text_add(file, "\"w");
    for (size_t count = random_below(random, 5); count > 0; count--)
        text_add(file, PICK(random, pieces));
    text_add(file, "w\"");
}

static Text random_file(Pool *pool, Random *random, char separator, size_t rows, size_t *lines)
{
    static const char *const ends[] = {"\n", "\r\n", "\r", "\n\n"};
    Text file = text_new(pool);
    text_printf(&file, "x%ctext%cy\n", separator, separator);
    for (size_t row = 0; row < rows; row++) {
        lines[row] = 1 + count_line_ends(file.bytes, file.bytes + file.length);
        text_printf(&file, "%.17g%c", random_normal(random), separator);
        add_random_text(&file, random, separator);
        text_printf(&file, row % 3 ? "%c%.6e%s" : "%c\"%.2f\"%s", separator,
                    1e3 * random_normal(random),
                    row + 1 == rows && rows % 2 ? "" : PICK(random, ends));
    }
    return file;
}

static void expect_cells(Pool *pool, const Table *table, Strings cells, const size_t *lines)
{
    assert_int_equal(3 * (table->rows + 1), cells.count);
    for (size_t row = 0; row < table->rows; row++) {
        const char **expected = cells.items + 3 * (row + 1);
        assert_near(table->columns[0].values[row], strtod(expected[0], NULL), 0);
        assert_string_equal(table->columns[1].levels[(size_t)table->columns[1].values[row]],
                            string_printable(pool, expected[1]));
        assert_near(table->columns[2].values[row], strtod(expected[2], NULL), 0);
        assert_int_equal(table_line(table, row), lines[row]);
    }
}

static void tables_agree_with_libcsv_at_every_chunk_size(void **state)
{
    enum { MOST_ROWS = 14 };
    Random random = {5};
    for (int trial = 0; trial < 12; trial++) {
        char separator = ",;\t|"[trial % 4];
        size_t lines[MOST_ROWS];
        Text file =
            random_file(*state, &random, separator, MOST_ROWS - random_below(&random, 8), lines);
        Strings cells = libcsv_cells(*state, file, separator);
        for (size_t chunk = 1; chunk <= file.length; chunk += chunk < 130 ? 1 : 17) {
            Pool *pool = pool_new(*state);
            Failure failure;
            const Table *table = table_from_text(pool, file.bytes, file.length,
                                                 (ReadOptions){.chunk_bytes = chunk}, &failure);
            expect(table, "%s\n", failure.message);
            expect_cells(pool, table, cells, lines);
            pool_free(pool);
        }
    }
}

static void an_error_names_the_same_line_at_every_chunk_size(void **state)
{
    static const char text[] = "a,b\n1,\"x\ny\"\n2,y\n3,z\n4,y,extra\n5,z\n6,\"open\n";
    for (size_t chunk = 1; chunk < sizeof text; chunk++) {
        Failure failure;
        assert_null(table_from_text(*state, text, strlen(text), (ReadOptions){.chunk_bytes = chunk},
                                    &failure));
        expect(g_str_has_prefix(failure.message, "test.csv:6: column 3"), "%s\n", failure.message);
    }
}

/* The first rows fit either reading, so the plan made from them has to be revised. */
static void late_evidence_decides_a_whole_column(void **state)
{
    Text file = text_new(*state);
    text_add(&file, "amount;day;code\n");
    for (int row = 0; row < 3000; row++)
        text_add(&file, "1.250;01/02/2024;\n");
    text_add(&file, "1.250,5;01/31/2024;abc\n");
    Failure failure;
    const Table *table = table_from_text(*state, file.bytes, file.length,
                                         (ReadOptions){.chunk_bytes = 999}, &failure);
    assert_non_null(table);
    assert_near(table->columns[0].values[0], 1250, 0);
    assert_near(table->columns[1].values[0], 19724, 0);
    assert_string_equal(table->columns[2].levels[0], "abc");
}

static void numbers_of_many_digits_are_read_at_every_chunk_size(void **state)
{
    const char *text = string_printf(*state, "a,b\n%f,1\n%.0f,2\n%.120f,3\n", 1e100, -1e200, 0.1);
    for (size_t chunk = 1; chunk < strlen(text); chunk += 7) {
        Failure failure;
        const Table *table = table_from_text(*state, text, strlen(text),
                                             (ReadOptions){.chunk_bytes = chunk}, &failure);
        assert_non_null(table);
        assert_near(table->columns[0].values[0], 1e100, 0);
        assert_near(table->columns[0].values[1], -1e200, 0);
        assert_near(table->columns[0].values[2], 0.1, 0);
    }
}

static void infinite_rows_are_listed_at_every_chunk_size(void **state)
{
    static const char text[] = "a,b\n1,1\ninf,2\nNA,3\n4,4\n-1e999,5\n";
    for (size_t chunk = 1; chunk < sizeof text; chunk++) {
        Failure failure;
        const Table *table = table_from_text(*state, text, strlen(text),
                                             (ReadOptions){.chunk_bytes = chunk}, &failure);
        assert_non_null(table);
        assert_int_equal(table->columns[0].missing, 3);
        assert_int_equal(table->columns[0].infinite, 2);
        assert_memory_equal(table->columns[0].infinite_rows, ((uint32_t[]){1, 4}), 8);
        assert_true(isnan(table->columns[0].values[4]));
    }
}

static void columns_from_memory_have_infinities_and_codes(void **state)
{
    const double values[] = {1, -INFINITY, NAN, -999, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    Table table = {.source = "memory"};
    table_add_numbers(*state, &table, "a", values, G_N_ELEMENTS(values));
    const Column *column = table.columns;
    assert_int_equal(column->missing, 3);
    assert_int_equal(column->infinite, 1);
    assert_int_equal(column->infinite_rows[0], 1);
    assert_int_equal(column->coded, 1);
    assert_near(column->missing_code, -999, 0);
    assert_true(isnan(column->values[1]) && isnan(column->values[3]));

    column = table_keeping_codes(*state, &table)->columns;
    assert_int_equal(column->missing, 2);
    assert_near(column->values[3], -999, 0);
}

static void joined_and_stacked_tables_are_read_at_every_chunk_size(void **state)
{
    static const char text[] = "a,b\nkg,m\n1,2\n3,4\na,b\nkg,m\n5,6\n\nNext\nc,d,e\n7,8,9\n";
    for (size_t chunk = 1; chunk < sizeof text; chunk++) {
        Failure failure;
        const Table *table = table_from_text(*state, text, strlen(text),
                                             (ReadOptions){.chunk_bytes = chunk}, &failure);
        assert_non_null(table);
        assert_int_equal(table->rows, 3);
        assert_near(table->columns[1].values[2], 6, 0);
        assert_int_equal(table_line(table, 2), 7);
        assert_int_equal(table->next_table_line, 9);
    }
}

static void a_naming_column_keeps_what_numbers_would_lose(void **state)
{
    static const char text[] = "short,long\n1,9007199254740993\n2,9007199254740992\n";
    Failure failure;
    const Table *table =
        table_from_text(*state, text, strlen(text), (ReadOptions){.naming = "short"}, &failure);
    assert_int_equal(table->columns[0].type, COLUMN_NUMBER);
    table = table_from_text(*state, text, strlen(text), (ReadOptions){.naming = "long"}, &failure);
    const Column *column = &table->columns[1];
    assert_string_equal(column->levels[(size_t)column->values[0]], "9007199254740993");
}

/* A file, and what is written over it once its header has been read. */
typedef struct {
    Pool *pool;
    int descriptor;
    Source source;
    const char *replacement;
} Overwrite;

static void overwrite(void *context, Table *table)
{
    const Overwrite *file = context;
    size_t length = strlen(file->replacement);
    assert_int_equal(pwrite(file->descriptor, file->replacement, length, 0), length);
    assert_int_equal(ftruncate(file->descriptor, (off_t)length), 0);
}

static void read_while_overwritten(void *context)
{
    const Overwrite *file = context;
    table_read(file->pool, file->source, &(ReadOptions){0}, overwrite, context);
}

static void read_after_overwriting(void *context)
{
    const Overwrite *file = context;
    source_digest(&file->source);
    overwrite(context, NULL);
    table_read(file->pool, file->source, &(ReadOptions){0}, NULL, NULL);
}

static void digest_after_overwriting(void *context)
{
    const Overwrite *file = context;
    overwrite(context, NULL);
    source_digest(&file->source);
}

static void a_file_that_changes_is_refused(void **state)
{
    static const char original[] = "a,b\n1,2\n3,4\n";
    static const char *const replacements[] = {"a,b\n5,6\n7,8\n", "a,b\n5,6,7,8\n", "a,b\n"};
    void (*const orders[])(void *) = {read_while_overwritten, read_after_overwriting,
                                      digest_after_overwriting};
    for (size_t i = 0; i < G_N_ELEMENTS(replacements); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(orders); j++) {
            char *path = string_printf(*state, "%s/fitplot-test-XXXXXX", g_get_tmp_dir());
            Overwrite file = {*state, mkstemp(path), .replacement = replacements[i]};
            file_adopt(*state, file.descriptor);
            assert_true(file_write(file.descriptor, original, strlen(original)));
            /* The clock may not tick between this write and the next. */
            assert_int_equal(
                futimens(file.descriptor, (struct timespec[2]){{.tv_sec = 1}, {.tv_sec = 1}}), 0);
            file.source = source_open(*state, path);
            Failure failure;
            bool was_read = with_threads(2, orders[j], &file, &failure);
            unlink(path);
            assert_false(was_read);
            expect(strstr(failure.message, "changed while it was read"), "%s\n", failure.message);
        }
    }
}

static void expect_spectrum_file(Pool *pool, const char *stem)
{
    Source source = source_open(pool, string_printf(pool, "%s.csv", stem));
    Window window = source_window(pool, &source, 0, source.size);
    json_t *rows = json_load_file(string_printf(pool, "%s.json", stem), 0, NULL);
    Scanner scanner = {window.start, window.end, ',', 1};
    Strings names = {0};
    size_t row = 0;
    for (size_t column = 0; scanner.at < window.end;) {
        Cell cell;
        bool is_last = scanner_cell(&scanner, &cell) == SCAN_LAST;
        if (row == 0)
            strings_add(pool, &names, cell_string(pool, cell));
        else
            assert_string_equal(cell_string(pool, cell),
                                json_string_value(json_object_get(json_array_get(rows, row - 1),
                                                                  names.items[column])));
        column = is_last ? 0 : column + 1;
        row += is_last;
    }
    assert_int_equal(row - 1, json_array_size(rows));
    json_decref(rows);
}

static void cells_match_csv_spectrum(void **state)
{
    const char *data = g_getenv("FITPLOT_DATA"),
               *folder = string_printf(*state, "%s/csv-spectrum", data ? data : "");
    GDir *entries = g_dir_open(folder, 0, NULL);
    if (!entries)
        skip();
    size_t files = 0;
    for (const char *name; (name = g_dir_read_name(entries));) {
        if (g_str_has_suffix(name, ".csv")) {
            expect_spectrum_file(*state,
                                 string_printf(*state, "%s/%s", folder, path_stem(*state, name)));
            files++;
        }
    }
    g_dir_close(entries);
    assert_true(files > 0);
}

/* Reads the texts as the lines of a file, and checks those that are taken. Returns their values. */
static const double *read_plain_lines(Pool *pool, Strings texts, const char *line_end)
{
    Text file = text_new(pool);
    uint32_t *starts = NEW_ZEROS(pool, uint32_t, texts.count + 1);
    for (size_t i = 0; i < texts.count; i++) {
        text_printf(&file, "%s%s", texts.items[i], line_end);
        starts[i + 1] = (uint32_t)file.length;
    }
    text_printf(&file, "%0*d", PLAIN_NUMBER_BYTES, 7);
    double *values = NEW_ARRAY(pool, double, texts.count + SPARE_VALUES);
    bool took_all =
        plain_numbers_read((IndexedCells){file.bytes, starts, 1, texts.count}, '.', values);
    size_t taken = 0;
    for (size_t i = 0; i < texts.count; i++) {
        if (isnan(values[i]))
            continue;
        char *end = NULL;
        double expected = strtod(texts.items[i], &end);
        expect(end > texts.items[i] && !*end, "'%s'\n", texts.items[i]);
        assert_memory_equal(&values[i], &expected, sizeof expected);
        taken++;
    }
    assert_int_equal(took_all, taken == texts.count);
    return values;
}

/* Mostly digits, with a mark anywhere, and now and then a letter that does not belong. */
static char *nearly_a_number(Pool *pool, Random *random, size_t longest)
{
    static const char strays[] = "..--+,e /:\xB0";
    size_t length = random_below(random, longest + 1);
    char *text = NEW_ZEROS(pool, char, longest + 2);
    for (size_t i = 0; i < length; i++)
        text[i] = (char)('0' + random_below(random, 10));
    if (length && random_below(random, 4))
        text[random_below(random, length)] = '.';
    if (length && !random_below(random, 3))
        text[0] = '-';
    if (length && !random_below(random, 5))
        text[random_below(random, length)] = strays[random_below(random, sizeof strays - 1)];
    return text;
}

static void plain_numbers_agree_with_strtod(void **state)
{
    if (vector_level() < VECTORS_AVX2)
        skip();
    Random random = {8};
    size_t long_ones_taken = 0;
    for (size_t trial = 0; trial < 20000; trial++) {
        Strings texts = {0};
        for (size_t i = 0; i <= trial % 19; i++)
            strings_add(*state, &texts, nearly_a_number(*state, &random, trial % 28));
        vector_level_limit(trial % 5 ? VECTORS_AVX512 : VECTORS_AVX2);
        const double *values = read_plain_lines(*state, texts, trial % 3 ? "\n" : "\r\n");
        for (size_t i = 0; i < texts.count; i++) {
            const char *text = texts.items[i];
            char *end = NULL;
            strtod(text, &end);
            bool is_plain = end > text && !*end && !strpbrk(text, "e +") && *text != '.';
            expect(!is_plain || strlen(text) > 15 || !isnan(values[i]), "'%s'\n", text);
            long_ones_taken += strlen(text) > 16 && !isnan(values[i]);
        }
    }
    assert_true(long_ones_taken > 5000);
}

static void plain_numbers_are_right_or_refused_near_ties(void **state)
{
    if (vector_level() < VECTORS_AVX2)
        skip();
    Random random = {10};
    Strings texts = {0};
    for (int trial = 0; trial < 50000; trial++) {
        double value = ldexp(1 + fabs(random_normal(&random)), trial % 56 - 8);
        if (trial % 5 == 0)
            value = nextafter(range_unit((Range){value, value}), 0);
        long double half_way = ((long double)value + nextafter(value, INFINITY)) / 2;
        char *text = string_printf(*state, "%.30Lf", half_way);
        text[PLAIN_NUMBER_BYTES - random_below(&random, 7)] = '\0';
        strings_add(*state, &texts, text);
    }
    const double *values = read_plain_lines(*state, texts, "\n");
    size_t refused = 0;
    for (size_t i = 0; i < texts.count; i++)
        refused += isnan(values[i]) != 0;
    assert_in_range(refused, 1, texts.count / 4);
}

/* Mostly plain rows, which the index takes, among everything that it must leave to the scanner. */
static Text mostly_plain_file(Pool *pool, Random *random)
{
    static const char *const texts[] = {"north", "south", "\"east\"", "\"a,b\"",
                                        "",      "東京",  " x ",      "NA"};
    static const char *const odd_texts[] = {"\"a\nb\"",  "5\" nail", "\"a\"\"b\"", " \"a,b\" ",
                                            "\"a,b\" c", "Total",    "\"a\rb\""};
    static const char *const odd_ends[] = {"\r",  "\n\n",       "\n,,,\n",
                                           ",\n", "\n# a, b\n", "\nt,x,u,y\n"};
    Text file = text_new(pool);
    text_add(&file, "t,x,u,y\n");
    for (int row = 0; row < 1500; row++) {
        const char *end = row % 2 ? "\n" : "\r\n";
        for (int column = 0; column < 2; column++)
            text_printf(&file, row % 11 ? "%s%s,%.*f" : "%s%s,\"%.*f\"", column ? "," : "",
                        random_below(random, 40) ? PICK(random, texts) : PICK(random, odd_texts),
                        (int)random_below(random, 22), 100 * random_normal(random));
        text_add(&file, random_below(random, 40) ? end : PICK(random, odd_ends));
    }
    return file;
}

static void numbers_are_read_through_quotes_and_padding(void **state)
{
    enum { ROWS = 3000 };
    static const char *const layouts[][3] = {
        {"\"", "\",\"", "\"\n"}, {" ", ",  ", "\r\n"}, {"", "  ,", " \n"}, {"  ", "    ", "  \n"},
        {"", " ", " \r\n"},      {"\" ", "\";", "\n"}, {"", " \t ", "\n"}};
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
        const char *const *around = layouts[i];
        Text file = text_new(*state);
        text_printf(&file, "%sa%sb%s", around[0], around[1], around[2]);
        for (int row = 0; row < ROWS; row++)
            text_printf(&file, "%s%.4f%s%d%s", around[0], row / 16.0 - 9, around[1], row * 37,
                        around[2]);
        Failure failure;
        const Table *table =
            table_from_text(*state, file.bytes, file.length, (ReadOptions){0}, &failure);
        expect(table, "%s\n", failure.message);
        assert_int_equal(table->rows, ROWS);
        assert_int_equal(table->width, 2);
        for (int row = 0; row < ROWS; row++) {
            assert_true(table->columns[0].values[row] == row / 16.0 - 9);
            assert_true(table->columns[1].values[row] == row * 37);
        }
    }
}

static void the_row_index_changes_nothing(void **state)
{
    Random random = {9};
    for (size_t trial = 0; trial < 20; trial++) {
        Text file = mostly_plain_file(*state, &random);
        Failure failure;
        vector_level_limit(VECTORS_PORTABLE);
        const Table *scanned =
            table_from_text(*state, file.bytes, file.length, (ReadOptions){0}, &failure);
        vector_level_limit(trial % 2 ? VECTORS_AVX512 : VECTORS_AVX2);
        expect(scanned, "%s\n", failure.message);
        const Table *indexed = table_from_text(
            *state, file.bytes, file.length, (ReadOptions){.chunk_bytes = 1500 * trial}, &failure);
        expect(indexed, "%s\n", failure.message);
        assert_int_equal(indexed->rows, scanned->rows);
        assert_int_equal(indexed->notes.count, scanned->notes.count);
        for (size_t row = 0; row < scanned->rows; row++) {
            assert_int_equal(table_line(indexed, row), table_line(scanned, row));
            for (size_t i = 0; i < scanned->width; i++)
                assert_true(same(indexed->columns[i].values[row], scanned->columns[i].values[row]));
        }
    }
}

static void a_packed_file_has_its_unpacked_size_and_stem(void **state)
{
    static const char *const stems[][2] = {{"runs/a.csv.gz", "a"},
                                           {"a.b.TSV.ZST", "a.b"},
                                           {"a.gz", "a"},
                                           {"lr0.1.gz", "lr0.1"},
                                           {"a.b.xlsx", "a.b"}};
    for (size_t i = 0; i < G_N_ELEMENTS(stems); i++)
        assert_string_equal(format_stem(*state, stems[i][0]), stems[i][1]);

    int descriptor = memfd_create("packed", 0);
    file_adopt(*state, descriptor);
    Random random = {3};
    size_t size = 0;
    for (int member = 0; member < 4; member++) {
        gzFile file = gzdopen(dup(descriptor), "w1");
        for (int row = 0; row < 30000; row++)
            size += (size_t)gzprintf(file, "north,%.3f\n", random_normal(&random));
        gzclose(file);
    }
    const char *path = string_printf(*state, "/proc/self/fd/%d", descriptor);
    assert_near((double)format_unpacked_size(*state, path) / (double)size, 1, 0.15);
    assert_int_equal(format_unpacked_size(*state, "/no/such/file"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        POOLED(numbers_have_the_readings_that_their_marks_allow),
        POOLED(dates_agree_with_glib_in_every_spelling),
        POOLED(tables_agree_with_libcsv_at_every_chunk_size),
        POOLED(an_error_names_the_same_line_at_every_chunk_size),
        POOLED(late_evidence_decides_a_whole_column),
        POOLED(numbers_of_many_digits_are_read_at_every_chunk_size),
        POOLED(infinite_rows_are_listed_at_every_chunk_size),
        POOLED(columns_from_memory_have_infinities_and_codes),
        POOLED(joined_and_stacked_tables_are_read_at_every_chunk_size),
        POOLED(a_naming_column_keeps_what_numbers_would_lose),
        POOLED(a_file_that_changes_is_refused),
        POOLED(plain_numbers_agree_with_strtod),
        POOLED(plain_numbers_are_right_or_refused_near_ties),
        POOLED(the_row_index_changes_nothing),
        POOLED(numbers_are_read_through_quotes_and_padding),
        POOLED(a_packed_file_has_its_unpacked_size_and_stem),
        POOLED(cells_match_csv_spectrum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
