#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/file.h"

enum {
    NAMES_TO_TRY = 100
};

static fw_status cannot_write(fw_context *context, const char *path) {
    return FW_FAIL(context, FW_ERROR_IO, "%s: cannot be written: %s", path, strerror(errno));
}

/* Writes to a descriptor and closes it. */
static fw_status fill(fw_context *context, const char *path, int file, fw_file_writer *writer,
                      const void *content) {
    FILE *stream = file < 0 ? NULL : fdopen(file, "wb");
    if (!stream) {
        fw_status status = cannot_write(context, path);
        if (file >= 0) {
            close(file);
        }
        return status;
    }
    fw_status status = writer(context, stream, content);
    if (fflush(stream) != 0 || ferror(stream) || (fsync(file) != 0 && errno != EINVAL)) {
        status = cannot_write(context, path);
    }
    if (fclose(stream) != 0 && status == FW_OK) {
        status = cannot_write(context, path);
    }
    return status;
}

/* A new file in the target's folder, since a rename is atomic only within one file system. */
static int open_beside(const char *target, char temporary[PATH_MAX]) {
    const char *slash = strrchr(target, '/');
    int folder = slash ? (int)(slash - target) + 1 : 0;
    int file = -1;
    errno = EEXIST;
    for (int attempt = 0; file < 0 && errno == EEXIST && attempt < NAMES_TO_TRY; attempt++) {
        if (snprintf(temporary, PATH_MAX, "%.*s.fewest-%ld-%d.tmp", folder, target, (long)getpid(),
                     attempt) >= PATH_MAX) {
            errno = ENAMETOOLONG;
        } else {
            file = open(temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        }
    }
    return file;
}

fw_status fw_write_file(fw_context *context, const char *path, fw_file_writer *writer,
                        const void *content) {
    if (strcmp(path, "-") == 0) {
        return writer(context, stdout, content);
    }
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) { /* a pipe or a device cannot be replaced */
        return fill(context, path, open(path, O_WRONLY | O_CLOEXEC), writer, content);
    }
    char resolved[PATH_MAX];
    char temporary[PATH_MAX];
    const char *target = exists && realpath(path, resolved) ? resolved : path;
    int file = exists && access(target, W_OK) != 0 ? -1 : open_beside(target, temporary);
    if (file < 0) {
        return cannot_write(context, path);
    }
    if (exists) {
        (void)fchmod(file, old.st_mode & 0777);
    }
    fw_status status = fill(context, path, file, writer, content);
    if (status == FW_OK) {
        status = fw_poll(context, NULL, 0, 0);
    }
    if (status == FW_OK && rename(temporary, target) != 0) {
        status = cannot_write(context, path);
    }
    if (status != FW_OK) {
        unlink(temporary);
    }
    return status;
}
