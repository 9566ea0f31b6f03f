#include "base/pool.h"

#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/message.h"

/* Padding would hide small overruns from AddressSanitizer, so under it blocks get none. */
#if defined(FW_SANITIZED)
enum {
    ALIGNMENT = 1
};
#else
enum {
    ALIGNMENT = 64
};
#endif

enum {
    OVERHEAD = sizeof(fw_block) + ALIGNMENT - 1,
    PAGE = 4096,
    COPIED_PER_POLL = 1 << 24,
    SURELY_AVAILABLE = 1 << 20 /* less is not worth asking the system how much memory it has */
};

#if defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>

/* It goes back only to the part that is open already, so that appending stays cheap. */
void fw_open_block(const void *data, size_t size) {
    const char *bytes = data;
    size_t open = size;
    while (open > 0 && __asan_address_is_poisoned(bytes + open - 1)) {
        open -= FW_MIN(open, 256);
    }
    ASAN_UNPOISON_MEMORY_REGION(bytes + open, size - open);
}
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#endif

size_t fw_memory_budget(fw_context *context) {
    if (context->options.memory == 0) {
        context->options.memory = fw_default_budget(fw_machine_memory());
    }
    return context->options.memory;
}

bool fw_memory_allows(fw_context *context, size_t bytes) {
    size_t total = fw_size_add(context->used, bytes);
    return (context->options.memory == 0 && total <= SURELY_AVAILABLE) ||
           total <= fw_memory_budget(context);
}

fw_pool fw_pool_make(fw_context *context) {
    return (fw_pool){.context = context, .allocator = context->options.allocator};
}

static char *allocate_bytes(const fw_allocator *allocator, size_t size, bool zeroed) {
    if (allocator->allocate) {
        char *origin = allocator->allocate(allocator->user, size);
        return origin && zeroed ? memset(origin, 0, size) : origin;
    }
    char *origin = zeroed ? calloc(1, size) : malloc(size);
    if (origin) {
        fw_advise_huge_pages(origin, size);
    }
    return origin;
}

static void release_block(const fw_allocator *allocator, fw_block *block) {
    if (allocator->release) {
        fw_open_block(block + 1, block->size);
        allocator->release(allocator->user, block->origin);
    } else {
        free(block->origin);
    }
}

static void link_block(fw_pool *pool, fw_block *block) {
    block->previous = NULL;
    block->next = pool->blocks;
    if (block->next) {
        block->next->previous = block;
    }
    pool->blocks = block;
    pool->size += block->size;
}

static void unlink_block(fw_pool *pool, const fw_block *block) {
    *(block->previous ? &block->previous->next : &pool->blocks) = block->next;
    if (block->next) {
        block->next->previous = block->previous;
    }
    pool->size -= block->size;
}

static fw_block *add_block(fw_pool *pool, size_t size, bool zeroed) {
    char *origin = allocate_bytes(&pool->allocator, size + OVERHEAD, zeroed);
    if (!origin) {
        return NULL;
    }
    void *start = origin + (0 - (uintptr_t)(origin + sizeof(fw_block))) % ALIGNMENT;
    fw_block *block = start;
    *block = (fw_block){.origin = origin, .size = size};
    link_block(pool, block);
    pool->context->used += size;
    return block;
}

fw_status fw_allocate(fw_pool *pool, void *pointer_address, size_t count, size_t size,
                      bool zeroed) {
    fw_context *context = pool->context;
    size_t bytes = fw_size_mul(count, size);
    fw_context_lock(context);
    bool allowed = bytes < PTRDIFF_MAX - OVERHEAD && fw_memory_allows(context, bytes);
    fw_block *block = allowed ? add_block(pool, bytes, zeroed) : NULL;
    fw_context_unlock(context);
    void *data = block ? block + 1 : NULL;
    memcpy(pointer_address, &data, sizeof data);
    if (!allowed) {
        return FW_FAIL(context, FW_ERROR_LIMIT, "the work needs more than the memory budget of %s",
                       fw_size_text(fw_memory_budget(context)).text);
    }
    if (!block) {
        return FW_FAIL(context, FW_ERROR_MEMORY, "out of memory: %zu bytes were refused", bytes);
    }
    return FW_OK;
}

