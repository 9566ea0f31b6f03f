/* What a microscope's or a scanner's file says of its axes and voxels: ImageJ, OME, tifffile and
 * NIfTI. */
#ifndef FW_FORMATS_RASTER_SCAN_SCAN_H
#define FW_FORMATS_RASTER_SCAN_SCAN_H

#include "fewest/array.h"

enum {
    FW_UNIT_SIZE = 24 /* a longer name of a unit is dropped */
};

typedef struct fw_scan {
    /* A letter for each axis: X, Y or Z in space, and else C for channels, T for times or I for
     * other separate images. It is empty for any other kind of file. */
    char axes[FW_MAX_DIMS + 1];
    double voxel[3]; /* its size along x, y and z; 0 where that is unknown */
    char unit[FW_UNIT_SIZE];
    bool depth_assumed; /* the file names none, which ImageJ takes for 1 */
    bool mixed;         /* the first axis runs through series of different shapes */
    double origin[3];   /* ImageJ's, in voxels */
    double interval;    /* between times, or 0 */
    char time_unit[FW_UNIT_SIZE];
    bool shaped; /* the axes are named in tifffile's description, and are written so too */
    const double (*affine)[4]; /* three rows, from a voxel's indices to the world; or NULL */
    const void *nifti;         /* a NIfTI file's nifti_image, without its data; or NULL */
} fw_scan;

/* Lists the axes that lie in space, which are all of them unless the file says otherwise, and
 * returns their number. */
size_t fw_space_axes(const fw_scan *scan, size_t dims, size_t *axes);

/* A voxel's size along each axis, or 0. False if the file gives none. A lone axis of channels or
 * times has the depth if one is named, since some programs label a plain volume so. */
bool fw_voxel_sizes(const fw_scan *scan, size_t dims, double *sizes);

/* How two scans of one shape fail to lie over each other, or NULL if nothing shows that they do. */
const char *fw_scans_differ(const fw_scan *one, const fw_scan *other, const fw_array *cells);

typedef struct fw_unit {
    const char *names; /* ImageJ's first, with spaces between them */
    const char *ome;   /* as XML */
    double size;       /* in metres, or in seconds */
    int nifti;
} fw_unit;

/* The unit of length, or of time, that has this name; or NULL. */
const fw_unit *fw_find_unit(const char *name, bool time);
const fw_unit *fw_find_nifti_unit(int code);

/* Copies a known unit's first name, or else makes the name empty. */
void fw_name_unit(const fw_unit *unit, char name[FW_UNIT_SIZE]);

/* A size in another unit; 0 if it is no size, or if the units differ and one is not known. */
double fw_convert_size(double size, const char *from, const char *to);

#endif
