"""`search` with a heuristic, costs or a time limit, against NetworkX and breadth-first search."""

import itertools
import math
import os
import pickle
import random
import runpy
import time
import weakref

import networkx as nx
import numpy as np
import pytest
from command import ROOT

import fewest
from fewest import AnyOf

SEED = int(os.environ.get("FEWEST_SEED", 1))
COSTS = {
    "moves": [1],
    "integers": [1, 2, 3, 7],
    "zeros": [0, 0, 1, 2],
    "eighths": [0.0, 0.125, 0.5, 1.375, 2],  # their sums are exact
    "tenths": [0.1, 0.2, 0.3, 0.7, math.sqrt(2)],
}


class Case:
    """A random graph, with a heuristic that never overestimates and is seldom consistent."""

    def __init__(self, rng, kind):
        nodes = range(rng.randint(2, 16))
        self.graph = graph = nx.DiGraph()
        graph.add_nodes_from(nodes)
        self.moves = {node: rng.choices(nodes, k=rng.randint(0, 4)) for node in nodes}
        for node, successors in self.moves.items():
            graph.add_weighted_edges_from((node, n, rng.choice(COSTS[kind])) for n in successors)
        self.starts, self.goals = (rng.sample(nodes, rng.randint(1, 2)) for _ in range(2))
        self.left = nx.multi_source_dijkstra_path_length(graph.reverse(), self.goals)
        self.best = min(self.left.get(start, math.inf) for start in self.starts)
        bounds = {
            node: rng.choice([self.left[node], self.left[node] * rng.random(), 0, -3])
            if node in self.left
            else rng.choice([math.inf, 0, 99])
            for node in nodes
        }
        self.goal = rng.choice([AnyOf(self.goals), self.goals.__contains__])
        guided = kind == "moves" or rng.random() < 0.8
        self.guides = {
            "heuristic": bounds.get if guided else None,
            "cost": None if kind == "moves" else self.cost,
        }

    def cost(self, node, then):
        return self.graph[node][then]["weight"]

    def total(self, states):
        return [0, *itertools.accumulate(map(self.cost, states, states[1:]))][-1]

    def search(self, **options):
        options = self.guides | options
        return fewest.search(AnyOf(self.starts), self.moves.get, self.goal, **options)

    def best_walks(self, states):
        """In order, the best paths that begin so. One that meets itself ends there, in None."""
        node = states[-1]
        if self.total(states) + self.left.get(node, math.inf) != self.best:
            return
        if node in self.goals or node in states[:-1]:
            yield states if node in self.goals else None
            return
        for then in dict.fromkeys(self.moves[node]):
            if then != node:
                yield from self.best_walks([*states, then])


def cases(kind, count=200):
    print("seed", SEED)
    rng = random.Random(SEED)
    return (Case(rng, kind) for _ in range(count))


@pytest.mark.parametrize("kind", COSTS)
def test_the_path_is_a_cheapest_one(kind):
    for case in cases(kind):
        path = case.search()
        if case.best == math.inf:
            assert path is None
            continue
        assert path.states[0] in case.starts
        assert path.states[-1] in case.goals
        assert path.moves == len(path.states) - 1
        assert path.cost == case.total(path.states) == pytest.approx(case.best, rel=1e-12)
        assert type(path.cost) is type(case.total(path.states))


@pytest.mark.parametrize("kind", ["moves", "integers", "zeros", "eighths"])
def test_every_cheapest_path_is_listed_in_order(kind):
    for case in (case for case in cases(kind) if case.best < math.inf):
        expected = [walk for start in case.starts for walk in case.best_walks([start])]
        if None in expected:
            with pytest.raises(ValueError, match="loop that costs nothing"):
                case.search(count=True)
            continue
        path = case.search(count=True, all=True)
        assert (path.states, path.count, path.cost) == (expected[0], len(expected), case.best)
        assert list(path.paths()) == expected
        assert sorted(path.edges()) == sorted({e for p in expected for e in itertools.pairwise(p)})
        if kind == "moves":
            assert path.edges() == case.search(heuristic=None, all=True).edges()


