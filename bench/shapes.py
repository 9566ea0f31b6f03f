"""The grids that distance fields are measured on. Zeros are the sources.

No side of a made grid is a multiple of a vector's length.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

import cv2
import numpy as np
import tifffile
from numpy.typing import NDArray
from scipy import ndimage, spatial

from bench import harness

Array = NDArray[Any]
Shape = tuple[int, ...]
Case = tuple[str, Array]
SMALL, LARGE, VOLUME = (1021, 1027), (4093, 4099), (253, 255, 259)
ROBOT_MAPS = ("tb3_sandbox", "depot", "warehouse")
STACK = harness.DATA / "images" / "blobs_3d_fiji_skeleton.tif"


def named(kind: str, grid: Array) -> Case:
    return f"{kind}, {'×'.join(map(str, grid.shape))}", grid


@cache
def blobs(shape: Shape) -> Case:
    """Blurred noise, cut at its median."""
    noise = np.random.default_rng(1).standard_normal(shape, np.float32)
    if len(shape) == 2:
        smooth = cv2.GaussianBlur(noise, (0, 0), shape[0] / 80)
    else:
        smooth = ndimage.gaussian_filter(noise, 6)
    return named("blobs", (smooth > np.median(smooth)).view(np.uint8))


@cache
def ball(shape: Shape) -> Case:
    """The largest disc or ball that the grid holds."""
    places = np.ogrid[tuple(slice(side) for side in shape)]
    squares = sum((place - side // 2) ** 2 for place, side in zip(places, shape, strict=True))
    inside = np.asarray(squares < (min(shape) // 2) ** 2)
    return named("disc" if len(shape) == 2 else "ball", inside.view(np.uint8))


@cache
def voronoi_labels(shape: Shape, count: int = 400) -> Case:
    seeds = np.random.default_rng(1).random((count, len(shape))) * shape
    cells = np.indices(shape, np.float32).reshape(len(shape), -1).T
    labels = spatial.KDTree(seeds).query(cells, workers=-1)[1] + 1
    return named(f"{count} labels", labels.astype(np.uint32).reshape(shape))


@cache
def nuclei(shape: Shape, kind: str = "int32") -> Case:
    """Labelled discs of radius 5 to 13, about one in 2,100 cells."""
    random = np.random.default_rng(1)
    labels = np.zeros(shape, np.int32)
    for label in range(1, labels.size // 2100):
        centre = random.integers(shape[::-1]).tolist()
        cv2.circle(labels, centre, int(random.integers(5, 14)), (label,), -1)
    return named(f"nuclei, `{kind}`", labels.astype(kind))


@cache
def roads(shape: Shape) -> Case:
    """Sixty winding lines of ones."""
    random = np.random.default_rng(1)
    grid = np.zeros(shape, np.uint8)
    for _ in range(60):
        steps = random.normal(0, 6, (60, 2)).cumsum(0) + random.normal(0, 30, 2)
        cv2.polylines(
            grid, [(random.integers(shape[::-1]) + steps.cumsum(0)).astype(np.int32)], False, (1,)
        )
    return named("roads", grid)


def noise(shape: Shape, percent: int) -> Case:
    draws = np.random.default_rng(1).integers(100, size=shape, dtype=np.uint8)
    return named(f"noise {percent}%", (draws >= percent).view(np.uint8))


def points(shape: Shape) -> Case:
    grid = np.full(shape, 1, np.uint8)
    grid.flat[np.random.default_rng(1).integers(grid.size, size=5)] = 0
    return named("5 points", grid)


def planes() -> Iterator[Case]:
    """The robots' maps have their obstacles as sources."""
    for name in ROBOT_MAPS:
        path = harness.DATA / "robot" / f"{name}.pgm"
        if path.exists():
            grey = np.asarray(cv2.imread(str(path), cv2.IMREAD_GRAYSCALE))
            yield named(name, (grey > 100).view(np.uint8))
    yield from (make(shape) for make in (blobs, ball) for shape in (SMALL, LARGE))


def volumes() -> Iterator[Case]:
    """The sources of the first, a sample stack of scikit-image's, are a skeleton of blobs."""
    if STACK.exists():
        yield named("skeleton", (tifffile.imread(STACK) == 0).view(np.uint8))
    yield from (blobs(VOLUME), ball(VOLUME))


def scattered() -> Iterator[Case]:
    for shape in (SMALL, LARGE, VOLUME):
        yield from (noise(shape, 50), noise(shape, 1), points(shape))
