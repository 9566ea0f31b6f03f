#include "grid/route/jps.h"

#include "grid/graph/jump_pruning.h"

/* The way to a cell of a run: its cost, and the place of the node that it leaves from. */
typedef struct jps_way {
    uint64_t cost;
    size_t parent;
} jps_way;

enum {
    POLL_EVERY = 1 << 20, /* cells of work */
    NODE_WORK = 1 << 8,
    CLOSED = 15 /* in place of a heading */
};

typedef struct jps_search {
    fw_pool *pool;
    const fw_jps_tables *tables;
    fw_jps_scratch *scratch;
    fw_plane_point goal;
    size_t goal_bits[2]; /* its place in the grid, and in the transposed one */
    uint64_t diagonal;   /* the cost of the way across a corner */
} jps_search;

static fw_status tick(fw_context *context, fw_jps_scratch *scratch, size_t work) {
    scratch->unpolled += work;
    if (scratch->unpolled < POLL_EVERY) {
        return FW_OK;
    }
    scratch->unpolled = 0;
    if (scratch->polls && fw_poll(context, NULL, 0, 0) != FW_OK) {
        atomic_store(scratch->stopped, true);
    }
    return atomic_load(scratch->stopped) ? FW_ERROR_CANCELLED : FW_OK;
}

static fw_plane_point moved(fw_plane_point from, unsigned heading, size_t steps) {
    return (fw_plane_point){from.row + (size_t)fw_heading_down(heading) * steps,
                            from.column + (size_t)fw_heading_across(heading) * steps};
}

static size_t bit_of(const fw_jps_tables *tables, fw_plane_point at, size_t transposed) {
    return transposed ? at.column * tables->height + at.row : at.row * tables->width + at.column;
}

static size_t next_stop(const uint64_t *stops, size_t first) {
    size_t word = first / 64;
    uint64_t bits = stops[word] & UINT64_MAX << first % 64;
    while (bits == 0) {
        bits = stops[++word];
    }
    return word * 64 + fw_lowest_bit(bits);
}

static size_t previous_stop(const uint64_t *stops, size_t first) {
    size_t word = first / 64;
    uint64_t bits = stops[word] & UINT64_MAX >> (63 - first % 64);
    while (bits == 0) {
        bits = stops[--word];
    }
    return word * 64 + 63 - (size_t)__builtin_clzll(bits);
}

/* The steps of a straight run to the goal or to a turn; 0 if it ends at a wall. */
static inline size_t run_straight(const jps_search *search, fw_plane_point from, unsigned heading) {
    const fw_jps_tables *tables = search->tables;
    size_t side = heading / 2;
    size_t bit = bit_of(tables, from, side % 2);
    size_t goal = search->goal_bits[side % 2];
    size_t stop = side < 2 ? next_stop(tables->stops[side], bit + 1)
                           : previous_stop(tables->stops[side], bit - 1);
    size_t steps = side < 2 ? stop - bit : bit - stop;
    size_t to_goal = side < 2 ? goal - bit : bit - goal;
    return to_goal <= steps ? to_goal : steps * fw_bit(tables->open[side % 2], stop);
}

static fw_status arrive(const jps_search *search, fw_plane_point at, jps_way way,
                        unsigned heading) {
    fw_jps_scratch *scratch = search->scratch;
    size_t place = bit_of(search->tables, at, 0);
    fw_jps_node *known = fw_jps_node_at(&scratch->nodes, place);
    bool is_new = known->place == 0;
    if (!is_new && known->label / 16 <= way.cost) {
        return FW_OK;
    }
    *known = (fw_jps_node){way.cost * 16 + heading, (uint32_t)place, (uint32_t)way.parent};
    FW_TRY(is_new ? fw_jps_count_node(search->pool, &scratch->nodes) : FW_OK);
    uint64_t estimate = way.cost + fw_plane_heuristic(at, search->goal, search->diagonal);
    return fw_heap_push(search->pool, &scratch->heap, (fw_heap_entry){estimate, place});
}

static inline fw_status jump_straight(const jps_search *search, fw_plane_point from, jps_way way,
                                      unsigned heading) {
    size_t steps = run_straight(search, from, heading);
    way.cost += steps * FW_STRAIGHT;
    return steps > 0 ? arrive(search, moved(from, heading, steps), way, heading) : FW_OK;
}

