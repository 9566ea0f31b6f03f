"""The C reference: Doxygen reads the headers, and Breathe shows each one's declarations in order.

Breathe's own page for a file would sort them by kind, but a comment may say "the same, ..." of the
declaration before it.
"""

import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from manual import HEADERS, comments
from manual.pages import Pages, heading

_SETTINGS = """
INPUT = include
GENERATE_HTML = NO
GENERATE_LATEX = NO
GENERATE_XML = YES
XML_PROGRAMLISTING = NO
OPTIMIZE_OUTPUT_FOR_C = YES
EXTRACT_ALL = YES
TYPEDEF_HIDES_STRUCT = YES
MARKDOWN_SUPPORT = NO
MACRO_EXPANSION = YES
EXPAND_ONLY_PREDEF = YES
PREDEFINED = FW_API=
HAVE_DOT = NO
QUIET = YES
WARN_AS_ERROR = YES
"""
_FRONT = """\
C reference
===========

A page for each header. :doc:`base.h <base>` states the conventions that every call follows, and
:doc:`/install` shows how to link the library.

.. list-table::
   :header-rows: 1

   * - header
     - covers
{rows}

.. toctree::
   :hidden:
   :glob:

   *
"""


def write(pages: Pages, work: Path) -> None:
    headers = {path: path.read_text("utf-8") for path in sorted(HEADERS.glob("*.h"))}
    (work / "include").mkdir(parents=True)
    for path, text in headers.items():
        (work / "include" / path.name).write_text(comments.for_doxygen(text), "utf-8")
    subprocess.run(["doxygen", "-"], input=_SETTINGS, text=True, cwd=work, check=True)

    rows = []
    for path, text in headers.items():
        opening = comments.opening(text)
        include = f".. code-block:: c\n\n   #include <fewest/{path.name}>"
        parts = [heading(path.name), opening, include]
        if others := re.findall(r'#include "fewest/(\w+)\.h"', text):
            parts.append(f"It includes {', '.join(f':doc:`{name}`' for name in others)}.")
        parts += _directives(work / "xml", path)
        pages.write(f"reference/c/{path.stem}.rst", "\n\n".join(parts) + "\n", path)
        summary = re.split(r"(?<=\.)\s", opening)[0]
        rows.append(f"   * - :doc:`{path.stem}`\n     - {summary}")
    pages.write("reference/c/index.rst", _FRONT.format(rows="\n".join(rows)), HEADERS)


def _directives(xml: Path, header: Path) -> list[str]:
    """Breathe's directive for each declaration of a header, from the top down."""
    file = ElementTree.parse(xml / f"{header.stem}_8h.xml")
    found = file.findall(".//memberdef")
    for struct in file.iter("innerclass"):
        found += ElementTree.parse(xml / f"{struct.get('refid')}.xml").findall("compounddef")
    directives = []
    for item in sorted(found, key=lambda item: int(item.findall("location")[0].attrib["line"])):
        kind, name = item.get("kind"), item.findtext("name", item.findtext("compoundname", ""))
        if kind == "struct":
            directives.append(f".. doxygenstruct:: {name}\n   :members:\n   :undoc-members:")
        elif name.lower().startswith("fw_"):
            directives.append(f".. doxygen{kind}:: {name}")
        else:  # an enum without a name has only its values to show, and an include guard nothing
            values = item.findall("enumvalue/name")
            directives += [f".. doxygenenumvalue:: {value.text}" for value in values]
    return directives
