#include "search/space/choice.h"

#define HASHED "states in a hash set"
#define RANKED "2 bits a state over a ranking"

enum {
    /* Clearing a table costs about as much as hashing one state for this many ranks. */
    RANKS_PER_HASHED_STATE = 1024,
    DESK_BYTES = 1 << 17,
    GUESSED_DEGREE = 8
};

fw_status fw_check_store(const fw_flood *plan, fw_store store) {
    fw_context *context = plan->model->pool->context;
    if ((unsigned)store > FW_STORE_RANKED) {
        return FW_FAIL(context, FW_ERROR_ARGUMENT, "there is no store %d", (int)store);
    }
    if (store == FW_STORE_RANKED && !plan->model->space.rank) {
        return FW_FAIL(context, FW_ERROR_ARGUMENT,
                       "a ranked store needs a space with rank_count, rank and unrank");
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

fw_choice fw_choose_store(const fw_flood *plan, const fw_explore_options *options) {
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
    return (fw_choice){FW_STORE_RANKED, RANKED ", since that fits in memory"};
}
