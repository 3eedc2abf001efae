#include "data/select.h"

#include "base/names.h"

void columns_add(Pool *pool, Columns *columns, const Column *column)
{
    APPEND(pool, columns->items, columns->count) = column;
}

bool columns_contain(Columns columns, const Column *column)
{
    for (size_t i = 0; i < columns.count; i++)
        if (columns.items[i] == column)
            return true;
    return false;
}

static Strings names_of(Pool *pool, const Table *table, Columns columns)
{
    Strings names = {0};
    for (size_t i = 0; i < (columns.count ? columns.count : table->width); i++)
        strings_add(pool, &names, columns.count ? columns.items[i]->name : table->columns[i].name);
    return names;
}

static _Noreturn void fail_unknown(Pool *pool, const Table *table, const char *name,
                                   const char *option)
{
    bool headerless = table->separator && !table->header_line;
    fail("%s: %s: no column is called '%s'; %s%s", table->source, option, name,
         names_suggest(pool, name, names_of(pool, table, (Columns){0})),
         headerless ? " (no header was found; --header takes the first row for one)" : "");
}

char *name_words(Pool *pool, const char *name)
{
    Text spaced = text_new(pool);
    for (const char *at = name; *at; at++) {
        bool hump = at > name && ((g_ascii_islower(at[-1]) && g_ascii_isupper(*at)) ||
                                  (g_ascii_isalpha(at[-1]) && g_ascii_isdigit(*at)));
        bool gap = strchr("_-./:()[] ", *at);
        if ((hump || gap) && spaced.length && spaced.bytes[spaced.length - 1] != ' ')
            text_add(&spaced, " ");
        text_append(&spaced, at, !gap);
    }
    return name_key(pool, spaced.bytes);
}

bool words_include(const char *words, const char *choices)
{
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (string_among(words, length, choices))
            return true;
    }
    return false;
}

static const Column *find_exactly(Pool *pool, const Table *table, const char *name)
{
    const char *key = name_key(pool, name);
    for (size_t i = 0; i < table->width; i++)
        if (string_equal(table->columns[i].key, key))
            return &table->columns[i];
    return NULL;
}

/* "Sale Price" for sale_price, if only one column has those words. */
static const Column *find_by_words(Pool *pool, const Table *table, const char *name)
{
    const char *words = name_words(pool, name);
    Columns found = {0};
    for (size_t i = 0; i < table->width; i++)
        if (string_equal(name_words(pool, table->columns[i].name), words))
            columns_add(pool, &found, &table->columns[i]);
    return found.count == 1 ? found.items[0] : NULL;
}

const Column *column_named(Pool *pool, const Table *table, const char *name, const char *option)
{
    const Column *column = find_exactly(pool, table, name);
    if (!column && !(column = find_by_words(pool, table, name)))
        fail_unknown(pool, table, name, option);
    return column;
}

static Columns match_pattern(Pool *pool, const Table *table, const char *pattern,
                             const char *option)
{
    Columns found = {0};
    if (!strpbrk(pattern, "*?") || find_exactly(pool, table, pattern)) {
        columns_add(pool, &found, column_named(pool, table, pattern, option));
        return found;
    }
    const char *key = name_key(pool, pattern);
    for (size_t i = 0; i < table->width; i++)
        if (g_pattern_match_simple(key, table->columns[i].key))
            columns_add(pool, &found, &table->columns[i]);
    if (!found.count)
        fail_unknown(pool, table, pattern, option);
    return found;
}

/* A name may hold commas, so the longest stretch of the list that is a whole name goes first. */
static const char *take_pattern(Pool *pool, const Table *table, const char **list)
{
    enum { MOST_COMMAS_IN_NAME = 8 };
    const char *start = *list, *end = strchrnul(start, ','), *longer = end;
    for (int commas = 0; *longer && commas < MOST_COMMAS_IN_NAME; commas++) {
        longer = strchrnul(longer + 1, ',');
        if (find_exactly(pool, table, string_slice(pool, start, (size_t)(longer - start))))
            end = longer;
    }
    *list = end + (*end == ',');
    return g_strstrip(string_slice(pool, start, (size_t)(end - start)));
}

