/* IDA* against meeting in the middle, and its lists of solutions against a search of all sequences.
 */
#include "fewest/solver.h"
#include "specimen.h"
#include "unit.h"

enum {
    LONGEST = 14,
    MOST_SEQUENCES = 3000
};

static fw_result *solve(fw_context *context, fw_solver *solver, const position *given,
                        fw_search_options options) {
    fw_result *result;
    options.struct_size = sizeof options;
    assert_ok(fw_solver_solve(context, solver, given->bytes, &options, &result));
    return result;
}

static void assert_same_answer(fw_result *one, fw_result *other) {
    assert_int_equal(fw_result_outcome(one), fw_result_outcome(other));
    assert_int_equal(fw_result_moves(one), fw_result_moves(other));
    for (int64_t step = 1; step <= fw_result_moves(one); step++) {
        assert_string_equal(fw_result_text(one, step), fw_result_text(other, step));
    }
    if (fw_result_count(other)) {
        assert_string_equal(fw_result_count(one), fw_result_count(other));
    }
    fw_result_free(one);
    fw_result_free(other);
}

/* Returns the fewest moves, or -1. IDA* alone cannot prove that there is no solution. */
static int64_t compare_methods(fw_context *context, fw_solver *solver, const position *given,
                               bool count) {
    fw_search_options meeting = {.method = FW_METHOD_TWO_SIDED, .count = count};
    fw_result *expected = solve(context, solver, given, meeting);
    int64_t moves = fw_result_moves(expected);
    fw_search_options deep = {.method = moves < 0 ? FW_METHOD_AUTO : FW_METHOD_GUIDED,
                              .count = count};
    assert_same_answer(solve(context, solver, given, deep), expected);
    return moves;
}

/* A depth-first search of every sequence of moves, which follows the list as it goes. */
typedef struct follower {
    const fw_puzzle *puzzle;
    fw_solutions *list;
    bool more;
    bool may_skip; /* a solution that is not shortest, for the sake of moves that commute */
    size_t length;
    position path[LONGEST + 1];
    const char *moves[LONGEST];
    size_t listed;
} follower;

static bool make_move(const follower *self, size_t step, size_t move, position *next) {
    const fw_space *space = fw_puzzle_space(self->puzzle);
    uint64_t state[MOST_SLOTS];
    bool forbidden = false;
    *next = self->path[step];
    if (fw_puzzle_apply(NULL, self->puzzle, fw_puzzle_move_name(self->puzzle, move), next->bytes) !=
        FW_OK) {
        return false;
    }
    fw_puzzle_pack(self->puzzle, next->bytes, state);
    assert_ok(space->forbidden ? space->forbidden(space->user, 0, state, 1, &forbidden) : FW_OK);
    return !forbidden;
}

/* The first move from one step's position to another position, or SIZE_MAX. */
static size_t first_move_to(const follower *self, size_t step, const position *wanted) {
    position next;
    for (size_t move = 0; fw_puzzle_move_name(self->puzzle, move); move++) {
        if (make_move(self, step, move, &next) && memcmp(&next, wanted, sizeof next) == 0) {
            return move;
        }
    }
    return SIZE_MAX;
}

static void expect_solution(follower *self) {
    for (size_t step = 0; step < self->length; step++) {
        for (size_t later = step + 1; later <= self->length; later++) {
            if (memcmp(&self->path[step], &self->path[later], sizeof(position)) == 0) {
                return;
            }
        }
        size_t first = first_move_to(self, step, &self->path[step + 1]);
        if (fw_puzzle_move_name(self->puzzle, first) != self->moves[step] ||
            (step > 0 && first_move_to(self, step - 1, &self->path[step + 1]) != SIZE_MAX)) {
            return;
        }
    }
    bool same = self->more && !fw_solutions_move(self->list, self->length);
    for (size_t step = 0; same && step < self->length; step++) {
        same = fw_solutions_move(self->list, step) == self->moves[step];
    }
    assert_true(same || self->may_skip);
    assert_ok(same ? fw_solutions_next(NULL, self->list, &self->more) : FW_OK);
    self->listed += same;
}

/* NOLINTNEXTLINE(misc-no-recursion): a level for each move */
static void follow(follower *self, size_t step) {
    if (step == self->length) {
        if (!memcmp(&self->path[step], fw_puzzle_solved(self->puzzle),
                    2 * fw_puzzle_slots(self->puzzle))) {
            expect_solution(self);
        }
        return;
    }
    for (size_t move = 0; (self->moves[step] = fw_puzzle_move_name(self->puzzle, move)); move++) {
        if (make_move(self, step, move, &self->path[step + 1])) {
            follow(self, step + 1);
        }
    }
}

