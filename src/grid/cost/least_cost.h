/* The least cost of reaching each cell of a terrain: Dijkstra's algorithm, a batch at a time.
 *
 * A cell is queued again whenever its distance falls, so the distances come out the same, to the
 * last bit, in any order. The order only decides how much work is done twice. No step onto a cell
 * is much cheaper than the cell's own cost, so it may be relaxed that much before its turn
 * (Crauser, Mehlhorn, Meyer and Sanders 1998). Its key is rounded down by that much, and so the
 * front falls into a few large buckets that need no sorting. Only cheap cells get fine keys. */
#ifndef FW_GRID_COST_LEAST_COST_H
#define FW_GRID_COST_LEAST_COST_H

#include "grid/cost/radix_heap.h"
#include "grid/cost/terrain.h"
#include "grid/graph/guide.h"
#include "kernels/table.h"

typedef struct fw_cost_search {
    /* The caller sets these, and leaves the rest zero. */
    fw_pool *pool;
    const fw_terrain *terrain;
    double *distances; /* by index */
    uint8_t *marks;    /* the terrain's cells, or room for a copy of them */
    double bound;      /* farther cells are not relaxed */
    fw_guide *guide;   /* for a route, whose bound falls to the nearest cell without FW_NO_END */

    /* Only these cells' distances and marks have been set, so a short search touches few pages. */
    size_t first_ready;
    size_t end_ready;
    uint64_t relaxed; /* cells so far, with repeats */
    fw_hop *room;     /* for one cell's hops */

    const fw_relax_kernels *kernels;
    fw_relaxation step;
    fw_radix_heap *heap;
    uint32_t *improved; /* by one batch */
    uint32_t *waiting;  /* for the guide's next round */
    size_t waiting_count;
    /* While the sources are relaxed, their neighbours join the first bucket, each only once. Where
     * sources are many, that keeps the queue to an entry a cell. */
    bool at_sources;
} fw_cost_search;

fw_status fw_cost_search_open(fw_cost_search *search);

/* Sets the distances, to +inf, and the marks of a range of cells, unless they have been set. */
fw_status fw_cost_search_cover(fw_cost_search *search, size_t first, size_t end);

/* Adds an open cell as a source. */
fw_status fw_cost_search_start(fw_cost_search *search, size_t cell);

/* Afterwards each distance within the bound is the least; with a guide, only those on a best path
 * to a goal are. The neighbours of those cells are ready. */
fw_status fw_cost_search_run(fw_cost_search *search);

#endif
