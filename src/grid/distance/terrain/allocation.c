/* Finds each cell's nearest source in a finished cost field. The sources take turns, lowest first,
 * and each floods the cells that are left along the steps of best paths. */
#include "base/queue.h"
#include "grid/array/bulk.h"
#include "grid/distance/terrain/field.h"

typedef struct source_flood {
    fw_terrain_field *field;
    uint32_t *nearest;
    FW_QUEUE(uint32_t) queue;
} source_flood;

static fw_status spread(source_flood *flood, size_t cell, uint32_t source) {
    const fw_terrain_field *field = flood->field;
    size_t moves = field->geodesic.padded.move_count;
    const fw_hop *hops = fw_field_hops(field, cell);
    FW_TRY(FW_QUEUE_RESERVE(field->geodesic.request->pool, &flood->queue, moves + 1));
    uint32_t *added = flood->queue.items + flood->queue.tail;
    size_t count = 0;
    for (size_t move = 0; move < moves; move++) {
        size_t next = cell + (size_t)hops[move].offset;
        uint32_t known = flood->nearest[next];
        uint32_t taken =
            (uint32_t)(known == FW_UNREACHED) &
            (uint32_t)fw_is_tight(&field->terrain, field->distances, cell, next, hops[move].weight);
        flood->nearest[next] = known & (source | (taken - 1));
        added[count] = (uint32_t)next;
        count += taken;
    }
    flood->queue.tail += count;
    return FW_OK;
}

/* A source that a lower one has reached at no cost is still its own nearest. */
static fw_status flood_from(void *user, size_t place, size_t index) {
    source_flood *flood = user;
    bool passed = flood->nearest[index] != FW_UNREACHED;
    size_t work = flood->field->geodesic.padded.move_count;
    flood->nearest[index] = (uint32_t)index;
    FW_TRY(passed ? FW_OK : spread(flood, place, (uint32_t)index));
    while (flood->queue.head < flood->queue.tail) {
        FW_TRY(spread(flood, flood->queue.items[flood->queue.head++], (uint32_t)index));
        FW_TRY(fw_output_tick(&flood->field->geodesic.output, work));
    }
    return FW_OK;
}

fw_status fw_find_nearest_sources(fw_terrain_field *field, uint32_t *nearest) {
    const fw_request *request = field->geodesic.request;
    source_flood flood = {.field = field, .nearest = nearest};
    FW_TRY(fw_bulk_set(request->context, nearest, 0xFF, request->cells * sizeof *nearest));
    FW_TRY(fw_geodesic_sources(&field->geodesic, flood_from, &flood));
    fw_free(request->pool, flood.queue.items);
    return FW_OK;
}
