#include "base/temporary_file.h"

#include <fcntl.h>
#include <glib.h>
#include <stdlib.h>
#include <unistd.h>

int temporary_file_open(void)
{
    char path[PATH_MAX];
    g_snprintf(path, sizeof path, "%s/fitplot-XXXXXX", g_get_tmp_dir());
    int descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor >= 0)
        unlink(path);
    return descriptor;
}