def test_rounding_in_the_heuristic_loses_no_path():
    for case in (case for case in cases("tenths") if case.best < math.inf):
        guided, blind = case.search(all=True), case.search(all=True, heuristic=None)
        assert list(guided.paths()) == list(blind.paths())


def outcome(case, **options):
    try:
        return case.search(**options)
    except fewest.LimitError as error:
        return pickle.loads(pickle.dumps(error))


@pytest.mark.parametrize("kind", ["moves", "eighths"])
def test_a_stopped_search_gives_a_true_bound(kind):
    bounds = []
    for case in (case for case in cases(kind) if case.best < math.inf):
        for most in itertools.count(1):
            error = outcome(case, max_states=most, count=kind == "moves")
            if not isinstance(error, fewest.LimitError):
                break
            bounds.append(error.at_least if kind == "moves" else error.cost_at_least)
            assert bounds[-1] <= case.best
        if kind == "moves" and case.best > 0:
            assert outcome(case, max_moves=case.best - 1).at_least == case.best
            assert outcome(case, max_moves=case.best).moves == case.best
    assert max(bounds) > 1


def test_an_inconsistent_heuristic_takes_no_exponential_time():
    """Martelli's graphs, on which plain A* expands 2**size states."""
    size, asked = 30, []

    def successors(node):
        asked.append(node)
        assert len(asked) <= size * size
        return range(node - 1, 0, -1) if node > 1 else [0]

    def cost(node, then):
        return 2 ** (node - 2) + node - 2 ** (then - 1) - then if then else 2**size

    def heuristic(node):
        return 2 ** (node - 1) + 2 * node - 3 if 1 < node < size else 0

    path = fewest.search(size, successors, 0, heuristic=heuristic, cost=cost)
    assert path.states == list(range(size, -1, -1))


def lattice(cell):
    return [(cell[0] + 1, cell[1]), (cell[0], cell[1] + 1)]


def to_corner(cell):
    return 80 - sum(cell) if max(cell) <= 40 else math.inf


def test_an_exact_heuristic_leads_straight_to_the_goal():
    path = fewest.search((0, 0), lattice, (40, 40), heuristic=to_corner, stats=True)
    assert (path.moves, path.stats.visited, path.stats.method) == (80, 161, "A* from the start")
    path = fewest.search((0, 0), lattice, (40, 40), heuristic=to_corner, count=True)
    assert path.count == math.comb(80, 40)
    with pytest.raises(fewest.NoPathError):
        fewest.search((0, 0), lattice, (41, 0), heuristic=to_corner, required=True)


@pytest.mark.parametrize("options", [{}, {"stats": True}, {"heuristic": to_corner}])
def test_without_costs_a_path_costs_its_moves(options):
    path = fewest.search((0, 0), lattice, (2, 1), **options)
    assert pickle.loads(pickle.dumps(path)).cost == 3
    assert path == fewest.Path(3, path.states)


def test_states_are_matched_by_equality_not_by_hash():
    assert hash(-1) == hash(-2)
    path = fewest.search(0, lambda n: [n - 1], -3.0, cost=lambda *_: 2)
    assert (path.states, path.cost) == ([0, -1, -2, -3], 6)


def test_costs_may_be_numpy_numbers_or_infinite():
    path = fewest.search((0, 0), lattice, (2, 1), cost=lambda *_: np.uint8(200))
    assert (path.cost, type(path.cost)) == (600, int)
    assert fewest.search((0, 0), lattice, (2, 1), cost=lambda *_: np.float32(0.5)).cost == 1.5
    assert fewest.search((0, 0), lattice, (2, 1), cost=lambda *_: math.inf) is None


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"cost": lambda *_: -1}, ValueError, r"cost\(0, 1\) must be 0 or more, not -1"),
        ({"cost": lambda *_: math.nan}, ValueError, "0 or more, not nan"),
        ({"cost": lambda *_: "1"}, TypeError, "an int or a float, not '1'"),
        ({"cost": lambda *_: 2**52}, fewest.RangeError, r"2\*\*53"),
        ({"cost": lambda *_: 1e308}, fewest.RangeError, "more than a float holds"),
        ({"cost": lambda *_: 10**400}, OverflowError, "too large"),
        ({"cost": 1}, TypeError, "cost must be a function"),
        ({"cost": max, "max_moves": 9}, ValueError, "max_moves cannot"),
        ({"heuristic": lambda _: None}, TypeError, r"heuristic\(0\) must be an int or a float"),
        ({"heuristic": lambda _: math.nan}, ValueError, "a number, not nan"),
        ({"heuristic": {}}, TypeError, "heuristic must be a function"),
        ({"time_limit": 0}, ValueError, "more than 0"),
        ({"time_limit": math.nan}, ValueError, "more than 0"),
        ({"time_limit": "1"}, TypeError, "number of seconds"),
    ],
)
def test_refusals(options, error, words):
    with pytest.raises(error, match=words):
        fewest.search(0, lambda n: [n + 1], 3, **options)


