"""Every text reader on every form in which people save a file, but for the grids."""

import gzip
import re
from typing import NamedTuple

import pytest
from command import answer, refusal, run


class Reader(NamedTuple):
    args: str
    clean: str  # with one space between cells
    names: str  # of its columns
    result: str


WORDS = "words - --json --neighbours hôp"
SURVEY = '{"words":3,"edges":2,"components":1,"isolated":0,"largest":3,"neighbours":["hôt"]}\n'
READERS = {
    "words": Reader(WORDS, "hôt\ndôt\ndôg\n", "word", SURVEY),
    "frequencies": Reader(
        "ladder cât dôg --words -",
        "côt 900\ndôt 800\ncâg 2\ncôg 10\n",
        "word count",
        "3 moves\ncât -> côt -> dôt -> dôg\n",
    ),
    "codes": Reader(
        "lock 0011 --dead-file -",
        "0001\n0010\n0100\n",
        "code",
        "4 moves\n0000 -> 0900 -> 0901 -> 0911 -> 0011\n",
    ),
    "letters": Reader(
        "lock éé --alphabet aéb --dead-file -",
        "aé\néa\nba\n",
        "code",
        "3 moves\naa -> ab -> éb -> éé\n",
    ),
    "case": Reader("judge ladder", '"hôp" "côg"\n["hôt","dôt","dôg","côg"]\n', "start end", "5\n"),
    "matrix": Reader("judge matrix", "0 1 0\n1 1 1\n", "a b c", "0 1 0\n1 2 1\n"),
    "batch": Reader(
        "lock --batch - --alphabet aéb",
        '{"to": "é"}\n{"to": "b", "dead": ["b"]}\n',
        "query",
        '{"outcome":"found","moves":1,"path":["a","é"]}\n{"outcome":"none","moves":null}\n',
    ),
    "puzzle": Reader(
        "solve - --scramble É",
        "Set P 4 1\nSolved\nEnd\nMove É\nP\n2 3 4 1\nEnd\n",
        "statement",
        "1 move\nÉ'\n",
    ),
    "scrambles": Reader(
        "solve cube2 --scrambles -",
        "ScrambleAlg é\nR U'\nEnd\nScramble b\nCORNER\n1 2 3 4 5 6 7\nEnd\n",
        "entry",
        "é: 2 moves\nU R'\nb: 0 moves\n",
    ),
}


def quoted(text):
    return re.sub(r"\S+", lambda cell: '"' + cell[0].replace('"', '""') + '"', text)


def curled(text):
    return re.sub(r'"(.*?)"', r"“\1”", text if set(text) & set("\"'") else quoted(text)).replace(
        "'", "’"
    )


def indexed(text, names):
    rows = [f"{number} {line}" for number, line in enumerate(text.splitlines())]
    return "\n".join([" " + names, *rows]).replace(" ", ",")


def numbered(names):
    return " ".join(map(str, range(len(names.split()))))


FORMS = {
    "clean": lambda text, _: text,
    "crlf": lambda text, _: text.replace("\n", "\r\n"),
    "cr": lambda text, _: text.replace("\n", "\r"),
    "bom": lambda text, _: text.encode("utf-8-sig"),
    "utf-16": lambda text, _: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 unmarked": lambda text, _: text.encode("utf-16-be"),
    "latin-1": lambda text, _: text.encode("latin-1"),
    "gzip": lambda text, _: gzip.compress(text.encode(), mtime=0),
    "no last newline": lambda text, _: text.rstrip(),
    "blank lines": lambda text, _: "\n" + text.replace("\n", "\n\n"),
    "trailing spaces": lambda text, _: text.replace("\n", " \t\u00a0\n"),
    "tabs": lambda text, _: text.replace(" ", "\t"),
    "semicolons": lambda text, _: text.replace(" ", ";").replace("\n", ";\n"),
    "quoted cells": lambda text, _: quoted(text).replace(" ", ","),
    "curly quotes": lambda text, _: curled(text),
    "1.0": lambda text, _: re.sub(r"\d+", r"\g<0>.0", text),
    "decimal commas": lambda text, _: re.sub(r"\d+", r"\g<0>,0", text.replace(" ", ";")),
    "title": lambda text, _: "My favourites\n\n" + text,
    "dated title": lambda text, _: "Saved in May 2024\n" + text,
    "header": lambda text, names: f"{names}\n{text}",
    "pandas index": indexed,
    "pandas unnamed": lambda text, names: indexed(text, numbered(names)),
    "digits run together": lambda text, _: re.sub(r"(?<=\d) (?=\d)", "", text),
    "zeros dropped": lambda text, _: re.sub(r"\b0+(?=\d)", "", text),
}

