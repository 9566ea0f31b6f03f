/* A user's space as the steppers see it: checked, with scratch memory for each worker, and with
 * callbacks whose failures are turned into errors. */
#ifndef FW_SEARCH_SPACE_MODEL_H
#define FW_SEARCH_SPACE_MODEL_H

#include "fewest/space.h"
#include "search/states.h"

struct fw_sink {
    fw_state_list list;
    fw_status status;
};

/* What one worker scribbles on. The buffers grow on demand. */
typedef struct fw_desk {
    fw_sink sink;
    char *states;    /* unranked */
    uint64_t *words; /* ranks or hashes */
    char apart[64];  /* keeps the next desk off these cache lines */
} fw_desk;

typedef struct fw_model {
    fw_space space;
    fw_pool *pool;
    size_t workers;
    fw_desk *desks;
    /* The bytes that hash sets may still take. It is kept apart from the context's count, which
     * includes the desks, so that a search stops at the same place on any number of threads. */
    size_t room;
    struct fw_parcel *parcels; /* see rounds.c */
} fw_model;

fw_status fw_model_open(fw_model *model, fw_pool *pool, const fw_space *space);

/* The workers worth starting for that many moves, which the space's callbacks allow. */
size_t fw_model_workers(const fw_model *model, uint64_t moves);

static inline bool fw_model_goes_back(const fw_model *model) {
    return model->space.reversible || model->space.expand_back;
}

static inline fw_state_list *fw_model_yield(fw_model *model, size_t worker) {
    return &model->desks[worker].sink.list;
}

/* Appends to the worker's yield the neighbours of the states that are not forbidden. */
fw_status fw_model_expand(fw_model *model, size_t worker, fw_side side, const void *states,
                          size_t count);

/* Sets worker 0's yield to those of the states that are not forbidden. */
fw_status fw_model_allowed(fw_model *model, const void *states, size_t count);

/* Ranks any number of states into the worker's words. */
fw_status fw_model_rank(fw_model *model, size_t worker, const void *states, size_t count);

/* Unranks one batch into the worker's states. */
fw_status fw_model_unrank(fw_model *model, size_t worker, const uint64_t *ranks, size_t count);

/* Fills the worker's words with what some moves make of the ranks; rank_count stands for none. */
fw_status fw_model_move(fw_model *model, size_t worker, const uint64_t *ranks, size_t count,
                        size_t first, size_t moves);

/* Fills the worker's words with the ranks of the states' neighbours, and gives their number. */
fw_status fw_model_neighbours(fw_model *model, size_t worker, fw_side side, const void *states,
                              size_t count, size_t *total);

/* FW_OK, or the error for a callback of that name which returned `status`. */
fw_status fw_model_called(const fw_model *model, const char *name, fw_status status);

#endif
