"""fewest solve on deep positions: tables, limits, lists of solutions and other goals."""

import json
import os
import random
import resource

import pytest
from command import answer, outside, refusal, run

CUBE = ("solve", "cube3", "--scramble", "R U2 F' L D B2 R' F U' L2 B", "--memory", "8M")
HARD = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"  # the superflip, which needs 20
BLANK_FIRST = " ".join(map(str, range(16)))


def rows_of(name):
    lines = outside(f"puzzles/{name}").read_text().splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def lengths(puzzle, lines, *flags):
    done = run("solve", puzzle, "--scrambles", "-", "--json", *flags, stdin="\n".join(lines))
    return [json.loads(line)["moves"] for line in done.stdout.splitlines()]


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    ("name", "longest"), [("3x3x3-rotations.tws", 13), ("megaminx.tws", 10), ("FTO.tws", 12)]
)
def test_published_scrambles_have_their_lengths(name, longest):
    rows = [row for row in rows_of("deep.tsv") if row[0] == name and int(row[2]) <= longest]
    found = lengths(outside(f"puzzles/{name}"), [row[1] for row in rows])
    assert found == [int(row[2]) for row in rows]
    assert longest in found


@pytest.mark.unsanitized
def test_korfs_positions_of_up_to_48_moves():
    rows = [row for row in rows_of("korf100.tsv") if int(row[16]) <= 48]
    found = lengths("tiles:4x4", [" ".join(row[:16]) for row in rows], "--to", BLANK_FIRST)
    assert found == [int(row[16]) for row in rows]
    assert len(found) > 10


def test_stats_give_the_tables_and_the_nodes_at_each_depth():
    stats = answer(*CUBE, "--stats")["stats"]
    assert "IDA*" in stats["method"]
    assert [row["depth"] for row in stats["iterations"]][-2:] == [10, 11]
    assert stats["visited"] == sum(row["nodes"] for row in stats["iterations"])
    table = stats["tables"][0]
    assert table["entries"] > table["bytes"]
    assert 4 < table["mean_depth"] < 11
    assert "mean depth" in run(*CUBE, "--stats").stderr


@pytest.mark.unsanitized
def test_where_meeting_can_finish_stats_keep_its_layers():
    got = answer("solve", "cube3", "--scramble", "R U2 F' L D B2 R' F U' L2", "--stats", "--count")
    assert (got["moves"], got["count"]) == (10, "1")
    assert [layer["size"] for layer in got["stats"]["layers"]][-2:] == [574908, 574908]
    assert got["stats"]["iterations"][-1]["depth"] == 10


def test_solutions_are_counted_where_meeting_cannot_finish():
    flags = ("--scramble", "U D R L F B U' D R2 L F2", "--memory", "8M", "--count", "--all")
    got = answer("solve", "cube3", *flags)
    assert int(got["count"]) == len(got["solutions"]) >= 2**5
    assert got["solution"] == got["solutions"][0]


def test_the_time_limit_gives_a_lower_bound():
    done = run("solve", "cube3", "--scramble", HARD, "--time-limit", 0.3, "--json", status=3)
    assert json.loads(done.stdout)["at_least"] <= 20
    assert "time limit of 0.3 seconds" in done.stderr


def test_other_searches_take_a_time_limit():
    done = run("lock", "5" * 6, "--stats", "--time-limit", 1e-9, "--json", status=3)
    assert json.loads(done.stdout)["outcome"] == "limit"
    assert "time limit" in done.stderr
    assert answer("lock", "0202", "--time-limit", "none")["moves"] == 4


@pytest.mark.parametrize("value", ["0", "-1", "soon", "nan", "5s", ""])
def test_a_bad_time_limit_is_refused(value):
    assert "--time-limit takes" in refusal(*CUBE, f"--time-limit={value}")


def test_the_bound_is_the_best_known():
    stack = [*range(2, 41, 2), *range(1, 40, 2)]  # a gap under every pancake
    flags = ("--state", " ".join(map(str, stack)), "--max-moves", 5)
    assert answer("solve", "pancake:40", *flags, status=3)["at_least"] == 40
    assert answer(*CUBE, "--max-moves", 10, status=3)["at_least"] == 11


