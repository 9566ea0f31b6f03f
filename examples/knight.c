/* A knight on an endless board: a search from both ends, and the number of shortest paths. */
#include <fewest/space.h>
#include <stdio.h>

typedef struct square {
    int32_t x, y;
} square;

static fw_status jump(void *user, size_t worker, const void *states, size_t count, fw_sink *sink) {
    static const square JUMPS[] = {{1, 2},   {2, 1},   {2, -1}, {1, -2},
                                   {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}};
    (void)user, (void)worker;
    const square *from = states;
    square *to = fw_sink_extend(sink, count * 8);
    for (size_t at = 0; to && at < count * 8; at++) {
        to[at] = (square){from[at / 8].x + JUMPS[at % 8].x, from[at / 8].y + JUMPS[at % 8].y};
    }
    return FW_OK;
}

int main(void) {
    fw_space board = {.struct_size = sizeof board,
                      .state_size = sizeof(square),
                      .expand = jump,
                      .reversible = true};
    fw_space_query query = {.struct_size = sizeof query,
                            .starts = &(square){0, 0},
                            .start_count = 1,
                            .goals = &(square){100, 100},
                            .goal_count = 1};
    fw_search_options options = {.struct_size = sizeof options, .count = true};
    fw_result *result;
    if (fw_space_search(NULL, &board, &query, &options, &result) != FW_OK) {
        return 1;
    }
    if (fw_result_outcome(result) == FW_FOUND) {
        printf("%d moves, in %s ways\n", (int)fw_result_moves(result), fw_result_count(result));
    }
    fw_result_free(result);
    return 0;
}
