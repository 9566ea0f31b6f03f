/* The guided method is iterative deepening, as in IDA* (Korf, 1985): raise the bound on the moves
 * until a depth-first search succeeds within it. The path is then made a move at a time, by asking
 * that search whether the target is within the moves that are left.
 *
 * In a huge lock with few dead codes nothing else would finish. But behind a long wall that search
 * visits the same codes for each bound and each question, and it never proves that there is no
 * path. So it races a breadth-first search, which catches up after each try, expands each code
 * once, and answers all further questions when it has finished. The whole cost is therefore a small
 * multiple of the codes that can be reached from the ends. */
#include "base/message.h"
#include "lock/bfs_hashed.h"
#include "lock/bounded_dfs.h"
#include "lock/dead.h"

enum {
    FIRST_BACKTRACKS = 256,
    LEAST_BFS_TURN = 1024, /* codes */
    /* Once a path is known to exist, the depth-first search is likelier to win, and gets so many
     * visits for each code of the other; more on many wheels, where codes take much memory. */
    TRACING_ODDS = 4
};

/* Visits that take some minutes. A count that passes the budget tries no formula that costs more.
 */
static const uint64_t COSTLIEST_FORMULA = UINT64_C(1) << 32;

typedef enum bfs_stage {
    BFS_RUNNING,
    BFS_FINISHED,
    BFS_DROPPED /* it passed the memory budget, and the other search goes on alone */
} bfs_stage;

typedef struct lock_race {
    fw_hashed_bfs bfs; /* `longest` is the number of moves, once that is known */
    fw_bounded_dfs dfs;
    bfs_stage stage;
    uint64_t bfs_visited;
    uint64_t head_start;  /* the depth-first search's visits until the moves were known */
    uint64_t most_visits; /* while counting: past so many, the formula is quicker */
} lock_race;

/* The `self` of the graph of shortest paths. */
typedef struct race_graph {
    const fw_lock *lock;
    lock_race *race;
} race_graph;

static fw_status make_race(fw_pool *pool, const fw_lock_query *query, race_graph **graph) {
    lock_race *race;
    FW_TRY(FW_NEW(pool, race, 1));
    FW_TRY(FW_NEW(pool, *graph, 1));
    *race = (lock_race){.bfs = fw_hashed_bfs_make(pool, query),
                        .dfs = fw_bounded_dfs_make(pool, query->lock),
                        .head_start = UINT64_MAX,
                        .most_visits = UINT64_MAX};
    **graph = (race_graph){query->lock, race};
    return FW_OK;
}

static uint64_t visits(const lock_race *race) {
    return race->dfs.visited + race->bfs_visited;
}

/* Runs the breadth-first search until it holds `codes`. What it proves goes to `result`, which is
 * NULL once the number of moves is known. */
static fw_status run_bfs(lock_race *race, uint64_t codes, fw_result *result) {
    fw_result turn = {.pool = fw_pool_make(race->dfs.pool->context),
                      .options.max_moves = result ? result->options.max_moves : 0};
    race->bfs.pause_at = codes;
    fw_status status = fw_hashed_bfs_run(&race->bfs, &turn);
    race->bfs_visited = fw_hashed_bfs_size(&race->bfs);
    FW_TRY(result ? fw_result_raise_bound(result, turn.at_least) : FW_OK);
    if (status == FW_OK) {
        race->stage = BFS_FINISHED;
        fw_bounded_dfs_forget(&race->dfs);
        return result && turn.outcome == FW_NONE ? fw_result_none(result, "%s", turn.reason)
                                                 : FW_OK;
    }
    if (status == FW_ERROR_LIMIT && race->bfs_visited <= codes) {
        race->stage = BFS_DROPPED;
        fw_hashed_bfs_clear(&race->bfs);
    }
    return fw_lacked_memory(turn.pool.context, status) ? FW_OK : status;
}

/* Resuming costs a step for each layer, so a turn adds at least a quarter to the codes. */
static fw_status catch_up(lock_race *race, fw_result *result) {
    uint64_t early = FW_MIN(race->dfs.visited, race->head_start);
    uint64_t odds = FW_MAX(TRACING_ODDS, race->dfs.lock->wheel_count / TRACING_ODDS);
    uint64_t due = early + (race->dfs.visited - early) / odds;
    if (race->stage != BFS_RUNNING || due <= race->bfs_visited) {
        return FW_OK;
    }
    return run_bfs(race, due + FW_MAX(due / 4, LEAST_BFS_TURN), result);
}

/* Decides whether the target is within `moves` of a code. The verdict stays FW_UNDECIDED if the
 * breadth-first search finishes first, or raises the result's bound past `moves`. */
static fw_status decide(lock_race *race, const uint8_t *code, uint64_t moves, fw_result *result,
                        fw_verdict *verdict) {
    const uint8_t *target = race->bfs.query.ends[FW_BACKWARD];
    *verdict = FW_UNDECIDED;
    for (uint64_t backtracks = FIRST_BACKTRACKS; *verdict == FW_UNDECIDED; backtracks *= 2) {
        FW_TRY(catch_up(race, result));
        if (race->stage == BFS_FINISHED || (result && result->at_least > moves)) {
            break;
        }
        fw_status status = fw_bounded_dfs_try(&race->dfs, code, target, moves, backtracks, verdict);
        if (status == FW_ERROR_LIMIT && race->stage == BFS_RUNNING) {
            /* The two do not fit the budget together, so each gets all of it in turn. */
            fw_bounded_dfs_forget(&race->dfs);
            status = run_bfs(race, UINT64_MAX, result);
        }
        FW_TRY(status);
    }
    return FW_OK;
}

