/* Gives libtiff its input and output, and turns its errors and grave warnings into failures. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "formats/raster/image/tiff_file.h"

static void mark_broken(fw_tiff *file, const char *cause) {
    if (!file->broken) {
        snprintf(file->cause, sizeof file->cause, "%s", cause);
    }
    file->broken = true;
}

static tmsize_t read_bytes(thandle_t user, void *data, tmsize_t wanted) {
    fw_tiff *file = user;
    uint64_t left = file->size - FW_MIN(file->position, file->size);
    tmsize_t got = (tmsize_t)FW_MIN((uint64_t)wanted, left);
    if (!file->in) {
        got = pread(file->descriptor, data, (size_t)got, (off_t)file->position);
    } else if (got < wanted) {
        mark_broken(file, "it is truncated");
        got = 0;
    } else if (got > 0) {
        memcpy(data, file->in->bytes->data + file->position, (size_t)got);
    }
    file->position += (uint64_t)FW_MAX(got, 0);
    return got;
}

static tmsize_t write_bytes(thandle_t user, void *data, tmsize_t size) {
    fw_tiff *file = user;
    for (tmsize_t done = 0; done < size;) {
        ssize_t put = pwrite(file->descriptor, (char *)data + done, (size_t)(size - done),
                             (off_t)file->position);
        if (put <= 0) {
            mark_broken(file, strerror(errno));
            return -1;
        }
        done += put;
        file->position += (uint64_t)put;
    }
    file->size = FW_MAX(file->size, file->position);
    return size;
}

static toff_t seek(thandle_t user, toff_t offset, int whence) {
    fw_tiff *file = user;
    uint64_t end = file->strip_at ? file->strip_at : file->size;
    file->position = offset + (whence == SEEK_CUR ? file->position : whence == SEEK_END ? end : 0);
    return file->position;
}

static toff_t size_of(thandle_t user) {
    return ((fw_tiff *)user)->size;
}

static int close_nothing(thandle_t user) {
    (void)user;
    return 0;
}

/* The handlers return 1 to keep libtiff from printing. */
__attribute__((format(printf, 4, 0))) static int
on_error(TIFF *handle, void *user, const char *module, const char *format, va_list arguments) {
    (void)handle;
    (void)module;
    fw_tiff *file = user;
    file->out_of_memory |= errno == ENOMEM;
    if (!file->broken) {
        vsnprintf(file->cause, sizeof file->cause, format, arguments);
    }
    return 1;
}

/* For some damage libtiff only warns, and then invents the missing pixels or leaves them unset. */
static bool warns_of_damage(const char *module, const char *format) {
    static const char *const MODULES[] = {"JPEGLib", "Fax", "PackBitsDecode",
                                          "TIFFFetchStripThing"};
    bool damage = strstr(format, "Improper JPEG strip");
    for (size_t at = 0; module && at < FW_COUNT_OF(MODULES); at++) {
        damage |= strncmp(module, MODULES[at], strlen(MODULES[at])) == 0;
    }
    return damage;
}

__attribute__((format(printf, 4, 0))) static int
on_warning(TIFF *handle, void *user, const char *module, const char *format, va_list arguments) {
    if (warns_of_damage(module, format)) {
        on_error(handle, user, module, format, arguments);
        ((fw_tiff *)user)->broken = true;
    }
    return 1;
}

fw_status fw_tiff_fail(const fw_tiff *file) {
    if (file->out_of_memory) {
        return FW_FAIL(file->pool->context, FW_ERROR_MEMORY, "out of memory in libtiff");
    }
    if (!file->in) {
        return FW_FAIL(file->pool->context, FW_ERROR_IO, "cannot be written: %s", file->cause);
    }
    return FW_REFUSE(file->pool->context,
                     "this TIFF file cannot be read (%s); fetch or save it again",
                     *file->cause ? file->cause : "it is damaged");
}

fw_status fw_tiff_run(fw_tiff *file, const char *mode, fw_tiff_work *work, void *user) {
    fw_context *context = file->pool->context;
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) {
        return FW_FAIL(context, FW_ERROR_MEMORY, "out of memory");
    }
    /* libtiff takes no allocator, but it does take a bound. */
    TIFFOpenOptionsSetMaxSingleMemAlloc(options,
                                        (tmsize_t)FW_MIN(fw_memory_budget(context), PTRDIFF_MAX));
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, file);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, file);
    file->size = file->in ? file->in->bytes->size : 0;
    errno = 0;
    file->handle = TIFFClientOpenExt("TIFF", mode, file, read_bytes, write_bytes, seek,
                                     close_nothing, size_of, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    if (!file->handle) {
        return fw_tiff_fail(file);
    }
    fw_status status = file->broken ? FW_OK : work(file, user);
    TIFFClose(file->handle);
    return file->broken ? fw_tiff_fail(file) : status;
}
