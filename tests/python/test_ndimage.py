"""fewest.ndimage against SciPy."""

import inspect

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import ndimage as theirs

from fewest import ndimage as ours

CDT, EDT = NAMES = "distance_transform_cdt", "distance_transform_edt"
GRID = np.array([[0, 1, 1], [1, 1, 1]])


@st.composite
def grids(draw):
    cells = draw(arrays(bool, array_shapes(max_dims=4, max_side=7), fill=st.just(True)))
    cells.flat[draw(st.integers(0, cells.size - 1))] = False
    return cells.astype(draw(st.sampled_from([bool, "u1", int, "f2", float, complex, object])))


def offsets_to_zeros(grid, indices):
    assert indices.dtype == np.int32
    assert not grid[tuple(indices)].any()
    return np.moveaxis(indices - np.indices(grid.shape), 0, -1)


@given(grids(), st.sampled_from(["taxicab", "cityblock", "manhattan", "chessboard"]))
def test_cdt(grid, metric):
    expected = theirs.distance_transform_cdt(grid, metric)
    np.testing.assert_array_equal(ours.distance_transform_cdt(grid, metric), expected, strict=True)
    _, indices = ours.distance_transform_cdt(grid, metric, return_indices=True)
    norm = np.inf if metric == "chessboard" else 1
    assert np.array_equal(np.linalg.norm(offsets_to_zeros(grid, indices), norm, -1), expected)


@given(grids(), st.integers(2, 3))
def test_cdt_with_steps_along_some_of_the_axes(grid, axes):
    element = theirs.generate_binary_structure(grid.ndim, axes)
    field, indices = ours.distance_transform_cdt(grid.T, element, return_indices=True)
    np.testing.assert_array_equal(
        field, theirs.distance_transform_cdt(grid, element).T, strict=True
    )
    offsets = np.abs(offsets_to_zeros(grid.T, indices))
    assert np.array_equal(field, np.maximum(offsets.max(-1), np.ceil(offsets.sum(-1) / axes)))


@given(grids())
def test_edt_is_equal_to_the_last_bit(grid):
    expected = theirs.distance_transform_edt(grid)
    np.testing.assert_array_equal(ours.distance_transform_edt(grid), expected, strict=True)


@given(grids(), st.data())
def test_edt_with_sampling(grid, data):
    sizes = st.floats(0.01, 100)
    sampling = data.draw(sizes | st.lists(sizes, min_size=grid.ndim, max_size=grid.ndim))
    expected = theirs.distance_transform_edt(grid, sampling)
    field, indices = ours.distance_transform_edt(grid, sampling, return_indices=True)
    np.testing.assert_allclose(field, expected, rtol=1e-12)
    lengths = np.linalg.norm(offsets_to_zeros(grid, indices) * sampling, axis=-1)
    np.testing.assert_allclose(lengths, expected, rtol=1e-12)


@pytest.mark.parametrize("name", NAMES)
def test_the_signatures(name):
    def parameters(module):
        listed = inspect.signature(getattr(module, name)).parameters.values()
        return [(each.name, each.kind, each.default) for each in listed]

    assert parameters(ours) == parameters(theirs)


def outcome(function, *arguments, **options):
    """All that a caller sees: the answer and the arrays passed in, or the type of the error."""
    options = {k: v.copy() if isinstance(v, np.ndarray) else v for k, v in options.items()}
    try:
        return repr((function(*arguments, **options), options))
    except Exception as error:
        return type(error)


@pytest.mark.parametrize("name", NAMES)
@given(
    st.booleans(),
    st.booleans(),
    st.sampled_from([None, np.zeros((2, 3), "i4"), np.zeros((2, 3)), np.zeros((3, 2))]),
    st.sampled_from([None, np.zeros((2, 2, 3), "i4"), np.zeros((2, 2, 3)), np.zeros(2, "i4")]),
)
def test_answers_and_errors_have_scipys_form(name, want_distances, want_indices, out, indices):
    options = {"return_distances": want_distances, "return_indices": want_indices}
    options |= {"distances": out, "indices": indices}
    expected = outcome(getattr(theirs, name), GRID, **options)
    assert outcome(getattr(ours, name), GRID, **options) == expected


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        (CDT, (GRID, theirs.generate_binary_structure(2, 1))),
        (CDT, (GRID, np.ones((3, 3), bool))),
        (CDT, (GRID, np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]], bool))),
        (CDT, (GRID, np.eye(3, dtype=bool))),
        (CDT, (GRID, np.ones((2, 2)))),
        (CDT, (GRID, "euclidean")),
        (CDT, (np.ones((2, 2)),)),
        (CDT, (np.ones((0, 2)),)),
        (CDT, ([np.nan, -0.0, -1],)),
        (EDT, (GRID, (1, 2, 3))),
        (EDT, (GRID, (-3, 4))),
        (EDT, (GRID, np.float32(2))),
        (EDT, (np.ones((0, 2)),)),
        (EDT, (0,)),
    ],
)
def test_odd_arguments(name, arguments):
    assert outcome(getattr(ours, name), *arguments) == outcome(getattr(theirs, name), *arguments)


def test_the_input_may_be_the_output():
    grid = GRID.astype(np.int32)
    assert ours.distance_transform_cdt(grid, distances=grid) is None
    assert grid.tolist() == [[0, 1, 2], [1, 1, 2]]


def test_the_documented_differences():
    assert ours.distance_transform_edt([0, 1, 0], None, False, True).tolist() == [[0, 0, 2]]
    field, indices = ours.distance_transform_edt([[1, 1]], return_indices=True)
    assert field.tolist() == [[np.inf, np.inf]]
    assert indices.tolist() == [[[-1, -1]], [[-1, -1]]]
    with pytest.raises(ValueError, match="symmetric"):
        ours.distance_transform_cdt(GRID, np.tri(3))
