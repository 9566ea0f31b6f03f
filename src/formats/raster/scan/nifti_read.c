/* Reads NIfTI-1 and NIfTI-2 in one file, through the reference library's headers. The axes are in
 * nibabel's order: x, y, z and then time, of which the first runs fastest. */
#include <math.h>

#include "formats/raster/image/image.h"
#include "formats/raster/scan/nifti_types.h"
#include "grid/array/convert.h"

/* What must hold before the library sees a header, since it would print, or mend it in silence. */
typedef struct nifti_claims {
    int64_t dim[8];
    int datatype;
    double offset;
    double slope;
    double intercept;
    size_t header_size;
} nifti_claims;

typedef union nifti_header {
    int32_t size;
    nifti_1_header one;
    nifti_2_header two;
} nifti_header;

static nifti_claims claims_of(const nifti_header *header, int version) {
    const nifti_1_header *one = &header->one;
    const nifti_2_header *two = &header->two;
    nifti_claims claims = version == 1 ? (nifti_claims){{0},
                                                        one->datatype,
                                                        one->vox_offset,
                                                        one->scl_slope,
                                                        one->scl_inter,
                                                        sizeof *one}
                                       : (nifti_claims){{0},
                                                        two->datatype,
                                                        (double)two->vox_offset,
                                                        two->scl_slope,
                                                        two->scl_inter,
                                                        sizeof *two};
    for (size_t at = 0; at < FW_COUNT_OF(claims.dim); at++) {
        claims.dim[at] = version == 1 ? one->dim[at] : two->dim[at];
    }
    return claims;
}

static bool is_scaled(const nifti_claims *claims) {
    return isfinite(claims->slope) && claims->slope != 0 &&
           (claims->slope != 1 || claims->intercept != 0);
}

static fw_status refuse_header(fw_pool *pool, const char *field) {
    return FW_REFUSE(pool->context, "the NIfTI header's %s is damaged; save the image again",
                     field);
}

/* Makes a view of the file's own bytes. */
static fw_status find_cells(fw_pool *pool, const fw_bytes *bytes, const nifti_claims *claims,
                            fw_array *cells) {
    size_t shape[FW_MAX_DIMS];
    size_t dims = (size_t)claims->dim[0];
    fw_type type = fw_type_of_nifti(claims->datatype);
    bool sized = dims >= 1 && dims <= FW_NIFTI_DIMS;
    for (size_t axis = 0; sized && axis < dims; axis++) {
        shape[axis] = (size_t)claims->dim[axis + 1];
        sized = claims->dim[axis + 1] >= 0;
    }
    FW_TRY(sized ? FW_OK : refuse_header(pool, "dim"));
    if (!type) {
        return FW_REFUSE(
            pool->context,
            "voxels of NIfTI's type %d (%s) are not read; save integers or floats of up to 64 bits",
            claims->datatype, nifti_datatype_string(claims->datatype));
    }
    FW_TRY(claims->offset >= (double)(claims->header_size + FW_NIFTI_EXTENDER)
               ? FW_OK
               : refuse_header(pool, "vox_offset"));
    FW_TRY(!is_scaled(claims) || isfinite(claims->intercept) ? FW_OK
                                                             : refuse_header(pool, "scl_inter"));
    size_t start = (size_t)fmin(claims->offset, (double)bytes->size);
    FW_TRY(fw_check_data_size(pool, fw_size_mul(fw_shape_cells(dims, shape), fw_type_size(type)),
                              bytes->size - start));
    *cells = fw_array_packed(bytes->data + start, type, dims, shape);
    return FW_OK;
}

static fw_status scale_cells(fw_pool *pool, const nifti_claims *claims, fw_array *cells) {
    fw_line stored = {cells->data, (ptrdiff_t)fw_type_size(cells->type), fw_cell_count(cells),
                      cells->type};
    fw_array shape = *cells;
    FW_TRY(fw_new_array_like(pool, &shape, FW_F64, cells));
    for (size_t first = 0; first < stored.count; first += FW_LONG_ROW) {
        fw_line part = fw_line_part(stored, first, fw_piece_at(first, stored.count));
        double *values = (double *)cells->data + first;
        fw_load_numbers(part, values);
        for (size_t at = 0; at < part.count; at++) {
            values[at] = values[at] * claims->slope + claims->intercept;
        }
        FW_TRY(fw_poll(pool->context, NULL, 0, 0));
    }
    return FW_OK;
}

