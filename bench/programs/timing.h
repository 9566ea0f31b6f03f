/* What the benchmark's C programs share. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "fewest/base.h"

static inline double seconds_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* Ends the run unless a call worked or two answers agree. */
static inline void insist(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "bench: failed: %s\n", what);
        exit(1);
    }
}

static inline void *zeroed(size_t count, size_t size) {
    void *block = calloc(count, size);
    insist(block != NULL, "allocating");
    return block;
}

/* Reads the numbers of a line of standard input, and returns how many there are. */
static inline int read_numbers(int *numbers, int most) {
    char line[4096];
    char *rest = fgets(line, sizeof line, stdin);
    int count = 0;
    for (char *end; rest && count < most; rest = end, count++) {
        numbers[count] = (int)strtol(rest, &end, 10);
        if (end == rest) {
            break;
        }
    }
    return count;
}

static inline fw_context *context_with_threads(size_t threads) {
    fw_context *context;
    fw_context_options options = {.struct_size = sizeof options, .threads = threads};
    insist(fw_context_create(&options, &context) == FW_OK, "making a context");
    return context;
}

#endif
