"""The options of fewest.dask against the in-memory call, and what its tasks hold."""

import os

import dask
import dask.array as da
import numpy as np
import pytest
from dask.callbacks import Callback
from dask.sizeof import sizeof

import fewest
import fewest.dask
from fewest._dask import halo

SEED = int(os.environ.get("FEWEST_SEED", 1))
METRICS = ["taxicab", "chessboard", "octile", "euclidean"]


@pytest.fixture(autouse=True)
def _one_thread():
    with dask.config.set(scheduler="sync"):
        yield


def outcome(function, *arguments, **options):
    try:
        return np.asarray(function(*arguments, **options))
    except fewest.RangeError:
        return None


def random_request(random, metric):
    """A grid of labels, its walls, and options that go together."""

    def one_in(odds):
        return random.integers(odds) == 0

    count = random.integers(1, 5)
    shape = tuple(random.integers(1, [0, 60, 24, 11, 6][count], count))
    grid = random.integers(1, 4, shape) * (random.random(shape) > random.choice([0, 0.01, 0.3]))
    grid = np.sort(grid, None).reshape(shape) if one_in(3) else grid
    axes = random.permutation(count)[: random.integers(1, min(count, 3) + 1)].tolist()
    sizes = random.choice([0.7, 2.5, 0.1, 1, 3, 40], 1 if metric == "chessboard" else len(axes))
    options = {
        "axes": axes if count > 3 or one_in(2) else None,
        "sources": [None, None, "nonzero", ">2", (0, 3)][random.integers(5)],
        "no_data": 2 if one_in(6) else None,
        "max_distance": random.choice([0, 1, 2.1, 6, 300]) if one_in(2) else None,
        "signed": one_in(3),
        "border": one_in(3),
        "dtype": random.choice(["f4", "u1", "i2"]) if one_in(3) else None,
    }
    options["spacing"] = None if one_in(3) else np.resize(sizes, len(options["axes"] or shape))
    options["labels"] = options["max_distance"] is not None and one_in(3)
    walls = random.random(shape) < 0.2 if metric != "euclidean" and one_in(3) else None
    return np.ma.masked_equal(grid, 1) if one_in(8) else grid, walls, options


