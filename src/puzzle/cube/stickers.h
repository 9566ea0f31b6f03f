/* A cube as the colours on its pieces, in which any layer can be turned.
 *
 * A slot is named for the faces that it touches, such as UFR, and a colour for its home face. So a
 * piece has the name of its home slot, and a turn is a cycle of four letters in those names. A slot
 * that holds the piece ULF with twist 1 shows "LFU": the name, shifted left by the twist. For a
 * corner, that counts the clockwise thirds by which its U or D colour is off the U or D face. */
#ifndef FW_PUZZLE_CUBE_STICKERS_H
#define FW_PUZZLE_CUBE_STICKERS_H

#include "puzzle/model.h"

#define FW_CUBE_FACES "URFDLB"

enum {
    FW_CUBE_PIECES = 26, /* 12 edges, 8 corners and 6 centres */
    FW_FIRST_CENTRE = 20
};

/* Layers, as seen from the face that names a turn. */
enum {
    FW_NEAR_LAYER = 1,
    FW_MIDDLE_LAYER = 2,
    FW_FAR_LAYER = 4,
    FW_ALL_LAYERS = 7
};

typedef struct fw_cube {
    size_t layers;
    const char *const *names; /* of the slots that a position has */
    size_t slots;
} fw_cube;

/* The colours in each slot, in the order of the letters of its name. */
typedef struct fw_stickers {
    char in[FW_CUBE_PIECES][4];
} fw_stickers;

/* In Michael Reid's order, then the centres in the order of FW_CUBE_FACES. */
extern const char *const fw_cube_pieces[FW_CUBE_PIECES];

/* The place in `names` of the piece that shows these colours, or `count` if there is none. */
size_t fw_find_piece(const char *const *names, size_t count, const char *colours, size_t *twist);

fw_stickers fw_solved_stickers(void);

/* Turns layers a quarter turn, clockwise as seen from the face. */
void fw_turn_stickers(fw_stickers *stickers, char face, unsigned layers);

/* The position of stickers that show each of the cube's pieces once. */
void fw_position_of_stickers(const fw_cube *cube, const fw_stickers *stickers, uint8_t *position);

#endif
