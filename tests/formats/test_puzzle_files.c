/* Puzzle definitions and scrambles, from bytes in memory. */
#include "formats/puzzle/puzzle.h"
#include "unit.h"

#define HEAD "Set A 3 3\nSolved\nEnd\n"
#define MOVE "Move M\nA\n2 3 1\n1 0 0\nEnd\n"
#define MIXED "Name m\nSet A 3 3\nSet B 4 2\nSolved\nB\n5 9 9 2\n1 ? ? 0\nEnd\n" MOVE

typedef struct files {
    const char *puzzle;
    const char *scrambles;
    char positions[400]; /* "name=position;" for each scramble */
    char moves[100];
} files;

static fw_status load(fw_pool *pool, const char *name, const char *content, fw_text *text) {
    fw_bytes bytes = {.name = name, .size = strlen(content)};
    FW_TRY(fw_copy_text(pool, content, bytes.size, &bytes.data));
    return fw_text_decode(pool, &bytes, NULL, text);
}

static fw_status describe(fw_pool *pool, const fw_puzzle *puzzle, files *self) {
    char *end = self->moves;
    for (size_t move = 0; fw_puzzle_move_name(puzzle, move); move++) {
        end = stpcpy(stpcpy(end, fw_puzzle_move_name(puzzle, move)), " ");
    }
    fw_text text;
    fw_scramble *scrambles;
    size_t count;
    FW_TRY(load(pool, "s", self->scrambles ? self->scrambles : "ScrambleAlg e\nEnd", &text));
    FW_TRY(fw_parse_scrambles(pool, &text, puzzle, &scrambles, &count));
    end = self->positions;
    for (size_t at = 0; at < count; at++) {
        end = stpcpy(stpcpy(end, scrambles[at].name), "=");
        fw_puzzle_spell(puzzle, scrambles[at].position, end);
        end = stpcpy(end + strlen(end), ";");
    }
    return FW_OK;
}

static fw_status read_both(fw_pool *pool, files *self) {
    fw_text text;
    fw_puzzle_options options = {0};
    fw_puzzle *puzzle;
    FW_TRY(load(pool, "p", self->puzzle, &text));
    FW_TRY(fw_parse_puzzle(pool, &text, &options, &(fw_notes){0}));
    FW_TRY(fw_puzzle_create(pool->context, &options, &puzzle));
    fw_status status = describe(pool, puzzle, self);
    fw_puzzle_free(puzzle);
    return status;
}

static fw_status attempt(fw_context *context, void *user) {
    fw_pool pool = fw_pool_make(context);
    fw_status status = read_both(&pool, user);
    fw_pool_clear(&pool);
    return status;
}

static files read_well(const char *puzzle, const char *scrambles) {
    fw_context *context = context_with((fw_context_options){0});
    files self = {.puzzle = puzzle, .scrambles = scrambles};
    if (attempt(context, &self) != FW_OK) {
        fail_msg("%s", fw_context_error(context));
    }
    fw_context_free(context);
    return self;
}

TEST(a_move_lists_twists_by_the_slot_left_and_a_transformation_by_the_slot_entered) {
    files got = read_well(
        HEAD MOVE "MoveTransformation T\nA\n1 2 0\n1 0 0\nEnd\n",
        "ScrambleAlg m\nM\nEnd\nScrambleAlg t\nT\nEnd\nScrambleAlg both\nM\n T’ M8 M\nEnd");
    assert_string_equal(got.positions, "m=2 3 1 / 0 0 1;t=2 3 1 / 1 0 0;both=1 2 3 / 1 2 0;");
}

TEST(rotations_and_aliases_are_not_searched_and_sequences_may_look_ahead) {
    files got = read_well("Set A 4 1\nStartState\nEnd\nMoveSequence S  x\tFv2 Z\nMoveAlias Z W\n"
                          "Move W\nA\n2 1 3 4\nEnd\nMove x\nA\n1 2 4 3\nEnd\n# a comment\n"
                          "Move Fv\nA\n2 3 4 1\nEnd\nMove xv\nA\n3 2 1 4\nEnd\n",
                          "ScrambleAlg a\nZ Fv'\nEnd\nScrambleAlg b\nS\nEnd");
    assert_string_equal(got.moves, "S W xv ");
    assert_string_equal(got.positions, "a=4 2 1 3;b=3 4 1 2;");
}

TEST(states_keep_the_numbers_of_the_file_and_may_close_their_gaps) {
    files got = read_well(MIXED, "Scramble own\nB\n9 5 2 9\n? 1 1 ?\nEnd\n"
                                 "ScrambleState closed\nB\n2 1 0 2\nEnd\n"
                                 "StartState empty\nEnd\nCPOS 5164215\n");
    assert_string_equal(got.positions, "own=1 2 3 / 0 0 0 | 9 5 2 9 / ? 1 1 ?;"
                                       "closed=1 2 3 / 0 0 0 | 9 5 2 9 / ? 0 0 ?;"
                                       "empty=1 2 3 / 0 0 0 | 5 9 9 2 / 0 ? ? 0;"
                                       "5164215=2 1 3 / 2 1 0 | 9 5 2 9 / ? 0 1 ?;");
}

