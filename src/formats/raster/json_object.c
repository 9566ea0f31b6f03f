/* A JSON object with a grid in it, such as {"shape":[1,2],"distance":[[0,1]]}. */
#include "formats/json.h"
#include "formats/raster/format.h"

bool fw_is_json_object(const char *text) {
    return *fw_skip_space(text) == '{';
}

/* The distances of the command's own answer, or else the only list of lists, or NULL. */
static const json_t *find_grid(json_t *object) {
    const json_t *grid = json_object_get(object, "distance");
    if (json_is_array(grid) && json_object_get(object, "shape")) {
        return grid;
    }
    size_t grids = 0;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        if (json_is_array(json_array_get(json_object_iter_value(at), 0))) {
            grid = json_object_iter_value(at);
            grids++;
        }
    }
    return grids == 1 ? grid : NULL;
}

static fw_status copy_grid(fw_pool *pool, const json_t *grid, fw_text *text) {
    if (!grid) {
        return FW_TEXT_FAIL(text, "a JSON object must hold just one list of rows; give the grid");
    }
    size_t size = json_dumpb(grid, NULL, 0, JSON_COMPACT);
    FW_TRY(FW_NEW_ZEROED(pool, text->rest, size + 1));
    if (size == 0 || json_dumpb(grid, text->rest, size, JSON_COMPACT) != size) {
        return FW_FAIL(pool->context, FW_ERROR_MEMORY, "out of memory");
    }
    return FW_OK;
}

fw_status fw_read_json_object(fw_pool *pool, fw_text *text, const fw_raster_options *options,
                              fw_raster *raster) {
    json_t *object;
    FW_TRY(fw_json_parse(text, text->rest, NULL, &object));
    fw_status status = copy_grid(pool, find_grid(object), text);
    json_decref(object);
    FW_TRY(status);
    return fw_read_nested(pool, text, options, raster);
}
