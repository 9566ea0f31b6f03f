/* A view of the caller's memory as an array of any number of dimensions. */
#ifndef FEWEST_ARRAY_H
#define FEWEST_ARRAY_H

#include "fewest/base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FW_MAX_DIMS 16

/* The type of an array's cells, in the machine's byte order. */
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

typedef enum fw_pick {
    FW_PICK_DEFAULT = 0, /* each option that takes a selection states its default */
    FW_PICK_NONE = 1,
    FW_PICK_ZERO = 2,
    FW_PICK_NONZERO = 3,
    FW_PICK_VALUES = 4, /* the cells that equal one of the listed values */
    /* The rest compare each cell with the one value listed. A NaN cell is never picked. */
    FW_PICK_BELOW = 5,
    FW_PICK_AT_MOST = 6,
    FW_PICK_ABOVE = 7,
    FW_PICK_AT_LEAST = 8
} fw_pick;

/* Chooses some of an array's cells by their value. For a floating array, each listed value is first
 * rounded to its type. For an integer array, a value that the type cannot hold, such as 0.5,
 * matches no cell. NaN matches NaN. */
typedef struct fw_selection {
    fw_pick pick;
    const double *values;
    size_t count;
} fw_selection;

/* How the distance between two cells is measured. */
typedef enum fw_metric {
    FW_TAXICAB = 0,    /* steps along one axis at a time */
    FW_CHESSBOARD = 1, /* diagonal steps too, each of length 1 */
    FW_OCTILE = 2,     /* diagonal steps at their true length: the root of 2, of 3 and so on */
    FW_EUCLIDEAN = 3,  /* the straight line */
    FW_GEOGRAPHIC = 4  /* the great circle, in metres on a sphere of radius FW_EARTH_RADIUS */
} fw_metric;

#define FW_EARTH_RADIUS 6371008.8

/* What a step costs, where each cell has a cost. */
typedef enum fw_cost_rule {
    FW_COST_MEAN = 0, /* its length times the mean cost of its two cells */
    FW_COST_ENTER = 1 /* its length times the cost of the cell entered, going from the start */
} fw_cost_rule;

/* A view of packed cells in row-major order. It borrows `data` and cannot fail: a view with too
 * many dimensions or an unknown type is refused by the call that receives it. */
FW_API fw_array fw_array_packed(const void *data, fw_type type, size_t dims, const size_t *shape);

/* The bytes in one cell of a type, or 0 for an unknown type. */
FW_API size_t fw_type_size(fw_type type);

#ifdef __cplusplus
}
#endif
#endif
