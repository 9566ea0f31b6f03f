"""Grid files, pictures and scenario files."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from fewest import _arrays, _core, _masked
from fewest._arguments import FilePath, choice, encoding_name, file_name, limits, text, whole
from fewest._arrays import Array, Cell, GridLike, Values

_TYPES = ("u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "f4", "f8")
_KINDS = ("matrix", "picture", "map", "maze")
_SEPARATORS = {" ": " ", "\t": "\t", ",": ",", ";": ";", "": "\1"}
_DECIMALS = {".": ".", ",": ","}
_HINTS = {None: 0, True: 1, False: 2}


class _CellBuffer:
    """Exposes a grid's cells to NumPy without a copy. The array keeps this object alive."""

    def __init__(self, file: "_core.Handle") -> None:
        address, kind, shape, strides = _core.describe_grid(None, file)[0]
        self._file = file
        self.__array_interface__ = {
            "version": 3,
            "data": (address, False),
            "typestr": np.dtype(_TYPES[kind - 1]).str,
            "shape": shape,
            "strides": strides,
        }


def _spacing(sizes: bytes, axes: Cell) -> tuple[float, ...] | None:
    """Where only a plane's two sizes are known, as in a GeoTIFF's pages, those stand alone."""
    known = np.frombuffer(sizes)[list(axes)]
    known = known if known.all() else known[-2:]
    return tuple(known.tolist()) if known.all() else None


class Grid:
    """A grid file that `read_grid` has read.

    Attributes:
        cells: Its values. In a map or a maze, 1 is a wall and 0 is open.
        kind: "matrix", "picture", "map" or "maze".
        no_data: The value that marks missing cells, or None. If a mask or an alpha band hides
            cells, they are filled with this value, which no other cell has.
        axes: The spatial axes, as `distance` takes them: all but a scan's channels, times and
            series.
        spacing: A cell's size along each spatial axis, or None. If the file gives no distance
            between its planes, this has only a cell's height and width.
        in_degrees: Whether the file says that the spacing is in degrees.
        start: The cell of a maze's S, or None.
        goal: The cell of a maze's G, or None unless it has exactly one.
        goals: The cells of all its Gs, ready for `AnyOf`.
    """

    def __init__(self, file: "_core.Handle") -> None:
        about = _core.describe_grid(None, file)
        _, kind, self.no_data, sizes, self.axes, start, goals, self.in_degrees = about
        self._file = file
        self.cells: Array = np.asarray(_CellBuffer(file))
        self.kind = _KINDS[kind]
        self.spacing = None if sizes is None else _spacing(sizes, self.axes)
        self.start = start or None
        self.goals: list[Cell] = list(zip(goals[::2], goals[1::2], strict=True))
        self.goal = self.goals[0] if len(self.goals) == 1 else None

    def cell(self, x: float, y: float) -> Cell:
        """The row and column that hold a point of the file's own frame, such as a ROS map's metres.

        A point off the grid is a ValueError, and so is a file without such a frame.
        """
        return _core.cell_at(None, self._file, x, y)

    def xy(self, row: int, column: int) -> tuple[float, float]:
        """The x and y of a cell's centre, in the file's own coordinates."""
        return _core.centre_of(None, self._file, whole("row", row, 0), whole("column", column, 0))

    def coords(self) -> tuple[Array, Array]:
        """Each row's latitude and each column's longitude, for the "geographic" metric."""
        degrees = np.empty(self.cells.shape[0]), np.empty(self.cells.shape[-1])
        _core.list_degrees(None, self._file, *degrees)
        return degrees

    def walls(self) -> Array:
        """A mask of a picture's dark or missing pixels, or of any other grid's non-zero cells."""
        if self.kind != "picture":
            return np.not_equal(self.cells, 0)
        return np.asarray(_CellBuffer(_core.dark_pixels(None, self._file))).view(bool)

    def __repr__(self) -> str:
        return f"<fewest.Grid: {self.kind} of {self.cells.dtype}, shape {self.cells.shape}>"


