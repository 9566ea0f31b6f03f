/* Distances round walls in one tile, by Dijkstra's algorithm from cells with given lengths. Those
 * are sorted, and each joins the search when no shorter arrival is left. */
#include "grid/array/bulk.h"
#include "grid/graph/dijkstra.h"
#include "grid/graph/validate.h"
#include "grid/tile/spaced.h"

typedef struct tile_walk {
    fw_padded_grid padded;
    fw_dijkstra dijkstra;
    double *lengths;
    double *remainders;
    fw_arrival *starts; /* those above 0 */
    size_t start_count;
} tile_walk;

static int compare_arrivals(const void *one, const void *other) {
    return fw_arrives_before(other, one) - fw_arrives_before(one, other);
}

static fw_length length_of(double value, double remainder) {
    int64_t fraction = (int64_t)ldexp(value - floor(value), FW_FRACTION_BITS) +
                       (int64_t)ldexp(remainder, FW_FRACTION_BITS);
    bool borrow = fraction < 0;
    return fw_length_plus((fw_length){(uint64_t)value - borrow, 0},
                          (uint64_t)fraction + borrow * FW_ONE);
}

static double remainder_of(fw_length length, double value) {
    fw_length kept = length_of(value, 0);
    return (double)(int64_t)(fw_length_residue(length) - fw_length_residue(kept)) * 0x1p-60;
}

/* Zeros may be most of the cells, so they are settled where they lie, and not sorted. */
static fw_status take_start(tile_walk *walk, size_t place, size_t index) {
    fw_context *context = walk->dijkstra.pool->context;
    double value = walk->lengths[index] / walk->padded.unit;
    double remainder = walk->remainders ? walk->remainders[index] / walk->padded.unit : 0;
    if (!(value >= 0 && value <= 0x1p46 && fabs(remainder) <= value * 0x1p-53)) {
        return FW_REFUSE(
            context,
            "cell %zu has the length %g and the remainder %g; a length is +inf or from 0 "
            "to 2^46, and a remainder is what rounding took from it",
            index, value, remainder);
    }
    if (value == 0) {
        walk->padded.cells[place] = FW_SETTLED;
        return FW_OK;
    }
    FW_TRY(FW_RESERVE(walk->dijkstra.pool, walk->starts, walk->start_count + 1));
    walk->starts[walk->start_count++] = (fw_arrival){length_of(value, remainder), 0, place};
    return FW_OK;
}

static fw_status take_starts(tile_walk *walk) {
    const fw_padded_grid *padded = &walk->padded;
    size_t length = fw_row_length(&padded->grid);
    for (size_t first = 0, cells = fw_cell_count(&padded->grid); first < cells; first += length) {
        size_t place = fw_place_of_index(padded, first);
        for (size_t index = first; index < first + length; index++, place++) {
            if (padded->cells[place] == FW_WALL) {
                walk->lengths[index] = INFINITY;
            } else if (walk->lengths[index] != INFINITY) {
                FW_TRY(take_start(walk, place, index));
            }
            FW_TRY(fw_poll_piece(walk->dijkstra.pool->context, index + 1, 1));
        }
    }
    return fw_bulk_sort(walk->dijkstra.pool, walk->starts, walk->start_count, sizeof *walk->starts,
                        compare_arrivals);
}

static fw_status settle(tile_walk *walk, fw_arrival arrival) {
    size_t cell[FW_MAX_DIMS];
    fw_padded_cell(&walk->padded, arrival.place, cell);
    size_t index = fw_cell_index(&walk->padded.grid, cell);
    walk->padded.cells[arrival.place] = FW_SETTLED;
    double value = fw_length_value(arrival.length);
    walk->lengths[index] = value * walk->padded.unit;
    if (walk->remainders) {
        walk->remainders[index] = remainder_of(arrival.length, value) * walk->padded.unit;
    }
    return fw_dijkstra_relax(&walk->dijkstra, arrival);
}

static fw_status run(tile_walk *walk) {
    const uint8_t *cells = walk->padded.cells;
    for (size_t place = 0; place < walk->padded.size; place++) {
        if (cells[place] == FW_SETTLED) {
            FW_TRY(fw_dijkstra_relax(&walk->dijkstra, (fw_arrival){.place = place}));
        }
        FW_TRY(fw_poll_piece(walk->dijkstra.pool->context, place + 1, 1));
    }
    for (size_t next = 0;;) {
        const fw_arrival *least = fw_dijkstra_peek(&walk->dijkstra);
        if (next < walk->start_count &&
            (!least || !fw_arrives_before(least, &walk->starts[next]))) {
            least = &walk->starts[next++];
            FW_TRY(fw_poll_piece(walk->dijkstra.pool->context, next, 1));
        }
        if (!least) {
            return FW_OK;
        }
        FW_TRY(cells[least->place] == FW_SETTLED ? FW_OK : settle(walk, *least));
    }
}

static fw_status walk_tile(tile_walk *walk, const fw_array *walls, fw_step_rules rules,
                           const fw_array *lengths) {
    fw_pool *pool = walk->dijkstra.pool;
    fw_context *context = pool->context;
    FW_TRY(fw_check_array(context, walls, "the grid of walls"));
    FW_TRY(fw_check_array_like(context, lengths, "the array of lengths", walls));
    if (lengths->type != FW_F64 || !fw_is_packed(lengths)) {
        return FW_REFUSE(context, "the array of lengths must be packed f64");
    }
    FW_TRY(fw_check_metric(context, rules.metric, FW_ROUND_WALLS));
    FW_TRY(fw_check_spacing(context, rules.spacing, walls->dims, &(bool){false}));
    if (fw_cell_count(walls) == 0) {
        return FW_OK;
    }
    walk->lengths = lengths->data;
    fw_selector selector;
    FW_TRY(fw_select_walls(context, walls, NULL, (fw_selection){0}, FW_PICK_NONZERO, &selector));
    FW_TRY(fw_padded_make(pool, &selector, 1, rules, &walk->padded));
    FW_TRY(take_starts(walk));
    return run(walk);
}

fw_status fw_spaced_tile_walk(fw_context *context, const fw_array *walls, fw_metric metric,
                              const double *spacing, const fw_array *lengths, double *remainders) {
    fw_context fallback;
    fw_pool pool = fw_pool_make(fw_enter(context, &fallback));
    tile_walk walk = {.dijkstra = {.pool = &pool, .padded = &walk.padded}};
    walk.remainders = remainders;
    return fw_pool_finish(
        &pool,
        walk_tile(&walk, walls, (fw_step_rules){.metric = metric, .spacing = spacing}, lengths));
}

fw_status fw_tile_walk(fw_context *context, const fw_array *walls, fw_metric metric,
                       const fw_array *lengths, double *remainders) {
    return fw_spaced_tile_walk(context, walls, metric, NULL, lengths, remainders);
}
