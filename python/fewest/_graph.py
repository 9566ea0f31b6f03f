"""Every best path of a search over Python's states."""

import graphlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic

from fewest._path import State


@dataclass
class BestPaths(Generic[State]):
    """The DAG of best paths. Each state but the goals has its successors that lead on to a goal."""

    starts: list[State]
    onward: dict[State, list[State]]
    count: int

    def paths(self) -> Iterator[list[State]]:
        path: list[State] = []
        choices = [iter(self.starts)]
        while choices:
            for state in choices[-1]:
                path[len(choices) - 1 :] = [state]
                if state in self.onward:
                    choices.append(iter(self.onward[state]))
                    break
                yield path.copy()
            else:
                choices.pop()

    def edges(self) -> list[tuple[State, State]]:
        edges: list[tuple[State, State]] = []
        queue, seen = self.starts.copy(), set(self.starts)
        for state in queue:
            for then in self.onward.get(state, ()):
                edges.append((state, then))
                if then not in seen:
                    seen.add(then)
                    queue.append(then)
        return edges


def through_layers(
    layers: list[list[State]], successors: Callable[[State], Iterable[State]]
) -> BestPaths[State]:
    """The paths that take one state from each layer."""
    onward: dict[State, list[State]] = {}
    ways = dict.fromkeys(layers[-1], 1)
    for layer in reversed(layers[:-1]):
        links = {
            state: useful
            for state in layer
            if (useful := [then for then in dict.fromkeys(successors(state)) if then in ways])
        }
        ways = {state: sum(map(ways.__getitem__, links[state])) for state in links}
        onward.update(links)
    return BestPaths(list(ways), onward, sum(ways.values()))


def _leading_to(goals: list[State], moves: dict[State, list[State]]) -> set[State]:
    before: dict[State, list[State]] = {}
    for state, successors in moves.items():
        for then in successors:
            before.setdefault(then, []).append(state)
    queue, useful = goals.copy(), set(goals)
    for then in queue:
        fresh = [state for state in before.get(then, ()) if state not in useful]
        useful.update(fresh)
        queue += fresh
    return useful


def along_moves(
    starts: Iterable[State], moves: dict[State, list[State]], goals: list[State]
) -> BestPaths[State]:
    """The paths from the starts to the goals, given the moves that reach states at least cost."""
    useful = _leading_to(goals, moves)
    onward = {
        state: [then for then in successors if then in useful]
        for state, successors in moves.items()
        if state in useful
    }
    ways = dict.fromkeys(goals, 1)
    try:
        order = list(graphlib.TopologicalSorter(onward).static_order())
    except graphlib.CycleError as error:
        raise ValueError(
            "the best paths cannot be counted or listed, since they can go round a loop "
            f"that costs nothing, at {error.args[1][0]!r}"
        ) from None
    for state in order:
        if state in onward:
            ways[state] = sum(map(ways.__getitem__, onward[state]))
    first = [state for state in starts if state in useful]
    return BestPaths(first, onward, sum(map(ways.__getitem__, first)))
