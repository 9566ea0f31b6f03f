/* A stored pruning table is taken only if it is just the file that saving it would write. */
#include <limits.h>
#include <unistd.h>

#include "fewest/formats.h"
#include "harness.h"

enum {
    KEY = 7,
    SIZE = 16
};

static char name[] = "/tmp/fewest-XXXXXX";
static char path[PATH_MAX];

static void remove_folder(void) {
    unlink(path);
    rmdir(name);
}

void fuzz_target(fw_pool *pool, const char *data, size_t size) {
    if (!*path) {
        REQUIRE(mkdtemp(name) && atexit(remove_folder) == 0);
        snprintf(path, sizeof path, "%s/%016x.table", name, KEY);
    }
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
    fw_table_folder folder = {.path = name};
    fw_table_store store;
    char table[SIZE];
    bool whole;
    REQUIRE(fw_table_folder_open(pool->context, &folder, &store) == FW_OK);
    REQUIRE(store.has(store.user, KEY));
    if (fuzz_accepted(pool, store.load(store.user, pool->context, KEY, table, SIZE, &whole)) &&
        whole) {
        fw_bytes saved;
        REQUIRE(store.save(store.user, pool->context, KEY, table, SIZE) == FW_OK);
        REQUIRE(fw_read_file(pool, path, &saved) == FW_OK);
        REQUIRE(saved.size == size && memcmp(saved.data, data, size) == 0);
    }
}
