"""Grid files against NumPy, Pillow and tifffile, and through the distance command."""

import io
import json
import struct
import subprocess
import zlib
from pathlib import Path

import imagecodecs
import numpy as np
import pytest
import tifffile
from command import BUILD, answer, outside, refusal, run
from numpy.testing import assert_array_equal
from PIL import Image

TYPES = ["u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "f2", "f4", "f8"]
MASK = np.array([[0, 1, 1], [1, 1, 1]], np.uint8)
FIELD = [[0, 1, 2], [1, 2, 3]]
ROS = "image: map.pgm\nresolution: 0.5\norigin: [-1, 2, 0]\noccupied_thresh: 0.65\n"
GEO_TAGS = [
    (33550, "d", 3, (10.0, 20.0, 0.0)),
    (33922, "d", 6, (0.0, 0.0, 0.0, 500.0, 900.0, 0.0)),
    (34735, "H", 12, (1, 1, 0, 2, 1025, 0, 1, 1, 3072, 0, 1, 32632)),
    (34737, "s", 0, "a place|"),
]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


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


def test_every_outside_png_has_pillows_pixels():
    paths = sorted(outside("images/pngsuite").glob("*.png"))
    assert len(paths) >= 59
    for path in paths:
        with Image.open(path) as image:
            if image.mode == "I;16":
                assert_reads(path, np.array(image))
            elif path.stem.endswith("16"):  # Pillow keeps only the high byte of each channel
                assert_array_equal(cells_of(path, 1) >> 8, np.array(image)[..., 0])
                full = imagecodecs.png_decode(path.read_bytes())
                assert_reads(path, brightness(full) if full.shape[2] >= 3 else full[..., 0])
            else:
                image.info.pop("transparency", None)
                assert_reads(path, np.array(image.convert("L")))


@pytest.mark.parametrize("name", ["elev.tif", "blobs_3d_fiji_skeleton.tif"])
def test_outside_tiffs_have_tifffiles_pixels(name):
    path = outside(f"images/{name}")
    assert_reads(path, tifffile.imread(path))


def test_the_outside_esri_grid_has_numpys_cells():
    path = outside("images/hugo_site.asc")
    assert_reads(path, np.loadtxt(path, skiprows=6))


@pytest.mark.parametrize(
    ("name", "walls"), [("depot", 5947), ("tb3_sandbox", 139553), ("warehouse", 261752)]
)
def test_outside_robot_maps(name, walls):
    pixels = np.array(Image.open(outside(f"robot/{name}.pgm")))
    assert_reads(outside(f"robot/{name}.pgm"), pixels)
    expected = pixels < (205 if name == "depot" else 206)
    assert expected.sum() == walls
    assert_reads(outside(f"robot/{name}.yaml"), expected)


def test_outside_movingai_maps():
    paths = sorted(outside("maps").glob("*.map"))
    assert len(paths) >= 4
    for path in paths:
        rows = path.read_text().splitlines()[4:]
        assert_reads(path, np.array([[cell not in ".GS" for cell in row] for row in rows]))


@pytest.mark.parametrize("dtype", [*TYPES, "?"])
def test_npy_in_both_orders_and_byte_orders(dtype):
    cells = noise((3, 4, 5)) > 99 if dtype == "?" else noise((3, 4, 5), dtype)
    for order, byte_order, version in [("C", ">", (1, 0)), ("F", "<", (2, 0)), ("F", ">", (3, 0))]:
        with open("grid", "wb") as file:
            np.lib.format.write_array(file, cells.astype(byte_order + dtype, order=order), version)
        assert_reads("grid", cells)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (np.zeros(2, complex), "'<c16'"),
        (np.array(["a"]), "'<U1'"),
        (np.zeros(2, "i4,i4"), "are not read"),
        (np.array(1), "no shape"),
        (np.zeros((0, 3)), "no cells"),
    ],
)
def test_npy_that_is_no_grid(cells, cause):
    np.save("grid.npy", cells)
    assert cause in refusal("distance", "grid.npy")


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


def test_missing_tiles_of_a_geotiff_hold_no_data():
    tiles = iter([np.ones((16, 16), "i2"), None])
    tags = [(42113, "s", 0, "-7")]
    tifffile.imwrite("grid.tif", tiles, shape=(16, 32), dtype="i2", tile=(16, 16), extratags=tags)
    assert_reads("grid.tif", np.repeat([[1, -7]] * 16, 16, axis=1))


@pytest.mark.parametrize("mode", ["1", "L", "I;16", "RGB"])
def test_netpbm_from_pillow(mode):
    cells = {"1": noise((5, 11)) > 99, "I;16": noise((5, 11), "u2"), "RGB": noise((5, 11, 3))}
    image = Image.fromarray(cells.get(mode, noise((5, 11))))
    image.save("grid", "PPM")
    assert_reads("grid", np.array(image if mode == "I;16" else image.convert("L")))


