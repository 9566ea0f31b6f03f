"""SciPy's two exact distance transforms, with its arguments, types and errors.

Of equally near zeros the indices name the first in row-major order; SciPy's may differ.
Without any zero the indices are -1, and the distances -1 (cdt) or inf (edt).
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fewest._arguments import choice
from fewest._arrays import METRIC_ALIASES, READABLE, Array, Metric, as_numpy, reals
from fewest._distance import distance
from fewest._element import bfs
from fewest._help import shorten_signatures

__all__ = ["distance_transform_cdt", "distance_transform_edt"]

_METRICS: dict[str, Metric] = {"taxicab": "taxicab", "chessboard": "chessboard", **METRIC_ALIASES}


def distance_transform_cdt(
    input: ArrayLike,
    metric: str | ArrayLike = "chessboard",
    return_distances: bool = True,
    return_indices: bool = False,
    distances: Array | None = None,
    indices: Array | None = None,
) -> Any:
    """Each cell's steps to the nearest zero, as int32; the zero's coordinates; or a pair of both.

    An array that is passed in is filled, and not returned. `metric` is "chessboard" (also
    "chebyshev"), "taxicab" (also "cityblock" or "manhattan"), or a symmetric structuring element.

    >>> distance_transform_cdt([[0, 1, 1], [1, 1, 1]], "taxicab")
    array([[0, 1, 2],
           [1, 2, 3]], dtype=int32)
    """
    wanted = _Outputs(return_distances, return_indices, distances, indices)
    grid = _as_grid(input)
    wanted.check(grid, np.int32, ValueError)
    return wanted.fill(grid, _step_metric(metric, grid.ndim), np.int32, None)


def distance_transform_edt(
    input: ArrayLike,
    sampling: float | Iterable[float] | None = None,
    return_distances: bool = True,
    return_indices: bool = False,
    distances: Array | None = None,
    indices: Array | None = None,
) -> Any:
    """Each cell's straight distance to the nearest zero, as float64; its coordinates; or both.

    An array that is passed in is filled, and not returned. `sampling` is a cell's size: one
    number, or one for each axis.

    >>> distance_transform_edt([[0, 1], [1, 1]], sampling=(3, 4))
    array([[0., 4.],
           [3., 5.]])
    """
    wanted = _Outputs(return_distances, return_indices, distances, indices)
    grid = np.atleast_1d(_as_grid(input))
    wanted.check(grid, np.float64, RuntimeError)
    return wanted.fill(grid, "euclidean", np.float64, _spacing(sampling, grid.ndim))


def _as_grid(input: ArrayLike) -> Array:
    array = np.asarray(as_numpy("input", input))  # SciPy too ignores a mask
    return array if array.dtype in READABLE else array.astype(bool)


def _spacing(sampling: float | Iterable[float] | None, axes: int) -> Array | None:
    """Sizes from a georeferencing transform may be negative; SciPy ignores the sign."""
    if sampling is None:
        return None
    sizes = reals("sampling", sampling)
    if np.iterable(sampling) and sizes.shape != (axes,):
        raise RuntimeError(f"sampling has {len(sizes)} sizes, but the input has {axes} axes")
    return np.abs(sizes)


def _step_metric(metric: str | ArrayLike, axes: int) -> Metric | Array:
    if isinstance(metric, str):
        return choice("metric", metric, _METRICS)
    element = np.asarray(metric) != 0
    if element.shape != (3,) * axes:
        raise ValueError(f"the structuring element must have the shape {(3,) * axes}")
    axes_moved = np.abs(np.indices(element.shape) - 1).sum(axis=0)
    steps = axes_moved > 0
    if element[steps].all():
        return "chessboard"
    if np.array_equal(element & steps, axes_moved == 1):
        return "taxicab"
    if not np.array_equal(element, np.flip(element)):
        raise ValueError("the structuring element must be symmetric about its centre")
    return np.asarray(element)


class _Outputs:
    """What the caller wants, and the arrays that it gave for that."""

    def __init__(
        self, want_distances: bool, want_indices: bool, distances: object, indices: object
    ) -> None:
        self.want_distances, self.want_indices = want_distances, want_indices
        self.distances = distances if isinstance(distances, np.ndarray) else None
        self.indices = indices if isinstance(indices, np.ndarray) else None
        if not (want_distances or want_indices):
            raise RuntimeError("at least one of return_distances and return_indices must be True")
        if self.distances is not None and not want_distances:
            raise RuntimeError("distances is given, so return_distances must be True")
        if self.indices is not None and not want_indices:
            raise RuntimeError("indices is given, so return_indices must be True")

    def check(self, grid: Array, kind: type[np.generic], error: type[Exception]) -> None:
        for name, array, dtype, shape in (
            ("distances", self.distances, kind, grid.shape),
            ("indices", self.indices, np.int32, (grid.ndim, *grid.shape)),
        ):
            if array is not None and (array.dtype != dtype or array.shape != shape):
                raise error(f"{name} must be of type {dtype.__name__} and shape {shape}")

    def fill(
        self, grid: Array, metric: Metric | Array, kind: type[np.generic], spacing: Array | None
    ) -> Any:
        out = np.empty(grid.shape, kind) if self.distances is None else self.distances
        if self.distances is not None and np.may_share_memory(grid, out):
            grid = grid != 0
        made = [out] if self.want_distances and self.distances is None else []
        if isinstance(metric, np.ndarray):
            nearest = bfs(grid, metric, out)
        elif self.want_indices:
            _, nearest = distance(grid, metric, nearest=True, out=out, spacing=spacing)
        else:
            distance(grid, metric, out=out, spacing=spacing)
        if self.indices is not None:
            _unravel(nearest, self.indices)
        elif self.want_indices:
            made.append(_unravel(nearest, np.empty((grid.ndim, *grid.shape), np.int32)))
        return tuple(made) if len(made) == 2 else next(iter(made), None)


def _unravel(nearest: Array, indices: Array) -> Array:
    """Turns row-major indices into coordinates, and -1 into -1 on every axis."""
    rest = nearest
    for axis in range(nearest.ndim - 1, 0, -1):
        before = rest // max(nearest.shape[axis], 1)  # NumPy vectorises this, but not divmod
        np.subtract(rest, before * nearest.shape[axis], out=indices[axis])
        rest = before
    indices[0] = rest
    if nearest.min(initial=0) < 0:
        indices[:, nearest < 0] = -1
    return indices


shorten_signatures(globals())
