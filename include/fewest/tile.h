/* Distance fields in pieces, for grids that do not fit one machine's memory.
 *
 * The grid is cut into boxes called tiles. These calls do one tile's work, on the calling thread,
 * and the caller carries their results between tiles. The fields are those of fw_distance with its
 * defaults: the sources are the zeros, and cells have size 1.
 *
 * A tile has two sides on each axis: side 2 * axis lies before its first cell, and the next side
 * after its last. A line is a row of cells along an axis. The lines of an axis are numbered in
 * row-major order of the other axes. */
#ifndef FEWEST_TILE_H
#define FEWEST_TILE_H

#include "fewest/array.h"

#ifdef __cplusplus
extern "C" {
#endif

/* For taxicab fields without walls. A tile's own field is what fw_distance gives for that tile
 * alone. This writes only that field's outermost cells: `edges` has an array for each side, with
 * one distance a line.
 * Errors: ARGUMENT, MEMORY, CANCELLED. Cost: a fraction of the field's; 2 bits a cell of memory,
 * with each row rounded up to 64 cells. */
FW_API fw_status fw_tile_edges(fw_context *context, const fw_array *tile, uint32_t *const *edges);

/* Corrects a tile's own field for sources outside it: a cell k steps in a straight line from an
 * outside cell of distance d becomes at most d + k. `borders` has an entry for each side: NULL, or
 * each line's distance just beyond that side. The field is packed FW_U32, with at least one cell.
 * Errors: ARGUMENT, MEMORY, CANCELLED. Cost: one pass, and two rows of memory. */
FW_API fw_status fw_tile_lower(fw_context *context, const uint32_t *const *borders,
                               const fw_array *field);

/* Euclidean and chessboard fields without walls are found one axis after another. Of the cells that
 * lie on a line outside a tile, only a few can give the least distance to a cell inside: those are
 * called the line's beacons. For each axis in turn, from 0, call fw_tile_beacons on every tile, and
 * fw_tile_relay from tile to tile in both directions. Then call fw_tile_distance on each. The tiles
 * have 2 or 3 axes and at least one cell, and the results are exact while the whole grid's diagonal
 * is under 2^26 cells. */
typedef struct fw_beacon {
    uint32_t line;
    uint32_t gap; /* cells from the side of the tile that receives it: 1 if just beyond */
    double value; /* its distance by the earlier axes alone; for FW_EUCLIDEAN, the square */
} fw_beacon;

/* A list of beacons, sorted by line and then by gap. Where sources are near, a line has one or two.
 * Their number is never more than the distance at the line's end. */
typedef struct fw_beacons {
    const fw_beacon *items;
    size_t count;
} fw_beacons;

/* Receives a list of beacons, which is valid only during the call. Returning false fails the
 * call. */
typedef bool fw_beacon_receiver(void *user, fw_beacons beacons);

/* Calls `receive` twice with the tile's own beacons: for its neighbour before it on `axis`, then
 * for the one after. `seen` holds the lists that fw_tile_relay passed to this tile, one for each
 * side of the earlier axes.
 * Errors: ARGUMENT, MEMORY, CANCELLED, CALLBACK. Cost: at most fw_tile_distance's. */
FW_API fw_status fw_tile_beacons(fw_context *context, const fw_array *tile, fw_metric metric,
                                 const fw_beacons *seen, size_t axis, fw_beacon_receiver *receive,
                                 void *user);

/* Calls `receive` with the whole list for a tile's neighbour. It merges `shown`, the tile's own
 * beacons for that neighbour, with `behind`, those relayed to the tile at its opposite side. The
 * tile is `length` cells long. Errors: ARGUMENT, MEMORY, CALLBACK. Cost: linear in the beacons. */
FW_API fw_status fw_tile_relay(fw_context *context, fw_metric metric, fw_beacons shown,
                               size_t length, fw_beacons behind, fw_beacon_receiver *receive,
                               void *user);

/* Fills the tile's part of the field; `seen` holds the lists that fw_tile_relay passed to this
 * tile, one for each side. The distances are FW_F64 for FW_EUCLIDEAN, and FW_U32 for FW_CHESSBOARD.
 * Errors: ARGUMENT, MEMORY, CANCELLED. Cost: about linear. Memory: that of fw_distance; for a thin
 * tile 0.4 bytes a cell, 20 for each cell of a slice across the first axis, and 64 for each cell of
 * a row, so put a long axis first. */
FW_API fw_status fw_tile_distance(fw_context *context, const fw_array *tile, fw_metric metric,
                                  const fw_beacons *seen, const fw_array *distances);

/* With walls: searches from every cell whose length is finite, and lowers each cell to the shortest
 * path that reaches it. Give a tile a halo of its neighbours' cells, and repeat until no halo cell
 * is lowered. `lengths` is packed FW_F64 of the walls' shape, from 0 to 2^46 or +inf; a wall, which
 * is any non-zero cell, ends as +inf. `remainders` is NULL, or each length's rounding error, read
 * and written, which keeps octile lengths exact from tile to tile.
 * Errors: ARGUMENT, MEMORY, CANCELLED. Cost: linear, besides sorting the lengths above 0. */
FW_API fw_status fw_tile_walk(fw_context *context, const fw_array *walls, fw_metric metric,
                              const fw_array *lengths, double *remainders);

#ifdef __cplusplus
}
#endif
#endif
