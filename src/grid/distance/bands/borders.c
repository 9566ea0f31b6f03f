#include "grid/distance/bands/borders.h"

#include "grid/array/convert.h"
#include "grid/distance/axis_order.h"
#include "kernels/table.h"

size_t fw_border_finder_bytes(const fw_request *request) {
    return request->by_label ? 2 * request->width * sizeof(uint64_t) : 0;
}

fw_status fw_border_finder_make(const fw_request *request, fw_border_finder *finder) {
    *finder = (fw_border_finder){.request = request};
    size_t bytes = fw_border_finder_bytes(request);
    return bytes ? fw_allocate(request->pool, &finder->spare, bytes, 1, false) : FW_OK;
}

/* Whether equal labels have equal bytes, and a kernel can read them where they lie. */
static bool compares_in_place(const fw_array *grid) {
    return !fw_is_floating(grid->type) && fw_rows_are_packed(grid);
}

/* The labels of a run of rows, for a comparison of `width` cells in each. */
static fw_match labels_of(const fw_border_finder *finder, size_t row, size_t count, size_t width,
                          uint64_t *bits) {
    const fw_array *grid = &finder->request->grid;
    fw_match match = {.size = FW_LANE_REAL,
                      .cells = (char *)finder->spare,
                      .rows = 1,
                      .width = width,
                      .effect = FW_ONLY_UNEQUAL,
                      .bits = bits,
                      .words = fw_bits_words(finder->request->width)};
    if (compares_in_place(grid)) {
        match.size = (fw_lane)fw_type_size(grid->type);
        match.cells = fw_row_at(grid, row);
        match.stride = fw_rows_apart(grid);
        match.rows = fw_evenly_spaced_rows(grid, row, count);
    } else {
        fw_load_labels(fw_line_of(grid, row), finder->spare);
    }
    return match;
}

/* These two mark some of the rows, and return how many. */
static size_t labels_between(const fw_border_finder *finder, size_t row, size_t other, size_t count,
                             uint64_t *bits) {
    const fw_request *request = finder->request;
    count = fw_evenly_spaced_rows(&request->grid, other, count);
    fw_match match = labels_of(finder, row, count, request->width, bits);
    match.others = fw_row_at(&request->grid, other);
    if (!compares_in_place(&request->grid)) {
        fw_load_labels(fw_line_of(&request->grid, other), finder->spare + request->width);
        match.others = (char *)(finder->spare + request->width);
    }
    fw_kernels_for(request->context->cpu)->match->compare(&match);
    return match.rows;
}

static size_t signs_between(const fw_border_finder *finder, size_t row, size_t other, size_t count,
                            uint64_t *bits) {
    size_t words = fw_bits_words(finder->request->width);
    count = FW_MIN(count, 2 * finder->request->width / words);
    fw_request_source_rows(finder->request, row, count, bits);
    fw_request_source_rows(finder->request, other, count, finder->spare);
    for (size_t at = 0; at < count * words; at++) {
        bits[at] ^= finder->spare[at];
    }
    return count;
}

void fw_borders_between(const fw_border_finder *finder, size_t row, size_t other, size_t count,
                        uint64_t *bits) {
    size_t words = fw_bits_words(finder->request->width);
    for (size_t at = 0; at < count;) {
        at += (finder->request->options.labels ? labels_between : signs_between)(
            finder, row + at, other + at, count - at, bits + at * words);
    }
}

static void labels_along_rows(const fw_border_finder *finder, size_t row, size_t count,
                              uint64_t *bits) {
    const fw_request *request = finder->request;
    size_t last = request->width - 1;
    size_t words = fw_bits_words(request->width);
    for (size_t done = 0; done < count;) {
        fw_match match = labels_of(finder, row + done, count - done, last, bits + done * words);
        match.others = match.cells + match.size;
        for (size_t at = 0; at < match.rows; at++) {
            match.bits[at * words + words - 1] = 0;
        }
        fw_kernels_for(request->context->cpu)->match->compare(&match);
        for (size_t at = 0; at < match.rows && request->options.wrap; at++) {
            const char *cells = match.cells + (ptrdiff_t)at * match.stride;
            if (memcmp(cells, cells + last * match.size, match.size) != 0) {
                fw_bit_set(match.bits + at * words, last);
            }
        }
        done += match.rows;
    }
}

static void signs_along_rows(const fw_request *request, size_t row, size_t count, uint64_t *bits) {
    size_t last = request->width - 1;
    fw_request_source_rows(request, row, count, bits);
    for (size_t done = 0; done < count; done++, bits += last / 64 + 1) {
        uint64_t after_last = fw_bit(bits, request->options.wrap ? 0 : last);
        for (size_t word = 0; word < last / 64; word++) {
            bits[word] ^= bits[word] >> 1 | bits[word + 1] << 63;
        }
        bits[last / 64] ^= bits[last / 64] >> 1 | after_last << last % 64;
    }
}

void fw_borders_along(const fw_border_finder *finder, size_t axis, size_t row, size_t count,
                      uint64_t *bits) {
    const fw_request *request = finder->request;
    if (axis == request->grid.dims - 1) {
        request->options.labels ? labels_along_rows(finder, row, count, bits)
                                : signs_along_rows(request, row, count, bits);
        return;
    }
    size_t words = fw_bits_words(request->width);
    size_t apart = fw_rows_after_axis(request, axis);
    size_t last = (request->grid.shape[axis] - 1) * apart;
    for (size_t at = 0; at < count; at += last + apart) {
        size_t first = row + at;
        fw_borders_between(finder, first, first + apart, last, bits + at * words);
        fw_borders_between(finder, first + last, request->options.wrap ? first : first + last,
                           apart, bits + (at + last) * words);
    }
}
