/* A chunk of bands: its marks, and the sweeps through each of its bands. */
#ifndef FW_GRID_DISTANCE_BANDS_CHUNK_H
#define FW_GRID_DISTANCE_BANDS_CHUNK_H

#include "grid/distance/bands/bands.h"

/* The side on which a cell's steps to a mark are counted. */
enum {
    FW_BEHIND,
    FW_AHEAD
};

typedef struct fw_band_chunk {
    size_t first; /* slices */
    size_t end;
    size_t written;    /* the slices before this one are */
    atomic_bool taken; /* by a worker of this run */
    uint64_t *marks;   /* with `by_label`, from the slice before the first */
    char *ends[2]; /* the steps behind the slice before it, and ahead of the slice after; or NULL */
} fw_band_chunk;

fw_status fw_mark_chunk(const fw_bands *bands, fw_band_worker *own, const fw_band_chunk *chunk);

static inline size_t fw_bands_in(const fw_bands *bands, const fw_band_chunk *chunk) {
    return fw_divide_up(chunk->end - chunk->first, bands->height);
}

static inline char *fw_slice_at(const fw_bands *bands, char *slices, size_t number) {
    return slices + number * bands->layout.bytes;
}

/* Takes the steps to one side from the slice beside a band, or NULL for "far", to the slice at its
 * other end. */
fw_status fw_cross_band(const fw_bands *bands, fw_band_worker *own, const fw_band_chunk *chunk,
                        size_t band, size_t side, const char *from, char *to);

/* Fills a worker's band with the steps either way, and returns its slices. `behind` may be the last
 * slice of its old one. */
size_t fw_fill_band(const fw_bands *bands, fw_band_worker *own, const fw_band_chunk *chunk,
                    size_t band, const char *behind, const char *ahead);

#endif
