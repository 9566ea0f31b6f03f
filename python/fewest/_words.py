"""Word lists: ladders, and the list as a graph."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple, Unpack

import numpy as np

from fewest import _arrays, _core
from fewest._arguments import FilePath, choice, encoding_name, file_name, limits, text, texts, whole
from fewest._arrays import Array
from fewest._path import Path, SearchOptions, check_names, check_options

SYSTEM_DICTIONARY = "/usr/share/dict/words"
_EDITS = {"substitute": 1, "insert": 2, "delete": 4, "swap": 8, "anagram": 16}
_UNREACHED = 2**32 - 1


@dataclass(frozen=True)
class Survey:
    """A list as a graph in which words one move apart are joined."""

    words: int
    edges: int
    components: int
    isolated: int
    largest: int


class Diameter(NamedTuple):
    """The longest of all shortest ladders."""

    moves: int
    ends: tuple[str, str]


def _edit_names(edits: str | Iterable[str]) -> frozenset[str]:
    return frozenset(edits.split(",") if isinstance(edits, str) else edits)


def _edit_bits(edits: str | Iterable[str]) -> int:
    if bits := sum(choice("each of edits", name, _EDITS) for name in _edit_names(edits)):
        return bits
    raise ValueError("edits is empty")


def _move_range(moves: int | range) -> tuple[int, int]:
    """The least and the most."""
    if isinstance(moves, tuple | list):
        raise TypeError(f"moves must be an integer or a range, such as range(5, 8), not {moves!r}")
    if not isinstance(moves, range):
        return (whole("moves", moves, 1),) * 2
    if not moves or moves.step != 1:
        raise ValueError(f"moves must be a range that counts up by 1 and is not empty, not {moves}")
    return whole("moves", moves[0], 1), whole("moves", moves[-1], 1)


def _source(words: FilePath | Iterable[str]) -> tuple[bytes | tuple[str, ...], Array | None]:
    """A file's name or the words, and any frequencies."""
    if isinstance(words, str | os.PathLike):
        return file_name(words), None
    listed = texts("words", words)
    if isinstance(words, Mapping):
        return listed, _arrays.reals("the mapping of frequencies", words.values())
    return listed, None


