"""Each block of C in the manual is a program that prints what is shown, or an exact excerpt."""

import re
import subprocess
import textwrap
from pathlib import Path

import pytest
from command import BUILD, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SOURCES = [*(ROOT / "examples").glob("*.c"), *(ROOT / "include").rglob("*.h")]
BLOCKS = {
    page: re.findall(r"^```([^\n]*)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    for page in PAGES
}
SNIPPETS = [
    pytest.param(code, blocks[at + 1 : at + 2], id=f"{page.name}-{at + 1}")
    for page, blocks in BLOCKS.items()
    for at, (language, code) in enumerate(blocks)
    if language == "c"
]


def output_of(program: str, folder: Path) -> str:
    (folder / "examples").symlink_to(ROOT / "examples")
    (folder / "main.c").write_text(program)
    flags = ["-std=c11", "-Wall", "-Wpedantic", "-Werror", f"-I{ROOT / 'include'}"]
    libraries = [f"-L{BUILD}", f"-Wl,-rpath,{BUILD}", "-lfewest-formats", "-lfewest", "-lm"]
    subprocess.run(["cc", *flags, "main.c", "-o", "main", *libraries], cwd=folder, check=True)
    return subprocess.check_output(["./main"], cwd=folder, text=True, timeout=60)


def is_excerpt(code: str) -> bool:
    """Whole lines of an example or a header, perhaps without the indentation that they share."""
    forms = ["\n" + textwrap.indent(code, " " * width) for width in range(0, 17, 4)]
    return any(form in "\n" + path.read_text() for path in SOURCES for form in forms)


@pytest.mark.parametrize(("code", "next_block"), SNIPPETS)
def test_snippet(code: str, next_block: list[tuple[str, str]], tmp_path: Path) -> None:
    if "int main(" in code:
        assert next_block == [("text", output_of(code, tmp_path))]
    else:
        assert is_excerpt(code)
