#include "job/agenda.h"

#include "base/decimal.h"
#include "base/run.h"
#include "job/outputs.h"
#include "job/sink.h"

/* Who first used a file, and how. */
typedef struct {
    const ManifestLine *line;
    const char *input;
    bool writes;
} Use;

typedef struct {
    Pool *pool, *scratch;
    Agenda *agenda;
    const ManifestLine *line;
    GHashTable *uses, *sharings;
    size_t seen, shard, shards;
} Planner;

Options *agenda_options(Pool *pool, const Agenda *agenda, const AgendaEntry *entry)
{
    if (entry->line)
        return manifest_options(pool, &agenda->manifest, entry->line, agenda->options);
    Options *options = pool_copy(pool, agenda->options, 1, sizeof *options);
    options->pool = pool;
    return options;
}

const char *agenda_place(Pool *pool, const Agenda *agenda, const ManifestLine *line)
{
    return line ? string_printf(pool, "%s:%zu: ", agenda->manifest.path, line->number) : "";
}

static void claim(const Planner *planner, const char *path, const char *input, bool writes)
{
    const char *resolved =
        writes && path_is_standard_output(path) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)
            ? "-"
            : path_resolve(planner->scratch, string_equal(path, "-") ? "/dev/stdin" : path);
    const Use *earlier = g_hash_table_lookup(planner->uses, resolved);
    if (string_equal(resolved, "/dev/null") || (earlier && !writes && !earlier->writes))
        return;
    if (!earlier) {
        Use *use = g_new(Use, 1);
        *use = (Use){planner->line, input, writes};
        g_hash_table_insert(planner->uses, g_strdup(resolved), use);
        return;
    }
    const char *where =
        earlier->line && earlier->line != planner->line
            ? string_printf(planner->scratch, " (see line %zu)", earlier->line->number)
            : "";
    if (writes != earlier->writes)
        fail_usage("'%s' is both an input and an output%s", path, where);
    if (earlier->line == planner->line && earlier->input != input)
        fail_usage("'%s' would be written for both %s and %s; each input needs its own output, "
                   "which {name} in the path gives if their names differ",
                   path, earlier->input, input);
    fail_usage("'%s' would be written twice%s", path, where);
}

static void add_entry(Planner *planner, const Options *options, const char *path)
{
    Agenda *agenda = planner->agenda;
    path = path ? string_copy(planner->pool, path) : NULL;
    if (path)
        claim(planner, path, path, false);
    Outputs outputs = outputs_plan(options, path);
    for (size_t i = 0; i < outputs.count; i++) {
        if (planner->line && string_equal(outputs.items[i].path, "-"))
            fail_usage("a manifest's commands cannot write to standard output");
        claim(planner, outputs.items[i].path, path, true);
    }
    if (option_given(options, OPT_EMBED))
        outputs_check_embed(outputs);
    if (planner->seen++ % planner->shards != planner->shard)
        return;

    const char *key = path ? input_key(options, path_resolve(planner->scratch, path)) : NULL;
    Sharing *sharing = key ? g_hash_table_lookup(planner->sharings, key) : NULL;
    if (!sharing) {
        sharing = NEW(planner->pool, Sharing);
        sharing->first = agenda->count;
        if (key)
            g_hash_table_insert(planner->sharings, g_strdup(key), sharing);
    }
    sharing->users++;
    APPEND(planner->pool, agenda->entries, agenda->count) =
        (AgendaEntry){planner->line, path, sharing};
}

static void plan_command(void *context)
{
    Planner *planner = context;
    const Options *options =
        agenda_options(planner->scratch, planner->agenda, &(AgendaEntry){.line = planner->line});
    settings_check(options);
    for (size_t i = 0; i < options->given[OPT_THEME].count; i++)
        if (!theme_is_built_in(options->given[OPT_THEME].items[i]))
            claim(planner, options->given[OPT_THEME].items[i], NULL, false);
    Strings inputs = planner->line ? manifest_inputs(options) : options->inputs;
    for (size_t i = 0; i < MAX(inputs.count, 1); i++) {
        Options own = *options;
        Pool *line_scratch = planner->scratch;
        own.pool = planner->scratch = pool_new(line_scratch);
        add_entry(planner, &own, inputs.count ? inputs.items[i] : NULL);
        pool_free(own.pool);
        planner->scratch = line_scratch;
    }
}

static void read_shard(Planner *planner, const Options *options)
{
    const char *text = option_text(options, OPT_SHARD);
    Strings parts = string_split(planner->pool, text ? text : "1/1", '/');
    double shard = 0, shards = 0;
    if (parts.count != 2 || !decimal_from_string(parts.items[0], &shard) ||
        !decimal_from_string(parts.items[1], &shards) || shard != floor(shard) ||
        shards != floor(shards) || shard < 1 || shard > shards || shards > 1e9)
        fail_usage("--shard takes I/N with I from 1 to N, such as 2/4, not '%s'", text);
    planner->shard = (size_t)shard - 1;
    planner->shards = (size_t)shards;
}

static void plan_manifest(Planner *planner, Pool *temporary)
{
    Agenda *agenda = planner->agenda;
    const Options *options = agenda->options;
    settings_check(options);
    if (option_given(options, OPT_CHECK) && option_given(options, OPT_FORCE))
        fail_usage("--check and --force contradict each other");
    agenda->manifest = manifest_read(planner->pool, options->inputs.items[0]);
    claim(planner, agenda->manifest.path, NULL, false);
    for (size_t i = 0; i < agenda->manifest.count; i++) {
        Failure failure;
        Pool *scratch = planner->scratch = pool_new(temporary);
        planner->line = &agenda->manifest.lines[i];
        run_checkpoint();
        if (!attempt(plan_command, planner, &failure))
            strings_add(planner->pool, &agenda->problems,
                        string_printf(planner->pool, "%s%s",
                                      agenda_place(scratch, agenda, planner->line),
                                      failure.message));
        pool_free(scratch);
    }
}

static GHashTable *new_table(Pool *pool, GDestroyNotify free_value)
{
    return pool_adopt(pool, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value),
                      (GDestroyNotify)g_hash_table_unref);
}

Agenda agenda_make(Pool *pool, const Options *options)
{
    Agenda agenda = {.options = options};
    Pool *temporary = pool_new(pool);
    Planner planner = {pool, temporary, &agenda, .uses = new_table(temporary, g_free),
                       .sharings = new_table(temporary, NULL)};
    read_shard(&planner, options);
    if (options_mode(options) == MODE_BATCH)
        plan_manifest(&planner, temporary);
    else
        plan_command(&planner);
    pool_free(temporary);
    return agenda;
}
