"""Turns the arguments of `distance` and `nearest_value` into a call of the library."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from fewest import _arrays, _core, _masked
from fewest._arguments import choice, did_you_mean, limits
from fewest._arrays import METRICS, Array, CostRule, GridLike, Metric, Values

FieldMetric = Metric | Literal["geographic"]

_METRICS = {**METRICS, "geographic": 4}
_WHOLE, _REAL = np.dtype(np.uint32), np.dtype(np.float64)
DEFAULT_TYPES: dict[str, np.dtype[Any]] = {
    name: _WHOLE if number <= METRICS["chessboard"] else _REAL for name, number in _METRICS.items()
}
_NAMED = ("metric", "walls", "nearest", "dtype", "out", "threads", "directions")
_FLAGS = ("cut_corners", "wrap", "signed", "labels", "squared", "border")


class DistanceOptions(TypedDict, total=False):
    """The keyword-only options of `distance`, which describes each of them."""

    sources: Values | None
    origins: Iterable[Sequence[int]] | Array | None
    wall_values: Values | None
    no_data: float | None
    spacing: float | Iterable[float] | None
    axes: int | Iterable[int] | None
    max_distance: float | None
    cut_corners: bool
    wrap: bool
    border: bool
    signed: bool
    labels: bool
    squared: bool
    cost: GridLike | None
    cost_rule: CostRule
    cost_no_data: float | None
    coords: tuple[ArrayLike, ArrayLike] | None
    memory: int | None


class FieldCall:
    """The checked inputs of one field.

    Attributes:
        given: The caller's grid, as a NumPy array.
        grid: Its cells as the library reads them, which is seldom a copy.
        missing: Its masked cells, if it has any.
        inputs: The arrays that no output may share memory with.
    """

    def __init__(
        self,
        function: str,
        array: GridLike,
        metric: FieldMetric,
        walls: GridLike | None,
        options: DistanceOptions,
        by_value: bool = False,
    ) -> None:
        self._metric = choice("metric", metric, _METRICS)
        for name in options.keys() - DistanceOptions.__optional_keys__:
            guess = did_you_mean(name, {*DistanceOptions.__annotations__, *_NAMED} - {name})
            raise TypeError(f"{function}() got an unexpected keyword argument {name!r}{guess}")
        self._options = options
        self.given = _arrays.as_numpy("array", array)
        filled = _masked.filled("array", self.given, options.get("no_data"))
        self.missing, self._no_data = filled.missing, filled.no_data
        self._wall_values = options.get("wall_values")
        if self.missing is not None and walls is None and _arrays.picks_any(self._wall_values):
            walls, self._wall_values = _masked.walls_in(filled, self._wall_values, self.given), None
        self._given_walls = None if walls is None else _arrays.as_numpy("walls", walls)
        listed = _arrays.lists_values(self._wall_values)
        by_value |= bool(options) and (_reads_values(options) or (listed and walls is None))
        self.grid = _arrays.grid("array", filled.cells, by_value)
        self._walls = _arrays.mask("walls", self._given_walls, self.grid, listed)
        self._costs = _masked.costs(
            options.get("cost"),
            options.get("cost_rule", "mean"),
            options.get("cost_no_data"),
            options.get("no_data"),
            self.grid,
        )
        self.cost = self._costs[0]
        self.inputs = (self.grid, self._walls, self.cost)
        real = options.get("signed") or options.get("spacing") is not None or self.cost is not None
        self.default_type: np.dtype[Any] = _REAL if real else DEFAULT_TYPES[metric]

    def run(
        self,
        threads: int | None,
        distances: Array | None = None,
        nearest: Array | None = None,
        directions: Array | None = None,
        values: Array | None = None,
    ) -> None:
        further: tuple[Any, ...] = ()
        plain = directions is None and self.missing is None and self._metric in METRICS.values()
        if self._options or not plain:
            axes = _arrays.axes(self._options.get("axes"), self.grid.ndim)
            ground = (self._costs, directions, values, *self._coords(axes))
            further = (self._selections(), self._rules(axes), ground)
        budget = limits(threads, self._options.get("memory"))
        _core.distance(budget, self.grid, distances, self._metric, self._walls, nearest, *further)

    def _selections(self) -> tuple[object, ...]:
        sources, origins = self._options.get("sources"), self._options.get("origins")
        if origins is not None:
            origins = _arrays.cells("origins", origins, self.grid.shape)
            sources = "none" if sources is None else sources
        walls = self.given if self._given_walls is None else self._given_walls
        return (
            _arrays.selection("sources", sources, self.given),
            origins,
            _arrays.no_data(self._no_data, self.given if self.missing is None else self.grid),
            _arrays.selection("wall_values", self._wall_values, walls),
        )

    def _rules(self, axes: tuple[int, ...]) -> tuple[object, ...]:
        options = self._options
        return (
            _arrays.spacing(options.get("spacing"), self.grid.ndim, axes),
            _arrays.real("max_distance", options.get("max_distance")),
            np.array(axes, np.uintp) if len(axes) < self.grid.ndim else None,
            *map(options.get, _FLAGS),
        )

    def _coords(self, axes: tuple[int, ...]) -> tuple[Array | None, ...]:
        coords = self._options.get("coords")
        if (coords is not None) != (self._metric == _METRICS["geographic"]):
            raise ValueError(
                'the metric "geographic" and coords=(latitudes, longitudes) go together'
            )
        if coords is None:
            return None, None
        degrees = tuple(_arrays.reals("coords", np.asarray(axis)) for axis in coords)
        shape = tuple(self.grid.shape[axis] for axis in sorted(axes))
        if tuple(map(len, degrees)) != shape or len(shape) != 2:
            raise ValueError(
                "coords must be a latitude for each row and a longitude for each column: the grid "
                f"has the shape {shape}, but their lengths are {tuple(map(len, degrees))}"
            )
        return degrees


def _reads_values(options: DistanceOptions) -> bool:
    named = options.get("no_data") is not None or _arrays.lists_values(options.get("sources"))
    return named or bool(options.get("labels"))