@pytest.mark.unsanitized
@pytest.mark.parametrize("memory", ["64M", "4G"])
def test_a_search_still_proves_what_no_invariant_shows(tmp_path, memory):
    """Two stacks of pancakes are flipped together, so they can never differ."""
    slots = [str(slot) for slot in range(1, 10)]
    flips = [" ".join(slots[:top][::-1] + slots[top:]) for top in range(2, 10)]
    moves = "".join(f"Move F{at}\nA\n{flip}\nB\n{flip}\nEnd\n" for at, flip in enumerate(flips))
    (tmp_path / "twins.tws").write_text(f"Set A 9 1\nSet B 9 1\nSolved\nEnd\n{moves}")
    flags = ("--state", "123456789 231456789", "--memory", memory, "--stats", "--time-limit", 100)
    got = answer("solve", tmp_path / "twins.tws", *flags, status=1)
    assert got["stats"]["iterations"]


def test_hanois_solutions_are_listed_without_a_deep_search():
    flags = ("--all", "--count", "--memory", "64M", "--time-limit", 100)
    got = answer("solve", "hanoi:15:3", *flags)
    assert (got["solutions"], got["count"]) == ([got["solution"]], "1")
    got = answer("solve", "hanoi:8:4", *flags)
    assert len(got["solutions"]) == int(got["count"]) > 1
    got = answer("solve", "hanoi:20:4", "--all", "--memory", "4M", status=3)
    assert (got["solutions"], got["complete"]) == ([got["solution"]], False)


def test_hanoi_on_three_pegs_needs_no_search_from_any_position():
    pegs = [random.Random(disk).randint(1, 3) for disk in range(40)]
    moves, target = 0, 3
    for disk in reversed(range(40)):
        if pegs[disk] != target:
            moves, target = moves + 2**disk, 6 - target - pegs[disk]
    flags = ("--state", " ".join(map(str, pegs)), "--memory", "16M")
    assert answer("solve", "hanoi:40:3", *flags, status=3)["at_least"] == moves


def test_hanois_rule_counts_its_one_path_where_a_search_cannot():
    flags = ("--state", "1 2 3 " * 4 + "1", "--memory", "600K", "--count", "--stats")
    got = answer("solve", "hanoi:13:3", *flags)
    assert (got["count"], got["stats"]["layers"]) == ("1", [])
    assert got["solution"] == answer("solve", "hanoi:13:3", *flags[:2], "--stats")["solution"]


def loaded(folder, **options):
    done = run(*CUBE, "--tables", folder, "--stats", "--json", **options)
    got = json.loads(done.stdout)
    assert got["moves"] == 11
    return got["stats"]["tables"][0]["loaded"], done.stderr


def test_tables_are_kept_only_where_asked(tmp_path):
    answer(*CUBE, cwd=tmp_path, env={**os.environ, "HOME": str(tmp_path)})
    assert list(tmp_path.iterdir()) == []
    assert loaded(tmp_path / "new") == (False, "")
    assert {path.suffix for path in (tmp_path / "new").iterdir()} == {".table"}
    assert loaded(tmp_path / "new") == (True, "")


@pytest.mark.parametrize("harm", ["flipped", "cut", "longer", "foreign"])
def test_a_damaged_or_foreign_table_is_built_again(tmp_path, harm):
    loaded(tmp_path)
    files = {path: path.read_bytes() for path in sorted(tmp_path.iterdir())}
    others = [*files.values(), b"text"][1:]
    for (path, whole), other in zip(files.items(), others, strict=True):
        flipped = whole[:200] + bytes([whole[200] ^ 1]) + whole[201:]
        harmed = {"flipped": flipped, "cut": whole[:-9], "longer": whole + b"0", "foreign": other}
        path.write_bytes(harmed[harm])
    was_loaded, notes = loaded(tmp_path)
    assert not was_loaded
    assert "built again" in notes
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == files


