/* Shares a grid of many small slices among threads, in slabs of slices that are solved apart.
 *
 * A sweep enters a slab knowing all that lies behind it, from a short lead-in. A mark is a slice
 * with a source, or with a change of label. Only the slices just before the last mark can hold a
 * nearest source: from one further back, the steps across slices alone are longer than any way
 * round. And a few slices after the mark, every path has reached its cell's column, and goes
 * straight on. So the lead-in passes the slices round the mark, and adds the rest of the gap to
 * every cell at once. */
#ifndef FW_GRID_DISTANCE_CHAMFER_SLABS_H
#define FW_GRID_DISTANCE_CHAMFER_SLABS_H

#include "grid/distance/chamfer/slice.h"

/* Whether each worker can have a slab that is well longer than its lead-in. */
bool fw_slabs_suit(const fw_request *request, const fw_sweep_rules *rules);

fw_status fw_sweep_in_slabs(fw_request *request, const fw_sweep_rules *rules);

#endif
