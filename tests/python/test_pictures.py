"""The manual's diagrams are those that fewest's answers give."""

import runpy

from command import ROOT


def test_the_diagrams_are_up_to_date(tmp_path):
    runpy.run_path(str(ROOT / "tools" / "pictures.py"))["main"](tmp_path)
    kept = ROOT / "docs" / "pictures"
    drawn = list(tmp_path.iterdir())
    assert drawn
    stale = [path.name for path in drawn if path.read_bytes() != (kept / path.name).read_bytes()]
    assert stale == [], "run tools/pictures.py"