Columns columns_matching(Pool *pool, const Table *table, Strings lists, const char *option)
{
    Columns columns = {0};
    bool *chosen = NEW_ZEROS(pool, bool, table->width + 1);
    for (size_t i = 0; i < lists.count; i++) {
        for (const char *list = lists.items[i]; *list;) {
            Columns found = match_pattern(pool, table, take_pattern(pool, table, &list), option);
            for (size_t j = 0; j < found.count; j++) {
                if (!chosen[found.items[j]->position])
                    columns_add(pool, &columns, found.items[j]);
                chosen[found.items[j]->position] = true;
            }
        }
    }
    return columns;
}

static const Column *only_candidate(Pool *pool, const Table *table, Columns found, const char *role)
{
    if (found.count != 1)
        fail("%s: %s the %s; name it with --target, from %s", table->source,
             found.count ? "more than one column could be" : "no column's name says that it is",
             role, names_quoted(pool, names_of(pool, table, found)));
    return found.items[0];
}

const Column *find_target(Pool *pool, const Table *table)
{
    Columns found = {0};
    for (const Column *column = table->columns; column < table->columns + table->width; column++)
        if (string_among(column->key, strlen(column->key), "y|target"))
            columns_add(pool, &found, column);
    return only_candidate(pool, table, found, "target");
}

static bool holds_any(const char *words, const char *const *parts)
{
    for (; *parts; parts++)
        if (strstr(words, *parts))
            return true;
    return false;
}

/* Bounds, errors and the like are named after a truth or a prediction, but are neither. */
static bool is_derived(const char *words)
{
    static const char *const chinese[] = {"误差", "残差", "上限", "下限", "上界",
                                          "下界", "日期", "时间", NULL};
    return holds_any(words, chinese) ||
           words_include(
               words,
               "lower|upper|lo|hi|lwr|upr|lb|ub|std|sd|se|stderr|var|variance|ci|interval|err|"
               "error|"
               "errors|resid|residual|residuals|diff|difference|minus|date|id|horizon|quantile") ||
           g_str_has_suffix(words, " low") || g_str_has_suffix(words, " high") ||
           g_str_has_suffix(words, " min") || g_str_has_suffix(words, " max");
}

static bool names_prediction(const char *words)
{
    static const char *const others[] = {"预测", "預測", "予測", "예측", "拟合", "估计", "ŷ", NULL};
    return holds_any(words, others) ||
           words_include(words, "pred|preds|predict|predicted|prediction|predictions|ypred|yhat|"
                                "hat|forecast|forecasted|"
                                "forecasts|fitted|estimate|estimated|modelled|modeled|simulated|"
                                "vorhersage|prognose");
}

static bool names_truth(const char *words)
{
    static const char *const others[] = {"真实", "真實", "实际", "實際", "实测",
                                         "真值", "观测", "実測", "실제", NULL};
    return holds_any(words, others) ||
           words_include(words,
                         "true|truth|ytrue|actual|actuals|observed|measured|real|gt|gemessen");
}

const Column *find_truth(Pool *pool, const Table *table, Columns taken)
{
    Columns found = {0};
    for (const Column *column = table->columns; column < table->columns + table->width; column++) {
        const char *words = name_words(pool, column->name);
        bool is_usual =
            string_among(words, strlen(words),
                         "y|target|label|labels|obs|y test|ytest|y obs|y val|y valid|target value");
        if ((is_usual || names_truth(words)) && !names_prediction(words) && !is_derived(words) &&
            !columns_contain(taken, column))
            columns_add(pool, &found, column);
    }
    return only_candidate(pool, table, found, "truth");
}

Columns find_predictions(Pool *pool, const Table *table, const Column *truth, Columns taken)
{
    Columns found = {0};
    for (const Column *column = table->columns; column < table->columns + table->width; column++) {
        const char *words = name_words(pool, column->name);
        /* Whatever the model before it is called, a name that ends so is a prediction. */
        bool certain = g_str_has_suffix(column->key, "_pred") && !g_str_has_prefix(words, "err");
        if (column != truth && (certain || (names_prediction(words) && !is_derived(words))) &&
            !columns_contain(taken, column))
            columns_add(pool, &found, column);
    }
    if (!found.count)
        fail("%s: no column's name says that it is a prediction; name them with --pred, from %s",
             table->source, names_quoted(pool, names_of(pool, table, found)));
    return found;
}
