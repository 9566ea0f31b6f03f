/* Reads each cell's first step towards a source from a finished field: the lowest move that lies on
 * a best path and makes no loop.
 *
 * A step that lowers the distance cannot be part of a loop. A cell whose lowest move costs nothing
 * is "flat", and chooses later. Flat cells are listed breadth first from the ways off the flat, and
 * choose in the reverse of that order. A union-find forest tells which moves would lead back. One
 * is always left: that to the cell from which the list reached it, which has not yet chosen. */
#include "grid/distance/terrain/field.h"

enum {
    NOT_REACHED = 255,
    FLAT = 254,
    LISTED = 253
};

typedef struct flow_work {
    fw_terrain_field *field;
    uint8_t *codes;
    uint8_t move_codes[LISTED];
    size_t flat_count;
    uint32_t *flats;
    uint32_t *links; /* by index, for cells without FW_UNLINKED: a cell further along its way */
} flow_work;

static inline bool leads_back(const flow_work *flow, size_t cell, fw_hop hop) {
    const fw_terrain_field *field = flow->field;
    return fw_is_tight(&field->terrain, field->distances, cell + (size_t)hop.offset, cell,
                       hop.weight);
}

static uint8_t code_of(flow_work *flow, size_t cell) {
    const fw_terrain_field *field = flow->field;
    const fw_hop *hops = fw_field_hops(field, cell);
    size_t move = 0;
    while (move + 1 < field->geodesic.padded.move_count && !leads_back(flow, cell, hops[move])) {
        move++;
    }
    bool flat = field->distances[cell + (size_t)hops[move].offset] == field->distances[cell];
    flow->flat_count += flat;
    return flat ? FLAT : flow->move_codes[move];
}

static fw_status choose_steep(flow_work *flow) {
    fw_terrain_field *field = flow->field;
    const fw_padded_grid *grid = &field->geodesic.padded;
    uint8_t centre = (uint8_t)fw_move_code(&(fw_move){0}, grid->grid.dims);
    for (size_t cell = 0; cell < grid->size; cell++) {
        flow->codes[cell] = !(field->distances[cell] < INFINITY) ? NOT_REACHED
                            : grid->cells[cell] & FW_NO_END      ? code_of(flow, cell)
                                                                 : centre;
        FW_TRY(fw_output_tick(&field->geodesic.output, grid->move_count));
    }
    return FW_OK;
}

static bool has_way_off(const flow_work *flow, size_t cell) {
    const fw_hop *hops = fw_field_hops(flow->field, cell);
    bool found = false;
    for (size_t move = 0; move < flow->field->geodesic.padded.move_count && !found; move++) {
        size_t next = cell + (size_t)hops[move].offset;
        found = leads_back(flow, cell, hops[move]) &&
                (flow->codes[next] < LISTED ||
                 flow->field->distances[next] < flow->field->distances[cell]);
    }
    return found;
}

static fw_status list_flats(flow_work *flow) {
    fw_terrain_field *field = flow->field;
    size_t moves = field->geodesic.padded.move_count;
    size_t count = 0;
    for (size_t cell = 0; cell < field->geodesic.padded.size; cell++) {
        if (flow->codes[cell] == FLAT && has_way_off(flow, cell)) {
            flow->codes[cell] = LISTED;
            flow->flats[count++] = (uint32_t)cell;
        }
        FW_TRY(fw_output_tick(&field->geodesic.output, moves));
    }
    for (size_t at = 0; at < count; at++) {
        size_t cell = flow->flats[at];
        const fw_hop *hops = fw_field_hops(field, cell);
        for (size_t move = 0; move < moves; move++) {
            size_t next = cell + (size_t)hops[move].offset;
            if (flow->codes[next] == FLAT &&
                fw_is_tight(&field->terrain, field->distances, cell, next, hops[move].weight)) {
                flow->codes[next] = LISTED;
                flow->flats[count++] = (uint32_t)next;
            }
        }
        FW_TRY(fw_output_tick(&field->geodesic.output, moves));
    }
    flow->flat_count = count;
    return FW_OK;
}

/* Where the choices so far lead from a cell. It halves the chain on the way. */
static size_t end_of_chain(const flow_work *flow, size_t cell) {
    const uint8_t *marks = flow->field->geodesic.padded.cells;
    for (; !(marks[cell] & FW_UNLINKED); cell = flow->links[cell]) {
        if (!(marks[flow->links[cell]] & FW_UNLINKED)) {
            flow->links[cell] = flow->links[flow->links[cell]];
        }
    }
    return cell;
}

static void choose_flat(const flow_work *flow, size_t cell) {
    const fw_hop *hops = fw_field_hops(flow->field, cell);
    for (size_t move = 0; move < flow->field->geodesic.padded.move_count; move++) {
        size_t end = leads_back(flow, cell, hops[move])
                         ? end_of_chain(flow, cell + (size_t)hops[move].offset)
                         : cell;
        if (end != cell) {
            flow->codes[cell] = flow->move_codes[move];
            flow->links[cell] = (uint32_t)end;
            flow->field->geodesic.padded.cells[cell] &= (uint8_t)~FW_UNLINKED;
            return;
        }
    }
}

fw_status fw_find_directions(fw_terrain_field *field, uint8_t *codes) {
    const fw_padded_grid *grid = &field->geodesic.padded;
    fw_pool *pool = field->geodesic.request->pool;
    flow_work flow = {.field = field};
    flow.codes = codes;
    for (size_t move = 0; move < grid->move_count; move++) {
        flow.move_codes[move] = (uint8_t)fw_move_code(&grid->moves[move], grid->grid.dims);
    }
    FW_TRY(choose_steep(&flow));
    if (flow.flat_count == 0) {
        return FW_OK;
    }
    FW_TRY(FW_NEW(pool, flow.flats, flow.flat_count));
    FW_TRY(FW_NEW(pool, flow.links, grid->size));
    FW_TRY(list_flats(&flow));
    for (size_t at = flow.flat_count; at-- > 0;) {
        choose_flat(&flow, flow.flats[at]);
        FW_TRY(fw_output_tick(&field->geodesic.output, grid->move_count));
    }
    return FW_OK;
}
