/* NIfTI: both versions' headers, in either byte order, and the header that is written back. */
#include "grid.h"

void fuzz_target(fw_pool *pool, const char *data, size_t size) {
    fuzz_grid(pool, data, size, "NIfTI", (fw_raster_options){0});
}
