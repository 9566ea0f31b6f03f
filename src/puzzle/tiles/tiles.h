/* The board of sliding tiles. A slot is a cell, and piece 0 is the blank. */
#ifndef FW_PUZZLE_TILES_TILES_H
#define FW_PUZZLE_TILES_TILES_H

#include "kernels/table.h"
#include "puzzle/cells.h"

enum {
    FW_BLANK_UP,
    FW_BLANK_DOWN,
    FW_BLANK_LEFT,
    FW_BLANK_RIGHT,
    FW_DIRECTIONS,
    FW_OFF_BOARD = UINT8_MAX
};

typedef struct fw_tile_board {
    fw_cells cells;
    size_t rows;
    size_t columns;
    uint8_t neighbours[FW_MAX_SET_SLOTS][FW_DIRECTIONS]; /* a cell, or FW_OFF_BOARD */
    bool odd_goal;                                       /* the usual goal cannot reach this one */
    bool has_alike_tiles;                                /* those that the goal ignores */
    uint64_t sequences;                                  /* the number for each cell of the blank */
    const fw_lehmer_kernels *kernels;
} fw_tile_board;

enum {
    FW_LARGEST_GROUP = 7,
    FW_MOST_TABLED_CELLS = 64
};

/* Some tiles, named by their cells in the goal. Their table has an entry for each way to put them
 * on cells: the cells are the digits of its index, the first tile's lowest. */
typedef struct fw_tile_group {
    size_t size;
    uint8_t tiles[FW_LARGEST_GROUP];
    uint8_t *depths;
} fw_tile_group;

/* groups.c. The bytes that filling a table needs beside it, and the filling: each entry gets the
 * fewest moves of the group's own tiles that bring them home, or 255 if that is more or there is no
 * way. */
double fw_group_work_bytes(size_t cells, size_t size);
fw_status fw_fill_group(fw_context *context, const fw_tile_board *board, size_t goal_blank,
                        const fw_tile_group *group);

#endif
