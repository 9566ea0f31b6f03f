"""Distance fields without walls, against OpenCV, SciPy and edt."""

import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import cv2
import edt
import numpy as np
import tifffile
from scipy import ndimage

from bench import harness
from bench.library import Array, distance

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


def race_steps(name: str, grid: Array, metric: str) -> Race:
    ours, theirs = np.empty(grid.shape, np.uint32), np.empty(grid.shape, np.float32)
    kind = cv2.DIST_L1 if metric == "taxicab" else cv2.DIST_C
    floor, own, peer = best_times(
        lambda: np.copyto(ours, grid),
        lambda: distance(grid, ours, metric),
        lambda: cv2.distanceTransform(grid, kind, 3, dst=theirs),
    )
    harness.agree(np.array_equal(ours, theirs), f"{metric}, {name}")
    return Race(name, grid.size, own, peer, harness.ratio(own / floor))


def race_volume(name: str, grid: Array) -> Race:
    ours, theirs = np.empty(grid.shape, np.uint32), np.empty(grid.shape, np.int32)
    own, peer = best_times(
        lambda: distance(grid, ours, "chessboard"),
        lambda: ndimage.distance_transform_cdt(grid, "chessboard", distances=theirs),
        rounds=2,
    )
    harness.agree(np.array_equal(ours, theirs), f"chessboard, {name}")
    return Race(name, grid.size, own, peer)


def race_euclidean(name: str, grid: Array) -> Race:
    """The peers work in 32-bit floats, so their answers are compared to within rounding."""
    ours, theirs = np.empty(grid.shape, np.float32), np.empty(grid.shape, np.float32)
    peers: dict[str, Callable[[], Array]] = {"edt": lambda: edt.edt(grid.view(bool), parallel=1)}
    if grid.ndim == 2:
        peers["OpenCV"] = lambda: cv2.distanceTransform(
            grid, cv2.DIST_L2, cv2.DIST_MASK_PRECISE, dst=theirs
        )
    own, *others = best_times(lambda: distance(grid, ours, "euclidean"), *peers.values(), rounds=2)
    peer, faster = min(zip(others, peers, strict=True))
    harness.agree(np.allclose(ours, peers[faster](), rtol=1e-5), f"Euclidean, {name}")
    return Race(name, grid.size, own, peer, faster)


def race_nearest(name: str, grid: Array) -> Race:
    """Ties may go either way, so each source named must be one, and be at the agreed distance."""
    ours, nearest = np.empty(grid.shape, np.uint32), np.empty(grid.shape, np.int32)
    theirs, labels = np.empty(grid.shape, np.float32), np.empty(grid.shape, np.int32)
    own, peer = best_times(
        lambda: distance(grid, ours, nearest=nearest),
        lambda: cv2.distanceTransformWithLabels(
            grid, cv2.DIST_L1, 3, dst=theirs, labels=labels, labelType=cv2.DIST_LABEL_PIXEL
        ),
        rounds=2,
    )
    rows, columns = np.divmod(nearest, grid.shape[1])
    walked = abs(rows - np.arange(grid.shape[0])[:, None]) + abs(columns - np.arange(grid.shape[1]))
    same = np.array_equal(ours, theirs) and np.array_equal(ours, walked)
    harness.agree(same and not grid.ravel()[nearest].any(), f"nearest source, {name}")
    return Race(name, grid.size, own, peer)


def race_threads(name: str, grid: Array) -> Race:
    one, two = np.empty(grid.shape, np.float32), np.empty(grid.shape, np.float32)
    own, peer = best_times(
        lambda: distance(grid, two, "euclidean", threads=2),
        lambda: distance(grid, one, "euclidean"),
    )
    harness.agree(np.array_equal(one, two), f"two threads, {name}")
    return Race(name, grid.size, own, peer)


def growth(metric: str, small: Array, large: Array) -> list[str]:
    kind = np.float32 if metric == "euclidean" else np.uint32
    small_out, large_out = np.empty(small.shape, kind), np.empty(large.shape, kind)
    before, after = best_times(
        lambda: distance(small, small_out, metric),
        lambda: distance(large, large_out, metric),
        rounds=2,
    )
    slower = after / large.size / (before / small.size)
    verdict = f"{harness.ratio(slower)} (at most 1.5x{', missed' * (slower > 1.5)})"
    return [metric, per_cell(before, small.size), per_cell(after, large.size), verdict]


def run() -> None:
    cv2.setNumThreads(1)
    planes, volumes = list(cases(PLANES)), list(cases([VOLUME]))
    floor = "our time over a copy's"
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
    small, large = (random_grid((side, side), "1%") for side in (4096, 13000))
    harness.table(
        "Distance on a large grid, 1% sources",
        ["metric", "4096², ns a cell", "13000², ns a cell", "slower by"],
        [growth(metric, small, large) for metric in ("taxicab", "chessboard", "euclidean")],
    )
