"""The types of the C extension, whose source is in python/extension."""

from typing import Any, type_check_only

from fewest._arguments import Limits
from fewest._arrays import Array, Cell, Selection

version: str

@type_check_only
class Handle:
    """A capsule that owns one of the library's handles."""

_Search = tuple[int, int, bool | None, bool | None, bool | None, float]
_Summary = tuple[int, int, str, str | None]
_Stats = tuple[str, int, list[tuple[str, int, int]]]
_Layout = tuple[int, int, Cell, Cell]
_Texts = tuple[str, ...]

def distance(
    limits: Limits,
    grid: Array,
    out: Array | None,
    metric: int,
    walls: Array | None,
    nearest: Array | None,
    cells: tuple[object, ...] = ...,
    rules: tuple[object, ...] = ...,
    ground: tuple[object, ...] = ...,
    /,
) -> None: ...
def small_distance(*arguments_and_constants: object) -> Array | None: ...
def select_cells(limits: Limits, cells: Array, picked: Selection, words: Array, /) -> None: ...
def farthest(limits: Limits, distances: Array, /) -> Cell | None: ...

# Results
def summary(limits: Limits, result: Handle, /) -> _Summary: ...
def stats(limits: Limits, result: Handle, /) -> _Stats: ...
def timed_out(limits: Limits, result: Handle, /) -> bool: ...
def passes(
    limits: Limits, result: Handle, /
) -> tuple[list[tuple[int, int]], list[tuple[str, int, int, float, int, bool]]]: ...
def states(limits: Limits, result: Handle, /) -> list[Any]: ...
def open_paths(limits: Limits, result: Handle, /) -> Handle: ...
def next_path(limits: Limits, paths: Handle, /) -> list[Any] | None: ...
def edges(limits: Limits, result: Handle, /) -> list[tuple[Any, Any]]: ...

# Locks
def make_lock(limits: Limits, wheels: int, alphabets: _Texts, dead: _Texts, /) -> Handle: ...
def open_lock(
    limits: Limits, lock: Handle, start: str | None, target: str, search: _Search, /
) -> Handle: ...

# Words
def make_words(
    limits: Limits,
    source: bytes | _Texts,
    frequencies: Array | None,
    drop_names: bool,
    edits: int,
    length: int,
    keep_case: bool,
    fold_accents: bool,
    turkic: bool,
    header: int,
    column: int,
    encoding: str | None,
    /,
) -> tuple[Handle, int]: ...
def spellings(limits: Limits, words: Handle, /) -> list[str]: ...
def has_word(limits: Limits, words: Handle, word: str, /) -> bool: ...
def ladder(
    limits: Limits,
    words: Handle,
    start: str,
    goal: str,
    strict: bool,
    avoid: _Texts,
    search: _Search,
    /,
) -> Handle: ...
def survey(
    limits: Limits, words: Handle, degrees: Array | None, components: Array | None, /
) -> tuple[int, int, int, int, int]: ...
def word_distances(limits: Limits, words: Handle, word: str, out: Array, /) -> None: ...
def diameter(limits: Limits, words: Handle, /) -> tuple[int, tuple[str, str]]: ...
def pairs(
    limits: Limits,
    words: Handle,
    moves: int,
    most_moves: int,
    ends: _Texts | None,
    most: int,
    unique: bool,
    seed: int,
    /,
) -> list[tuple[str, str]]: ...

# Routes
def make_map(
    limits: Limits,
    grid: Array,
    metric: int,
    cut_corners: bool,
    minimax: bool,
    walls: Selection,
    wall_grid: Array | None,
    no_data: Array | None,
    ground: tuple[object, ...],
    /,
) -> Handle: ...
def route(limits: Limits, map: Handle, ends: Array, search: _Search, /) -> Handle: ...
def measures(limits: Limits, result: Handle, /) -> tuple[float, float, float, int]: ...
def routes(limits: Limits, map: Handle, ends: Array, /) -> list[Handle]: ...
def lengths(limits: Limits, map: Handle, ends: Array, out: Array, /) -> None: ...

