/* Chooses between meeting in the middle and IDA*, by giving each its turn.
 *
 * Meeting is the quicker on a shallow position, and it alone can prove that there is no solution.
 * So it has a brief try first. While IDA* runs it gets further tries, each with more memory, in
 * step with the work that IDA* has done. It also has the last word, wherever it could finish and
 * IDA* has not, or where the caller wants what it alone gives at no extra cost: layers, a count,
 * all paths. */
#include <math.h>

#include "puzzle/deep/solver.h"

enum {
    BRIEF_STATES = 1 << 19, /* about as long as it takes to study a puzzle for its tables */
    BYTES_GROWTH = 8,
    MOST_GAMBLED_BYTES = 128 << 20, /* for a try that is not expected to finish */
    BYTES_PER_NODE = 8              /* a try fills so many in the time that IDA* tests a node */
};

typedef struct race {
    fw_context *context;
    fw_solver *solver;
    const fw_puzzle *puzzle;
    fw_result *deep;    /* the best bound so far, and the answer of IDA* */
    fw_result *tried;   /* the last try at meeting, or NULL */
    size_t tried_bytes; /* SIZE_MAX, once it has had all the memory */
    fw_passes passes;
} race;

static bool has_met(const race *self) {
    return self->tried && self->tried->outcome <= FW_NONE;
}

static size_t brief_bytes(const race *self) {
    return BRIEF_STATES * FW_MIN(self->puzzle->space.state_size, 64);
}

static size_t spare_bytes(const race *self) {
    size_t budget = fw_memory_budget(self->context);
    return budget - FW_MIN(budget, self->context->used);
}

static fw_status search_space(const race *self, const fw_search_options *options,
                              fw_result **result) {
    uint64_t ends[2][FW_MOST_WORDS];
    fw_puzzle_pack(self->puzzle, self->passes.position, ends[0]);
    fw_puzzle_pack(self->puzzle, self->puzzle->solved, ends[1]);
    fw_space_query query = {.struct_size = sizeof query,
                            .starts = ends[0],
                            .start_count = 1,
                            .goals = ends[1],
                            .goal_count = 1};
    return fw_space_search(self->context, &self->puzzle->space, &query, options, result);
}

/* A try with few bytes must not fall back on a ranking, which has other layers. */
static fw_status try_meeting(race *self, size_t bytes) {
    fw_context *context = self->context;
    fw_search_options options = self->deep->options;
    options.struct_size = sizeof options;
    size_t budget = fw_memory_budget(context);
    options.layers = true;
    if (bytes != SIZE_MAX) {
        options.method = FW_METHOD_TWO_SIDED;
        context->options.memory = context->used + FW_MIN(bytes, spare_bytes(self));
    }
    fw_result_free(self->tried);
    fw_status status = search_space(self, &options, &self->tried);
    context->options.memory = budget;
    self->tried_bytes = bytes;
    /* Not even the result may have fitted. */
    FW_TRY(bytes != SIZE_MAX && fw_lacked_memory(context, status) ? FW_OK : status);
    if (!self->tried || has_met(self)) {
        return FW_OK;
    }
    self->deep->at_least = FW_MAX(self->deep->at_least, self->tried->at_least);
    return self->tried->outcome == FW_CANCELLED ? FW_ERROR_CANCELLED : fw_check_deadline(context);
}

static fw_status meet_with_all_memory(race *self) {
    fw_puzzle_guide *guide = &self->solver->guide;
    if (guide->tables.size > fw_memory_budget(self->context) / 16) {
        fw_guide_drop_tables(guide);
    }
    return try_meeting(self, SIZE_MAX);
}

/* Then meeting is sure to finish. */
static bool ranking_fits(const race *self) {
    uint64_t ranks = self->puzzle->space.rank_count;
    return ranks > 0 && ranks / 8 * 3 < fw_memory_budget(self->context);
}

/* The bytes that meeting would need for a path of this length, if its layers go on as they began.
 * It leans to the low side. */
static double foresee_bytes(const race *self, uint64_t length) {
    double sizes[2][3] = {{1, 1, 1}, {1, 1, 1}}; /* each side's last layers, the newest first */
    size_t count = self->tried ? self->tried->layer_count : 0;
    for (size_t at = 0; at < count; at++) {
        double *side = sizes[self->tried->layers[at].side];
        memmove(side + 1, side, 2 * sizeof *side);
        side[0] = (double)self->tried->layers[at].size;
    }
    double growth[2];
    for (size_t side = 0; side < 2; side++) {
        growth[side] = fmin(sizes[side][0] / sizes[side][1], sizes[side][1] / sizes[side][2]);
    }
    double states = self->tried ? (double)self->tried->visited : 0;
    for (uint64_t moves = count; moves < FW_MIN(length + 2, FW_LONGEST_PASS) && states < 1e18;
         moves++) {
        size_t side = sizes[FW_BACKWARD][0] < sizes[FW_FORWARD][0];
        growth[side] = pow(growth[side], 0.99);
        sizes[side][0] *= growth[side];
        states += sizes[side][0];
    }
    return states * (double)self->puzzle->space.state_size;
}

