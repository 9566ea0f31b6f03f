"""The manual's pages, and the examples in them."""

import re
from pathlib import Path

from command import ROOT

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def blocks_in(page: Path, language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def commands_in(page: Path) -> list[tuple[str, str]]:
    """Each command of the page's console blocks, with the output that the page shows."""
    return [
        example
        for block in blocks_in(page, "console")
        for example in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)
    ]
