"""Combination locks."""

from collections.abc import Iterable
from typing import Unpack

from fewest import _core
from fewest._arguments import limits, text, texts, whole
from fewest._path import Path, SearchOptions, check_names, check_options


class Lock:
    """Wheels and dead codes, ready for many searches. Threads may share it.

    >>> Lock(2, dead=["01"]).open("02").states
    ['00', '10', '11', '12', '02']

    Args:
        wheels: The number of wheels.
        dead: Codes that no path may contain.
        alphabet: The symbols of every wheel, in order; or a list with a string for each wheel.
    """

    def __init__(
        self,
        wheels: int,
        dead: Iterable[str] = (),
        alphabet: str | Iterable[str] = "0123456789",
        *,
        memory: int | None = None,
    ) -> None:
        alphabets = (alphabet,) if isinstance(alphabet, str) else texts("alphabet", alphabet)
        if not alphabets:
            raise ValueError("the list of alphabets is empty")
        self._lock = _core.make_lock(
            limits(None, memory), whole("wheels", wheels, 1), alphabets, texts("dead", dead)
        )

    def open(
        self, target: str, start: str | None = None, **options: Unpack[SearchOptions]
    ) -> Path[str] | None:
        """The fewest turns to a code, or None. The start defaults to each wheel's first symbol."""
        checked = check_options(options, Lock.open)
        start = None if start is None else text("start", start)
        target = text("target", target)
        result = _core.open_lock(checked.limits, self._lock, start, target, checked.search)
        return checked.read(result)


def lock(
    target: str,
    dead: Iterable[str] = (),
    start: str | None = None,
    alphabet: str | Iterable[str] = "0123456789",
    **options: Unpack[SearchOptions],
) -> Path[str] | None:
    """The fewest turns that open a lock, or None if the dead codes leave no way.

    One move turns one wheel one notch, wrapping round. See `Lock` and `SearchOptions`.

    >>> lock("0202", dead=["0201", "0101", "0102", "1212", "2002"]).moves
    6
    >>> lock("8888", dead=["0000"]) is None
    True
    >>> lock("555555", count=True).count
    5685289347826454446080
    """
    check_names(options, lock)
    if not text("target", target):
        raise ValueError("the target is empty")
    wheels = Lock(len(target), dead, alphabet, memory=options.get("memory"))
    return wheels.open(target, start, **options)
