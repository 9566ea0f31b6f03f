"""Distance fields: how far each cell of a grid is from the nearest source."""

from itertools import chain
from typing import Literal, NamedTuple, Unpack, overload

import numpy as np
from numpy.typing import DTypeLike

from fewest import _arrays, _core, _masked
from fewest._arrays import NUMBERS, Array, Cell, GridLike
from fewest._core import small_distance
from fewest._field_call import DEFAULT_TYPES, DistanceOptions, FieldCall, FieldMetric

_Order = Literal["K", "C"]

_CONSTANTS = (np.ndarray, np.empty, *chain(*DEFAULT_TYPES.items()))


@overload
def distance(
    array: GridLike,
    metric: FieldMetric = ...,
    walls: GridLike | None = ...,
    nearest: Literal[False] = ...,
    dtype: DTypeLike | None = ...,
    out: Array | None = ...,
    threads: int | None = ...,
    *,
    directions: Literal[False] = ...,
    **options: Unpack[DistanceOptions],
) -> Array: ...
@overload
def distance(
    array: GridLike,
    metric: FieldMetric = ...,
    walls: GridLike | None = ...,
    *,
    nearest: Literal[True] | Array,
    dtype: DTypeLike | None = ...,
    out: Array | None = ...,
    threads: int | None = ...,
    directions: Literal[False] = ...,
    **options: Unpack[DistanceOptions],
) -> tuple[Array, Array]: ...
@overload
def distance(
    array: GridLike,
    metric: FieldMetric = ...,
    walls: GridLike | None = ...,
    nearest: Literal[False] = ...,
    dtype: DTypeLike | None = ...,
    out: Array | None = ...,
    threads: int | None = ...,
    *,
    directions: Literal[True] | Array,
    **options: Unpack[DistanceOptions],
) -> tuple[Array, Array]: ...
@overload
def distance(
    array: GridLike,
    metric: FieldMetric = ...,
    walls: GridLike | None = ...,
    *,
    nearest: Literal[True] | Array,
    dtype: DTypeLike | None = ...,
    out: Array | None = ...,
    threads: int | None = ...,
    directions: Literal[True] | Array,
    **options: Unpack[DistanceOptions],
) -> tuple[Array, Array, Array]: ...
@overload
def distance(
    array: GridLike,
    metric: FieldMetric = ...,
    walls: GridLike | None = ...,
    nearest: bool | Array = ...,
    dtype: DTypeLike | None = ...,
    out: Array | None = ...,
    threads: int | None = ...,
    *,
    directions: Literal[False] = ...,
    **options: Unpack[DistanceOptions],
) -> Array | tuple[Array, Array]: ...
@overload
def distance(
    array: GridLike,
    metric: FieldMetric = ...,
    walls: GridLike | None = ...,
    nearest: bool | Array = ...,
    dtype: DTypeLike | None = ...,
    out: Array | None = ...,
    threads: int | None = ...,
    *,
    directions: bool | Array = ...,
    **options: Unpack[DistanceOptions],
) -> Array | tuple[Array, ...]: ...
def distance(
    array: GridLike,
    metric: FieldMetric = "taxicab",
    walls: GridLike | None = None,
    nearest: bool | Array = False,
    dtype: DTypeLike | None = None,
    out: Array | None = None,
    threads: int | None = None,
    *,
    directions: bool | Array = False,
    **options: Unpack[DistanceOptions],
) -> Array | tuple[Array, ...]:
    """Each cell's exact distance to the nearest source: by default, the nearest zero.

    >>> distance([[0, 0, 0], [0, 1, 0], [1, 1, 1]]).tolist()
    [[0, 0, 0], [0, 1, 0], [1, 2, 1]]
    >>> distance([[0, 1], [1, 1]], "euclidean", spacing=(3, 4)).tolist()
    [[0.0, 4.0], [3.0, 5.0]]
    >>> distance([0, 1, 1, 1, 0], nearest=True)[1].tolist()
    [0, 0, 0, 4, 4]
    >>> distance([0, 1, 1], cost=[1, 3, 0]).tolist()
    [0.0, 2.0, 3.5]

    A cell that is not reached holds 4294967295 in uint32 (all bits set), -1 in a signed type, or
    +inf in a floating type.

    Args:
        array: The grid, of 1 to 16 axes. It is read without a copy, in any order or stride, as is
            any array on the CPU that has `__dlpack__`. Masked cells count as no-data.
        metric: "taxicab", "chessboard", "octile", "euclidean", or "geographic" with `coords`.
            "manhattan" and "cityblock" also mean taxicab, and "chebyshev" means chessboard.
        walls: An array of the grid's shape, whose non-zero cells must be walked round.
        nearest: Return a pair, whose second array has the row-major index of each cell's nearest
            source: the lowest on a tie, and -1 for none. Give an array to have that one filled.
        dtype: The distances' type. By default uint32 for taxicab and chessboard without `spacing`,
            `cost` or `signed`, and otherwise float64.
        out: An array to fill and return.
        threads: The most threads to use; by default, one for each processor.
        directions: Also return, last in the tuple, each cell's first step towards a source. The
            code is the neighbour's row-major place in the 3 x 3 (x 3...) box round the cell: in
            2-D, 1 is up and 5 is right. A source gets the centre's code, and an unreached cell 255.
            Give a uint8 array to have that one filled.
        sources: "zero", "nonzero", the values to measure from, or a comparison such as ">0.5".
            "dark" and "light" compare with half of white, which is 1 in a floating type.
        origins: Cells to measure from. With them, `sources` defaults to none.
        wall_values: The values that are walls: in `walls` if it is given, else in the grid.
        no_data: Cells of this value are not sources and get no distance, but block nothing.
        spacing: A cell's size: one number, or one for each axis, or for each of `axes`.
        axes: Measure along these axes only. Each slice along the others is a separate image.
        max_distance: Cells that are farther are not reached.
        cut_corners: Let a diagonal step pass a wall's corner.
        wrap: Join each edge of the grid to the opposite one, as on a torus.
        border: The cells just outside the grid are sources; with `labels`, another label.
        signed: Give each source minus its distance to the nearest cell that is not a source.
        labels: Treat the values as labels. Each cell that is not a source gets its distance to the
            nearest cell with a different value.
        squared: Leave out the square root of Euclidean distances. `max_distance` is then a bound
            on the square.
        cost: Each cell's cost, from 0 up, in an array of the grid's shape. NaN and inf are walls.
        cost_rule: With "mean", a step costs its length times the mean cost of its two cells. With
            "enter", it is its length times the cost of the cell entered, going from the source.
        cost_no_data: Costs of this value are walls too; by default, those of `no_data`.
            With costs, the grid's own no-data cells do get a distance, but are still not sources.
        coords: The latitude of each row and the longitude of each column, in degrees. The distances
            are great circles in metres.
        memory: A budget in bytes for scratch memory.

    Raises:
        RangeError: The type is too narrow for the distances.
    """
    if directions is False:
        field = small_distance(
            array, metric, walls, nearest, dtype, out, threads, options, _CONSTANTS
        )
        if field is not None:
            return field
    call = FieldCall("distance", array, metric, walls, options)
    # These two are worked out in row-major order, which spares a copy.
    order: _Order = "K" if call.cost is None and directions is False else "C"
    out = _output(call, order, dtype, out)
    index_type = np.int32 if call.grid.size < 2**31 else np.int64
    indices = _further_output("nearest", nearest, index_type, order, *call.inputs, out)
    codes = _further_output("directions", directions, np.uint8, order, *call.inputs, out, indices)
    call.run(threads, out, indices, codes)
    if indices is None and codes is None:
        return out
    return tuple(array for array in (out, indices, codes) if array is not None)


