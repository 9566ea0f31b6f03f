"""Arrays that are not plain NumPy ones: DLPack, masked arrays and xarray."""

import tracemalloc

import dask.array as da
import numpy as np
import pytest
import xarray as xr
from numpy.testing import assert_array_equal
from scipy import ndimage

import fewest

GRID = np.array([[0, 1, 1, 1], [1, 1, 2, 1], [1, 1, 1, 1]])


class Foreign:
    """An array that has nothing but DLPack."""

    def __init__(self, array):
        self.array = np.asarray(array)

    def __dlpack__(self, **options):
        return self.array.__dlpack__(**options)

    def __dlpack_device__(self):
        return 1, 0


class Elsewhere:
    def __dlpack__(self, **options):
        raise BufferError("it is on a GPU")


def test_dlpack_goes_in_everywhere():
    walls, cost = GRID == 2, GRID + 1.0
    expected = fewest.distance(GRID, "octile", walls, cost=cost)
    field = fewest.distance(Foreign(GRID), "octile", Foreign(walls), cost=Foreign(cost))
    assert type(field) is np.ndarray
    assert_array_equal(field, expected)
    assert_array_equal(fewest.nearest_value(Foreign(GRID.T)), fewest.nearest_value(GRID.T))
    assert_array_equal(fewest.dask.distance(Foreign(GRID)), fewest.distance(GRID))
    assert_array_equal(
        fewest.ndimage.distance_transform_edt(Foreign(GRID)), ndimage.distance_transform_edt(GRID)
    )
    assert fewest.route(Foreign(walls), (1, 1), (1, 3)).moves == 4
    assert fewest.farthest(Foreign(field)) == fewest.farthest(field)


def test_dlpack_is_not_copied():
    grid, out = Foreign(np.ones((1000, 2000))[:, ::2]), np.empty((1000, 1000), np.uint32)
    tracemalloc.start()
    fewest.distance(grid, out=out)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000


def test_an_array_elsewhere_is_refused_unless_it_can_copy_itself():
    class Copying(Elsewhere):
        def __array__(self, dtype=None, copy=None):
            return GRID

    with pytest.raises(TypeError, match=r"must be on the CPU.*on a GPU"):
        fewest.distance(Elsewhere())
    assert_array_equal(fewest.distance(Copying()), fewest.distance(GRID))


def test_a_type_that_names_the_machines_byte_order():
    """Zarr's arrays have such types."""
    kind = np.dtype(">u2").newbyteorder("<")
    assert_array_equal(fewest.distance(GRID.astype(kind), dtype=kind), fewest.distance(GRID))


@pytest.mark.parametrize("kind", ["?", "u1", "i1", ">i2", "u8", "f2", "f8"])
@pytest.mark.parametrize(
    "options", [{}, {"sources": "nonzero"}, {"sources": ">0"}, {"labels": True}, {"signed": True}]
)
def test_masked_cells_are_no_data_whatever_lies_under_them(kind, options):
    random = np.random.default_rng(1)
    cells = random.integers(0, 2 if kind == "?" else 256, (40, 40)).astype(kind)  # every byte
    masked = np.ma.array(cells, mask=random.random(cells.shape) < 0.2)
    field = fewest.distance(masked, **options)
    assert type(field) is np.ndarray
    assert_array_equal(
        field, fewest.distance(masked.astype("f8").filled(-0.5), no_data=-0.5, **options)
    )
    assert_array_equal(masked.data, cells)


def test_masked_cells_beside_nan_no_data_walls_and_costs():
    line = np.ma.array([0, np.nan, 5, 7, 1, 0], mask=[0, 0, 1, 0, 0, 1])
    assert fewest.distance(line, no_data=7, dtype="i1").tolist() == [0, 1, -1, -1, 4, -1]
    assert fewest.distance(line, wall_values=[5, 1], dtype="i1").tolist() == [0, 1, -1, 3, -1, -1]
    cost = np.ma.array([[1, 2, 3]], mask=[[0, 1, 0]])
    assert fewest.distance([[0, 1, 1]], cost=cost).tolist() == [[0, np.inf, np.inf]]
    assert fewest.route(None, (0, 0), (0, 2), cost=cost) is None
    assert fewest.route(cost * 0, (0, 0), (0, 2)) is None
    assert fewest.farthest(np.ma.array([1, 9, 2], mask=[0, 1, 0])) == (2, (2,))
    grown = fewest.nearest_value(np.ma.array(np.uint8([255, 0, 9, 0]), mask=[0, 0, 1, 0]))
    assert (grown.dtype, grown.tolist(), grown.data[2]) == ("u1", [255, 255, None, 255], 9)


def test_ndimage_ignores_a_mask_as_scipy_does():
    masked = np.ma.masked_less(GRID, 1)
    for name in "distance_transform_edt", "distance_transform_cdt":
        assert_array_equal(getattr(fewest.ndimage, name)(masked), getattr(ndimage, name)(masked))


