#include "chart/names.h"

#include "base/names.h"

#define TRAINING "train|training|trn"
#define HELD_OUT "val|valid|validation|test|eval|dev"
#define SEPARATORS "_-./: "
#define YEARS "year|date|年|年份|日期"
#define CALENDAR_PARTS "hour|day|week|month|quarter|period|月份"
#define EPOCHS "epoch|epochs|round|episode|generation|轮次"
#define STEPS "step|steps|global step|trainer global step|iteration|iterations|iter|步数"

int name_clock_rank(Pool *pool, const Column *column)
{
    static const char *const names[] = {
        "wall time|timestamp|runtime|relative time|elapsed",
        ("time|t|time s|time ms|seconds|minutes|时间|" CALENDAR_PARTS),
        YEARS,
        EPOCHS,
        STEPS,
    };
    for (int rank = G_N_ELEMENTS(names); rank > 0; rank--)
        if (column_is_called(pool, column, names[rank - 1]))
            return rank;
    return 0;
}

bool name_is_date(Pool *pool, const Column *column)
{
    return column_is_called(pool, column, "timestamp|" YEARS);
}

bool name_is_calendar_part(Pool *pool, const Column *column)
{
    return column_is_called(pool, column, CALENDAR_PARTS);
}

bool name_is_counter(Pool *pool, const Column *column)
{
    return column_is_called(pool, column, EPOCHS "|" STEPS);
}

bool name_is_id(Pool *pool, const Column *column)
{
    return column->unnamed ||
           column_is_called(pool, column, "index|idx|row|rownames|no|order|unnamed 0|序号|编号") ||
           words_include(name_words(pool, column->name), "id|sku|code|zip|postcode|isbn");
}

bool name_is_run(Pool *pool, const Column *column)
{
    return words_include(name_words(pool, column->name),
                         "run|seed|trial|fold|id|subject|replicate");
}

NameParts name_parts(Pool *pool, const Column *column)
{
    NameParts parts = {0};
    Text measure = text_new(pool), part = text_new(pool);
    bool has_part = false;
    for (const char *word = column->name; *word;) {
        size_t length = strcspn(word, SEPARATORS),
               whole = length + strspn(word + length, SEPARATORS);
        bool is_held_out = string_among(word, length, HELD_OUT);
        bool is_part = is_held_out || string_among(word, length, TRAINING);
        /* Lightning logs one measure by step and by epoch, as loss_step and loss_epoch. */
        bool is_cadence =
            word > column->name && !word[length] && string_among(word, length, "step|epoch");
        if (is_part || is_cadence)
            text_printf(&part, "%s%.*s", part.length ? " " : "", (int)length, word);
        else
            text_append(&measure, word, whole);
        has_part |= is_part;
        parts.is_held_out |= is_held_out;
        parts.is_test |= string_among(word, length, "test");
        word += whole;
    }
    while (measure.length && strchr(SEPARATORS, measure.bytes[measure.length - 1]))
        measure.bytes[--measure.length] = '\0';
    parts.measure = has_part ? measure.bytes : column->name;
    parts.part = has_part ? part.bytes : NULL;
    parts.key = name_words(pool, parts.measure);
    return parts;
}

int name_direction(Pool *pool, const Column *column)
{
    const char *words = name_words(pool, column->name);
    if (words_include(words, "loss|error|err|mse|rmse|mae|mape|nll|perplexity|ppl|wer|损失|误差"))
        return -1;
    if (column_is_called(pool, column, "r 2|val r 2|f 1|val f 1"))
        return 1;
    return words_include(words, "acc|accuracy|score|auc|reward|precision|recall|iou|bleu|准确率");
}
