"""Dask distance fields with a short bound: each chunk is solved in memory, with a halo round it.

Whatever lies within the bound of a cell lies in the halo, and so does every walk to it. A side of
the halo that is not the grid's is beyond the bound, so it does no harm to take it for a border.
"""

import itertools
import math
from collections.abc import Sequence
from functools import partial

import dask.array as da
import numpy as np
from dask.base import tokenize

from fewest._arrays import Array, Cell
from fewest._dask.graph import Task, Tasks, assemble, chunk_keys, places
from fewest._dask.request import Marks, Request, marking_tasks, marks_key
from fewest._distance import distance

Box = tuple[slice, ...]
Piece = tuple[Array, Array | None]  # cells and walls

_SOURCE, _MISSING = 1, 2
_MOST_GROWTH = 8  # of a chunk with its halo; beyond it the other methods are the faster
_FEW_CELLS = 1 << 16


def _depths(request: Request, shape: Cell) -> list[int]:
    """The halo's cells along each axis. The margin covers the rounding of a bound in float32."""
    bound = math.inf if request.max_distance is None else request.max_distance * (1 + 1e-6)
    sizes = dict(zip(request.axes, request.spacing, strict=True))
    return [
        int(min(bound / sizes[at], side)) if at in sizes else 0 for at, side in enumerate(shape)
    ]


def suits(request: Request, grid: da.Array) -> bool:
    """Labels have no other method, and a chunk that holds whole images needs none."""
    if request.labels or all(grid.numblocks[axis] == 1 for axis in request.axes):
        return True
    sides = list(map(max, grid.chunks))
    grown = np.minimum(np.add(sides, np.multiply(2, _depths(request, grid.shape))), grid.shape)
    most = max(_MOST_GROWTH * math.prod(sides), _FEW_CELLS)
    return request.max_distance is not None and math.prod(grown.tolist()) <= most


def _cut_marks(box: Box, marks: Marks) -> Piece:
    cells = marks.unpack(marks.sources, box).view(np.uint8)
    if marks.missing is not None:
        cells = np.where(marks.unpack(marks.missing, box), np.uint8(_MISSING), cells)
    return cells, None if marks.walls is None else marks.unpack(marks.walls, box)


def _cut_labels(box: Box, chunk: Array, walls: Array | None = None) -> Piece:
    return chunk[box].copy(), None if walls is None else walls[box].copy()


def _joined(shape: Cell, boxes: Sequence[Box], pieces: Sequence[Array]) -> Array:
    if len(pieces) == 1:
        return pieces[0]
    masked = any(map(np.ma.is_masked, pieces))
    block = (np.ma.empty if masked else np.empty)(shape, pieces[0].dtype)
    for box, piece in zip(boxes, pieces, strict=True):
        block[box] = piece
    return block


def _solve(request: Request, boxes: list[Box], own: Box, pieces: list[Piece]) -> Array:
    shape = tuple(side.stop for side in boxes[-1])
    cells = _joined(shape, boxes, [cells for cells, _ in pieces])
    walls = [walls for _, walls in pieces if walls is not None]
    # The halo's distances may be too great, and a narrow type must not refuse those.
    fits = request.greatest >= (np.inf if request.max_distance is None else request.max_distance)
    fits |= len(pieces) == 1
    marked = not request.labels and cells.max() == _MISSING
    field = distance(
        cells,
        request.metric,
        _joined(shape, boxes, walls) if walls else None,
        dtype=request.dtype if fits else np.float64,
        threads=1,
        sources=request.sources if request.labels else _SOURCE,
        no_data=request.no_data if request.labels else _MISSING if marked else None,
        spacing=request.spacing,
        axes=request.axes,
        max_distance=request.max_distance,
        signed=request.signed,
        labels=request.labels,
        border=request.border,
    )
    field = field if field[own].size == field.size else field[own].copy()
    return field if fits else request.convert(field)


class _Span:
    """A chunk with its halo, along one axis.

    Attributes:
        parts: For each chunk that it overlaps: its number, that part of it, and its place here.
        own: The chunk's own place.
    """

    def __init__(self, starts: Array, number: int, depth: int) -> None:
        start, stop = starts[number : number + 2].tolist()
        first, end = max(start - depth, 0), min(stop + depth, int(starts[-1]))
        self.own = slice(start - first, stop - first)
        self.parts = []
        for other in range(
            np.searchsorted(starts, first, "right") - 1, np.searchsorted(starts, end)
        ):
            at = int(starts[other])
            low, high = max(at, first), min(int(starts[other + 1]), end)
            self.parts.append((other, slice(low - at, high - at), slice(low - first, high - first)))


def field(request: Request, inputs: list[da.Array]) -> da.Array:
    """Bits are so small that a chunk's task takes its neighbours' whole. Labels are cut first."""
    grid = inputs[0]
    token = tokenize(request, *inputs)
    spans = [
        [_Span(starts, number, depth) for number in range(len(sizes))]
        for sizes, depth in zip(grid.chunks, _depths(request, grid.shape), strict=True)
        for starts in [np.cumsum((0, *sizes))]
    ]
    tasks: Tasks = {} if request.labels else marking_tasks(request, inputs, token)
    chunks = list(map(chunk_keys, inputs))
    for place in places(grid.chunks):
        along = [spans[axis][number] for axis, number in enumerate(place)]
        boxes: list[Box] = []
        pieces: list[Task] = []
        for parts in itertools.product(*(span.parts for span in along)):
            other, cut, box = zip(*parts, strict=True)
            boxes.append(box)
            if request.labels:
                pieces.append((f"cut-{token}", *place, *other))
                tasks[pieces[-1]] = (partial(_cut_labels, cut), *(keys[other] for keys in chunks))
            else:
                pieces.append((partial(_cut_marks, cut), marks_key(token, other)))
        solve = partial(_solve, request, boxes, tuple(span.own for span in along))
        tasks[f"distance-{token}", *place] = (solve, pieces)
    return assemble(f"distance-{token}", tasks, inputs, grid, request.dtype)
