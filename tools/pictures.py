"""Draws the manual's diagrams as SVG, from fewest's own answers: pictures.py [FOLDER]

The default folder is docs/pictures. It needs the package `fewest` to be importable.
"""

import string
import sys
import xml.etree.ElementTree as ET
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

import fewest

ROOT = Path(__file__).resolve().parents[1]

Point = tuple[float, float]
Field = NDArray[np.float64]
Ramp = tuple[tuple[int, int, int], tuple[int, int, int]]
Method = Literal["one-sided", "two-sided"]

METHODS: tuple[Method, ...] = ("one-sided", "two-sided")
PAPER, INK, MUTED, RULE, EMPTY = "#ffffff", "#1c2430", "#5b6675", "#c5ccd6", "#f0f2f5"
WALL, BLUE, ORANGE, GREEN, YELLOW = "#343b46", "#1c5fa8", "#b8500a", "#1d7a4c", "#ffd95c"
BLUES: Ramp = ((226, 239, 252), (122, 176, 232))
ORANGES: Ramp = ((254, 236, 216), (246, 169, 98))
MARGIN, GAP = 20, 24


class Svg:
    """A picture on a white card of its own, so that it can be read on a dark page."""

    def __init__(self, width: float, height: float) -> None:
        self.root = ET.Element(
            "svg",
            {"font-family": "Helvetica, Arial, sans-serif", "text-anchor": "middle"},
            xmlns="http://www.w3.org/2000/svg",
            width=f"{width:g}",
            height=f"{height:g}",
            viewBox=f"0 0 {width:g} {height:g}",
            fill=INK,
        )
        self.box((0.5, 0.5), width - 1, height - 1, PAPER, rx=8, stroke=RULE)

    def add(self, tag: str, **attributes: str | float) -> ET.Element:
        written = {
            name.replace("_", "-"): value if isinstance(value, str) else f"{value:g}"
            for name, value in attributes.items()
        }
        return ET.SubElement(self.root, tag, written)

    def box(self, at: Point, width: float, height: float, fill: str, **more: str | float) -> None:
        self.add("rect", x=at[0], y=at[1], width=width, height=height, fill=fill, **more)

    def text(self, at: Point, words: str, size: float = 14, **more: str | float) -> None:
        """`at` is the middle of the line's height."""
        self.add("text", x=at[0], y=round(at[1] + size * 0.35), font_size=size, **more).text = words

    def heading(self, at: Point, title: str, detail: str) -> None:
        self.text(at, title, 15, font_weight="bold")
        self.text((at[0], at[1] + 20), detail, 13, fill=MUTED)

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        listed = " ".join(f"{x:g},{y:g}" for x, y in points)
        self.add("polyline", points=listed, fill="none", stroke=colour, stroke_width=width)

    def save(self, path: Path) -> None:
        ET.indent(self.root, "")
        path.write_text(ET.tostring(self.root, "unicode") + "\n", "utf-8")


class Panel:
    """One of a row of grids, under its heading."""

    TOP = 62

    def __init__(self, svg: Svg, left: float, shape: tuple[int, ...], side: int) -> None:
        self.svg, self.left, self.side = svg, left, side
        self.middle = left + shape[1] * side / 2
        rows, columns = shape[0] * side, shape[1] * side
        svg.box((left, self.TOP), columns - 1, rows - 1, EMPTY)
        across = (f"M{left:g} {self.TOP + y - 0.5:g}h{columns}" for y in range(side, rows, side))
        down = (f"M{left + x - 0.5:g} {self.TOP}v{rows}" for x in range(side, columns, side))
        svg.add("path", d="".join((*across, *down)), stroke=PAPER)

    def heading(self, title: str, detail: str) -> None:
        self.svg.heading((self.middle, 24), title, detail)

    def cell(self, at: Sequence[int], fill: str, label: str = "", ink: str = INK) -> None:
        x, y, size = self.left + at[1] * self.side, self.TOP + at[0] * self.side, self.side - 1
        self.svg.box((x, y), size, size, fill)
        if label:
            self.svg.text((x + size / 2, y + size / 2), label, min(13, size), fill=ink)

    def numbers(self, field: Field, colour: Callable[[float], str]) -> None:
        """Writes each finite distance in its cell. Sources stand out."""
        for at in cells(np.isfinite(field)):
            if field[at] == 0:
                self.cell(at, BLUE, "0", PAPER)
            else:
                self.cell(at, colour(field[at]), f"{round(field[at], 1):g}")


