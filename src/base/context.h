/* The fields of a context, and the one way to fail. */
#ifndef FW_BASE_CONTEXT_H
#define FW_BASE_CONTEXT_H

#include "base/pool.h"
#include "base/system.h"
#include "fewest/base.h"

#define FW_MIN(a, b) ((a) < (b) ? (a) : (b))
#define FW_MAX(a, b) ((a) > (b) ? (a) : (b))
#define FW_COMPARE(a, b) (((a) > (b)) - ((a) < (b))) /* as qsort wants */
#define FW_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define FW_PRINTF(format_at) __attribute__((format(FW_PRINTF_STYLE, format_at, (format_at) + 1)))

/* Returns from the enclosing function unless the call succeeded. */
#define FW_TRY(call)                   \
    do {                               \
        fw_status try_status = (call); \
        if (try_status != FW_OK) {     \
            return try_status;         \
        }                              \
    } while (0)

/* Records the cause and yields the status: `return FW_FAIL(context, FW_ERROR_RANGE, ...)`.
 * A message starts in lower case and has no full stop. Workers may fail too. */
#define FW_FAIL(context, status, ...) (fw_set_error(context, __VA_ARGS__), (status))
#define FW_REFUSE(context, ...) FW_FAIL(context, FW_ERROR_ARGUMENT, __VA_ARGS__)

enum {
    FW_ERROR_SIZE = 512
};

/* When the search that is running must stop. All zeros means never. */
typedef struct fw_deadline {
    double time;    /* by fw_clock */
    double seconds; /* the limit that it came from */
} fw_deadline;

struct fw_context {
    fw_context_options options;
    fw_cpu cpu;
    size_t used;    /* bytes in the pools that are not detached */
    fw_mutex *lock; /* set while workers run */
    fw_pool pool;   /* owns `scratch` */
    void *scratch;
    uint64_t unpolled; /* work since fw_poll_after last polled */
    fw_deadline deadline;
    uint64_t largest_layer; /* unless 0, a search stops before a layer that is likely to pass it */
    char error[FW_ERROR_SIZE];
};

/* A public function starts with `fw_context fallback; context = fw_enter(context, &fallback);`.
 * The fallback needs no cleaning up, since only fw_scratch allocates in a context. */
fw_context *fw_enter(fw_context *context, fw_context *fallback);

/* Copies a caller's options (or NULL) over a zeroed struct of this version's size, so that
 * programs built against shorter structs keep working. Refuses fields that it does not know. */
fw_status fw_read_options(fw_context *context, const void *given, void *options, size_t size);

void fw_set_error(fw_context *context, const char *format, ...) FW_PRINTF(2);

/* Puts a place in front of the recorded cause, as in "words.txt:3: " + cause. */
void fw_locate_error(fw_context *context, const char *format, ...) FW_PRINTF(2);

static inline fw_status fw_check_time_limit(fw_context *context, double seconds) {
    return seconds >= 0 ? FW_OK : FW_REFUSE(context, "the time limit must be a positive number");
}

/* Brings the deadline forward to so many seconds from now, unless that is 0 or later. Returns the
 * old one, which the caller must put back. */
fw_deadline fw_limit_time(fw_context *context, double seconds);

static inline bool fw_past_deadline(const fw_context *context) {
    return context->deadline.time != 0 && fw_clock() >= context->deadline.time;
}

/* Whether work met a limit other than the time's, so that a way with less memory is worth a try. */
static inline bool fw_lacked_memory(const fw_context *context, fw_status status) {
    return status == FW_ERROR_LIMIT && !fw_past_deadline(context);
}

/* Fails with LIMIT past the deadline. Any thread may call it. */
fw_status fw_check_deadline(fw_context *context);

/* Reports progress, and fails with CANCELLED if asked to stop, or with LIMIT past the deadline.
 * Long work calls it every few milliseconds, from the calling thread. A NULL task only asks. */
fw_status fw_poll(fw_context *context, const char *task, uint64_t done, uint64_t total);

enum {
    FW_PROBE_WORK = 64,        /* a probe of a large table takes as long as so many bytes */
    FW_WORK_PER_POLL = 1 << 21 /* a few milliseconds */
};

/* For loops whose steps differ widely in cost, as on codes of 4 wheels or 4,096: it polls once
 * enough work has added up. `work` is about the bytes that a step touches. Any thread may call it,
 * since it does nothing while workers run. */
static inline fw_status fw_poll_after(fw_context *context, uint64_t work, const char *task,
                                      uint64_t done, uint64_t total) {
    if (context->lock || (context->unpolled += work) < FW_WORK_PER_POLL) {
        return FW_OK;
    }
    context->unpolled = 0;
    return fw_poll(context, task, done, total);
}

/* The same, for work that has no progress to report. */
static inline fw_status fw_spend(fw_context *context, uint64_t work) {
    return fw_poll_after(context, work, NULL, 0, 0);
}

/* For a tight loop, which need not count at every step: `work` is that of one. */
static inline fw_status fw_spend_in_loop(fw_context *context, size_t step, uint64_t work) {
    return step % 32 == 31 ? fw_spend(context, 32 * work) : FW_OK;
}

size_t fw_threads(fw_context *context);

/* `size` zero bytes, which the borrower must zero again before it returns. A context keeps them
 * between calls, so a small query on a large index clears only what it touched. With a fallback
 * context they come from `pool`. */
fw_status fw_scratch(fw_pool *pool, size_t size, void *pointer_address);

static inline fw_status fw_require(fw_context *context, const void *pointer, const char *name) {
    return pointer ? FW_OK : FW_REFUSE(context, "%s is NULL", name);
}

static inline void fw_context_lock(fw_context *context) {
    if (context->lock) {
        fw_mutex_lock(context->lock);
    }
}

static inline void fw_context_unlock(fw_context *context) {
    if (context->lock) {
        fw_mutex_unlock(context->lock);
    }
}

#endif
