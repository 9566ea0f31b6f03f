"""Running the command from a test, and finding the outside data."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("FEWEST_BUILD", ROOT / "build" / "release"))
FEWEST = BUILD / "fewest"
DATA = Path(os.environ.get("FEWEST_DATA", ROOT.parent / "shared" / "data"))


def run(*args, stdin="", status=0, **options):
    """Runs the command, checks its exit status, and returns the process with its output as text."""
    done = subprocess.run(
        [FEWEST, *(arg if isinstance(arg, bytes) else str(arg) for arg in args)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        timeout=120,
        **options,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Sanitizer" not in done.stderr, done.stderr
    assert done.returncode == status, done.stderr
    return done


def answer(*args, **options):
    """The JSON object that the command prints with --json."""
    return json.loads(run(*args, "--json", **options).stdout)


def refusal(*args, status=2, **options):
    """The one line with which the command refuses its input."""
    done = run(*args, status=status, **options)
    assert done.stdout == ""
    assert done.stderr.count("\n") == 1, done.stderr
    return done.stderr


def outside(name):
    """A file of outside data, or an absolute path; the test is skipped where it is absent. CI
    installs or builds all that has an absolute path, so there the test fails without it."""
    path = DATA / name
    if not path.exists():
        assert not (Path(name).is_absolute() and os.environ.get("FEWEST_NO_SKIPS")), f"no {name}"
        pytest.skip(f"outside data is absent: {name}")
    return path


def require_english_dictionary():
    """Skips a test that looks English words up in the system dictionary, where that is not so."""
    if not {b"cold", b"warm", b"Paris"} <= set(
        outside("/usr/share/dict/words").read_bytes().split()
    ):
        pytest.skip("the system dictionary is not English")


def shell(line, folder):
    """Runs a line of shell with the command, this Python and the package; stderr joins stdout."""
    path = f"{BUILD}:{Path(sys.executable).parent}:{os.environ['PATH']}"
    return subprocess.run(
        ["bash", "-c", line],
        cwd=folder,
        env={**os.environ, "PATH": path, "PYTHONPATH": str(BUILD / "python")},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=120,
    )
