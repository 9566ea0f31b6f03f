#include "grid/distance/chamfer/slice.h"

#include "kernels/table.h"

/* The steps from a cell on to the next set bit; if there is none, `beyond` past the row's end. */
static size_t steps_ahead(const uint64_t *bits, size_t from, size_t length, size_t beyond) {
    size_t found = fw_next_bit(bits, from, length);
    return (found < length ? found : length + beyond) - from;
}

/* The steps from a row's last cell back to a set bit, of which there must be one. */
static size_t steps_from_last(const uint64_t *bits, size_t length) {
    size_t word = fw_bits_words(length) - 1;
    while (bits[word] == 0) {
        word--;
    }
    return length - word * 64 - 64 + (size_t)__builtin_clzll(bits[word]);
}

/* The scan of a long row, a piece at a time. `before` and `beyond` are as for the kernel. */
static fw_status scan_pieces(fw_output *output, size_t before, size_t beyond, uint32_t *steps) {
    const fw_chamfer_kernels *kernels = fw_kernels_for(output->request->context->cpu)->chamfer;
    size_t length = output->request->width;
    for (size_t at = 0, source = 0, end; at < length; at = end, before = steps[end - 1]) {
        end = FW_MIN(at + FW_LONG_ROW, length);
        if (source < end) {
            source = end + (end < length ? steps_ahead(output->bits, end, length, beyond) : beyond);
        }
        kernels->scan(output->bits + at / 64, end - at, (uint32_t)before, (uint32_t)(source - end),
                      steps + at);
        FW_TRY(fw_output_poll(output));
    }
    return FW_OK;
}

fw_status fw_count_to_sources(fw_sweeper *sweeper, size_t row, uint32_t *steps) {
    const fw_request *request = sweeper->output.request;
    uint64_t *bits = sweeper->output.bits;
    size_t length = request->width;
    fw_request_sources(request, row, bits);
    size_t first = steps_ahead(bits, 0, length, 0);
    if (first == length) {
        return fw_output_blank(&sweeper->output, steps, length);
    }
    size_t before = request->options.wrap ? steps_from_last(bits, length) : length;
    size_t beyond = request->options.wrap ? first : length;
    if (length > FW_LONG_ROW) {
        return scan_pieces(&sweeper->output, before, beyond, steps);
    }
    fw_kernels_for(request->context->cpu)
        ->chamfer->scan(bits, length, (uint32_t)before, (uint32_t)beyond, steps);
    return FW_OK;
}

static inline void relax_diagonally(fw_sweeper *sweeper, const fw_link *link, size_t to,
                                    size_t from, size_t count) {
    unsigned axes = link->axes | 1U << (sweeper->output.request->grid.dims - 1);
    sweeper->rules->relax(
        sweeper, &(fw_link){link->to_row, to, link->slice, link->from_row, from, count, axes});
}

/* The diagonal steps onto a row's ends from round the other end. A window's halo stands in for
 * them.
 */
static void relax_round_ends(fw_sweeper *sweeper, const fw_link *link) {
    size_t width = sweeper->output.request->width;
    if (link->to == 0) {
        relax_diagonally(sweeper, link, 0, width - 1, 1);
    }
    if (link->to + link->count == width) {
        relax_diagonally(sweeper, link, width - 1, 0, 1);
    }
}

/* The link's columns may be any part of the row. */
static inline fw_status relax_row(fw_sweeper *sweeper, const fw_link *link) {
    const fw_request *request = sweeper->output.request;
    const fw_sweep_rules *rules = sweeper->rules;
    bool diagonals = request->options.metric != FW_TAXICAB;
    bool wide = diagonals && rules->relax_wide && link->count == request->width;
    if (wide) {
        rules->relax_wide(sweeper, link, 1);
    } else {
        rules->relax(sweeper, link);
    }
    if (diagonals && !wide) {
        size_t end = link->to + link->count;
        size_t second = FW_MAX(link->to, 1);
        relax_diagonally(sweeper, link, link->to, link->to + 1,
                         FW_MIN(end, request->width - 1) - link->to);
        relax_diagonally(sweeper, link, second, second - 1, end - second);
    }
    if (diagonals && request->options.wrap && rules->windows.count == 0) {
        relax_round_ends(sweeper, link);
    }
    return fw_output_tick(&sweeper->output, link->count);
}

/* Two planes that do not wrap, with all nine steps onto a row taken at once. */
static fw_status relax_plane(fw_sweeper *sweeper, size_t rows, const fw_link *link,
                             fw_piece range) {
    fw_link part = *link;
    for (size_t row = range.first; row < range.end; row++) {
        size_t first = row - (row > 0);
        part.to_row = link->to_row + row;
        part.from_row = link->from_row + first;
        sweeper->rules->relax_wide(sweeper, &part, FW_MIN(row + 2, rows) - first);
        FW_TRY(fw_output_tick(&sweeper->output, link->count));
    }
    return FW_OK;
}

/* Brings a coordinate below 2 * size back onto the axis. */
static size_t wrapped(size_t size, size_t place) {
    return place < size ? place : place - size;
}

/* Relaxes a block of `rows` rows, which spans `axis` and the later ones, from the block beside it.
 * NOLINTNEXTLINE(misc-no-recursion): one level an axis */