def read_grid(
    path: FilePath,
    *,
    separator: Literal[" ", "\t", ",", ";", ""] | None = None,
    decimal: Literal[".", ","] | None = None,
    header: int | None = None,
    index: bool | None = None,
    planes: bool | None = None,
    channel: int | None = None,
    unknown: Literal["wall", "free"] = "wall",
    encoding: str | None = None,
    format: str | None = None,
    walls: str | None = None,
    memory: int | None = None,
) -> Grid:
    """Reads a matrix, an image, a volume, a map or a maze. Its content shows its format.

    The keywords settle an ambiguous file, as the command's flags of the same names do, and a
    reading that may not be what was meant gives a warning. `walls` is a string of the characters
    that are a drawing's walls, such as "*W".

    >>> write_grid("field.csv", fewest.distance([[0, 1], [1, 1]]))
    >>> read_grid("field.csv").cells.tolist()
    [[0, 1], [1, 2]]
    """
    options = (
        encoding_name(encoding),
        "\0" if separator is None else choice("separator", separator, _SEPARATORS),
        "\0" if decimal is None else choice("decimal", decimal, _DECIMALS),
        -1 if header is None else whole("header", header, 0),
        choice("index", index, _HINTS),
        choice("planes", planes, _HINTS),
        0 if channel is None else whole("channel", channel, 1),
        choice("unknown", unknown, {"wall": False, "free": True}),
        None if format is None else text("format", format),
        None if walls is None else text("walls", walls),
    )
    return Grid(_core.read_grid(limits(None, memory), file_name(path), options))


def _nonempty(name: str, array: Array) -> Array:
    if array.size == 0:
        raise ValueError(f"{name} has no cells")
    return array


def _values(cells: GridLike, like: Grid | None) -> Array:
    array = _arrays.as_numpy("distances", cells)
    no_data = getattr(like, "no_data", None)
    return _arrays.grid("distances", array if no_data is None else np.ma.filled(array, no_data))


def write_grid(
    path: FilePath,
    distances: GridLike,
    like: Grid | None = None,
    *,
    compress: bool = False,
    values: bool = False,
) -> None:
    """Writes a field in the format that the file name's extension names.

    The file is written completely or not at all. It gets the georeferencing, axes, voxel size and
    no-data value of `like`. If the format cannot hold the georeferencing, there is a warning.

    Args:
        compress: Write a TIFF in tiles that Deflate compresses.
        values: The cells are ordinary values, such as those of `nearest_value`, so none of them
            means "not reached".
    """
    cells = _values(distances, like) if values else _masked.field("distances", distances)
    field = _nonempty("distances", cells)
    if like is None:
        _core.write_grid(None, file_name(path), field, compress, values)
    elif not isinstance(like, Grid):
        raise TypeError(f"like must be a Grid from read_grid, not {type(like).__name__}")
    elif like.cells.shape == field.shape:
        _core.write_grid(None, file_name(path), field, compress, values, like._file)
    else:
        raise ValueError(f"distances has the shape {field.shape}, but like has {like.cells.shape}")


def draw(
    path: FilePath,
    walls: GridLike,
    distances: GridLike | None = None,
    route: Iterable[Sequence[int]] = (),
    *,
    wall_values: Values = "nonzero",
    heights: bool = False,
    nearest: GridLike | None = None,
    legend: bool = False,
) -> None:
    """Draws walls, a field and the cells of a route as a PNG file.

    With `heights`, the field is a terrain, whose zeros are not drawn as sources. With the
    indices of `nearest`, the cells nearest to each group of touching sources get a hue of their
    own. `legend` adds a labelled colour bar.
    """
    walls = _arrays.as_numpy("walls", walls)
    grid = _nonempty("walls", _arrays.grid("walls", walls))
    if distances is None and (legend or nearest is not None):
        raise ValueError(f"{'legend' if legend else 'nearest'} needs distances")
    field = None if distances is None else _masked.field("distances", distances)
    _core.draw(
        None,
        file_name(path),
        grid,
        _arrays.selection("wall_values", wall_values, walls),
        _arrays.mask("distances", field, grid),
        heights,
        _arrays.cells("route", route, grid.shape),
        _arrays.mask("nearest", nearest, grid),
        legend,
    )


class Scenario(NamedTuple):
    """A start, a goal, their published distance (inf for no route), and its tolerance."""

    start: Cell
    goal: Cell
    length: float
    tolerance: float


def read_scenarios(
    path: FilePath, shape: tuple[int, ...], *, encoding: str | None = None
) -> list[Scenario]:
    """The rows of a MovingAI scenario file, which must be for a map of this shape."""
    if len(shape) not in (2, 3):
        raise TypeError(f"shape must have 2 or 3 sides, not {len(shape)}")
    sides = (*shape, 1)[:3]
    rows = _core.read_scenarios(None, file_name(path), encoding_name(encoding), len(shape), sides)
    return [Scenario(*row) for row in rows]
