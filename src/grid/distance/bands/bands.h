/* The first axis of the fast methods: each cell's steps along it to the nearest mark. A mark is a
 * source; with `by_label`, a cell whose label differs from that of the next on this axis.
 *
 * The steps ahead need a backward sweep, but the slices are finished going forwards, and there is
 * no room to store the sweep. So it keeps one slice, a checkpoint, for each band of slices. A band
 * is then swept again from its checkpoint, and a method finishes it while it is in the cache.
 *
 * Threads share out chunks of bands. A chunk's own marks give the steps at its two ends, and a
 * short pass over those ends carries them on to the other chunks, and round a wrapped axis. */
#ifndef FW_GRID_DISTANCE_BANDS_BANDS_H
#define FW_GRID_DISTANCE_BANDS_BANDS_H

#include "grid/distance/bands/borders.h"
#include "grid/distance/bands/slices.h"
#include "grid/distance/output.h"

typedef struct fw_band_worker {
    fw_output output;
    fw_border_finder borders;
    char *with_margins; /* the block that holds the band */
    char *band;
    char *checkpoints;
    char *spare;               /* two slices, for chessboard steps */
    char apart[FW_CACHE_LINE]; /* keeps workers off each other's cache lines */
} fw_band_worker;

typedef struct fw_band {
    size_t worker;
    size_t first; /* slice */
    size_t count;
    /* The steps to a mark either way. With nearest sources, the slice before lies before them. A
     * method may lower them to the lengths of other paths. */
    char *counts;
    bool overflows; /* set by a method that needs wider lanes; it stops the chunk */
} fw_band;

typedef fw_status fw_band_method(void *user, fw_band *band);

/* Each needs less scratch than the one before. */
typedef enum fw_band_shape {
    FW_CACHED_BANDS,   /* of half the root of a chunk's slices */
    FW_TALL_BANDS,     /* of that root, which needs fewer checkpoints */
    FW_BORROWING_BANDS /* of a few slices; each keeps its checkpoint in its part of the output */
} fw_band_shape;

typedef struct fw_bands {
    fw_request *request;
    size_t first_axis; /* before the bands are opened */
    size_t slices;
    size_t chunk_count;
    size_t worker_count;
    struct fw_band_chunk *chunks;
    fw_band_worker *workers;
    fw_slice_layout layout;
    fw_band_shape shape;
    bool marked;
    size_t height; /* the slices of a band */
} fw_bands;

/* Whether a band needs room for the slice before it and the slice after. */
static inline bool fw_band_has_margins(const fw_request *request) {
    return fw_steps_are_diagonal(request) || request->options.nearest;
}

/* A method's scratch for each worker, in bytes. */
typedef size_t fw_band_scratch(const void *user, const fw_slice_layout *layout);

/* Chooses the first axis, and as many workers as have room for their scratch, in any lanes from
 * the first of `lanes` to the last. False if not even one has. */
bool fw_bands_plan(fw_request *request, const fw_lane lanes[2], fw_band_scratch *scratch,
                   const void *user, fw_bands *bands);

/* Reorders the axes. A single chunk is marked at once, and several by the threads of the first run.
 */
fw_status fw_bands_open(fw_bands *bands);

/* Whether, before the first run, at most so many words of 64 cells are known to have a mark. */
bool fw_bands_are_sparse(const fw_bands *bands, size_t words);

/* Hands each band to the method, in order within a chunk. `overflows` tells whether some chunk has
 * stopped, and needs another run. */
fw_status fw_bands_run(fw_bands *bands, fw_lane lane, fw_band_method *method, void *user,
                       bool *overflows);

#endif
