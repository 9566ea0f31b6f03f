"""The figures for Knuth's five-letter words are those that come with the data."""

import pytest
from command import answer, outside, refusal, run

SMALL = "hot dot dog lot log cog zzz at it"


@pytest.fixture
def knuth():
    return outside("words/sgb-words.txt")


def test_the_counts_of_a_small_list():
    counts = {"words": 9, "edges": 9, "components": 3, "isolated": 1, "largest": 6}
    assert answer("words", "-", stdin=SMALL) == counts
    assert answer("words", "-", "--length", 2, stdin=SMALL)["words"] == 2
    assert answer("words", "-", "--length", 9, stdin=SMALL)["words"] == 0
    text = run("words", "-", "--diameter", "--neighbours", "hit", stdin=SMALL).stdout
    assert text.endswith("largest: 6\ndiameter: 3\nends: cog hot\nneighbours: hot\n")


def test_an_unlisted_word_without_neighbours_gets_a_note():
    assert "'hits' is not one of" in run("words", "-", "--farthest", "hits", stdin=SMALL).stderr
    assert run("words", "-", "--farthest", "ZZZ", stdin=SMALL).stderr == ""


def test_pairs_follow_the_seed_and_say_when_there_are_none():
    def pairs(seed):
        return answer("words", "-", "--pairs", 2, "--seed", seed, "--limit", 2, stdin=SMALL)[
            "pairs"
        ]

    assert pairs(1) == pairs(1)
    assert len({str(pairs(seed)) for seed in range(5)}) > 1
    assert answer("words", "-", "--pairs", 9, stdin=SMALL, status=1)["pairs"] == []
    assert "--pairs" in refusal("words", "-", "--unique", stdin=SMALL)


def test_knuths_graph(knuth):
    found = answer("words", knuth, "--details", "--diameter", "--farthest", "amigo", "--pairs", 29)
    counts = [found[key] for key in ("words", "edges", "components", "isolated", "diameter")]
    assert counts == [5757, 14135, 853, 671, 29]
    sizes = [row["size"] for row in found["sizes"] for _ in range(row["components"])]
    assert (sizes[:6], sizes.count(2)) == ([4493, 24, 19, 17, 15, 15], 103)
    assert found["busiest"] == [
        {"degree": 25, "words": ["bares", "cores"]},
        {"degree": 24, "words": ["cares", "mines", "pares"]},
    ]
    assert found["farthest"] == ["highs", "repro", "signs"]
    assert sorted(map(sorted, found["pairs"])) == [["amigo", end] for end in found["farthest"]]
    assert found["ends"] in map(sorted, found["pairs"])


@pytest.mark.parametrize(
    ("start", "end", "moves", "count"),
    [
        ("chaos", "order", 12, 37),
        ("nodes", "graph", 9, 2),
        ("tears", "smile", 6, 1),
        ("black", "white", 7, 9),
        ("amigo", "signs", 29, 3),
        ("pound", "marks", None, 0),
    ],
)
def test_knuths_ladders(knuth, start, end, moves, count):
    found = answer(
        "ladder", start, end, "--words", knuth, "--count", "--all", status=int(not moves)
    )
    assert (found["moves"], found["count"], len(found["paths"])) == (moves, str(count), count)
