"""Batches, borders, nearest values and comparisons, each against a plainer way to the answer."""

import operator
import os

import numpy as np
import pytest
import tifffile
from numpy.testing import assert_array_equal
from scipy import ndimage
from skimage.segmentation import expand_labels

import fewest

SEED = int(os.environ.get("FEWEST_SEED", 1))
STEPS = ["taxicab", "chessboard", "octile"]


@pytest.fixture
def random():
    print("seed", SEED)
    return np.random.default_rng(SEED)


@pytest.mark.parametrize("metric", STEPS)
@pytest.mark.parametrize("threads", [1, 3])
def test_a_batch_with_walls_and_costs_is_its_images_one_by_one(random, metric, threads):
    grid = random.random((60, 5, 700)) > 0.001
    walls, cost = random.random(grid.shape) < 0.2, random.integers(0, 9, grid.shape)
    origins = [(0, 3, 0), (9, 1, 9), (5, 3, 600)]
    walls[tuple(np.transpose(origins))] = False
    for costs in None, cost:
        options = {"nearest": True, "directions": True, "sources": "zero", "threads": threads}
        field, nearest, codes = fewest.distance(
            grid, metric, walls, cost=costs, origins=origins, axes=(0, 2), **options
        )
        for at in range(5):
            own = fewest.distance(
                grid[:, at],
                metric,
                walls[:, at],
                cost=None if costs is None else cost[:, at],
                origins=[(row, column) for row, image, column in origins if image == at],
                **options,
            )
            assert_array_equal(field[:, at], own[0])
            assert_array_equal(
                nearest[:, at],
                np.where(own[1] < 0, -1, own[1] // 700 * 3500 + at * 700 + own[1] % 700),
            )
            assert_array_equal(
                codes[:, at], np.where(own[2] == 255, 255, own[2] // 3 * 9 + 3 + own[2] % 3)
            )


def test_a_batch_on_the_globe(random):
    grid = random.random((9, 4, 12)) > 0.1
    coords = np.linspace(-80, 80, 9), np.arange(12) * 30
    field = fewest.distance(grid, "geographic", coords=coords, axes=(0, 2))
    for at in range(4):
        assert_array_equal(field[:, at], fewest.distance(grid[:, at], "geographic", coords=coords))


def test_a_batch_fails_as_on_one_thread_and_fits_the_same_budget():
    cost = np.ones((40, 100, 100))
    cost[[17, 30], 5, 5] = -1, -2
    for threads in 1, 4:
        with pytest.raises(ValueError, match=r"in image 17\b.*-1"):
            fewest.distance(cost, cost=cost, origins=[(0, 0, 0)], axes=(1, 2), threads=threads)
    grid = np.arange(4 * 500 * 500).reshape(4, 500, 500) % 250_000
    options = {"walls": grid == 7, "axes": (1, 2), "labels": True, "memory": 30_000_000}
    assert_array_equal(
        fewest.distance(grid, threads=4, **options), fewest.distance(grid, threads=1, **options)
    )


def test_axes_and_their_sizes(random):
    grid = random.random((3, 5, 6)) > 0.1
    expected = fewest.distance(grid, spacing=(9, 2, 5), axes=(1, 2))
    for axes, spacing in [((1, 2), (2, 5)), ((-1, -2), (5, 2)), ([1, 2], (0, 2, 5))]:
        assert_array_equal(fewest.distance(grid, spacing=spacing, axes=axes), expected)
    for axes, error in [
        (3, ValueError),
        ((), ValueError),
        ((1, -2), ValueError),
        ("yx", TypeError),
    ]:
        with pytest.raises(error, match=r"ax[ie]s"):
            fewest.distance(grid, axes=axes)


@pytest.mark.parametrize("metric", [*STEPS, "euclidean"])
def test_a_border_is_a_layer_of_sources(random, metric):
    for shape in [(700,), (1, 9), (40, 600), (9, 30, 31)] * 3:
        grid = random.integers(1, 3, shape) * (random.random(shape) > random.choice([0, 0.01]))
        walls = None if metric == "euclidean" or random.integers(2) else random.random(shape) < 0.3
        sizes = random.choice([1, 0.7, 2.5], 1 if metric == "chessboard" else len(shape))
        options = {"spacing": sizes, "max_distance": random.choice([4.2, np.inf])}
        padded = fewest.distance(
            np.pad(grid, 1), metric, None if walls is None else np.pad(walls, 1), **options
        )
        field = fewest.distance(np.asfortranarray(grid), metric, walls, border=True, **options)
        np.testing.assert_allclose(field, padded[(slice(1, -1),) * len(shape)], 1e-15)


def test_a_border_lets_a_narrow_type_hold_what_it_shortens():
    grid = np.ones((600, 600), bool)
    grid[300, 300] = False
    assert_array_equal(
        fewest.distance(grid, border=True, dtype="u1"), fewest.distance(grid, border=True)
    )
    with pytest.raises(fewest.RangeError):
        fewest.distance(np.ones((600, 600)), border=True, dtype="u1")


@pytest.mark.parametrize(
    ("shape", "spacing"),
    [((900, 1100), None), ((300, 90), (3, 1)), ((70, 80, 90), None), ((30, 80, 90), (4, 1, 1))],
)
@pytest.mark.parametrize("order", "CF")
def test_nearest_values_are_those_of_the_lowest_nearest_source(random, shape, spacing, order):
    """The distances run from a cell to across the grid, so keys of either width are used."""
    for count, bound in [(2, None), (40, None), (40, 70), (5000, 6), (5000, None)]:
        grid = np.zeros(shape, np.uint16, order)
        places = random.choice(grid.size, count, replace=False)
        grid.flat[places] = np.arange(1, count + 1)
        options = {"spacing": spacing, "max_distance": bound, "sources": "nonzero"}
        values = fewest.nearest_value(grid, **options)
        field, nearest = fewest.distance(grid, "euclidean", nearest=True, **options)
        assert_array_equal(field, fewest.distance(grid, "euclidean", **options))
        assert_array_equal(values, np.where(nearest < 0, 0, grid.ravel()[nearest]), strict=True)
        sources = np.transpose(np.unravel_index(np.sort(places), shape))
        for index in random.integers(grid.size, size=150):
            squares = (((sources - np.unravel_index(index, shape)) * (spacing or 1)) ** 2).sum(1)
            reached = squares.min() <= (bound or np.inf) ** 2
            assert nearest.flat[index] == (np.sort(places)[squares.argmin()] if reached else -1)


def test_nearest_values_grow_labels_as_scikit_image_does(random):
    labels = ndimage.label(ndimage.gaussian_filter(random.normal(size=(200, 210)), 4) > 0.1)[0]
    sizes = (1, 2**0.5)  # which leave almost no ties
    same = fewest.nearest_value(labels, max_distance=7.5, spacing=sizes) == expand_labels(
        labels, 7.5, sizes
    )
    assert same.mean() > 0.999
    assert_array_equal(
        fewest.nearest_value(labels, max_distance=7) > 0, expand_labels(labels, 7) > 0
    )


@pytest.mark.parametrize("kind", ["?", "i1", "f2", ">u2", "f8", "u8"])
def test_nearest_values_keep_the_grids_type(kind):
    grid = np.array([[0, 1, 0, 0, 0]], kind)
    expected = np.array([[1, 1, 1, 0, 0]], kind)
    assert_array_equal(fewest.nearest_value(grid, max_distance=1), expected, strict=True)
    out = np.empty_like(grid)
    assert fewest.nearest_value(grid, "taxicab", out=out, max_distance=1) is out
    assert_array_equal(out, expected)
    with pytest.raises(ValueError, match="shares memory"):
        fewest.nearest_value(grid, out=grid)


def test_nearest_values_round_walls_over_costs_and_from_origins():
    grid = np.array([[5, 0, 0, 0, 8]])
    assert fewest.nearest_value(grid, "taxicab", [[0, 0, 0, 1, 0]]).tolist() == [[5, 5, 5, 0, 8]]
    assert fewest.nearest_value(grid, "octile", cost=[[9, 9, 1, 1, 1]]).tolist() == [
        [5, 8, 8, 8, 8]
    ]
    assert fewest.nearest_value(grid, origins=[(0, 4)]).tolist() == [[8] * 5]


@pytest.mark.parametrize("kind", ["u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "f2", "f4", "f8"])
def test_comparisons_pick_what_python_does(kind):
    if kind[0] == "f":
        most, tiny = np.finfo(kind).max, np.finfo(kind).smallest_subnormal
        cells = [-np.inf, -most, -1, -tiny, -0.0, 0, tiny, 0.1, 0.5, most, np.inf, np.nan]
        bounds = [-np.inf, -1.0, -0.0, 0.0, 0.1, 0.3, float(most), np.inf]
    else:
        least, most = np.iinfo(kind).min, np.iinfo(kind).max
        cells = [least, least + 1, 0, 1, 2, most // 2, most // 2 + 1, most - 1, most]
        bounds = [
            -np.inf,
            least - 0.5,
            float(least),
            -1,
            0,
            1.5,
            2,
            float(most),
            most // 2 + 1,
            1e30,
            np.inf,
        ]
    grid = np.array(cells * 9, kind)
    for sign, compare in {
        "<": operator.lt,
        "<=": operator.le,
        ">": operator.gt,
        ">=": operator.ge,
    }.items():
        for bound in bounds:
            rounded = float(np.array(bound, kind)) if kind[0] == "f" else bound
            expected = [compare(cell, rounded) for cell in grid.tolist()]
            assert (fewest.distance(grid, sources=f"{sign}{bound!r}") == 0).tolist() == expected, (
                sign,
                bound,
            )


def test_shades_and_bad_comparisons():
    for grey in np.uint8([127, 128]), np.uint16([32767, 32768]), [0.49, 0.5], [False, True]:
        assert fewest.distance(grey, sources="dark").tolist() == [0, 1]
        assert fewest.distance(grey, sources="light").tolist() == [1, 0]
    assert fewest.route([[0, 200, 90]], (0, 0), (0, 2), wall_values=">127") is None
    for rule in "dark", ">", ">1,<3", ">nan", f">{2**53 + 1}":
        with pytest.raises(ValueError, match="sources"):
            fewest.distance([1, 2], sources=rule)


def test_a_stack_from_its_file_to_a_compressed_one(tmp_path, random):
    labels = random.integers(255, 256, (3, 2, 20, 21), np.uint8) * (
        random.random((3, 2, 20, 21)) < 0.01
    )
    about = {"axes": "ZCYX", "spacing": 2, "unit": "um"}
    tifffile.imwrite(tmp_path / "in.tif", labels, imagej=True, resolution=(2, 4), metadata=about)
    stack = fewest.read_grid(tmp_path / "in.tif")
    assert (stack.axes, stack.spacing) == ((0, 2, 3), (2, 0.25, 0.5))
    assert fewest.read_grid(tmp_path / "in.tif", channel=2).axes == (0, 1, 2)
    grown = fewest.nearest_value(
        stack.cells, axes=stack.axes, spacing=stack.spacing, max_distance=2
    )
    fewest.write_grid(tmp_path / "out.tif", grown, stack, compress=True, values=True)
    again = fewest.read_grid(tmp_path / "out.tif")
    assert (again.axes, again.spacing, again.no_data) == (stack.axes, stack.spacing, None)
    assert_array_equal(tifffile.imread(tmp_path / "out.tif"), grown, strict=True)
    with pytest.raises(ValueError, match="only a TIFF"):
        fewest.write_grid(tmp_path / "out.npy", grown, compress=True)


def test_regions_and_a_legend_from_python(tmp_path):
    field, nearest = fewest.distance([[0, 1, 1, 0]], nearest=True)
    sizes = []
    for options in {}, {"nearest": nearest}, {"legend": True}:
        fewest.draw(tmp_path / "p.png", np.zeros((1, 4)), field, **options)
        picture = fewest.read_grid(tmp_path / "p.png", channel=1).cells
        assert (picture[0, 50] != picture[0, 140]) == ("nearest" in options)
        sizes.append(picture.shape[1])
    assert sizes[0] == sizes[1] < sizes[2]
