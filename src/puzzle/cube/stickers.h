/* A cube as the colours on its pieces, in which any layer can be turned.
 *
 * A slot is named for the faces that it touches, such as UFR, and a colour for its home face. So a
 * piece has the name of its home slot, and a turn is a cycle of four letters in those names. A slot
 * that holds the piece ULF with twist 1 shows "LFU": the name, shifted left by the twist. For a
 * corner, that counts the clockwise thirds by which its U or D colour is off the U or D face. */
#ifndef FW_PUZZLE_CUBE_STICKERS_H
#define FW_PUZZLE_CUBE_STICKERS_H

#include "puzzle/cube/cube.h"

#define FW_CUBE_FACES "URFDLB"
#define FW_HELD_CORNER "DLB" /* of the 2x2x2 */

enum {
    FW_CUBE_PIECES = 26, /* 12 edges, 8 corners and 6 centres */
    FW_FIRST_CORNER = 12,
    FW_FIRST_CENTRE = 20
};

/* Layers, as seen from the face that names a turn. */
enum {
    FW_NEAR_LAYER = 1,
    FW_MIDDLE_LAYER = 2,
    FW_FAR_LAYER = 4,
    FW_ALL_LAYERS = 7
};

/* The colours in each slot, in the order of the letters of its name. */
typedef struct fw_stickers {
    char in[FW_CUBE_PIECES][4];
} fw_stickers;

/* In Michael Reid's order, then the centres in the order of FW_CUBE_FACES. */
extern const char *const fw_cube_pieces[FW_CUBE_PIECES];

/* The place in `names` of the piece that shows these colours, or `count` if there is none. */
size_t fw_find_piece(const char *const *names, size_t count, const char *colours, size_t *twist);

/* A face's place in FW_CUBE_FACES. */
size_t fw_face_number(char face);
char fw_opposite_face(char face);

/* The first slot of the set (edges, corners or centres) that a slot is in. */
size_t fw_cube_set_start(const fw_cube *cube, size_t slot);

/* The effect of a quarter turn of some layers, clockwise as seen from the face. They must leave
 * alone the part that the cube holds still. */
void fw_turn_effect(const fw_cube *cube, char face, unsigned layers, uint8_t *effect);

/* Pieces that the cube lacks are solved. */
fw_stickers fw_stickers_of_position(const fw_cube *cube, const uint8_t *position);

/* Names each colour for the face on which the part that the cube holds still now shows it. */
void fw_rename_colours(const fw_cube *cube, fw_stickers *stickers);

/* The position of stickers that show each of the cube's pieces once. */
void fw_position_of_stickers(const fw_cube *cube, const fw_stickers *stickers, uint8_t *position);

#endif
