"""The playground's ladders and puzzles agree with the command, on any word list."""

import gzip
import itertools
import json
import random
import shlex
import unicodedata
from urllib.parse import parse_qs

import pytest
from command import answer, run, shell
from playground import SITE, packed

ENGLISH = ["--words", SITE / "words.txt", "--no-names"]


def command(*args):
    line = shlex.join(map(str, ["fewest", "ladder", *args, "--json"]))
    return json.loads(shell(f"{line} 2>&-", ".").stdout)


def starred(words):
    rude = (SITE / "rude.txt").read_text().split()
    return [word[0].ljust(len(word), "*") if word in rude else word for word in words]


def edges_drawn(site):
    """The words at the two ends of each line of the graph, found by where they stand."""
    return site.settle().page.evaluate(
        """() => {
            const boxes = [...document.querySelectorAll("#ladder-graph g")];
            const wordAt = ({ x, y }) => boxes.find(box => {
                const { e, f } = box.transform.baseVal[0].matrix;
                return Math.abs(e - x) < 1 && Math.abs(f - y) < 20;
            }).textContent;
            return [...document.querySelectorAll("#ladder-graph path")].map(line =>
                [0, line.getTotalLength()].map(at => wordAt(line.getPointAtLength(at))));
        }"""
    )


def play(site, word):
    site.page.fill("#game-guess", word)
    site.page.press("#game-guess", "Enter")
    return site.text("#game-message")


@pytest.mark.parametrize("resize", [False, True])
def test_the_graph_has_every_move_of_every_shortest_ladder(site, resize):
    chance = random.Random(17)
    words = [word for word in (SITE / "ends.txt").read_text().split() if len(word) == 4]
    pairs = [("Stone", "MONEY"), ("cold", "ugly"), ("warm", "warm"), ("zold", "warm")]
    pairs.append(("black", "white"))
    edits = ["--edits", "substitute,insert,delete"] if resize else []
    for start, goal in pairs + [chance.sample(words, 2) for _ in range(8)]:
        site.open("ladder", **{"from": start, "to": goal}, **{"resize": 1} if resize else {})
        expected = command(start, goal, *ENGLISH, *edits, "--all", "--count", "--limit", 100_000)
        assert site.texts("#ladder-path li") == starred(expected.get("path", [])), (start, goal)
        paths = expected.get("paths", [])
        assert (f" {len(paths):,} shortest" if paths else "No ladder") in site.text(
            "#ladder-answer"
        )
        moves = {move for path in paths for move in itertools.pairwise(path)}
        assert sorted(edges_drawn(site)) == sorted(map(starred, moves))


def test_typed_words_are_avoided_and_a_focused_word_lights_its_ladders(site):
    site.open("ladder", **{"from": "cold", "to": "warm"})
    assert sorted(site.texts("#ladder-graph g.lit")) == ["card", "cold", "cord", "ward", "warm"]
    site.tab_to("#ladder-graph g")
    for key in ["Down", "Down", "Left", "Left"]:
        site.page.keyboard.press(f"Arrow{key}")
    lit = {}
    for _ in range(3):
        lit[site.text("#ladder-graph :focus")] = sorted(site.texts("#ladder-graph g.lit"))
        site.page.keyboard.press("ArrowRight")
    assert lit.keys() == {"card", "corm", "word"}
    assert lit["corm"] == ["cold", "cord", "corm", "warm", "worm"]
    site.page.fill("#ladder-avoid", "cord, wold")
    expected = command("cold", "warm", *ENGLISH, "--avoid", "cord,wold")
    assert site.texts("#ladder-path li") == expected["path"]


def test_a_graph_too_large_to_draw_still_has_its_count(site):
    words = "\n".join(map("".join, itertools.product("ab", repeat=10)))
    site.open(
        "ladder", **{"from": "a" * 10, "to": "b" * 10}, list="ab", words=packed(words.encode())
    )
    assert site.text("#ladder-answer") == "10 moves 3,628,800 shortest ladders"
    assert "too large to draw" in site.text("#ladder-remarks")


