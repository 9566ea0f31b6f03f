"""Threads that share our objects get the answers that one thread gets, on any build of Python."""

import itertools
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import fewest


def test_many_threads_share_every_kind_of_object():
    lock = fewest.Lock(3, dead=["001", "010"])
    words = fewest.Words(map("".join, itertools.product("abcd", repeat=4)))
    ground = fewest.Map(np.zeros((40, 40), np.uint8))
    puzzle = fewest.Puzzle("pancake:6")
    ladder = words.ladder("aaaa", "bcdb", all=True)

    def work(seed):
        random = np.random.default_rng(seed)
        stack = random.permutation(6) + 1
        return (
            lock.open(f"{random.integers(100, 1000)}").states,
            words.ladder("aaaa", "".join(random.choice(list("abcd"), 4))).states,
            ground.route((0, 0), tuple(random.integers(40, size=2))).states,
            puzzle.solve(state=stack.tolist()).states,
            list(puzzle.solutions(state=stack.tolist())),
            list(ladder.paths()),
            fewest.distance(random.integers(2, size=(9, 9)), "euclidean").tolist(),
            fewest.distance(random.integers(9, size=(80, 80)), "euclidean").tobytes(),
            fewest.search(0, lambda n: (n + 1, 2 * n), seed).states,
        )

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(16) as pool:
            together = list(pool.map(work, range(400)))
    finally:
        sys.setswitchinterval(interval)
    assert together == [work(seed) for seed in range(400)]
