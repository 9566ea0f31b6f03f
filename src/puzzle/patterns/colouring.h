/* Colourings of a puzzle's stickers (see stickers.h): making them, and the coordinates they give.
 */
#ifndef FW_PUZZLE_PATTERNS_COLOURING_H
#define FW_PUZZLE_PATTERNS_COLOURING_H

#include "puzzle/patterns/stickers.h"

/* Merges the colours of two points of an orbit, and those of the points that are the same number of
 * twists on from each. Afterwards the colours need fw_settle_colours. */
void fw_paint_alike(const fw_sticker_puzzle *self, fw_point *colours, size_t one, size_t other);
void fw_settle_colours(const fw_sticker_orbit *orbit, fw_point *colours);

/* A piece's class is the first piece that is like it. */
static inline size_t fw_class_of(const fw_sticker_puzzle *self, const fw_point *colours,
                                 size_t piece) {
    return self->stickers[colours[self->home[piece]]].piece;
}

/* The classes of an orbit. Its pieces count from 0 here. */
typedef struct fw_classes {
    uint8_t sizes[FW_MAX_SET_SLOTS];  /* 0 for a piece that is not the first of its class */
    uint8_t twists[FW_MAX_SET_SLOTS]; /* the colours on such a first piece */
    size_t
        blank; /* the largest class with one colour, which fills the slots left; or FW_NO_PIECE */
} fw_classes;

void fw_find_classes(const fw_sticker_puzzle *self, const fw_sticker_orbit *orbit,
                     const fw_point *colours, fw_classes *classes);

/* At most how many values the coordinate has; infinity if its keys would not fit 64 bits. */
double fw_count_values(const fw_sticker_puzzle *self, const fw_point *colours);

/* Whether points of one colour have one colour after a permutation, too. */
bool fw_keeps_colours_together(const fw_sticker_puzzle *self, const fw_point *colours,
                               const fw_point *map, const fw_point *colours_after);

/* Whether a permutation takes each point to one of the same colour. */
bool fw_keeps_colours(const fw_sticker_puzzle *self, const fw_point *colours, const fw_point *map);

/* The key of the coordinate's value, in the position as it looks after a symmetry. */
fw_status fw_make_key(fw_pool *pool, const fw_sticker_puzzle *self, const fw_point *colours,
                      const fw_point *symmetry, fw_coordinate_key *key);

#endif
