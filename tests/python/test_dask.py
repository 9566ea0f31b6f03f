"""fewest.dask against the in-memory call, on Dask's local scheduler."""

import itertools
import math
import os
import subprocess
import sys

import dask
import dask.array as da
import numpy as np
import pytest
from dask.callbacks import Callback

import fewest
import fewest.dask

OPEN = ["taxicab", "chessboard", "euclidean"]
WALKED = ["taxicab", "chessboard", "octile"]


@pytest.fixture(autouse=True)
def _one_thread():
    with dask.config.set(scheduler="sync"):
        yield


def random_chunks(random, shape, most):
    cuts = (
        np.unique([0, size, *random.integers(size, size=random.integers(most))]) for size in shape
    )
    return tuple(tuple(np.diff(each).tolist()) for each in cuts)


def check(grid, chunks, metric, walls=None):
    source = da.from_array(grid, chunks=chunks)
    field = fewest.dask.distance(source, metric, walls)
    expected = fewest.distance(grid, metric, None if walls is None else np.asarray(walls))
    assert (field.dtype, field.chunks) == (expected.dtype, source.chunks)
    np.testing.assert_array_equal(field.compute(), expected, strict=True)
    return expected


def spiral(side):
    """Walls that leave one corridor, from the corner to the middle."""
    walls = np.ones((side, side), bool)
    at, step = np.array([0, 0]), np.array([0, 1])
    for length in [side - 1, *np.repeat(range(side - 1, 0, -2), 2)]:
        for _ in range(length):
            walls[tuple(at)] = False
            at += step
        step = np.array([step[1], -step[0]])
    return walls


class Tasks(Callback):
    def __init__(self):
        super().__init__()
        self.names = []

    def _pretask(self, key, graph, state):
        self.names.append(dask.utils.key_split(key))


@pytest.mark.parametrize("metric", OPEN)
@pytest.mark.parametrize(("axes", "longest"), [(1, 300), (2, 200), (3, 50)])
def test_random_grids_and_chunkings(metric, axes, longest):
    for seed in range(30):
        random = np.random.default_rng([seed, axes])
        shape = random.integers(1, longest, size=axes)
        grid = random.random(shape) >= random.choice(
            [0.5, 0.02, 30 / shape.prod(), 3 / shape.prod()]
        )
        check(grid, random_chunks(random, shape, 8 - axes), metric)


@pytest.mark.parametrize("metric", WALKED)
@pytest.mark.parametrize(("axes", "longest"), [(1, 60), (2, 60), (3, 16)])
def test_random_walls_and_chunkings(metric, axes, longest):
    for seed in range(12):
        random = np.random.default_rng([seed, axes])
        shape = random.integers(1, longest, size=axes)
        grid = random.random(shape) >= random.choice([0.1, 3 / shape.prod()])
        walls = random.random(shape) < random.choice([0, 0.1, 0.3])
        walls = da.from_array(walls, chunks=random_chunks(random, shape, 3))
        check(grid, random_chunks(random, shape, 7 - axes), metric, walls)


