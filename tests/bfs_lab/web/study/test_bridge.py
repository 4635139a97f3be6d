import json

import pytest

from bfs_lab import api
from bfs_lab.web.study import calls
from bfs_lab.web.study.bridge import reply

TEXTS = [
    "call",
    "base",
    "division",
    "values",
    "definitions",
    "records",
    "tests",
    "key",
    "cases",
    "allowed",
]
QUESTION = """次の記述中の［　］に入れる正しい答えを，解答群の中から選べ。
f(3) として呼び出すと，戻り値は［　］となる。

〔プログラム〕
○整数型: f(整数型: n)
  return n × %s

解答群
ア 6 イ 9"""


def ask(call, **arguments):
    request = json.dumps({"call": call, "lang": "en", "arguments": arguments})
    return json.loads(reply(request, print))


def work(text, **fields):
    return dict.fromkeys(TEXTS, "") | {"text": text, "fills": {}, "classes": {}} | fields


@pytest.mark.parametrize("call", ["grade", "starter", "tables", "_program", "check"])
def test_only_the_pages_own_calls(call):
    assert "does not recognise this request" in ask(call, path=".")["problem"]["faults"][0]["text"]


def test_an_internal_error_is_not_blamed_on_the_input(monkeypatch):
    monkeypatch.setitem(calls.CALLS, "check", lambda caller: 1 / 0)
    assert "Your input did not cause it" in ask("check")["problem"]["faults"][0]["text"]


def test_an_error_has_its_place_in_the_whole_question_and_its_remedy():
    problem = ask("run", work=work(QUESTION % "K"))["result"]["problem"]
    assert [(fault["source"], fault["line"], fault["column"]) for fault in problem["faults"]] == [
        ("", 6, 14)
    ]
    assert {"setting": "values", "value": "K"} in problem["remedies"]
    assert ask("choose", work=work(QUESTION % "K", values="K = 3"))["result"]["answer"] == "イ"


def test_outline_of_a_whole_question():
    found = ask("outline", text=QUESTION % "［ア］")["result"]
    assert (found["blanks"], found["calls"], found["has_choices"]) == (["ア"], ["f(3)"], True)


def test_a_fill_for_a_blank_that_is_gone_is_left_out():
    filled = work("［ア］ を出力する", fills={"ア": "1 + 1", "イ": "("})
    assert ask("run", work=filled)["result"]["output"] == ["2"]
    assert "1 + 1" in ask("translate", work=filled)["result"]["text"]
    assert len(ask("step", work=filled, steps=9)["result"]["steps"]) == 1


def test_a_huge_paste():
    text = ask("run", work=work("x" * 200_001))["problem"]["faults"][0]["text"]
    assert "limit is 200,000" in text


@pytest.mark.parametrize("name", ["exam", "fast-power"])
def test_each_practice_item_accepts_its_own_answer(name):
    question = {"files": next(one.files for one in api.course() if one.id == name)}
    for key in ask("practice", question=question, seed=1, count=3)["result"]:
        item = ask("item", question=question, key=key, unsolved=[])["result"]
        judged = ask("answer", question=question, key=key, text=item["answer"])["result"]
        assert (judged["verdict"], bool(item["hints"])) == ("official", True)


def test_a_pasted_question_is_described_and_traced_without_its_key():
    text = "○整数型: f(整数型: n)\n  整数型: m ← ［ア］\n  return ［イ］"
    own = work(text, key="ア n ＋ 7\nイ m × 3")
    assert ask("prepare", question={"work": own})["result"] > 10
    described = ask("describe", work=own)["result"]
    assert [(blank["label"], blank["lines"]) for blank in described["blanks"]] == [
        ("ア", [2]),
        ("イ", [3]),
    ]
    compared = ask("compare", question={"work": own}, answers={"ア": "n"}, steps=99)["result"]
    assert compared["divergesAt"] and "×" not in str([described, compared["code"]])


def test_a_long_run_is_cut_and_not_called_a_failure():
    traced = ask("step", work=work("while (true)\n  1 を出力する\nendwhile"), steps=50)["result"]
    assert (traced["hasMore"], "failed" in traced["ending"]) == (True, False)


@pytest.mark.parametrize(
    ("puzzle", "program", "start", "moves"),
    [
        ("sliding", "exam", "413/726/598", 7),
        ("hexagram", "hexagram", "1111110222222", 30),
        ("knight", "knight", "b1-d5", 2),
    ],
)
def test_each_position_of_a_solution_is_a_start(puzzle, program, start, moves):
    path = ask("solve", puzzle=puzzle, start=start)["result"]
    assert len(path) == moves + 1
    assert ask("solve", puzzle=puzzle, start=path[-2])["result"] == path[-2:]
    traced = ask("trace", program=program, start=path[-2], answers={}, steps=999)["result"]
    assert "1 move" in traced["result"]


def test_a_wrong_answers_trace_reveals_no_other_answer():
    traced = ask("trace", program="exam", start="41/32", answers={"イ": "peek()"}, steps=99)
    assert "isEmpty" not in json.dumps(traced["result"]["code"])
