"""Search over any hashable states: breadth first, or by A* where it has a heuristic or costs."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Generic, TypeVar

from fewest import _core
from fewest._a_star import AStar
from fewest._graph import through_layers
from fewest._limits import AT_GOAL, EXHAUSTED, NO_LIMITS, TOO_FAR, TOO_LATE, SearchLimits
from fewest._path import Path, Stats, no_path

State = TypeVar("State", bound=Hashable)
Moves = Callable[[State], Iterable[State]]
Test = Callable[[State], object]
_NO_PARENT = object()


class AnyOf(Generic[State]):
    """Several starts or goals for `search`, or several goals for `route`.

    A plain tuple will not do, because a tuple may itself be one state.
    """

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


def _plain_bfs(
    start: State | AnyOf[State],
    successors: Moves[State],
    goal: State | AnyOf[State] | Test[State],
    limits: SearchLimits,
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
    most, seconds = limits.states, limits.seconds
    verdict = _core.expand_layer(None, queue, queue, successors, parents, ends, most, seconds)
    if verdict == EXHAUSTED:
        return None
    states = _path_back(parents, queue[-1])[::-1]
    if verdict != AT_GOAL:
        raise limits.error(verdict, len(states) - 1)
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

    def grow(self, ends: dict[State, Any] | Test[State] | None, most: int, seconds: float) -> int:
        """Adds a layer, and says what cut it short, if anything: one of `ends`, or a limit."""
        self.layers.append([])
        frontier, layer = self.layers[-2:]
        return _core.expand_layer(
            None, frontier, layer, self.moves, self.parents, ends, most, seconds
        )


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

    def meet(self, limits: SearchLimits, whole_layers: bool) -> list[State]:
        """The states at which the sides meet: all of them, or the first; none if they cannot."""
        side, other = self.forward, self.backward
        meeting = self._ends_in(side.layers[0], other)
        while not meeting and side.layers[-1] and (self.test or other.layers[-1]):
            if self.moves == limits.moves:
                raise limits.error(TOO_FAR, self.moves + 1)
            side, other = self._cheaper_side_first()
            ends = None if whole_layers else self.test or other.parents
            verdict = side.grow(ends, limits.states - other.visited(), limits.seconds_left())
            self.moves += 1
            if verdict not in (EXHAUSTED, AT_GOAL):
                raise limits.error(verdict, self.moves)
            layer = side.layers[-1]
            name = "forward" if side is self.forward else "backward"
            self.record.append((name, len(side.layers) - 1, len(layer)))
            if whole_layers:
                meeting = self._ends_in(layer, other)
            elif verdict == AT_GOAL:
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
    limits: SearchLimits,
    count: bool,
    all: bool,
    stats: bool,
) -> Path[State]:
    path = Path(bfs.moves, bfs.path_through(meeting[0]), stats=bfs.stats() if stats else None)
    if count or all:
        timed = limits.timed(successors, limits.error(TOO_LATE, bfs.moves))
        graph = through_layers(bfs.layers_through(meeting), timed)
        if graph.count == 0:
            raise ValueError("successors changed its answer, or disagrees with predecessors")
        path.count, path._graph = graph.count if count else None, graph if all else None
    return path


def _check_guides(heuristic: object, cost: object, max_moves: int | None) -> None:
    if not (heuristic is None or callable(heuristic)):
        raise TypeError(f"heuristic must be a function of a state, not {heuristic!r}")
    if not (cost is None or callable(cost)):
        raise TypeError(f"cost must be a function of a state and the next, not {cost!r}")
    if cost is not None and max_moves is not None:
        raise ValueError("max_moves cannot bound a search with costs; use max_states or time_limit")


def search(
    start: State | AnyOf[State],
    successors: Moves[State],
    goal: State | AnyOf[State] | Test[State],
    *,
    predecessors: Moves[State] | None = None,
    heuristic: Callable[[State], float] | None = None,
    cost: Callable[[State, State], float] | None = None,
    count: bool = False,
    all: bool = False,
    stats: bool = False,
    required: bool = False,
    max_moves: int | None = None,
    max_states: int | None = None,
    time_limit: float | None = None,
) -> Path[State] | None:
    """The fewest moves from a start to a goal, among any hashable states; None if there is no way.

    >>> search(1, lambda n: (n + 1, n * 2), 10)
    Path(moves=4, states=[1, 2, 4, 5, 10])
    >>> search(AnyOf([3, 20]), lambda n: (n + 1, n * 2), lambda n: n % 7 == 0).states
    [20, 21]
    >>> path = search(1, lambda n: (n + 1, n * 2), 10, cost=lambda n, then: (then - n) ** 2)
    >>> path.moves, path.cost
    (9, 9)

    Args:
        start: A state, or `AnyOf(states)`.
        successors: Gives the states one move on from a state, the same each time.
        goal: A state, `AnyOf(states)`, or a function that is true of the goals.
        predecessors: Gives the states one move before a state, and so lets the search meet in the
            middle. If every move can be undone, pass `successors` again.
        heuristic: Estimates the moves, or the cost, from a state to the nearest goal, and makes the
            search A*. It must never overestimate, but need not be consistent. It may return
            `math.inf` if there is no way.
        cost: Gives the cost of the move from one state to the next: 0 or more, or `math.inf` if
            it cannot be made. The path is then a cheapest one, and its `cost` is the sum. With
            this or `heuristic`, `predecessors` is not used, and of several best paths the first
            is given only with `count` or `all`.
        count, all, stats, required, max_moves: See `SearchOptions`.
        max_states: Raise LimitError rather than hold more states than this.
        time_limit: Raise LimitError rather than search for more seconds than this.
    """
    if not callable(successors) or not (predecessors is None or callable(predecessors)):
        raise TypeError("successors and predecessors must be functions of a state")
    unlimited = max_moves is None and max_states is None and time_limit is None
    limits = NO_LIMITS if unlimited else SearchLimits(max_moves, max_states, time_limit)
    if heuristic is not None or cost is not None:
        _check_guides(heuristic, cost, max_moves)
        ends = goal if callable(goal) else _roots(goal)
        a_star = AStar(_roots(start), successors, ends, heuristic, cost, limits)
        path = a_star.run(count, all, stats) if callable(goal) or ends else None
    elif predecessors is None and max_moves is None and not (count or all or stats):
        path = _plain_bfs(start, successors, goal, limits)
    else:
        bfs = _LayeredSearch(start, successors, goal, predecessors)
        meeting = bfs.meet(limits, count or all)
        path = _answer(bfs, meeting, successors, limits, count, all, stats) if meeting else None
    if path is None and required:
        raise no_path()
    if path is not None and cost is None:
        path.cost = path.moves
    return path
