#include "data/usual_names.h"

#include "base/names.h"

static const char prediction_words[] =
    "pred|preds|predict|predicted|prediction|predictions|forecast|forecasted|forecasts|"
    "fitted|estimate|estimated|modelled|modeled|simulated|vorhersage|prognose";

/* Globs, for names whose words nothing separates: TREEPRED, or any in Chinese. */
static bool matches_any(const char *words, const char *const *globs)
{
    for (; *globs; globs++)
        if (g_pattern_match_simple(*globs, words))
            return true;
    return false;
}

/* Bounds, errors and the like are named after a truth or a prediction, but are neither. */
static bool is_derived(const char *words)
{
    static const char *const globs[] = {"* low",  "* high", "* min",  "* max",  "* at",
                                        "* time", "*lower", "*upper", "*error", "*std",
                                        "*误差*", "*残差*", "*上限*", "*下限*", "*上界*",
                                        "*下界*", "*日期*", "*时间*", NULL};
    return matches_any(words, globs) ||
           words_include(
               words, "lower|upper|lcl|ucl|q|lo|hi|lwr|upr|lb|ub|std|sd|se|stderr|var|variance|ci|"
                      "interval|err|error|errors|"
                      "resid|residual|residuals|diff|difference|minus|date|id|horizon|quantile");
}

static bool names_prediction(const char *words)
{
    static const char *const globs[] = {
        "*pred",  "*preds",  "*predicted*", "*prediction*", "*forecast*", "yhat*",
        "y hat*", "* y hat", "*yhat",       "ypred*",       "*预测*",     "*預測*",
        "*予測*", "*예측*",  "*拟合*",      "*估计*",       "*ŷ*",        NULL};
    return words_include(words, prediction_words) || matches_any(words, globs);
}

static bool names_truth(const char *words)
{
    static const char *const globs[] = {
        "actual*", "*actual", "observed*", "measured*", "*truth", "real value*",
        "* real",  "*真实*",  "*真實*",    "*实际*",    "*實際*", "*实测*",
        "*真值*",  "*观测*",  "*実測*",    "*실제*",    NULL};
    return string_among(
               words, strlen(words),
               "y|target|label|labels|real|gt|y test|ytest|y obs|y val|y valid|target value") ||
           words_include(words, "true|truth|ytrue|actual|actuals|observed|measured|gemessen") ||
           matches_any(words, globs);
}

static const Column *only_candidate(Pool *pool, const Table *table, Columns found, const char *role,
                                    const char *advice)
{
    if (found.count != 1)
        fail("%s: %s the %s; name it with --target, from %s%s%s", table->source,
             found.count ? "more than one column could be" : "no column's name says that it is",
             role, names_quoted(pool, column_names(pool, table, found)), header_hint(pool, table),
             advice);
    return found.items[0];
}

const Column *find_target(Pool *pool, const Table *table)
{
    Columns found = {0};
    for (const Column *column = table->columns; column < table->columns + table->width; column++)
        if (string_among(column->key, strlen(column->key), "y|target"))
            columns_add(pool, &found, column);
    bool has_predictions = false;
    for (size_t i = 0; found.count != 1 && i < table->width; i++)
        has_predictions |= names_prediction(name_words(pool, table->columns[i].name));
    return only_candidate(
        pool, table, found, "target",
        has_predictions ? "; to judge the predictions in the file, use score, or report with --pred"
                        : "");
}

static const char **all_words(Pool *pool, const Table *table)
{
    const char **words = NEW_ARRAY(pool, const char *, table->width);
    for (size_t i = 0; i < table->width; i++)
        words[i] = name_words(pool, table->columns[i].name);
    return words;
}

/* The column that a prediction is named after, as price_pred is after price, or NULL. */
static const Column *namesake(Pool *pool, const Table *table, const char **words, size_t prediction)
{
    Strings parts = string_split(pool, words[prediction], ' '), rest = {0};
    for (size_t i = 0; i < parts.count; i++)
        if (!string_among(parts.items[i], strlen(parts.items[i]), prediction_words))
            strings_add(pool, &rest, parts.items[i]);
    const char *subject = strings_join(pool, rest, " ");
    for (size_t i = 0; i < table->width; i++)
        if (i != prediction && string_equal(words[i], subject))
            return &table->columns[i];
    return NULL;
}

const Column *find_truth(Pool *pool, const Table *table, Columns taken)
{
    const char **words = all_words(pool, table);
    Columns found = {0};
    for (size_t i = 0; i < table->width; i++) {
        if (is_derived(words[i]))
            continue;
        const Column *column = names_prediction(words[i]) ? namesake(pool, table, words, i)
                               : names_truth(words[i])    ? &table->columns[i]
                                                          : NULL;
        if (column && !columns_contain(taken, column) && !columns_contain(found, column))
            columns_add(pool, &found, column);
    }
    return only_candidate(pool, table, found, "truth", "");
}

Columns find_predictions(Pool *pool, const Table *table, const Column *truth, Columns taken)
{
    const char **words = all_words(pool, table);
    Columns found = {0};
    for (size_t i = 0; i < table->width; i++) {
        const Column *column = &table->columns[i];
        /* Whatever the model before it is called, a name that ends so is a prediction. */
        bool certain = g_str_has_suffix(column->key, "_pred") && !g_str_has_prefix(words[i], "err");
        if (column == truth || columns_contain(taken, column) ||
            !(certain || (names_prediction(words[i]) && !is_derived(words[i]))))
            continue;
        const Column *subject = namesake(pool, table, words, i);
        if (!subject || subject == truth)
            columns_add(pool, &found, column);
    }
    if (!found.count)
        fail("%s: no column's name says that it is a prediction of '%s'; name them with --pred, "
             "from %s",
             table->source, truth->name, names_quoted(pool, column_names(pool, table, found)));
    return found;
}