def test_a_puzzle_has_common_ends_and_the_par_of_the_whole_list(site):
    common = (SITE / "ends.txt").read_text().split()
    site.open("ladder", mode="play")
    for level, pars in [("5-6", {5, 6}), ("7-9", {7, 8, 9}), ("3-4", {3, 4})]:
        site.page.select_option("#game-level", level)
        query = parse_qs(site.link().partition("?")[2])
        ends = query["from"] + query["to"]
        par = answer("ladder", *ends, *ENGLISH)["moves"]
        assert par in pars
        assert set(ends) <= set(common)
        assert site.text("#game-answer strong") == f"Par {par}"
    for _ in range(par):  # the hints alone make par
        site.page.click("#game-hint")
        site.page.click("#game-hint")
        message = play(site, site.text("#game-message").rpartition("“")[2].rstrip("”."))
    assert message == "Solved. You made par!"


def test_a_rude_word_is_starred_in_the_graph_and_left_out_of_the_game(site):
    site.open("ladder", **{"from": "black", "to": "white"})
    assert "c****" in site.texts("#ladder-graph text")
    assert site.text("#ladder-remarks") == "Rude words are starred out."
    site.open("ladder", mode="play", **{"from": "dawn", "to": "dame"}, hint=2)
    assert starred([site.text("#game-message").rpartition("“")[2].rstrip("”.")])[0].isalpha()
    assert play(site, "DAMN") == "That word is left out of the game."


def test_a_game_refuses_bad_moves_and_counts_those_over_par(site):
    site.open("ladder", mode="play", **{"from": "cold", "to": "warm"})
    assert play(site, "zold") == "“zold” is not in the word list."
    assert play(site, "word") == "“word” is not one move from “cold”."
    assert play(site, "cold") == "“cold” is not one move from “cold”."
    site.page.click("#game-hint")
    assert site.text("#game-message") == "“cold” is 4 moves from the goal. Change letter 3."
    assert play(site, " BOLD ") == ""
    assert play(site, "bald") == ""
    site.page.click("#game-undo")
    assert site.texts("#game-rungs li") == ["cold", "bold"]
    for word in ["bald", "bard", "ward"]:
        assert play(site, word) == ""
    assert play(site, "warm") == "Solved. That is 1 move over par."
    assert site.text("#game-answer") == "Par 4 5 moves played, 1 hint"
    site.page.click("#game-reveal")
    assert site.text("#ladder-answer") == "4 moves 4 shortest ladders"


WORDS = ["hot", "dot", "dog", "lot", "log", "cog", "hôt"]
COUNTS = dict(zip(WORDS, [5, 1, 1, 9, 9, 5, 2], strict=True))
TABLE = "word;count\r\n" + "".join(f"{word};{count}\r\n" for word, count in COUNTS.items())
FILES = {
    "lines.txt": "\n".join(WORDS).encode(),
    "notepad.txt": "\r\n".join(WORDS).encode("utf-16"),
    "latin.txt": "\r".join(WORDS).encode("cp1252"),
    "excel.csv": TABLE.encode("utf-8-sig"),
    "capitals.txt": ", ".join([*WORDS, "HÔT", "ho\u0302t"]).upper().encode(),
    "array.json": json.dumps(WORDS).encode(),
    "counts.json": json.dumps(COUNTS).encode(),
    "list.py": f"words = {WORDS!r}\n".encode(),
    "page.html": "".join(f"<li>{word}</li>" for word in WORDS).replace("ô", "&#244;").encode(),
    "stems.dic": "\n".join(["7", *(f"{word}/S" for word in WORDS)]).encode(),
}


def test_a_file_is_read_as_the_command_reads_it(site, tmp_path):
    site.open("ladder", **{"from": "hit", "to": "cog"})
    for name, content in FILES.items():
        (tmp_path / name).write_bytes(content)
        site.choose_file("#ladder-file", name, content)
        assert site.problem() == ""
        assert site.text("#ladder-list") == f"{name}, 7 words"
        expected = answer("ladder", "hit", "cog", "--words", tmp_path / name)
        assert site.texts("#ladder-path li") == expected["path"], name
    site.page.click("#ladder-english")
    assert site.text("#ladder-list").startswith("English, ")


