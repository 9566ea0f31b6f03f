"""Two kinds of chart as plain SVG: bars from zero, and ratios on a logarithmic scale.

A plotting library's output changes with its version and fonts; this text changes only with the
figures, so a test can tell when a chart is stale.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from bench.charts.tables import value

WIDTH, MARGIN, TOP = 700, 16, 68
OURS, PEER, LOSS = "#1565c0", "#9aa3ad", "#c2410c"
INK, FAINT, RULE = "#1f2328", "#57606a", "#d8dee4"


@dataclass
class Bar:
    name: str
    cell: str  # as the table has it
    ours: bool


@dataclass
class Group:
    """Bars for one input, with a line of detail under its name and a remark on the right."""

    name: str
    detail: str
    bars: list[Bar]
    remark: str = ""


@dataclass
class Spread:
    """The ratios for one kind of work, as the tables have them."""

    work: str
    peer: str
    cells: list[str]


def element(tag: str, content: str = "", **attributes: str | float) -> str:
    written = "".join(
        f' {name.replace("_", "-")}="{escape(it) if isinstance(it, str) else round(it, 1)}"'
        for name, it in attributes.items()
    )
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


def text(words: str, x: float, y: float, **style: str | float) -> str:
    return element("text", escape(words, quote=False), x=x, y=y, **style) if words else ""


def line(x1: float, y1: float, x2: float, y2: float, colour: str, width: float = 1) -> str:
    return element("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=colour, stroke_width=width)


def picture(title: str, subtitle: str, height: float, parts: Sequence[str]) -> str:
    """It has its own white ground, so it reads on a dark page too."""
    opening = [
        element("title", escape(title)),
        element("desc", escape(subtitle)),
        element("rect", width=WIDTH, height=height, rx=8, fill="#fff"),
        text(title, MARGIN, 28, font_size=17, font_weight="bold"),
        text(subtitle, MARGIN, 48, fill=FAINT),
    ]
    whole = element(
        "svg",
        "\n".join(["", *opening, *filter(None, parts), ""]),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {WIDTH} {height}",
        width=WIDTH,
        height=height,
        role="img",
        font_family="Helvetica, Arial, sans-serif",
        font_size=12,
        fill=INK,
    )
    return f"{whole}\n"


def bars(title: str, subtitle: str, groups: Sequence[Group], unit: str = "") -> str:
    """All the bars start at zero and share one scale. Each ends with its name and figure."""
    left, longest, pitch, gap = 158, 330, 16, 12
    scale = longest / max(value(bar.cell) for group in groups for bar in group.bars)
    parts, y = [], TOP
    for group in groups:
        middle = y + pitch * len(group.bars) / 2
        bold: dict[str, str | float] = {"font_size": 13, "font_weight": "bold"}
        parts += [
            line(MARGIN, y - gap / 2, WIDTH - MARGIN, y - gap / 2, RULE),
            text(group.name, MARGIN, middle + (-3 if group.detail else 4), **bold),
            text(group.detail, MARGIN, middle + 12, fill=FAINT),
            text(group.remark, WIDTH - MARGIN, middle + 4, text_anchor="end", **bold),
        ]
        for bar in group.bars:
            length = scale * value(bar.cell)
            fill, ink = (OURS, OURS) if bar.ours else (PEER, FAINT)
            parts += [
                element("rect", x=left, y=y + 1, width=length, height=pitch - 2, fill=fill),
                text(f"{bar.name} {bar.cell}{unit}", left + length + 6, y + 12, fill=ink),
            ]
            y += pitch
        y += gap
    return picture(title, subtitle, y, parts)


def spreads(title: str, subtitle: str, rows: Sequence[Spread]) -> str:
    """A dot for each ratio, with the least and the greatest labelled."""
    left, right, pitch = 350, WIDTH - 64, 24
    ratios = [1, *(value(cell) for row in rows for cell in row.cells)]
    least, most = math.log10(min(ratios)), math.log10(max(ratios))

    def place(ratio: float) -> float:
        return left + (right - left) * (math.log10(ratio) - least) / (most - least)

    first = TOP + 28
    bottom = first + pitch * (len(rows) - 1) + 12
    parts = [
        text("work", MARGIN, TOP + 6, font_weight="bold"),
        text("against", 186, TOP + 6, font_weight="bold"),
    ]
    for power in range(math.ceil(least), math.floor(most) + 1):
        x = place(10**power)
        parts += [
            line(x, TOP + 12, x, bottom, RULE if power else FAINT),
            text(f"{10**power:,g}x" if power else "a tie", x, TOP + 6, text_anchor="middle"),
        ]
    # A white outline keeps a figure legible where it crosses a line of the scale.
    outlined = {"stroke": "#fff", "stroke_width": "4", "paint_order": "stroke"}
    for number, row in enumerate(rows):
        y = first + pitch * number
        worst, best = min(row.cells, key=value), max(row.cells, key=value)
        start, end = place(value(worst)), place(value(best))
        parts += [
            text(row.work, MARGIN, y + 4),
            text(row.peer, 186, y + 4, fill=FAINT),
            line(start, y, end, y, PEER, 2),
            text(worst, start - 8, y + 4, text_anchor="end", **outlined),
            text(best, end + 8, y + 4, **outlined),
        ]
        for ratio in map(value, row.cells):
            colour = LOSS if ratio < 1 else OURS
            parts.append(element("circle", cx=place(ratio), cy=y, r=3.5, fill=colour))
    return picture(title, subtitle, bottom + MARGIN, parts)
