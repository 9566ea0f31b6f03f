"""Costs, directions, great circles, and routes in a map's own frame."""

import math

import numpy as np
import pytest
from command import answer, outside, refusal, run
from gdal_files import Affine, gdal, write
from grid_files import put
from PIL import Image

pytestmark = pytest.mark.usefixtures("empty_folder")

UTM = Affine(30, 0, 500000, 0, -30, 6000000)
TOWNS = np.array([[1, 0, 0], [0, 0, 0]], "u1")
FRICTION = np.array([[1, 3, 1], [1, -9999, 2]], "f4")
ENDS = "--from", "0,0", "--to", "0,2"


def robot_map(origin="[-1, 2, 0]"):
    """Cells of half a metre, with a wall in the middle of the top row."""
    put("map.pgm", "P2 7 4 1 " + "1 1 1 0 1 1 1 " + "1 " * 21)
    rest = "resolution: 0.5\noccupied_thresh: 0.6\nfree_thresh: 0.2\n"
    return put("map.yaml", f"image: map.pgm\norigin: {origin}\n{rest}")


def test_a_cost_raster_gives_a_placed_field_and_its_directions():
    write("towns.tif", TOWNS, transform=UTM)
    write("friction.tif", FRICTION, transform=UTM, nodata=-9999)
    asked = "towns.tif", "--sources", "nonzero", "--cost", "friction.tif", "--spacing", "file"
    run("distance", *asked, "-o", "time.tif", "--directions", "back.tif")
    with gdal("time.tif") as time, gdal("back.tif") as back:
        assert time.read(1, masked=True).tolist() == [[0, 60, 120], [30, None, 165]]
        assert back.read(1).tolist() == [[4, 3, 3], [1, 255, 1]]
        assert (time.transform, back.transform, back.nodata) == (UTM, UTM, 255)
    found = answer("distance", *asked, "--cost-rule", "enter", "--farthest", "--directions", "-")
    assert found == {"farthest": 180, "at": [1, 2], "directions": [[4, 3, 3], [1, 255, 1]]}


@pytest.mark.parametrize("background", [0, 255, math.nan])
def test_a_raster_of_sources_may_have_no_data_but_for_them(background):
    write("towns.tif", np.where(TOWNS, 1, background).astype("f4"), nodata=background)
    write("friction.tif", FRICTION, nodata=-9999)
    done = run("distance", "towns.tif", "--sources", "nonzero", "--cost", "friction.tif")
    assert (done.stdout, done.stderr) == ("0 2 4\n1 -1 5.5\n", "")


@pytest.mark.parametrize(
    ("cells", "transform", "cause"),
    [
        (FRICTION.T, UTM, "has the shape 3,2, but towns.tif has 2,3"),
        (FRICTION, UTM @ Affine.translation(0.5, 0), "placed differently"),
        (FRICTION, UTM @ Affine.scale(2), "placed differently"),
        (FRICTION, UTM @ Affine.translation(0, 2) @ Affine.scale(1, -1), "placed differently"),
        (FRICTION, UTM @ Affine.translation(1e-4, 0), "the cell 1,1 has the negative cost -9999"),
    ],
)
def test_costs_that_do_not_fit_are_refused(cells, transform, cause):
    write("towns.tif", TOWNS, transform=UTM)
    write("friction.tif", cells, transform=transform)
    assert cause in refusal("distance", "towns.tif", "--cost", "friction.tif", "-o", "out.tif")
    assert cause in refusal("route", "towns.tif", "--cost", "friction.tif", *ENDS)


@pytest.mark.parametrize("option", ["--no-data", "--cost-no-data"])
@pytest.mark.parametrize("grid", ["costs.csv", "other.csv"])
def test_a_matrix_with_costs_has_only_the_walls_that_are_given(option, grid):
    put("costs.csv", "1,-1,1\n1,2,1\n")
    put("other.csv", "5,5,5\n5,5,5\n")
    found = answer("route", grid, "--cost", "costs.csv", option, -1, *ENDS)
    assert (found["moves"], found["length"], found["cost"]) == (4, 4, 5)


def test_a_file_that_is_its_own_costs_has_one_no_data_value():
    write("free.tif", np.array([[1, 0, 1], [1, 1, 1]], "u1"), nodata=0)
    asked = "route", "free.tif", "--cost", "free.tif", *ENDS
    assert (answer(*asked)["cost"], answer(*asked, "--cost-no-data", "none")["cost"]) == (4, 1)


def test_a_picture_has_walls_unless_it_holds_the_costs():
    put("grey.pgm", "P2 3 2 255 200 1 200 200 200 200")
    put("costs.txt", "1 1 1\n1 1 1\n")
    assert answer("route", "grey.pgm", "--cost", "grey.pgm", *ENDS, "-o", "a.png")["cost"] == 201
    assert answer("route", "grey.pgm", "--cost", "./grey.pgm", *ENDS)["cost"] == 201
    assert answer("route", "grey.pgm", "--cost", "costs.txt", *ENDS)["cost"] == 4
    assert "holds no costs" in refusal("route", robot_map(), "--cost", "map.yaml", *ENDS)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("distance --metric euclidean", "Euclidean"),
        ("distance --metric geographic", "geographic"),
        ("distance --signed", "signed"),
        ("distance --labels", "labels"),
        ("distance --stats", "layers"),
        ("distance --dtype u32", "f32 or f64"),
        ("distance --directions a.npy -o a.npy", "the same file"),
        ("route --minimax", "--minimax and --cost"),
        ("route --count", "--count and --cost"),
        ("route --all", "--all and --cost"),
        ("route --max-moves 9", "--max-moves and --cost"),
        ("route --scen file", "--cost and --scen"),
    ],
)
def test_what_costs_do_not_go_with_is_named(arguments, cause):
    assert cause in refusal(*arguments.split(), "-", "--cost", "-", stdin="0 1\n")