# Puzzles
def make_puzzle(
    limits: Limits,
    name: bytes,
    encoding: str | None,
    builtin: bool,
    chosen: _Texts,
    quarter: bool,
    /,
) -> Handle: ...
def describe_puzzle(limits: Limits, puzzle: Handle, /) -> list[str]: ...
def apply(limits: Limits, puzzle: Handle, state: str | None, moves: str, /) -> str: ...
def make_solver(
    limits: Limits,
    puzzle: Handle,
    goal: str | None,
    ignore: tuple[str, ...],
    folder: bytes = ...,
    /,
) -> Handle: ...
def open_solutions(
    limits: Limits, solver: Handle, state: str | None, moves: str, longest: int, seconds: float, /
) -> Handle: ...
def next_solution(limits: Limits, solutions: Handle, /) -> list[str] | str | None: ...
def solve(
    limits: Limits, solver: Handle, state: str | None, moves: str, search: _Search, /
) -> Handle: ...
def solution(limits: Limits, result: Handle, /) -> list[str]: ...
def scrambles(
    limits: Limits, puzzle: Handle, path: bytes, encoding: str | None, /
) -> list[tuple[str, str]]: ...
def explore(
    limits: Limits, puzzle: Handle, depth: int, store: int, most_listed: int, folder: bytes = ..., /
) -> tuple[_Summary, _Stats, list[str]]: ...

# Any hashable states
def expand_layer(
    limits: Limits,
    frontier: list[Any],
    layer: list[Any],
    successors: object,
    parents: dict[Any, Any],
    ends: object,
    most: int,
    seconds: float,
    /,
) -> int: ...
def a_star(
    limits: Limits,
    space: tuple[object, object, object, object, object],
    most: tuple[int, float, float],
    costs: dict[Any, float] | None,
    goals: list[Any],
    /,
) -> tuple[int, float, int, tuple[list[Any], float, bool]]: ...

# Files
def read_grid(limits: Limits, path: bytes, options: tuple[object, ...], /) -> Handle: ...
def describe_grid(
    limits: Limits, file: Handle, /
) -> tuple[_Layout, int, float | None, bytes | None, Cell, Cell, Cell, bool]: ...
def cell_at(limits: Limits, file: Handle, x: float, y: float, /) -> tuple[int, int]: ...
def centre_of(limits: Limits, file: Handle, row: int, column: int, /) -> tuple[float, float]: ...
def list_degrees(limits: Limits, file: Handle, latitudes: Array, longitudes: Array, /) -> None: ...
def dark_pixels(limits: Limits, file: Handle, /) -> Handle: ...
def write_grid(
    limits: Limits, path: bytes, cells: Array, compress: bool, values: bool, like: Handle = ..., /
) -> None: ...
def draw(
    limits: Limits,
    path: bytes,
    grid: Array,
    walls: Selection,
    field: Array | None,
    heights: bool,
    route: Array,
    nearest: Array | None,
    legend: bool,
    /,
) -> None: ...
def read_scenarios(
    limits: Limits, path: bytes, encoding: str | None, dims: int, shape: Cell, /
) -> list[tuple[Cell, Cell, float, float]]: ...

# Tiles
def tile_edges(limits: Limits, tile: Array, edges: tuple[Array, ...], /) -> None: ...
def tile_lower(limits: Limits, borders: tuple[Array | None, ...], field: Array, /) -> None: ...
def tile_beacons(
    limits: Limits,
    tile: Array,
    metric: int,
    spacing: Array | None,
    seen: tuple[Array | None, ...],
    axis: int,
    reach: tuple[int, int],
    /,
) -> list[bytes]: ...
def tile_relay(
    limits: Limits,
    metric: int,
    size: Array | None,
    shown: Array | None,
    length: int,
    behind: bytes | None,
    reach: int,
    /,
) -> list[bytes]: ...
def tile_distance(
    limits: Limits,
    tile: Array,
    metric: int,
    spacing: Array | None,
    seen: tuple[Array | None, ...],
    out: Array,
    /,
) -> None: ...
def tile_walk(
    limits: Limits,
    walls: Array,
    metric: int,
    spacing: Array | None,
    lengths: Array,
    remainders: Array | None,
    /,
) -> None: ...
