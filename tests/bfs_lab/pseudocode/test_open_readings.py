"""A program with two readings gives both and asks, and says nothing where they agree."""

import pytest

from bfs_lab import api
from bfs_lab.pseudocode import Interpreter, Settings, settle
from bfs_lab.pseudocode.readings import TOPICS
from bfs_lab.web.study.problems import problem_data

from .python.test_translation import both_ways

LOOP = "for (i を 1 から {} まで 1 ずつ増やす)\n{}\nendfor\n"
NOISY = "○論理型: f()\n  1 を出力する\n  return true\n\n"
# Each program, the key and the line that it is asked about, and what each reading prints.
DOUBTS = [
    ("(7 ÷ 2) を出力する", "division", 1, "3", "3.5"),
    ("整数型: p ← 45 ÷ 60 × 100\np を出力する", "division", 1, "0", "75"),
    ("(7 ÷ 2 × 2 ＝ 7) を出力する", "division", 1, "false", "true"),
    ("整数型: a ← －7\n整数型: q ← a ÷ 2\nq を出力する", "negative", 2, "-4", "-3"),
    ("a ← 7\nb ← －2\n(a mod b) を出力する", "negative", 3, "-1", "1"),
    ("x ← －2.5\nx の小数点以下を切り捨てた値 を出力する", "negative", 2, "-3", "-2"),
    ("x ← －2.5\nx の小数点以下を切り上げた値 を出力する", "negative", 2, "-2", "-3"),
    ("x ← 4 ＋ 1 を 5 で割った余り\nx を出力する", "reach@1", 1, "5", "0"),
    ("x ← 2 ＋ 2 ＋ 1 を 5 で割った余り × 2 ＋ 1\nx を出力する", "reach@1", 1, "7", "1"),
    ("x ← 3 ＋ 1 と 8 の大きい方\nx を出力する", "reach@1", 1, "11", "8"),
    ("x ← 3 － 8 の絶対値\nx を出力する", "reach@1", 1, "-5", "5"),
    ("実数型: r ← 1.5 ＋ 2.2 の小数点以下を切り上げた値\nr を出力する", "reach@1", 1, "4.5", "4.0"),
    ("(3 と 7 の差) を出力する", "difference", 1, "-4", "4"),
    ("n ← 6\n(n が 2 又は 4 で割り切れない) を出力する", "negated-or", 2, "false", "true"),
    (LOOP.format(3, "何もしない") + "i を出力する", "counter", 4, "3", "4"),
    ("i ← 9\n" + LOOP.format(0, "何もしない") + "i を出力する", "counter", 5, "9", "1"),
    ("n ← 3\n" + LOOP.format("n", "n ← n － 1") + "n を出力する", "for-end", 2, "1", "0"),
    (LOOP.format(2, "i を出力する\ni ← i ＋ 1"), "changed-counter", 1, "1", "1\n2"),
    (
        "k ← 1\nfor (i を 1 から 3 まで k ずつ増やす)\nk ← k ＋ 1\nendfor\nk を出力する",
        "for-step",
        2,
        "4",
        "3",
    ),
    ("a ← {1}\nb ← a\nb[1] ← 2\na を出力する", "array-assignment", 2, "{1}", "{2}"),
    (NOISY + "(false and f()) を出力する", "and-or", 5, "false", "1\nfalse"),
    ("(1110 ∧ 0011) と 1010 を出力する", "digits", 1, "2 1010", "2 10"),
]


def test_every_topic_has_an_example():
    assert {key.partition("@")[0] for _, key, *_ in DOUBTS} == {*TOPICS}


@pytest.mark.parametrize(("program", "key", "line", "first", "second"), DOUBTS)
def test_different_results_are_shown_and_either_can_be_picked(
    lab, program, key, line, first, second
):
    for command in "run", "translate":
        asked = lab(command, "-", stdin=program)
        assert (asked.status, asked.out) == (2, "")
    doubt = lab("run", "-", "--json", stdin=program).json["doubt"]
    assert (doubt["topic"], doubt["line"]) == (key, line)
    for shown, printed in zip(doubt["readings"], (first, second), strict=True):
        assert shown["result"] == "prints " + printed.replace("\n", " / ")
        flag = ["--reading", f"{key}={shown['reading']}"]
        assert " ".join(flag) in asked.err
        assert lab("run", "-", *flag, stdin=program).out == printed + "\n"
        both_ways(lab, program, *flag)


