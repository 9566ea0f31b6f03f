/* Builds the bitsets that jump point search scans: the open cells, and where runs stop. */
#include "grid/graph/jump_pruning.h"
#include "grid/route/jps.h"

/* The 64 bits from any bit on. */
static uint64_t word_from(const uint64_t *bits, ptrdiff_t first, size_t words) {
    ptrdiff_t at = first >= 0 ? first / 64 : -((63 - first) / 64);
    unsigned shift = (unsigned)(first - at * 64);
    uint64_t low = (size_t)at < words ? bits[at] : 0;
    uint64_t high = (size_t)(at + 1) < words ? bits[at + 1] : 0;
    return low >> shift | high << 1 << (63 - shift);
}

/* A run ends at a wall, and where a wall beside it has just ended; or if corners are cut, at that
 * wall's last cell. */
static fw_status mark_stops(const fw_jps_tables *tables, size_t words, size_t heading) {
    const uint64_t *open = tables->open[heading % 2];
    uint64_t *stops = tables->stops[heading];
    ptrdiff_t pitch = (ptrdiff_t)(heading % 2 ? tables->height : tables->width);
    ptrdiff_t step = heading < 2 ? 1 : -1;
    ptrdiff_t ahead = fw_cuts_corners(tables->padded) ? step : 0;
    for (size_t word = 0; word < words; word++) {
        stops[word] = ~open[word];
        for (ptrdiff_t side = -1; side <= 1; side += 2) {
            ptrdiff_t beside = (ptrdiff_t)word * 64 + side * pitch + ahead;
            stops[word] |= word_from(open, beside, words) & ~word_from(open, beside - step, words);
        }
        FW_TRY(fw_poll_piece(tables->pool.context, word + 1, 1));
    }
    return FW_OK;
}

static fw_status mark_core(fw_context *context, fw_jps_tables *tables) {
    for (size_t row = 1; row < tables->height; row++) {
        for (size_t column = 1; column < tables->width; column++) {
            size_t place = row * tables->width + column;
            if (tables->padded->cells[place] != FW_WALL && tables->links[place] == 0) {
                fw_bit_set(tables->open[0], place);
                fw_bit_set(tables->open[1], column * tables->height + row);
            }
            FW_TRY(column % FW_LONG_ROW ? FW_OK : fw_poll(context, NULL, 0, 0));
        }
        FW_TRY(fw_poll_row(context, row, tables->width));
    }
    return FW_OK;
}

static fw_status build(fw_jps_tables *tables, const fw_padded_grid *padded) {
    fw_pool *pool = &tables->pool;
    size_t width = (size_t)fw_padded_row_pitch(padded);
    size_t height = (padded->size - padded->origin) / width;
    size_t words = fw_bits_words((width + 1) * (height + 1));
    tables->padded = padded;
    tables->width = width;
    tables->height = height;
    FW_TRY(fw_peel_dead_ends(pool, padded, &tables->links));
    FW_TRY(FW_NEW_ZEROED(pool, tables->open[0], words));
    FW_TRY(FW_NEW_ZEROED(pool, tables->open[1], words));
    FW_TRY(mark_core(pool->context, tables));
    for (size_t side = 0; side < 4; side++) {
        FW_TRY(FW_NEW(pool, tables->stops[side], words));
        FW_TRY(mark_stops(tables, words, side));
    }
    return FW_OK;
}

/* Whether the context's allocator is sure to last as long as the map. */
static bool outlasts(const fw_context *context, const fw_map *map) {
    const fw_allocator *own = &context->pool.allocator;
    return !own->allocate || memcmp(own, &map->pool.allocator, sizeof *own) == 0;
}

/* Threads may race to make them. The first to finish leaves its tables with the map. */
fw_status fw_jps_tables_of(fw_context *context, const fw_map *map, const fw_jps_tables **tables,
                           fw_jps_tables **own) {
    _Atomic(fw_jps_tables *) *kept = (_Atomic(fw_jps_tables *) *)&map->tables;
    *own = NULL;
    *tables = atomic_load(kept);
    if (*tables) {
        return FW_OK;
    }
    FW_TRY(fw_handle_create(context, sizeof **own, own));
    FW_TRY(fw_handle_finish(own, build(*own, &map->padded)));
    *tables = *own;
    fw_jps_tables *none = NULL;
    if (outlasts(context, map) && atomic_compare_exchange_strong(kept, &none, *own)) {
        *own = NULL;
    }
    return FW_OK;
}

void fw_jps_free_tables(fw_jps_tables *tables) {
    if (tables) {
        fw_pool_clear(&tables->pool);
    }
}
