"""The figures for Knuth's five-letter words are those that come with the data."""

import json

import pytest
from command import answer, outside, refusal, require_english_dictionary, run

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


def test_distances_list_the_nearest_words_first():
    moves = {"hot": 1, "dot": 2, "lot": 2, "dog": 3, "log": 3, "cog": 4}
    found = answer("words", "-", "--distances", "HIT", stdin=SMALL)["distances"]
    assert list(found.items()) == list(moves.items())
    assert run("words", "-", "--distances", "it", stdin=SMALL).stdout.endswith(
        "distances:\n  it 0\n  at 1\n"
    )
    assert answer("words", "-", "--distances", "hits", stdin=SMALL)["distances"] == {}


def test_ends_are_read_and_folded_as_the_list_is(tmp_path):
    (tmp_path / "ends").write_bytes("HÔT\r\nCog\r\ndog\r\nyak\r\nfour\r\n".encode("utf-16"))
    args = ["words", "-", "--length", 3, "--fold-accents", "--ends", tmp_path / "ends", "--pairs"]
    found = answer(*args, "2-9", stdin=SMALL)
    assert sorted(zip(found["pair_moves"], map(sorted, found["pairs"]), strict=True)) == [
        (2, ["dog", "hot"]),
        (3, ["cog", "hot"]),
    ]
    done = run(*args, "3-4", stdin=SMALL)
    assert done.stdout.endswith(("pairs:\n  hot cog 3\n", "pairs:\n  cog hot 3\n"))
    assert "skipped 1 word that the list lacks, such as 'yak'" in done.stderr
    assert "no such pair is 4-5 moves apart" in run(*args, "4-5", stdin=SMALL, status=1).stderr


def test_ends_without_a_word_of_that_length_give_no_pairs(tmp_path):
    (tmp_path / "ends").write_text("cold\nwarm\n")
    args = ["words", "-", "--length", 3, "--pairs", 1, "--ends", tmp_path / "ends"]
    done = run(*args, stdin=SMALL, status=1)
    assert done.stdout.endswith("pairs:\n")
    assert "--ends: none of its words is kept" in done.stderr


def test_no_player_beats_par_on_a_puzzle_between_common_words(knuth):
    common = knuth.read_text().split()[:1500]
    args = ["--pairs", "5-7", "--ends", "-", "--limit", 365]
    found = answer("words", knuth, *args, stdin="\n".join(common))
    assert {word for pair in found["pairs"] for word in pair} <= set(common)
    assert (len(found["pairs"]), set(found["pair_moves"])) == (365, {5, 6, 7})
    queries = "\n".join(json.dumps({"from": a, "to": b}) for a, b in found["pairs"])
    played = run("ladder", "--words", knuth, "--batch", "-", stdin=queries).stdout.splitlines()
    assert [json.loads(line)["moves"] for line in played] == found["pair_moves"]


@pytest.mark.parametrize("moves", ["7-5", "0-2", "5-", "-5", "5-7-9", "5..7", "x", ""])
def test_a_bad_range_is_refused(moves):
    assert "--pairs takes a whole number" in refusal("words", "-", "--pairs", moves, stdin=SMALL)


def test_the_layout_of_the_ends_is_not_taken_for_the_system_dictionarys():
    require_english_dictionary()
    args = ["words", "--length", 4, "--pairs", "1-9", "--ends", "-"]
    table = "title\n" * 40_000 + "1,cold\n2,warm\n"
    plain = answer(*args, stdin="cold\nwarm\n")
    assert answer(*args, "--header", 40_000, "--column", 2, stdin=table) == plain
    assert len(plain["pairs"]) == 1


def test_ends_need_pairs_and_a_file_of_their_own():
    assert "--ends goes with --pairs" in refusal("words", "-", "--ends", "-")
    assert "standard input" in refusal("words", "-", "--pairs", 1, "--ends", "-")


def test_a_seed_gives_the_pairs_that_the_release_gave():
    found = answer("words", "-", "--pairs", 2, "--seed", 5, "--limit", 4, stdin=SMALL)
    assert found["pairs"] == [["lot", "dog"], ["dot", "cog"], ["log", "dot"], ["dog", "hot"]]
    assert "pair_moves" not in found
