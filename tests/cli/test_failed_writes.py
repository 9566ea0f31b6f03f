"""Whatever ends a write, the old file stays and nothing else is left.

strace delivers a signal or an error at a chosen system call, so no test depends on timing.
"""

import os
import resource
import signal
import subprocess

import pytest
from command import FEWEST, outside, run

SIDE = 150
GRID = "\n".join(
    " ".join("01"[(r * r + c * c * c) % 29 == 7] for c in range(SIDE)) for r in range(SIDE)
)
DISTANCE = ["distance", "-", "--sources", "1"]
EXPLORE = ["explore", "pancake:8", "--store", "hashed", "--json", "--checkpoint", "."]
WRITERS = {
    "out.npy": [*DISTANCE, "-o", "out.npy"],
    "out.csv": [*DISTANCE, "-o", "out.csv"],
    "out.tif": [*DISTANCE, "-o", "out.tif"],
    "nearest.npy": [*DISTANCE, "--nearest-output", "nearest.npy"],
    "field.png": [*DISTANCE, "--picture", "field.png"],
    "route.png": ["route", "-", "--from", "0,0", "--to", "99,99", "-o", "route.png"],
    "checkpoint": [*EXPLORE, "--depth", "5"],
}


class Job:
    """A command that is about to replace a file, alone in its folder."""

    def __init__(self, name, folder):
        self.args, self.folder = WRITERS[name], folder
        self.write = "pwrite64" if name.endswith(".tif") else "write"
        if name == "checkpoint":
            run(*EXPLORE, "--depth", 4, cwd=folder)
        else:
            (folder / name).write_text("old")
        self.before = self.files()

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    def run(self, *tracing, log=os.devnull, **options):
        strace = [outside("/usr/bin/strace"), "-o", log, *tracing] if tracing else []
        return subprocess.run(
            [*strace, FEWEST, *self.args],
            input=GRID,
            cwd=self.folder,
            env={**os.environ, "ASAN_OPTIONS": "detect_leaks=0"} if tracing else None,
            stderr=subprocess.PIPE,
            text=True,
            timeout=120,
            **{"stdout": subprocess.DEVNULL, **options},
        )


@pytest.fixture(params=WRITERS)
def job(request, tmp_path):
    return Job(request.param, tmp_path)


def inject(*faults):
    return [word for fault in faults for word in ("-e", f"inject={fault}")]


def test_a_size_limit(job):
    done = job.run(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)))
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "cannot be written: File too large" in done.stderr
    assert job.files() == job.before


@pytest.mark.parametrize("call", ["write", "fsync"])
def test_a_full_disk(job, call):
    done = job.run(*inject(f"{job.write if call == 'write' else call}:error=ENOSPC:when=1"))
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "cannot be written: No space left" in done.stderr
    assert job.files() == job.before


@pytest.mark.parametrize(
    ("sent", "status"), [("INT", 130), ("TERM", -signal.SIGTERM), ("KILL", -signal.SIGKILL)]
)
def test_a_signal_in_the_middle_of_a_file(job, sent, status):
    assert job.run(*inject(f"{job.write}:signal={sent}:when=1")).returncode == status
    assert job.files() == job.before


def test_a_signal_as_the_file_gets_its_name_finds_it_whole(job):
    link = 1 if "explore" in job.args else 2  # over an old file, the first link fails
    assert job.run(*inject(f"linkat:signal=TERM:when={link}")).returncode == -signal.SIGTERM
    left = job.files()
    assert job.run().returncode == 0
    assert job.files() != job.before
    assert job.files().items() <= left.items()
    assert set(left) <= set(job.files()) | set(job.before)


@pytest.mark.parametrize(
    ("fault", "status", "replaced"),
    [
        ("write:error=ENOSPC:when=1", 2, False),
        ("write:signal=INT:when=1", 130, False),
        ("write:signal=TERM:when=1", -signal.SIGTERM, True),
    ],
)
def test_a_draft_that_needs_a_name_is_not_left(fault, status, replaced, tmp_path):
    """With /proc out of sight the draft has a name, as on file systems that lack O_TMPFILE."""
    job = Job("out.npy", tmp_path)
    calls = job.run("-e", "trace=/access", log="/dev/stderr").stderr.splitlines()
    place = next(at for at, call in enumerate(calls, 1) if "/proc/self/fd" in call)
    job = Job("out.npy", tmp_path)
    assert job.run(*inject(f"/access:error=ENOENT:when={place}", fault)).returncode == status
    assert list(job.files()) == ["out.npy"]
    assert (job.files() != job.before) == replaced


def test_a_closed_pipe_leaves_whole_files(job):
    reading, writing = os.pipe()
    os.close(reading)
    job.args = [*job.args, *["--json"] * ("--json" not in job.args)]
    done = job.run(stdout=writing)
    os.close(writing)
    assert done.returncode == 0
    left = job.files()
    assert job.run().returncode == 0
    assert left == job.files() != job.before


def test_a_named_pipe_that_is_closed_is_an_error(tmp_path):
    os.mkfifo(tmp_path / "out.npy")
    large = "\n".join([GRID] * 20)
    with subprocess.Popen(["head", "-c1", tmp_path / "out.npy"], stdout=subprocess.DEVNULL):
        done = run(*WRITERS["out.npy"], stdin=large, cwd=tmp_path, status=2)
    assert "out.npy: cannot be written: Broken pipe" in done.stderr


@pytest.mark.parametrize(
    "args",
    [
        ["lock", "1"],
        ["lock", "5555", "--all"],
        ["ladder", "0", "1", "--words", "-", "--column", "0", "--dot"],
        ["words", "-", "--column", "0"],
        DISTANCE,
        ["route", "-", "--from", "0,0", "--to", "99,99", "--all"],
        ["solve", "hanoi:12:3"],
        ["explore", "cube2"],
        ["judge", "matrix"],
        ["--manual"],
    ],
    ids=" ".join,
)
def test_a_full_standard_output_is_an_error(args):
    with outside("/dev/full").open("w") as full:
        done = subprocess.run(
            [FEWEST, *args], input=GRID, stdout=full, stderr=subprocess.PIPE, text=True, timeout=120
        )
    assert done.returncode == 2
    assert done.stderr == "fewest: standard output cannot be written: No space left on device\n"
