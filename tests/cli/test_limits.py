"""The limits of docs/limits.md, at and past each; and every command short of memory."""

import gzip
import json
import random
import resource
import subprocess
from itertools import product

import pytest
from command import FEWEST, ROOT, answer, refusal, run


def puzzle(sets="Set P 2 1\n", moves="Move A\nEnd\n"):
    return ["explore", "-", "--depth", 1], f"{sets}Solved\nEnd\n{moves}"


def swaps(count):
    return "".join(f"Move M{n}x\nP\n2 1\nEnd\n" for n in range(count))


def slots(count):
    return "".join(f"Set S{at} {min(count - at, 255)} 1\n" for at in range(0, count, 255))


def cycles(count):
    """Unlike moves of order 65, which bring 64 powers each, and a swap for an odd count."""
    moves = swaps(count % 64)
    for number in range(count // 64):
        ring = random.Random(number).sample(range(1, 66), 65)
        turn = " ".join(str(ring[ring.index(slot) - 1]) for slot in range(1, 66))
        moves += f"Move C{number}x\nQ\n{turn}\nEnd\n"
    return puzzle("Set P 2 1\nSet Q 65 1\n", moves)


def nested(depth, core=""):
    return "[" * depth + core + "]" * depth


# The words of a row of the page, its limit, and the arguments and input of that size.
LIMITS = [
    ("wheels", 4096, lambda n: (["lock", "0" * (n - 1) + "1"], "")),
    (
        "symbols on a wheel",
        255,
        lambda n: (["lock", "丁", "--alphabet", "".join(chr(0x4E00 + at) for at in range(n))], ""),
    ),
    ("bytes in a word", 1024, lambda n: (["words", "-"], "a" * n)),
    ("bytes in a word", 1024, lambda n: (["ladder", "a" * n, "a" * n, "--words", "-"], "a")),
    ("dimensions, and so", 16, lambda n: (["distance", "-"], nested(n, "0"))),
    ("characters in a number", 399, lambda n: (["distance", "-"], "0 1\n1 1." + "0" * (n - 2))),
    ("slots in a set", 255, lambda n: puzzle(f"Set P {n} 1\n")),
    ("slots in a set", 255, lambda n: (["explore", f"pancake:{n}", "--depth", 1], "")),
    ("slots in a set", 255, lambda n: (["explore", f"tiles:1x{n}", "--depth", 1], "")),
    ("slots in all sets", 4096, lambda n: puzzle(slots(n))),
    ("orientations", 127, lambda n: puzzle(f"Set P 2 {n}\n")),
    ("moves defined", 4096, lambda n: puzzle(moves=swaps(n))),
    ("moves searched", 4096, cycles),
    ("a move's name", 200, lambda n: puzzle(moves=f"Move {'A' * n}\nEnd\n")),
    ("disks", 64, lambda n: (["explore", f"hanoi:{n}:3", "--depth", 1], "")),
    ("pegs", 16, lambda n: (["explore", f"hanoi:3:{n}", "--depth", 1], "")),
]


def assert_stated(what, most):
    rows = [line.split("|") for line in (ROOT / "docs/limits.md").read_text().splitlines()]
    stated = [row[3].replace(";", "").split() for row in rows if len(row) > 4 and what in row[2]]
    assert any(f"{most:,}" in numbers for numbers in stated)


@pytest.mark.parametrize(("what", "most", "make"), LIMITS, ids=[row[0] for row in LIMITS])
def test_a_limit_is_the_one_on_the_page(what, most, make):
    assert_stated(what, most)
    args, stdin = make(most)
    run(*args, stdin=stdin)
    args, stdin = make(most + 1)
    assert str(most) in refusal(*args, stdin=stdin)


def test_the_nesting_of_a_json_list():
    """No list of codes nests, so one within the limit is refused too, but for its content."""
    assert_stated("nesting", 2048)
    args = ["lock", "1", "--dead-file", "-"]
    assert "not a string" in refusal(*args, stdin=nested(2048))
    assert "2048" in refusal(*args, stdin=nested(2049))


def test_the_titles_above_a_header():
    assert_stated("title lines", 19)
    esri = "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n0 1\n"
    assert run("distance", "-", stdin="1st title\n" * 19 + esri).stdout == "0 1\n"
    refusal("distance", "-", stdin="1st title\n" * 20 + esri)


def test_the_nesting_of_yaml(tmp_path):
    assert_stated("YAML", 16)
    (tmp_path / "map.pgm").write_text("P2 2 1 255 0 255\n")
    keys = "image: map.pgm\nresolution: 1\noccupied_thresh: 0.65\nfree_thresh: 0.2\nnegate: 0\n"
    (tmp_path / "map.yaml").write_text(f"{keys}more: {nested(15)}")
    assert answer("distance", tmp_path / "map.yaml")["distance"] == [[0, 1]]
    (tmp_path / "map.yaml").write_text(f"{keys}more: {nested(16)}")
    assert "nested too deeply" in refusal("distance", tmp_path / "map.yaml")


def test_the_columns_of_a_table():
    assert_stated("columns searched", 32)
    table = "".join("1," * 31 + f"{word}\n" for word in ["hot", "dot", "dog"])
    assert answer("words", "-", stdin=table)["words"] == 3
    wider = table.replace("1," * 31, "1," * 32)
    assert "give --column N" in run("words", "-", stdin=wider).stderr
    assert answer("words", "-", "--column", 33, stdin=wider)["words"] == 3


@pytest.mark.unsanitized
def test_a_line_may_be_as_long_as_its_file():
    words = list(map("".join, product("abcdefg", repeat=6)))
    assert answer("words", "-", stdin=",".join(words))["words"] == 7**6
    scramble = "ScrambleAlg long\n" + "R " * 100_001 + "\nEnd"
    assert answer("solve", "cube2", "--scrambles", "-", stdin=scramble)["solution"] == ["R'"]


@pytest.mark.unsanitized
def test_gzip_is_unpacked_as_far_as_the_budget_allows():
    packed = gzip.compress(b" " * (8 << 20) + b"hot")
    assert answer("words", "-", stdin=packed)["words"] == 1
    assert "memory budget" in refusal("words", "-", "--memory", "4M", stdin=packed, status=3)


@pytest.mark.parametrize("args", [["words", "-"], ["judge", "ladder"]], ids=" ".join)
def test_the_tree_of_json_counts_against_the_budget(args):
    listed = json.dumps({"words": ["a"] * 100_000})
    assert "memory budget" in refusal(*args, "--memory", "8M", stdin=listed, status=3)


SIDE = 3000


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    words = list(map("".join, product("0123456789", repeat=6)))
    (folder / "list").write_text("\n".join(words[1:-1]))
    (folder / "list.json").write_text(json.dumps(words))
    (folder / "case").write_text(f'"000000" "999999" {json.dumps(words)}')
    (folder / "batch").write_text(json.dumps({"to": "999999", "dead": words[1:-1]}))
    (folder / "grid").write_text(("0 " * SIDE + "\n") * SIDE)
    return folder


@pytest.mark.unsanitized
@pytest.mark.parametrize("budget", [[], ["--memory", "1T"]], ids=["default", "1T"])
@pytest.mark.parametrize(
    "line",
    [
        "lock 555555555555 --method one-sided",
        "lock 999999 --dead-file list.json",
        "lock --batch batch",
        "ladder 000000 999999 --words list",
        "words list.json",
        "distance grid --metric euclidean -o out.tif",
        "route grid --from 0,0 --to 2999,2999 --count",
        "solve hanoi:20:6",
        "explore pancake:20",
        "judge ladder case",
        "judge matrix grid",
    ],
)
def test_ulimit_gives_a_message_and_no_crash(line, budget, large):
    done = subprocess.run(
        [FEWEST, *line.split(), *budget],
        cwd=large,
        capture_output=True,
        text=True,
        timeout=120,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (48 << 20, 48 << 20)),
    )
    assert (done.returncode, done.stderr.count("\n")) == (3, 1), done.stderr
    assert "out of memory" in done.stderr or (not budget and "memory budget" in done.stderr)
