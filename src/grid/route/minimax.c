/* Minimax routes: finds the least height, the level, that a route must climb to, and bars the cells
 * above it. Cells no higher than the level are expanded in any order. Only when none is left does
 * the level rise, to the lowest of the higher cells that have been seen. */
#include "base/heap.h"
#include "base/queue.h"
#include "grid/array/convert.h"
#include "grid/route/map.h"

#define SIGN (UINT64_C(1) << 63)

typedef struct minimax_search {
    fw_pool *pool;
    const uint64_t *ranks;
    fw_padded_grid *padded;
    uint64_t level;
    FW_QUEUE(size_t) below;
    fw_heap above;
} minimax_search;

/* From what fw_load_labels gives: an integer's own bits, or those of a double. */
static uint64_t rank_of(fw_type type, uint64_t bits) {
    if (fw_is_floating(type)) {
        return bits & SIGN ? ~bits : bits | SIGN;
    }
    return fw_is_signed_integer(type) ? bits ^ SIGN >> (64 - 8 * fw_type_size(type)) : bits;
}

double fw_height_of_rank(const fw_map *map, uint64_t rank) {
    fw_type type = map->padded.grid.type;
    if (fw_is_floating(type)) {
        uint64_t bits = rank & SIGN ? rank ^ SIGN : ~rank;
        double height;
        memcpy(&height, &bits, sizeof height);
        return height;
    }
    uint64_t zero = rank_of(type, 0);
    return rank >= zero ? (double)(rank - zero) : -(double)(zero - rank);
}

fw_status fw_rank_heights(fw_map *map, const fw_array *heights) {
    size_t length = fw_row_length(heights);
    map->padded.grid.type = heights->type;
    FW_TRY(FW_NEW_ZEROED(&map->pool, map->ranks, map->padded.size));
    for (size_t first = 0, cells = fw_cell_count(heights), count; first < cells; first += count) {
        uint64_t *ranks = map->ranks + fw_place_of_index(&map->padded, first);
        count = fw_piece_at(first, length);
        fw_load_labels(fw_line_part(fw_line_of(heights, first / length), first % length, count),
                       ranks);
        for (size_t at = 0; at < count; at++) {
            ranks[at] = rank_of(heights->type, ranks[at]);
        }
        FW_TRY(fw_poll_piece(map->pool.context, first, count));
    }
    return FW_OK;
}

static fw_status visit(minimax_search *search, size_t place) {
    search->padded->cells[place] = FW_SETTLED;
    if (search->ranks[place] > search->level) {
        return fw_heap_push(search->pool, &search->above,
                            (fw_heap_entry){search->ranks[place], place});
    }
    FW_TRY(FW_QUEUE_RESERVE(search->pool, &search->below, 1));
    search->below.items[search->below.tail++] = place;
    return FW_OK;
}

static fw_status expand(minimax_search *search, size_t place) {
    const fw_padded_grid *padded = search->padded;
    fw_vertex vertex = fw_vertex_at(padded, place);
    for (const fw_move *move = padded->moves; move < padded->moves + padded->move_count; move++) {
        size_t next = fw_step(padded, vertex, move);
        if (padded->cells[next] == FW_UNSEEN && fw_clears_corners(padded, vertex, move)) {
            FW_TRY(visit(search, next));
        }
    }
    return FW_OK;
}

/* It floods from the goals. The level starts at the start's, so to touch that is to reach it. */
static fw_status find_level(minimax_search *search, size_t start) {
    for (uint64_t done = 0; search->padded->cells[start] == FW_UNSEEN; done++) {
        if (search->below.head < search->below.tail) {
            FW_TRY(expand(search, search->below.items[search->below.head++]));
        } else if (search->above.count > 0) {
            fw_heap_entry lowest = fw_heap_pop(&search->above);
            search->level = lowest.key;
            FW_TRY(expand(search, lowest.item));
        } else {
            search->level = UINT64_MAX;
            break;
        }
        if ((done & search->padded->poll_mask) == 0) {
            FW_TRY(fw_poll(search->pool->context, "cells flooded", done, 0));
        }
    }
    return FW_OK;
}

fw_status fw_bar_high_cells(fw_pool *pool, const fw_map *map, fw_padded_grid *padded,
                            fw_route_ends ends) {
    size_t start = fw_padded_place(padded, ends.start);
    minimax_search search = {
        .pool = pool, .ranks = map->ranks, .padded = padded, .level = map->ranks[start]};
    for (size_t goal = 0; goal < ends.goal_count; goal++) {
        FW_TRY(visit(&search, fw_goal_place(map, ends, goal)));
        FW_TRY(fw_poll_piece(pool->context, goal + 1, 1));
    }
    FW_TRY(find_level(&search, start));
    fw_free(pool, search.below.items);
    fw_free(pool, search.above.entries);
    for (size_t place = 0; place < padded->size; place++) {
        uint8_t kept = map->ranks[place] > search.level ? FW_BARRED : FW_UNSEEN;
        padded->cells[place] = map->padded.cells[place] & kept;
        FW_TRY(fw_poll_piece(pool->context, place + 1, 1));
    }
    return FW_OK;
}
