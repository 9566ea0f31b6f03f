"""Timing, comparing answers and printing tables."""

import json
import os
import platform
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build" / "release"
FEWEST = BUILD / "fewest"
DATA = Path(os.environ.get("FEWEST_DATA", ROOT.parent / "shared" / "data"))

# A child's peak memory starts from its parent's, so a fresh, small process starts the command.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - start, usage.ru_maxrss, status, file=sys.stderr)
"""


@dataclass(order=True)
class Run:
    seconds: float
    peak_bytes: int  # of the command's largest process
    output: bytes


def machine() -> str:
    about = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", about.read_text()) if about.exists() else None
    name = model[1] if model else platform.processor()
    return f"{name}, {platform.machine()}, {os.cpu_count()} processors"


def best_time(work: Callable[[], object], seconds: float = 0.5, least_runs: int = 3) -> float:
    """The shortest of several runs, which go on until both bounds are reached."""
    times: list[float] = []
    while len(times) < least_runs or sum(times) < seconds:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def agree(same: object, what: str) -> None:
    """Ends the run unless our answer is the peer's."""
    if not same:
        raise SystemExit(f"the answers differ: {what}")


def program(name: str, *args: object) -> Any:
    """Runs a C program of bench/programs, and returns the JSON that it prints."""
    return json.loads(subprocess.check_output([BUILD / "bench" / name, *map(str, args)]))


def measured(command: Sequence[object], **options: Any) -> Run:
    """Runs a command once, which must succeed. The options are those of subprocess.run."""
    words = [str(word) for word in command]
    done = subprocess.run(
        [sys.executable, "-S", "-c", LAUNCHER, *words],
        **{"stdout": subprocess.PIPE, **options},
        stderr=subprocess.PIPE,
        check=True,
    )
    seconds, kibibytes, status = done.stderr.split()[-3:]
    if int(status) != 0:
        raise SystemExit(f"{' '.join(words)} gave no answer: {done.stderr.decode()}")
    return Run(float(seconds), int(kibibytes) * 1024, done.stdout or b"")


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{figure(seconds / size)} {unit}"
    return f"{figure(seconds / 1e-9)} ns"


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"


def ratio(value: float) -> str:
    return f"{figure(value)}x"


def versus(ours: float, theirs: float | None) -> list[str]:
    """Three cells: our time, the peer's, and how many times faster we are."""
    if theirs is None:
        return [duration(ours), "not run", ""]
    return [duration(ours), duration(theirs), ratio(theirs / ours)]


def mean_row(columns: int, *ratios: Sequence[float]) -> list[str]:
    """A table's last row, which ends with the geometric mean of each list of ratios."""
    means = [ratio(statistics.geometric_mean(column)) for column in ratios]
    return [f"geometric mean of {len(ratios[0])} cases", *[""] * (columns - 1 - len(means)), *means]


def peer_program(variable: str) -> str | None:
    """The path of a peer that no package supplies, from an environment variable."""
    if not (path := os.environ.get(variable)):
        print(f"\n{variable} names no program, so that peer is not run.")
    return path


def table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n")
    for row in (columns, ["---"] * len(columns)):
        print("|", " | ".join(row), "|")
    for cells in rows:
        print("|", " | ".join(map(str, cells)), "|", flush=True)