/* The sform overrules the voxel size in a viewer. It may have other sizes, or be sheared. */
static bool sform_disagrees(const nifti_image *image) {
    bool disagrees = false;
    for (int64_t one = 0; one < FW_MIN(image->ndim, 3) && image->sform_code > 0; one++) {
        for (int64_t other = 0; other <= one; other++) {
            double product = 0;
            for (size_t row = 0; row < 3; row++) {
                product += image->sto_xyz.m[row][one] * image->sto_xyz.m[row][other];
            }
            double sizes = fabs(image->pixdim[one + 1] * image->pixdim[other + 1]);
            disagrees |= !(fabs(product / sizes - (one == other)) < 2e-3);
        }
    }
    return disagrees;
}

static fw_status read_scan(fw_pool *pool, const nifti_header *header, int version,
                           fw_raster *raster) {
    fw_scan *scan = &raster->scan;
    nifti_image *kept;
    FW_TRY(FW_NEW(pool, kept, 1));
    nifti_image *image = version == 1 ? nifti_convert_n1hdr2nim(header->one, NULL)
                                      : nifti_convert_n2hdr2nim(header->two, NULL);
    if (!image) {
        return FW_FAIL(pool->context, FW_ERROR_MEMORY, "out of memory in the NIfTI library");
    }
    *kept = *image;
    nifti_image_free(image);
    kept->nifti_type = version == 1 ? NIFTI_FTYPE_NIFTI1_1 : NIFTI_FTYPE_NIFTI2_1;
    kept->qfac = (version == 1 ? header->one.pixdim[0] : header->two.pixdim[0]) < 0 ? -1 : 1;
    scan->nifti = kept;
    const nifti_image *world = kept;
    scan->affine = world->sform_code > 0   ? world->sto_xyz.m
                   : world->qform_code > 0 ? world->qto_xyz.m
                                           : NULL;
    snprintf(scan->axes, sizeof scan->axes, "%.*s", (int)kept->ndim, "XYZTIII");
    for (int64_t axis = 0; axis < FW_MIN(kept->ndim, 3); axis++) {
        /* The library takes 1 for a size that is missing. */
        double size = version == 1 ? header->one.pixdim[axis + 1] : header->two.pixdim[axis + 1];
        scan->voxel[axis] = isfinite(size) ? fabs(size) : 0;
    }
    fw_name_unit(fw_find_nifti_unit(kept->xyz_units), scan->unit);
    return !sform_disagrees(kept)
               ? FW_OK
               : fw_add_note(
                     pool, &raster->notes,
                     "its affine (sform) is sheared, or has other voxel sizes than its header's "
                     "pixdim; the file's spacing is taken from pixdim");
}

fw_status fw_read_nifti(const fw_grid_input *in, fw_raster *raster) {
    const fw_bytes *bytes = in->bytes;
    fw_array *cells = &raster->cells;
    nifti_header header = {.two = {0}};
    memcpy(&header, bytes->data, FW_MIN(bytes->size, sizeof header));
    int version = memcmp(header.two.magic, "n+2", 4) == 0 ? 2 : 1;
    size_t size = version == 1 ? sizeof header.one : sizeof header.two;
    bool swapped = (size_t)header.size != size;
    FW_TRY(fw_check_data_size(in->pool, size, bytes->size));
    if (swapped) {
        swap_nifti_header(&header, version);
    }
    FW_TRY((size_t)header.size == size ? FW_OK : refuse_header(in->pool, "sizeof_hdr"));
    nifti_claims claims = claims_of(&header, version);
    FW_TRY(find_cells(in->pool, bytes, &claims, cells));
    FW_TRY(read_scan(in->pool, &header, version, raster));
    if (swapped) {
        fw_swap_bytes(cells->data, fw_cell_count(cells), fw_type_size(cells->type));
    }
    FW_TRY(is_scaled(&claims) ? scale_cells(in->pool, &claims, cells) : FW_OK);
    fw_use_fortran_order(cells);
    return FW_OK;
}
