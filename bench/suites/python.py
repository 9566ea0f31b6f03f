"""What the Python package adds: small calls, and searches of Python's own states."""

import timeit
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import cv2
import numpy as np

import fewest
from bench.harness import agree, table, versus
from bench.races import best_times
from bench.shapes import noise

SMALL_CALLS = {
    "distance(grid)": "distanceTransform(grid, DIST_L1, 3)",
    "distance(grid, 'chessboard')": "distanceTransform(grid, DIST_C, 3)",
    "distance(grid, 'euclidean')": "distanceTransform(grid, DIST_L2, DIST_MASK_PRECISE)",
    "distance(grid, out=wholes)": "distanceTransform(grid, DIST_L1, 3, dst=reals)",
}
CALLS = 200  # in one timing, which is then short enough to miss the machine's other work
Successors = Callable[[Any], Iterable[Any]]


def small_calls() -> Iterator[list[str]]:
    _, grid = noise((16, 16), 10)
    outputs = {"wholes": np.empty(grid.shape, np.uint32), "reals": np.empty(grid.shape, np.float32)}
    names = {**vars(cv2), **outputs, "distance": fewest.distance, "grid": grid}
    for pair in SMALL_CALLS.items():
        agree(np.allclose(eval(pair[0], names), eval(pair[1], names)), pair[0])
        timers = [partial(timeit.Timer(call, globals=names).timeit, CALLS) for call in pair]
        ours, peer = best_times(*timers, rounds=10)
        yield [f"`{pair[0]}`", *versus(ours / CALLS, peer / CALLS)]


def by_hand(start: Any, successors: Successors, goal: Any) -> list[Any] | None:
    """The usual loop at its best: one dict, and the goal tested as soon as it is made."""
    parents = {start: None}
    queue = deque([start])
    while queue:
        state = queue.popleft()
        for then in successors(state):
            if then not in parents:
                parents[then] = state
                if then == goal:
                    path = [then]
                    while (then := parents[then]) is not None:
                        path.append(then)
                    return path[::-1]
                queue.append(then)
    return None


def turns(code: str) -> Iterator[str]:
    for wheel, digit in enumerate(code):
        for step in (1, 9):
            yield f"{code[:wheel]}{(int(digit) + step) % 10}{code[wheel + 1 :]}"


def flips(stack: tuple[int, ...]) -> list[tuple[int, ...]]:
    return [stack[count::-1] + stack[count + 1 :] for count in range(1, len(stack))]


def beside(cell: tuple[int, int]) -> tuple[tuple[int, int], ...]:
    x, y = cell
    return (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)


def pours(jugs: tuple[int, int]) -> list[tuple[int, int]]:
    a, b = jugs
    into, back = min(a, 5 - b), min(b, 3 - a)
    return [(3, b), (a, 5), (0, b), (a, 0), (a - into, b + into), (a + back, b - back)]


SPACES: dict[str, tuple[Any, Successors, Any]] = {
    "a lock, as strings from a generator": ("0000", turns, "5555"),
    "8 pancakes, as tuples": ((1, 3, 5, 7, 2, 4, 0, 6), flips, tuple(range(8))),
    "an open plane, 150 moves": ((0, 0), beside, (75, 75)),
    "integers, by +1, -1 and ×2": (1, lambda n: (n + 1, n - 1, 2 * n), 54321),
    "a line of 100,000 states": (0, lambda n: (n + 1,), 100_000),
    "two jugs, 16 states": ((0, 0), pours, (3, 4)),
}


def searches() -> Iterator[list[str]]:
    for name, space in SPACES.items():
        path = fewest.search(*space)
        agree(path and path.states == by_hand(*space), name)
        ours, peer = best_times(partial(fewest.search, *space), partial(by_hand, *space), rounds=7)
        yield [name, *versus(ours, peer)]


def run() -> None:
    cv2.setNumThreads(1)
    table("A 16×16 field from Python", ["call", "fewest", "OpenCV", "faster by"], small_calls())
    table("Python's own states", ["space", "`search`", "a `deque` loop", "faster by"], searches())
