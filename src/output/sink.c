#include "output/sink.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/parallel.h"
#include "output/temporary.h"

struct Sink {
    const char *path, *target;
    Temporary *temporary; /* NULL for a stream, and when only comparing. */
    int descriptor;       /* -1 when there is nothing to write to. */
    FILE *existing;       /* NULL unless what has come so far agrees with the file that is there. */
    char *old_line;
    size_t old_line_room;
    size_t unsynced_bytes;
    int wait_error; /* The errno of a wait for the disk. */
};

static _Noreturn void fail_writing(const char *path)
{
    static const Failure reader_left = {.fault = FAULT_CANCELLED,
                                        .message = "the reader of the output closed it"};
    int problem = errno;
    if (problem == EPIPE && path_is_standard_output(path))
        fail_with(&reader_left);
    fail("cannot write %s: %s", string_equal(path, "-") ? "to standard output" : path,
         g_strerror(problem));
}

const char *path_resolve(Pool *pool, const char *path)
{
    enum { MOST_LINKS = 40 };
    for (int links = 0; links < MOST_LINKS; links++) {
        char *real = realpath(path, NULL);
        if (real)
            return pool_adopt(pool, real, free);
        const char *folder = string_take(pool, g_path_get_dirname(path));
        char *link = g_file_read_link(path, NULL);
        if (!link && strlen(folder) >= strlen(path))
            break;
        folder = path_resolve(pool, folder);
        if (*folder != '/')
            break;
        path = string_take(pool, g_canonicalize_filename(
                                     link ? string_take(pool, link) : path_base(path), folder));
        if (!link && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            break;
    }
    return path;
}

bool path_is_standard_output(const char *path)
{
    struct stat named, standard;
    return string_equal(path, "-") ||
           (!string_equal(path, "/dev/null") && stat(path, &named) == 0 &&
            fstat(STDOUT_FILENO, &standard) == 0 && named.st_dev == standard.st_dev &&
            named.st_ino == standard.st_ino);
}

/* The open descriptor that a path stands for, or -1. Its file must be written where it stands: it
 * may be a log that is being added to. */
static int descriptor_named(const char *path)
{
    if (path_is_standard_output(path))
        return STDOUT_FILENO;
    if (string_equal(path, "/dev/stderr"))
        return STDERR_FILENO;
    bool is_numbered =
        g_str_has_prefix(path, "/dev/fd/") || g_str_has_prefix(path, "/proc/self/fd/");
    return is_numbered && g_ascii_isdigit(*path_base(path))
               ? (int)MIN(strtoul(path_base(path), NULL, 10), INT_MAX)
               : -1;
}

bool path_is_stream(const char *path)
{
    struct stat status;
    return descriptor_named(path) >= 0 ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

const char *file_identity(Pool *pool, const char *path, bool is_input)
{
    int descriptor = is_input ? -1 : descriptor_named(path);
    if (!is_input && descriptor < 0)
        return NULL;
    if (is_input && string_equal(path, "-"))
        descriptor = STDIN_FILENO;
    struct stat status;
    bool exists = (descriptor >= 0 ? fstat(descriptor, &status) : stat(path, &status)) == 0;
    if (!exists || !S_ISREG(status.st_mode))
        return NULL;
    return string_printf(pool, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

void sink_check_path(Pool *pool, const char *path)
{
    if (path_is_stream(path))
        return;
    struct stat status;
    const char *nearest = path;
    while (stat(nearest, &status) != 0) {
        if (errno != ENOENT)
            fail_writing(path);
        const char *folder = string_take(pool, g_path_get_dirname(nearest));
        errno = ENOENT;
        if (string_equal(folder, nearest))
            fail_writing(path);
        nearest = folder;
    }
    errno = EISDIR;
    if ((nearest == path && S_ISDIR(status.st_mode)) || g_str_has_suffix(path, "/") ||
        access(nearest, W_OK) != 0)
        fail_writing(path);
}

static void stop_comparing(Sink *sink)
{
    if (sink->existing)
        fclose(sink->existing);
    sink->existing = NULL;
}

static void discard(void *handle)
{
    Sink *sink = handle;
    if (!sink->temporary && sink->descriptor >= 0)
        close(sink->descriptor);
    stop_comparing(sink);
    free(sink->old_line);
}

/* Opened without blocking, so that a wait for a FIFO's reader can be cancelled. */
static int open_stream(const char *path)
{
    if (descriptor_named(path) >= 0)
        return fcntl(descriptor_named(path), F_DUPFD_CLOEXEC, 0);
    struct stat status;
    bool is_fifo = stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
    for (;;) {
        int descriptor = open(path, O_WRONLY | O_CLOEXEC | O_NONBLOCK);
        if (descriptor >= 0 || errno != ENXIO || !is_fifo)
            return descriptor;
        run_checkpoint();
        g_usleep(FILE_PATIENCE_MS * G_TIME_SPAN_MILLISECOND);
    }
}

static void open_temporary(Pool *pool, Sink *sink)
{
    const char *folder = string_take(pool, g_path_get_dirname(sink->target));
    if (g_mkdir_with_parents(folder, 0777) == 0)
        sink->temporary = temporary_new(pool, folder);
    if (!sink->temporary)
        fail_writing(sink->path);
    sink->descriptor = temporary_descriptor(sink->temporary);
    struct stat old;
    if (stat(sink->target, &old) == 0) /* A private file stays private. */
        fchmod(sink->descriptor, old.st_mode & 0777);
}

Sink *sink_open(Pool *pool, const char *path, SinkMode mode)
{
    Sink *sink = NEW(pool, Sink);
    *sink = (Sink){.path = path, .target = path_resolve(pool, path), .descriptor = -1};
    pool_adopt(pool, sink, discard);

    bool is_stream = path_is_stream(path);
    if (mode != SINK_REPLACE && !is_stream)
        sink->existing = fopen(path, "re");
    if (mode == SINK_COMPARE)
        return sink;
    if (is_stream)
        sink->descriptor = open_stream(path);
    else
        open_temporary(pool, sink);
    if (sink->descriptor < 0)
        fail_writing(path);
    return sink;
}

/* A file system that cannot sync says so with EINVAL, which is no reason to write nothing. */
static void wait_for_disk(void *context)
{
    Sink *sink = context;
    if (fsync(sink->descriptor) != 0 && errno != EINVAL)
        sink->wait_error = errno;
}

/* Has the disk start on a long file while the rest is made, so that the last wait is short. */
static void start_writeback(Sink *sink, size_t new_bytes)
{
    enum { WORTH_STARTING = 8 << 20 };
    sink->unsynced_bytes += new_bytes;
    if (sink->unsynced_bytes < WORTH_STARTING || sink->existing)
        return;
    sync_file_range(sink->descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
    sink->unsynced_bytes = 0;
}

static void write_out(Sink *sink, const void *bytes, size_t length)
{
    if (sink->descriptor >= 0 && !file_write(sink->descriptor, bytes, length))
        fail_writing(sink->path);
    if (sink->temporary)
        start_writeback(sink, length);
}

/* Reads on in the file that is there, and lets go of it at the first difference. */
static void compare_bytes(Sink *sink, const char *bytes, size_t length)
{
    char old[1 << 14];
    for (size_t done = 0; sink->existing && done < length; done += sizeof old) {
        size_t count = MIN(length - done, sizeof old);
        if (fread(old, 1, count, sink->existing) != count || memcmp(old, bytes + done, count) != 0)
            stop_comparing(sink);
    }
}

void sink_write(Sink *sink, const void *bytes, size_t length)
{
    compare_bytes(sink, bytes, length);
    write_out(sink, bytes, length);
}

void sink_write_lines(Sink *sink, const Text *lines, LinesAgree *agree, const void *context)
{
    for (const char *line = lines->bytes; sink->existing && *line;) {
        size_t length = (size_t)(strchr(line, '\n') + 1 - line);
        ssize_t old_length = getline(&sink->old_line, &sink->old_line_room, sink->existing);
        bool is_whole = old_length > 0 && sink->old_line[old_length - 1] == '\n';
        bool is_same = old_length == (ssize_t)length && memcmp(sink->old_line, line, length) == 0;
        if (!is_same && !(is_whole && agree(context, sink->old_line, line)))
            stop_comparing(sink);
        line += length;
    }
    write_out(sink, lines->bytes, lines->length);
}

bool sink_close(Sink *sink)
{
    if (sink->existing && getc(sink->existing) != EOF)
        stop_comparing(sink);
    if (!sink->temporary && sink->descriptor >= 0) {
        int descriptor = sink->descriptor;
        sink->descriptor = -1;
        if (close(descriptor) != 0)
            fail_writing(sink->path);
    }
    return !sink->existing;
}

static bool replaces_file(const Sink *sink)
{
    return sink->temporary && !sink->existing;
}

/* Other jobs may run meanwhile. */
static void wait_aside(Sink *sink, void (*wait)(void *sink))
{
    if (!replaces_file(sink))
        return;
    parallel_stand_aside(wait, sink);
    errno = sink->wait_error;
    if (sink->wait_error)
        fail_writing(sink->path);
}

void sink_sync(Sink *sink)
{
    wait_aside(sink, wait_for_disk);
}

/* Dropping the file that had the name waits for the disk too. */
static void publish(void *context)
{
    Sink *sink = context;
    if (!temporary_publish(sink->temporary, sink->target))
        sink->wait_error = errno;
}

void sink_commit(Sink *sink)
{
    wait_aside(sink, publish);
}
