/* Defines a puzzle, counts its positions at each depth, and solves one of them. */
#include <inttypes.h>
#include <stdio.h>

#include <fewest/puzzle.h>

static fw_status print_layer(void *user, fw_exploration *exploration, const fw_layer *layer) {
    (void)user;
    (void)exploration;
    printf("depth %" PRIu64 ": %" PRIu64 "\n", layer->depth, layer->size);
    return FW_OK;
}

int main(void) {
    /* Five beads on a ring: turn the ring, or swap the first two. No bead has a twist. */
    const fw_puzzle_set beads = {.name = "beads", .slots = 5};
    const uint8_t turn[10] = {1, 2, 3, 4, 0};
    const uint8_t swap[10] = {1, 0, 2, 3, 4};
    const fw_puzzle_move moves[] = {{.name = "T", .effect = turn}, {.name = "S", .effect = swap}};
    const fw_puzzle_options options = {.struct_size = sizeof options,
                                       .sets = &beads,
                                       .set_count = 1,
                                       .moves = moves,
                                       .move_count = 2};
    const fw_explore_options exploring = {.struct_size = sizeof exploring, .visit = print_layer};
    const uint8_t reversed[10] = {4, 3, 2, 1, 0};

    fw_puzzle *puzzle;
    fw_exploration *exploration = NULL;
    fw_result *result = NULL;
    bool worked = fw_puzzle_create(NULL, &options, &puzzle) == FW_OK &&
                  fw_puzzle_explore(NULL, puzzle, &exploring, &exploration) == FW_OK &&
                  fw_puzzle_solve(NULL, puzzle, reversed, NULL, &result) == FW_OK;
    if (worked) {
        printf("reversed:");
        for (int64_t step = 1; step <= fw_result_moves(result); step++) {
            printf(" %s", fw_result_text(result, (uint64_t)step));
        }
        printf("\n");
    }
    fw_result_free(result);
    fw_exploration_free(exploration);
    fw_puzzle_free(puzzle);
    return !worked;
}
