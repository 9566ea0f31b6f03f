"""`fewest solve` on deep positions, against twsearch, vcube and plain searches in C.

Whole commands are timed, on one thread and in 2 GB, and every length is checked. twsearch and vcube
are timed if TWSEARCH and VCUBE name them. The slow cases run once.
"""

import json
import os
import random
import re
import statistics
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from bench.exploring import PUZZLES, have_data
from bench.harness import BUILD, FEWEST, Run, agree, duration, measured, ratio, table

BLANK_FIRST = " ".join(map(str, range(16)))
# fewest asks for huge pages for its tables, and this makes malloc do so for a peer.
HUGE_PAGES = {**os.environ, "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}


@dataclass
class Scramble:
    puzzle: str
    moves: str
    length: int


def rows_of(name: str) -> list[list[str]]:
    lines = (PUZZLES / name).read_text().splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def text_of(lines: Sequence[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def solve(puzzle: str, lines: Sequence[str], lengths: Sequence[int], *flags: object) -> Run:
    """One run for all the lines, on one thread unless the flags say otherwise."""
    threads = () if "--threads" in flags else ("--threads", 1)
    command = [FEWEST, "solve", puzzle, "--scrambles", "-", "--json", "--memory", "2G", *threads]
    run = measured([*command, "--time-limit", "none", *flags], input=text_of(lines), cwd=PUZZLES)
    found = [json.loads(line)["moves"] for line in run.output.splitlines()]
    agree(found == list(lengths), f"{puzzle}: {found}")
    return run


def best_run(once: Callable[[], Run]) -> Run:
    """The best of three, unless the first takes over 10 s."""
    first = once()
    return first if first.seconds > 10 else min(first, once(), once())


def twsearch(binary: str, case: Scramble) -> Run:
    flags = ["--nowrite", "-M", 2048, "-t", 1, "--scramblealg", case.moves]
    run = measured([binary, *flags, case.puzzle], cwd=PUZZLES, env=HUGE_PAGES)
    solution = re.search(rb"^ (\S.*)$", run.output, re.MULTILINE)
    agree(solution and len(solution[1].split()) == case.length, f"twsearch on {case.moves}")
    return run


def from_files(cases: list[Scramble]) -> Iterator[list[object]]:
    binary = os.environ.get("TWSEARCH")
    ratios = []
    for case in cases:
        ours = best_run(partial(solve, case.puzzle, [case.moves], [case.length]))
        against = "not run: set TWSEARCH"
        if binary:
            peer = best_run(partial(twsearch, binary, case)).seconds
            ratios.append(peer / ours.seconds)
            against = f"{duration(peer)}: {ratio(ratios[-1], 1)}"
        memory = f"{ours.peak_bytes / 1e6:,.0f} MB"
        yield [f"`{case.puzzle}`", case.length, duration(ours.seconds), memory, against]
    if ratios:
        yield ["geometric mean", "", "", "", ratio(statistics.geometric_mean(ratios), 3)]


def vcube(binary: str, cases: list[Scramble]) -> float:
    """It keeps its table beside itself, and an untimed first run builds that if it is missing."""
    command = [binary, "--coord=304", "--workers=1", "--ordered"]
    measured([*command, "--no-input"])
    run = measured(command, input=text_of([case.moves for case in cases]))
    lengths = [int(line.split()[2]) for line in run.output.splitlines()]
    agree(lengths == [case.length for case in cases], "vcube")
    return run.seconds


def solve_cubes(cases: list[Scramble], *flags: object) -> float:
    lengths = [case.length for case in cases]
    return solve("cube3", [case.moves for case in cases], lengths, *flags).seconds


def cubes(cases: list[Scramble], folder: str) -> Iterator[list[str]]:
    """A first run of all the cubes leaves their tables in the folder."""
    cold = duration(solve_cubes(cases, "--tables", folder))
    yield [f"all {len(cases)}, building and storing the tables", cold, ""]
    binary = os.environ.get("VCUBE")
    totals = [0.0, 0.0]
    for length in sorted({case.length for case in cases}):
        group = [case for case in cases if case.length == length]
        ours = solve_cubes(group, "--tables", folder)
        peer = vcube(binary, group) if binary else 0
        totals = [totals[0] + ours, totals[1] + peer]
        against = f"{duration(peer)}: {ratio(peer / ours)}" if binary else "not run: set VCUBE"
        yield [f"{len(group)} of {length} moves", duration(ours), against]
    if binary:
        against = f"{duration(totals[1])}: {ratio(totals[1] / totals[0], 0.334)}"
        yield ["all", duration(totals[0]), against]


def two_threads(cases: list[Scramble], folder: str) -> Iterator[list[str]]:
    deep = [case for case in cases if case.length == 18][:1]
    stored = ("--tables", folder)
    cold = [case for case in cases if case.length == 16][:1]
    for name, group, flags in (
        ("18 moves, tables stored", deep, stored),
        ("16 moves, cold", cold, ()),
    ):
        one, two = (solve_cubes(group, "--threads", threads, *flags) for threads in (1, 2))
        yield [f"`cube3`, {name}", duration(one), f"{duration(two)}: {ratio(one / two, 1.8)}"]


def against_plain(
    name: str, puzzle: str, lines: list[str], target: float, *flags: str
) -> list[str]:
    program = "fifteen" if puzzle.startswith("tiles") else "pancakes"
    command = [BUILD / "bench" / program]
    peer = best_run(partial(measured, command, input=text_of(lines), env=HUGE_PAGES))
    lengths = json.loads(peer.output)["moves"]
    if program == "fifteen":
        agree(lengths == [int(row[16]) for row in rows_of("korf100.tsv")], "Korf's lengths")
    ours = best_run(partial(solve, puzzle, lines, lengths, *flags))
    against = f"{duration(peer.seconds)}: {ratio(peer.seconds / ours.seconds, target)}"
    return [name, duration(ours.seconds), against]


def built_in() -> Iterator[list[str]]:
    boards = [" ".join(row[:16]) for row in rows_of("korf100.tsv")]
    yield against_plain("Korf's 100, tables included", "tiles:4x4", boards, 3, "--to", BLANK_FIRST)
    stacks = [
        " ".join(map(str, random.Random(seed).sample(range(1, 61), 60))) for seed in range(20)
    ]
    yield against_plain("20 random stacks of 60 pancakes", "pancake:60", stacks, 1)


def run() -> None:
    if not have_data():
        return
    cases = [Scramble(puzzle, moves, int(length)) for puzzle, moves, length in rows_of("deep.tsv")]
    cube3 = [case for case in cases if case.puzzle == "cube3"]
    table("Tiles and pancakes", ["work", "fewest", "plain IDA*"], built_in())
    columns = ["puzzle", "moves", "fewest", "peak memory", "twsearch"]
    table("Scrambles, cold", columns, from_files([case for case in cases if case not in cube3]))
    with tempfile.TemporaryDirectory() as folder:
        table("cube3, tables stored", ["cubes", "fewest", "vcube"], cubes(cube3, folder))
        table("Two threads", ["work", "one thread", "two"], two_threads(cube3, folder))
