"""The GIL, signals, threads, forks and leaks."""

import gc
import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import fewest

GRID = np.random.default_rng(1).random((1000, 1000)) > 0.01


def endless_field():
    """Each cell has half a million neighbours to look at, so a small grid takes minutes."""
    return fewest.distance(np.broadcast_to([0, 1, 1], (3,) * 13), "octile")


ENDLESS = {
    "distance": endless_field,
    "explore": lambda: fewest.Puzzle("pancake:12").explore(),
    "solve": lambda: fewest.Puzzle("tiles:4x4").solve(state=[0, *range(15, 0, -1)]),
    "search": lambda: fewest.search(0, lambda _: itertools.repeat(0), 1),
}


@pytest.mark.parametrize("work", ENDLESS.values(), ids=ENDLESS)
def test_ctrl_c_stops_a_long_call(work):
    """The clock is the process's own, so a busy machine does not fail it."""
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.2)
    began = time.thread_time()
    try:
        with pytest.raises(KeyboardInterrupt):
            work()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
    assert time.thread_time() - began < 1.2
    assert fewest.lock("1").moves == 1


def test_a_handler_that_returns_may_use_the_package_and_stops_nothing():
    heard = []
    before = signal.signal(signal.SIGVTALRM, lambda *_: heard.append(fewest.lock("2").moves))
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.01, 0.01)
    try:
        assert fewest.Puzzle("pancake:10").explore(store="hashed").total == 3628800
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
    assert set(heard) == {2}


OPEN = np.zeros((1000, 1000), np.uint8)
WORDS = fewest.Words(map("".join, itertools.product("abcdef", repeat=6)))
LONG = {
    "distance": lambda: fewest.distance(GRID, "euclidean", threads=1),
    "route": lambda map=fewest.Map(OPEN): map.route((0, 0), (999, 999)),  # noqa: B008
    "lock": lambda: fewest.lock("555555", method="one-sided"),
    "ladder": lambda: WORDS.ladder("aaaaaa", "ffffff", method="one-sided"),
    "survey": WORDS.survey,
    "explore": fewest.Puzzle("pancake:8").explore,
}


@pytest.mark.parametrize("work", LONG.values(), ids=LONG)
def test_another_thread_runs_meanwhile(work):
    """With switching turned off, the other thread runs only if the call lets go of the GIL."""
    gate, ran = threading.Event(), []
    other = threading.Thread(target=lambda: ran.append(gate.wait()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        gate.set()
        assert any(work() is not None and ran for _ in range(200))
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_threads_share_a_list():
    goals = list(WORDS)[::200]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda goal: WORDS.ladder("aaaaaa", goal).moves, goals))
    assert found == [6 - goal.count("a") for goal in goals]


def threaded_work():
    field = fewest.distance(GRID, "euclidean", threads=2)
    return fewest.farthest(field), WORDS.ladder("aaaaaa", "abcabc")


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_uses_threads_after_its_parent():
    expected = threaded_work()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(threaded_work).get(60) == expected


def test_nothing_is_leaked():
    grid, puzzle = GRID[:8, :8].copy(), fewest.Puzzle("pancake:4")

    def work():
        fewest.distance(grid)
        fewest.distance(grid, nearest=True, spacing=2, sources=[0])
        list(fewest.lock("11", ["02"], all=True, count=True, stats=True).paths())
        fewest.route(~grid, (0, 0), (2, 2), all=True).edges()
        fewest.Words(["ab", "bb"]).pairs(1)
        fewest.search((300,), lambda state: [(state[0] + 1,)], (305,))
        puzzle.solve("F2 F4")
        puzzle.explore(farthest=True)
        with pytest.raises(ValueError, match="octile"):
            fewest.distance(grid, "euclidean", grid)

    def held_after(rounds):
        for _ in range(rounds):
            work()
        gc.collect()
        getattr(sys, "_clear_internal_caches", sys._clear_type_cache)()  # it keeps names alive
        return tracemalloc.get_traced_memory()[0], sys.getrefcount(grid)

    tracemalloc.start()
    before, after = held_after(50), held_after(300)
    tracemalloc.stop()
    assert after[0] - before[0] < 300 * 24
    assert after[1] == before[1]


def test_dask_is_imported_only_when_it_is_used():
    script = "import fewest, sys; print('dask' in sys.modules, fewest.dask.distance.__name__)"
    folder = os.path.dirname(fewest.__path__[0])
    shown = subprocess.check_output([sys.executable, "-c", script], cwd=folder, text=True)
    assert shown == "False distance\n"
    assert not hasattr(fewest, "distanse")
