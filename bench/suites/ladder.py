"""Word ladders against igraph, on Debian's wamerican-insane."""

import itertools
import json
import os
import random
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import igraph

from bench.harness import FEWEST, agree, best_time, duration, figure, program, table, versus
from fewest import Words

INSANE = Path("/usr/share/dict/american-english-insane")
SYSTEM = Path("/usr/share/dict/words")
QUERIES = 1000


def bucket_graph(words: list[str]) -> Any:
    buckets = defaultdict(list)
    for number, word in enumerate(words):
        for place in range(len(word)):
            buckets[f"{word[:place]}\0{word[place + 1 :]}"].append(number)
    groups = (group for group in buckets.values() if len(group) > 1)
    edges = [pair for group in groups for pair in itertools.combinations(group, 2)]
    return igraph.Graph(n=len(words), edges=edges)


def saved(path: Path, words: Iterable[str]) -> Path:
    path.write_text("\n".join(words))
    return path


def command(*args: object) -> Any:
    line = [str(arg) for arg in (FEWEST, *args, "--json", "--threads", 1)]
    return json.loads(subprocess.check_output(line))


def connected_pairs(graph: Any) -> list[tuple[int, int]]:
    """Every ordered pair of different words in one component is equally likely."""
    chance = random.Random(1)
    components = list(graph.connected_components())
    weights = [len(words) * (len(words) - 1) for words in components]
    picks = (chance.sample(words, 2) for words in chance.choices(components, weights, k=QUERIES))
    return [(start, end) for start, end in picks]


def time_igraph_queries(words: list[str], graph: Any, pairs: list[tuple[int, int]]) -> Any:
    """igraph at its best: each length is a graph of its own, so that it clears less memory."""
    by_length = defaultdict(list)
    for number, word in enumerate(words):
        by_length[len(word)].append(number)
    graphs = {length: graph.induced_subgraph(bucket) for length, bucket in by_length.items()}
    places = {number: place for bucket in by_length.values() for place, number in enumerate(bucket)}
    queries = [(graphs[len(words[start])], places[start], places[end]) for start, end in pairs]

    def ask() -> list[int]:
        return [len(part.get_shortest_paths(start, end)[0]) - 1 for part, start, end in queries]

    return best_time(ask, least_runs=2), ask()


def time_our_queries(index: Words, ends: list[tuple[str, str]]) -> tuple[float, list[int | None]]:
    def ask() -> list[int | None]:
        return [path.moves if (path := index.ladder(start, end)) else None for start, end in ends]

    return best_time(ask), ask()


def index_and_queries(folder: Path, words: list[str]) -> Iterable[list[str]]:
    building = best_time(lambda: bucket_graph(words), least_runs=2)
    graph = bucket_graph(words)
    pairs = connected_pairs(graph)
    asking, moves = time_igraph_queries(words, graph, pairs)
    ends = [(words[start], words[end]) for start, end in pairs]
    queries, our_moves = time_our_queries(Words(words), ends)
    in_c = program(
        "ladder", saved(folder / "words", words), saved(folder / "ends", itertools.chain(*ends))
    )
    agree(our_moves == in_c["moves"] == moves, "ladders' lengths")
    for caller, ours in (("Python", queries), ("C", in_c["queries"])):
        yield [f"a query, from {caller}", "igraph", *versus(ours / QUERIES, asking / QUERIES)]
    ours = best_time(lambda: Words(words, threads=1))
    work = f"indexing {len(words):,} words, from Python"
    yield [work, "Python buckets and igraph", *versus(ours, building)]


def diameters(folder: Path, words: list[str]) -> Iterable[list[str]]:
    fives = [word for word in words if len(word) == 5 and word.isalpha()]
    path = saved(folder / "fives", fives)
    graph = bucket_graph(fives)
    found: list[int] = []
    peer = best_time(lambda: found.append(graph.diameter(directed=False)), least_runs=1)
    ours = best_time(lambda: found.append(command("words", path, "--diameter")["diameter"]))
    agree(len(set(found)) == 1, "the diameter")
    work = f"diameter of {len(fives):,} five-letter words ({found[0]}), from the file"
    yield [work, "igraph, graph built", *versus(ours, peer)]
    whole = ["words", INSANE, "--diameter", "--edits", "substitute,insert,delete"]
    work = f"diameter of the whole list with insert and delete ({command(*whole)['diameter']})"
    yield [work, "none", duration(best_time(lambda: command(*whole))), "", ""]


def cold_starts() -> Iterable[list[str]]:
    def time_of(*line: object) -> float:
        words, plain = [str(word) for word in line], {**os.environ, "LC_ALL": "C"}
        return best_time(lambda: subprocess.check_call(words, stdout=subprocess.DEVNULL, env=plain))

    ours = time_of(FEWEST, "ladder", "cold", "warm", "--threads", 1)
    peer = time_of("sort", "--parallel=1", SYSTEM)
    work = "`fewest ladder cold warm` from a cold start"
    yield [work, "`LC_ALL=C sort`", *versus(ours, peer)]


def growth(folder: Path, words: list[str]) -> Iterable[list[str]]:
    chance = random.Random(1)
    some = chance.sample(words, 500_000)
    glyphs = [chr(0x4E00 + nth) for nth in range(5000)]
    lists = {
        "wamerican-insane": words,
        "a sample of it": some,
        "that, after each of ten prefixes": [
            f"{2 * p}{word}" for p in "abcdefghij" for word in some
        ],
        "two Chinese characters, 100 by 5,000": [a + b for a in glyphs[:100] for b in glyphs],
    }
    for name, items in lists.items():
        ours, count = program("ladder", saved(folder / "list", items)), len(items)
        sizes = [figure(ours[key] / count) for key in ("held", "peak")]
        yield [name, f"{count:,}", duration(ours["index"]), duration(ours["index"] / count), *sizes]


def run() -> None:
    words = sorted(set(INSANE.read_text().lower().split()))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rows = [*index_and_queries(folder, words), *diameters(folder, words), *cold_starts()]
        table("Ladders", ["work", "peer", "fewest", "the peer", "faster by"], rows)
        columns = ["list", "words", "time", "a word", "bytes a word", "at the peak"]
        table("The index of a word list", columns, growth(folder, words))
