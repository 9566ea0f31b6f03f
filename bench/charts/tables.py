"""Reads the tables of a Markdown page, and the figures in their cells."""

import re
from collections import defaultdict

Row = dict[str, str]  # a cell for each column's heading
UNITS = {"": 1.0, "x": 1.0, "s": 1.0, "ms": 1e-3, "µs": 1e-6, "ns": 1e-9}


def rows_by_heading(page: str) -> dict[str, list[Row]]:
    """The rows of all the tables under each heading, without their means."""
    found: dict[str, list[Row]] = defaultdict(list)
    heading = ""
    for block in page.split("\n\n"):
        if block.startswith("#"):
            heading = block.lstrip("# ")
        elif block.startswith("|"):
            columns, _, *rows = (
                [cell.strip() for cell in line.split("|")[1:-1]] for line in block.splitlines()
            )
            cases = (row for row in rows if not row[0].startswith("geometric mean"))
            found[heading] += [dict(zip(columns, row, strict=True)) for row in cases]
    return dict(found)


def value(cell: str) -> float:
    """A number, a ratio such as `1,826x`, or a time such as `590 µs` in seconds."""
    parts = re.fullmatch(rf"([\d,]+(?:\.\d+)?) ?({'|'.join(UNITS)})", cell)
    if not parts:
        raise ValueError(f"the cell {cell!r} does not hold one figure")
    return float(parts[1].replace(",", "")) * UNITS[parts[2]]
