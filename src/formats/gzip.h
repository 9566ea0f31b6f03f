#ifndef FW_FORMATS_GZIP_H
#define FW_FORMATS_GZIP_H

#include "formats/file.h"

bool fw_is_gzip(const fw_bytes *bytes);

/* Replaces gzip data by its content, which only the memory budget bounds. */
fw_status fw_gunzip(fw_pool *pool, fw_bytes *bytes);

#endif
