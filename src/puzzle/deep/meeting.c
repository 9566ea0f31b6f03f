/* The tries at meeting in the middle, and how much memory each gets. */
#include <math.h>

#include "puzzle/deep/race.h"

enum {
    BRIEF_STATES = 1 << 19, /* about as long as it takes to study a puzzle for its tables */
    TURN_GROWTH = 4,        /* of a try's memory over the last one's, while IDA* runs */
    BYTES_GROWTH = 8,       /* and afterwards */
    BYTES_PER_NODE = 6      /* a try fills so many in the time that IDA* tests a node */
};

static size_t brief_bytes(const fw_race *self) {
    return BRIEF_STATES * FW_MIN(self->puzzle->space.state_size, 64);
}

static size_t spare_bytes(const fw_race *self) {
    size_t budget = fw_memory_budget(self->context);
    return budget - FW_MIN(budget, self->context->used);
}

fw_status fw_meet_as_asked(fw_race *self, const fw_search_options *options) {
    uint64_t ends[2][FW_MOST_WORDS];
    fw_puzzle_pack(self->puzzle, self->passes.position, ends[0]);
    fw_puzzle_pack(self->puzzle, self->puzzle->solved, ends[1]);
    fw_space_query query = {.struct_size = sizeof query,
                            .starts = ends[0],
                            .start_count = 1,
                            .goals = ends[1],
                            .goal_count = 1};
    fw_result_free(self->tried);
    return fw_space_search(self->context, &self->puzzle->space, &query, options, &self->tried);
}

/* A try with few bytes must not fall back on a ranking, which has other layers. */
static fw_status try_meeting(fw_race *self, size_t bytes) {
    fw_context *context = self->context;
    fw_search_options options = self->deep->options;
    options.struct_size = sizeof options;
    size_t budget = fw_memory_budget(context);
    options.layers = true;
    if (bytes != SIZE_MAX) {
        options.method = FW_METHOD_TWO_SIDED;
        context->options.memory = context->used + FW_MIN(bytes, spare_bytes(self));
    }
    fw_status status = fw_meet_as_asked(self, &options);
    context->options.memory = budget;
    self->tried_bytes = bytes;
    /* Not even the result may have fitted. */
    FW_TRY(bytes != SIZE_MAX && fw_lacked_memory(context, status) ? FW_OK : status);
    if (!self->tried || fw_has_met(self)) {
        return FW_OK;
    }
    self->deep->at_least = FW_MAX(self->deep->at_least, self->tried->at_least);
    return self->tried->outcome == FW_CANCELLED ? FW_ERROR_CANCELLED : fw_check_deadline(context);
}

/* Most of a failed try's time would go on the layer that does not fit. */
fw_status fw_meet_briefly(fw_race *self) {
    self->context->largest_layer = BRIEF_STATES;
    fw_status status = try_meeting(self, brief_bytes(self));
    self->context->largest_layer = 0;
    return status;
}

/* While IDA* may still be of use, small tables stay. */
fw_status fw_meet_with_all_memory(fw_race *self) {
    fw_puzzle_guide *guide = self->passes.guide;
    if (self->deep->outcome == FW_LIMIT) {
        fw_guide_close(guide);
    } else if (guide->tables.size > fw_memory_budget(self->context) / 16) {
        fw_guide_drop_tables(guide);
    }
    return try_meeting(self, SIZE_MAX);
}

/* Then meeting is sure to finish. */
static bool ranking_fits(const fw_race *self) {
    uint64_t ranks = self->puzzle->space.rank_count;
    return ranks > 0 && ranks / 8 * 3 < fw_memory_budget(self->context);
}

/* The bytes that meeting would need for a path of this length, if its layers go on as they began.
 * It leans to the low side. */
static double foresee_bytes(const fw_race *self, uint64_t length) {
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

/* A proof that there is no solution must visit all that one end can reach. Tiles and pancakes need
 * none. A pattern table shows how large the puzzle is at least, but not with illegal positions. */
static bool may_prove_none(const fw_race *self) {
    const fw_puzzle_guide *guide = self->passes.guide;
    return !guide->ops->has_free_bound &&
           (self->puzzle->illegal_count > 0 ||
            guide->least_states * (double)self->puzzle->space.state_size <
                (double)fw_memory_budget(self->context));
}

/* Gives meeting a try once IDA* has worked for as long as that will take, unless it can neither
 * reach the present length nor prove that there is no solution. */
fw_status fw_meet_in_turn(fw_race *self) {
    double paid = self->passes.effort * BYTES_PER_NODE;
    double all_ranks =
        (double)self->puzzle->space.rank_count * (double)self->puzzle->space.move_count;
    double due = fmin(TURN_GROWTH * (double)FW_MAX(self->tried_bytes, brief_bytes(self)),
                      (double)fw_memory_budget(self->context));
    if (self->tried_bytes == SIZE_MAX || paid < due) {
        return FW_OK;
    }
    if (ranking_fits(self) && paid > 2 * all_ranks) {
        return fw_meet_with_all_memory(self);
    }
    if (self->tried_bytes == 0) {
        return try_meeting(self, brief_bytes(self) / 4);
    }
    double most = fmin(paid, (double)fw_memory_budget(self->context));
    if (!may_prove_none(self) && 4 * foresee_bytes(self, self->passes.length + 1) > most) {
        return FW_OK;
    }
    return paid < (double)spare_bytes(self) / 2 ? try_meeting(self, (size_t)paid)
                                                : fw_meet_with_all_memory(self);
}

/* Meets, unless that has no hope of reaching the known bound. The farther a forecast reaches, the
 * less it is trusted, so a doubtful one gets a larger try. */
fw_status fw_meet_unless_hopeless(fw_race *self) {
    size_t budget = fw_memory_budget(self->context);
    uint64_t most = self->deep->options.max_moves;
    uint64_t length = most ? FW_MIN(self->deep->at_least, most) : self->deep->at_least;
    FW_TRY(self->tried_bytes ? FW_OK : fw_meet_briefly(self));
    while (!fw_has_met(self) && self->tried_bytes != SIZE_MAX &&
           !(most && self->tried && self->tried->at_least > most)) {
        double likely = foresee_bytes(self, length);
        size_t next = fw_size_mul(self->tried_bytes, BYTES_GROWTH);
        if (!ranking_fits(self) &&
            likely > (double)budget * pow((double)budget / (double)self->tried_bytes, 0.2)) {
            break;
        }
        FW_TRY(ranking_fits(self) || likely < (double)budget / 4 || next > budget / 2
                   ? fw_meet_with_all_memory(self)
                   : try_meeting(self, next));
    }
    return FW_OK;
}
