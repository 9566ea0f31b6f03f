"""Euclidean distance, against edt, OpenCV and SciPy. Each call allocates its float32 output."""

from functools import partial
from typing import Any

import cv2
import edt
import numpy as np
from scipy import ndimage

from bench import harness, races, shapes
from bench.races import Race, Work
from bench.shapes import Array, Case
from fewest import distance

SCAN, MICROSCOPE = (2.5, 0.7, 0.7), (40, 4, 4)


def euclidean(grid: Array, threads: int = 1, **options: Any) -> Any:
    return distance(grid, "euclidean", dtype=np.float32, threads=threads, **options)


def agree(ours: Any, theirs: Any, name: str) -> None:
    """The peers work in 32-bit floats, so their answers are compared to within rounding."""
    harness.agree(np.allclose(ours, theirs, rtol=1e-5), name)


def race_with(name: str, grid: Array, peer: str, theirs: Work, **options: Any) -> Race:
    agree(euclidean(grid, **options), theirs(), f"{name}, {options}")
    return races.race(name, grid, lambda: euclidean(grid, **options), peer, theirs, rounds=2)


def race_faster_peer(name: str, grid: Array) -> Race:
    peers: dict[str, Work] = {"edt": lambda: edt.edt(grid.view(bool), parallel=1)}
    if grid.ndim == 2:
        peers["OpenCV"] = lambda: cv2.distanceTransform(grid, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    _, faster = min(zip(races.best_times(*peers.values(), rounds=1), peers, strict=True))
    return race_with(name, grid, faster, peers[faster])


def race_approximate(name: str, grid: Array) -> Race:
    """OpenCV's 5x5 mask is up to 2% wrong."""
    works = (lambda: euclidean(grid), lambda: cv2.distanceTransform(grid, cv2.DIST_L2, 5))
    harness.agree(np.allclose(works[0](), works[1](), rtol=0.03), f"5x5 mask, {name}")
    return races.race(name, grid, works[0], "OpenCV's 5×5 mask", works[1])


def race_signed(name: str, grid: Array) -> Race:
    theirs = partial(edt.sdf, grid.view(bool), parallel=1)
    return race_with(f"signed: {name}", grid, "edt", theirs, signed=True)


def race_edt(name: str, grid: Array, spacing: tuple[float, ...] | None, labels: bool) -> Race:
    cells = grid if labels else grid.view(bool)
    options = ["labels"] * labels + [f"spacing {spacing}"] * bool(spacing)
    return race_with(
        f"{', '.join(options)}: {name}{', Fortran order' * grid.flags.f_contiguous}",
        grid,
        "edt",
        lambda: edt.edt(cells, anisotropy=spacing, parallel=1),
        spacing=spacing,
        labels=labels,
    )


def race_nearest(name: str, grid: Array) -> Race:
    """Ties may go either way, so each source named must be one, and be at the agreed distance."""
    works = (
        lambda: euclidean(grid, nearest=True),
        lambda: ndimage.distance_transform_edt(grid, return_indices=True),
    )
    ours, nearest = works[0]()
    places = zip(np.unravel_index(nearest, grid.shape), np.indices(grid.shape), strict=True)
    agree(ours, works[1]()[0], name)
    agree(ours, np.sqrt(sum((source - own) ** 2 for source, own in places)), name)
    harness.agree(not grid.ravel()[nearest].any(), f"nearest source, {name}")
    return races.race(f"nearest sources: {name}", grid, works[0], "SciPy", works[1], rounds=2)


def bound_row(name: str, grid: Array) -> list[str]:
    whole = euclidean(grid)
    works = (lambda: euclidean(grid, max_distance=3), lambda: euclidean(grid))
    harness.agree(np.array_equal(works[0](), np.where(whole <= 3, whole, np.inf)), name)
    return races.compare(name, grid.size, *works, rounds=5)


def threads_row(name: str, grid: Array) -> list[str]:
    works = (lambda: euclidean(grid), lambda: euclidean(grid, 2))
    harness.agree(np.array_equal(works[0](), works[1]()), f"two threads, {name}")
    return races.compare(name, grid.size, *works, rounds=5)


def report_options(volumes: list[Case]) -> None:
    races.report("Signed distance", [race_signed(*case) for case in volumes])
    name, labels = shapes.voronoi_labels(shapes.VOLUME)
    orders = (labels, np.asfortranarray(labels))
    made = [race_edt(name, grid, sizes, True) for sizes in (None, MICROSCOPE) for grid in orders]
    races.report("Labels", made)
    races.report("Nearest sources", [race_nearest(*case) for case in volumes])
    name, blobs = shapes.blobs(shapes.VOLUME)
    cases = [*volumes, (name, np.asfortranarray(blobs))]
    for sizes in SCAN, MICROSCOPE:
        races.report(f"Spacing {sizes}", [race_edt(*case, sizes, False) for case in cases])


def report_bound_and_threads() -> None:
    sizes = (shapes.SMALL, shapes.LARGE, shapes.VOLUME)
    rows = [bound_row(*make(size)) for make in (shapes.ball, shapes.points) for size in sizes]
    columns = ["grid", "with the bound, ns a cell", "without, ns a cell", "share of the time"]
    harness.table("With max_distance=3", columns, rows)
    rows = [threads_row(*make(size)) for make in (shapes.blobs, shapes.ball) for size in sizes[1:]]
    columns = ["grid", "one thread, ns a cell", "two threads, ns a cell", "speed-up"]
    harness.table("Euclidean distance on two threads", columns, rows)


def run() -> None:
    cv2.setNumThreads(1)
    planes, volumes, scattered = [*shapes.planes()], [*shapes.volumes()], [*shapes.scattered()]
    races.report("Euclidean distance", [race_faster_peer(*case) for case in planes + volumes])
    races.report("Scattered sources", [race_faster_peer(*case) for case in scattered])
    made = [race_approximate(*case) for case in planes + scattered if case[1].ndim == 2]
    races.report("Against an approximation", made)
    report_options(volumes)
    report_bound_and_threads()
    grids = [shapes.noise((side, side), 1) for side in (4093, 12999)]
    races.report("A large grid", [race_faster_peer(*case) for case in grids])
