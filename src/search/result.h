/* The fields of a result, and the wrapper that every public search runs in. */
#ifndef FW_SEARCH_RESULT_H
#define FW_SEARCH_RESULT_H

#include "base/context.h"
#include "fewest/search.h"
#include "search/shortest.h"

struct fw_result {
    fw_pool pool;
    fw_search_options options;
    fw_outcome outcome;
    uint64_t at_least; /* the number of moves, once found */
    uint64_t visited;
    const char *method;
    char reason[256];
    fw_layer *layers;
    size_t layer_count;
    fw_iteration *iterations;
    size_t iteration_count;
    fw_table_figures *tables;
    size_t table_count;
    bool timed_out;

    fw_shortest shortest; /* usable after the call only with options.all */
    char *states;         /* the path, shortest.state_size bytes a state */
    char *texts;          /* and shortest.text_size bytes a text */
    const char *count;
};

/* A domain's search. It fills in the result; `work` is for memory that only the search needs. */
typedef fw_status fw_search_body(fw_result *result, fw_pool *work, const void *query);

/* Runs a body with a fresh result. A body that fails with LIMIT or CANCELLED has not failed: that
 * becomes the outcome, with the lower bound that the body had reached. With options.all, `work` is
 * the result's own pool, so that the graph of shortest paths lives as long as the result. */
fw_status fw_search_run(fw_context *context, const fw_search_options *options, fw_search_body *body,
                        const void *query, fw_result **result);

/* Turns a LIMIT or CANCELLED status into that outcome, as fw_search_run does. */
fw_status fw_result_settle(fw_result *result, fw_status status);

/* Ends in the outcome "none", with a reason for people. */
fw_status fw_result_none(fw_result *result, const char *format, ...) FW_PRINTF(2);

/* Raises the lower bound, and fails with LIMIT once it has passed options.max_moves. */
fw_status fw_result_raise_bound(fw_result *result, uint64_t at_least);

#endif