/* Gives meeting a try, if IDA* has done enough work to pay for one. It gets half of the time if it
 * is likely to finish, or if there are illegal positions, of which pattern tables know nothing.
 * Otherwise it gets a little, in case it can prove that there is no solution; for tiles and
 * pancakes that has been settled already. */
static fw_status take_turn(race *self) {
    double paid = (self->passes.effort + self->passes.foreseen) * BYTES_PER_NODE;
    double all_ranks =
        (double)self->puzzle->space.rank_count * (double)self->puzzle->space.move_count;
    if (self->tried_bytes == SIZE_MAX || paid < 8 * (double)brief_bytes(self)) {
        return FW_OK;
    }
    if (ranking_fits(self) && paid > 2 * all_ranks) {
        return meet_with_all_memory(self);
    }
    if (self->tried_bytes == 0) {
        return try_meeting(self, brief_bytes(self) / 4);
    }
    double bytes = paid;
    if (self->puzzle->illegal_count == 0 &&
        8 * foresee_bytes(self, self->passes.length + 1) > paid) {
        bytes = self->solver->guide.ops->has_free_bound ? 0 : fmin(paid / 32, MOST_GAMBLED_BYTES);
    }
    bytes = fmin(bytes, (double)spare_bytes(self));
    return bytes >= BYTES_GROWTH * (double)self->tried_bytes ? try_meeting(self, (size_t)bytes)
                                                             : FW_OK;
}

/* Meets, unless that has no hope of reaching the known bound. The farther a forecast reaches, the
 * less it is trusted, so a doubtful one gets a larger try. */
static fw_status meet_unless_hopeless(race *self) {
    size_t budget = fw_memory_budget(self->context);
    uint64_t most = self->deep->options.max_moves;
    uint64_t length = most ? FW_MIN(self->deep->at_least, most) : self->deep->at_least;
    FW_TRY(self->tried_bytes ? FW_OK : try_meeting(self, brief_bytes(self)));
    while (!has_met(self) && self->tried_bytes != SIZE_MAX &&
           !(most && self->tried && self->tried->at_least > most)) {
        double likely = foresee_bytes(self, length);
        size_t next = fw_size_mul(self->tried_bytes, BYTES_GROWTH);
        if (!ranking_fits(self) &&
            likely > (double)budget * pow((double)budget / (double)self->tried_bytes, 0.2)) {
            break;
        }
        FW_TRY(ranking_fits(self) || likely < (double)budget / 4 || next > budget / 2
                   ? meet_with_all_memory(self)
                   : try_meeting(self, next));
    }
    return FW_OK;
}

static fw_status record_pass(const race *self) {
    fw_result *result = self->deep;
    fw_iteration pass = self->passes.last;
    if (pass.nodes == 0) {
        return FW_OK;
    }
    size_t count = result->iteration_count;
    count -= count > 0 && result->iterations[count - 1].depth == pass.depth;
    FW_TRY(FW_RESERVE(&result->pool, result->iterations, count + 1));
    result->visited +=
        pass.nodes - (count < result->iteration_count ? result->iterations[count].nodes : 0);
    result->iterations[count] = pass;
    result->iteration_count = count + 1;
    const fw_puzzle_guide *guide = &self->solver->guide;
    if (guide->table_count > 0) {
        FW_TRY(FW_RESERVE(&result->pool, result->tables, guide->table_count));
        memcpy(result->tables, guide->figures, guide->table_count * sizeof *guide->figures);
        result->table_count = guide->table_count;
    }
    return FW_OK;
}

static fw_status adopt(const race *self, const uint32_t *moves) {
    fw_result *result = self->deep;
    uint64_t *states;
    result->at_least = self->passes.length;
    FW_TRY(FW_NEW(&result->pool, states, ((size_t)result->at_least + 1) * self->puzzle->words));
    if (!fw_play_moves(self->puzzle, self->passes.position, moves, (size_t)result->at_least,
                       states)) {
        return fw_fail_check(self->context);
    }
    result->outcome = FW_FOUND;
    result->shortest = (fw_shortest){.state_size = self->puzzle->space.state_size};
    result->states = (char *)states;
    return FW_OK;
}

static fw_status deepen(race *self) {
    fw_result *result = self->deep;
    result->method = self->solver->guide.ops->method;
    while (!has_met(self)) {
        const uint32_t *moves;
        fw_status status = fw_passes_step(&self->passes, &moves);
        result->at_least = FW_MAX(result->at_least, self->passes.length);
        FW_TRY(record_pass(self));
        FW_TRY(status);
        if (self->passes.impossible) {
            return fw_result_none(result, "a piece is where no moves can bring it home from");
        }
        if (moves) {
            return adopt(self, moves);
        }
        FW_TRY(fw_result_raise_bound(result, result->at_least));
        FW_TRY(result->options.method == FW_METHOD_AUTO ? take_turn(self) : FW_OK);
    }
    return FW_OK;
}

