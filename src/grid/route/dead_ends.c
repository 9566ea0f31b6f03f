/* Removes dead ends before jump point search. A cell with one open side is on a shortest route only
 * as one of its ends: a diagonal step from it, or past it, would need two open sides. That does
 * not hold where corners are cut, so then none is removed. */
#include "grid/array/bulk.h"
#include "grid/graph/jump_pruning.h"
#include "grid/route/jps.h"

static size_t parent_of(size_t place, fw_tree_link link, const ptrdiff_t *offsets) {
    return place + (size_t)offsets[link % 4];
}

static void side_offsets(const fw_padded_grid *padded, ptrdiff_t *offsets) {
    for (unsigned side = 0; side < 4; side++) {
        offsets[side] = fw_heading_offset(2 * side, fw_padded_row_pitch(padded));
    }
}

/* Peels a cell, its parent and so on while they are dead ends, and lists them in that order. */
static fw_status peel_from(fw_context *context, size_t place, uint8_t *cells,
                           const ptrdiff_t *offsets, fw_tree_link *links, uint32_t *order,
                           size_t *count) {
    while (cells[place] != FW_WALL) {
        unsigned sides = fw_open_neighbours(cells + place, offsets[1]) & FW_SIDES;
        if (sides == 0 || (sides & (sides - 1)) != 0) {
            break;
        }
        cells[place] = FW_WALL;
        links[place] = fw_lowest_bit(sides) / 2;
        order[(*count)++] = (uint32_t)place;
        place = parent_of(place, links[place], offsets);
        FW_TRY(fw_poll_piece(context, *count, 1));
    }
    return FW_OK;
}

fw_status fw_peel_dead_ends(fw_pool *pool, const fw_padded_grid *padded, fw_tree_link **links) {
    uint8_t *cells;
    uint32_t *order;
    size_t count = 0;
    ptrdiff_t offsets[4];
    FW_TRY(FW_NEW_ZEROED(pool, *links, padded->size));
    if (fw_cuts_corners(padded)) {
        return FW_OK;
    }
    FW_TRY(FW_NEW(pool, cells, padded->size));
    FW_TRY(FW_NEW(pool, order, padded->size));
    FW_TRY(fw_bulk_copy(pool->context, cells, padded->cells, padded->size));
    side_offsets(padded, offsets);
    for (size_t place = 0; place < padded->size; place++) {
        FW_TRY(peel_from(pool->context, place, cells, offsets, *links, order, &count));
        FW_TRY(fw_poll_piece(pool->context, place, 1));
    }
    while (count-- > 0) {
        fw_tree_link *link = *links + order[count];
        *link += ((*links)[parent_of(order[count], *link, offsets)] / 4 + 1) * 4;
        FW_TRY(fw_poll_piece(pool->context, count + 1, 1));
    }
    fw_free(pool, order);
    fw_free(pool, cells);
    return FW_OK;
}

size_t fw_tree_parent(const fw_padded_grid *padded, const fw_tree_link *links, size_t place) {
    ptrdiff_t offsets[4];
    side_offsets(padded, offsets);
    return parent_of(place, links[place], offsets);
}

uint32_t fw_climb_dead_ends(const fw_padded_grid *padded, const fw_tree_link *links, uint32_t most,
                            size_t places[2]) {
    ptrdiff_t offsets[4];
    side_offsets(padded, offsets);
    size_t deeper = links[places[1]] > links[places[0]];
    size_t deep = places[deeper];
    size_t shallow = places[!deeper];
    uint32_t steps = FW_MIN(links[deep] / 4 - links[shallow] / 4, most);
    for (uint32_t step = 0; step < steps; step++) {
        deep = parent_of(deep, links[deep], offsets);
    }
    for (; deep != shallow && links[deep] != 0 && steps < most; steps += 2) {
        deep = parent_of(deep, links[deep], offsets);
        shallow = parent_of(shallow, links[shallow], offsets);
    }
    places[deeper] = deep;
    places[!deeper] = shallow;
    return steps;
}
