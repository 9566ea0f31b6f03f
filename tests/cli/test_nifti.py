"""NIfTI in and out. nibabel is the oracle."""

import gzip
from pathlib import Path

import nibabel
import numpy as np
import pytest
import tifffile
from command import refusal, run
from grid_files import TYPES, assert_reads, noise, put
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage
from scipy.spatial.transform import Rotation

pytestmark = pytest.mark.usefixtures("empty_folder")

VERSIONS = [nibabel.Nifti1Image, nibabel.Nifti2Image]
ZOOMS = (0.7, 0.9, 2.5)
AFFINE = nibabel.affines.from_matvec(
    Rotation.from_euler("xyz", (10, 20, 30), degrees=True).as_matrix() * ZOOMS * (-1, 1, 1),
    (5, -80, 12.5),
)


def mask(*shape):
    return (noise(shape) > 20).astype(np.uint8)


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("order", "<>")
def test_every_type_in_either_byte_order(version, order):
    for kind in sorted(set(TYPES) - {"f2"}):
        header = version.header_class(endianness=order)
        version(noise((3, 4, 5), kind), AFFINE, header, dtype=kind).to_filename("in.nii")
        assert_reads("in.nii", noise((3, 4, 5), kind))


@pytest.mark.parametrize("shape", [(9,), (3, 4), (3, 4, 1), (2, 3, 4, 1, 2), (2,) * 7])
def test_any_number_of_axes_and_extensions(shape):
    image = nibabel.Nifti1Image(noise(shape), AFFINE)
    image.header.extensions.append(nibabel.nifti1.Nifti1Extension("comment", b"x" * 41))
    image.to_filename("in.nii.gz")
    assert_reads("in.nii.gz", noise(shape))


def test_scaling_is_applied():
    nibabel.Nifti1Image(noise((3, 4, 5), "f4") + 7, AFFINE, dtype="i2").to_filename("in.nii")
    image = nibabel.load("in.nii")
    assert image.dataobj.slope != 1
    assert image.dataobj.inter != 0
    assert_reads("in.nii", image.get_fdata())
    run("distance", "in.nii", "--sources", ">50", "--nearest-value", "out.nii")
    assert set(nibabel.load("out.nii").get_fdata().flat) == set(
        image.get_fdata()[image.get_fdata() > 50]
    )


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(
    ("qform", "sform", "name"), [(1, 4, "out.nii.gz"), (1, 0, "out.nii"), (0, 2, "OUT.NII")]
)
def test_the_field_lies_over_its_input(version, qform, sform, name):
    image = version(mask(9, 8, 7), AFFINE)
    image.set_qform(AFFINE, qform)
    image.set_sform(AFFINE, sform)
    image.header.set_xyzt_units("mm", "sec")
    image.header.set_intent("label")
    image.header["cal_max"] = 1
    image.to_filename("in.nii")
    flags = ["--metric", "euclidean", "--spacing", "file"]
    assert run("distance", "in.nii", *flags, "-o", name).stderr == ""
    data = Path(name).read_bytes()
    data = gzip.decompress(data) if name.endswith("gz") else data
    assert version.header_class.diagnose_binaryblock(data[: version.header_class.sizeof_hdr]) == ""
    given, made = nibabel.load("in.nii"), version.from_bytes(data)
    assert_array_equal(made.affine, given.affine)
    for key in "qform_code", "sform_code", "xyzt_units", "pixdim", "dim":
        assert_array_equal(made.header[key], given.header[key], key)
    assert (made.header["intent_code"], made.header["cal_max"], made.get_data_dtype()) == (
        0,
        0,
        "f4",
    )
    expected = ndimage.distance_transform_edt(mask(9, 8, 7), given.header.get_zooms())
    assert_allclose(made.get_fdata(), expected, 1e-6)


def test_times_are_separate_images():
    cells = mask(6, 5, 4, 3)
    nibabel.Nifti1Image(cells, AFFINE).to_filename("in.nii")
    done = run("distance", "in.nii", "--metric", "euclidean", "--spacing", "file", "-o", "out.nii")
    assert "3 times (axis 3) are separate images" in done.stderr
    expected = [ndimage.distance_transform_edt(cells[..., time], ZOOMS) for time in range(3)]
    assert_allclose(nibabel.load("out.nii").get_fdata(), np.stack(expected, -1), 1e-6)


