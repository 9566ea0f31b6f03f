#include "puzzle/cube/cube.h"

#include "puzzle/cube/stickers.h"

static const char *const FREE_CORNERS[] = {"UFR", "URB", "UBL", "ULF", "DRF", "DFL", "DBR"};
static const fw_cube CUBE2 = {2, FREE_CORNERS, FW_COUNT_OF(FREE_CORNERS)};
static const fw_cube CUBE3 = {3, fw_cube_pieces, FW_FIRST_CENTRE};
static const fw_puzzle_set SETS2[] = {{"CORNER", 7, 3}};
static const fw_puzzle_set SETS3[] = {{"EDGE", 12, 2}, {"CORNER", 8, 3}};

fw_status fw_cube_build(fw_puzzle *puzzle, size_t layers, fw_puzzle_options options) {
    const fw_cube *cube = layers == 2 ? &CUBE2 : &CUBE3;
    fw_puzzle_move moves[6];
    uint8_t effects[6][2 * FW_FIRST_CENTRE];
    options.sets = layers == 2 ? SETS2 : SETS3;
    options.set_count = layers == 2 ? FW_COUNT_OF(SETS2) : FW_COUNT_OF(SETS3);
    options.moves = moves;
    options.move_count = layers == 2 ? 3 : 6; /* U, R and F leave DLB alone */
    for (size_t face = 0; face < options.move_count; face++) {
        const char *name = fw_cube_pieces[FW_FIRST_CENTRE + face];
        fw_turn_effect(cube, *name, FW_NEAR_LAYER, effects[face]);
        moves[face] = (fw_puzzle_move){.name = name, .effect = effects[face]};
    }
    puzzle->cube = cube;
    puzzle->piece_names = cube->names;
    return fw_twisty_build(puzzle, &options);
}