def movie():
    cells = np.random.default_rng(1).integers(0, 30, (3, 8, 9))
    coords = {
        "time": np.arange(3).astype("datetime64[D]").astype("datetime64[ns]"),
        "y": 5e6 - 30.0 * np.arange(8),
        "x": (100 + 0.1 * np.arange(9)).astype(np.float32),
    }
    return xr.DataArray(cells, coords, ["time", "y", "x"]).assign_coords(spatial_ref=7)


def test_coordinates_give_the_spacing_and_are_kept():
    data = movie()
    field = fewest.xarray.distance(data, "euclidean", ("x", "y"), signed=True)
    expected = fewest.distance(
        data.values, "euclidean", axes=(1, 2), spacing=(30, 0.1), signed=True
    )
    xr.testing.assert_equal(field, data.copy(data=expected))
    assert type(fewest.distance(data)) is np.ndarray
    with pytest.warns(UserWarning, match="'time' is measured"):
        named = fewest.xarray.distance(data, spacing={"time": 2})
    assert_array_equal(named, fewest.distance(data, spacing=(2, 30, 0.1)))
    plain = fewest.xarray.distance(xr.DataArray(GRID), dims="dim_1")
    assert_array_equal(plain.values, fewest.distance(GRID, axes=1), strict=True)


@pytest.mark.parametrize("metric", ["taxicab", "euclidean"])
def test_a_dask_array_stays_lazy(metric):
    data = movie().where(movie() != 7)
    chunked = data.chunk({"time": 1, "x": 4})
    field = fewest.xarray.distance(chunked, metric, ["y", "x"], sources=">27")
    assert isinstance(field.data, da.Array)
    assert field.chunks == chunked.chunks
    xr.testing.assert_allclose(
        field, fewest.xarray.distance(data, metric, ["y", "x"], sources=">27")
    )
    assert np.isinf(field.values[movie() == 7]).all()


def test_walls_are_aligned_by_name_and_further_outputs_are_labelled():
    data = movie()
    walls = (data[0] > 25).drop_vars("time").T
    field, nearest = fewest.xarray.distance(data, "octile", ["y", "x"], walls=walls, nearest=True)
    spread = np.broadcast_to(walls.values.T, data.shape)
    expected = fewest.distance(data, "octile", spread, True, axes=(1, 2), spacing=(30, 0.1))
    xr.testing.assert_equal(field, data.copy(data=expected[0]))
    xr.testing.assert_equal(nearest, data.copy(data=expected[1]))
    with pytest.raises(ValueError, match="align"):
        fewest.xarray.distance(data, dims=["y", "x"], walls=walls[::-1])


def test_great_circles_take_the_coordinates_in_either_order():
    data = xr.DataArray(GRID, {"lat": [50, 40, 10], "lon": [0, 5, 10, 15]}, ["lat", "lon"])
    expected = fewest.distance(GRID, "geographic", coords=(data.lat, data.lon))
    assert_array_equal(fewest.xarray.distance(data, "geographic"), expected)
    assert_array_equal(fewest.xarray.distance(data.T, "geographic", ["lat", "lon"]), expected.T)
    with pytest.raises(ValueError, match="latitude, longitude"):
        fewest.xarray.distance(data.T, "geographic")


def test_coordinates_that_give_no_spacing_are_refused():
    with pytest.raises(ValueError, match="'time' holds no lengths"):
        fewest.xarray.distance(movie(), dims=["time", "x"])
    with pytest.raises(ValueError, match="'x' is not evenly spaced"):
        fewest.xarray.distance(movie()[0, :, [0, 1, 3]])
    with pytest.raises(ValueError, match="dims must be"):
        fewest.xarray.distance(movie(), dims="z")


def test_a_raster_as_rioxarray_opens_it():
    cells = np.ones((1, 9, 9), np.int16)
    cells[0, 0, 0] = -9999
    coords = {"band": [1], "y": np.arange(9) * -30, "x": np.arange(9) * 30}
    data = xr.DataArray(cells, coords, attrs={"_FillValue": np.int16(-9999)})
    assert fewest.xarray.distance(data, "euclidean", border=True)[0, 4, 4] == 150
    assert np.isinf(fewest.xarray.distance(data, sources="nonzero")[0, 0, 0])
    assert fewest.xarray.distance(data, sources="nonzero", no_data=None).max() == 0
    with pytest.raises(ValueError, match="does not run on Dask"):
        fewest.xarray.distance(data.chunk(), "geographic")


def test_nan_cells_may_be_named_as_sources():
    data = xr.DataArray([0, 0, np.nan], dims="x")
    assert fewest.xarray.distance(data, sources=np.nan).values.tolist() == [2, 1, 0]
