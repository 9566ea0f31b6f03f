/* GeoTIFF's tags (OGC 19-008r4), which are copied whole, and GDAL's two for no-data and metadata.
 */
#include <math.h>
#include <string.h>

#include "formats/raster/image/tiff_file.h"

enum {
    SCALE,
    TIE_POINTS,
    TRANSFORMATION,
    KEYS,
    NO_DATA = FW_GEO_TAGS,
    METADATA
};

enum {
    MODEL_TYPE_KEY = 1024,
    RASTER_TYPE_KEY = 1025,
    GEOGRAPHIC_SYSTEM_KEY = 2048,
    PROJECTED_SYSTEM_KEY = 3072,
    MODEL_IS_GEOGRAPHIC = 2,
    PIXEL_IS_POINT = 2
};

#define FIELD(tag, type, name) \
    { tag, TIFF_VARIABLE2, TIFF_VARIABLE2, type, FIELD_CUSTOM, 1, 1, name }

static const TIFFFieldInfo FIELDS[] = {
    FIELD(33550, TIFF_DOUBLE, "ModelPixelScale"),     FIELD(33922, TIFF_DOUBLE, "ModelTiepoint"),
    FIELD(34264, TIFF_DOUBLE, "ModelTransformation"), FIELD(34735, TIFF_SHORT, "GeoKeyDirectory"),
    FIELD(34736, TIFF_DOUBLE, "GeoDoubleParams"),     FIELD(34737, TIFF_ASCII, "GeoAsciiParams"),
    FIELD(42113, TIFF_ASCII, "GDALNoData"),           FIELD(42112, TIFF_ASCII, "GDALMetadata"),
};

/* How a tag is passed depends on whether this version of libtiff knows it. */
static fw_geo_tag get_tag(TIFF *handle, const TIFFFieldInfo *wanted) {
    const TIFFField *field = TIFFFindField(handle, wanted->field_tag, TIFF_ANY);
    fw_geo_tag tag = {0};
    uint16_t short_count = 0;
    if (!field || TIFFFieldDataType(field) != wanted->field_type) {
        return tag;
    }
    if (TIFFFieldPassCount(field) && TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
        TIFFGetField(handle, wanted->field_tag, &tag.count, &tag.values);
    } else if (TIFFFieldPassCount(field)) {
        TIFFGetField(handle, wanted->field_tag, &short_count, &tag.values);
        tag.count = short_count;
    } else if (wanted->field_type == TIFF_ASCII &&
               TIFFGetField(handle, wanted->field_tag, &tag.values)) {
        tag.count = (uint32_t)strlen(tag.values) + 1;
    }
    return tag;
}

static fw_status copy_tag(fw_tiff *file, const TIFFFieldInfo *field, fw_geo_tag *copy) {
    fw_geo_tag tag = get_tag(file->handle, field);
    char *values = NULL;
    if (tag.values && tag.count > 0) {
        size_t size = tag.count * (size_t)TIFFDataWidth(field->field_type);
        FW_TRY(fw_copy_text(file->pool, tag.values, size, &values));
    }
    *copy = (fw_geo_tag){values, values ? tag.count : 0};
    return FW_OK;
}

/* A key's value, or 0. Keys follow a header, in fours. */
static uint16_t key_value(const fw_geo *geo, uint16_t wanted) {
    const uint16_t *key = geo->tags[KEYS].values;
    for (size_t at = 4; at + 4 <= geo->tags[KEYS].count; at += 4) {
        if (key[at] == wanted) {
            return key[at + 3];
        }
    }
    return 0;
}

static fw_geo_unit find_unit(const fw_geo *geo) {
    uint16_t model = key_value(geo, MODEL_TYPE_KEY);
    if (model != 0) {
        return model == MODEL_IS_GEOGRAPHIC ? FW_UNIT_DEGREE : FW_UNIT_LENGTH;
    }
    return key_value(geo, PROJECTED_SYSTEM_KEY)    ? FW_UNIT_LENGTH
           : key_value(geo, GEOGRAPHIC_SYSTEM_KEY) ? FW_UNIT_DEGREE
                                                   : FW_UNIT_UNKNOWN;
}

/* Moves a transform by so many cells along both axes, if the tags name centres and not corners. */
static void shift_for_centres(const fw_geo *geo, double cells, double *transform) {
    if (key_value(geo, RASTER_TYPE_KEY) == PIXEL_IS_POINT) {
        transform[FW_X] += cells * (transform[FW_X_PER_COLUMN] + transform[FW_X_PER_ROW]);
        transform[FW_Y] += cells * (transform[FW_Y_PER_COLUMN] + transform[FW_Y_PER_ROW]);
    }
}

