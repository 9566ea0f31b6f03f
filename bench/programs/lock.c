/* Times the lock beside a plain array search and a plain two-sided one. Every contender starts from
 * the dead codes as text. Usage: lock WHEELS DEAD QUERIES random|far */
#include <string.h>

#include "base/hash.h"
#include "fewest/lock.h"
#include "usage.h"

enum {
    DEAD = 3,
    ROUNDS = 7
};

typedef struct puzzle {
    size_t wheels;
    uint32_t codes;
    const char **dead;
    size_t dead_count;
    char target[16];
} puzzle;

/* The peers' arrays are made once, outside the timing. */
static uint8_t *seen;
static uint32_t *queues[2];
static fw_context *context;

static inline uint32_t number_of(const char *text, size_t wheels) {
    uint32_t number = 0;
    for (size_t wheel = 0; wheel < wheels; wheel++) {
        number = number * 10 + (uint32_t)(text[wheel] - '0');
    }
    return number;
}

/* Inlined with a constant number of wheels, as a program for one lock would have it. */
static inline __attribute__((always_inline)) int plain(const puzzle *task, size_t wheels,
                                                       bool two_sided) {
    memset(seen, 0, task->codes);
    for (size_t at = 0; at < task->dead_count; at++) {
        seen[number_of(task->dead[at], wheels)] = DEAD;
    }
    uint32_t target = number_of(task->target, wheels);
    if (seen[0] || seen[target] || target == 0) {
        return seen[0] || seen[target] ? -1 : 0;
    }
    size_t head[2] = {0, 0};
    size_t tail[2] = {1, 1};
    queues[0][0] = 0;
    queues[1][0] = target;
    seen[0] = 1;
    seen[target] = 2;
    for (int moves = 1; head[0] < tail[0] && head[1] < tail[1]; moves++) {
        size_t side = two_sided && tail[1] - head[1] < tail[0] - head[0];
        uint32_t *queue = queues[side];
        size_t end = tail[side];
        for (size_t at = head[side]; at < tail[side]; at++) {
            uint32_t code = queue[at];
            uint32_t rest = code;
            for (uint32_t wheel = 0, unit = 1; wheel < wheels; wheel++, unit *= 10, rest /= 10) {
                uint32_t next[] = {rest % 10 == 9 ? code - 9 * unit : code + unit,
                                   rest % 10 == 0 ? code + 9 * unit : code - unit};
                for (size_t way = 0; way < 2; way++) {
                    if (seen[next[way]] == 0) {
                        seen[next[way]] = (uint8_t)(side + 1);
                        queue[end++] = next[way];
                    } else if (seen[next[way]] == 2 - side) {
                        return moves;
                    }
                }
            }
        }
        head[side] = tail[side];
        tail[side] = end;
    }
    return -1;
}

static int one_sided(const puzzle *task) {
    return task->wheels == 4 ? plain(task, 4, false) : plain(task, 8, false);
}

static int two_sided(const puzzle *task) {
    return task->wheels == 4 ? plain(task, 4, true) : plain(task, 8, true);
}

static int ours(const puzzle *task, fw_search_options options) {
    fw_lock_options about = {.struct_size = sizeof about,
                             .wheels = task->wheels,
                             .dead = task->dead,
                             .dead_count = task->dead_count};
    fw_lock *lock;
    fw_result *result;
    options.struct_size = sizeof options;
    insist(fw_lock_create(context, &about, &lock) == FW_OK, "making the lock");
    insist(fw_lock_search(context, lock, NULL, task->target, &options, &result) == FW_OK, "search");
    int moves = (int)fw_result_moves(result);
    fw_result_free(result);
    fw_lock_free(lock);
    return moves;
}

static int automatic(const puzzle *task) {
    return ours(task, (fw_search_options){0});
}

static int bitsets(const puzzle *task) {
    return ours(task, (fw_search_options){.method = FW_METHOD_TWO_SIDED});
}

static void spell(uint32_t code, size_t wheels, char *text) {
    for (size_t wheel = wheels; wheel-- > 0; code /= 10) {
        text[wheel] = (char)('0' + code % 10);
    }
}

/* The dead codes are distinct, and the ends are not among them. */
static void set_puzzle(puzzle *task, char *texts, bool far, uint64_t *random) {
    uint32_t target = far ? (task->codes - 1) / 9 * 5 : (uint32_t)(fw_random(random) % task->codes);
    spell(target, task->wheels, task->target);
    memset(seen, 0, task->codes);
    seen[0] = seen[target] = DEAD;
    for (size_t at = 0; at < task->dead_count;) {
        uint32_t code = (uint32_t)(fw_random(random) % task->codes);
        if (!seen[code]) {
            seen[code] = DEAD;
            spell(code, task->wheels, texts + at * (task->wheels + 1));
            task->dead[at] = texts + at * (task->wheels + 1);
            at++;
        }
    }
}

static const struct {
    const char *name;
    int (*solve)(const puzzle *task);
} CONTENDERS[] = {
    {"plain", one_sided}, {"two_sided", two_sided}, {"auto", automatic}, {"bitsets", bitsets}};
enum {
    COUNT = sizeof CONTENDERS / sizeof *CONTENDERS
};

/* Each query is a new puzzle, so that no branch predictor can learn it. */
static void time_round(puzzle *task, char *texts, size_t queries, bool far, double *seconds) {
    uint64_t random = 1;
    for (size_t query = 0; query < queries; query++) {
        set_puzzle(task, texts, far, &random);
        int moves[COUNT];
        for (size_t at = 0; at < COUNT; at++) {
            double start = seconds_now();
            moves[at] = CONTENDERS[at].solve(task);
            seconds[at] += (seconds_now() - start) / (double)queries;
            insist(moves[at] == moves[0], "the same number of moves");
        }
    }
}

int main(int argc, char **argv) {
    insist(argc == 5, "four arguments");
    puzzle task = {.wheels = strtoul(argv[1], NULL, 10), .dead_count = strtoul(argv[2], NULL, 10)};
    size_t queries = strtoul(argv[3], NULL, 10);
    insist(task.wheels == 4 || task.wheels == 8, "4 or 8 wheels");
    task.codes = task.wheels == 4 ? 10000 : 100000000;
    task.dead = zeroed(task.dead_count, sizeof *task.dead);
    char *texts = zeroed(task.dead_count, task.wheels + 1);
    seen = zeroed(task.codes, 1);
    queues[0] = zeroed(task.codes, sizeof **queues);
    queues[1] = zeroed(task.codes, sizeof **queues);
    context = context_with_threads(1);
    double best[COUNT];
    for (size_t round = 0; round < (queries > 1 ? ROUNDS : 2); round++) {
        double seconds[COUNT] = {0};
        time_round(&task, texts, queries, strcmp(argv[4], "far") == 0, seconds);
        for (size_t at = 0; at < COUNT; at++) {
            best[at] = round == 0 || seconds[at] < best[at] ? seconds[at] : best[at];
        }
    }
    for (size_t at = 0; at < COUNT; at++) {
        printf("%s\"%s\":%g", at ? "," : "{", CONTENDERS[at].name, best[at]);
    }
    double start = seconds_now();
    int moves = ours(&task, (fw_search_options){.count = true});
    double counting = seconds_now() - start;
    usage bytes = {0};
    fw_context_free(context);
    context = context_counting(&bytes);
    insist(bitsets(&task) == moves, "the same number of moves when counting");
    printf(",\"count\":%g,\"bytes\":%zu}\n", counting, bytes.peak);
    fw_context_free(context);
    free(texts);
    free(task.dead);
    return 0;
}
