import json
import resource
import shutil
import subprocess

import pytest
from command import FEWEST, ROOT, answer, refusal, run

PANCAKE_8 = [1, 7, 42, 251, 1191, 4281, 10561, 15011, 8520, 455]


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.fixture
def saved(tmp_path):
    run("explore", "pancake:8", "--depth", 5, "--checkpoint", tmp_path / "saved")
    return tmp_path / "saved"


@pytest.mark.parametrize("store", ["auto", "hashed", "ranked"])
def test_a_run_goes_on_from_its_last_layer(store, tmp_path):
    args = ["explore", "pancake:8", "--checkpoint", tmp_path, "--store", store]
    for depth in (0, 1, 1, 6):
        assert answer(*args, "--depth", depth)["counts"] == PANCAKE_8[: depth + 1]
        assert names(tmp_path) == [f"layer-{depth}.share-1-of-1"]
    whole = run("explore", "pancake:8").stdout
    for layer in (6, 9):
        done = run(*args)
        assert (done.stdout, done.stderr) == (whole, f"fewest: resumed after layer {layer}\n")


def test_a_killed_run_resumes_to_the_same_counts(tmp_path):
    args = ["explore", "pancake:10", "--checkpoint", tmp_path]
    with subprocess.Popen([FEWEST, *args], stdout=subprocess.PIPE) as process:
        for _ in range(7):
            process.stdout.readline()
        process.kill()
    done = run(*args, "--json")
    assert "resumed" in done.stderr
    assert json.loads(done.stdout) == answer("explore", "pancake:10")
    assert names(tmp_path) == ["layer-11.share-1-of-1"]


def test_a_run_stopped_by_its_budget_goes_on_with_more(tmp_path):
    args = ["explore", "pancake:10", "--store", "hashed", "--checkpoint", tmp_path]
    stopped = answer(*args, "--memory", "4M", status=3)["counts"]
    assert 1 < len(stopped) < 9
    counts = answer(*args, "--depth", 8)["counts"]
    assert counts == [1, 9, 72, 575, 3963, 22825, 106461, 377863, 919365]


def test_a_twisty_puzzle_resumes_under_another_budget(tmp_path):
    run("explore", "cube2", "--depth", 3, "--memory", "500K", "--checkpoint", tmp_path)
    assert answer("explore", "cube2", "--depth", 4, "--checkpoint", tmp_path)["counts"][4] == 1847


def test_a_failed_save_keeps_the_layer_before(tmp_path):
    def confine():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    args = ["explore", "pancake:8", "--store", "hashed", "--checkpoint", tmp_path]
    assert "cannot be written" in run(*args, status=2, preexec_fn=confine).stderr
    assert len(names(tmp_path)) == 1
    assert answer(*args)["counts"] == PANCAKE_8


def test_damage_anywhere_is_refused_and_nothing_is_removed(saved):
    (share,) = saved.iterdir()
    whole = share.read_bytes()
    places = [*range(0, 120, 7), len(whole) // 2, len(whole) - 9, len(whole) - 1]
    flipped = [whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :] for at in places]
    for damaged in [*flipped, b"", whole[:35], whole[:-1], whole + b"\0"]:
        share.write_bytes(damaged)
        assert "damaged" in refusal("explore", "pancake:8", "--checkpoint", saved)
        assert (names(saved), share.read_bytes()) == ([share.name], damaged)


@pytest.mark.parametrize("other", [["pancake:7"], ["pancake:8", "--moves", "F2,F7,F8"], ["cube2"]])
def test_another_puzzles_checkpoint_is_refused(saved, other):
    assert "another puzzle" in refusal("explore", *other, "--checkpoint", saved)


def test_other_refusals(saved):
    args = ["explore", "pancake:8", "--checkpoint"]
    assert "deeper than the bound" in refusal(*args, saved, "--depth", 2)
    assert "cannot be made" in refusal(*args, saved / "no" / "such")
    assert "needs the name of a folder" in refusal(*args, "")
    assert "as a folder" in refusal(*args, saved / "layer-5.share-1-of-1")
    (saved / "layer-5.share-1-of-1").rename(saved / "layer-5.share-1-of-4")
    assert "a run on 4 ranks" in refusal(*args, saved)


@pytest.mark.parametrize(
    ("name", "puzzle"),
    [("hashed", ["pancake:6"]), ("ranked", ["tiles:2x3"]), ("twisty", ["cube2", "--moves", "U,R"])],
)
def test_checkpoints_of_format_1_resume(name, puzzle, tmp_path):
    """The stored files were written by the first release, and must never be remade."""
    shutil.copytree(ROOT / "tests/cli/checkpoints-1" / name, tmp_path / name)
    done = run("explore", *puzzle, "--checkpoint", tmp_path / name)
    assert done.stderr == "fewest: resumed after layer 3\n"
    assert done.stdout == run("explore", *puzzle).stdout
