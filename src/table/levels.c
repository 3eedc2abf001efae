#include "table/levels.h"

#include <inttypes.h>
#include <xxhash.h>

#include "base/decimal.h"
#include "base/names.h"
#include "base/parallel.h"

typedef struct {
    size_t offset, length;
    uint64_t hash;
} Level;

/* GLib's tables abort when memory runs out, and here the input decides how much is needed. */
struct Levels {
    Pool *pool;
    Text texts;
    Level *items;
    size_t count;
    uint32_t *slots; /* An item's number plus one, or 0. Never more than half full. */
    size_t slot_count;
};

Levels *levels_new(Pool *owner)
{
    enum { FIRST_SLOTS = 16 };
    Pool *pool = pool_new_in_memory(owner);
    Levels *levels = NEW(pool, Levels);
    *levels = (Levels){pool, text_new(pool), .slots = NEW_ZEROS(pool, uint32_t, FIRST_SLOTS),
                       .slot_count = FIRST_SLOTS};
    levels->items = pool_extend(pool, NULL, 0, sizeof(Level));
    return levels;
}

size_t levels_count(const Levels *levels)
{
    return levels->count;
}

static const char *level_text(const Levels *levels, size_t index)
{
    return levels->texts.bytes + levels->items[index].offset;
}

static uint32_t *find_slot(const Levels *levels, const char *text, size_t length, uint64_t hash)
{
    for (size_t place = hash;; place++) {
        uint32_t *slot = &levels->slots[place & (levels->slot_count - 1)];
        const Level *level = *slot ? &levels->items[*slot - 1] : NULL;
        if (!level || (level->hash == hash && level->length == length &&
                       memcmp(level_text(levels, *slot - 1), text, length) == 0))
            return slot;
    }
}

static void double_slots(Levels *levels)
{
    uint32_t *slots = NEW_ZEROS(levels->pool, uint32_t, 2 * levels->slot_count);
    pool_release(levels->pool, levels->slots);
    levels->slots = slots;
    levels->slot_count *= 2;
    for (size_t i = 0; i < levels->count; i++)
        *find_slot(levels, level_text(levels, i), levels->items[i].length, levels->items[i].hash) =
            (uint32_t)i + 1;
}

uint32_t levels_intern(Levels *levels, const char *text, size_t length)
{
    uint64_t hash = XXH3_64bits(text, length);
    uint32_t *slot = find_slot(levels, text, length, hash);
    if (*slot)
        return *slot - 1;
    APPEND(levels->pool, levels->items, levels->count) =
        (Level){levels->texts.length, length, hash};
    text_append(&levels->texts, text, length);
    text_append(&levels->texts, "", 1);
    *slot = (uint32_t)levels->count;
    if (2 * levels->count > levels->slot_count)
        double_slots(levels);
    return (uint32_t)levels->count - 1;
}

uint32_t *levels_merge(Pool *pool, Levels *levels, const Levels *other)
{
    uint32_t *became = NEW_ARRAY(pool, uint32_t, other->count);
    for (size_t i = 0; i < other->count; i++)
        became[i] = levels_intern(levels, level_text(other, i), other->items[i].length);
    return became;
}

typedef struct {
    const char *key, *text;
    uint64_t
        head[2];   /* The first bytes of the key, which order as it does and spare fetching it. */
    double number; /* NaN unless the text is one. */
    size_t index;
    size_t padded_width; /* Of digits with a leading zero: 007 sorts beside 7, but is not 7. */
} Spelling;

static void set_key(Spelling *spelling, const char *key)
{
    spelling->key = key;
    memcpy(spelling->head, key, strnlen(key, sizeof spelling->head));
    for (size_t i = 0; i < G_N_ELEMENTS(spelling->head); i++)
        spelling->head[i] = GUINT64_FROM_BE(spelling->head[i]);
}

static int compare_texts(const Spelling *a, const Spelling *b)
{
    for (size_t i = 0; i < G_N_ELEMENTS(a->head); i++)
        if (a->head[i] != b->head[i])
            return a->head[i] > b->head[i] ? 1 : -1;
    return strcmp(a->key, b->key);
}

/* Numbers come first, by value: 2 before 10, and 1.0 with 1. */
static int compare_keys(const Spelling *a, const Spelling *b)
{
    if (isnan(a->number) != isnan(b->number))
        return isnan(a->number) ? 1 : -1;
    if (isnan(a->number))
        return compare_texts(a, b);
    if (a->number != b->number)
        return a->number > b->number ? 1 : -1;
    return (a->padded_width > b->padded_width) - (a->padded_width < b->padded_width);
}

