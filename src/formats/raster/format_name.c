#include "formats/raster/format_name.h"

#include <string.h>

#include "base/message.h"

typedef struct name_list {
    char text[200];
    char last[16];
} name_list;

/* Lists the first of a row's keys, unless the row above had the same. */
static void list_name(name_list *names, const char *keys) {
    char name[sizeof names->last];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(keys, " "), keys);
    if (strcmp(name, names->last) != 0) {
        size_t used = strlen(names->text);
        snprintf(names->text + used, sizeof names->text - used, "%s%s", used ? ", " : "", name);
        memcpy(names->last, name, sizeof name);
    }
}

fw_status fw_apply_format_name(const fw_grid_input *in, const fw_binary_format **binary) {
    const char *name = in->options->file.format;
    name_list names = {0};
    if (!name) {
        return FW_OK;
    }
    const fw_text_format *text;
    for (size_t row = 0; (text = fw_text_format_at(row)); row++) {
        if (fw_is_one_of(text->keys, name)) {
            *binary = NULL;
            return FW_OK;
        }
        list_name(&names, text->keys);
    }
    const fw_binary_format *format;
    for (size_t row = 0; (format = fw_binary_format_at(row)); row++) {
        if (format->keys && fw_is_one_of(format->keys, name)) {
            return format == *binary
                       ? FW_OK
                       : FW_REFUSE(in->pool->context,
                                   "%s: it does not start as a %s file does; leave out --format",
                                   in->bytes->name, format->name);
        }
        if (format->keys) {
            list_name(&names, format->keys);
        }
    }
    return FW_REFUSE(in->pool->context, "--format takes one of %s; not '%.40s'%s", names.text, name,
                     fw_did_you_mean(name, names.text).text);
}
