/* What every call shares: statuses and the context.
 *
 * Conventions of the whole library:
 * - A struct of options starts with `struct_size`, which the caller sets to the struct's size.
 *   Every other field means "default" when zero, and a NULL struct means all defaults.
 * - A call that fails returns a status other than FW_OK, sets any handle that it would have made
 *   to NULL, and leaks nothing. Handles that existed before stay usable.
 * - Arguments are borrowed for the length of the call, unless its comment says otherwise.
 * - Text is UTF-8 and ends with a zero byte. */
#ifndef FEWEST_BASE_H
#define FEWEST_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FW_VERSION "0.2.0"

/* On Windows, a program that links the DLL may define FW_DLL, which saves a jump in each call.
 * CMake's fewest::shared does so. */
#if defined(_WIN32) && defined(FW_DLL)
#define FW_API __declspec(dllimport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define FW_API __attribute__((visibility("default")))
#else
#define FW_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum fw_status {
    FW_OK = 0,
    FW_ERROR_ARGUMENT = 1, /* an argument or its content is not valid */
    FW_ERROR_MEMORY = 2,   /* the allocator refused */
    FW_ERROR_RANGE = 3,    /* the answer does not fit the type asked for */
    FW_ERROR_CALLBACK = 4, /* one of the caller's functions reported a failure */
    FW_ERROR_IO = 5,       /* a file could not be read or written; never from libfewest itself */
    /* The last two are returned only by work that has no partial answer, such as building an index.
     * A search that is stopped returns FW_OK and says so in its outcome. */
    FW_ERROR_LIMIT = 6,    /* the work does not fit the memory budget */
    FW_ERROR_CANCELLED = 7 /* the cancel callback asked to stop */
} fw_status;

/* Blocks must be aligned as malloc's are. The functions may be called from worker threads, but
 * never from two at once for one context. They must outlive every handle made with them. */
typedef struct fw_allocator {
    void *(*allocate)(void *user, size_t size); /* NULL when out of memory */
    void (*release)(void *user, void *block);
    void *user;
} fw_allocator;

typedef struct fw_progress {
    const char *task; /* what is being counted, such as "states" */
    uint64_t done;
    uint64_t total; /* 0 when unknown */
} fw_progress;

typedef struct fw_context_options {
    size_t struct_size;
    fw_allocator allocator; /* default: malloc and free */
    /* libfewest opens no file, so the defaults of `threads` and `memory` ignore the limits
     * (cgroups) of a container or a batch job. To follow those, first pass the options to
     * fw_fit_container in formats.h. */
    size_t threads; /* default: the processors in this process's affinity mask */
    size_t memory;  /* budget in bytes; default: 3/4 of the least of physical memory, RLIMIT_AS and
                       RLIMIT_DATA */
    /* Both are called often during long work, on the calling thread only. */
    void (*progress)(void *user, const fw_progress *progress);
    bool (*cancel)(void *user); /* true stops the call */
    void *user;
    bool portable; /* use no vector kernels, as FEWEST_CPU=portable in the environment does */
} fw_context_options;

/* Settings, reusable scratch memory and the last error's text. One thread uses a context at a time.
 * Every function accepts a NULL context: the defaults then apply, and the error's text is lost.
 * Other handles do not refer to the context that made them, and may outlive it. */
typedef struct fw_context fw_context;

/* Makes a context, which the caller frees with fw_context_free. Errors: ARGUMENT (bad struct_size,
 * only one of the allocator's two functions), MEMORY. Cost: one small allocation. */
FW_API fw_status fw_context_create(const fw_context_options *options, fw_context **context);

/* Frees a context. NULL is allowed. */
FW_API void fw_context_free(fw_context *context);

/* One line on the cause of the last failure. It belongs to the context and lasts until the next
 * call that uses it. Never NULL. */
FW_API const char *fw_context_error(const fw_context *context);

/* The kernels in use: "portable", "avx2", "avx512" or "neon". The string is static. */
FW_API const char *fw_context_cpu(const fw_context *context);

/* Describes a status in a few words, for callers without a context. The string is static. */
FW_API const char *fw_status_text(fw_status status);

/* The version of the library that is running, to compare with FW_VERSION. The string is static. */
FW_API const char *fw_version(void);

#ifdef __cplusplus
}
#endif
#endif
