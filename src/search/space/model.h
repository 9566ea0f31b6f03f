/* A user's space as the searches see it: checked, with scratch memory for each worker, and with
 * callbacks whose failures are turned into errors. */
#ifndef FW_SEARCH_SPACE_MODEL_H
#define FW_SEARCH_SPACE_MODEL_H

#include "fewest/space.h"
#include "search/states.h"

struct fw_sink {
    fw_state_list list;
    fw_status status;
};

/* The buffers of one worker, which grow on demand. */
typedef struct fw_worker_scratch {
    fw_sink sink;                /* its list is the worker's output */
    char *states;                /* unranked */
    uint64_t *keys;              /* ranks or hashes */
    char padding[FW_CACHE_LINE]; /* keeps the next worker off these cache lines */
} fw_worker_scratch;

typedef struct fw_model {
    fw_space space;
    fw_pool *pool;
    size_t workers;
    fw_worker_scratch *scratch;
    /* The bytes that hash sets may still take. The context's count includes the workers' scratch,
     * so going by it would stop a search at a place that depends on the number of threads. */
    size_t hash_budget;
    struct fw_chunk *chunks; /* shared by both sides; see hashed/rounds.c */
} fw_model;

fw_status fw_model_open(fw_model *model, fw_pool *pool, const fw_space *space);

/* The workers worth starting for that many moves, but no more than the space allows. */
size_t fw_model_workers(const fw_model *model, uint64_t moves);

static inline bool fw_model_has_predecessors(const fw_model *model) {
    return model->space.reversible || model->space.expand_back;
}

static inline fw_state_list *fw_model_output(fw_model *model, size_t worker) {
    return &model->scratch[worker].sink.list;
}

/* Appends the states' neighbours to the worker's output, leaving out the forbidden ones. */
fw_status fw_model_append(fw_model *model, size_t worker, fw_side side, const void *states,
                          size_t count);

/* The same, but it empties the output first. */
static inline fw_status fw_model_expand(fw_model *model, size_t worker, fw_side side,
                                        const void *states, size_t count) {
    fw_model_output(model, worker)->count = 0;
    return fw_model_append(model, worker, side, states, count);
}

/* Sets worker 0's output to those of the states that are not forbidden. */
fw_status fw_model_allowed(fw_model *model, const void *states, size_t count);

/* Ranks any number of states into the worker's keys. */
fw_status fw_model_rank(fw_model *model, size_t worker, const void *states, size_t count);

/* Unranks one batch into the worker's states. */
fw_status fw_model_unrank(fw_model *model, size_t worker, const uint64_t *ranks, size_t count);

/* Calls move_ranks into the worker's keys. A move that cannot be made gives rank_count. */
fw_status fw_model_move(fw_model *model, size_t worker, const uint64_t *ranks, size_t count,
                        size_t first, size_t moves);

/* Fills the worker's keys with the ranks of the states' neighbours, and gives their number. */
fw_status fw_model_neighbours(fw_model *model, size_t worker, fw_side side, const void *states,
                              size_t count, size_t *total);

/* FW_OK, or the error for a callback of that name which returned `status`. */
fw_status fw_check_callback(const fw_model *model, const char *name, fw_status status);

#endif
