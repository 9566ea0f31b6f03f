"""Making grid files for a test, and seeing every cell that a reader gives."""

import subprocess
from pathlib import Path

import numpy as np
import tifffile
from command import BUILD, answer
from numpy.testing import assert_array_equal

TYPES = ["u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "f2", "f4", "f8"]

MASK = np.array([[0, 1, 1], [1, 1, 1]], np.uint8)

FIELD = [[0, 1, 2], [1, 2, 3]]


def put(name, content):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def cells_of(path, *channel):
    done = subprocess.run(
        [BUILD / "tests" / "copy_grid", path, "copy.npy", *map(str, channel)], capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return np.load("copy.npy")


def assert_reads(path, expected, *channel):
    cells = cells_of(path, *channel)
    assert cells.shape == expected.shape, path
    assert_array_equal(cells, expected, err_msg=str(path))


def noise(shape, dtype="u1"):
    dtype = np.dtype(dtype)
    random = np.random.default_rng(1)
    if dtype.kind == "f":
        return (random.normal(size=shape) * 100).astype(dtype)
    return np.frombuffer(random.bytes(np.prod(shape) * dtype.itemsize), dtype).reshape(shape)


def brightness(colours):
    return (colours[..., :3].astype(np.int64) @ [19595, 38470, 7471] + 32768) >> 16


def field(*args, **options):
    return answer("distance", *args, **options)["distance"]


def write_false_tiff(name, cells, changes, **layout):
    """A TIFF file in which some tags were changed afterwards."""
    tifffile.imwrite(name, cells, metadata=None, **layout)
    with tifffile.TiffFile(name, mode="r+") as file:
        for tag, value in changes.items():
            file.pages[0].tags[tag].overwrite(value)
