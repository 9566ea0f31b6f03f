"""The manual's examples give the output that it shows, and its links lead somewhere."""

import re

import pytest
from command import ROOT, shell
from manual import PAGES, commands_in


@pytest.mark.parametrize("page", list(filter(commands_in, PAGES)), ids=lambda page: page.name)
def test_examples(page, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for line, output in commands_in(page):
        assert shell(line, tmp_path).stdout == output, line


def test_links():
    links = [
        page.parent / link
        for page in PAGES
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
