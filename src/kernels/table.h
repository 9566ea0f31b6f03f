/* The one way to a kernel: a table of every family, for the instruction set that was found at run
 * time. A family is a header and one C file, such as edt.h and edt.c, which is compiled for each
 * set: see vector.h. tests/kernels holds each set equal to plain loops. */
#ifndef FW_KERNELS_TABLE_H
#define FW_KERNELS_TABLE_H

#include "base/system.h"
#include "kernels/bitset.h"
#include "kernels/chamfer.h"
#include "kernels/edt.h"
#include "kernels/keys.h"
#include "kernels/lehmer.h"
#include "kernels/match.h"
#include "kernels/parabolas.h"
#include "kernels/relax.h"
#include "kernels/squares.h"
#include "kernels/steps.h"
#include "kernels/transpose.h"

/* clang-format off */
#define FW_EACH_FAMILY(X, set) \
    X(bitset, set) X(chamfer, set) X(edt, set) X(keys, set) X(lehmer, set) X(match, set) \
    X(parabolas, set) X(relax, set) X(squares, set) X(steps, set) X(transpose, set)
/* clang-format on */

#define FW_FAMILY_FIELD(family, set) const fw_##family##_kernels *family; /* NOLINT */

typedef struct fw_kernels {
    FW_EACH_FAMILY(FW_FAMILY_FIELD, any)
} fw_kernels;

/* `cpu` is one for which fw_cpu_runs holds, such as a context's. */
const fw_kernels *fw_kernels_for(fw_cpu cpu);

#endif
