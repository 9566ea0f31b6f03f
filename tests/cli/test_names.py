"""Other names for options and values, and what a mistyped name gets."""

import pytest
from command import answer, refusal, run

GRID = "0 0 0\n0 0 0\n0 0 0\n"


@pytest.mark.parametrize(
    ("alias", "name", "moves"),
    [("manhattan", "taxicab", 4), ("cityblock", "taxicab", 4), ("chebyshev", "chessboard", 2)],
)
def test_a_metric_has_other_names(alias, name, moves):
    field = ["distance", "-", "--from", "0,0", "--metric"]
    assert answer(*field, alias, stdin=GRID) == answer(*field, name, stdin=GRID)
    route = ["route", "-", "--from", "0,0", "--to", "2,2", "--metric", alias]
    assert answer(*route, stdin=GRID)["moves"] == moves
    assert all(alias in run(command, "--help").stdout for command in ("distance", "route"))


def test_neighbors_is_the_same_option_as_neighbours():
    assert answer("words", "-", "--neighbors=hit", stdin="hot dot")["neighbours"] == ["hot"]
    assert "given twice" in refusal("words", "--neighbors", "a", "--neighbours", "b")


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("lader a b", "ladder"),
        ("dist -", "distance"),
        ("help rotue", "route"),
        ("version", "--version"),
        ("--hlep", "--help"),
        ("--completion zhs", "zsh"),
        ("lock 1 --deed 2", "--dead"),
        ("lock 1 --max_moves=2", "--max-moves"),
        ("lock 1 -json", "--json"),
        ("lock 1 --method twosided", "two-sided"),
        ("words --neighbor a", "--neighbors"),
        ("words - --edits insert,delte", "delete"),
        ("distance - --metric Euclidean", "euclidean"),
        ("distance - --metric euclid", "euclidean"),
        ("distance - --metric manhatten", "manhattan"),
        ("distance - --sources non-zero", "nonzero"),
        ("distance - --format mase", "maze"),
        ("judge matirx", "matrix"),
        ("judge 572", "752"),
        ("explore pancakes:5", "pancake:N"),
        ("solve cube3 --scramble R --ignore EGDE:1", "EDGE"),
    ],
)
def test_a_mistyped_name_gets_a_guess(line, meant):
    assert f"(did you mean '{meant}'?)" in refusal(*line.split(), stdin=GRID)


@pytest.mark.parametrize(
    "args",
    [
        ["frobnicate"],
        [""],
        ["x" * 5000],
        ["lock", "1", "-z"],
        ["lock", "1", "--method", "manhattan"],
        ["route", "-", "--metric", "euclidean"],
    ],
)
def test_a_name_that_is_close_to_none_gets_no_guess(args):
    assert "did you mean" not in refusal(*args, stdin=GRID)


@pytest.mark.parametrize(
    ("line", "size"),
    [
        ("lock 55555555555 --method one-sided --memory 1536K", "1.5 MiB"),
        ("explore pancake:11 --memory 1M", "1 MiB"),
        ("words - --memory 2K", "2 KiB"),
    ],
)
def test_a_passed_budget_gives_its_size_and_its_option(line, size):
    done = run(*line.split(), stdin="word\n" * 1000, status=3)
    assert done.stderr.endswith(f"memory budget of {size}; --memory sets the budget\n")


def test_another_limit_does_not_name_the_budget():
    assert "--memory" not in run("lock", "55", "--max-moves", 2, status=3).stderr
