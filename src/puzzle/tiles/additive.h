/* The guide for sliding tiles: additive tables (Korf and Felner, 2002).
 *
 * The tiles are parted into groups. A move shifts one tile, so the moves that each group needs add
 * up to a lower bound. Groups of one tile give the Manhattan distance, and groups grow as searches
 * do. On a square board the position's mirror image gives a second bound from the same tables. */
#ifndef FW_PUZZLE_TILES_ADDITIVE_H
#define FW_PUZZLE_TILES_ADDITIVE_H

#include "puzzle/deep/guide.h"
#include "puzzle/tiles/tiles.h"

/* A tile is named by its cell in the goal. Ignored tiles share the blank's name. */
typedef struct fw_additive {
    const fw_tile_board *board;
    size_t cells;
    uint8_t goal_blank;
    uint8_t names[FW_PIECE_NUMBERS]; /* by piece */
    uint8_t order[FW_MAX_SET_SLOTS]; /* the tiles, such that neighbours in it make good groups */
    size_t tile_count;
    uint8_t views[2][FW_MAX_SET_SLOTS]; /* each cell as it is, and mirrored */
    size_t view_count;
    fw_tile_group *singles;
    fw_tile_group *groups; /* with the guide's tables, one for each */
} fw_additive;

/* The guide's `plant`. */
fw_status fw_plant_tiles(const fw_puzzle_guide *guide, fw_pool *work, const uint8_t *position,
                         bool every_order, fw_tree *tree);

static inline size_t fw_cells_apart(const fw_tile_board *board, size_t one, size_t other) {
    size_t rows[] = {one / board->columns, other / board->columns};
    size_t columns[] = {one % board->columns, other % board->columns};
    return FW_MAX(rows[0], rows[1]) - FW_MIN(rows[0], rows[1]) + FW_MAX(columns[0], columns[1]) -
           FW_MIN(columns[0], columns[1]);
}

#endif
