"""Other names for metrics, what a mistyped name gets, and what help() shows."""

import functools
import inspect
import pydoc
import re
import typing

import numpy as np
import pytest
import xarray as xr

import fewest

GRID = np.array([[0, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1]])
WALLS = np.array([[0, 0, 0, 0], [0, 0, 0, 0], [0, 1, 0, 0]])
WITH_A_METRIC = {
    "distance": lambda metric: fewest.distance(GRID, metric),
    "nearest_value": lambda metric: fewest.nearest_value(np.diag([1, 0, 0, 2]), metric),
    "cdt": lambda metric: fewest.ndimage.distance_transform_cdt(GRID, metric),
    "route": lambda metric: fewest.route(WALLS, (0, 0), (2, 3), metric).length,
    "lengths": lambda metric: fewest.Map(WALLS, metric).lengths([(0, 0)], [(2, 3)]),
    "dask": lambda metric: fewest.dask.distance(xr.DataArray(GRID).chunk(2).data, metric),
    "dask walls": lambda metric: fewest.dask.distance(
        xr.DataArray(GRID).chunk(2).data, metric, WALLS
    ),
    "xarray": lambda metric: fewest.xarray.distance(xr.DataArray(GRID), metric),
}


@pytest.mark.parametrize("call", WITH_A_METRIC.values(), ids=WITH_A_METRIC)
def test_a_metric_has_other_names(call):
    names = {"manhattan": "taxicab", "cityblock": "taxicab", "chebyshev": "chessboard"}
    for alias, name in names.items():
        np.testing.assert_array_equal(np.asarray(call(alias)), np.asarray(call(name)), strict=True)
    with pytest.raises(ValueError, match="did you mean 'manhattan'"):
        call("Manhatten")


def test_neighbors():
    assert fewest.Words(["hot", "dot"]).neighbors("hit") == ["hot"]


@pytest.mark.parametrize(
    ("call", "meant"),
    [
        (lambda: fewest.distance(GRID, sources="non-zero"), "nonzero"),
        (lambda: fewest.distance(GRID, spaceing=2), "spacing"),
        (lambda: fewest.distance(GRID, metrc="octile"), "metric"),
        (lambda: fewest.lock("1", maxmoves=2), "max_moves"),
        (lambda: fewest.lock("1", daed=[]), "dead"),
        (lambda: fewest.Lock(1).open("1", startt="0"), "start"),
        (lambda: fewest.ladder("a", "b", word=[]), "words"),
        (lambda: fewest.Words([]).ladder("a", "b", strcit=True), "strict"),
        (lambda: fewest.route([[0]], (0, 0), (0, 0), metirc="octile"), "metric"),
        (lambda: fewest.Puzzle("pancake:3").solve(ignroe=[]), "ignore"),
        (lambda: fewest.lock("1", method="two_sided"), "two-sided"),
        (lambda: fewest.Words([], edits="anagrams"), "anagram"),
        (lambda: fewest.Puzzle("tile:3x3"), "tiles:RxC"),
    ],
)
def test_a_mistyped_name_gets_a_guess(call, meant):
    with pytest.raises((ValueError, TypeError), match=f"did you mean '{meant}'"):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: fewest.lock("5" * 11, method="one-sided", memory=2**20),
        lambda: fewest.Puzzle("pancake:11").explore(memory=2**20),
        lambda: fewest.Words(map(str, range(10**5)), memory=2**20),
    ],
)
def test_a_passed_budget_gives_its_size_and_its_argument(call):
    with pytest.raises(fewest.MemoryLimitError, match="budget of 1 MiB; memory= sets"):
        call()


@pytest.mark.parametrize("name", ["", ".ndimage", ".dask", ".xarray"])
def test_help_shows_no_types_but_the_short_ones_of_methods(name):
    module = pydoc.locate(f"fewest{name}")
    text = pydoc.render_doc(module, renderer=pydoc.plaintext)
    signatures = re.findall(r"(?m)^[ |]+(?!__getattr__)\w+\(.*\)(?: -> .*)?$", text)
    assert any("distance" in line for line in signatures)
    typed = [line for line in signatures if re.search(r"[(, ]\*{0,2}\w+: |\) -> ", line)]
    assert [line for line in typed if not re.search(r"(?<!__init__)\(self\b", line)] == []
    assert max(map(len, signatures)) < 500


def test_help_comes_quickly_to_what_a_function_does():
    text = pydoc.render_doc(fewest.distance, renderer=pydoc.plaintext)
    assert text.index("Each cell's exact distance") < 300


def test_a_wrapped_method_keeps_its_signature():
    method = fewest.Words([]).ladder
    assert inspect.signature(functools.cache(method)) == inspect.signature(method)


def test_programs_still_see_the_types():
    method = fewest.Words([]).ladder
    assert inspect.signature(method).parameters["start"].annotation is str
    assert typing.get_type_hints(method)["start"] is str


def test_a_users_words_about_the_budget_get_no_advice():
    with pytest.raises(ValueError, match="memory budget") as refusal:
        fewest.lock("memory budget", alphabet="01")
    assert "memory=" not in str(refusal.value)
