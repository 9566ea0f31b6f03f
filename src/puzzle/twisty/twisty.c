#include "puzzle/twisty/twisty.h"

static fw_status init_slots(fw_puzzle *puzzle, fw_twisty *twisty) {
    twisty->slot_count = puzzle->slots;
    FW_TRY(FW_NEW(&puzzle->pool, twisty->slots, puzzle->slots));
    const fw_puzzle_set *set = puzzle->sets;
    for (size_t first = 0; first < puzzle->slots; first += set++->slots) {
        for (size_t slot = first; slot < first + set->slots; slot++) {
            twisty->slots[slot] =
                (fw_slot){.set_start = (uint16_t)first, .twists = (uint8_t)set->twists};
        }
    }
    return FW_OK;
}

static fw_status copy_illegal(fw_puzzle *puzzle, const fw_puzzle_options *options) {
    FW_TRY(FW_NEW(&puzzle->pool, puzzle->illegal, options->illegal_count));
    puzzle->illegal_count = options->illegal_count;
    for (size_t at = 0; at < options->illegal_count; at++) {
        fw_puzzle_illegal rule = puzzle->illegal[at] = options->illegal[at];
        if (rule.slot >= puzzle->slots) {
            return FW_REFUSE(puzzle->pool.context,
                             "a rule names slot %zu, but the slots are 0 to %zu", rule.slot,
                             puzzle->slots - 1);
        }
        fw_puzzle_hash(puzzle, rule.slot << 8 | rule.piece);
    }
    return FW_OK;
}

static fw_status plan_states(fw_puzzle *puzzle, fw_twisty *twisty) {
    FW_TRY(fw_find_orbits(puzzle, twisty));
    FW_TRY(fw_plan_packing(puzzle, twisty));
    return fw_plan_ranking(puzzle, twisty);
}

static fw_status retarget(fw_puzzle *puzzle) {
    const fw_twisty *original = puzzle->self;
    fw_twisty *twisty;
    FW_TRY(FW_NEW(&puzzle->pool, twisty, 1));
    *twisty = (fw_twisty){.bases = original->bases,
                          .base_count = original->base_count,
                          .effects = original->effects,
                          .move_count = original->move_count};
    puzzle->self = twisty;
    puzzle->words = 0;
    FW_TRY(init_slots(puzzle, twisty));
    return plan_states(puzzle, twisty);
}

static const fw_puzzle_ops OPS = {.play = fw_twisty_play,
                                  .apply = fw_twisty_apply,
                                  .step = fw_twisty_step,
                                  .pack = fw_twisty_pack,
                                  .unpack = fw_twisty_unpack,
                                  .presolve = fw_detect_unsolvable,
                                  .retarget = retarget,
                                  .first_number = 1};

fw_status fw_twisty_build(fw_puzzle *puzzle, const fw_puzzle_options *options) {
    fw_twisty *twisty;
    FW_TRY(FW_NEW_ZEROED(&puzzle->pool, twisty, 1));
    puzzle->self = twisty;
    puzzle->ops = &OPS;
    FW_TRY(fw_puzzle_set_sets(puzzle, options->sets, options->set_count));
    if (options->solved) {
        memcpy(puzzle->solved, options->solved, 2 * puzzle->slots);
        FW_TRY(fw_puzzle_check(puzzle->pool.context, puzzle, puzzle->solved));
    }
    FW_TRY(init_slots(puzzle, twisty));
    FW_TRY(copy_illegal(puzzle, options));
    FW_TRY(fw_define_moves(puzzle, twisty, options));
    return plan_states(puzzle, twisty);
}
