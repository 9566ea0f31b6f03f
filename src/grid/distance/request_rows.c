/* Reads the sources and labels of a request, a row or a window of one at a time. */
#include <string.h>

#include "grid/array/bulk.h"
#include "grid/array/convert.h"
#include "grid/distance/request.h"

void fw_request_window(fw_request *request, size_t first_column, size_t count) {
    ptrdiff_t shift = (ptrdiff_t)first_column - (ptrdiff_t)request->first_column;
    fw_array *arrays[] = {&request->grid, &request->wall_grid, &request->distances,
                          &request->nearest, &request->values};
    for (size_t at = 0; at < FW_COUNT_OF(arrays); at++) {
        if (arrays[at]->data) {
            fw_narrow_rows(arrays[at], shift, count);
        }
    }
    request->first_column = first_column;
    request->width = count;
}

void fw_request_copy(const fw_request *request, fw_request *copy) {
    memcpy(copy, request, offsetof(fw_request, clipped));
    atomic_init(&copy->clipped, false);
    atomic_init(&copy->stopped, false);
    copy->sources.cells = &copy->grid;
}

void fw_request_source_rows(const fw_request *request, size_t row, size_t count, uint64_t *bits) {
    size_t width = request->width;
    size_t start = row * request->full_width + request->first_column;
    fw_select_some_rows(&request->sources, row, count, bits);
    for (size_t at = fw_first_at_least(request->points, request->options.from_count, start);
         at < request->options.from_count && request->points[at] < start + count * width; at++) {
        size_t cell = request->points[at] - start;
        fw_bit_set(bits + cell / width * fw_bits_words(width), cell % width);
    }
}

void fw_request_labels(const fw_request *request, size_t row, uint64_t *bits, uint64_t *labels) {
    if (request->options.labels) {
        fw_load_labels(fw_line_of(&request->grid, row), labels);
        return;
    }
    fw_request_sources(request, row, bits);
    for (size_t at = 0, length = request->width; at < length; at++) {
        labels[at] = fw_bit(bits, at);
    }
}

size_t fw_request_row_index(const fw_request *request, size_t row) {
    return request->first_column * fw_request_cell_step(request) +
           fw_row_number(&request->grid, request->index_step, row);
}
