"""TIFF files against tifffile."""

from pathlib import Path

import numpy as np
import pytest
import tifffile
from command import outside, refusal, run, shell
from grid_files import (
    FIELD,
    MASK,
    TYPES,
    assert_reads,
    brightness,
    cells_of,
    field,
    noise,
    put,
    write_false_tiff,
)
from PIL import Image

pytestmark = pytest.mark.usefixtures("empty_folder")


@pytest.mark.parametrize("name", ["elev.tif", "blobs_3d_fiji_skeleton.tif"])
def test_outside_tiffs_have_tifffiles_pixels(name):
    path = outside(f"images/{name}")
    assert_reads(path, tifffile.imread(path))


@pytest.mark.parametrize("dtype", TYPES)
def test_tiff_of_every_type(dtype):
    cells = noise((2, 37, 21), dtype)
    tifffile.imwrite("grid", cells, byteorder=">", rowsperstrip=5)
    assert_reads("grid", cells)
    tifffile.imwrite("grid", cells, tile=(16, 16), compression="zlib", bigtiff=True)
    assert_reads("grid", cells)


@pytest.mark.parametrize("tile", [None, (16, 32)])
@pytest.mark.parametrize("planar", [False, True])
@pytest.mark.parametrize(("dtype", "channels"), [("u1", 3), ("u2", 4)])
def test_tiff_in_colour(tile, planar, dtype, channels):
    colours = noise((37, 41, channels), dtype)
    stored = np.moveaxis(colours, 2, 0) if planar else colours
    layout = {"planarconfig": "separate" if planar else "contig", "tile": tile, "rowsperstrip": 7}
    tifffile.imwrite("grid", stored, photometric="rgb", compression="lzw", predictor=True, **layout)
    assert_reads("grid", brightness(colours))
    assert_reads("grid", colours[..., 2], 3)


@pytest.mark.parametrize("bits", [1, 2, 4, 12])
def test_tiff_with_samples_of_odd_sizes(bits):
    cells = (noise((9, 13), "u2") >> (16 - bits)).astype({1: "?", 12: "u2"}.get(bits, "u1"))
    tifffile.imwrite("grid", cells, bitspersample=bits)
    assert_reads("grid", cells)


def test_tiff_with_fax_or_jpeg_compression():
    Image.fromarray(noise((20, 30)) > 99).save("grid.tif", compression="group4")
    assert_reads("grid.tif", noise((20, 30)) > 99)
    tifffile.imwrite("grid.tif", np.full((40, 40, 3), (200, 90, 20), "u1"), compression="jpeg")
    assert np.abs(cells_of("grid.tif") - brightness(tifffile.imread("grid.tif"))).max() <= 1


@pytest.mark.parametrize(
    "dialect", [{}, {"imagej": True}, {"ome": True, "metadata": {"axes": "TZYX"}}]
)
def test_tiff_keeps_the_axes_of_a_hyperstack(dialect):
    cells = noise((2, 5, 6, 7))
    tifffile.imwrite("grid.tif", cells, **dialect)
    assert_reads("grid.tif", cells)


def test_tiff_overviews_are_no_planes_and_unlike_pages_are_refused():
    for name, kind in [("overview.tif", 1), ("unlike.tif", 0)]:
        with tifffile.TiffWriter(name) as file:
            file.write(noise((8, 8)), metadata=None)
            file.write(noise((4, 4)), metadata=None, subfiletype=kind)
    assert_reads("overview.tif", noise((8, 8)))
    assert "page 2 differs" in refusal("distance", "unlike.tif")


def test_tiff_bands_need_a_choice():
    tifffile.imwrite("grid.tif", np.stack([1 - MASK, MASK]), planarconfig="separate")
    assert "--channel N" in refusal("distance", "grid.tif")
    assert "no channel 3" in refusal("distance", "grid.tif", "--channel", 3)
    assert field("grid.tif", "--channel", 2) == FIELD


@pytest.mark.parametrize("dtype", ["i2", "f2", "f4"])
def test_missing_tiles_of_a_geotiff_hold_no_data(dtype):
    tiles = iter([np.ones((16, 16), dtype), None])
    tags = [(42113, "s", 0, "-7")]
    tifffile.imwrite("grid.tif", tiles, shape=(16, 32), dtype=dtype, tile=(16, 16), extratags=tags)
    assert_reads("grid.tif", np.repeat([[1, -7]] * 16, 16, axis=1))


def test_a_stack_that_was_saved_as_colours_gets_a_note():
    tifffile.imwrite("grid.tif", np.stack([MASK] * 3), photometric="rgb", planarconfig="separate")
    assert "minisblack" in run("distance", "grid.tif").stderr


@pytest.mark.parametrize("planar", [False, True])
def test_a_hyperstack_in_colour_keeps_its_axes(planar):
    colours = noise((2, 5, 6, 7, 3))
    stored = np.moveaxis(colours, 4, 2) if planar else colours
    layout = "separate" if planar else "contig"
    tifffile.imwrite("grid.tif", stored, photometric="rgb", planarconfig=layout)
    assert_reads("grid.tif", brightness(colours))


