"""Cost fields against scikit-image, great circles against the haversine, and routes with both."""

import itertools

import numpy as np
import pytest
from command import outside
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage
from skimage.graph import MCP_Geometric

import fewest


@pytest.mark.parametrize("shape", [(70,), (40, 53), (9, 12, 15), (4, 5, 3, 6)])
@pytest.mark.parametrize("metric", ["taxicab", "octile"])
def test_a_cost_field_is_that_of_mcp(shape, metric):
    random = np.random.default_rng(1)
    for kind, order in itertools.product(["f8", "f4", "u1", "i8"], "CF"):
        costs = np.array(random.uniform(0, 9, shape), kind, order=order)
        walls = random.random(shape) < 0.1
        origins = random.choice(np.argwhere(~walls), 3)
        spacing = random.choice([0.5, 1, 3], len(shape))
        finder = MCP_Geometric(
            np.where(walls, -1.0, costs.astype(float)),
            fully_connected=metric == "octile",
            sampling=spacing.tolist(),
        )
        options = {"origins": origins, "spacing": spacing, "cut_corners": True}
        found = fewest.distance(costs, metric, walls, cost=costs, **options)
        assert_allclose(found, finder.find_costs(origins)[0], 1e-14)


def test_outputs_come_in_order_and_may_be_any_view():
    costs = np.array([[1, 3, 1], [1, np.nan, 0]])
    views = [np.zeros((3, 4), kind).T[::2] for kind in ("f4", "i8", "u1")]
    options = {"cost": costs, "origins": [(0, 0), (1, 2)]}
    made = fewest.distance(costs, nearest=True, directions=True, **options)
    fewest.distance(costs, out=views[0], nearest=views[1], directions=views[2], **options)
    wanted = [[0, 2, 0.5], [1, np.inf, 0]], [[0, 0, 5], [0, -1, 5]], [[4, 3, 7], [1, 255, 4]]
    for arrays in (made, views):
        assert tuple(array.tolist() for array in arrays) == wanted


@pytest.mark.parametrize("share", [1e-4, 0.3, 0.9])
@pytest.mark.parametrize(("kind", "output"), [("f8", "f8"), ("f4", "f4"), ("u1", "f4")])
def test_a_cost_field_fits_sixteen_bytes_a_cell(kind, output, share):
    random = np.random.default_rng(1)
    costs = np.asfortranarray(random.uniform(1, 9, (300, 300)).astype(kind))
    grid = random.random(costs.shape) > share
    options = {"dtype": output, "nearest": True, "directions": True, "memory": 16 * costs.size}
    field = fewest.distance(grid, "octile", cost=costs, **options)[0]
    finder = MCP_Geometric(costs.astype(float))
    assert_array_equal(field, finder.find_costs(np.argwhere(~grid))[0].astype(output))


def test_a_route_is_right_where_its_guide_is_far_too_low():
    random = np.random.default_rng(1)
    costs = np.where(random.random((300, 300)) < 0.45, 1e-3, 1e6 * random.random((300, 300)))
    found = fewest.route(None, (0, 0), (299, 299), "octile", cost=costs)
    assert found.cost == fewest.distance(costs, "octile", cost=costs, origins=[(0, 0)])[-1, -1]


def test_no_data_marks_costs_too():
    costs = [1, -9, 1, 7]
    assert fewest.distance([0, 1, 1, 1], cost=costs, no_data=-9).tolist() == [0, *[np.inf] * 3]
    assert fewest.route(None, [2], [3], cost=costs, cost_no_data=-9).cost == 4
    with pytest.raises(ValueError, match="cell 1 has the negative cost -9"):
        fewest.route(None, [2], [3], cost=costs)


