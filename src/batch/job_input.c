#include "batch/job_input.h"

#include <xxhash.h>

#include "base/parallel.h"
#include "read/reader.h"

struct JobInput {
    Pool *pool; /* Made at the first request. */
    bool is_shared;
    pthread_mutex_t lock; /* Guards `users` and `busy`; whoever set `busy` owns the rest. */
    pthread_cond_t idle;
    size_t users;
    bool busy;
    bool is_open, has_digest;
    Source source;
    uint64_t digest;
    const Table *table;
    Failure failure;
};

JobInput *input_new(size_t users)
{
    /* One allocation, so that a failure leaves nothing that has no owner. */
    JobInput *input = NEW(NULL, JobInput);
    *input = (JobInput){.is_shared = users > 1,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .idle = PTHREAD_COND_INITIALIZER,
                        .users = users};
    return input;
}

const char *input_key(Pool *pool, const Configuration *configuration, const char *resolved_path)
{
    const ReadOptions *reading = &configuration->reading;
    Text key = text_new(pool);
    text_printf(&key, "%s\n%s\n%s", resolved_path, reading->labelling ? reading->labelling : "",
                reading->naming ? reading->naming : "");
    text_printf(&key, "\n%s", strings_join(pool, reading->keys, "\t"));
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        Strings given = configuration->options->given[id];
        if (option_table[id].group == FOR_READING && id != OPT_WHERE)
            text_printf(&key, "\n%zu %s", given.count, strings_join(pool, given, "\t"));
    }
    return key.bytes;
}

typedef struct {
    JobInput *input;
    const char *path;
    const Configuration *configuration; /* NULL when only the digest is wanted. */
} Request;

static void choose_columns(void *context, Table *table)
{
    const Configuration *configuration = context;
    configuration->command->choose_columns(configuration->options->pool, configuration->settings,
                                           table);
    filter_mark_needed(configuration->options->pool, configuration->filter, table);
}

static void serve(void *context)
{
    const Request *request = context;
    JobInput *input = request->input;
    if (!input->pool)
        input->pool = pool_new(NULL);
    if (!input->is_open)
        input->source = source_open(input->pool, string_copy(input->pool, request->path));
    input->is_open = true;
    if (!request->configuration && !input->has_digest) {
        input->digest = source_digest(&input->source);
        input->has_digest = true;
    }
    if (request->configuration && !input->table) {
        const Configuration *configuration = request->configuration;
        bool reads_all =
            input->is_shared || configuration->joins || !configuration->command->choose_columns;
        if (configuration->spills && !input->is_shared)
            pool_spill_from(input->pool, USUAL_SPILL_BYTES);
        if (configuration->digests_later && !input->has_digest)
            source_expect_digest(input->pool, &input->source);
        input->table = table_read(input->pool, input->source, &configuration->reading,
                                  reads_all ? NULL : choose_columns, (void *)configuration);
    }
}

static void request_of(Request request)
{
    JobInput *input = request.input;
    pthread_mutex_lock(&input->lock);
    while (input->busy)
        parallel_wait(&input->idle, &input->lock);
    input->busy = true;
    pthread_mutex_unlock(&input->lock);

    bool served = !input->failure.fault && attempt(serve, &request, &input->failure);

    pthread_mutex_lock(&input->lock);
    input->busy = false;
    pthread_cond_broadcast(&input->idle);
    pthread_mutex_unlock(&input->lock);
    if (!served)
        fail_with(&input->failure);
}

uint64_t input_digest(JobInput *input, const char *path)
{
    request_of((Request){input, path, NULL});
    return input->digest;
}

const Table *input_table(JobInput *input, const char *path, const Configuration *configuration)
{
    request_of((Request){input, path, configuration});
    return input->table;
}

void input_free(JobInput *input)
{
    pool_free(input->pool);
    pool_release(NULL, input);
}

void input_leave(JobInput *input)
{
    pthread_mutex_lock(&input->lock);
    bool is_last = --input->users == 0;
    pthread_mutex_unlock(&input->lock);
    if (is_last)
        input_free(input);
}

uint64_t table_digest(const Table *table)
{
    uint64_t digest = 0;
    for (const Column *column = table->columns; column < table->columns + table->width; column++) {
        digest = XXH3_64bits_withSeed(column->name, strlen(column->name), digest);
        digest = XXH3_64bits_withSeed(column->values, table->rows * sizeof(double), digest);
        for (size_t i = 0; i < column->level_count; i++)
            digest = XXH3_64bits_withSeed(column->levels[i], strlen(column->levels[i]), digest);
    }
    return digest;
}
