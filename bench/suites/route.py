"""Walking distance against tcod and scikit-image, and scenario files against a plain A*."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import tcod.path
from scipy import sparse
from skimage import graph

from bench import harness
from fewest import distance
from fewest._arrays import Array, Metric

SIDES = (1024, 4096)
MAPS = harness.DATA / "maps"
TCOD_STEPS: dict[Metric, tuple[int, int]] = {
    "taxicab": (1, 0),
    "chessboard": (1, 1),
    "octile": (70, 99),
}
LARGE = 1 << 22  # cells, from which a peer is timed once


def open_map(*shape: int) -> Array:
    """Scattered blocks, which cover about a fifth of it."""
    random = np.random.default_rng(1)
    walls = np.zeros(shape, np.uint8)
    for _ in range(walls.size // 4 // 24 ** len(shape)):
        corner, sizes = random.integers(shape), random.integers(8, 40, len(shape))
        walls[tuple(map(slice, corner, corner + sizes))] = 1
    return walls


def maze(side: int) -> Array:
    """Corridors one cell wide, dug depth first: long, winding, and without a loop."""
    rooms = side // 2
    names = np.random.default_rng(1).permutation(rooms * rooms).reshape(rooms, rooms)
    ones = np.concatenate([names[:, 1:].ravel(), names[1:].ravel()])
    others = np.concatenate([names[:, :-1].ravel(), names[:-1].ravel()])
    doors = sparse.csr_array((np.ones(ones.size), (ones, others)), shape=(names.size,) * 2)
    parents = sparse.csgraph.depth_first_order(doors + doors.T, 0)[1][names]
    walls = np.ones((side, side), np.uint8)
    walls[::2, ::2] = 0
    walls[::2, 1:-1:2] = (parents[:, 1:] != names[:, :-1]) & (parents[:, :-1] != names[:, 1:])
    walls[1:-1:2, ::2] = (parents[1:] != names[:-1]) & (parents[:-1] != names[1:])
    return walls


def published(*names: str) -> Iterator[tuple[str, Array]]:
    for name in names:
        if (path := MAPS / f"{name}.map").exists():
            rows = [list(row) for row in path.read_text().splitlines()[4:] if row]
            yield name, np.isin(rows, list(".GS"), invert=True).view(np.uint8)


def open_maps() -> Iterator[tuple[str, Array]]:
    yield from ((f"blocks {side}²", open_map(side, side)) for side in SIDES)
    yield "blocks 256³", open_map(256, 256, 256)
    yield from published("Berlin_0_256", "8room_000")


def mazes() -> Iterator[tuple[str, Array]]:
    yield from ((f"maze {side}²", maze(side)) for side in SIDES)
    yield from published("maze512-1-0")


def tcod_walk(walls: Array, source: tuple[int, ...], metric: Metric) -> Callable[[], Array]:
    costs = (walls == 0).view(np.uint8)

    def walk() -> Array:
        out = np.full(walls.shape, np.iinfo(np.int32).max, np.int32)
        out[source] = 0
        return tcod.path.dijkstra2d(out, costs, *TCOD_STEPS[metric], out=out)

    return walk


def mcp_walk(walls: Array, source: tuple[int, ...], metric: Metric) -> Callable[[], Array]:
    """Its graph is built outside the timing, since it can be used again."""
    kind = graph.MCP_Geometric if metric == "octile" else graph.MCP
    finder = kind(np.where(walls, -1.0, 1.0), fully_connected=metric != "taxicab")
    return lambda: finder.find_costs([source])[0]


def timed(walk: Callable[[], Array], cells: int) -> tuple[float, Array]:
    answers: dict[str, Array] = {}
    seconds = harness.best_time(lambda: answers.update(last=walk()), 0, 1 if cells >= LARGE else 3)
    return seconds, answers["last"]


def race(walls: Array, metric: Metric) -> tuple[float, float | None, float]:
    """Seconds for fewest, tcod and MCP, from the middle open cell. The peers cut corners."""
    floor = np.flatnonzero(walls == 0)
    near_middle = floor[np.searchsorted(floor, (walls.size + walls.shape[-1]) // 2)]
    source = tuple(map(int, np.unravel_index(near_middle, walls.shape)))
    grid = np.ones_like(walls)
    grid[source] = 0
    walk = partial(distance, grid, metric, walls, threads=1, cut_corners=True)
    ours, out = harness.best_time(walk, 0.1), walk()
    field = np.where(out == np.iinfo(np.uint32).max, np.inf, out)
    mcp, costs = timed(mcp_walk(walls, source, metric), walls.size)
    harness.agree(np.allclose(costs - (metric != "octile"), field, 1e-9), f"MCP, {metric}")
    if walls.ndim > 2:
        return ours, None, mcp
    tcod_time, costs = timed(tcod_walk(walls, source, metric), walls.size)
    costs = np.where(costs == np.iinfo(np.int32).max, np.inf, costs / TCOD_STEPS[metric][0])
    harness.agree(np.allclose(costs, field, 1e-4 * (metric == "octile")), f"tcod, {metric}")
    return ours, tcod_time, mcp


def metrics_for(walls: Array) -> tuple[Metric, ...]:
    """Fewer on large grids, where the peers need seconds for each."""
    if walls.ndim > 2:
        return ("taxicab",)
    return ("taxicab", "octile") if walls.size >= LARGE else tuple(TCOD_STEPS)


def walking_rows(grids: Iterator[tuple[str, Array]]) -> Iterator[list[str]]:
    ratios = []
    for name, walls in grids:
        for metric in metrics_for(walls):
            ours, *peers = race(walls, metric)
            ratios.append(min(filter(None, peers)) / ours)
            times = [harness.duration(time) if time else "" for time in (ours, *peers)]
            yield [f"{name}, {metric}", *times, harness.ratio(ratios[-1])]
    yield harness.mean_row(5, ratios)


def scenario_rows() -> Iterator[list[str]]:
    ratios = []
    for grid in sorted(MAPS.glob("*.map")):
        for scenarios in sorted(MAPS.glob(f"{grid.stem}*.scen")):
            found = harness.program("scenarios", grid, scenarios)
            ratios.append(found["peer"] / found["ours"])
            yield [grid.stem, found["count"], *harness.versus(found["ours"], found["peer"])]
    if ratios:
        yield harness.mean_row(5, ratios)


def run() -> None:
    columns = ["grid, metric", "fewest", "tcod", "scikit-image", "faster by"]
    harness.table("Walking distance on open maps", columns, walking_rows(open_maps()))
    harness.table("Walking distance in mazes", columns, walking_rows(mazes()))
    columns = ["map", "scenarios", "fewest", "plain A*", "faster by"]
    harness.table("Scenario files", columns, scenario_rows())
