#include "base/workers.h"

#include <stdatomic.h>

typedef struct team {
    fw_context *context;
    const fw_tasks *tasks;
    size_t lanes;
    atomic_size_t next_task;
    atomic_size_t next_worker;
    atomic_int status;
} team;

size_t fw_workers_for(fw_context *context, uint64_t work, uint64_t share) {
    uint64_t useful = FW_MIN(work / share, FW_MAX_WORKERS);
    return useful < 2 ? 1 : FW_MIN((size_t)useful, fw_threads(context));
}

/* The tasks are cut into lanes, the first of which may be one longer, and the lanes take turns. */
static size_t task_in_turn(const team *all, size_t turn) {
    size_t lane = turn % all->lanes;
    size_t count = all->tasks->count;
    return lane * (count / all->lanes) + FW_MIN(lane, count % all->lanes) + turn / all->lanes;
}

static void take_tasks(team *all, size_t worker) {
    const fw_tasks *tasks = all->tasks;
    while (atomic_load(&all->status) == FW_OK) {
        size_t turn = atomic_fetch_add(&all->next_task, 1);
        if (turn >= tasks->count) {
            return;
        }
        fw_status status =
            worker == 0 ? fw_poll(all->context, tasks->name, turn, tasks->count) : FW_OK;
        if (status == FW_OK) {
            status = tasks->run(tasks->user, worker, task_in_turn(all, turn));
        }
        if (status != FW_OK) {
            atomic_compare_exchange_strong(&all->status, &(int){FW_OK}, (int)status);
        }
    }
}

static void *run_worker(void *argument) {
    team *all = argument;
    take_tasks(all, atomic_fetch_add(&all->next_worker, 1));
    return NULL;
}

static void run_on_threads(team *all, size_t extra) {
    pthread_t threads[FW_MAX_WORKERS];
    pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    all->context->lock = &lock;
    size_t started = 0;
    while (started < extra && pthread_create(&threads[started], NULL, run_worker, all) == 0) {
        started++;
    }
    take_tasks(all, 0);
    while (started > 0) {
        pthread_join(threads[--started], NULL);
    }
    all->context->lock = NULL;
    pthread_mutex_destroy(&lock);
}

fw_status fw_run_tasks(fw_context *context, const fw_tasks *tasks) {
    team all = {.context = context, .tasks = tasks, .lanes = 1, .next_worker = 1};
    size_t workers = FW_MIN(FW_MIN(tasks->workers, tasks->count), FW_MAX_WORKERS);
    if (workers > 1) {
        all.lanes = tasks->apart ? workers : 1;
        run_on_threads(&all, workers - 1);
    } else {
        take_tasks(&all, 0);
    }
    return (fw_status)atomic_load(&all.status);
}
