/* The graph of shortest paths in a user's space. It is stored, so that a result needs neither the
 * visited sets nor the user's callbacks once the search has returned. */
#ifndef FW_SEARCH_SPACE_GRAPH_H
#define FW_SEARCH_SPACE_GRAPH_H

#include "search/result.h"
#include "search/space/visited.h"

/* The reasons for having no path that the methods share. */
#define FW_NO_START_ALLOWED "there is no start that is not forbidden"
#define FW_NO_GOAL_ALLOWED "there is no goal that is not forbidden"
#define FW_NO_GOAL_REACHED "no state that can be reached is a goal"

/* Whether a state that can be reached in `step` moves lies there on a shortest path. Unless a count
 * or all paths are wanted, it need be true only along the first path. */
typedef fw_status fw_on_path(const void *user, const void *state, uint64_t step, bool *answer);

/* Completes a result whose number of moves is known, with the graph in `pool`. */
fw_status fw_trace_paths(fw_result *result, fw_pool *pool, fw_model *model,
                         const fw_space_query *query, fw_on_path *on_path, const void *user);

typedef struct fw_meeting {
    fw_visited *visited[2]; /* with a goal test there is no backward one */
    fw_state_set states;    /* where the forward frontier met the other side */
} fw_meeting;

/* The same, after a breadth-first search. It adds to the meeting's states. */
fw_status fw_trace_meeting(fw_result *result, fw_pool *pool, fw_meeting *meeting,
                           const fw_space_query *query);

/* Adds to the set those states of a batch whose answer is true. */
fw_status fw_add_where(fw_state_set *set, const void *states, const bool *answers, size_t count);

#endif
