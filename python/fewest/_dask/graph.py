"""Task graphs by hand, which work whether or not Dask plans queries."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

import dask.array as da
import numpy as np
from dask.core import flatten
from dask.highlevelgraph import HighLevelGraph

from fewest._arrays import Cell

Key = tuple[str | int, ...]
Task = tuple[Any, ...]
Tasks = dict[Key, Task]


def places(chunks: Sequence[Sequence[int]]) -> Iterator[Cell]:
    """Each chunk's place among the others."""
    return itertools.product(*(range(len(sizes)) for sizes in chunks))


def chunk_keys(array: da.Array) -> dict[Cell, Any]:
    """By place. Under query planning they do not start with the array's name."""
    return {key[1:]: key for key in flatten(array.__dask_keys__())}


def assemble(
    name: str, tasks: Mapping[Any, Any], inputs: Sequence[Any], grid: da.Array, kind: np.dtype[Any]
) -> da.Array:
    """An array like the grid, whose chunks are the tasks of that name."""
    graph = HighLevelGraph.from_collections(name, tasks, dependencies=inputs)
    meta = np.empty((0,) * grid.ndim, kind)
    if not hasattr(grid, "expr"):
        return da.Array(graph, name, grid.chunks, meta=meta)
    # Under query planning an array is an expression, and Dask has no public way to wrap a graph.
    from dask.array._array_expr._collection import from_graph

    keys = [(name, *place) for place in places(grid.chunks)]
    return cast(da.Array, from_graph(dict(graph), meta, grid.chunks, keys, "distance"))
