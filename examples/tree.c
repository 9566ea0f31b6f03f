/* A binary tree, level by level: an exploration with a visitor. A state is a node's index. */
#include <fewest/space.h>
#include <stdio.h>

static const struct {
    int value, left, right; /* 0: no child */
} NODES[] = {{3, 1, 2}, {9, 0, 0}, {20, 3, 4}, {15, 0, 0}, {7, 0, 0}};

static fw_status descend(void *user, size_t worker, const void *states, size_t count,
                         fw_sink *sink) {
    (void)user, (void)worker;
    for (const int *node = states; count > 0; node++, count--) {
        fw_sink_put(sink, &NODES[*node].left, NODES[*node].left != 0);
        fw_sink_put(sink, &NODES[*node].right, NODES[*node].right != 0);
    }
    return FW_OK;
}

static fw_status print_values(void *user, const void *states, size_t count) {
    for (const int *node = states; count > 0; node++, count--) {
        fprintf(user, " %d", NODES[*node].value);
    }
    return FW_OK;
}

static fw_status print_level(void *user, fw_exploration *exploration, const fw_layer *layer) {
    fprintf(user, "level %d:", (int)layer->depth);
    fw_status status = fw_exploration_states(NULL, exploration, print_values, user);
    fprintf(user, "\n");
    return status;
}

int main(void) {
    fw_space tree = {.struct_size = sizeof tree, .state_size = sizeof(int), .expand = descend};
    fw_explore_options options = {
        .struct_size = sizeof options, .visit = print_level, .user = stdout};
    fw_exploration *exploration;
    fw_status status = fw_explore(NULL, &tree, &(int){0}, 1, &options, &exploration);
    fw_exploration_free(exploration);
    return status != FW_OK;
}
