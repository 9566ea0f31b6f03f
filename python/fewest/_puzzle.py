"""Puzzles of pieces in slots."""

import operator
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, Unpack

from fewest import _core
from fewest._arguments import FilePath, choice, encoding_name, file_name, limits, texts, whole
from fewest._errors import MemoryLimitError
from fewest._path import FOUND, NONE, Path, SearchOptions, Stats, check_options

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
    """If the exploration had stats=True."""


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


class Puzzle:
    """A puzzle, ready to be solved or explored. It never changes, and threads may share it.

    A position is text such as "3 1 2": each set's pieces, then its twists if it has any. The same
    numbers in a list will do too.

    >>> Puzzle("cube2").solve("R U F'").solution
    ['F', "U'", "R'"]
    >>> Puzzle("pancake:4").explore().counts
    [1, 3, 6, 11, 3]

    Args:
        puzzle: A .tws file, or "cube2", "pancake:N", "tiles:RxC" or "hanoi:DISKS:PEGS".
        moves: Search with only these moves and their multiples.
        quarter: Count quarter turns: a half turn is two moves.
        encoding: The file's, by iconv's name, such as "cp1251".

    Attributes:
        moves: The names of the moves that are searched.
        solved: The solved position.
        start: Where scrambles begin: the solved position, but for hanoi the unmoved tower.
        ranking: How the positions are numbered, or why they are not, in words for people.
    """

    def __init__(
        self,
        puzzle: FilePath,
        moves: str | Iterable[str] | None = None,
        *,
        quarter: bool = False,
        encoding: str | None = None,
        memory: int | None = None,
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
        **options: Unpack[SearchOptions],
    ) -> Solution | None:
        """The fewest moves that solve `apply(scramble, state)`, or None if none do.

        >>> Puzzle("tiles:3x3").solve(state=[8, 6, 7, 2, 5, 4, 3, 0, 1]).moves
        31
        """
        checked = check_options(options)
        position, moves = _position(state), _moves(scramble)
        result = _core.solve(checked.limits, self._puzzle, position, moves, checked.search)
        path = checked.read(result)
        if path is None:
            return None
        return Solution(**vars(path), solution=_core.solution(None, result))

    def read_scrambles(
        self, path: FilePath, *, encoding: str | None = None
    ) -> list[tuple[str, str]]:
        """The name and the position of each entry of a .scr file."""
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
        folder = () if checkpoint is None else (file_name(checkpoint),)
        if folder == (b"",):
            raise ValueError("checkpoint needs the name of a folder")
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
            raise MemoryLimitError(f"{reason}; the counts so far are {counts}", reached)
        return Exploration(counts, total, last, Stats(method, total, layers) if stats else None)
