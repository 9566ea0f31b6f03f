"""Checks of arrays, cells and cell values."""

import operator
import re
from collections.abc import Iterable, Sequence
from typing import Any, Literal, Protocol, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fewest import _core
from fewest._arguments import did_you_mean

Array = NDArray[Any]
Cell = tuple[int, ...]
Metric = Literal[
    "taxicab", "chessboard", "octile", "euclidean", "manhattan", "cityblock", "chebyshev"
]
CostRule = Literal["mean", "enter"]
Values = Literal["zero", "nonzero", "none"] | str | float | Iterable[float]  # str: such as ">0.5"
Selection = int | Array | tuple[int, Array]

METRIC_ALIASES: dict[str, Metric] = {
    "manhattan": "taxicab",
    "cityblock": "taxicab",
    "chebyshev": "chessboard",
}
METRICS = {"taxicab": 0, "chessboard": 1, "octile": 2, "euclidean": 3}
METRICS |= {alias: METRICS[name] for alias, name in METRIC_ALIASES.items()}
NUMBERS = frozenset(map(np.dtype, "bBhHiIlLqQfd"))
READABLE = NUMBERS | {np.dtype(bool)}
_PICKS = {"none": 1, "zero": 2, "nonzero": 3}
_COMPARISONS = {"<": 5, "<=": 6, ">": 7, ">=": 8}
_SHADES = {"dark": "<", "light": ">="}


class DLPack(Protocol):
    """An array of another library, such as PyTorch or JAX."""

    def __dlpack__(self) -> object: ...


GridLike = ArrayLike | DLPack


def as_numpy(name: str, value: Any) -> Array:
    """A NumPy array on the same memory where that can be. A masked array stays one."""
    if isinstance(value, np.ndarray):
        return value if isinstance(value, np.ma.MaskedArray) else np.asarray(value)
    if hasattr(value, "__dlpack__"):
        try:
            return np.from_dlpack(value)
        except (BufferError, RuntimeError, TypeError, ValueError) as error:
            if not hasattr(value, "__array__"):  # which may copy, as from a GPU
                raise TypeError(
                    f"{name} must be on the CPU, in a type that NumPy has: {error}"
                ) from error
    return np.asarray(value)


def grid(name: str, value: GridLike, by_value: bool = True) -> Array:
    """An array that the library can read. Half floats and swapped bytes need a copy.

    The library reads booleans as bytes, so a True that is not 1, such as Pillow's 255, needs one
    too. Without `by_value` the caller tells only zero from non-zero, and is spared that search.
    """
    array = value if type(value) is np.ndarray else as_numpy(name, value)
    if type(array) is not np.ndarray:
        if np.ma.is_masked(array):
            raise TypeError(f"{name} has masked cells; give {name}.filled(value)")
        array = np.asarray(array)
    if by_value and array.dtype == bool and array.view(np.uint8).max(initial=0) > 1:
        return array.view(np.uint8).astype(bool)
    if array.dtype in READABLE:
        return array
    if array.dtype.kind not in "iuf" or array.itemsize > 8:
        raise TypeError(
            f"{name} must hold booleans, integers or floats of up to 64 bits, not {array.dtype}"
        )
    return array.astype(np.float32 if array.dtype.char == "e" else array.dtype.newbyteorder("="))


def mask(name: str, value: GridLike | None, like: Array, by_value: bool = True) -> Array | None:
    if value is None:
        return None
    array = grid(name, value, by_value)
    if array.shape != like.shape:
        raise ValueError(f"{name} must have the grid's shape {like.shape}, not {array.shape}")
    return array


def output(name: str, array: Array, *others: Array | None) -> Array:
    """Checks an array to write in: it must not share memory with the other arguments."""
    if not isinstance(array, np.ndarray) or array.dtype not in NUMBERS:
        given = getattr(array, "dtype", type(array).__name__)
        raise TypeError(f"{name} must be a NumPy array of integers, float32 or float64: {given}")
    check_writable(name, array, *others)
    return array


def check_writable(name: str, array: Array, *others: Array | None) -> None:
    if not array.flags.writeable:
        raise ValueError(f"{name} is read-only")
    if any(other is not None and np.shares_memory(array, other) for other in others):
        raise ValueError(f"{name} shares memory with another argument; give it its own")


def reals(name: str, values: object) -> Array:
    array = np.asarray(_as_list(values))
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} takes numbers, not {values!r}")
    if array.ndim > 1:
        raise ValueError(f"{name} takes numbers, not an array of shape {array.shape}")
    return np.array(array, np.float64, ndmin=1)


def _as_list(values: object) -> object:
    """NumPy takes a set or a generator for one object, so those become lists."""
    as_is = isinstance(values, np.ndarray | str | bytes)
    return list(values) if isinstance(values, Iterable) and not as_is else values


def real(name: str, value: float | None) -> Array | None:
    if value is None:
        return None
    array = reals(name, value)
    if array.size != 1:
        raise TypeError(f"{name} takes one number, not {value!r}")
    return array


