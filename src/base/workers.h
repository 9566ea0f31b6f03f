/* Runs numbered tasks on threads that are joined before the call returns, which keeps the library
 * safe to use in a forked child. */
#ifndef FW_BASE_WORKERS_H
#define FW_BASE_WORKERS_H

#include "base/context.h"

enum {
    FW_MAX_WORKERS = 256
};

typedef struct fw_tasks {
    fw_status (*run)(void *user, size_t worker, size_t task);
    void *user;
    size_t count;
    size_t workers;   /* `worker` stays below this; see fw_workers_for */
    const char *name; /* shown as progress, or NULL */
    /* Tasks that run at once lie far apart, which keeps workers off each other's cache lines. */
    bool apart;
} fw_tasks;

/* The workers worth starting for `work` units, when one needs at least `share` units to pay. */
size_t fw_workers_for(fw_context *context, uint64_t work, uint64_t share);

/* Tasks are begun in order, unless `apart`. The caller is worker 0 and polls before each of its
 * tasks, so a task should last milliseconds. The first failure stops the rest. If a thread cannot
 * be started, the others do its share: tasks must not wait for tasks that have not begun. */
fw_status fw_run_tasks(fw_context *context, const fw_tasks *tasks);

#endif
