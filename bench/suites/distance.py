"""Euclidean distance, against edt, OpenCV and SciPy. Each call allocates its float32 output."""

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


def race_with(name: str, grid: Array, theirs: Work, **options: Any) -> Race:
    agree(euclidean(grid, **options), theirs(), f"{name}, {options}")
    return races.race(name, grid.size, lambda: euclidean(grid, **options), theirs, rounds=2)


def race_faster_peer(name: str, grid: Array) -> Race:
    peers: dict[str, Work] = {"edt": lambda: edt.edt(grid.view(bool), parallel=1)}
    if grid.ndim == 2:
        peers["OpenCV"] = lambda: cv2.distanceTransform(grid, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    _, faster = min(zip(races.best_times(*peers.values(), rounds=1), peers, strict=True))
    made = race_with(name, grid, peers[faster])
    made.note = faster
    return made


def race_approximate(name: str, grid: Array) -> Race:
    """OpenCV's 5x5 mask is up to 2% wrong."""
    works = (lambda: euclidean(grid), lambda: cv2.distanceTransform(grid, cv2.DIST_L2, 5))
    harness.agree(np.allclose(works[0](), works[1](), rtol=0.03), f"5x5 mask, {name}")
    return races.race(name, grid.size, *works)


def race_signed(name: str, grid: Array) -> Race:
    return race_with(name, grid, lambda: edt.sdf(grid.view(bool), parallel=1), signed=True)


def race_edt(name: str, grid: Array, spacing: tuple[float, ...] | None, labels: bool) -> Race:
    cells = grid if labels else grid.view(bool)
    return race_with(
        f"{name}, Fortran order" if grid.flags.f_contiguous else name,
        grid,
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
    return races.race(name, grid.size, *works, rounds=2)


def race_bound(name: str, grid: Array) -> Race:
    whole = euclidean(grid)
    works = (lambda: euclidean(grid, max_distance=3), lambda: euclidean(grid))
    harness.agree(np.array_equal(works[0](), np.where(whole <= 3, whole, np.inf)), name)
    return race_alike(name, grid, *works)


def race_threads(name: str, grid: Array) -> Race:
    works = (lambda: euclidean(grid, 2), lambda: euclidean(grid))
    harness.agree(np.array_equal(works[0](), works[1]()), f"two threads, {name}")
    return race_alike(name, grid, *works)


def race_alike(name: str, grid: Array, ours: Work, other: Work) -> Race:
    """Against another call of our own, so with AVX2 both are limited to it."""
    own, peer, own_lesser, peer_lesser = races.best_times(
        ours, other, races.with_avx2(ours), races.with_avx2(other), rounds=5
    )
    return Race(name, grid.size, own, own_lesser * peer / peer_lesser, peer)


def report_volumes(volumes: list[Case]) -> None:
    races.report("Signed distance", "edt.sdf", [race_signed(*case) for case in volumes], mean=25)
    name, labels = shapes.voronoi_labels(shapes.VOLUME)
    for spacing, target in (None, 15), (MICROSCOPE, 12):
        made = [race_edt(name, grid, spacing, True) for grid in (labels, np.asfortranarray(labels))]
        races.report(f"Labels, spacing {spacing or 1}", "edt", made, each=target)
    races.report("Nearest sources", "SciPy", [race_nearest(*case) for case in volumes], mean=30)
    for sizes, target in (SCAN, 6), (MICROSCOPE, 15):
        made = [race_edt(*case, sizes, False) for case in volumes]
        races.report(f"Spacing {sizes}", "edt", made, mean=target)
    name, blobs = shapes.blobs(shapes.VOLUME)
    made = [race_edt(name, np.asfortranarray(blobs), sizes, False) for sizes in (SCAN, MICROSCOPE)]
    races.report(f"Spacing {SCAN}, then {MICROSCOPE}", "edt", made)


def run() -> None:
    cv2.setNumThreads(1)
    planes, volumes, scattered = [*shapes.planes()], [*shapes.volumes()], [*shapes.scattered()]
    made = [race_faster_peer(*case) for case in planes + volumes]
    races.report("Euclidean distance", "the faster peer", made, mean=12, each=6)
    made = [race_faster_peer(*case) for case in scattered]
    races.report("The same on scattered sources", "the faster peer", made, each=6)
    made = [race_approximate(*case) for case in planes + scattered if case[1].ndim == 2]
    races.report("Against an approximation", "OpenCV's 5×5 mask", made, each=1)
    report_volumes(volumes)
    sizes = (shapes.SMALL, shapes.LARGE, shapes.VOLUME)
    made = [race_bound(*make(shape)) for make in (shapes.ball, shapes.points) for shape in sizes]
    races.report("With max_distance=3", "without it", made, each=0.5, slower=True)
    made = [race_threads(*make(size)) for make in (shapes.blobs, shapes.ball) for size in sizes[1:]]
    races.report("Two threads", "one thread", made, each=1.6)
    grids = [shapes.noise((side, side), 1) for side in (4093, 12999)]
    races.report("A large grid", "the faster peer", [race_faster_peer(*case) for case in grids])