/* Returns the solutions compared. `given` must have no piece that the solver ignores. */
static size_t compare_lists(fw_solver *solver, const position *given, int64_t fewest,
                            bool commutes) {
    follower self = {.puzzle = fw_solver_puzzle(solver), .path = {*given}};
    size_t moves = FW_MAX(fw_puzzle_space(self.puzzle)->move_count, 2);
    fw_solutions_options options = {.struct_size = sizeof options};
    for (size_t sequences = moves; sequences <= MOST_SEQUENCES && options.longest < LONGEST;
         sequences *= moves) {
        options.longest++;
    }
    assert_ok(fw_solutions_create(NULL, solver, given->bytes, &options, &self.list));
    assert_ok(fw_solutions_next(NULL, self.list, &self.more));
    for (; self.length <= options.longest; self.length++) {
        self.may_skip = commutes && (int64_t)self.length > fewest;
        follow(&self, 0);
    }
    assert_false(self.more);
    fw_solutions_free(self.list);
    return self.listed;
}

static position pick(const specimen *self, size_t among) {
    return *(position *)fw_state_at(&self->seen.list,
                                    random_below(FW_MIN(among, self->seen.list.count)));
}

TEST(random_puzzles_get_the_same_solutions_by_both_methods) {
    static specimen made;
    size_t listed = 0;
    for (size_t round = 0; round < 200;) {
        if (!make_specimen(&made, round % 2)) {
            continue;
        }
        fw_context *context =
            context_with((fw_context_options){.threads = 1 + round % 2, .memory = 1 << 24});
        fw_pool pool = fw_pool_make(context);
        fw_puzzle *puzzle;
        fw_solver *solver;
        search_plainly(&made, &pool);
        assert_ok(fw_puzzle_create(context, &made.options, &puzzle));
        position goal = pick(&made, round % 3 ? 1 : 10);
        fw_solver_options options = {sizeof options, .goal = round % 3 ? NULL : goal.bytes};
        assert_ok(fw_solver_create(context, puzzle, &options, &solver));
        for (size_t at = 0; at < 3; at++) {
            position given = pick(&made, at ? SIZE_MAX : 20);
            int64_t fewest = compare_methods(context, solver, &given, at == 0);
            assert_true(fewest >= 0);
            listed += at ? 0 : compare_lists(solver, &given, fewest, !made.options.illegal_count);
        }
        fw_solver_free(solver);
        fw_puzzle_free(puzzle);
        fw_pool_clear(&pool);
        fw_context_free(context);
        round++;
    }
    assert_true(listed > 200);
}

static position scrambled(const fw_puzzle *puzzle, size_t length) {
    position made = {{0}};
    memcpy(made.bytes, fw_puzzle_solved(puzzle), 2 * fw_puzzle_slots(puzzle));
    while (length > 0) {
        const char *move =
            fw_puzzle_move_name(puzzle, random_below(fw_puzzle_space(puzzle)->move_count));
        length -= fw_puzzle_apply(NULL, puzzle, move, made.bytes) == FW_OK;
    }
    return made;
}

static fw_puzzle *built_in(const char *name) {
    fw_puzzle *puzzle;
    fw_puzzle_options options = {.struct_size = sizeof options, .builtin = name};
    assert_ok(fw_puzzle_create(NULL, &options, &puzzle));
    return puzzle;
}

TEST(built_in_puzzles_get_the_same_solutions_by_both_methods) {
    const struct {
        const char *name;
        const char *ignore;
        size_t scramble;
    } cases[] = {
        {"pancake:2", NULL, 3},        {"pancake:5", NULL, 9},     {"pancake:9", NULL, 40},
        {"pancake:20", NULL, 6},       {"pancake:8", "2-4", 30},   {"tiles:3x3", NULL, 200},
        {"tiles:4x4", NULL, 40},       {"tiles:3x4", "5-11", 200}, {"tiles:1x4", NULL, 5},
        {"hanoi:4:3", NULL, 200},      {"hanoi:4:4", NULL, 100},   {"cube3", "CORNER", 6},
        {"cube3", "EDGE:UF,UR,5-9", 6}};
    for (size_t at = 0; at < FW_COUNT_OF(cases); at++) {
        fw_puzzle *puzzle = built_in(cases[at].name);
        position goal = scrambled(puzzle, at % 2 * 2);
        fw_solver_options options = {sizeof options, goal.bytes, &cases[at].ignore,
                                     .ignore_count = cases[at].ignore != NULL};
        fw_solver *solver;
        assert_ok(fw_solver_create(NULL, puzzle, &options, &solver));
        for (size_t round = 0; round < 4; round++) {
            position given = scrambled(puzzle, round ? cases[at].scramble : 1);
            int64_t fewest = compare_methods(NULL, solver, &given, true);
            assert_true(fewest >= 0);
            if (round == 0 && !cases[at].ignore) {
                compare_lists(solver, &given, fewest, false);
            }
        }
        fw_solver_free(solver);
        fw_puzzle_free(puzzle);
    }
}

