/* How a request's squared Euclidean distances are held in lanes.
 *
 * An offset's square is the sum of each axis's weight times its steps squared. Unless the squares
 * are rounded, the weights are the least whole numbers in the right ratio: a spacing of 40, 4, 4
 * gives 100, 1, 1 and a unit of 16. With nearest sources they are those of keys: see
 * kernels/keys.h. For a chessboard tile, "squares" are plain counts of steps. */
#ifndef FW_GRID_DISTANCE_BANDS_WEIGHTS_H
#define FW_GRID_DISTANCE_BANDS_WEIGHTS_H

#include "grid/distance/request.h"
#include "kernels/lane.h"

typedef struct fw_weights {
    double of_axis[FW_MAX_DIMS];
    double unit;     /* times a square in lanes gives the square in units of the request's scale */
    double key_unit; /* 1 without nearest sources */
    double limit;    /* the greatest square or key that is reached and within the bound */
    bool rounded;
    bool chessboard;
    bool narrow;  /* 16-bit lanes serve where the squares are small enough */
    fw_lane wide; /* these serve everywhere */
} fw_weights;

/* False if no lanes can hold the request's squares exactly enough. */
bool fw_weights_of(const fw_request *request, fw_weights *weights);

/* From a square to a length that steps add to, and back. */
static inline double fw_root_of(const fw_weights *weights, double square) {
    return weights->chessboard ? square : sqrt(square);
}

static inline double fw_square_of(const fw_weights *weights, double root) {
    return weights->chessboard ? root : root * root;
}

#endif
