#include "search/space/choice.h"

#define HASHED "states in a hash set"
#define RANKED "2 bits a state over a ranking"

enum {
    /* Clearing a table costs about as much as hashing one state for this many ranks. */
    RANKS_PER_HASHED_STATE = 1024,
    DESK_BYTES = 1 << 17,
    GUESSED_DEGREE = 8,
    /* A smaller table is cleared too quickly for a trial to pay. */
    LEAST_TRIED_BYTES = 4 << 20,
    /* A trial's states take this share of the table's bytes, with their slots in the set. */
    TRIAL_SHARE = 8,
    SLOT_BYTES = 16
};

fw_status fw_check_store(const fw_flood *plan, fw_store store) {
    fw_context *context = plan->model->pool->context;
    if ((unsigned)store > FW_STORE_RANKED) {
        return FW_REFUSE(context, "there is no store %d", (int)store);
    }
    if (store == FW_STORE_RANKED && !plan->model->space.rank) {
        return FW_REFUSE(context, "a ranked store needs a space with rank_count, rank and unrank");
    }
    return FW_OK;
}

bool fw_ranked_fits(const fw_flood *plan) {
    size_t bytes = fw_ranked_bytes(plan);
    return plan->model->space.rank &&
           fw_memory_allows(plan->model->pool->context,
                            fw_size_add(bytes, FW_MAX(bytes / 256, DESK_BYTES)));
}

/* Whether so few moves reach only a sliver of the ranking. */
static bool stays_near(const fw_space *space, uint64_t depth) {
    double degree = space->move_count ? (double)FW_MAX(space->move_count, 2) : GUESSED_DEGREE;
    double ranks = RANKS_PER_HASHED_STATE;
    for (; depth > 0 && ranks < (double)space->rank_count; depth--) {
        ranks *= degree;
    }
    return ranks < (double)space->rank_count;
}

/* Adds the states that are one move from the one at `index`. */
static fw_status add_successors(fw_model *model, fw_state_set *seen, size_t index) {
    fw_state_list *yield = fw_model_yield(model, 0);
    yield->count = 0;
    FW_TRY(index % FW_MAX_BATCH ? FW_OK : fw_poll(model->pool->context, NULL, 0, 0));
    FW_TRY(fw_model_expand(model, 0, FW_FORWARD, fw_state_at(&seen->list, index), 1));
    for (size_t at = 0; at < yield->count; at++) {
        FW_TRY(fw_state_add(seen, fw_state_at(yield, at), NULL));
    }
    return FW_OK;
}

/* Grows the layers that were asked for, but stops once there are more than `most` states. */
static fw_status flood_briefly(fw_model *model, const fw_explore_request *asked, size_t most,
                               fw_state_set *seen) {
    FW_TRY(fw_model_allowed(model, asked->starts, asked->start_count));
    const fw_state_list *starts = fw_model_yield(model, 0);
    for (size_t at = 0; at < starts->count && seen->list.count <= most; at++) {
        FW_TRY(fw_state_add(seen, fw_state_at(starts, at), NULL));
    }
    uint64_t left = asked->options->bounded ? asked->options->max_depth : UINT64_MAX;
    for (size_t done = 0; left > 0 && done < seen->list.count && seen->list.count <= most; left--) {
        for (size_t end = seen->list.count; done < end && seen->list.count <= most; done++) {
            FW_TRY(add_successors(model, seen, done));
        }
    }
    return FW_OK;
}

/* The number of moves overstates the reach where most are forbidden or undo each other, and a
 * ranking may cover far more than the starts lead to. Only a trial shows that. */
static fw_status proves_small(const fw_flood *plan, const fw_explore_request *asked, bool *small) {
    fw_model *model = plan->model;
    size_t bytes = fw_ranked_bytes(plan);
    *small = false;
    if (bytes < LEAST_TRIED_BYTES) {
        return FW_OK;
    }
    size_t most = bytes / TRIAL_SHARE / fw_size_add(model->space.state_size, SLOT_BYTES);
    fw_state_set seen = fw_state_set_make(model->pool, model->space.state_size);
    fw_status status = flood_briefly(model, asked, most, &seen);
    *small = seen.list.count <= most;
    fw_state_set_clear(&seen);
    return status;
}

/* The method that is settled without a trial, or else a store of AUTO. */
static fw_choice choose_at_sight(const fw_flood *plan, const fw_explore_options *options) {
    const fw_space *space = &plan->model->space;
    if (options->store != FW_STORE_AUTO) {
        return (fw_choice){options->store, options->store == FW_STORE_RANKED ? RANKED ", as asked"
                                                                             : HASHED ", as asked"};
    }
    if (!space->rank) {
        return (fw_choice){FW_STORE_HASHED, HASHED ", since the space has no ranking"};
    }
    if (!fw_ranked_fits(plan)) {
        return (fw_choice){FW_STORE_HASHED,
                           HASHED ", since 2 bits a state would not fit in memory"};
    }
    if (options->bounded && stays_near(space, options->max_depth)) {
        return (fw_choice){FW_STORE_HASHED, HASHED ", since few states lie within that depth"};
    }
    return (fw_choice){FW_STORE_AUTO, NULL};
}

fw_status fw_choose_store(const fw_flood *plan, const fw_explore_request *asked,
                          fw_choice *choice) {
    *choice = choose_at_sight(plan, asked->options);
    if (choice->store != FW_STORE_AUTO) {
        return FW_OK;
    }
    bool small;
    FW_TRY(proves_small(plan, asked, &small));
    *choice = small ? (fw_choice){FW_STORE_HASHED, HASHED ", since a trial reached few states"}
                    : (fw_choice){FW_STORE_RANKED, RANKED ", since that fits in memory"};
    return FW_OK;
}
