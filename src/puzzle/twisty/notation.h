/* Reads moves as cubers write them: groups such as (R U)3 and (R U)', commutators [A, B], which are
 * A B A' B', conjugates [A: B], which are A B A', and comments from // to the end of the line.
 *
 * Each bracket is worked out as one effect, which is then raised to its power. Nothing is written
 * out move by move, so the time is linear in the text however large the repeats are. */
#ifndef FW_PUZZLE_TWISTY_NOTATION_H
#define FW_PUZZLE_TWISTY_NOTATION_H

#include "puzzle/twisty/twisty.h"

typedef struct fw_notation {
    fw_context *context;
    const fw_twisty *twisty; /* only its slots are used */
    /* Whether a whole word is a move, whatever marks it has in it. NULL if no name has any. */
    bool (*is_move)(const struct fw_notation *self, const char *word);
    /* Makes the moves of a word that has no brackets. `scratch` has room for two positions. */
    fw_status (*play)(const struct fw_notation *self, const char *word, uint8_t *position,
                      uint8_t *scratch);
    void *user;
} fw_notation;

/* Applies a text to a position or an effect, which a failure may leave partly changed. */
fw_status fw_play_notation(const fw_notation *notation, const char *text, uint8_t *position);

typedef struct fw_amount {
    uint64_t times;
    bool inverse;
} fw_amount;

/* Takes what may follow a move or a bracket off a text: nothing, 2, ', 2' or '2. */
fw_status fw_take_amount(fw_context *context, const char **text, fw_amount *amount);

#endif
