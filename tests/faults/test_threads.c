/* Every path that starts threads, on the least work that has tasks to share. Each gives one
 * thread's answer on three threads, when some or all cannot be started, and after a fault. The
 * slowest cases are thinned, and try a sample of their allocations. */
#include <errno.h>
#include <sched.h>
#include <stdatomic.h>

#include "base/workers.h"
#include "scripts.h"
#include "unit.h"

enum {
    THREADS = 3,
    EAGERNESS = 64, /* threads are started for so many times less work than would pay */
    MOST_KINDS = 16
};

typedef fw_status task_function(void *user, size_t worker, size_t task);

typedef struct thread_log {
    size_t refusal_period; /* one start in this many fails; or 0 */
    size_t starts;
    task_function *kinds[MOST_KINDS]; /* those of which two ran at once */
    size_t kind_count;
} thread_log;

static thread_log seen;

typedef struct meeting {
    const fw_tasks *tasks;
    atomic_size_t begun;
} meeting;

/* A short job may end before a second thread has been scheduled. So the first task waits for the
 * second, in a way that ThreadSanitizer does not take for synchronising them. */
static fw_status meet_and_run(void *user, size_t worker, size_t task) {
    meeting *place = user;
    atomic_fetch_add_explicit(&place->begun, 1, memory_order_relaxed);
    while (atomic_load_explicit(&place->begun, memory_order_relaxed) < 2) {
        sched_yield();
    }
    return place->tasks->run(place->tasks->user, worker, task);
}

static void log_kind(task_function *kind) {
    size_t at = 0;
    REQUIRE(seen.kind_count < MOST_KINDS);
    for (seen.kinds[seen.kind_count] = kind; seen.kinds[at] != kind;) {
        at++;
    }
    seen.kind_count += at == seen.kind_count;
}

static bool tasks_meet; /* only while no thread or task can fail to begin */

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap gives these their names */
int __real_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *user);
fw_status __real_fw_run_tasks(fw_context *context, const fw_tasks *tasks);
size_t __real_fw_workers_for(fw_context *context, uint64_t work, uint64_t share);

size_t __wrap_fw_workers_for(fw_context *context, uint64_t work, uint64_t share) {
    return __real_fw_workers_for(context, work, share / EAGERNESS);
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *user) {
    seen.starts++;
    bool refused = seen.refusal_period != 0 && seen.starts % seen.refusal_period == 0;
    return refused ? EAGAIN : __real_pthread_create(thread, attributes, run, user);
}

