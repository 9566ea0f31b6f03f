"""Dask taxicab fields without walls, as a graph with a fixed number of tasks for each tile.

Axis by axis, each row of tiles relays the distances along their sides from tile to tile, in both
directions. Those include what the tiles received along the earlier axes, so after the last axis
each tile knows of every source that can be nearest to it. No field is stored.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial, reduce

import numpy as np

from fewest import _core
from fewest._arrays import Array, Cell
from fewest._dask.graph import Key, Task, Tasks
from fewest._dask.request import Marks
from fewest._dask.tiles import UNREACHED, Image, Tile, edge, moved_to
from fewest._distance import distance

Border = Array | None  # the distances just beyond a side; None if no source lies that way


class _Counts:
    """Distances as counts of steps, in uint32."""

    def edges(self, tile: Tile, marks: Marks) -> list[Array]:
        layers = [moved_to(tile.shape, axis, 1) for axis in range(len(tile.shape))]
        edges = [np.empty(layer, np.uint32) for layer in layers for _ in range(2)]
        _core.tile_edges(None, tile.cells(marks), tuple(edges))
        return edges

    def relay(
        self, side: int, shape: Cell, edges: list[Array], behind: Border, seen: list[Border]
    ) -> Border:
        """One side's distances. It is solved as a flat tile, thin axis first for long rows."""
        axis, end = divmod(side, 2)
        layer = edges[side].copy()
        borders = [None if behind is None else behind + np.uint32(shape[axis] - 1), None]
        borders += [None if border is None else edge(border, axis, end) for border in seen]
        borders += [None] * (len(edges) - len(borders))
        _core.tile_lower(None, tuple(borders), layer.squeeze(axis)[None])
        return None if layer.flat[0] == UNREACHED else layer

    def finish(self, tile: Tile, marks: Marks, seen: list[Border]) -> Array:
        own = distance(tile.cells(marks), threads=1)
        _core.tile_lower(None, tuple(seen), own)
        return own


@dataclass
class _Lengths:
    """Distances for uneven spacing, which must be added exactly and rounded once.

    Each size is split into its coarse digits and the rest, and the sums of either part are exact.
    A complex number holds the two.
    """

    spacing: Array

    def _step(self, axis: int) -> complex:
        unit = 2.0 ** (np.frexp(self.spacing.max())[1] - 26)
        coarse = np.round(self.spacing[axis] / unit) * unit
        return complex(coarse, self.spacing[axis] - coarse)

    def _offers(self, shape: Cell, seen: list[Border]) -> Iterator[tuple[Array, Array]]:
        """Each border, and the lengths of the ways from it to the layers of such a tile."""
        for side, border in enumerate(seen):
            if border is not None:
                axis, end = divmod(side, 2)
                steps = np.arange(1, shape[axis] + 1)[:: -1 if end else 1]
                steps = steps.reshape(moved_to((1,) * len(shape), axis, -1))
                yield border, steps * self._step(axis)

    def edges(self, tile: Tile, marks: Marks) -> list[Border]:
        cells = tile.cells(marks)
        if cells.all():
            return [None] * (2 * cells.ndim)
        nearest = distance(cells, nearest=True, spacing=self.spacing, threads=1)[1]
        places: tuple[Array, ...] = np.indices(cells.shape, sparse=True)
        edges: list[Border] = []
        for side in range(2 * cells.ndim):
            sources = np.unravel_index(edge(nearest, *divmod(side, 2)), cells.shape)
            steps = [
                abs(at - edge(own, *divmod(side, 2)))
                for at, own in zip(sources, places, strict=True)
            ]
            edges.append(np.sum([count * self._step(axis) for axis, count in enumerate(steps)], 0))
        return edges

    def relay(
        self, side: int, shape: Cell, edges: list[Border], behind: Border, seen: list[Border]
    ) -> Border:
        axis, end = divmod(side, 2)
        layers = [edges[side], None if behind is None else behind + shape[axis] * self._step(axis)]
        layers += [edge(border, axis, end) + ways for border, ways in self._offers(shape, seen)]
        known = [layer for layer in layers if layer is not None]
        return reduce(_lesser, known) if known else None

    def finish(self, tile: Tile, marks: Marks, seen: list[Border]) -> Array:
        own = distance(tile.cells(marks), spacing=self.spacing, threads=1)
        for border, ways in self._offers(tile.shape, seen):
            offer = border.real + ways.real
            offer += border.imag + ways.imag
            np.minimum(own, offer, out=own)
        return own


def _lesser(one: Array, other: Array) -> Array:
    return np.where(one.real - other.real <= other.imag - one.imag, one, other)


def _seen(image: Image, place: Cell, side: int) -> Key | None:
    """The task that relays into this tile through that side; None at the edge of the grid."""
    axis, end = divmod(side, 2)
    beside = place[axis] + (1 if end else -1)
    if not 0 <= beside < len(image.lengths[axis]):
        return None
    return image.key("relay", moved_to(place, axis, beside), side ^ 1)


def plan(image: Image, tasks: Tasks) -> dict[Cell, Task]:
    """Adds the tasks, and returns the last step for each tile."""
    sums = _Counts() if image.spacing is None else _Lengths(image.spacing)
    last: dict[Cell, Task] = {}
    for place, tile in image.tiles.items():
        edges = image.key("edges", place)
        tasks[edges] = (partial(sums.edges, tile), image.marks[place])
        seen = [_seen(image, place, side) for side in range(2 * len(place))]
        for side in range(len(seen)):
            if seen[side] is not None:
                relay = partial(sums.relay, side, tile.shape)
                tasks[image.key("relay", place, side)] = (
                    relay,
                    edges,
                    seen[side ^ 1],
                    seen[: side & ~1],
                )
        last[place] = (partial(sums.finish, tile), image.marks[place], seen)
    return last
