#include "base/jobs.h"

#include <stdatomic.h>
#include <string.h>

enum {
    TURNS_PER_WORKER = 64 /* short jobs are taken many at a time */
};

typedef struct job_board {
    fw_context *context;
    const fw_jobs *jobs;
    fw_context_options share; /* for each worker's context */
    size_t turn;              /* the jobs that are taken at once */
    atomic_size_t next;
    atomic_size_t busy; /* workers */
    atomic_bool cancelled;
    atomic_size_t failed; /* the first job that has, or their count */
    fw_status status;     /* of that job */
    char error[FW_ERROR_SIZE];
} job_board;

typedef struct job_worker {
    job_board *board;
    bool polls; /* it is the calling thread */
    size_t job;
} job_worker;

/* The caller's allocator is never called from two threads at once. */
static void *allocate_in_turn(void *user, size_t size) {
    fw_context *context = user;
    fw_context_lock(context);
    void *block = context->options.allocator.allocate(context->options.allocator.user, size);
    fw_context_unlock(context);
    return block;
}

static void release_in_turn(void *user, void *block) {
    fw_context *context = user;
    fw_context_lock(context);
    context->options.allocator.release(context->options.allocator.user, block);
    fw_context_unlock(context);
}

static bool must_stop(void *user) {
    const job_worker *own = user;
    job_board *board = own->board;
    const fw_jobs *jobs = board->jobs;
    if (own->polls && !atomic_load(&board->cancelled) &&
        fw_poll(board->context, jobs->name, own->job, jobs->count) != FW_OK) {
        atomic_store(&board->cancelled, true);
    }
    return atomic_load(&board->cancelled) || own->job > atomic_load(&board->failed);
}

static void record_failure(const job_worker *own, const fw_context *context, fw_status status) {
    job_board *board = own->board;
    fw_context_lock(board->context);
    if (own->job < atomic_load(&board->failed)) {
        atomic_store(&board->failed, own->job);
        board->status = status;
        memcpy(board->error, context->error, strlen(context->error) + 1);
    }
    fw_context_unlock(board->context);
}

static void take_jobs(job_worker *own, fw_context *context) {
    job_board *board = own->board;
    const fw_jobs *jobs = board->jobs;
    for (size_t first; (first = atomic_fetch_add(&board->next, board->turn)) < jobs->count;) {
        for (own->job = first; own->job < FW_MIN(first + board->turn, jobs->count); own->job++) {
            if (must_stop(own)) {
                return;
            }
            fw_status status = jobs->run(jobs->user, context, own->job);
            if (status != FW_OK) {
                record_failure(own, context, status);
                return;
            }
        }
    }
}

/* The calling thread goes on polling until the others have finished too. */
static fw_status work(void *user, size_t worker, size_t task) {
    job_board *board = user;
    job_worker own = {board, .polls = worker == 0};
    fw_context context = {.options = board->share, .cpu = board->context->cpu};
    (void)task;
    context.options.user = &own;
    atomic_fetch_add(&board->busy, 1);
    take_jobs(&own, &context);
    atomic_fetch_sub(&board->busy, 1);
    for (size_t tries = 0; own.polls && atomic_load(&board->busy) > 0; tries++) {
        fw_thread_pause(tries);
        (void)must_stop(&own);
    }
    return FW_OK;
}

static fw_status run_in_order(fw_context *context, const fw_jobs *jobs, size_t first) {
    for (size_t job = first; job < jobs->count; job++) {
        FW_TRY(fw_poll(context, jobs->name, job, jobs->count));
        FW_TRY(jobs->run(jobs->user, context, job));
    }
    return FW_OK;
}

fw_status fw_run_jobs(fw_context *context, const fw_jobs *jobs) {
    size_t workers = FW_MIN(jobs->workers, jobs->count);
    if (workers <= 1) {
        return run_in_order(context, jobs, 0);
    }
    size_t budget = fw_memory_budget(context);
    job_board board = {context, jobs,
                       .share = {.threads = FW_MAX(fw_threads(context) / workers, 1),
                                 .memory = (budget - FW_MIN(context->used, budget)) / workers + 1,
                                 .cancel = must_stop},
                       .turn = jobs->count / workers / TURNS_PER_WORKER + 1, .failed = jobs->count};
    if (context->options.allocator.allocate) {
        board.share.allocator = (fw_allocator){allocate_in_turn, release_in_turn, context};
    }
    FW_TRY(fw_run_tasks(context, &(fw_tasks){work, &board, workers, workers, .name = NULL}));
    if (atomic_load(&board.cancelled)) {
        return FW_ERROR_CANCELLED;
    }
    if (board.status == FW_ERROR_LIMIT) {
        return run_in_order(context, jobs, atomic_load(&board.failed));
    }
    return board.status == FW_OK ? FW_OK : FW_FAIL(context, board.status, "%s", board.error);
}
