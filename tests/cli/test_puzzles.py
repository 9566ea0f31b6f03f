"""fewest solve and fewest explore."""

import json
import math
import os

import pytest
from command import answer, outside, refusal, run

RING = "Set P 5 1\nSolved\nEnd\nMove A\nP\n2 3 4 5 1\nEnd\nMove B\nP\n2 1 3 4 5\nEnd\n"

# The larger tables are checked by the benchmarks.
SMALL_TABLES = [
    ("2x2x2-htm", "cube2"),
    ("2x2x2-htm", "2x2x2-fixed.tws"),
    ("2x2x2-htm", "2x2x2-rotations.tws --moves U,R,F"),
    ("2x2x2-qtm", "2x2x2.tws --quarter --moves U,R,F"),
    ("sliding-3x3", "tiles:3x3"),
    ("sliding-2x4", "tiles:2x4"),
    ("sliding-2x5", "tiles:2x5"),
    ("pancake-8", "pancake:8"),
    ("pancake-9", "pancake:9"),
    ("pancake-10", "pancake:10"),
    ("pyraminx", "pyraminx-notips.tws"),
    ("skewb", "skewb.tws --moves DFR,UBR,UFL,DBL"),
    ("loopover-3x3", "lo33.tws"),
    ("3x3x3-htm-prefix", "3x3x3.tws --depth 5"),
    ("3x3x3-qtm-prefix", "3x3x3.tws --quarter --depth 5"),
    ("squareone-prefix", "squareone.tws --depth 6"),
    ("maltese-prefix", "maltese.tws --depth 4"),
    ("trapentrix-prefix", "trapentrix.tws --depth 12"),
]


def sample(name):
    return outside(f"puzzles/{name}")


def table(name):
    tables = json.loads(sample("tables.json").read_text())
    return next(entry["counts"] for entry in tables if entry["name"] == name)


@pytest.mark.parametrize(("name", "arguments"), SMALL_TABLES)
def test_published_tables_with_no_rank_wasted(name, arguments):
    words = arguments.split()
    counts = table(name)[: int(words[-1]) + 1 if "--depth" in words else None]
    got = answer("explore", *words, "--stats", cwd=sample(""))
    assert (got["counts"], got["total"]) == (counts, sum(counts))
    if "--depth" not in words:
        assert got["ranking"].startswith(f"{sum(counts)} ranks")
        assert "2 bits a state" in got["stats"]["method"]
    else:
        assert "hash set" in got["stats"]["method"]


def test_published_lengths_of_hanoi():
    lengths = table("hanoi-4-pegs-lengths")
    assert [answer("solve", f"hanoi:{n}:4")["moves"] for n in range(1, 21)] == lengths[1:]


def test_every_sample_loads():
    files = sorted(sample("").glob("*.tws"))
    assert files
    for path in files:
        assert answer("explore", path, "--depth", 1)["counts"][1] > 0


@pytest.mark.parametrize("store", ["hashed", "ranked"])
@pytest.mark.parametrize("threads", [1, 2])
def test_both_stores_honour_illegal(store, threads):
    flags = ("explore", "-", "--store", store, "--threads", threads)
    assert answer(*flags, stdin=RING)["total"] == 120
    assert answer(*flags, stdin=RING + "Illegal P 1 5\n")["total"] == 96


def test_an_illegal_position_has_no_path():
    done = run("solve", "-", "--scramble", "A'", stdin=RING + "Illegal P 1 5\n", status=1)
    assert "illegal: it has piece 5 in slot 1 of P" in done.stderr


def test_a_counted_orbit_and_a_move_table_work_together():
    def cycle(first):
        return " ".join(map(str, [*range(2, first + 1), 1, *range(first + 1, 10)]))

    moves = "".join(f"Move M{n}x\nA\n{cycle(n)}\nB\n1\n{1 - n % 2}\nEnd\n" for n in (2, 9))
    puzzle = f"Set A 9 1\nSet B 1 3\nSolved\nEnd\n{moves}"
    ranked = answer("explore", "-", "--store", "ranked", stdin=puzzle)
    assert ranked == answer("explore", "-", "--store", "hashed", stdin=puzzle)
    assert ranked["total"] == 3 * math.factorial(9)


def test_layers_as_text_and_the_farthest_positions():
    lines = run("explore", "pancake:3", "--farthest").stdout.splitlines()
    assert [line.split() for line in lines[:5]] == [
        ["depth", "states", "total"],
        *(row.split() for row in ["0 1 1", "1 2 3", "2 2 5", "3 1 6"]),
    ]
    assert lines[5:] == ["farthest:", "1 3 2"]
    assert answer("explore", "pancake:3", "--depth", 0) == {"counts": [1], "total": 1}


def test_the_farthest_positions_solve_at_that_depth():
    farthest = answer("explore", "tiles:3x3", "--farthest")["farthest"]
    assert sorted(farthest) == ["6 4 7 8 5 0 3 2 1", "8 6 7 2 5 4 3 0 1"]
    assert [answer("solve", "tiles:3x3", "--state", state)["moves"] for state in farthest] == [
        31,
        31,
    ]
    (state,) = answer("explore", "cube2", "--farthest", "--limit", 1)["farthest"]
    assert answer("solve", "cube2", "--state", state)["moves"] == 11


