import json

import pytest
from command import answer, outside, refusal, run

HIT = '"hit"\n"cog"\n["hot","dot","dog","lot","log"]'
NAMES = {
    "lock": {"dead": "deadends", "target": "target"},
    "ladder": {"from": "start", "to": "end", "words": "dict"},
    "ladders": {"from": "beginWord", "to": "endWord", "words": "wordList"},
    "matrix": {"grid": "mat"},
    "farthest": {"grid": "grid"},
    "swim": {"grid": "grid"},
}


@pytest.mark.parametrize("job", NAMES)
def test_every_public_case(job):
    for number, line in enumerate(outside(f"judge/{job}.jsonl").read_text().splitlines()):
        case = json.loads(line)
        values = {name: json.dumps(case[key]) for key, name in NAMES[job].items()}
        named = "Input: " + ", ".join(f"{name} = {value}" for name, value in values.items())
        pasted = named if number % 2 else "\n".join(values.values())
        done = run("judge", job, *["--strict"] * case.get("strict", False), stdin=pasted)
        assert json.loads(done.stdout) == case["answer"], line


@pytest.mark.parametrize(
    ("job", "pasted", "expected"),
    [
        ("lock", '输入：deadends = ["8888"], target = "0009"', "1"),
        (
            "lock",
            '输入： deadends ＝ ［“0001”，“8888”］，target ＝ “0002”\n输出：4\n解释："0000"',
            "4",
        ),
        ("lock", 'Example 1:\n\n**Input:** target = "0002", deadends = []\n**Output:** 2', "2"),
        ("lock", "Entrada:\ndeadends =\n['0000']\ntarget =\n'8888'", "-1"),
        ("lock", '["0001"]\r\n0002\r\n', "4"),
        ("lock", '{"deadends": ["0001"], "target": "0002", "answer": 9}', "4"),
        ("lock", '752. Open the Lock\nInput: deadends = [], target = "0002"', "2"),
        ("ladders", 'end_word = "c", begin_word = "a", word_list = ["c"]', '[["a","c"]]'),
        ("ladder", HIT, "5"),
        ("ladder", 'Input\nstart = "a"\nend = "c"\ndict = {"a","b","c"}\nOutput\n2', "2"),
        ("ladder", 'start: "a", end: "a", dict: []', "1"),
        ("ladder", 'beginWord = "hit", endWord = "cot", wordList = ["hot"]', "0"),
        ("ladder", '"a" "A" []', "2"),
        ("ladders", '"a" "c" ["b","c"]', '[["a","c"]]'),
        ("ladders", HIT, "[]"),
        (
            "matrix",
            "Input: mat = [[0,0,0],[0,1,0],\n[1,1,1]] Output: [[0]]",
            "[[0,0,0],[0,1,0],[1,2,1]]",
        ),
        ("matrix", "输入:\n0 0 0\n0 1 0\n1 1 1\n\n输出:\n0 0 0", "0 0 0\n0 1 0\n1 2 1"),
        ("matrix", "[[1,1]]", "[[-1,-1]]"),
        ("farthest", "grid = 【【1，0，1】，【0，0，0】，【1，0，1】】", "2"),
        ("farthest", "1 1", "-1"),
        ("farthest", "0 0", "-1"),
        ("swim", "[[0,2],[1,3]]", "3"),
    ],
)
def test_cases_as_they_are_pasted(job, pasted, expected):
    assert run("judge", job, stdin=pasted).stdout == expected + "\n"


def test_the_other_judges_answer_is_given_where_it_differs():
    assert (
        "LeetCode 127 (--strict) does not allow: there the answer is 0"
        in run("judge", "ladder", stdin=HIT).stderr
    )
    assert "there the answer is 5" in run("judge", "ladder", "--strict", stdin=HIT).stderr
    assert run("judge", "ladder", stdin='"a" "b" ["b"]').stderr == ""


