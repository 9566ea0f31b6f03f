#include "grid/cost/least_cost.h"

#include <float.h>
#include <string.h>

/* Rounding takes less than this part from a sum of under 2^32 steps. */
#define ROUNDING 0x1p-20

enum {
    READY_AT_ONCE = 1 << 14,
    /* So few cells are relaxed together, due or not: to sort them would take longer than to repeat
     * some. */
    FEW = 32
};

/* A cell is due so many times its cost early, for each unit of the shortest step. Above 1 a few
 * cells are relaxed twice, but the buckets are larger. */
#define EARLY 1.25

/* Groups the hops of a usual cell into rows. There are none if the kernel cannot take them. */
static fw_status list_rows(fw_cost_search *search) {
    const fw_terrain *terrain = search->terrain;
    size_t moves = terrain->grid->move_count;
    fw_neighbour_row *rows;
    size_t count = 0;
    FW_TRY(FW_NEW(search->pool, rows, moves));
    for (size_t at = 0; at < moves; at++) {
        fw_hop hop = terrain->hops[at];
        if (count == 0 || (size_t)(hop.offset - rows[count - 1].offset) > 2) {
            rows[count++] = (fw_neighbour_row){{NAN, NAN, NAN, NAN}, hop.offset};
        }
        rows[count - 1].weights[hop.offset - rows[count - 1].offset] = hop.weight;
    }
    search->step = (fw_relaxation){.singles = terrain->singles,
                                   .doubles = terrain->doubles,
                                   .own_share = terrain->own_share,
                                   .early = EARLY * terrain->shortest,
                                   .distances = search->distances,
                                   .rows = rows,
                                   .marks = search->marks,
                                   .row_count = count <= FW_MOST_ROWS ? count : 0};
    return FW_OK;
}

fw_status fw_cost_search_open(fw_cost_search *search) {
    size_t moves = search->terrain->grid->move_count;
    search->kernels = fw_kernels_for(search->pool->context->cpu)->relax;
    FW_TRY(list_rows(search));
    FW_TRY(FW_NEW_ZEROED(search->pool, search->heap, 1));
    search->heap->pool = search->pool;
    FW_TRY(FW_NEW(search->pool, search->room, moves));
    return FW_NEW(search->pool, search->improved, FW_CHUNK_CELLS * (moves + 1) + FW_SPARE_CELLS);
}

static fw_status make_ready(fw_cost_search *search, size_t first, size_t end) {
    const uint8_t *cells = search->terrain->grid->cells;
    for (size_t count; first < end; first += count) {
        count = FW_MIN(end - first, FW_LONG_ROW);
        for (double *at = search->distances + first, *last = at + count; at < last; at++) {
            *at = INFINITY;
        }
        if (search->marks != cells) {
            memcpy(search->marks + first, cells + first, count);
        }
        FW_TRY(fw_spend(search->pool->context, count * sizeof(double)));
    }
    return FW_OK;
}

fw_status fw_cost_search_cover(fw_cost_search *search, size_t first, size_t end) {
    size_t size = search->terrain->grid->size;
    if (search->end_ready == 0) {
        search->first_ready = search->end_ready = first;
    }
    if (first < search->first_ready) {
        first -= first % READY_AT_ONCE;
        FW_TRY(make_ready(search, first, search->first_ready));
        search->first_ready = first;
    }
    if (FW_MIN(end, size) > search->end_ready) {
        end = FW_MIN(end + READY_AT_ONCE, size);
        FW_TRY(make_ready(search, search->end_ready, end));
        search->end_ready = end;
    }
    return FW_OK;
}

fw_status fw_cost_search_start(fw_cost_search *search, size_t cell) {
    FW_TRY(fw_cost_search_cover(search, cell, cell + 1));
    search->distances[cell] = 0;
    search->marks[cell] &= (uint8_t)~FW_RELAXED;
    return fw_radix_push(search->heap, 0, (uint32_t)cell);
}

