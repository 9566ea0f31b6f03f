"""The charts of docs/performance.md show the figures of its tables."""

import subprocess
import sys
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from command import ROOT

CHARTS = ROOT / "docs" / "charts"


def contents(folder):
    return {path.name: path.read_text("utf-8") for path in folder.glob("*.svg")}


def test_no_chart_is_stale(tmp_path):
    subprocess.run([sys.executable, "-B", "-m", "bench.charts", tmp_path], cwd=ROOT, check=True)
    assert "speed.svg" in contents(tmp_path)
    assert contents(CHARTS) == contents(tmp_path), "run: python3 -m bench.charts"


@pytest.mark.parametrize("name", ["speed", "routes"])
def test_bars_are_as_long_as_their_labels_say(name):
    parts = list(ElementTree.parse(CHARTS / f"{name}.svg").getroot())
    units = {"s": 1, "ms": 1e-3, "µs": 1e-6, "ns": 1e-9}
    lengths, times = [], []
    for bar, label in pairwise(parts):
        if bar.tag.endswith("rect") and "x" in bar.attrib:
            figure, unit = label.text.split()[-2:]
            lengths.append(float(bar.get("width")))
            times.append(float(figure) * units[unit])
    scale = max(lengths) / max(times)
    assert lengths == pytest.approx([scale * time for time in times], abs=0.1)
