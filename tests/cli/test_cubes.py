"""What the command says of an impossible cube, brackets in other puzzles, and scramble lists."""

import json

import pytest
from command import answer, refusal, run
from grid_files import put

pytestmark = pytest.mark.usefixtures("empty_folder")

RING = "Set P 4 1\nSolved\nEnd\nMove T\nP\n2 3 4 1\nEnd\nMove S\nP\n2 1 3 4\nEnd\n"
AFTER_R = "UUFUUFUUF RRRRRRRRR FFDFFDFFD DDBDDBDDB LLLLLLLLL UBBUBBUBB"
REST = "DDDDDDDDD LLLLLLLLL BBBBBBBBB"


@pytest.mark.parametrize(
    ("faces", "says"),
    [
        ("UUUUUUUFU RRRRRRRRR FUFFFFFFF", "an edge is flipped, which"),
        ("UUUUUUUUF URRRRRRRR FFRFFFFFF", "a corner is twisted clockwise, which"),
        ("UUUUUUUUR FRRRRRRRR FFUFFFFFF", "a corner is twisted anticlockwise, which"),
        ("UUUUUUUUU RFRRRRRRR FRFFFFFFF", "two edges or two corners are swapped"),
        ("UUUUUUUFF URRRRRRRR FURFFFFFF", "an edge is flipped and a corner is twisted"),
    ],
)
def test_an_impossible_cube_is_told_why(faces, says):
    done = run("solve", "cube3", "--state", f"{faces} {REST}", status=1)
    assert done.stderr.startswith(f"fewest: {says}")


def test_a_file_called_cube3_is_read():
    assert answer("explore", put("cube3", RING))["total"] == 24


def solutions(puzzle, lines):
    done = run("solve", puzzle, "--scrambles", put("list", lines), "--json", "--memory", "4M")
    return {
        got["name"]: " ".join(got["solution"]) for got in map(json.loads, done.stdout.splitlines())
    }


def test_brackets_work_in_any_twisty_puzzle():
    assert solutions("pancake:4", "[F4: F2] F4 // (\n(F3 F2)'") == {"1": "F2 F4", "2": "F3 F2"}
    put("a.tws", RING + "MoveSequence C [T, S], S\n")
    assert solutions("a.tws", "T S T'\n[T: S]C T") == {"1": "C", "2": "T'"}


def test_a_move_may_have_brackets_in_its_name():
    moves = "MoveAlias (T) S\nMoveAlias [ T\nMoveAlias //a,b T2\nMoveSequence Q [,[,[\n"
    found = solutions(put("a.tws", RING + moves), "(T)\n[\nT //a,b\nQ")
    assert found == {"1": "S", "2": "T'", "3": "T", "4": "T"}


def test_a_scr_entry_takes_notation_but_not_from_its_name():
    entry = "ScrambleAlg case B (1) x\n[R, U] // End\n[U, R] R\nEnd\n"
    assert solutions("cube2", entry) == {"case B (1) x": "R'"}


def test_a_list_has_moves_or_a_position_on_each_line():
    numbers = "2 3 4 1 5 6 7 8 9 10 11 12 | 2 3 4 1 5 6 7 8"
    lines = f"# today\n\n1. R U\n2)\tF2 // easy\n// no\n{AFTER_R}\n 4. {numbers} // U\n"
    expected = {"3": "U' R'", "4": "F2", "6": "R'", "7": "U'"}
    assert solutions("cube3", lines) == expected
    assert solutions("cube3", lines.replace("\n", "\r\n").encode("utf-16")) == expected


def test_lists_for_tiles_and_hanoi():
    lines = "# 1 3 2\n# 1 2 3 0\nU // up\n[[1,2],[0,3]]"
    assert solutions("tiles:2x2", lines) == {"1": "R D", "3": "D", "4": "R"}
    assert solutions("hanoi:2:3", "1-2 1-3\n1 3") == {"1": "2-3", "2": "1-3"}


@pytest.mark.parametrize(
    ("puzzle", "lines", "says"),
    [
        ("cube3", "R\nR Q", "list:2: unknown move 'Q'"),
        ("cube3", AFTER_R[1:], "list:1: the cube needs 54 facelets"),
        ("cube3", "R" + AFTER_R[1:], "list:1: a cube has 9 facelets of each"),
        ("pancake:4", "1. 2 1 3", "list:1: the position needs 4 numbers, but has 3"),
        ("pancake:4", "# none\n", "the file has no scramble"),
        ("numbered.tws", "2 1 3 4", "list:1: this reads both as moves and as a position"),
    ],
)
def test_a_bad_line_is_named(puzzle, lines, says):
    put("numbered.tws", RING + "".join(f"MoveAlias {name} T\n" for name in "1234"))
    assert says in refusal("solve", puzzle, "--scrambles", put("list", lines))
