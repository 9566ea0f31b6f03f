"""Puzzle.solve on deep positions, and Puzzle.solutions."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

import fewest
from fewest import Puzzle

DEEP = "R U2 F' L D B2 R' F U' L2 B"
SUPERFLIP = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"


def test_a_puzzle_keeps_its_tables_for_the_next_call():
    cube = Puzzle("cube3")
    first, second = (cube.solve(DEEP, method="guided", stats=True) for _ in range(2))
    assert first == second
    assert first.moves == 11
    assert first.stats.iterations[-1][0] == 11
    assert second.stats.visited < first.stats.visited
    assert second.stats.tables[0].entries >= first.stats.tables[0].entries


def test_tables_in_a_folder_are_loaded_or_warned_of(tmp_path):
    def solve():
        return Puzzle("cube3", tables=tmp_path).solve(DEEP, method="guided", stats=True)

    assert [solve().stats.tables[0].loaded for _ in range(2)] == [False, True]
    for path in tmp_path.iterdir():
        path.write_bytes(b"")
    with pytest.warns(UserWarning, match="built again"):
        assert solve().moves == 11
    with pytest.raises(ValueError, match="tables needs"):
        Puzzle("cube3").solve(DEEP, tables="")


def test_the_time_limit_is_no_memory_error():
    with pytest.raises(fewest.LimitError, match="time limit") as stopped:
        Puzzle("cube3").solve(SUPERFLIP, time_limit=0.2)
    assert not isinstance(stopped.value, MemoryError)
    assert stopped.value.at_least <= 20
    with pytest.raises(fewest.LimitError, match="time limit"):
        fewest.lock("5" * 12, method="two-sided", time_limit=0.05)
    with pytest.raises(ValueError, match="time_limit"):
        Puzzle("cube3").solve("R", time_limit=0)
    assert Puzzle("cube3").solve("R", time_limit=None).moves == 1


def test_a_forced_method_still_stops_at_the_memory_budget():
    with pytest.raises(fewest.MemoryLimitError):
        Puzzle("cube3").solve(DEEP, method="two-sided", memory=1 << 22)
    stack = [*range(2, 41, 2), *range(1, 40, 2)]  # a gap under every pancake
    with pytest.raises(fewest.MemoryLimitError) as stopped:
        Puzzle("pancake:40").solve(state=stack, method="two-sided", memory=1 << 22)
    assert stopped.value.at_least == 40


def test_the_graph_of_all_paths_is_the_same_by_either_method():
    tiles = Puzzle("tiles:3x3")
    met, deep = (
        tiles.solve(state="867254301", all=True, count=True, method=method)
        for method in ("two-sided", "guided")
    )
    assert list(deep.paths()) == list(met.paths())
    assert deep.count == met.count > 1
    assert deep.edges() == met.edges()


def test_solutions_come_one_at_a_time_and_each_solves():
    cube = Puzzle("cube3")
    found = list(islice(cube.solutions("R2 L2 U2 D2", extra=100), 12))
    assert [len(moves) for moves in found] == sorted(map(len, found))
    assert len(found[-1]) > 4
    assert {cube.apply(moves, cube.apply("R2 L2 U2 D2")) for moves in found} == {cube.solved}
    assert list(Puzzle("tiles:2x2").solutions(state="2130")) == []
    with pytest.raises(ValueError, match="extra"):
        cube.solutions("R", extra=-1)
    with pytest.raises(fewest.LimitError, match="may be more"):
        list(cube.solutions("R", extra=30, time_limit=0.5))


def test_a_partial_goal_gives_whole_positions():
    tiles = Puzzle("tiles:3x3")
    path = tiles.solve(state="867254301", to=range(9), ignore="3-8")
    assert path.states[0] == "8 6 7 2 5 4 3 0 1"
    assert path.states[-1].startswith("0 1 2 ")
    assert path.states[-1] == tiles.apply(path.solution, "867254301")
    assert next(tiles.solutions(state="867254301", to=range(9), ignore=["3-8"])) == path.solution


def test_threads_may_share_a_puzzle():
    cube = Puzzle("cube3")
    scrambles = [DEEP.split()[:count] for count in (10, 11, 9, 11)]
    with ThreadPoolExecutor(2) as pool:
        found = pool.map(lambda moves: cube.solve(moves, method="guided").moves, scrambles)
    assert list(found) == [10, 11, 9, 11]
