#include "support.h"

#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/hash.h"

uint64_t random_bits(void) {
    static uint64_t state;
    static bool seeded;
    if (!seeded) {
        const char *chosen = getenv("FEWEST_SEED");
        state = chosen ? strtoull(chosen, NULL, 10) : 1;
        seeded = true;
        fprintf(stderr, "FEWEST_SEED=%" PRIu64 "\n", state);
    }
    return fw_random(&state);
}

size_t random_below(size_t bound) {
    return (size_t)(random_bits() % bound);
}

guarded guarded_make(size_t size, bool at_end) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t usable = (size / page + 1) * page;
    guarded buffer = {.mapped = usable + 2 * page};
    buffer.mapping = mmap(NULL, buffer.mapped, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(buffer.mapping != MAP_FAILED); /* NOLINT(performance-no-int-to-ptr) */
    char *start = (char *)buffer.mapping + page;
    REQUIRE(mprotect(start, usable, PROT_READ | PROT_WRITE) == 0);
    for (size_t at = 0; at < usable; at += sizeof(uint64_t)) {
        memcpy(start + at, &(uint64_t){random_bits()}, sizeof(uint64_t));
    }
    buffer.data = at_end ? start + usable - size : start;
    return buffer;
}

void guarded_free(guarded buffer) {
    REQUIRE(munmap(buffer.mapping, buffer.mapped) == 0);
}

fw_context *context_with(fw_context_options options) {
    fw_context *context;
    options.struct_size = sizeof options;
    REQUIRE(fw_context_create(&options, &context) == FW_OK);
    return context;
}

typedef struct ledger {
    size_t calls;
    size_t refuse;
    size_t live;
} ledger;

static void *allocate(void *user, size_t size) {
    ledger *books = user;
    if (books->calls++ == books->refuse) {
        return NULL;
    }
    books->live++;
    return malloc(size);
}

static void release(void *user, void *block) {
    ((ledger *)user)->live--;
    free(block);
}

void fail_each_allocation(fw_status (*attempt)(fw_context *context, void *user), void *user) {
    bool refused = true;
    for (size_t refuse = 1; refused; refuse++) { /* allocation 0 is the context */
        ledger books = {.refuse = refuse};
        fw_context *context =
            context_with((fw_context_options){.allocator = {allocate, release, &books}});
        fw_status status = attempt(context, user);
        refused = books.calls > refuse;
        REQUIRE(status == (refused ? FW_ERROR_MEMORY : FW_OK));
        REQUIRE(refused || refuse > 1);
        fw_context_free(context);
        REQUIRE(books.live == 0);
    }
}
