"""One judge gives any question's wrong answer its smallest input and its first different line."""

import pytest

from bfs_lab import api
from bfs_lab.api.studied import judge_for

from ..grader.uploading import write_folder
from . import questions as q
from .papers import folder_as_pasted, tried_answers
from .questions import folder_of, judged


@pytest.fixture
def longest(tmp_path):
    return folder_of(tmp_path, q.LONGEST_RUN, q.LONGEST_RUN_KEY, "longest({4, 4, 7})")


def test_a_wrong_answer_gets_the_smallest_input_and_the_line(longest):
    verdict = judged(longest, "イ", "2")
    example = verdict["counterexample"]
    assert (verdict["verdict"], example["input"]) == ("wrong", "longest({1, 1, 1})")
    assert example["line"] == 7
    assert verdict["reason"] == "With this answer it returns 2, but the key gives 3."
    assert "the size of a ≧ 1" in verdict["assumed"]


def test_the_json_has_the_shape_of_the_exams(longest):
    exam, own = api.check({"ウ": "0"}).data("en")["answers"]["ウ"], judged(longest, "イ", "2")
    assert own.keys() == exam.keys() - {"hint"}
    assert own["counterexample"].keys() == exam["counterexample"].keys()


@pytest.mark.parametrize(
    ("label", "answer", "verdict"),
    [
        ("ア", "a[i]=a[i-1]", "official"),
        ("ア", "a「i－1」 が a「i」 と等しい。", "equivalent"),
        ("ア", "a[i] ≧ a[i － 1]", "wrong"),
        ("ア", "a[i] ＝ a[i ＋ 1]", "wrong"),
        ("ア", "a[i] ＝ a[i － 1] and a[i] ≠ 77", "wrong"),
        ("ア", "a[i] ＝", "unreadable"),
        ("イ", "rnu ＋ 1", "unreadable"),
        ("イ", "total ＋ 1", "wrong"),
        ("イ", "1 ＋ " * 200 + "1", "unreadable"),
        ("イ", "わかりません", "unanswered"),
        ("ウ", "run ← 0", "wrong"),
        ("ウ", "i ← i", "wrong"),
    ],
)
def test_verdicts(longest, label, answer, verdict):
    assert judged(longest, label, answer)["verdict"] == verdict


def test_the_command_takes_one_answer_and_shows_both_values(lab, longest):
    result = lab("check", "--task", longest, "イ=2")
    assert result.status == 1
    for part in ("longest({1, 1, 1})", "line 7", "run is 3", "run is 2", "Inputs assumed:"):
        assert part in result.out


def test_an_input_that_the_question_leaves_open_is_asked_about(longest):
    answer = "a[i] ＝ a[i － 1] and a[i] ＞ 0"
    verdict = judged(longest, "ア", answer)
    assert verdict["verdict"] == "undecided"
    line = verdict["reason"].split("`")[1]
    (longest / "task.txt").write_text(line, "utf-8")
    assert judged(longest, "ア", answer)["verdict"] == "equivalent"
    (longest / "task.txt").write_text("", "utf-8")
    (longest / "cases.txt").write_text(verdict["counterexample"]["input"], "utf-8")
    assert judged(longest, "ア", answer)["verdict"] == "wrong"


def test_an_answer_with_two_readings_is_asked_about(tmp_path):
    program = "○整数型: after(整数型: i, 整数型: n)\n  return 【ア】\n"
    folder = folder_of(tmp_path, program, "ア (i ＋ 1) mod n", "after(1, 3)")
    verdict = judged(folder, "ア", "i ＋ 1 を n で割った余り")
    assert (verdict["verdict"], verdict["reason"][:9]) == ("undecided", "On after(")


def test_a_queue_is_driven_until_it_wraps_around(tmp_path):
    judge = judge_for(folder_of(tmp_path, q.RING, q.RING_KEY, "put(5); take()"))
    assert judge.answer("イ", "head ＋ 1").difference.input.count("take()") >= 3
    assert judge.answer("ア", "count ＋ 1").verdict == "wrong"


def test_an_endless_answer_is_wrong(tmp_path):
    program = "○整数型: half(整数型: n)\n  while (n ＞ 1)\n    n ← 【ア】\n  endwhile\n  return n\n"
    verdict = judged(folder_of(tmp_path, program, "ア n － 2", "half(4)"), "ア", "n")
    assert (verdict["verdict"], verdict["counterexample"]["input"]) == ("wrong", "half(2)")


def test_trees_are_built_by_the_programs_own_procedure(tmp_path):
    cases = "depth(add(add(未定義の値, 2), 1))\nadd(未定義の値, 1)"
    settings = "record = Node(key, left, right)"
    judge = judge_for(folder_of(tmp_path, q.TREE, q.TREE_KEY, cases, settings))
    assert "add(add(" in judge.answer("イ", "depth(t.left)").difference.input
    assert judge.answer("ア", "k ≦ t.key").verdict == "wrong"


def test_a_list_is_linked_when_no_procedure_builds_it(tmp_path):
    folder = folder_of(
        tmp_path, q.LIST, "ア p.next が 未定義でない", "", "record = Cell(val, next)"
    )
    example = judged(folder, "ア", "p.next が 未定義でない and p.val ≦ p.next.val")[
        "counterexample"
    ]
    assert example["input"] == "last(Cell(2, Cell(1, 未定義の値)))"


