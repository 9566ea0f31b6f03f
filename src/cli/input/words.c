#include "cli/input/words.h"

#include <string.h>
#include <unistd.h>

#include "base/message.h"
#include "cli/output/print.h"

#define EDITS "substitute|insert|delete|swap|anagram" /* in the order of their bits */
#define SYSTEM_DICTIONARY "/usr/share/dict/words"

const cli_option cli_word_options[] = {
    {.name = "edits",
     .value = "EDIT,...",
     .help = "what a move may do: substitute (the default), insert, delete, swap, anagram",
     .repeatable = true},
    {.name = "keep-case", .help = "tell capitals from small letters"},
    {.name = "fold-accents", .help = "ignore accents"},
    {.name = "locale",
     .value = "tr|az",
     .help = "keep the dotted and the dotless I apart, as Turkish and Azerbaijani do"},
    {.name = "names", .help = "keep the system dictionary's names and possessives"},
    {.name = "no-names", .help = "drop capitalised words and possessives from any list"},
    {0},
};

static fw_status read_edits(cli *app, unsigned *edits) {
    const char **names = NULL;
    size_t count = 0;
    FW_TRY(cli_list(app, "edits", &names, &count));
    for (size_t at = 0; at < count || (at == 0 && cli_flag(app, "edits")); at++) {
        const char *name = count ? names[at] : "";
        int bit = cli_index_in(EDITS, name);
        if (bit < 0) {
            return CLI_FAIL(app, "--edits takes some of " EDITS ", not '%.60s'%s", name,
                            fw_did_you_mean(name, EDITS).text);
        }
        *edits |= 1U << bit;
    }
    return FW_OK;
}

fw_status cli_load_words(cli *app, const char *path, fw_words_options options, fw_words **words) {
    fw_file_options file;
    int locale;
    FW_TRY(cli_choice(app, "locale", &locale));
    FW_TRY(read_edits(app, &options.edits));
    FW_TRY(cli_exclusive(app, "names", "no-names"));
    if (!path && access(SYSTEM_DICTIONARY, F_OK) != 0) {
        return CLI_FAIL(app, "there is no system dictionary at " SYSTEM_DICTIONARY
                             "; install one, such as wamerican, or name a word list");
    }
    FW_TRY(cli_file_options(app, &file));
    bool system = !path || strcmp(path, SYSTEM_DICTIONARY) == 0;
    file.no_names = cli_flag(app, "no-names") || (system && !cli_flag(app, "names"));
    file.encoding = path ? file.encoding : NULL;
    if (!path && cli_flag(app, "ends")) { /* then these describe that file alone */
        file.header_known = file.column_known = false;
        file.header = file.column = 0;
    }
    options.struct_size = sizeof options;
    fw_use_folding(&options, (cli_flag(app, "keep-case") ? FW_KEEP_CASE : 0U) |
                                 (cli_flag(app, "fold-accents") ? FW_FOLD_ACCENTS : 0U) |
                                 (cli_flag(app, "locale") ? FW_FOLD_TURKIC : 0U));
    return fw_words_read(app->context, path ? path : SYSTEM_DICTIONARY, &file, &options, words);
}

void cli_note_if_unlisted(const cli *app, const fw_words *words, const char *word) {
    size_t number;
    if (fw_words_find(app->context, words, word, &number) == FW_OK && number == SIZE_MAX) {
        cli_note("'%.80s' is not one of the list's words", word);
    }
}