@pytest.mark.parametrize(
    ("puzzle", "scramble", "moves"),
    [
        ("cube2", "R U F'", 3),
        ("cube2", "R\u00a0U\u2019 U R'", 0),
        ("cube2", "R U R' U' " * 6, 0),
        ("pancake:30", "F7 F30 F12", 3),
        ("tiles:5x5", "U L U L D D", 6),
        ("tiles:1x9", "L L L R", 2),
        ("hanoi:3:3", "1-3 1-2", 5),
    ],
)
def test_a_solution_undoes_its_scramble(puzzle, scramble, moves):
    got = answer("solve", puzzle, "--scramble", scramble)
    assert (got["outcome"], got["moves"], len(got["solution"])) == ("found", moves, moves)
    assert (
        answer("solve", puzzle, "--scramble", " ".join([scramble, *got["solution"]]))["moves"] == 0
    )


def test_one_answer_for_any_threads_and_instructions():
    flags = ("solve", "pancake:10", "--state", "10 3 5 2 7 9 1 4 8 6", "--count")
    portable = {**os.environ, "FEWEST_CPU": "portable"}
    assert answer(*flags, "--threads", 2) == answer(*flags, "--threads", 1, env=portable)


EDGES = "1 2 3 4 5 6 7 8 9 10 11 12"
CORNERS = "1 2 3 4 5 6 7 8"


@pytest.mark.parametrize(
    ("puzzle", "flags", "cause"),
    [
        ("tiles:4x4", ["--state", "1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0"], "parity"),
        ("tiles:1x4", ["--state", "2 3 1 0"], "cannot pass"),
        (
            "cube2",
            ["--state", "1 2 3 4 5 6 7 / 0 0 2 0 0 0 0"],
            "orientation sum of CORNER is off by 2",
        ),
        ("cube2", ["--scramble", "F", "--moves", "U,R"], "outside its orbit"),
        ("cube2", ["--state", "2 3 1 4 5 6 7", "--moves", "U,R"], "never give CORNER"),
        ("cube2", ["--state", "1 2 3 4 5 6 7 1 2 0 0 0 0 0", "--moves", "U,R2,F2"], "has a twist"),
        ("lo33.tws", ["--state", "2 1 3 4 5 6 7 8 9"], "parity of TILE is odd"),
    ],
)
def test_an_unreachable_position_is_told_without_a_search(puzzle, flags, cause):
    path = sample(puzzle) if puzzle.endswith(".tws") else puzzle
    done = run("solve", path, *flags, "--json", "--stats", status=1)
    got = json.loads(done.stdout)
    assert (got["outcome"], got["moves"], got["stats"]["visited"]) == ("none", None, 0)
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        (f"EDGE\n2 1{EDGES[3:]}", "does not match the rest"),
        (f"EDGE\n{EDGES}\n1{' 0' * 11}", "orientation sum of EDGE"),
        (f"CORNER\n{CORNERS}\n1{' 0' * 7}", "orientation sum of CORNER"),
    ],
)
def test_the_laws_of_the_cube(block, cause):
    scramble = f"Scramble s\n{block}\nEnd\n"
    done = run("solve", sample("3x3x3.tws"), "--scrambles", "-", stdin=scramble, status=1)
    assert cause in done.stderr


@pytest.mark.unsanitized
def test_the_t_permutation_solves():
    assert answer("solve", sample("3x3x3.tws"), "--scrambles", sample("tperm.scr"))["moves"] == 11


def test_the_antipode_and_the_superflip():
    antipode = sample("2x2x2-antipode.scr")
    assert answer("solve", sample("2x2x2-fixed.tws"), "--scrambles", antipode)["moves"] == 11
    flags = ("--scrambles", sample("superflip.scr"), "--memory", "16M", "--max-moves", 9)
    got = answer("solve", sample("3x3x3.tws"), *flags, status=3)
    assert (got["outcome"], got["moves"]) == ("limit", None)
    assert 10 <= got["at_least"] <= 20


def test_a_budget_too_small_for_the_puzzle_itself_is_a_limit():
    got = answer("solve", "pancake:200", "--scramble", "F9", "--memory", "64K", status=3)
    assert got == {"outcome": "limit", "moves": None, "at_least": 0}
    got = answer("explore", "pancake:200", "--memory", "64K", status=3)
    assert got == {"counts": [], "total": 0, "outcome": "limit"}


def test_more_memory_never_loses_an_answer():
    """In some of these budgets the two ends meet, but leave no room to trace the paths."""
    flags = ("solve", "tiles:3x3", "--state", "8 6 7 2 5 4 3 0 1", "--count")
    ample = answer(*flags)
    assert (ample["moves"], ample["count"]) == (31, "40")
    for kibibytes in range(300, 500, 10):
        assert answer(*flags, "--memory", f"{kibibytes}K") == ample