def panels(count: int, shape: tuple[int, ...], side: int) -> tuple[Svg, list[Panel]]:
    pitch = shape[1] * side + GAP
    svg = Svg(2 * MARGIN + count * pitch - GAP, Panel.TOP + shape[0] * side + MARGIN)
    return svg, [Panel(svg, MARGIN + n * pitch, shape, side) for n in range(count)]


def cells(mask: NDArray[np.bool_]) -> Iterator[tuple[int, ...]]:
    return map(tuple, np.argwhere(mask).tolist())


def shades(ramp: Ramp, most: float, newest: float | None = None) -> Callable[[float], str]:
    """Colours that darken with the distance, and yellow for the newest layer."""

    def colour(distance: float) -> str:
        mixed = (round(a + (b - a) * distance / most) for a, b in zip(*ramp, strict=True))
        return YELLOW if distance == newest else f"#{bytes(mixed).hex()}"

    return colour


def field_from(shape: tuple[int, ...], sources: Sequence[tuple[int, ...]], **options: Any) -> Field:
    field: Field = fewest.distance(np.ones(shape), origins=sources, dtype=np.float64, **options)
    return field


def layers() -> Svg:
    walls = np.zeros((7, 8), bool)
    walls[1:5, 4] = walls[4, 3] = True
    start, goal = (3, 2), (2, 6)
    route = fewest.route(walls, start, goal)
    assert route
    svg, row = panels(4, walls.shape, 22)
    for panel, depth in zip(row, (1, 2, 5, route.moves), strict=True):
        field = field_from(walls.shape, [start], walls=walls, max_distance=depth)
        detail = f"{np.sum(field == depth)} new cells"
        panel.heading(f"Layer {depth}", detail if depth < route.moves else "holds the goal")
        panel.numbers(field, shades(BLUES, route.moves, depth))
        for at in cells(walls):
            panel.cell(at, WALL)
        panel.cell(goal, ORANGE, "G", PAPER)
    for moves, at in enumerate(route.states[1:-1], 1):
        row[-1].cell(at, GREEN, str(moves), PAPER)
    return svg


def lock_stats(
    target: str,
    method: Method,
    start: str | None = None,
    alphabet: str = string.digits,
) -> fewest.Stats:
    path = fewest.lock(target, start=start, alphabet=alphabet, method=method, stats=True)
    assert path
    assert path.stats
    return path.stats


def two_sided() -> Svg:
    """A lock of two wheels is a grid that wraps, so a distance field gives its layers' codes."""
    alphabet, start, goal = string.ascii_lowercase[:19], "jj", "mo"
    shape = (len(alphabet),) * 2
    first, last = (tuple(map(alphabet.index, code)) for code in (start, goal))
    svg, row = panels(2, shape, 17)
    for panel, method in zip(row, METHODS, strict=True):
        stats = lock_stats(goal, method, start, alphabet)
        panel.heading(method.capitalize(), f"{stats.visited} codes visited")
        depths = {side: depth for side, depth, _ in stats.layers}
        seen = np.zeros(shape, int)
        for side, end, ramp in ("forward", first, BLUES), ("backward", last, ORANGES):
            if side in depths:
                field = field_from(shape, [end], wrap=True, max_distance=depths[side])
                seen += np.isfinite(field)
                for at in cells(np.isfinite(field)):
                    panel.cell(at, GREEN if seen[at] > 1 else shades(ramp, depths[side])(field[at]))
        assert seen.sum() == stats.visited
        panel.cell(first, BLUE, "S", PAPER)
        panel.cell(last, ORANGE, "G", PAPER)
    return svg


