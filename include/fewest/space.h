/* Your own state space: shortest paths in it, and its layers.
 *
 * A state is a fixed number of bytes. Two states are the same when their bytes are, so zero any
 * padding. Callbacks get states in packed arrays, aligned as an array of any type of that size is.
 * They must give the same answer each time, and may be asked about a state more than once. One
 * that returns anything but FW_OK ends the call with FW_ERROR_CALLBACK. */
#ifndef FEWEST_SPACE_H
#define FEWEST_SPACE_H

#include "fewest/search.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Where a callback puts the states that it yields. It lasts for that call. */
typedef struct fw_sink fw_sink;

/* Copies `count` states into the sink. A failure (MEMORY, LIMIT) is remembered and reported by the
 * search, whatever the callback returns. Cost: the copy. */
FW_API fw_status fw_sink_put(fw_sink *sink, const void *states, size_t count);

/* Makes room for `count` states, which the callback must write before it next uses the sink.
 * Returns their address, or NULL on a failure, which the search will report. Cost: constant,
 * amortised. */
FW_API void *fw_sink_extend(fw_sink *sink, size_t count);

/* Yields every state one move from any of `count` states. Repeats do no harm. */
typedef fw_status fw_expand(void *user, size_t worker, const void *states, size_t count,
                            fw_sink *sink);

/* Tests `count` states, and sets answers[i] for each state i. */
typedef fw_status fw_test(void *user, size_t worker, const void *states, size_t count,
                          bool *answers);

/* Given instead of a rank, for a move that cannot be made from that state. */
#define FW_NO_RANK UINT64_MAX

/* Given instead of a heuristic's bound, for a state that cannot reach any goal. */
#define FW_DEAD_END UINT64_MAX

/* The most states or ranks that any callback is given at once. */
#define FW_MAX_BATCH 256

typedef struct fw_space {
    size_t struct_size;
    size_t state_size; /* in bytes; required */
    void *user;        /* passed to every callback */
    fw_expand *expand; /* successors; required */

    /* Either of these allows a search from both ends. Without them moves are one-way. */
    fw_expand *expand_back; /* predecessors */
    bool reversible;        /* a promise that every move can be undone by one move */

    fw_test *forbidden; /* states that no path may contain, not even as its ends */

    /* Callbacks run on several threads at once, each with its own `worker` below this number.
     * 1 keeps them all on the calling thread. Default: the context's threads. */
    size_t max_workers;

    /* A ranking pairs states one to one with all the numbers below rank_count, so a search needs
     * only 2 bits a state. It must cover the starts, the goals, and every state one move from a
     * ranked state, unless they are forbidden. Give `rank_count`, `rank` and `unrank` together, or
     * none of them. */
    uint64_t rank_count;
    fw_status (*rank)(void *user, size_t worker, const void *states, size_t count, uint64_t *ranks);
    fw_status (*unrank)(void *user, size_t worker, const uint64_t *ranks, size_t count,
                        void *states);

    /* An optional fast path in place of unrank, expand and rank, for a ranked space whose moves are
     * numbered below move_count. For each m below `moves` and i below `count`, it sets
     * next[m * count + i] to the rank after move `first + m` from ranks[i], or to FW_NO_RANK. It
     * may ignore `forbidden`. */
    size_t move_count;
    fw_status (*move_ranks)(void *user, size_t worker, const uint64_t *ranks, size_t count,
                            size_t first, size_t moves, uint64_t *next);

    /* Optional. Sets bounds[i] to no more than the fewest moves from state i to a goal of the
     * query, or to FW_DEAD_END. It need not be consistent. fw_space_search then runs A* on the
     * calling thread, which gives the same answer. It searches breadth first instead if you ask for
     * layers, the ranked store or a breadth-first method. FW_METHOD_GUIDED always runs A*.
     * fw_explore ignores the heuristic. */
    fw_status (*heuristic)(void *user, size_t worker, const void *states, size_t count,
                           uint64_t *bounds);
} fw_space;

/* How the visited states are held. */
typedef enum fw_store {
    FW_STORE_AUTO = 0,   /* chosen for memory and speed; fw_result_method says which and why */
    FW_STORE_HASHED = 1, /* whole states in a hash set */
    FW_STORE_RANKED = 2  /* bits indexed by rank; a search for a path needs reversible moves */
} fw_store;