def test_a_table_that_cannot_be_written_costs_only_a_note(tmp_path):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    assert "a table is not kept" in loaded(tmp_path, preexec_fn=limit_files)[1]
    assert list(tmp_path.iterdir()) == []


def test_a_bad_folder_for_tables_is_refused(tmp_path):
    (tmp_path / "file").write_text("mine")
    assert "this is a file" in refusal(*CUBE, "--tables", tmp_path / "file")
    assert "cannot be made" in refusal(*CUBE, "--tables", tmp_path / "no" / "such")


def test_all_lists_solutions_shortest_first():
    flags = ("solve", "pancake:4", "--state", "2 4 1 3", "--all")
    best = answer(*flags, "--count")
    assert int(best["count"]) == len(best["solutions"]) > 1
    more = answer(*flags, "--extra", 2)["solutions"]
    assert more[: len(best["solutions"])] == best["solutions"]
    assert more == sorted(more, key=lambda moves: (len(moves), moves))
    assert len(more[-1]) == 6
    assert answer(*flags, "--extra", 2, "--limit", 3)["solutions"] == more[:3]
    assert run(*flags, "--extra", 2).stdout.splitlines() == ["4 moves", *map(" ".join, more)]


def test_lists_of_no_solutions_and_of_no_moves():
    assert answer("solve", "tiles:2x2", "--state", "2130", "--all", status=1)["solutions"] == []
    assert answer("solve", "cube3", "--scramble", "R R'", "--all", "--extra", 4)["solutions"] == [
        []
    ]
    assert "goes with --all" in refusal(*CUBE, "--extra", 1)


@pytest.mark.unsanitized
def test_a_list_that_the_time_limit_cuts_says_so():
    flags = ("--scramble", "R", "--all", "--extra", 30, "--time-limit", 1)
    got = answer("solve", "cube3", *flags, status=3)
    assert (got["solutions"][0], got["complete"]) == (["R'"], False)


def test_another_goal():
    assert answer("solve", "pancake:4", "--to", "3 2 1 4")["solution"] == ["F3"]
    assert answer("solve", "hanoi:3:3", "--to", "2 2 2")["moves"] == 7
    assert "--to" in refusal("solve", "pancake:4", "--to", "3 3 1 4")


def test_a_position_for_the_blank_first_is_recognised():
    flags = ("solve", "tiles:4x4", "--state", "1 0 " + " ".join(map(str, range(2, 16))))
    assert "blank first" in run(*flags, status=1).stderr
    assert answer(*flags, "--to", BLANK_FIRST)["solution"] == ["L"]
    assert "blank first" not in run("solve", "tiles:3x3", "--state", "213456780", status=1).stderr


@pytest.mark.parametrize(
    "edges", ["EDGE:1-4,9-12", "edges:UF,UR,UB,UL,FR,FL,BR,BL", "Edge: fu, 2-4, 9 10 11 12"]
)
def test_a_cross_ignores_the_other_pieces(edges):
    flags = ("--scramble", "R U R' U' F2 U", "--ignore", "corners", "--ignore", edges)
    assert answer("solve", "cube3", *flags)["solution"] == ["U'", "F2"]


@pytest.mark.parametrize(
    ("puzzle", "ignored", "cause"),
    [
        ("cube3", "CENTER", "the sets are EDGE, CORNER"),
        ("cube3", "EDGE:UD", "no piece 'UD'"),
        ("cube3", "EDGE:0", "no piece '0'"),
        ("cube3", "EDGE:11-13", "no piece '11-13'"),
        ("cube3", "EDGE:", "no piece ''"),
        ("tiles:3x3", "0,1", "the blank cannot"),
        ("hanoi:3:3", "1", "disks cannot"),
    ],
)
def test_what_cannot_be_ignored_is_refused(puzzle, ignored, cause):
    assert cause in refusal("solve", puzzle, "--scramble", "", "--ignore", ignored)