def test_a_bound_of_one_move_is_told_in_the_singular():
    done = run("solve", "cube2", "--scramble", "R U", "--max-moves", 1, status=3)
    assert done.stderr.endswith("no further than 1 move\n")


@pytest.mark.parametrize(
    ("arguments", "counts"), [(["hanoi:30:2"], [1, 1]), (["tiles:3x4", "--moves", "L"], [1] * 4)]
)
def test_no_large_table_is_set_up_for_a_few_states(arguments, counts):
    got = answer("explore", *arguments, "--stats")
    assert got["counts"] == counts
    assert "hash set" in got["stats"]["method"]


@pytest.mark.parametrize("entry", ["CPOS 0000", "Scramble a\nthe tower\n1 1 1 1\nEnd"])
@pytest.mark.parametrize("puzzle", ["hanoi:4:3", "pancake:4", "tiles:2x2"])
def test_puzzles_whose_sets_have_no_names_take_only_moves_from_a_file(puzzle, entry):
    told = refusal("solve", puzzle, "--scrambles", "-", stdin=entry)
    assert ":1: this puzzle takes ScrambleAlg entries" in told


@pytest.mark.parametrize(
    ("puzzle", "counts"),
    [
        ("pancake:1", [1]),
        ("tiles:1x1", [1]),
        ("tiles:3x1", [1, 1, 1]),
        ("hanoi:3:2", [1, 1]),
        ("pancake:255", [1, 254, 254 * 253]),
        ("tiles:15x17", [1, 2, 4]),
        ("hanoi:64:16", [1, 15, 15 * 14]),
    ],
)
def test_the_smallest_and_largest_built_in_puzzles(puzzle, counts):
    assert answer("explore", puzzle, "--depth", 2)["counts"] == counts


def test_an_exploration_that_is_stopped_says_so_and_keeps_its_layers():
    got = answer("explore", "pancake:20", "--memory", "4M", "--farthest", status=3)
    assert (got["outcome"], got["counts"][:3]) == ("limit", [1, 19, 19 * 18])
    assert "farthest" not in got


def test_each_scramble_of_a_file_is_answered_and_the_worst_gives_the_status():
    entries = "Scramble bad\nCORNER\n1 2 3 4 5 6 7\n1 0 0 0 0 0 0\nEnd\nScrambleAlg good\nR\nEnd\n"
    flags = ("solve", "cube2", "--scrambles", "-")
    assert run(*flags, stdin=entries, status=1).stdout == "bad: no path\ngood: 1 move\nR'\n"
    lines = run(*flags, "--json", stdin=entries, status=1).stdout.splitlines()
    assert [json.loads(line) for line in lines] == [
        {"outcome": "none", "moves": None, "name": "bad"},
        {"outcome": "found", "moves": 1, "solution": ["R'"], "name": "good"},
    ]


def test_move_names_stay_text():
    name = '="a",\\\x1b[31m'
    flags = ("solve", "-", "--state", "2 1 3 4 5")
    puzzle = RING.replace("Move B", f"Move {name}")
    assert answer(*flags, stdin=puzzle)["solution"] == [name]
    assert run(*flags, stdin=puzzle).stdout == '1 move\n="a",\\\\u001b[31m\n'


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(encoding):
    saved = RING.replace(" ", "\t").replace("\n", " \r\n").encode(encoding)
    assert answer("explore", "-", stdin=saved) == answer("explore", "-", stdin=RING)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "cube2"], "needs --scramble"),
        (
            ["solve", "cube2", "--scramble", "R X"],
            "--scramble: unknown move 'X'; the moves are U R F",
        ),
        (["solve", "cube2", "--scramble", "R", "--state", "1"], "cannot be combined"),
        (["solve", "cube2", "--state", "1 2"], "needs 7 numbers, or 14"),
        (["solve", "pancake:3", "--state", "2 0 1"], "'0' is not a piece, counting from 1"),
        (["solve", "pancake:3", "--state", "2 2 1"], "too many of piece 2"),
        (["solve", "hanoi:2:3", "--state", "1 4"], "no peg 4"),
        (["solve", "hanoi:2:3", "--scramble", "1-2 1-2"], "on a smaller one"),
        (["solve", "tiles:2x2", "--scramble", "D"], "off the board"),
        (["explore", "cube2", "--moves", "U,Q"], "unknown move 'Q'"),
        (["explore", "cube2", "--moves", ","], "at least one move"),
        (["explore", "cube4"], "built in are cube2, cube3"),
        (["explore", "pancake:0"], "must be 1 to 255"),
        (["explore", "tiles:16x16"], "must be 1 to 255"),
        (["explore", "hanoi:3:99999999999999999999"], "must be 2 to 16"),
        (["explore", "pancake:20", "--store", "ranked"], "not ranked"),
        (["explore", "absent.tws"], "absent.tws"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    assert cause in refusal(*arguments)


def test_a_bad_file_is_named_with_its_line(tmp_path):
    path = tmp_path / "ring.tws"
    path.write_text(RING.replace("2 1 3", "2 2 3"))
    assert f"{path}:10: the move is no permutation" in refusal("explore", path)
