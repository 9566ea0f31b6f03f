"""Checks of arrays, cells and cell values."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fewest._arguments import choice

Array = NDArray[Any]
Cell = tuple[int, ...]
Metric = Literal["taxicab", "chessboard", "octile", "euclidean"]
CostRule = Literal["mean", "enter"]
Values = Literal["zero", "nonzero", "none"] | float | Iterable[float]

METRICS = {"taxicab": 0, "chessboard": 1, "octile": 2, "euclidean": 3}
NUMBERS = frozenset(map(np.dtype, "bBhHiIlLqQfd"))
READABLE = NUMBERS | {np.dtype(bool)}
_PICKS = {"none": 1, "zero": 2, "nonzero": 3}


def grid(name: str, value: ArrayLike, by_value: bool = True) -> Array:
    """An array that the library can read. Half floats and swapped bytes need a copy.

    The library reads booleans as bytes, so a True that is not 1, such as Pillow's 255, needs one
    too. Without `by_value` the caller tells only zero from non-zero, and is spared that search.
    """
    if type(value) is not np.ndarray and hasattr(value, "mask") and np.ma.is_masked(value):
        keyword = "cost_no_data" if name == "cost" else "no_data"
        raise TypeError(f"{name} has masked cells; give {name}.filled(value), and {keyword}=value")
    array = np.asarray(value)
    if by_value and array.dtype == bool and array.view(np.uint8).max(initial=0) > 1:
        return array.view(np.uint8).astype(bool)
    if array.dtype in READABLE:
        return array
    if array.dtype.kind not in "iuf" or array.itemsize > 8:
        raise TypeError(
            f"{name} must hold booleans, integers or floats of up to 64 bits, not {array.dtype}"
        )
    return array.astype(np.float32 if array.dtype.char == "e" else array.dtype.newbyteorder("="))


def mask(name: str, value: ArrayLike | None, like: Array, by_value: bool = True) -> Array | None:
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
    if not array.flags.writeable:
        raise ValueError(f"{name} is read-only")
    if any(other is not None and np.shares_memory(array, other) for other in others):
        raise ValueError(f"{name} shares memory with another argument; give it its own")
    return array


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


def _cell_values(name: str, values: object, source: ArrayLike) -> Array:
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


def no_data(value: float | None, source: ArrayLike) -> Array | None:
    return None if real("no_data", value) is None else _cell_values("no_data", value, source)


def costs(
    cost: ArrayLike | None, rule: CostRule, missing: float | None, usual: float | None, like: Array
) -> tuple[Array | None, Array | None, int]:
    """The costs, their no-data value and their rule. That value is `missing`, or else `usual`."""
    number = choice("cost_rule", rule, {"mean": 0, "enter": 1})
    if cost is None:
        if number or missing is not None:
            raise ValueError(f"{'cost_rule' if number else 'cost_no_data'} needs cost")
        return None, None, 0
    return mask("cost", cost, like), no_data(usual if missing is None else missing, cost), number


def spacing(sizes: float | Iterable[float] | None, axes: int) -> Array | None:
    """A size for each axis, from one for all or one for each."""
    if sizes is None:
        return None
    given = reals("spacing", sizes)
    if given.size not in (1, axes):
        raise ValueError(f"spacing has {given.size} sizes, but the grid has {axes} axes")
    return np.full(axes, given)


def lists_values(values: Values | None) -> bool:
    """Whether a selection looks at more than which cells are zero."""
    return values is not None and not (isinstance(values, str) and values in _PICKS)


def selection(name: str, values: Values | None, source: ArrayLike) -> int | Array:
    if values is None:
        return 0
    if isinstance(values, str):
        return choice(name, values, _PICKS)
    if isinstance(values, np.ndarray) and values.dtype == bool:
        raise TypeError(f"{name} takes the cells' values, not a mask")
    return _cell_values(name, values, source)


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
