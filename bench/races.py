"""What the suites of distance fields share: timing rivals in turn, and a table of their ratios."""

import os
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bench import harness

Work = Callable[[], object]


@dataclass
class Race:
    """Seconds for one case."""

    name: str
    cells: int
    ours: float
    with_avx2: float
    peer: float
    note: str = ""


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


def race(name: str, cells: int, ours: Work, theirs: Work, rounds: int = 3) -> Race:
    own, lesser, peer = best_times(ours, with_avx2(ours), theirs, rounds=rounds)
    return Race(name, cells, own, lesser, peer)


def per_cell(seconds: float, cells: int) -> str:
    return harness.figure(seconds / cells * 1e9)


def at_most(value: float, most: float | None) -> str:
    verdict = "" if most is None else f" (at most {most:g}x{', missed' * (value > most)})"
    return harness.ratio(value) + verdict


def report(
    title: str,
    peer: str,
    races: Sequence[Race],
    *,
    mean: float | None = None,
    each: float | None = None,
    slower: bool = False,
) -> None:
    """`mean` and `each` are targets for how many times faster we are, or else how many `slower`."""
    verdict = at_most if slower else harness.ratio
    power = -1 if slower else 1
    best = [(race.peer / race.ours) ** power for race in races]
    lesser = [(race.peer / race.with_avx2) ** power for race in races]
    rows = [
        [
            race.name,
            per_cell(race.ours, race.cells),
            f"{per_cell(race.peer, race.cells)} {race.note}".rstrip(),
            verdict(ratio, each),
            harness.ratio(limited),
        ]
        for race, ratio, limited in zip(races, best, lesser, strict=True)
    ]
    means = [statistics.geometric_mean(ratios) for ratios in (best, lesser)]
    rows.append(["geometric mean", "", "", verdict(means[0], mean), harness.ratio(means[1])])
    ratio_name = "our time over that" if slower else "faster by"
    columns = ["grid", "fewest, ns a cell", f"{peer}, ns a cell", ratio_name, "with AVX2"]
    harness.table(title, columns, rows)
