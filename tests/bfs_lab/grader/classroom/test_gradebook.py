"""What goes back to a platform or to a student."""

import csv
import json
import os
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import pytest

from bfs_lab.grader.classroom.gradebook import Gradebook
from bfs_lab.grader.classroom.mark_column import column_maximum
from bfs_lab.grader.classroom.matching import RosterMatch
from bfs_lab.grader.classroom.roster import read_roster
from bfs_lab.grader.marks.model import Check, CheckResult, Override, Result
from bfs_lab.grader.reports.feedback import student_feedback
from bfs_lab.grader.reports.file_names import feedback_names
from bfs_lab.grader.reports.gradescope import gradescope_report
from bfs_lab.grader.submissions.notebooks import read_notebook
from bfs_lab.text.errors import UserError
from bfs_lab.text.language import same
from bfs_lab.text.report_kinds import report_kind

from .importers import MoodleGrade, canvas_grades, moodle_feedback, moodle_grades, moodle_import

RIGHT, HALF = "def f(n):\n    return n\n", "def f(n):\n    return 1\n"
BOOK = "--roster", "r.csv", "--gradebook", "g.csv"


def marked(score, student="Ann", **more):
    check = Check("cases", "correctness", 100, same("cases"), "", None, None)
    return Result(
        student, "", "a.py", "failed", [CheckResult(check, "failed", 1, 2, score)], **more
    )


def upload(sheet, scores, column=None):
    """Give the scores to the first people of the sheet, and return the file and the notes."""
    roster = read_roster("r.csv", sheet)
    register = RosterMatch(roster, dict(zip(roster.people, map(marked, scores), strict=False)))
    book = Gradebook(roster, column)
    return book.text(register, "en").encode(), " ".join(note.en for note in book.notes(register))


def rows_of(content):
    return [*csv.reader(content.decode("utf-8-sig").splitlines())]


@pytest.fixture
def grade(lab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(files, *options, task="t"):
        task_files = {f"{task}/solution.py": RIGHT, f"{task}/cases.txt": "f(1)\nf(2)"}
        for name, text in (task_files | files).items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text, "utf-8")
        return lab("grade", task, "class", *options)

    return run


def test_canvas_gets_one_column_and_only_students_with_a_mark():
    sheet = (
        "Student,ID,SIS Login ID,Section,Week 2 (11),Week 3 (12)\n  Points Possible,,,,5,10.00\n"
        '"Aoki, Ann",101,ann,A,4.00,\n"Baba, Ben",102,ben,A,,3.00\n'
    )
    assert canvas_grades(upload(sheet, [85], "12")[0]) == {12: {101: "8.5"}}


@pytest.mark.parametrize("comments", ["フィードバックコメント", "講評"])
@pytest.mark.parametrize("allow_stale", [False, True])
def test_moodle_keeps_its_newer_comments_and_grades(comments, allow_stale):
    then, later = datetime(2026, 4, 1, 10), datetime(2026, 4, 2)
    time = "2026年 4月 1日(水曜日) 10:00"
    content, notes = upload(
        f"ID,フルネーム,評点,最大評点,最終更新日時 (評定),{comments}\n参加者7,青木,,10.00,-,\n"
        f"参加者8,馬場,5,10.00,{time},old\n参加者9,千葉,5,10.00,{time},\n参加者6,土井,5,10.00,{time},",
        [0, 80, 90],
    )
    records = {7: MoodleGrade(), 8: MoodleGrade(5, "new", then)}
    records |= {9: MoodleGrade(6, "new", later), 6: MoodleGrade(7, "new", later)}
    moodle_import(content, 10, records, allow_stale=allow_stale, saves_zero=False)
    assert [record.grade for record in records.values()] == [None, 8, 9 if allow_stale else 6, 7]
    assert [record.comment for record in records.values()] == ["", "new", "new", "new"]
    assert comments not in rows_of(content)[0]
    assert notes.endswith("grades in Moodle: 青木 (7)")


@pytest.mark.parametrize(
    ("heading", "column"),
    [
        ("Week 3 [Total Pts: 10] |1234", "Week 3 [Total Pts: 10] |1234"),
        ("Week 3 [Total Pts: 10 Score] |1234", "week 3"),
        ("Score (/10)", None),
        ("Mark out of 10", None),
        ("課題3（１０点満点）", "課題3"),
        ("Week 3 (10 points)", "Week 3"),
        ("Score,Max points\nAnn,,10", None),
        ("Score\nAnn,\n満点,10", None),
    ],
)
def test_a_column_with_a_maximum_gets_scaled_marks(heading, column):
    sheet = f"name,{heading}" + ("" if "Ann" in heading else "\nAnn,")
    assert rows_of(upload(sheet, [85], column)[0])[1][:2] == ["Ann", "8.5"]
    assert column_maximum(read_roster("r", sheet), column) == 10


def test_a_date_in_a_heading_is_no_maximum():
    assert column_maximum(read_roster("r", "name,Quiz 4/10\nAnn,"), "Quiz 4/10") is None


def test_blackboard_gets_no_other_assignment():
    sheet = "Username,A [Total Pts: 5] |1,B [Total Pts: 10] |2\n0012,3,Needs Grading\n0013,4,"
    assert rows_of(upload(sheet, [50], "B")[0])[1:] == [["0012", "5"]]


