"""Sphinx's settings for the manual. tools/manual.sh gathers the pages first, and runs Sphinx."""

import re
import sys
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(_ROOT / "tools"), str(_ROOT / "python")]

project = "fewest"
release = re.findall(r'FW_VERSION "(.+)"', (_ROOT / "include/fewest/base.h").read_text("utf-8"))[0]
extensions = [
    "breathe",
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.napoleon",
    "manual.docstrings",
    "manual.declarations",
]

# The pages should read as they do on GitHub.
myst_heading_anchors = 6
smartquotes = False
highlight_language = "none"

# The Python reference needs only docstrings, so the package's extras need not be installed.
autodoc_mock_imports = ["dask", "xarray"]
autodoc_default_options = {"members": True, "undoc-members": True}
autodoc_member_order = "bysource"
autodoc_typehints = "none"  # manual.docstrings adds the types of results and attributes
default_role = "py:obj"
toc_object_entries_show_parents = "hide"

breathe_default_project = "fewest"
breathe_domain_by_extension = {"h": "c"}
breathe_show_define_initializer = True
breathe_show_enumvalue_initializer = True
breathe_show_include = False
c_maximum_signature_line_length = 80

html_theme = "furo"
html_title = f"fewest {release}"
html_copy_source = False
html_show_copyright = False
html_domain_indices = False
html_use_index = False
templates_path = ["../tools/manual/templates"]
html_static_path = ["../tools/manual/static"]
html_css_files = ["manual.css"]
html_sidebars = {
    "**": [
        "sidebar/brand.html",
        "playground-link.html",
        "sidebar/search.html",
        "sidebar/scroll-start.html",
        "sidebar/navigation.html",
        "sidebar/scroll-end.html",
    ]
}