def test_voxel_sizes_pass_between_nifti_and_tiff():
    image = nibabel.Nifti1Image(mask(6, 5, 4), AFFINE)
    image.header.set_xyzt_units("mm")
    image.to_filename("in.nii")
    assert "cannot hold the input's affine" in run("distance", "in.nii", "-o", "out.tif").stderr
    assert run("distance", "out.tif", "-o", "back.nii").stderr == ""
    back = nibabel.load("back.nii")
    assert_allclose(back.header.get_zooms(), ZOOMS, 1e-6)
    assert back.header.get_xyzt_units()[0] == "mm"
    assert_array_equal(back.dataobj, tifffile.imread("out.tif"))


def test_a_long_axis_takes_the_second_version():
    np.save("in.npy", mask(2, 40000))
    run("distance", "in.npy", "-o", "out.nii")
    image = nibabel.load("out.nii")
    assert type(image) is nibabel.Nifti2Image
    assert_array_equal(image.dataobj, ndimage.distance_transform_cdt(mask(2, 40000), "taxicab"))
    np.save("in.npy", mask(*(2,) * 8))
    assert "holds 7 dimensions" in refusal("distance", "in.npy", "-o", "out.nii")


def edited(version, **changes):
    data = version(mask(3, 4, 5), AFFINE).to_bytes()
    size = version.header_class.sizeof_hdr
    header = version.header_class(data[:size], check=False)
    for key, value in changes.items():
        header[key] = value
    return put("in.nii", header.binaryblock + data[size:])


@pytest.mark.parametrize("version", VERSIONS)
def test_a_header_that_lies_is_refused_before_anything_is_allocated(version):
    for changes, text in [
        ({"dim": [3, 3, 4, 6, 1, 1, 1, 1]}, "claims more cells"),
        ({"dim": [7] + [32767] * 7}, "claims more cells"),
        ({"dim": [3, 3, 0, 5, 1, 1, 1, 1]}, "no cells"),
        ({"dim": [3, 3, -4, 5, 1, 1, 1, 1]}, "dim is damaged"),
        ({"dim": [8, 3, 4, 5, 1, 1, 1, 1]}, "dim is damaged"),
        ({"datatype": 64}, "claims more cells"),
        ({"datatype": 128}, "RGB24"),
        ({"datatype": 3}, "type 3"),
        ({"vox_offset": 2**40}, "claims more cells"),
        ({"vox_offset": 100}, "vox_offset is damaged"),
        ({"sizeof_hdr": 7}, "sizeof_hdr is damaged"),
        ({"scl_slope": 2, "scl_inter": np.nan}, "scl_inter is damaged"),
    ]:
        assert text in refusal("distance", edited(version, **changes), "--memory", "1M"), changes


def test_an_affine_that_disagrees_with_the_voxel_size_gets_a_note():
    path = edited(nibabel.Nifti1Image, pixdim=[1] * 8)
    assert "spacing is taken from pixdim" in run("distance", path).stderr


def test_a_pair_of_files_is_named():
    nibabel.Nifti1Pair(mask(3, 4, 5), AFFINE).to_filename("in.hdr")
    assert "NIfTI pair" in refusal("distance", "in.hdr")


@pytest.mark.parametrize(("change", "fits"), [((1, 1e-4), True), ((-1, 0), False), ((1, 1), False)])
def test_costs_must_have_the_same_affine(change, fits):
    other = AFFINE.copy()
    other[:3, 0] *= change[0]
    other[:3, 3] += change[1]
    nibabel.Nifti1Image(mask(3, 4, 5), AFFINE).to_filename("in.nii")
    nibabel.Nifti2Image(noise((3, 4, 5)), other).to_filename("cost.nii")
    if fits:
        assert run("distance", "in.nii", "--cost", "cost.nii").stdout
    else:
        assert "affines differ" in refusal("distance", "in.nii", "--cost", "cost.nii")


@pytest.mark.parametrize("size", [0, np.nan])
def test_a_missing_voxel_size_is_not_taken_for_one(size):
    data = bytearray(nibabel.Nifti1Image(mask(3, 4, 5), AFFINE).to_bytes())
    data[84:88] = np.float32(size).tobytes()
    Path("in.nii").write_bytes(data)
    done = run("distance", "in.nii", "--spacing", "file", status=2)
    assert "no cell size for axis 1" in done.stderr
