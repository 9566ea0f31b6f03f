/* Every shortest path of a result whose search had options.all. The result, and the thing that was
 * searched, must outlive these calls. Many threads may read one result at once. */
#ifndef FEWEST_PATHS_H
#define FEWEST_PATHS_H

#include "fewest/search.h"

#ifdef __cplusplus
extern "C" {
#endif

/* An iterator over the paths, in sorted order. One thread uses it at a time. */
typedef struct fw_paths fw_paths;

/* Starts before the first path; the caller frees it with fw_paths_free. A result with no path gives
 * an empty list. Errors: ARGUMENT (the search lacked options.all), MEMORY, LIMIT.
 * Cost: memory for one path and the choices along it, however many paths there are. */
FW_API fw_status fw_paths_create(fw_context *context, const fw_result *result, fw_paths **paths);

/* Frees an iterator. NULL is allowed. */
FW_API void fw_paths_free(fw_paths *paths);

/* Moves to the next path, and sets `more` to whether there was one. After a failure the call may be
 * repeated. Errors: MEMORY, LIMIT, CANCELLED. Cost: proportional to the states that change. */
FW_API fw_status fw_paths_next(fw_context *context, fw_paths *paths, bool *more);

/* As fw_result_state, for the current path; it lasts until fw_paths_next. */
FW_API const void *fw_paths_state(const fw_paths *paths, uint64_t step);

/* As fw_result_text, for the current path; it lasts until fw_paths_next. */
FW_API const char *fw_paths_text(const fw_paths *paths, uint64_t step);

/* One move of a shortest path. The texts are NULL where states have none. */
typedef struct fw_edge {
    uint64_t step; /* the moves from the start to `from` */
    const void *from;
    const void *to;
    const char *from_text;
    const char *to_text;
} fw_edge;

/* Calls `visit` once for each move that lies on a shortest path, step by step, until it returns
 * false. The edge lasts for that call. Errors: ARGUMENT, MEMORY, LIMIT, CANCELLED.
 * Cost: proportional to those moves; memory for the states of two steps. */
FW_API fw_status fw_result_edges(fw_context *context, const fw_result *result,
                                 bool (*visit)(void *user, const fw_edge *edge), void *user);

#ifdef __cplusplus
}
#endif
#endif
