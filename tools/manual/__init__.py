"""Turns the repository's Markdown, headers and docstrings into the pages that Sphinx builds."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"
HEADERS = ROOT / "include" / "fewest"
PACKAGE = ROOT / "python" / "fewest"
