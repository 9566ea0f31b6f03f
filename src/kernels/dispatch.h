/* A family of kernels is a header and one file per instruction set, each defining NAME_portable,
 * NAME_avx2 or NAME_neon: a function, or a constant table of functions. The portable one is the
 * reference, and tests/kernels holds the others equal to it. */
#ifndef FW_KERNELS_DISPATCH_H
#define FW_KERNELS_DISPATCH_H

#include "base/cpu.h"

/* The address of the member of a family that suits `cpu`. */
#if defined(FW_HAVE_AVX2)
#define FW_KERNEL(cpu, name) ((cpu) == FW_CPU_AVX2 ? &name##_avx2 : &name##_portable)
#elif defined(FW_HAVE_NEON)
#define FW_KERNEL(cpu, name) ((cpu) == FW_CPU_NEON ? &name##_neon : &name##_portable)
#else
#define FW_KERNEL(cpu, name) ((void)(cpu), &name##_portable)
#endif

#endif
