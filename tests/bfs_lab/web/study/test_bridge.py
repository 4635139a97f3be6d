import json

import pytest

from bfs_lab.web.study import calls
from bfs_lab.web.study.bridge import reply

TEXTS = ["call", "base", "division", "values", "definitions", "records", "tests", "key"]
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
    assert len(ask("run", work=filled, steps=9)["result"]["steps"]) == 1


def test_a_huge_paste():
    text = ask("run", work=work("x" * 200_001))["problem"]["faults"][0]["text"]
    assert "limit is 200,000" in text


def test_a_round_is_rebuilt_from_its_records():
    keys = ask("practice", seed=1, count=3)["result"]
    state = {
        "records": [{"key": k, "right": False, "tries": 0, "hints": 0} for k in keys],
        "position": 0,
    }
    for move in ("hint", "answer", "give_up", "finish"):
        result = ask("quiz", **state, move=move, text="123/456/798")["result"]
        state = {name: result[name] for name in state}
    assert (result["missed"], result["en"]["question"]) == (keys, None)
    assert state["records"][0] == {"key": keys[0], "right": False, "tries": 1, "hints": 1}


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