static fw_status find_moves(lock_race *race, fw_result *result) {
    const fw_lock_query *query = &race->bfs.query;
    uint64_t least = result->at_least;
    uint64_t step = fw_lock_length_step(query->lock);
    for (fw_verdict verdict = FW_UNDECIDED; verdict != FW_WITHIN && race->stage != BFS_FINISHED;) {
        uint64_t moves = result->at_least + (result->at_least - least) % step;
        FW_TRY(fw_result_raise_bound(result, moves));
        FW_TRY(decide(race, query->ends[FW_FORWARD], moves, result, &verdict));
        FW_TRY(verdict == FW_BEYOND ? fw_result_raise_bound(result, moves + step) : FW_OK);
    }
    race->bfs.longest = result->at_least;
    race->head_start = race->dfs.visited;
    return FW_OK;
}

/* Stops short if the breadth-first search finishes. */
static fw_status next_by_dfs(lock_race *race, const uint8_t *code, uint64_t left, size_t most,
                             fw_state_list *out) {
    const fw_lock *lock = race->dfs.lock;
    const uint8_t *target = race->bfs.query.ends[FW_BACKWARD];
    uint64_t distance = fw_code_distance(lock, code, target);
    uint8_t next[FW_MAX_WHEELS];
    fw_turn turn;
    for (size_t cursor = 0; most > 0 && fw_next_turn(lock, code, &cursor, &turn);) {
        if (fw_distance_after(lock, code, turn, target, distance) > left) {
            continue;
        }
        memcpy(next, code, lock->wheel_count);
        next[turn.wheel] = turn.notch;
        fw_verdict verdict = FW_BEYOND;
        FW_TRY(fw_spend(out->pool->context, fw_code_work(lock)));
        FW_TRY(fw_is_dead(lock, next) ? FW_OK : decide(race, next, left, NULL, &verdict));
        FW_TRY(verdict == FW_WITHIN ? fw_state_push(out, next) : FW_OK);
        most -= verdict == FW_WITHIN;
    }
    return FW_OK;
}

static fw_status next_codes(const void *user, const void *state, uint64_t step, size_t most,
                            fw_state_list *out) {
    lock_race *race = ((const race_graph *)user)->race;
    if (race->stage != BFS_FINISHED) {
        if (race->most_visits != UINT64_MAX &&
            (race->stage == BFS_DROPPED || visits(race) > race->most_visits)) {
            return FW_FAIL(out->pool->context, FW_ERROR_LIMIT,
                           "the count needs more than the memory budget of %s",
                           fw_size_text(fw_memory_budget(out->pool->context)).text);
        }
        size_t before = out->count;
        FW_TRY(next_by_dfs(race, state, race->bfs.longest - step - 1, most, out));
        if (race->stage != BFS_FINISHED) {
            return FW_OK;
        }
        out->count = before;
    }
    return fw_hashed_bfs_next(&race->bfs, state, step, most, out);
}

/* A finished race no longer changes, so walks share it. Otherwise each runs one of its own. */
static fw_status fork_race(const void *user, fw_pool *pool, const void **own) {
    const lock_race *race = ((const race_graph *)user)->race;
    if (race->stage == BFS_FINISHED) {
        return FW_OK;
    }
    race_graph *graph;
    FW_TRY(make_race(pool, &race->bfs.query, &graph));
    graph->race->bfs.longest = race->bfs.longest;
    graph->race->head_start = 0;
    *own = graph;
    return FW_OK;
}

static void free_searches(lock_race *race) {
    fw_bounded_dfs_forget(&race->dfs);
    if (race->stage != BFS_FINISHED) {
        fw_hashed_bfs_clear(&race->bfs);
    }
}

/* The formula's cost follows the dead codes in the way, and is known beforehand. That of visiting
 * every code on a shortest path is not, so visiting gets as long as the formula would take. */
static fw_status count_paths(lock_race *race, fw_result *result) {
    uint64_t cost;
    FW_TRY(fw_lock_formula_cost(result, &race->bfs.query, &cost));
    uint64_t most_visits = race->most_visits = visits(race) + cost;
    fw_status status = fw_count_paths(result);
    if (!fw_lacked_memory(result->pool.context, status) ||
        (visits(race) <= most_visits && cost > COSTLIEST_FORMULA)) {
        return status;
    }
    free_searches(race);
    return fw_lock_count_by_formula(result, &race->bfs.query, SIZE_MAX);
}

static fw_status run_race(race_graph *graph, fw_result *result) {
    lock_race *race = graph->race;
    FW_TRY(find_moves(race, result));
    if (result->outcome == FW_NONE) {
        return FW_OK;
    }
    fw_shortest shortest = fw_lock_shortest(graph, race->bfs.query.ends[FW_FORWARD]);
    shortest.next = next_codes;
    shortest.fork = fork_race;
    bool count = result->options.count;
    result->options.count = false;
    fw_status status = fw_result_trace(result, &shortest);
    result->options.count = count;
    return status == FW_OK && count && !result->count ? count_paths(race, result) : status;
}

fw_status fw_lock_guided(fw_result *result, fw_pool *work, const fw_lock_query *query) {
    result->method = "guided by the wheels' distances";
    race_graph *graph;
    FW_TRY(make_race(work, query, &graph));
    fw_status status = run_race(graph, result);
    result->visited += visits(graph->race);
    free_searches(graph->race);
    return status;
}