def _cell_values(name: str, values: object, source: GridLike) -> Array:
    """Values to look for in the caller's array `source`, as the library's doubles."""
    given = _as_list(values)
    picked = reals(name, given)
    for value in np.asarray(given, object).flat:
        if isinstance(value, int | np.integer) and int(float(value)) != int(value):
            raise ValueError(f"{name}: {value} is too large to match exactly; compare in NumPy")
    if getattr(getattr(source, "dtype", None), "char", None) == "e":
        # The library rounds a value to the cells' type, but sees half floats only once widened.
        fits = np.abs(picked) <= np.finfo(np.float16).max
        picked[fits] = picked[fits].astype(np.float16)
    return picked


def no_data(value: float | None, source: GridLike) -> Array | None:
    return None if real("no_data", value) is None else _cell_values("no_data", value, source)


def axes(listed: int | Iterable[int] | None, count: int) -> Cell:
    """The axes that are measured, in the order given, and counted from the first."""
    if listed is None:
        return tuple(range(count))
    try:
        given = list(map(operator.index, listed if isinstance(listed, Iterable) else [listed]))
    except TypeError:
        raise TypeError(f"axes takes integers, such as (1, 2), not {listed!r}") from None
    for axis in given:
        if not -count <= axis < count:
            raise ValueError(f"there is no axis {axis}: the grid has {count}")
    found = tuple(axis % count for axis in given)
    if not found or len(set(found)) < len(found):
        raise ValueError(f"axes must list some axes, and each once, not {listed!r}")
    return found


def spacing(
    sizes: float | Iterable[float] | None, count: int, measured: Cell | None = None
) -> Array | None:
    """A size for each axis: from one for all, one for each that is measured, or one for each."""
    if sizes is None:
        return None
    given = reals("spacing", sizes)
    if measured and given.size == len(measured):
        each = np.ones(count)
        each[list(measured)] = given
        return each
    if given.size not in (1, count):
        some = (
            f", of which {len(measured)} are measured" if measured and len(measured) < count else ""
        )
        raise ValueError(f"spacing has {given.size} sizes, but the grid has {count} axes{some}")
    return np.full(count, given)


def picks_any(values: Values | None) -> TypeGuard[Values]:
    return values is not None and not (isinstance(values, str) and values == "none")


def lists_values(values: Values | None) -> bool:
    """Whether a selection looks at more than which cells are zero."""
    return values is not None and not (isinstance(values, str) and values in _PICKS)


def _half_of_white(name: str, shade: str, kind: np.dtype[Any]) -> float:
    if kind.kind in "bf":
        return 0.5
    if kind.kind != "u" or kind.itemsize > 2:
        raise ValueError(
            f"{name}={shade!r} needs a picture's type, not {kind}; give a comparison such as '>127'"
        )
    return float(np.iinfo(kind).max / 2)


def _comparison(name: str, text: str, source: GridLike) -> Selection:
    if text in _SHADES:
        half = _half_of_white(name, text, as_numpy(name, source).dtype)
        return _COMPARISONS[_SHADES[text]], reals(name, half)
    found = re.fullmatch(r"\s*([<>]=?)(.*)", text)
    try:
        number = float(found[2] if found else "")
    except ValueError:
        raise ValueError(
            f"{name} must be one of 'none', 'zero', 'nonzero', 'dark', 'light', values, or a "
            f"comparison such as '>127'; not {text!r}{did_you_mean(text, _PICKS | _SHADES)}"
        ) from None
    assert found
    whole = re.fullmatch(r"\s*[-+]?\d{1,20}\s*", found[2])
    return _COMPARISONS[found[1]], _cell_values(name, int(whole[0]) if whole else number, source)


def selection(name: str, values: Values | None, source: GridLike) -> Selection:
    if values is None:
        return 0
    if isinstance(values, str):
        return _PICKS.get(values) or _comparison(name, values, source)
    if isinstance(values, np.ndarray) and values.dtype == bool:
        raise TypeError(f"{name} takes the cells' values, not a mask")
    return _cell_values(name, values, source)


def selected_bits(cells: Array, picked: Selection) -> Array:
    """Bytes with a bit for each cell that is picked, lowest first. Each row starts a new byte."""
    words = np.empty((*cells.shape[:-1], -(-cells.shape[-1] // 64)), np.uint64)
    _core.select_cells(None, cells, picked, words)
    return words.astype("<u8", copy=False).view(np.uint8)[..., : -(-cells.shape[-1] // 8)]


def selected(cells: Array, picked: Selection) -> Array:
    return unpacked(selected_bits(cells, picked), cells.shape[-1])


def unpacked(bits: Array, width: int) -> Array:
    return np.unpackbits(bits, axis=-1, count=width, bitorder="little").view(bool)


def cells(name: str, values: Iterable[Sequence[int]] | Array, shape: Cell) -> Array:
    """One row of coordinates for each cell, all on the grid."""
    array = np.asarray(values if isinstance(values, np.ndarray) else list(values))
    if array.shape[:1] == (0,):
        return np.empty((0, len(shape)), np.intp)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name}: a cell's coordinates must be integers, not {array.dtype}")
    if array.shape[1:] != (len(shape),):
        raise ValueError(f"{name}: a cell is {len(shape)} integers, such as {(0,) * len(shape)}")
    off = ((array < 0) | (array >= shape)).any(axis=1)
    if off.any():
        cell = tuple(array[off.argmax()].tolist())
        raise ValueError(f"{name}: {cell} is off the grid, whose shape is {shape}")
    return np.array(array, np.intp, order="C")
