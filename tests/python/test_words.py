"""The one-call ladder, and pairs for puzzles against NetworkX."""

import itertools

import networkx as nx
import pytest
from command import answer, require_english_dictionary
from hypothesis import given
from hypothesis import strategies as st

import fewest

LIST = ["hot", "dot", "dog", "lot", "log"]
WORDS = st.text("abcd", min_size=3, max_size=3)


def test_a_ladder_takes_any_form_of_list(tmp_path):
    file = tmp_path / "list"
    file.write_text("\n".join(LIST))
    for words in (LIST, set(LIST), iter(LIST), fewest.Words(LIST), file, str(file)):
        assert fewest.ladder("hit", "cog", words).states == ["hit", "hot", "dot", "dog", "cog"]
    assert (
        "lot" in fewest.ladder("hit", "cog", dict(zip(LIST, [9, 1, 1, 5, 5], strict=True))).states
    )
    assert fewest.ladder("cold", "warm", []) is None


def test_a_ladder_passes_its_options_on():
    assert fewest.ladder("hit", "cog", LIST, count=True).count == 2
    assert fewest.ladder("hit", "cog", LIST, avoid=["dot"], count=True).count == 1
    assert fewest.ladder("hit", "cog", LIST, strict=True) is None
    assert fewest.ladder("ot", "dog", LIST, edits="insert,substitute").moves == 2
    with pytest.raises(TypeError, match="own edits"):
        fewest.ladder("hit", "cog", fewest.Words(LIST), edits="swap")


def test_the_default_list_is_the_commands_and_is_read_once(monkeypatch):
    require_english_dictionary()
    expected = answer("ladder", "head", "tail")["path"]
    assert fewest.ladder("head", "tail").states == expected
    assert fewest.ladder("one", "three", edits=["substitute", "insert"]) is not None
    monkeypatch.delattr(fewest._core, "make_words")
    assert fewest.ladder("head", "tail").states == expected


@given(st.sets(WORDS, min_size=1), st.sets(WORDS), st.integers(1, 4), st.integers(1, 3))
def test_pairs_are_all_those_of_the_ends_within_the_range(listed, others, least, span):
    ends = others | {min(listed)}
    graph = nx.Graph(
        (a, b) for a, b in itertools.combinations(listed, 2) if sum(map(str.__ne__, a, b)) == 1
    )
    moves = range(least, least + span)
    expected = [
        [a, b]
        for a, row in nx.all_pairs_shortest_path_length(graph)
        for b, apart in row.items()
        if a < b and {a, b} <= ends and apart in moves
    ]
    words = fewest.Words(sorted(listed))
    found = words.pairs(moves, 10**4, ends=ends)
    assert sorted(map(sorted, found)) == sorted(expected)
    assert words.pairs(moves, 10**4, ends=sorted(ends, reverse=True) * 2) == found


def test_pairs_from_a_file_of_ends_are_the_commands(tmp_path):
    file = tmp_path / "ends"
    file.write_text("HOT\nDog\nlog\nlot\n")
    args = ["words", "-", "--pairs", "2-3", "--ends", file, "--seed", 3]
    expected = list(map(tuple, answer(*args, stdin=" ".join(LIST))["pairs"]))
    assert len(expected) == 3
    assert fewest.Words(LIST).pairs(range(2, 4), ends=file, seed=3) == expected


def test_ends_that_the_list_lacks_give_no_pairs():
    assert fewest.Words(LIST).pairs(1, ends=[]) == []
    with pytest.warns(UserWarning, match="such as 'cold'"):
        assert fewest.Words(LIST).pairs(1, ends=["cold"]) == []


@pytest.mark.parametrize("moves", [range(0), range(3), range(1, 9, 2), range(7, 5), (5, 7), "5-7"])
def test_a_bad_range_is_refused(moves):
    with pytest.raises(ValueError if isinstance(moves, range) else TypeError, match="moves must"):
        fewest.Words(LIST).pairs(moves)
