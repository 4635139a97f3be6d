"""Several calls, changed arguments, and the remedies for what a paper gives in prose."""

import pytest

from bfs_lab import api, pseudocode

COUNTER = """\
大域: 整数型の配列: seen ← {}
○整数型の配列: note(整数型: n)
  seenの末尾にnを追加する
  return seen
○bump(整数型の配列: v, Node: p, 整数型の配列: untouched)
  v[1] ← v[1] ＋ 1
  p.next.value ← 9
"""
NODE = ["--record", "Node(value, next)"]


def test_calls_share_one_state_and_each_keeps_its_result(lab):
    calls = ["--call", "note(1)", "--call", "note(2)", *NODE]
    assert lab("run", "-", *calls, stdin=COUNTER).out.splitlines() == [
        "note(1) → return: {1}",
        "note(2) → return: {1, 2}",
    ]
    data = lab("run", "-", *calls, "--json", stdin=COUNTER).json
    assert data["return"] == [1, 2]
    assert data["calls"] == [
        {"call": "note(1)", "return": [1], "changed": {}},
        {"call": "note(2)", "return": [1, 2], "changed": {}},
    ]


def test_a_call_shows_the_arguments_that_it_changed(lab):
    call = ["--call", "bump({1, 5}, Node(1, Node(2)), {3})"]
    assert lab("run", "-", *call, *NODE, stdin=COUNTER).out.splitlines()[:2] == [
        "changed: v = {2, 5}",
        "changed: p = Node{value: 1, next: Node{value: 9, next: 未定義}}",
    ]
    first, _ = lab("run", "-", *call, *call, *NODE, "--json", stdin=COUNTER).json["calls"]
    assert first["changed"] == {"v": [2, 5], "p": {"value": 1, "next": {"value": 9, "next": None}}}


def test_only_the_outer_call_reports_its_arguments():
    program = "○整数型: f(整数型の配列: v)\nv[1] ← 0\nreturn 1\n○整数型: g(整数型: n)\nreturn n"
    calls = api.run(program, ["g(f({1}))", "f({f({1})})"]).calls
    assert [call.changed for call in calls] == [{}, {"v": [0]}]


def test_a_failing_call_keeps_those_before_it():
    report = api.run("○整数型: f(整数型: n)\nreturn 6 ÷ n", ["f(2)", "f(0)", "f(1)"])
    assert ([call.value for call in report.calls], report.value, report.status) == ([3], None, 1)


def test_every_unknown_name_is_reported_with_its_remedy(lab):
    program = "t ← 1\nif (height(t) ＞ N)\n  x ← width(1, M)\nendif"
    result = lab("run", "-", "--json", stdin=program)
    assert [(error["line"], error["column"]) for error in result.json["errors"]] == [
        (2, 5),
        (2, 17),
        (3, 7),
        (3, 16),
    ]
    assert "--set 'N=…' --set 'M=…'" in result.err
    assert "--define 'height(t)=…' --define 'width(x, y)=…'" in result.err


@pytest.mark.parametrize("program", ["整数型: w\nreturn w ＋ 1", "整数型の配列: w\nreturn w[1]"])
def test_a_variable_that_is_never_assigned_may_be_set(lab, program):
    assert "--set 'w=…'" in lab("run", "-", stdin=program).err


@pytest.mark.parametrize(
    ("program", "meaning", "value"),
    [
        ("return N ＋ 1", "4", 5),
        ("整数型: w\nreturn w ＋ 1", "4", 5),
        ("t ← 3\nreturn twice(t)", "2 × t", 6),
        ("Queue: q ← Queue()\nreturn q.more(2)", "X.size() ＋ x", 2),
    ],
)
def test_a_remedy_works_when_it_is_followed(program, meaning, value):
    setting, line = api.run(program).error.remedies[0]
    if setting == "values":
        assert api.run(program, values=[f"{line}={meaning}"]).value == value
    else:
        assert api.run(program, definitions=[line.replace("…", meaning)]).value == value


def test_the_text_sets_the_base_unless_the_user_does(lab):
    program = "〔配列の要素番号は0から始まる〕\nv ← {7, 8}\nreturn v[1]"
    stated = lab("run", "-", "--json", stdin=program).json
    assert (stated["return"], stated["warnings"]) == (8, ["Arrays start at 0, as the text says."])
    assert lab("run", "-", "--base", 1, stdin=program) == (0, "return: 7\n", "")


def test_show_runs_nothing(lab):
    data = lab("run", "-", "--show", "--json", stdin="x<-1/0").json
    assert ("x ← 1 ÷ 0" in data["shown"], data["globals"]) == (True, {})


def test_a_with_file_is_not_written_over(lab, tmp_path):
    (helpers := tmp_path / "helpers.csv").write_text("")
    result = lab("run", "-", "--with", helpers, "--csv", helpers, stdin="x ← 1")
    assert (result.status, "it is an input" in result.err) == (2, True)


def test_an_outcome_gives_its_steps_and_the_parameters():
    outcome = pseudocode.Interpreter().run("○f(整数型の配列: v)\nv[1] ← 2", "f({1})")
    assert outcome.procedures == {"f": {"v": pseudocode.Type("整数", 1)}}
    limited = pseudocode.Interpreter(limits=pseudocode.Limits(steps=outcome.steps - 1))
    assert limited.run("○f(整数型の配列: v)\nv[1] ← 2", "f({1})").error.kind == "limit"
