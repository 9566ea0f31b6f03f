/* Checks the caller's costs, and gives a terrain a packed array of them. */
#include <float.h>
#include <string.h>

#include "grid/array/convert.h"
#include "grid/cost/terrain.h"

/* Below this no sum of steps overflows: 2^32 of them, of any spacing. */
#define GREATEST_COST 1e250

enum {
    PIECE = 1024,
    BLOCK = 256 /* bytes that are checked between prefetches */
};

fw_status fw_check_costs(fw_context *context, fw_costs costs, const fw_array *grid) {
    if ((unsigned)costs.rule > FW_COST_ENTER) {
        return FW_REFUSE(context, "there is no cost rule %d; choose one of fw_cost_rule",
                         (int)costs.rule);
    }
    if (!costs.cells) {
        return costs.rule == FW_COST_MEAN && !costs.no_data
                   ? FW_OK
                   : FW_REFUSE(context, "a cost rule, or the costs' no-data value, needs costs");
    }
    FW_TRY(fw_check_array_like(context, costs.cells, "the array of costs", grid));
    return fw_cell_count(grid) < UINT32_MAX
               ? FW_OK
               : FW_REFUSE(context, "a grid with costs must have fewer than 2^32 cells");
}

fw_selector fw_select_missing_costs(fw_context *context, fw_costs costs) {
    return (fw_selector){.cpu = context->cpu,
                         .cells = costs.cells,
                         .selection = {FW_PICK_VALUES, costs.no_data, costs.no_data != NULL}};
}

static inline uint32_t top_bits(bool wide, const void *number) {
    uint64_t both;
    uint32_t bits;
    if (wide) {
        memcpy(&both, number, sizeof both);
        return (uint32_t)(both >> 32);
    }
    memcpy(&bits, number, sizeof bits);
    return bits;
}

/* Whether some floats, or doubles, are all valid costs and no less than the least so far. The top
 * 32 bits of those that are not negative rise with their values, and any processor compares them in
 * vectors. As many bytes at `next` are fetched meanwhile: the processor's own prefetch lags. */
static inline bool are_usual(bool wide, const void *costs, size_t count, double least,
                             const void *next) {
    size_t size = wide ? sizeof(double) : sizeof(float);
    uint32_t low =
        top_bits(wide, wide ? (const void *)&least : &(float){(float)fmin(least, FLT_MAX)});
    uint32_t span =
        top_bits(wide, wide ? (const void *)&(double){GREATEST_COST} : &(float){INFINITY}) - low;
    uint32_t odd = 0;
    size_t first = 0;
    for (; first + BLOCK <= count * size; first += BLOCK) {
        for (size_t at = 0; at < BLOCK; at += FW_CACHE_LINE) {
            __builtin_prefetch((const char *)next + first + at);
        }
        for (size_t at = 0; at < BLOCK; at += size) {
            odd |= top_bits(wide, (const char *)costs + first + at) - low >= span;
        }
    }
    for (; first < count * size; first += size) {
        odd |= top_bits(wide, (const char *)costs + first) - low >= span;
    }
    return !odd;
}

static fw_status refuse_cost(fw_context *context, const fw_padded_grid *grid, size_t index,
                             double cost) {
    size_t cell[FW_MAX_DIMS];
    char text[FW_MAX_DIMS * FW_CELL_TEXT];
    fw_padded_cell(grid, index, cell);
    fw_spell_cell(grid->grid.dims, cell, text);
    return FW_REFUSE(context, "the cell %s has the %s cost %g; %s", text,
                     cost < 0 ? "negative" : "enormous", cost,
                     cost < 0 ? "if that marks a wall or a missing cell, name it as no-data"
                              : "the most is 1e250, and a wall is inf");
}

