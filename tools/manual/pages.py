"""Copies the Markdown pages for Sphinx, and gives every file that they link to a page of its own.

The pages are written for GitHub, where a link may lead to any file or folder of the repository. The
site has no such files, so each link is pointed at the page that stands for its target.
"""

import os
import re
import shutil
from pathlib import Path

from manual import DOCS, ROOT

# Code is matched first, so that brackets in it are not taken for a link.
_LINK = re.compile(
    r"(?ms)^ *```.*?^ *```|`[^`\n]*`|\]\((?P<path>[^()#:\s]+)(?P<anchor>#[^()\s]*)?\)"
)
_LANGUAGES = {
    ".awk": "awk",
    ".c": "c",
    ".cmake": "cmake",
    ".h": "c",
    ".js": "javascript",
    ".py": "python",
    ".sh": "sh",
    ".toml": "toml",
    ".yaml": "yaml",
    ".yml": "yaml",
}
_MAY_BE_UNLISTED = "---\norphan: true\n---\n"
_UNLISTED = "---\norphan: true\nnosearch: true\n---\n"


def fenced(text: str, language: str = "text") -> str:
    """A block of code, whose fence is longer than any run of backticks inside it."""
    fence = "`" * max(map(len, re.findall("`+", text + " ``"))) + "`"
    return f"{fence}{language}\n{text.rstrip()}\n{fence}\n"


def heading(title: str, rule: str = "=") -> str:
    """A heading in reStructuredText, which autodoc and Breathe write."""
    return f"{title}\n{rule * len(title)}\n"


def _toctree(caption: str, links: list[tuple[str, str]]) -> str:
    """A part of the sidebar."""
    entries = "".join(f"{title} <{page}>\n" for title, page in links)
    return "\n" + fenced(f":hidden:\n:caption: {caption}\n\n{entries}", "{toctree}")


class Pages:
    """The folder of Sphinx's sources."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._places: dict[Path, Path] = {}  # from a path of the repository to its page

    def write(self, name: str, text: str, stands_for: Path | None = None) -> None:
        """Adds a page. Links to the repository's file or folder `stands_for` will lead to it."""
        page = self._folder / name
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(text, "utf-8")
        if stands_for:
            self._places[stands_for] = page

    def add_docs(self) -> None:
        """Adds every page of docs/. Sphinx then refuses any that index.md does not list."""
        for page in sorted(DOCS.rglob("*.md")):
            self._place(page)
        contents = (self._folder / "index.md").read_text("utf-8")
        sidebar = [
            _toctree(heading, re.findall(r"(?m)^\| \[([^]]+)\]\(([^)]+)\)", rows))
            for heading, rows in re.findall(r"(?m)^## (.+)((?:\n(?!## ).*)*)", contents)
        ]
        self.write("index.md", contents + "".join(sidebar))

    def _place(self, path: Path) -> Path:
        """The page or picture that stands for a path, which is made when it is first wanted."""
        if path in self._places:
            return self._places[path]
        relative = path.relative_to(DOCS if DOCS in path.parents else ROOT)
        text = None if path.is_dir() else _text_of(path)
        if path.suffix != ".md" and (text is not None or path.is_dir()):
            relative = Path("source", f"{path.relative_to(ROOT)}.md".lstrip("."))
        place = self._places[path] = self._folder / relative
        if path.is_dir():
            self.write(str(relative), self._relinked(_listing(path), path, place))
        elif text is None:
            place.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, place)
        elif path.suffix == ".md":
            front = "" if DOCS in path.parents else _MAY_BE_UNLISTED
            self.write(str(relative), front + self._relinked(text, path.parent, place))
        else:
            self.write(str(relative), _viewer(path, text))
        return place

    def _relinked(self, text: str, folder: Path, page: Path) -> str:
        def relink(link: re.Match[str]) -> str:
            if not link["path"] or not (target := (folder / link["path"]).resolve()).exists():
                return link[0]  # Sphinx reports a broken link, with its line
            place = os.path.relpath(self._place(target), page.parent)
            return f"]({place}{link['anchor'] or ''})"

        return _LINK.sub(relink, text)


def _text_of(path: Path) -> str | None:
    """None for a picture or other data, which is copied as it is."""
    try:
        text = path.read_text("utf-8")
    except UnicodeDecodeError:
        return None
    return None if path.suffix == ".svg" or "\0" in text else text


def _listing(folder: Path) -> str:
    """A folder's entries. Only examples are links: all of the source would take long to show."""
    entries = sorted(entry for entry in folder.iterdir() if entry.name != "__pycache__")
    names = [entry.name + "/" * entry.is_dir() for entry in entries if entry.suffix != ".out"]
    row = "- [`{0}`]({0})\n" if folder.is_relative_to(ROOT / "examples") else "- `{0}`\n"
    return f"{_UNLISTED}# {folder.relative_to(ROOT)}/\n\n" + "".join(map(row.format, names))


def _viewer(path: Path, text: str) -> str:
    """A file's text, and after an example the output that its test expects."""
    code = fenced(text, _LANGUAGES.get(path.suffix, "text"))
    page = f"{_UNLISTED}# `{path.relative_to(ROOT)}`\n\n{code}"
    if path.suffix == ".c" and (output := path.with_suffix(".out")).exists():
        page += f"\nIt prints:\n\n{fenced(output.read_text('utf-8'))}"
    return page
