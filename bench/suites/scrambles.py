"""`fewest solve` on deep positions, against twsearch, vcube and plain searches in C.

Whole commands are timed, on one thread and in 2 GB, and every length is checked. twsearch and vcube
are timed if TWSEARCH and VCUBE name them. The slow cases run once.
"""

import json
import os
import random
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from bench.exploring import PUZZLES, have_data
from bench.harness import (
    BUILD,
    FEWEST,
    Run,
    agree,
    duration,
    mean_row,
    measured,
    peer_program,
    ratio,
    table,
    versus,
)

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


def from_files(cases: list[Scramble], binary: str | None) -> Iterator[list[str]]:
    ratios = []
    for case in cases:
        ours = best_run(partial(solve, case.puzzle, [case.moves], [case.length]))
        peer = best_run(partial(twsearch, binary, case)).seconds if binary else None
        if peer:
            ratios.append(peer / ours.seconds)
        memory = f"{ours.peak_bytes / 1e6:,.0f} MB"
        yield [f"`{case.puzzle}`", str(case.length), memory, *versus(ours.seconds, peer)]
    if ratios:
        yield mean_row(6, ratios)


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


def cubes(cases: list[Scramble], folder: str, binary: str | None) -> Iterator[list[str]]:
    """A first run of all the cubes leaves their tables in the folder."""
    cold = duration(solve_cubes(cases, "--tables", folder))
    yield [f"all {len(cases)}, building and storing the tables", cold, "", ""]
    totals = [0.0, 0.0]
    for length in sorted({case.length for case in cases}):
        group = [case for case in cases if case.length == length]
        ours = solve_cubes(group, "--tables", folder)
        peer = vcube(binary, group) if binary else None
        totals = [totals[0] + ours, totals[1] + (peer or 0)]
        yield [f"{len(group)} of {length} moves", *versus(ours, peer)]
    if binary:
        yield [f"all {len(cases)}", *versus(*totals)]


def two_threads(cases: list[Scramble], folder: str) -> Iterator[list[str]]:
    deep = [case for case in cases if case.length == 18][:1]
    stored = ("--tables", folder)
    cold = [case for case in cases if case.length == 16][:1]
    for name, group, flags in (
        ("18 moves, tables stored", deep, stored),
        ("16 moves, cold", cold, ()),
    ):
        one, two = (solve_cubes(group, "--threads", threads, *flags) for threads in (1, 2))
        yield [f"`cube3`, {name}", duration(one), duration(two), ratio(one / two)]


def against_plain(name: str, puzzle: str, lines: list[str], *flags: str) -> list[str]:
    program = "fifteen" if puzzle.startswith("tiles") else "pancakes"
    command = [BUILD / "bench" / program]
    peer = best_run(partial(measured, command, input=text_of(lines), env=HUGE_PAGES))
    lengths = json.loads(peer.output)["moves"]
    if program == "fifteen":
        agree(lengths == [int(row[16]) for row in rows_of("korf100.tsv")], "Korf's lengths")
    ours = best_run(partial(solve, puzzle, lines, lengths, *flags))
    return [name, *versus(ours.seconds, peer.seconds)]


def built_in() -> Iterator[list[str]]:
    boards = [" ".join(row[:16]) for row in rows_of("korf100.tsv")]
    yield against_plain("Korf's 100, tables included", "tiles:4x4", boards, "--to", BLANK_FIRST)
    stacks = [
        " ".join(map(str, random.Random(seed).sample(range(1, 61), 60))) for seed in range(20)
    ]
    yield against_plain("20 random stacks of 60 pancakes", "pancake:60", stacks)


def run() -> None:
    if not have_data():
        return
    cases = [Scramble(puzzle, moves, int(length)) for puzzle, moves, length in rows_of("deep.tsv")]
    cube3 = [case for case in cases if case.puzzle == "cube3"]
    table("Tiles and pancakes", ["work", "fewest", "plain IDA*", "faster by"], built_in())
    rows = from_files([case for case in cases if case not in cube3], peer_program("TWSEARCH"))
    columns = ["puzzle", "moves", "our peak memory", "fewest", "twsearch", "faster by"]
    table("Scrambles, cold", columns, rows)
    with tempfile.TemporaryDirectory() as folder:
        rows = cubes(cube3, folder, peer_program("VCUBE"))
        table("cube3, tables stored", ["cubes", "fewest", "vcube", "faster by"], rows)
        columns = ["work", "one thread", "two threads", "speed-up"]
        table("Two threads", columns, two_threads(cube3, folder))
