/* The methods without walls give the same bytes on 1 to 16 threads, in each way that threads
 * share a grid, and keep more than two of them at work. Here any work is enough for a thread. */
#include <sched.h>
#include <stdatomic.h>

#include "base/workers.h"
#include "grid/array/view.h"
#include "specimen.h"
#include "unit.h"

enum {
    MOST_THREADS = 16
};

#if defined(RACES_ONLY)
#define ROUNDS(count) ((count) / 8)
#elif defined(FW_SANITIZED)
#define ROUNDS(count) ((count) / 4)
#else
#define ROUNDS(count) (count)
#endif

/* A short job may end before another thread has been scheduled. So the first tasks wait for each
 * other, in a way that ThreadSanitizer does not take for synchronising them. */
typedef struct meeting {
    const fw_tasks *tasks;
    size_t size;
    atomic_size_t begun;
} meeting;

static size_t
    last_at_once; /* the workers that met in the last run of tasks, which writes the field */

static bool may_cancel; /* then a task may never begin, so none waits for it */

static fw_status meet_and_run(void *user, size_t worker, size_t task) {
    meeting *place = user;
    atomic_fetch_add_explicit(&place->begun, 1, memory_order_relaxed);
    while (atomic_load_explicit(&place->begun, memory_order_relaxed) < place->size) {
        sched_yield();
    }
    return place->tasks->run(place->tasks->user, worker, task);
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap gives these their names */
fw_status __real_fw_run_tasks(fw_context *context, const fw_tasks *tasks);

size_t __wrap_fw_workers_for(fw_context *context, uint64_t work, uint64_t share) {
    (void)work;
    (void)share;
    return fw_threads(context);
}

fw_status __wrap_fw_run_tasks(fw_context *context, const fw_tasks *tasks) {
    meeting place = {tasks, .size = FW_MIN(tasks->workers, tasks->count)};
    fw_tasks wrapped = *tasks;
    wrapped.run = meet_and_run;
    wrapped.user = &place;
    last_at_once = place.size;
    return __real_fw_run_tasks(context, may_cancel ? tasks : &wrapped);
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* What a call leaves in the two outputs. */
typedef struct answer {
    fw_status status;
    void *bytes[2];
} answer;

/* Solves it, and spoils the outputs for the next call. An empty `expected` is filled in. */
static void solve_on(size_t threads, const specimen *made, answer *expected) {
    const laid_out *outputs[] = {&made->distances, &made->nearest};
    fw_context *context = context_with((fw_context_options){.threads = threads});
    fw_status status = specimen_solve(context, made);
    fw_context_free(context);
    bool first = !expected->bytes[0];
    expected->status = first ? status : expected->status;
    assert_int_equal(status, expected->status);
    if (first && status == FW_OK) {
        specimen_check(made, 1);
    }
    for (size_t at = 0; at < 2 && outputs[at]->block; at++) {
        size_t size = bytes_spanned(outputs[at]);
        if (first) {
            expected->bytes[at] = malloc(size);
            REQUIRE(expected->bytes[at]);
            memcpy(expected->bytes[at], outputs[at]->block, size);
        }
        assert_true(status != FW_OK || memcmp(expected->bytes[at], outputs[at]->block, size) == 0);
        memset(outputs[at]->block, 0x5A, size);
    }
}

static void free_both(specimen *made, answer *expected) {
    specimen_free(made);
    free(expected->bytes[0]);
    free(expected->bytes[1]);
}

/* A long run of like cells makes a thread depend on what lies far outside its share. */
static void clear_a_run(const specimen *made) {
    size_t first = random_below(made->cells);
    for (size_t at = first, end = first + random_below(made->cells); at < end; at++) {
        set_cell(&made->grid.array, at % made->cells, 1);
    }
}

/* Each size is drawn from `least` up to half as much again. Plain steps have a method of their own,
 * so they are asked for nearest sources. */
static void make_for_sweeps(specimen *made, size_t dims, const size_t *least) {
    size_t shape[FW_MAX_DIMS];
    for (size_t axis = 0; axis < dims; axis++) {
        shape[axis] = least[axis] + random_below(least[axis] / 2 + 1);
    }
    specimen_make_shaped(made, (fw_metric)random_below(FW_EUCLIDEAN), dims, shape);
    if (made->options.metric != FW_OCTILE && !made->options.nearest && dims > 1) {
        made->nearest = lay_out(FW_U32, dims, shape, false);
        made->options.nearest = &made->nearest.array;
    }
    if (random_below(2)) {
        clear_a_run(made);
    }
}

/* Each specimen is solved on one thread and on `counts` other numbers, which go round from 2 to 16.
 * All the threads must work at once, up to `busy` of them. */
static void check_shape(size_t dims, const size_t *least, size_t rounds, size_t counts,
                        size_t busy) {
    static size_t turn;
    for (size_t round = 0; round < rounds; round++) {
        specimen made;
        answer expected = {0};
        make_for_sweeps(&made, dims, least);
        solve_on(1, &made, &expected);
        for (size_t count = 0; count < counts; count++) {
            size_t threads = 2 + turn++ * 7 % (MOST_THREADS - 1);
            solve_on(threads, &made, &expected);
            assert_in_range(last_at_once, FW_MIN(threads, busy), threads);
        }
        free_both(&made, &expected);
    }
}

/* With nearest sources a case may go to a method that has only one task for so small a grid. */
static void check_bands(size_t dims, const size_t *shape, size_t rounds) {
    static const fw_metric METRICS[] = {FW_TAXICAB, FW_CHESSBOARD, FW_EUCLIDEAN, FW_EUCLIDEAN};
    for (size_t round = 0; round < rounds; round++) {
        specimen made;
        answer expected = {0};
        specimen_make_shaped(&made, METRICS[round % 4], dims, shape);
        made.options.nearest = round % 8 == 2 ? made.options.nearest : NULL;
        clear_a_run(&made);
        for (size_t threads = 1; threads <= MOST_THREADS; threads++) {
            solve_on(threads, &made, &expected);
            assert_in_range(last_at_once, made.options.nearest ? 1 : FW_MIN(threads, 3), threads);
        }
        free_both(&made, &expected);
    }
}

TEST(chunks_of_bands_give_the_same_bytes) {
    check_bands(2, (size_t[]){900, 20}, ROUNDS(32));
    check_bands(3, (size_t[]){70, 16, 17}, ROUNDS(32));
    check_bands(4, (size_t[]){20, 2, 3, 16}, ROUNDS(32));
}

/* Beyond two threads these bands keep their checkpoints in the output. The distances outgrow 8 bits
 * half way through a chunk, when some of that is written. */
TEST(bands_that_borrow_the_output_give_the_same_bytes) {
    const size_t shape[] = {900, 6, 40};
    for (size_t round = 0; round < 3; round++) {
        specimen made = {.cells = 900 * 6 * 40,
                         .grid = lay_out(FW_U8, 3, shape, false),
                         .distances = lay_out(FW_F32, 3, shape, false),
                         .options = {sizeof made.options,
                                     .metric = round < 2 ? (fw_metric)round : FW_EUCLIDEAN}};
        answer expected = {0};
        set_cell(&made.grid.array, random_below(made.cells / 10), 0);
        set_cell(&made.grid.array, made.cells - 1, 0);
        for (size_t threads = 1; threads < 8; threads += 2) {
            solve_on(threads, &made, &expected);
        }
        free_both(&made, &expected);
    }
}

TEST(a_wavefront_gives_the_same_bytes) {
    check_shape(2, (size_t[]){130, 130}, ROUNDS(16), 5, MOST_THREADS);
    check_shape(3, (size_t[]){10, 10, 10}, ROUNDS(16), 15, MOST_THREADS);
    check_shape(3, (size_t[]){128, 10, 8}, ROUNDS(16), 4, MOST_THREADS);
    check_shape(4, (size_t[]){6, 2, 3, 150}, ROUNDS(16), 4, MOST_THREADS);
}

TEST(slabs_give_the_same_bytes) {
    check_shape(2, (size_t[]){800, 3}, ROUNDS(24), 15, MOST_THREADS);
    check_shape(3, (size_t[]){1000, 2, 8}, ROUNDS(8), 4, MOST_THREADS);
}

TEST(windows_give_the_same_bytes) {
    check_shape(2, (size_t[]){4, 44000}, ROUNDS(8), 3, 3);
}

/* One thread keeps these rows whole, and three cut them into windows. */
TEST(a_halo_goes_round_the_end_of_a_wrapped_row) {
    for (size_t round = 0; round < ROUNDS(32); round++) {
        size_t shape[] = {2 + random_below(5), 4000 + random_below(700)};
        specimen made;
        answer expected = {0};
        specimen_make_shaped(&made, FW_OCTILE, 2, shape);
        made.options.wrap = true;
        made.options.signed_distance = round % 2;
        clear_a_run(&made);
        set_cell(&made.grid.array, (1 + random_below(shape[0] - 1)) * shape[1] - 3 + round % 6, 0);
        solve_on(1, &made, &expected);
        solve_on(3, &made, &expected);
        free_both(&made, &expected);
    }
}

TEST(a_line_gives_the_same_bytes) {
    check_shape(1, (size_t[]){170000}, ROUNDS(16), 3, 3);
}

/* The workers that wait for the caller's slices must not wait for ever. */
TEST(a_cancel_stops_a_wavefront_half_way) {
    const size_t shape[] = {1200, 1200};
    fw_array grid = fw_array_packed(&(uint8_t){0}, FW_U8, 2, shape);
    memset(grid.strides, 0, sizeof grid.strides);
    laid_out out = lay_out(FW_F32, 2, shape, false);
    fw_distance_options options = {sizeof options, FW_OCTILE, .wrap = true};
    long polls_left = 1;
    fw_context *context = context_with(
        (fw_context_options){.threads = 4, .cancel = cancel_later, .user = &polls_left});
    may_cancel = true;
    assert_fails(context, fw_distance(context, &grid, &options, &out.array), FW_ERROR_CANCELLED,
                 "cancelled");
    may_cancel = false;
    fw_context_free(context);
    free(out.block);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chunks_of_bands_give_the_same_bytes),
        cmocka_unit_test(bands_that_borrow_the_output_give_the_same_bytes),
        cmocka_unit_test(a_wavefront_gives_the_same_bytes),
        cmocka_unit_test(slabs_give_the_same_bytes),
        cmocka_unit_test(windows_give_the_same_bytes),
        cmocka_unit_test(a_halo_goes_round_the_end_of_a_wrapped_row),
        cmocka_unit_test(a_line_gives_the_same_bytes),
        cmocka_unit_test(a_cancel_stops_a_wavefront_half_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
