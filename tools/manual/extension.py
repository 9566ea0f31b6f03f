"""The manual's own Sphinx extension: small changes to what Breathe and autodoc produce."""

import re
from typing import is_typeddict

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata


def _raise_lead_ins(app: Sphinx, page: nodes.document) -> None:
    """Doxygen gives a comment on several declarations to the first. This moves it above them."""
    for box in list(page.findall(nodes.container)):
        if "lead-in" in box["classes"]:
            first = box.parent
            while not isinstance(first, addnodes.desc):
                first = first.parent
            box.parent.remove(box)
            first.parent.insert(first.parent.index(first), box)


def _mark_up_docstring(
    app: Sphinx, kind: str, name: str, thing: object, options: object, lines: list[str]
) -> None:
    """Docstrings are written for help(): a quoted star is no emphasis, and keys need no heading."""
    lines[:] = [line.replace('"*', '"\\*') if ">>>" not in line else line for line in lines]
    keys = [number for number, line in enumerate(lines) if re.match(r"[a-z_]+: \S", line)]
    if keys and is_typeddict(thing):
        lines[keys[0] :] = ["Keyword Args:", *(f"    {line}" for line in lines[keys[0] :])]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("doctree-read", _raise_lead_ins)
    app.connect("autodoc-process-docstring", _mark_up_docstring, priority=400)  # before Napoleon
    return {"parallel_read_safe": True}
