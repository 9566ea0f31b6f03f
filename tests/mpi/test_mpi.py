"""fewest-mpi on ranks of this machine, which talk through shared memory and loopback only."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest
from command import BUILD, answer, outside, run

MPIRUN = ["mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none"]
LOCAL = {
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "^tcp,openib,ofi,uct",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMPI_MCA_mpi_yield_when_idle": "1",
}


def start(ranks, *args, others=()):
    program = outside(BUILD / "fewest-mpi")
    line = [*MPIRUN, "-n", ranks, program, "explore", *args]
    line += [":", "-n", 1, program, "explore", *others] if others else []
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(list(map(str, line)), text=True, env={**os.environ, **LOCAL}, **pipes)


def finish(ranks, *args, status=0, **options):
    with start(ranks, *args, **options) as process:
        try:
            output, errors = process.communicate(timeout=120)
        finally:
            process.terminate()
    assert process.returncode == status, errors
    return output, [line for line in errors.splitlines() if line.startswith("fewest:")]


def counts(ranks, *args):
    return json.loads(finish(ranks, *args, "--json")[0])["counts"]


@pytest.mark.parametrize("ranks", [1, 2, 3, 4])
@pytest.mark.parametrize(
    "args", [["pancake:9"], ["tiles:3x3", "--store", "hashed"], ["hanoi:6:4"]], ids=" ".join
)
def test_the_output_is_that_of_fewest_explore(ranks, args):
    assert finish(ranks, *args) == (run("explore", *args).stdout, [])


@pytest.mark.parametrize(
    ("ranks", "table", "file", "args"),
    [
        (1, "loopover-3x3", "lo33.tws", []),
        (2, "pyraminx", "pyraminx-notips.tws", []),
        (3, "squareone-prefix", "squareone.tws", ["--depth", 6]),
        (4, "2x2x2-htm", "2x2x2-fixed.tws", []),
    ],
)
def test_the_published_tables(ranks, table, file, args):
    tables = {row["name"]: row for row in json.loads(outside("puzzles/tables.json").read_text())}
    assert counts(ranks, outside(f"puzzles/{file}"), *args) == tables[table]["counts"]


def test_a_killed_run_resumes_to_the_same_counts(tmp_path):
    with start(3, "pancake:11", "--depth", 9, "--checkpoint", tmp_path) as process:
        for _ in range(6):
            process.stdout.readline()
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        os.kill(int(children[-1]), signal.SIGKILL)
        assert process.wait(120) != 0
    output, notes = finish(3, "pancake:11", "--depth", 9, "--checkpoint", tmp_path)
    assert output == run("explore", "pancake:11", "--depth", 9).stdout
    assert "resumed after layer" in notes[0]


def test_shares_that_are_behind_damaged_or_missing(tmp_path):
    args = ["pancake:8", "--checkpoint", tmp_path]
    finish(2, *args, "--depth", 5)
    (tmp_path / "layer-5.share-2-of-2").unlink()
    assert finish(2, *args, "--depth", 6)[1] == ["fewest: resumed after layer 4"]
    assert len(list(tmp_path.iterdir())) == 4
    assert "a run on 2 ranks" in finish(3, *args, status=2)[1][0]
    share = tmp_path / "layer-6.share-2-of-2"
    share.write_bytes(share.read_bytes()[:-20])
    assert any("rank 1" in note and "damaged" in note for note in finish(2, *args, status=2)[1])
    for own in tmp_path.glob("*.share-2-of-2"):
        own.unlink()
    assert "lacks a rank's share" in finish(2, *args, status=2)[1][0]


@pytest.mark.parametrize("store", ["hashed", "ranked"])
def test_one_rank_shares_its_checkpoints_with_fewest_explore(store, tmp_path):
    args = ["pancake:8", "--checkpoint", tmp_path, "--store", store]
    run("explore", *args, "--depth", 3)
    assert finish(1, *args, "--depth", 6)[1] == ["fewest: resumed after layer 3"]
    assert answer("explore", *args) == answer("explore", "pancake:8")


def test_a_failure_is_told_once_and_leaves_no_rank_waiting():
    assert len(finish(3, "waffle:9", status=2)[1]) == 1
    assert "different puzzles" in finish(1, "pancake:8", others=["pancake:7"], status=2)[1][0]
    assert "same --depth" in finish(1, "cube2", "--depth", 2, others=["cube2"], status=2)[1][0]
    notes = finish(1, "pancake:8", others=["missing.tws"], status=2)[1]
    assert any("rank 1: missing.tws: cannot be opened" in note for note in notes)
    output, _ = finish(2, "pancake:14", "--memory", "8M", "--json", status=3)
    assert json.loads(output)["outcome"] == "limit"
