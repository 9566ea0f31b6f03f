#include "base/system.h"

#include <sched.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum {
    HUGE_PAGE = 2 << 20,
    TRIES_AWAKE = 256
};

#if defined(FW_HAVE_AVX2)
static bool has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}
#endif

bool fw_cpu_runs(fw_cpu cpu) {
    switch (cpu) {
#if defined(FW_HAVE_AVX2)
    case FW_CPU_AVX2:
        return has_avx2();
#endif
#if defined(FW_HAVE_AVX512)
    case FW_CPU_AVX512:
        return has_avx2() && __builtin_cpu_supports("avx512f") &&
               __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512vl");
#endif
#if defined(FW_HAVE_NEON)
    case FW_CPU_NEON: /* part of every 64-bit Arm */
#endif
    case FW_CPU_PORTABLE:
        return true;
    default:
        return false;
    }
}

fw_cpu fw_cpu_detect(void) {
    const char *forced = getenv("FEWEST_CPU");
    fw_cpu fastest = FW_CPU_PORTABLE;
    for (fw_cpu cpu = FW_CPU_PORTABLE; cpu < FW_CPU_COUNT; cpu++) {
        fastest = fw_cpu_runs(cpu) ? cpu : fastest;
        if (forced && strcmp(forced, fw_cpu_name(fastest)) == 0) {
            break;
        }
    }
    return fastest;
}

const char *fw_cpu_name(fw_cpu cpu) {
    static const char *const names[FW_CPU_COUNT] = {"portable", "avx2", "avx512", "neon"};
    return names[cpu];
}

size_t fw_machine_processors(void) {
#if defined(CPU_COUNT)
    cpu_set_t allowed[8]; /* one holds 1,024, and the call fails if the machine could have more */
    if (sched_getaffinity(0, sizeof allowed, allowed) == 0) {
        return (size_t)CPU_COUNT_S(sizeof allowed, allowed);
    }
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}

size_t fw_machine_memory(void) {
    long pages = sysconf(_SC_PHYS_PAGES);
    uint64_t bytes = pages > 0 ? (uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE) : UINT64_MAX;
    struct rlimit limits[2];
    if (getrlimit(RLIMIT_AS, &limits[0]) == 0 && getrlimit(RLIMIT_DATA, &limits[1]) == 0) {
        for (size_t at = 0; at < 2; at++) { /* RLIM_INFINITY is larger than any memory */
            bytes = limits[at].rlim_cur < bytes ? limits[at].rlim_cur : bytes;
        }
    }
    return bytes < SIZE_MAX ? (size_t)bytes : SIZE_MAX;
}

double fw_clock(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return 1 + (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

void fw_advise_huge_pages(char *block, size_t size) {
#if defined(MADV_HUGEPAGE)
    if (size >= 2 * (size_t)HUGE_PAGE) {
        size_t skip = (size_t)(0 - (uintptr_t)block) % HUGE_PAGE;
        (void)madvise(block + skip, (size - skip) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    }
#else
    (void)block;
    (void)size;
#endif
}

bool fw_thread_start(fw_thread *thread, void *(*run)(void *argument), void *argument) {
    return pthread_create(thread, NULL, run, argument) == 0;
}

void fw_thread_join(fw_thread thread) {
    pthread_join(thread, NULL);
}

void fw_thread_pause(size_t tries) {
    if (tries < TRIES_AWAKE) {
        (void)sched_yield();
    } else {
        (void)nanosleep(&(struct timespec){.tv_nsec = 50000}, NULL);
    }
}
