#include "grids.h"

static fw_status read_greys(fw_pool *pool, const char *path, fw_bytes *bytes) {
    const char *text = strcmp(path, "greys.pgm") == 0 ? "P2 4 1 255 0 100 205 254" : "image: grid";
    *bytes = (fw_bytes){.name = path, .size = strlen(text)};
    return fw_copy_text(pool, text, bytes->size, &bytes->data);
}

fw_status decode_grid(fw_pool *pool, const char *data, size_t size, fw_raster_options options,
                      fw_raster *raster) {
    fw_bytes bytes = {.name = "grid", .size = size};
    options.read_file = read_greys;
    FW_TRY(fw_copy_text(pool, data, size, &bytes.data));
    return fw_raster_decode(pool, &bytes, &options, raster);
}

char *printed(fw_context *context, const fw_array *cells, bool json) {
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    assert_ok(json ? fw_print_json_cells(context, stream, cells, "null")
                   : fw_print_rows(context, stream, cells));
    fclose(stream);
    return text;
}

static void check(const example *given, fw_status status) {
    fw_context *context = context_with((fw_context_options){0});
    fw_pool pool = fw_pool_make(context);
    fw_raster raster;
    fw_status got = decode_grid(&pool, given->text, strlen(given->text), given->options, &raster);
    char *text = got ? strdup(fw_context_error(context)) : printed(context, &raster.cells, true);
    if (got != status ||
        (got ? !strstr(text, given->expected) : strcmp(text, given->expected) != 0)) {
        fail_msg("%s\ngave %s\nand not %s", given->text, text, given->expected);
    }
    free(text);
    fw_pool_clear(&pool);
    fw_context_free(context);
}

static fw_status decode_and_free(fw_context *context, void *user) {
    const example *given = user;
    fw_pool pool = fw_pool_make(context);
    fw_status status =
        decode_grid(&pool, given->text, strlen(given->text), given->options, &(fw_raster){0});
    fw_pool_clear(&pool);
    return status;
}

void assert_all_read(const example *examples, size_t count) {
    for (size_t at = 0; at < count; at++) {
        check(&examples[at], FW_OK);
        fail_each_allocation(decode_and_free, (void *)&examples[at]);
        assert_survives_damage(examples[at].text, strlen(examples[at].text));
    }
}

void assert_all_refused(const example *examples, size_t count) {
    for (size_t at = 0; at < count; at++) {
        check(&examples[at], FW_ERROR_ARGUMENT);
    }
}

void assert_survives_damage(const char *data, size_t size) {
    static const char MARKS[] = "0123456789 \t\n,;.\"#[]-";
    fw_context *context = context_with((fw_context_options){.memory = 1 << 20});
    char *copy = malloc(size);
    assert_non_null(copy);
    for (int trial = 0; trial < 300; trial++) {
        memcpy(copy, data, size);
        for (size_t changes = 1 + random_below(3); changes > 0; changes--) {
            char any = (char)random_bits();
            copy[random_below(size)] =
                (char)(trial % 2 ? MARKS[random_below(sizeof MARKS - 1)] : any);
        }
        fw_pool pool = fw_pool_make(context);
        fw_raster raster;
        size_t kept = trial % 4 ? size : 1 + random_below(size);
        fw_status status = decode_grid(&pool, copy, kept, (fw_raster_options){0}, &raster);
        if (status == FW_OK) {
            char *text = printed(context, &raster.cells, false);
            assert_true(strlen(text) >= 2);
            free(text);
        } else {
            assert_true(status == FW_ERROR_ARGUMENT || status == FW_ERROR_LIMIT);
        }
        fw_pool_clear(&pool);
    }
    free(copy);
    fw_context_free(context);
}