typedef struct fw_space_query {
    size_t struct_size;
    const void *starts; /* a packed array, as `goals` is */
    size_t start_count;
    const void *goals;
    size_t goal_count;
    fw_test *is_goal; /* instead of `goals`; it gets the space's `user` */
    fw_store store;
} fw_space_query;

/* Finds the fewest moves from any start to any goal. The caller frees the result, which borrows
 * nothing. Paths are ordered by their start's place in `starts`, then at each step by the order in
 * which `expand` yields the successors of one state; the result shows the first.
 * Errors: ARGUMENT, MEMORY, CALLBACK. Cost: time and memory proportional to the states visited. */
FW_API fw_status fw_space_search(fw_context *context, const fw_space *space,
                                 const fw_space_query *query, const fw_search_options *options,
                                 fw_result **result);

/* The one-call form: from one start to one goal, with every default. The caller frees the result.
 * Errors and cost: as fw_space_search. */
FW_API fw_status fw_space_path(fw_context *context, const fw_space *space, const void *start,
                               const void *goal, fw_result **result);

/* The layers found so far from some starts, and the states of the newest layer. One thread uses it
 * at a time. */
typedef struct fw_exploration fw_exploration;

/* The callbacks below run on the calling thread. Their status is passed on as it is, so
 * FW_ERROR_CANCELLED stops the work as the cancel callback does. */
typedef fw_status fw_take_states(void *user, const void *states, size_t count);
typedef fw_status fw_write_bytes(void *user, const void *bytes, size_t size);
typedef fw_status fw_read_bytes(void *user, void *bytes, size_t size); /* all of them, or fail */

typedef struct fw_explore_options {
    size_t struct_size;
    bool bounded; /* stop after layer max_depth, which may be 0 */
    uint64_t max_depth;
    fw_store store;
    /* Called for each layer once it is complete, from layer 0. It may pass the exploration, with
     * the same context, to any function below but fw_exploration_free. */
    fw_status (*visit)(void *user, fw_exploration *exploration, const fw_layer *layer);
    /* Reads what fw_exploration_save wrote for this space, to go on from there. The starts and
     * `store` are then ignored, and the layers that were saved are not visited again. */
    fw_read_bytes *resume;
    void *user; /* passed to `visit` and `resume` */
} fw_explore_options;

/* Grows layers from the starts until none is left, the bound is reached, or it is stopped. The
 * caller frees the exploration, which borrows the space's `user`. Errors: ARGUMENT, MEMORY,
 * CALLBACK, and what `visit` and `resume` return. Cost: time proportional to the moves made. The
 * ranked store takes at most 3 bits a rank. The hashed store holds the last three layers, or every
 * layer if moves are not reversible. */
FW_API fw_status fw_explore(fw_context *context, const fw_space *space, const void *starts,
                            size_t start_count, const fw_explore_options *options,
                            fw_exploration **exploration);

/* Frees an exploration. NULL is allowed. */
FW_API void fw_exploration_free(fw_exploration *exploration);

/* The figures so far, which belong to the exploration: fw_result_layers has each complete layer,
 * fw_result_visited their total and fw_result_at_least the depth of the last. The outcome is
 * FW_FOUND if the layers ran out or reached the bound, and FW_NONE if no start was allowed. */
FW_API const fw_result *fw_exploration_result(const fw_exploration *exploration);

/* Hands the states of the last complete layer to `take`, in batches. When the exploration has
 * finished, those are the farthest states. The order depends on the store but not on the threads.
 * Errors: ARGUMENT, MEMORY, LIMIT, CANCELLED, CALLBACK, and what `take` returns. Cost: proportional
 * to the layer's size. */
FW_API fw_status fw_exploration_states(fw_context *context, fw_exploration *exploration,
                                       fw_take_states *take, void *user);

/* Writes all that is needed to resume after the last complete layer, in this machine's byte order.
 * The caller must guard the bytes against damage and against use with another space.
 * Errors: ARGUMENT, CANCELLED, and what `write` returns. Cost: proportional to the memory in
 * use. */
FW_API fw_status fw_exploration_save(fw_context *context, fw_exploration *exploration,
                                     fw_write_bytes *write, void *user);

#ifdef __cplusplus
}
#endif
#endif
