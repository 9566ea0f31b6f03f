"""Distance fields of labelled arrays. It needs `pip install fewest[xarray]`."""

import warnings
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np

try:
    import xarray as xr
except ImportError as error:
    raise ImportError("fewest.xarray needs xarray: pip install 'fewest[xarray]'") from error

from fewest import _distance
from fewest._arrays import Array
from fewest._field_call import FieldMetric
from fewest._help import shorten_signatures

__all__ = ["distance"]

_EVENNESS = 1e-4  # of a step: how far a coordinate may lie from its place, besides rounding
_NO_LENGTHS = ("band", "channel", "c", "time", "t")
_LONGITUDES = ("lon", "long", "longitude", "x")


def distance(
    data: xr.DataArray,
    metric: FieldMetric = "taxicab",
    dims: Hashable | Iterable[Hashable] | None = None,
    *,
    spacing: float | Iterable[float] | Mapping[Hashable, float] | None = None,
    **options: Any,
) -> Any:
    """`fewest.distance` for a DataArray: the result has its coordinates, which give the spacing.

    >>> data = xr.DataArray([[0, 1], [1, 1]], {"y": [30, 27], "x": [0, 4]})
    >>> distance(data, "euclidean").values.tolist()
    [[0.0, 4.0], [3.0, 5.0]]

    Unless `no_data` is given, the cells of the attribute `_FillValue` are missing, or without it
    the NaN cells. If the data is a Dask array, so is the result, and the options are those of
    `fewest.dask.distance`.

    Args:
        data: The grid.
        metric: As in `fewest.distance`. For "geographic", the two dimensions are the latitude and
            then the longitude, in degrees.
        dims: The dimensions to measure along. Each slice along the others is a separate image. The
            default is every dimension, except those of length 1 before the last two, such as a
            raster's only band.
        spacing: In place of the coordinates: one size, one for each of `dims`, or some by name. A
            dimension without a coordinate has a size of 1.
        options: Those of `fewest.distance`. `walls` and `cost` may be DataArrays, which need not
            have every dimension. With `nearest` or `directions` the result is a tuple.
    """
    if not isinstance(data, xr.DataArray):
        raise TypeError(f"data must be a DataArray, not {type(data).__name__}")
    names = _names(data, dims)
    if "axes" in options:
        raise TypeError("name the dimensions with dims, and not axes")
    if metric == "geographic" and data.chunks is not None:
        raise ValueError("the geographic metric does not run on Dask; give it data.compute()")
    if metric == "geographic" and data.get_axis_num(names[0]) > data.get_axis_num(names[-1]):
        turned = distance(
            data.transpose(..., *names), metric, names, spacing=spacing, **_turned(options)
        )
        return turned.transpose(*data.dims)
    for name in {"walls", "cost"} & options.keys():
        options[name] = _aligned(options[name], data)
    if metric == "geographic":
        options["coords"] = _degrees(data, names)
    elif spacing is None or isinstance(spacing, Mapping):
        spacing = _sizes(data, names, spacing or {})
    options.setdefault("no_data", _fill_value(data, options.get("sources")))
    options |= {"spacing": spacing, "axes": data.get_axis_num(names)}
    if data.chunks is None:
        found = _distance.distance(data.values, metric, **options)
    else:
        from fewest import dask

        found = dask.distance(data.data, metric, **options)  # type: ignore[arg-type]
    if isinstance(found, tuple):
        return tuple(xr.DataArray(array, data.coords, data.dims) for array in found)
    return xr.DataArray(found, data.coords, data.dims, "distance")


def _names(data: xr.DataArray, dims: Hashable | Iterable[Hashable] | None) -> list[Hashable]:
    if dims is None:
        names = [name for name in data.dims if data.sizes[name] != 1 or name in data.dims[-2:]]
        if crossed := [name for name in names if str(name).lower() in _NO_LENGTHS]:
            warnings.warn(
                f"{crossed[0]!r} is measured as a length; give dims to choose", stacklevel=3
            )
        return names
    names = list(dims) if isinstance(dims, Iterable) and not isinstance(dims, str) else [dims]
    if not names or not set(names) <= set(data.dims):
        raise ValueError(f"dims must be some of the data's dimensions {data.dims}, not {dims!r}")
    return names


def _fill_value(data: xr.DataArray, sources: Any) -> Any:
    """NaN cells that are listed as sources are not missing."""
    listed = np.asarray(sources)
    named = listed.dtype.kind == "f" and np.isnan(listed).any()
    fill = data.attrs.get("_FillValue", np.nan if data.dtype.kind == "f" else None)
    return None if named and fill != fill else fill


def _turned(options: dict[str, Any]) -> dict[str, Any]:
    """Indices and plain arrays would not follow the data when it is transposed."""
    for name in options.keys() - {"sources", "no_data", "max_distance", "dtype", "threads"}:
        raise ValueError(f"with {name}, the latitude must come first; transpose the data")
    return options


def _aligned(other: Any, data: xr.DataArray) -> Any:
    if not isinstance(other, xr.DataArray):
        return other
    xr.align(data, other, join="exact", copy=False)
    return other.broadcast_like(data).transpose(*data.dims).data


def _degrees(data: xr.DataArray, names: list[Hashable]) -> tuple[Array, ...]:
    if (
        len(names) != 2
        or not set(names) <= set(data.coords)
        or str(names[0]).lower() in _LONGITUDES
    ):
        raise ValueError(
            f"the geographic metric needs dims=(latitude, longitude), with coordinates; not {names}"
        )
    return tuple(data[name].values for name in names)


def _sizes(
    data: xr.DataArray, names: list[Hashable], given: Mapping[Hashable, float]
) -> list[float] | None:
    """None if nothing gives a size, so that whole distances keep their integer type."""
    for name in given.keys() - set(data.dims):
        raise ValueError(f"spacing names {name!r}, which is none of the dimensions {data.dims}")
    sizes = [given[name] if name in given else _step(data, name) for name in names]
    known = [size for size in sizes if size is not None]
    alone = {name for name in names if data.sizes[name] < 2}
    return (
        [
            size if size is not None else known[0] if name in alone else 1.0
            for name, size in zip(names, sizes, strict=True)
        ]
        if known
        else None
    )


def _step(data: xr.DataArray, name: Hashable) -> float | None:
    """The shortest number that is a coordinate's step, to within the rounding of its values."""
    if name not in data.coords or data.sizes[name] < 2:
        return None
    values = data[name].values
    if values.dtype.kind not in "iuf":
        raise ValueError(
            f"the coordinate {name!r} holds no lengths, but {values.dtype}; leave it out of dims, "
            "or give its spacing"
        )
    places = values.astype(np.float64)
    rounding = np.finfo(values.dtype).eps * np.abs(places).max() if values.dtype.kind == "f" else 0
    step = abs(places[-1] - places[0]) / (len(places) - 1)
    astray = np.abs(places - np.linspace(places[0], places[-1], len(places))).max()
    if not (step > 0 and astray <= _EVENNESS * step + 2 * rounding):
        raise ValueError(
            f"the coordinate {name!r} is not evenly spaced; resample the data, or give its spacing"
        )
    shortened = (float(f"{step:.{digits}g}") for digits in range(1, 18))
    return next(size for size in shortened if abs(size - step) <= rounding / (len(places) - 1))


shorten_signatures(globals())
