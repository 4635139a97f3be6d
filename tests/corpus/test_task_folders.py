"""Task folders keep their cases, their verdicts on blanks and their marks.

In `blank_answers.jsonl`, `is_right` says whether an answer is right on every allowed input.
"""

import csv
import re

import pytest

from .records import ROOT, Records, marks, pick, write_lines

TASKS = Records("tasks")
ANSWERS = Records("blank_answers")
WORK = Records("task_work")


def line_numbers(messages):
    """Return the number of the line that each message is about, or None for null."""
    return messages and [int(re.search(r"(?:[Ll]ine |\.\w+:)(\d+)", text)[1]) for text in messages]


def task_check(done):
    return {
        "exit": done.status,
        **pick(done.json, "cases", "mutants"),
        "missed_lines": line_numbers(done.json["missed"]),
        "unreached": done.json["unreached"] and len(done.json["unreached"]),
    }


@pytest.mark.slow
@TASKS.each(lambda record: "folder" in record)
def test_a_task_keeps_what_its_cases_miss(lab, record):
    TASKS.expect(record, task_check(lab("task", ROOT / record["folder"], "--json")))


@pytest.mark.slow
@TASKS.each(lambda record: "program" in record)
def test_a_new_task_keeps_its_proposed_cases(lab, tmp_path, record):
    program = ROOT / record["program"]
    done = lab("task", tmp_path / "new", "--from", program, *record["options"], "--json")
    TASKS.expect(record, task_check(done))


@pytest.mark.parametrize("folder", sorted({record["folder"] for record in ANSWERS.all}))
def test_answers_to_blanks_keep_their_verdicts(lab, tmp_path, folder):
    """Each answer is one student's row of a form, whose other cells are empty."""
    records = [record for record in ANSWERS.all if record["folder"] == folder]
    form = tmp_path / "form.csv"
    with form.open("w", encoding="utf-8", newline="") as file:
        sheet = csv.DictWriter(file, ["name", *sorted({record["label"] for record in records})])
        sheet.writeheader()
        sheet.writerows({"name": row["id"], row["label"]: row["answer"]} for row in records)
    done = lab("check", "--responses", form, "--task", ROOT / folder, "--json")
    students = {student["student"]: student for student in done.json["students"]}
    for record in records:
        student = students[record["id"]]
        answer = student["answers"][record["label"]]
        result = {
            "verdict": answer["verdict"],
            "input": answer["counterexample"] and answer["counterexample"]["input"],
            "score": float(student["score"]),
            "reasons_to_review": len(student["review"]),
        }
        ANSWERS.expect(record, result)
        assert record["is_right"] == (result["verdict"] in ("official", "equivalent"))


@pytest.mark.slow
@pytest.mark.no_cover
@pytest.mark.parametrize("task", sorted({record["task"] for record in WORK.all}))
def test_work_keeps_its_marks(lab, tmp_path, task):
    records = [record for record in WORK.all if record["task"] == task]
    paths = [write_lines(tmp_path / f"{record['id']}.py", record["code"]) for record in records]
    folder = task if task == "knight" else ROOT / "docs" / "tasks" / task
    done = lab("grade", folder, *paths, "--layout", "single", "--json")
    assert done.status == 1
    submissions = {row["student"]: row for row in done.json["submissions"]}
    for record in records:
        row = submissions[record["id"]]
        inputs = [check["failure"]["input"] for check in row["checks"] if check["failure"]]
        # A failure of another kind has a description where a case has its call or its squares.
        calls = [text for text in inputs if re.fullmatch(r"\w+\(.*\)|\w\d-\w\d", text or "")]
        WORK.expect(record, {**marks(row), "failing_inputs": calls})
