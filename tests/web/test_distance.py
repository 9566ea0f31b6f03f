"""The playground's fields are the command's, and follow the mouse and the keyboard."""

import io
import math
from urllib.parse import parse_qs

import numpy as np
import pytest
from command import run
from PIL import Image
from playground import packed, unpacked

SOURCE, OPEN, WALL = 0, 1, 10
METRICS = ["taxicab", "chessboard", "octile", "euclidean"]
PAPER = "243,240,232"
BOARD = "#distance-board"


def show(site, cells, walker=0, **query):
    rows, columns = cells.shape
    cells = packed(cells.astype(np.uint8).tobytes())
    return site.open("distance", rows=rows, columns=columns, walker=walker, cells=cells, **query)


def painted(site):
    query = {name: values[0] for name, values in parse_qs(site.link().partition("?")[2]).items()}
    cells = np.frombuffer(unpacked(query["cells"]), np.uint8)
    return cells.reshape(int(query["rows"]), int(query["columns"]))


def corner_source(rows=6, columns=9):
    cells = np.full((rows, columns), OPEN)
    cells[0, 0] = SOURCE
    return cells


def command_field(cells, metric, folder):
    np.save(folder / "grid.npy", cells)
    costs = np.where(np.isin(cells, [SOURCE, WALL]), OPEN, cells)
    np.save(folder / "cost.npy", costs)
    flags = ["--walls", WALL, "--cost", folder / "cost.npy"] if metric != "euclidean" else []
    output = ["--dtype", "f64", "-o", folder / "field.npy"]
    run("distance", folder / "grid.npy", "--metric", metric, *flags, *output)
    return np.load(folder / "field.npy")


def worker_field(site, cells, metric):
    field = site.page.evaluate(
        """async ([rows, columns, cells, metric]) => {
            const { Solver } = await import("./page/solver.js");
            const ground = { rows, columns, cells: Uint8Array.from(JSON.parse(cells)) };
            window.solver ??= new Solver();
            return (await solver.run("measureField", { ground, metric })).distances.join();
        }""",
        [*cells.shape, str(cells.ravel().tolist()), metric],
    )
    return np.array(field.split(","), float).reshape(cells.shape)


@pytest.mark.parametrize("metric", METRICS)
def test_random_grounds_match_the_command(site, metric, tmp_path):
    chance = np.random.default_rng(17)
    for shape in [(1, 1), (1, 40), (33, 1), (9, 14), (37, 61), (72, 120), (320, 319)]:
        for walls, mud in [(0, 0), (0.3, 0), (0.2, 0.4)]:
            kinds = [WALL, *range(2, 10), OPEN]
            cells = chance.choice(kinds, shape, p=[walls, *[mud / 8] * 8, 1 - walls - mud])
            cells.flat[chance.integers(cells.size, size=3)] = SOURCE
            walker = int(chance.integers(cells.size))
            expected = command_field(cells, metric, tmp_path)

            shown = show(site, cells, walker, metric=metric).text("#distance-answer strong")
            distance = math.inf if shown == "No route" else float(shown.split()[1])
            assert distance == pytest.approx(expected.flat[walker], abs=0.0051)
            np.testing.assert_allclose(worker_field(site, cells, metric), expected, rtol=1e-12)


@pytest.mark.parametrize(
    ("metric", "from_corner", "from_middle"),
    [("taxicab", 13, 7), ("chessboard", 8, 4), ("octile", 10.07, 5.24), ("euclidean", 9.43, 5)],
)
def test_the_field_and_the_route_follow_the_mouse(site, metric, from_corner, from_middle):
    cells = corner_source()
    show(site, cells, cells.size - 1, metric=metric)
    before = site.pixels(BOARD, 6, 9)
    assert site.text("#distance-answer strong") == f"Distance {from_corner}"
    site.point(BOARD, 6, 9, 2, 4)
    assert site.text("#distance-answer strong") == f"Distance {from_middle}"
    assert site.pixels(BOARD, 6, 9) != before
    site.page.mouse.move(0, 0)
    assert site.pixels(BOARD, 6, 9) == before

    site.page.get_by_text("Walker", exact=True).click()
    site.point(BOARD, 6, 9, 3, 4)
    assert site.text("#distance-answer strong") == f"Distance {from_middle}"
    assert site.text("#distance-answer").endswith("from row 3, column 4")
    assert (painted(site) == cells).all()