static void place_by_tags(fw_geo *geo, size_t rows, double *transform) {
    shift_for_centres(geo, -0.5, transform);
    geo->placed_by_tags = fw_place(geo, rows, transform);
}

/* Against the standard, GDAL takes a scale for north-up even if its height is negative. */
static void find_place(fw_geo *geo, size_t rows) {
    const double *scale = geo->tags[SCALE].values;
    const double *tie = geo->tags[TIE_POINTS].values;
    const double *matrix = geo->tags[TRANSFORMATION].values;
    bool scaled = geo->tags[SCALE].count >= 2 && isnormal(scale[0]) && isnormal(scale[1]);
    if (scaled && geo->tags[TIE_POINTS].count >= 6) {
        double height = fabs(scale[1]);
        place_by_tags(geo, rows,
                      (double[]){tie[3] - tie[0] * scale[0], scale[0], 0, tie[4] + tie[1] * height,
                                 0, -height});
    } else if (geo->tags[TRANSFORMATION].count == 16) {
        place_by_tags(geo, rows,
                      (double[]){matrix[3], matrix[0], matrix[1], matrix[7], matrix[4], matrix[5]});
    } else if (scaled) {
        geo->cell_size[0] = fabs(scale[1]);
        geo->cell_size[1] = fabs(scale[0]);
    }
}

fw_status fw_tiff_read_geo(fw_tiff *file, fw_raster *raster, const char **no_data) {
    uint32_t rows = 0;
    fw_geo_tag tag;
    TIFFGetField(file->handle, TIFFTAG_IMAGELENGTH, &rows);
    for (size_t at = 0; at < FW_GEO_TAGS; at++) {
        FW_TRY(copy_tag(file, &FIELDS[at], &raster->geo.tags[at]));
        raster->geo.tagged |= raster->geo.tags[at].count > 0;
    }
    find_place(&raster->geo, rows);
    raster->geo.unit = find_unit(&raster->geo);
    FW_TRY(copy_tag(file, &FIELDS[METADATA], &tag));
    raster->masking.metadata = tag.values;
    FW_TRY(copy_tag(file, &FIELDS[NO_DATA], &tag));
    *no_data = tag.values && *fw_trim(tag.values) ? fw_trim(tag.values) : NULL;
    return FW_OK;
}

static bool set_tag(TIFF *handle, const TIFFFieldInfo *wanted, const void *values, uint32_t count) {
    if (!TIFFFindField(handle, wanted->field_tag, TIFF_ANY) &&
        TIFFMergeFieldInfo(handle, wanted, 1) != 0) {
        return false;
    }
    return TIFFFieldPassCount(TIFFFindField(handle, wanted->field_tag, TIFF_ANY))
               ? TIFFSetField(handle, wanted->field_tag, count, values)
               : TIFFSetField(handle, wanted->field_tag, values);
}

static bool write_place(TIFF *handle, const fw_geo *geo) {
    double terms[FW_TRANSFORM_SIZE];
    memcpy(terms, geo->transform, sizeof terms);
    shift_for_centres(geo, 0.5, terms);
    if (fw_is_north_up(geo)) {
        double scale[3] = {terms[FW_X_PER_COLUMN], -terms[FW_Y_PER_ROW]};
        double tie[6] = {[3] = terms[FW_X], terms[FW_Y]};
        return set_tag(handle, &FIELDS[SCALE], scale, FW_COUNT_OF(scale)) &&
               set_tag(handle, &FIELDS[TIE_POINTS], tie, FW_COUNT_OF(tie));
    }
    double matrix[4][4] = {{terms[FW_X_PER_COLUMN], terms[FW_X_PER_ROW], 0, terms[FW_X]},
                           {terms[FW_Y_PER_COLUMN], terms[FW_Y_PER_ROW], 0, terms[FW_Y]},
                           {0},
                           {0, 0, 0, 1}};
    return set_tag(handle, &FIELDS[TRANSFORMATION], matrix, 16);
}

bool fw_tiff_write_geo(fw_tiff *file, const fw_geo *geo, const char *no_data) {
    bool done =
        !no_data || set_tag(file->handle, &FIELDS[NO_DATA], no_data, (uint32_t)strlen(no_data) + 1);
    bool new_place = geo->placed && !geo->placed_by_tags;
    for (size_t at = new_place ? KEYS : 0; at < FW_GEO_TAGS; at++) {
        const fw_geo_tag *tag = &geo->tags[at];
        done =
            done && (!tag->values || set_tag(file->handle, &FIELDS[at], tag->values, tag->count));
    }
    return done && (!new_place || write_place(file->handle, geo));
}
