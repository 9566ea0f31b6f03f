/* system.h on Windows. */
#include "base/system.h"

#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <stdint.h>
#include <windows.h>

#include "base/bits.h"

enum {
    /* The shortest sleep lasts a tick of the scheduler, up to 16 ms, so a wait yields for long. */
    TRIES_AWAKE = 1 << 16
};

_Static_assert(sizeof(fw_mutex) == sizeof(SRWLOCK), "a mutex is an SRWLOCK");

/* A process starts within one group of at most 64 processors. The mask is 0 if it spans more. */
size_t fw_machine_processors(void) {
    DWORD_PTR allowed;
    DWORD_PTR present;
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) && allowed != 0) {
        return fw_bit_count(allowed);
    }
    DWORD active = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return active > 0 ? active : 1;
}

size_t fw_machine_memory(void) {
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    if (!GlobalMemoryStatusEx(&memory)) {
        return SIZE_MAX;
    }
    return (size_t)min(memory.ullTotalPhys, memory.ullTotalVirtual);
}

double fw_clock(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return 1 + (double)ticks.QuadPart / (double)per_second.QuadPart;
}

/* Large pages need a privilege, and cannot be asked for once a block is allocated. */
void fw_advise_huge_pages(char *block, size_t size) {
    (void)block;
    (void)size;
}

static unsigned __stdcall run_thread(void *started) {
    const fw_thread *thread = started;
    thread->run(thread->argument);
    return 0;
}

/* Not CreateThread, because the thread calls the C library. */
bool fw_thread_start(fw_thread *thread, void *(*run)(void *argument), void *argument) {
    thread->run = run;
    thread->argument = argument;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it gives the handle as an integer */
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, run_thread, thread, 0, NULL);
    return thread->handle != NULL;
}

void fw_thread_join(fw_thread thread) {
    WaitForSingleObject(thread.handle, INFINITE);
    CloseHandle(thread.handle);
}

void fw_thread_pause(size_t tries) {
    if (tries < TRIES_AWAKE) {
        SwitchToThread();
    } else {
        Sleep(1);
    }
}

void fw_mutex_init(fw_mutex *mutex) {
    InitializeSRWLock((SRWLOCK *)mutex);
}

void fw_mutex_lock(fw_mutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

bool fw_mutex_try_lock(fw_mutex *mutex) {
    return TryAcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void fw_mutex_unlock(fw_mutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}