def layer_sizes() -> Svg:
    """A bar for each layer, placed by its distance from the start."""
    target, width, floor = "0123", 322, 250
    svg = Svg(2 * MARGIN + 2 * width + GAP, floor + 52)
    both = [lock_stats(target, method) for method in METHODS]
    _, moves, largest = both[0].layers[-1]
    pitch = width / (moves + 1)
    for n, (method, stats) in enumerate(zip(METHODS, both, strict=True)):
        left = MARGIN + n * (width + GAP)
        svg.heading((left + width / 2, 24), method.capitalize(), f"{stats.visited:,} codes visited")
        places = [depth if side == "forward" else moves - depth for side, depth, _ in stats.layers]
        for place, (side, _, size) in zip(places, stats.layers, strict=True):
            shared = places.count(place) > 1
            bar, height = 20 if shared else 30, max(1, round(170 * size / largest))
            x = left + (place + 0.5) * pitch + shared * (-11 if side == "forward" else 11)
            colour = BLUE if side == "forward" else ORANGE
            svg.box((x - bar / 2, floor - height), bar, height, colour)
            svg.text((x, floor - height - 10), str(size), 13, fill=colour)
        svg.line([(left, floor), (left + width, floor)], RULE, 1)
        for place in range(moves + 1):
            label = {0: "start", moves: "goal"}.get(place, str(place))
            svg.text((left + (place + 0.5) * pitch, floor + 13), label, 13)
        svg.text((left + width / 2, floor + 34), "layers, from start to goal", 13, fill=MUTED)
    return svg


def ladders() -> Svg:
    """Each word in the column of its layer. Those on a shortest ladder come first."""
    start, goal = "cold", "warm"
    words = fewest.Words(ROOT / "examples" / "files" / "cold-to-warm.txt")
    best = words.ladder(start, goal, all=True)
    assert best
    edges, depths = best.edges(), words.distances(start)
    used = {word for edge in edges for word in edge}
    places: dict[str, Point] = {}
    for on_ladder, top in (True, 128), (False, 262):
        chosen = sorted(word for word in depths if (word in used) == on_ladder)
        sizes, placed = Counter(depths[word] for word in chosen), Counter[int]()
        for word in chosen:
            depth = depths[word]
            down = (
                58 * (placed[depth] - (sizes[depth] - 1) / 2) if on_ladder else 26 * placed[depth]
            )
            places[word] = (72 + 142 * depth, top + down)
            placed[depth] += 1
    svg = Svg(712, max(y for _, y in places.values()) + 28)
    for depth in range(best.moves + 1):
        svg.text((72 + 142 * depth, 24), f"Layer {depth}", 15, font_weight="bold")
    svg.line([(MARGIN, 222), (712 - MARGIN, 222)], RULE, 1)
    svg.text((356, 238), "reached, but on no shortest ladder", 13, fill=MUTED)
    for (x, y), (to_x, to_y) in ((places[a], places[b]) for a, b in edges):
        svg.line([(x + 46, y), (to_x - 46, to_y)], BLUE, 1.5)
    for word, (x, y) in places.items():
        if word not in used:
            svg.text((x, y), word, 16, fill=MUTED)
            continue
        ways = words.ladder(start, word, count=True)
        assert ways
        fill, ink = {start: (BLUE, PAPER), goal: (ORANGE, PAPER)}.get(word, ("#e2effc", INK))
        svg.box((x - 46, y - 16), 92, 32, fill, rx=16)
        svg.text((x - 12, y), word, 16, fill=ink)
        svg.add("circle", cx=x + 30, cy=y, r=11, fill=YELLOW)
        svg.text((x + 30, y), str(ways.count), 13, font_weight="bold")
    return svg


SHAPE, SOURCES = (7, 8), [(1, 1), (2, 6), (6, 3)]


