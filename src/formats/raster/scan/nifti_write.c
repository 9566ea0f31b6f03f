/* Writes NIfTI in one file, gzipped if its name says so. A NIfTI input's header is carried through,
 * less what described its values. NIfTI-2 is written where the input was, or an axis needs it. */
#include <errno.h>
#include <unistd.h>
#include <zlib.h>

#include "formats/raster/scan/nifti_types.h"

static fw_status out_of_memory(const fw_grid_output *out) {
    return FW_FAIL(out->pool->context, FW_ERROR_MEMORY, "out of memory");
}

/* Any other scan's axes keep their order, and their sizes. */
static fw_status new_image(const fw_grid_output *out, nifti_image *image) {
    const fw_array *cells = out->cells;
    const fw_scan *scan = &out->like->scan;
    int64_t dim[] = {(int64_t)cells->dims, 1, 1, 1, 1, 1, 1, 1};
    double sizes[FW_MAX_DIMS] = {0};
    for (size_t axis = 0; axis < cells->dims; axis++) {
        dim[axis + 1] = (int64_t)cells->shape[axis];
    }
    nifti_image *made = nifti_make_new_nim(dim, DT_UINT8, 0);
    if (!made) {
        return out_of_memory(out);
    }
    *image = *made;
    nifti_image_free(made);
    double *pixdim[] = {&image->dx, &image->dy, &image->dz, &image->dt,
                        &image->du, &image->dv, &image->dw};
    const fw_unit *unit =
        fw_voxel_sizes(scan, cells->dims, sizes) ? fw_find_unit(scan->unit, false) : NULL;
    for (size_t axis = 0; axis < FW_NIFTI_DIMS; axis++) {
        *pixdim[axis] = sizes[axis] > 0 ? sizes[axis] : 1;
    }
    image->xyz_units = unit ? unit->nifti : NIFTI_UNITS_UNKNOWN;
    image->nifti_type = NIFTI_FTYPE_NIFTI1_1;
    return FW_OK;
}

static fw_status describe(const fw_grid_output *out, nifti_image *image) {
    const fw_array *cells = out->cells;
    const nifti_image *given = out->like->scan.nifti;
    if (given) {
        *image = *given;
    } else {
        FW_TRY(new_image(out, image));
    }
    for (size_t axis = 0; axis < cells->dims; axis++) {
        image->nifti_type =
            cells->shape[axis] > INT16_MAX ? NIFTI_FTYPE_NIFTI2_1 : image->nifti_type;
    }
    image->datatype = fw_nifti_datatype(cells->type);
    image->nbyper = (int)fw_type_size(cells->type);
    image->scl_slope = 1;
    image->scl_inter = image->cal_min = image->cal_max = 0;
    if (!out->style.values) {
        image->intent_code = NIFTI_INTENT_NONE;
        image->intent_p1 = image->intent_p2 = image->intent_p3 = 0;
        *image->intent_name = *image->descrip = *image->aux_file = '\0';
    }
    return FW_OK;
}

/* The library leaves the handedness 0 without a qform, and NIfTI-2's signature short. */
static bool write_header(gzFile file, nifti_image *image) {
    static const char NO_EXTENSIONS[FW_NIFTI_EXTENDER];
    nifti_1_header one;
    nifti_2_header two;
    bool first = image->nifti_type == NIFTI_FTYPE_NIFTI1_1;
    size_t size = first ? sizeof one : sizeof two;
    image->iname_offset = (int64_t)(size + FW_NIFTI_EXTENDER);
    if ((first ? nifti_convert_nim2n1hdr(image, &one) : nifti_convert_nim2n2hdr(image, &two)) !=
        0) {
        return false;
    }
    two.pixdim[0] = one.pixdim[0] = image->qfac < 0 ? -1 : 1;
    memcpy(two.magic, "n+2\0\r\n\032\n", sizeof two.magic);
    return gzfwrite(first ? (void *)&one : &two, size, 1, file) &&
           gzfwrite(NO_EXTENSIONS, sizeof NO_EXTENSIONS, 1, file);
}

static fw_status cannot_write(const fw_grid_output *out) {
    return FW_FAIL(out->pool->context, FW_ERROR_IO, "cannot be written: %s", strerror(errno));
}

/* The first axis runs fastest, so the rows are those of the transposed cells. */
static fw_status write_image(const fw_grid_output *out, nifti_image *image, gzFile file) {
    fw_array turned = *out->cells;
    for (size_t axis = 0, last = turned.dims - 1; axis <= last; axis++) {
        turned.shape[axis] = out->cells->shape[last - axis];
        turned.strides[axis] = out->cells->strides[last - axis];
    }
    char *packed;
    size_t size = fw_row_length(&turned) * fw_type_size(turned.type);
    FW_TRY(FW_NEW(out->pool, packed, size));
    FW_TRY(gzbuffer(file, 1 << 17) == 0 && write_header(file, image) ? FW_OK : cannot_write(out));
    for (size_t row = 0, rows = fw_row_count(&turned); row < rows; row++) {
        fw_pack_row(&turned, row, packed);
        FW_TRY(gzfwrite(packed, size, 1, file) ? FW_OK : cannot_write(out));
        FW_TRY(fw_poll(out->pool->context, "rows written", row, rows));
    }
    return FW_OK;
}

/* zlib's mode T writes the bytes as they are. Level 1 is nibabel's too. */
fw_status fw_write_nifti(const fw_grid_output *out, FILE *stream) {
    nifti_image image;
    FW_TRY(describe(out, &image));
    int descriptor = dup(fileno(stream));
    FW_TRY(descriptor >= 0 ? FW_OK : cannot_write(out));
    gzFile file = gzdopen(descriptor, out->format->compresses ? "wb1" : "wbT");
    if (!file) {
        close(descriptor);
        return out_of_memory(out);
    }
    fw_status status = write_image(out, &image, file);
    return gzclose(file) == Z_OK || status != FW_OK ? status : cannot_write(out);
}
