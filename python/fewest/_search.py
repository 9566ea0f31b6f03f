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
    """Many starts or many goals for `search`, or goals for `route`: a tuple might be one state."""

    def __init__(self, states: Iterable[State]) -> None:
        self.states = tuple(states)

    def __repr__(self) -> str:
        return f"AnyOf({list(self.states)})"


def _roots(ends: State | AnyOf[State]) -> dict[State, Any]:
    """A new table from visited states to their parents, holding only the starts or goals."""
    if isinstance(ends, AnyOf):
        return dict.fromkeys(ends.states, _NO_PARENT)
    try:
        return {ends: _NO_PARENT}
    except TypeError as error:
        if type(ends).__hash__ is None:
            raise TypeError(f"{error}; for many starts or goals, give AnyOf(states)") from None
        raise


def _path_back(parents: dict[State, Any], state: Any) -> list[State]:
    """The states from a visited one back to the start or goal that it was reached from."""
    states = []
    while state is not _NO_PARENT:
        states.append(state)
        state = parents[state]
    return states


def _too_many(max_states: int, at_least: int) -> LimitError:
    return LimitError(f"more than {max_states} states were reached; raise max_states", at_least)


def _plain_bfs(
    start: State | AnyOf[State],
    successors: Moves[State],
    goal: State | AnyOf[State] | Test[State],
    max_states: int,
) -> Path[State] | None:
    """Search with a single queue, for when no option needs the layers kept apart."""
    parents = _roots(start)
    ends: Any = goal if callable(goal) else _roots(goal)
    queue = list(parents)
    for state in queue:
        if goal(state) if callable(goal) else state in ends:
            return Path(0, [state])
    if ends == {}:
        return None
    if not _core.expand_layer(None, queue, queue, successors, parents, ends, max_states):
        return None
    states = _path_back(parents, queue[-1])[::-1]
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
        self.layers.append([])
        frontier, layer = self.layers[-2:]
        return _core.expand_layer(None, frontier, layer, self.moves, self.parents, ends, most)


class _LayeredSearch(Generic[State]):
    """Bidirectional search. Until the sides meet, every path is longer than their depths together.
    So each state at which a new layer meets the other side lies on a shortest path."""

    def __init__(
        self,
        start: State | AnyOf[State],
        successors: Moves[State],
        goal: State | AnyOf[State] | Test[State],
        predecessors: Moves[State] | None,
    ) -> None:
        self.forward = _Side(start, successors)
        self.test = goal if callable(goal) else None
        if callable(goal) and predecessors is not None:
            raise TypeError(
                "a search with predecessors needs goal states to start from, not a test"
            )
        self.backward: _Side[State] = _Side(AnyOf(()) if callable(goal) else goal, predecessors)
        self.moves = 0
        self.record = [("forward", 0, len(self.forward.parents))]

    def _cheaper_side_first(self) -> tuple[_Side[State], _Side[State]]:
        forward, backward = self.forward, self.backward
        if backward.moves is not None and len(backward.layers[-1]) < len(forward.layers[-1]):
            return backward, forward
        return forward, backward

    def _ends_in(self, layer: list[State], other: _Side[State]) -> list[State]:
        """Avoids `filter`, which would end silently if the test raised StopIteration."""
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
        onward = [] if self.test else _path_back(self.backward.parents, state)[1:]
        return _path_back(self.forward.parents, state)[::-1] + onward

    def layers_through(self, meeting: list[State]) -> list[list[State]]:
        return [*self.forward.layers[:-1], meeting, *reversed(self.backward.layers[:-1])]

    def stats(self) -> Stats:
        method = "from the start" if self.backward.moves is None else "from both ends"
        visited = self.forward.visited() + self.backward.visited()
        return Stats(f"breadth-first search {method}", visited, self.record)


def _answer(
    bfs: _LayeredSearch[State],
    meeting: list[State],
    successors: Moves[State],
    count: bool,
    all: bool,
    stats: bool,
) -> Path[State]:
    path = Path(bfs.moves, bfs.path_through(meeting[0]), stats=bfs.stats() if stats else None)
    if count or all:
        graph = LayeredGraph(bfs.layers_through(meeting), successors)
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
        path = _plain_bfs(start, successors, goal, most)
    else:
        bound = sys.maxsize if max_moves is None else whole("max_moves", max_moves, 0)
        bfs = _LayeredSearch(start, successors, goal, predecessors)
        meeting = bfs.meet(bound, most, count or all)
        path = _answer(bfs, meeting, successors, count, all, stats) if meeting else None
    if path is None and required:
        raise no_path()
    return path
