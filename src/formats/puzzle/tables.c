/* A folder of pruning tables, a file for each key. docs/deep-search.md describes the files. */
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <sys/stat.h>
#include <zlib.h>

#include "fewest/formats.h"
#include "formats/file.h"

enum {
    VERSION = 1,
    CHUNK = 1 << 20,
    LONGEST_NAME = 64
};

/* The table's bytes follow it, and then their CRC-32 in 8 bytes. */
typedef struct table_header {
    char magic[8];
    uint64_t version;
    uint64_t key;
    uint64_t size;
} table_header;

typedef struct table_file {
    table_header header;
    const Bytef *bytes;
} table_file;

static table_header header_for(uint64_t key, size_t size) {
    return (table_header){{'f', 'e', 'w', 'e', 's', 't', 'p', 't'}, VERSION, key, size};
}

static const char *path_of(const fw_table_folder *folder, uint64_t key, char path[PATH_MAX]) {
    (void)snprintf(path, PATH_MAX, "%s/%016" PRIx64 ".table", folder->path, key);
    return path;
}

static void note(const fw_table_folder *folder, const char *file, const char *text) {
    if (folder->note) {
        folder->note(folder->user, file, text);
    }
}

static bool has(void *user, uint64_t key) {
    char path[PATH_MAX];
    struct stat about;
    return stat(path_of(user, key, path), &about) == 0 && S_ISREG(about.st_mode);
}

static fw_status read_table(fw_context *context, FILE *stream, table_header wanted, Bytef *bytes,
                            bool *whole) {
    table_header found;
    uint64_t sum = 0;
    uint64_t stored;
    if (fread(&found, sizeof found, 1, stream) != 1 || memcmp(&found, &wanted, sizeof found) != 0) {
        return FW_OK;
    }
    for (size_t done = 0; done < wanted.size; done += CHUNK) {
        size_t size = (size_t)FW_MIN(wanted.size - done, CHUNK);
        FW_TRY(fw_poll(context, "bytes of a table read", done, wanted.size));
        if (fread(bytes + done, 1, size, stream) != size) {
            return FW_OK;
        }
        sum = crc32_z((uLong)sum, bytes + done, size);
    }
    *whole = fread(&stored, sizeof stored, 1, stream) == 1 && stored == sum && getc(stream) == EOF;
    return FW_OK;
}

static fw_status load(void *user, fw_context *context, uint64_t key, void *bytes, size_t size,
                      bool *whole) {
    char path[PATH_MAX];
    FILE *stream = fopen(path_of(user, key, path), "rb");
    *whole = false;
    if (stream) {
        fw_status status = read_table(context, stream, header_for(key, size), bytes, whole);
        fclose(stream);
        FW_TRY(status);
    }
    if (!*whole) {
        note(user, path,
             stream ? "the table is damaged, or is another one; it is built again"
                    : "the table cannot be opened; it is built again");
    }
    return FW_OK;
}

static fw_status write_table(fw_context *context, FILE *stream, const void *content) {
    const table_file *table = content;
    uint64_t sum = 0;
    fwrite(&table->header, sizeof table->header, 1, stream);
    for (size_t done = 0; done < table->header.size && !ferror(stream); done += CHUNK) {
        size_t size = (size_t)FW_MIN(table->header.size - done, CHUNK);
        FW_TRY(fw_poll(context, "bytes of a table written", done, table->header.size));
        sum = crc32_z((uLong)sum, table->bytes + done, size);
        fwrite(table->bytes + done, 1, size, stream);
    }
    fwrite(&sum, sizeof sum, 1, stream);
    return FW_OK;
}

/* A full disk is no reason to lose the search. */
static fw_status save(void *user, fw_context *context, uint64_t key, const void *bytes,
                      size_t size) {
    char path[PATH_MAX];
    fw_status status = fw_write_file(context, path_of(user, key, path), write_table,
                                     &(table_file){header_for(key, size), bytes});
    if (status != FW_ERROR_IO) {
        return status;
    }
    char text[FW_ERROR_SIZE + 32];
    (void)snprintf(text, sizeof text, "a table is not kept: %s", context->error);
    note(user, ((const fw_table_folder *)user)->path, text);
    return FW_OK;
}

fw_status fw_table_folder_open(fw_context *context, fw_table_folder *folder,
                               fw_table_store *store) {
    fw_context fallback;
    context = fw_enter(context, &fallback);
    FW_TRY(fw_require(context, store, "the place for the store"));
    FW_TRY(fw_require(context, folder ? folder->path : NULL, "the folder"));
    if (!*folder->path || strlen(folder->path) > PATH_MAX - LONGEST_NAME) {
        return FW_REFUSE(context, "the name of the folder for tables is empty or too long");
    }
    struct stat about;
    if ((mkdir(folder->path, 0777) != 0 && errno != EEXIST) || stat(folder->path, &about) != 0) {
        return FW_FAIL(context, FW_ERROR_IO, "%.300s: cannot be made: %s", folder->path,
                       strerror(errno));
    }
    if (!S_ISDIR(about.st_mode)) {
        return FW_FAIL(context, FW_ERROR_IO, "%.300s: tables need a folder, and this is a file",
                       folder->path);
    }
    *store = (fw_table_store){folder, has, load, save};
    return FW_OK;
}