@pytest.mark.parametrize(("heading", "new"), [("Grade", "score"), ("Score", "score 2")])
def test_a_filled_column_is_never_replaced(heading, new):
    sheet = f"Name,{heading}\nAnn,11\nBen,\nTotal,11"
    assert rows_of(upload(sheet, [50, 60])[0]) == [
        ["Name", heading, new],
        ["Ann", "11", "50"],
        ["Ben", "", "60"],
        ["Total", "11", ""],
    ]
    content, notes = upload(sheet, [50, 60], heading)
    assert rows_of(content)[1:3] == [["Ann", "11"], ["Ben", "60"]]
    assert "already filled): Ann" in notes


def test_only_our_own_unedited_gradebook_is_replaced(grade):
    book = Path("g.csv")
    grade({"class/ann.py": HALF, "r.csv": "name\nann\nzed"}, *BOOK)
    book.chmod(0o600)
    assert grade({"class/ann.py": RIGHT}, *BOOK).status == 0
    ours = book.read_bytes()
    assert b"ann,100" in ours and (os.name == "nt" or book.stat().st_mode & 0o777 == 0o600)
    other = grade({"class/ann.py": HALF}, *BOOK, task="u")
    assert (other.status, "another task" in other.err, book.read_bytes()) == (2, True, ours)
    book.write_bytes(edited := ours.replace(b"zed,", b"zed,70"))
    assert "has been edited" in grade({}, *BOOK).err
    Path(".g.csv.bfs-lab.json").unlink()
    assert "typed by hand" in grade({}, *BOOK).err
    assert book.read_bytes() == edited


def test_group_feedback_keeps_the_downloads_numbers(grade):
    files = {
        "class/Red_7_assignsubmission_file/a.py": RIGHT,
        "class/Blue_8_assignsubmission_file/a.py": HALF,
        "r.csv": "Identifier,Full name,Group,Grade,Maximum grade,Last modified (grade)\n"
        "Participant 8,Ann Aoki,Red,,10,-\nParticipant 22,Cy Chiba,Blue,,10,-",
    }
    grade(files, *BOOK, "--feedback", "f.zip")
    feedback = moodle_feedback(Path("f.zip").read_bytes())
    assert {number: text.split()[0] for number, text in feedback.items()} == {7: "Red", 8: "Blue"}
    assert moodle_grades(Path("g.csv").read_bytes(), 10) == {8: 10, 22: 5}


@pytest.mark.parametrize("lang", ["ja", "en"])
@pytest.mark.parametrize(
    "why",
    [
        {"holds": [same("secret")]},
        {"doubts": [same("secret")], "override": Override(37, "secret", "", "")},
    ],
)
def test_a_student_learns_nothing_of_a_withheld_mark(why, lang):
    for write, kind in (student_feedback, "feedback"), (gradescope_report, "gradescope"):
        text = write(marked(37, **why), lang)
        assert text == write(replace(marked(100, **why), status="passed"), lang)
        assert "37" not in text and "secret" not in text
        assert report_kind(text.encode()) == kind


def test_feedback_files_never_share_or_swap_a_name():
    names = ["Ann", "Ann", "ann", "a/b", "a:b", "a_b", "x" * 60 + "1", "x" * 60 + "2", "con"]
    results = [marked(1, name, work=str(number)) for number, name in enumerate(names)]
    files = feedback_names(results)
    assert len({*map(str.casefold, files)}) == len(names)
    assert feedback_names(results[::-1]) == files[::-1]
    assert [feedback_names([result])[0] for result in results[3:]] == files[3:]


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": kind, "source": text} for kind, text in cells]})


@pytest.mark.parametrize("code", ["", "def f(n):\n    'Write it here.'\n    pass\n"])
@pytest.mark.parametrize("cell", [("raw", RIGHT), ("markdown", f"Mine:\n```python\n{RIGHT}```")])
def test_an_answer_outside_code_cells_is_noticed(code, cell):
    with pytest.raises(UserError, match="cell 2 of a, which is not run"):
        read_notebook(notebook(("code", code), cell), "a", r"def f\b")


@pytest.mark.parametrize(("code", "prose"), [(RIGHT, HALF), ("x = 1\n", "def f(n):\n    ...")])
def test_an_example_in_a_text_cell_is_no_answer(code, prose):
    assert (
        read_notebook(notebook(("markdown", prose), ("code", code)), "a", r"def f\b").text == code
    )


def test_an_answer_in_a_markdown_cell_is_withheld_everywhere(grade):
    files = {"class/ann.ipynb": notebook(("markdown", RIGHT)), "class/ben.py": RIGHT}
    result = grade(
        files | {"r.csv": "name\nann\nben"}, *BOOK, "--feedback", "f", "--html", "m.html"
    )
    assert "Markdown or raw cell" in result.out
    assert rows_of(Path("g.csv").read_bytes())[1:] == [["ann", ""], ["ben", "100"]]
    assert "0" not in Path("f/ann.txt").read_text("utf-8")
    assert Path("m.html").read_text("utf-8").count('class="badge withheld"') == 2
