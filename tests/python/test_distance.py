"""Distance fields against their definition and NetworkX, and arrays of every kind."""

import itertools
import tracemalloc

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import fewest

NORMS = {"taxicab": 1, "chessboard": np.inf, "euclidean": 2}
METRICS = [*NORMS, "octile"]
GRIDS = arrays(np.uint8, array_shapes(max_dims=3, max_side=6), elements=st.integers(0, 2))
GRID = np.random.default_rng(1).integers(0, 9, (12, 20)).astype(np.uint8)


def by_definition(sources, metric, spacing=1, wrap=False):
    cells = np.indices(sources.shape).reshape(sources.ndim, -1).T
    offsets = np.abs(cells[:, None] - cells)
    offsets = np.minimum(offsets, sources.shape - offsets) if wrap else offsets
    lengths = np.linalg.norm(offsets * spacing, NORMS[metric], axis=2)
    lengths[:, ~sources.ravel()] = np.inf
    nearest = lengths.argmin(axis=1) if sources.any() else np.full(sources.size, -1)
    return lengths.min(axis=1).reshape(sources.shape), nearest.reshape(sources.shape)


@given(GRIDS, st.sampled_from(list(NORMS)), st.booleans())
def test_distances_and_nearest_sources(grid, metric, wrap):
    field, nearest = fewest.distance(grid, metric, nearest=True, dtype=float, wrap=wrap)
    expected, lowest = by_definition(grid == 0, metric, wrap=wrap)
    assert np.array_equal(field, expected)
    assert np.array_equal(nearest, lowest)


@given(GRIDS, st.sampled_from(METRICS), st.sampled_from("?bHiqfd"))
def test_the_short_cut_for_small_grids_changes_nothing(grid, metric, kind):
    short, general = (fewest.distance(grid.astype(kind), metric, **o) for o in ({}, {"wrap": 0}))
    np.testing.assert_array_equal(short, general, strict=True)
    narrow = fewest.distance(grid, metric, dtype=np.float32, wrap=False)
    for options in ({"dtype": "f4"}, {"out": np.empty_like(narrow)}):
        np.testing.assert_array_equal(fewest.distance(grid, metric, **options), narrow, strict=True)


@given(GRIDS, st.sampled_from(["taxicab", "euclidean"]), st.data())
def test_spacing_and_a_bound(grid, metric, data):
    spacing = data.draw(st.tuples(*[st.sampled_from([0.5, 1, 3])] * grid.ndim))
    expected, _ = by_definition(grid == 2, metric, spacing)
    field = fewest.distance(grid, metric, sources=2, spacing=spacing, max_distance=3.1)
    np.testing.assert_allclose(field, np.where(expected > 3.1, np.inf, expected))


@given(GRIDS)
def test_walks_round_walls_match_networkx(grid):
    graph = nx.Graph()
    graph.add_nodes_from(cell for cell in np.ndindex(grid.shape) if grid[cell] != 1)
    for cell, axis in itertools.product(list(graph), range(grid.ndim)):
        if (beside := (*cell[:axis], cell[axis] + 1, *cell[axis + 1 :])) in graph:
            graph.add_edge(cell, beside)
    expected = np.full(grid.shape, 2**32 - 1, np.uint32)
    for moves, layer in enumerate(nx.bfs_layers(graph, [c for c in graph if grid[c] == 0])):
        expected[tuple(np.transpose(layer))] = moves
    assert np.array_equal(fewest.distance(grid, walls=grid == 1), expected)
    assert np.array_equal(fewest.distance(grid, wall_values=[1]), expected)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"sources": "nonzero"}, [2, 1, 0, 0, 0]),
        ({"sources": {5, 7}}, [2, 1, 0, 0, 1]),
        ({"origins": [(4,)]}, [4, 3, 2, 1, 0]),
        ({"origins": [(4,)], "sources": "zero"}, [0, 0, 1, 1, 0]),
        ({"origins": []}, [np.inf] * 5),
        ({"no_data": 5}, [0, 0, np.inf, np.inf, 3]),
        ({"signed": True}, [-2, -1, 1, 2, 3]),
        ({"labels": True}, [0, 0, 1, 1, 1]),
        ({"metric": "euclidean", "squared": True}, [0, 0, 1, 4, 9]),
        ({"spacing": 0.5}, [0, 0, 0.5, 1, 1.5]),
        ({"max_distance": 0}, [0, 0, np.inf, np.inf, np.inf]),
    ],
)
def test_each_option(options, expected):
    assert fewest.distance([0, 0, 5, 5, 8], dtype=float, **options).tolist() == expected


