/* Runs numbered jobs, each of which is a whole call of the library, on several threads.
 *
 * Unlike the tasks of workers.h, a job may poll, fail with a message and start threads. So each
 * worker has a context of its own, with a share of the threads and of the memory budget. */
#ifndef FW_BASE_JOBS_H
#define FW_BASE_JOBS_H

#include "base/workers.h"

typedef struct fw_jobs {
    fw_status (*run)(const void *user, fw_context *context, size_t job);
    const void *user;
    size_t count;
    size_t workers;   /* see fw_workers_for */
    const char *name; /* shown as progress */
} fw_jobs;

/* If a job fails, the error is that of the first that does, as on one thread. If it only lacked
 * memory, it and those after it are run again one at a time, so a job must bear being repeated. */
fw_status fw_run_jobs(fw_context *context, const fw_jobs *jobs);

#endif
