/* The chamfer distance transform: metrics of steps, without walls, by a forward and a backward
 * sweep (Rosenfeld and Pfaltz 1966). This is the driver; its rules hold the arithmetic.
 *
 * With nothing in the way, the steps of a shortest path can be taken in any order: first those
 * within the source's slice, then those that cross slices, all one way. So a field is each slice's
 * own field, relaxed once from the slice before and once from the slice after; and a slice's own
 * field is the same problem with one axis fewer, down to a row. Keeping the lower index on equal
 * distances carries the lowest nearest source along those same paths.
 *
 * The two sweeps cross the first axis in opposite directions. Each saves its slices in the output
 * until they meet in the middle, and then finishes the other's. Threads share that work in the way
 * that suits the grid's shape:
 *
 *     pair.h        one or two threads: a sweep each. Or a few long rows: windows of columns
 *     slabs.h       many small slices: slabs of them
 *     wavefront.h   any other: threads follow each other through the slices, a piece apart */
#ifndef FW_GRID_DISTANCE_CHAMFER_SWEEP_H
#define FW_GRID_DISTANCE_CHAMFER_SWEEP_H

#include "grid/distance/chamfer/slice.h"

/* Chooses the windows, or else the order of the axes, from the threads and from the scratch that
 * whole rows would need. It may give up working in place. */
fw_status fw_sweep_plan(fw_request *request, fw_scratch_cost cost, fw_sweep_rules *rules);
fw_windows fw_sweep_windows(const fw_request *request, fw_scratch_cost cost);

fw_status fw_sweep(fw_request *request, const fw_sweep_rules *rules);

#endif
