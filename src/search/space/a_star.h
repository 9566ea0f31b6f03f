/* Shortest paths in a user's space that has a heuristic. */
#ifndef FW_SEARCH_SPACE_A_STAR_H
#define FW_SEARCH_SPACE_A_STAR_H

#include "search/result.h"
#include "search/space/model.h"

/* Completes the result for a checked query, with the graph of shortest paths in `pool`. */
fw_status fw_space_a_star(fw_result *result, fw_pool *pool, fw_model *model,
                          const fw_space_query *query);

#endif
