#include "batch/task.h"

#include "base/parallel.h"
#include "batch/commands.h"
#include "output/csv.h"
#include "output/embed.h"
#include "output/sink.h"
#include "render/type.h"

static bool needs_digest(const Task *task)
{
    for (size_t i = 0; i < task->outputs.count; i++)
        if (!output_is_table(&task->outputs.items[i]))
            return true;
    return task->keeps_results;
}

static void fingerprint_outputs(Task *task)
{
    const Options *options = task->options;
    task->recipe = (Recipe){.command = options->syntax->name,
                            .input = task->path,
                            .options = options_that_shape_results(options)};
    commands_add_to_recipe(options, &task->recipe.options);
    task->recipe.digest = task_inputs_digest(&task->inputs);
    for (Output *output = task->outputs.items; output < task->outputs.items + task->outputs.count;
         output++) {
        if (output_is_table(output))
            continue;
        output->fingerprint = output_fingerprint(task->pool, &task->recipe, output);
        output->is_fresh = task->redraw != REDRAW_ALWAYS && output_is_fresh(output);
    }
}

static bool will_draw(const Task *task)
{
    for (const Output *output = task->outputs.items;
         output < task->outputs.items + task->outputs.count; output++)
        if (!output_is_table(output) && !output->is_fresh)
            return task->redraw != REDRAW_NEVER;
    return false;
}

/* A table has no fingerprint, and a gate leaves no trace: the way to check them is to work them out
 * again. */
static bool needs_numbers(const Task *task)
{
    const Options *options = task->options;
    if (will_draw(task) || option_given(options, OPT_SERIES) ||
        option_given(options, OPT_PREDICTIONS) || option_given(options, OPT_REQUIRE))
        return true;
    return task->redraw != REDRAW_NEVER &&
           (!task->outputs.count || option_given(options, OPT_JSON) ||
            option_given(options, OPT_EMBED));
}

typedef struct {
    Task *task;
    double share;
} Work;

static double reading_share(const Task *task)
{
    if (!task->path)
        return 0;
    return task->configuration.command->mostly_reads ? 0.8 : 0.05;
}

/* A journal's, if one of the themes is that, and otherwise the last. */
static const Theme *caption_theme(const Task *task)
{
    Strings names = task->configuration.outputs.themes;
    const Theme *theme = theme_load(task->pool, names.items[0]);
    for (size_t i = 1; i < names.count && !theme->is_journal; i++)
        theme = theme_load(task->pool, names.items[i]);
    return theme;
}

/* The text that a figure leaves out is not lost: the JSON has it. */
static bool needs_caption(const Task *task)
{
    if (!task->configuration.command->scene || task->redraw == REDRAW_NEVER)
        return false;
    return option_given(task->options, OPT_HIDE) || caption_theme(task)->is_journal;
}

static void run_command(Task *task, double share)
{
    const Options *options = task->options;
    CommandInput *given = &task->given;
    *given = (CommandInput){.pool = task->pool, .path = task->path, .notes = &task->notes};
    given->for_figure = task->keeps_results || will_draw(task) ||
                        option_given(options, OPT_SERIES) || option_given(options, OPT_EMBED) ||
                        needs_caption(task);
    Configuration *configuration = &task->configuration;
    configuration->spills =
        configuration->command->only_makes_passes && !given->for_figure && !configuration->joins;
    if (configuration->spills)
        pool_spill_from(task->pool, USUAL_SPILL_BYTES);
    progress_begin(share * reading_share(task));
    task_inputs_load(&task->inputs, given);
    if (configuration->digests_later)
        fingerprint_outputs(task);
    progress_begin(share * (1 - reading_share(task)));
    const Command *command = task->configuration.command;
    task->result = command->run(task->configuration.settings, given);
    task->unmet = command->unmet ? command->unmet(task->result) : NULL;
}

static void run_or_load_fonts(void *context, size_t index, Pool *scratch)
{
    const Work *work = context;
    if (index == 0)
        run_command(work->task, work->share);
    else
        type_warm_up();
}

static const Scene *make_scene(const Task *task, bool for_export)
{
    const Command *command = task->configuration.command;
    if (!command->scene)
        fail_usage("%s draws no figure", command->syntax.name);
    return command->scene(task->pool, task->result, for_export);
}

const Scene *task_exact_scene(const Task *task)
{
    return make_scene(task, true);
}

static const Scene *scene_of(Task *task)
{
    if (!task->scene)
        task->scene = make_scene(task, false);
    return task->scene;
}

Text task_image(Task *task, const Output *output)
{
    RenderOptions rendering = task->configuration.rendering;
    rendering.fingerprint = output->fingerprint;
    return render_scene(task->pool, scene_of(task), output->theme, output->format->image,
                        &rendering, &task->notes);
}

static Text make_file(Task *task, const Output *output)
{
    if (output->format->kind == FILE_IMAGE)
        return task_image(task, output);
    return task->configuration.command->document_file(task->pool, task->result, output);
}

static SinkMode sink_mode(const Task *task)
{
    if (task->redraw == REDRAW_NEVER)
        return SINK_COMPARE;
    return task->redraw == REDRAW_STALE ? SINK_UPDATE : SINK_REPLACE;
}

