"""Each command's time and peak memory at a usual size, and at ten times that."""

import json
import math
import random
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bench.harness import FEWEST, Run, duration, figure, measured, ratio, table

RUNS = 5
SECONDS = 0.8  # after which a job is not run again


@dataclass
class Job:
    command: str
    unit: str
    usual: int
    prepare: Callable[[Path, int], str]  # writes the input, and returns the arguments


def words(count: int) -> list[str]:
    """A third of the six-letter words of the fewest letters that suffice, for a like density."""
    letters = "abcdefghijklmnopqrstuvwxyz"[: math.ceil((3 * count) ** (1 / 6))]
    size = len(letters)
    numbers = random.Random(1).sample(range(size**6), count)
    return ["".join(letters[number // size**at % size] for at in range(6)) for number in numbers]


def cells(count: int, ones: float) -> NDArray[np.uint8]:
    """A square whose corners are open ground."""
    side = math.isqrt(count)
    grid = (np.random.default_rng(1).random((side, side), np.float32) < ones).astype(np.uint8)
    grid[:9, :9] = grid[-9:, -9:] = 0
    return grid


def write_rows(path: Path, grid: NDArray[np.uint8]) -> None:
    text = np.full((len(grid), 2 * len(grid)), ord(" "), np.uint8)
    text[:, ::2] = grid + ord("0")
    text[:, -1] = ord("\n")
    text.tofile(path)


def lock(folder: Path, count: int) -> str:
    """Ten times the codes: one more wheel, with 3% dead."""
    wheels = round(math.log10(count))
    dead = {f"{code:0{wheels}}" for code in random.Random(1).sample(range(count), count * 3 // 100)}
    (folder / "dead").write_text("\n".join(dead - {"0" * wheels, "5" * wheels}))
    return f"lock {'5' * wheels} --dead-file dead --method two-sided"


def survey(folder: Path, count: int) -> str:
    (folder / "words").write_text("\n".join(words(count)))
    return "words words"


def ladder(folder: Path, count: int) -> str:
    survey(folder, count)
    return "ladder aaaaaa ffffff --words words"


def batch(folder: Path, count: int) -> str:
    lines = (json.dumps({"to": f"{n % 10_000:04}", "dead": ["0101"]}) for n in range(count))
    (folder / "queries").write_text("\n".join(lines))
    return "lock --batch queries"


def distance_text(folder: Path, count: int) -> str:
    write_rows(folder / "grid.txt", cells(count, 0.99))
    return "distance grid.txt"


def distance_npy(folder: Path, count: int) -> str:
    np.save(folder / "grid.npy", cells(count, 0.99))
    return "distance grid.npy -o out.npy"


def cost_field(folder: Path, count: int) -> str:
    """The costs take 4 bytes a cell, and the distances 8."""
    side = math.isqrt(count)
    np.save(folder / "costs.npy", 1 + 9 * np.random.default_rng(1).random((side, side), np.float32))
    middle = f"{side // 2},{side // 2}"
    return f"distance costs.npy --cost costs.npy --from {middle} --metric octile -o out.npy"


def route(folder: Path, count: int) -> str:
    np.save(folder / "map.npy", cells(count, 0.3))
    last = math.isqrt(count) - 1
    return f"route map.npy --from 0,0 --to {last},{last}"


def solve(folder: Path, count: int) -> str:
    chance = random.Random(1)
    turns = [face + power for face in "URF" for power in ("", "2", "'")]
    entries = (
        f"ScrambleAlg {n}\n{' '.join(chance.choices(turns, k=40))}\nEnd\n" for n in range(count)
    )
    (folder / "scrambles").write_text("".join(entries))
    return "solve cube2 --scrambles scrambles"


def explore(_: Path, count: int) -> str:
    pancakes = next(n for n in range(20) if math.factorial(n) == count)
    return f"explore pancake:{pancakes}"


def judge_ladder(folder: Path, count: int) -> str:
    listed = words(count)
    case = f'beginWord = "{listed[0]}", endWord = "{listed[1]}", wordList = {json.dumps(listed)}'
    (folder / "case").write_text(case)
    return "judge ladder case"


def judge_matrix(folder: Path, count: int) -> str:
    (folder / "case").write_text(f"mat = {json.dumps(cells(count, 0.99).tolist())}")
    return "judge matrix case"


JOBS = [
    Job("`lock`, by layers, 3% dead", "codes", 10**7, lock),
    Job("`lock --batch`", "queries", 10**4, batch),
    Job("`ladder`", "words", 10**5, ladder),
    Job("`words`", "words", 10**5, survey),
    Job("`distance`, text to text", "cells", 4 * 10**6, distance_text),
    Job("`distance`, `.npy` to `.npy`", "cells", 16 * 10**6, distance_npy),
    Job("`distance --cost`, `.npy` to `.npy`", "cells", 2048**2, cost_field),
    Job("`route`, 30% walls", "cells", 4 * 10**6, route),
    Job("`solve cube2`", "scrambles", 100, solve),
    Job("`explore pancake:N`", "positions", math.factorial(9), explore),
    Job("`judge ladder`", "words", 10**5, judge_ladder),
    Job("`judge matrix`", "cells", 10**6, judge_matrix),
]


def measure(job: Job, count: int) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        command = [FEWEST, *job.prepare(Path(folder), count).split()]
        runs: list[Run] = []
        while len(runs) < RUNS and sum(run.seconds for run in runs) < SECONDS:
            runs.append(measured(command, cwd=folder, stdout=subprocess.DEVNULL))
        return min(runs)


def rows() -> Iterable[list[str]]:
    for job in JOBS:
        usual, large = measure(job, job.usual), measure(job, 10 * job.usual)
        yield [
            job.command,
            f"{job.usual:,} {job.unit}",
            duration(usual.seconds),
            duration(large.seconds),
            ratio(large.seconds / usual.seconds),
            figure(usual.peak_bytes / 1e6),
            figure(large.peak_bytes / 1e6),
        ]


def run() -> None:
    table(
        f"Time and peak memory of the whole command (best of up to {RUNS})",
        ["command", "usual size", "time", "time at ten times", "growth", "MB", "MB at ten times"],
        rows(),
    )