def test_the_data_of_a_script_is_varied(tmp_path):
    verdict = judged(
        folder_of(tmp_path, q.SCRIPT, "ア stock[i] ＜ limit"), "ア", "stock[i] ≦ limit"
    )
    assert verdict["verdict"] == "wrong"
    assert "stock ← " in verdict["counterexample"]["input"]


def test_what_procedures_keep_in_a_global_is_not_an_input(tmp_path):
    program = """関数 visit は，1 以上 3 以下の x を受け取り，配列 seat の x 番目を一つ増やして返す。
〔プログラム〕
大域: 整数型の配列: seat ← {1, 2, 3}
○整数型: visit(整数型: x)
  seat[x] ← 【ア】
  return seat[x]
"""
    verdict = judged(folder_of(tmp_path, program, "ア seat[x] ＋ 1", "visit(1)"), "ア", "x ＋ 1")
    assert verdict["verdict"] == "equivalent" or "seat ←" not in verdict["counterexample"]["input"]
    assert "seat has the paper's value" in verdict["assumed"]


def test_answers_that_are_right_only_together(tmp_path):
    program = "○整数型: gap(整数型: a, 整数型: b)\n  return 【ア】 ＋ 【イ】\n"
    folder = folder_of(tmp_path, program, "ア a\nイ b", "gap(1, 2)")
    data = api.check({"ア": "b", "イ": "a"}, task=folder).data("en")
    assert data["together"]["verdict"] == "equivalent"


@pytest.mark.parametrize(
    ("answer", "verdict"), [("Ｏ(n)", "official"), ("線形", "undecided"), ("3", "undecided")]
)
def test_a_blank_in_the_prose_is_compared_as_text(tmp_path, answer, verdict):
    program = q.LONGEST_RUN.replace("〔プ", "計算量は【エ】である。\n〔プ")
    result = judged(folder_of(tmp_path, program, q.LONGEST_RUN_KEY + "エ O(n)"), "エ", answer)
    assert (result["verdict"], result["compared"]) == (verdict, "text")


def test_a_number_in_the_prose_can_be_wrong(tmp_path):
    program = q.LONGEST_RUN.replace("〔プ", "比較は【エ】回である。\n〔プ")
    folder = folder_of(tmp_path, program, q.LONGEST_RUN_KEY + "エ 12")
    assert judged(folder, "エ", "13")["verdict"] == "wrong"


def test_all_that_is_missing_is_named_at_once(lab, tmp_path):
    program = "○main()\n  total ← weigh(size) ＋ 【ア】\n  table[1] ← 【イ】 ＋ limit\n"
    result = lab("check", "--task", folder_of(tmp_path, program, "ア 1"), "ア=2")
    assert result.status == 2
    for part in ("no answer in the key: イ", "size", "limit", "weigh(x)"):
        assert part in result.err


@pytest.mark.parametrize(
    ("program", "message"),
    [("○f()\n  1 を出力する", "has no blank"), ("○f()\n  【ア】 を出力する", "has no key")],
)
def test_a_folder_that_cannot_be_studied(lab, tmp_path, program, message):
    folder = folder_of(tmp_path, program, "", "f()")
    (folder / "answers.txt").unlink()
    assert message in lab("quiz", "--task", folder).err


def test_a_verdict_is_the_same_every_time(longest):
    assert judged(longest, "ウ", "run ← 0") == judged(longest, "ウ", "run ← 0")


@pytest.mark.slow
@pytest.mark.parametrize("part", ["samples", "papers"])
def test_the_tried_answers_to_questions_as_pasted(sources, tmp_path, part):
    verdicts = {True: [], False: []}
    for paper in sorted((sources.parent / part / "blanks").iterdir()):
        judge = judge_for(folder_as_pasted(paper, tmp_path / paper.name))
        for tried in tried_answers(paper):
            verdicts[tried["right"]].append(judge.answer(tried["label"], tried["answer"]).verdict)
    assert "wrong" not in verdicts[True]
    assert verdicts[False].count("wrong") >= 0.98 * len(verdicts[False])


def test_a_restriction_that_cannot_be_read_is_asked_about(tmp_path):
    program = "関数 half は n の半分を返す。n は必ず 4 の倍数である。\n〔プログラム〕\n"
    program += "○整数型: half(整数型: n)\n  return 【ア】\n"
    folder = folder_of(tmp_path, program, "ア n ÷ 2 の商", "half(8)\nhalf(3)  # proposed")
    answer = "(n ÷ 4 の商) × 2"
    verdict = judged(folder, "ア", answer)
    assert (verdict["verdict"], "4の倍数" in verdict["reason"]) == ("undecided", True)
    assert judged(folder, "ア", "n")["counterexample"]["input"] == "half(8)"
    (folder / "task.txt").write_text("allowed = n mod 4 ＝ 0", "utf-8")
    assert judged(folder, "ア", answer)["verdict"] == "equivalent"


def test_a_blank_that_no_input_reaches_accepts_nothing(tmp_path):
    files = {
        "program.txt": "○整数型: f(整数型: n)\n  if (n ＞ 5)\n    return 【ア】\n  endif\n  return n",
        "answers.txt": "ア=n － 5",
        "cases.txt": "f(1)",
        "task.txt": "allowed = n ≦ 3",
    }
    assert judged(write_folder(tmp_path, files), "ア", "99")["verdict"] == "undecided"
