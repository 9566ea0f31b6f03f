"""Exact distance fields of Dask arrays. It needs `pip install fewest[dask]`."""

import math
from collections.abc import Iterable
from typing import cast

import numpy as np
from numpy.typing import DTypeLike

try:
    import dask.array as da
except ImportError as error:
    raise ImportError("fewest.dask needs Dask: pip install 'fewest[dask]'") from error

from fewest import _arrays, _distance
from fewest._arguments import choice
from fewest._arrays import METRIC_ALIASES, METRICS, GridLike, Metric, Values
from fewest._dask import halo, whole
from fewest._dask.request import Request
from fewest._help import shorten_signatures

__all__ = ["distance"]

# Below this diagonal every squared distance is exact as a float64.
_LONGEST_DIAGONAL = 2**26


def distance(
    dask_array: da.Array | GridLike,
    metric: Metric = "taxicab",
    walls: da.Array | GridLike | None = None,
    *,
    sources: Values | None = None,
    no_data: float | None = None,
    spacing: float | Iterable[float] | None = None,
    axes: int | Iterable[int] | None = None,
    max_distance: float | None = None,
    signed: bool = False,
    labels: bool = False,
    border: bool = False,
    dtype: DTypeLike | None = None,
) -> da.Array:
    """Each cell's distance to the nearest source, as `fewest.distance` gives it, for any chunking.

    >>> grid = da.from_array(np.array([[0, 1, 1, 1], [1, 1, 1, 1]]), chunks=(1, 2))
    >>> distance(grid).compute().tolist()
    [[0, 1, 2, 3], [1, 2, 3, 4]]
    >>> distance(grid, walls=[[0, 1, 0, 0], [0, 0, 0, 0]])[0, 2:].compute().tolist()
    [4, 5]

    The result has the grid's chunks, except any empty ones. The keywords are those of
    `fewest.distance`, and so are the default type and the mark of a cell that is not reached.
    Octile distances, and those with an uneven spacing, may differ in their last digit.

    With a `max_distance` of up to about half a chunk, a chunk needs only its neighbours. `labels`
    needs a bound, unless each chunk holds whole images.

    The call is lazy, except with walls or the octile metric and no such bound. How often the chunks
    must then exchange borders depends on the data, so the call does that at once, on the current
    scheduler, and leaves only the last pass over each chunk for later.

    Args:
        dask_array: The grid, of which 1 to 3 axes are measured. Masked cells are no-data.
        metric: "taxicab", "chessboard", "octile" or, without walls, "euclidean". Their other
            names, such as "manhattan", work too.
        walls: An array of the grid's shape, whose non-zero cells must be walked round.
    """
    choice("metric", metric, METRICS)
    metric = METRIC_ALIASES.get(metric, metric)
    inputs = [_checked("dask_array", dask_array)]
    grid = inputs[0]
    if walls is not None:
        inputs.append(_checked("walls", walls))
        if inputs[1].shape != grid.shape:
            raise ValueError(
                f"walls must have the grid's shape {grid.shape}, not {inputs[1].shape}"
            )
    listed = _measured_axes(grid, axes)
    sizes = _arrays.spacing(spacing, grid.ndim, listed)
    measured = tuple(sorted(listed))
    along = tuple(1.0 if sizes is None else float(sizes[axis]) for axis in measured)
    if isinstance(sources, Iterable) and not isinstance(sources, str | np.ndarray):
        sources = tuple(sources)
    # A grid of one cell has every option checked, and tells the type.
    sample = np.zeros((1,) * grid.ndim, grid.dtype)
    kind = _distance.distance(
        sample,
        metric,
        None if walls is None else sample,
        dtype=dtype,
        sources=sources,
        no_data=no_data,
        spacing=None if sizes is None else along,
        axes=measured,
        max_distance=max_distance,
        signed=signed,
        labels=labels,
    ).dtype
    bound = None if max_distance is None else _arrays.reals("max_distance", max_distance).item()
    flags = bool(signed), bool(labels), bool(border)
    request = Request(metric, sources, no_data, measured, along, bound, *flags, kind)
    if grid.size == 0:
        return cast(da.Array, da.empty(grid.shape, dtype=kind, chunks=grid.chunks))
    return _field(request, inputs)


def _checked(name: str, value: da.Array | GridLike) -> da.Array:
    if not isinstance(value, da.Array):
        value = da.from_array(_arrays.as_numpy(name, value), asarray=False)
    array = cast(da.Array, value)
    _arrays.grid(name, np.empty(0, array.dtype))
    if any(map(math.isnan, array.shape)):
        raise ValueError(f"{name} has chunks of unknown size; call its compute_chunk_sizes()")
    return array


def _measured_axes(grid: da.Array, axes: int | Iterable[int] | None) -> tuple[int, ...]:
    listed = _arrays.axes(axes, grid.ndim)
    if not 1 <= len(listed) <= 3:
        raise ValueError(f"dask_array has {len(listed)} axes to measure; give it, or axes, 1 to 3")
    if math.hypot(*(grid.shape[axis] for axis in listed)) >= _LONGEST_DIAGONAL:
        raise ValueError(f"the diagonal of the shape {grid.shape} must be under 2**26 cells")
    return listed


def _field(request: Request, inputs: list[da.Array]) -> da.Array:
    chunks = tuple(tuple(filter(None, sizes)) for sizes in inputs[0].chunks)
    inputs = [array.rechunk(chunks) for array in inputs]
    grid = inputs[0]
    split = any(grid.numblocks[axis] > 1 for axis in request.axes)
    if request.labels and request.max_distance is None and split:
        raise ValueError("labels needs max_distance, or chunks that hold whole images")
    if halo.suits(request, grid):
        return halo.field(request, inputs)
    regrouped = _by_images(request, grid)
    if regrouped is None:
        return whole.field(request, inputs)
    field = halo.field(request, [array.rechunk(regrouped) for array in inputs])
    return cast(da.Array, field.rechunk(chunks))


def _by_images(request: Request, grid: da.Array) -> tuple[int, ...] | None:
    """Chunks of whole images that are no larger than the grid's; None if an image is."""
    sides = list(map(max, grid.chunks))
    room = math.prod(sides) // math.prod(grid.shape[axis] for axis in request.axes)
    if room == 0:
        return None
    for axis in reversed(range(grid.ndim)):
        measured = axis in request.axes
        sides[axis] = grid.shape[axis] if measured else min(sides[axis], room)
        room //= 1 if measured else sides[axis]
    return tuple(sides)


shorten_signatures(globals())
