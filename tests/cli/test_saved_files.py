"""Every text reader on every form in which people save a file, but for the grids."""

import gzip
import re
from typing import NamedTuple

import pytest
from command import run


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
