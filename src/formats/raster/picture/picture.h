/* Draws a grid with its distances and route in colour, as a PNG file. */
#ifndef FW_FORMATS_RASTER_PICTURE_PICTURE_H
#define FW_FORMATS_RASTER_PICTURE_PICTURE_H

#include "base/context.h"
#include "fewest/array.h"
#include "formats/raster/picture/palette.h"

typedef struct fw_picture {
    const fw_array *grid; /* not empty; it gives the shape, and the walls are picked from it */
    fw_selection walls;   /* default: none */
    /* Distances, whose zeros are drawn as sources; or NULL for a plain floor. */
    const fw_array *field;
    bool heights;          /* the field is a terrain instead, with no sources */
    const double *no_data; /* its value that is not coloured, or NULL */
    const size_t *route;   /* `route_cells` cells, each as one coordinate per axis */
    size_t route_cells;
    const fw_array *nearest; /* with a field: each cell's source, to draw as regions; or NULL */
    const fw_array *cells;   /* the values that tell touching sources apart, or NULL */
    bool legend;
} fw_picture;

/* Refuses, before the work is done, a name that does not end in .png, or a build without PNG. */
fw_status fw_picture_check_output(fw_context *context, const char *path);

/* A small grid is enlarged, and the planes of a volume are laid out side by side. */
fw_status fw_picture_write(fw_pool *pool, const char *path, const fw_picture *picture);

#endif
