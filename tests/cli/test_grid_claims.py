"""A header that claims too much is refused before its cells are allocated."""

import io
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
import tifffile
from command import refusal
from grid_files import MASK, put
from PIL import Image

pytestmark = pytest.mark.usefixtures("empty_folder")


def png_claiming(side):
    stream = io.BytesIO()
    Image.fromarray(MASK).save(stream, "PNG")
    data = stream.getvalue()
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def tiff_claiming(side, **layout):
    tifffile.imwrite("grid", MASK, metadata=None, **layout)
    with tifffile.TiffFile("grid", mode="r+") as file:
        for tag in (256, 257):
            file.pages[0].tags[tag].overwrite(side)
    return Path("grid").read_bytes()


def npy_claiming(side):
    stream = io.BytesIO()
    header = {"descr": "<f8", "fortran_order": False, "shape": (side, side)}
    np.lib.format.write_array_header_1_0(stream, header)
    return stream.getvalue() + bytes(8)


@pytest.mark.parametrize(
    "claim",
    [
        png_claiming,
        npy_claiming,
        tiff_claiming,
        lambda side: tiff_claiming(side, compression="zlib", tile=(16, 16)),
        lambda side: f"P5 {side} {side} 255 x",
        lambda side: f"P1 {side} {side} 1",
        lambda side: f"type octile\nheight {side}\nwidth {side}\nmap\n",
        lambda side: f"ncols {side}\nnrows {side}\nxllcorner 0\nyllcorner 0\ncellsize 1\n0",
    ],
)
@pytest.mark.parametrize("side", [5000, 2**31 - 1])
def test_a_header_that_claims_too_much_is_bad_input_and_no_want_of_memory(claim, side):
    message = refusal("distance", put("grid", claim(side)), "--memory", "1M")
    assert "truncated" in message or "cannot be read" in message


@pytest.mark.parametrize("name", ["grid.png", "grid.tif"])
def test_a_true_size_beyond_the_budget_is_a_limit(name):
    Image.new("L", (2000, 2000)).save(name, compression="tiff_adobe_deflate")
    assert "--memory" in refusal("distance", name, "--memory", "1M", status=3)