def test_a_palettes_indices_are_its_first_channel():
    image = Image.fromarray(MASK)
    image.putpalette([255, 255, 255, 0, 0, 0])
    image.save("grid.png")
    assert_reads("grid.png", 255 - 255 * MASK)
    assert_reads("grid.png", MASK, 1)


def test_dark_pixels_follow_how_a_picture_looks():
    row = np.array([[0, 1, 0]], "u1")
    palette = np.zeros((3, 256), "u2")
    palette[:, 0] = 65535
    tifffile.imwrite("inverted.tif", row * 200, photometric="miniswhite")
    tifffile.imwrite("palette.tif", row, colormap=palette)
    for path in ("inverted.tif", "palette.tif", put("grey.pgm", "P2 3 1 15 8 7 8")):
        assert field(path, "--from", "0,0", "--walls", "dark") == [[0, None, None]]
    assert "not a picture" in refusal("distance", "-", "--walls", "dark", stdin="0 1")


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


def esri_header(name):
    pairs = (line.split() for line in Path(name).read_text().splitlines())
    return {pair[0]: float(pair[1]) for pair in pairs if pair[0][0].isalpha()}


def tags_of(name):
    with tifffile.TiffFile(name) as file:
        return {tag.code: tag.value for tag in file.pages[0].tags}


def test_georeferencing_and_no_data_carry_through():
    cells = np.array([[0, -5, 1], [1, 1, 1]], "i2")
    tifffile.imwrite("grid.tif", cells, extratags=[*GEO_TAGS, (42113, "s", 0, "-5")])
    geo = [(tag[0], tag[3]) for tag in GEO_TAGS]
    for dtype, mark in [("f32", -5), ("u16", 65535)]:
        run("distance", "grid.tif", "--dtype", dtype, "-o", "out.tif")
        assert {*geo, (42113, str(mark))} <= set(tags_of("out.tif").items())
        assert tifffile.imread("out.tif").tolist() == [[0, mark, 2], [1, 2, 3]]
    run("distance", "grid.tif", "-o", "out.asc")
    place = {"xllcorner": 500, "yllcorner": 860, "dx": 10, "dy": 20}
    assert esri_header("out.asc") == {"ncols": 3, "nrows": 2, "NODATA_value": -5, **place}
    run("distance", "out.asc", "-o", "back.tif")
    assert set(geo[:2]) <= set(tags_of("back.tif").items())
    assert field("grid.tif", "--spacing", "file") == [[0, None, 20], [20, 30, 40]]


def test_a_no_data_value_gives_way_to_a_signed_distance():
    run("distance", "-", "--no-data", -1, "--signed", "-o", "out.asc", stdin="0 1 -1")
    assert LOADERS["asc"]("out.asc").tolist() == [-1, 1, esri_header("out.asc")["NODATA_value"]]
    assert esri_header("out.asc")["NODATA_value"] < -1
    run("distance", "-", "--signed", "-o", "out.asc", stdin="0 0")
    assert LOADERS["asc"]("out.asc").tolist() == [-9999, -9999]


def test_a_geotiff_placed_by_matrix_and_by_cell_centres():
    centres = (34735, "H", 8, (1, 1, 0, 1, 1025, 0, 1, 2))
    for shear in (0, 1):
        matrix = (2, shear, 0, 100, 0, -2, 0, 50, 0, 0, 0, 0, 0, 0, 0, 1)
        tifffile.imwrite(f"{shear}.tif", MASK, extratags=[(34264, "d", 16, matrix), centres])
    run("distance", "0.tif", "-o", "out.asc")
    header = esri_header("out.asc")
    assert (header["xllcorner"], header["yllcorner"], header["cellsize"]) == (99, 47, 2)
    assert "north-up" in refusal("distance", "1.tif", "-o", "out.asc")


def test_no_data_of_zero_is_no_source():
    tifffile.imwrite("grid.tif", MASK, extratags=[(42113, "s", 0, "0")])
    assert field("grid.tif") == [[None] * 3] * 2
    assert field("grid.tif", "--no-data", "none") == FIELD


def test_a_ros_map_gives_clearance_in_metres():
    Path("maps").mkdir()
    put("maps/map.pgm", "P2 4 1 255 0 254 205 254")
    strict = put("maps/strict.yaml", ROS + "free_thresh: 0.196")
    assert field(strict) == [[0, 0.5, 0, 0.5]]
    assert field(strict, "--unknown", "free") == [[0, 0.5, 1, 1.5]]
    assert field(put("maps/lax.yaml", ROS + "free_thresh: 0.25"), "--spacing", 1) == [[0, 1, 2, 3]]


