/* Describes a TIFF page from its tags, and checks that the file is large enough to hold it. */
#include "formats/raster/image/tiff_file.h"

static fw_status find_type(fw_tiff *file, fw_tiff_page *page) {
    uint16_t format = fw_tiff_short(file, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    page->bits = fw_tiff_short(file, TIFFTAG_BITSPERSAMPLE, 1);
    page->half = format == SAMPLEFORMAT_IEEEFP && page->bits == 16;
    bool plain = format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_VOID || page->half;
    const char *kind = plain                           ? "u"
                       : format == SAMPLEFORMAT_INT    ? "i"
                       : format == SAMPLEFORMAT_IEEEFP ? "f"
                                                       : "";
    if (page->bits % 8 == 0 || (plain && page->bits < 16)) {
        page->pixels.type = fw_type_of(*kind, (page->bits + 7U) / 8);
    }
    if (!page->pixels.type) {
        return FW_REFUSE(file->pool->context,
                         "samples of %u bits in format %u are not read; save them as "
                         "integers or floats of 8 to 64 bits",
                         page->bits, format);
    }
    return FW_OK;
}

static fw_status find_channel(fw_tiff *file, const fw_raster_options *options, fw_tiff_page *page) {
    TIFF *handle = file->handle;
    page->photometric = fw_tiff_short(file, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    if (page->photometric == PHOTOMETRIC_YCBCR) {
        if (page->compression != COMPRESSION_JPEG || page->planar ||
            !TIFFSetField(handle, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB)) {
            return FW_REFUSE(file->pool->context,
                             "YCbCr colours are not read; save it as RGB or grey");
        }
        page->photometric = PHOTOMETRIC_RGB;
    }
    size_t channels = page->pixels.channels = fw_tiff_short(file, TIFFTAG_SAMPLESPERPIXEL, 1);
    uint16_t extras = 0;
    uint16_t *kinds = NULL;
    TIFFGetField(handle, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    /* To Nav2 a lone extra sample is the opacity, however it is marked. */
    bool alpha = (extras == 1 && options->nav2) ||
                 (extras > 0 && kinds[extras - 1] != EXTRASAMPLE_UNSPECIFIED);
    page->alpha = alpha ? channels : 0;
    bool colour = page->photometric == PHOTOMETRIC_RGB && channels >= 3 &&
                  page->pixels.type <= FW_U16 && !page->half;
    if (!colour && !options->file.channel && channels > 1U + (page->alpha > 0)) {
        return FW_REFUSE(file->pool->context, "it has %zu bands; choose one with --channel N",
                         channels);
    }
    return fw_choose_channel(file->pool, options, colour, &page->pixels);
}

static uint64_t stored_number(const fw_tiff *file, uint64_t offset, size_t size) {
    uint64_t number = 0;
    for (size_t at = 0; offset + size <= file->size && at < size; at++) {
        size_t place = TIFFIsBigEndian(file->handle) ? at : size - 1 - at;
        number = number << 8 | (uint8_t)file->in->bytes->data[offset + place];
    }
    return number;
}

/* Where the value of a tag of that type lies in the current directory, or 0; type 0 is any. An
 * entry is a tag and a type of two bytes each, then a count and a value of a word each. */
static uint64_t find_stored_value(const fw_tiff *file, uint16_t tag, TIFFDataType type) {
    bool big = TIFFIsBigTIFF(file->handle);
    size_t word = big ? 8 : 4;
    uint64_t start = TIFFCurrentDirOffset(file->handle);
    uint64_t entry = start + (big ? 8 : 2);
    for (uint64_t left = stored_number(file, start, big ? 8 : 2); left > 0; left--) {
        if (stored_number(file, entry, 2) == tag) {
            return !type || stored_number(file, entry + 2, 2) == type ? entry + 4 + word : 0;
        }
        entry += 4 + 2 * word;
    }
    return 0;
}

/* libtiff drops this tag where its codec has no predictor, so it is looked up in the file. */
static bool names_predictor(const fw_tiff *file) {
    uint64_t value = find_stored_value(file, TIFFTAG_PREDICTOR, TIFF_NOTYPE);
    return value && stored_number(file, value, 2) > PREDICTOR_NONE;
}

/* A fraction is too long for its entry, which holds its offset, except in BigTIFF. */
double fw_tiff_inverse_ratio(const fw_tiff *file, uint16_t tag) {
    uint64_t value = find_stored_value(file, tag, TIFF_RATIONAL);
    value = value && !TIFFIsBigTIFF(file->handle) ? stored_number(file, value, 4) : value;
    uint64_t numerator = value ? stored_number(file, value, 4) : 0;
    return numerator ? (double)stored_number(file, value + 4, 4) / (double)numerator : 0;
}

fw_status fw_tiff_check_images(const fw_tiff *file, size_t images, size_t pages) {
    return images <= pages ? FW_OK
                           : FW_REFUSE(file->pool->context,
                                       "the description counts %zu images, but there are pages for "
                                       "%zu; save the stack as BigTIFF",
                                       images, pages);
}

static fw_status check_codec(fw_tiff *file, uint16_t codec) {
    bool predicted =
        (codec == COMPRESSION_PACKBITS || codec == COMPRESSION_LERC) && names_predictor(file);
    if (predicted || !TIFFIsCODECConfigured(codec)) {
        return FW_REFUSE(file->pool->context,
                         "this libtiff lacks compression scheme %u%s; save it with Deflate or LZW",
                         codec, predicted ? " with a predictor" : "");
    }
    return FW_OK;
}

/* The most that one byte of a block can unpack to. */
static size_t greatest_ratio(uint16_t codec) {
    switch (codec) {
    case COMPRESSION_NONE:
        return 1;
    case COMPRESSION_PACKBITS:
        return 64;
    case COMPRESSION_DEFLATE:
    case COMPRESSION_ADOBE_DEFLATE:
        return FW_DEFLATE_RATIO;
    case COMPRESSION_LZW:
        return 4096;
    case COMPRESSION_LZMA:
    case COMPRESSION_ZSTD:
        return 32768;
    default:
        return SIZE_MAX;
    }
}

static fw_status check_blocks(fw_tiff *file, const fw_tiff_page *page, bool sparse) {
    TIFF *handle = file->handle;
    uint32_t blocks = page->tiled ? TIFFNumberOfTiles(handle) : TIFFNumberOfStrips(handle);
    size_t ratio = greatest_ratio(page->compression);
    size_t held = 0;
    for (uint32_t block = 0; block < blocks; block++) {
        uint64_t size = TIFFGetStrileByteCount(handle, block);
        uint64_t end = fw_size_add(TIFFGetStrileOffset(handle, block), size);
        if (size == 0 && sparse) {
            ratio = SIZE_MAX;
            held = FW_MAX(held, 1);
        } else {
            FW_TRY(fw_check_data_size(file->pool, size ? end : SIZE_MAX, file->size));
        }
        held = fw_size_add(held, size);
    }
    size_t bits =
        fw_shape_cells(4, (size_t[]){page->rows, page->columns, page->pixels.channels, page->bits});
    size_t block_bits =
        fw_shape_cells(3, (size_t[]){page->block_rows, page->block_columns, page->bits});
    size_t claimed = block_bits ? (FW_MAX(bits, block_bits) - 1) / 8 + 1 : 0;
    return fw_check_data_size(file->pool, claimed, fw_size_mul(held, ratio));
}

fw_status fw_tiff_describe(fw_tiff *file, const fw_raster_options *options, bool sparse,
                           fw_tiff_page *page) {
    TIFF *handle = file->handle;
    uint32_t depth = 1;
    *page = (fw_tiff_page){.tiled = TIFFIsTiled(handle)};
    page->planar = fw_tiff_short(file, TIFFTAG_PLANARCONFIG, 0) == PLANARCONFIG_SEPARATE;
    TIFFGetField(handle, TIFFTAG_IMAGELENGTH, &page->rows);
    TIFFGetField(handle, TIFFTAG_IMAGEWIDTH, &page->columns);
    if (TIFFGetField(handle, TIFFTAG_IMAGEDEPTH, &depth) && depth > 1) {
        return FW_REFUSE(file->pool->context,
                         "a page with depth is not read; save one plane to a page");
    }
    page->compression = fw_tiff_short(file, TIFFTAG_COMPRESSION, COMPRESSION_NONE);
    FW_TRY(check_codec(file, page->compression));
    if (page->tiled) {
        TIFFGetField(handle, TIFFTAG_TILELENGTH, &page->block_rows);
        TIFFGetField(handle, TIFFTAG_TILEWIDTH, &page->block_columns);
    } else {
        TIFFGetFieldDefaulted(handle, TIFFTAG_ROWSPERSTRIP, &page->block_rows);
        page->block_rows = FW_MIN(page->block_rows, page->rows);
        page->block_columns = page->columns;
    }
    FW_TRY(find_type(file, page));
    FW_TRY(find_channel(file, options, page));
    return check_blocks(file, page, sparse);
}
