"""`search` with a heuristic or costs, against an A* written by hand on `heapq`."""

import math
import random
import runpy
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from operator import getitem
from typing import Any

import fewest
from bench.harness import ROOT, agree, table, versus
from bench.races import best_times

Cell = tuple[int, int]
Tiles = tuple[int, ...]
RUSH_HOUR = ".FGG.. .FCCC. XXHAI. KKHAI. JDDLL. JBBEE."


@dataclass
class Problem:
    start: Any
    successors: Callable[[Any], Iterable[Any]]
    goal: Any
    heuristic: Callable[[Any], float] | None
    cost: Callable[[Any, Any], float] | None = None

    def by_fewest(self) -> float:
        path = fewest.search(
            self.start, self.successors, self.goal, heuristic=self.heuristic, cost=self.cost
        )
        return math.inf if path is None or path.cost is None else path.cost

    def by_hand(self) -> float:
        """The usual loop at its best: ties go to the state nearest the goal, as in `search`, no
        states are compared in the heap, and no function is called that the problem lacks."""
        successors, goal, heuristic, cost = self.successors, self.goal, self.heuristic, self.cost
        is_test = callable(goal)
        best: dict[Any, float] = {self.start: 0}
        parents = {self.start: None}
        heap: list[tuple[float, float, int, float, Any]] = [(0, 0, 0, 0, self.start)]
        known, never, pushes = best.get, math.inf, 0
        while heap:
            _, _, _, so_far, state = heappop(heap)
            if so_far > best[state]:
                continue
            if goal(state) if is_test else state == goal:
                path = [state]
                while (state := parents[state]) is not None:
                    path.append(state)
                return so_far
            for then in successors(state):
                total = so_far + (cost(state, then) if cost else 1)
                if total < known(then, never):
                    best[then] = total
                    parents[then] = state
                    left = heuristic(then) if heuristic else 0
                    pushes += 1
                    heappush(heap, (total + left, left, pushes, total, then))
        return never


def rush_hour() -> Problem:
    board = runpy.run_path(str(ROOT / "examples" / "rush_hour.py"))["Board"](RUSH_HOUR)
    return Problem(board.start, board.slides, board.is_solved, board.moves_needed)


def sliding_tiles(side: int, shuffles: int) -> Problem:
    places = range(side * side)
    apart = [
        [abs(a // side - b // side) + abs(a % side - b % side) for b in places] for a in places
    ]
    beside = [[b for b in places if apart[a][b] == 1] for a in places]
    from_home = [[0, *row[1:]] for row in apart]  # the blank, 0, does not count

    def slides(tiles: Tiles) -> Iterator[Tiles]:
        blank = tiles.index(0)
        for place in beside[blank]:
            moved = list(tiles)
            moved[blank], moved[place] = moved[place], 0
            yield tuple(moved)

    rng = random.Random(1)
    start = goal = tuple(places)
    for _ in range(shuffles):
        start = rng.choice(list(slides(start)))
    return Problem(start, slides, goal, lambda tiles: sum(map(getitem, from_home, tiles)))


def weighted_grid(side: int, draw: Callable[[random.Random], float], guided: bool) -> Problem:
    """A move costs what the cell entered does, which is at least 1."""
    rng = random.Random(1)
    costs = {(x, y): draw(rng) for x in range(side) for y in range(side)}

    def beside(cell: Cell) -> list[Cell]:
        x, y = cell
        return [c for c in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if c in costs]

    def taxicab(cell: Cell) -> int:
        return 2 * (side - 1) - cell[0] - cell[1]

    goal = (side - 1, side - 1)
    return Problem((0, 0), beside, goal, taxicab if guided else None, lambda _, then: costs[then])


def problems() -> Iterator[tuple[str, Problem]]:
    yield "Rush Hour, by blocking cars", rush_hour()
    yield "8-puzzle, by Manhattan distance", sliding_tiles(3, 1000)
    yield "15-puzzle, by Manhattan distance", sliding_tiles(4, 200)
    yield "300×300 grid, integer costs", weighted_grid(300, lambda rng: rng.randint(1, 9), True)
    yield "300×300 grid, float costs", weighted_grid(300, lambda rng: rng.uniform(1, 9), True)
    yield "the same, no heuristic", weighted_grid(300, lambda rng: rng.uniform(1, 9), False)
    yield "5×5 grid, integer costs", weighted_grid(5, lambda rng: rng.randint(1, 9), True)


def rows() -> Iterator[list[str]]:
    for name, problem in problems():
        answer = problem.by_fewest()
        agree(answer < math.inf and math.isclose(answer, problem.by_hand()), name)
        ours, peer = best_times(problem.by_fewest, problem.by_hand, rounds=7)
        yield [name, f"{answer:g}", *versus(ours, peer)]


def run() -> None:
    columns = ["problem", "least cost", "`search`", "a `heapq` A*", "faster by"]
    table("Heuristics and costs from Python", columns, rows())
