"""ImageJ and OME stacks: their axes and voxel sizes, in and out. tifffile is the oracle."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
import tifffile
from command import refusal, run
from grid_files import assert_reads, field, noise
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage

pytestmark = pytest.mark.usefixtures("empty_folder")

LENGTHS = {"T": 2, "Z": 4, "C": 3, "Y": 6, "X": 7}
SIZES = {"Z": 2.5, "Y": 0.5, "X": 0.325}
GREY = {"photometric": "minisblack"}


def mask(axes):
    cells = (noise([LENGTHS[axis] for axis in axes]) > 30).astype(np.uint8)
    cells[..., 0, 0] = 0
    return cells


def write_imagej(name, cells, axes, **metadata):
    about = {"axes": axes, "spacing": SIZES["Z"], "unit": "um", "finterval": 0.25, **metadata}
    resolution = ((1000, 325), (2, 1))
    tifffile.imwrite(name, cells, imagej=True, resolution=resolution, metadata=about)


def ome_metadata(axes, **more):
    sizes = {f"PhysicalSize{axis}": size for axis, size in SIZES.items()}
    return {"axes": axes, "TimeIncrement": 0.25, **sizes, **more}


def write_ome(name, cells, axes):
    tifffile.imwrite(name, cells, ome=True, metadata=ome_metadata(axes), **GREY)


def by_scipy(cells, axes, sizes=SIZES):
    """Each image of a stack on its own."""
    space = [at for at, axis in enumerate(axes) if axis in "ZYX"]
    moved = np.moveaxis(cells, space, range(-len(space), 0))
    out = np.empty(moved.shape)
    for image in np.ndindex(moved.shape[: -len(space)]):
        out[image] = ndimage.distance_transform_edt(moved[image], [sizes[axes[at]] for at in space])
    return np.moveaxis(out, range(-len(space), 0), space)


def measure(*args):
    return run("distance", "--metric", "euclidean", *args)


def pixels_of(file):
    return ElementTree.fromstring(file.ome_metadata).findall(".//{*}Pixels")


@pytest.mark.parametrize("axes", ["YX", "ZYX", "CYX", "TYX", "ZCYX", "TZCYX"])
def test_an_imagej_stack_keeps_its_axes_and_voxels(axes):
    cells = mask(axes)
    write_imagej("in.tif", cells, axes, xorigin=3.5)
    said = measure("in.tif", "--spacing", "file", "-o", "out.tif").stderr
    assert ("3 channels" in said, "2 times" in said) == ("C" in axes, "T" in axes)
    assert ("give --axes, or --spacing with a size for every axis" in said) == bool(said)
    with tifffile.TiffFile("out.tif") as file:
        assert file.series[0].axes == axes
        assert_allclose(file.asarray(), by_scipy(cells, axes), 1e-6)
        assert file.series[0].dataoffset is not None  # ImageJ reads the pixels as one block
        about = file.imagej_metadata
        assert [about[key] for key in ("spacing", "unit", "finterval", "xorigin")] == [
            2.5,
            "um",
            0.25,
            3.5,
        ]
        assert_allclose(file.pages[0].resolution, (1 / 0.325, 2), 1e-6)


@pytest.mark.parametrize("axes", ["ZYX", "CZYX", "TCZYX", "ZTYX", "CTZYX"])
def test_an_ome_stack_keeps_its_axes_and_voxels(axes):
    cells = mask(axes)
    write_ome("in.tif", cells, axes)
    for name in "out.ome.tif", "out.tif":
        measure("in.tif", "--spacing", "file", "-o", name)
        with tifffile.TiffFile(name) as file:
            assert file.series[0].axes == axes
            assert_allclose(file.asarray(), by_scipy(cells, axes), 1e-6)
            assert file.is_ome == (name == "out.ome.tif" or axes != "ZYX")
            if file.is_ome:
                about = pixels_of(file)[0].attrib
                assert {axis: float(about[f"PhysicalSize{axis}"]) for axis in "ZYX"} == SIZES
                assert (about["PhysicalSizeZUnit"], about["TimeIncrement"]) == ("µm", "0.25")
            else:
                assert (file.imagej_metadata["spacing"], file.imagej_metadata["unit"]) == (
                    2.5,
                    "um",
                )
        assert_reads(name, tifffile.imread(name))


@pytest.mark.parametrize(
    ("write", "axes"), [(write_imagej, "TZCYX"), (write_ome, "TCZYX"), (write_ome, "CYX")]
)
def test_a_channel_is_picked_and_its_axis_dropped(write, axes):
    cells = noise([LENGTHS[axis] for axis in axes])
    write("in.tif", cells, axes)
    for channel in 1, 3:
        assert_reads("in.tif", cells.take(channel - 1, axes.index("C")), channel)
    assert "no channel 4; the last is 3" in refusal("distance", "in.tif", "--channel", 4)


def test_a_stack_without_channels_has_only_the_first():
    write_imagej("in.tif", mask("ZYX"), "ZYX")
    assert_reads("in.tif", mask("ZYX"), 1)
    assert "no channel 2; the last is 1" in refusal("distance", "in.tif", "--channel", 2)


def test_the_samples_of_a_colour_are_not_an_axis():
    cells = noise((2, 4, 6, 7, 3))
    tifffile.imwrite("in.tif", cells, ome=True, photometric="rgb", metadata={"axes": "TZYXS"})
    assert_reads("in.tif", cells[..., 1], 2)


def test_a_volume_that_is_labelled_as_channels_is_measured_across_when_asked():
    cells = mask("ZYX")
    tifffile.imwrite(
        "in.tif", cells, imagej=True, resolution=((1000, 325), 2), metadata={"spacing": 2.5}
    )
    whole = by_scipy(cells, "ZYX")
    for flags in ["--spacing", "2.5,0.5,0.325"], ["--axes", "0,1,2", "--spacing", "file"]:
        assert measure("in.tif", *flags, "-o", "out.tif").stderr == ""
        assert_allclose(tifffile.imread("out.tif"), whole, 1e-6)
    assert "separate images" in measure("in.tif", "--spacing", "0.5,0.325", "-o", "out.tif").stderr
    assert_allclose(tifffile.imread("out.tif"), by_scipy(cells, "CYX"), 1e-6)
    assert (
        field("in.tif", "--method", "layers")
        == field("in.tif")
        != field("in.tif", "--axes", "0,1,2")
    )
    route = run("route", "in.tif", "--walls", "none", "--from", "0,0,0", "--to", "3,0,0")
    assert "may cross its 4 channels" in route.stderr


def write_series(name, *series):
    with tifffile.TiffWriter(name, ome=True) as file:
        for cells, metadata in series:
            file.write(cells, metadata=metadata, **GREY)


def test_series_are_a_leading_axis_that_is_not_measured():
    cells = np.stack([mask("ZYX"), mask("ZYX")[::-1], mask("ZYX")[:, ::-1]])
    write_series("in.tif", *((own, ome_metadata("ZYX")) for own in cells))
    assert "3 series (axis 0)" in measure("in.tif", "--spacing", "file", "-o", "out.tif").stderr
    with tifffile.TiffFile("out.tif") as file:
        assert [series.axes for series in file.series] == ["ZYX"] * 3
        assert_allclose([series.asarray() for series in file.series], by_scipy(cells, "IZYX"), 1e-6)
        assert [pixels.get("PhysicalSizeZ") for pixels in pixels_of(file)] == ["2.5"] * 3


def test_series_that_differ_are_not_taken_for_one_volume():
    cells, about = mask("ZYX"), ome_metadata("ZYX")
    write_series("in.tif", (cells, about), (cells[:2], ome_metadata("ZYX")))
    assert "save each as a file" in run("distance", "in.tif", status=2).stderr
    assert np.shape(field("in.tif", "--axes", "1,2")) == (6, 6, 7)
    write_series(
        "in.tif", (cells, ome_metadata("ZYX")), (cells, ome_metadata("ZYX", PhysicalSizeZ=9))
    )
    assert (
        "no cell size for axis 1" in run("distance", "in.tif", "--spacing", "file", status=2).stderr
    )


def write_described(cells, description):
    tifffile.imwrite("in.tif", cells, description=description, metadata=None, **GREY)


def ome_xml(pixels, inner):
    return (
        "<?xml version='1.0'?><!-- SizeZ=\"9\" --><o:OME xmlns:o='ome' UUID='here'><o:Image>"
        f"<o:Pixels DimensionOrder='XYZCT' Type='uint8' SizeX='7' SizeY='6' {pixels}>{inner}"
        "</o:Pixels></o:Image></o:OME>"
    )


def test_pages_lie_where_the_ome_xml_puts_them():
    cells = noise((6, 6, 7))
    runs = (
        f"<o:TiffData IFD='{page}' FirstZ='{page // 2}' FirstC='{page % 2}'/>" for page in range(6)
    )
    xml = ome_xml("SizeZ='3' SizeC='2' SizeT='1'", "".join(runs))
    write_described(cells, re.sub("(</?)o:", r"\1", xml))
    expected = tifffile.imread("in.tif")
    assert_array_equal(expected, cells.reshape(3, 2, 6, 7).swapaxes(0, 1))
    assert_reads("in.tif", expected)
    write_described(cells, xml)
    assert_reads("in.tif", expected[1], 2)


def test_the_planes_of_other_files_are_left_out():
    runs = (
        f"<o:TiffData FirstT='{time}' PlaneCount='6'><o:UUID>{uuid}</o:UUID></o:TiffData>"
        for time, uuid in enumerate(["there", "here"])
    )
    write_described(noise((6, 6, 7)), ome_xml("SizeZ='3' SizeC='2' SizeT='2'", "".join(runs)))
    assert_reads("in.tif", noise((2, 3, 6, 7)))


def test_a_description_that_does_not_fit_gets_a_note():
    write_described(mask("ZYX"), ome_xml("SizeZ='3' SizeC='3' SizeT='1'", ""))
    assert "do not fit, so its 4 pages are read as one axis" in run("distance", "in.tif").stderr


@pytest.mark.parametrize("micro", ["&#181;", "µ", b"\xb5"])
def test_sizes_in_several_units_are_given_in_that_of_x(micro):
    micro = micro if isinstance(micro, bytes) else micro.encode()
    sizes = "PhysicalSizeX='325' PhysicalSizeXUnit='nm' PhysicalSizeY='0.5' PhysicalSizeZ='2.5'"
    xml = ome_xml(f"SizeZ='4' {sizes} PhysicalSizeZUnit='?m'", "").encode()
    write_described(mask("ZYX"), xml.replace(b"?m", micro + b"m"))
    assert field("in.tif", "--spacing", "file") == field("in.tif", "--spacing", "2500,500,325")
    write_imagej("in.tif", mask("ZYX"), "ZYX", zunit="mm")
    assert field("in.tif", "--spacing", "file") == field("in.tif", "--spacing", "2500,0.5,0.325")


def test_a_size_that_the_file_lacks_is_not_made_up():
    cells = mask("ZYX")
    tifffile.imwrite("in.tif", cells, imagej=True, metadata={"axes": "ZYX"})
    assert "gives no cell size" in refusal("distance", "in.tif", "--spacing", "file")
    tifffile.imwrite(
        "in.tif",
        cells,
        ome=True,
        metadata={"axes": "ZYX", "PhysicalSizeX": 1, "PhysicalSizeY": 1},
        **GREY,
    )
    assert "no cell size for axis 0" in refusal("distance", "in.tif", "--spacing", "file")
    assert field("in.tif", "--spacing", "file", "--axes", "1,2") == field("in.tif", "--axes", "1,2")
    tifffile.imwrite(
        "in.tif", cells, imagej=True, resolution=(2, 2), metadata={"axes": "ZYX", "unit": "um"}
    )
    done = run("distance", "in.tif", "--spacing", "file")
    assert "so that is 1, as in ImageJ" in done.stderr
    assert done.stdout == run("distance", "in.tif", "--spacing", "1,0.5,0.5").stdout


def test_a_format_without_voxel_sizes_gets_a_note():
    write_imagej("in.tif", mask("ZYX"), "ZYX")
    assert "cannot hold the input's voxel size" in run("distance", "in.tif", "-o", "out.npy").stderr


@pytest.mark.parametrize("axes", ["CZYX", "TYX", "ZTCYX"])
def test_the_axes_that_tifffile_was_given(axes):
    cells = mask(axes)
    tifffile.imwrite("in.tif", cells, metadata={"axes": axes}, **GREY)
    done = run("distance", "in.tif", "--metric", "euclidean", "-o", "out.tif")
    assert "are separate images" in done.stderr
    expected = by_scipy(cells, axes, dict.fromkeys("ZYX", 1))
    with tifffile.TiffFile("out.tif") as file:
        assert (file.is_shaped, file.series[0].axes) == (True, axes)
        assert_allclose(file.asarray(), expected, 1e-6)
    if "C" in axes:
        found = field("in.tif", "--metric", "euclidean", "--channel", "2")
        assert_allclose(found, expected.take(1, axes.index("C")))


@pytest.mark.parametrize("shape", [(6, 7), (2, 6, 7)])
def test_an_ome_name_gives_ome_whatever_the_input(shape):
    np.save("in.npy", noise(shape) > 30)
    run("distance", "in.npy", "-o", "out.ome.tif")
    with tifffile.TiffFile("out.ome.tif") as file:
        assert (file.is_ome, file.series[0].axes) == (True, "ZYX"[-len(shape) :])
        assert file.asarray().tolist() == field("in.npy")


def test_costs_with_the_axes_in_another_order_are_refused():
    cells = noise((2, 2, 6, 7))
    write_imagej("grid.tif", cells, "ZCYX")
    write_ome("same.tif", cells, "ZCYX")
    write_ome("turned.tif", cells, "CZYX")
    assert field("grid.tif", "--cost", "same.tif")
    assert "in another order" in refusal("distance", "grid.tif", "--cost", "turned.tif")
