"""Taxicab and chessboard distance without walls, against OpenCV, SciPy and the floor."""

from collections.abc import Iterator
from functools import partial
from typing import Literal, get_args

import cv2
import numpy as np
from scipy import ndimage

from bench import harness, races, shapes
from bench.races import Race
from bench.shapes import Array
from fewest import distance

Metric = Literal["taxicab", "chessboard"]
TYPES = (np.uint32, np.uint16, np.float32)


def peer_field(grid: Array, metric: Metric) -> Array:
    if grid.ndim > 2:
        return np.asarray(ndimage.distance_transform_cdt(grid, metric))
    return cv2.distanceTransform(grid, cv2.DIST_L1 if metric == "taxicab" else cv2.DIST_C, 3)


def used_array_rows(name: str, grid: Array, metric: Metric) -> Iterator[list[str]]:
    """Neither side allocates, so neither pays for new pages."""
    expected = peer_field(grid, metric)
    for kind in TYPES:
        out, copy = np.zeros(grid.shape, kind), np.zeros(grid.shape, kind)
        ours = partial(distance, grid, metric, out=out, threads=1)
        floor = partial(np.copyto, copy, grid)
        row = races.compare(f"{name}, `{out.dtype}`", grid.size, ours, floor)
        harness.agree(np.array_equal(out, expected), f"{metric}, {name}")
        yield row


def race_peer(name: str, grid: Array, metric: Metric) -> Race:
    works = (lambda: distance(grid, metric, threads=1), lambda: peer_field(grid, metric))
    harness.agree(np.array_equal(works[0](), works[1]()), f"{metric}, {name}")
    peer = "SciPy" if grid.ndim > 2 else "OpenCV"
    return races.race(name, grid, works[0], peer, works[1], rounds=2)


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
    return races.race(name, grid, works[0], "OpenCV", works[1], rounds=2)


def run() -> None:
    cv2.setNumThreads(1)
    smooth = [*shapes.planes(), *shapes.volumes()]
    for metric in get_args(Metric):
        title = metric.title()
        races.report(title, [race_peer(*case, metric) for case in smooth])
        made = [race_peer(*case, metric) for case in shapes.scattered()]
        races.report(f"{title}, scattered sources", made)
        columns = ["grid", "fewest, ns a cell", "floor, ns a cell", "times the floor"]
        rows = (row for case in smooth for row in used_array_rows(*case, metric))
        harness.table(f"{title}, into a used array", columns, rows)
    races.report("Nearest source, taxicab", [race_nearest(*case) for case in shapes.planes()])
