"""Dask Euclidean and chessboard fields without walls, by the beacons of fewest/tile.h.

Axis by axis, each tile shows its beacons to its row of tiles, and receives those of the others that
may be nearest to its own cells. No field is stored: each step starts from the tile's bits.

A tile shows or needs at most one beacon for each of its cells and sides, but what passes along a
row may be those of all its tiles, as where a slanted surface lies far away. So no task takes all of
a row. Lines do not depend on each other, and each of a row's n tasks takes an nth of them from all
n tiles. The shares are formed in stages that each merge up to four groups of tiles, and dealt back
likewise. So a task has about four inputs, and no input or output has more than a tile's worth.
"""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from fewest import _core
from fewest._arrays import METRICS, Array, Cell, Metric
from fewest._dask.graph import Key, Task, Tasks
from fewest._dask.request import Marks
from fewest._dask.summary import Summary
from fewest._dask.tiles import Image, Tile, field_type, moved_to

_FAN = 4

# Summaries by a tile's number in its row, and its side: 0 before it, 1 after it.
Parcel = dict[tuple[int, int], Summary]
Shares = list[tuple[range, Key]]  # the lines of each, and the task that makes its parcel


def _gather(tiles: range, lines: range, parcels: list[Parcel]) -> Parcel:
    names = sorted({name for parcel in parcels for name in parcel if name[0] in tiles})
    return {
        name: Summary.gathered([each[name] for each in parcels if name in each], lines)
        for name in names
    }


def _lists(seen: list[Parcel | None]) -> tuple[Array | None, ...]:
    """A tile's beacons at each side, from its parcel for each axis."""
    by_side = [{side: own for (_, side), own in (parcel or {}).items()} for parcel in seen]
    return tuple(
        sides[end].beacons() if end in sides else None for sides in by_side for end in (0, 1)
    )


@dataclass(frozen=True)
class _Rule:
    metric: Metric
    spacing: Array | None

    def show(
        self,
        tile: Tile,
        number: int,
        reach: tuple[int, int],
        marks: Marks,
        seen: list[Parcel | None],
    ) -> Parcel:
        axis = len(seen)
        lists = _core.tile_beacons(
            None, tile.cells(marks), METRICS[self.metric], self.spacing, _lists(seen), axis, reach
        )
        lines = range(math.prod(tile.shape) // tile.shape[axis])
        return {(number, end): Summary.of(lists[end], lines) for end in (0, 1) if reach[end]}

    def relay(self, axis: int, lengths: list[int], lines: range, parcels: list[Parcel]) -> Parcel:
        """What each tile of a row needs of some lines, from what they all show."""
        size = None if self.spacing is None else self.spacing[axis : axis + 1]
        merge = partial(_core.tile_relay, None, METRICS[self.metric], size)
        numbers = range(len(lengths))
        shown = _gather(numbers, lines, parcels)
        needed: Parcel = {}
        for end, order in enumerate((numbers[::-1], numbers)):
            passing, reach = None, sum(lengths)
            for own, following in itertools.pairwise(order):
                reach -= lengths[own]
                passing = merge(shown.pop((own, end)).beacons(), lengths[own], passing, reach)[0]
                last = reach == lengths[following]
                kept = passing if last else merge(None, 0, passing, lengths[following])[0]
                needed[following, 1 - end] = Summary.of(kept, lines)
        return needed

    def finish(self, tile: Tile, marks: Marks, seen: list[Parcel | None]) -> Array:
        out = np.empty(tile.shape, field_type(self.metric, self.spacing))
        metric = METRICS[self.metric]
        _core.tile_distance(None, tile.cells(marks), metric, self.spacing, _lists(seen), out)
        return out


def _split(whole: range, count: int) -> list[range]:
    cuts = [len(whole) * at // count for at in range(count + 1)]
    return [whole[first:end] for first, end in itertools.pairwise(cuts) if first < end]


def _holding(shares: Shares, lines: range) -> list[Key]:
    return [key for own, key in shares if own.start < lines.stop and lines.start < own.stop]


@dataclass
class _Row:
    """Plans the exchange along one row of tiles. `place` is that of its first."""

    image: Image
    tasks: Tasks
    axis: int
    place: Cell

    def _lines(self) -> range:
        shape = self.image.tiles[self.place].shape
        return range(math.prod(shape) // shape[self.axis])

    def _key(self, step: str, tiles: range, share: int) -> Key:
        first = moved_to(self.place, self.axis, tiles.start)
        return self.image.key(step, first, self.axis, len(tiles), share)

    def _stage(
        self, step: str, tiles: range, work: Callable[..., Parcel], inputs: Shares
    ) -> Shares:
        shares = []
        for share, lines in enumerate(_split(self._lines(), len(tiles))):
            shares.append((lines, self._key(step, tiles, share)))
            self.tasks[shares[-1][1]] = (partial(work, lines), _holding(inputs, lines))
        return shares

    def _shown(self, tiles: range) -> Shares:
        """The shares of each part of a group of tiles."""
        shares: Shares = []
        for part in _split(tiles, _FAN):
            if len(part) == 1:
                shares.append((self._lines(), self._key("beacons", part, 0)))
            else:
                shares += self._stage("merge", part, partial(_gather, part), self._shown(part))
        return shares

    def _deal(self, tiles: range, shares: Shares) -> None:
        for part in _split(tiles, _FAN) if len(tiles) > 1 else []:
            self._deal(part, self._stage("deal", part, partial(_gather, part), shares))

    def plan(self, rule: _Rule) -> None:
        lengths = self.image.lengths[self.axis]
        row = range(len(lengths))
        for number, end in enumerate(itertools.accumulate(lengths)):
            place = moved_to(self.place, self.axis, number)
            reach = (end - lengths[number], sum(lengths) - end)
            show = partial(rule.show, self.image.tiles[place], number, reach)
            seen = _seen(self.image, place)[: self.axis]
            self.tasks[self._key("beacons", row[number : number + 1], 0)] = (
                show,
                self.image.marks[place],
                seen,
            )
        relay = partial(rule.relay, self.axis, lengths)
        self._deal(row, self._stage("relay", row, relay, self._shown(row)))


def _seen(image: Image, place: Cell) -> list[Key | None]:
    """The task that deals a tile its parcel along each axis; None if it is alone in its row."""
    return [
        image.key("deal", place, axis, 1, 0) if len(lengths) > 1 else None
        for axis, lengths in enumerate(image.lengths)
    ]


def plan(image: Image, tasks: Tasks) -> dict[Cell, Task]:
    """Adds the tasks, and returns the last step for each tile."""
    rule = _Rule(image.metric, image.spacing)
    for place in image.tiles:
        for axis, lengths in enumerate(image.lengths):
            if place[axis] == 0 and len(lengths) > 1:
                _Row(image, tasks, axis, place).plan(rule)
    return {
        place: (partial(rule.finish, tile), image.marks[place], _seen(image, place))
        for place, tile in image.tiles.items()
    }