@pytest.mark.parametrize(
    ("program", "printed"),
    [
        ("a ← {5, 6, 7}\nmid ← (1 ＋ 2) ÷ 2\na[mid] を出力する", "5"),
        ("(－7 mod 2 ＝ 0) を出力する", "false"),
        ("(1 ＋ 2 を文字列に変換した値) を出力する", "3"),
        (LOOP.format(0, "何もしない") + "i を出力する", "1"),
        (
            "a ← {1}\n" + LOOP.format("aの要素数", "aの末尾に 2 を追加する") + "a を出力する",
            "{1, 2}",
        ),
    ],
)
def test_the_reading_that_remains_is_run_traced_and_translated(lab, program, printed):
    limit = ["--max-array", "50"] if "追加" in program else []
    result = lab("run", "-", *limit, stdin=program)
    assert (result.status, result.out, result.err) == (0, printed + "\n", "")
    assert lab("run", "-", "--trace", "--json", *limit, stdin=program).json["output"] == [printed]
    if not limit:
        both_ways(lab, program)


@pytest.mark.parametrize(
    ("program", "printed"),
    [
        ("整数型: mid ← (1 ＋ 2) ÷ 2\nmid を出力する", "1"),
        ("整数型: mid ← 1 ＋ (4 － 1) ÷ 2\nmid を出力する", "2"),
        ("実数型: r ← 7 ÷ 2\nr と 7.0 ÷ 2 を出力する", "3.5 3.5"),
        ("(7 ÷ 2 の小数点以下を切り上げた値) を出力する", "4"),
        ("(3 ≦ 7 ÷ 2) と －6 ÷ 2 の商 と (7 と 3 の差) を出力する", "true -3 4"),
        ("(1 ＋ 1 を 5 で割った余り) と ((4 ＋ 1) を 5 で割った余り) を出力する", "2 0"),
        ("(3 － (2 － 4) の絶対値) と (3 の絶対値 － 8 の絶対値) を出力する", "1 -5"),
        (LOOP.format(2, "何もしない") + LOOP.format("3 ÷ 2", "i を出力する"), "1"),
        ("a ← {1}\nb ← a // 配列の複製を作る\nb[1] ← 2\na を出力する", "{1}"),
        (
            "○整数型: f()\n  0 を出力する\n  return 1\n\n(1 ＋ f() を 5 で割った余り) を出力する",
            "0 / 2",
        ),
        ("整数型: x ← 255\n(x ∧ 0000000000001111) と 0101 を出力する", "15 5"),
    ],
)
def test_a_run_that_meets_no_open_reading_is_the_only_run(program, printed):
    runs = []

    def run(picks):
        runs.append(picks)
        return Interpreter().picking(picks).run(program)

    assert (" / ".join(settle(run).output), runs) == (printed, [{}])


def test_deeply_nested_readings_still_run(lab):
    nested = "v[" * 30 + "1" + "] ÷ 2 ＋ 1" * 30
    assert lab("run", "-", stdin=f"v ← {{1}}\n整数型: x ← {nested}\nx を出力する").out == "1\n"


def test_each_line_has_its_own_reach(lab):
    program = '("n" ＋ 1 を文字列に変換した値) を出力する\n(4 ＋ 1 を 5 で割った余り) を出力する'
    assert lab("run", "-", stdin=program).status == 2
    assert lab("run", "-", "--reading", "reach@2=whole", stdin=program).out == "n1\n0\n"


def test_a_reading_that_is_only_slower_is_not_ruled_out(lab):
    program = "n ← 60\n" + LOOP.format("n", "n ← n － 1") + "n を出力する"
    assert lab("run", "-", "--max-steps", "90", stdin=program).status == 2


