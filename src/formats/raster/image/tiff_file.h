/* An open TIFF file, and the steps in reading and writing its pages. A block is a strip or tile. */
#ifndef FW_FORMATS_RASTER_IMAGE_TIFF_FILE_H
#define FW_FORMATS_RASTER_IMAGE_TIFF_FILE_H

#include <tiffio.h>

#include "formats/raster/format.h"
#include "formats/raster/image/image.h"

typedef struct fw_tiff {
    fw_pool *pool;
    const fw_grid_input *in; /* the file being read, or NULL */
    int descriptor;          /* the file being written */
    TIFF *handle;
    uint64_t position;
    uint64_t size;
    uint64_t
        strip_at; /* if not 0, the place that libtiff takes for the end, to put a strip there */
    bool broken;  /* in a way that libtiff passes over, such as a tag beyond the file's end */
    bool out_of_memory; /* libtiff reports this only through errno */
    char cause[200];
} fw_tiff;

typedef fw_status fw_tiff_work(fw_tiff *file, void *user);

/* Opens the file in one of TIFFOpen's modes, does the work and closes it. */
fw_status fw_tiff_run(fw_tiff *file, const char *mode, fw_tiff_work *work, void *user);

/* Fails with libtiff's last error message. */
fw_status fw_tiff_fail(const fw_tiff *file);

/* A tag of the current page that holds one 16-bit number. */
static inline uint16_t fw_tiff_short(const fw_tiff *file, uint32_t tag, uint16_t otherwise) {
    TIFFGetField(file->handle, tag, &otherwise);
    return otherwise;
}

typedef struct fw_tiff_page {
    uint32_t rows;
    uint32_t columns;
    uint32_t block_rows;
    uint32_t block_columns;
    uint16_t bits; /* of a sample */
    uint16_t photometric;
    uint16_t compression;
    bool tiled;
    bool planar;  /* each channel has its own blocks */
    bool half;    /* the FW_U16 samples are 16-bit floats */
    size_t alpha; /* the channel of opacity, from 1; or 0 */
    fw_pixel_format pixels;
} fw_tiff_page;

/* Describes the current page, and refuses one that the file cannot hold. With `sparse`, blocks may
 * be missing, as GDAL leaves out those without data. */
fw_status fw_tiff_describe(fw_tiff *file, const fw_raster_options *options, bool sparse,
                           fw_tiff_page *page);

/* Decodes the current page into packed cells; those of missing blocks become `blank`. */
fw_status fw_tiff_decode(fw_tiff *file, const fw_tiff_page *page, const void *blank, char *cells);

/* If the current directory is a mask for such a page, reads it as that of one of the grid's planes.
 * The second call looks for the first plane's among the directories below the current one, and
 * leaves any of them current. */
fw_status fw_tiff_read_mask(fw_tiff *file, const fw_tiff_page *page, size_t plane,
                            fw_raster *raster);
fw_status fw_tiff_read_mask_below(fw_tiff *file, const fw_tiff_page *page, fw_raster *raster);

/* The GeoTIFF tags and GDAL's, of the current page. `no_data` is a text, or NULL. */
fw_status fw_tiff_read_geo(fw_tiff *file, fw_raster *raster, const char **no_data);
bool fw_tiff_write_geo(fw_tiff *file, const fw_geo *geo, const char *no_data);

/* Refuses a stack whose description counts more images than it has pages. */
fw_status fw_tiff_check_images(const fw_tiff *file, size_t images, size_t pages);

/* The inverse of a tag that holds one fraction, which libtiff would round to a float; or 0. */
double fw_tiff_inverse_ratio(const fw_tiff *file, uint16_t tag);

#endif
