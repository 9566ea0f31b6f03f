/* Lists a position's solutions. */
#include "puzzle/deep/solver.h"

struct fw_solutions {
    fw_pool pool;
    fw_solver *solver;
    fw_passes passes;
    double seconds; /* the time limit */
    double spent;
    bool timed_out;
    uint64_t shortest; /* the length of the first solution, or UINT64_MAX */
    uint64_t length;   /* of the present one */
    uint32_t *moves;
    uint64_t *states;
};

static const uint64_t *state_at(const fw_solutions *self, uint64_t step) {
    return self->states + step * self->passes.guide->puzzle->words;
}

/* Whether an earlier move makes this step too, or one move makes it and the next. */
static bool has_a_better_move(const fw_solutions *self, uint64_t step) {
    const fw_puzzle *puzzle = self->passes.guide->puzzle;
    size_t size = puzzle->space.state_size;
    bool may_cut = self->length > self->shortest && step + 2 <= self->length;
    for (size_t move = 0; move < (may_cut ? puzzle->space.move_count : self->moves[step]); move++) {
        uint64_t next[FW_MOST_WORDS];
        if (puzzle->ops->step(puzzle, state_at(self, step), move, next) &&
            ((move < self->moves[step] && memcmp(next, state_at(self, step + 1), size) == 0) ||
             (may_cut && memcmp(next, state_at(self, step + 2), size) == 0))) {
            return true;
        }
    }
    return false;
}

static bool is_worth_listing(const fw_solutions *self) {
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
static fw_status replay(fw_solutions *self, const uint32_t *moves) {
    const fw_puzzle *puzzle = self->passes.guide->puzzle;
    size_t length = (size_t)self->passes.length;
    FW_TRY(FW_RESERVE(&self->pool, self->moves, length));
    FW_TRY(FW_RESERVE(&self->pool, self->states, (length + 2) * puzzle->words));
    self->length = length;
    self->shortest = FW_MIN(self->shortest, length);
    memcpy(self->moves, moves, length * sizeof *moves);
    fw_puzzle_pack(puzzle, puzzle->solved, self->states + (length + 1) * puzzle->words);
    return fw_play_moves(puzzle, self->passes.position, moves, length, self->states) &&
                   memcmp(state_at(self, length), state_at(self, length + 1),
                          puzzle->space.state_size) == 0
               ? FW_OK
               : fw_fail_check(self->pool.context);
}

static fw_status find_next(fw_solutions *self, bool *more) {
    FW_TRY(fw_solver_open_guide(self->solver, false));
    while (!*more && !fw_passes_ended(&self->passes)) {
        const uint32_t *moves;
        FW_TRY(fw_passes_step(&self->passes, &moves));
        if (moves) {
            fw_status status = replay(self, moves);
            if (status != FW_OK) {
                fw_passes_take_back(&self->passes);
                return status;
            }
            *more = is_worth_listing(self);
        }
        FW_TRY(*more ? FW_OK : fw_spend(self->pool.context, 1024));
    }
    return FW_OK;
}

/* The position is one of the puzzle that is searched. */
static void begin(fw_solutions *self, fw_solver *solver, const uint8_t *position,
                  uint64_t longest) {
    self->solver = solver;
    self->shortest = UINT64_MAX;
    self->passes = (fw_passes){.pool = fw_pool_make(self->pool.context),
                               .guide = &solver->guide,
                               .position = position,
                               .every_order = true,
                               .longest = longest};
}

static fw_status set_up(fw_solutions *self, fw_solver *solver, const uint8_t *position,
                        const fw_solutions_options *options) {
    uint8_t *translated;
    fw_result *verdict;
    FW_TRY(fw_check_time_limit(self->pool.context, options->time_limit));
    FW_TRY(fw_solver_translate(&self->pool, solver, position ? position : solver->original->start,
                               &translated));
    /* With a method forced, no rule makes a path. */
    fw_search_options only_verdict = {.struct_size = sizeof only_verdict,
                                      .method = FW_METHOD_GUIDED};
    FW_TRY(
        fw_presolve(self->pool.context, solver->guide.puzzle, translated, &only_verdict, &verdict));
    fw_outcome outcome = verdict->outcome;
    fw_result_free(verdict);
    if (outcome > FW_NONE) {
        return outcome == FW_LIMIT ? FW_ERROR_LIMIT : FW_ERROR_CANCELLED;
    }
    begin(self, solver, translated, options->longest);
    self->passes.impossible = outcome == FW_NONE;
    self->seconds = options->time_limit > 0 ? options->time_limit : FW_DEEP_SECONDS;
    fw_pool_detach(&self->passes.pool);
    return FW_OK;
}

fw_status fw_solutions_create(fw_context *context, fw_solver *solver, const uint8_t *position,
                              const fw_solutions_options *options, fw_solutions **solutions) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    FW_TRY(fw_require(context, solutions, "the place for the list"));
    *solutions = NULL;
    FW_TRY(fw_require(context, solver, "the solver"));
    fw_solutions_options settings;
    FW_TRY(fw_read_options(context, options, &settings, sizeof settings));
    FW_TRY(fw_handle_create(context, sizeof **solutions, solutions));
    return fw_handle_finish(solutions, set_up(*solutions, solver, position, &settings));
}

fw_status fw_solutions_next(fw_context *context, fw_solutions *solutions, bool *more) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    FW_TRY(fw_require(context, more, "the place for the answer"));
    *more = false;
    FW_TRY(fw_require(context, solutions, "the list"));
    fw_deadline outer = context->deadline;
    double start = fw_clock();
    context->deadline =
        (fw_deadline){start + solutions->seconds - solutions->spent, solutions->seconds};
    fw_pool_attach(&solutions->pool, context);
    fw_pool_attach(&solutions->passes.pool, context);
    fw_solver_enter(solutions->solver, context);
    fw_status status = fw_passes_ended(&solutions->passes) ? FW_OK : fw_poll(context, NULL, 0, 0);
    status = status == FW_OK ? find_next(solutions, more) : status;
    fw_solver_leave(solutions->solver);
    fw_pool_detach(&solutions->passes.pool);
    fw_pool_detach(&solutions->pool);
    solutions->timed_out = status == FW_ERROR_LIMIT && fw_past_deadline(context);
    solutions->spent += fw_clock() - start;
    solutions->length = *more ? solutions->length : 0;
    context->deadline = outer;
    return status;
}

const char *fw_solutions_move(const fw_solutions *solutions, uint64_t index) {
    return index < solutions->length
               ? solutions->passes.guide->puzzle->move_names[solutions->moves[index]]
               : NULL;
}

bool fw_solutions_timed_out(const fw_solutions *solutions) {
    return solutions->timed_out;
}

void fw_solutions_free(fw_solutions *solutions) {
    if (solutions) {
        fw_pool_clear(&solutions->passes.pool);
        fw_pool_clear(&solutions->pool);
    }
}

fw_status fw_each_solution(fw_solver *solver, const uint8_t *position, uint64_t length,
                           fw_take_states *take, void *user) {
    fw_solutions list = {.pool = fw_pool_make(solver->guide.pool.context)};
    fw_status status = FW_OK;
    begin(&list, solver, position, length);
    for (bool more = true; more && status == FW_OK;) {
        more = false;
        status = find_next(&list, &more);
        status = more ? take(user, list.states, (size_t)list.length + 1) : status;
    }
    fw_pool_clear(&list.passes.pool);
    return fw_pool_finish(&list.pool, status);
}