TEST(hanois_rule_for_scattered_disks_gives_the_path_of_a_search) {
    fw_puzzle *puzzle = built_in("hanoi:11:3");
    fw_solver *solver;
    assert_ok(fw_solver_create(NULL, puzzle, NULL, &solver));
    for (size_t round = 0; round < 4; round++) {
        position given = {{0, 1}};
        for (size_t disk = 2; disk < 11; disk++) {
            given.bytes[disk] = random_below(3);
        }
        fw_result *by_rule = solve(NULL, solver, &given, (fw_search_options){0});
        assert_int_equal(fw_result_visited(by_rule), 0);
        assert_same_answer(by_rule, solve(NULL, solver, &given,
                                          (fw_search_options){.method = FW_METHOD_TWO_SIDED}));
    }
    fw_solver_free(solver);
    fw_puzzle_free(puzzle);
}

TEST(threads_change_neither_the_solution_nor_the_nodes) {
    const struct {
        const char *name;
        const char *state;
        const char *scramble;
    } cases[] = {
        {"cube3", NULL, "R U2 F' L D B2 R' F U' L2 B"},
        {"tiles:4x4", "5 1 7 3 9 2 11 4 13 6 15 8 0 10 14 12", "U U R R D L U R R D D L U U U L D"},
        {"pancake:25", "9 21 4 17 1 13 24 6 19 11 2 15 22 8 25 12 3 18 7 23 14 5 20 10 16", ""}};
    for (size_t at = 0; at < FW_COUNT_OF(cases); at++) {
        fw_puzzle *puzzle = built_in(cases[at].name);
        position given = scrambled(puzzle, 0);
        fw_result *results[2];
        assert_ok(cases[at].state ? fw_puzzle_parse(NULL, puzzle, cases[at].state, given.bytes)
                                  : FW_OK);
        assert_ok(fw_puzzle_apply(NULL, puzzle, cases[at].scramble, given.bytes));
        for (size_t run = 0; run < 2; run++) {
            fw_context *context = context_with((fw_context_options){.threads = 1 + 2 * run});
            fw_search_options options = {sizeof options, .method = FW_METHOD_GUIDED};
            assert_ok(fw_puzzle_solve(context, puzzle, given.bytes, &options, &results[run]));
            fw_context_free(context);
        }
        assert_true(fw_result_visited(results[0]) > 0);
        assert_int_equal(fw_result_visited(results[0]), fw_result_visited(results[1]));
        assert_same_answer(results[0], results[1]);
        fw_puzzle_free(puzzle);
    }
}

/* A list is suspended, the solver builds other tables for another position, and the list goes on.
 */
TEST(a_list_outlives_the_tables_that_it_began_with) {
    fw_puzzle *puzzle = built_in("cube3");
    position near = scrambled(puzzle, 0);
    position far = near;
    fw_solver *solver;
    fw_solutions *list;
    bool more = true;
    size_t count = 0;
    assert_ok(fw_puzzle_apply(NULL, puzzle, "U D R L F B", near.bytes));
    assert_ok(fw_puzzle_apply(NULL, puzzle, "R U2 F' L D B2 R' F U' L2 B", far.bytes));
    assert_ok(fw_solver_create(NULL, puzzle, NULL, &solver));
    assert_ok(fw_solutions_create(
        NULL, solver, near.bytes,
        &(fw_solutions_options){sizeof(fw_solutions_options), .longest = 6}, &list));
    for (; more; count += more) {
        assert_ok(fw_solutions_next(NULL, list, &more));
        if (count == 2) {
            fw_result_free(
                solve(NULL, solver, &far, (fw_search_options){.method = FW_METHOD_GUIDED}));
        }
    }
    assert_int_equal(count, 2 * 2 * 2);
    fw_solutions_free(list);
    fw_solver_free(solver);
    fw_puzzle_free(puzzle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_puzzles_get_the_same_solutions_by_both_methods),
        cmocka_unit_test(built_in_puzzles_get_the_same_solutions_by_both_methods),
        cmocka_unit_test(hanois_rule_for_scattered_disks_gives_the_path_of_a_search),
        cmocka_unit_test(threads_change_neither_the_solution_nor_the_nodes),
        cmocka_unit_test(a_list_outlives_the_tables_that_it_began_with),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