def test_json_wraps_the_answer():
    assert answer("judge", "matrix", stdin="0 1") == {"answer": [[0, 1]]}
    assert answer("judge", "ladder", stdin=HIT) == {"answer": 5}


@pytest.mark.parametrize(
    ("job", "pasted", "cause"),
    [
        ("lock", 'deadends = ["8888"]', "lacks target"),
        ("lock", '["888"] "0009"', "dead code 1: the code '888'"),
        ("lock", '[8888]\n"0009"', "input:1: a list must be an array of strings"),
        ("lock", '\n["8888",\n"0009"', "input:3: this is not JSON"),
        ("lock", '[]\n"0009"\n[]\n"0001"', "input:3: there is one list too many"),
        ("lock", 'deadends = "0001", target = "0009"', "deadends must be a list"),
        ("matrix", "Input:\n0 0\n0", "input:3"),
        ("lock", 'deadends = [], start = "0005"', "no value named 'start'"),
        ("lock", 'Input: [] "0005"\nInput: [] "0001"', "input:2: a second case"),
        ("matrix", "3 3\n0 0 0", "equally long, or skip a header with --header N"),
        ("matrix", "Input:", "standard input"),
        ("matrix", "[[[0]]]", "2 dimensions, not 3"),
        ("sudoku", "1", "the job is one of"),
    ],
)
def test_bad_cases_are_named(job, pasted, cause):
    assert cause in refusal("judge", job, stdin=pasted)


@pytest.mark.parametrize("start", ["HIT", " hit ", "hit.", "ｈｉｔ"])
def test_a_word_that_no_judge_sets_is_named_if_there_is_no_ladder(start):
    done = run("judge", "ladder", stdin=f'"{start}" "dot" ["hot", "dot"]')
    assert done.stdout == "0\n"
    assert f"'{start}' has more than the letters a to z" in done.stderr
    assert run("judge", "ladder", stdin='"hat" "dig" ["hot", "dig"]').stderr == ""


NUMBERED = [
    ("lock", 752, '["01"] "02"', 4),
    ("ladder", 120, HIT, 5),
    ("ladders", 126, '"a" "c" ["b","c"]', [["a", "c"]]),
    ("matrix", 542, "[[0,1],[1,1]]", [[0, 1], [1, 2]]),
    ("farthest", 1162, "[[1,0],[0,0]]", 2),
    ("swim", 778, "[[0,2],[1,3]]", 3),
]


@pytest.mark.parametrize(("job", "number", "pasted", "expected"), NUMBERED)
def test_a_problems_number_names_its_job(job, number, pasted, expected):
    for name in (job, number):
        assert answer("judge", name, stdin=pasted) == {"answer": expected}


def test_a_ladders_number_says_whether_the_last_word_must_be_listed():
    named = 'beginWord = "hit", endWord = "dot", wordList = ["hot"]'
    assert run("judge", 127, stdin=HIT).stdout == "0\n"
    assert run("judge", 120, stdin=named).stdout == "3\n"


@pytest.mark.parametrize(("job", "_", "pasted", "expected"), NUMBERED)
def test_stats_leave_the_answer_as_it_is(job, _, pasted, expected):
    found = answer("judge", job, "--stats", stdin=pasted)
    assert found["answer"] == expected
    assert found["stats"]["visited"] > 0
    done = run("judge", job, "--stats", stdin=pasted)
    assert done.stdout == run("judge", job, stdin=pasted).stdout
    assert f"states visited: {found['stats']['visited']}\n" in done.stderr


def test_stats_of_a_matrix_count_the_cells_at_each_distance():
    done = run("judge", 542, "--stats", stdin="0 1\n1 1\n")
    assert done.stdout == "0 1\n1 2\n"
    assert [line.split()[-1] for line in done.stderr.splitlines()[-3:]] == ["1", "2", "1"]
    assert answer("judge", 1162, "--stats", stdin="[[0,0]]")["answer"] == -1
