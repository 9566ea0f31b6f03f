/* A raster in degrees as points of a sphere, with each row's sources round its circle. */
#ifndef FW_GRID_DISTANCE_SPHERE_GLOBE_H
#define FW_GRID_DISTANCE_SPHERE_GLOBE_H

#include "grid/distance/request.h"

/* Angles that differ by less than this many radians, 25 nm on the Earth, are equal but for the
 * rounding of the coordinates. */
#define FW_SAME_ANGLE 4e-15

/* The sine and cosine of half an angle. They give those of half a difference without the loss of
 * digits that the cosine of a small angle has. */
typedef struct fw_half_angle {
    double sine;
    double cosine;
} fw_half_angle;

static inline double fw_sine_of_half_difference(fw_half_angle one, fw_half_angle other) {
    return one.sine * other.cosine - one.cosine * other.sine;
}

static inline double fw_sine_of_half_sum(fw_half_angle one, fw_half_angle other) {
    return one.sine * other.cosine + one.cosine * other.sine;
}

static inline double fw_cosine_of_half_sum(fw_half_angle one, fw_half_angle other) {
    return one.cosine * other.cosine - one.sine * other.sine;
}

/* A row. If the caller's latitudes fall, they are all negated, which changes no distance. */
typedef struct fw_parallel {
    fw_half_angle half;
    double cosine;       /* 0 at a pole */
    double tangent;      /* infinite there */
    size_t first_source; /* its column, or SIZE_MAX if the row has none */
} fw_parallel;

/* A column. */
typedef struct fw_meridian {
    fw_half_angle half;
    double degrees; /* from -180 to under 180 */
    size_t column;
} fw_meridian;

typedef struct fw_globe {
    size_t rows;
    size_t columns;
    fw_parallel *parallels;
    fw_meridian *meridians; /* from west to east; a column's place here is its "rank" */
    size_t *ranks;          /* by column */
    uint64_t *sources;      /* for each row, `words` words with a bit for each rank */
    size_t words;
} fw_globe;

/* Checks the request's coordinates, and reads its sources. */
fw_status fw_globe_make(fw_request *request, fw_globe *globe);

/* The meridians from one source of a row up to, but without, the next to the east. */
typedef struct fw_source_gap {
    size_t first; /* rank */
    size_t count; /* it may run on past the date line */
    const fw_meridian *west;
    const fw_meridian *east;
} fw_source_gap;

/* The gap that holds a rank, in a row that has a source. Of sources that share a longitude, its
 * ends are the lowest columns. */
fw_source_gap fw_gap_at(const fw_globe *globe, size_t row, size_t rank);

#endif
