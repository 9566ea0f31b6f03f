"""The examples of the docstrings and the manual give what they show, and the stub is true."""

import doctest
import importlib
import os
import subprocess
import sys

import pytest
from command import ROOT, shell
from manual import PAGES, blocks_in, commands_in

import fewest

SOURCES = sorted((ROOT / "python" / "fewest").glob("*.py"))
WITH_EXAMPLES = [path.stem for path in SOURCES if ">>>" in path.read_text()]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_docstrings(name):
    module = importlib.import_module(f"fewest.{name}")
    failed, attempted = doctest.testmod(module, extraglobs={"fewest": fewest})
    assert attempted > 0
    assert failed == 0


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks_in(page, "pycon")], ids=lambda page: page.name
)
def test_the_manual(page, tmp_path):
    """A page's commands run first, since its Python examples may read the files that they make."""
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for line, _ in commands_in(page):
        shell(line, tmp_path)
    text = "\n".join(blocks_in(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted > 0
    assert failed == 0


def test_all_that_is_public_has_a_docstring():
    public = [getattr(fewest, name) for name in fewest.__all__]
    members = [
        member
        for kind in public
        if isinstance(kind, type)
        for name, member in vars(kind).items()
        if callable(member) and not name.startswith("_")
    ]
    assert [thing for thing in public + members if not thing.__doc__] == []


def test_the_stub_matches_the_extension():
    done = subprocess.run(
        [sys.executable, "-m", "mypy.stubtest", "fewest._core"],
        env={
            **os.environ,
            "PYTHONPATH": os.path.dirname(fewest.__path__[0]),
            "MYPYPATH": str(ROOT / "python"),
        },
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
