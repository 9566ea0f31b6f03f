"""Users' text stays text: in JSON, in DOT, in CSV and on a terminal, messages included."""

import json
import os
import subprocess
import unicodedata

import pytest
from command import answer, outside, run

# Each with how a terminal shows it.
ODD = {
    "a\"b'c": "a\"b'c",
    'x\\"\\': 'x\\"\\',
    "\\N\\n&lt;<b>": "\\N\\n&lt;<b>",
    "=1+2%s%n": "=1+2%s%n",
    "%7": "%7",
    "\x1b]0;t\x07\x08\x7f": "\\u001b]0;t\\u0007\\u0008\\u007f",
    "\x9b2J\x85": "\\u009b2J\\u0085",
    "\u202ex\u2066\u200e\u200f\u061c\u2028": "\\u202ex\\u2066\\u200e\\u200f\\u061c\\u2028",
}
each_odd = pytest.mark.parametrize("odd", ODD, ids=ascii)


def assert_plain(*outputs):
    for output in outputs:
        kinds = {unicodedata.category(character) for character in output.replace("\n", "")}
        assert not kinds & {"Cc", "Cf", "Zl", "Zp"}, output


def labels_in(dot):
    """What Graphviz draws in each node."""
    assert_plain(dot)
    drawn = subprocess.check_output([outside("/usr/bin/dot"), "-Tjson"], input=dot, text=True)
    nodes = json.loads(drawn)["objects"]
    return sorted(step["text"] for node in nodes for step in node["_ldraw_"] if "text" in step)


def check_path(args, stdin, path, shown):
    as_json = run(*args, "--json", "--all", stdin=stdin).stdout
    assert_plain(as_json)
    assert json.loads(as_json)["paths"] == [path]
    assert run(*args, stdin=stdin).stdout.endswith(" -> ".join(shown) + "\n")
    assert labels_in(run(*args, "--dot", stdin=stdin).stdout) == sorted(shown)


@each_odd
def test_words(odd):
    path = [odd + end for end in ("11", "12", "22")]
    shown = [ODD[odd] + end for end in ("11", "12", "22")]
    check_path(["ladder", path[0], path[2], "--words", "-"], json.dumps(path), path, shown)
    args = ["words", "-", "--neighbours", path[0]]
    assert answer(*args, stdin=json.dumps(path))["neighbours"] == [path[1]]
    assert run(*args, stdin=json.dumps(path)).stdout.endswith(f"neighbours: {shown[1]}\n")


@each_odd
def test_codes(odd):
    wheels = [word for symbol in odd for word in ("--alphabet", symbol + "_")]
    args = ["lock", odd + "1", *wheels, "--alphabet", "01"]
    check_path(args, "", [odd + "0", odd + "1"], [ODD[odd] + "0", ODD[odd] + "1"])


def test_a_control_and_its_spelling_are_two_nodes():
    words = ["\x1b", "\\u001b"]
    steps = ["u001b", "001b", "01b", "1b", "b"]
    args = ["ladder", *words, "--words", "-", "--edits", "substitute,insert", "--dot"]
    assert labels_in(run(*args, stdin=json.dumps(steps)).stdout).count("\\u001b") == 2


@each_odd
def test_the_names_of_moves_sets_and_scrambles(odd, tmp_path):
    (tmp_path / "p.tws").write_text(f"Set {odd} 2 1\nSolved\nEnd\nMove {odd}\n{odd}\n2 1\nEnd")
    args = ["solve", tmp_path / "p.tws", "--scrambles", "-", "--stats"]
    scrambles = f"ScrambleAlg {odd}\n{odd}\nEnd"
    as_json, as_text = run(*args, "--json", stdin=scrambles), run(*args, stdin=scrambles)
    assert_plain(as_json.stdout, as_text.stderr)
    found = json.loads(as_json.stdout)
    assert (found["name"], found["solution"]) == (odd, [odd])
    assert as_text.stdout == f"{ODD[odd]}: 1 move\n{ODD[odd]}\n"


ALL = '="\\%s\x1b[2J\x9b\u202e\u200f'
ALL_SHOWN = '="\\%s\\u001b[2J\\u009b\\u202e\\u200f'


@pytest.mark.parametrize(
    ("args", "stdin", "status"),
    [
        ([ALL], "", 2),
        (["lock", "1", "--" + ALL], "", 2),
        (["lock", "1", "--method", ALL], "", 2),
        (["lock", ALL], "", 2),
        (["lock", "1", "--dead-file", "-"], "2\n" + ALL, 2),
        (["lock", "--batch", "-"], json.dumps({"to": ALL}), 2),
        (["lock", "--batch", "-"], json.dumps({ALL: "1"}), 2),
        (["ladder", ALL, ALL + "s", "--words", "-"], "a", 1),
        (["words", "-", "--farthest", ALL], "a", 0),
        (["words", ALL], "", 2),
        (["judge", "ladder"], f'"a" {json.dumps(ALL)} ["b"]', 0),
        (["distance", "-"], "0 1\n1 " + ALL, 2),
        (["distance", "-", "-o", ALL + "/a.npy"], "0 1", 2),
        (["solve", "tiles:3x3", "--scramble", ALL], "", 2),
        (["explore", "-"], ALL, 2),
        (["explore", "cube2", "--checkpoint", ALL + "/a"], "", 2),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_messages(args, stdin, status, tmp_path):
    done = run(*args, stdin=stdin, status=status, cwd=tmp_path)
    assert_plain(done.stdout, done.stderr)
    assert ALL_SHOWN in done.stderr
    assert done.stderr.count("\n") == 1


def test_an_unknown_twisty_move_ends_at_a_bracket():
    told = run("solve", "cube2", "--scramble", ALL, status=2).stderr
    assert_plain(told)
    assert f"unknown move '{ALL_SHOWN.partition('[')[0]}';" in told


def test_a_files_name_with_a_line_end_and_a_stray_byte(tmp_path):
    name = b"=a\r\nb\xff"
    (tmp_path / os.fsdecode(name)).write_text("{}")
    done = run("lock", "--batch", name, cwd=tmp_path, status=2)
    assert done.stderr.startswith("fewest: =a\\u000d\\u000ab\\xff:1: ")
    assert json.loads(done.stdout)["error"].startswith("=a\r\nb\\xff:1: ")


@pytest.mark.parametrize(("name", "mark"), [("out.csv", ","), ("out.tsv", "\t")])
def test_csv_gets_numbers_alone(name, mark, tmp_path):
    run("distance", "-", "-o", tmp_path / name, stdin=",=A1,@b\n=B1,0,1\n+B2,1,1")
    assert (tmp_path / name).read_text() == "0,1\n1,2\n".replace(",", mark)
