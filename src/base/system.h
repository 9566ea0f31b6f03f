/* All that the library needs from the processor and the operating system. A port adds a file to
 * system/ and gives the two types below, and nothing else. */
#ifndef FW_BASE_SYSTEM_H
#define FW_BASE_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>

#if defined(_WIN32)
/* These spell out a HANDLE and an SRWLOCK, so that no other file meets windows.h and its macros. */
typedef struct fw_thread {
    void *handle;
    void *(*run)(void *argument);
    void *argument;
} fw_thread;
typedef void *fw_mutex;
#elif defined(__wasi__)
typedef char fw_thread;
typedef char fw_mutex;
#else
#include <pthread.h>
typedef pthread_t fw_thread;
typedef pthread_mutex_t fw_mutex;
#endif

/* To GCC on Windows, "printf" means Microsoft's old one, which lacks %zu. mingw-w64 supplies its
 * own in C99 and later, and this names whichever is in use. Its fma rounds more than once. */
#if defined(__MINGW32__)
#include <stdio.h>
#define FW_PRINTF_STYLE __MINGW_PRINTF_FORMAT
#define FW_EXACT_FMA false
#else
#define FW_PRINTF_STYLE printf
#define FW_EXACT_FMA true
#endif

/* Instruction sets. Of those that one processor can run, the later is the faster. */
typedef enum fw_cpu {
    FW_CPU_PORTABLE,
    FW_CPU_AVX2,   /* with BMI1, BMI2 and POPCNT */
    FW_CPU_AVX512, /* with those, and its F, BW, DQ and VL parts */
    FW_CPU_NEON,
    FW_CPU_COUNT
} fw_cpu;

/* Whether this build has kernels for an instruction set, and this processor can run them. */
bool fw_cpu_runs(fw_cpu cpu);

/* The fastest set that runs, unless FEWEST_CPU names another that does. */
fw_cpu fw_cpu_detect(void);
const char *fw_cpu_name(fw_cpu cpu);

/* The processors that this process may run on. */
size_t fw_machine_processors(void);

/* The least of physical memory and this process's resource limits, in bytes. */
size_t fw_machine_memory(void);

/* Seconds on a clock that never goes back. It is never zero. */
double fw_clock(void);

/* Asks for huge pages under a large block. Large tables are probed at random, so most of their
 * cost is in the TLB and in page faults. */
void fw_advise_huge_pages(char *block, size_t size);

/* False if the system refuses another thread. `thread` must not move until it is joined. */
bool fw_thread_start(fw_thread *thread, void *(*run)(void *argument), void *argument);
void fw_thread_join(fw_thread thread);

/* Lets other threads run, for one that has checked `tries` times for another's progress. A long
 * wait sleeps, a tenth of a millisecond or so at a time where the system allows. */
void fw_thread_pause(size_t tries);

/* A mutex holds no resource, so it needs no destroying. */
void fw_mutex_init(fw_mutex *mutex);
void fw_mutex_lock(fw_mutex *mutex);
void fw_mutex_unlock(fw_mutex *mutex);

/* False, at once, if another thread holds it. */
bool fw_mutex_try_lock(fw_mutex *mutex);

#endif
