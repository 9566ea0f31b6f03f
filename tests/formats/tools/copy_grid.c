/* copy_grid IN OUT [CHANNEL]: shows the tests in Python every cell that a reader gave. */
#include <locale.h>
#include <stdlib.h>

#include "formats/raster/raster.h"

int main(int argc, char **argv) {
    setlocale(LC_ALL, ""); /* as a program that embeds the readers may */
    fw_context *context;
    if (argc < 3 || fw_context_create(NULL, &context) != FW_OK) {
        return 2;
    }
    fw_pool pool = fw_pool_make(context);
    fw_raster_options options = {.file.channel = argc > 3 ? strtoul(argv[3], NULL, 10) : 0};
    fw_raster raster;
    bool copied =
        fw_raster_read(&pool, argv[1], &options, &raster) == FW_OK &&
        fw_raster_write(&pool, argv[2], &raster.cells, &raster, (fw_write_style){0}) == FW_OK;
    if (!copied) {
        fprintf(stderr, "%s\n", fw_context_error(context));
    }
    fw_pool_clear(&pool);
    fw_context_free(context);
    return copied ? 0 : 2;
}
