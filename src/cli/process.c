#include "cli/process.h"

#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>
#if defined(__GLIBC__)
#include <malloc.h>
#endif

#include "base/context.h"
#include "fewest/formats.h"

static atomic_bool interrupted;
static atomic_bool pipe_closed;
static double next_progress;
static bool progress_shown;

static void show_progress(void *user, const fw_progress *progress) {
    (void)user;
    if (fw_clock() < next_progress) {
        return;
    }
    next_progress = fw_clock() + 0.1;
    progress_shown = true;
    fprintf(stderr, "\r\033[K%s: %" PRIu64, progress->task, progress->done);
    if (progress->total) {
        fprintf(stderr, " of %" PRIu64, progress->total);
    }
    fflush(stderr);
}

void cli_clear_progress(void) {
    if (progress_shown) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
        progress_shown = false;
    }
}

static bool should_stop(void *user) {
    (void)user;
    return interrupted || ferror(stdout);
}

static void on_signal(int number) {
    atomic_store(number == SIGINT ? &interrupted : &pipe_closed, true);
}

fw_context_options cli_watch_process(void) {
    /* No SA_RESTART, so that Ctrl-C ends a read; a second Ctrl-C kills at once. */
    sigaction(SIGINT, &(struct sigaction){.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND},
              NULL);
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = on_signal}, NULL);
    signal(SIGXFSZ, SIG_IGN);
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
#if defined(__GLIBC__)
    mallopt(M_MMAP_THRESHOLD, 1 << 20); /* or freed tables stay resident, past the budget */
#endif
    next_progress = fw_clock() + 1;
    fw_context_options options = {
        .struct_size = sizeof(fw_context_options),
        .progress = isatty(STDERR_FILENO) ? show_progress : NULL,
        .cancel = should_stop,
    };
    fw_fit_container(&options);
    if (options.memory == 0) { /* some commands divide the budget */
        options.memory = fw_default_budget(fw_machine_memory());
    }
    return options;
}

bool cli_interrupted(void) {
    return interrupted;
}

bool cli_pipe_closed(void) {
    return pipe_closed;
}