fw_status __wrap_fw_run_tasks(fw_context *context, const fw_tasks *tasks) {
    meeting place = {.tasks = tasks};
    fw_tasks wrapped = *tasks;
    if (tasks_meet && tasks->workers > 1 && tasks->count > 1) {
        log_kind(tasks->run);
        wrapped.run = meet_and_run;
        wrapped.user = &place;
    }
    return __real_fw_run_tasks(context, &wrapped);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static uint64_t answer_on(size_t threads, size_t refusal_period, trial plan) {
    plan.settings.threads = threads;
    fw_context *context = context_with(plan.settings);
    seen = (thread_log){.refusal_period = refusal_period};
    tasks_meet = refusal_period == 0;
    uint64_t answer = answer_of(plan.run, context, plan.user);
    tasks_meet = false;
    seen.refusal_period = 0;
    fw_context_free(context);
    assert_int_equal(seen.starts > 0, threads > 1);
    return answer;
}

/* Under ThreadSanitizer a run is slow, and only a fault among the workers could show a race. A
 * case need not have one: its workers may allocate nothing, or leave the caller no task. */
static void try_faults(trial plan) {
#if defined(RACES_ONLY)
    plan.among_workers = true;
    plan.thinning = 1;
#endif
    plan.settings.threads = THREADS;
    assert_true(try_each_fault(REFUSED_BLOCK, plan) > 0 || plan.among_workers);
    plan.thinning = 1;
    assert_true(try_each_fault(CANCELLED_POLL, plan) > 0 || plan.among_workers);
}

/* `kinds` is the number of different task functions that the case is there to run on threads. */
static void check_threads(trial plan, size_t kinds) {
    uint64_t expected = answer_on(1, 0, plan);
    assert_int_equal(answer_on(THREADS, 0, plan), expected);
    assert_in_range(seen.kind_count, kinds, MOST_KINDS);
    assert_int_equal(answer_on(THREADS, 1, plan), expected);
    assert_int_equal(answer_on(THREADS, 2, plan), expected);
    try_faults(plan);
}

TEST(lock_layers) {
    lock_case chosen = {
        "1000012", {"0000001"}, .options = {.method = FW_METHOD_TWO_SIDED, .count = true}};
    check_threads((trial){lock_script, .user = &chosen}, 1);
}

static void check_field(field_case chosen, size_t kinds) {
    check_threads((trial){field_script, .user = &chosen}, kinds);
}

TEST(sweeps) {
    check_field((field_case){{64, 130}, FW_U32, .nearest = true}, 1);
    check_field((field_case){{8, 8, 130}, FW_U16, .nearest = true}, 1);
    check_field((field_case){{64, 130}, FW_F32, .options.metric = FW_OCTILE}, 1);
}

static void check_thinned_field(field_case chosen, size_t kinds) {
    check_threads((trial){field_script, .user = &chosen, .thinning = 2}, kinds);
}

/* A wavefront, slabs, windows and a line. A survey is a second kind of task. */
TEST(sweeps_on_more_than_two_threads) {
    check_thinned_field((field_case){{64, 200}, FW_U32, .nearest = true}, 1);
    check_thinned_field((field_case){{400, 32}, FW_U32, .nearest = true}, 2);
    check_thinned_field((field_case){{2, 34000}, FW_U32, .nearest = true}, 1);
    check_thinned_field((field_case){{1, 66000}, FW_F32, .options.labels = true}, 2);
}

TEST(bands) {
    check_field((field_case){{300, 130}, .type = FW_U32}, 2);
    check_field((field_case){{32, 8, 130}, FW_U16, .options.metric = FW_CHESSBOARD}, 2);
    check_field(
        (field_case){{24, 8, 48}, FW_F32, .options = {.metric = FW_EUCLIDEAN, .labels = true}}, 2);
}

TEST(euclidean_fields) {
    field_case labelled = {
        {2, 2, 33000}, FW_F32, .nearest = true, {.metric = FW_EUCLIDEAN, .labels = true}};
    check_field((field_case){{2, 2, 66000}, FW_F32, .options.metric = FW_EUCLIDEAN}, 3);
    check_threads((trial){field_script, .user = &labelled, .thinning = 4}, 2);
}

TEST(batches_and_borders) {
    fw_distance_options batch = {.metric = FW_EUCLIDEAN, .axes = (size_t[]){1, 2}, .axis_count = 2};
    check_thinned_field((field_case){{4, 40, 40}, FW_F32, .options = batch}, 1);
    check_thinned_field((field_case){{1100, 130}, FW_U32, .options.border = true}, 1);
}

TEST(lengths_of_routes) {
    route_case chosen = {.side = 60, .pairs = 40, .rules.metric = FW_OCTILE};
    check_threads((trial){route_script, .user = &chosen}, 1);
}

TEST(hash_sets) {
    maze *graph = maze_make((maze_shape){12000, 12, 12000, .walls = true, .state_size = 4});
    space_case chosen = space_in(graph, 0, FW_STORE_HASHED);
    fw_context_options small_chunks = {.memory = 64 << 20};
    check_threads((trial){explore_script, &chosen, small_chunks, .thinning = 8}, 2);
    maze_free(graph);
}

TEST(ranked_tables) {
    maze *graph = maze_make((maze_shape){70000, 6, 70000, true, true, true, 4});
    space_case by_moves = space_in(graph, WITH_BACK | WITH_MOVES, FW_STORE_RANKED);
    space_case by_states = space_in(graph, WITH_BACK | WITH_RANKS, FW_STORE_RANKED);
    check_threads((trial){explore_script, .user = &by_moves}, 1);
    check_threads((trial){path_script, .user = &by_states, .thinning = 8}, 1);
    by_moves.space.rank_count = 1 << 23; /* so that layers are listed, and then swept on threads */
    check_threads((trial){explore_script, .user = &by_moves}, 3);
    maze_free(graph);
}

TEST(puzzles) {
    puzzle_case chosen = {{.builtin = "tiles:3x3"}, .store = FW_STORE_RANKED};
    check_threads((trial){puzzle_script, .user = &chosen, .thinning = 1}, 1);
    puzzle_case deep = {
        {.builtin = "cube3"}, "R U2 F' L D B2 R' F U' L2", .options = {.method = FW_METHOD_GUIDED}};
    check_threads((trial){solver_script, .user = &deep, .thinning = 1}, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lock_layers),
        cmocka_unit_test(sweeps),
        cmocka_unit_test(bands),
        cmocka_unit_test(euclidean_fields),
        cmocka_unit_test(batches_and_borders),
        cmocka_unit_test(lengths_of_routes),
        cmocka_unit_test(hash_sets),
        cmocka_unit_test(ranked_tables),
        cmocka_unit_test(puzzles),
        cmocka_unit_test(sweeps_on_more_than_two_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
