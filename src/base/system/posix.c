/* system.h on Linux, macOS and the BSDs. */
#include "base/system.h"

#include <sched.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum {
    HUGE_PAGE = 2 << 20,
    TRIES_AWAKE = 256
};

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

void fw_mutex_init(fw_mutex *mutex) {
    *mutex = (fw_mutex)PTHREAD_MUTEX_INITIALIZER;
}

void fw_mutex_lock(fw_mutex *mutex) {
    pthread_mutex_lock(mutex);
}

bool fw_mutex_try_lock(fw_mutex *mutex) {
    return pthread_mutex_trylock(mutex) == 0;
}

void fw_mutex_unlock(fw_mutex *mutex) {
    pthread_mutex_unlock(mutex);
}
