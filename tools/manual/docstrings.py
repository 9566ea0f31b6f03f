"""A Sphinx extension that makes autodoc's entries short, from docstrings written for help().

Evaluated types run to many lines, so parameters show none. Results and attributes show theirs as
the source spells them, such as `Path[str] | None`.
"""

import ast
import inspect
import re
import textwrap
from dataclasses import is_dataclass
from functools import cache
from typing import Any, is_typeddict

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.pycode import ModuleAnalyzer

from manual import PACKAGE
from manual.python_reference import import_package


@cache
def _attribute_types() -> dict[str, str]:
    """The type of each "Class.attribute" in the package's source."""
    found = {}
    for file in sorted(PACKAGE.glob("*.py")):
        source = ModuleAnalyzer.for_file(file, f"fewest.{file.stem}")
        source.analyze()
        found.update({".".join(key): kind for key, kind in source.annotations.items()})
    return found


def _signature(
    app: Sphinx, kind: str, name: str, thing: Any, options: object, parameters: str, result: str
) -> tuple[str, str] | None:
    if kind == "class" and (is_dataclass(thing) or issubclass(thing, tuple)):
        return "", ""  # users only read these, and the fields are listed below
    if kind in ("function", "method"):
        source = ast.parse(textwrap.dedent(inspect.getsource(thing))).body[0]
        if isinstance(source, ast.FunctionDef) and source.returns:
            return parameters, ast.unparse(source.returns).removeprefix("Any")
    return None


def _docstring(
    app: Sphinx, kind: str, name: str, thing: object, options: object, lines: list[str]
) -> None:
    if lines and lines[0].startswith("Alias for field number"):  # a named tuple's stock text
        lines.clear()
    # A star in quotes is no emphasis.
    lines[:] = [line if ">>>" in line else line.replace('"*', '"\\*') for line in lines]
    # Napoleon reads a list of keys only under a heading.
    keys = [number for number, line in enumerate(lines) if re.match(r"[a-z_]+: \S", line)]
    if keys and is_typeddict(thing):
        lines[keys[0] :] = ["Keyword Args:", *(f"    {line}" for line in lines[keys[0] :])]


def _finish_entries(app: Sphinx, page: nodes.document) -> None:
    for entry in page.findall(addnodes.desc_signature):
        kind = _attribute_types().get(entry.get("fullname", ""))
        if kind and entry.parent["objtype"] == "attribute":
            name = next(entry.findall(addnodes.desc_name))
            entry.insert(entry.index(name) + 1, addnodes.desc_annotation("", f": {kind}"))
    # Sphinx puts " -- " after a parameter's name, for the smart quotes that are turned off.
    for dash in list(page.findall(lambda node: isinstance(node, nodes.Text) and node == " -- ")):
        dash.parent.replace(dash, nodes.Text(": "))


def setup(app: Sphinx) -> None:
    import_package()
    app.connect("autodoc-process-signature", _signature)
    app.connect("autodoc-process-docstring", _docstring, priority=400)  # before Napoleon
    app.connect("doctree-read", _finish_entries)
