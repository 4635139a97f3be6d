"""Saving and regrading, through the real commands."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from bfs_lab.grader.grading import Grader
from bfs_lab.text import results_file

from ....contract.stored_files import enter_copy, read_json
from ....processes import ROOT
from .test_classroom import BOOK, HALF, RIGHT, SAVE, moodle, scores, term, worksheet  # noqa: F401

pytestmark = pytest.mark.usefixtures("term")
ONLY_SMALL = "def f(n):\n    return min(n, 2)\n"


@pytest.fixture
def grade(request):
    return request.getfixturevalue("term")


def test_regrading_needs_no_download_and_lists_the_changes(grade):
    files = {
        "class/ann.py": ONLY_SMALL,
        "class/ben/main.py": "import helper\ndef f(n):\n    return n * helper.one()\n",
        "class/ben/helper.py": "def one():\n    return len(open('one.bin', 'rb').read())\n",
        "class/ben/one.bin": b"\xff",
        "class/ben/scan.pdf": b"%" * 300_000,
    }
    assert "--results" in grade(files, "--regrade").err
    assert {*scores(grade({}, *SAVE)).values()} == {100}
    Path("class").rename("gone")
    cases = {"t/cases.txt": "f(1)\nf(2)\nf(3)\nf(4)"}
    assert "--regrade" in grade(cases | {"cy.py": RIGHT}, *SAVE, paths=["cy.py"]).err
    done = grade(cases, *SAVE, "--regrade", paths=["cy.py"])
    changed = [{"student": "ann", "before": 100, "after": 50}]
    assert done.json["regrade"] == {"changed": changed, "not_regraded": []}
    assert [*scores(done).values()] == [50, 100, 100]
    assert Path("s.json").stat().st_size < 100_000


def test_plain_downloads_are_graded_again_and_the_last_counts(grade):
    grade({"class/ann.py": HALF, "class/ben.py": HALF, "late/ann.py": RIGHT}, *SAVE)
    grade({}, *SAVE, paths=["late"])
    done = grade({"t/cases.txt": "f(1)\nf(2)\nf(3)\nf(4)"}, *SAVE, paths=["class", "late"])
    assert scores(done) == {("ann", None): 100, ("ben", None): 25}


def test_a_fault_keeps_the_marks_and_saving_keeps_the_permissions(grade, monkeypatch):
    grade({"class/ann.py": RIGHT}, *SAVE)
    Path("s.json").chmod(0o600)
    mode = Path("s.json").stat().st_mode

    def full_disk(*arguments):
        raise OSError("No space left on device")

    monkeypatch.setattr(Grader, "_grade_best_program", full_disk)
    done = grade({}, *SAVE)
    assert ([*scores(done).values()], "keeps the saved mark" in done.err) == ([100], True)
    assert Path("s.json").stat().st_mode == mode


def test_a_lock_that_is_never_released_is_reported(grade, monkeypatch):
    monkeypatch.setattr(results_file, "_SECONDS_TO_WAIT", 0)
    with FileLock(".s.json.lock"):
        done = grade({"class/ann.py": RIGHT}, *SAVE)
    assert (done.status, "another grader" in done.err, Path("s.json").exists()) == (2, True, False)


@pytest.mark.slow
def test_two_graders_keep_each_others_rows(grade):
    grade({"class/ann.py": RIGHT, "ben.py": HALF, "cy.py": RIGHT}, *SAVE)
    graders = [
        subprocess.Popen(
            [sys.executable, "-m", "bfs_lab", "grade", "t", name, *SAVE],
            env=os.environ | {"PYTHONPATH": str(ROOT)},
        )
        for name in ("ben.py", "cy.py")
    ]
    # The second reports Ben's failure too, if the first has saved it by then.
    assert [grader.wait() for grader in graders] in ([1, 0], [1, 1])
    assert sorted(scores(grade({}, *SAVE, paths=())).values()) == [50, 100, 100]


def test_a_score_on_an_unclear_scale_stays_out_of_the_gradebook(grade):
    files = {moodle("Ann", 1): HALF, "r.csv": worksheet("en", (1, "Ann", "", ""))}
    for typed, cell in ("8", ""), ("8/20", "8"):
        Path("g.csv").unlink(missing_ok=True)
        grade(files | {"o.csv": f"student,score\nAnn,{typed}"}, *BOOK, "--overrides", "o.csv")
        assert (",8,20.00" in Path("g.csv").read_text("utf-8")) == bool(cell)
        assert ",1.6," not in Path("g.csv").read_text("utf-8")


@pytest.mark.slow
def test_format_1_is_regraded_as_far_as_it_holds_the_code(lab, tmp_path, monkeypatch):
    enter_copy("8f43c09", tmp_path, monkeypatch, "class")
    earlier = read_json("report.en.json")["submissions"]
    line = "grade binary-search --results results.json --regrade --call-timeout 0.3 --json"
    report = lab(*line.split()).json
    assert [row["score"] for row in report["submissions"]] == [row["score"] for row in earlier]
    without_code = [row for row in earlier if row["status"] == "error" and not row["file"]]
    assert len(report["regrade"]["not_regraded"]) == len(without_code) > 0
    assert (report["regrade"]["changed"], read_json("results.json")["format"]) == ([], 2)


def test_a_form_keeps_every_answer_and_is_regraded(lab):
    def check(rows, *options):
        Path("f.csv").write_text("name,イ\n" + rows, "utf-8")
        return lab("check", "--responses", "f.csv", *SAVE, *options)

    check("ann,poll()\nann,peek()\n")
    done = check("ann,poll()\nann,peek()\nann,poll()\n", "--json")
    assert [row["score"] for row in done.json["students"]] == [1]
    text = Path("s.json").read_text("utf-8")
    assert [record["type"] for record in json.loads(text)["records"]].count("Attempt") == 3
    assert "Regrading changed 0 marks." in check("ben,peek()\n", "--regrade").out


def test_format_1_of_a_form_says_whose_answers_it_lacks(lab, tmp_path, monkeypatch):
    enter_copy("8f43c09", tmp_path, monkeypatch, "form")
    done = lab("check", "--responses", "late.csv", "--results", "results.json", "--regrade")
    lacking = [line.split()[2] for line in done.out.splitlines() if "Cannot regrade" in line]
    assert lacking == ["青木", "千葉"]
