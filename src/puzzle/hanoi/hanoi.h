/* The towers of Hanoi. A slot is a disk, the smallest first, and its piece is its peg. */
#ifndef FW_PUZZLE_HANOI_HANOI_H
#define FW_PUZZLE_HANOI_HANOI_H

#include "puzzle/cells.h"

enum {
    FW_MOST_DISKS = 64,
    FW_MOST_PEGS = 16
};

/* Gives the result a path, if there are many disks: on 3 pegs, or as a whole tower on 4. */
fw_status fw_frame_stewart(fw_result *result, fw_pool *work, const fw_puzzle *puzzle,
                           const uint8_t *position);

#endif