/* Finds the walls and the least cost. A wall's cost becomes 0, so that any type holds it. */
static fw_status inspect(fw_context *context, fw_terrain *terrain, size_t first, double *costs,
                         size_t count) {
    uint8_t *cells = terrain->grid->cells + first;
    double least = terrain->least_cost;
    for (size_t at = 0; at < count; at++) {
        if (cells[at] == FW_WALL || !(costs[at] < INFINITY)) {
            cells[at] = FW_WALL;
            costs[at] = 0;
        } else if (costs[at] < 0 || costs[at] > GREATEST_COST) {
            return refuse_cost(context, terrain->grid, first + at, costs[at]);
        } else {
            least = FW_MIN(least, fabs(costs[at]));
        }
    }
    terrain->least_cost = least;
    return FW_OK;
}

/* False if a float cannot hold one of them. */
static bool narrow(const double *costs, size_t count, float *singles) {
    uint64_t changed = 0;
    for (size_t at = 0; at < count; at++) {
        singles[at] = (float)costs[at];
        uint64_t bits[2];
        memcpy(bits, (double[]){costs[at], singles[at]}, sizeof bits);
        changed |= bits[0] ^ bits[1];
    }
    return changed == 0;
}

/* Borrowed costs are mostly checked where they lie. */
static bool is_usual_in_place(const fw_terrain *terrain, size_t first, size_t count) {
    size_t next = FW_MIN(first + PIECE, terrain->grid->size - count);
    double least = terrain->least_cost;
    if (terrain->singles) {
        return are_usual(false, terrain->singles + first, count, least, terrain->singles + next);
    }
    return terrain->doubles &&
           are_usual(true, terrain->doubles + first, count, least, terrain->doubles + next);
}

/* Checks every cost, and copies them if one of the two arrays is given. It stops with `*fits` false
 * if they do not fit the singles. */
static fw_status read_costs(fw_context *context, fw_terrain *terrain, const fw_array *costs,
                            float *singles, double *doubles, bool *fits) {
    size_t length = fw_row_length(costs);
    double room[PIECE];
    *fits = true;
    for (size_t first = 0, count; first < terrain->grid->size && *fits; first += count) {
        count = FW_MIN(length - first % length, PIECE);
        FW_TRY(fw_poll_piece(context, first, count));
        if (is_usual_in_place(terrain, first, count)) {
            continue;
        }
        double *piece = doubles ? doubles + first : room;
        fw_load_numbers(fw_line_part(fw_line_of(costs, first / length), first % length, count),
                        piece);
        if (!are_usual(true, piece, count, terrain->least_cost, piece)) {
            FW_TRY(inspect(context, terrain, first, piece, count));
        }
        *fits = !singles || narrow(piece, count, singles + first);
    }
    return FW_OK;
}

fw_status fw_terrain_load_costs(fw_pool *pool, fw_terrain *terrain, const fw_array *costs,
                                fw_cost_storage storage) {
    float *singles = NULL;
    double *doubles = NULL;
    bool fits;
    terrain->least_cost = GREATEST_COST;
    if (storage.borrow && fw_is_floating(costs->type) && fw_is_packed(costs)) {
        terrain->singles = costs->type == FW_F32 ? costs->data : NULL;
        terrain->doubles = costs->type == FW_F64 ? costs->data : NULL;
        FW_TRY(read_costs(pool->context, terrain, costs, NULL, NULL, &fits));
    } else {
        FW_TRY(storage.room ? FW_OK : FW_NEW(pool, singles, terrain->grid->size));
        float *room = storage.room ? storage.room : singles;
        FW_TRY(read_costs(pool->context, terrain, costs, room, NULL, &fits));
        terrain->singles = fits ? room : NULL;
    }
    if (!fits) {
        fw_free(pool, singles);
        FW_TRY(FW_NEW(pool, doubles, terrain->grid->size));
        FW_TRY(read_costs(pool->context, terrain, costs, NULL, doubles, &fits));
        terrain->doubles = doubles;
    }
    terrain->least_cost *= 1 - 0x1p-20; /* only its high half was compared */
    return FW_OK;
}