@pytest.mark.parametrize("shape", [(5,), (1, 5), (5, 1), (1, 6, 5), (6, 5, 1), (2, 1, 6, 5)])
def test_axes_of_length_one_are_kept(shape):
    tifffile.imwrite("grid.tif", noise(shape))
    assert_reads("grid.tif", noise(shape))


def test_a_description_from_before_the_image_was_turned_is_ignored():
    tifffile.imwrite("grid.tif", MASK.T, description='{"shape": [2, 3]}', metadata=None)
    assert_reads("grid.tif", MASK.T)


@pytest.mark.parametrize("imagej", [False, True])
def test_a_stack_with_a_page_for_only_its_first_plane_is_refused(imagej):
    tifffile.imwrite("grid.tif", noise((5, 6, 7)), truncate=True, imagej=imagej)
    assert "counts 5 images" in refusal("distance", "grid.tif")


def test_a_preview_is_never_taken_for_the_image():
    for name, below in [("first.tif", None), ("above.tif", 1)]:
        with tifffile.TiffWriter(name) as file:
            file.write(noise((4, 4)), metadata=None, subfiletype=1, subifds=below)
            file.write(noise((8, 8)), metadata=None)
    assert_reads("first.tif", noise((8, 8)))
    assert "only previews" in refusal("distance", "above.tif")


def test_pages_that_differ_in_what_is_black_are_refused():
    for photometric in ("minisblack", "miniswhite"):
        tifffile.imwrite("grid.tif", MASK, photometric=photometric, metadata=None, append=True)
    assert "page 2 differs" in refusal("distance", "grid.tif")


def test_opacity_is_not_inverted_with_the_greys():
    pixels = np.array([[[0, 255], [0, 0], [0, 255]]], "u1")
    tifffile.imwrite("grid.tif", pixels, photometric="miniswhite", extrasamples=["unassalpha"])
    flags = ["--channel", 2, "--from", "0,0", "--walls", "dark"]
    assert field("grid.tif", *flags) == [[0, None, None]]


def test_an_image_that_viewers_turn_gets_a_note():
    tifffile.imwrite("grid.tif", MASK, extratags=[(274, "H", 1, 3)])
    done = run("distance", "grid.tif")
    assert done.stdout == "0 1 2\n1 2 3\n"
    assert "turned or mirrored" in done.stderr


def test_a_compression_that_libtiff_lacks_is_named():
    tifffile.imwrite("grid.tif", noise((40, 40)), compression="jpeg2000")
    assert "lacks compression scheme 34712" in refusal("distance", "grid.tif")


@pytest.mark.parametrize("layout", [{}, {"byteorder": ">"}, {"bigtiff": True}])
@pytest.mark.parametrize("codec", ["packbits", "lerc"])
def test_a_predictor_that_libtiff_would_pass_over_is_refused(codec, layout):
    tifffile.imwrite("grid.tif", MASK, compression=codec, predictor=True, **layout)
    assert "with a predictor" in refusal("distance", "grid.tif")
    write_false_tiff(
        "grid.tif", MASK, {"Predictor": 1}, compression=codec, predictor=True, **layout
    )
    assert_reads("grid.tif", np.diff(MASK, prepend=np.uint8(0)))


@pytest.mark.parametrize(
    ("layout", "changes"),
    [
        ({"compression": "jpeg"}, {"ImageWidth": 64}),
        ({"compression": "jpeg"}, {"ImageLength": 64, "RowsPerStrip": 64}),
        ({"compression": "packbits"}, {"ImageWidth": 15, "ImageLength": 15}),
        ({"compression": "zlib"}, {"ImageWidth": 15}),
        ({"rowsperstrip": 8, "extratags": [(42113, "s", 0, "7")]}, {"ImageLength": 64}),
    ],
)
def test_damage_of_which_libtiff_only_warns_is_refused(layout, changes):
    write_false_tiff("grid.tif", noise((16, 16)), changes, **layout)
    assert "cannot be read" in refusal("distance", "grid.tif")


@pytest.mark.parametrize("predictor", [False, True])
def test_a_last_strip_that_is_filled_out_is_read_to_its_end(predictor):
    cells = np.tile(noise((1, 16)), (16, 1))
    layout = {"compression": "zlib", "predictor": predictor, "rowsperstrip": 8}
    write_false_tiff("grid.tif", cells, {"ImageLength": 13}, **layout)
    assert_reads("grid.tif", cells[:13])


@pytest.mark.parametrize("predictor", [False, True])
def test_no_flipped_bit_in_a_deflate_block_changes_the_answer(predictor):
    tifffile.imwrite("good.tif", noise((32, 32)) // 200, compression="zlib", predictor=predictor)
    good = run("distance", "good.tif").stdout
    content = Path("good.tif").read_bytes()
    for at in range(len(content) - 40, len(content)):
        put("grid.tif", content[:at] + bytes([content[at] ^ 4]) + content[at + 1 :])
        done = shell("fewest distance grid.tif", ".")
        assert done.stdout == good or (done.returncode == 2 and "cannot be read" in done.stdout)
