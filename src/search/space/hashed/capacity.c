/* How far a full shard grows: to the size that the layer is likely to need while memory is
 * plentiful, and by ever smaller steps near the budget, so that little of it is left unused. */
#include "base/message.h"
#include "search/space/hashed/hashed.h"

enum {
    LEAST_CAPACITY = 32,
    MOST_GROWTH = 32 /* the most that a layer is expected to exceed the one before */
};

/* A shard's part of the next layer, if that grows as the last one did. */
static size_t forecast(const fw_hashed *self) {
    if (self->shard_count == 1 || self->previous == 0) {
        return 0;
    }
    double size = (double)self->visited.size;
    double ratio = FW_MIN(size / (double)self->previous, MOST_GROWTH);
    return (size_t)FW_MIN(size * ratio * 1.05 / FW_SHARDS, FW_SHARD_MOST);
}

/* `share` is this shard's part of the budget that is left, in states. */
static size_t capacity_for(const fw_hashed *self, const fw_shard *shard, size_t incoming,
                           size_t share) {
    size_t needed = shard->list.count - shard->obsolete + incoming;
    size_t doubled = FW_MIN(2 * needed, shard->capacity + share / 4);
    size_t likely = FW_MIN(shard->next - shard->obsolete + forecast(self) + incoming,
                           shard->capacity + share / 8 * 7);
    size_t least = FW_MAX(needed + needed / 16, FW_MAX(shard->capacity, LEAST_CAPACITY));
    return FW_MAX(FW_MIN(FW_MAX(doubled, likely), FW_SHARD_MOST), least);
}

fw_status fw_hashed_plan_capacity(fw_hashed *self, const size_t *incoming, uint64_t *moved,
                                  size_t *spare) {
    fw_model *model = self->visited.model;
    fw_context *context = model->pool->context;
    size_t unit = fw_shard_bytes_per_state(model->space.state_size);
    *moved = *spare = 0;
    for (size_t at = 0; at < self->shard_count; at++) {
        fw_shard *shard = &self->shards[at];
        if (shard->list.count + incoming[at] <= shard->capacity) {
            continue;
        }
        size_t share = model->hash_budget / unit / self->shard_count;
        shard->planned = capacity_for(self, shard, incoming[at], share);
        size_t bytes = fw_size_mul(shard->planned - shard->capacity, unit);
        if (bytes > model->hash_budget) {
            return FW_FAIL(context, FW_ERROR_LIMIT,
                           "the states need more than the memory budget of %s",
                           fw_size_text(fw_memory_budget(context)).text);
        }
        if (shard->planned > FW_SHARD_MOST) {
            return FW_FAIL(context, FW_ERROR_LIMIT, "there are too many states for a hash set");
        }
        model->hash_budget -= bytes;
        *moved += shard->list.count;
        *spare = FW_MAX(*spare, shard->capacity * model->space.state_size);
    }
    return FW_OK;
}
