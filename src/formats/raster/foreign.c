/* Names the binary formats that are not read, so that a refusal can say what a file is. */
#include <string.h>

#include "formats/raster/format.h"

enum {
    SAMPLE = 1 << 16 /* the bytes that are looked at */
};

typedef struct signature {
    const char *name;
    size_t offset;
    const char *magic;
    size_t size;
} signature;

#define AT(offset, magic) offset, magic, sizeof(magic) - 1

/* The first that matches holds, so the short ones come last. */
static const signature SIGNATURES[] = {
    {"GIF", AT(0, "GIF8")},
    {"WebP", AT(8, "WEBP")},
    {"AVIF", AT(4, "ftypavi")},
    {"HEIC", AT(4, "ftyphei")},
    {"HEIC", AT(4, "ftypmif1")},
    {"JPEG 2000", AT(4, "jP  \r\n")},
    {"JPEG 2000", AT(0, "\xFF\x4F\xFF\x51")},
    {"JPEG XL", AT(4, "JXL \r\n")},
    {"OpenEXR", AT(0, "v/1\1")},
    {"Photoshop", AT(0, "8BPS")},
    {"GIMP", AT(0, "gimp xcf")},
    {"PDF", AT(0, "%PDF-")},
    {"MATLAB", AT(0, "MATLAB ")},
    {"HDF5 or netCDF-4", AT(0, "\x89HDF")},
    {"HDF4", AT(0, "\x0E\3\x13\1")},
    {"netCDF", AT(0, "CDF")},
    {"GRIB", AT(0, "GRIB")},
    {"FITS", AT(0, "SIMPLE  =")},
    {"NRRD", AT(0, "NRRD000")},
    {"MetaImage", AT(0, "ObjectType = ")},
    {"VTK", AT(0, "# vtk DataFile")},
    {"DICOM", AT(128, "DICM")},
    {"the .hdr of a NIfTI pair", AT(344, "ni1\0")},
    {"the .hdr of a NIfTI pair", AT(4, "ni2\0")},
    {"MRC", AT(208, "MAP ")},
    {"Zeiss CZI", AT(0, "ZISRAWFILE")},
    {"GeoPackage", AT(68, "GPKG")},
    {"SQLite, such as a ROS 2 bag", AT(0, "SQLite format 3")},
    {"Erdas Imagine", AT(0, "EHFA_HEADER_TAG")},
    {"shapefile", AT(0, "\0\0\x27\x0A")},
    {"LAS point cloud", AT(0, "LASF")},
    {"PCD point cloud", AT(0, "# .PCD")},
    {"ROS bag", AT(0, "#ROSBAG")},
    {"MCAP, such as a ROS 2 bag", AT(0, "\x89MCAP")},
    {"OctoMap", AT(0, "# Octomap")},
    {"Parquet", AT(0, "PAR1")},
    {"Arrow or Feather", AT(0, "ARROW1")},
    {"Office, such as .xls", AT(0, "\xD0\xCF\x11\xE0")},
    {"zip archive, such as .npz or .xlsx", AT(0, "PK\3\4")},
    {"tar archive", AT(257, "ustar")},
    {"7z archive", AT(0, "7z\xBC\xAF")},
    {"RAR archive", AT(0, "Rar!\x1A")},
    {"bzip2", AT(0, "BZh")},
    {"xz", AT(1, "7zXZ\0")},
    {"zstd", AT(0, "\x28\xB5\x2F\xFD")},
    {"Netpbm's PAM", AT(0, "P7\n")},
    {"Python pickle", AT(0, "\x80\2")},
    {"Python pickle", AT(0, "\x80\3")},
    {"Python pickle", AT(0, "\x80\4\x95")},
    {"Python pickle", AT(0, "\x80\5\x95")},
};

/* Not white space, the end-of-file mark of DOS, or the escape of a terminal's colours. */
static bool is_control(uint32_t code) {
    return code < '\t' || (code > '\r' && code < ' ' && code != 0x1A && code != 0x1B);
}

static size_t count_controls(const fw_bytes *bytes) {
    size_t count = 0;
    for (size_t at = 0; at < FW_MIN(bytes->size, SAMPLE); at++) {
        count += is_control((uint8_t)bytes->data[at]);
    }
    return count;
}

const char *fw_foreign_name(const fw_bytes *bytes) {
    for (const signature *row = SIGNATURES; row < SIGNATURES + FW_COUNT_OF(SIGNATURES); row++) {
        if (row->offset + row->size <= bytes->size &&
            memcmp(bytes->data + row->offset, row->magic, row->size) == 0) {
            return row->name;
        }
    }
    return NULL;
}

/* Whether it could be a grid in UTF-16 or UTF-32: it has some ASCII, and only characters of text.
 */
static bool could_be_wide(const fw_bytes *bytes, size_t size, bool big_endian) {
    bool ascii = false;
    bool in_pair = false;
    for (size_t at = 0; at + size <= FW_MIN(bytes->size, SAMPLE); at += size) {
        uint32_t code = 0;
        for (size_t done = 0; done < size; done++) {
            code = code << 8 | (uint8_t)bytes->data[at + (big_endian ? done : size - 1 - done)];
        }
        if (is_control(code) || code > 0x10FFFF || in_pair != (code >> 10 == 0xDC00 >> 10)) {
            return false;
        }
        in_pair = code >> 10 == 0xD800 >> 10;
        ascii = ascii || code < 0x80;
    }
    return ascii;
}

/* Whatever might be text in some encoding is left to the decoder, which --encoding may guide. A
 * title may start as a format does, so a signature counts only beside a control character. */
bool fw_is_foreign(const fw_bytes *bytes) {
    size_t sample = FW_MIN(bytes->size, SAMPLE);
    bool marked = FW_STARTS_WITH(bytes, "\xFF\xFE") || FW_STARTS_WITH(bytes, "\xFE\xFF") ||
                  FW_STARTS_WITH(bytes, "\0\0\xFE\xFF");
    size_t controls = count_controls(bytes);
    if (marked || controls == 0) {
        return false;
    }
    bool narrow = !memchr(bytes->data, '\0', sample) && controls <= 4 + sample / 32;
    return fw_foreign_name(bytes) ||
           !(narrow || could_be_wide(bytes, 2, false) || could_be_wide(bytes, 2, true) ||
             could_be_wide(bytes, 4, false) || could_be_wide(bytes, 4, true));
}
