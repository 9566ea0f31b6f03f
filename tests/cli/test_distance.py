"""`fewest distance`."""

import json
import math
import struct

import pytest
from command import answer, outside, refusal, run

METRICS = ["taxicab", "chessboard", "octile", "euclidean"]
ROOT2 = math.sqrt(2)
MAP = "type octile\nheight 2\nwidth 4\nmap\n@...\n....\n"


def text(rows):
    return rows.replace("/", "\n") + "\n"


def printed(rows, *args):
    return run("distance", "-", *args, stdin=text(rows)).stdout


def field(rows, *args):
    return answer("distance", "-", *args, stdin=text(rows))


@pytest.mark.parametrize(
    ("rows", "args", "expected"),
    [
        ("0 0 0/0 1 0/1 1 1", "", "0 0 0/0 1 0/1 2 1"),
        ("[[0,0,0],[0,1,0],[1,1,1]]", "", "0 0 0/0 1 0/1 2 1"),
        ("0 0 0/0 1 0/1 1 1", "--method layers", "0 0 0/0 1 0/1 2 1"),
        ("0 1 1/1 1 1", "--metric chessboard", "0 1 2/1 1 2"),
        ("0 1 1", "", "0 1 2"),
        ("0 1 1", "--sources nonzero", "1 0 0"),
        ("7 1 1 -2.5", "--sources 7,-2.5", "0 1 1 0"),
        ("0 1 1/1 1 1", "--from 1,2", "3 2 1/2 1 0"),
        ("0 1 1 1 1", "--from 0,4 --sources zero", "0 1 2 1 0"),
        ("0 1 1 1 1", "--wrap", "0 1 2 2 1"),
        ("0 1 1 1 1", "--max-distance 2", "0 1 2 -1 -1"),
        ("0 1 1", "--max-distance 0", "0 -1 -1"),
        ("0 1/1 1", "--spacing 2,3 --dtype u8", "0 3/2 5"),
        ("0 1 5 1", "--no-data 5", "0 1 -1 3"),
        ("0 1 0", "--nearest", "0 1 0//0 0 2"),
        ("0 0 0/0 1 0/1 1 1", "--farthest", "2 at 2,1"),
    ],
)
def test_rows_of_distances(rows, args, expected):
    assert printed(rows, *args.split()) == text(expected)


@pytest.mark.parametrize(
    ("rows", "args", "expected"),
    [
        ("0 1/1 1", "--metric octile", [[0, 1], [1, ROOT2]]),
        ("1 1/2 1", "--metric euclidean --labels", [[1, ROOT2], [1, 1]]),
        ("0 1/1 1", "--metric euclidean --spacing 3,4", [[0, 4], [3, 5]]),
        ("0 0 1 1", "--signed", [[-2, -1, 1, 2]]),
        ("0 0 1 1", "--signed --max-distance 1", [[None, -1, 1, None]]),
        ("0 1 1 1 1", "--spacing 0.1 --max-distance 0.3", [[0, 0.1, 0.2, 3 * 0.1, None]]),
        ("[[[0,1],[1,1]],[[1,1],[1,1]]]", "", [[[0, 1], [1, 2]], [[1, 2], [2, 3]]]),
    ],
)
def test_distances_as_json(rows, args, expected):
    assert field(rows, *args.split())["distance"] == expected


def test_nearest_sources_as_json():
    assert field("0 1/1 1", "--metric", "euclidean", "--nearest") == {
        "shape": [2, 2],
        "distance": [[0, 1], [1, ROOT2]],
        "nearest": [[0, 0], [0, 0]],
    }


def test_the_farthest_cell_as_json():
    assert field("0 0 0/0 1 0/1 1 1", "--farthest") == {"farthest": 2, "at": [2, 1]}
    assert field("1 0 1/1 1 1", "--farthest", "--metric", "octile") == {
        "farthest": ROOT2,
        "at": [1, 0],
    }
    assert field("1 1", "--farthest") == {"farthest": None, "at": None, "unreached": 2}


@pytest.mark.parametrize("metric", METRICS)
def test_without_a_source_nothing_is_reached(metric):
    done = run("distance", "-", "--metric", metric, "--nearest", stdin="1 1\n1 1\n")
    assert done.stdout == text("-1 -1/-1 -1//-1 -1/-1 -1")
    assert "no source" in done.stderr


def test_there_is_no_note_when_only_the_first_row_is_unreached():
    done = run("distance", "-", "--max-distance", 0, stdin="1 1\n1 0\n")
    assert (done.stdout, done.stderr) == (text("-1 -1/-1 0"), "")


def test_signed_text_warns_where_minus_one_has_two_meanings():
    assert run("distance", "-", "--signed", stdin="0 1 1").stderr == ""
    assert "--json" in run("distance", "-", "--signed", "--max-distance", 1, stdin="0 1 1").stderr