/* Each step's two runs may have scanned a whole row and column, a word at a time. */
static void count_scans(const jps_search *search, size_t steps) {
    size_t words = (search->tables->width + search->tables->height) / 64;
    search->scratch->unpolled += steps * (words + 1);
}

/* The cells of a diagonal are not queued: only the ends of the straight runs that leave it, and the
 * cells where it may turn round a corner that it cuts. */
static fw_status jump_diagonally(const jps_search *search, fw_plane_point at, jps_way way,
                                 unsigned heading) {
    const uint8_t *cells = search->tables->padded->cells;
    uint8_t cuts = fw_cuts_corners(search->tables->padded) ? UINT8_MAX : 0;
    ptrdiff_t across = fw_heading_across(heading);
    ptrdiff_t down = fw_heading_down(heading) * (ptrdiff_t)search->tables->width;
    size_t steps = 0;
    for (const uint8_t *cell = cells + bit_of(search->tables, at, 0);
         (cuts | (cell[across] & cell[down])) & cell[across + down]; cell += across + down) {
        at = moved(at, heading, 1);
        way.cost += search->diagonal;
        steps++;
        if (cell + across + down == cells + search->goal_bits[0] || !(cell[across] & cell[down])) {
            FW_TRY(arrive(search, at, way, heading));
            break;
        }
        FW_TRY(jump_straight(search, at, way, across > 0 ? 0 : 4));
        FW_TRY(jump_straight(search, at, way, down > 0 ? 2 : 6));
    }
    count_scans(search, steps);
    return FW_OK;
}

/* The same for a taxicab's steps up or down. */
static fw_status jump_vertically(const jps_search *search, fw_plane_point at, jps_way way,
                                 unsigned heading) {
    const fw_jps_tables *tables = search->tables;
    size_t steps = 0;
    for (at = moved(at, heading, 1); fw_bit(tables->open[1], bit_of(tables, at, 1));
         at = moved(at, heading, 1)) {
        way.cost += FW_STRAIGHT;
        steps++;
        if (bit_of(tables, at, 0) == search->goal_bits[0]) {
            FW_TRY(arrive(search, at, way, heading));
            break;
        }
        FW_TRY(jump_straight(search, at, way, 0));
        FW_TRY(jump_straight(search, at, way, 4));
    }
    count_scans(search, steps);
    return FW_OK;
}

static fw_status expand(const jps_search *search, fw_jps_node *known) {
    size_t place = known->place;
    const fw_padded_grid *padded = search->tables->padded;
    jps_way way = {known->label / 16, place};
    fw_plane_point at = fw_plane_point_at(place, search->tables->width);
    bool taxicab = padded->rules.metric == FW_TAXICAB;
    unsigned open = fw_open_neighbours(padded->cells + place, (ptrdiff_t)search->tables->width);
    unsigned onward = fw_onward_headings(known->label % 16, open, fw_cuts_corners(padded));
    known->label |= CLOSED;
    for (onward &= taxicab ? FW_SIDES : ~0U; onward; onward &= onward - 1) {
        unsigned heading = fw_lowest_bit(onward);
        FW_TRY(heading % 2              ? jump_diagonally(search, at, way, heading)
               : taxicab && heading % 4 ? jump_vertically(search, at, way, heading)
                                        : jump_straight(search, at, way, heading));
    }
    return FW_OK;
}

/* Between two places of the core. The goal's node then leads back to the start's. */
static fw_status search_core(fw_pool *pool, const fw_jps_tables *tables, fw_jps_scratch *scratch,
                             const size_t roots[2], bool *found) {
    fw_plane_point goal = fw_plane_point_at(roots[1], tables->width);
    fw_metric metric = tables->padded->rules.metric;
    /* The pruning needs a diagonal to cost more than a straight step, but only a little. */
    uint64_t diagonal = fw_diagonal_cost(metric) + (metric == FW_CHESSBOARD);
    jps_search search = {pool,    tables, scratch, goal, {roots[1], bit_of(tables, goal, 1)},
                         diagonal};
    scratch->heap.count = 0;
    FW_TRY(fw_jps_clear_nodes(pool, &scratch->nodes));
    FW_TRY(
        arrive(&search, fw_plane_point_at(roots[0], tables->width), (jps_way){0}, FW_NO_HEADING));
    while (scratch->heap.count > 0 && !*found) {
        FW_TRY(tick(pool->context, scratch, NODE_WORK));
        fw_jps_node *node = fw_jps_node_at(&scratch->nodes, fw_heap_pop(&scratch->heap).item);
        *found = node->place == roots[1];
        if (!*found && node->label % 16 != CLOSED) {
            FW_TRY(expand(&search, node));
        }
    }
    return FW_OK;
}

