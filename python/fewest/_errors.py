"""The library's failures as exceptions."""

import os


class LimitError(RuntimeError):
    """A limit stopped the work, so it is not known whether there is a path."""

    __module__ = "fewest"

    at_least: int
    """No best path has fewer moves than this."""

    cost_at_least: float | None = None
    """No path costs less than this, in a `search` with costs."""

    def __init__(self, message: str, at_least: int = 0) -> None:
        super().__init__(message)
        self.at_least = at_least


class MemoryLimitError(LimitError, MemoryError):
    """The work does not fit the memory budget."""

    __module__ = "fewest"


class NoPathError(LookupError):
    """It is proved that there is no path, and the search had required=True. The text says why."""

    __module__ = "fewest"


class RangeError(ValueError, OverflowError):
    """The answer does not fit the type or the file format that was asked for."""

    __module__ = "fewest"


_BY_STATUS: dict[int, type[Exception]] = {
    1: ValueError,
    2: MemoryError,
    3: RangeError,
    5: OSError,
    6: MemoryLimitError,
}


def with_advice(cause: str) -> str:
    """A cause from the library. If that is the memory budget, it names the argument."""
    passed = "more than the memory budget of " in cause
    return f"{cause}; memory= sets the budget, in bytes" if passed else cause


def failure(status: int, cause: bytes, number: int) -> Exception:
    """The exception for an fw_status; the extension calls this. `number` is C's errno."""
    message = cause.decode(errors="replace")
    if number and message.endswith(os.strerror(number)):
        return OSError(number, message)
    return _BY_STATUS.get(status, RuntimeError)(with_advice(message))
