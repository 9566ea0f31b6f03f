/* The jump points that one search has reached, in a hash table by place. They are few, so that is
 * quicker to set up than an array over the map. A zeroed table is empty. */
#ifndef FW_GRID_ROUTE_JPS_NODES_H
#define FW_GRID_ROUTE_JPS_NODES_H

#include "base/context.h"

typedef struct fw_jps_node {
    uint64_t label; /* 16 times its cost, plus its heading */
    uint32_t place; /* 0, which is a wall, in a free slot */
    /* Its parent's place. The way from there is at most two runs, the diagonal one first. */
    uint32_t parent;
} fw_jps_node;

typedef struct fw_jps_nodes {
    fw_jps_node *slots;
    size_t count;
    size_t mask; /* the number of slots in use, less one */
} fw_jps_nodes;

/* The node at a place, or the free slot for it. */
static inline fw_jps_node *fw_jps_node_at(const fw_jps_nodes *nodes, size_t place) {
    size_t slot = (size_t)(place * UINT64_C(0x9E3779B97F4A7C15) >> 32) & nodes->mask;
    while (nodes->slots[slot].place != place && nodes->slots[slot].place != 0) {
        slot = (slot + 1) & nodes->mask;
    }
    return &nodes->slots[slot];
}

/* Counts a slot that has been filled. The nodes may move. */
fw_status fw_jps_count_node(fw_pool *pool, fw_jps_nodes *nodes);

/* Empties the table, and leaves it about as large as the last search needed. */
fw_status fw_jps_clear_nodes(fw_pool *pool, fw_jps_nodes *nodes);

#endif
