/* The built-in cubes, cube2 and cube3. They are ordinary twisty puzzles, held so that one part
 * stays still: the centres of cube3, and the corner DLB of cube2. */
#ifndef FW_PUZZLE_CUBE_CUBE_H
#define FW_PUZZLE_CUBE_CUBE_H

#include "puzzle/model.h"

typedef struct fw_cube {
    size_t layers;
    const char *const *names; /* of the slots that a position has */
    size_t slots;
} fw_cube;

/* Builds the cube of 2 or 3 layers, as fw_twisty_build does. */
fw_status fw_cube_build(fw_puzzle *puzzle, size_t layers, fw_puzzle_options options);

/* turns.c: fw_puzzle_apply, for a position that has been checked. */
fw_status fw_cube_apply(fw_context *context, const fw_cube *cube, const char *moves,
                        uint8_t *position);

/* facelets.c */
static inline size_t fw_facelet_count(const fw_cube *cube) {
    return 6 * cube->layers * cube->layers;
}
/* The number of symbols in a text, without those that only part them. */
size_t fw_count_facelets(const char *text);
fw_status fw_read_facelets(fw_context *context, const fw_cube *cube, const char *text,
                           uint8_t *position);

/* laws.c: gives the result the outcome "none" if the puzzle is cube3 and no turns can solve it. */
bool fw_breaks_cube_laws(fw_result *result, const fw_puzzle *puzzle, const uint8_t *position);

#endif
