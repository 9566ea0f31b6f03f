/* A forward and a backward sweep (sweep.h), each taking one slice at a time. One pair can cross the
 * whole grid, on two threads; or each thread has a pair, for parts that are solved apart. */
#ifndef FW_GRID_DISTANCE_CHAMFER_PAIR_H
#define FW_GRID_DISTANCE_CHAMFER_PAIR_H

#include "grid/distance/chamfer/slice.h"

enum {
    FW_SWEEP_SHARE = 1 << 18 /* the cells that repay a thread */
};

/* One sweep of a pair. It counts slices in its own direction. */
typedef struct fw_cursor {
    fw_sweeper sweeper;
    fw_slice previous;
    fw_slice spares[2]; /* for all that is not done in place */
    bool backward;
    bool started; /* the sweeper's slice has been filled */
    size_t next;
    size_t end;
    char gap[FW_CACHE_LINE]; /* keeps the other sweep off its cache lines */
} fw_cursor;

typedef struct fw_pair {
    fw_cursor sweeps[2]; /* forward, then backward */
    size_t workers;
    bool whole; /* it crosses the whole grid, so its slices measure the progress */
} fw_pair;

/* Forgets all that it has passed. */
void fw_cursor_restart(fw_cursor *cursor);

/* After a restart: takes in the next slice, and writes nothing. */
fw_status fw_cursor_pass(fw_cursor *cursor);

/* Solves the slices from `first` to before `end`. The sweeps bring in what they have passed. */
fw_status fw_pair_cross(fw_pair *pair, size_t first, size_t end);

/* The scratch of a pair that solves parts, for rows of so many cells. */
static inline size_t fw_pair_bytes(const fw_sweep_rules *rules, size_t width) {
    return 4 * fw_slice_bytes(rules) + 2 * fw_sweeper_bytes(rules, width);
}

/* Parts of a grid that are solved apart. A pair has its own copies of the request. */
typedef struct fw_parts {
    fw_status (*solve)(void *user, fw_pair *pair, size_t part);
    void *user;
    size_t count;
    size_t workers;
} fw_parts;

fw_status fw_sweep_parts(fw_request *request, const fw_sweep_rules *rules, const fw_parts *parts);
fw_status fw_sweep_in_windows(fw_request *request, const fw_sweep_rules *rules);
fw_status fw_sweep_in_pair(fw_request *request, const fw_sweep_rules *rules);

#endif
