"""Says what each chart shows. `python -m bench.charts [FOLDER]` writes them, to docs/charts."""

import sys
from pathlib import Path

from bench.charts import svg
from bench.charts.svg import Bar, Group, Spread
from bench.charts.tables import Row, rows_by_heading
from bench.harness import ROOT

# The work, its peers, and the headings of the page that have its tables.
KINDS = [
    ("fewest.ndimage", "SciPy", "In place of SciPy"),
    ("Euclidean distance", "OpenCV, edt", "Euclidean"),
    ("signs, labels, spacing", "edt, SciPy", "Signs, labels, nearest sources and spacing"),
    ("taxicab and chessboard", "OpenCV, SciPy", "Taxicab and chessboard"),
    ("batches, growing labels", "OpenCV, scikit-image, edt", "Scans"),
    ("GeoTIFF to GeoTIFF", "GDAL", "GeoTIFF to GeoTIFF"),
    ("walking distance", "tcod, scikit-image", "Walking distance"),
    ("scenario files", "a plain A* in C", "Scenario files"),
    ("routes on a prepared map", "pyastar2d", "A prepared map"),
    ("cost fields", "scikit-image, dijkstra3d", "Cost fields"),
    ("one route over costs", "pyastar2d", "One route over costs"),
    ("locks", "plain searches in C", "Locks"),
    ("word ladders", "igraph", "Ladders"),
    ("counting positions", "twsearch", "Puzzles"),
    ("solving scrambles", "twsearch", "From puzzle files"),
    ("a field of 16×16", "OpenCV", "A field of 16×16"),
    ("Python callbacks", "a loop in Python", "Searches with callbacks"),
    ("cubes of 16 to 18 moves", "vcube", "`cube3`"),
]
ROBOT_MAPS = ("tb3_sandbox", "depot", "warehouse")


def overview(tables: dict[str, list[Row]]) -> str:
    def ratios(rows: list[Row]) -> list[str]:
        return [cell for row in rows for column, cell in row.items() if "faster by" in column]

    return svg.spreads(
        "How many times faster fewest is",
        "Each dot is a case in this page's tables. The scale is logarithmic; orange is a loss.",
        [Spread(work, peer, ratios(tables[heading])) for work, peer, heading in KINDS],
    )


def speed(rows: list[Row]) -> str:
    """The skeleton is left out: it is so small that the peer's overhead flatters us."""
    groups = []
    for row in rows:
        name, shape = row["grid"].split(", ")
        if name != "skeleton":
            bars = [
                Bar("fewest", row["fewest, ns a cell"], ours=True),
                Bar(row["peer"], row["peer, ns a cell"], ours=False),
            ]
            name += " map" * (name in ROBOT_MAPS)
            groups.append(Group(name, shape, bars, f"{row['faster by']} faster"))
    return svg.bars(
        "Exact Euclidean distance on robots' maps and smooth masks",
        "Time per cell on one thread, against the faster of OpenCV and edt. Shorter is better.",
        groups,
        unit=" ns",
    )


def routes(rows: list[Row]) -> str:
    def bars(row: Row) -> list[Bar]:
        calls = [Bar(name.strip("`"), row[name], ours=True) for name in row if "Map." in name]
        return [*calls, Bar("pyastar2d", row["pyastar2d"], ours=False)]

    return svg.bars(
        "Routes on a warehouse map",
        "Time per pair; shorter is better. For octile, pyastar2d finds chessboard routes.",
        [Group(row["metric"], "", bars(row)) for row in rows],
    )


def main(folder: Path) -> None:
    tables = rows_by_heading((ROOT / "docs" / "performance.md").read_text("utf-8"))
    charts = {
        "overview": overview(tables),
        "speed": speed(tables["Euclidean"]),
        "routes": routes(tables["A prepared map"]),
    }
    for name, chart in charts.items():
        (folder / f"{name}.svg").write_text(chart, "utf-8")


main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "charts")
