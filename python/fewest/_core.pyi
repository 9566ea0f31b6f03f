from fewest._arguments import Limits
from fewest._arrays import Array

version: str

def distance(
    limits: Limits,
    grid: Array,
    out: Array,
    metric: int,
    cells: tuple[object, ...] = ...,
    rules: tuple[object, ...] = ...,
    /,
) -> None: ...
def farthest(limits: Limits, distances: Array, /) -> int | None: ...
