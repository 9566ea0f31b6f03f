/* Says in a cuber's words why a 3x3x3 cannot be solved. Every turn flips an even number of edges,
 * twists the corners by whole turns in all, and makes an even permutation of edges and corners
 * together. A cube that keeps those three laws can be solved. */
#include <stdio.h>

#include "puzzle/cube/cube.h"
#include "puzzle/cube/stickers.h"

typedef struct cube_sums {
    int flips;
    int twists;
    int inversions;
} cube_sums;

static cube_sums sums_of(const uint8_t *position) {
    cube_sums sums = {0};
    for (size_t slot = 0; slot < FW_FIRST_CENTRE; slot++) {
        bool edge = slot < FW_FIRST_CORNER;
        *(edge ? &sums.flips : &sums.twists) += position[FW_FIRST_CENTRE + slot];
        for (size_t before = edge ? 0 : FW_FIRST_CORNER; before < slot; before++) {
            sums.inversions += position[before] > position[slot];
        }
    }
    return sums;
}

bool fw_breaks_cube_laws(fw_result *result, const fw_puzzle *puzzle, const uint8_t *position) {
    if (!puzzle->cube || puzzle->cube->layers != 3) {
        return false;
    }
    cube_sums own = sums_of(position);
    cube_sums goal = sums_of(puzzle->solved);
    int twist = (own.twists + 2 * goal.twists) % 3;
    char faults[160];
    (void)snprintf(faults, sizeof faults, "%s%s%s%s",
                   (own.flips + goal.flips) % 2 ? " and an edge is flipped" : "",
                   twist ? " and a corner is twisted " : "",
                   (const char *[]){"", "clockwise", "anticlockwise"}[twist],
                   (own.inversions + goal.inversions) % 2
                       ? " and two edges or two corners are swapped (the parity is odd)"
                       : "");
    if (*faults) {
        (void)fw_result_none(result, "%s, which no turns can undo", faults + strlen(" and "));
    }
    return *faults != '\0';
}
