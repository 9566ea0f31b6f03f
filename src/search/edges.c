/* Lists the moves of the graph of shortest paths, a step at a time. */
#include "fewest/paths.h"
#include "search/result.h"

typedef struct listing {
    const fw_shortest *shortest;
    bool (*visit)(void *user, const fw_edge *edge);
    void *user;
    bool wanted;
    fw_state_list choices;
    fw_state_set next;
    char *texts; /* two of them */
} listing;

static const char *text_of(const listing *self, const void *state, size_t which) {
    if (!self->shortest->spell) {
        return NULL;
    }
    char *text = self->texts + which * self->shortest->text_size;
    self->shortest->spell(self->shortest->self, state, text);
    return text;
}

static fw_status list_from(listing *self, const void *state, uint64_t step) {
    fw_edge edge = {.step = step, .from = state, .from_text = text_of(self, state, 0)};
    self->choices.count = 0;
    FW_TRY(self->shortest->next(self->shortest->self, state, step, SIZE_MAX, &self->choices));
    for (size_t at = 0; self->wanted && at < self->choices.count; at++) {
        edge.to = fw_state_at(&self->choices, at);
        edge.to_text = text_of(self, edge.to, 1);
        FW_TRY(fw_state_add(&self->next, edge.to, NULL));
        self->wanted = self->visit(self->user, &edge);
    }
    return FW_OK;
}

static fw_status list_edges(listing *self, fw_pool *pool, uint64_t moves) {
    self->next = fw_state_set_make(pool, self->shortest->state_size);
    self->choices = self->next.list;
    FW_TRY(FW_NEW(pool, self->texts, 2 * self->shortest->text_size));
    for (size_t index = 0; index < self->shortest->start_count; index++) {
        FW_TRY(fw_state_add(&self->next, fw_shortest_start(self->shortest, index), NULL));
    }
    for (uint64_t step = 0; step < moves; step++) {
        fw_state_set layer = self->next;
        self->next = fw_state_set_make(pool, self->shortest->state_size);
        for (size_t at = 0; self->wanted && at < layer.list.count; at++) {
            FW_TRY(fw_poll(pool->context, NULL, 0, 0));
            FW_TRY(list_from(self, fw_state_at(&layer.list, at), step));
        }
        fw_state_set_clear(&layer);
    }
    return FW_OK;
}

fw_status fw_result_edges(fw_context *context, const fw_result *result,
                          bool (*visit)(void *user, const fw_edge *edge), void *user) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    FW_TRY(fw_result_check_graph(context, result));
    if (!visit) {
        return FW_REFUSE(context, "the visitor is NULL");
    }
    listing self = {.shortest = &result->shortest, .visit = visit, .user = user, .wanted = true};
    fw_pool pool = fw_pool_make(context);
    return fw_pool_finish(&pool,
                          result->states ? list_edges(&self, &pool, result->at_least) : FW_OK);
}
