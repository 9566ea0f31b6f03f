"""Distance fields: how far each cell of a grid is from the nearest source."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, Literal, NamedTuple, TypedDict, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from fewest import _arrays, _core
from fewest._arguments import choice, limits
from fewest._arrays import METRICS, NUMBERS, Array, Cell, CostRule, Metric, Values
from fewest._core import small_distance

FieldMetric = Metric | Literal["geographic"]

_Order = Literal["K", "C"]

_METRICS = {**METRICS, "geographic": 4}
_WHOLE, _REAL = np.dtype(np.uint32), np.dtype(np.float64)
_DEFAULT_TYPES = (_WHOLE, _WHOLE, _REAL, _REAL, _REAL)
_CONSTANTS = (np.ndarray, np.empty, *chain(*zip(_METRICS, _DEFAULT_TYPES, strict=True)))


class DistanceOptions(TypedDict, total=False):
    """The further keywords of `distance`."""

    sources: Values | None
    origins: Iterable[Sequence[int]] | Array | None
    wall_values: Values | None
    no_data: float | None
    spacing: float | Iterable[float] | None
    max_distance: float | None
    cut_corners: bool
    wrap: bool
    signed: bool
    labels: bool
    squared: bool
    cost: ArrayLike | None
    cost_rule: CostRule
    cost_no_data: float | None
    coords: tuple[ArrayLike, ArrayLike] | None
    memory: int | None


@overload
def distance(
    array: ArrayLike,
    metric: FieldMetric = ...,
    walls: ArrayLike | None = ...,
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
    array: ArrayLike,
    metric: FieldMetric = ...,
    walls: ArrayLike | None = ...,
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
    array: ArrayLike,
    metric: FieldMetric = ...,
    walls: ArrayLike | None = ...,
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
    array: ArrayLike,
    metric: FieldMetric = ...,
    walls: ArrayLike | None = ...,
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
    array: ArrayLike,
    metric: FieldMetric = ...,
    walls: ArrayLike | None = ...,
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
    array: ArrayLike,
    metric: FieldMetric = ...,
    walls: ArrayLike | None = ...,
    nearest: bool | Array = ...,
    dtype: DTypeLike | None = ...,
    out: Array | None = ...,
    threads: int | None = ...,
    *,
    directions: bool | Array = ...,
    **options: Unpack[DistanceOptions],
) -> Array | tuple[Array, ...]: ...
def distance(
    array: ArrayLike,
    metric: FieldMetric = "taxicab",
    walls: ArrayLike | None = None,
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

    A cell that is not reached has all bits set, or holds +inf in a floating type.

    Args:
        array: The grid, of 1 to 16 axes. It is read where it lies, in any order or stride.
        metric: "taxicab", "chessboard", "octile", "euclidean", or "geographic" with `coords`.
        walls: An array of the grid's shape, whose non-zero cells must be walked round.
        nearest: Return a pair, whose second array has the row-major index of each cell's nearest
            source: the lowest on a tie, and -1 for none. Give an array to have that one filled.
        dtype: The distances' type. By default uint32 for taxicab and chessboard without `spacing`,
            `cost` or `signed`, and otherwise float64.
        out: An array to fill and return.
        threads: The most to use; by default, one for each processor.
        directions: Return last an array of bytes: each cell's first step towards a source, as that
            neighbour's row-major place in the 3 x 3 (x 3...) box round it. A source has the centre,
            and a cell not reached 255. Give an array to have that one filled.
        sources: "zero", "nonzero", or the values to measure from.
        origins: Cells to measure from. With them, `sources` defaults to none.
        wall_values: The values that are walls: in `walls` if it is given, else in the grid.
        no_data: Cells of this value are no sources and are not reached, but are passed over.
        spacing: A cell's size: one number, or one for each axis.
        max_distance: Cells that are farther are not reached.
        cut_corners: Let a diagonal step pass a wall's corner.
        wrap: Join each axis to its own other end.
        signed: Give each source minus its distance to the nearest cell that is no source.
        labels: Measure from each cell but the sources to the nearest cell of another value.
        squared: Leave out the square root of Euclidean distances. `max_distance` is then a bound
            on the square.
        cost: Each cell's cost, from 0 up, in an array of the grid's shape. NaN and inf are walls.
        cost_rule: A step costs its length times the "mean" of its two cells, or times the cell that
            it will "enter" on the way from the source.
        cost_no_data: Costs of this value are walls too; by default, those of `no_data`.
            With costs, the grid's own no-data cells are no sources, but they are reached.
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
    number = choice("metric", metric, _METRICS)
    return _general_distance(
        array, number, walls, (out, nearest, directions), dtype, threads, options
    )


def _general_distance(
    array: ArrayLike,
    metric: int,
    walls: ArrayLike | None,
    outputs: tuple[Array | None, bool | Array, bool | Array],
    dtype: DTypeLike | None,
    threads: int | None,
    options: DistanceOptions,
) -> Array | tuple[Array, ...]:
    for name in options.keys() - DistanceOptions.__optional_keys__:
        raise TypeError(f"distance() got an unexpected keyword argument {name!r}")
    out, nearest, directions = outputs
    walls_by_value = _arrays.lists_values(options.get("wall_values"))
    by_value = bool(options) and (_reads_values(options) or (walls_by_value and walls is None))
    grid = _arrays.grid("array", array, by_value)
    further: tuple[Any, ...] = ()
    costs: tuple[Any, ...] = (None,)
    if options or directions is not False:
        further = (_selections(grid, array, walls, options), _rules(grid, options))
        costs = _costs(grid, options)
    walls = _arrays.mask("walls", walls, grid, walls_by_value)
    cost = costs[0]
    fractional = options.get("signed") or options.get("spacing") is not None or cost is not None
    default = _REAL if fractional else _DEFAULT_TYPES[metric]
    # These two are worked out in row-major order, which spares a copy.
    order: _Order = "K" if cost is None and directions is False else "C"
    out = _output(grid, order, dtype, out, default, walls, cost)
    index_type = np.int32 if grid.size < 2**31 else np.int64
    indices = _further_output("nearest", nearest, index_type, order, grid, walls, cost, out)
    codes = _further_output(
        "directions", directions, np.uint8, order, grid, walls, cost, out, indices
    )
    if further or metric == _METRICS["geographic"]:
        further += ((costs, codes, *_coords(grid, metric, options.get("coords"))),)
    budget = limits(threads, options.get("memory"))
    _core.distance(budget, grid, out, metric, walls, indices, *further)
    if indices is None and codes is None:
        return out
    return tuple(array for array in (out, indices, codes) if array is not None)


def _reads_values(options: DistanceOptions) -> bool:
    named = options.get("no_data") is not None or _arrays.lists_values(options.get("sources"))
    return named or bool(options.get("labels"))


def _output(
    grid: Array,
    order: _Order,
    dtype: DTypeLike | None,
    out: Array | None,
    default: np.dtype[Any],
    *inputs: Array | None,
) -> Array:
    kind = default if dtype is None else np.dtype(dtype)
    if kind not in NUMBERS:
        raise TypeError(f"dtype must be an integer type, float32 or float64, not {kind}")
    if out is None:
        return np.empty_like(grid, kind, order)
    _arrays.output("out", out, grid, *inputs)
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


def _selections(
    grid: Array, array: ArrayLike, walls: ArrayLike | None, options: DistanceOptions
) -> tuple[object, ...]:
    sources, origins = options.get("sources"), options.get("origins")
    if origins is not None:
        origins = _arrays.cells("origins", origins, grid.shape)
        sources = "none" if sources is None else sources
    return (
        _arrays.selection("sources", sources, array),
        origins,
        _arrays.no_data(options.get("no_data"), array),
        _arrays.selection(
            "wall_values", options.get("wall_values"), array if walls is None else walls
        ),
    )


def _rules(grid: Array, options: DistanceOptions) -> tuple[object, ...]:
    spacing = _arrays.spacing(options.get("spacing"), grid.ndim)
    bound = _arrays.real("max_distance", options.get("max_distance"))
    flags = map(options.get, ("cut_corners", "wrap", "signed", "labels", "squared"))
    return (spacing, bound, *flags)


def _costs(grid: Array, options: DistanceOptions) -> tuple[Any, ...]:
    rule, missing = options.get("cost_rule", "mean"), options.get("cost_no_data")
    return _arrays.costs(options.get("cost"), rule, missing, options.get("no_data"), grid)


def _coords(
    grid: Array, metric: int, coords: tuple[ArrayLike, ArrayLike] | None
) -> tuple[Array | None, ...]:
    if (coords is not None) != (metric == _METRICS["geographic"]):
        raise ValueError('the metric "geographic" and coords=(latitudes, longitudes) go together')
    if coords is None:
        return None, None
    axes = tuple(_arrays.reals("coords", np.asarray(axis)) for axis in coords)
    if tuple(map(len, axes)) != grid.shape or grid.ndim != 2:
        raise ValueError(
            "coords must be a latitude for each row and a longitude for each column: the grid has "
            f"the shape {grid.shape}, but their lengths are {tuple(map(len, axes))}"
        )
    return axes


class Farthest(NamedTuple):
    """The greatest distance of a field, and the first cell that has it."""

    distance: float
    at: Cell


def farthest(distances: ArrayLike) -> Farthest | None:
    """The farthest of the cells that a field reaches; None if it reaches none.

    >>> farthest(distance([[0, 0, 0], [0, 1, 0], [1, 1, 1]]))
    Farthest(distance=2, at=(2, 1))
    """
    field = _arrays.grid("distances", distances)
    at = _core.farthest(None, field)
    return None if at is None else Farthest(field.item(at), at)
