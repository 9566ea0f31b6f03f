"""What the two puzzle suites share: running `fewest explore` against the published tables."""

import json
import os
import subprocess
import time
from dataclasses import dataclass

from bench.harness import DATA, FEWEST, agree

PUZZLES = DATA / "puzzles"


@dataclass
class Run:
    seconds: float
    peak_bytes: int


def have_data() -> bool:
    if not PUZZLES.is_dir():
        print("\nSkipped the puzzles: FEWEST_DATA names no folder that holds puzzles/.")
    return PUZZLES.is_dir()


def published(name: str) -> list[int]:
    tables = json.loads((PUZZLES / "tables.json").read_text())
    counts: list[int] = next(entry["counts"] for entry in tables if entry["name"] == name)
    return counts


def explore(arguments: str, threads: int, counts: list[int]) -> Run:
    """Runs the whole command once, and checks its layers."""
    command = [str(FEWEST), "explore", *arguments.split(), "--json", "--threads", str(threads)]
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=PUZZLES, stdout=subprocess.PIPE) as process:
        assert process.stdout
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    seconds = time.perf_counter() - start
    agree(json.loads(output)["counts"] == counts, arguments)
    return Run(seconds, usage.ru_maxrss * 1024)
