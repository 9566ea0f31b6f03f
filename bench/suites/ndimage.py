"""`fewest.ndimage` against `scipy.ndimage`: the same calls, on real maps and smooth shapes.

Neither has an argument for threads, and SciPy has only one. So the races run in a process that is
kept to one processor.
"""

import os
import subprocess
import sys
from functools import partial

import numpy as np
import scipy.ndimage

import fewest.ndimage
from bench import harness, races, shapes
from bench.races import Race
from bench.shapes import Array


def race(function: str, name: str, grid: Array) -> Race:
    ours = partial(getattr(fewest.ndimage, function), grid)
    theirs = partial(getattr(scipy.ndimage, function), grid)
    found, expected = ours(), theirs()
    same = found.dtype == expected.dtype and np.array_equal(found, expected)
    harness.agree(same, f"{function}, {name}")
    return races.race(name, grid, ours, "SciPy", theirs, rounds=2)


def run() -> None:
    processor = str(min(os.sched_getaffinity(0)))
    sys.stdout.flush()
    subprocess.run(["taskset", "--cpu-list", processor, sys.executable, "-m", __name__], check=True)


def measure() -> None:
    cases = [*shapes.planes(), *shapes.volumes()]
    for function in "distance_transform_edt", "distance_transform_cdt":
        races.report(f"`{function}`", [race(function, *case) for case in cases])


if __name__ == "__main__":
    measure()
