"""`fewest explore` against a plain hash-set search in C, and twsearch if TWSEARCH names it.

fewest and twsearch are timed as whole commands, tables included. The plain search is in
bench/programs/puzzles.c; it is slow, so it runs once, and on the two largest spaces only to a depth
that the table names. fewest is timed again beside it, to the same depth.
"""

import re
import subprocess
import time
from dataclasses import dataclass, replace

from bench.exploring import PUZZLES, explore, have_data, published
from bench.harness import agree, duration, peer_program, program, ratio, table, versus


@dataclass
class Case:
    file: str
    table: str
    moves: str = ""
    depth: int | None = None
    large: bool = True
    plain_depth: int | None = None

    @property
    def runs(self) -> int:
        return 3 if self.large else 8

    def arguments(self) -> str:
        moves = f" --moves {self.moves}" if self.moves else ""
        return self.file + moves + (f" --depth {self.depth}" if self.depth else "")

    def counts(self) -> list[int]:
        return published(self.table)[: self.depth and self.depth + 1]


CASES = [
    Case("pancake11.tws", "pancake-11", plain_depth=9),
    Case("2x2x2.tws", "3x3x3-corners-htm", plain_depth=8),
    Case("2x2x2-fixed.tws", "2x2x2-htm", large=False),
    Case("skewb.tws", "skewb", moves="DFR,UBR,UFL,DBL", large=False),
    Case("3x3x3.tws", "3x3x3-htm-prefix", depth=6),
]


def twsearch(binary: str, case: Case, counts: list[int]) -> float:
    """The seconds until it prints the last layer. It has no bound on depth, so it is ended then."""
    flags = ["-g", "-M", "1024", "--nowrite", "-t", "1"]
    flags += ["--moves", case.moves] if case.moves else []
    flags += ["-F"] if case.depth else []
    found: list[int] = []
    start = time.perf_counter()
    with subprocess.Popen(
        [binary, *flags, PUZZLES / case.file], stdout=subprocess.PIPE, text=True
    ) as process:
        assert process.stdout
        for line in process.stdout:
            found += map(int, re.findall(r"^Dist \d+ cnt (\d+)", line))
            if len(found) == len(counts):
                break
        seconds = time.perf_counter() - start
        process.kill()
    agree(found == counts, f"twsearch on {case.file}")
    return seconds


def ours(case: Case, threads: int) -> float:
    counts = case.counts()
    return min(explore(case.arguments(), threads, counts) for _ in range(case.runs)).seconds


def plain(case: Case) -> float:
    counts = case.counts()
    moves = case.moves.split(",") if case.moves else []
    answer = program("puzzles", PUZZLES / case.file, case.depth or len(counts), *moves)
    agree(answer["counts"] == counts, f"the plain search on {case.file}")
    return float(answer["seconds"])


def twsearch_row(case: Case, binary: str | None) -> list[str]:
    counts = case.counts()
    one, two = ours(case, 1), ours(case, 2)
    peer = min(twsearch(binary, case, counts) for _ in range(case.runs)) if binary else None
    threads = [duration(two), ratio(one / two)]
    return [f"`{case.arguments()}`", f"{sum(counts):,}", *versus(one, peer), *threads]


def plain_row(case: Case) -> list[str]:
    cut = replace(case, depth=case.plain_depth or case.depth)
    return [f"`{cut.arguments()}`", *versus(ours(cut, 1), plain(cut))]


def run() -> None:
    if have_data():
        binary = peer_program("TWSEARCH")
        columns = ["space", "states", "fewest", "twsearch", "faster by", "two threads", "speed-up"]
        table("Exploring puzzles", columns, (twsearch_row(case, binary) for case in CASES))
        columns = ["space", "fewest", "plain hash set", "faster by"]
        table("Against a plain search", columns, map(plain_row, CASES))