def test_strokes_paint_walls_mud_and_sources_and_erase(site):
    cells = corner_source()
    show(site, cells, cells.size - 1, metric="taxicab")

    def stroke(tool, *places):
        site.page.get_by_text(tool, exact=True).click()
        site.point(BOARD, 6, 9, *places[0])
        site.page.mouse.down()
        site.point(BOARD, 6, 9, *places[-1])
        site.page.mouse.up()
        site.page.mouse.move(0, 0)
        return site.text("#distance-answer")

    assert stroke("Mud", (0, 2), (5, 2)).startswith("Distance 17 in 13 steps")
    assert stroke("Wall", (0, 3), (5, 7)).startswith("No route Walls cut")
    assert (painted(site) == WALL).sum() == 10
    assert stroke("Erase", (0, 0), (0, 8)) == "No route There is no source: paint one."
    assert stroke("Source", (4, 8)).startswith("Distance 1 in 1 step")
    for _ in range(3):
        site.page.click("#distance-undo")
    assert site.text("#distance-answer").startswith("Distance 17 in 13 steps")


def test_the_keyboard_paints_and_moves(site):
    cells = corner_source()
    show(site, cells, cells.size - 1, metric="taxicab").tab_to("[name=tool]")
    for key in ["ArrowRight", "ArrowRight"]:  # from Source to Wall
        site.page.keyboard.press(key)
    site.tab_to(BOARD)
    for key in ["Space", "ArrowLeft", "ArrowLeft", "Shift+ArrowUp"]:
        site.page.keyboard.press(key)
    assert np.argwhere(painted(site) == WALL).tolist() == [[2, 2], [3, 2], [3, 4]]


def test_the_slider_shows_the_layers_spreading(site):
    show(site, corner_source(), metric="taxicab").tab_to("#distance-reach input")
    site.page.keyboard.press("Home")
    layers = np.add.outer(range(6), range(9))
    for reach in range(14):
        reached = np.array(site.pixels(BOARD, 6, 9)).reshape(6, 9) != PAPER
        assert (reached == (layers <= reach)).all()
        site.page.keyboard.press("ArrowRight")


def test_pointing_leaves_the_spread_as_it_was(site):
    show(site, corner_source(), metric="taxicab", spread=12).point(BOARD, 6, 9, 3, 5)
    assert site.text("#distance-spread") == "everywhere"
    site.page.mouse.move(0, 0)
    assert site.text("#distance-spread") == "up to 12"


def png(pixels):
    file = io.BytesIO()
    Image.fromarray(np.array(pixels, np.uint8)).save(file, "png")
    return file.getvalue()


def test_a_picture_gives_walls_sources_or_mud(site):
    black, grey, white, clear = [0, 0, 0, 255], [160, 160, 160, 255], [255] * 4, [0] * 4
    picture = png([[white, black, clear], [grey, white, white]])
    site.open("distance").page.evaluate(
        """bytes => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([Uint8Array.from(bytes)], "plan.png"));
            document.getElementById("distance-board")
                .dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        list(picture),
    )
    assert painted(site).tolist() == [[SOURCE, WALL, OPEN], [OPEN, OPEN, OPEN]]
    for view in ["lock", "distance"]:
        site.page.click(f"#{view}-tab")
    site.page.select_option("#distance-dark", "sources")
    assert painted(site).tolist() == [[OPEN, SOURCE, OPEN], [OPEN, OPEN, OPEN]]
    site.page.select_option("#distance-dark", "mud")
    assert painted(site).tolist() == [[SOURCE, 9, OPEN], [4, OPEN, OPEN]]


def test_a_larger_ground_may_follow_a_smaller_one_from_another_view(site):
    show(site, corner_source(2, 2)).open("lock")
    assert site.open("distance", scene="park").text("#distance-answer strong") == "Distance 177.95"


def test_a_large_picture_shrinks_and_another_file_loses_nothing(site):
    site.open("distance").choose_file("#distance-file", "wide.png", png(np.full((500, 2000), 255)))
    assert painted(site).shape == (80, 320)
    site.choose_file("#distance-file", "notes.txt", b"no picture")
    site.point(BOARD, 80, 320, 5, 5)  # which must not clear the message
    assert site.problem().startswith("notes.txt is not a picture")
    assert painted(site).shape == (80, 320)