static fw_status relax_block(fw_sweeper *sweeper, size_t axis, size_t rows, const fw_link *link,
                             const fw_piece *piece) {
    const fw_request *request = sweeper->output.request;
    if (axis == request->grid.dims - 1) {
        return relax_row(sweeper, link);
    }
    size_t size = request->grid.shape[axis];
    size_t sideways = request->options.metric != FW_TAXICAB;
    fw_piece range = piece && piece->axis == axis ? *piece : (fw_piece){axis, 0, size};
    if (sideways && sweeper->rules->relax_wide && !request->options.wrap &&
        axis == request->grid.dims - 2 && link->count == request->width) {
        return relax_plane(sweeper, rows, link, range);
    }
    fw_link part = *link;
    rows /= size;
    part.to_row += range.first * rows;
    for (size_t to = size + range.first; to < size + range.end; to++, part.to_row += rows) {
        for (size_t from = to - sideways; from <= to + sideways; from++) {
            if (request->options.wrap || (from >= size && from < 2 * size)) {
                part.from_row =
                    link->from_row + (from < size ? from : wrapped(size, from - size)) * rows;
                part.axes = link->axes | (unsigned)(from != to) << axis;
                FW_TRY(relax_block(sweeper, axis + 1, rows, &part, piece));
            }
        }
    }
    return FW_OK;
}

static fw_status solve_row(fw_sweeper *sweeper, size_t row) {
    FW_TRY(sweeper->rules->solve_row(sweeper, row));
    return fw_output_tick(&sweeper->output, sweeper->output.request->width);
}

/* Solves a block from its own sources, forward and then backward. If the axis wraps, each pass goes
 * half a lap further. NOLINTNEXTLINE(misc-no-recursion): one level an axis */
static fw_status solve_block(fw_sweeper *sweeper, size_t axis, size_t rows, size_t first) {
    const fw_request *request = sweeper->output.request;
    if (axis == request->grid.dims - 1) {
        return solve_row(sweeper, first);
    }
    size_t size = request->grid.shape[axis];
    size_t steps = size - 1 + (request->options.wrap ? size / 2 : 0);
    rows /= size;
    FW_TRY(solve_block(sweeper, axis + 1, rows, first));
    for (size_t step = 0; step < 2 * steps; step++) {
        size_t from = step < steps ? step : 2 * size - 1 - (step - steps);
        size_t to = step < steps ? from + 1 : from - 1;
        fw_link link = {.to_row = first + wrapped(size, to) * rows,
                        .slice = &sweeper->slice,
                        .from_row = first + wrapped(size, from) * rows,
                        .count = request->width,
                        .axes = 1U << axis};
        if (step + 1 < size) {
            FW_TRY(solve_block(sweeper, axis + 1, rows, link.to_row));
        }
        FW_TRY(relax_block(sweeper, axis + 1, rows, &link, NULL));
    }
    return FW_OK;
}

fw_status fw_slice_load(fw_sweeper *sweeper, bool saved) {
    const fw_sweep_rules *rules = sweeper->rules;
    if (!saved || !rules->restore || rules->windows.halo > 0) {
        FW_TRY(sweeper->slice_rows == 1 ? solve_row(sweeper, 0)
                                        : solve_block(sweeper, 1, sweeper->slice_rows, 0));
    }
    if (saved && rules->restore && !rules->in_place) {
        for (size_t row = 0; row < sweeper->slice_rows; row++) {
            rules->restore(sweeper, row);
            FW_TRY(fw_output_tick(&sweeper->output, sweeper->output.request->width));
        }
    }
    return FW_OK;
}

fw_status fw_slice_relax(fw_sweeper *sweeper, const fw_slice *from, const fw_piece *piece) {
    const fw_request *request = sweeper->output.request;
    fw_link link = {.slice = from, .count = request->width, .axes = 1};
    if (piece && piece->axis == request->grid.dims - 1) {
        link.to = link.from = piece->first;
        link.count = piece->end - piece->first;
    }
    return sweeper->slice_rows == 1 ? relax_row(sweeper, &link)
                                    : relax_block(sweeper, 1, sweeper->slice_rows, &link, piece);
}

fw_status fw_slice_save(fw_sweeper *sweeper) {
    for (size_t row = 0; row < sweeper->slice_rows && !sweeper->rules->in_place; row++) {
        sweeper->rules->save(sweeper, row);
        FW_TRY(fw_output_tick(&sweeper->output, sweeper->output.request->width));
    }
    return FW_OK;
}

fw_status fw_slice_finish(fw_sweeper *sweeper, const fw_slice *slice) {
    for (size_t row = 0; row < sweeper->slice_rows; row++) {
        FW_TRY(sweeper->rules->finish(sweeper, slice, row));
        FW_TRY(fw_output_tick(&sweeper->output, sweeper->output.request->width));
    }
    return FW_OK;
}

fw_status fw_slice_make(fw_request *request, const fw_sweep_rules *rules, size_t count,
                        fw_slice *slice) {
    size_t cells = count * rules->slice_cells;
    *slice = (fw_slice){0};
    FW_TRY(fw_allocate(request->pool, &slice->cells, cells, rules->cell_size, false));
    return rules->nearest_apart ? FW_NEW(request->pool, slice->nearest, cells) : FW_OK;
}

fw_status fw_sweeper_make(fw_request *request, const fw_sweep_rules *rules, fw_sweeper *sweeper) {
    *sweeper = (fw_sweeper){.rules = rules, .slice_rows = rules->slice_cells / request->width};
    FW_TRY(fw_output_make(request, &sweeper->output));
    sweeper->output.total = request->grid.shape[0];
    sweeper->core = sweeper->output;
    return rules->row_bytes == 0 ? FW_OK
                                 : fw_allocate(request->pool, &sweeper->scratch, request->width,
                                               rules->row_bytes, false);
}
