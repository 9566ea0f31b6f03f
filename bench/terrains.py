"""The costs that fields and routes are measured on, in `float32`, and a robot's real map."""

from functools import cache

import numpy as np
from scipy import ndimage

import fewest
from bench import harness
from bench.shapes import Array, Case, Shape, named

PLANE, VOLUME = (2048, 2048), (256, 256, 256)
WAREHOUSE = harness.DATA / "robot" / "warehouse.yaml"


@cache
def smooth(shape: Shape) -> Case:
    """Blurred noise from 1 to 10: by 1/80 of the side on a plane, and by 6 cells in a volume."""
    draws = np.random.default_rng(1).random(shape, np.float32)
    blurred = ndimage.gaussian_filter(draws, shape[0] / 80 if len(shape) == 2 else 6)
    return named("smooth", 1 + 9 * (blurred - blurred.min()) / np.ptp(blurred))


def noise(shape: Shape) -> Case:
    return named("noise", 1 + 9 * np.random.default_rng(1).random(shape, np.float32))


def awkward() -> list[Case]:
    """Costs of very different sizes, and costs of zero."""
    cases = []
    for kind, costs in (("smooth", smooth(PLANE)[1]), ("noise", noise(PLANE)[1])):
        cases.append((f"{kind}, 1e-3 to 1e6", 10 ** (costs - 4)))
        cases.append((f"{kind}, a third zero", costs * (costs > np.quantile(costs, 1 / 3))))
    return cases


def warehouse() -> Array:
    """Its walls, with the pockets that are cut off from the main floor filled in."""
    rooms = ndimage.label(fewest.read_grid(WAREHOUSE).cells == 0)[0]
    return np.asarray(rooms != 1 + np.bincount(rooms.ravel())[1:].argmax())


def real() -> list[Case]:
    """The warehouse as a robot's costmap: dearer near the walls, which cost inf."""
    if not WAREHOUSE.exists():
        return []
    clearance = fewest.distance(~warehouse(), "euclidean", dtype=np.float32)
    costs = np.where(clearance > 0, 1 + 9 * np.exp(-clearance / 10), np.inf)
    return [named("warehouse costmap", costs)]


def middle(costs: Array) -> tuple[int, ...]:
    """The first open cell from the centre on."""
    centre = int(np.ravel_multi_index([side // 2 for side in costs.shape], costs.shape))
    index = centre + int(np.isfinite(costs.ravel()[centre:]).argmax())
    return tuple(map(int, np.unravel_index(index, costs.shape)))