/* Runs a part of the search that has a time limit even if none was given. */
static fw_status run_in_time(race *self, fw_status (*part)(race *self)) {
    fw_deadline outer =
        fw_limit_time(self->context, self->deep->options.time_limit > 0 ? 0 : FW_DEEP_SECONDS);
    fw_status status = fw_result_settle(self->deep, part(self));
    self->context->deadline = outer;
    fw_pool_clear(&self->passes.pool);
    return status;
}

static fw_status trace(race *self) {
    return fw_trace_solutions(self->deep, self->solver, self->passes.position,
                              self->puzzle->pegs == 3 && self->deep->iteration_count == 0);
}

static fw_status trace_if_asked(race *self) {
    const fw_result *result = self->deep;
    bool asked = result->options.count || result->options.all;
    return asked && result->outcome == FW_FOUND && !has_met(self) ? run_in_time(self, trace)
                                                                  : FW_OK;
}

/* A rule that stood back, so that the caller might have layers or a graph, now has its turn. */
static fw_status follow_rule(race *self) {
    fw_result *result = self->deep;
    fw_search_options asked = result->options;
    result->options.layers = result->options.count = result->options.all = false;
    fw_status status = self->puzzle->pegs == 3
                           ? self->puzzle->ops->presolve(result, &self->passes.pool, self->puzzle,
                                                         self->passes.position)
                           : FW_OK;
    result->options = asked;
    if (status == FW_OK && !result->states) {
        return FW_FAIL(self->context, FW_ERROR_LIMIT, "%s", self->tried->reason);
    }
    FW_TRY(status);
    return trace_if_asked(self);
}

static fw_status run(race *self) {
    fw_result *result = self->deep;
    const fw_search_options *options = &result->options;
    const fw_puzzle_guide *guide = &self->solver->guide;
    bool wants_meeting = options->layers || options->count || options->all;
    if (options->method == FW_METHOD_GUIDED) {
        FW_TRY(fw_solver_open_guide(self->solver, false));
        FW_TRY(run_in_time(self, deepen));
        return trace_if_asked(self);
    }
    FW_TRY(fw_solver_open_guide(self->solver, true));
    bool is_free = guide->ops && guide->ops->has_free_bound;
    FW_TRY(self->puzzle->pegs || (is_free && !wants_meeting)
               ? FW_OK
               : try_meeting(self, brief_bytes(self)));
    FW_TRY(has_met(self) || is_free ? FW_OK : fw_result_raise_bound(result, result->at_least));
    if (has_met(self)) {
        return FW_OK;
    }
    fw_status status = fw_solver_open_guide(self->solver, false);
    if (fw_lacked_memory(self->context, status) || guide->ops == &fw_perimeter_guide) {
        FW_TRY(meet_with_all_memory(self));
        return has_met(self) ? FW_OK : follow_rule(self);
    }
    FW_TRY(status);
    FW_TRY(run_in_time(self, deepen));
    bool may_go_on = result->outcome == FW_LIMIT && !fw_past_deadline(self->context);
    if (may_go_on || (result->outcome == FW_FOUND && wants_meeting)) {
        status = meet_unless_hopeless(self);
        /* A solution does not need its layers. */
        FW_TRY(status == FW_ERROR_LIMIT && !options->count && !options->all ? FW_OK : status);
    }
    return trace_if_asked(self);
}

/* A search that stopped before IDA* had done anything shows the figures of its try at meeting. */
static void take_over_stop(fw_result *tried, const fw_result *deep) {
    tried->outcome = deep->outcome;
    tried->at_least = deep->at_least;
    tried->timed_out = deep->timed_out;
    memcpy(tried->reason, deep->reason, sizeof tried->reason);
}

fw_status fw_race(fw_solver *solver, const uint8_t *position, fw_result **result) {
    fw_context *context = solver->guide.pool.context;
    const fw_search_options *options = &(*result)->options;
    race self = {.context = context,
                 .solver = solver,
                 .puzzle = solver->guide.puzzle,
                 .deep = *result,
                 .passes = {.pool = fw_pool_make(context),
                            .guide = &solver->guide,
                            .position = position,
                            .longest = options->max_moves ? options->max_moves : UINT64_MAX}};
    bool forced = options->method == FW_METHOD_ONE_SIDED || options->method == FW_METHOD_TWO_SIDED;
    fw_pool_attach(&self.deep->pool, context);
    fw_status status = forced ? search_space(&self, options, &self.tried)
                              : fw_result_settle(self.deep, run(&self));
    fw_pool_detach(&self.deep->pool);
    bool only_tried = self.tried && self.deep->outcome > FW_NONE && self.deep->iteration_count == 0;
    if (status == FW_OK && (forced || has_met(&self) || only_tried)) {
        if (!forced && !has_met(&self)) {
            take_over_stop(self.tried, self.deep);
        }
        self.tried->layer_count = options->layers ? self.tried->layer_count : 0;
        *result = self.tried;
        self.tried = self.deep;
    }
    fw_result_free(self.tried);
    return status;
}
