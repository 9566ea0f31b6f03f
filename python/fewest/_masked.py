"""NumPy's masked arrays. The library knows missing cells by a value, so they are given one."""

from typing import NamedTuple

import numpy as np

from fewest import _arrays
from fewest._arguments import choice
from fewest._arrays import Array, CostRule, GridLike, Values


class Filled(NamedTuple):
    """A grid without its mask. `missing` is None if it had no masked cell, and nothing changed."""

    cells: Array
    no_data: float | None
    missing: Array | None


def _free_value(kept: Array) -> float | None:
    """A value of their type that none of these cells has, and that a double holds."""
    if kept.dtype.kind == "f":
        if not np.isnan(kept).any():
            return np.nan
        candidates: Array = np.arange(kept.size + 1)
    else:
        info = np.iinfo(kept.dtype)
        greatest = int(kept.max(initial=0))
        if greatest < min(info.max, 2**53):
            return greatest + 1
        candidates = np.arange(max(info.min, -kept.size), min(info.max, kept.size) + 1)
    free = np.setdiff1d(candidates.astype(kept.dtype), kept)
    return float(free[0]) if free.size else None


def filled(name: str, value: GridLike, no_data: float | None) -> Filled:
    """Cells of the value `no_data` are missing too. The type is widened only if it must be."""
    array = _arrays.as_numpy(name, value)
    if type(array) is np.ndarray or not np.ma.is_masked(array):
        return Filled(np.asarray(array), no_data, None)
    cells = _arrays.grid(name, np.ma.getdata(array))
    missing = np.ma.getmaskarray(array)
    if (named := _arrays.no_data(no_data, array)) is not None:
        missing = missing | _arrays.selected(cells, named)
    cells = cells.view(np.uint8) if cells.dtype == bool else cells
    mark = _free_value(cells[~missing])
    if mark is None:
        cells = cells.astype(np.float64 if cells.dtype.kind == "f" else np.int64)
        mark = _free_value(cells[~missing])
    return Filled(np.where(missing, np.array(mark).astype(cells.dtype), cells), mark, missing)


def walls_in(grid: Filled, values: Values, source: GridLike) -> Array:
    """The cells that `wall_values` picks. A masked cell has no value, and so is none of them."""
    assert grid.missing is not None
    return (
        _arrays.selected(grid.cells, _arrays.selection("wall_values", values, source))
        & ~grid.missing
    )


def costs(
    cost: GridLike | None, rule: CostRule, missing: float | None, usual: float | None, like: Array
) -> tuple[Array | None, Array | None, int]:
    """The costs, their no-data value and their rule. That value is `missing`, or else `usual`."""
    number = choice("cost_rule", rule, {"mean": 0, "enter": 1})
    if cost is None:
        if number or missing is not None:
            raise ValueError(f"{'cost_rule' if number else 'cost_no_data'} needs cost")
        return None, None, 0
    cells, no_data, _ = filled("cost", cost, usual if missing is None else missing)
    return _arrays.mask("cost", cells, like), _arrays.no_data(no_data, cells), number


def field(name: str, value: GridLike) -> Array:
    """Distances whose masked cells are not reached."""
    array = _arrays.as_numpy(name, value)
    if np.ma.is_masked(array):
        unreached = np.inf if array.dtype.kind == "f" else np.array(-1).astype(array.dtype)
        array = np.where(np.ma.getmaskarray(array), unreached, np.ma.getdata(array))
    return _arrays.grid(name, array)
