"""Usage: python -m manual WORK COMMAND. Writes Sphinx's sources to WORK/pages."""

import sys
from pathlib import Path

from manual import c_reference, command_reference, python_reference
from manual.pages import Pages

work, command = (Path(argument).resolve() for argument in sys.argv[1:])
pages = Pages(work / "pages")
c_reference.write(pages, work)
python_reference.write(pages)
command_reference.write(pages, command)
pages.add_docs()
