/* A checkpoint's share, with its checksum mended, is resumed for two layers. */
#include <inttypes.h>
#include <limits.h>
#include <unistd.h>
#include <zlib.h>

#include "fewest/puzzle.h"
#include "formats/checkpoint.h"
#include "harness.h"

enum {
    IDENTITY_AT = 16,
    DEPTH_AT = 24,
    HEADER_SIZE = 32
};

static char folder[] = "/tmp/fewest-XXXXXX";
static fw_puzzle *puzzles[3];

static void remove_folder(void) {
    rmdir(folder);
}

/* The puzzles are those of the seeds. */
static void set_up(void) {
    const fw_puzzle_options options[FW_COUNT_OF(puzzles)] = {
        {.struct_size = sizeof *options, .builtin = "pancake:6"},
        {.struct_size = sizeof *options, .builtin = "tiles:2x3"},
        {.struct_size = sizeof *options,
         .builtin = "cube2",
         .chosen = (const char *[]){"U", "R"},
         .chosen_count = 2}};
    for (size_t at = 0; at < FW_COUNT_OF(puzzles); at++) {
        REQUIRE(fw_puzzle_create(NULL, &options[at], &puzzles[at]) == FW_OK);
    }
    REQUIRE(mkdtemp(folder) && atexit(remove_folder) == 0);
}

static void put_share(const char *path, const char *data, size_t size) {
    uint64_t sum = crc32_z(0, (const Bytef *)data, size);
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(data, 1, size, file) == size && fwrite(&sum, sizeof sum, 1, file) == 1);
    REQUIRE(fclose(file) == 0);
}

static fw_status resume(fw_checkpoint *checkpoint, const fw_puzzle *puzzle) {
    FW_TRY(fw_checkpoint_open(checkpoint));
    fw_explore_options options = {.struct_size = sizeof options,
                                  .bounded = true,
                                  .max_depth = checkpoint->layers + 1,
                                  .resume = fw_checkpoint_read,
                                  .user = checkpoint};
    fw_exploration *exploration;
    fw_status status = checkpoint->layers
                           ? fw_puzzle_explore(checkpoint->context, puzzle, &options, &exploration)
                           : FW_FAIL(checkpoint->context, FW_ERROR_ARGUMENT, "nothing to resume");
    fw_checkpoint_close(checkpoint);
    FW_TRY(status);
    fw_exploration_free(exploration);
    return FW_OK;
}

void fuzz_target(fw_pool *pool, const char *data, size_t size) {
    if (!puzzles[0]) {
        set_up();
    }
    if (size < HEADER_SIZE + sizeof(uint64_t)) {
        return;
    }
    uint64_t identity;
    uint64_t depth;
    memcpy(&identity, data + IDENTITY_AT, sizeof identity);
    memcpy(&depth, data + DEPTH_AT, sizeof depth);
    const fw_puzzle *puzzle = puzzles[0];
    for (size_t at = 0; at < FW_COUNT_OF(puzzles); at++) {
        puzzle = fw_puzzle_identity(puzzles[at]) == identity ? puzzles[at] : puzzle;
    }
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/layer-%" PRIu64 ".share-1-of-1", folder, depth);
    put_share(path, data, size - sizeof(uint64_t));
    fw_checkpoint checkpoint = {pool->context, folder, fw_puzzle_identity(puzzle), .peers = 1};
    fuzz_ok(pool, resume(&checkpoint, puzzle));
    REQUIRE(unlink(path) == 0);
}
