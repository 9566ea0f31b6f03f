"""The files and pictures that the distance command writes."""

import json
from pathlib import Path

import numpy as np
import pytest
import tifffile
from command import outside, refusal, run
from grid_files import assert_reads, brightness, field, noise, put
from numpy.testing import assert_array_equal
from PIL import Image

pytestmark = pytest.mark.usefixtures("empty_folder")


LOADERS = {
    "txt": np.loadtxt,
    "csv": lambda name: np.loadtxt(name, delimiter=","),
    "tsv": lambda name: np.loadtxt(name, delimiter="\t"),
    "json": lambda name: json.loads(Path(name).read_text()),
    "asc": lambda name: np.loadtxt(name, skiprows=6),
    "npy": np.load,
    "TIFF": tifffile.imread,
    "png": lambda name: np.array(Image.open(name)),
    "pgm": lambda name: np.array(Image.open(name)),
}


@pytest.mark.parametrize("ending", LOADERS)
def test_what_is_written_reads_back_here_and_elsewhere(ending):
    expected = np.add.outer([1, 0, 1], np.arange(300))
    np.save("grid.npy", expected > 0)
    run("distance", "grid.npy", "-o", f"out.{ending}")
    assert_array_equal(LOADERS[ending](f"out.{ending}"), expected)
    assert_reads(f"out.{ending}", expected)


@pytest.mark.parametrize(
    ("ending", "dtype", "mark"),
    [
        ("png", "u8", 255),
        ("png", "f32", 65535),
        ("pgm", "u32", 65535),
        ("asc", "u16", -9999),
        ("csv", "f64", -1),
        ("TIFF", "u16", 65535),
        ("npy", "f32", np.inf),
    ],
)
def test_how_each_format_marks_what_is_not_reached(ending, dtype, mark):
    out = f"out.{ending}"
    run("distance", "-", "--max-distance", 1, "--dtype", dtype, "-o", out, stdin="0 1 1")
    assert np.ravel(LOADERS[ending](out)).tolist() == [0, 1, mark]


def test_a_volume_is_written_as_pages():
    np.save("grid.npy", noise((2, 3, 4, 5)) > 50)
    run("distance", "grid.npy", "-o", "out.tif")
    assert_array_equal(tifffile.imread("out.tif"), field("grid.npy"))
    assert_reads("out.tif", np.array(field("grid.npy")))


def test_pbm_is_written_with_zero_as_black():
    run("distance", "-", "-o", "out.pbm", stdin="0 1 0 1 1 0 0 1 0")
    assert_array_equal(Image.open("out.pbm"), [[0, 1, 0, 1, 1, 0, 0, 1, 0]])


@pytest.mark.parametrize(
    ("grid", "name", "flags", "cause"),
    [
        ("0 1\n1 1", "out.png", ["--metric", "euclidean"], "1.414"),
        ("0 1 1", "out.pgm", ["--spacing", "40000"], "80000"),
        ("0 1 1", "out.pbm", [], "only 0 and 1"),
        ("[[[0]],[[1]]]", "out.asc", [], "2 dimensions"),
        ("0 1", "out.jpg", [], "use one of .npy"),
    ],
)
def test_a_format_too_narrow_leaves_the_old_file(grid, name, flags, cause, tmp_path):
    put(name, "old")
    assert cause in refusal("distance", "-", "-o", name, *flags, stdin=grid)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "old"}


@pytest.mark.parametrize("ending", ["png", "tif", "npy"])
def test_a_full_disk_is_one_line(ending):
    Path(f"out.{ending}").symlink_to(outside("/dev/full"))
    assert "No space left" in refusal("distance", "-", "-o", f"out.{ending}", stdin="0 1")


def test_the_picture_darkens_with_distance_and_shows_walls_and_the_source():
    run(
        "distance",
        "-",
        "--walls",
        9,
        "--picture",
        "out.png",
        stdin="0" + " 1" * 17 + " 9 1",
    )
    image = Image.open("out.png").convert("RGB")
    assert image.size == (960, 48)
    source, *ramp, wall, unreached = np.array(image)[24, 24::48].astype(int)
    assert source[0] > 3 * source[1]
    assert (np.diff(brightness(np.array([*ramp, wall]))) < 0).all()
    assert np.ptp(unreached) < 8 < 200 < unreached[0]


def test_the_picture_of_a_signed_field_shows_the_border():
    run("distance", "-", "--signed", "--picture", "out.png", stdin="0 " * 10 + "1 " * 10)
    steps = -np.diff(brightness(np.array(Image.open("out.png").convert("RGB"))[24, 24::48]))
    assert steps[9] > 4 * np.delete(steps, 9).max()


@pytest.mark.parametrize(("ending", "mark"), [("txt", " "), ("csv", ","), ("tsv", "\t")])
def test_a_text_file_tells_minus_one_from_not_reached(ending, mark):
    run("distance", "-", "--signed", "--max-distance", 1, "-o", f"out.{ending}", stdin="0 0 1 1")
    assert Path(f"out.{ending}").read_text() == mark.join(["-inf", "-1", "1", "inf\n"])
