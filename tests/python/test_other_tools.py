"""Both sides of each row of docs/from-other-tools.md give the same answer."""

import re
import shutil
import subprocess

import cv2
import edt
import gdal_files
import numpy as np
import pytest
import rasterio
from command import FEWEST, ROOT
from scipy import ndimage
from skimage import morphology, segmentation

import fewest

PAGE = (ROOT / "docs" / "from-other-tools.md").read_text()
ROWS = re.findall(r"^\| `(.+)` \| `(.+)` \|$", PAGE, re.MULTILINE)
PROXIMITY = shutil.which("gdal_proximity") or shutil.which("gdal_proximity.py")


def three_labels():
    """Two of them touch, and one meets the edge."""
    labels = np.zeros((37, 53), np.uint8)
    labels[4:20, 6:19], labels[10:26, 19:31], labels[30:, 43:] = 3, 7, 9
    return labels


def test_every_row_is_read():
    assert len(ROWS) == PAGE.count("\n| `") > 20


@pytest.mark.parametrize(("theirs", "ours"), [row for row in ROWS if row[0][0] != "-"])
def test_python(theirs, ours):
    labels = three_labels()
    names = {"labels": labels, "mask": (labels > 0).view(np.uint8), "distance": fewest.distance}
    names |= {"np": np, "cv2": cv2, "edt": edt, "fewest": fewest, "ndimage": ndimage}
    names |= {"morphology": morphology, "segmentation": segmentation}
    expected, found = (np.asarray(eval(call, names)) for call in (theirs, ours))
    if "return_indices" in theirs:  # ties may differ
        expected, found = (
            ((at - np.indices(labels.shape)) ** 2).sum(0) for at in (expected, found)
        )
    if "expand_labels" in theirs:
        to_each = np.sort([ndimage.distance_transform_edt(labels != n) for n in (3, 7, 9)], axis=0)
        expected, found = (grown[to_each[0] < to_each[1]] for grown in (expected, found))
    np.testing.assert_allclose(found, expected, 1e-6)


@pytest.mark.skipif(not PROXIMITY, reason="gdal_proximity is not installed")
@pytest.mark.parametrize(("theirs", "ours"), [row for row in ROWS if row[0][0] == "-"])
def test_gdal_proximity(theirs, ours, tmp_path):
    gdal_files.write(tmp_path / "in.tif", three_labels())
    for command in (
        [PROXIMITY, *f"in.tif theirs.tif -q -nodata -1 {theirs}".split()],
        [FEWEST, *f"distance in.tif --metric euclidean -o ours.tif {ours}".split()],
    ):
        subprocess.run(command, cwd=tmp_path, check=True)
    with rasterio.open(tmp_path / "theirs.tif") as one, rasterio.open(tmp_path / "ours.tif") as own:
        assert (own.dtypes, own.compression) == (one.dtypes, one.compression)
        np.testing.assert_allclose(own.read(1, masked=True).filled(-1), one.read(1), 1e-6)
