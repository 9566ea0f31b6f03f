/* A puzzle's definition (.tws or JSON); after a line "%", its scrambles (.scr or a list); after
 * another, a position or moves. In place of the definition may stand the name of a built-in puzzle.
 */
#include "fewest/solver.h"
#include "formats/puzzle/puzzle.h"
#include "harness.h"

static fw_bytes next_part(fw_pool *pool, const char **data, size_t *size) {
    const char *end = memmem(*data, *size, "\n%\n", 3);
    fw_bytes part = fuzz_bytes(pool, *data, end ? (size_t)(end - *data) : *size);
    size_t used = end ? part.size + 3 : part.size;
    *data += used;
    *size -= used;
    return part;
}

static void require_same_from_text(fw_pool *pool, const fw_puzzle *puzzle,
                                   const uint8_t *position) {
    size_t slots = fw_puzzle_slots(puzzle);
    char *text = malloc(FW_POSITION_TEXT_SIZE(slots));
    uint8_t *copy = malloc(2 * slots);
    REQUIRE(fw_puzzle_check(pool->context, puzzle, position) == FW_OK);
    fw_puzzle_spell(puzzle, position, text);
    if (fuzz_accepted(pool, fw_puzzle_parse(pool->context, puzzle, text, copy))) {
        REQUIRE(memcmp(copy, position, 2 * slots) == 0);
    }
    free(copy);
    free(text);
}

static void read_positions(fw_pool *pool, const fw_puzzle *puzzle, const char *data, size_t size) {
    fw_bytes bytes = next_part(pool, &data, &size);
    fw_text file;
    fw_scramble *scrambles;
    size_t count;
    if (fuzz_text(pool, bytes.data, bytes.size, &file) &&
        fuzz_ok(pool, fw_parse_scrambles(pool, &file, puzzle, &scrambles, &count))) {
        for (size_t at = 0; at < count; at++) {
            require_same_from_text(pool, puzzle, scrambles[at].position);
        }
    }
    char *text = next_part(pool, &data, &size).data;
    size_t position_size = 2 * fw_puzzle_slots(puzzle);
    uint8_t *position = malloc(position_size);
    if (fuzz_ok(pool, fw_puzzle_parse(pool->context, puzzle, text, position))) {
        require_same_from_text(pool, puzzle, position);
    }
    fw_solver_options partial = {sizeof partial, .ignore = (const char *[]){text},
                                 .ignore_count = 1};
    fw_solver *solver;
    if (fuzz_ok(pool, fw_solver_create(pool->context, puzzle, &partial, &solver))) {
        const fw_puzzle *searched = fw_solver_puzzle(solver);
        REQUIRE(fw_puzzle_check(NULL, searched, fw_puzzle_solved(searched)) == FW_OK);
        fw_solver_free(solver);
    }
    memcpy(position, fw_puzzle_start(puzzle), position_size);
    if (fuzz_ok(pool, fw_apply_words(pool->context, puzzle, text, position))) {
        require_same_from_text(pool, puzzle, position);
    }
    free(position);
}

void fuzz_target(fw_pool *pool, const char *data, size_t size) {
    fw_bytes definition = next_part(pool, &data, &size);
    fw_puzzle_options options = {.struct_size = sizeof options, .quarter = fuzz_choice(2)};
    fw_text file;
    fw_puzzle *puzzle;
    pool->context->options.memory = 1 << 18; /* large move tables only take time */
    if (!strpbrk(definition.data, "\r\n")) {
        options.builtin = definition.data;
    } else if (!fuzz_text(pool, definition.data, definition.size, &file) ||
               !fuzz_ok(pool, fw_parse_puzzle(pool, &file, &options, &(fw_notes){0}))) {
        return;
    }
    if (fuzz_ok(pool, fw_puzzle_create(pool->context, &options, &puzzle))) {
        read_positions(pool, puzzle, data, size);
        fw_puzzle_free(puzzle);
    }
}
