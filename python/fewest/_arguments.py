"""Checks of plain arguments, which put them in the form that the extension takes."""

import difflib
import math
import numbers
import operator
import os
import sys
from collections.abc import Iterable, Mapping
from typing import TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
FilePath = str | os.PathLike[str]
Limits = tuple[int, int] | None


def whole(name: str, value: int, least: int) -> int:
    """An integer from `least` up, clamped to sys.maxsize, which no count can exceed."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None
    if number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    return min(number, sys.maxsize)


def seconds(time_limit: float | None) -> float:
    """None is no limit."""
    if time_limit is None:
        return math.inf
    if not isinstance(time_limit, numbers.Real):
        raise TypeError(f"time_limit must be a number of seconds or None, not {time_limit!r}")
    if not time_limit > 0:
        raise ValueError(f"time_limit must be more than 0, not {time_limit!r}")
    return float(time_limit)


def limits(threads: int | None, memory: int | None) -> Limits:
    if threads is None and memory is None:
        return None
    return (
        0 if threads is None else whole("threads", threads, 1),
        0 if memory is None else whole("memory", memory, 1),
    )


def did_you_mean(typed: object, names: Iterable[object]) -> str:
    """The end of a message about a mistyped name, or "" if no name is close."""
    known = [name for name in names if isinstance(name, str)]
    close = (
        difflib.get_close_matches(typed.lower(), known, 1, 0.7) if isinstance(typed, str) else []
    )
    return f" (did you mean {close[0]!r}?)" if close else ""


def choice(name: str, value: _Key, choices: Mapping[_Key, _Value]) -> _Value:
    try:
        return choices[value]
    except (KeyError, TypeError):
        error = ValueError if isinstance(value, str) else TypeError
        listed = ", ".join(map(repr, choices))
        guess = did_you_mean(value, choices)
        raise error(f"{name} must be one of {listed}, not {value!r}{guess}") from None


def text(name: str, value: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {value!r}")
    return value


def texts(name: str, values: Iterable[str]) -> tuple[str, ...]:
    """A lone str is refused: it would be read letter by letter."""
    if type(values) is tuple:
        return values
    if isinstance(values, str):
        raise TypeError(f"{name} must be a collection of str, such as [{values!r}]")
    if isinstance(values, bytes) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a collection of str, not {values!r}")
    return tuple(values)


def encoding_name(encoding: str | None) -> str | None:
    return None if encoding is None else text("encoding", encoding)


def file_name(path: FilePath) -> bytes:
    """The C readers take "-" for standard input; from Python it names a file."""
    name = os.fsencode(path)
    return b"./-" if name == b"-" else name
