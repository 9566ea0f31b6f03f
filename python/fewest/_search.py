"""Breadth-first search over any hashable states."""

import sys
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Generic, TypeVar

from fewest import _core
from fewest._arguments import whole
from fewest._errors import LimitError
from fewest._graph import LayeredGraph
from fewest._path import Path, Stats, no_path, too_far

State = TypeVar("State", bound=Hashable)
Moves = Callable[[State], Iterable[State]]
Test = Callable[[State], object]
_NO_PARENT = object()


class AnyOf(Generic[State]):
    """Many starts or many goals for `search`, where a tuple or a set might itself be a state."""

    def __init__(self, states: Iterable[State]) -> None:
        self.states = tuple(states)

    def __repr__(self) -> str:
        return f"AnyOf({list(self.states)})"


def _roots(ends: State | AnyOf[State]) -> dict[State, Any]:
    """A table of visited states and their parents, with only the ends in it."""
    if isinstance(ends, AnyOf):
        return dict.fromkeys(ends.states, _NO_PARENT)
    try:
        return {ends: _NO_PARENT}
    except TypeError as error:
        if type(ends).__hash__ is None:
            raise TypeError(f"{error}; for many starts or goals, give AnyOf(states)") from None
        raise


def _trail(parents: dict[State, Any], state: Any) -> list[State]:
    """The way from a visited state back to its end."""
    states = []
    while state is not _NO_PARENT:
        states.append(state)
        state = parents[state]
    return states


def _too_many(max_states: int, at_least: int) -> LimitError:
    return LimitError(f"more than {max_states} states were reached; raise max_states", at_least)


def _by_queue(
    start: State | AnyOf[State],
    successors: Moves[State],
    goal: State | AnyOf[State] | Test[State],
    max_states: int,
) -> Path[State] | None:
    """Where nothing needs layers, one list is both the frontier and what grows from it."""
    parents = _roots(start)
    ends: Any = goal if callable(goal) else _roots(goal)
    queue = list(parents)
    for state in queue:
        if goal(state) if callable(goal) else state in ends:
            return Path(0, [state])
    if ends == {} or not _core.grow(None, queue, queue, successors, parents, ends, max_states):
        return None
    states = _trail(parents, queue[-1])[::-1]
    if len(parents) > max_states:
        raise _too_many(max_states, len(states) - 1)
    return Path(len(states) - 1, states)


class _Side(Generic[State]):
    """The layers grown from one end."""

    def __init__(self, ends: State | AnyOf[State], moves: Moves[State] | None) -> None:
        self.moves = moves
        self.parents = _roots(ends)
        self.layers = [list(self.parents)]

    def visited(self) -> int:
        """Goals that are only looked for, and not grown from, do not count."""
        return 0 if self.moves is None else len(self.parents)

    def grow(self, ends: dict[State, Any] | Test[State] | None, most: int) -> bool:
        """Adds a layer, and says whether it was cut short: by one of `ends`, or by `most`."""
        frontier = self.layers[-1]
        self.layers.append([])
        return _core.grow(None, frontier, self.layers[-1], self.moves, self.parents, ends, most)


