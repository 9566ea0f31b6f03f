"""The Python reference: a page for each public module, which autodoc fills from its docstrings."""

import inspect
import sys
from importlib import import_module
from types import ModuleType
from typing import Any
from unittest.mock import MagicMock

from manual import PACKAGE
from manual.pages import Pages, heading

# The sections of the package's page, each with the modules whose public names it shows.
_TOPICS = {
    "Distance fields": ("_distance", "_field_call"),
    "Routes": ("_route",),
    "Locks": ("_lock",),
    "Word ladders": ("_words",),
    "Puzzles": ("_puzzle",),
    "Your own state space": ("_search",),
    "Paths and search options": ("_path",),
    "Files": ("_files",),
    "Errors": ("_errors",),
}
_FRONT = """\
.. automodule:: fewest
   :no-members:

Its submodules are {submodules}.

.. py:data:: __version__

   The version of the package and of the library in it, as a string.

.. toctree::
   :hidden:
   :glob:

   *
"""


def write(pages: Pages) -> None:
    submodules = {f"fewest.{file.stem}": file for file in sorted(PACKAGE.glob("[!_]*.py"))}
    for name, file in submodules.items():
        text = f"{heading(name)}\n.. automodule:: {name}\n"
        pages.write(f"reference/python/{file.stem}.rst", text, file)

    links = ", ".join(f":mod:`{name}`" for name in submodules)
    parts = [heading("Python reference"), _FRONT.format(submodules=links)]
    package = import_package()
    public = package.__all__
    for topic, modules in _TOPICS.items():
        things = {
            name: thing
            for module in modules
            for name, thing in vars(getattr(package, module)).items()
            if name in public and thing.__module__ == f"fewest.{module}"
        }
        parts.append(heading(topic, "-"))
        for name in sorted(things, key=lambda name: inspect.isclass(things[name])):
            parts.append(_directive(name, things[name], public))
    pages.write("reference/python/index.rst", "\n".join(parts), PACKAGE)


def import_package() -> ModuleType:
    """Imports fewest from the source, with a stand-in for its C extension."""
    sys.modules["fewest._core"] = MagicMock()
    package = import_module("fewest")
    # The errors claim to be defined in the package, where autodoc would miss their attributes.
    for error in vars(package._errors).values():
        if inspect.isclass(error):
            error.__module__ = "fewest._errors"
    return package


def _directive(name: str, thing: Any, public: list[str]) -> str:
    if not inspect.isclass(thing):
        return f".. autofunction:: {name}\n"
    if issubclass(thing, Exception):
        return f".. autoexception:: {name}\n   :show-inheritance:\n"
    inherits = any(base.__name__ in public for base in thing.__bases__)
    return f".. autoclass:: {name}\n" + "   :show-inheritance:\n" * inherits