def test_the_nearest_of_several_goals_is_taken():
    assert run("route", "-", stdin="G..S\n#.#.\nG.#G\n").stdout == "2 moves\nG..S\n#.#*\nG.#G\n"
    assert answer("route", "-", "--walls", "W", stdin="GWS\nooG\n")["moves"] == 1
    assert "another letter" in refusal("route", "-", stdin="S.G\n#.E\n")
    found = answer("route", "-", "--from", 2, "--to", 5, "--to", 0, stdin="[0,0,0,0,0,0]")
    assert found["path"] == [[2], [1], [0]]


def test_a_robot_gets_waypoints_in_metres():
    trip = robot_map(), "--from-xy", "-0.8,3.9", "--to-xy", "(2.3, 3.5)", "--metric", "chessboard"
    found = answer("route", *trip, "--radius", 0.5, "-o", "trip.png")
    assert (found["length"], found["metres"]) == (6, 3)
    assert found["path"][::3] == [[0, 0], [2, 3], [0, 6]]
    assert found["xy"][::3] == [[-0.75, 3.75], [0.75, 2.75], [2.25, 3.75]]
    assert Image.open("trip.png").size == (7 * 48, 4 * 48)
    sized = answer("route", *trip, "--radius", 0.5, "--spacing", "file")
    assert (sized["length"], sized["metres"]) == (3, 3)
    assert run("route", *trip).stdout.splitlines()[-1].startswith("-0.75,3.75 -> -0.25,3.75 -> ")
    assert "clearance is 1.5, and the radius is 1.6" in refusal("route", *trip, "--radius", 1.6)


def test_a_gap_that_is_too_narrow_is_explained():
    ends = "--from", "0,0", "--to", "0,4", "--radius", 1
    done = run("route", "-", *ends, stdin="0 0 0 0 0\n0 0 1 0 0\n", status=1)
    assert "wide enough" in done.stderr


def test_a_turned_robot_map_turns_its_points():
    name = robot_map(f"[10, 20, {math.pi / 2}]")
    found = answer("route", name, "--from-xy", "9.9,20.1", "--to-xy", "9.9,20.6")
    assert (found["path"], found["xy"]) == ([[3, 0], [3, 1]], [[9.75, 20.25], [9.75, 20.75]])


@pytest.mark.parametrize("turn", [Affine.identity(), Affine.rotation(37), Affine.scale(-1, -2)])
def test_points_fall_in_the_cells_that_gdal_gives(turn):
    write("open.tif", np.zeros((9, 7), "u1"), transform=UTM @ turn)
    points = [UTM @ turn @ place for place in ((0.9, 7.2), (6.1, 0.5))]
    ends = [f"--{end}-xy={x!r},{y!r}" for end, (x, y) in zip(("from", "to"), points, strict=True)]
    found = answer("route", "open.tif", *ends)
    with gdal("open.tif") as file:
        assert [found["path"][at] for at in (0, -1)] == [list(file.index(*xy)) for xy in points]
        np.testing.assert_allclose(found["xy"], [file.xy(*at) for at in found["path"]], 0, 1e-6)


@pytest.mark.parametrize(
    ("point", "cause"),
    [("9,3", "span x from -1 to 2.5 and y from 2 to 4")]
    + [(text, "two numbers X,Y") for text in ("1", "0,5,2,5", "1-2", "nan,3", "1m,3m", "")],
)
def test_bad_points_are_explained(point, cause):
    assert cause in refusal("distance", robot_map(), "--from-xy", point)


def test_a_plain_matrix_has_no_frame():
    assert "no x and y" in refusal("distance", "-", "--from-xy", "0,0", stdin="0 1\n")


def test_great_circles_cross_the_date_line_and_the_note_points_to_them():
    cells = np.ones((3, 4), "u1")
    cells[1, 0] = 0
    write("world.tif", cells, transform=Affine(90, 0, -180, 0, -60, 90), crs="EPSG:4326")
    found = answer("distance", "world.tif", "--metric", "geographic")["distance"]
    degrees = np.degrees(np.array(found) / 6371008.8)
    np.testing.assert_allclose(degrees, [[60, 90, 120, 90], [0, 90, 180, 90], [60, 90, 120, 90]])
    east = answer("distance", "world.tif", "--metric", "geographic", "--from-xy", "225,0")
    assert east["distance"] == found
    assert "--metric geographic" in run("distance", "world.tif", "--spacing", "file").stderr


@pytest.mark.parametrize(
    ("place", "cause"),
    [
        ({"transform": UTM, "crs": "EPSG:32633"}, "its unit is a length"),
        ({"transform": UTM, "crs": None}, "latitude of 90"),
        ({"transform": Affine.rotation(30), "crs": "EPSG:4326"}, "is turned"),
    ],
)
def test_great_circles_need_a_raster_in_degrees(place, cause):
    write("grid.tif", TOWNS, **place)
    assert cause in refusal("distance", "grid.tif", "--metric", "geographic")


def test_luxembourg_is_measured_in_metres():
    asked = "--from-xy", "6.13,49.61", "--metric", "geographic", "--farthest"
    assert 60_000 < answer("distance", outside("images/elev.tif"), *asked)["farthest"] < 70_000