TEST(a_large_set_has_two_digits_a_slot_in_cpos) {
    files got = read_well("Set A 2 40\nSolved\nEnd\nMove M\nA\n2 1\nEnd", "CPOS 1H0a");
    assert_string_equal(got.positions, "1H0a=2 1 / 39 36;");
}

TEST(errors_give_the_line_and_the_cause) {
    static const char *const CASES[][3] = {
        {HEAD "Move M\nA\n2 2 1\nEnd", NULL, "p:6: the move is no permutation of A: 2 comes twice"},
        {HEAD "Move M\nA\n0 1 2\nEnd", NULL, "p:6: the move is no permutation: a piece must"},
        {HEAD "Move M\nA\n2 1\nEnd", NULL, "p:6: A needs 3 pieces on one line, not 2"},
        {HEAD "Move M\nA\n2 1 3\n0 ? 0\nEnd", NULL,
         "p:7: an orientation must be a number from 0 to 2"},
        {HEAD "Move M\nA\n2 1 3\n\nMove N\nEnd", NULL,
         "p:8: End is missing from the block that line 4"},
        {HEAD "Move M\nA\n2 1 3\n", NULL, "p:6: End is missing"},
        {HEAD "Move M\nA\nEnd", NULL, "p:6: the line of pieces of A is missing"},
        {HEAD "Move M\nA\n2 1 3\nA\n", NULL, "p:7: A comes twice"},
        {HEAD "Move M\nB\n", NULL, "p:5: 'B' is neither End nor a set"},
        {HEAD "Move M # turn\n", NULL, "p:4: '#' is too much"},
        {HEAD " # note\n", NULL, "only in the first column"},
        {HEAD "Move\n", NULL, "p:4: the line ends early; write 'Move NAME'"},
        {HEAD MOVE "MoveSequence S M Q", NULL, "p:9: unknown move 'Q'"},
        {HEAD MOVE "MoveAlias S T2\nMoveAlias T S", NULL, "p:9: move S rests on a sequence"},
        {HEAD MOVE "Illegal A 4 1", NULL, "p:9: the slot must be a number from 1 to 3"},
        {HEAD MOVE "Illegal Q 1 1", NULL, "p:9: there is no set Q"},
        {MIXED "Illegal B 1 65", NULL, "p:14: a piece, counted without gaps, must be"},
        {HEAD "Set B 1 1", NULL, "p:4: Set cannot come after"},
        {"Set A 3 3\nMove M", NULL, "p:2: Move cannot come before"},
        {"Set A 99999999999999999999 1", NULL, "p:1: a set's size must be"},
        {"Solved", NULL, "p:1: a Set must come before"},
        {HEAD, NULL, "p:3: the puzzle has no Move"},
        {"Set A 2 2\nSolved\nA\n1 1\n? 0\nEnd", NULL,
         "p:4: the pieces in slots 1 and 2 are identical"},
        {MIXED, "ScrambleAlg a\nM\nM Q\nEnd", "s:3: unknown move 'Q'"},
        {MIXED, "ScrambleAlg a\nM\nScrambleAlg b\nEnd", "s:3: End is missing"},
        {MIXED, "ScrambleAlg a\nM\n", "s:2: End is missing"},
        {MIXED, "Scramble a\nA\n1 1 3\nEnd", "s:3: A has too many of piece 1"},
        {MIXED, "Scramble a\nA\n1 2 4\nEnd", "s:3: A has no piece 4"},
        {MIXED, "Scramble a\nB\n5 9 9 2\n0 0 ? 0\nEnd", "slot 2 of B must be '?'"},
        {MIXED, "CPOS 036", "s:1: the CPOS text is too short"},
        {MIXED, "CPOS 51642150", "s:1: the CPOS text is too long"},
        {MIXED, "CPOS z164215", "s:1: A has no piece"},
        {MIXED, "M M\nScrambleAlg a\nEnd", "s:1: 'M' starts no entry"},
        {MIXED, "# nothing", "s:1: the file has no scramble"},
    };
    fw_context *context = context_with((fw_context_options){0});
    for (size_t at = 0; at < FW_COUNT_OF(CASES); at++) {
        files self = {.puzzle = CASES[at][0], .scrambles = CASES[at][1]};
        assert_fails(context, attempt(context, &self), FW_ERROR_ARGUMENT, CASES[at][2]);
    }
    fw_context_free(context);
}

TEST(every_allocation_may_fail) {
    fail_each_allocation(attempt, &(files){.puzzle = MIXED "MoveSequence S M M\nIllegal B 1 1 3\n",
                                           .scrambles = "ScrambleAlg a\nS M\nEnd\nCPOS 5164215"});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_move_lists_twists_by_the_slot_left_and_a_transformation_by_the_slot_entered),
        cmocka_unit_test(rotations_and_aliases_are_not_searched_and_sequences_may_look_ahead),
        cmocka_unit_test(states_keep_the_numbers_of_the_file_and_may_close_their_gaps),
        cmocka_unit_test(a_large_set_has_two_digits_a_slot_in_cpos),
        cmocka_unit_test(errors_give_the_line_and_the_cause),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