@pytest.mark.parametrize("kind", ["f8", "f4", "i2"])
def test_a_negative_cost_is_found_anywhere_in_a_long_row(kind):
    """Costs are checked in pieces of 1,024, and those in blocks with a tail."""
    costs = np.ones((2, 1100), kind)
    for row, column in np.ndindex(costs.shape):
        costs[row, column] = -1
        with pytest.raises(ValueError, match=f"cell {row},{column} has the negative cost"):
            fewest.route(None, (0, 0), (0, 1), cost=costs)
        costs[row, column] = 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cost": [1, 1, 1]}, "cost must have the grid's shape"),
        ({"cost_rule": "enter"}, "cost_rule needs cost"),
        ({"cost": [[1, 1]], "cost_rule": "max"}, "cost_rule"),
        ({"cost": [[1, 1]], "signed": True}, "costs cannot be combined with signed"),
        ({"metric": "geographic"}, "coords"),
        ({"coords": ([0], [0, 1])}, "geographic"),
        ({"metric": "geographic", "coords": ([0, 1], [0])}, "a latitude for each row"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(ValueError, match=cause):
        fewest.distance([[0, 1]], **options)


def test_great_circles_are_the_haversine_on_any_number_of_threads():
    latitudes, longitudes = np.linspace(90, -90, 181), np.arange(0.0, 360, 0.75)
    grid = np.ones((181, 480), bool)
    sources = np.random.default_rng(1).integers(grid.shape, size=(12, 2))
    grid[tuple(sources.T)] = False
    north, east = np.radians(latitudes)[:, None, None], np.radians(longitudes)[:, None]
    their_north, their_east = north.ravel()[sources[:, 0]], east.ravel()[sources[:, 1]]
    across = np.cos(north) * np.cos(their_north) * np.sin((east - their_east) / 2) ** 2
    least = (np.sin((north - their_north) / 2) ** 2 + across).min(-1)
    options = {"coords": (latitudes, longitudes), "nearest": True}
    one, many = (fewest.distance(grid, "geographic", threads=n, **options) for n in (1, 3))
    assert_allclose(one[0], 2 * 6371008.8 * np.arcsin(np.sqrt(least)), 0, 1e-6)
    assert_array_equal(one, many)


def test_a_route_costs_what_the_field_says_and_a_map_keeps_its_own_costs():
    costs = np.random.default_rng(1).uniform(0, 9, (60, 70))
    field = fewest.distance(costs, "octile", cost=costs, origins=[(3, 4)])
    goals = [(50, 60), (5, 69), (59, 0)]
    grid = fewest.Map(costs, "octile", cost=costs)
    once = fewest.route(None, (3, 4), fewest.AnyOf(goals), "octile", cost=costs)
    costs[:] = 1
    assert once.cost == min(field[goal] for goal in goals)
    assert [found.cost for found in grid.routes([(3, 4)] * 3, goals)] == [field[g] for g in goals]
    assert grid.route((3, 4), fewest.AnyOf([])) is None
    assert fewest.route([[0, 0]], (0, 0), (0, 1)).cost is None


def test_the_first_argument_still_gives_walls_beside_costs():
    costs = [[1, 1, 1], [2, 2, 2]]
    assert fewest.route(costs, (0, 0), (0, 2), cost=costs).moves == 2
    assert fewest.route([[0, 1, 0], [0, 0, 0]], (0, 0), (0, 2), cost=costs).moves == 4
    with pytest.raises(TypeError, match="cost"):
        fewest.route(None, (0, 0), (0, 2))


def test_a_robot_keeps_its_radius_on_a_real_map():
    depot = fewest.read_grid(outside("robot/depot.yaml"))
    clear = ndimage.distance_transform_edt(depot.cells == 0, depot.spacing) > 0.32
    starts, goals = np.random.default_rng(1).choice(np.argwhere(clear), (2, 20))
    robot = fewest.Map(depot.cells, "octile", spacing=depot.spacing, radius=0.32)
    wanted = fewest.Map(~clear, "octile").lengths(starts, goals) * depot.spacing[0]
    routes = robot.routes(starts, goals)
    assert [found.length if found else np.inf for found in routes] == wanted.tolist()
    assert all(clear[cell] for found in routes if found for cell in found.states)
    assert routes == robot.routes(starts, goals, threads=1)
    assert depot.cell(*depot.xy(12, 34)) == (12, 34)


def test_a_file_gives_its_frame_and_its_goals(tmp_path):
    path = tmp_path / "grid"
    path.write_text("ncols 3\nnrows 2\nxllcorner 10\nyllcorner 50\ncellsize 2\n0 1 1\n1 1 1\n")
    grid = fewest.read_grid(path)
    assert (grid.cell(14.5, 53), grid.xy(1, 0)) == ((0, 2), (11, 51))
    assert [axis.tolist() for axis in grid.coords()] == [[53, 51], [11, 13, 15]]
    for call, arguments in ((grid.cell, (9, 53)), (grid.cell, (np.nan, 53)), (grid.xy, (2, 0))):
        with pytest.raises(ValueError, match="off the grid"):
            call(*arguments)
    path.write_text("G.S\n#.G\n")
    maze = fewest.read_grid(path)
    assert (maze.goal, maze.goals) == (None, [(0, 0), (1, 2)])
    with pytest.raises(ValueError, match="no x and y"):
        maze.cell(0, 0)
