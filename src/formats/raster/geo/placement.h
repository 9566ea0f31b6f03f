/* Where a grid lies in the world, and the size of its cells. */
#ifndef FW_FORMATS_RASTER_GEO_PLACEMENT_H
#define FW_FORMATS_RASTER_GEO_PLACEMENT_H

#include "fewest/base.h"

/* Headers round their numbers, so two places may differ by this part of a cell. */
#define FW_SAME_PLACE 0.05

/* The six numbers of a geotransform, in GDAL's order. (FW_X, FW_Y) is the first cell's outer
 * corner, and the others are what a column and a row add to it. */
enum {
    FW_X,
    FW_X_PER_COLUMN,
    FW_X_PER_ROW,
    FW_Y,
    FW_Y_PER_COLUMN,
    FW_Y_PER_ROW,
    FW_TRANSFORM_SIZE
};

typedef enum fw_geo_unit {
    FW_UNIT_UNKNOWN,
    FW_UNIT_LENGTH,
    FW_UNIT_DEGREE
} fw_geo_unit;

typedef struct fw_geo_tag {
    void *values;
    uint32_t count;
} fw_geo_tag;

enum {
    FW_GEO_TAGS = 6
};

typedef struct fw_geo {
    double cell_size[2]; /* a cell's height and width; 0 when unknown, or if the grid is sheared */
    fw_geo_unit unit;
    bool metres; /* a robot's map, whose distances are wanted in that size */
    bool placed; /* `transform` and `bottom` are set */
    double transform[FW_TRANSFORM_SIZE];
    double bottom;                /* y past the last row, free of the transform's rounding */
    bool tagged;                  /* some of `tags` are set */
    bool placed_by_tags;          /* and the transform is theirs */
    fw_geo_tag tags[FW_GEO_TAGS]; /* a GeoTIFF's own, to be written back unchanged */
} fw_geo;

/* Places a grid of so many rows. False, with no change, if the transform gives a cell no area. */
bool fw_place(fw_geo *geo, size_t rows, const double transform[FW_TRANSFORM_SIZE]);

/* A robot's map: (x, y) is the image's lower left corner, round which it is turned anticlockwise by
 * `yaw` radians. A yaw that is not finite counts as 0. */
fw_geo fw_place_robot_map(size_t rows, double resolution, double x, double y, double yaw);

static inline bool fw_is_georeferenced(const fw_geo *geo) {
    return geo->placed || geo->tagged;
}

/* Whether the grid is placed with its rows along x and its columns along y, either way round. */
bool fw_is_upright(const fw_geo *geo);

/* Whether the grid is placed with its rows running east, and the first of them northmost. */
bool fw_is_north_up(const fw_geo *geo);

/* Whether a grid that names no unit has cells as small, and a place, as one in degrees would. */
bool fw_may_be_in_degrees(const fw_geo *geo);

#endif
