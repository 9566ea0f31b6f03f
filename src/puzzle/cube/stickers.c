#include "puzzle/cube/stickers.h"

const char *const fw_cube_pieces[FW_CUBE_PIECES] = {
    "UF",  "UR",  "UB",  "UL",  "DF",  "DR",  "DB",  "DL", "FR", "FL", "BR", "BL", "UFR",
    "URB", "UBL", "ULF", "DRF", "DFL", "DLB", "DBR", "U",  "R",  "F",  "D",  "L",  "B"};

/* For each of FW_CUBE_FACES, the faces round it, clockwise, with the first again at the end. */
static const char RINGS[][6] = {"FLBRF", "FUBDF", "URDLU", "FRBLF", "FDBUF", "ULDRU"};

size_t fw_face_number(char face) {
    return strcspn(FW_CUBE_FACES, (char[]){face, 0});
}

char fw_opposite_face(char face) {
    return FW_CUBE_FACES[(fw_face_number(face) + 3) % 6];
}

static bool shows(const char *name, size_t twist, const char *colours, size_t size) {
    return memcmp(colours, name + twist, size - twist) == 0 &&
           memcmp(colours + size - twist, name, twist) == 0;
}

size_t fw_find_piece(const char *const *names, size_t count, const char *colours, size_t *twist) {
    size_t size = strlen(colours);
    for (size_t piece = 0; piece < count; piece++) {
        const char *name = names[piece];
        *twist = strcspn(name, (char[]){*colours, '\0'});
        if (strlen(name) == size && *twist < size && shows(name, *twist, colours, size)) {
            return piece;
        }
    }
    return count;
}

static fw_stickers solved_stickers(void) {
    fw_stickers stickers = {0};
    for (size_t slot = 0; slot < FW_CUBE_PIECES; slot++) {
        memcpy(stickers.in[slot], fw_cube_pieces[slot], strlen(fw_cube_pieces[slot]));
    }
    return stickers;
}

static unsigned layer_of(const char *name, char face) {
    return strchr(name, face)                     ? FW_NEAR_LAYER
           : strchr(name, fw_opposite_face(face)) ? FW_FAR_LAYER
                                                  : FW_MIDDLE_LAYER;
}

static void turn(fw_stickers *stickers, char face, unsigned layers) {
    const char *ring = RINGS[fw_face_number(face)];
    fw_stickers before = *stickers;
    for (size_t slot = 0; slot < FW_CUBE_PIECES; slot++) {
        const char *name = fw_cube_pieces[slot];
        if (!(layer_of(name, face) & layers)) {
            continue;
        }
        char turned[4] = "";
        size_t size = strlen(name);
        for (size_t at = 0; at < size; at++) {
            const char *place = strchr(ring, name[at]);
            turned[at] = *(place ? place + 1 : name + at);
        }
        size_t shift;
        size_t target = fw_find_piece(fw_cube_pieces, FW_CUBE_PIECES, turned, &shift);
        for (size_t at = 0; at < size; at++) {
            stickers->in[target][(at + shift) % size] = before.in[slot][at];
        }
    }
}

size_t fw_cube_set_start(const fw_cube *cube, size_t slot) {
    while (slot > 0 && strlen(cube->names[slot - 1]) == strlen(cube->names[slot])) {
        slot--;
    }
    return slot;
}

static size_t place_of(const char *name) {
    return fw_find_name(fw_cube_pieces, FW_CUBE_PIECES, name);
}

void fw_position_of_stickers(const fw_cube *cube, const fw_stickers *stickers, uint8_t *position) {
    for (size_t slot = 0; slot < cube->slots; slot++) {
        size_t place = place_of(cube->names[slot]);
        size_t twist = 0;
        size_t piece = fw_find_piece(cube->names, cube->slots, stickers->in[place], &twist);
        position[slot] = (uint8_t)(piece - fw_cube_set_start(cube, slot));
        position[cube->slots + slot] = (uint8_t)twist;
    }
}

void fw_turn_effect(const fw_cube *cube, char face, unsigned layers, uint8_t *effect) {
    fw_stickers stickers = solved_stickers();
    turn(&stickers, face, layers);
    fw_position_of_stickers(cube, &stickers, effect);
}

fw_stickers fw_stickers_of_position(const fw_cube *cube, const uint8_t *position) {
    fw_stickers stickers = solved_stickers();
    for (size_t slot = 0; slot < cube->slots; slot++) {
        char *colours = stickers.in[place_of(cube->names[slot])];
        const char *piece = cube->names[fw_cube_set_start(cube, slot) + position[slot]];
        size_t size = strlen(piece);
        for (size_t at = 0; at < size; at++) {
            colours[at] = piece[(at + position[cube->slots + slot]) % size];
        }
    }
    return stickers;
}

void fw_rename_colours(const fw_cube *cube, fw_stickers *stickers) {
    char names[6];
    for (size_t at = 0; at < 3; at++) {
        char face = FW_HELD_CORNER[at];
        const char *colour = cube->layers == 2
                                 ? &stickers->in[place_of(FW_HELD_CORNER)][at]
                                 : stickers->in[FW_FIRST_CENTRE + fw_face_number(face)];
        names[fw_face_number(*colour)] = face;
        names[fw_face_number(fw_opposite_face(*colour))] = fw_opposite_face(face);
    }
    for (size_t slot = 0; slot < FW_CUBE_PIECES; slot++) {
        for (char *colour = stickers->in[slot]; *colour; colour++) {
            *colour = names[fw_face_number(*colour)];
        }
    }
}
