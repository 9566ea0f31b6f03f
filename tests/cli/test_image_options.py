"""--axes, --border, --nearest-value, comparisons, --compress, and the pictures of masks."""

import os
import pty
import subprocess
from pathlib import Path

import gdal_files
import numpy as np
import pytest
import rasterio
import tifffile
from command import FEWEST, answer, refusal, run
from grid_files import assert_reads, field, noise, put
from numpy.testing import assert_array_equal
from PIL import Image

pytestmark = pytest.mark.usefixtures("empty_folder")

RED = (214, 40, 57)


def test_axes_and_their_sizes():
    put("grid", "0 1 1\n1 1 0\n")
    assert field("grid", "--axes", "1") == field("grid", "--axes=-1") == [[0, 1, 2], [2, 1, 0]]
    assert field("grid", "--axes", "0") == [[0, None, 1], [1, None, 0]]
    assert field("grid", "--axes", "1", "--spacing", "3") == field(
        "grid", "--axes", "1", "--spacing", "9,3"
    )
    assert field("grid", "--axes", "1,0", "--spacing", "2,5") == field("grid", "--spacing", "5,2")
    assert answer("distance", "grid", "--axes", "1", "--nearest")["nearest"] == [[0] * 3, [5] * 3]
    for axes, text in [
        ("2", "no axis 2"),
        ("0.5", "no axis 0.5"),
        ("1,-1", "twice"),
        ("x", "not a number"),
    ]:
        assert text in refusal("distance", "grid", "--axes", axes)


def test_a_border():
    put("grid", "1 1 1 1 1 0 2 2")
    assert field("grid", "--border", "--axes", "1") == [[1, 2, 3, 2, 1, 0, 1, 1]]
    assert field("grid", "--border") == [[1, 1, 1, 1, 1, 0, 1, 1]]
    for other in "--wrap", "--nearest", "--cost=grid", "--nearest-value=-", "--directions=-":
        assert "a border cannot be combined" in refusal("distance", "grid", "--border", other)


def test_comparisons_pick_sources_and_walls():
    put("grid", "0.2 0.5 0.9 -1")
    for rule, values in [
        (">0.5", "0.9"),
        (">=.5", ".5,.9"),
        (" < 0.2", "-1"),
        ("<=2e-1", "0.2,-1"),
    ]:
        assert field("grid", "--sources", rule) == field("grid", f"--sources={values}")
    assert field("grid", "--from", "0,0", "--walls", ">0.5") == [[0, 1, None, None]]
    assert answer("route", "grid", "--from", "0,0", "--to", "0,2", "--walls", "<0")["moves"] == 2
    for rule in ">", ">x", ">1,<5", "3,>4", ">nan", "=>3":
        assert "one comparison with one number" in refusal("distance", "grid", "--sources", rule)


