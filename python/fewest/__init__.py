"""Exact fewest-moves search."""

from fewest._core import version as __version__
from fewest._distance import DistanceOptions, Farthest, distance, farthest
from fewest._errors import LimitError, MemoryLimitError, RangeError

__all__ = [
    "DistanceOptions",
    "Farthest",
    "LimitError",
    "MemoryLimitError",
    "RangeError",
    "__version__",
    "distance",
    "farthest",
]