/* The rows and the columns between two places. */
static fw_plane_point span(const fw_jps_tables *tables, size_t from, size_t to) {
    fw_plane_point one = fw_plane_point_at(from, tables->width);
    fw_plane_point other = fw_plane_point_at(to, tables->width);
    return (fw_plane_point){fw_gap(one.row, other.row), fw_gap(one.column, other.column)};
}

static void measure(const fw_jps_tables *tables, const fw_jps_nodes *nodes, const size_t roots[2],
                    fw_jps_route *route) {
    const fw_padded_grid *padded = tables->padded;
    size_t diagonals = 0;
    for (size_t place = roots[1], parent; place != roots[0]; place = parent) {
        parent = fw_jps_node_at(nodes, place)->parent;
        fw_plane_point gaps = span(tables, place, parent);
        size_t both = padded->rules.metric == FW_TAXICAB ? 0 : FW_MIN(gaps.row, gaps.column);
        route->count += gaps.row + gaps.column - both;
        diagonals += both;
    }
    fw_length length = fw_length_of_steps(
        fw_length_residue(padded->step_lengths[padded->kinds - 1]), (uint32_t)diagonals);
    length.whole += route->count - 1 - diagonals;
    route->length = fw_length_value(length);
}

/* One step back from a place towards the node that its runs began at. */
static size_t step_back(const fw_jps_tables *tables, size_t place, size_t parent) {
    fw_plane_point at = fw_plane_point_at(place, tables->width);
    fw_plane_point to = fw_plane_point_at(parent, tables->width);
    size_t down = fw_gap(at.row, to.row);
    size_t across = fw_gap(at.column, to.column);
    bool taxicab = tables->padded->rules.metric == FW_TAXICAB;
    if (taxicab ? across == 0 : down >= across) {
        place += at.row < to.row ? tables->width : 0 - tables->width;
    }
    if (taxicab ? across > 0 : across >= down) {
        place += at.column < to.column ? 1 : SIZE_MAX;
    }
    return place;
}

/* Writes the places from the goal back to the start's root, and then from the start up to there. */
static fw_status list_places(fw_pool *pool, const fw_jps_tables *tables, fw_jps_scratch *scratch,
                             const size_t ends[2], const size_t roots[2], fw_jps_route *route) {
    FW_TRY(FW_NEW(pool, route->places, route->count));
    uint32_t *last = route->places + route->count;
    size_t place = ends[1];
    for (; place != roots[1]; place = fw_tree_parent(tables->padded, tables->links, place)) {
        *--last = (uint32_t)place;
        FW_TRY(tick(pool->context, scratch, 1));
    }
    while (place != roots[0]) {
        for (size_t parent = fw_jps_node_at(&scratch->nodes, place)->parent; place != parent;
             place = step_back(tables, place, parent)) {
            *--last = (uint32_t)place;
            FW_TRY(tick(pool->context, scratch, 1));
        }
    }
    *--last = (uint32_t)place;
    place = ends[0];
    for (uint32_t *first = route->places; first < last; first++) {
        *first = (uint32_t)place;
        place = fw_tree_parent(tables->padded, tables->links, place);
        FW_TRY(tick(pool->context, scratch, 1));
    }
    return FW_OK;
}

fw_status fw_jps_find(fw_pool *pool, const fw_jps_tables *tables, fw_jps_scratch *scratch,
                      const size_t ends[2], bool with_places, fw_jps_route *route) {
    size_t roots[] = {ends[0], ends[1]};
    size_t climbed = 0;
    for (uint32_t steps = POLL_EVERY; steps >= POLL_EVERY; climbed += steps) {
        steps = fw_climb_dead_ends(tables->padded, tables->links, POLL_EVERY, roots);
        FW_TRY(tick(pool->context, scratch, steps));
    }
    bool found = roots[0] == roots[1];
    FW_TRY(found ? FW_OK : search_core(pool, tables, scratch, roots, &found));
    *route = (fw_jps_route){.length = INFINITY, .count = found ? climbed + 1 : 0};
    if (!found) {
        return FW_OK;
    }
    measure(tables, &scratch->nodes, roots, route);
    return with_places ? list_places(pool, tables, scratch, ends, roots, route) : FW_OK;
}
