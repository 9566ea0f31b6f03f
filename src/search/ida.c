#include "search/ida.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "base/workers.h"

enum {
    LEAST_TASKS = 2048,
    NODES_PER_POLL = 1 << 13,
    NODES_ALONE = 1 << 15 /* a pass runs on one thread until it has tested so many */
};

/* A node of the top of the tree, by the way to it. The root is link 0. */
typedef struct ida_link {
    uint32_t parent;
    uint32_t move;
} ida_link;

typedef struct ida_task {
    uint64_t nodes; /* that its scan tested */
    enum {
        UNSCANNED,
        EMPTY,
        HOLDS_SOLUTION
    } state;
} ida_task;

/* The stack grows downwards, so children are popped in the order that they were written. Deeper
 * nodes lie above shallower ones, and no depth ever has more than one batch's children. */
typedef struct ida_worker {
    char *stack;
    char *top;
    char *end;
    char *children;
    void *scratch;
    uint64_t tested;
    uint64_t next_poll;
    char apart[FW_CACHE_LINE]; /* keeps workers off each other's cache lines */
} ida_worker;

struct fw_ida {
    fw_pool *pool;
    fw_tree tree;
    uint32_t length;
    char progress[32];

    ida_link *links; /* the last `task_count` are the tasks' */
    size_t link_count;
    char *roots;
    ida_task *tasks;
    size_t task_count;
    uint32_t task_depth;

    size_t next_task;          /* all before it are empty, or have been walked */
    atomic_size_t first_known; /* the first task from there that is known to hold a solution */
    atomic_bool stopped;
    uint64_t nodes;
    ida_worker walker;
    ida_worker *scanners;
    size_t scanner_count;
    uint32_t *path;
};

static const fw_node *node_at(const void *node) {
    return node;
}

static fw_status equip(const fw_ida *self, ida_worker *worker, size_t batch) {
    const fw_tree *tree = &self->tree;
    size_t level = fw_size_mul(batch * FW_MAX(tree->most_children, 1), tree->node_size);
    size_t size = fw_size_mul(level, (size_t)self->length + 1);
    FW_TRY(FW_NEW(self->pool, worker->children, level));
    FW_TRY(fw_allocate(self->pool, &worker->scratch, tree->scratch_size, 1, false));
    FW_TRY(FW_NEW(self->pool, worker->stack, size));
    worker->top = worker->end = worker->stack + size;
    return FW_OK;
}

static void begin_task(const fw_ida *self, ida_worker *worker, size_t task) {
    size_t size = self->tree.node_size;
    worker->top = memcpy(worker->end - size, self->roots + task * size, size);
}

/* Replaces the top nodes of the stack by their children. */
static inline void expand_top(const fw_tree *tree, ida_worker *worker, size_t count) {
    size_t made = tree->expand(tree->self, worker->top, count, worker->children, worker->scratch,
                               &worker->tested);
    worker->top += count * tree->node_size;
    worker->top -= made * tree->node_size;
    memcpy(worker->top, worker->children, made * tree->node_size);
}

static inline bool poll_is_due(ida_worker *worker) {
    if (worker->tested < worker->next_poll) {
        return false;
    }
    worker->next_poll = worker->tested + NODES_PER_POLL;
    return true;
}

static fw_status report_progress(const fw_ida *self, size_t task) {
    return fw_poll(self->pool->context, self->progress, task, self->task_count);
}

/* Makes the tasks' children the tasks. */
static fw_status split_tasks(fw_ida *self) {
    const fw_tree *tree = &self->tree;
    size_t first = self->link_count - self->task_count;
    size_t count = 0;
    char *roots = NULL;
    for (size_t task = 0; task < self->task_count; task++) {
        FW_TRY(poll_is_due(&self->walker) ? report_progress(self, 0) : FW_OK);
        FW_TRY(FW_RESERVE(self->pool, roots, (count + tree->most_children + 1) * tree->node_size));
        size_t made = tree->expand(tree->self, self->roots + task * tree->node_size, 1,
                                   roots + count * tree->node_size, self->walker.scratch,
                                   &self->walker.tested);
        FW_TRY(FW_RESERVE(self->pool, self->links, self->link_count + made));
        for (; made > 0; made--, count++) {
            self->links[self->link_count++] = (ida_link){
                (uint32_t)(first + task), node_at(roots + count * tree->node_size)->move};
        }
    }
    fw_free(self->pool, self->roots);
    self->roots = roots;
    self->task_count = count;
    self->task_depth++;
    return FW_OK;
}

fw_status fw_ida_open(fw_pool *pool, const fw_tree *tree, uint32_t length, fw_ida **ida) {
    FW_TRY(FW_NEW_ZEROED(pool, *ida, 1));
    fw_ida *self = *ida;
    self->pool = pool;
    self->tree = *tree;
    self->length = length;
    (void)snprintf(self->progress, sizeof self->progress, "depth %" PRIu32, length);
    FW_TRY(equip(self, &self->walker, 1));
    FW_TRY(FW_NEW(pool, self->path, length));
    FW_TRY(FW_NEW(pool, self->roots, tree->node_size));
    FW_TRY(FW_NEW_ZEROED(pool, self->links, 1));
    self->link_count = 1;
    self->task_count = tree->root(tree->self, length, self->roots, self->walker.scratch);
    while (self->task_count > 0 &&
           self->task_count * tree->most_children < 4 * (size_t)LEAST_TASKS &&
           self->task_count < LEAST_TASKS && self->task_depth < length) {
        FW_TRY(split_tasks(self));
    }
    self->nodes = self->walker.tested;
    return FW_NEW_ZEROED(pool, self->tasks, self->task_count);
}