/* Copying gigabytes into fresh pages takes seconds, so a large block goes in pieces. */
static fw_status copy_block(fw_context *context, char *to, const char *from, size_t size) {
    for (size_t done = 0; done < size; done += COPIED_PER_POLL) {
        FW_TRY(done > 0 ? fw_spend(context, COPIED_PER_POLL) : FW_OK);
        memcpy(to + done, from + done, FW_MIN(size - done, COPIED_PER_POLL));
    }
    return FW_OK;
}

fw_status fw_enlarge(fw_pool *pool, void *pointer_address, size_t count, size_t size) {
    void *old;
    memcpy(&old, pointer_address, sizeof old);
    size_t old_size = fw_block_size(old);
    size_t bytes = FW_MAX(fw_size_mul(count, size), FW_MAX(fw_size_mul(old_size, 2), 256));
    void *data;
    FW_TRY(fw_allocate(pool, &data, bytes, 1, false));
    ASAN_POISON_MEMORY_REGION((char *)data + count * size, bytes - count * size);
    fw_status status = copy_block(pool->context, data, old, old_size);
    fw_free(pool, status == FW_OK ? old : data);
    FW_TRY(status);
    memcpy(pointer_address, &data, sizeof data);
    return FW_OK;
}

fw_status fw_touch_pages(fw_pool *pool, void *data) {
    size_t size = fw_block_size(data);
    for (size_t at = 0; size > COPIED_PER_POLL && at < size; at += PAGE) {
        FW_TRY(fw_spend(pool->context, PAGE));
        ((volatile char *)data)[at] = 0;
    }
    return FW_OK;
}

void fw_free(fw_pool *pool, void *data) {
    if (!data) {
        return;
    }
    fw_block *block = (fw_block *)data - 1;
    fw_context_lock(pool->context);
    unlink_block(pool, block);
    pool->context->used -= block->size;
    release_block(&pool->allocator, block);
    fw_context_unlock(pool->context);
}

void *fw_move_block(fw_pool *from, fw_pool *to, void *data) {
    if (data) {
        unlink_block(from, (fw_block *)data - 1);
        link_block(to, (fw_block *)data - 1);
    }
    return data;
}

void fw_pool_clear(fw_pool *pool) {
    fw_pool freed = *pool;
    pool->blocks = NULL;
    pool->size = 0;
    if (freed.context) {
        fw_context_lock(freed.context);
        freed.context->used -= freed.size;
    }
    while (freed.blocks) {
        fw_block *block = freed.blocks;
        freed.blocks = block->next;
        release_block(&freed.allocator, block);
    }
    if (freed.context) {
        fw_context_unlock(freed.context);
    }
}

void fw_pool_detach(fw_pool *pool) {
    pool->context->used -= pool->size;
    pool->context = NULL;
}

void fw_pool_attach(fw_pool *pool, fw_context *context) {
    pool->context = context;
    context->used += pool->size;
}

fw_status fw_handle_create(fw_context *context, size_t size, void *handle_address) {
    fw_pool pool = fw_pool_make(context);
    void *handle;
    fw_status status = fw_allocate(&pool, &handle, 1, size, true);
    if (status == FW_OK) {
        memcpy(handle, &pool, sizeof pool);
    }
    memcpy(handle_address, &handle, sizeof handle);
    return status;
}

fw_status fw_handle_finish(void *handle_address, fw_status status) {
    void *handle;
    memcpy(&handle, handle_address, sizeof handle);
    if (status == FW_OK) {
        fw_pool_detach(handle);
    } else {
        fw_pool_clear(handle);
        memcpy(handle_address, &(void *){NULL}, sizeof handle);
    }
    return status;
}

fw_status fw_copy_text(fw_pool *pool, const char *text, size_t size, char **copy) {
    FW_TRY(FW_NEW(pool, *copy, fw_size_add(size, 1)));
    memcpy(*copy, text, size);
    (*copy)[size] = '\0';
    return FW_OK;
}
