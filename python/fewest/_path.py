"""The options that all searches share, and the Path that they return."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Generic, Literal, Protocol, TypedDict, TypeVar

from fewest import _core
from fewest._arguments import choice, did_you_mean, limits, seconds, whole
from fewest._errors import LimitError, MemoryLimitError, NoPathError, with_advice

State = TypeVar("State")
Method = Literal["auto", "one-sided", "two-sided", "guided"]
FOUND, NONE = 0, 1
_METHODS = {"auto": 0, "one-sided": 1, "two-sided": 2, "guided": 3}


class SearchOptions(TypedDict, total=False):
    """The keywords that locks, ladders, routes and puzzles share.

    count: Count the shortest paths, for `Path.count`.
    all: Keep the graph of shortest paths, for `Path.paths` and `Path.edges`.
    stats: Record the method and the layers, for `Path.stats`.
    required: Raise NoPathError, which gives the reason, rather than return None.
    max_moves: Raise LimitError rather than look further than this.
    time_limit: Raise LimitError after so many seconds; None for never. Only a puzzle's IDA* has a
        limit by default, of 600.
    method: How to search; the answer is the same.
    threads: The most threads to use; by default, one for each processor.
    memory: A budget in bytes, past which MemoryLimitError is raised.
    """

    count: bool
    all: bool
    stats: bool
    required: bool
    max_moves: int | None
    time_limit: float | None
    method: Method
    threads: int | None
    memory: int | None


@dataclass(frozen=True)
class Table:
    """A pruning table of a puzzle search.

    `lookups` is the most times that it is read for one position. `loaded` is true if it came from
    the `tables` folder and was not built.
    """

    pattern: str
    entries: int
    bytes: int
    mean_depth: float
    lookups: int
    loaded: bool


@dataclass(frozen=True)
class Stats:
    """How a search went. Each layer is a side ("forward" or "backward"), a depth and a size."""

    method: str
    visited: int
    layers: list[tuple[str, int, int]]
    iterations: tuple[tuple[int, int], ...] = field(default=(), repr=False)
    """The depth and the nodes of each pass of IDA*."""
    tables: tuple[Table, ...] = field(default=(), repr=False)
    """The pruning tables that the last pass of IDA* used."""


class Graph(Protocol[State]):
    """Every shortest path."""

    def paths(self) -> Iterator[list[State]]: ...
    def edges(self) -> list[tuple[State, State]]: ...


@dataclass
class Path(Generic[State]):
    """A shortest path, including both ends. `if path:` is true even for a path of 0 moves.

    >>> path = fewest.lock("11", count=True, all=True)
    >>> path
    Path(moves=2, states=['00', '01', '11'])
    >>> path.count, list(path.paths())
    (2, [['00', '01', '11'], ['00', '10', '11']])
    """

    moves: int
    states: list[State]
    count: int | None = field(default=None, repr=False, compare=False)
    """The number of shortest paths, if the search had count=True."""
    stats: Stats | None = field(default=None, repr=False, compare=False)
    """How the search went, if it had stats=True."""
    _graph: Graph[State] | None = field(default=None, repr=False, compare=False)
    cost: float | None = field(default=None, repr=False, compare=False, kw_only=True)
    """The sum of its moves' costs, if it comes from `search`."""

    def paths(self) -> Iterator[list[State]]:
        """The states of every shortest path, made one path at a time. It needs all=True."""
        return self._require_graph().paths()

    def edges(self) -> list[tuple[State, State]]:
        """Each move that lies on a shortest path, step by step. It needs all=True."""
        return self._require_graph().edges()

    def _require_graph(self) -> Graph[State]:
        if self._graph is None:
            raise ValueError("only one path was kept; search with all=True")
        return self._graph

    def __getstate__(self) -> dict[str, object]:
        """A pickle leaves out the graph of all paths, which may be a C handle."""
        return {**vars(self), "_graph": None}


@dataclass
class _LibraryGraph:
    result: "_core.Handle"

    def paths(self) -> Iterator[list[Any]]:
        cursor = _core.open_paths(None, self.result)
        while states := _core.next_path(None, cursor):
            yield states

    def edges(self) -> list[tuple[Any, Any]]:
        return _core.edges(None, self.result)


def no_path(reason: str = "") -> NoPathError:
    return NoPathError(reason or "no path leads from the start to the goal")


def too_far(max_moves: int, at_least: int) -> LimitError:
    return LimitError(f"no best path has at most {max_moves} moves; raise max_moves", at_least)


def _stats(result: "_core.Handle") -> Stats:
    iterations, tables = _core.passes(None, result)
    return Stats(
        *_core.stats(None, result), tuple(iterations), tuple(Table(*row) for row in tables)
    )


class CheckedOptions:
    """SearchOptions in the form that the extension takes. `read` turns its result into a Path."""

    def __init__(self, options: SearchOptions) -> None:
        bound = options.get("max_moves")
        self._options = options
        self._bound = None if bound is None else whole("max_moves", bound, 0)
        self.limits = limits(options.get("threads"), options.get("memory"))
        method = choice("method", options.get("method", "auto"), _METHODS)
        # The library takes 0 for no bound, so max_moves=0 is sent as 1, and `read` enforces it.
        moves = 0 if self._bound is None else max(self._bound, 1)
        self.seconds = seconds(options["time_limit"]) if "time_limit" in options else 0
        self.search = (
            method,
            moves,
            options.get("stats"),
            options.get("count"),
            options.get("all"),
            self.seconds,
        )

    def read(self, result: "_core.Handle") -> Path[Any] | None:
        outcome, at_least, reason, count = _core.summary(None, result)
        if outcome == NONE:
            if self._options.get("required"):
                raise no_path(reason)
            return None
        if self._bound is not None and at_least > self._bound:
            raise too_far(self._bound, at_least)
        if outcome != FOUND:
            raise (LimitError if _core.timed_out(None, result) else MemoryLimitError)(
                with_advice(reason), at_least
            )
        return Path(
            at_least,
            _core.states(None, result),
            None if count is None else int(Decimal(count)),  # int() refuses a long str
            _stats(result) if self._options.get("stats") else None,
            _LibraryGraph(result) if self._options.get("all") else None,
        )


_DEFAULTS = CheckedOptions({})


def check_names(options: SearchOptions, function: Callable[..., object]) -> None:
    """Refuses a keyword that is neither an option nor one of the function's own."""
    for name in options:
        if name not in SearchOptions.__optional_keys__:
            own = inspect.signature(function).parameters.keys() - {"self", "options"}
            guess = did_you_mean(name, [*SearchOptions.__annotations__, *own])
            raise TypeError(f"got an unexpected keyword argument {name!r}{guess}")


def check_options(options: SearchOptions, function: Callable[..., object]) -> CheckedOptions:
    if not options:
        return _DEFAULTS
    check_names(options, function)
    return CheckedOptions(options)
