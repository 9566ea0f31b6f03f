/* A search from the goals until it reaches the start. The best routes are then exactly those whose
 * every step lowers the distance to the goals by the step's own length. */
#ifndef FW_GRID_ROUTE_FROM_GOAL_H
#define FW_GRID_ROUTE_FROM_GOAL_H

#include "grid/route/map.h"

/* Once it is solved it no longer refers to the map. */
typedef struct fw_goal_search {
    fw_padded_grid padded;
    /* By place: a settled cell's distance to the goals, modulo a number that is more than two
     * steps. Where steps are too long for that, the low bits of its whole part are kept too. */
    uint64_t *residues;
    uint32_t *wholes;
    uint64_t step_residues[FW_MAX_KINDS];
    bool found;
    uint64_t at_least; /* a lower bound on the length of a route */
    uint64_t visited;
} fw_goal_search;

/* It gives up, without having found a route, once `at_least` passes `most`. */
fw_status fw_search_from_goal(fw_pool *pool, const fw_map *map, fw_route_ends ends, uint64_t most,
                              fw_goal_search *search);

/* For fw_search_from_goal, in a_star.c: the same on a map that fw_is_even_plane,
 * once the search has its grid and its room for residues. */
fw_status fw_a_star(fw_pool *pool, const fw_map *map, fw_route_ends ends, uint64_t most,
                    fw_goal_search *search);

/* Lists the cells that follow one on a best route, in order and at most so many. */
fw_status fw_next_route_cells(const fw_goal_search *search, const size_t *cell, size_t most,
                              fw_state_list *out);

/* No step is longer than this. */
static inline uint64_t fw_longest_step(const fw_padded_grid *padded) {
    fw_length step =
        padded->kinds > 0 ? padded->step_lengths[padded->kinds - 1] : (fw_length){1, 0};
    return step.whole + (step.fraction > 0);
}

#endif
