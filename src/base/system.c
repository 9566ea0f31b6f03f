/* The processor's half of system.h. The operating system's half is one file of system/. */
#include "base/system.h"

#include <stdlib.h>
#include <string.h>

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
