"""What is asked of a field, and the few bits a cell that its tasks keep of a chunk."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import dask.array as da
import numpy as np

from fewest import _arrays, _masked
from fewest._arrays import Array, Cell, Metric, Values
from fewest._dask.graph import Key, Tasks, chunk_keys
from fewest._errors import RangeError


@dataclass(frozen=True)
class Request:
    """The checked options of `fewest.dask.distance`."""

    metric: Metric
    sources: Values | None
    no_data: float | None
    axes: Cell  # in ascending order
    spacing: tuple[float, ...]  # along each of those
    max_distance: float | None
    signed: bool
    labels: bool
    border: bool
    dtype: np.dtype[Any]

    @property
    def is_whole(self) -> bool:
        return self.metric in ("taxicab", "chessboard") and not any(np.mod(self.spacing, 1))

    @property
    def greatest(self) -> float:
        """The greatest distance that the type holds exactly, where they are whole."""
        if self.dtype.kind != "f":
            return min(np.iinfo(self.dtype).max - (self.dtype.kind == "u"), 2**53)
        return 2**24 if self.is_whole and self.dtype == np.float32 else np.inf

    def convert(self, field: Array) -> Array:
        """Gives float64 distances, which it overwrites, the bound and the type of `distance`."""
        if self.max_distance is not None:
            beyond = np.abs(field) > self.max_distance * (1 + 2**-50)
            if self.dtype == np.float32 and not self.is_whole:
                with np.errstate(over="ignore"):
                    beyond &= np.abs(field).astype(np.float32) > np.float32(self.max_distance)
            np.copysign(np.inf, field, out=field, where=beyond)
        if self.greatest < np.inf:
            reached = np.isfinite(field)
            if np.abs(field).max(initial=0, where=reached) > self.greatest:
                raise RangeError(
                    f"a distance is above {self.greatest}, the most that {self.dtype} holds; "
                    "choose a wider type, or bound the distance"
                )
            if self.dtype.kind != "f":
                return np.where(reached, field, -1).astype(np.int64).astype(self.dtype)
        return field.astype(self.dtype, copy=False)


@dataclass
class Marks:
    """A chunk is visited several times, so it is read once and kept as rows of bits."""

    width: int
    sources: Array
    missing: Array | None
    walls: Array | None

    def __sizeof__(self) -> int:
        return self.sources.nbytes * (1 + (self.missing is not None) + (self.walls is not None))

    def unpack(self, bits: Array, index: tuple[int | slice, ...]) -> Array:
        """Booleans for a part of the chunk."""
        *rows, last = index
        if isinstance(last, int):
            return (bits[(*rows, last // 8)] >> last % 8 & 1).view(bool)
        first, end, _ = last.indices(self.width)
        part = bits[(*rows, slice(first // 8, -(-end // 8)))]
        return _arrays.unpacked(part, first % 8 + end - first)[..., first % 8 :]


def _bits(cells: Array, picked: _arrays.Selection) -> Array:
    return np.ascontiguousarray(_arrays.selected_bits(cells, picked))


def _mark(request: Request, chunk: Array, walls: Array | None = None) -> Marks:
    chunk = _arrays.as_numpy("a chunk", chunk)
    cells, no_data, _ = _masked.filled("a chunk", chunk, request.no_data)
    value = _arrays.no_data(no_data, cells)
    by_value = value is not None or _arrays.lists_values(request.sources)
    cells = _arrays.grid("a chunk", cells, by_value)
    sources = _bits(cells, _arrays.selection("sources", request.sources, chunk))
    missing = None if value is None else _bits(cells, value)
    if walls is not None:
        walls = _arrays.grid("walls", walls, by_value=False)
        walls = _bits(walls, _arrays.selection("walls", "nonzero", walls))
    if missing is None or not missing.any():
        return Marks(cells.shape[-1], sources, None, walls)
    return Marks(cells.shape[-1], sources & ~missing, missing, walls)


def marks_key(token: str, chunk: Cell) -> Key:
    return (f"pack-{token}", *chunk)


def marking_tasks(request: Request, inputs: list[da.Array], token: str) -> Tasks:
    """The task that makes each chunk's marks, from the grid and perhaps its walls."""
    keys = list(map(chunk_keys, inputs))
    return {
        marks_key(token, at): (partial(_mark, request), *(own[at] for own in keys))
        for at in keys[0]
    }
