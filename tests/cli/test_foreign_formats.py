"""A binary format that is not read is named as such, and no text is taken for one."""

import bz2
import io
import lzma
import pickle
import sqlite3
import tarfile
from pathlib import Path

import imagecodecs
import numpy as np
import pytest
import rasterio
import scipy.io
from command import refusal
from grid_files import MASK, field, noise, put
from PIL import Image

pytestmark = pytest.mark.usefixtures("empty_folder")


def refused(path):
    message = refusal("distance", path)
    assert "a binary format that fewest cannot read" in message
    assert "it reads NumPy, PGM, PNG, TIFF, JPEG, BMP, NIfTI, and text" in message
    return message


@pytest.mark.parametrize(
    ("ending", "name"), [("gif", "GIF"), ("webp", "WebP"), ("jp2", "JPEG 2000"), ("pdf", "PDF")]
)
def test_images(ending, name):
    Image.fromarray(MASK).save(f"grid.{ending}")
    assert f"({name})" in refused(f"grid.{ending}")


@pytest.mark.parametrize(
    ("driver", "name"), [("HFA", "Erdas"), ("GPKG", "GeoPackage"), ("GRIB", "GRIB")]
)
def test_gdals_formats(driver, name):
    place = {"crs": "EPSG:4326", "transform": rasterio.Affine(1, 0, 5, 0, -1, 5)}
    with rasterio.open("grid", "w", driver, 3, 2, 1, dtype="uint8", **place) as file:
        file.write(MASK, 1)
    assert name in refused("grid")


def test_arrays_and_archives():
    np.savez("zip.npz", MASK)
    # Later Pythons mark the sizes as Zip64's. Debian 12's does not, and a plain zip is read.
    with open("zip.npz", "r+b") as file:
        file.seek(18)
        file.write(b"\xff" * 8)
    scipy.io.savemat("MATLAB.mat", {"grid": MASK})
    scipy.io.netcdf_file("netCDF.nc", "w").close()
    database = sqlite3.connect("SQLite.db")
    database.execute("create table grid (cell)")
    database.close()
    with tarfile.open("tar.tgz", "w:gz") as archive:
        archive.addfile(tarfile.TarInfo("grid.txt"), io.BytesIO())
    put("bzip2.bz2", bz2.compress(b"0 1\n"))
    put("xz.xz", lzma.compress(b"0 1\n"))
    put("zstd.zst", imagecodecs.zstd_encode(b"0 1\n"))
    put("Python pickle.pkl", pickle.dumps(MASK))
    put("DICOM.dcm", bytes(128) + b"DICM")
    for path in Path().iterdir():
        assert "(" + path.name.partition(".")[0] in refused(path)


def test_raw_cells():
    ramp = np.arange(1, 401)
    for cells in [MASK, MASK + 1, noise((99, 99)), noise((99, 99)) | 1, ramp * 9.5]:
        assert "read; " in refused(put("grid.raw", np.tile(cells, 9).tobytes()))
    for dtype in ("<u2", ">u2", "<i4", "<f4"):
        assert "read; " in refused(put("grid.raw", ramp.astype(dtype).tobytes()))


def test_a_map_names_the_format_of_its_image():
    Image.fromarray(MASK).save("map.gif")
    path = put("map.yaml", "image: map.gif\nresolution: 1\noccupied_thresh: 1\nfree_thresh: 0")
    assert "map.gif: this is" in refused(path)


def test_text_is_never_taken_for_a_binary_format():
    for title in ["PAR1 PAR2", "CDF plot", "BMI", "GIF89a", "MATLAB output", "%PDF-", "a\1b"]:
        assert field(put("grid.txt", f"{title}\n0 1\n")) == [[0, 1]]
    for encoding in ["utf-16le", "utf-16be", "utf-32le", "utf-32be", "utf-16", "utf-32"]:
        path = put("grid.txt", "План 🙂\n0 1\n".encode(encoding))
        assert field(path, "--encoding", encoding) == [[0, 1]]
