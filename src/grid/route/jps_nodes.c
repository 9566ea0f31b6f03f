#include "grid/route/jps_nodes.h"

#include <string.h>

enum {
    FEWEST_SLOTS = 1 << 10,
    SLOTS_PER_NODE = 4 /* at least */
};

fw_status fw_jps_count_node(fw_pool *pool, fw_jps_nodes *nodes) {
    if (++nodes->count * SLOTS_PER_NODE <= nodes->mask) {
        return FW_OK;
    }
    fw_jps_nodes larger = {.count = nodes->count, .mask = 2 * nodes->mask + 1};
    FW_TRY(FW_NEW_ZEROED(pool, larger.slots, larger.mask + 1));
    for (size_t slot = 0; slot <= nodes->mask; slot++) {
        if (nodes->slots[slot].place != 0) {
            *fw_jps_node_at(&larger, nodes->slots[slot].place) = nodes->slots[slot];
        }
        FW_TRY(fw_spend_in_loop(pool->context, slot, sizeof(fw_jps_node)));
    }
    fw_free(pool, nodes->slots);
    *nodes = larger;
    return FW_OK;
}

fw_status fw_jps_clear_nodes(fw_pool *pool, fw_jps_nodes *nodes) {
    bool sparse = nodes->count * SLOTS_PER_NODE * 16 < nodes->mask;
    nodes->mask = FW_MAX(sparse ? nodes->mask / 2 : nodes->mask, FEWEST_SLOTS - 1);
    nodes->count = 0;
    FW_TRY(FW_RESERVE(pool, nodes->slots, nodes->mask + 1));
    memset(nodes->slots, 0, (nodes->mask + 1) * sizeof *nodes->slots);
    return FW_OK;
}
