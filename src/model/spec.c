#include "model/spec.h"

#include "base/decimal.h"
#include "base/names.h"

enum { DEEPEST_NESTING = 3 };

static const char base_prefix[] = "estimator.";

static const ModelType *find_type(Pool *pool, const char *name)
{
    Strings names = {0};
    for (size_t i = 0; model_types[i]; i++)
        strings_add(pool, &names, model_types[i]->name);
    return model_types[names_choose(pool, "model", name, names)];
}

static _Noreturn void fail_value(Pool *pool, const Param *param, const char *typed)
{
    const char *range = string_printf(pool, "from %s to %s", decimal_string(pool, param->least),
                                      decimal_string(pool, param->most));
    const char *const takes[] = {
        [PARAM_WHOLE] = string_printf(pool, "a whole number %s", range),
        [PARAM_REAL] = string_printf(pool, "a number %s", range),
        [PARAM_COUNT_OR_SHARE] =
            string_printf(pool, "a count of %g or more, or a share such as 0.5", param->least),
        [PARAM_WORD] = "",
    };
    const char *words = param->words ? string_replace(pool, param->words, ",", " or ") : "";
    fail_usage("%s takes %s%s%s, not '%s'", param->name, takes[param->kind],
               *words && param->kind != PARAM_WORD ? ", or " : "", words, typed);
}

void knob_set(Pool *pool, Knob knob, double number, bool is_share)
{
    const Param *param = knob.param;
    is_share &= param->kind == PARAM_COUNT_OR_SHARE && number <= 1;
    bool in_range = number >= param->least && number <= param->most;
    bool valid =
        is_share ? number > 0 : in_range && (param->kind == PARAM_REAL || number == floor(number));
    if (!valid || param->kind == PARAM_WORD)
        fail_value(pool, param, decimal_string(pool, number));
    *knob.setting = (Setting){number, is_share, NULL};
}

static void knob_parse(Pool *pool, Knob knob, const char *typed)
{
    Strings words = knob.param->words ? string_split(pool, knob.param->words, ',') : (Strings){0};
    for (size_t i = 0; i < words.count; i++) {
        if (g_ascii_strcasecmp(typed, words.items[i]) == 0) {
            *knob.setting = (Setting){INFINITY, false, words.items[i]};
            return;
        }
    }
    double number = 0;
    if (!decimal_from_string(typed, &number))
        fail_value(pool, knob.param, typed);
    knob_set(pool, knob, number, strpbrk(typed, ".eE"));
}

static Model *new_model(Pool *pool, const ModelType *type, const char *label)
{
    Model *model = NEW(pool, Model);
    *model = (Model){.type = type, .label = label};
    for (size_t i = 0; i < type->param_count; i++)
        knob_parse(pool, (Knob){&type->params[i], &model->settings[i], model},
                   type->params[i].preset);
    model->base = type->base ? new_model(pool, type->base, label) : NULL;
    return model;
}

Model *model_copy(Pool *pool, const Model *model)
{
    Model *copy = pool_copy(pool, model, 1, sizeof *model);
    copy->base = model->base ? model_copy(pool, model->base) : NULL;
    return copy;
}

Knob model_knob(Pool *pool, Model *model, const char *key, const char *also)
{
    Strings keys = {0};
    const char *prefix = "";
    for (Model *part = model; part; part = part->base) {
        for (size_t i = 0; i < part->type->param_count; i++) {
            strings_add(pool, &keys,
                        string_printf(pool, "%s%s", prefix, part->type->params[i].name));
            if (g_ascii_strcasecmp(key, keys.items[keys.count - 1]) == 0)
                return (Knob){&part->type->params[i], &part->settings[i], part};
        }
        if (part->type->base_is_chosen)
            prefix = string_printf(pool, "%s%s", prefix, base_prefix);
    }
    strings_add(pool, &keys, also);
    fail_usage("%s has no parameter '%s'; %s", model->type->name, key,
               names_suggest(pool, key, keys));
}

/* The model whose base `key` chooses, if it is "estimator" behind `depth` prefixes; else NULL. */
static Model *chooser_of(Model *model, const char *key, int depth)
{
    for (; depth > 0 && model && g_str_has_prefix(key, base_prefix); depth--) {
        model = model->type->base_is_chosen ? model->base : NULL;
        key += strlen(base_prefix);
    }
    return depth == 0 && model && model->type->base_is_chosen && string_equal(key, "estimator")
               ? model
               : NULL;
}

typedef struct {
    const char *key, *value;
    bool applied;
} Pair;

static Pair *split_pairs(Pool *pool, const char *spec, size_t *count)
{
    const char *colon = strchr(spec, ':');
    Strings pieces = colon && colon[1] ? string_split(pool, colon + 1, ',') : (Strings){0};
    Pair *pairs = NEW_ZEROS(pool, Pair, pieces.count);
    for (size_t i = 0; i < pieces.count; i++) {
        const char *piece = pieces.items[i], *equals = strchr(piece, '=');
        Pair *last = *count ? &pairs[*count - 1] : NULL;
        if (equals)
            pairs[(*count)++] =
                (Pair){name_key(pool, string_slice(pool, piece, (size_t)(equals - piece))),
                       g_strstrip(string_copy(pool, equals + 1)), false};
        else if (last && string_equal(last->key, "label"))
            last->value = string_printf(pool, "%s, %s", last->value, piece);
        else
            fail_usage("--model %s: '%s' is not key=value", spec, piece);
    }
    return pairs;
}

Model *model_parse(Pool *pool, const char *spec)
{
    size_t count = 0;
    Pair *pairs = split_pairs(pool, spec, &count);
    const char *label = spec;
    for (Pair *pair = pairs; pair < pairs + count; pair++) {
        pair->applied = string_equal(pair->key, "label");
        label = pair->applied && *pair->value ? pair->value : label;
    }
    const ModelType *type =
        find_type(pool, g_strstrip(string_slice(pool, spec, strcspn(spec, ":"))));
    Model *model = new_model(pool, type, string_printable(pool, label));
    model->spec = spec;

    /* Bases first, outermost first, since they decide which other keys exist. */
    for (int depth = 0; depth < DEEPEST_NESTING; depth++) {
        for (Pair *pair = pairs; pair < pairs + count; pair++) {
            Model *chooser = chooser_of(model, pair->key, depth);
            if (chooser)
                chooser->base = new_model(pool, find_type(pool, pair->value), model->label);
            pair->applied |= chooser != NULL;
        }
    }
    for (const Pair *pair = pairs; pair < pairs + count; pair++)
        if (!pair->applied)
            knob_parse(
                pool,
                model_knob(pool, model, pair->key, type->base_is_chosen ? "estimator" : "label"),
                pair->value);
    return model;
}

Models models_parse(Pool *pool, Strings specs)
{
    if (specs.count > LIMIT_MODELS)
        fail_usage("more than %d models, which is the limit", LIMIT_MODELS);
    Models models = {NEW_ARRAY(pool, const Model *, specs.count), specs.count};
    Strings labels = {0};
    for (size_t i = 0; i < specs.count; i++) {
        Model *model = model_parse(pool, specs.items[i]);
        const char *label = model->label;
        for (int copy = 2; strings_contain(labels, model->label); copy++)
            model->label = string_printf(pool, "%s (%d)", label, copy);
        strings_add(pool, &labels, model->label);
        models.items[i] = model;
    }
    return models;
}
