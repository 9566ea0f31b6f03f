#include "cli/batch/queries.h"

#include <string.h>

#include "cli/output/print.h"
#include "cli/process.h"
#include "formats/notes.h"
#include "formats/text/json.h"
#include "formats/text/pasted.h"

#define KEYS "from|to|dead"

enum {
    FROM,
    TO,
    DEAD,
    MOST_NOTES = 8
};

typedef struct batch_reader {
    fw_pool *pool;
    json_t *values[DEAD + 1]; /* of the current line */
    fw_notes unused;          /* the keys that have had a note */
} batch_reader;

/* A string or a list under another key may be a misspelt start or dead code. */
static fw_status record_unused(batch_reader *self, const fw_text *text, const char *key) {
    bool silent =
        !strchr("\"[", *text->rest) || fw_is_one_of("id", key) || self->unused.count == MOST_NOTES;
    for (size_t at = 0; at < self->unused.count; at++) {
        silent |= strcmp(self->unused.items[at], key) == 0;
    }
    return silent ? FW_OK : fw_add_note(self->pool, &self->unused, "%s", key);
}

static fw_status read_member(void *user, fw_text *text, const char *key, char *end) {
    batch_reader *self = user;
    int place = cli_index_in(KEYS, key);
    if (place < 0) {
        return record_unused(self, text, key);
    }
    if (self->values[place]) {
        return FW_TEXT_FAIL(text, "the key '%s' is given twice", key);
    }
    return fw_json_parse(text, end, &self->values[place]);
}

static fw_status read_query(fw_pool *pool, json_t *const *values, cli_query *query) {
    for (size_t place = FROM; place <= DEAD; place++) {
        if (!values[place] || json_is_null(values[place])) {
            continue;
        }
        if (place == DEAD) {
            FW_TRY(fw_json_strings(pool, values[DEAD], "dead", &query->dead, &query->dead_count));
        } else if (!(*(place == TO ? &query->to : &query->from) =
                         json_string_value(values[place]))) {
            return FW_REFUSE(pool->context, "%s must be a string in quotes",
                             place == TO ? "to" : "from");
        }
    }
    return query->to ? FW_OK : FW_REFUSE(pool->context, "the query lacks \"to\"");
}

static fw_status read_members(batch_reader *self, fw_text *line) {
    if (line->rest[0] != '{' || line->rest[strlen(line->rest) - 1] != '}') {
        return FW_TEXT_FAIL(
            line,
            "a batch has one JSON object a line, such as {\"to\":\"0202\"}, and nothing else");
    }
    return fw_json_visit_only(line, read_member, self);
}

static fw_status parse_line(batch_reader *self, fw_text line) {
    bool stray = strchr(line.rest, FW_STRAY_BYTE);
    fw_status status = read_members(self, &line);
    if (status == FW_ERROR_ARGUMENT && stray) {
        return FW_TEXT_FAIL(&line, "this line is not UTF-8 text; save the file as UTF-8, or name "
                                   "its encoding with --encoding");
    }
    return status;
}

static fw_status solve_line(batch_reader *self, fw_text line, cli_query query, cli_solver *solve,
                            void *user, fw_result **result) {
    fw_pool pool = fw_pool_make(line.context);
    size_t noted = self->unused.count;
    fw_status status = parse_line(self, line);
    if (status == FW_OK) {
        status = read_query(&pool, self->values, &query);
        if (status == FW_ERROR_ARGUMENT && !self->values[TO] && !query.to &&
            noted < self->unused.count) {
            fw_set_error(line.context, "the query lacks \"to\", and has the unknown key '%s'",
                         self->unused.items[noted]);
        }
        status = status == FW_OK ? solve(user, &query, result) : status;
        if (status != FW_OK) {
            fw_text_locate(&line);
        }
    }
    for (size_t place = FROM; place <= DEAD; place++) {
        json_decref(self->values[place]);
        self->values[place] = NULL;
    }
    self->unused.count = status == FW_OK ? self->unused.count : noted; /* an error stands alone */
    for (; noted < self->unused.count; noted++) {
        cli_note("%s:%zu: the key '%s' is not from, to or dead, so it is not used", line.name,
                 line.line, self->unused.items[noted]);
    }
    return fw_pool_finish(&pool, status);
}

static void print_error(cli *app, size_t line) {
    cli_clear_progress();
    printf("{\"outcome\":\"error\",\"moves\":null,\"line\":%zu,\"error\":", line);
    cli_print_json_string(fw_context_error(app->context));
    puts("}");
    cli_note_cause("", fw_context_error(app->context));
}

fw_status cli_answer_queries(cli *app, const cli_path_settings *settings, const cli_query *defaults,
                             cli_solver *solve, void *user) {
    fw_result *result;
    if (!cli_flag(app, "batch")) {
        FW_TRY(cli_answer_if_limit(app, solve(user, defaults, &result)));
        return cli_print_path_answer(app, settings, result);
    }
    app->json = true;
    fw_text text;
    FW_TRY(fw_text_read_records(app->pool, cli_value(app, "batch"), cli_value(app, "encoding"),
                                &text));
    batch_reader reader = {.pool = app->pool};
    bool bad = false;
    bool stopped = false;
    for (char *line = fw_next_filled_line(&text); line; line = fw_next_filled_line(&text)) {
        FW_TRY(fw_poll(app->context, "queries", text.line, 0));
        fw_text record = text;
        fw_normalise_pasted(line, FW_PASTED_RECORD);
        record.rest = fw_trim(line);
        if (*record.rest == '\0') { /* it held only markup */
            continue;
        }
        fw_status status = solve_line(&reader, record, *defaults, solve, user, &result);
        if (status == FW_ERROR_ARGUMENT || status == FW_ERROR_LIMIT) {
            print_error(app, text.line);
        } else {
            FW_TRY(status);
            stopped = stopped || fw_result_outcome(result) == FW_LIMIT;
            FW_TRY(cli_print_path_answer(app, settings, result));
        }
        bad = bad || status == FW_ERROR_ARGUMENT;
        stopped = stopped || status == FW_ERROR_LIMIT;
    }
    app->exit_status = bad ? CLI_BAD_INPUT : stopped ? CLI_LIMIT : CLI_ANSWERED;
    return FW_OK;
}
