"""Exact fewest-moves search.

`distance` gives each cell of a grid its distance to the nearest source. `lock`, `ladder`,
`route`, `Puzzle.solve` and `search` return a shortest `Path`, or None if no path exists. A search
that is stopped by a limit raises `LimitError`.
"""

import importlib
from typing import TYPE_CHECKING

from fewest import ndimage
from fewest._core import version as __version__
from fewest._distance import Farthest, distance, farthest, nearest_value
from fewest._errors import LimitError, MemoryLimitError, NoPathError, RangeError
from fewest._field_call import DistanceOptions
from fewest._files import Grid, Scenario, draw, read_grid, read_scenarios, write_grid
from fewest._help import shorten_signatures as _shorten_signatures
from fewest._lock import Lock, lock
from fewest._path import Path, SearchOptions, Stats, Table
from fewest._puzzle import Exploration, Puzzle, Solution
from fewest._route import Map, Route, route
from fewest._search import AnyOf, search
from fewest._words import Diameter, Survey, Words, ladder

__all__ = [
    "AnyOf",
    "Diameter",
    "DistanceOptions",
    "Exploration",
    "Farthest",
    "Grid",
    "LimitError",
    "Lock",
    "Map",
    "MemoryLimitError",
    "NoPathError",
    "Path",
    "Puzzle",
    "RangeError",
    "Route",
    "Scenario",
    "SearchOptions",
    "Solution",
    "Stats",
    "Survey",
    "Table",
    "Words",
    "__version__",
    "distance",
    "draw",
    "farthest",
    "ladder",
    "lock",
    "ndimage",
    "nearest_value",
    "read_grid",
    "read_scenarios",
    "route",
    "search",
    "write_grid",
]

_shorten_signatures(globals())

if not TYPE_CHECKING:  # a checker that saw this would let any misspelt name pass

    def __getattr__(name: str) -> object:
        """Dask and xarray are optional and slow to import, so they load when first used."""
        if name not in ("dask", "xarray"):
            raise AttributeError(f"module 'fewest' has no attribute {name!r}")
        try:
            return importlib.import_module(f"fewest.{name}")
        except ImportError as error:  # hasattr lets any other kind of error through
            raise AttributeError(str(error)) from error
