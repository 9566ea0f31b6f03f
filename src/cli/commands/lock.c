#include "fewest/lock.h"

#include <string.h>

#include "base/utf8.h"
#include "cli/batch.h"
#include "cli/print.h"
#include "formats/list.h"

static const cli_option OPTIONS[] = {
    {.name = "from", .value = "CODE", .help = "the start (default: each wheel's first symbol)"},
    {.name = "dead", .value = "A,B,...", .help = "dead codes", .repeatable = true},
    {.name = "dead-file", .value = "FILE", .help = "more dead codes, from a file"},
    {.name = "alphabet",
     .value = "SYMBOLS",
     .help =
         "a wheel's symbols in order, such as ACGT or a-z (default: 0-9); once, or once a wheel",
     .repeatable = true},
    {.name = "method",
     .value = "auto|one-sided|two-sided|guided",
     .help = "how to search; the answer is the same"},
    {0},
};

typedef struct job {
    cli *app;
    cli_path_request request;
    fw_lock_options options;
    fw_list file;      /* its codes come first in options.dead */
    fw_lock *lock;     /* of options.wheels */
    fw_lock *stricter; /* with the last query's own dead codes too */
} job;

static bool is_range(const char *text) {
    static const char *const KINDS[] = {"09", "az", "AZ"};
    for (size_t kind = 0; text[0] && text[1] == '-' && kind < FW_COUNT_OF(KINDS); kind++) {
        if (KINDS[kind][0] <= text[0] && text[0] < text[2] && text[2] <= KINDS[kind][1]) {
            return true;
        }
    }
    return false;
}

/* Writes out ranges such as a-z. */
static fw_status spell_out(fw_pool *pool, const char *text, const char **alphabet) {
    char *out;
    FW_TRY(FW_NEW_ZEROED(pool, out, strlen(text) * 9 + 1)); /* three bytes give at most 26 */
    *alphabet = out;
    while (*text) {
        size_t last = is_range(text) ? 2 : 0;
        for (int symbol = (unsigned char)text[0]; symbol <= (unsigned char)text[last]; symbol++) {
            *out++ = (char)symbol;
        }
        text += last + 1;
    }
    return FW_OK;
}

static fw_status read_alphabets(job *self) {
    const char **alphabets;
    size_t count = 0;
    FW_TRY(FW_NEW(self->app->pool, alphabets, self->app->argument_count + 1));
    for (const char *text; (text = cli_nth_value(self->app, "alphabet", count)); count++) {
        FW_TRY(spell_out(self->app->pool, text, &alphabets[count]));
    }
    self->options = (fw_lock_options){
        .struct_size = sizeof self->options, .alphabets = alphabets, .alphabet_count = count};
    return FW_OK;
}

static bool has_digits_only(const fw_lock_options *options) {
    for (size_t at = 0; at < options->alphabet_count; at++) {
        if (options->alphabets[at][strspn(options->alphabets[at], "0123456789")]) {
            return false;
        }
    }
    return true;
}

static fw_status read_dead(job *self) {
    cli *app = self->app;
    fw_list *file = &self->file;
    if (cli_flag(app, "dead-file")) {
        fw_text text;
        FW_TRY(fw_text_read(app->pool, cli_value(app, "dead-file"), &text));
        FW_TRY(fw_parse_codes(app->pool, &text, has_digits_only(&self->options), file));
    }
    const char **listed;
    size_t count;
    FW_TRY(cli_list(app, "dead", &listed, &count));
    FW_TRY(FW_RESERVE(app->pool, file->items, file->count + count));
    for (size_t at = 0; at < count; at++) {
        file->items[file->count + at] = listed[at];
    }
    self->options.dead = file->items;
    self->options.dead_count = file->count + count;
    return FW_OK;
}

/* The library numbers a bad dead code; the user needs its file and line. */
static fw_status explain_refusal(const job *self) {
    fw_context *context = self->app->context;
    fw_lock_options bare = self->options;
    bare.dead_count = 0;
    fw_lock *lock;
    FW_TRY(fw_lock_create(context, &bare, &lock));
    size_t at = 0;
    while (at < self->options.dead_count &&
           fw_lock_check(context, lock, self->options.dead[at]) == FW_OK) {
        at++;
    }
    fw_lock_free(lock);
    if (at < self->file.count) {
        fw_list_locate(context, &self->file, at);
    } else {
        fw_locate_error(context, "--dead");
    }
    return FW_ERROR_ARGUMENT;
}

static fw_status fit_lock(job *self, const char *target) {
    size_t wheels = fw_utf8_length(target);
    if (wheels == 0 || wheels == SIZE_MAX) {
        return CLI_FAIL(self->app, "the target is %s", wheels ? "not UTF-8" : "empty");
    }
    if (self->lock && self->options.wheels == wheels) {
        return FW_OK;
    }
    fw_lock_free(self->lock);
    self->options.wheels = wheels;
    fw_status status = fw_lock_create(self->app->context, &self->options, &self->lock);
    return status == FW_ERROR_ARGUMENT ? explain_refusal(self) : status;
}

static fw_status solve(void *user, const cli_query *query, fw_result **result) {
    job *self = user;
    fw_context *context = self->app->context;
    fw_lock_free(self->stricter);
    self->stricter = NULL;
    FW_TRY(fit_lock(self, query->to));
    if (query->dead_count > 0) {
        fw_lock_options options = {.struct_size = sizeof options,
                                   .dead = query->dead,
                                   .dead_count = query->dead_count,
                                   .base = self->lock};
        FW_TRY(fw_lock_create(context, &options, &self->stricter));
    }
    return fw_lock_search(context, self->stricter ? self->stricter : self->lock, query->from,
                          query->to, &self->request.search, result);
}

static fw_status run(cli *app) {
    job self = {.app = app};
    cli_query query = {.from = cli_value(app, "from"), .to = app->operands[0]};
    if (!query.to && !cli_flag(app, "batch")) {
        return CLI_FAIL(app, "lock needs a TARGET, such as 0202, or --batch");
    }
    FW_TRY(cli_read_path_request(app, &self.request));
    FW_TRY(read_alphabets(&self));
    FW_TRY(cli_answer_if_limit(app, read_dead(&self)));
    fw_status status = cli_answer_queries(app, &self.request, &query, solve, &self);
    if (status == FW_OK && self.file.note) {
        cli_note("%s: %s", self.file.name, self.file.note);
    }
    fw_lock_free(self.stricter);
    fw_lock_free(self.lock);
    return status;
}

const cli_command cli_lock_command = {
    .name = "lock",
    .operands = "TARGET",
    .most_operands = 1,
    .summary = "open a combination lock past dead codes",
    .details = "Finds the fewest moves from the start to TARGET, whose length is the number of "
               "wheels. One move turns one wheel one notch, wrapping round. A dead code cannot be "
               "stood on, so a dead start or target means no path.",
    .examples = "fewest lock 0202 --dead 0201,0101,0102,1212,2002\n"
                "fewest lock 5555 --count\n"
                "fewest lock 0202 --method one-sided --stats\n"
                "fewest lock cab --alphabet abcd --from add --all",
    .options = {OPTIONS, cli_path_options},
    .run = run,
};
