"""Writes three small made-up scans into the current folder. It needs tifffile and nibabel."""

import nibabel
import numpy as np
import tifffile
from numpy.typing import NDArray

SHAPE = (12, 64, 64)


def ball(centre: tuple[int, ...], radius: float, voxel: tuple[float, ...]) -> NDArray[np.bool_]:
    offsets = (np.moveaxis(np.indices(SHAPE), 0, -1) - centre) * voxel
    inside: NDArray[np.bool_] = (offsets**2).sum(-1) <= radius**2
    return inside


# An ImageJ stack of 3 times and 2 channels. In the second channel a bright ball grows.
micrometres = (2, 0.5, 0.5)
stack = np.full((3, SHAPE[0], 2, *SHAPE[1:]), 100, np.uint16)
for time, radius in enumerate((4, 6, 8)):
    stack[time, :, 1][ball((6, 32, 32), radius, micrometres)] = 900
about = {"axes": "TZCYX", "spacing": 2, "unit": "um"}
tifffile.imwrite("stack.tif", stack, imagej=True, resolution=(2, 2), metadata=about)

# An OME-TIFF with two nuclei, labelled 1 and 2.
nuclei = ball((6, 20, 20), 4, micrometres) + 2 * ball((6, 40, 42), 5, micrometres)
about = {"axes": "ZYX", "PhysicalSizeZ": 2, "PhysicalSizeY": 0.5, "PhysicalSizeX": 0.5}
tifffile.imwrite("nuclei.ome.tif", nuclei.astype(np.uint8), metadata=about)

# A NIfTI mask with voxels of 1 x 1 x 4 mm. Its axes are x, y and z.
mask = ball((6, 32, 32), 18, (4, 1, 1)).T.astype(np.uint8)
image = nibabel.Nifti1Image(mask, np.diag([1, 1, 4, 1]))  # type: ignore[no-untyped-call]
nibabel.save(image, "brain.nii.gz")
