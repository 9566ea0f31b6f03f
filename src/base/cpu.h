/* What this machine offers: instruction sets, processors and memory. */
#ifndef FW_BASE_CPU_H
#define FW_BASE_CPU_H

#include <stddef.h>

typedef enum fw_cpu {
    FW_CPU_PORTABLE,
    FW_CPU_AVX2, /* with BMI1, BMI2 and POPCNT */
    FW_CPU_NEON
} fw_cpu;

/* The best instruction set, or portable when FEWEST_CPU says so. */
fw_cpu fw_cpu_detect(void);
const char *fw_cpu_name(fw_cpu cpu);

/* The processors that this process may run on. */
size_t fw_machine_processors(void);

/* The least of physical memory and this process's resource limits, in bytes. */
size_t fw_machine_memory(void);

#endif
