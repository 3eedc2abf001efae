#include "job/sink.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"

struct Sink {
    Pool *pool;
    const char *path, *target;
    char *temporary; /* NULL unless there is a file to rename or remove. */
    int descriptor;  /* -1 when there is nothing to write to. */
    int existing;    /* -1 unless the bytes so far equal those of the file that is there. */
};

static _Noreturn void fail_writing(const char *path)
{
    static const Failure reader_left = {FAULT_CANCELLED, "the reader of the output closed it"};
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

void sink_check_path(Pool *pool, const char *path)
{
    if (path_is_stream(path))
        return;
    struct stat status;
    const char *nearest = path;
    while (stat(nearest, &status) != 0) {
        const char *folder = string_take(pool, g_path_get_dirname(nearest));
        if (errno != ENOENT || string_equal(folder, nearest))
            fail_writing(path);
        nearest = folder;
    }
    errno = EISDIR;
    if ((nearest == path && S_ISDIR(status.st_mode)) || g_str_has_suffix(path, "/") ||
        access(nearest, W_OK) != 0)
        fail_writing(path);
}

static void discard(void *handle)
{
    const Sink *sink = handle;
    if (sink->descriptor >= 0)
        close(sink->descriptor);
    if (sink->existing >= 0)
        close(sink->existing);
    if (sink->temporary)
        unlink(sink->temporary);
}

static void open_temporary(Sink *sink, char *name)
{
    struct stat old;
    sink->descriptor = g_mkstemp_full(name, O_WRONLY | O_CLOEXEC, 0666);
    if (sink->descriptor < 0)
        fail_writing(sink->path);
    sink->temporary = name;
    if (stat(sink->target, &old) == 0) /* A private file stays private. */
        fchmod(sink->descriptor, old.st_mode & 0777);
}

Sink *sink_open(Pool *pool, const char *path, SinkMode mode)
{
    Sink *sink = NEW(pool, Sink);
    *sink = (Sink){pool, path, path_resolve(pool, path), NULL, -1, -1};
    const char *folder = string_take(pool, g_path_get_dirname(sink->target));
    char *temporary = string_printf(pool, "%s/.fitplot-XXXXXX", folder);
    pool_adopt(pool, sink, discard);

    bool is_stream = path_is_stream(path);
    if (mode != SINK_REPLACE && !is_stream)
        sink->existing = open(path, O_RDONLY | O_CLOEXEC);
    if (mode == SINK_COMPARE)
        return sink;
    if (is_stream)
        sink->descriptor = descriptor_named(path) >= 0
                               ? fcntl(descriptor_named(path), F_DUPFD_CLOEXEC, 0)
                               : open(path, O_WRONLY | O_CLOEXEC);
    else if (g_mkdir_with_parents(folder, 0777) == 0)
        open_temporary(sink, temporary);
    if (sink->descriptor < 0)
        fail_writing(path);
    return sink;
}

/* Reads on in the file that is there, and lets go of it at the first difference. */
static void compare(Sink *sink, const void *bytes, size_t length, bool at_end)
{
    if (sink->existing < 0)
        return;
    char *old = NEW_ARRAY(sink->pool, char, length + 1);
    if (read(sink->existing, old, length + at_end) != (ssize_t)length ||
        memcmp(old, bytes, length) != 0) {
        close(sink->existing);
        sink->existing = -1;
    }
    pool_release(sink->pool, old);
}

void sink_write(Sink *sink, const void *bytes, size_t length)
{
    compare(sink, bytes, length, false);
    if (sink->descriptor >= 0 && !file_write(sink->descriptor, bytes, length))
        fail_writing(sink->path);
}

bool sink_close(Sink *sink)
{
    compare(sink, "", 0, true);
    int descriptor = sink->descriptor;
    sink->descriptor = -1;
    if (descriptor >= 0 && close(descriptor) != 0)
        fail_writing(sink->path);
    return sink->existing < 0;
}

void sink_commit(Sink *sink)
{
    if (!sink->temporary || sink->existing >= 0)
        return;
    if (rename(sink->temporary, sink->target) != 0)
        fail_writing(sink->path);
    sink->temporary = NULL;
}
