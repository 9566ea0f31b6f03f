/* Scrambles of the built-in cubes, in the notation of the WCA and SiGN.
 *
 * A wide move, a slice or a rotation moves the part that the puzzle holds still. So the moves are
 * made on a whole cube, centres included, and then each colour is named afresh for the face on
 * which that part shows it. The position is that of the cube as it is held at the end. */
#include "puzzle/cube/cube.h"
#include "puzzle/cube/stickers.h"
#include "puzzle/twisty/notation.h"

static const fw_cube WHOLE = {3, fw_cube_pieces, FW_CUBE_PIECES};

typedef struct cube_turn {
    char face;
    unsigned layers;
} cube_turn;

typedef struct turn_player {
    const fw_cube *cube;
    bool known[6][FW_ALL_LAYERS + 1]; /* by face and layers: an effect is made when first needed */
    uint8_t effects[6][FW_ALL_LAYERS + 1][2 * FW_CUBE_PIECES];
} turn_player;

/* The face that a letter stands for, if it is among the letters; otherwise 0. */
static char face_for(char letter, const char *letters, const char *faces) {
    const char *place = letter ? strchr(letters, letter) : NULL;
    return (char)(place ? faces[place - letters] : '\0');
}

static bool take(const char **text, char mark) {
    bool there = **text == mark;
    *text += there;
    return there;
}

/* A layer's number, from 1; 0 if there is none. */
static unsigned take_layer(const char **text) {
    return **text >= '1' && **text <= '3' ? (unsigned)(*(*text)++ - '0') : 0;
}

/* R, 2R, Rw, r, 3Rw or 2-3Rw. Without a number, a wide move takes two layers. */
static bool take_layered_turn(const char **text, cube_turn *turn) {
    unsigned first = take_layer(text);
    bool range = first && take(text, '-');
    unsigned last = range ? take_layer(text) : first;
    char small = face_for(**text, "urfdlb", FW_CUBE_FACES);
    turn->face = (char)(small ? small : face_for(**text, FW_CUBE_FACES, FW_CUBE_FACES));
    if (!turn->face || last < first) {
        return false;
    }
    ++*text;
    bool wide = small || take(text, 'w');
    last = last ? last : 1U + wide;
    first = range ? first : wide ? 1 : last;
    turn->layers = (1U << last) - (1U << (first - 1));
    return wide || !range;
}

static bool take_turn(const char **text, cube_turn *turn) {
    char rotation = face_for(**text, "xyz", "RUF");
    char slice = face_for(**text, "MES", "LDF");
    if (rotation || slice) {
        *turn =
            rotation ? (cube_turn){rotation, FW_ALL_LAYERS} : (cube_turn){slice, FW_MIDDLE_LAYER};
        ++*text;
        return true;
    }
    if (face_for(**text, FW_CUBE_FACES, FW_CUBE_FACES) && (*text)[1] == 'v') {
        *turn = (cube_turn){**text, FW_ALL_LAYERS};
        *text += 2;
        return true;
    }
    return take_layered_turn(text, turn);
}

static const uint8_t *effect_of(turn_player *self, cube_turn turn) {
    size_t face = fw_face_number(turn.face);
    if (!self->known[face][turn.layers]) {
        fw_turn_effect(&WHOLE, turn.face, turn.layers, self->effects[face][turn.layers]);
        self->known[face][turn.layers] = true;
    }
    return self->effects[face][turn.layers];
}

/* The 2x2x2 is played as the corners of a 3x3x3, on which layers count differently. */
static bool has_turn(const fw_cube *cube, const char *name, cube_turn turn) {
    bool numbered = *name >= '1' && *name <= '3';
    return cube->layers == 3 ||
           (!numbered && (turn.layers == FW_NEAR_LAYER || turn.layers == FW_ALL_LAYERS));
}

static fw_status play(const fw_notation *notation, const char *word, uint8_t *position,
                      uint8_t *scratch) {
    turn_player *self = notation->user;
    /* A full stop is a pause. */
    for (const char *rest = word + strspn(word, "."); *rest;) {
        const char *name = rest;
        cube_turn turn;
        fw_amount amount;
        if (!take_turn(&rest, &turn) || !has_turn(self->cube, name, turn)) {
            return FW_REFUSE(
                notation->context,
                "unknown move '%.60s'; the moves are U R F D L B,%s the rotations x y "
                "z, and their powers",
                word, self->cube->layers == 3 ? " wide moves (Rw or r), the slices M E S," : "");
        }
        FW_TRY(fw_take_amount(notation->context, &rest, &amount));
        FW_TRY(fw_spend(notation->context, FW_PROBE_WORK * FW_CUBE_PIECES));
        fw_effect_apply(notation->twisty, effect_of(self, turn),
                        amount.times * (amount.inverse ? 3 : 1) % 4, position, scratch);
    }
    return FW_OK;
}

/* Face letters run together are moves too, so facelets given by mistake would be played. */
static fw_status refuse_facelets(fw_context *context, const fw_cube *cube, const char *moves) {
    uint8_t position[2 * FW_CUBE_PIECES];
    bool facelets = strlen(moves) == fw_facelet_count(cube) &&
                    fw_read_facelets(context, cube, moves, position) == FW_OK;
    return facelets ? FW_REFUSE(context, "these are a cube's facelets, not moves; give them as "
                                         "the state")
                    : FW_OK;
}

fw_status fw_cube_apply(fw_context *context, const fw_cube *cube, const char *moves,
                        uint8_t *position) {
    FW_TRY(refuse_facelets(context, cube, moves));
    fw_slot slots[FW_CUBE_PIECES];
    for (size_t slot = 0; slot < FW_CUBE_PIECES; slot++) {
        slots[slot] = (fw_slot){.set_start = (uint16_t)fw_cube_set_start(&WHOLE, slot),
                                .twists = (uint8_t)strlen(fw_cube_pieces[slot])};
    }
    fw_twisty layout = {.slot_count = FW_CUBE_PIECES, .slots = slots};
    turn_player player = {.cube = cube};
    uint8_t whole[2 * FW_CUBE_PIECES];
    fw_stickers stickers = fw_stickers_of_position(cube, position);
    fw_position_of_stickers(&WHOLE, &stickers, whole);
    FW_TRY(fw_play_notation(&(fw_notation){context, &layout, NULL, play, &player}, moves, whole));
    stickers = fw_stickers_of_position(&WHOLE, whole);
    fw_rename_colours(cube, &stickers);
    fw_position_of_stickers(cube, &stickers, position);
    return FW_OK;
}
