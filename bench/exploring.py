"""What the two puzzle suites share: running `fewest explore` against the published tables."""

import json

from bench.harness import DATA, FEWEST, Run, agree, measured

PUZZLES = DATA / "puzzles"


def have_data() -> bool:
    if not PUZZLES.is_dir():
        print("\nSkipped the puzzles: FEWEST_DATA names no folder that holds puzzles/.")
    return PUZZLES.is_dir()


def published(name: str) -> list[int]:
    tables = json.loads((PUZZLES / "tables.json").read_text())
    counts: list[int] = next(entry["counts"] for entry in tables if entry["name"] == name)
    return counts


def explore(arguments: str, threads: int, counts: list[int]) -> Run:
    """Runs the whole command once, and checks its layers."""
    command = [FEWEST, "explore", *arguments.split(), "--json", "--threads", threads]
    run = measured(command, cwd=PUZZLES)
    agree(json.loads(run.output)["counts"] == counts, arguments)
    return run
