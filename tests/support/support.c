#include "support.h"

#include <inttypes.h>
#include <string.h>

#if defined(_WIN32)
#include <windows.h>
#else
#include <sys/mman.h>
#include <unistd.h>
#endif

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

#if defined(_WIN32)
static size_t page_size(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwPageSize;
}

/* Only the pages between the first and the last may be touched. */
static char *map_between_guards(size_t size, size_t page) {
    char *mapping = VirtualAlloc(NULL, size, MEM_RESERVE, PAGE_NOACCESS);
    REQUIRE(mapping && VirtualAlloc(mapping + page, size - 2 * page, MEM_COMMIT, PAGE_READWRITE));
    return mapping;
}

void guarded_free(guarded buffer) {
    REQUIRE(VirtualFree(buffer.mapping, 0, MEM_RELEASE));
}
#else
static size_t page_size(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

/* Only the pages between the first and the last may be touched. */
static char *map_between_guards(size_t size, size_t page) {
    char *mapping = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(mapping != MAP_FAILED); /* NOLINT(performance-no-int-to-ptr) */
    REQUIRE(mprotect(mapping + page, size - 2 * page, PROT_READ | PROT_WRITE) == 0);
    return mapping;
}

void guarded_free(guarded buffer) {
    REQUIRE(munmap(buffer.mapping, buffer.mapped) == 0);
}
#endif

guarded guarded_make(size_t size, bool at_end) {
    size_t page = page_size();
    size_t usable = (size / page + 1) * page;
    guarded buffer = {.mapped = usable + 2 * page};
    buffer.mapping = map_between_guards(buffer.mapped, page);
    char *start = (char *)buffer.mapping + page;
    for (size_t at = 0; at < usable; at += sizeof(uint64_t)) {
        memcpy(start + at, &(uint64_t){random_bits()}, sizeof(uint64_t));
    }
    buffer.data = at_end ? start + usable - size : start;
    return buffer;
}

void check_each_instruction_set(void (*check)(fw_cpu cpu)) {
    for (fw_cpu cpu = FW_CPU_PORTABLE; cpu < FW_CPU_COUNT; cpu++) {
        if (fw_cpu_runs(cpu)) {
            check(cpu);
        }
        printf("%s: %s\n", fw_cpu_name(cpu), fw_cpu_runs(cpu) ? "passed" : "skipped");
    }
}

fw_context *context_with(fw_context_options options) {
    fw_context *context;
    options.struct_size = sizeof options;
    REQUIRE(fw_context_create(&options, &context) == FW_OK);
    return context;
}

bool cancel_later(void *polls) {
    return (*(long *)polls)-- <= 0;
}
