/* Slices of counts, in rows that are padded to whole vectors, and the step from one to the next. */
#ifndef FW_GRID_DISTANCE_BANDS_SLICES_H
#define FW_GRID_DISTANCE_BANDS_SLICES_H

#include "grid/distance/request.h"
#include "kernels/table.h"

typedef struct fw_slice_layout {
    const fw_request *request;
    const fw_kernels *kernels;
    fw_lane lane;
    size_t rows;  /* of a slice */
    size_t pitch; /* bytes of a row */
    size_t bytes; /* of a slice */
    size_t words; /* of a row of bits */
} fw_slice_layout;

/* `slices` is the length of the axis that is, or will be, the first. */
fw_slice_layout fw_slice_layout_of(const fw_request *request, fw_lane lane, size_t slices);

/* Whether steps from slice to slice may be diagonal. A tile is solved one axis at a time. */
static inline bool fw_steps_are_diagonal(const fw_request *request) {
    return request->options.metric == FW_CHESSBOARD && !request->outside;
}

/* The cells that a kernel takes at once. */
static inline size_t fw_vector_lanes(const fw_kernels *kernels, fw_lane lane) {
    return kernels->transpose->vector_bytes / lane;
}

/* The slices that are solved together: as many as give a vector of rows, or one. */
static inline size_t fw_batch_slices(const fw_slice_layout *layout, fw_lane lane) {
    return FW_MAX(fw_vector_lanes(layout->kernels, lane) / layout->rows, 1);
}

/* Allocates rows of lanes, with the margins that kernels may touch. */
fw_status fw_lanes_new(fw_pool *pool, size_t bytes, char **lanes);
void fw_lanes_free(fw_pool *pool, char *lanes);

void fw_slice_fill_far(const fw_slice_layout *layout, char *slice);

/* Chessboard steps along an axis through `count` blocks, each of which spans the later axes, from
 * the block before `first`; or with a `direction` of -1 backwards, from the block after it. With
 * `marks`, those of the first block, each cell is set, and without them it is only lowered. In more
 * than three dimensions it needs two `spare` slices. */
typedef struct fw_block_run {
    size_t axis;
    char *first;
    size_t count;
    ptrdiff_t direction;
    const uint64_t *marks;
    char *spare;
} fw_block_run;

void fw_step_diagonally(const fw_slice_layout *layout, const fw_block_run *run);

/* Lowers a slice by the counts of another that lies `steps` away. Chessboard needs `spare`. */
void fw_relax_from_afar(const fw_slice_layout *layout, char *to, const char *from, size_t steps,
                        char *spare);

#endif
