"""Puzzles of pieces in slots."""

import operator
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, Unpack

from fewest import _core
from fewest._arguments import FilePath, choice, encoding_name, file_name, limits, texts, whole
from fewest._errors import LimitError, MemoryLimitError, with_advice
from fewest._path import FOUND, NONE, CheckedOptions, Path, SearchOptions, Stats, check_options

Position = str | Iterable[int]
_STORES = {"auto": 0, "hashed": 1, "ranked": 2}


@dataclass(kw_only=True)
class Solution(Path[str]):
    """A path of positions to the solved one, with the names of its moves."""

    solution: list[str]


@dataclass(frozen=True)
class Exploration:
    """The number of positions at each distance from solved, and some of the last layer's."""

    counts: list[int]
    total: int
    farthest: list[str]
    stats: Stats | None = field(default=None, repr=False, compare=False)
    """How the exploration went, if it had stats=True."""


def _is_builtin(puzzle: FilePath) -> bool:
    """A missing file with no dot or slash counts as a built-in name, so the error lists those.

    A file called cube3 is read, as it was before that was built in.
    """
    if not isinstance(puzzle, str):
        return False
    return puzzle == "cube2" or not ("." in puzzle or "/" in puzzle or os.path.exists(puzzle))


def _moves(moves: str | Iterable[str]) -> str:
    if isinstance(moves, str):
        return moves
    names = texts("the moves", moves)
    for name in names:
        if not isinstance(name, str):
            raise TypeError(f"a move is a name, not {name!r}; a position is given as state=")
    return " ".join(names)


def _position(state: Position | None) -> str | None:
    if state is None or isinstance(state, str):
        return state
    return " ".join(str(operator.index(piece)) for piece in state)


def _folder(name: str, folder: FilePath | None) -> tuple[bytes, ...]:
    """As an optional last argument of the extension's."""
    named = () if folder is None else (file_name(folder),)
    if named == (b"",):
        raise ValueError(f"{name} needs the name of a folder")
    return named


def _ignored(ignore: str | Iterable[str]) -> tuple[str, ...]:
    return (ignore,) if isinstance(ignore, str) else tuple(texts("ignore", ignore))