@pytest.mark.parametrize("method", ["auto", "layers"])
def test_a_start_on_a_map_walks_round_its_walls(method):
    walled = MAP.replace("@...", ".@..")
    done = run("distance", "-", "--from", "0,0", "--method", method, stdin=walled)
    assert done.stdout == text("0 -1 4 5/1 2 3 4")


def test_stats_give_the_size_of_each_layer():
    stats = field("0 1 1/1 1 1/1 1 0", "--stats")["stats"]
    assert [layer["size"] for layer in stats["layers"]] == [2, 4, 3]
    assert stats["visited"] == 9


def test_no_data_zeros_are_not_sources():
    header = "ncols 3/nrows 1/xllcorner 0/yllcorner 0/cellsize 1/NODATA_value 0/"
    assert printed(header + "0 4 5") == "-1 -1 -1\n"
    assert printed(header + "0 4 5", "--sources", "0,5") == "-1 1 0\n"


def test_a_map_gives_its_clearance():
    assert run("distance", "-", stdin=MAP).stdout == text("0 1 2 3/1 2 3 4")


def test_a_robot_map_gives_its_clearance_in_metres():
    path = outside("robot/depot.yaml")
    metres = answer("distance", path, "--metric", "euclidean", "--farthest")
    cells = answer("distance", path, "--metric", "euclidean", "--farthest", "--spacing", 1)
    assert metres == {"farthest": pytest.approx(cells["farthest"] * 0.05), "at": cells["at"]}


@pytest.mark.parametrize(
    ("dtype", "code", "unreached"),
    [
        ("u8", "B", 255),
        ("u16", "H", 65535),
        ("u32", "I", 2**32 - 1),
        ("f32", "f", math.inf),
        ("f64", "d", math.inf),
    ],
)
def test_typed_output(tmp_path, dtype, code, unreached):
    path = tmp_path / "out.npy"
    assert printed("0 1 1", "--max-distance", 1, "--dtype", dtype, "-o", path) == ""
    assert path.read_bytes().endswith(struct.pack(f"=3{code}", 0, 1, unreached))


def test_every_output_at_once(tmp_path):
    out, near, picture = (tmp_path / name for name in ("out.txt", "near.txt", "field.png"))
    files = ["-o", out, "--nearest-output", near, "--picture", picture]
    assert json.loads(printed("0 1 1 0", *files, "--json")) == {"shape": [1, 4]}
    assert (out.read_text(), near.read_text()) == ("0 1 1 0\n", "0 0 3 3\n")
    assert picture.read_bytes().startswith(b"\x89PNG")


def test_a_narrow_type_is_an_error_and_leaves_no_file(tmp_path):
    row = "0" + " 1" * 255
    args = ["distance", "-", "--dtype", "u8", "-o", tmp_path / "out.npy"]
    assert "above 254" in refusal(*args, stdin=row)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("--metric minkowski", "taxicab|chessboard"),
        ("--metric euclidean --walls 1", "octile"),
        ("--metric euclidean --dtype u16", "f32 or f64"),
        ("--signed --dtype u32", "f32 or f64"),
        ("--metric chessboard --spacing 1,2", "same on every axis"),
        ("--from 2,0", "off the grid"),
        ("--from 1,1 --walls 1 --stats", "on a wall"),
        ("--from 0,0 --labels", "border"),
        ("--max-distance -1", "from 0 up"),
        ("--max-distance 1,2", "one number"),
        ("--stats --metric octile", "breadth-first"),
        ("-o same.npy --nearest-output same.npy", "same file"),
        ("--fastest", "unknown option"),
    ],
)
def test_bad_options_are_refused(args, cause, tmp_path):
    assert cause in refusal("distance", "-", *args.split(), stdin="0 1\n1 1\n", cwd=tmp_path)


def test_bad_grids_are_refused(tmp_path):
    assert ":2" in refusal("distance", "-", stdin="0 1\n1\n")
    assert "empty" in refusal("distance", "-", stdin="")
    assert "absent.txt" in refusal("distance", tmp_path / "absent.txt")


def test_the_memory_budget_is_a_limit():
    rows = ("0 " * 300 + "\n") * 300
    assert "--memory" in refusal("distance", "-", "--stats", "--memory", "1M", stdin=rows, status=3)


def test_a_walk_in_a_maze_starts_at_its_start():
    assert printed("S#G/.#./...", "--walls", "#") == text("0 -1 6/1 -1 5/2 3 4")
    assert printed("S#G/.#./...", "--walls", "none") == text("1 0 1/1 0 1/2 1 2")


def test_what_counts_as_a_border():
    assert printed("0 0 2 1", "--signed", "--labels", "--sources", "0,2") == text("-2 -1 -1 1")
    assert printed("1 1 9 1", "--labels", "--no-data", 9) == text("2 1 -1 1")
    assert printed("1 1 9 1", "--from", "0,2", "--no-data", 9) == text("2 1 -1 1")
