/* A distance field in doubles on a terrain, from which directions and nearest sources are read. */
#ifndef FW_GRID_DISTANCE_TERRAIN_FIELD_H
#define FW_GRID_DISTANCE_TERRAIN_FIELD_H

#include "grid/cost/terrain.h"
#include "grid/distance/geodesic/geodesic.h"

typedef struct fw_terrain_field {
    fw_geodesic geodesic;
    fw_terrain terrain; /* whose sources lack FW_NO_END */
    double *distances;  /* by index; +inf where a cell is not reached */
    fw_hop *room;       /* for one cell's hops */
} fw_terrain_field;

/* Writes each cell's code, by index, as fw_distance_options.directions describes it. */
fw_status fw_find_directions(fw_terrain_field *field, uint8_t *codes);

/* Writes the index of each cell's nearest source, by index, or FW_UNREACHED. */
fw_status fw_find_nearest_sources(fw_terrain_field *field, uint32_t *nearest);

static inline const fw_hop *fw_field_hops(const fw_terrain_field *field, size_t cell) {
    return fw_terrain_hops(&field->terrain, cell, field->geodesic.padded.cells[cell], field->room);
}

#endif
