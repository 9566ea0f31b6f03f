"""Routes over costs, and on a prepared map, against pyastar2d and tcod.

Both peers pay for the cell entered, and cut corners. A diagonal step costs pyastar2d no more than a
straight one, so the metrics are taxicab and chessboard.
"""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import pyastar2d
import tcod.path

import fewest
from bench import harness, races, terrains
from bench.shapes import Array
from fewest._arrays import Cell, Metric

METRICS: tuple[Metric, ...] = ("taxicab", "chessboard")
TRIPS = {
    "corner to corner": ((0, 0), (2047, 2047)),
    "half way across": ((500, 500), (1500, 1100)),
    "200 cells": ((900, 900), (1000, 1100)),
    "20 cells": ((900, 900), (910, 920)),
}
PAIRS = 1000


def by_pyastar(costs: Array, start: Cell, goal: Cell, metric: Metric) -> Array:
    return np.asarray(pyastar2d.astar_path(costs, start, goal, metric != "taxicab"))


def by_tcod(wholes: Array, start: Cell, goal: Cell, metric: Metric) -> Array:
    graph = tcod.path.SimpleGraph(cost=wholes, cardinal=1, diagonal=int(metric != "taxicab"))
    finder = tcod.path.Pathfinder(graph)
    finder.add_root(start)
    return finder.path_to(goal)


def cost_row(costs: Array, ends: tuple[Cell, Cell], metric: Metric) -> list[str]:
    """tcod takes whole costs, so all get those."""
    ours = partial(
        fewest.route, None, *ends, metric, cost=costs, cost_rule="enter", cut_corners=True
    )
    peers = [
        partial(by_pyastar, costs, *ends, metric),
        partial(by_tcod, costs.astype(np.uint8), *ends, metric),
    ]
    found = ours()
    for peer in peers:
        harness.agree(found and found.cost == costs[tuple(peer()[1:].T)].sum(), "a route's cost")
    own, *theirs = races.best_times(ours, *peers)
    return [*map(harness.duration, (own, *theirs)), harness.ratio(min(theirs) / own)]


def cost_rows() -> Iterator[list[str]]:
    for name, costs in (terrains.smooth(terrains.PLANE), terrains.noise(terrains.PLANE)):
        for trip, ends in TRIPS.items():
            for metric in METRICS:
                case = f"{name.partition(',')[0]}, {trip}, {metric}"
                yield [case, *cost_row(costs.round(), ends, metric)]


def map_row(walls: Array, pairs: Sequence[tuple[Cell, Cell]], metric: Metric) -> list[str]:
    """Times for a pair. The first call of `routes` makes the map's tables, and that is counted."""
    weights = np.where(walls, np.inf, 1).astype(np.float32)
    ready = partial(fewest.Map, walls, metric, cut_corners=metric == "chessboard", threads=1)
    starts, goals = zip(*pairs, strict=True)
    grid = ready()
    moves: dict[str, list[int]] = {}

    def one_by_one() -> None:
        moves["route"] = [found.moves for found in map(grid.route, starts, goals) if found]

    def together() -> None:
        moves["routes"] = [each.moves for each in ready().routes(starts, goals, threads=1) if each]

    def theirs() -> None:
        moves["peer"] = [len(by_pyastar(weights, *pair, metric)) - 1 for pair in pairs]

    lengths = partial(grid.lengths, starts, goals, threads=1)
    times = races.best_times(one_by_one, together, lengths, theirs, rounds=1)
    harness.agree(moves["route"] == moves["routes"], f"routes, {metric}")
    harness.agree(metric == "octile" or moves["route"] == moves["peer"], f"pyastar2d, {metric}")
    route, routes, length, peer = (harness.duration(time / len(pairs)) for time in times)
    ratios = [harness.ratio(times[3] / time) for time in times[:2]]
    return [metric, peer, route, routes, length, *ratios]


def map_rows() -> Iterator[list[str]]:
    """The peer's chessboard routes stand beside our octile ones, which are harder."""
    if terrains.WAREHOUSE.exists():
        walls = terrains.warehouse()
        ends = np.random.default_rng(1).choice(np.argwhere(~walls), (PAIRS, 2)).tolist()
        pairs = [(tuple(start), tuple(goal)) for start, goal in ends]
        metrics: tuple[Metric, ...] = (*METRICS, "octile")
        yield from (map_row(walls, pairs, metric) for metric in metrics)


def run() -> None:
    calls = ["`Map.route`", "`Map.routes`", "`Map.lengths`"]
    columns = ["metric", "pyastar2d", *calls, "`route` faster by", "`routes` faster by"]
    harness.table(f"A pair of {PAIRS:,} on the warehouse map", columns, map_rows())
    columns = ["costs, trip, metric", "fewest", "pyastar2d", "tcod", "faster by"]
    harness.table("One route over costs, 2048²", columns, cost_rows())