def test_dark_and_light_follow_the_pictures_shades():
    grey = np.array([[0, 127, 128, 255]], np.uint8)
    Image.fromarray(grey).save("plain.png")
    Image.fromarray(grey.astype(np.uint16) * 257).save("deep.png")
    tifffile.imwrite("inverted.tif", 255 - grey, photometric="miniswhite")
    colours = np.zeros((3, 256), np.uint16)
    colours[:, [9, 2, 7, 0]] = grey.astype(np.uint16) * 257
    tifffile.imwrite("palette.tif", np.array([[9, 2, 7, 0]], np.uint8), colormap=colours)
    for name in "plain.png", "deep.png", "inverted.tif", "palette.tif":
        assert field(name, "--sources", "dark") == [[0, 0, 1, 2]], name
        assert field(name, "--sources", "light") == [[2, 1, 0, 0]], name
        assert field(name, "--from", "0,0", "--walls", "light") == [[0, 1, None, None]], name
    Image.fromarray(grey // 128).save("bits.png")
    assert "every pixel is dark, and so a source" in refusal(
        "distance", "bits.png", "--sources", "dark"
    )
    assert "not a picture" in refusal("distance", put("grid", "0 1"), "--sources", "light")


@pytest.mark.parametrize(
    ("kind", "greatest"), [("u1", 255), ("u2", 65535), ("i2", -1), ("f4", 2.5)]
)
def test_nearest_values_are_written_as_they_are(kind, greatest):
    np.save("grid.npy", np.array([[greatest, 0, 0, 0, 0, 7]], kind))
    expected = np.array([[greatest, greatest, 0, 0, 7, 7]], kind)
    flags = ["grid.npy", "--sources", "nonzero", "--max-distance", 1, "--nearest-value"]
    assert answer("distance", *flags, "-")["nearest_value"] == expected.tolist()
    for ending in ["npy", "tif", "nii", "csv", "json", "asc"] + ["png"] * (kind[0] == "u"):
        run("distance", *flags, f"values.{ending}")
        assert_reads(f"values.{ending}", expected)
    assert np.load("values.npy").dtype == tifffile.imread("values.tif").dtype == kind
    with tifffile.TiffFile("values.tif") as file:
        assert "GDAL_NODATA" not in file.pages[0].tags
    assert "give --sources nonzero" in run("distance", "grid.npy", "--nearest-value", "-").stderr


@pytest.mark.parametrize("name", ["zones.tif", "zones.asc"])
def test_an_allocation_keeps_its_place_and_its_missing_cells(name):
    gdal_files.write("towns.tif", np.array([[3, 0, 99, 0, 8]], np.uint8), nodata=99)
    run("distance", "towns.tif", "--sources", "nonzero", "--nearest-value", name)
    with rasterio.open(name) as zones, rasterio.open("towns.tif") as towns:
        assert zones.read(1, masked=True).tolist() == [[3, 3, None, 8, 8]]
        assert zones.transform == towns.transform


@pytest.mark.parametrize("shape", [(1, 1), (300, 530)])
def test_a_compressed_geotiff_is_the_plain_one_in_tiles(shape):
    gdal_files.write(
        "in.tif", np.where(noise(shape) > 250, -9999, noise(shape) > 1).astype("i2"), nodata=-9999
    )
    for name, flags in ("plain.tif", []), ("packed.tif", ["--compress"]):
        run("distance", "in.tif", "--metric", "euclidean", "--spacing", "file", "-o", name, *flags)
    with rasterio.open("packed.tif") as packed, rasterio.open("plain.tif") as plain:
        assert_array_equal(packed.read(), plain.read())
        assert (packed.crs, packed.transform, packed.nodata) == (plain.crs, plain.transform, -9999)
    with tifffile.TiffFile("packed.tif") as file:
        assert (file.pages[0].is_tiled, file.pages[0].compression) == (True, 8)
    assert (
        shape == (1, 1) or Path("packed.tif").stat().st_size < Path("plain.tif").stat().st_size / 2
    )


def test_every_tiff_of_a_volume_is_compressed():
    np.save("in.npy", np.asfortranarray(noise((3, 20, 21)) > 9))
    run(
        "distance",
        "in.npy",
        "--compress",
        "-o",
        "d.tif",
        "--nearest-output",
        "n.tif",
        "--directions",
        "c.npy",
    )
    whole = answer("distance", "in.npy", "--nearest")
    for name, key in ("d.tif", "distance"), ("n.tif", "nearest"):
        with tifffile.TiffFile(name) as file:
            assert [page.is_tiled for page in file.pages] == [True] * 3
            assert file.asarray().tolist() == whole[key]
    assert "--compress is for a TIFF" in refusal("distance", "in.npy", "--compress", "-o", "d.npy")


def on_a_terminal(*args):
    reader, writer = pty.openpty()
    subprocess.run([FEWEST, "distance", *args], stdout=writer, check=True)
    os.write(writer, b"end\n")
    shown = b""
    while not shown.endswith(b"end\r\n"):
        shown += os.read(reader, 4096)
    os.close(writer)
    os.close(reader)
    return shown.decode().split()[:-1]


def test_a_terminal_is_spared_the_field_beside_a_picture():
    put("grid", "0 1 1")
    assert on_a_terminal("grid", "--picture", "p.png", "--nearest") == []
    assert on_a_terminal("grid", "--sources", "1", "--nearest-value", "v.npy") == []
    assert (
        on_a_terminal("grid", "--picture", "p.png", "-o", "-")
        == on_a_terminal("grid")
        == ["0", "1", "2"]
    )
    assert on_a_terminal("grid", "--picture", "p.png", "--farthest") == ["2", "at", "0,2"]
    assert run("distance", "grid", "--picture", "p.png").stdout == "0 1 2\n"


def drawn(cells, *flags):
    np.save("grid.npy", cells)
    run("distance", "grid.npy", "-o", "field.npy", "--picture", "p.png", *flags)
    return np.asarray(Image.open("p.png").convert("RGB")).astype(int)


def test_a_background_is_plain_and_thin_sources_are_red():
    cells = np.zeros((96, 96), np.uint8)
    cells[30:60, 30:60] = 1
    assert drawn(cells)[0, 0].min() > 230
    assert not (drawn(cells) == RED).all(-1).any()
    assert tuple(drawn(1 - np.eye(96))[5, 5]) == RED


def test_nearest_sources_are_drawn_as_regions():
    """Two bars that touch have a region each, since their values differ."""
    cells = np.zeros((96, 96), np.uint8)
    cells[10:48, 10:12], cells[48:86, 10:12], cells[10:86, 84:86] = 1, 2, 1
    pixels = drawn(cells, "--sources", "nonzero", "--nearest")[5::10, 5::10]
    first, also, second, third = (
        tuple(pixels[at]) for at in [(12, 20), (40, 20), (60, 20), (40, 75)]
    )
    assert first == also
    assert len({first, second, third}) == 3


@pytest.mark.parametrize("size", ["1", "1e-9", "1e14"])
def test_a_legend_stands_beside_the_same_cells(size):
    flags = ["--signed", "--spacing", size]
    cells = np.tri(96, dtype=np.uint8)
    plain, both = drawn(cells, *flags), drawn(cells, *flags, "--legend")
    assert_array_equal(both[:, :960], plain)
    bar = both[16:-15, 960 + 20]
    assert (tuple(bar[0]), tuple(bar[-1])) == (tuple(plain[-1, 0]), tuple(plain[0, -1]))
    inked = (both[:, 960 + 50 :].max(-1) < 40).any(1)
    assert 3 <= (np.diff(inked.astype(int)) == 1).sum() <= 9
    assert "--legend goes with --picture" in refusal("distance", "grid.npy", "--legend")


@pytest.mark.parametrize(
    ("mode", "name"),
    [("P", "a.png"), ("P", "a.bmp"), *(("RGB", f"a.{end}") for end in ("png", "ppm", "tif"))],
)
def test_labels_that_are_read_as_brightness_get_a_note(mode, name):
    labels = Image.fromarray(np.array([[1, 0, 0, 2]], np.uint8))
    labels.save("grey.png")
    labels.putpalette([0, 0, 0, 255, 0, 0, 0, 130, 0])
    labels.convert(mode).save(name)
    options = ["--sources", "nonzero", "--nearest-value", "-"]
    assert "--channel 1" in run("distance", name, *options).stderr
    assert run("distance", name, *options, "--channel", "1").stderr == ""
    assert run("distance", "grey.png", *options).stderr == ""
