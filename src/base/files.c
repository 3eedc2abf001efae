#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static void close_descriptor(void *descriptor)
{
    close(*(int *)descriptor);
}

void file_adopt(Pool *pool, int descriptor)
{
    pool_adopt(pool, pool_copy(pool, &descriptor, 1, sizeof descriptor), close_descriptor);
}

char *file_read_text(Pool *pool, const char *path)
{
    enum { BLOCK = 1 << 16 };
    int descriptor = string_equal(path, "-") ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        fail("%s: %s", path, g_strerror(errno));
    file_adopt(pool, descriptor);
    Text text = text_new(pool);
    for (ssize_t got; (got = read(descriptor, text_reserve(&text, BLOCK), BLOCK));) {
        if (got < 0)
            fail("%s: %s", path, g_strerror(errno));
        text_advance(&text, (size_t)got);
        if (text.length > LIMIT_SETTINGS_FILE_BYTES)
            fail("%s: the file is over the limit of %d MiB", path, LIMIT_SETTINGS_FILE_BYTES >> 20);
    }
    if (!g_utf8_validate_len(text.bytes, text.length, NULL))
        fail("%s: the file is not UTF-8 text", path);
    return text.bytes + (g_str_has_prefix(text.bytes, "\xEF\xBB\xBF") ? 3 : 0);
}

static bool write_all(int descriptor, const void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t written = write(descriptor, (const char *)bytes + done, length - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += (size_t)MAX(written, 0);
    }
    return true;
}

/* A closed pipe or a size limit also raises a signal, which would end a host that has not asked for
 * it. */
bool file_write(int descriptor, const void *bytes, size_t length)
{
    sigset_t fatal, before;
    sigemptyset(&fatal);
    sigaddset(&fatal, SIGPIPE);
    sigaddset(&fatal, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &fatal, &before);
    bool written = write_all(descriptor, bytes, length);
    int problem = errno;
    if (!written)
        sigtimedwait(&fatal, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = problem;
    return written;
}

const char *path_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path)
{
    const char *base = path_base(path), *dot = strrchr(base, '.');
    return dot ? dot + 1 : "";
}

char *path_stem(Pool *pool, const char *path)
{
    const char *base = path_base(path), *dot = strrchr(base, '.');
    return string_slice(pool, base, dot && dot > base ? (size_t)(dot - base) : strlen(base));
}
