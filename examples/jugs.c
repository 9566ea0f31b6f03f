/* Measure 4 litres with a 3-litre jug and a 5-litre jug: one-way moves, and a test for the goal. */
#include <fewest/space.h>
#include <stdio.h>

typedef struct jugs {
    int small, large;
} jugs;

static fw_status pour(void *user, size_t worker, const void *states, size_t count, fw_sink *sink) {
    (void)user, (void)worker;
    for (const jugs *now = states; count > 0; now++, count--) {
        int all = now->small + now->large;
        int small = all < 3 ? all : 3;
        int large = all < 5 ? all : 5;
        jugs next[] = {{3, now->large}, {now->small, 5},      {0, now->large},
                       {now->small, 0}, {small, all - small}, {all - large, large}};
        fw_sink_put(sink, next, 6);
    }
    return FW_OK;
}

static fw_status has_four(void *user, size_t worker, const void *states, size_t count, bool *yes) {
    (void)user, (void)worker;
    for (size_t at = 0; at < count; at++) {
        yes[at] = ((const jugs *)states)[at].large == 4;
    }
    return FW_OK;
}

int main(void) {
    fw_space space = {.struct_size = sizeof space, .state_size = sizeof(jugs), .expand = pour};
    fw_space_query query = {.struct_size = sizeof query,
                            .starts = &(jugs){0, 0},
                            .start_count = 1,
                            .is_goal = has_four};
    fw_result *result;
    if (fw_space_search(NULL, &space, &query, NULL, &result) != FW_OK) {
        return 1;
    }
    const jugs *state;
    for (uint64_t step = 0; (state = fw_result_state(result, step)); step++) {
        printf("%d %d\n", state->small, state->large);
    }
    fw_result_free(result);
    return 0;
}
