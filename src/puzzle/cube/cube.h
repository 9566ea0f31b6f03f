/* The built-in cubes, cube2 and cube3. They are ordinary twisty puzzles, held so that one part
 * stays still: the centres of cube3, and the corner DLB of cube2. */
#ifndef FW_PUZZLE_CUBE_CUBE_H
#define FW_PUZZLE_CUBE_CUBE_H

#include "puzzle/model.h"

/* Builds the cube of 2 or 3 layers, as fw_twisty_build does. */
fw_status fw_cube_build(fw_puzzle *puzzle, size_t layers, fw_puzzle_options options);

#endif
