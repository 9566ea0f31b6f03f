/* A coordinate: a small part of a state, such as the twists of a cube's corners, with its values
 * numbered and with tables of what each move and symmetry makes of them.
 *
 * The state is a list of pieces, each at a point, and a move permutes the points. A coordinate is
 * given by a key: a sum with one weight for each of some pieces, chosen by the piece's point. Two
 * states have the same key just when they have the same value. The values are found by a
 * breadth-first search from the goal, so none is wasted on what the moves cannot reach. */
#ifndef FW_SEARCH_PATTERN_COORDINATE_H
#define FW_SEARCH_PATTERN_COORDINATE_H

#include "search/pattern/perfect.h"

typedef uint16_t fw_point;

/* What is known of one move. */
typedef struct fw_move_facts {
    uint16_t inverse;
    bool is_product; /* of two earlier moves, which are then the factors, in the order made */
    uint16_t factors[2];
} fw_move_facts;

/* The moves, as permutations of points. */
typedef struct fw_action {
    size_t point_count;
    size_t move_count;
    fw_point *maps; /* move after move: where each point goes */
    fw_move_facts *facts;
} fw_action;

static inline const fw_point *fw_map_of(const fw_action *action, size_t move) {
    return action->maps + move * action->point_count;
}

typedef struct fw_key_term {
    uint32_t piece;
    int32_t offset; /* added to the piece's point, it gives the place of the weight */
} fw_key_term;

typedef struct fw_coordinate_key {
    size_t term_count;
    fw_key_term *terms;
    uint64_t *weights;
} fw_coordinate_key;

/* `where` has each piece's point. */
static inline uint64_t fw_key_of(const fw_coordinate_key *key, const fw_point *where) {
    uint64_t sum = 0;
#pragma GCC unroll 4
    for (size_t at = 0; at < key->term_count; at++) {
        sum += key->weights[key->terms[at].offset + (ptrdiff_t)where[key->terms[at].piece]];
    }
    return sum;
}

/* The symmetries of a pattern, as a group. Each is given by the move that it makes of each move,
 * and the first is the identity. */
typedef struct fw_symmetry_group {
    size_t count;
    const uint16_t *const *moves;
} fw_symmetry_group;

typedef struct fw_coordinate_request {
    const fw_action *action;
    const fw_coordinate_key *key;
    const fw_point *goal; /* each piece's point */
    fw_symmetry_group symmetries;
    fw_slot_groups groups;
} fw_coordinate_request;

/* A value's number is its key's slot in the hash. */
typedef struct fw_coordinate_tables {
    fw_perfect_hash hash;
    size_t value_count;
    uint32_t *values;   /* the slots in use, the goal's first */
    uint32_t *moved;    /* [move][slot] */
    uint32_t *mirrored; /* [symmetry][slot] */
} fw_coordinate_tables;

/* The hash goes in `kept`. The rest is needed only to build a table, and goes in `work`. */
fw_status fw_coordinate_enumerate(fw_pool *kept, fw_pool *work,
                                  const fw_coordinate_request *request,
                                  fw_coordinate_tables *coordinate);

#endif