def test_every_argument_at_once():
    out, nearest = np.empty(6), np.empty(6, np.int8)
    cells = {"sources": [7], "origins": [(5,)], "no_data": 9, "wall_values": [2]}
    grid, walls = [7, 9, 1, 1, 1, 1], [1, 1, 1, 2, 1, 1]
    fewest.distance(grid, "taxicab", walls, nearest, out=out, spacing=2, max_distance=4, **cells)
    assert out.tolist() == [0, np.inf, 4, np.inf, 2, 0]
    assert nearest.tolist() == [0, -1, 0, -1, 5, 5]


def test_corners_are_cut_only_on_request():
    grid, walls = [[0, 1], [1, 1]], [[0, 1], [0, 0]]
    assert fewest.distance(grid, "chessboard", walls)[1, 1] == 2
    assert fewest.distance(grid, "chessboard", walls, cut_corners=True)[1, 1] == 1


def test_the_default_types_and_not_reached():
    assert [fewest.distance(GRID, metric).dtype.name for metric in METRICS] == [
        *["uint32"] * 2,
        *["float64"] * 2,
    ]
    assert fewest.distance([1]).tolist() == [2**32 - 1]
    assert fewest.distance([1], dtype=np.int16).tolist() == [-1]
    assert fewest.farthest(fewest.distance([1])) is None
    assert fewest.distance(np.empty((0, 3))).shape == (0, 3)


def unaligned(grid):
    moved = np.empty(grid.size * 8 + 1, np.uint8)[1:].view(np.int64).reshape(grid.shape)
    moved[...] = grid
    return moved


LAYOUTS = {
    "Fortran": np.asfortranarray,
    "reversed": lambda grid: grid[::-1, ::-1].copy()[::-1, ::-1],
    "strided": lambda grid: grid.repeat(3, axis=1)[:, ::3],
    "unaligned": unaligned,
}


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("inside", LAYOUTS.values(), ids=LAYOUTS)
def test_any_layout_in_and_out(inside, metric):
    expected, lowest = fewest.distance(GRID, metric, nearest=True)
    assert np.array_equal(fewest.distance(inside(GRID), metric), expected)
    for outside in LAYOUTS.values():
        out, nearest = outside(np.zeros(GRID.shape, int)).view(float), outside(GRID.astype(int))
        pair = fewest.distance(inside(GRID), metric, nearest=nearest, out=out)
        assert pair[0] is out
        assert pair[1] is nearest
        assert np.array_equal(out, expected)
        assert np.array_equal(nearest, lowest)


@pytest.mark.parametrize("kind", [*"?bBhHiIlLqQefd", ">u2", ">f8", "<i4"])
def test_any_type_of_cell(kind):
    assert np.array_equal(fewest.distance(GRID.astype(kind)), fewest.distance(GRID))


def test_a_broadcast_grid():
    assert fewest.distance(np.broadcast_to([1, 0, 1], (2, 3))).tolist() == [[1, 0, 1]] * 2


