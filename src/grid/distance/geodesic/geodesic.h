/* Geodesic distance: the length of the shortest walk round walls, by one of three searches.
 *
 * A wall is never a source and is not reached; a listed source on a wall is refused. With labels or
 * signs, a cell measures its walk to the nearest open cell of another label. */
#ifndef FW_GRID_DISTANCE_GEODESIC_GEODESIC_H
#define FW_GRID_DISTANCE_GEODESIC_GEODESIC_H

#include "grid/distance/output.h"
#include "grid/graph/padded_grid.h"

typedef struct fw_geodesic {
    fw_request *request;
    fw_output output;
    fw_padded_grid padded;
} fw_geodesic;

/* Lays out the request's walls, and the cells whose cost is missing. */
fw_status fw_geodesic_open(fw_request *request, bool packed, fw_geodesic *geodesic);

/* Refuses a listed source that is on a wall. */
fw_status fw_geodesic_check_origins(fw_geodesic *geodesic);

typedef fw_status fw_source_visitor(void *user, size_t place, size_t index);

/* Visits the sources that are not walls, in row-major order. */
fw_status fw_geodesic_sources(fw_geodesic *geodesic, fw_source_visitor *visit, void *user);

/* Prefetches so many bytes before and after a cell, where memory need not exist. In a maze the
 * frontier is only a few cells, so otherwise each new row would be a cache miss of its own. */
static inline void fw_prefetch_rows(const void *cell, size_t bytes) {
    /* NOLINTBEGIN(performance-no-int-to-ptr) */
    __builtin_prefetch((const void *)((uintptr_t)cell - bytes));
    __builtin_prefetch((const void *)((uintptr_t)cell + bytes));
    /* NOLINTEND(performance-no-int-to-ptr) */
}

/* Serves any request. */
fw_status fw_geodesic_general(fw_geodesic *geodesic);

/* Faster searches for under 2^31 places with equal spacing, and without wrapping, labels, signs or
 * nearest sources. The first takes taxicab, and chessboard along two axes; the second takes octile
 * along two axes. */
fw_status fw_geodesic_bfs(fw_geodesic *geodesic);
fw_status fw_geodesic_octile(fw_geodesic *geodesic);

#endif