@pytest.mark.parametrize("failing", ["successors", "goal", "heuristic", "cost", "hash", "eq", None])
def test_an_exception_comes_back_as_itself_and_no_state_is_kept(failing):
    alive, calls = weakref.WeakValueDictionary(), itertools.count()

    def answer(name, value):
        if name == failing and next(calls) == 3:
            raise KeyError(name)
        return value

    class State:
        def __init__(self, number):
            self.number = number
            alive[id(self)] = self

        def __hash__(self):
            return answer("hash", 0)

        def __eq__(self, other):
            return answer("eq", self.number == other.number)

    def run():
        try:
            return fewest.search(
                State(0),
                lambda state: answer("successors", (State(state.number + n) for n in (1, 2))),
                lambda state: answer("goal", state.number == 9),
                heuristic=lambda _: answer("heuristic", 0),
                cost=lambda *_: answer("cost", 1),
            ).moves
        except KeyError as error:
            return error.args[0]

    assert run() == (failing or 5)
    assert not alive


@pytest.mark.parametrize(
    "options",
    [{}, {"count": True}, {"predecessors": lambda n: [n - 1]}, {"heuristic": lambda _: 0}],
)
def test_a_time_limit_ends_an_endless_search(options):
    asked = []
    before = time.monotonic()
    with pytest.raises(fewest.LimitError, match="raise time_limit") as caught:
        fewest.search(0, lambda n: asked.append(n) or [n + 1], -1, time_limit=0.02, **options)
    assert time.monotonic() - before >= 0.02
    assert abs(caught.value.at_least - len(asked)) <= 1
    with pytest.raises(fewest.LimitError, match="raise time_limit"):
        fewest.search(0, lambda _: itertools.repeat(0), -1, time_limit=0.002, **options)
    assert fewest.search(0, lambda n: [n + 1], 3, time_limit=600, **options).moves == 3


@pytest.mark.parametrize("options", [{}, {"heuristic": lambda _: 0}])
def test_a_time_limit_holds_while_paths_are_counted(options):
    asked = set()

    def slow_the_second_time(number):
        time.sleep(0.05 * (number in asked))
        asked.add(number)
        return [number + 1]

    with pytest.raises(fewest.LimitError) as caught:
        fewest.search(0, slow_the_second_time, 3, count=True, time_limit=0.05, **options)
    assert caught.value.at_least <= 3


def test_the_rush_hour_example(capsys):
    example = runpy.run_path(ROOT / "examples" / "rush_hour.py")
    board = example["Board"](example["BOARD"])
    blind = fewest.search(board.start, board.slides, board.is_solved)
    for place, state in enumerate(blind.states):
        assert (place < blind.moves) <= board.moves_needed(state) <= blind.moves - place
    example["main"](example["BOARD"])
    lines = capsys.readouterr().out.splitlines()
    assert (lines[0], len(lines)) == (f"moves: {blind.moves}", blind.moves + 1)
    example["main"]("...... ...A.. XX.A.. ...#.. ...... ......")
    assert capsys.readouterr().out == "moves: 2\nA up 1\nX right 4\n"
    for text, words in [("XX.AA." + "." * 30, "cannot get out"), ("X.X" + "." * 33, "in a line")]:
        with pytest.raises(SystemExit, match=words):
            example["main"](text)
