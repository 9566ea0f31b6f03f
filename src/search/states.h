/* Lists and sets of fixed-size states. */
#ifndef FW_SEARCH_STATES_H
#define FW_SEARCH_STATES_H

#include <string.h>

#include "base/context.h"

typedef struct fw_state_list {
    fw_pool *pool;
    size_t state_size;
    size_t count;
    char *states;
} fw_state_list;

static inline void *fw_state_at(const fw_state_list *list, size_t index) {
    return list->states + index * list->state_size;
}

static inline fw_status fw_state_push(fw_state_list *list, const void *state) {
    FW_TRY(FW_RESERVE(list->pool, list->states, fw_size_mul(list->count + 1, list->state_size)));
    memcpy(fw_state_at(list, list->count++), state, list->state_size);
    return FW_OK;
}

/* A list without repeats. A state keeps the index at which it was added, so one set serves as a
 * queue, as the visited states and as the key to arrays of values. */
typedef struct fw_state_set {
    fw_state_list list;
    uint64_t *slots; /* 0, or 24 bits of the hash above the index plus one */
    size_t slot_count;
} fw_state_set;

#define FW_ABSENT SIZE_MAX

static inline fw_state_set fw_state_set_make(fw_pool *pool, size_t state_size) {
    return (fw_state_set){.list = {.pool = pool, .state_size = state_size}};
}

/* The state's index, or FW_ABSENT. */
size_t fw_state_find(const fw_state_set *set, const void *state);

/* Gives the state's index, adding it at the end if it is new. `index` may be NULL. */
fw_status fw_state_add(fw_state_set *set, const void *state, size_t *index);

/* Empties the set and frees its memory. */
void fw_state_set_clear(fw_state_set *set);

#endif
