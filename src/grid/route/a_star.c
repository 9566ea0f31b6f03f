/* A* on a plane, from the goals to the start, with a ring of buckets in place of a heap.
 *
 * A step raises a cell's estimate by at most twice its own cost, which the ring spans. A bucket is
 * so narrow that its cells need no order: the few that are later reached more cheaply are just
 * expanded again. The start's bucket is finished too, so every cell of every best route has its
 * distance. */
#include "base/heap.h"
#include "grid/graph/jump_pruning.h"
#include "grid/route/from_goal.h"
#include "grid/route/plane.h"

enum {
    BUCKET_BITS = 27, /* about a tenth of a straight step */
    BUCKETS = 32,
    CELLS_PER_POLL = 1 << 14
};

typedef struct a_star {
    fw_pool *pool;
    fw_goal_search *search;
    fw_plane_point start;
    size_t pitch;
    size_t queued; /* in all buckets */
    fw_heap goals; /* by estimate: those that the ring has not yet come to */
    struct {
        uint32_t *places;
        size_t count;
        size_t room;
    } ring[BUCKETS];
} a_star;

static inline fw_status enqueue(a_star *self, uint64_t estimate, size_t place) {
    size_t bucket = (estimate >> BUCKET_BITS) % BUCKETS;
    if (__builtin_expect(self->ring[bucket].count == self->ring[bucket].room, 0)) {
        self->ring[bucket].room = 2 * self->ring[bucket].room + 256;
        FW_TRY(FW_RESERVE(self->pool, self->ring[bucket].places, self->ring[bucket].room));
    }
    self->ring[bucket].places[self->ring[bucket].count++] = (uint32_t)place;
    self->queued++;
    return FW_OK;
}

static inline __attribute__((always_inline)) fw_status expand(a_star *self, fw_metric metric,
                                                              size_t place) {
    uint8_t *cell = self->search->padded.cells + place;
    uint64_t *cost = self->search->residues + place;
    ptrdiff_t pitch = (ptrdiff_t)self->pitch;
    fw_plane_point at = fw_plane_point_at(place, self->pitch);
    bool cut_corners = self->search->padded.rules.cut_corners;
    uint64_t own = *cost;
    *cell = FW_SETTLED;
#pragma GCC unroll 8
    for (unsigned heading = 0; heading < FW_HEADINGS; heading += metric == FW_TAXICAB ? 2 : 1) {
        ptrdiff_t across = fw_heading_across(heading);
        ptrdiff_t down = fw_heading_down(heading);
        ptrdiff_t offset = down * pitch + across;
        uint64_t offered = own + (heading % 2 ? fw_diagonal_cost(metric) : FW_STRAIGHT);
        if ((cell[offset] == FW_UNSEEN || (cell[offset] != FW_WALL && offered < cost[offset])) &&
            (heading % 2 == 0 || cut_corners || (cell[across] & cell[down * pitch]))) {
            fw_plane_point next = {at.row + (size_t)down, at.column + (size_t)across};
            cell[offset] = FW_QUEUED;
            cost[offset] = offered;
            FW_TRY(enqueue(
                self, offered + fw_plane_heuristic(next, self->start, fw_diagonal_cost(metric)),
                place + (size_t)offset));
        }
    }
    return FW_OK;
}

static fw_status empty_bucket(a_star *self, size_t bucket) {
    fw_goal_search *search = self->search;
    fw_metric metric = search->padded.rules.metric;
    for (size_t at = 0; at < self->ring[bucket].count; at++) {
        size_t place = self->ring[bucket].places[at];
        if (search->padded.cells[place] == FW_SETTLED) {
            continue;
        }
        FW_TRY(metric == FW_TAXICAB      ? expand(self, FW_TAXICAB, place)
               : metric == FW_CHESSBOARD ? expand(self, FW_CHESSBOARD, place)
                                         : expand(self, FW_OCTILE, place));
        if (search->visited++ % CELLS_PER_POLL == 0) {
            FW_TRY(fw_poll(self->pool->context, "cells", search->visited, 0));
        }
    }
    self->queued -= self->ring[bucket].count;
    self->ring[bucket].count = 0;
    return FW_OK;
}

static fw_status list_goals(a_star *self, const fw_map *map, fw_route_ends ends) {
    fw_goal_search *search = self->search;
    for (size_t at = 0; at < ends.goal_count; at++) {
        size_t goal = fw_goal_place(map, ends, at);
        uint64_t estimate = fw_plane_heuristic(fw_plane_point_at(goal, self->pitch), self->start,
                                               fw_diagonal_cost(map->padded.rules.metric));
        search->residues[goal] = 0;
        search->padded.cells[goal] = FW_QUEUED;
        FW_TRY(fw_heap_push(self->pool, &self->goals, (fw_heap_entry){estimate, goal}));
        FW_TRY(fw_spend_in_loop(self->pool->context, at, FW_PROBE_WORK));
    }
    return FW_OK;
}

static fw_status enqueue_goals(a_star *self, uint64_t bucket) {
    while (self->goals.count > 0 && self->goals.entries->key >> BUCKET_BITS == bucket) {
        fw_heap_entry goal = fw_heap_pop(&self->goals);
        FW_TRY(enqueue(self, goal.key, goal.item));
    }
    return FW_OK;
}

fw_status fw_a_star(fw_pool *pool, const fw_map *map, fw_route_ends ends, uint64_t most,
                    fw_goal_search *search) {
    size_t pitch = (size_t)fw_padded_row_pitch(&map->padded);
    size_t start = fw_padded_place(&map->padded, ends.start);
    a_star self = {
        .pool = pool, .search = search, .start = fw_plane_point_at(start, pitch), .pitch = pitch};
    search->step_residues[0] = FW_STRAIGHT;
    search->step_residues[1] = FW_DIAGONAL;
    FW_TRY(list_goals(&self, map, ends));
    for (uint64_t bucket = 0; self.queued + self.goals.count > 0 && !search->found; bucket++) {
        bucket = self.queued > 0 ? bucket : self.goals.entries->key >> BUCKET_BITS;
        search->at_least = (bucket << BUCKET_BITS) / FW_STRAIGHT;
        if (search->at_least > most) {
            break;
        }
        FW_TRY(enqueue_goals(&self, bucket));
        FW_TRY(empty_bucket(&self, bucket % BUCKETS));
        search->found = search->padded.cells[start] == FW_SETTLED;
    }
    return FW_OK;
}
