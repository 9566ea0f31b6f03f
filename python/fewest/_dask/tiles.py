"""One image of a chunked grid. A tile is its part of a chunk; fewest/tile.h numbers its sides."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from fewest._arrays import Array, Cell, Metric
from fewest._dask.graph import Key
from fewest._dask.request import Marks
from fewest._field_call import DEFAULT_TYPES

UNREACHED = np.iinfo(np.uint32).max


@dataclass(frozen=True)
class Tile:
    """How a tile is read from its chunk's marks. It has two axes or three."""

    index: tuple[int | slice, ...]  # of the image in the chunk
    shape: Cell
    margins: tuple[tuple[int, int], ...]  # the layers of sources that a border adds to each axis
    inverted: bool  # it measures from the cells that are no sources

    def cells(self, marks: Marks) -> Array:
        """Booleans that are false at the sources."""
        return self._read(marks, marks.sources if self.inverted else ~marks.sources)

    def walls(self, marks: Marks) -> Array:
        return np.zeros(self.shape, bool) if marks.walls is None else self._read(marks, marks.walls)

    def _read(self, marks: Marks, bits: Array) -> Array:
        cells = np.atleast_2d(marks.unpack(bits, self.index))
        return cells if cells.shape == self.shape else np.pad(cells, self.margins)

    def inside(self, field: Array) -> Array:
        """A field of its shape, without the margins."""
        ends = zip(self.margins, self.shape, strict=True)
        return field[tuple(slice(before, size - after) for (before, after), size in ends)]


@dataclass
class Image:
    """The tiles of one field, by their place among the others."""

    token: str
    metric: Metric
    spacing: Array | None  # only if it is uneven
    lengths: list[list[int]]  # of the tiles along each axis
    tiles: dict[Cell, Tile]
    marks: dict[Cell, Key]

    def key(self, step: str, place: Cell, *more: int) -> Key:
        return (f"{step}-{self.token}", *place, *more)


def field_type(metric: Metric, spacing: Array | None) -> np.dtype[Any]:
    return DEFAULT_TYPES[metric] if spacing is None else np.dtype(np.float64)


def moved_to(place: Cell, axis: int, number: int) -> Cell:
    return (*place[:axis], number, *place[axis + 1 :])


def edge(cells: Array, axis: int, end: int) -> Array:
    """A packed copy of the first (0) or last (1) layer along an axis, which keeps that axis."""
    index = [slice(None)] * cells.ndim
    index[axis] = slice(-1, None) if end else slice(1)
    return cells[tuple(index)].copy()