def test_memory_maps_are_not_copied(tmp_path):
    np.save(tmp_path / "in.npy", np.asfortranarray(np.tile(GRID, (80, 100))))
    grid = np.load(tmp_path / "in.npy", mmap_mode="r")[::-1, ::2]
    out = np.lib.format.open_memmap(tmp_path / "out.npy", "w+", np.uint32, grid.shape)
    tracemalloc.start()
    fewest.distance(grid, out=out, memory=grid.size // 4)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < grid.size // 20
    assert np.array_equal(out, fewest.distance(np.array(grid)))


SHARED = np.zeros((4, 4), np.uint32)


@pytest.mark.parametrize(
    ("array", "options", "error", "words"),
    [
        (GRID, {"metric": "minkowski"}, ValueError, "one of 'taxicab'"),
        (GRID, {"metric": []}, TypeError, "metric"),
        (GRID, {"warp": True}, TypeError, "'warp'"),
        (GRID, {"threads": 0}, ValueError, "at least 1"),
        (GRID, {"threads": 1.5}, TypeError, "integer"),
        (GRID, {"walls": [1]}, ValueError, "shape"),
        (GRID, {"walls": GRID, "metric": "euclidean"}, ValueError, "octile"),
        (GRID, {"out": np.empty((3, 3))}, ValueError, "along axis 0"),
        (GRID, {"out": [0]}, TypeError, "NumPy array"),
        (GRID, {"out": np.broadcast_to(0, GRID.shape)}, ValueError, "read-only"),
        (GRID, {"out": np.empty(GRID.shape), "dtype": int}, TypeError, "dtype"),
        (GRID, {"dtype": bool}, TypeError, "dtype"),
        (GRID, {"dtype": int, "metric": "octile"}, fewest.RangeError, "fractional"),
        (GRID, {"origins": [(0, -1)]}, ValueError, r"\(0, -1\) is off the grid"),
        (GRID, {"origins": (0, 1)}, ValueError, "a cell is 2 integers"),
        (GRID, {"origins": [(0.5, 1)]}, TypeError, "integers"),
        (GRID, {"sources": GRID > 3}, TypeError, "not a mask"),
        (GRID, {"sources": [2**53 + 1]}, ValueError, "too large"),
        (GRID, {"spacing": (1, 2, 3)}, ValueError, "2 axes"),
        (GRID, {"spacing": 0}, ValueError, "spacing"),
        (GRID, {"max_distance": "3"}, TypeError, "numbers"),
        (GRID, {"wall_values": 1, "memory": 10}, MemoryError, "memory"),
        (SHARED[::-1], {"out": SHARED.T}, ValueError, "shares memory"),
        (SHARED[1:], {"out": SHARED[:3]}, ValueError, "shares memory"),
        (np.arange(300), {"dtype": np.uint8}, OverflowError, "u8"),
        (np.array(3), {}, ValueError, "0 dimensions"),
        (np.zeros((1,) * 17), {}, ValueError, "17 dimensions"),
        (np.zeros(3, complex), {}, TypeError, "complex"),
        (np.zeros(3, "M8[s]"), {}, TypeError, "datetime"),
        ([0, 1], {"walls": np.ma.masked_equal([0, 1], 0)}, TypeError, "masked"),
        ("0 1", {}, TypeError, "must hold"),
        (None, {}, TypeError, "must hold"),
    ],
)
def test_refusals(array, options, error, words):
    with pytest.raises(error, match=words):
        fewest.distance(array, **options)


@pytest.mark.parametrize("kind", ["f2", ">f2", "f4", "f8"])
def test_a_value_is_rounded_to_the_cells_type(kind):
    cells = np.array([0.1, 0, 0.3, np.inf], kind)
    found = fewest.distance(cells, sources=[0.1, 1e6], wall_values=0.3, dtype=int)
    assert found.tolist() == [0, 1, -1, -1]
    assert fewest.distance(cells, no_data=0.3, dtype=int).tolist() == [1, 0, -1, 2]
    assert fewest.distance([0, 1, 1, 1], walls=cells, wall_values=0.3, dtype=int)[3] == -1
    assert fewest.route(cells, [0], [3], wall_values=0.3) is None
    assert fewest.route(cells, [0], [3], wall_values="none", no_data=0.3) is None


@pytest.mark.parametrize("build", [fewest.distance, fewest.Map])
@pytest.mark.parametrize("value", [2**53 + 1, 2**64 - 1])
def test_a_no_data_value_is_never_taken_for_its_neighbour(build, value):
    with pytest.raises(ValueError, match=r"no_data.*too large"):
        build(np.array([value, 2**53, 0], np.uint64), no_data=value)
