"""What the suites of distance fields share: timing us, a peer and the floor in turn."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from bench import harness
from fewest._arrays import Array

Work = Callable[[], object]


@dataclass
class Race:
    """Seconds for one case."""

    name: str
    peer: str
    cells: int
    ours: float
    with_avx2: float
    theirs: float
    floor: float


def with_avx2(work: Work) -> Work:
    """The same work with AVX2 at most. On a processor without it, this changes nothing."""

    def limited() -> object:
        forced = os.environ.get("FEWEST_CPU")
        os.environ["FEWEST_CPU"] = forced or "avx2"
        try:
            return work()
        finally:
            if forced is None:
                del os.environ["FEWEST_CPU"]

    return limited


def best_times(*works: Work, rounds: int = 3) -> list[float]:
    """The runs take turns, so that a change in the machine's load reaches them alike."""
    times = [[harness.best_time(work, 0.1, 1) for work in works] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def floor_for(grid: Array, ours: Work) -> Work:
    """The least that any tool must do: copy the input into a new array of each output's type."""
    made = ours()
    kinds = [np.asarray(output).dtype for output in (made if isinstance(made, tuple) else [made])]
    return lambda: [grid.astype(kind) for kind in kinds]


def race(name: str, grid: Array, ours: Work, peer: str, theirs: Work, rounds: int = 3) -> Race:
    """`ours` returns its new output, or a tuple of them."""
    works = (ours, with_avx2(ours), theirs, floor_for(grid, ours))
    return Race(name, peer, grid.size, *best_times(*works, rounds=rounds))


def per_cell(seconds: float, cells: int) -> str:
    return harness.figure(seconds / cells * 1e9)


def report(title: str, races: Sequence[Race]) -> None:
    times = [f"{who}, ns a cell" for who in ("fewest", "peer", "floor")]
    columns = ["grid", "peer", *times, "faster by", "with AVX2"]
    best = [race.theirs / race.ours for race in races]
    lesser = [race.theirs / race.with_avx2 for race in races]
    rows = [
        [
            race.name,
            race.peer,
            *(per_cell(seconds, race.cells) for seconds in (race.ours, race.theirs, race.floor)),
            *map(harness.ratio, ratios),
        ]
        for race, *ratios in zip(races, best, lesser, strict=True)
    ]
    harness.table(title, columns, [*rows, harness.mean_row(len(columns), best, lesser)])


def compare(name: str, cells: int, first: Work, second: Work, rounds: int = 3) -> list[str]:
    """A row without a peer: each call's ns a cell, and the first's time over the second's."""
    one, other = best_times(first, second, rounds=rounds)
    return [name, per_cell(one, cells), per_cell(other, cells), harness.ratio(one / other)]
