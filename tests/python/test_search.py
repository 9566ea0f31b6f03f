"""Search over Python's states, against NetworkX."""

import itertools
import math
import pickle

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fewest
from fewest import AnyOf

NODES = st.integers(0, 11)
ENDS = st.lists(NODES, max_size=3)


def shortest_paths(graph, starts, goals):
    joined = nx.DiGraph([*graph.edges, *(("in", s) for s in starts), *((g, "out") for g in goals)])
    joined.add_nodes_from(["in", "out"])
    if not nx.has_path(joined, "in", "out"):
        return []
    return sorted(path[1:-1] for path in nx.all_shortest_paths(joined, "in", "out"))


@given(st.lists(st.tuples(NODES, NODES), min_size=8, max_size=40), ENDS, ENDS, st.booleans())
@pytest.mark.parametrize("way", ["goals", "test", "both ends"])
def test_against_networkx(way, edges, starts, goals, layered):
    graph = nx.MultiDiGraph(sorted(edges))
    graph.add_nodes_from(range(12))
    expected = shortest_paths(nx.DiGraph(graph), starts, goals)

    def search(**options):
        return fewest.search(
            AnyOf(sorted(starts)),
            lambda node: (then for _, then in graph.out_edges(node)),
            goals.__contains__ if way == "test" else AnyOf(goals),
            predecessors=graph.predecessors if way == "both ends" else None,
            **options,
        )

    one, every = search(stats=layered), search(count=True, all=True)
    if not expected:
        assert one is None
        assert every is None
        return
    assert one.states in (expected if way == "both ends" else expected[:1])
    assert one.moves == every.moves == len(expected[0]) - 1
    assert every.count == len(expected)
    assert sorted(every.paths()) == expected
    assert sorted(every.edges()) == sorted({e for p in expected for e in itertools.pairwise(p)})


def lattice(cell):
    return [(cell[0] + 1, cell[1]), (cell[0], cell[1] + 1)]


@pytest.mark.parametrize("options", [{}, {"stats": True}, {"predecessors": lambda s: [s[:-1]]}])
def test_states_are_matched_by_equality(options):
    def longer(state):
        return [(*state, 0)]

    assert fewest.search((), longer, (0, 0), **options).states == [(), (0,), (0, 0)]
    assert fewest.search(AnyOf([(1,), (1.0,)]), longer, (True,), **options).states == [(1,)]


def test_none_is_a_state_and_no_moves_is_true():
    assert fewest.search(None, {None: [0], 0: [""]}.get, "").states == [None, 0, ""]
    assert fewest.search(0, {0: [None]}.get, None).states == [0, None]
    assert fewest.search(0, lattice, 0)


def test_each_state_is_expanded_once_and_none_after_the_goal():
    asked = []
    assert fewest.search(1, lambda n: asked.append(n) or (2 * n, 2 * n + 1), 10).moves == 3
    assert asked == [1, 2, 3, 4, 5]


def test_meeting_in_the_middle_visits_less():
    def around(cell):
        return [
            tuple(a + step * (i == axis) for i, a in enumerate(cell))
            for axis in range(4)
            for step in (1, -1)
        ]

    ends = (0,) * 4, around, (3,) * 4
    one, two = (fewest.search(*ends, predecessors=p, stats=True) for p in (None, around))
    assert one.moves == two.moves == 12
    assert two.stats.visited * 4 < one.stats.visited
    assert two.stats.layers[:3] == [("forward", 0, 1), ("forward", 1, 8), ("backward", 1, 8)]


def test_a_huge_count_and_lazy_paths():
    path = fewest.search((0, 0), lattice, (40, 40), count=True, all=True)
    assert path.count == math.comb(80, 40)
    assert len({tuple(states) for states in itertools.islice(path.paths(), 50)}) == 50
    assert pickle.loads(pickle.dumps(path)) == path


@pytest.mark.parametrize(
    ("options", "at_least"),
    [
        ({"max_moves": 0}, 1),
        ({"max_moves": 5}, 6),
        ({"max_states": 10}, 4),
        ({"max_states": 11, "count": True}, 4),
    ],
)
def test_a_limit_is_not_none(options, at_least):
    with pytest.raises(fewest.LimitError, match="raise max_") as caught:
        fewest.search((0, 0), lattice, (3, 3), **options)
    assert caught.value.at_least == at_least
    assert pickle.loads(pickle.dumps(caught.value)).at_least == at_least


def test_a_limit_that_is_just_enough():
    assert fewest.search((0, 0), lattice, (3, 3), max_moves=6).moves == 6


@pytest.mark.parametrize("error", [KeyError(1), StopIteration(), SystemExit(3), MemoryError()])
def test_a_callbacks_exception_comes_back_as_itself(error):
    def fail(*_):
        raise error

    def fail_later(state):
        if state != (0, 0):
            raise error

    class Unhashable:
        __hash__ = fail

    for successors, goal, options in [
        (fail, 1, {}),
        (fail, 1, {"count": True}),
        (lambda _: [Unhashable()], 1, {}),
        (lattice, fail, {}),
        (lattice, fail, {"stats": True}),
        (lattice, fail_later, {}),
        (lattice, fail_later, {"all": True}),
        (lattice, (9, 9), {"predecessors": fail}),
    ]:
        with pytest.raises(type(error)) as caught:
            fewest.search((0, 0), successors, goal, **options)
        assert caught.value is error


def test_a_callback_may_call_the_package():
    def turns(code):
        return [fewest.lock("22", start=code).states[1]]

    assert fewest.search("00", turns, "22").moves == 4


@pytest.mark.parametrize(
    ("arguments", "options", "words"),
    [
        (([0], lattice, 1), {}, "unhashable"),
        ((0, lattice, {1, 2}), {}, "give AnyOf"),
        ((0, lambda _: [[1]], 1), {}, "unhashable"),
        ((0, lambda _: None, 1), {}, "not iterable"),
        ((0, {0: [1]}, 1), {}, "functions"),
        ((0, lattice, bool), {"predecessors": lattice}, "not a test"),
    ],
)
def test_refusals(arguments, options, words):
    with pytest.raises(TypeError, match=words):
        fewest.search(*arguments, **options)


@pytest.mark.parametrize("how", [{}, {"stats": True}, {"count": True}, {"max_moves": 9}])
@pytest.mark.parametrize("goal", [5, fewest.AnyOf(range(5, 99)), lambda number: number == 5])
def test_only_the_states_reached_count_against_the_limit(goal, how):
    path = fewest.search(0, lambda number: [number + 1], goal, max_states=6, **how)
    assert path.moves == 5
    assert path.stats is None or path.stats.visited == 6
    with pytest.raises(fewest.LimitError):
        fewest.search(0, lambda number: [number + 1], goal, max_states=5, **how)
