"""Routes on grids."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import isnan
from typing import Unpack, cast

import numpy as np

from fewest import _arrays, _core, _masked
from fewest._arguments import choice, limits
from fewest._arrays import METRICS, Array, Cell, CostRule, GridLike, Metric, Values
from fewest._path import CheckedOptions, Path, SearchOptions, check_names, check_options
from fewest._search import AnyOf

Goal = Sequence[int] | AnyOf[Cell]
Cells = Iterable[Sequence[int]] | Array


@dataclass(kw_only=True)
class Route(Path[Cell]):
    """A path of cells, with its length in the metric."""

    length: float
    height: float | None = field(default=None, repr=False)
    """The height of the highest cell, for a minimax route."""
    cost: float | None = field(default=None, repr=False)
    """The sum of its steps' costs, on a map with costs."""


class Map:
    """A grid and its rules, ready for many routes. It never changes, and threads may share it.

    >>> Map([[0, 1, 0], [0, 0, 0]]).route((0, 0), (0, 2)).moves
    4

    Args:
        grid: Its non-zero cells are walls, unless `minimax`, `walls` or `wall_values` is given.
            With `cost`, it may be None or the cost array itself; by default it then has no walls.
        metric: "taxicab", "chessboard" or "octile". "manhattan" and "cityblock" also mean taxicab,
            and "chebyshev" means chessboard.
        minimax: The cells are heights, and a best route is the shortest of those whose highest
            cell is lowest. NaN is a wall.
        walls: Take the walls from this array of the grid's shape.
        wall_values: The values that are walls; "zero", "nonzero" or "none"; or a comparison.
        no_data: The grid's cells of this value are walls too, as are its masked cells.
        cut_corners: Let a diagonal step pass a wall's corner.
        spacing: A cell's size, or one for each axis. Lengths and the radius are in its unit.
        radius: Keep to the cells whose centre is farther than this from every wall's centre.
        cost: Each cell's cost, from 0 up; NaN and inf are walls. A best route is the cheapest.
        cost_rule: With "mean", a step costs its length times the mean cost of its two cells. With
            "enter", it is its length times the cost of the cell entered.
        cost_no_data: Costs of this value are walls too; by default, those of `no_data`.
    """

    _borrows = False

    def __init__(
        self,
        grid: GridLike | None,
        metric: Metric = "taxicab",
        *,
        minimax: bool = False,
        walls: GridLike | None = None,
        wall_values: Values | None = None,
        no_data: float | None = None,
        cut_corners: bool = False,
        spacing: float | Iterable[float] | None = None,
        radius: float | None = None,
        cost: GridLike | None = None,
        cost_rule: CostRule = "mean",
        cost_no_data: float | None = None,
        threads: int | None = None,
        memory: int | None = None,
    ) -> None:
        source = cost if grid is None else grid
        if source is None:
            raise TypeError("the grid may be None only if cost is given")
        listed = _arrays.lists_values(wall_values)
        by_value = minimax or source is cost or no_data is not None or (listed and walls is None)
        name = "cost" if grid is None else "grid"
        given = _arrays.as_numpy(name, source)
        filled = _masked.filled(name, given, no_data)
        cells = _arrays.grid(name, filled.cells, by_value)
        costs = _masked.costs(cost, cost_rule, cost_no_data, no_data, cells)
        if source is cost:  # the library must see one array, also where that is a converted copy
            cells = cells if filled.missing is None else cast(Array, costs[0])
            costs = (cells, *costs[1:])
        walls = None if walls is None else _arrays.as_numpy("walls", walls)
        reach = _arrays.real("radius", radius)
        sizes = _arrays.spacing(spacing, cells.ndim)
        self.shape: Cell = cells.shape
        self._borrowed = costs[0] if self._borrows else None
        self._map = _core.make_map(
            limits(threads, memory),
            cells,
            choice("metric", metric, METRICS),
            cut_corners,
            minimax,
            _arrays.selection("wall_values", wall_values, given if walls is None else walls),
            _arrays.mask("walls", walls, cells, listed),
            costs[1]
            if source is cost and filled.missing is not None
            else _arrays.no_data(filled.no_data, filled.cells),
            (costs, self._borrows, sizes, 0.0 if reach is None else reach.item()),
        )
        # The library gives a height as a double, which cannot hold every 64-bit integer.
        wide = minimax and cells.dtype.kind in "iu" and cells.itemsize == 8
        self._wide_heights = cells.copy() if wide else None
        self._whole = cells.dtype.kind != "f"

    def route(
        self, start: Sequence[int], goal: Goal, **options: Unpack[SearchOptions]
    ) -> Route | None:
        """A best route, or None. An end on a wall is a ValueError. See `SearchOptions`.

        >>> Map([[0, 0, 0, 0]]).route((0, 1), fewest.AnyOf([(0, 3), (0, 0)])).states
        [(0, 1), (0, 0)]
        """
        checked = check_options(options, Map.route)
        named = (("start", [start]), ("goal", goal.states if isinstance(goal, AnyOf) else [goal]))
        ends = np.concatenate([_arrays.cells(name, cells, self.shape) for name, cells in named])
        return self._read(checked, _core.route(checked.limits, self._map, ends, checked.search))

    def _read(self, options: CheckedOptions, result: "_core.Handle") -> Route | None:
        path = options.read(result)
        if path is None:
            return None
        length, cost, height, summit = _core.measures(None, result)
        top = None if summit < 0 else self._exact(height, path.states[summit])
        path.cost = None if isnan(cost) else cost
        return Route(**vars(path), length=length, height=top)

    def _exact(self, height: float, cell: Cell) -> float:
        if self._wide_heights is not None:
            return int(self._wide_heights[cell])
        return int(height) if self._whole else height

    def _pairs(self, starts: Cells, goals: Cells) -> Array:
        first = _arrays.cells("starts", starts, self.shape)
        last = _arrays.cells("goals", goals, self.shape)
        if len(first) != len(last):
            raise ValueError(f"there are {len(first)} starts, but {len(last)} goals")
        return np.stack([first, last], 1)

    def routes(
        self, starts: Cells, goals: Cells, *, threads: int | None = None, memory: int | None = None
    ) -> list[Route | None]:
        """A best route from each start to its goal, or None where there is none.

        On a 2-D map without costs this is far faster than calling `route` for each pair. The routes
        are the same on every run, but where several are equally good, `route` may give another.

        >>> Map([[0, 0, 1, 0]]).routes([(0, 0), (0, 0)], [(0, 1), (0, 3)])
        [Route(moves=1, states=[(0, 0), (0, 1)], length=1.0), None]
        """
        results = _core.routes(limits(threads, memory), self._map, self._pairs(starts, goals))
        results.reverse()  # so that each is freed once it has been read
        defaults = check_options({}, Map.routes)
        return [self._read(defaults, results.pop()) for _ in range(len(results))]

    def lengths(
        self,
        starts: Cells,
        goals: Cells,
        *,
        threads: int | None = None,
        memory: int | None = None,
    ) -> Array:
        """The length of a best route from each start to its goal, or inf where there is none.

        >>> Map([[0, 0, 1, 0]]).lengths([(0, 0), (0, 0)], [(0, 1), (0, 3)]).tolist()
        [1.0, inf]
        """
        pairs = self._pairs(starts, goals)
        lengths = np.empty(len(pairs))
        _core.lengths(limits(threads, memory), self._map, pairs, lengths)
        return lengths


