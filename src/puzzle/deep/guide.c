#include "puzzle/deep/guide.h"

enum {
    BYTES_PER_THREAD = 2 << 20 /* left free for the search itself */
};

void fw_guide_drop_tables(fw_puzzle_guide *guide) {
    fw_pool_clear(&guide->tables);
    guide->figures = NULL;
    guide->table_count = 0;
    guide->searched = 0;
    guide->version++;
}

void fw_guide_close(fw_puzzle_guide *guide) {
    fw_guide_drop_tables(guide);
    fw_pool_clear(&guide->pool);
    guide->ops = NULL;
    guide->self = NULL;
}

size_t fw_guide_room(const fw_puzzle_guide *guide) {
    fw_context *context = guide->pool.context;
    size_t budget = fw_memory_budget(context);
    size_t spare = budget - FW_MIN(budget, context->used - guide->tables.size);
    return spare - FW_MIN(spare / 2, (fw_threads(context) + 1) * BYTES_PER_THREAD);
}

bool fw_guide_has_stored(const fw_puzzle_guide *guide, uint64_t key) {
    return guide->store.has && guide->store.has(guide->store.user, key);
}

fw_status fw_guide_fill(const fw_puzzle_guide *guide, uint64_t key, void *block,
                        fw_status (*build)(void *user), void *user, bool *loaded) {
    fw_context *context = guide->pool.context;
    const fw_table_store *store = &guide->store;
    size_t size = fw_block_size(block);
    *loaded = false;
    FW_TRY(fw_guide_has_stored(guide, key)
               ? store->load(store->user, context, key, block, size, loaded)
               : FW_OK);
    if (*loaded) {
        return FW_OK;
    }
    FW_TRY(build(user));
    return store->save ? store->save(store->user, context, key, block, size) : FW_OK;
}
