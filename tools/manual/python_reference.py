"""The Python reference: a page for each public module, which autodoc fills from its docstrings."""

from manual import ROOT
from manual.pages import Pages

_PACKAGE = ROOT / "python" / "fewest"
_MODULE = """\
{name}
{rule}

.. automodule:: {name}
"""
_FRONT = """\
Python reference
================

.. automodule:: fewest
   :exclude-members: ndimage

.. toctree::
   :hidden:
   :glob:

   *
"""


def write(pages: Pages) -> None:
    pages.write("reference/python/index.rst", _FRONT, _PACKAGE)
    for module in _PACKAGE.glob("[!_]*.py"):
        name = f"fewest.{module.stem}"
        text = _MODULE.format(name=name, rule="=" * len(name))
        pages.write(f"reference/python/{module.stem}.rst", text, module)
