/* The types of the numbers that lie side by side in a vector. A narrower lane holds shorter
 * distances, and a vector holds more of them. */
#ifndef FW_KERNELS_LANE_H
#define FW_KERNELS_LANE_H

#include <math.h>
#include <string.h>

#include "base/bits.h"

/* Each value is the lane's size in bytes. The first three are unsigned. */
typedef enum fw_lane {
    FW_LANE_8 = 1,
    FW_LANE_16 = 2,
    FW_LANE_32 = 4,
    FW_LANE_REAL = 8 /* double */
} fw_lane;

enum {
    FW_WIDEST_VECTOR = 64 /* bytes */
};

/* "Too far for this lane", or not reached. Narrow sums saturate there. A 32-bit sum may pass it,
 * but has a bit to spare. */
static inline double fw_lane_far(fw_lane lane) {
    return lane == FW_LANE_8    ? UINT8_MAX
           : lane == FW_LANE_16 ? UINT16_MAX
           : lane == FW_LANE_32 ? INT32_MAX
                                : (double)INFINITY;
}

/* Eight bytes of lanes that each hold a value, or "far" if that is less. */
static inline uint64_t fw_lane_pattern(fw_lane lane, double value) {
    uint64_t bits;
    if (lane == FW_LANE_REAL) {
        memcpy(&bits, &value, sizeof bits);
        return bits;
    }
    bits = (uint32_t)(value < fw_lane_far(lane) ? value : fw_lane_far(lane));
    return bits * (UINT64_MAX / (UINT64_MAX >> (64 - 8 * lane)));
}

static inline double fw_lane_value(fw_lane lane, const void *cell) {
    union {
        uint8_t narrow;
        uint16_t middle;
        uint32_t wide;
        double real;
    } read;
    memcpy(&read, cell, lane);
    return lane == FW_LANE_8    ? read.narrow
           : lane == FW_LANE_16 ? read.middle
           : lane == FW_LANE_32 ? read.wide
                                : read.real;
}

static inline void fw_lane_set(fw_lane lane, void *cell, double value) {
    uint64_t pattern = fw_lane_pattern(lane, value);
    memcpy(cell, &pattern, lane);
}

/* The bytes from one row of lanes to the next. An odd number of cache lines spreads a column over
 * all the cache's sets. */
static inline size_t fw_lane_pitch(fw_lane lane, size_t width) {
    return ((width * lane + FW_WIDEST_VECTOR - 1) / FW_WIDEST_VECTOR | 1) * FW_WIDEST_VECTOR;
}

/* Parallel lines of cells, so that a vector holds one place of several. Kernels read and write
 * whole vectors, so lanes past the last line hold nothing useful. */
typedef struct fw_lines {
    fw_lane lane;
    size_t count;  /* of lines; their cells at one place are neighbours in memory */
    size_t length; /* the places of a line */
    size_t pitch;  /* bytes from one place to the next */
    bool wrap;     /* the last place adjoins the first */
} fw_lines;

#endif