def test_a_ros_map_averages_colours_and_knows_clear_cells():
    pixels = [[0, 255, 0, 255], [255, 255, 255, 255], [255, 255, 255, 9]]
    Image.fromarray(np.array([pixels], "u1")).save("map.pgm", "PNG")
    path = put("map.yaml", ROS + "free_thresh: 0.25\nmode: scale")
    assert field(path) == [[0, 0.5, 0]]
    assert field(path, "--unknown", "free") == [[0, 0.5, 1]]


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


def test_formats_that_are_not_read_are_named():
    Image.fromarray(MASK).save("grid.jpg")
    np.savez("grid.npz", MASK)
    assert "JPEG" in refusal("distance", "grid.jpg")
    assert "zip" in refusal("distance", "grid.npz")


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("0,1,2\n0,1,1\n1,1,1", ["--header", 1]),
        ("a,0,1,1\nb,1,1,1", ["--index", "yes"]),
        ("012\n345", ["--separator", "none"]),
        ("0\t1,500\t1\n1\t1\t1", ["--decimal", "comma"]),
    ],
)
def test_the_readers_flags(text, flags):
    assert field("-", *flags, stdin=text) == FIELD


def test_a_printed_volume_reads_back_with_planes():
    printed = run("distance", "-", stdin="[[[0,1],[1,1]],[[1,1],[1,1]]]").stdout
    assert run("distance", "-", "--planes", "yes", stdin=printed).stdout == printed


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--from", "2,0"], "rows run from 0 to 1"),
        (["--from", "0,-1"], "columns run from 0 to 2"),
        (["--from", "1"], "ROW,COLUMN"),
        (["--from", "7"], "ROW,COLUMN"),
        (["--picture", "-"], ".png"),
        (["--channel", "1"], "leave out --channel"),
        (["--from", "1,1,1"], "ROW,COLUMN"),
        (["--from", "1,0.5"], "ROW,COLUMN"),
        (["--walls", "1,x"], "'x' is not a number"),
        (["--spacing", "1,2,3"], "2 axes"),
        (["--spacing", "1,0"], "above 0"),
        (["--spacing", "file"], "no cell size"),
        (["--no-data", "1,2"], "one value"),
        (["--picture", "out.jpg"], ".png"),
    ],
)
def test_bad_cells_and_values(flags, cause):
    assert cause in refusal("distance", "-", *flags, stdin="0 1 1\n1 1 1")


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


@pytest.mark.parametrize(
    ("text", "expected", "flags"),
    [
        ("0,1,2\n1,1,1", "0 1 2\n1 2 3\n", "--header 1"),
        ("0,1\n1,1\n2,1", "0 1\n1 2\n2 3\n", "--index yes"),
        ("0,1,2\n1,2,3\n2,3,4", "0 1 2\n1 2 3\n2 3 4\n", "--header 1 --index yes"),
    ],
)
def test_a_small_matrix_that_counts_up_is_read_with_a_note(text, expected, flags):
    done = run("distance", "-", stdin=text)
    assert done.stdout == expected
    assert done.stderr.endswith(f"give {flags}\n")
    assert run("distance", "-", "--header", 0, "--index", "no", stdin=text).stderr == ""


def test_a_json_answer_reads_back_with_null_as_no_data():
    printed = run("distance", "-", "--max-distance", 1, "--nearest", "--json", stdin="1 1 0").stdout
    assert field("-", stdin=printed) == [[None, 1, 0]]
    run("route", "-", "--from", "0,0", "--to", "0,2", "--minimax", stdin="[[0,null,0]]", status=1)
    assert "'null' is not a number" in refusal("judge", "matrix", stdin="[[0,null]]")


@pytest.mark.parametrize(("ending", "mark"), [("txt", " "), ("csv", ","), ("tsv", "\t")])
def test_a_text_file_tells_minus_one_from_not_reached(ending, mark):
    run("distance", "-", "--signed", "--max-distance", 1, "-o", f"out.{ending}", stdin="0 0 1 1")
    assert Path(f"out.{ending}").read_text() == mark.join(["-inf", "-1", "1", "inf\n"])


def test_a_drawing_on_a_clear_ground_gets_a_note():
    Image.fromarray(np.dstack([0 * MASK] * 3 + [255 * MASK])).save("grid.png")
    assert "--channel 4" in run("distance", "grid.png").stderr
    done = run("distance", "grid.png", "--channel", 4)
    assert (done.stdout, done.stderr) == ("0 1 2\n1 2 3\n", "")


def test_a_stack_that_was_saved_as_colours_gets_a_note():
    tifffile.imwrite("grid.tif", np.stack([MASK] * 3), photometric="rgb", planarconfig="separate")
    assert "minisblack" in run("distance", "grid.tif").stderr


def test_a_mask_of_zeros_and_ones_is_not_all_wall():
    Image.fromarray(MASK).save("grid.png")
    ends = ["--from", "1,0", "--to", "0,1"]
    assert "every pixel is dark" in refusal("route", "grid.png", *ends)
    assert answer("route", "grid.png", *ends, "--walls", "zero")["moves"] == 2