static fw_status enqueue_batch(fw_cost_search *search, const uint32_t *cells, size_t count) {
    uint64_t buckets[FW_RELAX_BATCH + FW_SPARE_CELLS];
    fw_radix_heap *heap = search->heap;
    uint8_t *marks = search->marks;
    unsigned goal = search->guide ? FW_NO_END : 0;
    search->kernels->find_buckets(&search->step, fw_radix_base(heap), search->bound, cells, count,
                                  buckets);
    for (size_t at = 0; at < count; at++) {
        uint32_t cell = cells[at];
        unsigned mark = marks[cell];
        if (__builtin_expect(buckets[at] == FW_NO_BUCKET, 0)) {
            continue;
        }
        if (__builtin_expect((~mark & goal) != 0, 0)) {
            search->bound = FW_MIN(search->bound, search->distances[cell]);
        }
        if (__builtin_expect(search->at_sources, 0)) {
            if (!(mark & FW_RELAXED)) {
                continue;
            }
            buckets[at] = 0;
        }
        marks[cell] = (uint8_t)(mark & ~(unsigned)FW_RELAXED);
        FW_TRY(fw_radix_push(heap, (size_t)buckets[at], cell));
    }
    return FW_OK;
}

/* The list has FW_SPARE_CELLS more places. */
static fw_status enqueue(fw_cost_search *search, uint32_t *cells, size_t count) {
    for (size_t at = 0; at < FW_SPARE_CELLS; at++) {
        cells[count + at] = (uint32_t)search->first_ready;
    }
    for (size_t first = 0; first < count; first += FW_RELAX_BATCH) {
        FW_TRY(enqueue_batch(search, cells + first, FW_MIN(count - first, FW_RELAX_BATCH)));
    }
    return FW_OK;
}

/* Keeps the cells that have not been relaxed at their distance, each once, and marks them. `all`
 * gets the bits that all the marks have. */
static size_t drop_relaxed(uint8_t *marks, uint32_t *cells, size_t count, unsigned *all) {
    uint8_t fresh[FW_CHUNK_CELLS];
    unsigned shared = UINT8_MAX;
    size_t kept = 0;
    for (size_t at = 0; at < count; at++) {
        unsigned mark = marks[cells[at]];
        marks[cells[at]] = (uint8_t)(mark | FW_RELAXED);
        fresh[at] = ~mark & FW_RELAXED;
        shared &= mark;
    }
    for (size_t at = 0; at < count; at++) {
        cells[kept] = cells[at];
        kept += fresh[at];
    }
    *all = shared;
    return kept;
}

static fw_status keep_promising(fw_cost_search *search, uint32_t *cells, size_t *count) {
    double distances[FW_CHUNK_CELLS];
    size_t kept = 0;
    FW_TRY(FW_RESERVE(search->pool, search->waiting, search->waiting_count + *count));
    for (size_t at = 0; at < *count; at++) { /* a tight loop, in which the loads overlap */
        distances[at] = search->distances[cells[at]];
    }
    for (size_t at = 0; at < *count; at++) {
        if (fw_guide_defers(search->guide, cells[at], distances[at])) {
            search->waiting[search->waiting_count++] = cells[at];
        } else {
            cells[kept++] = cells[at];
        }
    }
    *count = kept;
    return FW_OK;
}

static fw_status cover_neighbours(fw_cost_search *search, const uint32_t *cells, size_t count) {
    const fw_padded_grid *grid = search->terrain->grid;
    size_t reach = grid->rules.wrap ? grid->size : search->terrain->reach;
    uint32_t least = UINT32_MAX;
    uint32_t most = 0;
    if (count == 0 || search->end_ready - search->first_ready == grid->size) {
        return FW_OK;
    }
    for (size_t at = 0; at < count; at++) {
        least = FW_MIN(least, cells[at]);
        most = FW_MAX(most, cells[at]);
    }
    return fw_cost_search_cover(search, least - FW_MIN(least, reach),
                                most + reach + FW_SPARE_CELLS);
}

/* What the kernel does, for any one cell. */
static uint32_t *relax_one(const fw_cost_search *search, double now, size_t cell, uint32_t *list) {
    const fw_terrain terrain = *search->terrain;
    double *distances = search->distances;
    double distance = distances[cell];
    double cost = fw_terrain_cost(&terrain, cell);
    if (distance - search->step.early * cost > now) {
        *list = (uint32_t)cell;
        return list + 1;
    }
    const fw_hop *hops = fw_terrain_hops(search->terrain, cell, search->marks[cell], search->room);
    for (size_t move = 0; move < terrain.grid->move_count; move++) {
        size_t next = cell + (size_t)hops[move].offset;
        double offered = distance + hops[move].weight * (terrain.own_share * cost +
                                                         fw_terrain_cost(&terrain, next));
        if (offered < distances[next]) {
            distances[next] = offered;
            *list++ = (uint32_t)next;
        }
    }
    return list;
}

