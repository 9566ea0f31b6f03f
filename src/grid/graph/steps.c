/* Lists the moves of a padded grid, and sorts them into kinds by their length. */
#include <stdlib.h>

#include "grid/graph/padded_grid.h"

enum {
    MOST_DIAGONAL_AXES = 8,
    MOST_UNEVEN_AXES = 6 /* whose 63 kinds of step are within FW_MAX_KINDS */
};

/* Where the longest step is this many times the shortest, millions of them are still within the
 * range of fw_length_value. */
#define MOST_UNEVEN 1e7

static double cell_size(const fw_padded_grid *padded, size_t axis) {
    return padded->rules.spacing ? padded->rules.spacing[axis] : 1;
}

/* The power of two that brings the shortest step between 1 and 2, so that no step loses a bit. */
static fw_status choose_unit(fw_context *context, fw_padded_grid *padded) {
    double least = INFINITY;
    double most = 0;
    for (size_t axis = 0; axis < padded->grid.dims; axis++) {
        if (padded->grid.shape[axis] > 1) {
            least = FW_MIN(least, cell_size(padded, axis));
            most = FW_MAX(most, cell_size(padded, axis));
        }
    }
    if (most > least * MOST_UNEVEN) {
        return FW_REFUSE(context, "on a walk, one spacing may be at most %g times another",
                         MOST_UNEVEN);
    }
    padded->unit = most > 0 ? ldexp(1, ilogb(least)) : 1;
    return FW_OK;
}

/* A diagonal's root is taken to 60 bits of its own size, so that the unit does not change it, and
 * the root of 8 is twice that of 2. */
static fw_length step_length(const fw_padded_grid *padded, unsigned axes) {
    if (padded->rules.metric == FW_CHESSBOARD) {
        return (fw_length){1, 0};
    }
    if (fw_bit_count(axes) == 1) {
        double size = cell_size(padded, fw_lowest_bit(axes)) / padded->unit;
        return (fw_length){(uint64_t)size, (uint64_t)ldexp(size - floor(size), FW_FRACTION_BITS)};
    }
    double square = 0;
    for (; axes != 0; axes &= axes - 1) {
        double size = cell_size(padded, fw_lowest_bit(axes)) / padded->unit;
        square += size * size;
    }
    int exponent = ilogb(square) / 2;
    return fw_length_of_steps(fw_root_step(ldexp(square, -2 * exponent)), UINT32_C(1) << exponent);
}

/* The first kind that is no shorter than the step. */
static size_t kind_for(const fw_padded_grid *padded, fw_length step) {
    size_t kind = 0;
    while (kind < padded->kinds && fw_length_below(padded->step_lengths[kind], step)) {
        kind++;
    }
    return kind;
}

static void sort_into_kinds(fw_padded_grid *padded) {
    for (size_t at = 0; at < padded->move_count; at++) {
        fw_length step = step_length(padded, padded->moves[at].axes);
        size_t kind = kind_for(padded, step);
        if (kind == padded->kinds || fw_length_below(step, padded->step_lengths[kind])) {
            for (size_t later = padded->kinds++; later > kind; later--) {
                padded->step_lengths[later] = padded->step_lengths[later - 1];
            }
            padded->step_lengths[kind] = step;
        }
    }
    for (size_t at = 0; at < padded->move_count; at++) {
        padded->moves[at].kind =
            (uint8_t)kind_for(padded, step_length(padded, padded->moves[at].axes));
    }
}

/* Adds a step either way along an axis, and the diagonals that join those to each earlier move. */
static void add_axis(fw_padded_grid *padded, size_t axis) {
    size_t known = padded->rules.metric == FW_TAXICAB ? 0 : padded->move_count;
    uint16_t bit = (uint16_t)(1U << axis);
    for (size_t at = 0; at <= known; at++) {
        fw_move up = at < known ? padded->moves[at] : (fw_move){0};
        up.axes |= bit;
        fw_move down = up;
        up.offset += (ptrdiff_t)padded->pitch[axis];
        down.offset -= (ptrdiff_t)padded->pitch[axis];
        down.backward |= bit;
        padded->moves[padded->move_count++] = up;
        padded->moves[padded->move_count++] = down;
    }
}

/* 0, 1 or 2: back, not at all, or ahead. */
static size_t side_along(const fw_move *move, size_t axis) {
    return move->backward >> axis & 1 ? 0 : 1U + (move->axes >> axis & 1U);
}

size_t fw_move_code(const fw_move *move, size_t dims) {
    size_t code = 0;
    for (size_t axis = 0; axis < dims; axis++) {
        code = 3 * code + side_along(move, axis);
    }
    return code;
}

static int compare_moves(const void *one, const void *other) {
    const fw_move *first = one;
    const fw_move *second = other;
    unsigned differing = (unsigned)(first->axes ^ second->axes) |
                         (unsigned)(first->backward ^ second->backward) | 1U << (FW_MAX_DIMS - 1);
    size_t axis = fw_lowest_bit(differing);
    return FW_COMPARE(side_along(first, axis), side_along(second, axis));
}

static fw_status count_moves(fw_context *context, const fw_padded_grid *padded, size_t *count) {
    bool diagonal = padded->rules.metric != FW_TAXICAB;
    size_t most = padded->rules.spacing ? MOST_UNEVEN_AXES : MOST_DIAGONAL_AXES;
    if (diagonal && padded->long_axes > most) {
        return FW_REFUSE(context,
                         "diagonal steps round walls may span %zu axes, not %zu; use taxicab", most,
                         padded->long_axes);
    }
    if (padded->size > PTRDIFF_MAX / 16) {
        return FW_REFUSE(context, "the grid has more cells than memory can hold");
    }
    *count = 0;
    for (size_t axis = 0; axis < padded->long_axes; axis++) {
        *count += 2 + (diagonal ? 2 * *count : 0);
    }
    return FW_OK;
}

fw_status fw_padded_list_moves(fw_pool *pool, fw_padded_grid *padded) {
    size_t count;
    FW_TRY(count_moves(pool->context, padded, &count));
    FW_TRY(choose_unit(pool->context, padded));
    FW_TRY(FW_NEW(pool, padded->moves, count));
    for (size_t axis = 0; axis < padded->grid.dims; axis++) {
        if (padded->grid.shape[axis] > 1) {
            add_axis(padded, axis);
        }
    }
    qsort(padded->moves, count, sizeof *padded->moves, compare_moves);
    sort_into_kinds(padded);
    padded->poll_mask = count <= 26 ? 4095 : count <= 242 ? 255 : 3;
    return FW_OK;
}
