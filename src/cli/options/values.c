/* The accessors of cli.h, which look up the options that were given and parse their values. */
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/message.h"
#include "cli/cli.h"
#include "formats/text/pasted.h"

static const cli_argument *find(const cli *app, const char *name, size_t nth) {
    for (size_t at = 0; at < app->argument_count; at++) {
        if (strcmp(app->arguments[at].option->name, name) == 0 && nth-- == 0) {
            return &app->arguments[at];
        }
    }
    return NULL;
}

bool cli_flag(const cli *app, const char *name) {
    return find(app, name, 0) != NULL;
}

char *cli_nth_value(const cli *app, const char *name, size_t nth) {
    const cli_argument *argument = find(app, name, nth);
    return argument ? argument->value : NULL;
}

char *cli_value(const cli *app, const char *name) {
    return cli_nth_value(app, name, 0);
}

fw_status cli_number(cli *app, const char *name, uint64_t least, uint64_t most, uint64_t *number) {
    const char *value = cli_value(app, name);
    if (!value) {
        return FW_OK;
    }
    char *end;
    errno = 0;
    *number = strtoull(value, &end, 10);
    if (!isdigit((unsigned char)*value) || *end || *number < least) {
        return CLI_FAIL(app, "--%s takes a whole number from %" PRIu64 " up, not '%.60s'", name,
                        least, value);
    }
    if (errno != 0 || *number > most) {
        return CLI_FAIL(app, "--%s takes at most %" PRIu64 ", not %.60s", name, most, value);
    }
    return FW_OK;
}

fw_status cli_range(cli *app, const char *name, uint64_t *first, uint64_t *last) {
    const char *value = cli_value(app, name);
    if (!value || *value == '-' || !value[strspn(value, "0123456789")]) {
        FW_TRY(cli_number(app, name, 1, UINT32_MAX, first));
        *last = value ? *first : *last;
        return FW_OK;
    }
    char *end;
    *first = strtoull(value, &end, 10);
    *last = *end == '-' && isdigit((unsigned char)end[1]) ? strtoull(end + 1, &end, 10) : 0;
    if (*end || *first < 1 || *last < *first) {
        return CLI_FAIL(app,
                        "--%s takes a whole number from 1 up, or a range such as 5-7, not '%.60s'",
                        name, value);
    }
    return FW_OK;
}

fw_status cli_bytes(cli *app, const char *name, size_t *bytes) {
    static const char UNITS[] = "KMGT";
    const char *value = cli_value(app, name);
    if (!value) {
        return FW_OK;
    }
    char *end;
    double size = strtod(value, &end);
    end = fw_skip_space(end);
    const char *unit = *end ? strchr(UNITS, toupper((unsigned char)*end)) : NULL;
    if (unit) {
        size *= (double)(UINT64_C(1024) << 10 * (unit - UNITS));
        end += 1 + (tolower((unsigned char)end[1]) == 'i');
    }
    if (!isdigit((unsigned char)*value) || (*end && strcasecmp(end, "B") != 0) || size < 1) {
        return CLI_FAIL(app, "--%s takes a size such as 512M or 4G, not '%.60s'", name, value);
    }
    *bytes = size < (double)PTRDIFF_MAX ? (size_t)size : PTRDIFF_MAX;
    return FW_OK;
}

int cli_index_in(const char *choices, const char *word) {
    for (int index = 0; *choices; index++) {
        size_t size = strcspn(choices, "|");
        if (size == strlen(word) && strncmp(choices, word, size) == 0) {
            return index;
        }
        choices += size + (choices[size] == '|');
    }
    return -1;
}

fw_status cli_add_name(cli *app, char **names, const char *prefix, const char *name) {
    size_t used = *names ? strlen(*names) : 0;
    size_t more = strlen(prefix) + strlen(name) + 2;
    FW_TRY(FW_RESERVE(app->pool, *names, used + more));
    snprintf(*names + used, more, " %s%s", prefix, name);
    return FW_OK;
}

/* Other names for a choice. Each is taken by any option that has that choice. */
static const struct {
    const char *alias;
    const char *choice;
} ALIASES[] = {{"manhattan", "taxicab"}, {"cityblock", "taxicab"}, {"chebyshev", "chessboard"}};

fw_status cli_choice(cli *app, const char *name, int *index) {
    const cli_argument *given = find(app, name, 0);
    if (!given) {
        return FW_OK;
    }
    const char *choices = given->option->value;
    char *names = NULL;
    FW_TRY(cli_add_name(app, &names, "", choices));
    *index = cli_index_in(choices, given->value);
    for (size_t at = 0; at < FW_COUNT_OF(ALIASES); at++) {
        int place = cli_index_in(choices, ALIASES[at].choice);
        if (place >= 0) {
            *index = strcmp(ALIASES[at].alias, given->value) == 0 ? place : *index;
            FW_TRY(cli_add_name(app, &names, "", ALIASES[at].alias));
        }
    }
    if (*index < 0) {
        return CLI_FAIL(app, "--%s takes %s, not '%.60s'%s", name, choices, given->value,
                        fw_did_you_mean(given->value, names).text);
    }
    return FW_OK;
}

fw_status cli_list(cli *app, const char *name, const char ***items, size_t *count) {
    for (size_t nth = 0; find(app, name, nth); nth++) {
        const char *value = cli_nth_value(app, name, nth);
        char *rest;
        FW_TRY(fw_copy_text(app->pool, value, strlen(value), &rest));
        bool literal = strcmp(rest, "[]") == 0 || fw_normalise_pasted(rest, FW_PASTED_LIST).literal;
        if (literal && *(rest = fw_trim(rest)) == '[') {
            rest[strlen(rest) - 1] = '\0';
            rest++;
        }
        for (char *item = fw_next_cell(&rest, ','); item; item = fw_next_cell(&rest, ',')) {
            FW_TRY(FW_RESERVE(app->pool, *items, *count + 1));
            (*items)[*count] = item;
            *count += *item != '\0';
        }
    }
    return FW_OK;
}

const char *cli_first_given(const cli *app, const char *names) {
    for (size_t at = 0; at < app->argument_count; at++) {
        if (fw_is_one_of(names, app->arguments[at].option->name)) {
            return app->arguments[at].option->name;
        }
    }
    return NULL;
}

fw_status cli_exclusive(cli *app, const char *names, const char *other) {
    const char *name = cli_first_given(app, names);
    if (name && cli_flag(app, other)) {
        return CLI_FAIL(app, "--%s and --%s cannot be combined; give one of them", name, other);
    }
    return FW_OK;
}

fw_status cli_requires(cli *app, const char *names, const char *other) {
    const char *name = cli_first_given(app, names);
    if (name && !cli_flag(app, other)) {
        return CLI_FAIL(app, "--%s goes with --%s; give that too, or leave it out", name, other);
    }
    return FW_OK;
}
