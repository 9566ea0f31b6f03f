/* fewest-mpi: `fewest explore` with the states shared among the ranks of an MPI job. The command
 * and the search are those of fewest; this file only carries their messages. MPI's default error
 * handler ends the job, so no call's result is checked. */
#include <fcntl.h>
#include <mpi.h>
#include <string.h>
#include <unistd.h>

#include "cli/explore/explore.h"
#include "cli/output/print.h"
#include "cli/program.h"

enum {
    LARGEST_MAILBOX = 1 << 19,
    SMALLEST_MAILBOX = 1 << 14, /* holds the largest state of any puzzle */
    ALL_MAILBOXES = 1 << 25
};

extern const cli_command cli_explore_command;
static const cli_command *const COMMANDS[] = {&cli_explore_command, NULL};

typedef struct mpi_transport {
    cli_peer_group group;
    bool compared; /* min_and_max has been called */
    int *counts;   /* bytes to each rank, bytes from each, and where each mailbox starts */
} mpi_transport;

static fw_status exchange(void *user, const fw_peers *peers) {
    int *sent = ((mpi_transport *)user)->counts;
    int *received = sent + peers->count;
    int *starts = received + peers->count;
    for (size_t peer = 0; peer < peers->count; peer++) {
        sent[peer] = (int)peers->out_sizes[peer];
        starts[peer] = (int)(peer * peers->stride);
    }
    MPI_Alltoall(sent, 1, MPI_INT, received, 1, MPI_INT, MPI_COMM_WORLD);
    MPI_Alltoallv(peers->out, sent, starts, MPI_BYTE, peers->in, received, starts, MPI_BYTE,
                  MPI_COMM_WORLD);
    for (size_t peer = 0; peer < peers->count; peer++) {
        peers->in_sizes[peer] = (size_t)received[peer];
    }
    return FW_OK;
}

static void min_and_max(cli_peer_group *group, const uint64_t *values, uint64_t *least,
                        uint64_t *most) {
    ((mpi_transport *)group->peers.user)->compared = true;
    MPI_Allreduce(values, least, CLI_START_VALUES, MPI_UINT64_T, MPI_MIN, MPI_COMM_WORLD);
    MPI_Allreduce(values, most, CLI_START_VALUES, MPI_UINT64_T, MPI_MAX, MPI_COMM_WORLD);
}

/* The ranks on one machine divide its memory. */
static size_t ranks_on_this_machine(void) {
    MPI_Comm machine;
    int count;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &count);
    MPI_Comm_free(&machine);
    return (size_t)count;
}

static fw_status make_mailboxes(cli *app, mpi_transport *self) {
    fw_peers *peers = &self->group.peers;
    size_t fair = ALL_MAILBOXES / peers->count / 8 * 8;
    peers->stride = FW_MAX(FW_MIN(fair, LARGEST_MAILBOX), SMALLEST_MAILBOX);
    FW_TRY(FW_NEW(app->pool, peers->out, peers->count * peers->stride));
    FW_TRY(FW_NEW(app->pool, peers->in, peers->count * peers->stride));
    FW_TRY(FW_NEW(app->pool, peers->out_sizes, peers->count));
    FW_TRY(FW_NEW(app->pool, peers->in_sizes, peers->count));
    app->group = &self->group;
    return FW_NEW(app->pool, self->counts, 3 * peers->count);
}

/* Rank 0 prints the answer and the error. Another rank prints its error only if that differs from
 * rank 0's and does not merely say that a peer failed. */
static int finish(cli *app, size_t rank, fw_status status, bool stopped, FILE *errors) {
    char first[sizeof app->context->error];
    const char *own = status != FW_OK || stopped ? app->context->error : "";
    (void)snprintf(first, sizeof first, "%s", own);
    MPI_Bcast(first, sizeof first, MPI_CHAR, 0, MPI_COMM_WORLD);
    if (rank > 0 && *own && strcmp(own, first) != 0 && strncmp(own, "peer", 4) != 0 && errors) {
        fprintf(errors, "fewest: rank %zu: ", rank);
        cli_print_text(errors, own);
        fputc('\n', errors);
        fflush(errors);
    }
    int exit_status = cli_finish(app, status);
    MPI_Allreduce(MPI_IN_PLACE, &exit_status, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
    return exit_status;
}

/* Sends both streams to /dev/null, and returns the real standard error. */
static FILE *silence_output(void) {
    FILE *errors = fdopen(dup(STDERR_FILENO), "w");
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    return errors;
}

static int run(cli *app, int argc, char **argv) {
    int rank;
    int ranks;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    mpi_transport self = {.group = {.peers = {.index = (size_t)rank,
                                              .count = (size_t)ranks,
                                              .exchange = exchange,
                                              .user = &self},
                                    .min_and_max = min_and_max}};
    FILE *errors = rank > 0 ? silence_output() : NULL;
    app->context->options.memory /= ranks_on_this_machine();
    app->context->options.threads = 1;
    fw_status status = make_mailboxes(app, &self);
    if (status == FW_OK) {
        status = cli_run(app, argc, argv);
    }
    if (!self.compared) { /* this rank ended early, and the others may be waiting for it */
        uint64_t bounds[2][CLI_START_VALUES];
        min_and_max(&self.group, (uint64_t[CLI_START_VALUES]){[CLI_FAILED] = 1}, bounds[0],
                    bounds[1]);
    }
    app->group = NULL;
    return finish(app, (size_t)rank, status, app->exit_status == CLI_LIMIT, errors);
}

int main(int argc, char **argv) {
    /* Whole lines keep the ranks' messages apart. cli_main asks for them too, but that is too late
     * if MPI has printed a warning. */
    (void)setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &(int){0});
    int exit_status = cli_main(argc, argv, COMMANDS, run);
    MPI_Finalize();
    return exit_status;
}
