#include "formats/raster/readers.h"

fw_status fw_raster_parse(fw_pool *pool, fw_text *text, const fw_raster_options *options,
                          fw_raster *raster) {
    static const fw_raster_options DEFAULTS;
    *raster = (fw_raster){.name = text->name};
    fw_text_reader *read = fw_is_nested(text->rest)        ? fw_read_nested
                           : fw_is_json_object(text->rest) ? fw_read_json_object
                                                           : fw_read_rows;
    return read(pool, text, options ? options : &DEFAULTS, raster);
}

fw_status fw_raster_read(fw_pool *pool, const char *path, const fw_raster_options *options,
                         fw_raster *raster) {
    fw_text text;
    FW_TRY(fw_text_read(pool, path, &text));
    return fw_raster_parse(pool, &text, options, raster);
}