class _BriefMap(Map):
    """A map for one call, during which the costs stay as they are, so it need not copy them."""

    _borrows = True


def route(
    walls: GridLike | None,
    start: Sequence[int],
    goal: Goal,
    metric: Metric = "taxicab",
    *,
    minimax: bool = False,
    wall_values: Values | None = None,
    no_data: float | None = None,
    cut_corners: bool = False,
    spacing: float | Iterable[float] | None = None,
    radius: float | None = None,
    cost: GridLike | None = None,
    cost_rule: CostRule = "mean",
    cost_no_data: float | None = None,
    **options: Unpack[SearchOptions],
) -> Route | None:
    """The best route between two cells, round the non-zero ones; None if there is none.

    See `Map` and `SearchOptions` for the keywords.

    >>> route([[0, 1, 0], [0, 0, 0]], (0, 0), (1, 2))
    Route(moves=3, states=[(0, 0), (1, 0), (1, 1), (1, 2)], length=3.0)
    >>> route([[0, 9], [2, 1]], (0, 0), (1, 1), minimax=True).height
    2
    >>> route(None, (0, 0), (1, 1), cost=[[1, 9], [3, 1]]).cost
    4.0
    """
    check_names(options, route)
    grid = _BriefMap(
        walls,
        metric,
        minimax=minimax,
        wall_values=wall_values,
        no_data=no_data,
        cut_corners=cut_corners,
        spacing=spacing,
        radius=radius,
        cost=cost,
        cost_rule=cost_rule,
        cost_no_data=cost_no_data,
        threads=options.get("threads"),
        memory=options.get("memory"),
    )
    return grid.route(start, goal, **options)
