/* A context whose allocator keeps count of the library's memory. */
#ifndef BENCH_USAGE_H
#define BENCH_USAGE_H

#include "timing.h"

typedef struct usage {
    size_t held;
    size_t peak;
} usage;

typedef union usage_header {
    size_t size;
    max_align_t alignment;
} usage_header;

static inline void *allocate_counted(void *user, size_t size) {
    usage *bytes = user;
    usage_header *block = zeroed(1, sizeof *block + size);
    block->size = size;
    bytes->held += size;
    bytes->peak = bytes->held > bytes->peak ? bytes->held : bytes->peak;
    return block + 1;
}

static inline void release_counted(void *user, void *data) {
    usage_header *block = (usage_header *)data - 1;
    ((usage *)user)->held -= block->size;
    free(block);
}

static inline fw_context *context_counting(usage *bytes) {
    fw_context *context;
    fw_context_options options = {.struct_size = sizeof options,
                                  .allocator = {allocate_counted, release_counted, bytes},
                                  .threads = 1};
    insist(fw_context_create(&options, &context) == FW_OK, "making a context");
    return context;
}

#endif
