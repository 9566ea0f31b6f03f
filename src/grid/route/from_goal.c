#include "grid/route/from_goal.h"

#include "grid/array/bulk.h"
#include "grid/graph/dijkstra.h"
#include "grid/graph/guide.h"
#include "grid/route/plane.h"

enum {
    LONG_STEP = 8 /* two of which are lost in an fw_length_residue */
};

/* Dijkstra's algorithm, in the rounds of a guide. */
typedef struct guided_dijkstra {
    fw_goal_search *search;
    fw_dijkstra dijkstra;
    fw_guide guide;
    fw_arrival_queue due;     /* those that waited for this round, in order */
    fw_arrival_queue waiting; /* for the next; their cells count as settled until then */
} guided_dijkstra;

static fw_status open_search(fw_pool *pool, const fw_map *map, fw_goal_search *search) {
    const fw_padded_grid *padded = &map->padded;
    *search = (fw_goal_search){.padded = *padded};
    FW_TRY(FW_NEW(pool, search->padded.cells, padded->size));
    FW_TRY(FW_NEW(pool, search->padded.moves, padded->move_count));
    memcpy(search->padded.moves, padded->moves, padded->move_count * sizeof *padded->moves);
    FW_TRY(FW_NEW(pool, search->residues, padded->size));
    return fw_longest_step(padded) < LONG_STEP ? FW_OK : FW_NEW(pool, search->wholes, padded->size);
}

static fw_status defer(guided_dijkstra *self, fw_arrival arrival) {
    FW_TRY(FW_QUEUE_RESERVE(self->dijkstra.pool, &self->waiting, 1));
    self->waiting.items[self->waiting.tail++] = arrival;
    return fw_spend_in_loop(self->dijkstra.pool->context, self->waiting.tail, FW_PROBE_WORK);
}

/* Takes the least arrival of this round at a cell that is not settled; false if there is none. */
static bool settle_next(guided_dijkstra *self, fw_arrival *arrival) {
    uint8_t *cells = self->search->padded.cells;
    fw_arrival_queue *due = &self->due;
    while (due->head < due->tail && cells[due->items[due->head].place] == FW_SETTLED) {
        due->head++;
    }
    const fw_arrival *least = fw_dijkstra_peek(&self->dijkstra);
    if (due->head < due->tail && (!least || fw_arrives_before(due->items + due->head, least))) {
        least = due->items + due->head++;
    }
    if (least) {
        *arrival = *least;
        cells[least->place] = FW_SETTLED;
    }
    return least != NULL;
}

static fw_status run_round(guided_dijkstra *self, size_t start, uint64_t most) {
    fw_goal_search *search = self->search;
    for (fw_arrival arrival; settle_next(self, &arrival);) {
        search->residues[arrival.place] = fw_length_residue(arrival.length);
        if (search->wholes) {
            search->wholes[arrival.place] = (uint32_t)arrival.length.whole;
        }
        if (self->guide.limit < INFINITY &&
            fw_guide_defers(&self->guide, arrival.place, fw_length_value(arrival.length))) {
            FW_TRY(defer(self, arrival));
            continue;
        }
        search->at_least = FW_MAX(search->at_least, arrival.length.whole);
        search->visited++;
        search->found = arrival.place == start;
        if (search->found || search->at_least > most) {
            break;
        }
        FW_TRY(fw_dijkstra_relax(&self->dijkstra, arrival));
    }
    return FW_OK;
}

static void begin_round(guided_dijkstra *self) {
    fw_arrival_queue spent = self->due;
    self->due = self->waiting;
    self->waiting = (fw_arrival_queue){.items = spent.items};
    for (size_t at = 0; at < self->due.tail; at++) {
        self->search->padded.cells[self->due.items[at].place] = FW_UNSEEN;
    }
}

static fw_status run_dijkstra(guided_dijkstra *self, const fw_map *map, fw_route_ends ends,
                              uint64_t most) {
    fw_goal_search *search = self->search;
    for (size_t kind = 0; kind < map->padded.kinds; kind++) {
        search->step_residues[kind] = fw_length_residue(map->padded.step_lengths[kind]);
    }
    for (size_t goal = 0; goal < ends.goal_count; goal++) {
        size_t place = fw_goal_place(map, ends, goal);
        FW_TRY(search->padded.cells[place] == FW_BARRED
                   ? FW_OK
                   : defer(self, (fw_arrival){.place = place}));
    }
    while (self->waiting.tail > 0 && !search->found && search->at_least <= most) {
        begin_round(self);
        FW_TRY(run_round(self, fw_padded_place(&map->padded, ends.start), most));
        fw_guide_widen(&self->guide, search->visited, self->waiting.tail);
    }
    return FW_OK;
}

static fw_status attempt(fw_pool *pool, const fw_map *map, fw_route_ends ends, uint64_t most,
                         bool guided, fw_goal_search *search) {
    fw_padded_grid *padded = &search->padded;
    FW_TRY(fw_bulk_copy(pool->context, padded->cells, map->padded.cells, padded->size));
    FW_TRY(map->ranks ? fw_bar_high_cells(pool, map, padded, ends) : FW_OK);
    if (guided && fw_is_even_plane(map)) {
        return fw_a_star(pool, map, ends, most, search);
    }
    guided_dijkstra self = {
        .search = search,
        .dijkstra = {.pool = pool, .padded = padded},
        .guide = fw_guide_make(padded, map->spacing, guided ? 1 / map->scale : 0, ends.start, 1)};
    return run_dijkstra(&self, map, ends, most);
}

/* A guided search that passes `most` cannot tell whether walls shut the goals in nearer than that,
 * which is a proof that there is no route. A plain one can. */
fw_status fw_search_from_goal(fw_pool *pool, const fw_map *map, fw_route_ends ends, uint64_t most,
                              fw_goal_search *search) {
    FW_TRY(open_search(pool, map, search));
    FW_TRY(attempt(pool, map, ends, most, true, search));
    if (search->found || search->at_least <= most) {
        return FW_OK;
    }
    search->at_least = 0;
    return attempt(pool, map, ends, most, false, search);
}

static bool leads_down(const fw_goal_search *search, size_t from, size_t to, size_t kind) {
    uint32_t step = (uint32_t)search->padded.step_lengths[kind].whole;
    return search->padded.cells[to] == FW_SETTLED &&
           search->residues[to] + search->step_residues[kind] == search->residues[from] &&
           (!search->wholes || search->wholes[from] - search->wholes[to] - step <= 1);
}

fw_status fw_next_route_cells(const fw_goal_search *search, const size_t *cell, size_t most,
                              fw_state_list *out) {
    const fw_padded_grid *padded = &search->padded;
    fw_vertex vertex = fw_vertex_at(padded, fw_padded_place(padded, cell));
    for (size_t at = 0, count = 0; at < padded->move_count && count < most; at++) {
        const fw_move *move = &padded->moves[at];
        size_t place = fw_step(padded, vertex, move);
        if (leads_down(search, vertex.place, place, move->kind) &&
            fw_clears_corners(padded, vertex, move)) {
            FW_TRY(fw_push_route_cell(padded, place, out));
            count++;
        }
    }
    return FW_OK;
}
