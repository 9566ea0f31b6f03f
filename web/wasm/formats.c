/* The page reads word lists with the command's own reader. This file replaces the three parts of it
 * that need a file system or another library: opening a file, folding case, and JSON. */
#include "formats/list/reader.h"
#include "wasm/page.h"

/* The file that the user chose. */
IMPORT(size_t, file_size, void);
IMPORT(void, copy_file, char *bytes);

/* An fw_key_function, without its first argument. */
IMPORT(size_t, fold_word, const char *word, char *key, size_t room);

/* Calls web_add_word for each word of a JSON array or object. Returns the first failure of those
 * calls, or -1 if the text is no such JSON. */
IMPORT(int, read_json, fw_list_reader *reader, const char *text);

fw_status fw_read_file(fw_pool *pool, const char *path, fw_bytes *bytes) {
    *bytes = (fw_bytes){.name = path, .size = file_size()};
    FW_TRY(FW_NEW(pool, bytes->data, bytes->size + 1));
    copy_file(bytes->data);
    bytes->data[bytes->size] = '\0';
    if (FW_STARTS_WITH(bytes, "\x1f\x8b")) {
        return FW_REFUSE(pool->context, "%s: this is packed by gzip; unpack it first", path);
    }
    return bytes->size ? FW_OK : FW_REFUSE(pool->context, "%s: the file is empty", path);
}

static size_t key_of(void *user, const char *word, char *key) {
    (void)user;
    return fold_word(word, key, FW_MAX_WORD);
}

void fw_use_folding(fw_words_options *options, unsigned folding) {
    (void)folding; /* the page offers only the default */
    options->key = key_of;
}

EXPORT(fw_status, web_add_word, fw_list_reader *reader, const char *word, bool has_frequency,
       double frequency) {
    fw_list *list = reader->list;
    char *copy;
    if (has_frequency) {
        FW_TRY(FW_RESERVE(reader->pool, list->frequencies, list->count + 1));
        list->frequencies[list->count] = frequency;
    }
    FW_TRY(fw_copy_text(reader->pool, word, strlen(word), &copy));
    return fw_list_add(reader, fw_trim(copy), 0);
}

fw_status fw_list_from_json(fw_list_reader *self) {
    const char *open = fw_skip_space(self->text->rest);
    if (self->options.column || (*open != '[' && *open != '{')) {
        return FW_OK;
    }
    self->done = self->options.header_known = self->options.column_known = true;
    int status = read_json(self, open);
    return status >= 0 ? (fw_status)status
                       : FW_REFUSE(self->pool->context,
                                   "%s: of lists in brackets, this page reads only a JSON array "
                                   "of strings or an object of frequencies; save one word a line",
                                   self->list->name);
}