static int compare_spellings(const void *left, const void *right)
{
    const Spelling *a = left, *b = right;
    int order = compare_keys(a, b);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

static Spelling *sorted_spellings(Pool *pool, const Levels *levels, bool exact)
{
    Spelling *spellings = NEW_ARRAY(pool, Spelling, levels->count);
    for (size_t i = 0; i < levels->count; i++) {
        const char *text = level_text(levels, i);
        double number = NAN;
        bool is_padded = text[0] == '0' && g_ascii_isdigit(text[1]);
        /* Codes such as 1E5, 01.10 and long serial numbers are not their values. */
        bool is_code = strpbrk(text, is_padded ? "eE." : "eE") || levels->items[i].length > 15;
        if (is_code || !decimal_from_string(text, &number))
            number = NAN;
        char *key = name_key(pool, text);
        size_t length = strlen(key);
        if (length > 1 && key[length - 1] == '.') /* "yes." is "yes". */
            key[length - 1] = '\0';
        spellings[i] = (Spelling){.text = text,
                                  .number = number,
                                  .index = i,
                                  .padded_width = is_padded ? strlen(text) : 0};
        set_key(&spellings[i], exact ? text : key);
    }
    qsort(spellings, levels->count, sizeof *spellings, compare_spellings);
    return spellings;
}

static bool is_free_text(size_t levels, size_t filled)
{
    return levels == filled ? levels > 3 : levels > 20 && 3 * levels > 2 * filled;
}

typedef struct {
    double *values;
    const double *numbers;
} Renumbering;

static void renumber_slice(void *context, Slice slice)
{
    const Renumbering *renumbering = context;
    double *values = renumbering->values;
    for (size_t row = slice.start; row < slice.end; row++)
        if (!isnan(values[row]))
            values[row] = renumbering->numbers[(uint32_t)values[row]];
}

void levels_finish(Pool *pool, const Levels *levels, Column *column, size_t rows, bool exact)
{
    Pool *scratch = pool_new_in_memory(pool);
    const Spelling *spellings = sorted_spellings(scratch, levels, exact);
    if (levels->count > 2 && compare_keys(spellings, spellings + levels->count - 1) == 0)
        spellings =
            sorted_spellings(scratch, levels, true); /* In AA, Aa and aa, case is all there is. */
    double *renumbered = NEW_ARRAY(scratch, double, levels->count);
    column->levels = NEW_ARRAY(pool, const char *, levels->count);
    for (size_t i = 0; i < levels->count; i++) {
        if (i == 0 || compare_keys(&spellings[i - 1], &spellings[i]))
            column->levels[column->level_count++] = string_printable(pool, spellings[i].text);
        else if (!column->respelled && isnan(spellings[i].number))
            column->respelled = string_printable(pool, spellings[i].text);
        renumbered[spellings[i].index] = (double)column->level_count - 1;
    }
    parallel_slices(rows, renumber_slice, &(Renumbering){column->values, renumbered});
    column->type =
        is_free_text(column->level_count, rows - column->missing) ? COLUMN_TEXT : COLUMN_CATEGORY;
    pool_free(scratch);
}

Column *levels_of_padded(Pool *pool, const Column *numbers, size_t rows, int width, size_t most)
{
    Pool *scratch = pool_new(pool);
    Column *codes = pool_copy(pool, numbers, 1, sizeof *numbers);
    codes->type = COLUMN_TEXT;
    codes->values = pool_copy(pool, numbers->values, rows, sizeof(double));
    /* Looking a number up by its bytes spares printing it for every row. */
    Levels *by_value = levels_new(scratch), *texts = levels_new(scratch);
    for (size_t row = 0; row < rows && texts->count <= most; row++) {
        const double *number = &numbers->values[row];
        if (isnan(*number))
            continue;
        codes->values[row] = levels_intern(by_value, (const char *)number, sizeof *number);
        if (by_value->count > texts->count)
            levels_intern(texts, string_printf(scratch, "%0*" PRId64, width, (int64_t)*number),
                          (size_t)width);
    }
    if (texts->count <= most)
        levels_finish(pool, texts, codes, rows, true);
    pool_free(scratch);
    return codes;
}
