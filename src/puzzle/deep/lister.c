#include "puzzle/deep/lister.h"

enum {
    WORK_PER_SOLUTION = 1024
};

static const uint64_t *state_at(const fw_lister *self, uint64_t step) {
    return self->states + step * self->passes.guide->puzzle->words;
}

/* Whether an earlier move makes this step too, or one move makes it and the next. */
static bool has_a_better_move(const fw_lister *self, uint64_t step) {
    const fw_puzzle *puzzle = self->passes.guide->puzzle;
    const uint64_t *state = state_at(self, step);
    bool may_cut = self->length > self->shortest && step + 2 <= self->length;
    return fw_move_between(puzzle, state, state_at(self, step + 1)) < self->moves[step] ||
           (may_cut &&
            fw_move_between(puzzle, state, state_at(self, step + 2)) < puzzle->space.move_count);
}

static bool is_worth_listing(const fw_lister *self) {
    size_t size = self->passes.guide->puzzle->space.state_size;
    for (uint64_t step = 0; step < self->length; step++) {
        /* A loop is at most as long as the moves to spare. */
        uint64_t last = FW_MIN(step + self->length - self->shortest, self->length);
        for (uint64_t later = step + 1; later <= last; later++) {
            if (memcmp(state_at(self, step), state_at(self, later), size) == 0) {
                return false;
            }
        }
        if (has_a_better_move(self, step)) {
            return false;
        }
    }
    return true;
}

/* The search had its own form of the puzzle, so playing the moves here checks them. */
static fw_status replay(fw_lister *self, const uint32_t *moves) {
    const fw_puzzle *puzzle = self->passes.guide->puzzle;
    size_t length = (size_t)self->passes.length;
    FW_TRY(FW_RESERVE(self->pool, self->moves, length));
    FW_TRY(FW_RESERVE(self->pool, self->states, (length + 2) * puzzle->words));
    self->length = length;
    self->shortest = FW_MIN(self->shortest, length);
    memcpy(self->moves, moves, length * sizeof *moves);
    fw_puzzle_pack(puzzle, puzzle->solved, self->states + (length + 1) * puzzle->words);
    return fw_play_moves(puzzle, self->passes.position, moves, length, self->states) &&
                   memcmp(state_at(self, length), state_at(self, length + 1),
                          puzzle->space.state_size) == 0
               ? FW_OK
               : fw_fail_check(self->pool->context);
}

fw_lister fw_lister_make(fw_pool *pool, fw_solver *solver, const uint8_t *position,
                         uint64_t longest) {
    return (fw_lister){.pool = pool,
                       .solver = solver,
                       .passes = {.pool = fw_pool_make(pool->context),
                                  .guide = &solver->guide,
                                  .position = position,
                                  .every_order = true,
                                  .longest = longest},
                       .shortest = UINT64_MAX};
}

fw_status fw_lister_next(fw_lister *self, bool *more) {
    *more = false;
    while (!*more && !fw_passes_ended(&self->passes) && self->least <= self->passes.longest) {
        const uint32_t *moves;
        FW_TRY(fw_solver_open_guide(self->solver, false));
        FW_TRY(fw_spend(self->pool->context, WORK_PER_SOLUTION));
        FW_TRY(fw_passes_step(&self->passes, &moves));
        if (moves && self->passes.length >= self->least) {
            fw_status status = replay(self, moves);
            if (status != FW_OK) {
                fw_passes_take_back(&self->passes);
                return status;
            }
            *more = is_worth_listing(self);
        }
    }
    return FW_OK;
}