def test_letters_are_folded_and_joined_as_in_the_command(site, tmp_path):
    chance = random.Random(17)
    letters = [*"aAßẞsσςΣıIiİéÉёЁǅǆﬁ한글猫", "e\u0301", "q\u0323\u0307", "कि", "👩‍🔬", "🇫🇷"]
    letters += [unicodedata.normalize("NFD", "한"), "\u212a", "k"]
    words = ["".join(chance.choices(letters, k=2)) for _ in range(250)]
    (tmp_path / "list").write_text("\n".join(words))
    site.open("ladder").choose_file("#ladder-file", "list", (tmp_path / "list").read_bytes())
    assert site.text("#ladder-list") == f"list, {answer('words', tmp_path / 'list')['words']} words"
    for start, goal in (chance.sample(words, 2) for _ in range(15)):
        site.page.fill("#ladder-from", start)
        site.page.fill("#ladder-to", goal)
        expected = command(start, goal, "--words", tmp_path / "list", "--count")
        assert site.texts("#ladder-path li") == expected["path"]
        assert f" {expected['count']} shortest" in site.text("#ladder-answer")


def test_a_doubtful_heading_gets_the_commands_note_and_a_field_to_settle_it(site):
    content = "word\nhot\ndot\n"
    site.open("ladder").choose_file("#ladder-file", "list.csv", content.encode())
    note = run("words", "-", stdin=content).stderr.rstrip().partition("input: ")[2]
    assert site.text("#ladder-notes") == f"{note}."
    site.page.fill("#ladder-header", "1")
    assert (site.text("#ladder-list"), site.text("#ladder-notes")) == ("list.csv, 2 words", "")


def test_a_bad_file_is_named_with_its_cause(site):
    site.open("ladder")
    for content, cause in [
        (b"", "the file is empty"),
        (b" \n", "there are no words"),
        (b"PK\3\4\0\0\0", "binary data"),
        (gzip.compress(b"hot\n"), "packed by gzip"),
        (b'["hot", 1]', "JSON array of strings"),
        (b'["hot", "d', "JSON array of strings"),
        ("приветствие\n".encode("cp1251"), "neither UTF-8 nor Latin-1"),
        (b"hot\n" + b"x" * 2000, "longer than 1024 bytes"),
    ]:
        site.choose_file("#ladder-file", "bad.txt", content)
        assert site.problem().startswith("bad.txt:")
        assert cause in site.problem()


def test_a_link_to_a_large_list_asks_for_the_file_and_keeps_the_game(site, new_site):
    content = (SITE / "words.txt").read_bytes()
    site.open("ladder", mode="play").choose_file("#ladder-file", "large.txt", content)
    other = new_site().follow(site.link())
    assert "large.txt was too large to go in this link" in other.problem()
    other.choose_file("#ladder-file", "large.txt", content)
    assert (other.problem(), other.link()) == ("", site.link())


def test_a_chosen_list_survives_other_tabs_and_back(site):
    site.open("ladder").page.evaluate(
        """async () => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([await (await fetch("words.txt")).blob()], "mine"));
            document.getElementById("ladder-view")
                .dispatchEvent(new DragEvent("drop", { dataTransfer }));
            for (const view of ["lock", "ladder"]) document.getElementById(`${view}-tab`).click();
        }"""
    )
    assert site.text("#ladder-list").startswith("mine, ")
    site.page.get_by_role("link", name="cold to warm").click()
    site.page.wait_for_selector("#ladder-list:text('English, ')")
    site.page.go_back()
    site.page.wait_for_selector("#ladder-list:text('mine, ')")


def test_words_and_file_names_stay_text(site):
    words = ["<b>a</b>&lt;", "<b>b</b>&lt;", "<b>b</i>&lt;"]
    name = "<img src=x>"
    query = {"from": words[0], "to": words[2], "list": name}
    query["words"] = packed(
        json.dumps(words).replace("<", "\\u003c").replace("&", "\\u0026").encode()
    )
    site.open("ladder", **query)
    assert site.texts("#ladder-path li") == site.texts("#ladder-graph text") == words
    assert site.text("#ladder-list") == f"{name}, 3 words"
    site.open("ladder", **query, mode="play", word=[words[1], name])
    assert site.texts("#game-rungs li") == words[:2]
    assert site.text("#game-message") == f"“{name}” is not in the word list."
    assert site.page.locator("#ladder-view :is(b, i, img)").count() == 0
