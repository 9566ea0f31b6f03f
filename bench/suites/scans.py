"""Batches against OpenCV, nearest values against scikit-image, and a GeoTIFF against GDAL."""

import shutil
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import cv2
import edt
import numpy as np
import rasterio
from scipy import ndimage
from skimage.segmentation import expand_labels

import fewest
from bench import harness, races, shapes
from bench.races import Race
from bench.shapes import Array, Case

BATCH, LABELS, RASTER = (64, 256, 256), (2048, 2048), (4096, 4096)
GDAL_OPTIONS = {
    "strips": [],
    "tiles": ["TILED=YES"],
    "tiles, level 1": ["TILED=YES", "ZLEVEL=1"],
    "tiles, predictor 3": ["TILED=YES", "PREDICTOR=3"],
}


def batches() -> Iterator[Case]:
    random = np.random.default_rng(1)
    noise = random.standard_normal(BATCH, np.float32)
    for blur in 3, 16:
        smooth = ndimage.gaussian_filter(noise, (0, blur, blur))
        yield f"blobs, blurred by {blur}", (smooth > 0).view(np.uint8)
    organs = np.zeros(BATCH, np.uint8)
    for mask in organs:
        centre, sides = random.integers(80, 176, 2).tolist(), random.integers(15, 70, 2).tolist()
        cv2.ellipse(mask, centre, sides, random.uniform(0, 180), 0, 360, (1,), -1)
    yield "one ellipse each", organs


def race_batch(name: str, masks: Array) -> Race:
    transform = partial(
        cv2.distanceTransform, distanceType=cv2.DIST_L2, maskSize=cv2.DIST_MASK_PRECISE
    )

    def theirs() -> Array:
        out = np.empty(masks.shape, np.float32)
        for mask, field in zip(masks, out, strict=True):
            np.subtract(transform(mask), transform(1 - mask), out=field)
        return out

    def ours() -> Array:
        return fewest.distance(
            masks, "euclidean", dtype=np.float32, threads=1, signed=True, axes=(1, 2)
        )

    harness.agree(np.allclose(ours(), theirs(), 1e-5), f"signed batch, {name}")
    return races.race(name, masks, ours, "OpenCV", theirs)


def race_expansion(name: str, labels: Array, bound: float | None) -> Race:
    """Where the two differ, each label must be as near as the other."""
    ours = partial(fewest.nearest_value, labels, threads=1, max_distance=bound)
    theirs = partial(expand_labels, labels, bound or np.inf)
    found, expected = ours(), theirs()
    differing = np.argwhere(found != expected)
    harness.agree(len(differing) < labels.size / 100, f"expand_labels, {name}")
    cells = np.argwhere(labels)
    own = labels[tuple(cells.T)]
    for cell in differing[:: len(differing) // 200 + 1]:
        squares = ((cells - cell) ** 2).sum(1)
        one, other = (squares[own == grown[tuple(cell)]].min() for grown in (found, expected))
        harness.agree(one == other, f"a tie, {name}")
    case = f"{name}, by {bound or 'any distance'}"
    return races.race(case, labels, ours, "`expand_labels`", theirs)


def expansions() -> list[Race]:
    name, blobs = shapes.blobs(LABELS)
    return [
        *(race_expansion(*shapes.nuclei(LABELS), bound) for bound in (10, 30, None)),
        race_expansion(*shapes.nuclei(LABELS, "uint16"), 10),
        race_expansion(*shapes.nuclei(LABELS, "int64"), 10),
        race_expansion(name, ndimage.label(blobs)[0], 10),
    ]


def race_border(name: str, grid: Array) -> Race:
    ours = partial(fewest.distance, grid, "euclidean", dtype=np.float32, threads=1, border=True)
    theirs = partial(edt.edt, grid.view(bool), black_border=True, parallel=1)
    harness.agree(np.allclose(ours(), theirs(), 1e-5), f"black_border, {name}")
    return races.race(name, grid, ours, "edt", theirs)


def least_time(command: list[object], output: Path) -> float:
    """gdal_proximity would write into a file that is there."""
    times = []
    for _ in range(3):
        output.unlink(missing_ok=True)
        times.append(harness.measured(command).seconds)
    return min(times)


def race_proximity(program: str, folder: Path, name: str, grid: Array) -> Iterator[list[str]]:
    """GDAL's sweeps are not exact: they may miss the nearest source, but never by much."""
    given, ours, theirs = (folder / f"{stem}.tif" for stem in ("given", "ours", "theirs"))
    place = {"crs": "EPSG:32633", "transform": rasterio.Affine(30, 0, 5e5, 0, -30, 5e6)}
    with rasterio.open(
        given, "w", "GTiff", *grid.shape, 1, dtype="uint8", compress="deflate", **place
    ) as file:
        file.write(grid, 1)
    flags = "--sources nonzero --metric euclidean --spacing file --compress --threads 1 -o"
    own = least_time([harness.FEWEST, "distance", given, *flags.split(), ours], ours)
    for layout, options in GDAL_OPTIONS.items():
        creation = [word for option in ("COMPRESS=DEFLATE", *options) for word in ("-co", option)]
        flags = "-q -distunits GEO -ot Float32"
        peer = least_time([program, given, theirs, *flags.split(), *creation], theirs)
        with rasterio.open(ours) as found, rasterio.open(theirs) as expected:
            excess = expected.read(1) - found.read(1)
            placed = (found.crs, found.transform) == (expected.crs, expected.transform)
        harness.agree(
            placed and excess.min() > -0.01 and excess.max() < 30, f"gdal_proximity, {name}"
        )
        size = ours.stat().st_size
        yield [
            name,
            layout,
            *harness.versus(own, peer),
            harness.figure(size / 1e6),
            harness.ratio(size / theirs.stat().st_size),
        ]


def report_proximity() -> None:
    program = shutil.which("gdal_proximity") or shutil.which("gdal_proximity.py")
    if not program:
        print("\ngdal_proximity is not installed, so it is left out.")
        return
    towns = np.zeros(RASTER, np.uint8)
    towns.flat[np.random.default_rng(1).integers(towns.size, size=300)] = 1
    cases = [shapes.roads(RASTER), shapes.blobs(RASTER), shapes.named("300 points", towns)]
    columns = ["sources", "GDAL's Deflate", "fewest", "GDAL", "faster by", "our MB", "over GDAL's"]
    with tempfile.TemporaryDirectory() as folder:
        rows = (row for case in cases for row in race_proximity(program, Path(folder), *case))
        harness.table("GeoTIFF to compressed GeoTIFF, the whole command", columns, rows)


def run() -> None:
    cv2.setNumThreads(1)
    made = [race_batch(*case) for case in batches()]
    races.report("64 signed masks of 256×256", made)
    races.report("Nearest values", expansions())
    made = [race_border(*shapes.blobs(shape)) for shape in (shapes.SMALL, shapes.VOLUME)]
    races.report("With a border", made)
    report_proximity()
