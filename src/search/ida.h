/* One pass of IDA* (Korf, 1985): a depth-first search for the solutions of one exact length, which
 * leaves a branch as soon as a lower bound shows that it cannot finish in the moves left.
 *
 * The domain gives a tree, and does all its pruning in `expand`. That takes several nodes at once,
 * so that it can prefetch: a lookup in a large table then costs a few nanoseconds, not a hundred.
 *
 * The top of the tree is cut into tasks, in the order of the moves. Threads scan the tasks in
 * batches, only to learn which of them hold a solution. The first that does is then walked a node
 * at a time. So solutions come in the order of the moves, whatever the threads. */
#ifndef FW_SEARCH_IDA_H
#define FW_SEARCH_IDA_H

#include "base/context.h"

/* The first member of a domain's node. A node with no moves left is a solution. */
typedef struct fw_node {
    uint32_t left;
    uint32_t move; /* the one that led here */
} fw_node;

typedef struct fw_tree {
    const void *self;
    size_t node_size;     /* a multiple of 8 */
    size_t most_children; /* of one node */
    size_t batch;         /* the most nodes that `expand` is given */
    size_t scratch_size;  /* bytes, for each thread */
    /* Writes the root of the search for solutions of `length` moves. False if there are surely
     * none. */
    bool (*root)(const void *self, uint32_t length, void *node, void *scratch);
    /* Writes the children that may still finish in time: parent after parent, and each one's in the
     * order of the moves. No parent has fewer moves left than one before it. Returns their number,
     * and adds those that it tested to `*tested`. */
    size_t (*expand)(const void *self, const void *parents, size_t count, void *children,
                     void *scratch, uint64_t *tested);
} fw_tree;

typedef struct fw_ida fw_ida;

/* Starts a pass. It lives in the pool, and borrows all that the tree points to. */
fw_status fw_ida_open(fw_pool *pool, const fw_tree *tree, uint32_t length, fw_ida **ida);

/* Gives the moves of the next solution, which last until the next call. It gives NULL at the end,
 * or to pause after a task that takes fw_ida_nodes past `pause_at`. A failure ends the pass. */
fw_status fw_ida_next(fw_ida *ida, uint64_t pause_at, const uint32_t **moves);

/* The share of the tasks that are done. After NULL, 1 means the end. */
double fw_ida_share_done(const fw_ida *ida);

/* The nodes tested up to the last solution given, or to the end. Threads do not change it. */
uint64_t fw_ida_nodes(const fw_ida *ida);

#endif
