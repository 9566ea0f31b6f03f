/* Shares each of the two sweeps (sweep.h) among any number of threads.
 *
 * A thread takes the next group of slices, and solves each from its own sources, which needs no
 * other thread. Then it relaxes them a piece at a time, and copies each piece of its last slice to
 * the sweep's front. The thread with the next group follows it from there, a piece or two behind.
 * So only one piece's relaxing lies on the critical path, and a thread waits only for one that has
 * begun.
 *
 * A diagonal step comes from one place further on. So each slice starts one place later than the
 * slice before, and goes round the end of the axis; and its pieces end one place earlier:
 *
 *     slice 0    a a a a a a b b b b b b c c c c c c
 *     slice 1    c a a a a b b b b b b c c c c c c c
 *     slice 2    c c a a b b b b b b c c c c c c c c      */
#ifndef FW_GRID_DISTANCE_CHAMFER_WAVEFRONT_H
#define FW_GRID_DISTANCE_CHAMFER_WAVEFRONT_H

#include "grid/distance/chamfer/slice.h"

/* Whether the scratch of more than two workers fits. */
bool fw_wavefront_suits(const fw_request *request, const fw_sweep_rules *rules);

fw_status fw_sweep_in_wavefront(fw_request *request, const fw_sweep_rules *rules);

#endif
