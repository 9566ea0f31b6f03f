#include "kernels/table.h"

#define DECLARATION(family, set) extern const fw_##family##_kernels fw_##family##_##set;
#define ADDRESS(family, set) &fw_##family##_##set,

/* A build defines those of its own processor. */
FW_EACH_FAMILY(DECLARATION, portable)
FW_EACH_FAMILY(DECLARATION, avx2)
FW_EACH_FAMILY(DECLARATION, avx512)
FW_EACH_FAMILY(DECLARATION, neon)

static const fw_kernels TABLE[FW_CPU_COUNT] = {
    [FW_CPU_PORTABLE] = {FW_EACH_FAMILY(ADDRESS, portable)},
#if defined(FW_HAVE_AVX2)
    [FW_CPU_AVX2] = {FW_EACH_FAMILY(ADDRESS, avx2)},
#endif
#if defined(FW_HAVE_AVX512)
    [FW_CPU_AVX512] = {FW_EACH_FAMILY(ADDRESS, avx512)},
#endif
#if defined(FW_HAVE_NEON)
    [FW_CPU_NEON] = {FW_EACH_FAMILY(ADDRESS, neon)},
#endif
};

const fw_kernels *fw_kernels_for(fw_cpu cpu) {
    return &TABLE[cpu];
}
