"""The command's reference: its own help, and that of each subcommand."""

import subprocess
from pathlib import Path

from manual import ROOT
from manual.pages import Pages, fenced


def write(pages: Pages, command: Path) -> None:
    def help_of(*words: str) -> str:
        return subprocess.check_output([command, *words, "--help"], encoding="utf-8")

    folder = ROOT / "src" / "cli" / "commands"
    sections = [f"# Command reference\n\n{fenced(help_of())}"]
    for name in sorted(file.stem for file in folder.glob("*.c")):
        sections.append(f"## fewest {name}\n\n{fenced(help_of(name))}")
    pages.write("reference/command.md", "\n".join(sections), folder)
