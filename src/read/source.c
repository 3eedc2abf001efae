#include "read/source.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/decimal.h"
#include "base/files.h"
#include "base/parallel.h"
#include "base/temporary_file.h"
#include "read/row_index.h"

enum { HELD_BYTES = 64 };

Source spool_new(Pool *pool, const char *name)
{
    int descriptor = temporary_file_open();
    if (descriptor < 0)
        fail("%s: cannot make a temporary file in %s: %s", name, g_get_tmp_dir(),
             g_strerror(errno));

    file_adopt(pool, descriptor);
    return (Source){.name = name, .descriptor = descriptor};
}

void spool_extend(Source *spool, const char *bytes, size_t length)
{
    /* A longer write makes the kernel take huge pages, which a virtual machine may be slow to get.
     */
    enum { LONGEST_WRITE = 1 << 16 };
    run_checkpoint();
    for (size_t done = 0; done < length; done += LONGEST_WRITE)
        if (!file_write(spool->descriptor, bytes + done, MIN(length - done, LONGEST_WRITE)))
            fail("%s: cannot write a temporary file in %s: %s", spool->name, g_get_tmp_dir(),
                 g_strerror(errno));
    spool->size += length;
}

static Source spool_stream(Pool *pool, const char *name, int descriptor)
{
    Source spool = spool_new(pool, name);
    char *block = NEW_ARRAY(pool, char, SOURCE_BLOCK_BYTES);
    for (;;) {
        size_t got = file_read(descriptor, name, block, SOURCE_BLOCK_BYTES);
        if (!got)
            break;
        spool_extend(&spool, block, got);
    }
    pool_release(pool, block);
    return spool;
}

Source source_open(Pool *pool, const char *path)
{
    bool standard = string_equal(path, "-");
    const char *name = standard ? "standard input" : path;
    /* Opening a FIFO would wait for its writer, in a way that cannot be cancelled. */
    int descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        fail("%s: %s", name, g_strerror(errno));
    if (!standard)
        file_adopt(pool, descriptor);
    if (S_ISREG(status.st_mode) && lseek(descriptor, 0, SEEK_CUR) == 0)
        return (Source){.name = name,
                        .descriptor = descriptor,
                        .size = (size_t)status.st_size,
                        .as_opened = pool_copy(pool, &status, 1, sizeof status)};
    return spool_stream(pool, name, descriptor);
}

static _Noreturn void fail_changed(const Source *source)
{
    fail("%s: the file changed while it was read; run again when nothing is writing to it",
         source->name);
}

static bool is_same_moment(struct timespec a, struct timespec b)
{
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

void source_require_unchanged(const Source *source)
{
    const struct stat *then = source->as_opened;
    struct stat now;
    if (!then)
        return;
    if (fstat(source->descriptor, &now) != 0)
        fail("%s: %s", source->name, g_strerror(errno));
    /* A writer can put the time of modification back, but not the time of change. That also moves
     * when another file takes this one's name, which leaves the bytes that are open as they were.
     */
    bool was_touched =
        !is_same_moment(now.st_ctim, then->st_ctim) && now.st_nlink == then->st_nlink;
    if (now.st_size != then->st_size || !is_same_moment(now.st_mtim, then->st_mtim) || was_touched)
        fail_changed(source);
}

void source_read(const Source *source, size_t offset, char *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t got =
            pread(source->descriptor, bytes + done, length - done, (off_t)(offset + done));
        if (got < 0)
            fail("%s: %s", source->name, g_strerror(errno));
        if (got == 0)
            fail_changed(source);
        done += (size_t)got;
    }
}

void source_expect_digest(Pool *pool, Source *source)
{
    source->block_digests =
        NEW_ZEROS(pool, _Atomic uint64_t, divide_up(source->size, SOURCE_BLOCK_BYTES));
}

static void digest_whole_blocks(const Source *source, const char *bytes, size_t offset,
                                size_t length)
{
    for (size_t block = divide_up(offset, SOURCE_BLOCK_BYTES);
         (block + 1) * SOURCE_BLOCK_BYTES <= offset + length; block++)
        if (!source->block_digests[block])
            source->block_digests[block] =
                XXH3_64bits(bytes + (block * SOURCE_BLOCK_BYTES - offset), SOURCE_BLOCK_BYTES);
}

