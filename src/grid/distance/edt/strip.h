/* The later phases of the Euclidean transform: minimising squared distances along one axis.
 *
 * A strip is a copy of one row, or of FW_BLOCK neighbouring lines of another axis side by side (its
 * lanes), with a margin at each end: +inf, or the other end if the axis wraps. While sources are
 * near, a vector kernel tries every offset in a small window. Where that is not enough, lanes
 * without nearest sources are bisected by kernels/parabolas.h; otherwise envelope.h takes over. The
 * choice depends on the strip alone, so it is the same for any threads and instruction set. */
#ifndef FW_GRID_DISTANCE_EDT_STRIP_H
#define FW_GRID_DISTANCE_EDT_STRIP_H

#include "grid/distance/edt/envelope.h"
#include "grid/distance/request.h"
#include "kernels/edt.h"

/* Parallel arrays of cells. The last two are NULL unless the request needs them. */
typedef struct fw_squares {
    double *squares;
    double *nearest;
    uint64_t *labels;
} fw_squares;

typedef struct fw_strip {
    const fw_request *request;
    size_t axis;
    size_t lanes;    /* 1 along the rows, else FW_BLOCK */
    size_t margin;   /* in places */
    bool rounded;    /* squares may be inexact */
    bool second;     /* a single axis has been solved before */
    fw_squares from; /* place 0, after the margin */
    fw_squares to;
    size_t first_index[FW_BLOCK]; /* of each lane's place 0, for nearest sources with labels or
                                     rounding */
    double *keys;       /* like `from`: squares and nearest sources in one, if they fit; or NULL */
    fw_parabola *stack; /* only without `costs` */
    const uint64_t *costs; /* for kernels/parabolas.h, if that can serve; or NULL */
    void *bisection;
    fw_context *polled; /* along a long line; NULL unless its owner sets it */
} fw_strip;

fw_status fw_squares_make(fw_request *request, size_t count, fw_squares *made);
fw_status fw_strip_make(fw_request *request, size_t axis, fw_strip *strip);

/* Fills `to` from `from`, of which the first `used` lanes have been filled. With `costs`,
 * the metric may also be chessboard. */
fw_status fw_strip_solve(const fw_strip *strip, size_t used);

static inline fw_squares fw_squares_at(const fw_squares *cells, size_t at) {
    return (fw_squares){cells->squares + at, cells->nearest ? cells->nearest + at : NULL,
                        cells->labels ? cells->labels + at : NULL};
}

#endif
