/* It searches from the start, so that a route's cost is the distance that a field would give its
 * goal, to the last bit. A breadth-first search back from the nearest goals then finds the cells of
 * all best routes, and the route takes the first of them at each step. */
#include "grid/route/cheapest.h"

#include "base/queue.h"
#include "grid/cost/least_cost.h"

typedef struct cheapest_route {
    fw_cost_search search;
    uint32_t *depths; /* by index, for cells without FW_UNLINKED: the fewest steps left */
    FW_QUEUE(uint32_t) queue;
} cheapest_route;

static fw_status search_forward(fw_cost_search *search, const fw_map *map, fw_route_ends ends) {
    size_t start = fw_padded_place(&map->padded, ends.start);
    FW_TRY(FW_NEW(search->pool, search->distances, map->padded.size));
    FW_TRY(FW_NEW(search->pool, search->marks, map->padded.size));
    FW_TRY(fw_cost_search_open(search));
    FW_TRY(fw_cost_search_start(search, start));
    for (size_t goal = 0; goal < ends.goal_count; goal++) {
        size_t cell = fw_goal_place(map, ends, goal);
        FW_TRY(fw_cost_search_cover(search, cell, cell + 1));
        search->marks[cell] &= (uint8_t)~FW_NO_END;
        search->bound = cell == start ? 0 : search->bound;
        FW_TRY(fw_poll_piece(search->pool->context, goal + 1, 1));
    }
    return fw_cost_search_run(search);
}

static const fw_hop *hops_of(const fw_cost_search *search, size_t cell) {
    return fw_terrain_hops(search->terrain, cell, search->marks[cell], search->room);
}

static fw_status link(cheapest_route *self, size_t cell, uint32_t depth) {
    FW_TRY(FW_QUEUE_RESERVE(self->search.pool, &self->queue, 1));
    self->queue.items[self->queue.tail++] = (uint32_t)cell;
    self->search.marks[cell] &= (uint8_t)~FW_UNLINKED;
    self->depths[cell] = depth;
    return FW_OK;
}

static fw_status search_back(cheapest_route *self, const fw_map *map, fw_route_ends ends) {
    fw_cost_search *search = &self->search;
    size_t moves = map->padded.move_count;
    FW_TRY(FW_NEW(search->pool, self->depths, map->padded.size));
    for (size_t goal = 0; goal < ends.goal_count; goal++) {
        size_t cell = fw_goal_place(map, ends, goal);
        FW_TRY(search->distances[cell] == search->bound ? link(self, cell, 0) : FW_OK);
        FW_TRY(fw_poll_piece(search->pool->context, goal + 1, 1));
    }
    while (self->queue.head < self->queue.tail) {
        size_t cell = self->queue.items[self->queue.head++];
        const fw_hop *hops = hops_of(search, cell);
        for (size_t move = 0; move < moves; move++) {
            size_t before = cell + (size_t)hops[move].offset;
            if (search->marks[before] & FW_UNLINKED &&
                fw_is_tight(search->terrain, search->distances, before, cell, hops[move].weight)) {
                FW_TRY(link(self, before, self->depths[cell] + 1));
            }
        }
        FW_TRY(fw_spend(search->pool->context, moves * sizeof(double) + FW_PROBE_WORK));
    }
    return FW_OK;
}

/* A step that costs nothing must bring the goal nearer, or the route could wander over the flat. */
static bool may_follow(const cheapest_route *self, size_t cell, fw_hop hop) {
    const fw_cost_search *search = &self->search;
    size_t next = cell + (size_t)hop.offset;
    return !(search->marks[next] & FW_UNLINKED) &&
           fw_is_tight(search->terrain, search->distances, cell, next, hop.weight) &&
           (search->distances[next] > search->distances[cell] ||
            self->depths[next] < self->depths[cell]);
}

static fw_status follow(const cheapest_route *self, size_t cell, fw_state_list *route) {
    const fw_padded_grid *grid = self->search.terrain->grid;
    FW_TRY(fw_push_route_cell(grid, cell, route));
    while (self->depths[cell] > 0) {
        const fw_hop *hop = hops_of(&self->search, cell);
        while (!may_follow(self, cell, *hop)) {
            hop++;
        }
        cell += (size_t)hop->offset;
        FW_TRY(fw_push_route_cell(grid, cell, route));
        FW_TRY(fw_spend(route->pool->context, grid->move_count * sizeof(double) + FW_PROBE_WORK));
    }
    return FW_OK;
}

fw_status fw_find_cheapest_route(fw_pool *pool, const fw_map *map, fw_route_ends ends,
                                 fw_state_list *route, double *cost, uint64_t *visited) {
    fw_guide guide = fw_guide_make(&map->padded, map->spacing, map->terrain->least_cost, ends.goals,
                                   ends.goal_count);
    cheapest_route self = {
        .search = {.pool = pool, .terrain = map->terrain, .bound = INFINITY, .guide = &guide}};
    fw_status status = search_forward(&self.search, map, ends);
    *visited = self.search.relaxed;
    *cost = self.search.bound;
    if (status != FW_OK || *cost == INFINITY) {
        return status;
    }
    FW_TRY(search_back(&self, map, ends));
    return follow(&self, fw_padded_place(&map->padded, ends.start), route);
}