static Sink *stage_table(const Task *task, const Output *output, Pool *staging)
{
    const Scene *scene = output->format == &series_format ? task_exact_scene(task) : NULL;
    Sink *sink = sink_open(staging, output->path, sink_mode(task));
    if (scene)
        csv_write_series(task->pool, sink, scene);
    else
        csv_write_predictions(task->pool, sink, task->given.table,
                              task->configuration.command->predictions(task->result));
    return sink_close(sink) ? sink : NULL;
}

/* Returns the closed sink, still to be committed, or NULL if the file is as it should be. */
static Sink *stage(Task *task, const Output *output, Pool *staging)
{
    if (output_is_table(output))
        return stage_table(task, output, staging);
    /* The fingerprint has shown that the file is stale, so a check need not draw it. */
    bool only_checks = task->redraw == REDRAW_NEVER;
    Text file = only_checks ? (Text){0} : make_file(task, output);
    Sink *sink = sink_open(staging, output->path, sink_mode(task));
    if (!only_checks)
        sink_write(sink, file.bytes, file.length);
    return sink_close(sink) || only_checks ? sink : NULL;
}

static bool needs_staging(const Task *task, const Output *output)
{
    return !output->is_fresh && !(task->redraw == REDRAW_NEVER && path_is_stream(output->path));
}

/* No file takes its name until all of them are whole. */
static void write_outputs(Task *task)
{
    size_t wanted = 0;
    for (size_t i = 0; i < task->outputs.count; i++)
        wanted += needs_staging(task, &task->outputs.items[i]);
    if (!wanted)
        return;
    double share = progress_claim() / (double)wanted;
    Pool *staging = pool_new(task->pool);
    Sink **sinks = NEW_ZEROS(staging, Sink *, task->outputs.count);
    for (size_t i = 0; i < task->outputs.count; i++) {
        const Output *output = &task->outputs.items[i];
        if (!needs_staging(task, output))
            continue;
        run_step(share);
        sinks[i] = stage(task, output, staging);
        if (sinks[i] && task->redraw == REDRAW_NEVER)
            strings_add(task->pool, &task->stale, output->path);
    }
    for (size_t i = 0; i < task->outputs.count; i++)
        if (sinks[i])
            sink_sync(sinks[i]);
    run_checkpoint();
    for (size_t i = 0; i < task->outputs.count && task->redraw != REDRAW_NEVER; i++) {
        if (sinks[i])
            sink_commit(sinks[i]);
        task->wrote |= sinks[i] != NULL;
    }
    pool_free(staging);
}

/* A guess at how much of the task's time its files take, which is most of it for a huge image. */
static double writing_share(const Task *task)
{
    const double least = 0.05, pixels_like_an_analysis = 2e7, usual_area = 1000 * 800;
    if (!will_draw(task))
        return least;
    Size size = task->options->values[OPT_SIZE].size;
    double area = size.width > 0 ? size.width * size.height : usual_area;
    double pixels = area * pow(task->configuration.rendering.dpi / 96, 2);
    return fmax(least, pixels / (pixels + pixels_like_an_analysis));
}

void task_run(Task *task)
{
    const Options *options = task->options;
    double share = progress_claim();
    task->configuration = command_configure(options);
    task->inputs = task_inputs_new(task->pool, &task->configuration, task->paths, task->input);
    task->outputs = outputs_plan(task->pool, &task->configuration.outputs, task->path);
    /* Where no output can be fresh, the digest waits, and is worked out along with the reading. */
    if (task->redraw == REDRAW_ALWAYS)
        task->configuration.digests_later = needs_digest(task);
    else if (needs_digest(task))
        fingerprint_outputs(task);
    for (size_t i = 0; i < task->outputs.count && task->redraw != REDRAW_NEVER; i++)
        if (!task->outputs.items[i].is_fresh)
            sink_check_path(task->pool, task->outputs.items[i].path);

    if (needs_numbers(task)) {
        double for_writing = share * writing_share(task);
        parallel_for(will_draw(task) && !type_is_warm() ? 2 : 1, run_or_load_fonts,
                     &(Work){task, share - for_writing});
        share = for_writing;
    }

    if (task->result && option_given(options, OPT_EMBED) && task->redraw != REDRAW_NEVER)
        task->snippet = embed_snippet(task->pool, (EmbedStyle)option_choice(options, OPT_EMBED),
                                      task->outputs, options->folder, scene_of(task));
    if (task->result && needs_caption(task))
        task->caption = embed_caption(task->pool, scene_of(task), caption_theme(task));
    progress_begin(share);
    write_outputs(task);
}

static void refuse_writing_over_inputs(const Task *task, const char *path)
{
    Strings inputs = task->inputs.paths;
    for (size_t i = 0; i < inputs.count; i++)
        if (string_equal(path_resolve(task->pool, path), path_resolve(task->pool, inputs.items[i])))
            fail_usage("'%s' is both an input and an output", path);
}

void task_save(Task *task, const char *path)
{
    OutputRequest request = task->configuration.outputs;
    request.paths = (Strings){&path, 1};
    request.series = request.predictions = NULL;
    if (!task->configuration.command->scene)
        fail_usage("%s draws no figure", request.command);
    task->outputs = outputs_plan(task->pool, &request, task->path);
    for (size_t i = 0; i < task->outputs.count; i++) {
        Output *output = &task->outputs.items[i];
        refuse_writing_over_inputs(task, output->path);
        sink_check_path(task->pool, output->path);
        output->fingerprint = output_fingerprint(task->pool, &task->recipe, output);
    }
    write_outputs(task);
}
