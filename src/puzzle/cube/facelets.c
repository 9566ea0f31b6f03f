/* Reads a cube from its facelets, in Herbert Kociemba's layout: the faces U, R, F, D, L and B, each
 * in reading order. The four sides are seen with U on top, U with B on top, and D with F on top.
 * Any six symbols may be the colours. */
#include <stdio.h>

#include "base/utf8.h"
#include "puzzle/cube/cube.h"
#include "puzzle/cube/stickers.h"

enum {
    MOST_FACELETS = 54,
    SYMBOL_SIZE = 5 /* a character of UTF-8, and a zero */
};

/* For each of FW_CUBE_FACES, the faces above it, below it, to its left and to its right. */
static const char SIDES[][5] = {"BFLR", "UDFB", "UDLR", "FBLR", "UDBF", "UDRL"};

typedef struct facelet_reader {
    fw_context *context;
    const fw_cube *cube;
    char symbols[MOST_FACELETS][SYMBOL_SIZE];
    const char *colours[6]; /* the symbol of each face */
} facelet_reader;

/* Cuts a text into symbols, keeps those that there is room for, and returns the number of all. */
static size_t split(const char *text, char symbols[MOST_FACELETS][SYMBOL_SIZE]) {
    size_t count = 0;
    while (*(text += strspn(text, FW_POSITION_SPACES))) {
        uint32_t code = 0;
        size_t size = fw_utf8_decode(text, &code);
        size = FW_MAX(size, 1);
        bool selector = code == 0xFE0E || code == 0xFE0F; /* it only says how to draw an emoji */
        if (!selector && count++ < MOST_FACELETS) {
            memcpy(symbols[count - 1], text, size);
        }
        text += size;
    }
    return count;
}

/* The symbol on one side of a slot. */
static const char *symbol_at(const facelet_reader *self, const char *slot, char face) {
    size_t size = self->cube->layers;
    const char *sides = SIDES[fw_face_number(face)];
    size_t row = strchr(slot, sides[0]) ? 0 : strchr(slot, sides[1]) ? size - 1 : 1;
    size_t column = strchr(slot, sides[2]) ? 0 : strchr(slot, sides[3]) ? size - 1 : 1;
    return self->symbols[(fw_face_number(face) * size + row) * size + column];
}

static size_t count_of(const facelet_reader *self, const char *symbol) {
    size_t count = 0;
    for (size_t at = 0; at < fw_facelet_count(self->cube); at++) {
        count += strcmp(self->symbols[at], symbol) == 0;
    }
    return count;
}

/* Lists each colour that has the wrong count, since one slip makes two of them. */
static fw_status check_counts(const facelet_reader *self) {
    size_t due = fw_facelet_count(self->cube) / 6;
    char wrong[160] = "";
    for (size_t at = 0; at < 6 * due; at++) {
        const char *symbol = self->symbols[at];
        size_t first = 0;
        while (strcmp(self->symbols[first], symbol) != 0) {
            first++;
        }
        size_t count = count_of(self, symbol);
        size_t size = strlen(wrong);
        if (first == at && count != due && size < 120) {
            (void)snprintf(wrong + size, sizeof wrong - size, "%s%zu of '%s'", size ? ", " : "",
                           count, symbol);
        }
    }
    return *wrong ? FW_REFUSE(self->context,
                              "a cube has %zu facelets of each of six colours, but this has %s",
                              due, wrong)
                  : FW_OK;
}

static fw_status take_centres(facelet_reader *self) {
    for (size_t face = 0; face < 6; face++) {
        self->colours[face] = symbol_at(self, "", FW_CUBE_FACES[face]);
        size_t twin = fw_find_name(self->colours, face, self->colours[face]);
        if (twin < face) {
            return FW_REFUSE(self->context,
                             "the centres of %c and %c are both '%s'; the faces go in the order U, "
                             "R, F, D, L, B",
                             FW_CUBE_FACES[twin], FW_CUBE_FACES[face], self->colours[face]);
        }
    }
    return FW_OK;
}

static bool shows_colour(const facelet_reader *self, const char *slot, const char *symbol) {
    bool shown = false;
    for (const char *face = slot; *face; face++) {
        shown |= strcmp(symbol_at(self, slot, *face), symbol) == 0;
    }
    return shown;
}

