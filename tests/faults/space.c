#include "scripts.h"

space_case space_in(maze *graph, unsigned with, fw_store store) {
    space_case made = {.space = maze_space(graph, with), .store = store};
    uint32_t *depths = NULL;
    for (size_t reached = 0; reached < graph->shape.nodes / 2;) {
        free(depths);
        made.ends = random_nodes(graph, 1);
        depths = plain_depths(graph, &made.ends, false);
        reached = 0;
        for (uint32_t node = 0, deepest = 0; node < graph->shape.nodes; node++) {
            reached += depths[node] != NOWHERE;
            if (depths[node] != NOWHERE && depths[node] > deepest) {
                deepest = depths[node];
                write_node(graph, made.ends.states, 1, node);
            }
        }
    }
    free(depths);
    return made;
}

void path_script(fw_context *context, const void *user) {
    space_case chosen = *(const space_case *)user;
    fw_space_query query = {.starts = chosen.ends.states,
                            .start_count = 1,
                            .goals = chosen.ends.states + chosen.space.state_size,
                            .goal_count = 1,
                            .store = chosen.store};
    fw_result *result;
    if (chosen.store == FW_STORE_AUTO) {
        MAKE(result, fw_space_path(context, &chosen.space, query.starts, query.goals, &result));
    } else {
        MAKE(result,
             fw_space_search(context, &chosen.space, SIZED(query), SIZED(chosen.options), &result));
    }
    REQUIRE(fw_result_outcome(result) == FW_FOUND);
    finish_result(context, result, chosen.options.all);
}

static fw_status note_states(void *space, const void *states, size_t count) {
    note(states, count * ((const fw_space *)space)->state_size);
    return FW_OK;
}

static void finish_exploration(fw_context *context, fw_exploration *exploration, fw_space space) {
    REQUIRE(fw_result_outcome(fw_exploration_result(exploration)) == FW_FOUND);
    SURVIVE(fw_exploration_states(context, exploration, note_states, &space));
    note_result(fw_exploration_result(exploration));
    fw_exploration_free(exploration);
}

static fw_exploration *explore(fw_context *context, const space_case *chosen,
                               fw_explore_options options) {
    fw_exploration *exploration;
    options.store = chosen->store;
    MAKE(exploration,
         fw_explore(context, &chosen->space, chosen->ends.states, 1, SIZED(options), &exploration));
    return exploration;
}

void explore_script(fw_context *context, const void *user) {
    const space_case *chosen = user;
    finish_exploration(context, explore(context, chosen, (fw_explore_options){0}), chosen->space);
}

/* Each try gets the tape from its start. */
static tape *emptied(tape *saved) {
    saved->size = 0;
    return saved;
}

static fw_status resume(fw_context *context, const space_case *chosen, tape saved,
                        fw_explore_options options, fw_exploration **exploration) {
    options.resume = tape_read;
    options.user = &saved;
    return fw_explore(context, &chosen->space, NULL, 0, SIZED(options), exploration);
}

/* Resumed with the same bound, it has done no work yet when it is asked for its states. */
void resume_script(fw_context *context, const void *user) {
    const space_case *chosen = user;
    tape saved = {0};
    fw_explore_options bounds[] = {{.bounded = true, .max_depth = 3}, {0}};
    fw_exploration *exploration = explore(context, chosen, bounds[0]);
    SURVIVE(fw_exploration_save(context, exploration, tape_write, emptied(&saved)));
    finish_exploration(context, exploration, chosen->space);
    for (size_t at = 0; at < 2; at++) {
        MAKE(exploration, resume(context, chosen, saved, bounds[at], &exploration));
        finish_exploration(context, exploration, chosen->space);
    }
    free(saved.bytes);
}
