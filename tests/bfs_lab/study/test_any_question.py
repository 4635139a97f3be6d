"""`quiz`, `explain` and `trace` work on a task folder that nobody has written notes for."""

import pytest

from bfs_lab import api

from ..judge import questions as q

NOTES = """# 連続する値

## イ: 長さの更新
- ヒント: 直前までの長さを使います。
- 理由: 同じ値が 1 個増えたからです。
- `2` では、3 個続いても 2 のままです。
"""


@pytest.fixture
def folder(tmp_path):
    return q.folder_of(tmp_path, q.LONGEST_RUN, q.LONGEST_RUN_KEY, "longest({4, 4, 7})")


def test_a_paper_and_its_key_make_a_folder_that_keeps_the_statement(lab, tmp_path):
    for name, text in {"question.txt": q.LONGEST_RUN, "key.txt": q.LONGEST_RUN_KEY}.items():
        (tmp_path / name).write_text(text, "utf-8")
    made = tmp_path / "made"
    options = ["--from", tmp_path / "question.txt", "--answers", tmp_path / "key.txt"]
    result = lab("task", made, *options, "--allowed", "aの要素数 ≦ 6", "--json")
    assert "aの要素数 ≦ 6" in result.json["assumed"]
    assert "同じ値が続く最大の長さ" in lab("explain", "--task", made).out


def test_a_program_that_returns_a_queue_makes_a_folder_for_study_only(lab, tmp_path):
    program = "○Queue: wrap(整数型: n)\n  Queue: q ← Queue()\n  q.enqueue(【ア】)\n  return q\n"
    (tmp_path / "question.txt").write_text(program, "utf-8")
    result = lab("task", tmp_path / "made", "--from", tmp_path / "question.txt", "--fill", "ア=n")
    assert (result.status, "cannot be graded" in result.out) == (0, True)


def test_hints_need_no_author(lab, folder):
    printed = lab("quiz", "--task", folder, stdin="?\n?\n?\nq\n").out
    for part in ("is a condition", "in scope are a, i, run, best", "must be", "looks like ?[?]"):
        assert part in printed


def test_a_quiz_is_scored(lab, folder):
    typed = "a[i-1]=a[i]\n2\nrun+1\nrun←1\n"
    result = lab("quiz", "--task", folder, "--json", stdin=typed).json
    assert (result["max_score"], result["missed"]) == (3, ["イ"])


def test_notes_add_a_hint_a_reason_and_a_known_mistake(lab, folder):
    (folder / "notes.md").write_text(NOTES, "utf-8")
    assert "3 個続いても" in q.judged(folder, "イ", "2")["hint"]
    assert "直前までの長さ" in q.judged(folder, "イ", "run")["hint"]
    assert "1 個増えたから" in lab("explain", "--task", folder, "イ").out


def test_a_statement_is_explained_by_its_effect(lab, folder):
    (folder / "answers.txt").write_text(q.LONGEST_RUN_KEY.replace("← 1", "← 0"), "utf-8")
    assert "After that line, run is 0" in lab("explain", "--task", folder, "ウ").out


def test_practice_accepts_its_own_answers_and_no_nonsense(folder):
    quiz = api.quiz(task=folder, seed=3, count=4)
    assert {key.partition("-")[0] for key in quiz.records} == {"blank", "value"}
    for key in quiz.records:
        item = quiz.item_for(key)
        assert item.judge(item.answer).is_right
        assert not any(item.judge(text).is_right for text in ("-99", "", "あ ＋"))


def test_an_unknown_practice_item_is_refused(folder):
    with pytest.raises(api.UserError, match="no item called"):
        api.quiz(task=folder, items=["blank-999"])


def test_a_trace_runs_the_failing_input_beside_the_key(lab, folder, tmp_path):
    result = lab("trace", "--task", folder, "イ=2", "--html", tmp_path / "runs.html")
    assert result.status in (0, 1)
    assert "longest({1, 1, 1})" in (tmp_path / "runs.html").read_text("utf-8")
    assert "line 7" in lab("trace", "--task", folder, "イ=2").out


def test_a_trace_says_when_a_variable_loses_its_value(lab, tmp_path):
    program = q.LIST.replace("p.val", "0")
    made = q.folder_of(tmp_path, program, "ア p が 未定義でない", "", "record = Cell(val, next)")
    printed = lab("trace", "--task", made, "--call", "last(Cell(1, 未定義の値))").out
    assert "p becomes undefined" in printed


def test_a_trace_of_a_script_sets_the_failing_data(lab, tmp_path):
    made = q.folder_of(tmp_path, q.SCRIPT, "ア stock[i] ＜ limit")
    assert "line 7" in lab("trace", "--task", made, "ア=stock[i] ≦ limit").out