/* The colour that shares no corner with this one, or NULL. */
static const char *opposite_colour(const facelet_reader *self, const char *colour) {
    for (size_t at = 0; at < fw_facelet_count(self->cube); at++) {
        bool meet = false;
        for (size_t slot = FW_FIRST_CORNER; slot < FW_FIRST_CENTRE; slot++) {
            meet |= shows_colour(self, fw_cube_pieces[slot], colour) &&
                    shows_colour(self, fw_cube_pieces[slot], self->symbols[at]);
        }
        if (!meet) {
            return self->symbols[at];
        }
    }
    return NULL;
}

/* The 2x2x2 has no centres, so the corner that is held still gives the colours. */
static fw_status take_held_corner(facelet_reader *self) {
    for (const char *face = FW_HELD_CORNER; *face; face++) {
        const char *colour = symbol_at(self, FW_HELD_CORNER, *face);
        const char *opposite = opposite_colour(self, colour);
        if (!opposite) {
            return FW_REFUSE(self->context,
                             "'%s' shares a corner with every other colour, so none is opposite "
                             "it; the faces go in the order U, R, F, D, L, B",
                             colour);
        }
        self->colours[fw_face_number(*face)] = colour;
        self->colours[fw_face_number(fw_opposite_face(*face))] = opposite;
    }
    return FW_OK;
}

/* `homes` has, for each piece, the slot in which it has been seen. */
static fw_status read_piece(const facelet_reader *self, const char *slot, const char **homes,
                            char *colours) {
    const char *kind = strlen(slot) == 2 ? "edge" : "corner";
    char shown[3 * SYMBOL_SIZE] = "";
    for (size_t at = 0; slot[at]; at++) {
        const char *symbol = symbol_at(self, slot, slot[at]);
        colours[at] = (FW_CUBE_FACES "?")[fw_find_name(self->colours, 6, symbol)];
        memcpy(shown + strlen(shown), symbol, strlen(symbol) + 1);
    }
    size_t twist;
    size_t piece = fw_find_piece(fw_cube_pieces, FW_CUBE_PIECES, colours, &twist);
    if (piece == FW_CUBE_PIECES) {
        char mirrored[] = {colours[0], colours[2], colours[1], '\0'};
        bool swapped = colours[2] && fw_find_piece(fw_cube_pieces, FW_CUBE_PIECES, mirrored,
                                                   &twist) < FW_CUBE_PIECES;
        return FW_REFUSE(self->context, "the %s at %s shows '%s', and no %s has those colours%s",
                         kind, slot, shown, kind,
                         swapped ? " in that order: two of its facelets are swapped" : "");
    }
    if (homes[piece]) {
        return FW_REFUSE(self->context, "the %s '%s' appears twice, at %s and at %s", kind, shown,
                         homes[piece], slot);
    }
    homes[piece] = slot;
    return FW_OK;
}

size_t fw_count_facelets(const char *text) {
    char symbols[MOST_FACELETS][SYMBOL_SIZE];
    return split(text, symbols);
}

fw_status fw_read_facelets(fw_context *context, const fw_cube *cube, const char *text,
                           uint8_t *position) {
    facelet_reader self = {.context = context, .cube = cube};
    size_t count = split(text, self.symbols);
    if (count != fw_facelet_count(cube)) {
        return FW_REFUSE(context, "the cube needs %zu facelets, one symbol each, but has %zu",
                         fw_facelet_count(cube), count);
    }
    FW_TRY(cube->layers == 3 ? take_centres(&self) : FW_OK);
    FW_TRY(check_counts(&self));
    FW_TRY(cube->layers == 2 ? take_held_corner(&self) : FW_OK);
    fw_stickers stickers = {0};
    const char *homes[FW_CUBE_PIECES] = {NULL};
    for (size_t slot = cube->layers == 3 ? 0 : FW_FIRST_CORNER; slot < FW_FIRST_CENTRE; slot++) {
        FW_TRY(read_piece(&self, fw_cube_pieces[slot], homes, stickers.in[slot]));
    }
    fw_position_of_stickers(cube, &stickers, position);
    return FW_OK;
}