def nearest_value(
    array: GridLike,
    metric: FieldMetric = "euclidean",
    walls: GridLike | None = None,
    out: Array | None = None,
    threads: int | None = None,
    **options: Unpack[DistanceOptions],
) -> Array:
    """Each cell gets the value of its nearest source: by default, of the nearest non-zero cell.

    >>> nearest_value([0, 5, 0, 0, 0, 0, 8]).tolist()
    [5, 5, 5, 5, 8, 8, 8]
    >>> nearest_value([0, 5, 0, 0, 0, 0, 8], max_distance=1).tolist()
    [5, 5, 5, 0, 0, 8, 8]

    The result has the grid's type, and a masked array's mask. A cell that is not reached keeps its
    own value. Of equally near sources, the first in row-major order counts. The arguments are those
    of `distance`.
    """
    if options.get("sources") is None and options.get("origins") is None:
        options["sources"] = "nonzero"
    call = FieldCall("nearest_value", array, metric, walls, options, by_value=True)
    given, cells = call.given, call.grid
    if out is not None:
        if getattr(out, "dtype", None) != given.dtype or out.shape != given.shape:
            raise TypeError(f"out must be a NumPy array of {given.dtype}, shaped {given.shape}")
        _arrays.check_writable("out", out, given, *call.inputs)
    values = out if out is not None and out.dtype == cells.dtype else np.empty_like(cells)
    call.run(threads, values=values)
    if call.missing is not None:
        values = np.where(call.missing, np.ma.getdata(given), values)
    if out is not None:
        if values is not out:
            np.copyto(out, values, casting="unsafe")
        return out
    values = values.astype(given.dtype, copy=False)
    masked = isinstance(given, np.ma.MaskedArray)
    return np.ma.MaskedArray(values, np.ma.getmask(given).copy()) if masked else values


def _output(call: FieldCall, order: _Order, dtype: DTypeLike | None, out: Array | None) -> Array:
    kind = call.default_type if dtype is None else np.dtype(dtype)
    if kind not in NUMBERS:
        raise TypeError(f"dtype must be an integer type, float32 or float64, not {kind}")
    if out is None:
        return np.empty_like(call.grid, kind, order)
    _arrays.output("out", out, *call.inputs)
    if dtype is not None and out.dtype != kind:
        raise TypeError(f"dtype is {kind}, but out holds {out.dtype}")
    return out


def _further_output(
    name: str,
    wanted: bool | Array,
    kind: DTypeLike,
    order: _Order,
    grid: Array,
    *others: Array | None,
) -> Array | None:
    if not isinstance(wanted, int | np.bool_ | None):
        return _arrays.output(name, wanted, grid, *others)
    return np.empty_like(grid, kind, order) if wanted else None


class Farthest(NamedTuple):
    """The greatest distance of a field, and the first cell that has it."""

    distance: float
    at: Cell


def farthest(distances: GridLike) -> Farthest | None:
    """The greatest distance in a field and its cell, ignoring unreached cells; None if all are.

    >>> farthest(distance([[0, 0, 0], [0, 1, 0], [1, 1, 1]]))
    Farthest(distance=2, at=(2, 1))
    """
    field = _masked.field("distances", distances)
    at = _core.farthest(None, field)
    return None if at is None else Farthest(field.item(at), at)