@pytest.mark.parametrize("metric", OPEN)
@pytest.mark.parametrize("shape", [(90, 70), (20, 17, 23)])
def test_one_source_in_each_far_corner(metric, shape):
    for corner in itertools.product((0, -1), repeat=len(shape)):
        grid = np.ones(shape, np.uint8)
        grid[corner] = 0
        check(grid, tuple(size // 3 for size in shape), metric)


@pytest.mark.parametrize("metric", OPEN)
def test_slanted_and_curved_surfaces_far_from_most_chunks(metric):
    y, x = np.ogrid[:300, :400]
    for grid in (3 * y != x, y + x != 350, np.hypot(y - 140, x - 210) < 190):
        check(grid, (70, 45), metric)
    z, y, x = np.ogrid[:50, :60, :70]
    for grid in (z + 2 * y != 3 * x, (z - 20) ** 2 + (y - 33) ** 2 + (x - 30) ** 2 < 1200):
        check(grid, (17, 21, 15), metric)


@pytest.mark.parametrize("metric", OPEN)
def test_squares_past_32_bits(metric):
    grid = np.ones((3, 200_000), bool)
    grid[0, 5] = grid[2, 0] = False
    assert check(grid, (2, 30_000), metric).max() > 2**17


@pytest.mark.parametrize("metric", [*OPEN, "octile"])
def test_no_source_at_all(metric):
    field = check(np.ones((9, 8, 7)), 4, metric)
    assert (field == (np.inf if field.dtype == float else 2**32 - 1)).all()


@pytest.mark.parametrize("metric", ["taxicab", "euclidean"])
def test_chunks_of_one_cell(metric):
    check(np.arange(60).reshape(3, 4, 5) % 23, 1, metric)


@pytest.mark.parametrize("dtype", [bool, "i1", ">u2", "i8", "f2", "f8"])
def test_any_type_and_order(dtype):
    values = np.random.default_rng(1).choice([0, 1, -1, 64], size=(30, 20)).astype(dtype).T
    check(values, 8, "taxicab")
    check(values, 8, "taxicab", values[::-1] == 1)


def test_values_that_a_cast_would_take_for_zero():
    check(np.array([[0.5, np.nan, -0.0], [256, np.inf, 1e-300]]), 2, "taxicab")


def test_empty_chunks_and_grids():
    grid = np.arange(12).reshape(3, 4)
    field = fewest.dask.distance(da.from_array(grid, chunks=((0, 2, 0, 1), (3, 1, 0))))
    np.testing.assert_array_equal(field.compute(), fewest.distance(grid), strict=True)
    check(np.ones((0, 5)), 2, "euclidean")


def test_octile_without_walls_agrees_to_rounding():
    grid = np.random.default_rng(2).random((30, 20, 10)) > 0.001
    field = fewest.dask.distance(da.from_array(grid, chunks=9), "octile")
    np.testing.assert_allclose(field, fewest.distance(grid, "octile"), rtol=1e-14)


@pytest.mark.parametrize("metric", WALKED)
def test_a_spiral_redoes_only_the_tile_that_it_enters(metric):
    walls, grid = spiral(41), np.ones((41, 41), bool)
    grid[0, 0] = False
    with Tasks() as tasks:
        field = check(grid, 14, metric, walls)
    corridor = np.argwhere(~walls)[np.argsort(field[~walls])]
    assert field[~walls].max() == len(corridor) - 1
    crossings = np.diff(corridor // 14, axis=0).any(axis=1).sum()
    assert crossings > 6 * 9
    assert crossings / 2 < tasks.names.count("exchange") < crossings * 1.5


def test_a_diagonal_step_minds_a_wall_in_a_third_tile():
    grid, walls = np.ones((4, 4)), np.zeros((4, 4))
    grid[1, 1], walls[1, 2] = 0, 1
    assert check(grid, 2, "chessboard", walls)[2, 2] == 2


@pytest.mark.parametrize("metric", OPEN)
@pytest.mark.parametrize(("axes", "counts"), [(2, (4, 24)), (3, (2, 8))])
def test_it_is_lazy_and_tasks_are_in_proportion_to_chunks(metric, axes, counts):
    for count in counts:
        grid = da.ones((count * 1000,) * axes, chunks=1000, dtype=bool)
        with Tasks() as tasks:
            graph = fewest.dask.distance(grid, metric).dask
        assert tasks.names == []
        stages = 1 if metric == "taxicab" else math.ceil(math.log(count, 4))
        assert len(graph) <= (3 + (1 + 2 * stages) * axes) * grid.npartitions
        most_inputs = 1 + 2 * axes if metric == "taxicab" else 8
        assert max(map(len, graph.get_all_dependencies().values())) <= most_inputs


@pytest.mark.parametrize(
    ("arguments", "error", "text"),
    [
        ((da.ones((4, 4)), "minkowski"), ValueError, "metric must be one of"),
        ((da.ones((4, 4)), "euclidean", np.ones((4, 4))), ValueError, "use the octile"),
        ((da.ones((4, 4)), "taxicab", da.ones((4, 5))), ValueError, "the grid's shape"),
        ((da.ones((2, 2, 2, 2)),), ValueError, "4 axes"),
        ((da.ones((4, 4), dtype=complex),), TypeError, "not complex128"),
        ((da.ones((4, 4))[da.ones(4) > 0],), ValueError, "compute_chunk_sizes"),
        ((da.ones((2, 2**26)),), ValueError, "diagonal"),
    ],
)
def test_bad_arguments_are_refused_at_once(arguments, error, text):
    with pytest.raises(error, match=text):
        fewest.dask.distance(*arguments)


@pytest.mark.parametrize("walled", [False, True])
def test_a_field_is_named_after_its_inputs(walled):
    def field(cells, metric, walls):
        return fewest.dask.distance(da.from_array(cells, 2), metric, walls if walled else None)

    cells, walls = np.array([[0, 1, 1], [1, 1, 1], [1, 1, 1]]), np.eye(3, k=1)
    first, again = field(cells, "taxicab", walls), field(cells.copy(), "taxicab", walls.copy())
    assert first.name == again.name
    assert set(first.dask) == set(again.dask)
    assert first.name != field(cells, "chessboard", walls).name
    assert first.name != field(cells[::-1], "taxicab", walls).name
    assert (first.name != field(cells, "taxicab", walls.T).name) == walled


PLANNED = """
import dask.array as da, fewest, numpy as np
assert da.array_expr_enabled()
random = np.random.default_rng(1)
for shape in [(9,), (7, 8), (4, 5, 6), (0, 3)]:
    cells, walls = random.integers(0, 9, shape), random.random(shape) < 0.2
    grid = (da.from_array(cells.T, 2).T * 2).rechunk(3)
    for rule in [("taxicab", None), ("euclidean", None), ("chessboard", walls), ("octile", None)]:
        field, expected = fewest.dask.distance(grid, *rule), fewest.distance(cells, *rule)
        assert field.name == fewest.dask.distance(grid, *rule).name
        assert field.dtype == expected.dtype
        np.testing.assert_allclose(field.compute(), expected)
        if cells.size:
            np.testing.assert_allclose((field[1:] + 0).persist().compute(), expected[1:])
    for options in dict(max_distance=2, labels=True), dict(signed=True, border=True), dict(axes=0):
        field = fewest.dask.distance(grid, "euclidean", **options)
        np.testing.assert_allclose(field.compute(), fewest.distance(cells, "euclidean", **options))
"""

WITHOUT_DASK = """
import sys, pytest
sys.modules["dask"] = None
import fewest
assert not hasattr(fewest, "dask")
with pytest.raises(AttributeError, match="pip install"):
    fewest.dask
with pytest.raises(ImportError, match="pip install"):
    import fewest.dask
with pytest.raises(ImportError, match="pip install"):
    from fewest import dask
"""


def run_python(program, **variables):
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)} | variables
    done = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_under_query_planning():
    run_python(PLANNED, DASK_ARRAY__QUERY_PLANNING="True")


def test_without_dask_the_module_is_no_attribute():
    run_python(WITHOUT_DASK)
