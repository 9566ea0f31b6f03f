/* What the reader and the writer of NIfTI share. */
#ifndef FW_FORMATS_RASTER_SCAN_NIFTI_TYPES_H
#define FW_FORMATS_RASTER_SCAN_NIFTI_TYPES_H

#include <nifti2_io.h>

#include "formats/raster/format.h"

enum {
    FW_NIFTI_EXTENDER = 4 /* the bytes after the header, which say whether extensions follow */
};

static inline int fw_nifti_datatype(fw_type type) {
    static const int DATATYPES[] = {DT_UINT8, DT_UINT16, DT_UINT32, DT_UINT64,  DT_INT8,
                                    DT_INT16, DT_INT32,  DT_INT64,  DT_FLOAT32, DT_FLOAT64};
    return DATATYPES[type - FW_U8];
}

/* 0 if there is no such type. */
static inline fw_type fw_type_of_nifti(int datatype) {
    fw_type type = FW_F64;
    while (type >= FW_U8 && fw_nifti_datatype(type) != datatype) {
        type--;
    }
    return type;
}

#endif
