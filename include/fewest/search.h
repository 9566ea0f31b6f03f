/* The options and the result that all searches share: locks, ladders, routes, puzzles, spaces. */
#ifndef FEWEST_SEARCH_H
#define FEWEST_SEARCH_H

#include "fewest/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum fw_outcome {
    FW_FOUND = 0,    /* the search finished, and its answer is exact */
    FW_NONE = 1,     /* it is proved that there is no path */
    FW_LIMIT = 2,    /* a budget stopped it; fw_result_at_least gives a lower bound */
    FW_CANCELLED = 3 /* the cancel callback stopped it; there is a lower bound too */
} fw_outcome;

typedef enum fw_method {
    FW_METHOD_AUTO = 0,      /* the fastest for the problem */
    FW_METHOD_ONE_SIDED = 1, /* breadth first from the start */
    FW_METHOD_TWO_SIDED = 2, /* breadth first from both ends, growing the cheaper side */
    FW_METHOD_GUIDED = 3     /* led by a heuristic: for locks, puzzles and spaces that have one */
} fw_method;

typedef enum fw_side {
    FW_FORWARD = 0, /* from the start */
    FW_BACKWARD = 1 /* from the goal */
} fw_side;

/* A layer of a breadth-first search: all the states at one distance from an end. */
typedef struct fw_layer {
    fw_side side;
    uint64_t depth; /* moves from that side's end */
    uint64_t size;  /* states */
} fw_layer;

/* One pass of a depth-first search (IDA*), which looks for a path of exactly `depth` moves. */
typedef struct fw_iteration {
    uint64_t depth;
    uint64_t nodes; /* the states whose lower bound it worked out */
} fw_iteration;

/* A pruning table: the distances in a simpler puzzle, which are lower bounds in the real one. */
typedef struct fw_table_figures {
    char pattern[128]; /* what the simpler puzzle keeps, for people; the wording may change */
    uint64_t entries;
    uint64_t bytes;
    double mean_depth;
    uint64_t lookups; /* the most for one state, counting symmetries and the inverse */
    bool loaded;      /* it was loaded from a table store, not built */
} fw_table_figures;

typedef struct fw_search_options {
    size_t struct_size;
    fw_method method;
    uint64_t max_moves; /* look no further than this many moves; default: no bound */
    bool layers;        /* record each layer's size; AUTO then prefers a method that has layers */
    bool count;         /* count the shortest paths */
    bool all;           /* keep the graph of shortest paths, for fw_paths_create and
                           fw_result_edges; the result then borrows the thing searched */
    double time_limit;  /* seconds, after which the outcome is FW_LIMIT; INFINITY for none, which
                           is the default of all but fw_puzzle_solve */
} fw_search_options;

/* The answer of one search. It is immutable. Its accessors cannot fail and take constant time, and
 * what they return belongs to the result. */
typedef struct fw_result fw_result;

/* Frees a result. NULL is allowed. */
FW_API void fw_result_free(fw_result *result);

/* How the search ended. */
FW_API fw_outcome fw_result_outcome(const fw_result *result);

/* The fewest moves, or -1 unless the outcome is FW_FOUND. */
FW_API int64_t fw_result_moves(const fw_result *result);

/* No path has fewer moves than this. */
FW_API uint64_t fw_result_at_least(const fw_result *result);

/* The path's state after `step` moves, from 0 (the start) to the number of moves, in the form that
 * the search's own header describes. NULL for any other step, and when there is no path. */
FW_API const void *fw_result_state(const fw_result *result, uint64_t step);

/* The same state as text: a code or a word. NULL too where the domain's states have no text. */
FW_API const char *fw_result_text(const fw_result *result, uint64_t step);

/* The number of shortest paths in decimal; NULL unless asked for and the search finished. */
FW_API const char *fw_result_count(const fw_result *result);

/* Why there is no path or why the search stopped, in one line; "" when there is nothing to add. */
FW_API const char *fw_result_reason(const fw_result *result);

/* Whether it was the time limit that stopped the search. */
FW_API bool fw_result_timed_out(const fw_result *result);

/* The method that ran, in a few words for people; the wording may change. */
FW_API const char *fw_result_method(const fw_result *result);

/* The number of states that the search visited. */
FW_API uint64_t fw_result_visited(const fw_result *result);

/* The layers in the order they were grown, and their number; none unless they were asked for. */
FW_API const fw_layer *fw_result_layers(const fw_result *result, size_t *count);

/* The passes of a depth-first search, and their number; none if there was no such search. */
FW_API const fw_iteration *fw_result_iterations(const fw_result *result, size_t *count);

/* The pruning tables that the last of those passes used, and their number. */
FW_API const fw_table_figures *fw_result_tables(const fw_result *result, size_t *count);

#ifdef __cplusplus
}
#endif
#endif