@pytest.mark.parametrize("metric", METRICS)
def test_random_options_and_chunkings(metric, monkeypatch):
    monkeypatch.setattr(halo, "_FEW_CELLS", 0)  # so that small grids take every method
    random = np.random.default_rng([SEED, METRICS.index(metric)])
    for _ in range(100):
        grid, walls, options = random_request(random, metric)
        chunks = tuple(random.integers(side // 4 + 1, side + 2) for side in grid.shape)
        source = da.from_array(grid, chunks, asarray=False)
        expected = outcome(fewest.distance, grid, metric, walls, **options)
        found = outcome(fewest.dask.distance, source, metric, walls, **options)
        about = f"seed {SEED}: {grid.shape} by {chunks}, {options}"
        assert (found is None) == (expected is None), about
        if expected is not None:
            rounded = metric in ("octile", "euclidean") and expected.dtype.kind == "f"
            slack = 4 * np.finfo(expected.dtype).eps if rounded else 0
            np.testing.assert_allclose(found, expected, slack, err_msg=about, strict=True)


def slanted(shape, axis):
    """Sources on one side of a plane near the start of that axis."""
    places = np.indices(shape, sparse=True)
    return sum(places) + places[axis] > sum(shape) // 3


@pytest.mark.parametrize("spacing", [(2.5, 0.7, 0.7), (0.3, 0.1, 0.1), (40, 4, 4), (0.7, 1.1, 0.7)])
@pytest.mark.parametrize("metric", ["taxicab", "euclidean"])
@pytest.mark.parametrize("bound", [None, 3.3])
def test_uneven_voxels_are_equal_bit_for_bit(spacing, metric, bound):
    shape = (40, 60, 70)
    scattered = np.random.default_rng(SEED).random(shape) > 0.0003
    for grid in slanted(shape, 0), slanted(shape, 2)[::-1] & scattered, scattered:
        options = {"spacing": spacing, "max_distance": bound}
        field = fewest.dask.distance(da.from_array(grid, (20, 17, 12)), metric, **options)
        np.testing.assert_array_equal(field, fewest.distance(grid, metric, **options), strict=True)


def summary_bytes(result):
    return sum(map(sizeof, result.values())) if isinstance(result, dict) else 0


class Holdings(Callback):
    """The most bytes of a task's summaries, of those that it takes, and of all that is kept."""

    def __init__(self):
        super().__init__()
        self.made = self.taken = self.kept = 0

    def _pretask(self, key, graph, state):
        inputs = (state["cache"][at] for at in state["dependencies"][key])
        self.taken = max(self.taken, sum(map(summary_bytes, inputs)))

    def _posttask(self, key, result, graph, state, worker):
        self.made = max(self.made, summary_bytes(result))
        marks = [own for own in state["cache"].values() if type(own).__name__ == "Marks"]
        self.kept = max(self.kept, sum(map(sizeof, marks)))


@pytest.mark.parametrize("length", [256, 2048])
def test_no_summary_outgrows_its_chunk_before_a_far_slanted_surface(length):
    """Each cell is nearest to another source, so a row's summary is as large as its field."""
    rows, columns = np.indices((length // 2, length), sparse=True)
    grid = rows + columns > length // 2
    field = fewest.dask.distance(da.from_array(grid, (length // 2, 32)), "euclidean")
    with Holdings() as held:
        np.testing.assert_array_equal(field.compute(), fewest.distance(grid, "euclidean"))
    chunk = length // 2 * 32 * 8
    assert chunk / 8 < held.made <= chunk
    assert held.taken <= 4 * chunk


def test_with_a_bound_a_chunk_reads_only_its_neighbours():
    read = []

    def make(block_id):
        read.append(block_id)
        return np.random.default_rng(block_id).integers(0, 9, (50, 50))

    grid = da.map_blocks(make, chunks=((50,) * 10,) * 2, meta=np.empty((0, 0), int))
    for labels in False, True:
        read.clear()
        field = fewest.dask.distance(grid, "euclidean", max_distance=9, labels=labels)
        field.blocks[4, 7].compute()
        assert sorted(read) == [(row, column) for row in (3, 4, 5) for column in (6, 7, 8)]


def test_with_a_bound_nothing_is_kept_for_the_whole_grid():
    grid = da.random.default_rng(1).integers(0, 50, (6400, 64), chunks=(64, 64))
    with Holdings() as held:
        fewest.dask.distance(grid, "euclidean", max_distance=5).max().compute()
    assert 0 < held.kept < grid.size / 8 / 5


def test_a_bound_keeps_walls_lazy():
    def refuse(chunk):
        raise AssertionError("a chunk was read")

    grid = da.ones((8, 8), chunks=4).map_blocks(refuse, meta=np.empty((0, 0)))
    assert fewest.dask.distance(grid, "octile", grid, max_distance=2).shape == (8, 8)


@pytest.mark.parametrize(
    ("options", "error", "text"),
    [
        ({"labels": True}, ValueError, "labels needs max_distance"),
        ({"spacing": (1, 2, 3)}, ValueError, "3 sizes"),
        ({"spacing": (1, -2)}, ValueError, "spacing must lie"),
        ({"axes": 2}, ValueError, "no axis 2"),
        ({"max_distance": -1}, ValueError, "0 or more"),
        ({"signed": True, "dtype": "u2"}, fewest.RangeError, "signed"),
        ({"sources": "bright"}, ValueError, "comparison"),
    ],
)
def test_bad_options_are_refused_at_once(options, error, text):
    with pytest.raises(error, match=text):
        fewest.dask.distance(da.ones((4, 4), chunks=2), **options)
