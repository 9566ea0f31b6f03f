/* The reader of each format. */
#ifndef FW_FORMATS_RASTER_READERS_H
#define FW_FORMATS_RASTER_READERS_H

#include "formats/raster.h"

typedef fw_status fw_text_reader(fw_pool *pool, fw_text *text, const fw_raster_options *options,
                                 fw_raster *raster);

fw_text_reader fw_read_rows, fw_read_nested, fw_read_json_object;

bool fw_is_nested(const char *text);
bool fw_is_json_object(const char *text);

#endif
