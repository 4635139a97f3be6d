"""Each question of the course: its key against a Python solution, its mistakes and its notes."""

from random import Random

import pytest

from bfs_lab import api
from bfs_lab.api.studied import judge_for
from bfs_lab.exercises.course import TOPICS, course_folders
from bfs_lab.pseudocode import as_data
from bfs_lab.questions.case_file import Line, calls_on

from . import array_solutions, branching_solutions, sequence_solutions

SOLUTIONS = vars(array_solutions) | vars(sequence_solutions) | vars(branching_solutions)
each_question = pytest.mark.parametrize("name", course_folders())


def test_the_course_covers_every_topic_in_both_languages():
    questions = [one.description.question for one in api.course()[1:]]
    assert (len(questions), {one.heading.topic for one in questions}) == (24, {*TOPICS})
    for question in questions:
        assert 2 <= len(question.blanks) <= 4 and {*question.key} == {*question.blanks}
        notes = [question.notes[label] for label in question.blanks]
        assert all(note.hints and note.reason and note.mistakes for note in notes)
        texts = [question.heading.title, question.shown_statement, question.notes[""].text]
        texts += [text for note in notes for text in (*note.hints, *note.mistakes.values())]
        assert question.heading.level and all(text.ja != text.en for text in texts)


@each_question
def test_the_key_agrees_with_an_independent_solution(name):
    question, random = judge_for(name).question, Random(0)
    interpreter, source = question.interpreter({}), question.source()
    parsed = interpreter.read(source).reading
    for _ in range(12):
        case, expected = SOLUTIONS[name.replace("-", "_")](random)
        outcome = interpreter.run(source, calls_on(Line("", 0, case)), parsed)
        value = as_data(outcome.value)
        assert (outcome.error, int(value, 2) if name == "bit-parity" else value) == (
            None,
            expected,
        ), case


@pytest.mark.slow
@pytest.mark.no_cover
@each_question
def test_each_listed_mistake_is_judged_wrong(name):
    judge = judge_for(name)
    assert judge.search.domain.unread == []
    for label in judge.question.key:
        for mistake, why in judge.question.notes[label].mistakes.items():
            judgement = judge.answer(label, mistake)
            assert (judgement.verdict, judgement.hint) == ("wrong", why), mistake


def test_a_teacher_uses_one_by_name_and_a_folder_of_that_name_comes_first(
    lab, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    question = judge_for("fast-power").question
    translated = api.translate(question.program.text, fills=question.key).data("en")["text"]
    (tmp_path / "ann.py").write_text(translated, "utf-8")
    assert lab("grade", "fast-power", "ann.py", "--json").json["submissions"][0]["score"] == 100
    (tmp_path / "fast-power").mkdir()
    assert "cases.txt" in lab("check", "--task", "fast-power", "a=1").err


@pytest.mark.slow
def test_checking_one_by_name_leaves_no_folder_that_would_hide_it(lab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert lab("task", "fast-power").status == 0
    assert not (tmp_path / "fast-power").exists()


def test_an_answer_with_two_readings_is_undecided():
    judgement = judge_for("rotate-array").answer("ウ", "order[i]")
    assert (judgement.verdict, "counter" in judgement.reason.en) == ("undecided", True)


def test_the_caret_of_an_unfinished_answer_is_under_its_end():
    assert judge_for("largest-gap").answer("ア", "i +").caret == "i +\n   ^"


def test_a_pointer_that_moves_to_a_lookalike_is_not_said_to_stay():
    steps = api.trace(task="list-reverse", call="wayBack({1, 1})").data("en")["steps"]
    assert [step["note"] for step in steps if "curr stays" in step["note"]] == []
    assert any(step["note"].startswith("curr = Node") for step in steps)
