/* A view of the caller's memory as an array of any number of dimensions. */
#ifndef FEWEST_ARRAY_H
#define FEWEST_ARRAY_H

#include "fewest/base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FW_MAX_DIMS 16

/* In the machine's byte order. */
typedef enum fw_type {
    FW_U8 = 1,
    FW_U16 = 2,
    FW_U32 = 3,
    FW_U64 = 4,
    FW_I8 = 5,
    FW_I16 = 6,
    FW_I32 = 7,
    FW_I64 = 8,
    FW_F32 = 9,
    FW_F64 = 10
} fw_type;

typedef struct fw_array {
    void *data; /* the cell whose indices are all 0; the library never writes to an input */
    fw_type type;
    size_t dims;
    size_t shape[FW_MAX_DIMS];
    ptrdiff_t strides[FW_MAX_DIMS]; /* in bytes; they may be negative */
} fw_array;

/* A view of packed cells in row-major order. It borrows `data` and cannot fail: a view with too
 * many dimensions or an unknown type is refused by the call that receives it. */
FW_API fw_array fw_array_packed(const void *data, fw_type type, size_t dims, const size_t *shape);

/* The bytes in one cell of a type, or 0 for an unknown type. */
FW_API size_t fw_type_size(fw_type type);

#ifdef __cplusplus
}
#endif
#endif
