/* system.h for WebAssembly with WASI, which has one thread. The library already does all the work
 * on the caller's thread when the system refuses another, and then no lock is ever contended. */
#include "base/system.h"

#include <time.h>

size_t fw_machine_processors(void) {
    return 1;
}

/* Half of what 32 bits address, since a browser may let a module grow no further. */
size_t fw_machine_memory(void) {
    return (size_t)1 << 31;
}

double fw_clock(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return 1 + (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

void fw_advise_huge_pages(char *block, size_t size) {
    (void)block;
    (void)size;
}

bool fw_thread_start(fw_thread *thread, void *(*run)(void *argument), void *argument) {
    (void)thread;
    (void)run;
    (void)argument;
    return false;
}

void fw_thread_join(fw_thread thread) {
    (void)thread;
}

void fw_thread_pause(size_t tries) {
    (void)tries;
}

void fw_mutex_init(fw_mutex *mutex) {
    (void)mutex;
}

void fw_mutex_lock(fw_mutex *mutex) {
    (void)mutex;
}

bool fw_mutex_try_lock(fw_mutex *mutex) {
    (void)mutex;
    return true;
}

void fw_mutex_unlock(fw_mutex *mutex) {
    (void)mutex;
}
