"""The limits of a search over Python's states, and the errors for passing them."""

import math
import sys
import time
from collections.abc import Callable, Iterable

from fewest._arguments import seconds, whole
from fewest._errors import LimitError
from fewest._path import State, too_far

# Why the extension's loops stop, as in extension/successors.h.
EXHAUSTED, AT_GOAL, TOO_MANY, TOO_LATE, TOO_FAR = range(5)


class SearchLimits:
    """The clock starts when it is made."""

    def __init__(
        self, max_moves: int | None, max_states: int | None, time_limit: float | None
    ) -> None:
        self.moves = self.states = sys.maxsize
        self.seconds = self.deadline = math.inf
        if max_states is not None:
            self.states = whole("max_states", max_states, 1)
        if max_moves is not None:
            self.moves = whole("max_moves", max_moves, 0)
        if time_limit is not None:
            self.seconds = seconds(time_limit)
            self.deadline = time.monotonic() + self.seconds

    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def error(self, verdict: int, at_least: int) -> LimitError:
        if verdict == TOO_FAR:
            return too_far(self.moves, max(at_least, self.moves + 1))
        if verdict == TOO_MANY:
            cause = f"more than {self.states} states were reached; raise max_states"
        else:
            cause = f"the search took more than {self.seconds:g} s; raise time_limit"
        return LimitError(cause, at_least)

    def timed(
        self, successors: Callable[[State], Iterable[State]], late: LimitError
    ) -> Callable[[State], Iterable[State]]:
        """The same function under the time limit, for loops that are not the extension's."""

        def checked(state: State) -> Iterable[State]:
            if self.seconds_left() <= 0:
                raise late
            return successors(state)

        return successors if self.deadline == math.inf else checked


NO_LIMITS = SearchLimits(None, None, None)