# What does not give the clean result: the cause that is told, and the flags that settle it.
TITLES = ["title", "dated title", "header"]
SHEETS = ["semicolons", "quoted cells", "decimal commas", "pandas index", "pandas unnamed"]
TOLD = {
    (name, form): (status, cause, flags)
    for names, forms, status, cause, flags in [
        ("words", TITLES, 0, "on line 1 is read as a word", "--header 1"),
        ("frequencies", ["dated title"], 2, ":1: this row has 4 columns", "--header 1"),
        ("codes", ["dated title"], 2, ":1: the code 'Saved'", "--header 1"),
        ("codes", ["decimal commas"], 2, ":1: the code '0'", "--column 1"),
        ("codes", ["zeros dropped"], 2, ":1: the code '1' has length 1", "--pad-zeros"),
        ("letters", TITLES, 2, ":1: the code '", "--header 1"),
        ("case", ["quoted cells", *SHEETS[3:]], 2, "one value too many", ""),
        ("batch", [*TITLES, *SHEETS[:2], *SHEETS[3:]], 2, ":1: a batch has one JSON object", ""),
        ("batch", ["decimal commas"], 2, ":1: this is not JSON: invalid token near ';'", ""),
        ("puzzle scrambles", TITLES, 2, "a title needs '#' before it", ""),
        ("puzzle scrambles", SHEETS, 2, "part words by spaces, without commas", ""),
        ("puzzle scrambles", ["1.0"], 2, "write digits alone", ""),
        ("puzzle", ["curly quotes"], 2, "semicolons or quotes", ""),
        ("puzzle", ["digits run together"], 2, "write 'Set NAME SLOTS ORIENTATIONS'", ""),
        ("scrambles", ["digits run together"], 2, "with spaces between the numbers", ""),
    ]
    for name in names.split()
    for form in forms
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", READERS)
def test_the_clean_result_or_its_cause(name, form):
    reader = READERS[name]
    saved = FORMS[form](reader.clean, reader.names)
    flags = []
    if (name, form) in TOLD:
        status, cause, flags = TOLD[name, form]
        told = run(*reader.args.split(), stdin=saved, status=status).stderr
        assert cause in told
        if not flags:
            return
        flags = flags.split()
        assert flags[0] in told
    assert run(*reader.args.split(), *flags, stdin=saved).stdout == reader.result


LOCK = READERS["codes"]


@pytest.mark.parametrize(
    ("saved", "flags", "note"),
    [
        ('\'0001\n="0010"\n0100.0\n', "", ""),
        ("sep=;\n0001;0010;0100", "", ""),
        ("0001，0010、0100", "", ""),
        ("dead = ('0001', '0010', '0100');", "", ""),
        ("[1, 10, 100]", "--pad-zeros", ""),
        ("10\n1\n", "--pad-zeros --dead 100", ""),
        ("id,code\n1000,0001\n1001,0010\n1002,0100", "", "codes from column 2"),
        ("why,code\na;b,0001\nc,0010\nd,0100", "", "codes from column 2"),
        ("why\tcode\na\t0001\nb\t\nc\t0010\nd\t0100", "", "codes from column 2"),
        ("code,year,why\n0001,0900,\n0010,0901,a\n0100,0911,", "", "codes from column 1"),
        ("Dead, all of them\n0001,0010,0100", "", "taken as a heading"),
        ("a,0001\nb;c,0010\nd,0100", "--column 2", ""),
        ("0001,0010\n0100,0100", "--column 0", ""),
        ("3\n0001\n0010\n0100", "--pad-zeros", "'3' on line 1 is read as a code; give --header"),
        ("1000,0001\n1001,0010\n1002,0100", "", "2 columns is read as a code; give --column"),
    ],
)
def test_dead_codes_from_a_sheet_or_a_program(saved, flags, note):
    done = run(*LOCK.args.split(), *flags.split(), stdin=saved)
    assert done.stdout == LOCK.result
    assert note in done.stderr if note else done.stderr == ""


@pytest.mark.parametrize(
    ("args", "saved", "cause"),
    [
        (LOCK.args, "year,pin\n2000,0001", ":2: the table has several columns, and none is headed"),
        (LOCK.args + " --column 2", "a,0001\n0010", ":2: this row has no column 2"),
        (LOCK.args + " --header 2", "0001\n", "give a smaller --header"),
        ("lock 0011 --column 1", "", "--column goes with --dead-file"),
        (LOCK.args, '["0001", "x"]', "item 2: the code 'x'"),
        ("words -", '{"hot": "dot"}', "the value of 'hot' is no frequency"),
        ("words -", "hot".encode("utf-16") + b"\0\xd8", "UTF-16"),
        ("words -", "hot\0\ndot\ncafé\n".ljust(15), "binary data"),
        ("words -", "cold\0\nwarm\0\n", "binary data"),
        ("words -", b"PK\3\4\0\0", "save a workbook as CSV"),
        ("judge lock --header 1", '[] "0001"', "--header is for a matrix"),
        ("solve - --scrambles -", "", "only one argument can read standard input"),
        ("route - --scen -", "", "only one argument can read standard input"),
        (
            "solve cube2 --scrambles -",
            "R U\nScrambleAlg a\nF\nEnd\n",
            "between the lines 'ScrambleAlg NAME' and 'End'",
        ),
    ],
)
def test_a_refusal_says_what_to_change(args, saved, cause):
    assert cause in refusal(*args.split(), stdin=saved)


@pytest.mark.parametrize(
    ("saved", "flags", "words"),
    [
        ("#animals\ncat\nbat", "--header 1", 2),
        ("Animals:\ncat\nbat", "--header 1", 2),
        ("0\ncat\nbat", "--header 1", 2),
        ("word\ncat\nbat", "--header 0", 3),
        ("cat,chat\ndog,chien\nbat,chat", "--column 2", 2),
        ("cat,chat\ndog,chien\nbat,chat", "--column 0", 5),
    ],
)
def test_the_flag_of_a_note_ends_it(saved, flags, words):
    assert flags.split()[0] in run("words", "-", stdin=saved).stderr
    assert run("words", "-", *flags.split(), stdin=saved).stderr == ""
    assert answer("words", "-", *flags.split(), stdin=saved)["words"] == words


def test_quotes_keep_phrases_whole():
    found = answer("words", "-", "--neighbours", "hot dog", stdin='"hot dog"\n"hot log"\n"a b"')
    assert (found["words"], found["neighbours"]) == (3, ["hot log"])


def test_a_size_above_a_matrix_of_two_columns_gets_a_note():
    assert "give --header 1" in run("judge", "matrix", stdin="2 2\n0 1\n1 1").stderr
    assert run("judge", "matrix", "--header", 1, stdin="2 2\n0 1\n1 1").stdout == "0 1\n1 2\n"


@pytest.mark.parametrize("stray", [b"\xff", b"\0"])
def test_a_stray_byte_spoils_one_line_of_a_batch(stray):
    batch = READERS["batch"]
    saved = batch.clean.encode().replace(b"\n", b"\r") + b'{"to": "' + stray + b'"}'
    done = run(*batch.args.split(), stdin=b"\n" + saved, status=2)
    assert done.stdout.startswith(batch.result)
    assert ":4: this line is not UTF-8" in done.stderr


def test_a_null_in_a_batch_is_a_key_left_out():
    found = answer("lock", "--batch", "-", stdin='{"to": "1", "from": null, "dead": null}')
    assert found["path"] == ["0", "1"]


@pytest.mark.parametrize(
    "saved", ["542. 01 Matrix\n0 1\n1 1\n", "0 1\n1 1\nOutput\n0 1\n1 2", "0 1\n1 1\nThank you"]
)
def test_a_problems_title_and_answer_are_not_rows(saved):
    assert run("judge", "matrix", stdin=saved).stdout == "0 1\n1 2\n"


def test_a_bare_word_between_rows_is_refused():
    assert ":2: " in refusal("judge", "matrix", stdin="0 1\nl l\n1 1")


def test_names_leave_with_their_frequencies():
    saved = "Ann 1\nBob 2000\ncot 900\ndot 800\ncag 2\ncog 10\n"
    found = answer("ladder", "cat", "dog", "--words", "-", "--no-names", stdin=saved)
    assert found["path"] == ["cat", "cot", "dot", "dog"]


def test_a_doubled_quote_in_a_cell_is_one():
    found = answer("words", "-", "--neighbours", "abc", stdin='"a""c",abc')
    assert found["neighbours"] == ['a"c']


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("words", ["hot dot", "кіт кит", "中国 中文", "łąka mąka"])
def test_utf16_without_a_mark_in_any_script(words, encoding):
    one, other = words.split()
    saved = f"{one}\n{other}\n".encode(encoding)
    assert answer("words", "-", "--neighbours", one, stdin=saved)["neighbours"] == [other]


def test_a_header_that_is_one_line_short_gets_a_note():
    told = run("words", "-", "--header", 1, stdin="Animals\nword\ncat\nbat").stderr
    assert "'word' on line 2 is read as a word; give --header N" in told


@pytest.mark.parametrize(
    ("saved", "note"),
    [
        ("ice cream\nhot\nbig red cat\ndot", "spaces part the words"),
        ("hot - warm\ndot - a small mark\ndog - an animal that barks", "spaces part the words"),
        ("hot 5\ndot\ndog 3\nlog", "the number on line 1 is read as a word"),
        ("hot,5\ndot\ndog,3\nlog", "the number on line 1 is read as a word"),
    ],
)
def test_lines_of_unlike_lengths_get_a_note(saved, note):
    assert note in run("words", "-", stdin=saved).stderr
    assert run("words", "-", "--column", 0, stdin=saved).stderr == ""
    assert answer("words", "-", "--column", 1, stdin=saved)["words"] == saved.count("\n") + 1


def test_a_wrapped_list_needs_no_note():
    assert run("words", "-", stdin="hot dot dog\nlot log").stderr == ""


@pytest.mark.parametrize("saved", ["hot:9\ndot:5", "hot=9\ndot=5", "hot/S\ndot", "Words: hot, dot"])
def test_a_word_joined_to_something_else_gets_a_note(saved):
    assert "on line 1 is one word, marks and all" in run("words", "-", stdin=saved).stderr


def test_a_phrase_beside_its_frequency_needs_quotes():
    assert "put a phrase in quotes" in refusal("words", "-", stdin="hot 9\ndot 5\nice cream 3")
    assert answer("words", "-", stdin='hot 9\ndot 5\n"ice cream" 3')["words"] == 3
