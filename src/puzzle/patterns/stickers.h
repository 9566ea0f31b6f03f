/* A twisty puzzle as stickers, the form in which its pattern tables are made and searched.
 *
 * A slot has a point for each twist, where a sticker can lie, and a move permutes the points. A
 * piece is numbered by its slot in the goal, and a position is `where`: for each piece, the point
 * of its first sticker. Pieces that cannot be wrong are left out, and so are moves that do nothing
 * or repeat an earlier one.
 *
 * A colouring gives each point of the goal a colour, named by the lowest point that has it. Pieces
 * with the same colours are alike, and one with a single colour has no twist. A colouring that only
 * merges colours of the goal's is a simpler puzzle, whose distances are lower bounds. */
#ifndef FW_PUZZLE_PATTERNS_STICKERS_H
#define FW_PUZZLE_PATTERNS_STICKERS_H

#include "puzzle/twisty/twisty.h"
#include "search/pattern/coordinate.h"

enum {
    FW_MOST_SYMMETRIES = 256,
    FW_NO_PIECE = UINT16_MAX
};

/* An orbit. Its pieces are numbered in a row, and so are their points, piece after piece. */
typedef struct fw_sticker_orbit {
    const char *set_name;
    size_t first_piece;
    size_t pieces;
    size_t first_point;
    size_t points;
    size_t twists;        /* those that moves can give a piece in one slot */
    bool keeps_twist_sum; /* no move changes the sum of the twists */
    bool keeps_parity;    /* every move is an even permutation */
    bool is_group;        /* no two stickers are alike, so a position has an inverse */
} fw_sticker_orbit;

typedef struct fw_sticker {
    uint16_t orbit;
    uint16_t piece; /* the one that is here in the goal */
    uint8_t twist;
    uint8_t untwist; /* the twist that undoes it */
} fw_sticker;

/* Which moves may follow which. Each mask has a bit a move. */
typedef struct fw_sequence_rules {
    uint64_t *wasteful;  /* after this move: those that merge with it into one, or undo it */
    uint64_t *redundant; /* those too that make a pair which an earlier pair equals */
    uint64_t *commuting;
    uint32_t *longest_run; /* of this move repeated */
} fw_sequence_rules;

/* A permutation of the points that maps pieces to pieces, and so each move to a move. */
typedef struct fw_symmetry {
    fw_point *points;
    uint16_t *moves;
} fw_symmetry;

typedef struct fw_sticker_puzzle {
    const fw_puzzle *puzzle;
    fw_action action;
    uint32_t *puzzle_moves; /* each move's number in the puzzle */
    size_t mask_words;
    uint64_t *moving; /* for each point, a mask of the moves that move it */

    fw_sticker_orbit *orbits;
    size_t orbit_count;
    fw_sticker *stickers; /* by point */
    size_t piece_count;
    uint16_t *piece_of_slot; /* or FW_NO_PIECE */
    fw_point *home;          /* `where` of the goal */
    fw_point *goal;          /* its colouring */
    bool *illegal;           /* [piece][point], or NULL */

    fw_sequence_rules rules;
    fw_symmetry *symmetries; /* the identity first */
    size_t symmetry_count;
} fw_sticker_puzzle;

/* The point of the same slot that is so many twists on, which must be at most the orbit's. */
static inline fw_point fw_twist_point(const fw_sticker_puzzle *self, size_t point, size_t turn) {
    fw_sticker sticker = self->stickers[point];
    size_t twists = self->orbits[sticker.orbit].twists;
    return (fw_point)(point + turn - (sticker.twist + turn >= twists ? twists : 0));
}

static inline const uint64_t *fw_mask_at(const fw_sticker_puzzle *self, const uint64_t *masks,
                                         size_t index) {
    return masks + index * self->mask_words;
}

/* stickers.c. False if the tables of the moves would be too large. */
bool fw_stickers_suit(const fw_puzzle *puzzle);
/* Sets all but the rules, the symmetries and the facts of the moves. */
fw_status fw_stickers_make(fw_pool *pool, const fw_puzzle *puzzle, fw_sticker_puzzle *self);
/* False if the position has a piece where no moves could take it home. */
bool fw_locate_pieces(const fw_sticker_puzzle *self, const uint8_t *position, fw_point *where);

/* sequences.c, which also sets the facts of the moves */
fw_status fw_find_sequence_rules(fw_pool *pool, fw_sticker_puzzle *self);

/* symmetries.c */
fw_status fw_find_symmetries(fw_pool *pool, fw_sticker_puzzle *self);

#endif
