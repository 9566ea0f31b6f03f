"""Cost fields against scikit-image and dijkstra3d, and great circles against SciPy's k-d tree."""

from functools import partial
from typing import Any

import dijkstra3d
import numpy as np
from scipy import ndimage, spatial
from skimage import graph

import fewest
from bench import harness, races, shapes, terrains
from bench.races import Race
from bench.shapes import Array, Case

EARTH = 6_371_008.8
GLOBE = (1800, 3600)


def field(costs: Array, metric: Any = "octile", **options: Any) -> races.Work:
    """Both peers cut corners."""
    options |= {"cost": costs, "origins": [terrains.middle(costs)], "cut_corners": True}
    return partial(fewest.distance, costs, metric, threads=1, **options)


def against_mcp(case: Case) -> Race:
    """Its graph is built outside the timing, since it can be used again."""
    name, costs = case
    finder = graph.MCP_Geometric(costs.astype(np.float64))
    theirs = partial(finder.find_costs, [terrains.middle(costs)])
    harness.agree(np.array_equal(np.asarray(field(costs)()), theirs()[0]), f"MCP, {name}")
    return races.race(name, costs, field(costs), "`MCP_Geometric`", theirs)


def against_dijkstra3d(case: Case) -> Race:
    """It pays for the cell entered, whatever the step's length, and adds in `float32`."""
    name, costs = case
    ours = field(costs, "chessboard", cost_rule="enter")
    theirs = partial(dijkstra3d.distance_field, np.asfortranarray(costs), terrains.middle(costs))
    harness.agree(np.allclose(np.asarray(ours()), theirs(), 1e-4), f"dijkstra3d, {name}")
    return races.race(name, costs, ours, "dijkstra3d", theirs)


def against_smooth(name: str, ours: races.Work) -> list[str]:
    costs = terrains.smooth(terrains.PLANE)[1]
    return races.compare(name, costs.size, ours, field(costs))


def variants() -> list[list[str]]:
    costs = terrains.smooth(terrains.PLANE)[1]
    hundredth = float(np.quantile(np.asarray(field(costs)()), 0.01))
    walls = np.random.default_rng(1).random(costs.shape) < 0.15
    return [
        *(against_smooth(name, field(awkward)) for name, awkward in terrains.awkward()),
        against_smooth("`float64` costs", field(costs.astype(np.float64))),
        against_smooth("15% scattered walls", field(np.where(walls, np.inf, costs))),
        against_smooth("with nearest sources", field(costs, nearest=True)),
        against_smooth("with directions", field(costs, directions=True)),
        against_smooth("an isochrone round 1% of the cells", field(costs, max_distance=hundredth)),
    ]


def unit_vectors(latitudes: Array, longitudes: Array) -> Array:
    north, east = np.broadcast_arrays(np.radians(latitudes), np.radians(longitudes))
    return np.stack([np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)], -1)


def against_tree(name: str, sources: Array) -> Race:
    """The cells' points are made outside the timing. The tree has its fastest settings."""
    latitudes = 90 - 180 * (np.arange(GLOBE[0]) + 0.5) / GLOBE[0]
    longitudes = 360 * (np.arange(GLOBE[1]) + 0.5) / GLOBE[1] - 180
    points = unit_vectors(latitudes[:, None], longitudes)
    answers: dict[str, Array] = {}

    def ours() -> Array:
        coords = latitudes, longitudes
        answers["ours"] = fewest.distance(~sources, "geographic", threads=1, coords=coords)
        return answers["ours"]

    def theirs() -> None:
        tree = spatial.cKDTree(points[sources], 32, balanced_tree=False, compact_nodes=False)
        answers["theirs"] = 2 * EARTH * np.arcsin(tree.query(points)[0] / 2)

    case = f"{name}, {sources.sum():,} sources"
    found = races.race(case, sources, ours, "`cKDTree`", theirs, rounds=1)
    harness.agree(np.allclose(answers["ours"], answers["theirs"], 0, 1e-3), f"cKDTree, {name}")
    return found


def great_circles() -> list[Race]:
    land = shapes.blobs(GLOBE)[1] > 0
    coast = land & ~ndimage.binary_erosion(land, border_value=1)
    scattered = np.random.default_rng(1).random(GLOBE) < 0.01
    return [against_tree("the coasts of blobs", coast), against_tree("scattered", scattered)]


def run() -> None:
    kinds = (terrains.smooth, terrains.noise)
    planes = [*terrains.real(), *(make(terrains.PLANE) for make in kinds)]
    volumes = [make(terrains.VOLUME) for make in kinds]
    races.report("Cost fields", list(map(against_mcp, planes)))
    found = list(map(against_dijkstra3d, planes + volumes))
    races.report("Cost fields, by the cell entered", found)
    columns = ["costs or options", "ns a cell", "plain field, ns a cell", "times the plain field"]
    harness.table("Other cost fields", columns, variants())
    races.report("Great circles, 1800×3600", great_circles())
