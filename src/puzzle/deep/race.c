#include "puzzle/deep/race.h"

static fw_status record_pass(const fw_race *self) {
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

static fw_status adopt(const fw_race *self, const uint32_t *moves) {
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

static fw_status deepen(fw_race *self) {
    fw_result *result = self->deep;
    result->method = self->solver->guide.ops->method;
    while (!fw_has_met(self)) {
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
        FW_TRY(result->options.method == FW_METHOD_AUTO ? fw_meet_in_turn(self) : FW_OK);
    }
    return FW_OK;
}

/* Runs a part of the search that has a time limit even if none was given. */
static fw_status run_in_time(fw_race *self, fw_status (*part)(fw_race *self)) {
    fw_deadline outer =
        fw_limit_time(self->context, self->deep->options.time_limit > 0 ? 0 : FW_DEEP_SECONDS);
    fw_status status = fw_result_settle(self->deep, part(self));
    self->context->deadline = outer;
    fw_pool_clear(&self->passes.pool);
    return status;
}

static fw_status trace(fw_race *self) {
    return fw_trace_solutions(self->deep, self->solver, self->passes.position,
                              self->puzzle->pegs == 3 && self->deep->iteration_count == 0);
}

static fw_status trace_if_asked(fw_race *self) {
    const fw_result *result = self->deep;
    bool asked = result->options.count || result->options.all;
    return asked && result->outcome == FW_FOUND && !fw_has_met(self) ? run_in_time(self, trace)
                                                                     : FW_OK;
}

/* Hanoi's rule stands back while presolving if the caller wants layers or a graph. On three pegs
 * its path is the only one, so that is the graph. */
static fw_status follow_rule(fw_race *self) {
    fw_result *result = self->deep;
    fw_search_options asked = result->options;
    result->options.layers = result->options.count = result->options.all = false;
    fw_status status = self->puzzle->pegs == 3
                           ? self->puzzle->ops->presolve(result, &self->passes.pool, self->puzzle,
                                                         self->passes.position)
                           : FW_OK;
    result->options = asked;
    return status == FW_OK && result->states ? trace_if_asked(self) : status;
}

/* For a puzzle that has no useful bound. Only meeting has layers, so for those it comes first. */
static fw_status run_without_bound(fw_race *self) {
    const fw_result *result = self->deep;
    FW_TRY(result->options.layers ? FW_OK : follow_rule(self));
    if (result->states || result->outcome != FW_FOUND) {
        return FW_OK;
    }
    FW_TRY(fw_meet_with_all_memory(self));
    FW_TRY(fw_has_met(self) ? FW_OK : follow_rule(self));
    return fw_has_met(self) || result->states || result->outcome != FW_FOUND
               ? FW_OK
               : FW_FAIL(self->context, FW_ERROR_LIMIT, "%s", self->tried->reason);
}

static fw_status run(fw_race *self) {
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
    FW_TRY(self->puzzle->pegs || (is_free && !wants_meeting) ? FW_OK : fw_meet_briefly(self));
    FW_TRY(fw_has_met(self) || is_free ? FW_OK : fw_result_raise_bound(result, result->at_least));
    if (fw_has_met(self)) {
        return FW_OK;
    }
    fw_status status = fw_solver_open_guide(self->solver, false);
    if (fw_lacked_memory(self->context, status) || guide->ops == &fw_perimeter_guide) {
        return run_without_bound(self);
    }
    FW_TRY(status);
    FW_TRY(run_in_time(self, deepen));
    bool may_go_on = result->outcome == FW_LIMIT && !fw_past_deadline(self->context);
    if (may_go_on || (result->outcome == FW_FOUND && wants_meeting)) {
        status = fw_meet_unless_hopeless(self);
        /* A solution does not need its layers. */
        FW_TRY(status == FW_ERROR_LIMIT && !options->count && !options->all ? FW_OK : status);
    }
    return trace_if_asked(self);
}

/* A forced method that stops still gets the bound that costs nothing. */
static fw_status run_forced(fw_race *self) {
    const uint32_t *moves;
    FW_TRY(fw_meet_as_asked(self, &self->deep->options));
    if (self->tried->outcome != FW_LIMIT) {
        return FW_OK;
    }
    self->passes.longest = 0;
    fw_status status = fw_solver_open_guide(self->solver, true);
    if (status == FW_OK && self->solver->guide.ops && self->solver->guide.ops->has_free_bound) {
        status = fw_pool_finish(&self->passes.pool, fw_passes_step(&self->passes, &moves));
        self->tried->at_least = FW_MAX(self->tried->at_least, self->passes.length);
    }
    return status == FW_ERROR_MEMORY ? status : FW_OK;
}

/* A try that has met gets the figures of IDA* too. One that has not, where IDA* had done nothing
 * yet, gets the cause of the stop. */
static void hand_over(fw_result *deep, fw_result *tried) {
    tried->layer_count = deep->options.layers ? tried->layer_count : 0;
    if (tried->outcome > FW_NONE) {
        tried->outcome = deep->outcome;
        tried->at_least = deep->at_least;
        tried->timed_out = deep->timed_out;
        memcpy(tried->reason, deep->reason, sizeof tried->reason);
    }
    tried->iterations = fw_move_block(&deep->pool, &tried->pool, deep->iterations);
    tried->iteration_count = deep->iteration_count;
    tried->tables = fw_move_block(&deep->pool, &tried->pool, deep->tables);
    tried->table_count = deep->table_count;
}

fw_status fw_run_race(fw_solver *solver, const uint8_t *position, fw_result **result) {
    fw_context *context = solver->guide.pool.context;
    const fw_search_options *options = &(*result)->options;
    fw_race self = {.context = context,
                    .solver = solver,
                    .puzzle = solver->guide.puzzle,
                    .deep = *result,
                    .passes = {.pool = fw_pool_make(context),
                               .guide = &solver->guide,
                               .position = position,
                               .longest = options->max_moves ? options->max_moves : UINT64_MAX}};
    bool forced = options->method == FW_METHOD_ONE_SIDED || options->method == FW_METHOD_TWO_SIDED;
    fw_pool_attach(&self.deep->pool, context);
    fw_status status = forced ? run_forced(&self) : fw_result_settle(self.deep, run(&self));
    fw_pool_detach(&self.deep->pool);
    bool only_tried = self.tried && self.deep->outcome > FW_NONE && self.deep->iteration_count == 0;
    if (status == FW_OK && (forced || fw_has_met(&self) || only_tried)) {
        if (!forced) {
            hand_over(self.deep, self.tried);
        }
        *result = self.tried;
        self.tried = self.deep;
    }
    fw_result_free(self.tried);
    return status;
}
