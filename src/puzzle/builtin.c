/* The built-in puzzles: cube2, cube3, pancake:N, tiles:RxC and hanoi:DISKS:PEGS. */
#include <stdio.h>

#include "base/message.h"
#include "puzzle/cube/cube.h"
#include "puzzle/hanoi/hanoi.h"

static fw_status build_pancakes(fw_puzzle *puzzle, fw_pool *work, size_t count,
                                fw_puzzle_options options) {
    size_t least = FW_MIN(count, 2); /* a lone pancake has only the move that does nothing */
    char names[FW_MAX_SET_SLOTS + 1][sizeof "F255"];
    fw_puzzle_move *moves;
    FW_TRY(FW_NEW(work, moves, count));
    for (size_t top = least; top <= count; top++) {
        uint8_t *flip;
        FW_TRY(FW_NEW_ZEROED(work, flip, 2 * count));
        for (size_t slot = 0; slot < count; slot++) {
            flip[slot] = (uint8_t)(slot < top ? top - 1 - slot : slot);
        }
        (void)snprintf(names[top], sizeof *names, "F%u", (uint8_t)top);
        moves[top - least] = (fw_puzzle_move){.name = names[top], .effect = flip};
    }
    options.sets = &(fw_puzzle_set){"the stack", count, 1};
    options.set_count = 1;
    options.moves = moves;
    options.move_count = count - least + 1;
    return fw_twisty_build(puzzle, &options);
}

/* Matches a name against a form in which each '#' is a number. Large numbers come out as 1000. */
static bool matches(const char *name, const char *form, size_t *numbers) {
    for (; *form; form++) {
        if (*form != '#') {
            if (*name++ != *form) {
                return false;
            }
            continue;
        }
        const char *first = name;
        for (*numbers = 0; *name >= '0' && *name <= '9'; name++) {
            *numbers = FW_MIN(*numbers * 10 + (size_t)(*name - '0'), 1000);
        }
        if (name == first) {
            return false;
        }
        numbers++;
    }
    return *name == '\0';
}

static fw_status check_range(fw_context *context, const char *what, size_t count, size_t least,
                             size_t most) {
    return count >= least && count <= most
               ? FW_OK
               : FW_REFUSE(context, "the number of %s must be %zu to %zu", what, least, most);
}

fw_status fw_builtin_build(fw_puzzle *puzzle, const fw_puzzle_options *options) {
    fw_context *context = puzzle->pool.context;
    const char *name = options->builtin;
    size_t sizes[2];
    if (matches(name, "cube2", sizes) || matches(name, "cube3", sizes)) {
        return fw_cube_build(puzzle, matches(name, "cube2", sizes) ? 2 : 3, *options);
    }
    if (matches(name, "pancake:#", sizes)) {
        FW_TRY(check_range(context, "pancakes", sizes[0], 1, FW_MAX_SET_SLOTS));
        fw_pool work = fw_pool_make(context);
        return fw_pool_finish(&work, build_pancakes(puzzle, &work, sizes[0], *options));
    }
    if (matches(name, "tiles:#x#", sizes)) {
        FW_TRY(check_range(context, "cells", sizes[0] * sizes[1], 1, FW_MAX_SET_SLOTS));
        return fw_tiles_build(puzzle, sizes[0], sizes[1], options);
    }
    if (matches(name, "hanoi:#:#", sizes)) {
        FW_TRY(check_range(context, "disks", sizes[0], 1, FW_MOST_DISKS));
        FW_TRY(check_range(context, "pegs", sizes[1], 2, FW_MOST_PEGS));
        return fw_hanoi_build(puzzle, sizes[0], sizes[1], options);
    }
    return FW_REFUSE(
        context,
        "no puzzle is called '%.60s'%s; built in are cube2, cube3, pancake:N, "
        "tiles:RxC and hanoi:DISKS:PEGS",
        name, fw_did_you_mean(name, "cube2 cube3 pancake:N tiles:RxC hanoi:DISKS:PEGS").text);
}
