/* Distance fields in pieces, for grids that do not fit one machine's memory.
 *
 * A grid is cut into boxes, its tiles. These calls do one tile's work, on the calling thread, and
 * the caller carries their results between tiles. The fields are those of fw_distance with its
 * defaults: the sources are the zeros, and cells have size 1.
 *
 * A tile has two sides on each axis: side 2 * axis lies before its first cell, and the next side
 * after its last. The lines of an axis are numbered in row-major order of the other axes. */
#ifndef FEWEST_TILE_H
#define FEWEST_TILE_H

#include "fewest/array.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Taxicab without walls: the outermost layers of a tile's own field, the one that fw_distance gives
 * it alone. `edges` has an array for each side, with room for a distance a line.
 * Errors: ARGUMENT, MEMORY, CANCELLED. Cost: a fraction of the field's; 2 bits a cell of memory. */
FW_API fw_status fw_tile_edges(fw_context *context, const fw_array *tile, uint32_t *const *edges);

/* Lowers each cell of a tile's own field to what the cells just beyond its
 * sides offer in a straight line. `borders` has an entry for each side: NULL, or the distance
 * beyond each line. The field is packed FW_U32, with at least one cell.
 * Errors: ARGUMENT, MEMORY, CANCELLED. Cost: one pass, and two rows of memory. */
FW_API fw_status fw_tile_lower(fw_context *context, const uint32_t *const *borders,
                               const fw_array *field);

/* Euclidean and chessboard fields without walls are found one axis after another, and along each
 * a tile needs only a few of the cells on its lines outside it: their beacons. For each axis in
 * turn, from 0: take every tile's beacons, and relay them from tile to tile in both directions.
 * Then finish each tile. The tiles have 2 or 3 axes and at least one cell, and the results are
 * exact while the whole grid's diagonal is under 2^26 cells. */
typedef struct fw_beacon {
    uint32_t line;
    uint32_t gap; /* from the side that it is seen through: 1 for the cell just beyond */
    double value; /* its distance by the earlier axes alone; for FW_EUCLIDEAN, the square */
} fw_beacon;

/* In order of line, then of gap. A line has one or two where sources are near, and never more than
 * the distance at its end. */
typedef struct fw_beacons {
    const fw_beacon *items;
    size_t count;
} fw_beacons;

/* It borrows the list until it returns, and fails the call by returning false. */
typedef bool fw_beacon_receiver(void *user, fw_beacons beacons);

/* Hands over two lists: what the tile shows to its neighbour before it on `axis`, then to the one
 * after. `seen` is what the tile sees through each side of the earlier axes.
 * Errors: ARGUMENT, MEMORY, CANCELLED, CALLBACK. Cost: at most fw_tile_distance's. */
FW_API fw_status fw_tile_beacons(fw_context *context, const fw_array *tile, fw_metric metric,
                                 const fw_beacons *seen, size_t axis, fw_beacon_receiver *receive,
                                 void *user);

/* Hands over all that a tile's neighbour sees: what the tile shows it, and behind that what the
 * tile, which is `length` cells long, sees through its opposite side.
 * Errors: ARGUMENT, MEMORY, CALLBACK. Cost: linear in the beacons. */
FW_API fw_status fw_tile_relay(fw_context *context, fw_metric metric, fw_beacons shown,
                               size_t length, fw_beacons behind, fw_beacon_receiver *receive,
                               void *user);

/* Fills the tile's part of the field from what it sees through every side. The distances are
 * FW_F64 for FW_EUCLIDEAN, and FW_U32 for FW_CHESSBOARD.
 * Errors: ARGUMENT, MEMORY, CANCELLED. Cost: linear; 0.4 bytes a cell and one slice of memory. */
FW_API fw_status fw_tile_distance(fw_context *context, const fw_array *tile, fw_metric metric,
                                  const fw_beacons *seen, const fw_array *distances);

/* With walls: walks on from every cell that has a length, and lowers each cell to the shortest
 * walk that reaches it. Give a tile a rim of its neighbours' cells, and repeat until no rim falls.
 * `lengths` is packed FW_F64 of the walls' shape, from 0 to 2^46 or +inf; a wall, which is any
 * non-zero cell, ends as +inf. `remainders` is NULL, or a double for each cell: what rounding took
 * from its length, in and out, which keeps octile lengths exact from tile to tile.
 * Errors: ARGUMENT, MEMORY, CANCELLED. Cost: linear, besides sorting the lengths above 0. */
FW_API fw_status fw_tile_walk(fw_context *context, const fw_array *walls, fw_metric metric,
                              const fw_array *lengths, double *remainders);

#ifdef __cplusplus
}
#endif
#endif
