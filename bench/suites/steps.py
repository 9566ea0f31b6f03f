"""Taxicab and chessboard distance without walls, against a plain copy, OpenCV and SciPy."""

from typing import Literal

import cv2
import numpy as np
from scipy import ndimage

from bench import harness, races, shapes
from bench.races import Race
from bench.shapes import Array
from fewest import distance

Metric = Literal["taxicab", "chessboard"]
MOST_COPIES: dict[Metric, float] = {"taxicab": 2, "chessboard": 2.5}
TYPES = (np.uint32, np.uint16, np.float32)


def peer_field(grid: Array, metric: Metric) -> Array:
    if grid.ndim > 2:
        return np.asarray(ndimage.distance_transform_cdt(grid, metric))
    return cv2.distanceTransform(grid, cv2.DIST_L1 if metric == "taxicab" else cv2.DIST_C, 3)


def race_copy(name: str, grid: Array, out: Array, metric: Metric) -> Race:
    copy = np.zeros(grid.shape, np.uint32)
    return races.race(
        name,
        grid.size,
        lambda: distance(grid, metric, out=out, threads=1),
        lambda: np.copyto(copy, grid),
    )


def race_copies(name: str, grid: Array, metric: Metric) -> list[Race]:
    """One race for each type of output."""
    expected = peer_field(grid, metric)
    outs = [np.zeros(grid.shape, kind) for kind in TYPES]
    made = [race_copy(name, grid, out, metric) for out in outs]
    harness.agree(all(np.array_equal(out, expected) for out in outs), f"{metric}, {name}")
    return made


def report_copies(metric: Metric, cases: list[shapes.Case], most: float | None) -> None:
    by_type = zip(*(race_copies(*case, metric) for case in cases), strict=True)
    for kind, made in zip(TYPES, by_type, strict=True):
        title = f"{metric.title()} into a used {kind.__name__} array"
        races.report(title, "a copy", made, mean=most, slower=True)


def race_peer(name: str, grid: Array, metric: Metric) -> Race:
    works = (lambda: distance(grid, metric, threads=1), lambda: peer_field(grid, metric))
    harness.agree(np.array_equal(works[0](), works[1]()), f"{metric}, {name}")
    made = races.race(name, grid.size, *works, rounds=2)
    made.note = "SciPy" if grid.ndim > 2 else "OpenCV"
    return made


def race_nearest(name: str, grid: Array) -> Race:
    """Ties may go either way, so each source named must be one, and be at the agreed distance."""
    works = (
        lambda: distance(grid, nearest=True, threads=1),
        lambda: cv2.distanceTransformWithLabels(
            grid, cv2.DIST_L1, 3, labelType=cv2.DIST_LABEL_PIXEL
        ),
    )
    (ours, nearest), (theirs, _) = works[0](), works[1]()
    rows, columns = np.divmod(nearest, grid.shape[1])
    walked = abs(rows - np.arange(grid.shape[0])[:, None]) + abs(columns - np.arange(grid.shape[1]))
    same = np.array_equal(ours, theirs) and np.array_equal(ours, walked)
    harness.agree(same and not grid.ravel()[nearest].any(), f"nearest source, {name}")
    return races.race(name, grid.size, *works, rounds=2)


def run() -> None:
    cv2.setNumThreads(1)
    smooth = [*shapes.planes(), *shapes.volumes()]
    for metric, most in MOST_COPIES.items():
        report_copies(metric, smooth, most)
        made = [race_peer(*case, metric) for case in (*smooth, *shapes.scattered())]
        races.report(f"{metric.title()} into a new array", "the peer", made)
    made = [race_nearest(*case) for case in shapes.planes()]
    races.report("Nearest source, taxicab", "OpenCV", made, mean=5)