/* Relaxes the cells that the kernel cannot, and keeps the others. */
static uint32_t *relax_odd(const fw_cost_search *search, double now, uint32_t *cells, size_t *count,
                           uint32_t *list) {
    size_t kept = 0;
    for (size_t at = 0; at < *count; at++) {
        if (fw_is_usual(search->marks[cells[at]]) && search->step.row_count > 0) {
            cells[kept++] = cells[at];
        } else {
            list = relax_one(search, now, cells[at], list);
        }
    }
    *count = kept;
    return list;
}

static fw_status relax_batch(fw_cost_search *search, uint32_t *cells, size_t queued, double now) {
    size_t moves = search->terrain->grid->move_count;
    uint32_t *end = search->improved;
    unsigned marks;
    size_t count = drop_relaxed(search->marks, cells, queued, &marks);
    if (search->guide && search->guide->limit < INFINITY) {
        FW_TRY(keep_promising(search, cells, &count));
    }
    FW_TRY(cover_neighbours(search, cells, count));
    search->relaxed += count;
    if (!fw_is_usual(marks) || search->step.row_count == 0) {
        end = relax_odd(search, now, cells, &count, end);
    }
    end = search->kernels->relax(&search->step, now, cells, count, end);
    FW_TRY(enqueue(search, search->improved, (size_t)(end - search->improved)));
    return fw_poll_after(search->pool->context, queued * (moves + 1) * 4 + FW_PROBE_WORK, "cells",
                         search->relaxed, 0);
}

static fw_status relax_sorted(fw_cost_search *search, fw_cell_chunk **chunks, double now) {
    size_t count;
    FW_TRY(fw_radix_sort(search->heap, chunks, search->terrain->grid->size, &count));
    for (size_t first = 0; first < count; first += FW_CHUNK_CELLS) {
        size_t next = first + FW_CHUNK_CELLS;
        for (size_t at = next; at < FW_MIN(count, next + FW_CHUNK_CELLS); at++) {
            __builtin_prefetch(search->marks + search->heap->sorted[at], 0, 2);
        }
        FW_TRY(relax_batch(search, search->heap->sorted + first,
                           FW_MIN(count - first, FW_CHUNK_CELLS), now));
    }
    return FW_OK;
}

/* `now` lies a little past the base, since keys are rounded: a cell that is not due must get a key
 * above the base, or it would come back for ever. */
static fw_status run_round(fw_cost_search *search) {
    fw_radix_heap *heap = search->heap;
    for (fw_cell_chunk *chunk; (chunk = fw_radix_take(heap, FEW));) {
        bool few = !chunk->next && chunk->count < FEW;
        double now = few ? INFINITY : fw_radix_base(heap) * (1 + 0x1p-48) + DBL_MIN;
        while (chunk && chunk->next && chunk->next->next) {
            FW_TRY(relax_sorted(search, &chunk, now));
        }
        for (; chunk; chunk = fw_radix_recycle(heap, chunk)) {
            FW_TRY(relax_batch(search, chunk->cells, chunk->count, now));
        }
        search->at_sources = false;
    }
    return FW_OK;
}

/* Queues the cells that need wait no longer. */
static fw_status begin_round(fw_cost_search *search) {
    size_t total = search->waiting_count;
    search->heap->base = 0;
    search->waiting_count = 0;
    for (size_t first = 0; first < total; first += FW_CHUNK_CELLS) {
        size_t count = FW_MIN(total - first, FW_CHUNK_CELLS);
        memcpy(search->improved, search->waiting + first, count * sizeof *search->waiting);
        FW_TRY(keep_promising(search, search->improved, &count));
        FW_TRY(enqueue(search, search->improved, count));
        FW_TRY(fw_spend(search->pool->context, (size_t)FW_CHUNK_CELLS * FW_PROBE_WORK));
    }
    return FW_OK;
}

fw_status fw_cost_search_run(fw_cost_search *search) {
    search->at_sources = true;
    for (;;) {
        FW_TRY(run_round(search));
        double enough = search->bound * (1 + ROUNDING);
        if (search->waiting_count == 0 || enough <= search->guide->limit) {
            return FW_OK;
        }
        fw_guide_widen(search->guide, search->relaxed, search->waiting_count);
        search->guide->limit = FW_MIN(search->guide->limit, enough);
        FW_TRY(begin_round(search));
    }
}
