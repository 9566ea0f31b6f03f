"""Dask distance fields whose sources may lie anywhere: one field for each image, or two with signs.

The methods know only sources and walls. A border is a layer of sources round the image, and the
rest of the request is applied to each chunk at the end.
"""

import itertools
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import dask.array as da
import numpy as np
from dask.base import tokenize

from fewest._arrays import Array, Cell
from fewest._dask import beacons, taxicab, walls
from fewest._dask.graph import Task, assemble, places
from fewest._dask.request import Marks, Request, marking_tasks, marks_key
from fewest._dask.tiles import UNREACHED, Image, Tile

# For each axis of the grid: None if it is measured, and else a chunk's number and a place in it.
Position = tuple[tuple[int, int] | None, ...]


def _is_even(request: Request) -> bool:
    return len(set(request.spacing)) == 1


def _positions(request: Request, grid: da.Array) -> Iterator[Position]:
    choices: list[list[tuple[int, int] | None]] = [
        [None]
        if axis in request.axes
        else [(n, at) for n, size in enumerate(sizes) for at in range(size)]
        for axis, sizes in enumerate(grid.chunks)
    ]
    return itertools.product(*choices)


def _chunk_of(position: Position, place: Cell) -> Cell:
    numbers = iter(place[len(place) - position.count(None) :])
    return tuple(next(numbers) if own is None else own[0] for own in position)


def _image(
    request: Request, grid: da.Array, token: str, position: Position, inverted: bool
) -> Image:
    """A line gets a first axis of one cell."""
    flat = [] if len(request.axes) > 1 else [[1]]
    margin = int(request.border and not inverted)
    margins = [[(0, 0)] for _ in flat] + [
        [(margin * (n == 0), margin * (n == count - 1)) for n in range(count)]
        for count in (grid.numblocks[axis] for axis in request.axes)
    ]
    lengths = [
        [size + sum(ends) for size, ends in zip(sizes, own, strict=True)]
        for sizes, own in zip(
            flat + [grid.chunks[axis] for axis in request.axes], margins, strict=True
        )
    ]
    index = tuple(slice(None) if own is None else own[1] for own in position)
    tiles = {
        place: Tile(index, _picked(lengths, place), _picked(margins, place), inverted)
        for place in places(lengths)
    }
    marks = {at: marks_key(token, _chunk_of(position, at)) for at in tiles}
    spacing = None if _is_even(request) else np.array(request.spacing)
    return Image(
        tokenize(token, position, inverted), request.metric, spacing, lengths, tiles, marks
    )


def _picked(choices: list[list[Any]], place: Cell) -> tuple[Any, ...]:
    return tuple(own[number] for own, number in zip(choices, place, strict=True))


def _real(field: Array) -> Array:
    return field if field.dtype.kind == "f" else np.where(field == UNREACHED, np.inf, field)


def _finish(
    request: Request, shape: Cell, tiles: list[Tile], marks: Marks, fields: list[Array]
) -> Array:
    """Makes a chunk from its tiles' fields. An inverted one follows that of the same image."""
    scale = request.spacing[0] if _is_even(request) else 1
    as_it_is = scale == 1 and request.max_distance is None and marks.missing is None
    if as_it_is and len(tiles) == 1 and fields[0].dtype == request.dtype:
        return np.ascontiguousarray(tiles[0].inside(fields[0])).reshape(shape)
    out = np.empty(shape)
    for tile, field in zip(tiles, fields, strict=True):
        own = out[tile.index]
        field = _real(tile.inside(field)).reshape(own.shape)
        np.multiply(
            field,
            -scale if tile.inverted else scale,
            out=own,
            where=own == 0 if tile.inverted else True,
        )
    if marks.missing is not None:
        out[marks.unpack(marks.missing, (slice(None),) * len(shape))] = np.inf
    return request.convert(out)


def field(request: Request, inputs: list[da.Array]) -> da.Array:
    grid = inputs[0]
    token = tokenize(request, *inputs)
    tasks = marking_tasks(request, inputs, token)
    plan: Callable[[Image], dict[Cell, Task]]
    needs: list[Any] = inputs
    if len(inputs) > 1 or request.metric == "octile":
        marks = walls.persist_marks(f"pack-{token}", tasks, inputs)
        tasks, needs = {}, list(marks.values())
        plan = partial(walls.plan, marks=marks, kept=needs)
    else:
        plan = partial(taxicab.plan if request.metric == "taxicab" else beacons.plan, tasks=tasks)
    steps: dict[Cell, list[tuple[Tile, Task]]] = {at: [] for at in places(grid.chunks)}
    for position in _positions(request, grid):
        for inverted in (False, True)[: 1 + request.signed]:
            image = _image(request, grid, token, position, inverted)
            for place, step in plan(image).items():
                steps[_chunk_of(position, place)].append((image.tiles[place], step))
    for at, own in steps.items():
        finish = partial(
            _finish, request, _picked(list(grid.chunks), at), [tile for tile, _ in own]
        )
        tasks[f"distance-{token}", *at] = (
            finish,
            marks_key(token, at),
            [step for _, step in own],
        )
    return assemble(f"distance-{token}", tasks, needs, grid, request.dtype)