class _Search(Generic[State]):
    """Until the sides meet, every path is longer than their depths together. So each state at
    which a new layer meets the other side lies on a shortest path."""

    def __init__(self, forward: _Side[State], backward: _Side[State], test: Test[State] | None):
        self.forward, self.backward, self.test = forward, backward, test
        self.moves = 0
        self.record = [("forward", 0, len(forward.parents))]

    def _cheaper_side_first(self) -> tuple[_Side[State], _Side[State]]:
        forward, backward = self.forward, self.backward
        if backward.moves is not None and len(backward.layers[-1]) < len(forward.layers[-1]):
            return backward, forward
        return forward, backward

    def _ends_in(self, layer: list[State], other: _Side[State]) -> list[State]:
        """Not `filter`, which would take a StopIteration from the test for the layer's end."""
        is_end = self.test or other.parents.__contains__
        return [state for state in layer if is_end(state)]

    def meet(self, max_moves: int, max_states: int, whole_layers: bool) -> list[State]:
        """The states at which the sides meet: all of them, or the first; none if they cannot."""
        side, other = self.forward, self.backward
        meeting = self._ends_in(side.layers[0], other)
        while not meeting and side.layers[-1] and (self.test or other.layers[-1]):
            if self.moves == max_moves:
                raise too_far(max_moves, max_moves + 1)
            side, other = self._cheaper_side_first()
            ends = None if whole_layers else self.test or other.parents
            stopped = side.grow(ends, max_states - other.visited())
            self.moves += 1
            if stopped and side.visited() + other.visited() > max_states:
                raise _too_many(max_states, self.moves)
            layer = side.layers[-1]
            name = "forward" if side is self.forward else "backward"
            self.record.append((name, len(side.layers) - 1, len(layer)))
            if whole_layers:
                meeting = self._ends_in(layer, other)
            elif stopped:
                meeting = layer[-1:]
        return meeting

    def path_through(self, state: State) -> list[State]:
        onward = [] if self.test else _trail(self.backward.parents, state)[1:]
        return _trail(self.forward.parents, state)[::-1] + onward

    def layers_through(self, meeting: list[State]) -> list[list[State]]:
        return [*self.forward.layers[:-1], meeting, *reversed(self.backward.layers[:-1])]

    def stats(self) -> Stats:
        method = "from the start" if self.backward.moves is None else "from both ends"
        visited = self.forward.visited() + self.backward.visited()
        return Stats(f"breadth-first search {method}", visited, self.record)


def _prepare(
    start: State | AnyOf[State],
    successors: Moves[State],
    goal: State | AnyOf[State] | Test[State],
    predecessors: Moves[State] | None,
) -> _Search[State]:
    forward = _Side(start, successors)
    if not callable(goal):
        return _Search(forward, _Side(goal, predecessors), None)
    if predecessors is None:
        return _Search(forward, _Side(AnyOf(()), None), goal)
    raise TypeError("a search with predecessors needs goal states to start from, not a test")


def _answer(
    work: _Search[State],
    meeting: list[State],
    successors: Moves[State],
    count: bool,
    all: bool,
    stats: bool,
) -> Path[State]:
    path = Path(work.moves, work.path_through(meeting[0]), stats=work.stats() if stats else None)
    if count or all:
        graph = LayeredGraph(work.layers_through(meeting), successors)
        if graph.count == 0:
            raise ValueError("successors changed its answer, or disagrees with predecessors")
        path.count, path._graph = graph.count if count else None, graph if all else None
    return path


def search(
    start: State | AnyOf[State],
    successors: Moves[State],
    goal: State | AnyOf[State] | Test[State],
    *,
    predecessors: Moves[State] | None = None,
    count: bool = False,
    all: bool = False,
    stats: bool = False,
    required: bool = False,
    max_moves: int | None = None,
    max_states: int | None = None,
) -> Path[State] | None:
    """The fewest moves from a start to a goal, among any hashable states; None if there is no way.

    >>> search(1, lambda n: (n + 1, n * 2), 10)
    Path(moves=4, states=[1, 2, 4, 5, 10])
    >>> search(AnyOf([3, 20]), lambda n: (n + 1, n * 2), lambda n: n % 7 == 0).states
    [20, 21]

    Args:
        start: A state, or `AnyOf(states)`.
        successors: Gives the states one move on from a state, the same each time.
        goal: A state, `AnyOf(states)`, or a function that is true of the goals.
        predecessors: Gives the states one move before a state, and so lets the search meet in the
            middle. If every move can be undone, pass `successors` again.
        count, all, stats, required, max_moves: See `SearchOptions`.
        max_states: Raise LimitError rather than hold more states than this.
    """
    if not callable(successors) or not (predecessors is None or callable(predecessors)):
        raise TypeError("successors and predecessors must be functions of a state")
    most = sys.maxsize if max_states is None else whole("max_states", max_states, 1)
    if predecessors is None and max_moves is None and not (count or all or stats):
        path = _by_queue(start, successors, goal, most)
    else:
        bound = sys.maxsize if max_moves is None else whole("max_moves", max_moves, 0)
        work = _prepare(start, successors, goal, predecessors)
        meeting = work.meet(bound, most, count or all)
        path = _answer(work, meeting, successors, count, all, stats) if meeting else None
    if path is None and required:
        raise no_path()
    return path
