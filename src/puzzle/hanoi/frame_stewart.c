/* Solves the towers without a search. A whole tower moves by the algorithm of Frame and Stewart
 * (1941).
 *
 * It parks some top disks on a spare peg, moves the rest without that peg, and brings the parked
 * ones back on top. The best such split is optimal for three pegs, and for four (Bousch, 2014).
 * With more pegs that is a conjecture, so they are searched. So are small towers, whose path is
 * then the first in the order of the moves.
 *
 * On three pegs, disks may start anywhere. The largest that is not home moves just once, for which
 * the smaller ones must first gather on the third peg; that shortest path is the only one. */
#include "puzzle/hanoi/hanoi.h"

enum {
    MOST_PROVED_PEGS = 4,
    MOST_SEARCHED_DISKS = 10,
    THREE_PEGS = 7 /* as a mask */
};

typedef struct frame_stewart {
    const fw_puzzle *puzzle;
    fw_context *context;
    uint64_t fewest[MOST_PROVED_PEGS + 1][FW_MOST_DISKS + 1]; /* by pegs and disks */
    uint8_t parked[MOST_PROVED_PEGS + 1][FW_MOST_DISKS + 1];
    uint64_t *state; /* the last of the path so far */
    uint64_t done;
} frame_stewart;

/* Disks `top` to `top + count - 1`, and the pegs that they may use, one bit each. */
typedef struct subtower {
    size_t top;
    size_t count;
    unsigned from;
    unsigned to;
    unsigned pegs;
} subtower;

static void find_best_splits(frame_stewart *self) {
    for (size_t disks = 1; disks <= FW_MOST_DISKS; disks++) {
        self->fewest[3][disks] = 2 * self->fewest[3][disks - 1] + 1;
        self->parked[3][disks] = (uint8_t)(disks - 1);
        self->fewest[4][disks] = UINT64_MAX;
        for (size_t parked = disks; parked-- > 0 && disks - parked < 32;) {
            uint64_t moves = 2 * self->fewest[4][parked] + self->fewest[3][disks - parked];
            if (moves < self->fewest[4][disks]) {
                self->fewest[4][disks] = moves;
                self->parked[4][disks] = (uint8_t)parked;
            }
        }
    }
}

static fw_status move_disk(frame_stewart *self, subtower disk) {
    uint64_t *next = self->state + self->puzzle->words;
    fw_cells_copy(self->puzzle, self->state, next);
    fw_cell_toggle(self->puzzle->self, next, disk.top, disk.from ^ disk.to);
    self->state = next;
    return ++self->done % 65536 ? FW_OK : fw_poll(self->context, "moves", self->done, 0);
}

/* NOLINTNEXTLINE(misc-no-recursion): each level has fewer disks */
static fw_status move_tower(frame_stewart *self, subtower tower) {
    if (tower.count <= 1) {
        return tower.count ? move_disk(self, tower) : FW_OK;
    }
    size_t parked = self->parked[__builtin_popcount(tower.pegs)][tower.count];
    unsigned spare = (unsigned)__builtin_ctz(tower.pegs & ~(1U << tower.from | 1U << tower.to));
    FW_TRY(move_tower(self, (subtower){tower.top, parked, tower.from, spare, tower.pegs}));
    FW_TRY(move_tower(self, (subtower){tower.top + parked, tower.count - parked, tower.from,
                                       tower.to, tower.pegs & ~(1U << spare)}));
    return move_tower(self, (subtower){tower.top, parked, spare, tower.to, tower.pegs});
}

/* The peg that each disk must be on before any larger disk moves. Returns the moves in all. */
static uint64_t find_targets(const fw_puzzle *puzzle, const uint8_t *position, unsigned *targets) {
    uint64_t moves = 0;
    unsigned target = puzzle->solved[0];
    for (size_t disk = puzzle->slots; disk-- > 0;) {
        targets[disk] = target;
        if (position[disk] != target) {
            moves += UINT64_C(1) << disk;
            target = 3 - target - position[disk];
        }
    }
    return moves;
}

static fw_status gather(frame_stewart *self, const uint8_t *position, const unsigned *targets) {
    for (size_t disk = 0; disk < self->puzzle->slots; disk++) {
        unsigned to = targets[disk];
        if (position[disk] != to) {
            FW_TRY(move_disk(self, (subtower){disk, 1, position[disk], to, THREE_PEGS}));
            FW_TRY(move_tower(self, (subtower){0, disk, 3 - to - position[disk], to, THREE_PEGS}));
        }
    }
    return FW_OK;
}

static bool is_tower(const fw_puzzle *puzzle, const uint8_t *position) {
    return memcmp(position, position + 1, puzzle->slots - 1) == 0;
}

/* Only a search has layers, so scattered disks are searched if those are asked for. */
static bool applies(const fw_search_options *options, const fw_puzzle *puzzle,
                    const uint8_t *position) {
    size_t pegs = puzzle->pegs;
    return options->method == FW_METHOD_AUTO && !options->count && !options->all && pegs >= 3 &&
           pegs <= MOST_PROVED_PEGS && puzzle->space.move_count == pegs * (pegs - 1) &&
           puzzle->slots > MOST_SEARCHED_DISKS && is_tower(puzzle, puzzle->solved) &&
           (is_tower(puzzle, position) ? position[0] != puzzle->solved[0]
                                       : pegs == 3 && !options->layers);
}

fw_status fw_frame_stewart(fw_result *result, fw_pool *work, const fw_puzzle *puzzle,
                           const uint8_t *position) {
    if (!applies(&result->options, puzzle, position)) {
        return FW_OK;
    }
    frame_stewart self = {.puzzle = puzzle, .context = work->context};
    unsigned targets[FW_MOST_DISKS] = {0};
    bool whole = is_tower(puzzle, position);
    find_best_splits(&self);
    uint64_t moves =
        whole ? self.fewest[puzzle->pegs][puzzle->slots] : find_targets(puzzle, position, targets);
    result->method =
        whole ? "Frame and Stewart's rule, which is optimal for a whole tower on 3 or 4 pegs"
              : "the direct rule, which is optimal on 3 pegs";
    FW_TRY(fw_result_raise_bound(result, moves));
    uint64_t *path;
    size_t length = fw_size_add((size_t)FW_MIN(moves, SIZE_MAX), 1);
    FW_TRY(FW_NEW(&result->pool, path, fw_size_mul(length, puzzle->words)));
    fw_puzzle_pack(puzzle, position, self.state = path);
    subtower tower = {0, puzzle->slots, position[0], puzzle->solved[0], (1U << puzzle->pegs) - 1};
    FW_TRY(whole ? move_tower(&self, tower) : gather(&self, position, targets));
    return fw_result_adopt_path(result, &(fw_shortest){.state_size = puzzle->space.state_size},
                                path);
}
