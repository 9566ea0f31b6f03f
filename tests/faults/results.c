#include "scripts.h"

static bool note_edge(void *user, const fw_edge *edge) {
    note(&edge->step, sizeof edge->step);
    note_text(edge->from_text);
    note_text(edge->to_text);
    return --*(int *)user > 0;
}

void list_paths(fw_context *context, const void *result) {
    fw_paths *paths;
    bool more = true;
    MAKE(paths, fw_paths_create(context, result, &paths));
    for (size_t nth = 0; more && nth < 4; nth++) {
        SURVIVE(fw_paths_next(context, paths, &more));
        for (uint64_t step = 0; fw_paths_state(paths, step); step++) {
            note(fw_paths_state(paths, step), 1);
            note_text(fw_paths_text(paths, step));
        }
    }
    fw_paths_free(paths);
    SURVIVE(fw_result_edges(context, result, note_edge, &(int){60}));
}

void finish_result(fw_context *context, fw_result *result, bool all) {
    REQUIRE(fw_result_outcome(result) <= FW_NONE);
    if (all) {
        list_paths(context, result);
    }
    note_result(result);
    fw_result_free(result);
}
