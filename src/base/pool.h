/* The one way to allocate and to clean up.
 *
 * A pool owns its blocks and frees them together, so a failing function just returns. A call keeps
 * a pool on its stack; a handle holds its own. Blocks count against the context's memory budget.
 * Workers may share a pool. */
#ifndef FW_BASE_POOL_H
#define FW_BASE_POOL_H

#include "fewest/base.h"

enum {
    FW_CACHE_LINE = 64
};

typedef struct fw_block {
    struct fw_block *previous;
    struct fw_block *next;
    void *origin; /* what the allocator returned */
    size_t size;
} fw_block;

typedef struct fw_pool {
    fw_context *context; /* NULL once detached */
    fw_allocator allocator;
    fw_block *blocks;
    size_t size; /* bytes in all blocks */
} fw_pool;

/* The budget of a process that may use so many bytes. The rest is for all that is not in a pool. */
static inline size_t fw_default_budget(size_t bytes) {
    return bytes < 4 ? 1 : bytes / 4 * 3;
}

/* A context's budget in bytes, and whether so many more fit in it. */
size_t fw_memory_budget(fw_context *context);
bool fw_memory_allows(fw_context *context, size_t bytes);

fw_pool fw_pool_make(fw_context *context);

/* Frees every block. The pool may lie inside one of them. */
void fw_pool_clear(fw_pool *pool);

/* Clears the pool and passes on the status of the work that used it. */
static inline fw_status fw_pool_finish(fw_pool *pool, fw_status status) {
    fw_pool_clear(pool);
    return status;
}

/* Stops counting a finished handle's pool against the context, so that it may outlive it. */
void fw_pool_detach(fw_pool *pool);

/* Counts it against a context again, for a call that allocates in it. */
void fw_pool_attach(fw_pool *pool, fw_context *context);

/* Makes a zeroed handle of `size` bytes whose first member is the pool that owns it. */
fw_status fw_handle_create(fw_context *context, size_t size, void *handle_address);

/* Ends the building of a handle: detaches it, or on failure frees it and sets it to NULL. */
fw_status fw_handle_finish(void *handle_address, fw_status status);

/* These fail with MEMORY, or with LIMIT past the budget. Blocks start on a cache line, for speed
 * only: code must not depend on more than malloc's alignment. */
#define FW_NEW(pool, pointer, count) fw_allocate(pool, &(pointer), count, FW_ITEM(pointer), false)
#define FW_NEW_ZEROED(pool, pointer, count) \
    fw_allocate(pool, &(pointer), count, FW_ITEM(pointer), true)

/* Makes room for `count` items in a block (or NULL), keeping its content; it grows by doubling.
 * While it moves a large block it polls, so it may also fail with CANCELLED. */
#define FW_RESERVE(pool, pointer, count) \
    fw_reserve(pool, &(pointer), pointer, count, FW_ITEM(pointer))

#define FW_ITEM(pointer) sizeof(*(pointer)) /* NOLINT(bugprone-sizeof-expression) */

fw_status fw_allocate(fw_pool *pool, void *pointer_address, size_t count, size_t size, bool zeroed);
fw_status fw_enlarge(fw_pool *pool, void *pointer_address, size_t count, size_t size);

/* Has the system supply a new large block's pages, with polls between them. It is for a block that
 * will be filled at random: its first few thousand writes would else clear gigabytes of huge pages.
 */
fw_status fw_touch_pages(fw_pool *pool, void *data);

/* Frees one block early. NULL is allowed. */
void fw_free(fw_pool *pool, void *data);

/* Gives a block, or NULL, to another pool, and returns it. Both are detached, and have one
 * allocator. */
void *fw_move_block(fw_pool *from, fw_pool *to, void *data);

/* A copy of `size` bytes with a zero byte after them. */
fw_status fw_copy_text(fw_pool *pool, const char *text, size_t size, char **copy);

/* Under AddressSanitizer, the spare end of a growing block is out of bounds until it is reserved.
 * Otherwise doubling would hide a reservation that is too small. */
#if defined(__SANITIZE_ADDRESS__)
void fw_open_block(const void *data, size_t size);
#else
#define fw_open_block(data, size) ((void)0)
#endif

/* The caller may use all of it. */
static inline size_t fw_block_size(const void *data) {
    size_t size = data ? ((const fw_block *)data)[-1].size : 0;
    fw_open_block(data, size);
    return size;
}

/* Size arithmetic saturates at SIZE_MAX, which no allocation can satisfy. */
static inline size_t fw_size_mul(size_t a, size_t b) {
    size_t product;
    return __builtin_mul_overflow(a, b, &product) ? SIZE_MAX : product;
}

static inline size_t fw_divide_up(size_t count, size_t size) {
    return (count + size - 1) / size;
}

static inline size_t fw_round_up(size_t count, size_t step) {
    return fw_divide_up(count, step) * step;
}

static inline size_t fw_size_add(size_t a, size_t b) {
    return a > SIZE_MAX - b ? SIZE_MAX : a + b;
}

static inline fw_status fw_reserve(fw_pool *pool, void *pointer_address, const void *data,
                                   size_t count, size_t size) {
    if (data && fw_size_mul(count, size) <= ((const fw_block *)data)[-1].size) {
        fw_open_block(data, count * size);
        return FW_OK;
    }
    return fw_enlarge(pool, pointer_address, count, size);
}

#endif