class Words:
    """An indexed word list. It never changes, and threads may share it.

    >>> words = Words(["hot", "dot", "dog", "lot", "log", "cog"])
    >>> words.ladder("hit", "cog")
    Path(moves=4, states=['hit', 'hot', 'dot', 'dog', 'cog'])
    >>> len(words), "DOG" in words
    (6, True)

    Args:
        words_or_path: The words, or a file of them. A mapping, or a column of the file, may give
            frequencies. Of several shortest ladders you then get the one whose rarest word is the
            most frequent.
        edits: What a move may do: "substitute", "insert", "delete", "swap", "anagram".
        length: Keep only the words of this many letters.
        keep_case: Tell capitals from small letters.
        fold_accents: Ignore accents.
        locale: "tr" or "az", to fold the dotted and the dotless I as those languages do.
        names: Keep capitalised words and possessives. By default they are dropped from the system
            dictionary, and kept in any other list.
        header: The number of lines above the words in the file. By default it is detected.
        column: The file's column of words, from 1, or 0 for every cell. By default it is detected.
        encoding: The file's encoding, by iconv's name, such as "cp1251".
        threads: The most threads to use, for indexing and for surveys.
        memory: A budget in bytes, for indexing and for surveys.
    """

    def __init__(
        self,
        words_or_path: FilePath | Iterable[str] = SYSTEM_DICTIONARY,
        *,
        edits: str | Iterable[str] = "substitute",
        length: int | None = None,
        keep_case: bool = False,
        fold_accents: bool = False,
        locale: Literal["tr", "az"] | None = None,
        names: bool | None = None,
        header: int | None = None,
        column: int | None = None,
        encoding: str | None = None,
        threads: int | None = None,
        memory: int | None = None,
    ) -> None:
        source, frequencies = _source(words_or_path)
        if not isinstance(source, bytes) and (header, column, encoding) != (None, None, None):
            raise TypeError("header, column and encoding are for a file of words")
        drop_names = source == file_name(SYSTEM_DICTIONARY) if names is None else not names
        self._limits = limits(threads, memory)
        self._words, self._count = _core.make_words(
            self._limits,
            source,
            frequencies,
            drop_names,
            _edit_bits(edits),
            0 if length is None else whole("length", length, 1),
            keep_case,
            fold_accents,
            choice("locale", locale, {None: False, "tr": True, "az": True}),
            -1 if header is None else whole("header", header, 0),
            -1 if column is None else whole("column", column, 0),
            encoding_name(encoding),
        )

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[str]:
        """The words by their length, then as they were given."""
        return iter(self._spellings)

    def __contains__(self, word: object) -> bool:
        try:
            return isinstance(word, str) and _core.has_word(None, self._words, word)
        except ValueError:  # no list could hold it
            return False

    def __repr__(self) -> str:
        return f"<fewest.Words: {self._count} words>"

    @cached_property
    def _spellings(self) -> list[str]:
        return _core.spellings(None, self._words)

    def ladder(
        self,
        start: str,
        goal: str,
        *,
        strict: bool = False,
        avoid: Iterable[str] = (),
        **options: Unpack[SearchOptions],
    ) -> Path[str] | None:
        """The fewest edits from one word to another, or None.

        The words between the ends must be in the list; with `strict`, the goal must be too. The
        ladder may not contain a word of `avoid`. See `SearchOptions` for the rest.

        >>> Words(["hot", "dot", "lot"]).ladder("hit", "log", avoid=["lot"]) is None
        True
        """
        checked = check_options(options, Words.ladder)
        ends = text("start", start), text("goal", goal)
        avoided = texts("avoid", avoid)
        result = _core.ladder(checked.limits, self._words, *ends, strict, avoided, checked.search)
        return checked.read(result)

    def survey(self) -> Survey:
        """Counts the words, edges, components, isolated words, and words of the largest component.

        >>> Words(["hot", "dot", "dog", "ape"]).survey()
        Survey(words=4, edges=2, components=2, isolated=1, largest=3)
        """
        return Survey(*_core.survey(self._limits, self._words, None, None))

    def degrees(self) -> dict[str, int]:
        """Each word's number of neighbours."""
        degrees = np.empty(self._count, np.uint32)
        _core.survey(self._limits, self._words, degrees, None)
        return dict(zip(self, degrees.tolist(), strict=True))

    def components(self) -> list[list[str]]:
        """The connected components, largest first."""
        firsts = np.empty(self._count, np.uint32)
        _core.survey(self._limits, self._words, None, firsts)
        components: dict[int, list[str]] = {}
        for word, first in zip(self, firsts.tolist(), strict=True):
            components.setdefault(first, []).append(word)
        return sorted(components.values(), key=len, reverse=True)

    def distances(self, word: str) -> dict[str, int]:
        """The fewest moves from a word, listed or not, to each listed word that it can reach.

        >>> Words(["hot", "dot", "dog", "ape"]).distances("hit")
        {'hot': 1, 'dot': 2, 'dog': 3}
        """
        moves = np.empty(self._count, np.uint32)
        _core.word_distances(self._limits, self._words, text("word", word), moves)
        reached = np.flatnonzero(moves != _UNREACHED)
        words = map(self._spellings.__getitem__, reached.tolist())
        return dict(zip(words, moves[reached].tolist(), strict=True))

    def neighbours(self, word: str) -> list[str]:
        """The listed words one move from a word, sorted."""
        return sorted(other for other, moves in self.distances(word).items() if moves == 1)

    neighbors = neighbours

    def diameter(self) -> Diameter:
        """The longest of all shortest ladders, exactly.

        >>> Words(["hot", "dot", "dog", "ape"]).diameter().moves
        2
        """
        return Diameter(*_core.diameter(self._limits, self._words))

    def pairs(
        self,
        moves: int | range,
        limit: int = 10,
        *,
        ends: FilePath | Iterable[str] | None = None,
        unique: bool = False,
        seed: int = 0,
    ) -> list[tuple[str, str]]:
        """Random pairs of words that are a given number of moves apart, for setting puzzles.

        >>> words = Words(["hot", "dot", "dog", "lot", "log", "cog"])
        >>> words.pairs(range(3, 6), ends=["hot", "dot", "cog"])
        [('hot', 'cog')]

        Args:
            moves: The moves of a pair's shortest ladder: a number, or a range such as range(5, 8).
            limit: The most pairs to return. There are fewer only if no more exist.
            ends: Take both words of each pair from these, or from this file. Moves are still
                counted in the whole list. Words that the list lacks are skipped.
            unique: Keep only the pairs that have exactly one shortest ladder.
            seed: The same seed gives the same pairs.
        """
        most = min(whole("limit", limit, 1), self._count**2 + 1)
        span = _move_range(moves)
        if isinstance(ends, str | os.PathLike):
            ends = Words(ends, keep_case=True)  # this list's own folding applies to them later
        chosen = None if ends is None else texts("ends", ends)
        found = _core.pairs(self._limits, self._words, *span, chosen, most, unique, seed)
        if chosen and not any(word in self for word in chosen):
            warnings.warn(f"no word of ends, such as {chosen[0]!r}, is in the list", stacklevel=2)
        return found


@lru_cache(maxsize=4)
def _system_words(edits: frozenset[str]) -> Words:
    if not os.path.exists(SYSTEM_DICTIONARY):
        raise FileNotFoundError(
            f"there is no system dictionary at {SYSTEM_DICTIONARY}; install one, such as "
            "wamerican, or pass words"
        )
    return Words(SYSTEM_DICTIONARY, edits=edits)


def ladder(
    start: str,
    goal: str,
    words: Words | FilePath | Iterable[str] | None = None,
    *,
    edits: str | Iterable[str] | None = None,
    strict: bool = False,
    avoid: Iterable[str] = (),
    **options: Unpack[SearchOptions],
) -> Path[str] | None:
    """The shortest word ladder from one word to another, or None if there is none.

    One move changes one letter. The words between the two ends must be in the list.

    >>> ladder("hit", "cog", ["hot", "dot", "dog", "lot", "log"])
    Path(moves=4, states=['hit', 'hot', 'dot', 'dog', 'cog'])

    Args:
        start: The first word, which need not be in the list.
        goal: The last word.
        words: The words, a file of them, or a `Words`. The default is the system dictionary without
            its names and possessives, which is read once and kept. Any other list is indexed on
            each call, so make a `Words` for many ladders.
        edits: What a move may do, as for `Words`.
        strict: The goal must be in the list too.
        avoid: Words that the ladder may not contain.
        options: See `SearchOptions`.
    """
    check_names(options, ladder)
    if not isinstance(words, Words):
        names = _edit_names("substitute" if edits is None else edits)
        if words is None:
            words = _system_words(names)
        else:
            threads, memory = options.get("threads"), options.get("memory")
            words = Words(words, edits=names, threads=threads, memory=memory)
    elif edits is not None:
        raise TypeError("a Words has its own edits; pass edits when you make it")
    return words.ladder(start, goal, strict=strict, avoid=avoid, **options)
