/* What the methods without walls need to share a grid among threads. */
#ifndef FW_GRID_DISTANCE_THREADS_H
#define FW_GRID_DISTANCE_THREADS_H

#include "base/workers.h"
#include "grid/distance/output.h"

/* Whether so many more bytes of scratch stay within the allowance and the budget. */
bool fw_scratch_fits(const fw_request *request, size_t bytes);

/* The most of `workers` whose scratch fits, and at least 1. They need `shared` bytes in all, and
 * `each` for each besides its copies of the request. */
size_t fw_workers_that_fit(const fw_request *request, size_t workers, size_t shared, size_t each);

/* For a loop that waits for another thread: pauses, and fails if the call has been stopped. */
static inline fw_status fw_output_wait(fw_output *output, size_t tries) {
    fw_thread_pause(tries);
    return fw_output_tick(output, 1 << 14);
}

/* A part of an axis, which can be solved apart once it knows the nearest marks outside it. A mark
 * is a place where a distance may start. Places are infinite where there is no such mark. */
typedef struct fw_stretch {
    double first; /* of its own marks */
    double last;
    double behind; /* these may lie off an axis that wraps */
    double ahead;
} fw_stretch;

/* Finds `behind` and `ahead` from the stretches' own marks. `lap` is 0 unless the axis wraps. */
void fw_link_stretches(fw_stretch *stretches, size_t count, size_t lap);

#endif
