"""The shared library's distance fields, called through ctypes."""

import ctypes
import functools
from typing import Any

from numpy.typing import NDArray

from bench import harness

Array = NDArray[Any]
METRICS = ("taxicab", "chessboard", "octile", "euclidean")
TYPES = ("u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "f4", "f8")
MAX_DIMS = 16


class View(ctypes.Structure):
    _fields_ = (
        ("data", ctypes.c_void_p),
        ("type", ctypes.c_int),
        ("dims", ctypes.c_size_t),
        ("shape", ctypes.c_size_t * MAX_DIMS),
        ("strides", ctypes.c_ssize_t * MAX_DIMS),
    )


class Selection(ctypes.Structure):
    _fields_ = (("pick", ctypes.c_int), ("values", ctypes.c_void_p), ("count", ctypes.c_size_t))


class DistanceOptions(ctypes.Structure):
    _fields_ = (
        ("struct_size", ctypes.c_size_t),
        ("metric", ctypes.c_int),
        ("sources", Selection),
        ("from_cells", ctypes.c_void_p),
        ("from_count", ctypes.c_size_t),
        ("no_data", ctypes.c_void_p),
        ("walls", Selection),
        ("wall_grid", ctypes.POINTER(View)),
        ("cut_corners", ctypes.c_bool),
        ("spacing", ctypes.c_void_p),
        ("max_distance", ctypes.c_void_p),
        ("wrap", ctypes.c_bool),
        ("signed_distance", ctypes.c_bool),
        ("labels", ctypes.c_bool),
        ("squared", ctypes.c_bool),
        ("nearest", ctypes.POINTER(View)),
    )


class ContextOptions(ctypes.Structure):
    _fields_ = (
        ("struct_size", ctypes.c_size_t),
        ("allocator", ctypes.c_void_p * 3),
        ("threads", ctypes.c_size_t),
    )


@functools.cache
def shared() -> ctypes.CDLL:
    library = ctypes.CDLL(str(harness.BUILD / "libfewest.so"))
    library.fw_context_error.restype = ctypes.c_char_p
    return library


@functools.cache
def context(threads: int) -> ctypes.c_void_p:
    options = ContextOptions(ctypes.sizeof(ContextOptions), threads=threads)
    made = ctypes.c_void_p()
    if shared().fw_context_create(ctypes.byref(options), ctypes.byref(made)):
        raise MemoryError
    return made


def view(array: Array | None) -> Any:
    """A pointer to an fw_array, or NULL."""
    if array is None:
        return None
    kind = TYPES.index(array.dtype.str[1:]) + 1
    return ctypes.pointer(View(array.ctypes.data, kind, array.ndim, array.shape, array.strides))


def distance(
    grid: Array,
    out: Array,
    metric: str = "taxicab",
    nearest: Array | None = None,
    walls: Array | None = None,
    threads: int = 1,
    **flags: bool,
) -> Array:
    """Fills `out` with the distances to the grid's zeros; `flags` are the options' booleans."""
    options = DistanceOptions(
        ctypes.sizeof(DistanceOptions),
        METRICS.index(metric),
        nearest=view(nearest),
        wall_grid=view(walls),
        **flags,
    )
    if shared().fw_distance(context(threads), view(grid), ctypes.byref(options), view(out)):
        raise RuntimeError(shared().fw_context_error(context(threads)).decode())
    return out
