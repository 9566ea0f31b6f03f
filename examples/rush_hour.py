"""Solves Rush Hour in the fewest moves: rush_hour.py [BOARD]

BOARD is the 36 squares, row by row. Each vehicle is a letter, `.` is empty and `#` is a wall. The
red car, X, must reach the right edge. A move slides one vehicle any distance."""

import sys
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from operator import or_

import fewest

SIDE = 6
BOARD = "FFFDDB CCCLLB XXE..B KKEJ.. HAAJI. HGGGI."
Places = tuple[int, ...]  # how far along its lane each vehicle is


class Board:
    """A set of squares is an int, with a bit for each."""

    def __init__(self, text: str) -> None:
        text = "".join(text.split())
        if len(text) != SIDE * SIDE or "X" not in text:
            raise ValueError(f"a board has {SIDE * SIDE} squares, and a red car X")
        self.walls = sum(1 << square for square, mark in enumerate(text) if mark == "#")
        self.names = ["X", *sorted(set(text) - set("X.#"))]
        self.across: list[bool] = []
        self.covers: list[list[int]] = []  # each vehicle's squares at each of its places
        self.start = tuple(self._add_vehicle(text, name) for name in self.names)
        if not self.across[0]:
            raise ValueError("the red car X must lie across the board")
        red = self.covers[0]
        # From each of its places, the squares that the red car covers on its way out.
        self.ways_out = [reduce(or_, red[place + 1 :], 0) for place in range(len(red))]

    def _add_vehicle(self, text: str, name: str) -> int:
        squares = [square for square, mark in enumerate(text) if mark == name]
        row, column = divmod(squares[0], SIDE)
        across = squares[-1] // SIDE == row
        lane = range(row * SIDE, (row + 1) * SIDE) if across else range(column, SIDE * SIDE, SIDE)
        place, length = lane.index(squares[0]), len(squares)
        if length < 2 or squares != list(lane[place : place + length]):
            raise ValueError(f"{name} must be two or more squares in a line")
        self.across.append(across)
        self.covers.append(
            [sum(1 << at for at in lane[n : n + length]) for n in range(SIDE - length + 1)]
        )
        return place

    def slides(self, places: Places) -> Iterator[Places]:
        taken = self.walls + sum(map(list.__getitem__, self.covers, places))
        for vehicle, (covers, place) in enumerate(zip(self.covers, places, strict=True)):
            others = taken - covers[place]
            for step in (-1, 1):
                to = place + step
                while 0 <= to < len(covers) and not covers[to] & others:
                    yield (*places[:vehicle], to, *places[vehicle + 1 :])
                    to += step

    def is_solved(self, places: Places) -> bool:
        return places[0] == len(self.covers[0]) - 1

    def moves_needed(self, places: Places) -> int:
        """The red car must move, and so must each vehicle in its way: never an overestimate."""
        way = self.ways_out[places[0]]  # it overlaps the red car, unless that is out
        return len([1 for covers, at in zip(self.covers, places, strict=True) if covers[at] & way])

    def move_name(self, before: Places, after: Places) -> str:
        vehicle = next(n for n in range(len(before)) if before[n] != after[n])
        distance = after[vehicle] - before[vehicle]
        ways = ("left", "right") if self.across[vehicle] else ("up", "down")
        return f"{self.names[vehicle]} {ways[distance > 0]} {abs(distance)}"


def main(text: str) -> None:
    try:
        board = Board(text)
    except ValueError as error:
        sys.exit(str(error))
    path = fewest.search(board.start, board.slides, board.is_solved, heuristic=board.moves_needed)
    if path is None:
        sys.exit("the red car cannot get out")
    print(f"moves: {path.moves}")
    for before, after in pairwise(path.states):
        print(board.move_name(before, after))


if __name__ == "__main__":
    main(" ".join(sys.argv[1:]) or BOARD)
