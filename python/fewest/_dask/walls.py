"""Dask distance fields with walls: tiles exchange their edge cells until no distance decreases.

Each tile is searched with a halo, one cell thick, of its neighbours' cells. The halo gives the
starting distances, and the walls that a diagonal step must clear. If the search lowers a cell of
the halo, that cell's tile is stale, and is searched in the next round. Tiles and edges stay on the
workers: the caller learns only which tiles are stale.

An array of `lengths` has an extra first axis. Item 0 is the distances, with NaN for a wall. Where
they are not whole, item 1 is their rounding errors.
"""

import itertools
import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import dask.array as da
import numpy as np
from dask.base import compute, persist, tokenize
from dask.delayed import Delayed, delayed
from dask.highlevelgraph import HighLevelGraph

from fewest import _core
from fewest._arrays import METRICS, Array, Cell, Metric
from fewest._dask.graph import Key, Task, Tasks
from fewest._dask.request import Marks
from fewest._dask.tiles import UNREACHED, Image, Tile, edge, field_type
from fewest._errors import RangeError

# By a neighbour's offset along an axis: where its cells lie in the halo, and in its own edge.
_HALO = {-1: slice(1), 0: slice(1, -1), 1: slice(-1, None)}
_FACING = {-1: slice(-1, None), 0: slice(None), 1: slice(1)}


@dataclass
class _Report:
    edges: list[Array]  # by side
    stale: list[Cell]  # offsets from the tile

    def __sizeof__(self) -> int:
        return sum(cells.nbytes for cells in self.edges)


def _part(slices: dict[int, slice], offset: Iterable[int]) -> tuple[slice, ...]:
    return (slice(None), *(slices[step] for step in offset))


@dataclass(frozen=True)
class _Walk:
    metric: Metric
    spacing: Array | None
    tile: Tile
    offsets: tuple[Cell, ...]  # of its neighbours

    def first_report(self, marks: Marks) -> _Report:
        """The edges before any walk. The tile itself is stale if it has a source."""
        own = self._inside(self._start(marks))
        return self._report(own, [(0,) * len(self.tile.shape)] if (own[0] == 0).any() else [])

    def exchange(self, marks: Marks, *around: _Report) -> _Report:
        lengths = self._start(marks, *around)
        halos = {offset: lengths[_part(_HALO, offset)] for offset in self.offsets}
        before = {offset: halo.copy() for offset, halo in halos.items()}
        self._walk(lengths)
        stale = [at for at in halos if not np.array_equal(halos[at], before[at], equal_nan=True)]
        return self._report(self._inside(lengths), stale)

    def finish(self, marks: Marks, *around: _Report) -> Array:
        lengths = self._start(marks, *around)
        self._walk(lengths)
        own = self._inside(lengths)[0]
        reached = own < np.inf
        kind = field_type(self.metric, self.spacing)
        whole = kind == np.uint32
        if whole and own.max(initial=0, where=reached) >= UNREACHED:
            raise RangeError("a walk is too long for uint32; use the octile metric")
        out = np.full(self.tile.shape, UNREACHED if whole else np.inf, kind)
        np.copyto(out, own, casting="unsafe", where=reached)
        return out

    def _start(self, marks: Marks, *around: _Report) -> Array:
        planes = 1 if field_type(self.metric, self.spacing) == np.uint32 else 2
        lengths = np.zeros((planes, *(size + 2 for size in self.tile.shape)))
        lengths[0] = np.nan
        own = self._inside(lengths)[0]
        own[...] = np.inf
        np.copyto(own, 0, where=~self.tile.cells(marks))
        np.copyto(own, np.nan, where=self.tile.walls(marks))
        for offset, report in zip(self.offsets, around, strict=False):
            axis = next(axis for axis, step in enumerate(offset) if step)
            facing = report.edges[2 * axis + (offset[axis] < 0)]
            lengths[_part(_HALO, offset)] = facing[_part(_FACING, offset)]
        return lengths

    def _walk(self, lengths: Array) -> None:
        walls = np.isnan(lengths[0])
        remainders = lengths[1] if len(lengths) > 1 else None
        _core.tile_walk(None, walls, METRICS[self.metric], self.spacing, lengths[0], remainders)
        np.copyto(lengths[0], np.nan, where=walls)

    def _inside(self, lengths: Array) -> Array:
        return lengths[_part(_HALO, [0] * len(self.tile.shape))]

    def _report(self, own: Array, stale: list[Cell]) -> _Report:
        axes = range(1, own.ndim)
        return _Report([edge(own, axis, end) for axis in axes for end in (0, 1)], stale)


def _moved(place: Cell, offset: Cell) -> Cell:
    return tuple(map(operator.add, place, offset))


def _offsets(place: Cell, counts: Cell, metric: Metric) -> tuple[Cell, ...]:
    steps = (
        range(-(at > 0), 1 + (at + 1 < count)) for at, count in zip(place, counts, strict=True)
    )
    most = 1 if metric == "taxicab" else len(place)
    return tuple(each for each in itertools.product(*steps) if 0 < sum(map(abs, each)) <= most)


def _persisted(
    step: str, token: object, work: Mapping[Cell, tuple[Callable[..., object], list[Delayed]]]
) -> dict[Cell, Delayed]:
    """Runs a call for each tile, under a name that is the same whenever the token is."""
    tasks = [
        delayed(call)(*inputs, dask_key_name=f"{step}-{tokenize(token, at)}")
        for at, (call, inputs) in work.items()
    ]
    return dict(zip(work, persist(*tasks, optimize_graph=False), strict=True))


def _stale(reports: dict[Cell, Delayed]) -> list[Cell]:
    found = compute(*(report.stale for report in reports.values()), optimize_graph=False)
    pairs = zip(reports, found, strict=True)
    return sorted({_moved(place, offset) for place, offsets in pairs for offset in offsets})


def persist_marks(name: str, tasks: Tasks, inputs: list[da.Array]) -> dict[Key, Delayed]:
    """Runs the tasks that read the chunks. Query planning lacks Array.to_delayed."""
    graph: dict[Any, Any] = dict(tasks)
    for array in inputs:
        graph |= array.__dask_optimize__(array.__dask_graph__(), array.__dask_keys__())
    layers = HighLevelGraph.from_collections(name, graph)
    marks = [Delayed(key, layers, layer=name) for key in tasks]
    return dict(zip(tasks, persist(*marks), strict=True))


def plan(image: Image, marks: Mapping[Key, Delayed], kept: list[Delayed]) -> dict[Cell, Task]:
    """Runs the exchanges, adds their results to `kept`, and returns the last step for each tile."""
    counts = tuple(map(len, image.lengths))
    walks = {
        at: _Walk(image.metric, image.spacing, tile, _offsets(at, counts, image.metric))
        for at, tile in image.tiles.items()
    }
    first = {at: (walk.first_report, [marks[image.marks[at]]]) for at, walk in walks.items()}
    reports = fresh = _persisted("edges", image.token, first)

    def inputs(place: Cell) -> list[Delayed]:
        around = (reports[_moved(place, offset)] for offset in walks[place].offsets)
        return [marks[image.marks[place]], *around]

    rounds = itertools.count()
    while stale := _stale(fresh):
        work = {at: (walks[at].exchange, inputs(at)) for at in stale}
        fresh = _persisted("exchange", (image.token, next(rounds)), work)
        reports.update(fresh)
    kept += reports.values()
    return {at: (walk.finish, *(each.key for each in inputs(at))) for at, walk in walks.items()}