static void note_solution(fw_ida *self, size_t task) {
    size_t first = atomic_load(&self->first_known);
    while (task < first && !atomic_compare_exchange_weak(&self->first_known, &first, task)) {
    }
}

static bool is_needed(fw_ida *self, size_t task) {
    return task < atomic_load(&self->first_known) && !atomic_load(&self->stopped);
}

/* Finds out whether a task holds a solution, unless an earlier one turns out to. */
static fw_status scan_task(fw_ida *self, size_t index, size_t task) {
    const fw_tree *tree = &self->tree;
    ida_worker *worker = &self->scanners[index];
    FW_TRY(worker->stack ? FW_OK : equip(self, worker, tree->batch));
    uint64_t before = worker->tested;
    begin_task(self, worker, task);
    while (worker->top != worker->end && node_at(worker->top)->left > 0) {
        size_t bytes = (size_t)(worker->end - worker->top);
        bool full = bytes >= tree->batch * tree->node_size;
        expand_top(tree, worker, full ? tree->batch : bytes / tree->node_size);
        if (poll_is_due(worker)) {
            FW_TRY(index == 0 ? report_progress(self, task)
                              : fw_check_deadline(self->pool->context));
            if (!is_needed(self, task)) {
                return FW_OK;
            }
        }
    }
    self->tasks[task] =
        (ida_task){worker->tested - before, worker->top == worker->end ? EMPTY : HOLDS_SOLUTION};
    return FW_OK;
}

static fw_status run_task(void *user, size_t worker, size_t turn) {
    fw_ida *self = user;
    size_t task = self->next_task + turn;
    fw_status status = is_needed(self, task) && self->tasks[task].state == UNSCANNED
                           ? scan_task(self, worker, task)
                           : FW_OK;
    if (status != FW_OK) {
        atomic_store(&self->stopped, true);
    } else if (self->tasks[task].state == HOLDS_SOLUTION) {
        note_solution(self, task);
    }
    return status;
}

/* Scans the next task. Once the pass has proved large, threads scan as many again as are done, up
 * to the first that holds a solution. */
static fw_status scan(fw_ida *self) {
    fw_context *context = self->pool->context;
    if (!self->scanners) {
        self->scanner_count = FW_MIN(fw_threads(context), FW_MAX_WORKERS);
        FW_TRY(FW_NEW_ZEROED(self->pool, self->scanners, self->scanner_count));
    }
    atomic_store(&self->first_known, self->task_count);
    if (self->nodes < NODES_ALONE || self->scanner_count == 1) {
        return run_task(self, 0, 0);
    }
    size_t count = FW_MAX(self->next_task, 16 * self->scanner_count);
    return fw_run_tasks(context,
                        &(fw_tasks){.run = run_task,
                                    .user = self,
                                    .count = FW_MIN(count, self->task_count - self->next_task),
                                    .workers = self->scanner_count});
}

/* Moves the walker on to its task's next solution, or to the end of the task. */
static fw_status walk(fw_ida *self, bool *found) {
    ida_worker *walker = &self->walker;
    for (*found = false; !*found && walker->top != walker->end;) {
        const fw_node *node = node_at(walker->top);
        if (node->left < self->length) {
            self->path[self->length - node->left - 1] = node->move;
        }
        *found = node->left == 0;
        if (*found) {
            walker->top += self->tree.node_size;
        } else {
            expand_top(&self->tree, walker, 1);
            FW_TRY(poll_is_due(walker) ? report_progress(self, self->next_task - 1) : FW_OK);
        }
    }
    return FW_OK;
}

static void begin_walk(fw_ida *self, size_t task) {
    size_t link = self->link_count - self->task_count + task;
    for (uint32_t depth = self->task_depth; depth-- > 0; link = self->links[link].parent) {
        self->path[depth] = self->links[link].move;
    }
    begin_task(self, &self->walker, task);
}

fw_status fw_ida_next(fw_ida *ida, uint64_t pause_at, const uint32_t **moves) {
    fw_ida *self = ida;
    fw_context *context = self->pool->context;
    for (*moves = NULL;;) {
        bool found;
        uint64_t before = self->walker.tested;
        fw_status status = walk(self, &found);
        self->nodes += self->walker.tested - before;
        if (status != FW_OK || found || self->next_task == self->task_count ||
            self->nodes > pause_at) {
            *moves = status == FW_OK && found ? self->path : NULL;
            return status;
        }
        const ida_task *task = &self->tasks[self->next_task];
        /* Without batches or threads, a scan would only do the walk's work twice. */
        bool worth_a_scan =
            self->tree.batch > 1 || (self->nodes >= NODES_ALONE && fw_threads(context) > 1);
        if (task->state == UNSCANNED && worth_a_scan) {
            FW_TRY(scan(self));
        }
        if (task->state == EMPTY) {
            self->nodes += task->nodes;
        } else {
            begin_walk(self, self->next_task);
        }
        self->next_task++;
    }
}

double fw_ida_share_done(const fw_ida *ida) {
    return ida->task_count ? (double)ida->next_task / (double)ida->task_count : 1;
}

uint64_t fw_ida_nodes(const fw_ida *ida) {
    return ida->nodes;
}
