/* Jump point search (Harabor and Grastien 2011, 2014), for many routes on a plane.
 *
 * Dead ends are peeled off once: they form trees, in which a route only has to climb towards the
 * root. What is left, the core, is searched by A*. A straight run is scanned 64 cells at a time,
 * and only its end is queued: the jump point, where jump_pruning.h would turn.
 *
 * Without diagonal steps, those up and down take their part: they come first, and runs along the
 * rows leave them. */
#ifndef FW_GRID_ROUTE_JPS_H
#define FW_GRID_ROUTE_JPS_H

#include "base/heap.h"
#include "grid/route/jps_nodes.h"
#include "grid/route/plane.h"

/* By place: 0 in the core and on walls; in a tree, 4 * (steps to the root) + (heading to the
 * parent) / 2. A root is a cell of the core, or the last cell left of a region without loops. */
typedef uint32_t fw_tree_link;

fw_status fw_peel_dead_ends(fw_pool *pool, const fw_padded_grid *padded, fw_tree_link **links);

/* The next place towards the root, from one that is in a tree. */
size_t fw_tree_parent(const fw_padded_grid *padded, const fw_tree_link *links, size_t place);

/* Moves two places towards their roots, until they meet or are there, but by little more than
 * `most` steps in all. Returns the steps taken. */
uint32_t fw_climb_dead_ends(const fw_padded_grid *padded, const fw_tree_link *links, uint32_t most,
                            size_t places[2]);

/* Made once for a map, and shared by the workers. */
typedef struct fw_jps_tables {
    fw_pool pool;
    const fw_padded_grid *padded;
    size_t width; /* the padded grid's pitch, and that of its transpose */
    size_t height;
    fw_tree_link *links;
    /* For each straight heading, the cells that end a run: a bit for each place, of the transposed
     * grid where the heading is down or up. */
    uint64_t *stops[4];
    uint64_t *open[2]; /* the core, and the same transposed */
} fw_jps_tables;

/* The tables of a map that fw_is_even_plane. They are made if it has none. If they cannot be left
 * with it, `own` is set to them too, and the caller frees that. */
fw_status fw_jps_tables_of(fw_context *context, const fw_map *map, const fw_jps_tables **tables,
                           fw_jps_tables **own);

/* NULL is allowed. */
void fw_jps_free_tables(fw_jps_tables *tables);

/* One worker's memory, which starts as zeros. */
typedef struct fw_jps_scratch {
    fw_jps_nodes nodes;
    bool polls;           /* it runs on the calling thread */
    atomic_bool *stopped; /* shared: that thread has been told to stop */
    size_t unpolled;      /* cells of work since the last poll */
    fw_heap heap;
} fw_jps_scratch;

typedef struct fw_jps_route {
    double length;    /* in cells; +inf if there is no route */
    size_t count;     /* of its cells */
    uint32_t *places; /* theirs, in the pool, if they were asked for */
} fw_jps_route;

/* Finds a best route between two open places. */
fw_status fw_jps_find(fw_pool *pool, const fw_jps_tables *tables, fw_jps_scratch *scratch,
                      const size_t ends[2], bool with_places, fw_jps_route *route);

static inline bool fw_cuts_corners(const fw_padded_grid *padded) {
    return padded->rules.cut_corners && padded->rules.metric != FW_TAXICAB;
}

#endif
