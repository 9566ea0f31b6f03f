/* Writes rows of distances to the caller's arrays; each worker has its own fw_output. It applies
 * what all methods share: the bound, no-data, signs, and the check that the type is wide enough. */
#ifndef FW_GRID_DISTANCE_OUTPUT_H
#define FW_GRID_DISTANCE_OUTPUT_H

#include <string.h>

#include "grid/array/convert.h"
#include "grid/distance/request.h"

typedef struct fw_output {
    fw_request *request;
    uint64_t *bits;      /* scratch for one row, which the owner may use between writes */
    const uint8_t *open; /* with walls and `by_label`: the next row to write, 0 on its walls */
    bool polls;          /* it runs on the calling thread */
    uint64_t done;       /* progress, which the owner may keep */
    uint64_t total;
    size_t unpolled; /* cells of work since the last poll */
} fw_output;

fw_status fw_output_make(fw_request *request, fw_output *output);

/* These write a finished row, and overwrite their arguments. `nearest` is NULL unless it was asked
 * for; its entries are the caller's indices, and may be anything where a cell is not reached. */

/* Numbers of steps, which it multiplies by the request's scale. Not with `by_label`. */
fw_status fw_write_wholes(fw_output *output, size_t row, uint32_t *steps, uint32_t *nearest);

/* Distances, already scaled and then passed through fw_bound_reals. */
fw_status fw_write_reals(fw_output *output, size_t row, double *distances, double *nearest);

/* For a row that a kernel has written by itself: makes its no-data cells "not reached". */
void fw_blank_no_data(fw_output *output, size_t row);

/* Fails because a distance is above the limit of the output's type. */
fw_status fw_refuse_narrow_type(const fw_request *request);

/* The most steps that stay within a distance. */
uint32_t fw_steps_within(const fw_request *request, double distance);

/* Makes the distances of a row that pass the request's bound "not reached". */
void fw_bound_reals(const fw_request *request, double *distances);

/* These save a provisional row in the caller's arrays, to be loaded again: steps unscaled,
 * distances as for fw_write_reals. A value too great for the type is saved as "not reached"; if no
 * smaller one replaces it, the final write fails. */
void fw_save_wholes(fw_request *request, size_t row, uint32_t *steps, const uint32_t *nearest);
void fw_save_reals(fw_request *request, size_t row, double *distances, const double *nearest);

/* Whether such a value may make the final write fail though every distance fits, since it cannot be
 * told from one that is beyond the bound or has no data. The rows that are saved must then not
 * depend on the threads. */
bool fw_saved_rows_may_fail(const fw_request *request);

fw_status fw_output_poll(fw_output *output);

/* Counts work done, and every few milliseconds fails if the call has been stopped. A row costs as
 * much as some cells, however short it is. */
static inline fw_status fw_output_tick(fw_output *output, size_t cells) {
    output->unpolled += cells + 32;
    return output->unpolled < 1 << 20 ? FW_OK : fw_output_poll(output);
}

/* Makes a row of wholes "not reached", polling on the way if it is long. */
static inline fw_status fw_output_blank(fw_output *output, uint32_t *values, size_t count) {
    for (; count > FW_LONG_ROW; count -= FW_LONG_ROW, values += FW_LONG_ROW) {
        memset(values, 0xFF, FW_LONG_ROW * sizeof *values);
        FW_TRY(fw_output_poll(output));
    }
    memset(values, 0xFF, count * sizeof *values);
    return FW_OK;
}

/* Gets request->width cells of a row; `first` is the row-major index of the first. */
typedef fw_status fw_row_visitor(void *user, size_t row, size_t first);

/* Visits all rows in order, long ones a window at a time, and ticks after each. */
fw_status fw_output_each_row(fw_output *output, fw_row_visitor *visit, void *user);

#endif
