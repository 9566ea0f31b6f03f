"""A Sphinx extension that lays out the C declarations that Breathe has made."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx


def _raise_lead_ins(app: Sphinx, page: nodes.document) -> None:
    """Doxygen gives a comment on several declarations to the first. This moves it above them."""
    for box in list(page.findall(nodes.container)):
        if "lead-in" in box["classes"]:
            first = box.parent
            while not isinstance(first, addnodes.desc):
                first = first.parent
            box.parent.remove(box)
            first.parent.insert(first.parent.index(first), box)


def _unwrap_paragraphs(app: Sphinx, page: nodes.document) -> None:
    """Breathe wraps a comment's blocks in a paragraph, which HTML does not allow."""
    for wrapper in list(page.findall(nodes.paragraph)):
        if any(isinstance(child, nodes.paragraph | nodes.container) for child in wrapper):
            wrapper.replace_self([child for child in wrapper if child.astext().strip()])


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _unwrap_paragraphs)
    app.connect("doctree-read", _raise_lead_ins)
