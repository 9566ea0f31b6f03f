"""`search` with a heuristic or costs. The loop itself is extension/a_star.c."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic

from fewest import _core
from fewest._errors import LimitError, RangeError
from fewest._graph import BestPaths, along_moves
from fewest._limits import AT_GOAL, EXHAUSTED, TOO_LATE, SearchLimits
from fewest._path import Path, State, Stats

_EXACT_INTEGERS = 2**53  # the loop adds doubles
_ROUNDING = 1e-6  # a heuristic in floats may pass a whole number of moves by this much


def _checked_cost(total: float, is_whole: bool) -> float:
    if is_whole and total >= _EXACT_INTEGERS:
        raise RangeError("integer costs are exact only while they add up to less than 2**53")
    if total == math.inf:
        raise RangeError("the costs add up to more than a float holds")
    return int(total) if is_whole else total


@dataclass
class AStar(Generic[State]):
    """One search. Without a heuristic it is Dijkstra's algorithm."""

    starts: Iterable[State]
    successors: Callable[[State], Iterable[State]]
    ends: dict[State, Any] | Callable[[State], object]
    heuristic: Callable[[State], float] | None
    cost: Callable[[State, State], float] | None
    limits: SearchLimits

    def run(self, count: bool, all: bool, stats: bool) -> Path[State] | None:
        limits = self.limits
        costs: dict[State, float] = {}
        goals: list[State] = []
        most_cost = math.inf if self.cost is not None else limits.moves + _ROUNDING
        verdict, bound, visited, (states, total, is_whole) = _core.a_star(
            None,
            (self.starts, self.successors, self.ends, self.heuristic, self.cost),
            (limits.states, most_cost, limits.seconds_left()),
            costs if count or all else None,
            goals,
        )
        if verdict == EXHAUSTED:
            return None
        if verdict != AT_GOAL:
            raise self._stopped(verdict, total if goals else bound)
        cost = _checked_cost(total, is_whole)
        path = Path(len(states) - 1, states)
        if count or all:
            graph = self._every_path(costs, goals, total)
            first = next(graph.paths())
            path = Path(len(first) - 1, first, graph.count if count else None)
            path._graph = graph if all else None
        if stats:
            method = "Dijkstra's algorithm" if self.heuristic is None else "A*"
            path.stats = Stats(f"{method} from the start", visited, [])
        path.cost = cost
        return path

    def _stopped(self, verdict: int, bound: float) -> LimitError:
        """A bound on the cost says nothing about the moves, unless each costs 1."""
        moves = math.ceil(bound - _ROUNDING) if self.cost is None else 0
        error = self.limits.error(verdict, moves)
        if self.cost is not None:
            error.cost_at_least = bound
        return error

    def _every_path(
        self, costs: dict[State, float], goals: list[State], best: float
    ) -> BestPaths[State]:
        successors = self.limits.timed(self.successors, self._stopped(TOO_LATE, best))
        cost = self.cost

        def best_moves(state: State) -> list[State]:
            return [
                then
                for then in dict.fromkeys(successors(state))
                if then in costs
                and costs[state] + (1 if cost is None else float(cost(state, then))) == costs[then]
                and then not in (state,)  # a move that goes nowhere makes no other path
            ]

        ends = dict.fromkeys(goals)
        least = min(costs[goal] for goal in ends)
        moves = {state: best_moves(state) for state in costs if state not in ends}
        graph = along_moves(self.starts, moves, [goal for goal in ends if costs[goal] == least])
        if graph.count == 0:
            raise ValueError("successors or cost changed its answer, or heuristic overestimates")
        return graph