def test_a_long_run_streams_until_it_meets_an_open_reading():
    events = []
    program = "1 を出力する\n" + LOOP.format(80_000, "何もしない") + "(－7 mod 2 ＝ 0) を出力する"
    report = api.run(program, write=events.append, watch=lambda progress: events.append("working"))
    assert events[:2] == ["1", "working"]
    assert [event for event in events if event != "working"] == report.output == ["1", "false"]


def test_a_short_run_prints_nothing_before_its_doubt(lab):
    assert lab("run", "-", stdin="1 を出力する\n(7 ÷ 2) を出力する").out == ""


def test_an_unknown_reading_lists_the_known_ones(lab):
    result = lab("run", "-", "--reading", "negative=up", stdin="1 を出力する")
    assert result.status == 2
    assert "negative=down|toward-zero" in result.err


def test_the_app_gets_a_button_for_each_reading():
    remedies = problem_data(api.run("(7 ÷ 2) を出力する").error, "en")["remedies"]
    assert [remedy["label"] for remedy in remedies] == [
        "÷ gives the quotient",
        "÷ gives a real number",
    ]
    assert api.run("(7 ÷ 2) を出力する", readings=[remedies[1]["value"]]).output == ["3.5"]


def test_one_option_may_hold_several_calls(lab):
    program = "大域: 整数型: n ← 0\n○整数型: a(文字列型: s)\n  n ← n ＋ 1\n  return n"
    assert lab("run", "-", "--call", 'a(";"); a("")', stdin=program).out.count("return") == 2
    both_ways(lab, program, "--call", 'a(";"); a("")')


def test_a_function_of_the_prose_is_not_replaced_by_a_built_in():
    outcome = Interpreter(settings=Settings(described=["round"])).run("round(2.5) を出力する")
    assert (outcome.output, outcome.error.status) == ([], 2)


RING = "○整数型: next(整数型: i, 整数型: n)\n  return i ＋ 1 を n で割った余り\n"


@pytest.mark.slow
def test_a_new_task_asks_and_saves_the_pick(lab, tmp_path):
    (tmp_path / "ring.txt").write_text(RING, "utf-8")
    command = ["task", str(tmp_path / "t"), "--from", str(tmp_path / "ring.txt"), "--trusted"]
    asked = lab(*command)
    assert (asked.status, (tmp_path / "t").exists()) == (2, False)
    assert "--reading reach@2=whole" in asked.err
    assert lab(*command, "--reading", "reach@2=whole").status == 0
    assert "reading = reach@2=whole" in (tmp_path / "t" / "task.txt").read_text("utf-8")


def test_an_older_task_asks_before_any_student_is_marked(lab, tmp_path):
    task, work = tmp_path / "t", tmp_path / "ann.py"
    task.mkdir()
    (task / "program.txt").write_text(RING, "utf-8")
    (task / "cases.txt").write_text("next(1, 5)\nnext(4, 5)\n", "utf-8")
    work.write_text("def next(i, n):\n    return (i + 1) % n\n", "utf-8")
    asked = lab("grade", str(task), str(work), "--trusted")
    assert (asked.status, asked.out) == (2, "")
    assert "'reading = reach@2=whole'" in asked.err
    (task / "task.txt").write_text("reading = reach@2=up\n", "utf-8")
    assert "line 1" in lab("task", str(task), "--trusted").err
    (task / "task.txt").write_text("reading = reach@2=whole\n", "utf-8")
    assert lab("grade", str(task), str(work), "--trusted").status == 0


def test_an_answer_that_is_right_under_one_reading_is_left_for_review(lab, tmp_path):
    (tmp_path / "program.txt").write_text(RING.partition("return")[0] + "return ア\n", "utf-8")
    (tmp_path / "answers.txt").write_text("ア=(i ＋ 1) mod n\n", "utf-8")
    (tmp_path / "cases.txt").write_text("next(4, 5)\n", "utf-8")
    sheet = tmp_path / "responses.csv"
    sheet.write_text("name,ア\nAnn,i ＋ 1 を n で割った余り\n", "utf-8")
    result = lab("check", "--task", str(tmp_path), "--responses", str(sheet), "--json")
    assert "The result depends on how far" in result.out
    assert "may be right or wrong" in result.out
