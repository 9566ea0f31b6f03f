/* The pruning of jump point search (Harabor and Grastien 2011, 2014): which of the eight steps on a
 * plane are worth taking after which.
 *
 * Of the routes that differ only in the order of their steps, the one that takes its diagonals
 * first is enough. A straight step is dropped only where a shorter way exists, and a diagonal one
 * only for an equal way that ends in a straight step, so it does not matter by which of several
 * equal ways a cell was reached. */
#ifndef FW_GRID_GRAPH_JUMP_PRUNING_H
#define FW_GRID_GRAPH_JUMP_PRUNING_H

#include "grid/graph/padded_grid.h"

/* Headings run clockwise from "right", so the odd ones are diagonal. A set has a bit for each. */
enum {
    FW_HEADINGS = 8,
    FW_SIDES = 0x55,            /* the set of the straight ones */
    FW_NO_HEADING = FW_HEADINGS /* at a source */
};

static inline int fw_heading_across(unsigned heading) {
    return (int[]){1, 1, 0, -1, -1, -1, 0, 1}[heading];
}

static inline int fw_heading_down(unsigned heading) {
    return fw_heading_across((heading + 6) % FW_HEADINGS);
}

static inline ptrdiff_t fw_heading_offset(unsigned heading, ptrdiff_t pitch) {
    return fw_heading_down(heading) * pitch + fw_heading_across(heading);
}

static inline unsigned fw_rotate_headings(unsigned set, unsigned turns) {
    return (set * 0x101 << turns % FW_HEADINGS) >> 8 & 0xFF;
}

/* The headings in which a padded grid's cell has a neighbour that is no wall. */
static inline unsigned fw_open_neighbours(const uint8_t *cell, ptrdiff_t pitch) {
    unsigned open = 0;
    for (unsigned heading = 0; heading < FW_HEADINGS; heading++) {
        open |= (unsigned)(cell[fw_heading_offset(heading, pitch)] >> 7) << heading;
    }
    return open;
}

/* The headings to take from a cell that was entered on one: its natural and forced neighbours. */
static inline unsigned fw_onward_headings(unsigned heading, unsigned open, bool cut_corners) {
    unsigned flanked = fw_rotate_headings(open, 1) & fw_rotate_headings(open, 7);
    unsigned legal = cut_corners ? open : open & (FW_SIDES | flanked);
    if (heading == FW_NO_HEADING) {
        return legal;
    }
    /* As if the heading were 0: a wall beside or behind the cell forces a turn round it. */
    unsigned walls = ~fw_rotate_headings(open, FW_HEADINGS - heading);
    unsigned wanted = heading % 2 ? 0x83 : 0x01;
    if (cut_corners) {
        wanted |= heading % 2 ? (walls & 0x08) >> 1 | (walls & 0x20) << 1
                              : (walls & 0x04) >> 1 | (walls & 0x40) << 1;
    } else if (heading % 2 == 0) {
        wanted |= (walls & 0x08 ? 0x06 : 0) | (walls & 0x20 ? 0xC0 : 0);
    }
    return legal & fw_rotate_headings(wanted, heading);
}

#endif
