#include "base/cpu.h"

#include <sched.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

fw_cpu fw_cpu_detect(void) {
    const char *forced = getenv("FEWEST_CPU");
    if (forced && strcmp(forced, "portable") == 0) {
        return FW_CPU_PORTABLE;
    }
#if defined(FW_HAVE_AVX2)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")) {
        return FW_CPU_AVX2;
    }
#endif
#if defined(FW_HAVE_NEON)
    return FW_CPU_NEON; /* part of every 64-bit Arm */
#else
    return FW_CPU_PORTABLE;
#endif
}

const char *fw_cpu_name(fw_cpu cpu) {
    static const char *const names[] = {"portable", "avx2", "neon"};
    return names[cpu];
}

size_t fw_machine_processors(void) {
#if defined(CPU_COUNT)
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (size_t)CPU_COUNT(&allowed);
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
