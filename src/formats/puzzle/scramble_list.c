/* Reads a plain list of scrambles, in which each line is moves or a position. */
#include <ctype.h>

#include "formats/puzzle/blocks.h"
#include "puzzle/cube/cube.h"

#define DIGITS "0123456789"

typedef struct scramble_list {
    fw_pool *pool;
    const fw_puzzle *puzzle;
    size_t size;    /* of a position */
    uint8_t *other; /* the line's second reading */
} scramble_list;

/* '#' may also be the blank of sliding tiles. */
static bool is_comment(const scramble_list *self, const char *line) {
    return strncmp(line, "//", 2) == 0 ||
           (*line == '#' &&
            fw_puzzle_parse(self->pool->context, self->puzzle, line, self->other) != FW_OK);
}

/* Timers number their lines as "1. " or "1) ". */
static char *skip_number(char *line) {
    char *mark = line + strspn(line, DIGITS);
    bool numbered = mark > line && (*mark == '.' || *mark == ')') && fw_is_space(mark + 1);
    return numbered ? fw_skip_space(mark + 1) : line;
}

/* Face letters are moves too, so facelets with a slip in them would be played. A line is facelets
 * if it has only letters, of six kinds or more, and is within a face of a cube's number. */
static bool is_facelets(const fw_cube *cube, const char *line) {
    bool seen[UINT8_MAX + 1] = {false};
    size_t kinds = 0;
    size_t count = 0;
    for (const char *at = fw_skip_space(line); *at; at = fw_skip_space(at + 1)) {
        unsigned char letter = (unsigned char)*at;
        if (strchr(",;/|\"", letter)) {
            continue;
        }
        if (letter > 'z' || !isalpha(letter)) {
            return false;
        }
        kinds += !seen[letter];
        seen[letter] = true;
        count++;
    }
    size_t face = fw_facelet_count(cube) / 6;
    return kinds >= 6 && count >= 5 * face && count <= 7 * face;
}

static bool starts_with_number(const char *line) {
    line += strspn(line, FW_POSITION_SPACES);
    size_t digits = strspn(line, DIGITS "_");
    return digits > 0 && strchr(FW_POSITION_SPACES, line[digits]);
}

/* Both readings are tried. If neither works, the first word says which error to give. */
static fw_status read_line(const scramble_list *self, char *line, uint8_t *position) {
    const fw_puzzle *puzzle = self->puzzle;
    fw_context *context = self->pool->context;
    fw_pool work = fw_pool_make(context);
    const char *comment = strstr(line, "//");
    char *state;
    FW_TRY(fw_copy_text(&work, line, comment ? (size_t)(comment - line) : strlen(line), &state));
    fw_status as_state = fw_parse_position(&work, puzzle, state, position);
    bool facelets = puzzle->cube && (as_state == FW_OK || is_facelets(puzzle->cube, state));
    fw_pool_clear(&work);
    if (facelets || (as_state != FW_OK && as_state != FW_ERROR_ARGUMENT)) {
        return as_state;
    }
    char state_error[FW_ERROR_SIZE];
    memcpy(state_error, context->error, sizeof state_error);
    memcpy(self->other, fw_puzzle_start(puzzle), self->size);
    fw_status as_moves = fw_apply_words(context, puzzle, line, self->other);
    if (as_moves == FW_ERROR_ARGUMENT && as_state != FW_OK && starts_with_number(line)) {
        return FW_REFUSE(context, "%s", state_error);
    }
    if (as_moves != FW_OK) {
        return as_moves == FW_ERROR_ARGUMENT && as_state == FW_OK ? FW_OK : as_moves;
    }
    if (as_state == FW_OK && memcmp(position, self->other, self->size) != 0) {
        return FW_REFUSE(context, "this reads both as moves and as a position; use the entries of "
                                  "a .scr file, which say which");
    }
    memcpy(position, self->other, self->size);
    return FW_OK;
}

static fw_status name_by_line(fw_pool *pool, size_t line, fw_scramble *entry) {
    char number[24];
    char *name;
    FW_TRY(fw_copy_text(pool, number, (size_t)snprintf(number, sizeof number, "%zu", line), &name));
    entry->name = name;
    return FW_OK;
}

fw_status fw_read_scramble_list(fw_puzzle_text *in, const fw_puzzle *puzzle,
                                fw_scramble **scrambles, size_t *count) {
    scramble_list self = {in->pool, puzzle, 2 * in->slots, NULL};
    FW_TRY(FW_NEW(in->pool, self.other, self.size));
    for (char *line; (line = fw_next_filled_line(&in->text));) {
        FW_TRY(fw_poll(in->text.context, NULL, 0, 0));
        if (is_comment(&self, line)) {
            continue;
        }
        FW_TRY(FW_RESERVE(in->pool, *scrambles, *count + 1));
        fw_scramble *entry = &(*scrambles)[(*count)++];
        FW_TRY(name_by_line(in->pool, in->text.line, entry));
        FW_TRY(FW_NEW(in->pool, entry->position, self.size));
        FW_TRY(fw_on_this_line(in, read_line(&self, skip_number(line), entry->position)));
    }
    return FW_OK;
}
