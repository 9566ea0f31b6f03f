#include "grid/distance/bands/chunk.h"

enum {
    CELLS_PER_PIECE = 1 << 18 /* that are marked between two ticks */
};

/* Marks some rows, which all lie in the last slice or all before it. After the last slice comes the
 * first, if the axis wraps; if not, it is compared with itself. */
static void mark_rows(const fw_bands *bands, const fw_band_worker *own, size_t row, size_t count,
                      uint64_t *bits) {
    const fw_request *request = bands->request;
    size_t last = (bands->slices - 1) * bands->layout.rows;
    size_t other = row < last ? row + bands->layout.rows : request->options.wrap ? row - last : row;
    request->by_label ? fw_borders_between(&own->borders, row, other, count, bits)
                      : fw_request_source_rows(request, row, count, bits);
}

static fw_status mark_slices(const fw_bands *bands, fw_band_worker *own, size_t first, size_t end,
                             uint64_t *bits) {
    const fw_slice_layout *layout = &bands->layout;
    size_t width = bands->request->width;
    size_t last = (bands->slices - 1) * layout->rows;
    for (size_t row = first * layout->rows, count; row < end * layout->rows; row += count) {
        count = FW_MIN(end * layout->rows - row, CELLS_PER_PIECE / (width + 64) + 1);
        count = row < last ? FW_MIN(count, last - row) : count;
        mark_rows(bands, own, row, count, bits);
        bits += count * layout->words;
        FW_TRY(fw_output_tick(&own->output, count * width / 4));
    }
    return FW_OK;
}

fw_status fw_mark_chunk(const fw_bands *bands, fw_band_worker *own, const fw_band_chunk *chunk) {
    uint64_t *bits = chunk->marks;
    if (bands->request->by_label) {
        size_t before = (chunk->first > 0 ? chunk->first : bands->slices) - 1;
        FW_TRY(mark_slices(bands, own, before, before + 1, bits));
        bits += bands->layout.rows * bands->layout.words;
    }
    return mark_slices(bands, own, chunk->first, chunk->end, bits);
}

static void copy_slice(const fw_bands *bands, char *to, const char *from) {
    from ? (void)memcpy(to, from, bands->layout.bytes) : fw_slice_fill_far(&bands->layout, to);
}

static fw_marked_slices slices_of(const fw_bands *bands, const fw_band_chunk *chunk, size_t band) {
    const fw_slice_layout *layout = &bands->layout;
    size_t first = band * bands->height;
    bool late = bands->request->by_label;
    return (fw_marked_slices){.lane = layout->lane,
                              .count = FW_MIN(bands->height, chunk->end - chunk->first - first),
                              .rows = layout->rows,
                              .width = bands->request->width,
                              .pitch = layout->pitch,
                              .marks = chunk->marks + (first + late) * layout->rows * layout->words,
                              .late = late};
}

/* Fills a worker's band with chessboard steps to one side, from those of the slice beside it. */
static void sweep_diagonally(const fw_bands *bands, fw_band_worker *own, fw_marked_slices slices,
                             size_t side, const char *from) {
    size_t start = side == FW_AHEAD ? slices.count - 1 : 0;
    copy_slice(bands,
               side == FW_AHEAD ? fw_slice_at(bands, own->band, slices.count) : own->with_margins,
               from);
    fw_block_run run = {.first = fw_slice_at(bands, own->band, start),
                        .count = slices.count,
                        .direction = side == FW_AHEAD ? -1 : 1,
                        .marks = slices.marks + start * slices.rows * bands->layout.words,
                        .spare = own->spare};
    fw_step_diagonally(&bands->layout, &run);
}

fw_status fw_cross_band(const fw_bands *bands, fw_band_worker *own, const fw_band_chunk *chunk,
                        size_t band, size_t side, const char *from, char *to) {
    fw_marked_slices slices = slices_of(bands, chunk, band);
    if (fw_steps_are_diagonal(bands->request)) {
        sweep_diagonally(bands, own, slices, side, from);
        copy_slice(bands, to,
                   fw_slice_at(bands, own->band, side == FW_AHEAD ? 0 : slices.count - 1));
    } else {
        bands->layout.kernels->steps->count_through(&slices, side == FW_AHEAD, from, to);
    }
    return fw_output_tick(&own->output, slices.count * bands->layout.bytes / 8);
}

size_t fw_fill_band(const fw_bands *bands, fw_band_worker *own, const fw_band_chunk *chunk,
                    size_t band, const char *behind, const char *ahead) {
    fw_marked_slices slices = slices_of(bands, chunk, band);
    if (fw_band_has_margins(bands->request)) {
        copy_slice(bands, own->with_margins, behind);
    }
    if (fw_steps_are_diagonal(bands->request)) {
        sweep_diagonally(bands, own, slices, FW_AHEAD, ahead);
        fw_step_diagonally(&bands->layout,
                           &(fw_block_run){0, own->band, slices.count, 1, NULL, own->spare});
    } else {
        bands->layout.kernels->steps->count_both_ways(&slices, behind, ahead, own->band);
    }
    return slices.count;
}