def many_sources() -> Svg:
    last = int(field_from(SHAPE, SOURCES).max())
    svg, row = panels(4, SHAPE, 22)
    for panel, depth in zip(row, (0, 1, 2, last), strict=True):
        field = field_from(SHAPE, SOURCES, max_distance=depth)
        detail = {0: "all the sources", last: "every cell is reached"}
        panel.heading(f"Layer {depth}", detail.get(depth, f"{np.sum(field == depth)} new cells"))
        panel.numbers(field, shades(BLUES, last, depth))
    return svg


def axis_by_axis(what: str, **options: Any) -> Svg:
    stages = {
        ("The sources", "have distance 0"): {"max_distance": 0},
        ("Along each column", f"{what} within the column"): {"axes": 0},
        ("Then along each row", f"{what} in the whole grid"): {},
    }
    fields = [field_from(SHAPE, SOURCES, **stage, **options) for stage in stages.values()]
    most = max(field[np.isfinite(field)].max() for field in fields)
    svg, row = panels(3, SHAPE, 27)
    for panel, heading, field in zip(row, stages, fields, strict=True):
        panel.heading(*heading)
        panel.numbers(field, shades(BLUES, most))
    return svg


def bitset_shift() -> Svg:
    """Layer 1 of a lock with two wheels of four digits, before and after one kind of move."""
    digits, side, left, rows = "0123", 36, 132, (58, 138)
    lock = fewest.Lock(2, alphabet=digits)
    codes = ["".join(code) for code in product(digits, repeat=2)]
    layer = [code for code in codes if (path := lock.open(code)) and path.moves == 1]
    turned = {code: code[0] + digits[(digits.index(code[1]) + 1) % len(digits)] for code in layer}
    x = {code: left + side * (n + 0.5) for n, code in enumerate(codes)}
    svg = Svg(left + side * len(codes) + MARGIN, 204)
    for label, y in zip(("code", "layer 1", "after the move"), (26, *rows), strict=True):
        svg.text((left - 8, y), label, text_anchor="end")
    for code, y in product(codes, rows):
        svg.box((x[code] - 16, y - 16), 32, 32, EMPTY)
        svg.text((x[code], y), "0", fill=MUTED)
    for code in codes:
        svg.text((x[code], 26), code)
    for code, after in turned.items():
        colour = BLUE if after > code else ORANGE
        svg.line([(x[code], rows[0] + 16), (x[after], rows[1] - 16)], colour, 2)
        for at in (x[code], rows[0]), (x[after], rows[1]):
            svg.box((at[0] - 16, at[1] - 16), 32, 32, colour)
            svg.text(at, "1", fill=PAPER, font_weight="bold")
    svg.text((270, 180), f"wraps round: shift back by {len(digits) - 1}", fill=ORANGE)
    svg.text((556, 180), "all the others: shift on by 1", fill=BLUE)
    return svg


def metrics() -> Svg:
    shape = (5, 5)
    details = {
        "taxicab": "no diagonal steps",
        "chessboard": "a diagonal step is 1",
        "octile": "a diagonal step is √2",
        "euclidean": "a straight line",
    }
    svg, row = panels(len(details), shape, 32)
    for panel, (metric, detail) in zip(row, details.items(), strict=True):
        panel.heading(metric, detail)
        panel.numbers(field_from(shape, [(2, 2)], metric=metric), shades(BLUES, 4))
    return svg


def main(folder: Path) -> None:
    pictures = {
        "layers": layers(),
        "two-sided": two_sided(),
        "layer-sizes": layer_sizes(),
        "ladders": ladders(),
        "many-sources": many_sources(),
        "bitset-shift": bitset_shift(),
        "taxicab-passes": axis_by_axis("distance"),
        "euclidean-passes": axis_by_axis("distance²", metric="euclidean", squared=True),
        "metrics": metrics(),
    }
    folder.mkdir(exist_ok=True)
    for name, svg in pictures.items():
        svg.save(folder / f"{name}.svg")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "docs" / "pictures")