Window source_window(Pool *pool, const Source *source, size_t offset, size_t length)
{
    enum { PADDING = DECIMAL_PADDING + ROW_INDEX_PADDING };
    offset = MIN(offset, source->size);
    length = MIN(length, source->size - offset);
    char *bytes = NEW_ARRAY(pool, char, length + 1 + PADDING);
    source_read(source, offset, bytes, length);
    if (source->block_digests)
        digest_whole_blocks(source, bytes, offset, length);
    bytes[length] = '\n';
    memset(bytes + length + 1, 0, PADDING);
    return (Window){bytes, bytes + length, offset, offset + length == source->size};
}

static void close_converter(void *converter)
{
    iconv_close(converter);
}

Source source_recode(Pool *pool, Source source, const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        fail_usage("unknown encoding '%s'; usual ones are gbk, latin1, cp1252 and utf-16",
                   encoding);
    pool_adopt(pool, converter, close_converter);
    Source spool = spool_new(pool, source.name);
    for (size_t offset = 0, line = 1; offset < source.size;) {
        Pool *scratch = pool_new(pool);
        Window window = source_window(scratch, &source, offset, SOURCE_BLOCK_BYTES);
        size_t unread = (size_t)(window.end - window.start), room = 4 * unread;
        char *in = (char *)window.start, *converted = NEW_ARRAY(scratch, char, room),
             *out = converted;
        int problem = iconv(converter, &in, &unread, &out, &room) == (size_t)-1 ? errno : 0;
        for (const char *at = converted; at < out; at++)
            line += *at == '\n';
        if (problem == EILSEQ || (problem && in == window.start))
            fail("%s:%zu: this line is not %s text; try another --encoding", source.name, line,
                 encoding);
        spool_extend(&spool, converted, (size_t)(out - converted));
        offset += (size_t)(in - window.start);
        pool_free(scratch);
    }
    /* Some converters hold a letter back, in case an accent follows it. */
    char held[HELD_BYTES], *out = held;
    size_t room = sizeof held;
    iconv(converter, NULL, NULL, &out, &room);
    spool_extend(&spool, held, (size_t)(out - held));
    return spool;
}

typedef struct {
    const Source *source;
    uint64_t digest;
} Digesting;

static void *digest_block(void *context, size_t index, Pool *scratch)
{
    const Source *source = ((const Digesting *)context)->source;
    uint64_t digest = source->block_digests ? source->block_digests[index] : 0;
    if (!digest) {
        size_t offset = index * SOURCE_BLOCK_BYTES,
               length = MIN(source->size - offset, SOURCE_BLOCK_BYTES);
        char *bytes = NEW_ARRAY(scratch, char, length);
        source_read(source, offset, bytes, length);
        digest = XXH3_64bits(bytes, length);
    }
    return pool_copy(scratch, &(uint64_t){GUINT64_TO_LE(digest)}, 1, sizeof digest);
}

static void chain_digest(void *context, size_t index, void *digest, Pool *scratch)
{
    Digesting *digesting = context;
    digesting->digest = XXH3_64bits_withSeed(digest, sizeof(uint64_t), digesting->digest);
}

uint64_t source_digest(const Source *source)
{
    Digesting digesting = {source, 0};
    parallel_ordered((OrderedLoop){divide_up(source->size, SOURCE_BLOCK_BYTES), digest_block,
                                   chain_digest, &digesting, .backlog = 4});
    source_require_unchanged(source);
    return digesting.digest;
}

/* False for ASCII without NUL, which is nearly every file. */
VECTORISED static bool needs_validation(const char *start, size_t length)
{
    signed char least = 1;
    for (size_t i = 0; i < length; i++)
        least = MIN(least, (signed char)start[i]);
    return least < 1;
}

const char *find_bad_byte(const char *start, const char *end)
{
    const char *bad = NULL;
    size_t length = (size_t)(end - start);
    return needs_validation(start, length) && !g_utf8_validate_len(start, length, &bad) ? bad
                                                                                        : NULL;
}

void source_fail_long_row(const Source *source, size_t line)
{
    fail("%s:%zu: the row is over the limit of %d MiB", source->name, line, LIMIT_ROW_BYTES >> 20);
}

void source_fail_encoding(const Source *source, size_t line, char byte)
{
    fail("%s:%zu: byte 0x%02X%s is not UTF-8 text; name the file's encoding with --encoding, such "
         "as gbk, latin1 or utf-16",
         source->name, line, (unsigned char)byte, byte ? "" : " (NUL)");
}