class Puzzle:
    """A puzzle, ready to be solved or explored. It never changes, and threads may share it.

    A position is text such as "3 1 2": each set's pieces, then its twists if it has any. It may
    also be a list of those numbers, or a cube's facelets. The pruning tables of the last goal
    stay in memory for the next call, until the puzzle is deleted.

    >>> Puzzle("cube2").solve("R U F'").solution
    ['F', "U'", "R'"]
    >>> Puzzle("pancake:4").explore().counts
    [1, 3, 6, 11, 3]

    Args:
        puzzle: A .tws or KPuzzle .json file, or "cube2", "cube3", "pancake:N", "tiles:RxC" or
            "hanoi:DISKS:PEGS".
        moves: Search with only these moves and their multiples.
        quarter: Count quarter turns: a half turn is two moves.
        encoding: The file's encoding, by iconv's name, such as "cp1251".
        tables: A folder that keeps pruning tables for later runs.

    Attributes:
        moves: The names of the moves that are searched.
        solved: The solved position.
        start: Where scrambles begin: the solved position, but for hanoi the unmoved tower.
        ranking: How the positions are numbered, or why they are not, as readable text.
    """

    def __init__(
        self,
        puzzle: FilePath,
        moves: str | Iterable[str] | None = None,
        *,
        quarter: bool = False,
        encoding: str | None = None,
        memory: int | None = None,
        tables: FilePath | None = None,
    ) -> None:
        chosen = () if moves is None else tuple(_moves(moves).replace(",", " ").split())
        if moves is not None and not chosen:
            raise ValueError("moves needs at least one move, such as ['U', 'R']")
        self._puzzle = _core.make_puzzle(
            limits(None, memory),
            file_name(puzzle),
            encoding_name(encoding),
            _is_builtin(puzzle),
            chosen,
            quarter,
        )
        described = _core.describe_puzzle(None, self._puzzle)
        self.solved, self.start, self.ranking, *self.moves = described
        self._tables = _folder("tables", tables)
        self._idle: dict[object, _core.Handle] = {}

    @contextmanager
    def _solver(
        self,
        checked: CheckedOptions,
        to: Position | None,
        ignore: tuple[str, ...],
        tables: FilePath | None,
    ) -> Iterator["_core.Handle"]:
        """Lends the last solver if it is idle and has this goal, and else a new one."""
        goal, folder = _position(to), _folder("tables", tables) or self._tables
        key = (goal, ignore, folder)
        idle, self._idle = self._idle, {}
        solver = idle.pop(key, None)
        del idle
        solver = solver or _core.make_solver(checked.limits, self._puzzle, goal, ignore, *folder)
        try:
            yield solver
        finally:
            self._idle = {key: solver}

    def apply(self, moves: str | Iterable[str], state: Position | None = None) -> str:
        """The position after some moves from `state`, or by default from `start`.

        >>> Puzzle("pancake:4").apply("F3")
        '3 2 1 4'
        """
        return _core.apply(None, self._puzzle, _position(state), _moves(moves))

    def solve(
        self,
        scramble: str | Iterable[str] = "",
        *,
        state: Position | None = None,
        to: Position | None = None,
        ignore: str | Iterable[str] = (),
        tables: FilePath | None = None,
        **options: Unpack[SearchOptions],
    ) -> Solution | None:
        """The fewest moves that solve `apply(scramble, state)`, or None if none do.

        >>> Puzzle("tiles:3x3").solve(state=[8, 6, 7, 2, 5, 4, 3, 0, 1]).moves
        31
        >>> Puzzle("cube3").solve("R U R' F", ignore=["CORNER", "EDGE:1-4,9-12"]).solution
        ["F'"]

        Args:
            to: The goal, in place of the solved position.
            ignore: Pieces that need not be solved: a set such as "CORNER", some of its pieces such
                as "EDGE:UF,UR" or "EDGE:1-4", or a list of these.
            tables: A folder for pruning tables, in place of the one given to `Puzzle`.
        """
        checked = check_options(options, Puzzle.solve)
        position, moves, ignored = _position(state), _moves(scramble), _ignored(ignore)
        with self._solver(checked, to, ignored, tables) as solver:
            result = _core.solve(checked.limits, solver, position, moves, checked.search)
        path = checked.read(result)
        if path is None:
            return None
        names = _core.solution(None, result)
        if ignored:  # the search did not tell those pieces apart
            path.states = [self.apply(moves, position)]
            for name in names:
                path.states.append(self.apply(name, path.states[-1]))
        return Solution(**vars(path), solution=names)

    def solutions(
        self,
        scramble: str | Iterable[str] = "",
        *,
        state: Position | None = None,
        extra: int = 0,
        to: Position | None = None,
        ignore: str | Iterable[str] = (),
        tables: FilePath | None = None,
        **options: Unpack[SearchOptions],
    ) -> Iterator[list[str]]:
        """The moves of every shortest solution, and then of those up to `extra` moves longer.

        The call finds the fewest moves, as `solve` does, and each solution is found when it is
        asked for. No solution visits a position twice, or has two moves where one would do.

        >>> list(Puzzle("cube3").solutions("U D R"))
        [["R'", "U'", "D'"], ["R'", "D'", "U'"]]
        """
        checked = check_options(options, Puzzle.solutions)
        extra = whole("extra", extra, 0)
        position, moves, ignored = _position(state), _moves(scramble), _ignored(ignore)
        goal = _position(to)
        best = self.solve(moves, state=position, to=goal, ignore=ignored, tables=tables, **options)
        if best is None:
            return iter(())
        most = options.get("max_moves")
        longest = min(best.moves + extra, sys.maxsize if most is None else most)

        def listed(shortest: int) -> Iterator[list[str]]:
            with self._solver(checked, goal, ignored, tables) as solver:
                cursor = _core.open_solutions(
                    checked.limits, solver, position, moves, longest, checked.seconds
                )
                while (found := _core.next_solution(checked.limits, cursor)) is not None:
                    if isinstance(found, str):
                        raise LimitError(
                            f"there may be more solutions: {with_advice(found)}", shortest
                        )
                    yield found

        return listed(best.moves)

    def read_scrambles(
        self, path: FilePath, *, encoding: str | None = None
    ) -> list[tuple[str, str]]:
        """The name and the position of each entry of a .scr file, or each line of a plain one."""
        return _core.scrambles(None, self._puzzle, file_name(path), encoding_name(encoding))

    def explore(
        self,
        depth: int | None = None,
        *,
        farthest: bool | int = False,
        store: Literal["auto", "hashed", "ranked"] = "auto",
        checkpoint: FilePath | None = None,
        stats: bool = False,
        threads: int | None = None,
        memory: int | None = None,
    ) -> Exploration:
        """Counts the positions at each distance from solved, up to `depth`.

        `farthest` lists the positions of the last layer: all of them, or at most that many.
        `checkpoint` is a folder to save in after each layer, and to resume from.
        `stats` records which store was used, and why.
        """
        folder = _folder("checkpoint", checkpoint)
        (outcome, reached, reason, _), (method, total, layers), last = _core.explore(
            limits(threads, memory),
            self._puzzle,
            -1 if depth is None else whole("depth", depth, 0),
            choice("store", store, _STORES),
            sys.maxsize if farthest is True else whole("farthest", farthest, 0),
            *folder,
        )
        counts = [size for _, _, size in layers]
        if outcome not in (FOUND, NONE):
            raise MemoryLimitError(
                f"{with_advice(reason)}; the counts so far are {counts}", reached
            )
        return Exploration(counts, total, last, Stats(method, total, layers) if stats else None)
