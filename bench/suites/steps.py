"""Distance fields without walls, against OpenCV, SciPy and edt. Each call allocates its output."""

import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import cv2
import edt
import numpy as np
import tifffile
from numpy.typing import NDArray
from scipy import ndimage

from bench import harness
from fewest import distance

Array = NDArray[Any]
Metric = Literal["taxicab", "chessboard", "octile", "euclidean"]
Shape = tuple[int, ...]
PLANES: list[Shape] = [(1024, 1024), (4096, 4096)]
VOLUME = (256, 256, 256)
RANDOM = ("50%", "1%", "a handful")
REAL = {2: "robot/warehouse.pgm", 3: "images/blobs_3d_fiji_skeleton.tif"}


@dataclass
class Race:
    """Seconds for one case."""

    name: str
    cells: int
    ours: float
    peer: float
    note: str = ""


def random_grid(shape: Shape, sources: str) -> Array:
    random = np.random.default_rng(1)
    if sources == "a handful":
        grid = np.full(shape, 1, np.uint8)
        grid.flat[random.integers(grid.size, size=5)] = 0
        return grid
    draws = random.integers(100, size=shape, dtype=np.uint8)
    return (draws >= int(sources.removesuffix("%"))).view(np.uint8)


def real_grid(shape: Shape) -> Array:
    """A robot's map with its obstacles as sources, or a skeleton, stretched to the shape."""
    path = harness.DATA / REAL[len(shape)]
    if len(shape) == 2:
        grid = np.asarray(cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)) > 100
    else:
        grid = tifffile.imread(path) == 0
    places = [np.arange(new) * old // new for new, old in zip(shape, grid.shape, strict=True)]
    return np.ascontiguousarray(grid[np.ix_(*places)]).view(np.uint8)


def cases(shapes: Sequence[Shape]) -> Iterator[tuple[str, Array]]:
    for shape in shapes:
        size = f"{shape[0]}{'²³'[len(shape) - 2]}"
        for sources in RANDOM:
            yield f"{size}, {sources}", random_grid(shape, sources)
        if (harness.DATA / REAL[len(shape)]).exists():
            yield f"{size}, real", real_grid(shape)


def best_times(*works: Callable[[], object], rounds: int = 3) -> list[float]:
    """The runs take turns, so that a change in the machine's load reaches them alike."""
    times = [[harness.best_time(work, 0.02, 1) for work in works] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def per_cell(seconds: float, cells: int) -> str:
    return harness.figure(seconds / cells * 1e9)


def report(title: str, peer: str, races: Sequence[Race], target: float, note: str = "") -> None:
    mean = statistics.geometric_mean(race.peer / race.ours for race in races)
    rows = [
        [
            race.name,
            per_cell(race.ours, race.cells),
            per_cell(race.peer, race.cells),
            harness.ratio(race.peer / race.ours),
            race.note,
        ]
        for race in races
    ]
    rows.append(["geometric mean", "", "", harness.ratio(mean, target), ""])
    columns = ["grid, sources", "fewest, ns a cell", f"{peer}, ns a cell", "faster by", note]
    width = len(columns) - (not note)
    harness.table(title, columns[:width], [row[:width] for row in rows])


def race(
    ours: Callable[[], Array], theirs: Callable[[], Array], what: str, rounds: int = 3
) -> list[float]:
    harness.agree(np.array_equal(ours(), theirs()), what)
    return best_times(ours, theirs, rounds=rounds)


def race_steps(name: str, grid: Array, metric: Metric) -> Race:
    """The note is the ratio where both sides fill an array that they have used before."""
    ours, theirs = np.empty(grid.shape, np.uint32), np.empty(grid.shape, np.float32)
    kind = cv2.DIST_L1 if metric == "taxicab" else cv2.DIST_C
    own, peer = race(
        lambda: distance(grid, metric, threads=1),
        lambda: cv2.distanceTransform(grid, kind, 3),
        f"{metric}, {name}",
    )
    floor, own_again, peer_again = best_times(
        lambda: grid.astype(np.uint32),
        lambda: distance(grid, metric, out=ours, threads=1),
        lambda: cv2.distanceTransform(grid, kind, 3, dst=theirs),
    )
    note = f"{harness.ratio(peer_again / own_again)}; {harness.ratio(own / floor)}"
    return Race(name, grid.size, own, peer, note)


def race_volume(name: str, grid: Array) -> Race:
    own, peer = race(
        lambda: distance(grid, "chessboard", threads=1),
        lambda: ndimage.distance_transform_cdt(grid, "chessboard"),
        f"chessboard, {name}",
        rounds=2,
    )
    return Race(name, grid.size, own, peer)


def euclidean(grid: Array, threads: int = 1) -> Array:
    return distance(grid, "euclidean", dtype=np.float32, threads=threads)


def race_euclidean(name: str, grid: Array) -> Race:
    """The peers work in 32-bit floats, so their answers are compared to within rounding."""
    peers: dict[str, Callable[[], Array]] = {"edt": lambda: edt.edt(grid.view(bool), parallel=1)}
    if grid.ndim == 2:
        peers["OpenCV"] = lambda: cv2.distanceTransform(grid, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    own, *others = best_times(lambda: euclidean(grid), *peers.values(), rounds=2)
    peer, faster = min(zip(others, peers, strict=True))
    harness.agree(np.allclose(euclidean(grid), peers[faster](), rtol=1e-5), f"Euclidean, {name}")
    return Race(name, grid.size, own, peer, faster)


def race_nearest(name: str, grid: Array) -> Race:
    """Ties may go either way, so each source named must be one, and be at the agreed distance."""
    works = (
        lambda: distance(grid, nearest=True, threads=1),
        lambda: cv2.distanceTransformWithLabels(
            grid, cv2.DIST_L1, 3, labelType=cv2.DIST_LABEL_PIXEL
        ),
    )
    own, peer = best_times(*works, rounds=2)
    (ours, nearest), (theirs, _) = works[0](), works[1]()
    rows, columns = np.divmod(nearest, grid.shape[1])
    walked = abs(rows - np.arange(grid.shape[0])[:, None]) + abs(columns - np.arange(grid.shape[1]))
    same = np.array_equal(ours, theirs) and np.array_equal(ours, walked)
    harness.agree(same and not grid.ravel()[nearest].any(), f"nearest source, {name}")
    return Race(name, grid.size, own, peer)


def race_threads(name: str, grid: Array) -> Race:
    own, peer = race(lambda: euclidean(grid, 2), lambda: euclidean(grid), f"two threads, {name}")
    return Race(name, grid.size, own, peer)


def growth(metric: Metric, small: Array, large: Array) -> list[str]:
    kind = np.float32 if metric == "euclidean" else np.uint32
    before, after = best_times(
        lambda: distance(small, metric, dtype=kind, threads=1),
        lambda: distance(large, metric, dtype=kind, threads=1),
        rounds=2,
    )
    slower = after / large.size / (before / small.size)
    verdict = f"{harness.ratio(slower)} (at most 1.5x{', missed' * (slower > 1.5)})"
    return [metric, per_cell(before, small.size), per_cell(after, large.size), verdict]


def run() -> None:
    cv2.setNumThreads(1)
    planes, volumes = list(cases(PLANES)), list(cases([VOLUME]))
    floor = "faster by, into a used array; our time over a copy's"
    races = [race_steps(name, grid, "taxicab") for name, grid in planes]
    report("Taxicab distance", "OpenCV", races, 4, floor)
    races = [race_steps(name, grid, "chessboard") for name, grid in planes]
    report("Chessboard distance", "OpenCV", races, 4, floor)
    report("Chessboard distance in volumes", "SciPy", [race_volume(*case) for case in volumes], 15)
    races = [race_euclidean(*case) for case in planes + volumes]
    report("Euclidean distance", "the faster peer", races, 2, "which")
    report("Nearest source, taxicab", "OpenCV", [race_nearest(*case) for case in planes], 5)
    races = [race_threads(*case) for case in planes + volumes]
    report("Euclidean distance on two threads", "one thread", races, 1.7)
    metrics: list[Metric] = ["taxicab", "chessboard", "euclidean"]
    small, large = (random_grid((side, side), "1%") for side in (4096, 13000))
    harness.table(
        "Distance on a large grid, 1% sources",
        ["metric", "4096², ns a cell", "13000², ns a cell", "slower by"],
        [growth(metric, small, large) for metric in metrics],
    )
